"""The class's evidence: every group's trials as a against F/m, with the outliers named."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from crewcart.bench.fits import robust_line
from crewcart.core.numbers import trimmed
from crewcart.lesson.noise import noise_limits
from crewcart.lesson.plots import Callout, Plot
from crewcart.lesson.relations import FORCE_PER_MASS, Relation, natural_order, short_name
from crewcart.lesson.results import TYPED, TrialRow

_FEWEST_TO_JUDGE = 4
_DEVIATIONS = 4 * 1.4826  # four standard deviations, counted in median absolute deviations
_SHARE, _FLOOR = 0.1, 0.02  # within a tenth, or 0.02 m/s², a point is only rounded, or read off a graph
_CALLOUTS = 6
_ROUNDED = 0.03  # as a share: two figures that differ by less are one figure, rounded
_SLIPS = (
    (-1.0, "the sign is reversed"),
    (0.5, "half: Δx/t² without the 2?"),
    (2.0, "double"),
    (9.8, "9.8 times: weight used as mass?"),
    (10.0, "ten times: a slipped decimal point?"),
    (0.1, "a tenth: a slipped decimal point?"),
    (100.0, "100 times: centimeters?"),
    (1000.0, "1000 times: grams typed as kilograms?"),
)


class Problem(NamedTuple):
    file: str
    reason: str

    @property
    def name(self) -> str:
        return Path(self.file).name


class Outlier(NamedTuple):
    row: TrialRow
    expected: float  # on the line that most points follow

    def __str__(self) -> str:
        row = self.row
        found = row.acceleration or 0.0
        ratio = found / self.expected if self.expected else 0.0
        slips = [slip for factor, slip in _SLIPS if abs(ratio / factor - 1) < (0.01 if factor == 9.8 else 0.05)]
        if row.interval and abs(ratio / row.interval - 1) < 0.03:
            slips.insert(0, "Δv not divided by the time?")
        if row.mass_source == TYPED:
            if row.mass and row.net_force and abs(found / row.net_force / row.mass - 1) < 0.05:
                slips.insert(0, "the slope taken as the mass?")
            slips.append("is the mystery mass right?")
        return (
            f"{row.group}: {trimmed(row.net_force or 0.0, 2)} N on {trimmed(row.mass or 0.0, 3)} kg gave "
            f"{trimmed(found, 2)} m/s², where the rest suggest {trimmed(self.expected, 2)}"
            + (f" ({slips[0]})" if slips else "")
        )


def method_slips(rows: Sequence[TrialRow]) -> list[str]:
    """Groups whose accelerations are at odds with their own readings.

    With a mystery mass such a group still lies on the class's line, since its mass comes from the same slip.
    """
    readings: dict[str, list[tuple[float, float]]] = {}
    for row in rows:
        if row.acceleration and row.velocity_change and row.interval and row.source in (TYPED, ""):
            readings.setdefault(row.group, []).append((row.acceleration / row.velocity_change, row.interval))
    notices = []
    for group, own in readings.items():
        fewest = min(2, len(own))  # one trial among many is an outlier, and may be chance
        if sum(abs(ratio - 1) < _ROUNDED < abs(1 / interval - 1) / 2 for ratio, interval in own) >= fewest:
            notices.append(f"{group}: its accelerations are its Δv. Each must still be divided by the time it took.")
        elif sum(abs(2 * ratio * interval - 1) < _ROUNDED for ratio, interval in own) >= fewest:
            notices.append(f"{group}: its accelerations are half of its Δv/Δt, as Δx/t² without the 2 would give.")
    return notices


@dataclass(frozen=True, eq=False)
class ClassResults:
    rows: Sequence[TrialRow] = ()
    problems: Sequence[Problem] = ()
    notices: Sequence[str] = ()
    files: Sequence[Path] = ()  # every one that was opened

    @cached_property
    def groups(self) -> list[str]:
        return sorted({row.group for row in self.rows}, key=natural_order)

    @cached_property
    def relation(self) -> Relation:
        """Through every trial. With the net force on its axis, a cart that friction holds lies on the line too."""
        return Relation.of(self.rows, FORCE_PER_MASS, lambda row: False)

    @cached_property
    def outliers(self) -> list[Outlier]:
        """The furthest first. They are judged against the other points, never against the law itself."""
        points = self.relation.points
        if len(points) < _FEWEST_TO_JUDGE:
            return []
        x, y = np.array([point[:2] for point in points]).T
        slope, intercept = robust_line(x, y)
        expected = intercept + slope * x
        misses = np.abs(y - expected)
        limits = np.maximum(max(_DEVIATIONS * float(np.median(misses)), _FLOOR), _SHARE * np.abs(expected))
        limits = np.maximum(limits, noise_limits(points))
        far = [index for index in np.argsort(-misses, kind="stable") if misses[index] > limits[index]]
        return [Outlier(points[index].row, float(expected[index])) for index in far]

    @cached_property
    def without_outliers(self) -> Relation:
        far = {id(outlier.row) for outlier in self.outliers}
        return Relation.of(self.rows, FORCE_PER_MASS, lambda row: id(row) in far)

    def missing(self, count: int) -> list[int]:
        """Which of the groups numbered 1 to `count` have no trial. None are, if the class does not go by numbers."""
        numbers = [number if kind == "group" else 0 for kind, number, _ in map(natural_order, self.groups)]
        return sorted(set(range(1, count + 1)).difference(numbers)) if all(numbers) else []

    @cached_property
    def furthest_by_group(self) -> dict[str, Outlier]:
        furthest: dict[str, Outlier] = {}
        for outlier in self.outliers:
            furthest.setdefault(outlier.row.group, outlier)
        return furthest

    @cached_property
    def outliers_by_group(self) -> list[str]:
        """A line for each group that has any, about its furthest."""
        counts = Counter(outlier.row.group for outlier in self.outliers)
        return [
            f"{outlier}" + (f", and {more} more of its trials" if (more := counts[group] - 1) else "")
            for group, outlier in self.furthest_by_group.items()
        ]

    def plot(self, *, outliers: bool = True, residuals: bool = False) -> Plot:
        """Without its outliers the graph closes in on the rest, which one wild point would squeeze into a corner."""
        relation = self.relation if outliers else replace(self.without_outliers, left_out=())
        if residuals and (plot := relation.residual_plot(self.groups)):
            return plot
        callouts = [
            Callout((FORCE_PER_MASS.of(row) or 0.0, row.acceleration or 0.0), short_name(group))
            for group, (row, _) in list(self.furthest_by_group.items())[: _CALLOUTS if outliers else 0]
        ]
        return relation.plot(self.groups, callouts)

    def to_dict(self) -> dict[str, Any]:
        return {
            "trials": len(self.rows),
            "groups": self.groups,
            "fit": self.relation.to_dict(),
            "problems": [problem._asdict() for problem in self.problems],
            "outliers": [
                {key: getattr(row, key) for key in ("group", "mass", "net_force", "acceleration")} | {"expected": at}
                for row, at in self.outliers
            ],
            "fit_without_outliers": self.without_outliers.to_dict(),
            "notices": list(self.notices),
        }
