"""How forces are colored and written, in the force diagram and in play."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from crewcart.core.forces import Force, FreeBody
from crewcart.core.numbers import ZERO_FORCE, fixed, sum_decimals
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


def force_color(force: Force) -> Color:
    return theme.SEAT_COLORS.get(force.seat) or FORCE_COLORS[force.kind]


class Newtons(NamedTuple):
    """Writes one body's forces with the decimals at which they all show and add up."""

    decimals: int
    exact: bool

    @staticmethod
    def of(parts: Sequence[float]) -> "Newtons":
        """Round forces need no decimals. Others start with up to two, so that 12.4 N never reads as 12 N."""
        largest = max(map(abs, parts), default=0.0)
        most = 2 if largest < 100 else 1 if largest < 1000 else 0
        enough = (n for n in range(most) if all(abs(part - round(part, n)) < ZERO_FORCE for part in parts))
        return Newtons(*sum_decimals(parts, next(enough, most)))

    def text(self, value: float, signed: bool = True) -> str:
        if abs(value) < ZERO_FORCE:
            return "0 N"
        shown = fixed(value, self.decimals, signed=signed)
        return f"{shown} N" if shown.strip("0.") else "≈0 N"

    def total(self, value: float) -> str:
        sign = "=" if self.exact or abs(value) < ZERO_FORCE else "≈"
        return f"ΣF {sign} {self.text(value).removeprefix('≈')}"


_newtons_of = lru_cache(maxsize=16)(Newtons.of)


def newtons_along(body: FreeBody) -> Newtons:
    return _newtons_of(tuple(map(body.along, body.forces)))
