"""Columns that hold differences or average speeds, and not each moment's own reading."""

import numpy as np

from crewcart.core.errors import InputError, quoted
from crewcart.core.translation import tr, tr_later
from crewcart.files.motion_choices import Choices, QuestionError
from crewcart.files.motion_columns import MotionColumn
from crewcart.files.motion_numbers import Floats, MotionNumbers

_NOTICES = {
    "differences": tr_later("Column {name} holds the change from each row to the next, so its numbers are added up."),
    "average-from-start": tr_later("Column {name} is the average since 0 s, so each is fitted at half of its time."),
    "average-per-row": tr_later(
        "Column {name} is the average since the row before, so each is fitted midway between their times."
    ),
}


def meaning_of_times(item: MotionColumn, numbers: MotionNumbers, choices: Choices) -> str:
    if choices.times is not None or not item.may_be_differences:
        return choices.times or "elapsed"
    if _never_changes(numbers.values(item)):
        return "differences"
    question = tr(
        "Column {label} could be the time since the start, or since the row before.", label=quoted(item.label)
    )
    advice = tr("Say which with --times elapsed or --times differences.")
    raise QuestionError(numbers.table.source, "times", question, ["elapsed", "differences"], advice)


def meaning_of_values(item: MotionColumn, numbers: MotionNumbers, choices: Choices) -> str:
    name, source = quoted(item.label), numbers.table.source
    if choices.values is not None:
        if choices.values.startswith("average") and item.quantity != "velocity":
            raise InputError(
                tr(
                    "{source}: column {name} is no velocity, so it cannot be read as an average speed",
                    source=source,
                    name=name,
                )
            )
        return choices.values
    if item.may_be_average_speed:
        question = tr(
            "Column {name} could be the average since the start, the average since the row before, or the speed at "
            "that moment, as in a mean of repeats.",
            name=name,
        )
        advice = tr("Say which with --values average-from-start, --values average-per-row or --values instant.")
        raise QuestionError(source, "values", question, ["average-from-start", "average-per-row", "instant"], advice)
    if not item.may_be_differences or item.quantity == "acceleration":
        return "instant"
    if _never_changes(numbers.values(item)):
        return "differences"
    question = tr("Column {name} could be the total at that moment, or the change since the row before.", name=name)
    advice = tr("Say which with --values instant or --values differences.")
    raise QuestionError(source, "values", question, ["instant", "differences"], advice)


def meaning_notice(item: MotionColumn, meaning: str) -> str:
    return tr(_NOTICES.get(meaning, ""), name=quoted(item.label))


def at_moments(times: Floats, values: Floats, meaning: str) -> tuple[Floats, Floats]:
    """One run, in order of time. Under a steady acceleration, an average velocity is reached halfway through.

    >>> at_moments(np.array([2, 3, 3.5]), np.array([1, 2.5, 3.25]), "average-per-row")[0].tolist()
    [1.0, 2.5, 3.25]
    """
    if meaning == "differences":
        return times, np.cumsum(values)
    if meaning == "average-from-start":
        return times / 2, values
    if meaning == "average-per-row" and len(times) > 1:
        steps = np.diff(times)
        first = steps[0] if times[0] <= 0 or np.allclose(steps, steps[0], rtol=0.05) else times[0]
        return times - np.append(first, steps) / 2, values
    return times, values


def _never_changes(values: Floats) -> bool:
    """A first row may hold 0, since nothing comes before it."""
    known = values[~np.isnan(values)]
    return len(known) > 2 and not np.ptp(known[1:])
