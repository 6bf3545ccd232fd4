"""Whose rows are whose, by the class code and group number that they carry."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from crewcart.core.translation import tr_later
from crewcart.lesson import topics
from crewcart.lesson.codes import ClassCode, topic_of
from crewcart.lesson.results import NOT_RUN, TrialRow
from crewcart.lesson.results_reader import is_complete
from crewcart.lesson.wording import group_label

Sourced = tuple[Path, TrialRow]


def of_one_class(
    trials: Sequence[Sourced], code: ClassCode | None
) -> tuple[ClassCode | None, list[Sourced], dict[Path, str]]:
    """The class (by default, that of most groups), its trials, and for each other file why it is left out.

    Rows with no code cannot be placed. They are pooled, if the lesson is the one that they fit.
    """
    codes = {row.class_code: ClassCode.parse(row.class_code) for _, row in trials if row.class_code}
    if code is None and codes:
        groups = dict.fromkeys((codes[row.class_code].lesson, row.number) for _, row in trials if row.class_code)
        ((lesson, _),) = Counter(lesson for lesson, _ in groups).most_common(1)
        code = next(each for each in codes.values() if each.lesson == lesson)
    own = []
    strangers: dict[Path, str] = {}
    for path, row in trials:
        if code is None or (
            codes[row.class_code].lesson == code.lesson if row.class_code else code.topic_name == topics.DEFAULT
        ):
            own.append((path, row))
        elif row.class_code:
            strangers[path] = tr_later(
                "it is from another class ({other}), so it is not pooled with {code}",
                other=row.class_code,
                code=str(code),
            )
        else:
            strangers[path] = tr_later(
                "it has no class code, so it is not pooled with the lesson {topic}", topic=code.topic_name
            )
    return code, own, strangers


def each_group_once(trials: Sequence[Sourced]) -> tuple[list[Sourced], list[str]]:
    """A numbered group goes by its newest name, and a trial that it did again counts in its newest finished form.

    Repeats within one investigation all count: they are there to be averaged. Returns the notices too.
    """
    numbered = [(index, *trial) for index, trial in enumerate(trials) if trial[1].class_code]
    numbered.sort(key=lambda each: (each[2].revision or 0, each[2].investigation or 0))
    names = {row.number: row.group for _, _, row in numbered}
    notices: list[str] = [
        tr_later(
            "{earlier} and {group} have the same group number, so they count once, as {group}.",
            earlier=group_label(row.group),
            group=group_label(names[row.number]),
        )
        for _, _, row in numbered
        if row.group != names[row.number]
    ]
    started = {(row.notebook, row.investigation) for _, _, row in numbered if row.source != NOT_RUN}
    dropped = {
        index for index, _, row in numbered if row.source == NOT_RUN and (row.notebook, row.investigation) in started
    }
    kept: dict[object, int] = {}
    repeats: Counter[object] = Counter()
    for index, _, row in sorted(numbered, key=lambda each: is_complete(each[2])):
        trial = row.number, row.varied, row.source == NOT_RUN, topic_of(row.class_code).conditions_of(row)
        repeats[trial, row.notebook, row.investigation] += 1
        key = trial, repeats[trial, row.notebook, row.investigation]
        if key in kept:
            dropped.add(kept[key])
            notices.append(
                tr_later(
                    "{group} did some trials again. Each counts once, in its newest form.",
                    group=group_label(names[row.number]),
                )
            )
        kept[key] = index
    return [
        (path, replace(row, group=names[row.number]) if row.class_code else row)
        for index, (path, row) in enumerate(trials)
        if index not in dropped
    ], notices
