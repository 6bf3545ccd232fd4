"""How forces are colored and written, in the force diagram and in play."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from crewcart.core.forces import Force, FreeBody
from crewcart.core.numbers import ZERO_FORCE, fixed, reads_as_zero, sum_decimals
from ui import theme
from ui.theme import Color

FORCE_COLORS = {
    "weight": theme.MUTED,
    "normal": theme.PURPLE,
    "player": theme.BLUE,
    "applied": theme.BLUE,
    "contact": theme.RED,
    "friction": theme.rgb("#8A5A00"),
    "drive": theme.GREEN,
    "resistance": theme.RED,
    "spring": theme.GREEN,
}


WITHHELD = "? N"


def force_color(force: Force) -> Color:
    return theme.SEAT_COLORS.get(force.seat) or FORCE_COLORS[force.kind]


def acts(newtons: float) -> bool:
    return abs(newtons) >= ZERO_FORCE


class Newtons(NamedTuple):
    """Writes forces that stand together, all with the same decimals."""

    decimals: int
    exact: bool

    @staticmethod
    def of(parts: Sequence[float], beside: Sequence[float] = ()) -> "Newtons":
        """Round forces need no decimals. Others start with up to two, so that 12.4 N never reads as 12 N."""
        summed = [abs(part) for part in parts if not reads_as_zero(part, 2)]
        largest = max(summed or beside, default=0.0)
        most = 2 if largest < 100 else 1 if largest < 1000 else 0
        enough = (n for n in range(most) if not any(acts(value - round(value, n)) for value in (*parts, *beside)))
        return Newtons(*sum_decimals(parts, next(enough, most), beside))

    def shows(self, value: float) -> bool:
        return not reads_as_zero(value, self.decimals)

    def text(self, value: float, signed: bool = True) -> str:
        if self.shows(value):
            return f"{fixed(value, self.decimals, signed=signed)} N"
        return "≈0 N" if acts(value) else "0 N"

    def total(self, value: float) -> str:
        sign = "=" if self.exact or not acts(value) else "≈"
        return f"ΣF {sign} {self.text(value).removeprefix('≈')}"


def newtons_along(body: FreeBody) -> Newtons:
    """For showing only the parts along the axis of motion."""
    return Newtons.of(tuple(map(body.along, body.forces)))


def newtons_on(body: FreeBody) -> Newtons:
    """For showing those beside each force's whole size."""
    sizes = tuple(math.hypot(force.x, force.y) for force in body.forces)
    return Newtons.of(tuple(map(body.along, body.forces)), sizes)
