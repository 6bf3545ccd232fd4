"""A graph for those who cannot see it: in words, as rows, and as notes. They give what is plotted, and no slope."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from crewcart.core.numbers import fixed, titled, trimmed, with_unit
from crewcart.core.translation import localized, sentences, tr, tr_in, tr_plural
from ui.charts.curve_shape import Stretch, shape_of
from ui.charts.graph_data import Floats, Series, extent, thinned
from ui.charts.graph_plot import Chart

_MOST_TOLD = 6  # series, and impacts
_MOST_SAMPLES = 3000
_SUDDEN = 0.02  # of the curve's length
_STRAIGHT = 0.99  # the correlation of points that lie close to a line
_NOTES = 120


def figure(value: float, *, signed: bool = True) -> str:
    """Three significant digits, between no decimals and four."""
    return fixed(value, _decimals(value) if math.isfinite(value) else 0, signed=signed)


def _decimals(value: float) -> int:
    return 2 if abs(value) < 5e-5 else max(0, min(4, 2 - math.floor(math.log10(abs(value) * (1 + 1e-9)))))


class Reading:
    """Keep it for as long as its chart stays the same."""

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self._shown = [(series, *self._known(series)) for series in chart.series]
        self._shown = [each for each in self._shown if len(each[1])]

    def _known(self, series: Series) -> tuple[Floats, Floats]:
        low, high = self.chart.x_range or (-math.inf, math.inf)
        known = np.isfinite(series.y) & (series.x >= low - 1e-9) & (series.x <= high + 1e-9)
        return series.x[known], series.y[known]

    def _x(self, x: float) -> str:
        return with_unit(trimmed(x, max(2, _decimals(x))), self.chart.x_unit)

    def _y(self, y: float) -> str:
        return with_unit(figure(y, signed=self._signed), self.chart.unit)

    @cached_property
    def _signed(self) -> bool:
        return any(y.min() < -1e-9 for _, _, y in self._shown)

    @cached_property
    def words(self) -> str:
        chart, told = self.chart, []
        if chart.x_label:
            told.append(tr("Along the bottom: {quantity}.", quantity=titled(chart.x_label, chart.x_unit)))
        for series, x, y in self._shown[:_MOST_TOLD]:
            words = sentences(*self._series(series, x, y))
            told.append(tr("{name}: {value}", name=series.label, value=words) if series.label else words)
        if (more := len(self._shown) - _MOST_TOLD) > 0:
            told.append(tr_plural("The table has {count} more series.", "The table has {count} more series.", more))
        if not self._shown:
            told.append(tr("Nothing is plotted yet."))
        return sentences(*told, *self._landmarks())

    def _landmarks(self) -> Iterator[str]:
        chart = self.chart
        for mark in chart.marks:
            point = self._point(mark.x, mark.y)
            yield tr("{name}: {value}", name=mark.label or tr("The marked point"), value=point)
        for guide in chart.guides:
            if guide.label and (guide.x, guide.y) != (None, None):
                place = self._x(guide.x or 0.0) if guide.y is None else self._y(guide.y)
                yield tr("{name}: a line at {place}.", name=guide.label, place=place)
        for x in chart.breaks.impacts[:_MOST_TOLD]:
            yield tr("An impact at {time}.", time=self._x(x))

    def _point(self, x: float, y: float) -> str:
        # Translators: a point of a graph, as in "2.00 m/s at 4 s."
        return tr("{value} at {place}.", value=self._y(y), place=self._x(x))

    def _series(self, series: Series, x: Floats, y: Floats) -> Iterator[str]:
        if len(x) == 1:
            yield self._point(x[0], y[0])
            return
        if series.style == "points":
            yield tr_plural("{count} point.", "{count} points.", len(x))
            yield _scatter(x, y)
        elif (np.diff(x) > 0).all():
            earlier = series.x[(series.x < x[0]) & (series.style == "steps")]
            if len(earlier):  # a step holds over the interval that ends at it
                x, y = np.append(earlier[-1], x), np.append(y[0], y)
            stretches = list(self._course(x, y, series.style == "steps"))
            yield from stretches
            if 0 < len(stretches) < 3:
                return
            if not stretches:
                yield tr("It goes up and down too often to list, and ends at {value}.", value=self._y(y[-1]))
        else:
            yield tr("It starts at {start} and ends at {end}.", start=self._y(y[0]), end=self._y(y[-1]))
        # Of values that differ only by rounding, the first.
        high, low = (int(np.argmax(way * y >= (way * y).max() - 1e-9 * np.ptp(y))) for way in (1, -1))
        yield tr("Highest: {value} at {place}.", value=self._y(y[high]), place=self._x(x[high]))
        yield tr("Lowest: {value} at {place}.", value=self._y(y[low]), place=self._x(x[low]))

    def _course(self, x: Floats, y: Floats, steps: bool) -> Iterator[str]:
        chart, kept = self.chart, np.unique(thinned(y, _MOST_SAMPLES // 2))
        x, y = x[kept], y[kept]
        across, up = (np.log(v) if log and v.min() > 0 else v for log, v in ((chart.log_x, x), (chart.log_y, y)))
        stretches, exact = shape_of(across, up, steps)
        for stretch in stretches:
            first, last = stretch.first, stretch.last
            start, end = self._x(x[first]), self._x(x[last])
            sudden = (
                stretch.way and last == first + 1 and (steps or across[last] - across[first] < _SUDDEN * np.ptp(across))
            )
            if sudden:
                yield tr("At {place} it jumps to {value}.", place=start, value=self._y(y[last]))
            elif stretch.way:
                yield _slanted(stretch, start=start, end=end, first=self._y(y[first]), last=self._y(y[last]))
            elif exact:
                yield tr(
                    "From {start} to {end} it stays level at {value}.", start=start, end=end, value=self._y(y[last])
                )
            else:
                level = self._y(float(np.median(y[first : last + 1])))
                yield tr("From {start} to {end} it stays near {value}.", start=start, end=end, value=level)

    @cached_property
    def headers(self) -> list[str]:
        chart = self.chart
        across = titled(chart.x_label or tr_in("quantity", "Time"), chart.x_unit)
        value = titled(chart.title or tr("Value"), chart.unit)
        return [across, value, *([tr("Series")] if len(self._shown) > 1 else [])]

    @property
    def count(self) -> int:
        return sum(len(x) for _, x, _ in self._shown)

    @cached_property
    def _places(self) -> tuple[int, int]:
        """Decimals for each axis: enough to tell one x from the next, and for four digits of the largest y."""
        gaps = np.concatenate([np.diff(np.unique(x)) for _, x, _ in self._shown] + [[1.0]])
        largest = max((float(np.abs(y).max()) for _, _, y in self._shown), default=0.0)
        return max(2, min(6, -math.floor(math.log10(gaps.min() * (1 + 1e-6))))), _decimals(largest) + 1

    def row(self, index: int) -> list[str]:
        """One series follows another."""
        for series, x, y in self._shown:
            if index < len(x):
                name = [localized(series.label) or localized(self.chart.title)] if len(self._shown) > 1 else []
                return [fixed(x[index], self._places[0]), fixed(y[index], self._places[1], signed=self._signed), *name]
            index -= len(x)
        raise IndexError(index)

    def notes(self) -> list[list[float]]:
        """For each series, its height from 0 to 1 at even steps from left to right. NaN is silence."""
        shown = self._shown[:_MOST_TOLD]
        across = extent([x for _, x, _ in shown])
        heights = extent([*(y for _, _, y in shown), [0.0] * self.chart.zero, self.chart.y_range or []])
        if across is None or heights is None:
            return []
        at, tunes = np.linspace(*across, _NOTES), []
        for series, x, y in shown:
            order, height = np.argsort(x, kind="stable"), heights[1] - heights[0]
            x, shares = x[order], (y[order] - heights[0]) / height if height > 1e-9 else np.full(len(y), 0.5)
            if series.style == "points" or len(x) == 1:  # each is a short note of its own
                tune = np.full(_NOTES + 3, np.nan)
                for slot, share in zip(np.minimum(at.searchsorted(x), _NOTES - 1), shares, strict=True):
                    tune[slot : slot + 3] = share
            else:
                tune = np.interp(at, x, shares, left=np.nan, right=np.nan)
            tunes.append(tune.tolist())
        return tunes


def _slanted(stretch: Stretch, **values: str) -> str:
    match stretch.way, stretch.bend:
        case 1, None:
            return tr("From {start} to {end} it rises from {first} to {last}.", **values)
        case _, None:
            return tr("From {start} to {end} it falls from {first} to {last}.", **values)
        case 1, 0:
            return tr("From {start} to {end} it rises steadily from {first} to {last}.", **values)
        case 1, 1:
            return tr("From {start} to {end} it rises ever more steeply from {first} to {last}.", **values)
        case 1, _:
            return tr("From {start} to {end} it rises ever less steeply from {first} to {last}.", **values)
        case _, 0:
            return tr("From {start} to {end} it falls steadily from {first} to {last}.", **values)
        case _, 1:
            return tr("From {start} to {end} it falls ever more steeply from {first} to {last}.", **values)
    return tr("From {start} to {end} it falls ever less steeply from {first} to {last}.", **values)


def _scatter(x: Floats, y: Floats) -> str:
    if np.ptp(y) <= 1e-9 * max(1.0, np.abs(y).max()):
        return tr("They are level.")
    if len(np.unique(x)) < 3:
        return ""
    correlation = float(np.corrcoef(x, y)[0, 1])
    if abs(correlation) >= _STRAIGHT:
        return (
            tr("They lie near a rising straight line.")
            if correlation > 0
            else tr("They lie near a falling straight line.")
        )
    if abs(correlation) >= 0.7:
        return (
            tr("They rise, but not along a straight line.")
            if correlation > 0
            else tr("They fall, but not along a straight line.")
        )
    return tr("They neither rise nor fall clearly.")
