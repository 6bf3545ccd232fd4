"""The strut arithmetic. Four heights go in; every angle comes out of heights, never the other way around.

Corners are in the order front left, front right, rear left, rear right. Pitch is positive nose up, and roll is
positive left side up.
"""

from collections.abc import Callable, Iterable, Sequence
from math import atan, atan2, exp, hypot, sin, tan
from typing import NamedTuple

from crewcart.core.translation import tr_later

WHEELBASE = 1.6
TRACK = 0.9
RIDE_HEIGHT = 0.5
STROKE = 0.35
SHORTEST, LONGEST = RIDE_HEIGHT - STROKE, RIDE_HEIGHT + STROKE
CHASSIS_MASS = 120.0
CHASSIS_HEIGHT = 0.3
CORNERS = tuple((dx * WHEELBASE / 2, dz * TRACK / 2) for dx in (1, -1) for dz in (1, -1))  # forward, left
CORNER_NAMES = (tr_later("Front left"), tr_later("Front right"), tr_later("Rear left"), tr_later("Rear right"))
LAWS: dict[str, Callable[[float], float]] = {tr_later("exact"): tan, tr_later("sine"): sin}


class Plane(NamedTuple):
    height: float
    pitch: float
    roll: float

    @staticmethod
    def through(heights: Sequence[float]) -> "Plane":
        """The least-squares plane through four corner heights."""
        front_left, front_right, rear_left, rear_right = heights
        pitch = atan2((front_left + front_right - rear_left - rear_right) / 2, WHEELBASE)
        roll = atan2((front_left + rear_left - front_right - rear_right) / 2, TRACK)
        return Plane(sum(heights) / 4, pitch, roll)

    @property
    def tilt(self) -> float:
        """The normal's angle from vertical."""
        return atan(hypot(tan(self.pitch), tan(self.roll)))

    def at(self, dx: float, dz: float) -> float:
        return self.height + dx * tan(self.pitch) + dz * tan(self.roll)


class Stance(NamedTuple):
    """Heights at the four corners, and the planes fitted through them. The picture is drawn from these."""

    contacts: Sequence[float]
    bases: Sequence[float]
    tops: Sequence[float]
    chassis: Plane
    platform: Plane

    @staticmethod
    def of(contacts: Sequence[float], lengths: Sequence[float]) -> "Stance":
        chassis = Plane.through(contacts)
        bases = [chassis.at(dx, dz) for dx, dz in CORNERS]
        tops = [base + length for base, length in zip(bases, lengths, strict=True)]
        return Stance(contacts, bases, tops, chassis, Plane.through(tops))


def targets(chassis: Plane, law: str) -> list[float]:
    rise = LAWS[law]
    return [RIDE_HEIGHT - dx * rise(chassis.pitch) - dz * rise(chassis.roll) for dx, dz in CORNERS]


def response_rate(load: float) -> float:
    """k, per second. A heavy load sways longer."""
    return 12 / (1 + load / 80)


def followed(lengths: Sequence[float], wanted: Sequence[float], load: float, seconds: float) -> list[float]:
    """The lengths after following their targets for that long, held by the end stops."""
    share = 1 - exp(-response_rate(load) * seconds)
    return within_stops(length + (target - length) * share for length, target in zip(lengths, wanted, strict=True))


def within_stops(lengths: Iterable[float]) -> list[float]:
    return [min(max(length, SHORTEST), LONGEST) for length in lengths]


def at_limit(length: float) -> bool:
    return not SHORTEST < length < LONGEST
