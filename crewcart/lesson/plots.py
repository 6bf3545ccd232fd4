"""What a graph shows, as plain data. The window and the printed report both draw from it."""

from collections.abc import Iterable, Sequence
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


def mean_series(label: str, points: Iterable[Point], look: int = 0) -> Series:
    """A dot for each x. Where trials were repeated it is their mean, with a bar of one standard error each way."""
    means = means_of(points)
    errors = [found.standard_error or 0.0 for found in means.values()]
    return Series(label, [(x, found.mean) for x, found in means.items()], "dots", look, errors if any(errors) else ())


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
