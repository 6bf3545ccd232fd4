"""One corner of a car: a body on a spring and a damper, on a wheel, on a tire.

Up is positive. Displacements count from static equilibrium, where the springs' preload cancels the weights:

    m_s z_s'' = −k_s (z_s − z_u) − c_s (z_s' − z_u')
    m_u z_u'' =  k_s (z_s − z_u) + c_s (z_s' − z_u') − k_t (z_u − z_r)

With the state x = (z_s, z_s', z_u, z_u') that is x' = A x + b z_r.
"""

import math
from dataclasses import dataclass, fields, replace
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from crewcart.core.translation import tr_later
from crewcart.core.world import GRAVITY

Array = NDArray[np.float64]
Amount = TypeVar("Amount", float, Array)


class Gains(NamedTuple):
    """Steady amplitudes on a sine road, for each meter of the road's amplitude."""

    sprung_z: Array
    sprung_a: Array
    travel: Array
    tire_force: Array


@dataclass(frozen=True)
class Corner:
    sprung_mass: float = 300.0
    unsprung_mass: float = 40.0
    stiffness: float = 20_000.0
    damping: float = 1_500.0
    tire_stiffness: float = 200_000.0

    def system(self) -> tuple[Array, Array]:
        """A and b."""
        body, wheel = self.sprung_mass, self.unsprung_mass
        spring, damper, tire = self.stiffness, self.damping, self.tire_stiffness
        matrix = [
            [0, 1, 0, 0],
            [-spring / body, -damper / body, spring / body, damper / body],
            [0, 0, 0, 1],
            [spring / wheel, damper / wheel, -(spring + tire) / wheel, -damper / wheel],
        ]
        return np.array(matrix), np.array([0, 0, 0, tire / wheel])

    def strut_forces(self, travel: Amount, travel_rate: Amount) -> tuple[Amount, Amount]:
        """The spring's and the damper's force on the body. The wheel gets their opposites."""
        return -self.stiffness * travel, -self.damping * travel_rate

    @property
    def static_load(self) -> float:
        """What the tire carries at rest. It cannot unload by more without leaving the road."""
        return (self.sprung_mass + self.unsprung_mass) * GRAVITY

    @property
    def critical_damping(self) -> float:
        """Of the body on its spring alone, as suspension engineers quote it."""
        return 2 * math.sqrt(self.stiffness) * math.sqrt(self.sprung_mass)

    @property
    def natural_hz(self) -> tuple[float, float]:
        """The undamped modes, lower first: body bounce and wheel hop."""
        body = self.stiffness / self.sprung_mass
        spring, tire = self.stiffness / self.unsprung_mass, self.tire_stiffness / self.unsprung_mass
        upper = (body + spring + tire + math.hypot(body - spring - tire, 2 * math.sqrt(body * spring))) / 2
        lower = body * tire / upper if upper else 0.0  # from the roots' product, since their difference would cancel
        return math.sqrt(lower) / math.tau, math.sqrt(upper) / math.tau

    def gains(self, hertz: Array) -> Gains:
        s = 1j * math.tau * hertz
        with np.errstate(all="ignore"):  # vanishing masses and rates give NaN, which a graph leaves blank
            strut = self.stiffness + self.damping * s
            body_per_wheel = strut / (self.sprung_mass * s**2 + strut)
            inertia = (self.unsprung_mass + self.sprung_mass * body_per_wheel) * s**2
            wheel = self.tire_stiffness / (inertia + self.tire_stiffness)
            body = body_per_wheel * wheel
            return Gains(abs(body), abs(body * s**2), abs(body - wheel), abs(inertia * wheel))


PARTS = tuple(field.name for field in fields(Corner))
# Typical of their kind, not measured from any vehicle.
PRESETS: dict[str, Corner] = {
    tr_later("Passenger car"): Corner(),
    tr_later("Sports car"): Corner(280.0, 35.0, 45_000.0, 3_000.0, 260_000.0),
    tr_later("Truck"): Corner(1_800.0, 220.0, 220_000.0, 11_000.0, 1_200_000.0),
    tr_later("Worn dampers"): replace(Corner(), damping=500.0),
}
