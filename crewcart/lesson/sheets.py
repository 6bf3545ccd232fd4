"""What the teacher prints before the lesson: a worksheet for each group, and each group's answer key."""

from collections.abc import Iterator
from dataclasses import replace
from math import hypot
from typing import NamedTuple

from crewcart.core.jobs import Job, finish, part_of
from crewcart.core.numbers import titled, trimmed, with_unit
from crewcart.core.translation import localized, sentences, tr, tr_in, tr_later
from crewcart.lesson import figures
from crewcart.lesson.codes import ClassCode, TeacherCode
from crewcart.lesson.diagrams import moment_to_draw
from crewcart.lesson.investigation import Investigation
from crewcart.lesson.judging import corrected
from crewcart.lesson.links import link_parts
from crewcart.lesson.pages import beside, block, bullets, lines_to_write_on, page, table, text
from crewcart.lesson.relations import Relation
from crewcart.lesson.results import Quantity, TrialRow
from crewcart.lesson.topic import Task, Topic, Values
from crewcart.lesson.wording import between_semicolons, name_and_value

_TASK_MINUTES = 26
NOISE_NOTE = tr_later("The readings and answers are what the group should get, with sensor noise.")


class Key(NamedTuple):
    plan: Investigation
    own: Values
    read: list[TrialRow]  # the group's own readings, with the right answers filled in
    exact: list[TrialRow]  # the same without noise

    @property
    def noisy(self) -> bool:
        return bool(self.read[0].noise)

    @property
    def _columns(self) -> list[tuple[Quantity, str, list[TrialRow]]]:
        task = self.plan.task
        columns = [(each, each.short_title, self.read) for each in (task.variable, *task.table)]
        if self.noisy:
            asked = (answer.quantity for answer in task.answers)
            columns += [
                (each, tr("{quantity} without noise", quantity=each.symbol), self.exact)
                for each in asked
                if self._differs(each)
            ]
        return columns

    def _differs(self, quantity: Quantity) -> bool:
        return [quantity.shown(row) for row in self.read] != [quantity.shown(row) for row in self.exact]

    @property
    def headers(self) -> list[str]:
        return [title for _, title, _ in self._columns]

    @property
    def rows(self) -> list[list[str]]:
        return [[each.shown(rows[index]) for each, _, rows in self._columns] for index in range(len(self.read))]

    @property
    def notes(self) -> Iterator[str]:
        task = self.plan.task
        axes = task.graphs[-1]
        read, exact = (Relation.of(rows, axes).line for rows in (self.read, self.exact))
        if read is not None and exact is not None:
            slope = axes.slope_text(round(exact.slope, 4), None)
            if self.noisy:
                as_read = axes.slope_text(read.slope, read.slope_uncertainty)
                yield tr(
                    "{graph}: slope {read} as read, {slope} without noise.", graph=axes.title, read=as_read, slope=slope
                )
            else:
                yield tr("{graph}: slope {slope}.", graph=axes.title, slope=slope)
            yield axes.meaning
        for finding in self.plan.findings:
            quantity, found = finding.quantity, finding.right(self.read)[0]
            value = with_unit(trimmed(self.own[quantity.key] if finding.mystery else found), quantity.unit or "")
            yield tr("{symbol} = {value}.", symbol=quantity.symbol, value=value)
            if self.noisy and finding.mystery:
                yield tr(
                    "The readings give {value}.",
                    value=with_unit(trimmed(found, quantity.decimals), quantity.unit or ""),
                )
        if task.diagram is not None:
            moment = moment_to_draw(self.plan.topic, task, self.own)
            arrows = (
                f"{localized(each.label)} {trimmed(hypot(each.x, each.y), 1)} N"
                for each in moment.body.forces
                if each.x or each.y
            )
            yield tr("Diagram: {forces}.", forces=between_semicolons(arrows))
        if task.check is not None:
            yield next(
                tr("Question: {letter}. {option}", letter=each, option=option.text)
                for each, option in task.check.lettered.items()
                if not option.mistake
            )


def answer_key(teacher: TeacherCode, group: int) -> list[Key]:
    return finish(working_out(teacher, group))


def working_out(teacher: TeacherCode, group: int) -> Job[list[Key]]:
    """From running the group's own trials, so it shows the very readings that they will get."""
    code, keys = teacher.class_code, []
    for task in code.topic.set_tasks:
        plan, read = yield from _solving(code, group, task)
        _, exact = (yield from _solving(replace(code, noise=False), group, task)) if code.noise else (plan, read)
        keys.append(Key(plan, code.values(group), read, exact))
    return keys


def _solving(code: ClassCode, group: int, task: Task) -> Job[tuple[Investigation, list[TrialRow]]]:
    plan = Investigation.planned(task.variable.key, code, group)
    yield from plan.running_all()
    own = code.values(group)
    plan.found = {each.quantity.key: own[each.quantity.key] for each in plan.findings if each.mystery}
    if not plan.hides_answers:
        return plan, list(plan.rows())
    left_out = ({each.key: plan.topic.read(trial.run)[each.key] for each in task.gives_away} for trial in plan.trials)
    return plan, [
        corrected(row, task.answers).changed(**cells) for row, cells in zip(plan.rows(), left_out, strict=True)
    ]


def key_page(teacher: TeacherCode, groups: int) -> bytes:
    return finish(writing_keys(teacher, groups))


def writing_keys(teacher: TeacherCode, groups: int) -> Job[bytes]:
    code = teacher.class_code
    title = tr("{topic}: answer keys for class {code}", topic=code.topic.title, code=code)
    parts = [
        text("h1", tr("{topic}: answer keys", topic=code.topic.title)),
        text("p", tr("Class code, for the board: {code}.", code=code), "fit"),
        text(
            "p",
            tr("Teacher code: {code}. Keep it private. You need it to mark, and to print keys again.", code=teacher),
            "fit",
        ),
        text("p", sentences(code.switches_note, NOISE_NOTE if code.noise else ""), "note"),
        block("guide", *_teachers_page(code.topic)),
    ]
    for group in range(1, groups + 1):
        keys = yield from part_of(working_out(teacher, group), (group - 1) / groups, group / groups)
        tasks = [
            text("h3", f"{number}. {localized(key.plan.task.question)}")
            + text("p", key.plan.held_text, "note")
            + table(key.headers, key.rows)
            + text("p", sentences(*key.notes), "fit")
            for number, key in enumerate(keys, 1)
        ]
        parts.append(block("together key", text("h2", tr("Group {number}", number=group)), *tasks))
    return page(title, parts)


def _teachers_page(topic: Topic) -> Iterator[str]:
    yield text("h2", topic.aim)
    # Translators: the Next Generation Science Standards of the United States, and their codes.
    yield bullets(
        name_and_value(tr("NGSS {standards}", standards=name), asks) for name, asks in topic.standards.items()
    )
    tasks, share = topic.set_tasks, _TASK_MINUTES // len(topic.set_tasks)
    plan = [
        (
            "0–5",
            tr("Choose Watch the opening, on the projector. Groups type the code and their number."),
            topic.opening.words,
        )
    ]
    for index, task in enumerate(tasks):
        start = 5 + index * share
        plan.append(
            (
                f"{start}–{start + share}",
                tr("Investigation {number}: predict, run, analyze and conclude.", number=index + 1),
                task.question,
            )
        )
    plan += [
        (
            "31–35",
            tr("Groups export their results and hand in. Add the files under Class results."),
            tr("What will one graph of all of them look like?"),
        ),
        ("35–42", tr("Read the class graph, with and without its outliers."), sentences(*topic.discussion)),
        ("42–45", tr("Groups answer the worksheet's last question."), topic.closing),
    ]
    yield text("h2", tr("The lesson")) + block(
        "wordy", table((tr("Minutes"), tr_in("what to do", "Do"), tr_in("question to ask", "Ask")), plan)
    )
    expected = [(topic.mistake_heading(name), mistake.what, mistake.ask) for name, mistake in topic.mistakes.items()]
    yield text("h2", tr("Mistakes to expect")) + block(
        "wordy", table((tr("Marked as"), tr("What happened"), tr_in("question to ask", "Ask")), expected)
    )


def worksheet_page(code: ClassCode, groups: int, address: str = "") -> bytes:
    return finish(writing_worksheets(code, groups, address))


def writing_worksheets(code: ClassCode, groups: int, address: str = "") -> Job[bytes]:
    """With the `address` of the game online, each sheet carries the class's link."""
    sheets, link = [], link_parts(address, code) if address else ("", "")
    for group in range(1, groups + 1):
        sheets.append(_worksheet(code, group, *link))
        yield group / groups
    return page(tr("Worksheets for class {code}", code=code), sheets)


def _worksheet(code: ClassCode, group: int, qr_code: str, link: str) -> str:
    topic = code.topic
    parts = [
        qr_code,
        text("h1", tr("{topic}: group {number}", topic=topic.title, number=group)),
        text(
            "p",
            tr(
                "In Crewcart, open Classroom. Type the class code {code} and the group number {number}.",
                code=code,
                number=group,
            ),
            "fit",
        ),
        link,
        text("p", tr("Names: {blank} When you finish, export your results (F2).", blank="_" * 36)),
        text("p", topic.opening.words, "words"),
    ]
    for number, task in enumerate(topic.set_tasks, 1):
        parts.append(_task(number, Investigation.planned(task.variable.key, code, group)))
    closing = text("h2", f"{len(topic.set_tasks) + 1}. {localized(topic.closing)}")
    return block("sheet", *parts, closing, lines_to_write_on(2))


def _task(number: int, plan: Investigation) -> str:
    task, blank = plan.task, "_" * 12
    # Where a second graph straightens the first, naming its axis would give the prediction away.
    axes, secret = task.graphs[-1], task.graphs[0].y.name == task.graphs[-1].y.name and len(task.graphs) > 1
    columns = task.on_sheet or task.table
    secret = secret and not any(each.name == axes.x.name for each in columns)
    headers = [task.variable.short_title, *[blank] * secret, *(each.short_title for each in columns)]
    rows = [[trimmed(float(value)), *[""] * (len(headers) - 1)] for value in plan.values]
    asked = [name_and_value(each.quantity.title, blank) for each in plan.findings]
    asked = asked or [tr("What does it stand for? {blank}", blank=blank * 2)]
    start = tr("Choose New investigation (F4).") if number > 1 else ""
    reasons = (
        block("box", text("p", tr("Draw the forces."), "note"))
        if task.diagram
        else text("p", tr("Because:")) + lines_to_write_on(2)
    )
    left = (
        text("h3", tr("Predict the graph before you run"))
        + beside(figures.sketch([], task.variable.name, task.outcome), reasons)
        + table(headers, rows)
    )
    across = (
        tr("The quantity that gives a straight line: {blank}", blank=blank)
        if secret
        else titled(axes.x.name, axes.x.unit)
    )
    return block(
        "together",
        text("h2", f"{number}. {localized(task.question)}"),
        text("p", sentences(start, plan.held_text), "note"),
        beside(left, figures.grid(across, titled(axes.y.name, axes.y.unit))),
        text(
            "p",  # Translators: the slope of the line that the group has drawn.
            " ".join([tr("Slope, with its unit: {blank}", blank=blank), *asked]),
        ),
    )
