"""The marks in print: a page for the class, and one for each group to hand back. None shows the teacher code."""

from collections.abc import Iterator
from math import isclose

from crewcart.core.jobs import Job
from crewcart.core.numbers import fixed, trimmed
from crewcart.core.translation import localized, sentences, tr, tr_in
from crewcart.lesson.investigation import prediction_label
from crewcart.lesson.judging import BLANK, RIGHT, Verdict
from crewcart.lesson.marking import SCORE_HEADERS, Attempt, ClassMarks, GroupMarks
from crewcart.lesson.pages import block, bullets, lines_to_write_on, page, table, text
from crewcart.lesson.results import NOT_RUN
from crewcart.lesson.topic import Topic
from crewcart.lesson.wording import none_from

_MOST_SHOWN = 10  # trials of one investigation, so that a group keeps to its page


def writing_marks(marks: ClassMarks) -> Job[bytes]:
    topic = marks.code.topic
    sheets = [block("sheet", *_class_page(marks))]
    for group in marks.groups:
        yield len(sheets) / (len(marks.groups) + 1)
        sheets.append(block("sheet", *_group_page(topic, group)))
    return page(_title(marks), sheets)


def _title(marks: ClassMarks) -> str:
    return tr("{topic}: marks for class {code}", topic=marks.code.topic.title, code=marks.code)


def _class_page(marks: ClassMarks) -> Iterator[str]:
    topic = marks.code.topic
    yield text("h1", _title(marks))
    yield text("p", tr("Conclusions are not in these scores. They are on each group's page, for you to mark."), "note")
    yield text("h2", tr("The commonest mistakes"))
    common = [(topic.mistake_heading(name), str(count), *topic.mistake(name)[:2]) for name, count in marks.commonest]
    yield (
        block(
            "wordy", table((tr("Mistake"), tr("Groups"), tr("What happened"), tr_in("question to ask", "Ask")), common)
        )
        if common
        else text("p", tr("None was found."))
    )
    yield text("h2", tr("Scores"))
    yield block("wordy", table(SCORE_HEADERS, marks.scores(topic.mistake_label)))
    if marks.missing:
        yield text("p", none_from(marks.missing), "fit")
    if marks.problems:
        yield text("h2", tr("Problems")) + bullets(map(str, marks.problems))


def _group_page(topic: Topic, group: GroupMarks) -> Iterator[str]:
    yield text("h1", group.title)
    yield text(
        "p",
        tr("{topic}. “Accepted” is another fair method, or a right step from an earlier slip.", topic=topic.title),
        "note",
    )
    for number, attempt in enumerate(group.counted, 1):
        yield block(
            "together",
            text("h2", f"{number}. {localized(attempt.task.question)}"),
            *_attempt(topic, attempt, group.has_own_readings),
        )
    if group.mistakes:
        yield text("h2", tr("To think about")) + bullets(topic.mistake(name).explained for name in group.mistakes)
    yield block(
        "together",
        text("h2", tr("Your conclusions, which the teacher marks: {blank} of {blank}", blank="_" * 5)),
        *([text("p", words, "words") for words in group.conclusions] or [text("p", tr("None was written."), "note")]),
        lines_to_write_on(1),
    )


def _attempt(topic: Topic, attempt: Attempt, own_readings: bool) -> Iterator[str]:
    task, rows = attempt.task, [row for row in attempt.rows if row.source != NOT_RUN]
    yield text("p", attempt.earned, "fit")
    if attempt.rows and attempt.rows[0].prediction:
        predicted = tr("You predicted: {prediction}.", prediction=prediction_label(attempt.rows[0].prediction))
        yield text("p", sentences(predicted, tr("Making a prediction earns the mark.")), "note")
    if not rows:
        yield text("p", tr("No trials were handed in."), "note")
        return
    if not own_readings:  # anyone can make a class, and put its code into a file to have the answers worked out
        yield text("p", tr("These readings are not those of this class and group, so no answers are shown."), "note")
        return
    headers = [task.variable.title]
    for answer in task.answers:
        headers += [
            tr("Yours: {quantity}", quantity=answer.quantity.short_title),
            tr("From your readings"),
            tr("Verdict"),
        ]
    cells = [
        [
            trimmed(row.get(task.variable.key) or 0.0),
            *(cell for column in attempt.columns for cell in _cells(topic, column[index])),
        ]
        for index, row in enumerate(rows[:_MOST_SHOWN])
    ]
    yield table(headers, cells)
    if rows[_MOST_SHOWN:]:
        yield text("p", tr("Further trials, marked but not listed: {count}.", count=len(rows) - _MOST_SHOWN), "note")
    for verdict in attempt.findings:
        typed, expected, outcome = _cells(topic, verdict)
        yield text(
            "p",
            tr(
                "{quantity}. Yours: {typed}. From your readings: {expected}. Verdict: {verdict}.",
                quantity=verdict.quantity.title,
                typed=typed,
                expected=expected,
                verdict=outcome,
            ),
        )
    if task.check is not None and (option := task.check.lettered.get(rows[0].choice.upper())):
        said = _outcome(topic, option.mistake or RIGHT)
        chosen = tr("You chose: {option} Verdict: {verdict}.", option=option.text, verdict=said)
        yield text("p", sentences(task.check.text, chosen))


def _cells(topic: Topic, verdict: Verdict) -> tuple[str, str, str]:
    typed = "–" if verdict.typed is None else trimmed(verdict.typed, 4)
    if verdict.expected is None:
        return typed, "–", _outcome(topic, BLANK) if verdict.typed is None else tr_in("verdict", "no readings")
    differs = not isclose(abs(verdict.typed or 0.0), abs(verdict.expected), rel_tol=0.03, abs_tol=0.01)
    outcome = tr_in("verdict", "accepted") if verdict.outcome == RIGHT and differs else _outcome(topic, verdict.outcome)
    return typed, fixed(verdict.expected, verdict.quantity.decimals), outcome


def _outcome(topic: Topic, name: str) -> str:
    return {RIGHT: tr_in("verdict", "right"), BLANK: tr_in("verdict", "blank")}.get(name) or topic.mistake_label(name)
