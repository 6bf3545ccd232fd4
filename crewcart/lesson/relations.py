"""Acceleration against something else: the points, the fitted line and its residuals."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from crewcart.bench.fits import Line, fit_line, measured
from crewcart.core.numbers import fixed
from crewcart.lesson.plots import MODEL, Callout, Plot, Series, mean_series
from crewcart.lesson.results import TrialRow

ACCELERATION = ("Acceleration", "m/s^2")
_SHORT_NAME = 16


class Axis(NamedTuple):
    symbol: str
    name: str
    unit: str
    slope_unit: str
    of: Callable[[TrialRow], float | None]


FORCE = Axis("F", "Applied force", "N", "1/kg", lambda row: row.force)
MASS = Axis("m", "Mass", "kg", "m/(s^2*kg)", lambda row: row.mass)
INVERSE_MASS = Axis("1/m", "1 / mass", "1/kg", "N", lambda row: 1 / row.mass if row.mass else None)
SLOPE = Axis("θ", "Slope", "deg", "m/s^2 per degree", lambda row: row.slope)
FRICTION = Axis("μk", "Sliding friction μk", "", "m/s^2", lambda row: row.mu_k)
START_VELOCITY = Axis("v₀", "Start velocity", "m/s", "1/s", lambda row: row.v0)
FORCE_PER_MASS = Axis(
    "F/m",
    "Net force / mass",
    "N/kg",
    "",
    lambda row: row.net_force / row.mass if row.mass and row.net_force is not None else None,
)
# For each setting that pupils may vary: its own axis, then any that straightens the graph.
AXES = {
    "force": (FORCE,),
    "mass": (MASS, INVERSE_MASS),
    "slope": (SLOPE,),
    "mu_k": (FRICTION,),
    "v0": (START_VELOCITY,),
}


class DataPoint(NamedTuple):
    x: float
    y: float
    row: TrialRow


@dataclass(frozen=True)
class Relation:
    axis: Axis
    points: Sequence[DataPoint]  # those that the line is fitted to
    left_out: Sequence[DataPoint]
    line: Line | None

    @staticmethod
    def of(
        rows: Sequence[TrialRow],
        axis: Axis,
        leave_out: Callable[[TrialRow], bool] = lambda row: row.held_by_friction,
    ) -> "Relation":
        """By default a cart that static friction holds is left out: it follows another law, and would bend the line."""
        fitted: list[DataPoint] = []
        left_out: list[DataPoint] = []
        for row in rows:
            if (x := axis.of(row)) is not None and row.acceleration is not None:
                (left_out if leave_out(row) else fitted).append(DataPoint(x, row.acceleration, row))
        return Relation(axis, fitted, left_out, fit_line([p.x for p in fitted], [p.y for p in fitted]))

    def to_dict(self) -> dict[str, Any] | None:
        """The `fit` that commands print."""
        if self.line is None:
            return None
        axis = self.axis
        return {**asdict(self.line), "left_out": len(self.left_out), "against": axis.symbol, "unit": axis.slope_unit}

    def summary(self) -> list[str]:
        line = self.line
        if line is None:
            return [f"A line needs accelerations at two different values of {self.axis.symbol}."]
        return [
            f"Slope {measured(line.slope, line.slope_uncertainty, self.axis.slope_unit)}",
            f"Intercept {measured(line.intercept, line.intercept_uncertainty, 'm/s^2')}",
            f"r² = {fixed(line.r2, 4)}",
        ]

    def plot(self, groups: Sequence[str] = (), callouts: Sequence[Callout] = ()) -> Plot:
        """With `groups`, each has the marker of its place in that list."""
        points = [*self.points, *self.left_out]
        if groups:
            series = _by_group(groups, points, lambda point: point.y)
        else:
            series = [Series("Trials", [point[:2] for point in self.points], "dots")]
            if (means := mean_series("Mean ± standard error", series[0].points, 2)).errors:
                series.append(means)
            if self.left_out:
                series.append(Series("Held by friction, not fitted", [p[:2] for p in self.left_out], "dots", 1))
        if self.line is not None:
            ends = self._ends(self.line, points)
            series.insert(0, Series("Fitted line", [(x, self.line.at(x)) for x in ends], "dashed", MODEL))
        return Plot(self.axis.name, self.axis.unit, *ACCELERATION, series, callouts)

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
        return Plot(self.axis.name, self.axis.unit, "Residual", "m/s^2", [zero, *series])


def natural_order(name: str) -> tuple[str, int, str]:
    """Group 2 comes before Group 10."""
    stem = name.rstrip("0123456789")
    lead = len(name) - len(name.lstrip("0123456789"))
    if lead:
        return "group", int(name[:lead]), name
    return stem.casefold().strip(), int(name[len(stem) :] or 0), name


def short_name(group: str) -> str:
    """For a graph, where four pupils' names would crowd out the points."""
    return group if len(group) <= _SHORT_NAME else group[: _SHORT_NAME - 1].rstrip(", ") + "…"


def _by_group(groups: Sequence[str], points: Sequence[DataPoint], height: Callable[[DataPoint], float]) -> list[Series]:
    own: dict[str, list[tuple[float, float]]] = {name: [] for name in groups}
    for point in points:
        own[point.row.group].append((point.x, height(point)))
    labels = [short_name(name) for name in groups]
    if len(set(labels)) < len(labels):
        labels = list(groups)
    return [Series(labels[index], own[name], "dots", index) for index, name in enumerate(groups) if own[name]]
