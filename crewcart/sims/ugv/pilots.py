"""Worked plans. A pilot plays a challenge at a person's pace, five decisions a second, and its keys are recorded."""

from collections.abc import Iterator
from math import atan2, dist, remainder, tau

from crewcart.core.commands import START, Command, Cue, Plan
from crewcart.core.simulation import Pilot, Strategy
from crewcart.core.world import TICK
from crewcart.sims.ugv import hands, struts
from crewcart.sims.ugv.ground import Layout
from crewcart.sims.ugv.simulation import TURN_RATE, Ugv

_DECISION_TICKS = 24
_DECISION = _DECISION_TICKS * TICK
_REACHED = 2.0  # meters from a waypoint


class UgvStrategy(Strategy[Ugv]):
    """The open scene has nothing to win, so its worked plan is to touch nothing."""

    def worked_plan(self, sim: Ugv) -> Plan:
        return _recorded(Ugv(sim.level, sim.settings)) if sim.is_challenge else ()

    def worked_pilot(self, sim: Ugv) -> Pilot:
        return _ChallengePilot(sim.layout) if sim.is_challenge else super().worked_pilot(sim)


class _ChallengePilot:
    """Ask it before each step."""

    def __init__(self, layout: Layout) -> None:
        self._waypoints = [*layout.route.worked, layout.route.station] if layout.route else []

    def __call__(self, sim: Ugv) -> list[Command]:
        if sim.tick % _DECISION_TICKS:
            return []
        wanted = _steer(sim, self._waypoints) if self._waypoints else _level(sim)
        changes = [each for each in wanted if sim.state.held.get((each.player, each.control), 0.0) != each.value]
        return [START, *changes] if sim.waiting else changes


def _recorded(sim: Ugv) -> Plan:
    pilot, plan = _ChallengePilot(sim.layout), []
    while not sim.finished and sim.time < sim.default_seconds:
        for command in pilot(sim):
            sim.apply(command)
            plan.append(Cue(sim.tick, command))
        sim.step()
    return [cue for cue in plan if cue.command != START]


def _steer(sim: Ugv, waypoints: list[tuple[float, float]]) -> Iterator[Command]:
    """Head for the next waypoint, and hurry while the casualty lies level."""
    state = sim.state
    if len(waypoints) > 1 and dist((state.x, state.z), waypoints[0]) < _REACHED:
        del waypoints[0]
    error = remainder(atan2(waypoints[0][1] - state.z, waypoints[0][0] - state.x) - state.heading, tau)
    yield Command(1, "steer", round(min(max(error / (2 * TURN_RATE * _DECISION), -1.0), 1.0), 1) + 0.0)
    yield Command(1, "pace", float(sim.values()["platform_tilt"] < 4))


def _level(sim: Ugv) -> Iterator[Command]:
    """Each player picks the keys that leave their struts nearest to what the ground just ahead will need."""
    wanted = struts.targets(struts.Plane.through(sim.contacts(sim.state.v * _DECISION)), "exact")
    options = [(lift, rock) for lift in ("", "up", "down") for rock in ("", "left", "right")]
    for seat in range(1, sim.players + 1):
        misses = []
        for keys in options:
            speeds = hands.strut_speeds({(seat, key): 1.0 for key in keys}, sim.players)
            corners = zip(sim.state.lengths, speeds, wanted, strict=True)
            misses.append(sum((length + speed * _DECISION - target) ** 2 for length, speed, target in corners))
        best = options[misses.index(min(misses))]
        yield from (Command(seat, key, float(key in best)) for key in ("up", "down", "left", "right"))
