"""The one reader for every table that people bring: plans, results and motion data.

`read_table` finds the header and keeps every cell as text. A cell becomes a number only when it is asked for,
so that notes in other columns do no harm. Every InputError from here names the file, and the row if there is one.
"""

import math
import re
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from crewcart.core.errors import InputError, quoted
from crewcart.core.numbers import plain
from crewcart.files.cells import cell_number, decimal_marks, doubtful_mark, looks_numeric, not_finite
from crewcart.files.export import FORMULA_STARTS
from crewcart.files.grid import Grid, Row, name_key, read_grid
from crewcart.files.reading import naming, read_text, refuse_other_kinds
from crewcart.files.units import FACTORS, known_unit, split_header

_WITH_UNIT = re.compile(r"(.{0,60}?\d) ?([^\d\s.,+-].{0,20})")
_HUNDREDS = re.compile(r"[+\-−]?[1-9]\d\d", re.ASCII)
LISTED_COLUMNS = 12  # in a message


@dataclass(frozen=True)
class Column:
    index: int
    header: str  # as written
    name: str  # the header without its unit: "Position Run #1"
    unit: str  # in this project's spelling if it is known ("m/s^2"), as written if not, "" if there is none
    above: str  # the nearest text at or left of it in the row above, where some software names its runs


class Table:
    def __init__(self, path: Path, grid: Grid, *, last_line_ends: bool = True) -> None:
        self.path = path
        self.columns = _columns(grid)
        self.rows = grid.rows
        short = not last_line_ends and grid.rows and len(grid.rows[-1].cells) < len(grid.header.cells)
        self.unfinished_row = grid.rows[-1] if short else None  # the file stops in the middle of it
        self.notices: dict[int, str] = {}  # by column: the first of its cells whose reading the user should check
        self._separator = grid.separator
        self._column_marks: dict[int, set[str]] = {}
        self._worded: dict[int, bool] = {}

    def find(self, *names: str) -> Column | None:
        """The column with the first of these names that the table has. Two of that name are refused."""
        for key in map(name_key, names):
            found = [column for column in self.columns if key in (name_key(column.name), name_key(column.header))]
            if len(found) > 1:
                headers = " and ".join(quoted(column.header) for column in found[:2])
                raise InputError(f"{self.path}: both {headers} could be the {names[0]} column: keep one")
            if found:
                return found[0]
        return None

    def require(self, *names: str) -> Column:
        if (column := self.find(*names)) is not None:
            return column
        raise InputError(f"{self.path}: it needs a column headed {names[0]}; its columns are {self.listed_headers}")

    @property
    def listed_headers(self) -> str:
        listed = ", ".join(quoted(column.header) for column in self.columns[:LISTED_COLUMNS])
        return f"{listed} and more" if len(self.columns) > LISTED_COLUMNS else listed

    def text(self, row: Row, column: Column) -> str:
        """The cell, without the apostrophe that an export puts before text that looks like a formula."""
        text = _cell(row, column.index)
        return text[1:] if text.startswith("'") and text[1:].lstrip().startswith(FORMULA_STARTS) else text

    def number(self, row: Row, column: Column, unit: str = "") -> float | None:
        """The cell's value, or None for a blank. It is converted to `unit`; a column with none is taken as is."""
        text, given = self.text(row, column), column.unit
        if not text:
            return None
        value = cell_number(text)
        if value is None and unit and (match := _WITH_UNIT.fullmatch(text)):
            own = known_unit(match[2]) or match[2]
            if own == unit or own in FACTORS.get(unit, ()):
                text, given, value = match[1], own, cell_number(match[1])
        if value is None:
            raise self._no_number(row, column)
        if mark := doubtful_mark(text):
            self._settle(row, column, mark, small=plain(value), large=text.replace(mark, ""))
        value *= self._factor(column, given, unit)
        if not math.isfinite(value):
            raise self.error(row, f"{column.name} cannot be {quoted(text)}: it is too large")
        return value + 0.0

    def check_finite(self, row: Row, words: Collection[Column] = ()) -> None:
        """Refuse NaN and infinity, in unused columns too. In a column of words, Nan is somebody's name."""
        for column in self.columns:
            if not_finite(_cell(row, column.index)) and column not in words and not self._holds_words(column):
                raise self._no_number(row, column)

    def error(self, row: Row, problem: str) -> InputError:
        return InputError(f"{self.path}, row {row.number}: {problem}")

    def naming(self, row: Row) -> AbstractContextManager[None]:
        """Put the file and the row before any InputError raised inside."""
        return naming(f"{self.path}, row {row.number}")

    def _no_number(self, row: Row, column: Column) -> InputError:
        text = self.text(row, column)
        accepted = "NaN and infinity are refused" if not_finite(text) else "it takes a number"
        return self.error(row, f"{column.name} cannot be {quoted(text)}: {accepted}")

    def _cells(self, column: Column) -> Iterator[str]:
        return (_cell(row, column.index) for row in self.rows)

    def _holds_words(self, column: Column) -> bool:
        if column.index not in self._worded:
            others = [cell for cell in self._cells(column) if cell and not not_finite(cell)]
            self._worded[column.index] = sum(map(looks_numeric, others)) < len(others) / 2
        return self._worded[column.index]

    def _factor(self, column: Column, given: str, unit: str) -> float:
        if not unit or given in ("", unit):
            return 1.0
        factors = FACTORS.get(unit, {unit: 1.0})
        if given not in factors:
            raise InputError(
                f"{self.path}: column {quoted(column.header)} cannot be in {quoted(given)}: "
                f"it takes {', '.join(factors)}"
            )
        return factors[given]

    def _settle(self, row: Row, column: Column, mark: str, *, small: str, large: str) -> None:
        """Refuse 1,250 unless the rest of its column, else of the table, else the separator shows `mark` as decimal."""
        cell = f"{column.name} {quoted(self.text(row, column))}"
        if first := column.index not in self._column_marks:
            self._column_marks[column.index] = decimal_marks(self._cells(column))
        own = self._column_marks[column.index]
        if (own or self._table_marks or {"," if self._separator == ";" else "."}) != {mark}:
            raise self.error(row, f"{cell} could mean {small} or {large}: write the one that is meant")
        # Among numbers such as 900 and no decimals, the mark may well stand for thousands after all.
        if first and not own and any(map(_HUNDREDS.fullmatch, self._cells(column))):
            self.notices[column.index] = f"In row {row.number}, {cell} is read as {small}, not {large}."

    @cached_property
    def _table_marks(self) -> set[str]:
        return decimal_marks(cell for row in self.rows for cell in row.cells)


def read_table(path: Path, expected: Collection[str] = ()) -> Table:
    """`expected` names, if the caller knows some, pick out the header even when no number follows it."""
    text = read_text(path)
    with naming(path):
        refuse_other_kinds(text, "table")
        return Table(path, read_grid(text, expected), last_line_ends=text.endswith(("\n", "\r")))


def _cell(row: Row, index: int) -> str:
    return row.cells[index] if index < len(row.cells) else ""


def _columns(grid: Grid) -> list[Column]:
    columns = []
    above = ""
    for index, cell in enumerate(grid.header.cells):
        above = (_cell(grid.above[-1], index) if grid.above else "") or above
        if header := " ".join(cell.removeprefix("#").split() if index == 0 and cell != "#" else cell.split()):
            name, unit = split_header(header)
            if not unit and index < len(grid.units):
                unit = known_unit(written := grid.units[index].strip("()[]")) or written
            columns.append(Column(index, header, name or header, unit, above))
    return columns
