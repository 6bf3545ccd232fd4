"""Marks each group's results, and names its mistakes."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import isclose
from typing import Any, NamedTuple

from crewcart.core.jobs import Job
from crewcart.core.translation import in_a_row, tr, tr_later, tr_later_in
from crewcart.files.export import Cell, encoding_table
from crewcart.lesson.codes import ClassCode
from crewcart.lesson.diagrams import drawing_from, mistake_in
from crewcart.lesson.evidence import ClassResults, Problem, investigations_in
from crewcart.lesson.judging import RIGHT, Verdict, corrected, judge_column, judge_finding
from crewcart.lesson.relations import group_number
from crewcart.lesson.results import NOT_RUN, TYPED, TrialRow
from crewcart.lesson.topic import Finding, Task, Topic, Values
from crewcart.lesson.wording import group_label, name_and_value, out_of

SCORE_HEADERS = tr_later("Group"), tr_later_in("marks earned", "Score"), tr_later("Mistakes")
_FEWEST_VALUES = 4  # different ones, for a line to mean something
_OWN_READINGS = 0.02, 0.35  # how far a mystery may lie from what the group's readings give: exact, and with noise


class Mark(NamedTuple):
    label: str
    score: int
    out_of: int
    mistakes: tuple[str, ...] = ()


class Attempt(NamedTuple):
    """One investigation, marked. That of a task which the group never did has no rows."""

    task: Task
    rows: Sequence[TrialRow]
    marks: list[Mark]
    columns: list[list[Verdict]]
    findings: list[Verdict]

    @property
    def score(self) -> int:
        return sum(mark.score for mark in self.marks)

    @property
    def earned(self) -> str:
        return " · ".join(name_and_value(m.label, out_of(m.score, m.out_of)) for m in self.marks if m.out_of)


@dataclass(frozen=True)
class GroupMarks:
    group: str
    number: int | None
    counted: list[Attempt]  # the best for each task that was set
    extra: list[Attempt]
    has_own_readings: bool  # as far as can be told, they are those that its code and number deal

    @property
    def score(self) -> int:
        return sum(attempt.score for attempt in self.counted)

    @property
    def out_of(self) -> int:
        return sum(mark.out_of for attempt in self.counted for mark in attempt.marks)

    @property
    def title(self) -> str:
        return name_and_value(group_label(self.group), out_of(self.score, self.out_of))

    @property
    def mistakes(self) -> list[str]:
        marks = (mark for attempt in (*self.counted, *self.extra) for mark in attempt.marks)
        return list(dict.fromkeys(name for mark in marks for name in mark.mistakes))

    @property
    def conclusions(self) -> list[str]:
        rows = (row for attempt in (*self.counted, *self.extra) for row in attempt.rows)
        return list(dict.fromkeys(row.conclusion for row in rows if row.conclusion))


@dataclass(frozen=True)
class ClassMarks:
    code: ClassCode
    groups: list[GroupMarks]
    missing: list[int]
    problems: list[Problem]

    @property
    def commonest(self) -> list[tuple[str, int]]:
        """Each mistake, with the number of groups that made it."""
        return Counter(name for group in self.groups for name in group.mistakes).most_common()

    def scores(self, label: Callable[[str], str] = str) -> list[tuple[str, str, str]]:
        """The rows under SCORE_HEADERS. `label` words a mistake's name."""
        return [
            (group_label(each.group), out_of(each.score, each.out_of), in_a_row(map(label, each.mistakes)))
            for each in self.groups
        ]

    def to_dict(self) -> dict[str, Any]:
        keys = ("group", "number", "score", "out_of", "mistakes")
        return {
            "groups": [{key: getattr(group, key) for key in keys} for group in self.groups],
            "missing": self.missing,
            "problems": [problem.to_dict() for problem in self.problems],
        }

    def encoding_gradebook(self, dialect: str) -> Job[bytes]:
        """A row for each group that handed in."""
        blank = _group_marks(self.code, "", [])
        parts = [
            f"{number}. {mark.label} (of {mark.out_of})"
            for number, attempt in enumerate(blank.counted, 1)
            for mark in attempt.marks
        ]
        rows: list[list[Cell]] = [
            [
                *(group.group, group.number, group.score, group.out_of, " ".join(group.mistakes)),
                *(mark.score for attempt in group.counted for mark in attempt.marks if mark.out_of),
                " / ".join(group.conclusions),
            ]
            for group in self.groups
        ]
        return encoding_table(
            ["Group", "Group number", "Score", "Out of", "Mistakes", *parts, "Conclusions"], rows, dialect
        )


def marking(results: ClassResults, code: ClassCode, count: int = 0) -> Job[ClassMarks]:
    """`results` are those pooled for `code`. Groups up to `count`, or the highest number seen, can be missing."""
    by_group: dict[str, list[TrialRow]] = {}
    for rows in investigations_in(results.handed_in):
        by_group.setdefault(rows[0].group, []).extend(rows)
    groups: list[GroupMarks] = []
    problems = list(results.faults)
    authors: dict[str, str] = {}
    for name, rows in by_group.items():
        yield len(groups) / len(by_group)
        groups.append(_group_marks(code, name, rows))
        doubts = list(_doubts(code, groups[-1], rows))
        if (author := authors.setdefault(rows[0].notebook, name)) != name:
            doubts.append(
                tr(
                    "{group}'s file began as a copy of {other}'s, or the other way round",
                    group=group_label(name),
                    other=group_label(author),
                )
            )
        problems += [Problem(results.sources[name], doubt) for doubt in doubts]
    groups.sort(key=lambda group: (group.number is None, group.number))
    numbers = {group.number for group in groups if group.number}
    return ClassMarks(code, groups, sorted(set(range(1, max([count, *numbers]) + 1)) - numbers), problems)


def _doubts(code: ClassCode, group: GroupMarks, rows: Sequence[TrialRow]) -> Iterator[str]:
    name = group_label(group.group)
    for used in dict.fromkeys(row.class_code for row in rows):
        if not used:
            yield tr("{group} has work with no class code, which is marked from its own readings alone", group=name)
        elif used != str(code):
            yield tr("{group} worked under the code {code}, which has other switches", group=name, code=used)
    if code.hide_answers and any(row.class_code == str(code) and row.source not in (TYPED, NOT_RUN) for row in rows):
        yield tr("{group} ran some trials before it typed the code, so their answers were not hidden", group=name)
    if not group.has_own_readings:
        yield tr("{group}'s readings are not those that its number deals", group=name)


def _is_as_dealt(topic: Topic, own: Values, attempt: Attempt) -> bool:
    fixed = {each.key for each in topic.conditions}.difference(topic.free)
    for key, dealt in attempt.task.held(own).items():
        if key in fixed and not isinstance(dealt, str):
            stated = (value for row in attempt.rows if (value := row.get(key)) is not None)
            if not all(isclose(value, dealt, rel_tol=_OWN_READINGS[0]) for value in stated):
                return False
    allowed = _OWN_READINGS[any(row.noise for row in attempt.rows)]
    pairs = ((verdict.expected, _truth(own, attempt.task, verdict.quantity.key)) for verdict in attempt.findings)
    return all(abs(found / truth - 1) <= allowed for found, truth in pairs if found and truth)


def _truth(own: Values, task: Task, key: str) -> float | None:
    return own.get(key) if any(each.mystery and each.quantity.key == key for each in task.findings) else None


def _group_marks(code: ClassCode, name: str, rows: Sequence[TrialRow]) -> GroupMarks:
    topic = code.topic
    number = next((int(row.number) for row in rows if row.class_code and row.number), None)
    own = code.values(number) if number else {}
    attempts = [_attempt(code, own, topic.task(_varied(each)), each) for each in investigations_in(rows)]
    counted = []
    for task in topic.set_tasks:
        tries = [attempt for attempt in reversed(attempts) if attempt.task is task]
        counted.append(max(tries, key=lambda attempt: attempt.score) if tries else _attempt(code, own, task, []))
    extra = [attempt for attempt in attempts if not any(attempt is each for each in counted)]
    coded = (attempt for attempt in counted if own and all(row.class_code for row in attempt.rows))
    as_dealt = all(_is_as_dealt(topic, own, attempt) for attempt in coded)
    return GroupMarks(name, number or group_number(name), counted, extra, as_dealt)


def _varied(rows: Sequence[TrialRow]) -> str:
    """A typed table does not say."""
    return rows[0].varied or ("mass" if len({row.mass for row in rows}) > 1 else "force")


def _attempt(code: ClassCode, own: Values, task: Task, handed_in: Sequence[TrialRow]) -> Attempt:
    topic, rows = code.topic, [row for row in handed_in if row.source != NOT_RUN]
    if code.mystery_mass and task.mystery_mass:
        rows = [replace(row, mass_source=TYPED) for row in rows]
    keyed = [corrected(row, [*topic.given, *task.answers]) for row in rows]
    overwritten = _mistakes([verdict for answer in topic.given for verdict in judge_column(answer, rows, keyed)])
    tried = {row.get(task.variable.key) for row in rows}
    marks = [
        Mark(tr_later("Prediction"), int(any(row.prediction for row in handed_in)), 1),
        Mark(tr_later("Trials"), int(len(tried) >= _FEWEST_VALUES and not overwritten), 1, overwritten),
    ]
    columns = [judge_column(answer, rows, keyed) for answer in task.answers]
    for answer, verdicts in zip(task.answers, columns, strict=True):
        right = sum(verdict.outcome == RIGHT and verdict.expected is not None for verdict in verdicts)
        needed = max(len(verdicts), _FEWEST_VALUES)
        marks.append(Mark(answer.quantity.name, (right == needed) + (2 * right > needed), 2, _mistakes(verdicts)))
    findings = []
    for finding in task.findings:
        asked = _is_asked(code, task, finding)
        if asked or any(row.mass_source == TYPED for row in rows):
            verdict = judge_finding(finding, rows, keyed, _truth(own, task, finding.quantity.key) if asked else None)
            findings.append(verdict)
            earned = asked and verdict.outcome == RIGHT and verdict.expected is not None
            marks.append(Mark(finding.quantity.name, 2 * earned, 2 * asked, _mistakes([verdict])))
    if task.diagram is not None:
        drawing = drawing_from(rows[0].drawing) if rows and own else ()
        fault = mistake_in(drawing, topic, task, own) if drawing else ""
        marks.append(Mark(tr_later("Diagram"), 2 * bool(drawing and not fault), 2, (fault,) if fault else ()))
    if task.check is not None:
        option = task.check.lettered.get(rows[0].choice.upper()) if rows else None
        wrong = (option.mistake,) if option and option.mistake else ()
        marks.append(Mark(tr_later("Question"), int(option is not None and not wrong), 1, wrong))
    return Attempt(task, handed_in, marks, columns, findings)


def _is_asked(code: ClassCode, task: Task, finding: Finding) -> bool:
    return finding.quantity.key != "mass" or (code.mystery_mass and task.mystery_mass)


def _mistakes(verdicts: Sequence[Verdict]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(verdict.mistake for verdict in verdicts if verdict.mistake))
