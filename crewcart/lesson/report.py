"""The printable report: predictions, diagrams, graphs, tables and the pupils' own conclusions."""

import re
from collections.abc import Iterator, Mapping, Sequence

from crewcart.core.forces import Force
from crewcart.core.jobs import Job, finish
from crewcart.core.numbers import trimmed, with_unit
from crewcart.core.translation import in_a_row, tr, tr_in
from crewcart.lesson import figures
from crewcart.lesson.codes import topic_of
from crewcart.lesson.diagrams import drawing_from
from crewcart.lesson.evidence import ClassResults, investigations_in
from crewcart.lesson.investigation import held_constant, held_label, prediction_label
from crewcart.lesson.pages import beside, block, bullets, lines_to_write_on, page, table, text
from crewcart.lesson.plots import Plot
from crewcart.lesson.relations import Relation
from crewcart.lesson.results import TYPED, TrialRow
from crewcart.lesson.topic import Task, Topic
from crewcart.lesson.wording import group_label, name_and_value

SKETCH = re.compile(r"(100|\d\d?)( (100|\d\d?)){1,30}", re.ASCII)


def group_report(rows: Sequence[TrialRow], motion: Mapping[float, Sequence[Plot]]) -> bytes:
    return finish(writing_group_report(rows, motion))


def writing_group_report(rows: Sequence[TrialRow], motion: Mapping[float, Sequence[Plot]]) -> Job[bytes]:
    """One group's work. `motion` holds each investigation's overlaid graphs, by its number."""
    title = name_and_value(topic_of(rows[0].class_code).title, group_label(rows[0].group))
    parts = []
    for own in (investigations := investigations_in(rows)):
        parts.append(_investigation(own, "", motion.get(own[0].investigation or 1, ())))
        yield len(parts) / len(investigations)
    return page(title, [text("h1", title), *parts])


def class_report(results: ClassResults) -> bytes:
    return finish(writing_class_report(results))


def writing_class_report(results: ClassResults) -> Job[bytes]:
    title = tr("{topic}: class results", topic=results.topic.title)
    plot = results.plot()
    parts = [
        text("h1", title),
        text("p", results.counts, "note"),
        block("together", figures.graph(plot, 780, 400), figures.legend(plot), _summary(results.relation)),
    ]
    if (residuals := results.relation.residual_plot(results.groups)) is not None:
        parts.append(figures.graph(residuals, 780, 170))
    if any(row.noise for row in results.rows):
        parts.append(text("p", tr("Some trials were read with simulated sensor noise."), "note"))
    if results.outliers:
        named = bullets(results.outliers_by_group)
        parts += [text("h2", tr("Outliers: {count}", count=len(results.outliers))), named]
        rest = figures.graph(results.plot(outliers=False), 780, 300)
        parts.append(
            block("together", text("h2", tr("Without the outliers")), rest, _summary(results.without_outliers))
        )
    if results.predictions:
        parts += [text("h2", tr("What the class predicted")), bullets(results.prediction_lines)]
    if results.problems:
        parts += [text("h2", tr("Not used")), bullets(map(str, results.problems))]
    if results.notices:
        parts += [text("h2", tr("Notices")), bullets(results.notices)]
    for index, own in enumerate(investigations := investigations_in(results.rows)):
        yield index / len(investigations)
        parts.append(_investigation(own, group_label(own[0].group), ()))
    return page(title, parts)


def _investigation(rows: Sequence[TrialRow], group: str, motion: Sequence[Plot]) -> str:
    first = rows[0]
    topic = topic_of(first.class_code)
    task = topic.task(first.varied)
    opening = [
        text(
            "h2",
            name_and_value(group, task.question) if group and task.question else group or task.question or tr("Trials"),
        ),
        *(text("p", note, "note") for note in _notes(topic, task, rows)),
        beside(_prediction(rows, task), _drawing(first) if task.diagram else _diagram(first)),
    ]
    parts = [block("together", *opening), _table(topic, task, rows)]
    if motion:
        parts.append(block("together", beside(*map(figures.graph, motion)), figures.legend(motion[0])))
    for axes in task.graphs or (topic.class_graph,):
        relation = Relation.of(rows, axes)
        if relation.points or relation.left_out:
            plot, residuals = relation.plot(), relation.residual_plot()
            graphs = beside(figures.graph(plot, 400, 230), figures.graph(residuals, 400, 230) if residuals else " ")
            parts.append(block("together", graphs, figures.legend(plot), _summary(relation)))
    for finding in task.findings:
        if finding.quantity.key != "mass" and (found := finding.quantity.shown(first)):
            parts.append(text("p", name_and_value(finding.quantity.title, found), "fit"))
    if task.check is not None and (option := task.check.lettered.get(first.choice)):
        parts.append(block("together", text("h3", task.check.text), text("p", option.text, "words")))
    conclusions = [text("p", words, "words") for words in dict.fromkeys(row.conclusion for row in rows) if words]
    parts.append(block("together", text("h3", tr("Conclusion")), *(conclusions or [lines_to_write_on(3)])))
    return "\n".join(parts)


def _notes(topic: Topic, task: Task, rows: Sequence[TrialRow]) -> Iterator[str]:
    first = rows[0]
    held = [
        (held_label(each.key, each.name, first.get("force_rate")), with_unit(trimmed(value), each.unit or ""))
        for each in topic.conditions
        if (value := first.get(each.key)) is not None and all(row.get(each.key) == value for row in rows)
    ]
    if held and rows[1:]:
        yield held_constant(held)
    if first.mass_source == TYPED:
        yield tr("The mass was a mystery. Any mass shown is the group's own estimate.")
    if first.source == TYPED:
        asked = in_a_row(answer.quantity.name for answer in task.answers)
        yield tr("Answers were hidden. The group's own working: {quantities}.", quantities=asked)
    if first.noise:
        yield tr(
            "Readings carry simulated sensor noise of {noise} m and m/s. The motion itself is exact.",
            noise=trimmed(first.noise),
        )


def _prediction(rows: Sequence[TrialRow], task: Task) -> str:
    made = dict.fromkeys(row.prediction for row in rows if row.prediction)
    predicted = [text("p", prediction_label(words), "words") for words in made]
    drawn = rows[0].sketch
    if SKETCH.fullmatch(drawn):
        heights = [int(height) for height in drawn.split()]
        predicted.append(block("narrow", figures.sketch(heights, task.variable.name, task.outcome)))
    return text("h3", tr("Prediction")) + ("".join(predicted) or text("p", tr("No prediction was recorded."), "note"))


def _drawing(row: TrialRow) -> str:
    drawing = drawing_from(row.drawing)
    return text("h3", tr("The group's diagram")) + (
        figures.drawn_forces(drawing) if drawing else text("p", tr("No diagram was drawn."), "note")
    )


def _diagram(row: TrialRow) -> str:
    if row.net_force is None or (row.friction is None and row.force and not row.net_force):
        return ""
    forces = (
        Force(tr_in("force", "Applied"), "applied", row.force or 0.0),
        Force(tr("Friction"), "friction", row.friction or 0.0),
        Force(tr("Weight along track"), "weight", row.slope_force or 0.0),
    )
    note = text("p", tr("Across the track, the normal force balances the weight."), "note")
    return text("h3", tr("Forces along the track in trial 1")) + figures.diagram(forces, row.net_force) + note


def _table(topic: Topic, task: Task, rows: Sequence[TrialRow]) -> str:
    asked = [answer.quantity for answer in task.answers]
    listed = {
        each.key: each
        for each in (task.variable, *topic.required[:1], *task.columns(rows[0].source == TYPED))
        if each.symbol
    }
    columns = [each for each in listed.values() if each in asked or any(each.shown(row) for row in rows)]
    cells = ([str(number), *(each.shown(row) for each in columns)] for number, row in enumerate(rows, 1))
    return table([tr("Trial"), *(each.title for each in columns)], cells)


def _summary(relation: Relation) -> str:
    return text("p", " · ".join(relation.summary()), "fit")
