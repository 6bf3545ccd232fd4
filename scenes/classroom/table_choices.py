"""What a motion table holds, and the pickers that say how to read it: its table, its columns and their units."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from crewcart.core.errors import InputError
from crewcart.core.numbers import parse_number, plain, pretty_unit
from crewcart.core.translation import sentences, tr, tr_in, tr_later
from crewcart.files.motion_choices import (
    FRAME_RATES,
    MOTION_UNITS,
    TIME_UNITS,
    TIMES,
    VALUES,
    Choices,
    QuestionError,
    Topic,
)
from crewcart.files.motion_columns import UNITS, MotionColumn
from crewcart.files.motion_pairs import ColumnPicker, Pair
from scenes.classroom.parts import section
from scenes.kit.dialog import Dialog
from scenes.kit.scene import Context
from scenes.state.classroom import Measured
from ui.charts.table import Table
from ui.widgets.controls import Button, Text, caption, choice
from ui.widgets.layout import Column, Flow, Widget
from ui.widgets.spoken import Group, Unread

MOST_CHOICES = 60
_LONGEST_LABEL = 40
_TITLES: Mapping[Topic, str] = {
    "table": tr_later("Which table holds the motion?"),
    "time_column": tr_later("Which column is the time?"),
    "time_unit": tr_later("Which unit is the time in?"),
    "column": tr_later("Which column is the motion?"),
    "unit": tr_later("Which unit is the motion in?"),
    "times": tr_later("What do the times count from?"),
    "values": tr_later("What do the numbers stand for?"),
}
_HINTS: Mapping[Topic, str] = {
    "table": tr_later("A phone saves a table for each sensor."),
    "time_column": tr_later("Take the time since the start, if there is one."),
    "time_unit": tr_later("An Arduino usually counts in ms."),
    "column": tr_later("Take the one that points along the track."),
    "unit": tr_later("The unit also says whether it is a position, a velocity or an acceleration."),
    "times": tr_later("Lap times count from the row before, and are added up."),
    "values": tr_later("A distance divided by a time is an average. The gaps on a ticker tape are changes."),
}


class TableChoices:
    def __init__(self, context: Context, opened: Measured) -> None:
        self.context = context
        self.opened = opened
        self.picker = _picker(opened)
        self._asked: Topic | None = None

    def first_rows(self, least_rows: int) -> Widget | None:
        """As the file has them, under column numbers if it has no header."""
        if self.picker is None:
            return None
        table = self.picker.table

        def cells(index: int) -> list[str]:
            return [_readable(table.rows[index].cell(column.index)) for column in table.columns]

        headers = [shortened(column.header) for column in table.columns]
        return Table(
            f"rows:{table.source}",
            headers,
            cells,
            count=len(table.rows),
            least_rows=least_rows,
            name=tr("The file's rows"),
        )

    def question(self, question: QuestionError) -> Widget:
        topic = self._asked = question.topic
        labels = self._options(topic)
        buttons = (
            Button(
                labels.get(answer, shortened(answer)),
                partial(self._choose, topic, answer),
                id=f"{topic}:{answer}",
                small=True,
            )
            for answer in question.answers[:MOST_CHOICES]
        )
        return section(
            _TITLES[topic],
            Text(question.question),
            caption(_HINTS[topic]),
            Group(_TITLES[topic], Flow(*buttons, gap=6)),
        )

    def pickers(self, pair: Pair | None) -> Widget:
        """They show what was read, or while nothing can be, what has been chosen so far."""
        opened, choices = self.opened, self.opened.choices
        rows = []
        if len(opened.file.sheets) > 1:
            name = opened.file.sheet(choices).name if self.picker else choices.table
            rows.append(_row(tr("Table"), self._button("table", name)))
        if self.picker is not None:
            time, time_unit = self._shown(pair.time) if pair else (choices.time_column, choices.time_unit)
            motion, unit = self._shown(pair.motion) if pair else (choices.column, choices.unit)
            rows.append(_row(tr("Time"), self._button("time_column", time), self._button("time_unit", time_unit)))
            rows.append(_row(tr("Motion"), self._button("column", motion), self._button("unit", unit)))
            if choices.times or (pair and pair.times != "elapsed"):
                rows.append(
                    _row(
                        tr_in("values of the time column", "Times"),
                        self._button("times", pair.times if pair else choices.times),
                    )
                )
            if choices.values or (pair and pair.values != "instant"):
                rows.append(_row(tr("Values"), self._button("values", pair.values if pair else choices.values)))
        return Column(*rows, gap=6)

    def _shown(self, item: MotionColumn) -> tuple[str, str]:
        assert self.picker is not None and item.quantity is not None
        unit = item.column.unit or self.picker.numbers.unit_in_cells(item) or UNITS[item.quantity]
        return self._names().get(item.column.index, item.label), unit

    def _button(self, topic: Topic, chosen: str | None) -> Widget:
        options = self._options(topic)
        unchosen = tr("Choose") if topic == self._asked else tr("Automatic")
        label = unchosen if chosen is None else options.get(chosen, shortened(chosen))
        dialog = partial(_OptionsDialog, self.context, topic, options, chosen, partial(self._choose, topic))
        return Button(
            f"{label} ▼",
            lambda: self.context.show(dialog()),
            small=True,
            id=f"pick:{topic}",
            name=sentences(_TITLES[topic], label),
        )

    def _names(self) -> dict[int, str]:
        """How `Choices` names each column: by its label, which all runs share, or by number if that is not enough."""
        columns = self.picker.columns if self.picker else []
        counts = Counter((item.run, item.label) for item in columns)
        return {
            item.column.index: item.label if counts[item.run, item.label] == 1 else str(item.column.index + 1)
            for item in columns
        }

    def _options(self, topic: Topic) -> dict[str, str]:
        if topic == "table":
            return {sheet.name: shortened(sheet.name) for sheet in self.opened.file.sheets[:MOST_CHOICES]}
        if topic in ("times", "values"):
            return {key: tr(label) for key, label in (TIMES if topic == "times" else VALUES).items()}
        if topic in ("unit", "time_unit"):
            return {
                unit: pretty_unit(unit).replace("us", "µs")
                for unit in (MOTION_UNITS if topic == "unit" else (*TIME_UNITS, *FRAME_RATES))
            }
        names, options = self._names(), {}
        for item in self.picker.columns if self.picker else ():
            name, label = names[item.column.index], shortened(item.label)
            options[name] = label if name == item.label else f"{name}: {shortened(item.column.header)}"
        return dict(list(options.items())[:MOST_CHOICES])

    def _choose(self, topic: Topic, answer: str) -> None:
        """What was said of another table or column does not hold for this one."""
        opened = self.opened
        stale = {"column": {"unit": None, "values": None}, "time_column": {"time_unit": None, "times": None}}.get(
            topic, {}
        )
        opened.choices = replace(Choices() if topic == "table" else opened.choices, **{topic: answer, **stale})
        opened.stretch = None
        if topic not in ("column", "unit"):
            opened.start = opened.end = None


class _OptionsDialog(Dialog):
    def __init__(
        self,
        context: Context,
        topic: Topic,
        options: Mapping[str, str],
        chosen: str | None,
        choose: Callable[[str], None],
    ) -> None:
        super().__init__(context, _TITLES[topic], _HINTS[topic], {})
        self._options = choice(
            "option", options, chosen or "", lambda option: self.answer(partial(choose, option)), name=_TITLES[topic]
        )
        self.focus.id = f"option:{chosen if chosen in options else next(iter(options), '')}"

    def extra(self) -> Widget:
        return self._options


def shortened(text: str) -> str:
    text = "".join(letter if letter.isprintable() else " " for letter in text[: _LONGEST_LABEL + 1])
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


def _readable(cell: str) -> str:
    """phyphox writes 0.1 as 1.000000000E-1."""
    number = parse_number(cell) if "e" in cell.lower() else None
    return shortened(cell if number is None else plain(float(f"{number:.6g}")))


def _row(label: str, *buttons: Widget) -> Widget:
    return Unread(Flow(Text(label), *buttons, gap=6))


def _picker(opened: Measured) -> ColumnPicker | None:
    """None until a table is chosen that can be read."""
    try:
        return next(iter(opened.file.pickers(opened.file.sheet(opened.choices))), None)
    except InputError:
        return None
