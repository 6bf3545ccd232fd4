"""One quantity against another: the points, the fitted line and its residuals."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Any, NamedTuple

from crewcart.bench.fits import Line, fit_line, measured, varies
from crewcart.core.numbers import fixed
from crewcart.core.translation import tr, tr_later
from crewcart.lesson.plots import MODEL, Callout, Plot, Series, mean_series
from crewcart.lesson.results import Formula, Quantity, TrialRow, worked_out
from crewcart.lesson.wording import group_label

_SHORT_NAME = 16
# Each way, as a share of the largest value. On a finer axis, the rounding of right answers would look like a curve.
_LEAST_RESIDUAL_AXIS = 0.03


class Axis(NamedTuple):
    symbol: str
    name: str
    unit: str
    value: Formula

    @staticmethod
    def of(quantity: Quantity) -> "Axis":
        return Axis(quantity.symbol, quantity.name, quantity.unit or "", lambda row: row[quantity.key])


@dataclass(frozen=True)
class Axes:
    x: Axis
    y: Axis
    slope_unit: str = ""
    meaning: str = ""  # of the slope, for the key
    leave_out: Callable[[TrialRow], bool] = lambda row: False
    scatter: Formula = lambda row: 0.0  # the standard deviation that sensor noise gives a point's height

    @property
    def title(self) -> str:
        return tr("{y} against {x}", y=self.y.symbol, x=self.x.symbol)

    def slope_text(self, slope: float, uncertainty: float | None) -> str:
        return measured(slope, uncertainty, self.slope_unit.replace(" per degree", "/deg"))


def slopes(x_key: str, y_key: str, rows: Sequence[TrialRow]) -> list[float]:
    """Every fair way to take y ÷ x from the trials: the fitted line first, then through zero, and by ratios."""
    points = [(x, y) for row in rows if (x := row.get(x_key)) and (y := row.get(y_key))]
    if not points:
        return []
    xs, ys = zip(*points, strict=True)
    line, ratios = fit_line(xs, ys), [y / x for x, y in points]
    found = [] if line is None else [line.slope]
    with suppress(ArithmeticError):
        found += [sum(x * y for x, y in points) / sum(x * x for x in xs), fmean(ratios)]
        found += [1 / fmean(1 / ratio for ratio in ratios), (ys[-1] - ys[0]) / (xs[-1] - xs[0])]
    return [*found, *ratios]


class DataPoint(NamedTuple):
    x: float
    y: float
    row: TrialRow


@dataclass(frozen=True)
class Relation:
    axes: Axes
    points: Sequence[DataPoint]  # those that the line is fitted to
    left_out: Sequence[DataPoint]
    line: Line | None

    @staticmethod
    def of(rows: Sequence[TrialRow], axes: Axes, leave_out: Callable[[TrialRow], bool] | None = None) -> "Relation":
        fitted: list[DataPoint] = []
        left_out: list[DataPoint] = []
        for row in rows:
            x, y = worked_out(axes.x.value, row), worked_out(axes.y.value, row)
            if x is not None and y is not None:
                (left_out if (leave_out or axes.leave_out)(row) else fitted).append(DataPoint(x, y, row))
        return Relation(axes, fitted, left_out, fit_line([p.x for p in fitted], [p.y for p in fitted]))

    def to_dict(self) -> dict[str, Any] | None:
        """The `fit` that commands print."""
        if self.line is None:
            return None
        axes = self.axes
        return {**asdict(self.line), "left_out": len(self.left_out), "against": axes.x.symbol, "unit": axes.slope_unit}

    def summary(self) -> list[str]:
        line, axes = self.line, self.axes
        if line is None:
            return [tr("A line needs values of {y} at two different values of {x}.", y=axes.y.symbol, x=axes.x.symbol)]
        return [
            # Translators: the slope of a fitted line.
            tr("Slope {value}", value=axes.slope_text(line.slope, line.slope_uncertainty)),
            tr("Intercept {value}", value=measured(line.intercept, line.intercept_uncertainty, axes.y.unit)),
            f"r² = {fixed(line.r2, 4)}" if varies([point.y for point in self.points]) else "r² = –",
        ]

    def printed(self) -> str:
        """For a command."""
        return "\n  ".join([tr("{y} against {x}", y=self.axes.y.name, x=self.axes.x.symbol), *self.summary()])

    @property
    def means(self) -> Series:
        """Of the trials that repeat one value of the variable. Noise can move their x too, so that is averaged."""
        keys = [point.row.get(point.row.varied) if point.row.varied else point.x for point in self.points]
        return mean_series(tr_later("Mean ± standard error"), [point[:2] for point in self.points], 2, keys)

    def plot(self, groups: Sequence[str] = (), callouts: Sequence[Callout] = ()) -> Plot:
        """With `groups`, each has the marker of its place in that list."""
        points = [*self.points, *self.left_out]
        if groups:
            series = _by_group(groups, points, lambda point: point.y)
        else:
            series = [Series(tr_later("Trials"), [point[:2] for point in self.points], "dots")]
            if (means := self.means).errors:
                series.append(means)
            if self.left_out:
                series.append(
                    Series(tr_later("Held by friction, not fitted"), [p[:2] for p in self.left_out], "dots", 1)
                )
        if self.line is not None:
            ends = self._ends(self.line, points)
            series.insert(0, Series(tr_later("Fitted line"), [(x, self.line.at(x)) for x in ends], "dashed", MODEL))
        x, y = self.axes.x, self.axes.y
        return Plot(x.name, x.unit, y.name, y.unit, series, callouts)

    @staticmethod
    def _ends(line: Line, points: Sequence[DataPoint]) -> tuple[float, float]:
        """From x = 0, to show the intercept, unless one a hair below zero would add an empty band to the graph."""
        xs, ys = [point.x for point in points], [point.y for point in points]
        if min(xs) >= 0 and min(ys) >= 0 and line.slope > 0 and -0.03 * max(ys) < line.intercept < 0:
            return -line.intercept / line.slope * (1 + 1e-9), max(xs)
        return min(0.0, *xs), max(xs)

    def residual_plot(self, groups: Sequence[str] = ()) -> Plot | None:
        """How far each point lies above the line. Rounded, so that an exact fit shows none."""
        if (line := self.line) is None:
            return None

        def residual(point: DataPoint) -> float:
            return round(point.y - line.at(point.x), 7) + 0.0

        if groups:
            series = _by_group(groups, [*self.points, *self.left_out], residual)
        else:
            series = [Series("", [(point.x, residual(point)) for point in self.points], "dots")]
        ends = min(0.0, *(point.x for point in self.points)), max(point.x for point in self.points)
        zero = Series("", [(x, 0.0) for x in ends], "dashed", MODEL)
        least = _rounded_up(_LEAST_RESIDUAL_AXIS * max(abs(point.y) for point in self.points))
        y_range = (-least, least) if all(abs(y) < least for each in series for _, y in each.points) else None
        x, y = self.axes.x, self.axes.y
        return Plot(x.name, x.unit, tr_later("Residual"), y.unit, [zero, *series], y_range=y_range)


def _rounded_up(value: float) -> float:
    """To where an axis has a tick.

    >>> _rounded_up(13), _rounded_up(0.073), _rounded_up(0)
    (20.0, 0.1, 0.0)
    """
    digits, power = f"{value:e}".split("e")
    return float(f"{next(step for step in (0, 1, 2, 5, 10) if step >= float(digits))}e{power}")


def natural_order(name: str) -> tuple[str, int, str]:
    """Group 2 comes before Group 10."""
    stem = name.rstrip("0123456789")
    lead = len(name) - len(name.lstrip("0123456789"))
    if lead:
        return "group", int(name[:lead]), name
    return stem.casefold().strip(), int(name[len(stem) :] or 0), name


def group_number(name: str) -> int | None:
    """From a name such as Group 3 or 3 Ada."""
    kind, number, _ = natural_order(name)
    return number if kind == "group" and 0 < number < 100 else None


def short_name(group: str) -> str:
    """For a graph, where four pupils' names would crowd out the points."""
    return group_label(group) if len(group) <= _SHORT_NAME else group[: _SHORT_NAME - 1].rstrip(", ") + "…"


def _by_group(groups: Sequence[str], points: Sequence[DataPoint], height: Callable[[DataPoint], float]) -> list[Series]:
    own: dict[str, list[tuple[float, float]]] = {name: [] for name in groups}
    for point in points:
        own[point.row.group].append((point.x, height(point)))
    labels = [short_name(name) for name in groups]
    if len(set(labels)) < len(labels):
        labels = list(map(group_label, groups))
    return [Series(labels[index], own[name], "dots", index) for index, name in enumerate(groups) if own[name]]
