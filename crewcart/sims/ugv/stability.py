"""The zero-moment point: where the ground's push must act for the vehicle to stay on its wheels.

Places are (forward, left) in meters on the map, from the middle of the four contacts. With s the load's share of the
mass, the center of gravity is h = 0.3 m + s·load_height up, and the two tilts lean it downhill to

    c = −0.3 m·tan(chassis angle) − s·load_height·tan(platform angle)          for pitch and for roll

The vehicle keeps to the chassis plane, so a level acceleration a comes with a vertical one of slope·a. The ground
therefore pushes with m·(a, g + slope·a), and that line through the center of gravity meets the plane at

    p = c − (h − slope·c)·a / g
"""

from math import tan
from typing import NamedTuple

from crewcart.core.world import GRAVITY
from crewcart.sims.ugv.struts import CHASSIS_HEIGHT, CHASSIS_MASS, TRACK, WHEELBASE, Stance


class Vector(NamedTuple):
    """Level, in the vehicle's own directions."""

    forward: float
    left: float

    def dot(self, other: "Vector") -> float:
        return self.forward * other.forward + self.left * other.left


REACH = Vector(WHEELBASE / 2, TRACK / 2)  # from the middle to the wheels


class Stability(NamedTuple):
    """At one instant."""

    mass: float
    cg: Vector
    cg_height: float  # above the middle of the contacts
    slope: Vector  # the chassis plane's rise per meter
    acceleration: Vector
    zero_moment_point: Vector

    @staticmethod
    def of(stance: Stance, load: float, load_height: float, acceleration: Vector) -> "Stability":
        mass = CHASSIS_MASS + load
        load_arm = load / mass * load_height
        slope = Vector(tan(stance.chassis.pitch), tan(stance.chassis.roll))
        cg = Vector(
            -CHASSIS_HEIGHT * slope.forward - load_arm * tan(stance.platform.pitch),
            -CHASSIS_HEIGHT * slope.left - load_arm * tan(stance.platform.roll),
        )
        cg_height = CHASSIS_HEIGHT + load_arm
        lever = (cg_height - slope.dot(cg)) / GRAVITY
        point = Vector(cg.forward - lever * acceleration.forward, cg.left - lever * acceleration.left)
        return Stability(mass, cg, cg_height, slope, acceleration, point)

    @property
    def used(self) -> Vector:
        """The zero-moment point's share of the way to the wheels, signed. At ±1 the opposite wheels lift."""
        return Vector(self.zero_moment_point.forward / REACH.forward, self.zero_moment_point.left / REACH.left)

    @property
    def margin(self) -> float:
        """Percent of the way to the nearest edge that is left."""
        return max(0.0, 100 * (1 - max(map(abs, self.used))))

    @property
    def nearest_edge(self) -> str:
        forward, left = self.used
        if abs(forward) > abs(left):
            return "front" if forward > 0 else "rear"
        return "left" if left > 0 else "right"

    @property
    def support(self) -> float:
        """The wheels' vertical push, in newtons."""
        return self.mass * (GRAVITY + self.slope.dot(self.acceleration))
