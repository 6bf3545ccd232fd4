"""The printable report: predictions, diagrams, graphs, tables and the pupils' own conclusions."""

import re
from collections.abc import Iterator, Mapping, Sequence

from crewcart.core.forces import Force
from crewcart.core.jobs import Job, finish
from crewcart.core.numbers import fixed, titled, trimmed
from crewcart.lesson import figures
from crewcart.lesson.evidence import ClassResults
from crewcart.lesson.investigation import CONDITIONS, question, stated
from crewcart.lesson.pages import beside, block, bullets, lines_to_write_on, page, table, text
from crewcart.lesson.plots import Plot
from crewcart.lesson.relations import AXES, FORCE_PER_MASS, Relation, natural_order
from crewcart.lesson.results import TYPED, TrialRow
from crewcart.sims.cart.lab_settings import SETTINGS

_COLUMNS = (
    ("mass", "Mass (kg)", 2),
    ("force", "Applied force (N)", 2),
    ("net_force", "Net force (N)", 2),
    ("interval", "Δt (s)", 3),
    ("velocity_change", "Δv (m/s)", 3),
    ("displacement", "Δx (m)", 3),
    ("acceleration", "Acceleration (m/s²)", 3),
)
_DECLARED = {setting.key: setting for setting in SETTINGS}
_SKETCH = re.compile(r"(100|\d\d?)( (100|\d\d?)){1,30}", re.ASCII)


def group_report(rows: Sequence[TrialRow], motion: Mapping[float, Sequence[Plot]]) -> bytes:
    return finish(writing_group_report(rows, motion))


def writing_group_report(rows: Sequence[TrialRow], motion: Mapping[float, Sequence[Plot]]) -> Job[bytes]:
    """One group's work. `motion` holds each investigation's overlaid graphs, by its number."""
    title = f"Force, mass and acceleration: {rows[0].group}"
    parts = []
    for own in (investigations := _investigations(rows)):
        parts.append(_investigation(own, "", motion.get(own[0].investigation or 1, ())))
        yield len(parts) / len(investigations)
    return page(title, [text("h1", title), *parts])


def class_report(results: ClassResults) -> bytes:
    return finish(writing_class_report(results))


def writing_class_report(results: ClassResults) -> Job[bytes]:
    title = "Force, mass and acceleration: class results"
    plot = results.plot()
    parts = [
        text("h1", title),
        text("p", f"Trials: {len(results.rows)}. Groups: {len(results.groups)}.", "note"),
        block("together", figures.graph(plot, 780, 400), figures.legend(plot), _summary(results.relation)),
    ]
    if (residuals := results.relation.residual_plot(results.groups)) is not None:
        parts.append(figures.graph(residuals, 780, 170))
    if any(row.noise for row in results.rows):
        parts.append(text("p", "Some trials were read with simulated sensor noise.", "note"))
    if results.outliers:
        named = bullets(results.outliers_by_group)
        parts += [text("h3", f"Outliers: {len(results.outliers)}"), named]
        rest = figures.graph(results.plot(outliers=False), 780, 300)
        parts.append(block("together", text("h3", "Without the outliers"), rest, _summary(results.without_outliers)))
    if results.problems:
        parts += [text("h3", "Not used"), bullets(f"{problem.name}: {problem.reason}" for problem in results.problems)]
    if results.notices:
        parts += [text("h3", "Notices"), bullets(results.notices)]
    for index, own in enumerate(investigations := _investigations(results.rows)):
        yield index / len(investigations)
        parts.append(_investigation(own, own[0].group, ()))
    return page(title, parts)


def _investigations(rows: Sequence[TrialRow]) -> list[list[TrialRow]]:
    grouped: dict[tuple[object, ...], list[TrialRow]] = {}
    for row in rows:
        key = (row.group, row.notebook, row.investigation, row.varied, row.prediction and row.sketch)
        grouped.setdefault(key, []).append(row)
    return sorted(grouped.values(), key=lambda own: natural_order(own[0].group))


def _investigation(rows: Sequence[TrialRow], group: str, motion: Sequence[Plot]) -> str:
    first = rows[0]
    axes = AXES.get(first.varied)
    asked = question(axes[0].name) if axes else ""
    opening = [
        text("h2", ": ".join(filter(None, (group, asked))) or "Trials"),
        *(text("p", note, "note") for note in _notes(rows)),
        beside(_prediction(rows, axes[0].name if axes else ""), _diagram(first)),
    ]
    parts = [block("together", *opening), _table(rows)]
    if motion:
        parts.append(block("together", beside(*map(figures.graph, motion)), figures.legend(motion[0])))
    for axis in axes or (FORCE_PER_MASS,):
        relation = Relation.of(rows, axis)
        if relation.points or relation.left_out:
            plot, residuals = relation.plot(), relation.residual_plot()
            graphs = beside(figures.graph(plot, 400, 230), figures.graph(residuals, 400, 230) if residuals else " ")
            parts.append(block("together", graphs, figures.legend(plot), _summary(relation)))
    conclusions = [text("p", words, "words") for words in dict.fromkeys(row.conclusion for row in rows) if words]
    parts.append(block("together", text("h3", "Conclusion"), *(conclusions or [lines_to_write_on(3)])))
    return "\n".join(parts)


def _notes(rows: Sequence[TrialRow]) -> Iterator[str]:
    first = rows[0]
    held = [
        f"{_DECLARED[key].label} {stated(_DECLARED[key], value)}"
        for key in CONDITIONS
        if (value := getattr(first, key)) is not None and all(getattr(row, key) == value for row in rows)
    ]
    if held and rows[1:]:
        yield f"Held constant: {'; '.join(held)}."
    if first.mass_source == TYPED:
        yield "The mass was a mystery. Any mass shown is the group's own estimate."
    if first.source == TYPED:
        yield "Answers were hidden. Any acceleration shown is the group's own working."
    if first.noise:
        yield f"Readings carry simulated sensor noise of {trimmed(first.noise)} m and m/s. The motion itself is exact."


def _prediction(rows: Sequence[TrialRow], x_name: str) -> str:
    predicted = [text("p", words, "words") for words in dict.fromkeys(row.prediction for row in rows) if words]
    drawn = rows[0].sketch
    if _SKETCH.fullmatch(drawn):
        predicted.append(block("narrow", figures.sketch([int(height) for height in drawn.split()], x_name)))
    return text("h3", "Prediction") + ("".join(predicted) or text("p", "None was recorded.", "note"))


def _diagram(row: TrialRow) -> str:
    if row.net_force is None or (row.friction is None and row.force and not row.net_force):
        return ""
    forces = (
        Force("Applied", "applied", row.force or 0.0),
        Force("Friction", "friction", row.friction or 0.0),
        Force("Weight along track", "weight", row.slope_force or 0.0),
    )
    note = text("p", "Across the track, the normal force balances the weight.", "note")
    return text("h3", "Forces along the track in trial 1") + figures.diagram(forces, row.net_force) + note


def _table(rows: Sequence[TrialRow]) -> str:
    columns = [c for c in _COLUMNS if c[0] == "acceleration" or any(getattr(row, c[0]) is not None for row in rows)]
    varied = rows[0].varied
    if varied in AXES and varied not in ("mass", "force"):
        columns.insert(0, (varied, titled(AXES[varied][0].name, AXES[varied][0].unit), 3))
    cells = (
        [str(number), *("" if (v := getattr(row, key)) is None else fixed(v, places) for key, _, places in columns)]
        for number, row in enumerate(rows, 1)
    )
    return table(["Trial", *(title for _, title, _ in columns)], cells)


def _summary(relation: Relation) -> str:
    return text("p", " · ".join(relation.summary()), "fit")
