"""A pilot's play on a private copy, written down as a plan."""

from typing import Any, NamedTuple

from crewcart.core.commands import START, Cue, Plan
from crewcart.core.errors import InputError
from crewcart.core.simulation import Pilot, Setup, Simulation
from crewcart.core.tape import KEYFRAME_STEPS
from crewcart.core.translation import tr
from crewcart.core.world import ticks_in


class Rehearsal(NamedTuple):
    sim: Simulation[Any]  # as it ended, with all its events
    plan: Plan


def rehearse(setup: Setup, pilot: Pilot, seconds: float | None = None) -> Rehearsal:
    """Step exactly as a run would, but without a log, until an outcome or for `seconds`."""
    sim, plan = setup.build(), []
    for command in (*sim.plan_opening(), START):
        sim.apply(command)
    last_tick = ticks_in(sim.default_seconds if seconds is None else seconds)
    while not sim.finished and sim.tick < last_tick:
        for command in pilot(sim):
            sim.apply(command)
            plan.append(Cue(sim.tick, command))
        sim.step()
        if sim.has_contacts and sim.tick % KEYFRAME_STEPS == 0:
            sim.rebuild()
    return Rehearsal(sim, plan)


def rehearse_without(setup: Setup, idle: int, seconds: float | None = None) -> Rehearsal:
    """The bots do their best in every seat but one, whose player presses nothing."""
    sim = setup.build()
    if sim.bots([1]) is None:
        raise InputError(tr("level {name} has no bots, so no seat can be left idle", name=sim.level.name))
    if not 1 <= idle <= sim.players:
        raise InputError(
            tr(
                "there is no seat {seat} to leave idle: this run has {players} (see the setting crew)",
                seat=idle,
                players=sim.players,
            )
        )
    bots = sim.bots([seat for seat in range(1, sim.players + 1) if seat != idle])
    return rehearse(setup, bots or (lambda _: ()), seconds)
