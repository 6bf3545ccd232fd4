"""Steps 4 and 5: the results table and the fitted line, then the group's own conclusion."""

from functools import partial

from crewcart.core.errors import InputError
from crewcart.core.numbers import fixed
from crewcart.lesson.investigation import Investigation, Trial
from crewcart.lesson.relations import AXES, Axis, Relation
from scenes.classroom.parts import graph_of, labeled, optional_field, section
from scenes.classroom.predict import Sketch
from scenes.state.classroom import Classroom
from ui import theme
from ui.widgets.controls import Text, caption, choice
from ui.widgets.layout import Aligned, Column, Flow, Panel, Row, Split, Widget, rule
from ui.widgets.text_area import TextArea

_LIGHTEST = 0.001
_RESIDUALS = (
    "ΣF is the net force. In the time Δt, the velocity changed by Δv and the cart moved by Δx. A residual is how far "
    "a point lies above the fitted line. If the residuals make a curve, a straight line is the wrong model."
)


class Analysis:
    def __init__(self, state: Classroom) -> None:
        self.state = state
        self._symbol = ""

    def _axis(self) -> Axis:
        axes = AXES[self.state.investigation.variable]
        return next((axis for axis in axes if axis.symbol == self._symbol), axes[0])

    def analyze_step(self) -> Widget:
        plan = self.state.investigation
        return Split(section("Results", _table(plan), *_advice(plan)), self._fit(residuals=True))

    def conclude_step(self) -> Widget:
        plan = self.state.investigation
        prompt = "What did you find? Which numbers show it? Did it match your prediction?"
        words = section(
            plan.question,
            Text(f"You predicted: {plan.prediction.lower()}.", color=theme.PURPLE, bold=True),
            Sketch(plan, 90).grow(),
            Text(prompt),
            TextArea("conclusion", plan.conclusion, partial(setattr, plan, "conclusion"), name=prompt).grow(),
        )
        return Split(words, self._fit(residuals=False))

    def _fit(self, *, residuals: bool) -> Widget:
        plan, axis = self.state.investigation, self._axis()
        relation = Relation.of(list(plan.rows()), axis)
        axes = {each.symbol: f"a against {each.symbol}" for each in AXES[plan.variable]}
        summary = Flow(*(Panel(Text(part, bold=True), None, pad=(7, 0)) for part in relation.summary()), gap=1)
        left_over = relation.residual_plot() if residuals else None
        return Column(
            choice("axis", axes, axis.symbol, partial(setattr, self, "_symbol")) if len(axes) > 1 else None,
            graph_of("fit", relation.plot(), height=140).grow(2),
            summary,
            graph_of("residuals", left_over, height=56).grow(0.5) if left_over else None,
            gap=6,
        )


def _table(plan: Investigation) -> Widget:
    def cell(text: str, *, bold: bool = False) -> Widget:
        return Text(text, theme.SMALL if bold else theme.BODY, bold=bold, align="end", fit=True)

    def line(cells: list[Widget]) -> Widget:
        return Row(*(each.grow() for each in cells), gap=6)

    headers = (AXES[plan.variable][0].symbol, "ΣF (N)", "Δt (s)", "Δv (m/s)", "Δx (m)", "a (m/s²)")
    lines = [line([cell(header, bold=True) for header in headers]), rule()]
    for index, trial in enumerate(plan.trials):
        row = trial.row
        numbers = ((row.net_force, 2), (row.interval, 3), (row.velocity_change, 3), (row.displacement, 3))
        cells = [cell(trial.label), *(cell(_shown(value, decimals)) for value, decimals in numbers)]
        answer = _answer_field(index, trial) if plan.hides_answers else cell(_shown(row.acceleration, 3))
        lines.append(line([*cells, answer]))
    return Column(*lines, gap=6)


def _shown(value: float | None, decimals: int) -> str:
    return "–" if value is None else fixed(value, decimals)


def _answer_field(index: int, trial: Trial) -> Widget:
    return Aligned(
        optional_field(
            f"acceleration:{index}",
            trial.typed,
            "m/s^2",
            partial(setattr, trial, "typed"),
            "?",
            name=f"Acceleration of trial {index + 1} (m/s²)",
        ),
        "end",
    )


def _advice(plan: Investigation) -> list[Widget]:
    def estimate(mass: float | None) -> None:
        if mass is not None and mass < _LIGHTEST:
            raise InputError(f"A mass must be at least {_LIGHTEST} kg.")
        plan.mass_estimate = mass

    notes: list[Widget] = []
    if plan.hides_answers:
        notes.append(Text("Work out each acceleration from the table, and type it in."))
    if plan.mystery:
        notes.append(Text("The mass is a mystery. Use the slope of your line to find it."))
        notes.append(
            labeled(
                "The cart's mass (kg)",
                optional_field("mass estimate", plan.mass_estimate, "kg", estimate, "?", name="The cart's mass (kg)"),
            )
        )
    if plan.setup.settings.number("noise"):
        fitted = "" if plan.hides_answers else " a is the slope of all the velocity readings, so it differs from Δv/Δt."
        notes.append(caption(f"These readings carry simulated sensor noise. The motion itself is exact.{fitted}"))
    if any(event.kind == "stop" for trial in plan.trials for event in trial.run.events):
        notes.append(caption("Where the cart stopped, a trial is measured up to that first stop."))
    return [*notes, caption(_RESIDUALS)]
