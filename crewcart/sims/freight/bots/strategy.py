"""The bots as the catalog knows them. A route's worked plan is the keys that they press."""

from collections.abc import Sequence

from crewcart.core.commands import START, Plan
from crewcart.core.rehearsal import rehearse
from crewcart.core.simulation import Pilot, Setup, Strategy
from crewcart.sims.freight.bots.pilot import Bots
from crewcart.sims.freight.simulation import Freight


class FreightStrategy(Strategy[Freight]):
    def bots(self, sim: Freight, seats: Sequence[int]) -> Pilot:
        return Bots(seats)

    def worked_plan(self, sim: Freight) -> Plan:
        return rehearse(Setup(type(sim), sim.level, sim.settings), self.worked_pilot(sim)).plan

    def worked_pilot(self, sim: Freight) -> Pilot:
        bots = Bots(range(1, sim.players + 1))
        return lambda sim: [START, *bots(sim)] if sim.waiting else bots(sim)
