"""Steps 4 and 5: the results table and the fitted line, then the group's own conclusion."""

from collections.abc import Sequence
from functools import partial

from crewcart.bench.fits import measured
from crewcart.core.errors import InputError
from crewcart.core.numbers import with_unit
from crewcart.core.translation import localized, tr, tr_later
from crewcart.lesson.investigation import Investigation, Trial, prediction_label
from crewcart.lesson.plots import Plot
from crewcart.lesson.quantities import ACCELERATION
from crewcart.lesson.relations import Axes, Relation
from crewcart.lesson.results import Quantity
from crewcart.lesson.wording import between_semicolons, name_and_value
from scenes.classroom.parts import graph_of, labeled, optional_field, section, trial_name
from scenes.classroom.predict import Sketch
from scenes.state.classroom import Classroom
from ui import theme
from ui.widgets.controls import Button, Text, caption, choice
from ui.widgets.layout import Aligned, Column, Flow, Panel, Row, Split, Widget, rule
from ui.widgets.spoken import Described, Group, Unread
from ui.widgets.text_area import TextArea

_SMALLEST_MYSTERY = 0.001
_RESIDUALS = tr_later(
    "A residual is how far a point lies above the fitted line. If the residuals make a curve, a straight line is the "
    "wrong model."
)


class Analysis:
    def __init__(self, state: Classroom) -> None:
        self.state = state
        self._graph = 0

    def _axes(self) -> Axes:
        graphs = self.state.investigation.task.graphs
        return graphs[min(self._graph, len(graphs) - 1)]

    def analyze_step(self) -> Widget:
        plan = self.state.investigation
        return Split(section(tr("Results"), _table(plan), *_advice(plan)), self._fit(residuals=True))

    def conclude_step(self) -> Widget:
        plan = self.state.investigation
        prompt = tr("What did you find? Which numbers show it? Did it match your prediction?")
        words = section(
            plan.task.question,
            Text(
                tr("You predicted: {prediction}.", prediction=prediction_label(plan.prediction)),
                color=theme.PURPLE,
                bold=True,
            ),
            _question(plan) or Sketch(plan, 90).grow(),
            Text(prompt),
            TextArea("conclusion", plan.conclusion, partial(setattr, plan, "conclusion"), name=prompt).grow(),
        )
        return Split(words, self._fit(residuals=False))

    def _fit(self, *, residuals: bool) -> Widget:
        plan, axes = self.state.investigation, self._axes()
        relation = Relation.of(list(plan.rows()), axes)
        graphs = {index: each.title for index, each in enumerate(plan.task.graphs)}
        chosen = plan.task.graphs.index(axes)
        summary = Flow(*(Panel(Text(part, bold=True), None, pad=(7, 0)) for part in relation.summary()), gap=1)
        plot = relation.plot()
        left_over = relation.residual_plot() if residuals else None
        return Column(
            choice("axes", graphs, chosen, partial(setattr, self, "_graph"), name=tr("Graph to fit"))
            if len(graphs) > 1
            else None,
            graph_of("fit", plot, height=140, y_range=_from_zero(plot)).grow(2),
            summary,
            _means(relation),
            graph_of("residuals", left_over, height=56).grow(0.5) if left_over else None,
            gap=6,
        )


def first_blank_field(plan: Investigation) -> str | None:
    """Its id, on Analyze."""
    keys = [answer.quantity.key for answer in plan.task.answers] if plan.hides_answers else []
    fields = {f"{key}:{index}": trial.typed.get(key) for index, trial in enumerate(plan.trials) for key in keys}
    fields |= {f"found:{each.quantity.key}": plan.found.get(each.quantity.key) for each in plan.findings}
    return next((id for id, value in fields.items() if value is None), None)


def _from_zero(plot: Plot) -> tuple[float, float] | None:
    """A graph that closed in on a constant would make its noise look like a trend."""
    heights = [y for series in plot.series for _, y in series.points]
    return (0.0, 1.1 * max(heights)) if heights and 0 < 0.3 * max(heights) < min(heights) else None


def _means(relation: Relation) -> Widget | None:
    means = relation.means
    if not means.errors:
        return None
    listed = between_semicolons(
        measured(y, error or None) for (_, y), error in zip(means.points, means.errors, strict=True)
    )
    return caption(tr("Means, ± one standard error: {means}", means=with_unit(listed, relation.axes.y.unit)))


def _question(plan: Investigation) -> Widget | None:
    if (question := plan.task.check) is None:
        return None
    options = (
        Button(
            option.text,
            partial(setattr, plan, "choice", letter),
            selected=letter == plan.choice,
            small=True,
            id=f"choice:{letter}",
            describe=partial(localized, question.text),
        )
        for letter, option in question.lettered.items()
    )
    return Group(question.text, Column(Text(question.text, bold=True), *options, gap=5))


def _table(plan: Investigation) -> Widget:
    def cell(text: str, *, bold: bool = False) -> Widget:
        return Text(text, theme.SMALL if bold else theme.BODY, bold=bold, align="end", fit=True)

    def line(cells: list[Widget]) -> Widget:
        return Row(*(each.grow() for each in cells), gap=6)

    task, columns = plan.task, plan.task.columns(plan.hides_answers)
    asked = [answer.quantity for answer in task.answers] if plan.hides_answers else []
    headers = (task.variable.symbol, *(each.short_title for each in columns))
    lines = [Unread(line([cell(header, bold=True) for header in headers])), rule()]
    for index, trial in enumerate(plan.trials):
        cells = [_answer_field(index, trial, q) if q in asked else cell(q.shown(trial.row, "–")) for q in columns]
        readings = partial(_readings, trial, [each for each in columns if each not in asked])
        lines.append(Described(line([cell(trial.label), *cells]), trial_name(plan, index), items=readings))
    return Column(*lines, gap=6)


def _readings(trial: Trial, quantities: Sequence[Quantity]) -> list[str]:
    return [
        name_and_value(f"{each.title}, {localized(each.symbol)}", each.shown(trial.row, "–")) for each in quantities
    ]


def _answer_field(index: int, trial: Trial, quantity: Quantity) -> Widget:
    key, name = quantity.key, tr("{quantity}, trial {number}", quantity=quantity.title, number=index + 1)
    keep = partial(trial.typed.__setitem__, key)
    value, unit = trial.typed.get(key), quantity.unit or ""
    return Aligned(optional_field(f"{key}:{index}", value, unit, keep, "?", name=name, provisional=True), "end")


def _finding_field(plan: Investigation, quantity: Quantity) -> Widget:
    def keep(value: float | None) -> None:
        if value is not None and value < _SMALLEST_MYSTERY:
            raise InputError(
                tr("{quantity} must be at least {least}.", quantity=quantity.title, least=_SMALLEST_MYSTERY)
            )
        plan.found[quantity.key] = value

    value, unit = plan.found.get(quantity.key), quantity.unit or ""
    field = optional_field(f"found:{quantity.key}", value, unit, keep, "?", name=quantity.title, provisional=True)
    return labeled(quantity.title, field)


def _advice(plan: Investigation) -> list[Widget]:
    notes: list[Widget] = []
    if plan.hides_answers:
        notes.append(Text(tr("Work out each missing value from the table, and type it in.")))
    for finding in plan.findings:
        notes += [Text(finding.ask), _finding_field(plan, finding.quantity)]
    notes += [caption(plan.held_text), caption(plan.task.advice)]
    if plan.setup.settings.number("noise"):
        notes.append(caption(tr("These readings carry simulated sensor noise. The motion itself is exact.")))
        if not plan.hides_answers and ACCELERATION in plan.task.table:
            notes.append(caption(tr("a is the slope of all the velocity readings, so it differs from Δv/Δt.")))
    if any(event.kind == "stop" for trial in plan.trials for event in trial.run.events):
        notes.append(caption(tr("Where the cart stopped, a trial is measured up to that first stop.")))
    return [*notes, caption(_RESIDUALS)]
