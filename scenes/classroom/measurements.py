"""Real data: measured points over the model, whose force and friction the class adjusts until the two agree."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame

from crewcart.bench.fits import measured
from crewcart.bench.measurements import METHODS, measure
from crewcart.core.numbers import fixed, with_unit
from crewcart.core.settings import Value
from crewcart.files.motion import MotionTable, SeveralColumnsError, read_motion
from crewcart.files.motion_columns import UNITS
from crewcart.lesson.comparison import Comparison
from scenes.classroom.parts import Latest, Page, SidePane, graph_of, optional_field, section, setting_field
from scenes.kit.file_picker import FilePicker
from scenes.kit.scene import Context
from scenes.kit.tools import Tool
from scenes.state.classroom import Measured
from ui import theme
from ui.charts.graph import RANGE_HELP
from ui.charts.scales import round_up
from ui.widgets.controls import Button, Text, caption, choice
from ui.widgets.forms import setting_control
from ui.widgets.layout import Column, Flow, Split, Widget

_MOST_CHOICES = 40


class MeasurementsPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._compared = Latest[Comparison | None]()

    def open(self, paths: Sequence[Path], column: str | None = None) -> None:
        path = paths[0]
        try:
            self.state.measured = Measured(path, read_motion(path, column))
        except SeveralColumnsError as question:
            self.state.measured = Measured(path, None, question.choices)
        if paths[1:]:
            self.context.toast(f"Motion tables open one at a time. This is {path.name}.")

    def tools(self) -> Sequence[Tool]:
        return (
            Tool("Open a motion table", pygame.K_F5, self._pick),
            Tool("Save picture", pygame.K_F12, self.context.save_picture),
        )

    def _pick(self) -> None:
        self.context.show(FilePicker(self.context, "Open a motion table", self.open))

    def build(self) -> Widget:
        opened = self.state.measured
        if opened is None:
            return section(
                "Compare a real cart with the model",
                Text("Drop a motion table on this window, or choose Open a motion table."),
                Text(
                    "It reads the CSV or text that Vernier, PASCO, Tracker and phyphox export, and Crewcart's own "
                    "log. It needs a time column, and one of position, velocity or acceleration."
                ),
            )
        if opened.table is None:
            buttons = (
                Button(name, partial(self.open, [opened.path], name), id=f"column:{name}")
                for name in opened.choices[:_MOST_CHOICES]
            )
            question = Text(f"{opened.path.name} has several. Choose the one that points along the track.")
            return section("Which column is the motion?", question, Flow(*buttons))
        comparison = self._comparison(opened, opened.table)
        side = Column(self._data(opened, opened.table, comparison), self._model(comparison) if comparison else None)
        if comparison is None:
            graphs: Widget = section("Too few samples", Text("Choose another run, or widen the times."))
        else:
            points, gaps = comparison.plots
            hidden, zero = self.state.hides_answers, comparison.measurement.motion.quantity != "position"
            graphs = Column(
                _verdict(comparison),
                graph_of("measured", points, selectable=True, zero=zero, height=150, hide_acceleration=hidden).grow(3),
                graph_of("gaps", gaps, height=56).grow(),
                caption(RANGE_HELP),
                gap=6,
            )
        return Split(graphs.grow(1.9), SidePane("model", side))

    def _comparison(self, opened: Measured, table: MotionTable) -> Comparison | None:
        key = (table, opened.run, opened.start, opened.end, self.state.model)

        def compare() -> Comparison | None:
            found = measure(table.runs[opened.run], opened.start, opened.end)
            return Comparison(found, self.state.model) if found else None

        return self._compared.get(key, compare)

    def _data(self, opened: Measured, table: MotionTable, comparison: Comparison | None) -> Widget:
        motion = table.runs[opened.run]
        runs = dict(enumerate(run.name for run in table.runs[:_MOST_CHOICES]))
        columns = {name: name for name in table.columns[:_MOST_CHOICES]}
        start = optional_field("from", opened.start, "s", partial(setattr, opened, "start"), "start", name="From (s)")
        end = optional_field("to", opened.end, "s", partial(setattr, opened, "end"), "end", name="To (s)")
        answer: Widget | None = (
            caption("Answers are hidden: find the acceleration from the model.") if comparison else None
        )
        if comparison is not None and not self.state.hides_answers:
            found = comparison.measurement
            answer = Column(
                Text(f"a = {measured(found.acceleration, found.uncertainty, 'm/s^2')}", bold=True),
                caption(f"From the {METHODS[motion.quantity]} of {len(found.motion.times):,} samples."),
                gap=0,
            )
        return section(
            opened.path.name,
            choice("run", runs, opened.run, partial(setattr, opened, "run")) if len(runs) > 1 else None,
            choice("column", columns, motion.column, partial(self._column, opened)) if len(columns) > 1 else None,
            Flow(Text("From"), start, Text("to"), end, Text("s"), gap=6),
            answer,
            *map(caption, table.notices[:4]),
        )

    def _column(self, opened: Measured, name: str) -> None:
        opened.table = read_motion(opened.path, name)
        opened.run = min(opened.run, len(opened.table.runs) - 1)

    def _model(self, comparison: Comparison) -> Widget:
        settings = self.state.model.settings
        # The sliders cover what could match this measurement, in steps fine enough to reach agreement.
        mass, acceleration = settings.number("mass"), max(abs(comparison.measurement.acceleration), 0.25)
        reach = min(1e5, round_up(3 * mass * acceleration))
        force = replace(settings.declaration("force"), slider=(-reach, reach), step=reach / 500)
        friction = replace(settings.declaration("mu_k"), label="Friction μ", slider=(0, 0.3), step=0.001)
        weighed = replace(settings.declaration("mass"), choices=())
        return section(
            "The model",
            setting_field(weighed, mass, partial(self._change, "mass")),
            setting_control(force, settings["force"], partial(self._change, "force")),
            setting_control(friction, settings["mu_k"], partial(self._change, "mu_k")),
            setting_field(settings.declaration("slope"), settings["slope"], partial(self._change, "slope")),
            caption("It starts at the measured position and velocity."),
        )

    def _change(self, key: str, value: Value) -> None:
        self.state.model = self.state.model.changed({key: value, "mu_s": value} if key == "mu_k" else {key: value})


def _verdict(comparison: Comparison) -> Widget:
    measurement = comparison.measurement
    if comparison.agrees:
        words, color = "✓ The model agrees with the measurement.", theme.GREEN
    elif not measurement.steady:
        words, color = "The force was not steady: choose a span with From and to.", theme.RED
    else:
        words, color = (
            f"The model needs more net force to the {'right' if comparison.excess > 0 else 'left'}.",
            theme.INK,
        )
    gap = with_unit(fixed(comparison.typical_gap, 3), UNITS[measurement.motion.quantity])
    return Flow(Text(words, color=color, bold=True), caption(f"Typical gap {gap}"), gap=12)
