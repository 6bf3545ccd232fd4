"""The ground, given as its slope at each distance along it. Any smooth slope then makes a smooth profile."""

from collections.abc import Callable, Mapping
from math import exp, radians, sin, tanh, tau
from typing import Annotated

import msgspec

from crewcart.core.settings import Settings
from crewcart.core.translation import tr_later

Slope = Callable[[float], float]  # meters along the ground to radians
_Meters = Annotated[float, msgspec.Meta(ge=0, le=2000)]
_BLEND = 2.5  # meters over which a course's slope changes


def _dunes(x: float) -> float:
    """A short steep face, then a long gentle back. sin u − ½·cos 2u peaks at 1.5."""
    wave = sin(tau * x / 44)
    return (wave + wave * wave - 0.5) / 1.5


# Each is the slope as a share of the `angle` setting, which is therefore the steepest climb.
PROFILES: Mapping[str, Callable[[float], float]] = {
    tr_later("ramp"): lambda x: 1.0,
    tr_later("hills"): lambda x: sin(tau * x / 50),
    tr_later("dunes"): _dunes,
    tr_later("terraces"): lambda x: sin(tau * x / 56) ** 2,
    # Translators: ground that gets steeper and steeper.
    tr_later("steepening"): lambda x: 1 - exp(-((max(x, 0.0) / 60) ** 2)),
}


class Climb(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    start: _Meters
    end: _Meters
    angle: Annotated[float, msgspec.Meta(ge=-70, le=70)]


class Choices(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """All that a challenge leaves to the players."""

    drive: str
    cg_to_front: float
    speed: float


class Course(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A summit challenge: stop between the two ends of `summit`."""

    climbs: Annotated[tuple[Climb, ...], msgspec.Meta(max_length=20)]
    summit: tuple[_Meters, _Meters]
    drives: tuple[str, ...] = ("4wd", "rwd", "fwd")
    cg_range: tuple[_Meters, _Meters] = (0.5, 2.2)
    stars: tuple[_Meters, _Meters] = (10.0, 15.0)  # top speeds that earn three stars, and two
    worked: Choices | None = None  # the ones that win

    def slope(self, x: float) -> float:
        steps = (c.angle * (tanh((x - c.start) / _BLEND) - tanh((x - c.end) / _BLEND)) for c in self.climbs)
        return radians(sum(steps) / 2)


class Layout(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    course: Course | None = None


def profile(settings: Settings) -> Slope:
    shape, steepest = PROFILES[settings.text("terrain")], radians(settings.number("angle"))
    return lambda x: steepest * shape(x)
