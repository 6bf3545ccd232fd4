"""The numbers in a motion table's columns, in SI units. A missing reading is NaN."""

from itertools import islice

import numpy as np
from numpy.typing import NDArray

from crewcart.core.errors import quoted
from crewcart.core.jobs import Job, collecting, finish
from crewcart.core.numbers import plain, pretty_unit
from crewcart.core.translation import tr
from crewcart.files.cells import cell_number, is_missing, split_unit
from crewcart.files.clocks import is_clock, read_clock
from crewcart.files.motion_choices import FRAME_RATES, QuestionError
from crewcart.files.motion_columns import UNITS, MotionColumn
from crewcart.files.rows import Row
from crewcart.files.table import Table
from crewcart.files.units import FACTORS, seconds_in

Floats = NDArray[np.float64]
_LARGEST = 1e15  # beyond any measurement, and small enough to square
_SINCE_1970 = (1e9, 4e9)  # seconds: the years 2001 to 2096
_SAMPLED = 20


class MotionNumbers:
    """Each column is converted once, since the window asks again whenever a choice changes."""

    def __init__(self, table: Table, rows: list[Row], row_notices: list[str]) -> None:
        self.table = table
        self.rows, self.row_notices = rows, row_notices
        self._converted: dict[MotionColumn, tuple[Floats, str]] = {}

    def first_cells(self, item: MotionColumn) -> list[str]:
        cells = (row.cell(item.column.index) for row in self.rows)
        return list(islice((cell for cell in cells if not is_missing(cell)), _SAMPLED))

    def unit_in_cells(self, item: MotionColumn) -> str:
        """As in 12 cm."""
        return next((found[1] for cell in self.first_cells(item) if (found := split_unit(cell))), "")

    def is_wall_clock(self, item: MotionColumn) -> bool:
        cells = self.first_cells(item)
        if any(map(is_clock, cells)):
            return read_clock(cells, item.column.unit).time_of_day
        return bool(cells) and _unit_since_1970(cell_number(cells[0]) or 0.0) is not None

    def values(self, item: MotionColumn) -> Floats:
        return finish(self.converting(item))[0]

    def notice(self, item: MotionColumn) -> str:
        """How the column was read, if its header does not say."""
        return finish(self.converting(item))[1]

    def converting(self, item: MotionColumn) -> Job[tuple[Floats, str]]:
        if item not in self._converted:
            values, notice = yield from (self._times(item) if item.quantity == "time" else self._plain(item))
            if len(huge := np.flatnonzero(np.abs(values) > _LARGEST)):
                raise self.table.error(
                    self.rows[huge[0]],
                    tr("{label} is too large: the limit is {largest:g}", label=item.label, largest=_LARGEST),
                )
            self._converted[item] = values, notice
        return self._converted[item]

    def _plain(self, item: MotionColumn) -> Job[tuple[Floats, str]]:
        assert item.quantity is not None
        column, unit, notice = item.column, UNITS[item.quantity], ""
        if not column.unit and (own := self.unit_in_cells(item)) in FACTORS[unit]:
            column = item.in_unit(own).column
            if not all(map(split_unit, self.first_cells(item))):
                notice = tr(
                    "Column {label} is read in {unit} where a cell gives no unit.",
                    label=quoted(item.label),
                    unit=pretty_unit(own),
                )
        elif not column.unit:
            notice = tr(
                "Column {label} has no unit, so it is read as SI ({unit}).",
                label=quoted(item.label),
                unit=pretty_unit(unit),
            )
        numbers = yield from collecting((self.table.number(row, column, unit) for row in self.rows), len(self.rows))
        return np.array(numbers, dtype=float), notice

    def _times(self, item: MotionColumn) -> Job[tuple[Floats, str]]:
        cells = [row.cell(item.column.index) for row in self.rows]
        count = self._length_of_a_count(item)
        if any((yield from collecting(map(is_clock, cells)))):
            return self._clock_times(item, cells, count)
        if count is not None:
            counts, _ = yield from self._plain(item.in_unit("s"))
            return counts * count, ""
        times, notice = yield from self._plain(item)
        known = times[~np.isnan(times)]
        if item.column.unit or self.unit_in_cells(item) or len(known) < 2:
            return times, notice
        if (unit := _unit_since_1970(known[0])) not in (None, "s"):
            notice = tr(
                "Column {label} is read as {unit} since 1970, and counted from its first row.",
                label=quoted(item.label),
                unit=unit,
            )
            return (times - known[0]) * FACTORS["s"][unit], notice
        if not unit and known.max() > 100 and np.median(np.diff(known)) >= 5 and (known % 1 == 0).all():
            question = tr(
                "Column {label} has no unit, and could be in seconds or in milliseconds.", label=quoted(item.label)
            )
            advice = tr("Say which with --time-unit s or --time-unit ms.")
            raise QuestionError(self.table.source, "time_unit", question, ["s", "ms"], advice)
        return times, notice

    def _length_of_a_count(self, item: MotionColumn) -> float | None:
        """In seconds, if the column counts frames or parts of a second."""
        unit = item.column.unit
        if item.counts_frames and seconds_in(unit) is None:
            question = tr(
                "Column {header} counts frames or ticks, but not how many make a second.",
                header=quoted(item.column.header),
            )
            advice = tr("Give their rate, as in --time-unit 30fps or --time-unit 1/50s.")
            raise QuestionError(self.table.source, "time_unit", question, FRAME_RATES, advice)
        if unit in FACTORS["s"] or (count := seconds_in(unit)) is None:
            return None
        if item.column in self.table.columns and unit.startswith(("0.", "0,")):  # as in Time (0.01 s)
            question = tr(
                "In column {header}, {unit} could be the unit or the precision.",
                header=quoted(item.column.header),
                unit=quoted(unit),
            )
            each = f"1/{plain(round(1 / count, 6))} s"
            advice = tr('Say which with --time-unit "{each}" or --time-unit s.', each=each)
            raise QuestionError(self.table.source, "time_unit", question, [each, "s"], advice)
        return count

    def _clock_times(self, item: MotionColumn, cells: list[str], frame: float | None) -> tuple[Floats, str]:
        clock = read_clock(cells, item.column.unit, frame)
        in_seconds = item.in_unit("s").column  # a stopwatch shows 59.5, and then 1:00.5
        times = [
            self.table.number(row, in_seconds, "s") if time is None else time
            for row, time in zip(self.rows, clock.seconds, strict=True)
        ]
        notice = tr("Column {label} is read as {form}.", label=quoted(item.label), form=clock.form)
        if clock.time_of_day:
            notice = tr(
                "Column {label} is read as the time of day, and counted from its first row.", label=quoted(item.label)
            )
        return np.array(times, dtype=float), notice


def _unit_since_1970(time: float) -> str | None:
    low, high = _SINCE_1970
    return next((unit for unit in ("s", "ms", "us", "ns") if low < time * FACTORS["s"][unit] < high), None)
