"""What a graph shows, and the arithmetic on it: axes, thinning, and the measures of a range."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from crewcart.core.translation import localized, tr
from ui import theme
from ui.charts.scales import round_up
from ui.theme import Color

Floats = NDArray[np.float64]
Pixels = NDArray[np.complex128]  # across + 1j * down, since numpy is slow along an axis of two
Span = tuple[float, float]
LineStyle = Literal["line", "steps", "dashes", "points"]
_NOISE = 1e-9
_UNSEEN = 0.06  # pixels


class Breaks(NamedTuple):
    """The x at which a run stopped being one of constant force."""

    impacts: tuple[float, ...] = ()
    changes: tuple[float, ...] = ()

    def inside(self, start: float, end: float) -> str:
        """A sentence, if that range crosses any."""
        impact, change = (any(start + _NOISE < x < end - _NOISE for x in places) for places in self)
        if impact:
            return tr("This range crosses an impact.")
        return tr("This range crosses a change of force.") if change else ""


class Series:
    """None and NaN leave gaps. With `steps`, a value holds over the interval that ends at it, as in the log.

    `marker` is a shape from 1 to 8, or from 9 to 16 the same hollow. `errors` has, for each point, how far its
    error bar reaches up and down. Never change the arrays in place.
    """

    def __init__(
        self,
        x: ArrayLike | Sequence[float | None],
        y: ArrayLike | Sequence[float | None],
        label: str = "",
        color: Color = theme.INK,
        style: LineStyle = "line",
        marker: int = 0,
        errors: ArrayLike = (),
    ) -> None:
        self.x: Floats = np.asarray(x, dtype=float)
        self.y: Floats = np.asarray(y, dtype=float)
        self.errors: Floats = np.asarray(errors, dtype=float)
        self.label, self.color, self.style = localized(label), color, style
        self.marker = marker or int(style == "points")

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Series)
            and (self.label, self.color, self.style, self.marker)
            == (other.label, other.color, other.style, other.marker)
            and _same(self.x, other.x)
            and _same(self.y, other.y)
            and _same(self.errors, other.errors)
        )

    @property
    def error_bars(self) -> tuple[Floats, Floats, Floats]:
        """The x, the foot and the head of each."""
        drawn = np.flatnonzero(self.errors > 0)
        return self.x[drawn], self.y[drawn] - self.errors[drawn], self.y[drawn] + self.errors[drawn]

    def nearest(self, x: float) -> int:
        """The index of the sample closest to `x`, which must be rising."""
        after = min(int(self.x.searchsorted(x)), len(self.x) - 1)
        return after - 1 if after and x - self.x[after - 1] <= self.x[after] - x else after


def _same(one: Floats, other: Floats) -> bool:
    # Bit patterns, so that NaN equals NaN.
    return one is other or np.array_equal(one.view(np.int64), other.view(np.int64))


class Guide(NamedTuple):
    """A reference line at `y`, or else at `x`."""

    y: float | None = None
    x: float | None = None
    label: str = ""
    color: Color = theme.MUTED


class Mark(NamedTuple):
    """A ringed, labeled point, with a dashed line that leads to it if it has an `origin`."""

    x: float
    y: float
    label: str = ""
    color: Color = theme.PURPLE
    origin: tuple[float, float] | None = None


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    ticks: tuple[float, ...]
    log: bool = False

    def share(self, value: float) -> float:
        """From 0 at `low` to 1 at `high`; NaN for what a log axis cannot show."""
        if not self.log:
            return (value - self.low) / (self.high - self.low)
        return math.log(value / self.low) / math.log(self.high / self.low) if value > 0 else math.nan

    def shares(self, values: Floats) -> Floats:
        if not self.log:
            return (values - self.low) / (self.high - self.low)
        shares: Floats = np.log(np.where(values > 0, values, np.nan) / self.low) / math.log(self.high / self.low)
        return shares

    def at(self, share: float) -> float:
        if self.log:
            return float(self.low * (self.high / self.low) ** share)
        return self.low + (self.high - self.low) * share


def extent(columns: Sequence[ArrayLike], log: bool = False) -> Span | None:
    found = []
    for column in columns:
        if not (values := np.asarray(column, dtype=float)).size:
            continue
        shown = np.isfinite(values) & (values > 0) if log else np.isfinite(values)
        if (values := values if shown.all() else values[shown]).size:
            found += [float(values.min()), float(values.max())]
    return (min(found), max(found)) if found else None


def fitted_axis(span: Span | None, most: int, *, exact: bool = False, log: bool = False) -> Axis:
    """Round ticks over `span`, about `most` intervals at most. Unless `exact`, the axis ends on ticks."""
    most = max(2, most)
    if log:
        return _log_axis(span or (1.0, 10.0), most, exact)
    low, high = span or (0.0, 1.0)
    if high - low <= _NOISE * max(1.0, abs(low), abs(high)):  # a constant must not magnify its rounding noise
        margin = abs(low) / 10 if abs(low) > _NOISE else 1.0
        low, high = low - margin, high + margin
    step = round_up((high - low) / most)
    if not exact:
        low, high = step * math.floor(low / step + 1e-6), step * math.ceil(high / step - 1e-6)
    first, last = math.ceil(low / step - 1e-6), math.floor(high / step + 1e-6)
    return Axis(low, high, tuple(step * count for count in range(first, last + 1)))


def _log_axis(span: Span, most: int, exact: bool) -> Axis:
    first = math.floor(math.log10(span[0]) + 1e-6)
    last = max(first + 1, math.ceil(math.log10(span[1]) - 1e-6))
    low, high = span if exact and span[0] < span[1] else (10.0**first, 10.0**last)
    steps = (1, 2, 5) if 3 * math.log10(high / low) <= most else (1,)
    decades = range(first, last + 1, math.ceil((last - first) / most))
    ticks = [step * 10.0**decade for decade in decades for step in steps]
    return Axis(low, high, tuple(t for t in ticks if low * (1 - 1e-6) <= t <= high * (1 + 1e-6)), log=True)


def thinned(y: Floats, columns: int) -> NDArray[np.intp]:
    """Indices, in order, of the ends and of the lowest and highest sample in each of `columns` runs of samples."""
    if len(y) <= 2 * columns:
        return np.arange(len(y))
    size = math.ceil(len(y) / columns)
    lows = highs = runs = np.concatenate([y, y[-1:].repeat(-len(y) % size)]).reshape(-1, size)
    if (blank := np.isnan(runs)).any():
        lows, highs = np.where(blank, np.inf, runs), np.where(blank, -np.inf, runs)
    starts, low, high = np.arange(0, len(y), size), lows.argmin(axis=1), highs.argmax(axis=1)
    kept = np.empty(2 * len(starts) + 2, dtype=np.intp)
    kept[0], kept[-1] = 0, len(y) - 1
    kept[1:-1:2], kept[2:-1:2] = starts + np.minimum(low, high), starts + np.maximum(low, high)
    return kept


def simplified(points: Pixels) -> Pixels:
    """The same line to the eye. Every second point goes if it lies on the way between its neighbors, over and over."""
    kept = np.ones(len(points), dtype=bool)
    while len(points) > 8:
        before, middle, after = points[:-2:2], points[1:-1:2], points[2::2]
        bend = (middle - before).conj() * (after - middle)  # the legs' dot product, and their cross product
        needed = kept[: len(points)].copy()
        needed[1:-1:2] = (bend.real < 0) | (abs(bend.imag) > _UNSEEN * abs(after - before))
        points = points[needed]
        if len(points) > 0.9 * len(needed):
            break
    return points


class Measures(NamedTuple):
    start: float
    end: float
    slope: float  # of the least-squares line
    mean: float  # the area over the range's length
    area: float
    change: float  # the last value less the first


def measure_range(series: Series, start: float, end: float) -> Measures | None:
    """Over the samples from `start` to `end`; None unless there are two."""
    slack = _NOISE * max(1.0, abs(end))
    chosen = (series.x >= start - slack) & (series.x <= end + slack)
    x, y = series.x[chosen], series.y[chosen]
    known = np.isfinite(y)
    if series.style == "steps" and len(x):
        known[0] = True  # it only opens the first interval
    x, y = x[known], y[known]
    if len(x) < 2 or x[-1] <= x[0]:
        return None
    first, last = float(x[0]), float(x[-1])
    if series.style == "steps":
        area = float(np.diff(x) @ y[1:])
        x, y = (x[1:] + x[:-1]) / 2, y[1:]
    else:
        area = float(np.diff(x) @ (y[1:] + y[:-1]) / 2)
    centered = x - x.mean()
    slope = float(centered @ (y - y.mean()) / (centered @ centered)) if len(x) > 1 else 0.0
    return Measures(first, last, slope, area / (last - first), area, float(y[-1] - y[0]))


def slope_unit(unit: str, per: str) -> str:
    if per == "s" and unit.endswith(("/s", "/s^2")):
        return unit + "^2" if unit.endswith("/s") else unit[:-1] + "3"
    return f"{unit or 1}/{f'({per})' if '/' in per else per}" if per else unit


def area_unit(unit: str, per: str) -> str:
    if per == "s" and unit.endswith(("/s", "/s^2")):
        return unit[:-2]
    return "*".join(part for part in (unit, per) if part)
