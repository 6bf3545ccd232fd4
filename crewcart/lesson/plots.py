"""What a graph shows, as plain data. The window and the printed report both draw from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

Point = tuple[float, float]
MODEL = -1  # the `look` of a fitted or modeled line, drawn in ink


class Series(NamedTuple):
    label: str
    points: Sequence[Point]
    style: Literal["line", "curve", "dashed", "dots"]  # a line carries markers, and a curve none
    look: int = 0  # picks a color and a marker


class Callout(NamedTuple):
    at: Point
    text: str


@dataclass(frozen=True)
class Plot:
    x_name: str
    x_unit: str
    y_name: str
    y_unit: str
    series: Sequence[Series]
    callouts: Sequence[Callout] = ()
