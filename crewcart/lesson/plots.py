"""What a graph shows, as plain data. The window and the printed report both draw from it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from crewcart.bench.repeats import means_of

Point = tuple[float, float]
MODEL = -1  # the `look` of a fitted or modeled line, drawn in ink


class Series(NamedTuple):
    label: str
    points: Sequence[Point]
    style: Literal["line", "curve", "dashed", "dots"]  # a line carries markers, and a curve none
    look: int = 0  # picks a color and a marker
    errors: Sequence[float] = ()  # for each point, how far its error bar reaches up and down; 0 draws none


def mean_series(label: str, points: Sequence[Point], look: int = 0, repeats: Sequence[Hashable] = ()) -> Series:
    """A dot for each set of repeated trials: their mean, with a bar of one standard error each way.

    Points repeat one another if their `repeats` are equal or, without those, their x.
    """
    keyed = list(zip(repeats or [x for x, _ in points], points, strict=True))
    xs, ys = (means_of((key, point[axis]) for key, point in keyed).values() for axis in (0, 1))
    errors = [y.standard_error or 0.0 for y in ys]
    dots = [(x.mean, y.mean) for x, y in zip(xs, ys, strict=True)]
    return Series(label, dots, "dots", look, errors if any(errors) else ())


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
    y_range: tuple[float, float] | None = None  # wider than the points need
