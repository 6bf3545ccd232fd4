"""Small parts that the classroom's pages share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from crewcart.core.errors import InputError, quoted
from crewcart.core.numbers import pretty_unit, titled
from crewcart.core.settings import Setting, Value
from crewcart.core.translation import localized, tr
from crewcart.files.units import known_unit
from crewcart.lesson import plots
from crewcart.lesson.codes import TeacherCode
from crewcart.lesson.investigation import Investigation, stated
from crewcart.lesson.wording import before_a_number
from scenes.kit.scene import Context
from scenes.kit.tools import Tool
from ui import theme
from ui.charts.graph import PALETTE, Graph, Mark, Series
from ui.charts.graph_data import LineStyle
from ui.input.typed_numbers import field_number, read_number, read_setting
from ui.painter import Painter
from ui.theme import Color
from ui.widgets.controls import Text, heading
from ui.widgets.fields import TextField
from ui.widgets.layout import Column, Flow, Panel, Row, Size, Widget
from ui.widgets.scroll import Scroll
from ui.widgets.spoken import Said, Unread

Made = TypeVar("Made")
_STYLES: dict[str, LineStyle] = {"line": "line", "curve": "line", "dashed": "dashes", "dots": "points"}
_MARKERS = 16
_LARGEST = 1e12
_REACH_THOUSANDS = ("N", "J", "s")  # in any other unit, 1,250 can only be a decimal
_WITH_UNIT = re.compile(r"(.*?\d) *([a-zA-Z].*)")


class Latest(Generic[Made]):
    """Keeps what was last made, for as long as its key stays the same."""

    def __init__(self) -> None:
        self._kept: tuple[object, Made] | None = None

    def get(self, key: object, make: Callable[[], Made]) -> Made:
        if self._kept is None or self._kept[0] != key:
            self._kept = key, make()
        return self._kept[1]


class SidePane(Scroll):
    """Beside a graph, it scrolls by itself so that the graph keeps to the window. Stacked below one, it is whole."""

    def measure(self, ui: Painter, width: int) -> Size:
        wanted = super().measure(ui, width)
        return wanted if width > ui.surface.width / 2 else (wanted[0], 0)


class Page(ABC):
    """One tab of the classroom."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.state = context.workspace.classroom

    @abstractmethod
    def build(self) -> Widget: ...

    @abstractmethod
    def tools(self) -> Sequence[Tool]:
        """The first is the page's main action."""

    def on_left(self) -> None:  # noqa: B027 (most pages have nothing to do)
        """Another tab is shown: whatever is private closes again."""


def section(title: str, *children: Widget | None) -> Widget:
    return Panel(Column(heading(title), *children, gap=9))


def labeled(label: str, control: Widget) -> Widget:
    """A field's own name is its label, and a plain value is read with it."""
    row = Row(Text(label).grow(), control)
    return Said(row) if isinstance(control, Text) else Unread(row)


def trial_name(plan: Investigation, index: int) -> str:
    value = stated(plan.varied, plan.values[index])
    return tr(
        "Trial {number}, {quantity} {value}",
        number=index + 1,
        quantity=before_a_number(plan.task.variable.name),
        value=value,
    )


def typed_number(value: Value | None) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return field_number(value)


def setting_field(setting: Setting, value: Value, change: Callable[[Value], object]) -> Widget:
    field = TextField(
        f"field:{setting.key}",
        typed_number(value),
        lambda text: change(read_setting(setting, text)),
        numeric=True,
        longest=24,
        name=titled(setting.label, setting.unit),
    )
    return labeled(titled(setting.label, setting.unit), field)


def teacher_code_field(label: str, use: Callable[[TeacherCode], object]) -> Widget:
    """What is typed stays hidden, since the teacher's screen is often projected."""

    def commit(text: str) -> None:
        if text.strip():
            use(TeacherCode.parse(text))

    field = TextField(
        "teacher code",
        "",
        commit,
        width=190,
        hint=tr("Teacher code"),
        numeric=True,
        masked=True,
        longest=20,
        name=label,
    )
    return Unread(Flow(Text(label), field, gap=14))


def optional_field(
    id: str,
    value: float | None,
    unit: str,
    change: Callable[[float | None], object],
    hint: str,
    *,
    name: str,
    provisional: bool = False,
) -> Widget:
    """A number, with or without its unit, or nothing."""

    def commit(text: str) -> None:
        with_unit = _WITH_UNIT.fullmatch(text)
        digits = with_unit[1] if with_unit and known_unit(with_unit[2]) == unit else text
        number = read_number(digits, lambda _: unit in _REACH_THOUSANDS)
        if text.strip() and (number is None or abs(number) > _LARGEST):
            raise InputError(
                tr(
                    "{typed} cannot be used: type one number of {unit}, as in 1.25 or 1,25.",
                    typed=quoted(text),
                    unit=pretty_unit(unit),
                )
                if unit
                else tr("{typed} cannot be used: type one number, as in 0.25 or 0,25.", typed=quoted(text))
            )
        change(number)

    return TextField(
        id,
        typed_number(value),
        commit,
        width=76,
        hint=hint,
        numeric=True,
        provisional=provisional,
        longest=24,
        name=name,
    )


def look_of(index: int) -> tuple[int, Color]:
    """A series' marker and color. The colors slip a place each round, so that no two of 128 groups look alike."""
    if index == plots.MODEL:
        return 0, theme.INK
    return index % _MARKERS + 1, PALETTE[(index + index // _MARKERS) % len(PALETTE)]


def graph_of(id: str, plot: plots.Plot, *, legend: bool = True, **options: Any) -> Graph:
    series = []
    for one in plot.series:
        marker, color = look_of(one.look)
        marker = 0 if one.style == "curve" else marker
        xs, ys = [x for x, _ in one.points], [y for _, y in one.points]
        series.append(
            Series(xs, ys, localized(one.label) if legend else "", color, _STYLES[one.style], marker, one.errors)
        )
    marks = [Mark(*callout.at, localized(callout.text), theme.RED) for callout in plot.callouts]
    options.setdefault("y_range", plot.y_range)
    x_label = "" if plot.x_unit == "s" else localized(plot.x_name)
    return Graph(
        id, series, localized(plot.y_name), plot.y_unit, x_label=x_label, x_unit=plot.x_unit, marks=marks, **options
    )
