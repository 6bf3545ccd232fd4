"""The class's evidence: every group's trials on one graph, with the outliers named."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from crewcart.bench.fits import robust_line
from crewcart.core.numbers import trimmed, with_unit
from crewcart.core.translation import localized, sentences, tr, tr_plural
from crewcart.lesson.codes import ClassCode, topic_of
from crewcart.lesson.investigation import prediction_label
from crewcart.lesson.judging import corrected, judge_column, judge_finding
from crewcart.lesson.matched import ANSWERS, QUESTION
from crewcart.lesson.noise import noise_limits
from crewcart.lesson.plots import Callout, Plot
from crewcart.lesson.relations import Relation, natural_order, short_name
from crewcart.lesson.results import TYPED, TrialRow
from crewcart.lesson.topic import Topic
from crewcart.lesson.wording import UNNAMED, between_semicolons, group_label, name_and_value

_FEWEST_TO_JUDGE = 4
_DEVIATIONS = 4 * 1.4826  # four standard deviations, counted in median absolute deviations
_SHARE, _FLOOR = 0.1, 0.02  # within a tenth, or 0.02 of its unit, a point is only rounded, or read off a graph
_CALLOUTS = 6


class Problem(NamedTuple):
    file: str
    reason: str

    @property
    def name(self) -> str:
        return Path(self.file).name

    def to_dict(self) -> dict[str, str]:
        return {"file": self.file, "reason": localized(self.reason)}

    def __str__(self) -> str:
        return name_and_value(self.name, self.reason)


class Outlier(NamedTuple):
    row: TrialRow
    expected: float  # on the line that most points follow

    def __str__(self) -> str:
        row, topic = self.row, topic_of(self.row.class_code)
        if topic.describe_outlier is not None:
            return topic.describe_outlier(row, self.expected)
        x, y = topic.class_graph.x, topic.class_graph.y
        at, found = (with_unit(trimmed(axis.value(row), 2), axis.unit) for axis in (x, y))
        return tr(
            "{group}: at {x} = {at}, {y} is {found}, where the rest suggest {expected}",
            group=group_label(row.group),
            x=x.symbol,
            at=at,
            y=y.symbol,
            found=found,
            expected=trimmed(self.expected, 2),
        )


def investigations_in(rows: Sequence[TrialRow]) -> list[list[TrialRow]]:
    """Group by group, and each group's in the order of its rows."""
    grouped: dict[tuple[object, ...], list[TrialRow]] = {}
    for row in rows:
        key = (row.group, row.notebook, row.investigation, row.varied, row.prediction and row.sketch)
        grouped.setdefault(key, []).append(row)
    return sorted(grouped.values(), key=lambda own: natural_order(own[0].group))


@dataclass(frozen=True, eq=False)
class ClassResults:
    rows: Sequence[TrialRow] = ()  # the complete ones
    faults: Sequence[Problem] = ()
    file_notices: Sequence[str] = ()
    files: Sequence[Path] = ()  # every one that was opened
    code: ClassCode | None = None
    handed_in: Sequence[TrialRow] = ()  # with the unfinished rows
    blanks: Sequence[Problem] = ()
    sources: Mapping[str, str] = field(default_factory=dict)  # a file of each group's

    @property
    def topic(self) -> Topic:
        return topic_of(str(self.code or ""))

    @property
    def problems(self) -> list[Problem]:
        return [*self.faults, *self.blanks]

    @property
    def notices(self) -> list[str]:
        slipped = dict.fromkeys((row.group, name) for row, name in self._slips)
        told = [name_and_value(group_label(group), self.topic.mistake(name).what) for group, name in slipped]
        count = tr(
            "Trials left out of the fit, since their answers do not follow from their readings: {count}.",
            count=len(self._slipped),
        )
        return [*told, *([count] if told else []), *map(localized, self.file_notices)]

    @cached_property
    def _slips(self) -> list[tuple[TrialRow, str]]:
        """Rows that one of the topic's mistakes explains. With a mystery, they can lie right on the class's line."""
        topic, slips = self.topic, []
        for rows in investigations_in([row for row in self.rows if row.interval]):
            task = topic.task(rows[0].varied)
            answers = [*topic.given, *task.answers]
            keyed = [corrected(row, answers) for row in rows]
            for answer in answers:
                judged = zip(rows, judge_column(answer, rows, keyed), strict=True)
                slips += [(row, verdict.mistake) for row, verdict in judged if verdict.mistake in topic.mistakes]
            for finding in task.findings:
                if finding.quantity.key != "mass" or rows[0].mass_source == TYPED:
                    name = judge_finding(finding, rows, keyed).mistake
                    slips += [(row, name) for row in rows if name in topic.mistakes]
        return slips

    @cached_property
    def _slipped(self) -> set[int]:
        return {id(row) for row, _ in self._slips}

    @cached_property
    def predictions(self) -> dict[str, dict[str, int]]:
        """For each question, how many groups predicted what. A group's first prediction is the one that counts."""
        first: dict[tuple[str, object], str] = {}
        for row in self.handed_in:
            question = (
                self.topic.task(row.varied).question if row.varied else QUESTION if row.prediction in ANSWERS else ""
            )
            if question and row.prediction:
                whose = (row.notebook, row.prediction) if row.group == UNNAMED else row.group
                first.setdefault((question, whose), row.prediction)
        tally: dict[str, Counter[str]] = {}
        for (question, _), prediction in first.items():
            tally.setdefault(question, Counter())[prediction] += 1
        return {question: dict(counts.most_common()) for question, counts in tally.items()}

    @property
    def prediction_lines(self) -> list[str]:
        return [
            sentences(
                question,
                between_semicolons(name_and_value(prediction_label(answer), n) for answer, n in counts.items()),
            )
            for question, counts in self.predictions.items()
        ]

    @property
    def counts(self) -> str:
        return tr("Trials: {trials}. Groups: {groups}.", trials=len(self.rows), groups=len(self.groups))

    @cached_property
    def groups(self) -> list[str]:
        return sorted({row.group for row in self.rows}, key=natural_order)

    @cached_property
    def relation(self) -> Relation:
        return Relation.of(self.rows, self.topic.class_graph, lambda row: id(row) in self._slipped)

    @cached_property
    def outliers(self) -> list[Outlier]:
        """The furthest first. They are judged against the other points, never against the law itself."""
        points = [*self.relation.points, *self.relation.left_out]
        if len(points) < _FEWEST_TO_JUDGE:
            return []
        x, y = np.array([point[:2] for point in points]).T
        slope, intercept = robust_line(x, y)
        expected = intercept + slope * x
        misses = np.abs(y - expected)
        limits = np.maximum(max(_DEVIATIONS * float(np.median(misses)), _FLOOR), _SHARE * np.abs(expected))
        limits = np.maximum(limits, noise_limits(points, self.topic.class_graph.scatter))
        far = [index for index in np.argsort(-misses, kind="stable") if misses[index] > limits[index]]
        return [Outlier(points[index].row, float(expected[index])) for index in far]

    @cached_property
    def without_outliers(self) -> Relation:
        far = {id(outlier.row) for outlier in self.outliers} | self._slipped
        return Relation.of(self.rows, self.topic.class_graph, lambda row: id(row) in far)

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

    @property
    def outliers_by_group(self) -> list[str]:
        """A line for each group that has any, about its furthest."""
        counts = Counter(outlier.row.group for outlier in self.outliers)
        return [
            tr_plural(
                "{outlier}, and {count} more of its trials",
                "{outlier}, and {count} more of its trials",
                more,
                outlier=str(outlier),
            )
            if (more := counts[group] - 1)
            else str(outlier)
            for group, outlier in self.furthest_by_group.items()
        ]

    def plot(self, *, outliers: bool = True, residuals: bool = False) -> Plot:
        """Without its outliers the graph closes in on the rest, which one wild point would squeeze into a corner."""
        relation = self.relation if outliers else replace(self.without_outliers, left_out=())
        if residuals and (plot := relation.residual_plot(self.groups)):
            return plot
        axes = relation.axes
        callouts = [
            Callout((axes.x.value(row), axes.y.value(row)), short_name(group))
            for group, (row, _) in list(self.furthest_by_group.items())[: _CALLOUTS if outliers else 0]
        ]
        return relation.plot(self.groups, callouts)

    def to_dict(self) -> dict[str, Any]:
        listed = self.topic.required or [each for each in self.topic.columns if each.unit]
        return {
            "code": self.code and str(self.code),
            "topic": self.topic.name,
            "trials": len(self.rows),
            "groups": self.groups,
            "fit": self.relation.to_dict(),
            "problems": [problem.to_dict() for problem in self.problems],
            "outliers": [
                {"group": row.group, **{each.key: row.get(each.key) for each in listed}, "expected": at}
                for row, at in self.outliers
            ],
            "fit_without_outliers": self.without_outliers.to_dict(),
            "predictions": self.predictions,
            "notices": list(self.notices),
        }
