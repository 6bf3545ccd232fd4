"""Real data: measured points over the model, whose force and friction the class adjusts until the two agree."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame

from crewcart.bench.fits import measured
from crewcart.bench.measurements import MeasuredRun, Measurement, measure
from crewcart.core.errors import InputError
from crewcart.core.jobs import Job
from crewcart.core.numbers import fixed, trimmed, with_unit
from crewcart.core.settings import Value
from crewcart.core.translation import localized, tr, tr_in, tr_plural
from crewcart.files.motion import MotionFile, MotionTable
from crewcart.files.motion_choices import Choices, QuestionError
from crewcart.files.motion_columns import UNITS
from crewcart.files.sheets import TABLE_SUFFIXES
from crewcart.lesson.comparison import Comparison
from crewcart.lesson.wording import name_and_value
from scenes.classroom.parts import Latest, Page, SidePane, graph_of, optional_field, section, setting_field
from scenes.classroom.table_choices import MOST_CHOICES, TableChoices, shortened
from scenes.kit.opening import start_opening
from scenes.kit.scene import Context, FileRequest
from scenes.kit.tools import Tool
from scenes.state.classroom import Measured
from ui import theme
from ui.charts.graph import RANGE_HELP
from ui.charts.scales import round_up
from ui.widgets.controls import Text, caption, choice, switch
from ui.widgets.forms import setting_control
from ui.widgets.layout import Column, Flow, Panel, Split, Widget

_MOST_NOTICES = 12
_NOTICE = theme.mix(theme.GOLD, theme.PAPER, 0.75)
_AT_REST = 0.05  # m/s²


class MeasurementsPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._read = Latest[MotionTable | InputError]()
        self._measured = Latest[MeasuredRun | None]()
        self._compared = Latest[Comparison]()

    def opening(self, paths: Sequence[Path]) -> Job[None]:
        path = paths[0]
        file = MotionFile(path)
        yield from file.preparing()
        if len(file.sheets) == 1 and not file.pickers(file.sheets[0]):
            file.read(Choices())  # raises, since no choice can mend a file without numbers
        self.state.measured = Measured(file)
        if paths[1:]:
            self.context.toast(tr("Motion tables open one at a time. This is {file}.", file=path.name))

    def tools(self) -> Sequence[Tool]:
        return (
            Tool(tr("Open a motion table"), pygame.K_F5, self._pick),
            Tool(tr("Save picture"), pygame.K_F12, self.context.save_picture),
        )

    def _pick(self) -> None:
        self.context.pick_files(FileRequest(tr("Open a motion table"), TABLE_SUFFIXES, self._open))

    def _open(self, paths: Sequence[Path]) -> None:
        start_opening(self.context, self.opening(paths))

    def build(self) -> Widget:
        opened = self.state.measured
        if opened is None:
            return section(
                tr("Compare a real cart with the model"),
                Text(tr("Drop a motion table on this window, or choose Open a motion table.")),
                Text(
                    tr(
                        "It reads text, workbooks and zip archives from sensors, phones and spreadsheets, and "
                        "Crewcart's own log. It needs a time column, and one of position, velocity or acceleration."
                    )
                ),
            )
        choices = TableChoices(self.context, opened)
        table = self._read.get((opened.file, opened.choices), partial(_read, opened))
        name = shortened(opened.file.path.name)
        if isinstance(table, InputError):
            asked = choices.question(table) if isinstance(table, QuestionError) else _fault(opened, table)
            main = Column(asked, choices.first_rows(least_rows=6))
            return Split(main.grow(1.9), SidePane("model", Column(section(name, choices.pickers(None)))))
        opened.run = min(opened.run, len(table.runs) - 1)
        motion = table.runs[opened.run]
        key = table, opened.run, opened.start, opened.end, opened.from_rest
        run = self._measured.get(key, partial(measure, motion, opened.start, opened.end, from_rest=opened.from_rest))
        data = section(name, choices.pickers(motion.pair), *self._range(opened, table))
        notices = _notices([*table.notices, *(run.notices if run else ())])
        if run is None:
            main = Column(
                section(tr("Too few samples"), Text(tr("Choose another run, or widen the times."))),
                choices.first_rows(6),
            )
            return Split(main.grow(1.9), SidePane("model", Column(data, notices)))
        chosen = _chosen_stretch(run, opened.stretch)
        compare = partial(Comparison, run, run.stretches[chosen] if run.stretches else run.whole, self.state.model)
        comparison = self._compared.get((key, chosen, self.state.model), compare)
        main = self._graphs(opened, comparison, chosen, choices.first_rows(least_rows=3))
        return Split(main.grow(1.9), SidePane("model", Column(data, notices, self._model(comparison))))

    def _range(self, opened: Measured, table: MotionTable) -> list[Widget | None]:
        def choose_run(index: int) -> None:
            opened.run, opened.stretch = index, None

        def set_time(which: str, time: float | None) -> None:
            if time != getattr(opened, which):
                setattr(opened, which, time)
                opened.stretch = None

        runs = dict(enumerate(shortened(localized(run.name)) for run in table.runs[:MOST_CHOICES]))
        start = optional_field(
            "from", opened.start, "s", partial(set_time, "start"), tr_in("of a run", "start"), name=tr("From (s)")
        )
        end = optional_field(
            "to", opened.end, "s", partial(set_time, "end"), tr_in("of a run", "end"), name=tr("To (s)")
        )
        return [
            Flow(
                Text(tr_in("first time of a span", "From")),
                start,
                Text(tr_in("last time of a span", "to")),
                end,
                Text("s"),
                gap=6,
            ),
            switch(tr("From rest at 0 s"), opened.from_rest, partial(setattr, opened, "from_rest"), id="from_rest")
            if table.runs[opened.run].quantity != "acceleration"
            else None,
            choice("run", runs, opened.run, choose_run, name=tr("Run to compare")) if len(runs) > 1 else None,
            caption(tr("To see later runs, use the fit command.")) if table.runs[MOST_CHOICES:] else None,
        ]

    def _graphs(self, opened: Measured, comparison: Comparison, chosen: int, rows: Widget | None) -> Column:
        points, gaps = comparison.plots
        found, hidden = comparison.measurement, self.state.hides_answers
        stretches = {index: _stretch_label(each, hidden) for index, each in enumerate(comparison.run.stretches)}
        answer: Widget = caption(tr("Answers are hidden: find the acceleration from the model."))
        if not stretches and not comparison.run.has_one_acceleration:
            answer = Text(tr("This run has no one acceleration."), bold=True)
        elif not hidden:
            answer = Flow(
                Text(f"a = {measured(found.acceleration, found.uncertainty, 'm/s^2')}", bold=True),
                caption(_method(found.motion.quantity, len(found.motion.times))),
                gap=12,
            )
        zero = found.motion.quantity != "position"
        return Column(
            choice("stretch", stretches, chosen, partial(setattr, opened, "stretch"), name=tr("Stretch to compare"))
            if stretches
            else None,
            answer,
            _verdict(comparison),
            graph_of("measured", points, selectable=True, zero=zero, height=110, hide_acceleration=hidden).grow(3),
            Split(rows, graph_of("gaps", gaps, height=56), needs=560, gap=6).grow(),
            caption(RANGE_HELP),
            gap=6,
        )

    def _model(self, comparison: Comparison) -> Widget:
        settings = self.state.model.settings
        # The sliders cover what could match this measurement, in steps fine enough to reach agreement.
        mass, acceleration = settings.number("mass"), max(abs(comparison.measurement.acceleration), 0.25)
        reach = min(1e5, round_up(3 * mass * acceleration))
        force = replace(settings.declaration("force"), slider=(-reach, reach), step=reach / 500)
        friction = replace(
            settings.declaration("mu_k"), label=tr("Friction μ"), choices=(), slider=(0, 0.3), step=0.001
        )
        weighed = replace(settings.declaration("mass"), choices=())
        return section(
            tr("The model"),
            setting_field(weighed, mass, partial(self._change, "mass")),
            setting_control(force, settings["force"], partial(self._change, "force")),
            setting_control(friction, settings["mu_k"], partial(self._change, "mu_k")),
            setting_field(settings.declaration("slope"), settings["slope"], partial(self._change, "slope")),
            caption(tr("It starts at the measured position and velocity.")),
        )

    def _change(self, key: str, value: Value) -> None:
        self.state.model = self.state.model.changed({key: value, "mu_s": value} if key == "mu_k" else {key: value})


def _method(quantity: str, count: int) -> str:
    if quantity == "position":
        return tr_plural("From the parabola of {count:,} sample.", "From the parabola of {count:,} samples.", count)
    if quantity == "velocity":
        return tr_plural("From the line of {count:,} sample.", "From the line of {count:,} samples.", count)
    return tr_plural("From the mean of {count:,} sample.", "From the mean of {count:,} samples.", count)


def _verdict(comparison: Comparison) -> Widget:
    measurement = comparison.measurement
    fastest = comparison.model.settings.declaration("v0").high
    if fastest and abs(measurement.v0) > fastest:  # the model starts slower, so its gaps say nothing of the force
        words, color = tr("The model cannot start this fast: check the units."), theme.RED
    elif comparison.agrees:
        words, color = tr("✓ The model agrees with the measurement."), theme.GREEN
    elif not measurement.steady:
        words, color = tr("The force was not steady: choose a span with From and to."), theme.RED
    elif comparison.excess > 0:
        words, color = tr("The model needs more net force to the right."), theme.INK
    else:
        words, color = tr("The model needs more net force to the left."), theme.INK
    gap = with_unit(fixed(comparison.typical_gap, 3), UNITS[measurement.motion.quantity])
    return Flow(Text(words, color=color, bold=True), caption(tr("Typical gap {gap}", gap=gap)), gap=12)


def _read(opened: Measured) -> MotionTable | InputError:
    """A fault is shown beside the pickers, since another choice may well mend it."""
    try:
        return opened.file.read(opened.choices)
    except InputError as error:
        return error


def _fault(opened: Measured, error: InputError) -> Widget:
    path = opened.file.path
    return section(tr("It cannot be read this way"), Text(str(error).replace(str(path), path.name, 1)))


def _notices(notices: Sequence[str]) -> Widget | None:
    if not notices:
        return None
    more = caption(tr("The fit command lists the other notices.")) if notices[_MOST_NOTICES:] else None
    return Panel(
        Column(*(Text(notice, theme.SMALL) for notice in notices[:_MOST_NOTICES]), more, gap=6), _NOTICE, pad=12
    )


def _chosen_stretch(run: MeasuredRun, chosen: int | None) -> int:
    """Until one is chosen, the first in which something happens."""
    if chosen is not None and chosen < len(run.stretches):
        return chosen
    moving = (
        i for i, each in enumerate(run.stretches) if abs(each.acceleration) > _AT_REST + 3 * (each.uncertainty or 0)
    )
    return next(moving, 0)


def _stretch_label(stretch: Measurement, hidden: bool) -> str:
    start, end = (trimmed(time, 2) for time in stretch.span)
    span = tr("{start} to {end} s", start=start, end=end)
    return span if hidden else name_and_value(span, f"{fixed(stretch.acceleration, 2, signed=True)} m/s²")
