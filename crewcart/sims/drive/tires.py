"""The kinds of tire, and the curves of the four root tires, whose friction is the square root of their curve.

A root tire's force grows as √slip, so it has no cornering stiffness and gives no understeer. It is made for play.
The street tire, which is made for measuring too, is in `street_tire.py`.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

from crewcart.core.translation import tr_later


@dataclass(frozen=True, slots=True)
class Curve:
    """Friction² over slip: from 0 up to `peak` at `peak_slip`, then to `tail` at `tail_slip`, then level."""

    peak_slip: float
    peak: float
    tail_slip: float
    tail: float

    def at(self, slip: float) -> float:
        """
        >>> [round(Curve(0.06, 1.2, 0.2, 1.0).at(slip), 9) for slip in (0.03, -0.06, 0.13, 1)]
        [0.6, 1.2, 1.1, 1.0]
        """
        slip = abs(slip)
        if slip >= self.tail_slip:
            return self.tail
        if slip <= self.peak_slip:
            return self.peak * slip / self.peak_slip
        return self.peak + (self.tail - self.peak) * (slip - self.peak_slip) / (self.tail_slip - self.peak_slip)


class RootTire:
    def __init__(self, side: Curve, forward: Curve) -> None:
        self.side = side  # over the slip angle in radians
        self.forward = forward  # over the slip ratio
        # What the traction solver needs for every wheel on every tick.
        self.frictions = math.sqrt(forward.peak), math.sqrt(side.peak)
        self.elastic_slips = 4 * forward.peak_slip, 4 * math.tan(side.peak_slip)


class TireKind(NamedTuple):
    root: RootTire | None  # None for the street tire
    traction: float  # multiplies the driving limit only; above 1 it is a game aid
    circle: float  # the share of side grip that a spinning or locked wheel loses; below 1 it is a game aid


def _side(tail_degrees: float, tail: float) -> Curve:
    return Curve(math.radians(3), 1.2, math.radians(tail_degrees), tail)


_FORWARD = Curve(0.06, 1.2, 0.2, 1.0)
TIRES: dict[str, TireKind] = {
    tr_later("street"): TireKind(None, traction=1.0, circle=1.0),
    tr_later("road"): TireKind(RootTire(_side(20, 1.0), _FORWARD), traction=10.0, circle=0.0),
    tr_later("arcade"): TireKind(RootTire(_side(20, 1.2), Curve(0.06, 1.2, 0.2, 1.2)), traction=10.0, circle=0.0),
    tr_later("drift"): TireKind(RootTire(_side(25, 0.7), _FORWARD), traction=2.0, circle=0.85),
    tr_later("physical"): TireKind(RootTire(_side(20, 1.0), _FORWARD), traction=1.0, circle=1.0),
}
