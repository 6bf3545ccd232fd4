"""The bots as the catalog knows them. Where a level's file gives no worked plan, it is the keys that they press."""

from collections.abc import Sequence

from crewcart.core.commands import START, Command, Cue, Plan
from crewcart.core.errors import InputError
from crewcart.core.simulation import Pilot, Strategy
from crewcart.core.translation import sentences, tr
from crewcart.core.world import ticks_in
from crewcart.sims.cart.bots.diagnosis import Diagnosis
from crewcart.sims.cart.bots.pilot import Bots
from crewcart.sims.cart.goals import DELIVERED
from crewcart.sims.cart.mission import Mission

_PATIENCE = 180.0  # s


class MissionStrategy(Strategy[Mission]):
    def bots(self, sim: Mission, seats: Sequence[int]) -> Pilot:
        return Bots(seats)

    def worked_plan(self, sim: Mission) -> Plan:
        return solve(Mission(sim.level, sim.settings))

    def worked_pilot(self, sim: Mission) -> Pilot:
        """The campaign is known to be winnable, so its bots play live instead of solving it first."""
        return Solver(sim.players) if sim.level.campaign and not sim.layout.worked else super().worked_pilot(sim)


class Solver:
    """Gives the commands of `solve`, step by step."""

    def __init__(self, players: int) -> None:
        self._bots = Bots(range(1, players + 1))

    def __call__(self, sim: Mission) -> list[Command]:
        if not sim.waiting:
            return self._bots(sim)
        opening, opened = [*sim.plan_opening(), START], Mission(sim.level, sim.settings)
        for command in opening:
            opened.apply(command)
        return opening + self._bots(opened)


def solve(sim: Mission) -> list[Cue]:
    """Plays `sim`, which must be new, as a plan would be played."""
    for command in (*sim.plan_opening(), START):
        sim.apply(command)
    bots, diagnosis, cues = Bots(range(1, sim.players + 1)), Diagnosis(sim), []
    while not sim.finished and sim.tick < ticks_in(_PATIENCE):
        for command in bots(sim):
            cues.append(Cue(sim.tick, command))
            sim.apply(command)
        sim.step()
        diagnosis.watch()
    if sim.outcome != DELIVERED:
        raise InputError(
            sentences(
                tr(
                    "level {name} has no worked plan for a crew of {players}: the bots cannot win it.",
                    name=sim.level.name,
                    players=sim.players,
                ),
                diagnosis.explain(),
                tr("Change the level, add layout.worked to its file, or give a plan file."),
            )
        )
    return cues
