"""The bots as the catalog knows them. A route's worked plan is the keys that they press."""

from collections.abc import Sequence

from crewcart.core.commands import START, Command, Cue, Plan
from crewcart.core.simulation import Pilot, Setup, Strategy
from crewcart.core.tape import KEYFRAME_STEPS
from crewcart.sims.freight.bots.pilot import Bots
from crewcart.sims.freight.simulation import Freight


class FreightStrategy(Strategy[Freight]):
    def bots(self, sim: Freight, seats: Sequence[int]) -> Pilot:
        return Bots(seats)

    def worked_plan(self, sim: Freight) -> Plan:
        return rehearse(Setup(type(sim), sim.level, sim.settings), self.worked_pilot(sim))[1]

    def worked_pilot(self, sim: Freight) -> Pilot:
        bots = Bots(range(1, sim.players + 1))
        return lambda sim: [START, *bots(sim)] if sim.waiting else bots(sim)


def rehearse(setup: Setup, pilot: Pilot, seconds: float | None = None) -> tuple[Freight, list[Cue]]:
    """Play to the end exactly as a run would, but without a log. Gives the simulation and the commands."""
    sim, cues = setup.build(), []
    assert isinstance(sim, Freight)
    sim.apply(START)
    commands: Sequence[Command]
    while not sim.finished and sim.time < (seconds or sim.default_seconds):
        for command in (commands := pilot(sim)):
            sim.apply(command)
        cues += [Cue(sim.tick, command) for command in commands]
        sim.step()
        if sim.tick % KEYFRAME_STEPS == 0:
            sim.rebuild()
    return sim, cues
