"""The marks in print: a page for the class, and one for each group to hand back. None shows the teacher code."""

from collections.abc import Iterator
from math import isclose

from crewcart.core.jobs import Job
from crewcart.core.numbers import fixed, trimmed
from crewcart.lesson.judging import BLANK, RIGHT, Verdict
from crewcart.lesson.marking import Attempt, ClassMarks, GroupMarks
from crewcart.lesson.pages import block, bullets, lines_to_write_on, page, table, text
from crewcart.lesson.results import NOT_RUN
from crewcart.lesson.topic import Topic

_MOST_SHOWN = 10  # trials of one investigation, so that a group keeps to its page


def writing_marks(marks: ClassMarks) -> Job[bytes]:
    topic = marks.code.topic
    sheets = [block("sheet", *_class_page(marks))]
    for group in marks.groups:
        yield len(sheets) / (len(marks.groups) + 1)
        sheets.append(block("sheet", *_group_page(topic, group)))
    return page(f"{topic.title}: marks for class {marks.code}", sheets)


def _class_page(marks: ClassMarks) -> Iterator[str]:
    topic = marks.code.topic
    yield text("h1", f"{topic.title}: marks for class {marks.code}")
    yield text("p", "Conclusions are not in these scores. They are on each group's page, for you to mark.", "note")
    yield text("h2", "The commonest mistakes")
    common = [(name, str(count), *topic.mistake(name)) for name, count in marks.commonest]
    yield (
        block("wordy", table(("Mistake", "Groups", "What happened", "Ask"), common))
        if common
        else text("p", "None was found.")
    )
    yield text("h2", "Scores")
    scores = [(group.group, f"{group.score} of {group.out_of}", ", ".join(group.mistakes)) for group in marks.groups]
    yield block("wordy", table(("Group", "Score", "Mistakes"), scores))
    if marks.missing:
        yield text("p", f"Nothing was handed in by these groups: {', '.join(map(str, marks.missing))}.", "fit")
    if marks.problems:
        yield text("h2", "Problems") + bullets(f"{problem.name}: {problem.reason}" for problem in marks.problems)


def _group_page(topic: Topic, group: GroupMarks) -> Iterator[str]:
    yield text("h1", f"{group.group}: {group.score} of {group.out_of}")
    yield text("p", f"{topic.title}. “Accepted” is another fair method, or a right step from an earlier slip.", "note")
    for number, attempt in enumerate(group.counted, 1):
        yield block("together", text("h2", f"{number}. {attempt.task.question}"), *_attempt(attempt))
    if group.mistakes:
        yield text("h2", "To think about") + bullets(" ".join(topic.mistake(name)) for name in group.mistakes)
    yield block(
        "together",
        text("h2", f"Your conclusions, which the teacher marks: {'_' * 5} of {'_' * 5}"),
        *([text("p", words, "words") for words in group.conclusions] or [text("p", "None was written.", "note")]),
        lines_to_write_on(1),
    )


def _attempt(attempt: Attempt) -> Iterator[str]:
    task, rows = attempt.task, [row for row in attempt.rows if row.source != NOT_RUN]
    yield text("p", " · ".join(f"{m.label}: {m.score} of {m.out_of}" for m in attempt.marks if m.out_of), "fit")
    if attempt.rows and attempt.rows[0].prediction:
        yield text("p", f"You predicted: {attempt.rows[0].prediction}. Making a prediction earns the mark.", "note")
    if not rows:
        yield text("p", "No trials were handed in.", "note")
        return
    headers = [task.variable.title]
    for answer in task.answers:
        headers += [f"Your {answer.quantity.short_title}", "From your readings", "Verdict"]
    cells = [
        [
            trimmed(row.get(task.variable.key) or 0.0),
            *(cell for column in attempt.columns for cell in _cells(column[index])),
        ]
        for index, row in enumerate(rows[:_MOST_SHOWN])
    ]
    yield table(headers, cells)
    if rows[_MOST_SHOWN:]:
        yield text("p", f"Further trials, marked but not listed: {len(rows) - _MOST_SHOWN}.", "note")
    for verdict in attempt.findings:
        typed, expected, outcome = _cells(verdict)
        yield text(
            "p", f"{verdict.quantity.title}. Yours: {typed}. From your readings: {expected}. Verdict: {outcome}."
        )
    if task.check is not None and (option := task.check.lettered.get(rows[0].choice.upper())):
        yield text("p", f"{task.check.text} You chose: {option.text} Verdict: {option.mistake or RIGHT}.")


def _cells(verdict: Verdict) -> tuple[str, str, str]:
    typed = "–" if verdict.typed is None else trimmed(verdict.typed, 4)
    if verdict.expected is None:
        return typed, "–", BLANK if verdict.typed is None else "no readings"
    differs = not isclose(abs(verdict.typed or 0.0), abs(verdict.expected), rel_tol=0.03, abs_tol=0.01)
    outcome = "accepted" if verdict.outcome == RIGHT and differs else verdict.outcome
    return typed, fixed(verdict.expected, verdict.quantity.decimals), outcome
