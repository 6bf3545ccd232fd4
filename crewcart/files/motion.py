"""Reads a motion table: picks the column to fit in each run, and gives its numbers in SI units."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from crewcart.core.errors import InputError, quoted
from crewcart.core.numbers import pretty_unit
from crewcart.files.archives import is_archive, read_zipped_table
from crewcart.files.cells import looks_numeric, not_finite
from crewcart.files.grid import Row, name_key
from crewcart.files.motion_columns import UNITS, MotionColumn, Quantity, find_runs
from crewcart.files.table import LISTED_COLUMNS, Table, read_table
from crewcart.files.units import known_unit, split_header

_LARGEST = 1e15  # beyond any measurement, and small enough to square
_PREFERENCE: tuple[Quantity, ...] = ("position", "velocity", "acceleration")


class SeveralColumnsError(InputError):
    """More than one column could be the motion. The window asks; the command lists them."""

    def __init__(self, path: Path, choices: list[str]) -> None:
        listed = ", ".join(f'"{choice[:80]}"' for choice in choices[:LISTED_COLUMNS])
        super().__init__(f"{path}: several columns could be the motion: choose one of {listed} with --column")
        self.choices = choices


@dataclass(frozen=True)
class Motion:
    """One run, in SI units and in order of time."""

    name: str
    quantity: Quantity
    column: str
    times: NDArray[np.float64]
    values: NDArray[np.float64]


@dataclass(eq=False)
class MotionTable:
    path: Path
    runs: list[Motion] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)  # every name that `column` could be given


def read_motion(path: Path, column: str | None = None) -> MotionTable:
    """`column` is a header without its unit. Without it, position is preferred, then velocity."""
    read = read_zipped_table if is_archive(path) else read_table
    return _Reader(read(path, ("time", "t", "position", "x", "velocity", "acceleration"))).read(column)


class _Reader:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.found = MotionTable(table.path)
        self.rows = [row for row in table.rows if _holds_data(row)]
        self.notes = [row for row in table.rows if not _holds_data(row)]
        self._numbers: dict[int, NDArray[np.float64]] = {}

    def read(self, wanted: str | None) -> MotionTable:
        table, found = self.table, self.found
        runs = find_runs(table)
        found.columns = list(dict.fromkeys(item.label for _, _, columns in runs for item in columns))
        if not self.rows:
            raise InputError(f"{table.path}: it has no rows of numbers under its header")
        for row in self.rows:
            table.check_finite(row)
        if self.notes:
            found.notices.append(f"Left out {len(self.notes)} row(s) of text, the first at row {self.notes[0].number}.")
        if wanted is not None:
            runs = [(name, time, named) for name, time, columns in runs if (named := _named(columns, wanted))]
            if not runs:
                listed = ", ".join(f'"{label[:80]}"' for label in found.columns[:LISTED_COLUMNS])
                raise InputError(f"{table.path}: it has no motion column {quoted(wanted)}: its columns are {listed}")
        for name, time, columns in runs:
            if chosen := self._choose(columns, asked=wanted is not None):
                self._add(name, time, chosen)
            else:
                found.notices.append(f"Left out {name}: its columns are empty or never change.")
        if not found.runs:
            raise InputError(
                f"{table.path}: its motion columns are empty or never change, so there is nothing to fit: "
                "check the sensor, or name a column with --column"
            )
        found.notices = list(dict.fromkeys([*table.notices.values(), *found.notices]))
        return found

    def _values(self, item: MotionColumn) -> NDArray[np.float64]:
        """A blank is NaN."""
        column = item.column
        if column.index not in self._numbers:
            numbers = [self.table.number(row, column, UNITS[item.quantity]) for row in self.rows]
            values = self._numbers[column.index] = np.array(numbers, dtype=float)
            if len(huge := np.flatnonzero(np.abs(values) > _LARGEST)):
                raise self.table.error(self.rows[huge[0]], f"{column.name} is too large: the limit is {_LARGEST:g}")
        return self._numbers[column.index]

    def _filled(self, item: MotionColumn) -> NDArray[np.float64]:
        values = self._values(item)
        return values[~np.isnan(values)]

    def _choose(self, columns: list[MotionColumn], *, asked: bool) -> MotionColumn | None:
        for named in (True, False):
            for quantity in _PREFERENCE:
                alike = [item for item in columns if (item.quantity, item.named) == (quantity, named)]
                if changing := [item for item in alike if len(np.unique(self._filled(item))) > 1]:
                    return self._only(changing)
        # Nothing changes. A steady acceleration is still a measurement, and so is a column asked for by name.
        steady = [item for item in columns if (asked or item.quantity == "acceleration") and len(self._filled(item))]
        return self._only([item for item in steady if self._filled(item).any()] or steady[:1]) if steady else None

    def _only(self, columns: list[MotionColumn]) -> MotionColumn:
        if len(columns) == 1:
            return columns[0]
        for names in ([item.label for item in columns], [item.column.header for item in columns]):
            if len(set(map(name_key, names))) == len(names):
                raise SeveralColumnsError(self.table.path, names)
        raise InputError(f"{self.table.path}: two columns are both headed {quoted(columns[0].label)}: rename one")

    @cached_property
    def _restated_units(self) -> list[tuple[Row, dict[int, str]]]:
        """The rows that head a later run, each with its units by column. The symbol t is no tonne."""
        stated = [
            (row, {i: unit for i, cell in enumerate(row.cells) if (unit := _unit_in(cell)) and unit != "t"})
            for row in self.notes
        ]
        return [(row, units) for row, units in stated if len(units) > 1]

    def _refuse_changed_units(self, *items: MotionColumn) -> None:
        for row, units in self._restated_units:
            for item in items:
                first = item.column.unit or UNITS[item.quantity]
                if (unit := units.get(item.column.index, first)) != first:
                    change = f"the column {quoted(item.label)} changes from {pretty_unit(first)} to {pretty_unit(unit)}"
                    raise self.table.error(row, f"{change}: export each run to a file of its own")

    def _add(self, name: str, time: MotionColumn, item: MotionColumn) -> None:
        self._refuse_changed_units(time, item)
        times, values = self._values(time), self._values(item)
        both = ~(np.isnan(times) | np.isnan(values))
        if untimed := int((np.isnan(times) & ~np.isnan(values)).sum()):
            self.found.notices.append(f"In {name}, left out {untimed} value(s) with no time.")
        times, values = times[both], values[both]
        for used in (time, item):
            if not used.column.unit:
                unit = pretty_unit(UNITS[used.quantity])
                self.found.notices.append(f"Column {quoted(used.label)} has no unit, so it is read as SI ({unit}).")
        # A clock that starts over marks runs listed one below another.
        edges = [0, *(np.flatnonzero(np.diff(times) < 0) + 1).tolist(), len(times)]
        stacked = all(end - start >= 3 and times[start] <= times[1] for start, end in pairwise(edges))
        if len(edges) > 2:
            what = "starts over, so each part is taken as a run" if stacked else "is out of order, so rows were sorted"
            self.found.notices.append(f"In {name}, the time {what}.")
        parts = list(pairwise(edges)) if stacked else [(0, len(times))]
        for number, (start, end) in enumerate(parts, 1):
            order = start + np.argsort(times[start:end], kind="stable")
            title = name if len(parts) == 1 else f"{name}, part {number}"
            self.found.runs.append(Motion(title, item.quantity, item.label, times[order], values[order]))


def _holds_data(row: Row) -> bool:
    """A row of words alone is a note, or a header said again. With a digit in front, a cell is meant as data."""
    return any(looks_numeric(cell) or cell[:1].isdigit() or not_finite(cell) for cell in row.cells)


def _unit_in(cell: str) -> str | None:
    return known_unit(cell) or known_unit(split_header(cell)[1])


def _named(columns: list[MotionColumn], wanted: str) -> list[MotionColumn]:
    key = name_key(wanted)
    return [item for item in columns if key in map(name_key, (item.label, item.column.name, item.column.header))]
