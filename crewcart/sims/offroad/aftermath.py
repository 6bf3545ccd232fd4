"""What follows an outcome, acted out on a copy for the picture. It is never part of the run or its log."""

from copy import deepcopy
from math import atan2, cos, hypot, sin

from crewcart.core.world import GRAVITY, TICK
from crewcart.sims.offroad.simulation import OVERSHOT, STUCK, TIPPED, Offroad
from crewcart.sims.offroad.truck import balance

SECONDS = 6.0
_LIFT_OFF = 1.2  # seconds in which the driver gives up and closes the throttle
_NUDGE = 0.35  # rad/s: exactly at its limit, a truck would balance forever
_ON_ITS_END = 1.62  # radians


class Aftermath:
    def __init__(self, ended: Offroad) -> None:
        self.outcome = ended.outcome
        self.sim = Offroad(ended.level, ended.settings)
        self.sim.state = deepcopy(ended.state)
        self.forces = self._last = ended.balance()
        self.seconds = 0.0
        self.tip = 0.0  # radians about the loaded axle; positive lifts the nose
        self._backward = -1.0 if self.forces.loads.front else 1.0
        self._tip_rate = _NUDGE * self._backward

    def run_to(self, seconds: float) -> None:
        while self.seconds + TICK <= min(seconds, SECONDS):
            self.seconds += TICK
            if self.outcome == TIPPED:
                self._topple()
            elif self.outcome in (STUCK, OVERSHOT):
                self._roll()

    def _roll(self) -> None:
        sim = self.sim
        stuck = self.outcome == STUCK
        throttle = max(0.0, 1 - self.seconds / _LIFT_OFF) * stuck
        demand = throttle * self._last.drive * self._last.traction_use
        braking = 0.0 if stuck else sim.truck.weight
        self.forces = balance(sim.truck, sim.slope_at(sim.state.x), sim.state.v, demand, braking)
        sim.move(self.forces)

    def _topple(self) -> None:
        """An inverted pendulum about the axle that still touches, under the gravity that the truck feels."""
        truck, forces = self.sim.truck, self.forces
        arm = truck.cg_to_rear if self._backward > 0 else truck.cg_to_front
        felt_slope = atan2(forces.net - forces.gravity, truck.weight * cos(forces.slope))
        lean = max(0.0, self._backward * felt_slope - atan2(arm, truck.cg_height))
        past_balance = self._backward * lean + self.tip
        self._tip_rate += GRAVITY / hypot(arm, truck.cg_height) * sin(past_balance) * TICK
        self.tip += self._tip_rate * TICK
        if abs(self.tip) > _ON_ITS_END:
            self.tip, self._tip_rate = _ON_ITS_END * self._backward, -0.3 * self._tip_rate
