"""A table that somebody brought: a plan, results or motion data.

Every cell is kept as text, and becomes a number only when it is asked for, so that notes in other columns do no
harm. Every InputError from here names the file, and the row if there is one.
"""

import copy
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from crewcart.core.errors import InputError, quoted
from crewcart.core.numbers import plain
from crewcart.core.translation import all_of, in_a_row, tr, tr_plural
from crewcart.files.cells import cell_number, decimal_marks, doubtful_mark, is_missing, not_finite, split_unit
from crewcart.files.export import FORMULA_STARTS
from crewcart.files.grid import Grid, name_key, usual_width
from crewcart.files.reading import errors_prefixed
from crewcart.files.rows import OPENING_ROWS, Row
from crewcart.files.units import FACTORS, known_unit, spells, split_header

LISTED_COLUMNS = 12  # in a message
_LISTED_ROWS = 8
_HUNDREDS = re.compile(r"[+\-−]?[1-9]\d\d", re.ASCII)
_SYMBOL = re.compile(r"(?<=\w{4}),? [a-zA-Z]$")  # as in "Mass m"


@dataclass(frozen=True)
class Column:
    index: int
    header: str  # as written, or "Column 3" if there is none
    name: str  # the header without its unit: "Position Run #1"
    unit: str  # in this project's spelling if it is known ("m/s^2"), as written if not, "" if there is none
    above: str  # the nearest text at or left of it in the row above, where some software names its runs


class Table:
    def __init__(self, source: str, grid: Grid, *, last_line_ends: bool = True) -> None:
        self.source = source  # the file, and the sheet if it has several
        self.has_header = grid.header is not None
        self.columns = _columns(grid)
        self.rows = grid.rows
        self.titles = [" ".join(row.cells) for row in grid.above]
        self.notices: dict[object, str] = {}  # what the user should check; one for each column or other cause
        short = not last_line_ends and grid.rows and grid.header and len(grid.rows[-1].cells) < len(grid.header.cells)
        self.unfinished_row = grid.rows[-1] if short else None  # the file stops in the middle of it
        self._separator = grid.separator
        self._column_marks: dict[int, set[str]] = {}
        self._in_thousands: dict[int, bool] = {}
        if grid.sideways:
            self.notices["sideways"] = tr("The table runs from left to right, so each of its columns is read as a row.")
        if numbers := [row for row in grid.above if sum(cell_number(cell) is not None for cell in row.cells) > 1]:
            self.notices["above"] = tr_plural(
                "Left out the numbers above the header, in row {rows}.",
                "Left out the numbers above the header, in rows {rows}.",
                len(numbers),
                rows=row_numbers(numbers),
            )

    def find(self, *names: str) -> Column | None:
        """The column with the first of these names that the table has. Two of that name are refused."""
        for key in map(name_key, names):
            found = [column for column in self.columns if key in (name_key(column.name), name_key(column.header))]
            found = found or [column for column in self.columns if key == name_key(_SYMBOL.sub("", column.name))]
            if len(found) > 1:
                headers = all_of(quoted(column.header) for column in found[:2])
                raise InputError(
                    tr(
                        "{source}: both {headers} could be the {name} column: keep one",
                        source=self.source,
                        headers=headers,
                        name=names[0],
                    )
                )
            if found:
                return found[0]
        return None

    def require(self, *names: str) -> Column:
        if (column := self.find(*names)) is not None:
            return column
        if not self.has_header:
            raise InputError(
                tr(
                    "{source}: it has no header row, and needs a column headed {name}",
                    source=self.source,
                    name=names[0],
                )
            )
        raise InputError(
            tr(
                "{source}: it needs a column headed {name}; its columns are {listed_headers}",
                source=self.source,
                name=names[0],
                listed_headers=self.listed_headers,
            )
        )

    def side_by_side(self) -> list["Table"]:
        """One table for each time that the first header comes again, as when groups paste theirs in a line."""
        first = [name_key(column.header) for column in self.columns[:1]]
        starts = [column.index for column in self.columns if name_key(column.header) in first]
        if len(starts) < 2 or any(end - start < 3 for start, end in pairwise(starts)):
            return [self]
        parts: list[Table] = []
        for start, end in pairwise([*starts, self.columns[-1].index + 1]):
            part = copy.copy(self)
            part.columns = [
                replace(each, index=each.index - start) for each in self.columns if start <= each.index < end
            ]
            part.rows = [Row(row.number, cells) for row in self.rows if any(cells := row.cells[start:end])]
            part.notices, part._column_marks, part._in_thousands = {} if parts else dict(self.notices), {}, {}
            parts.append(part)
        parts[0].notices["beside"] = tr("It holds {count} tables side by side, and each is read.", count=len(parts))
        return parts

    @property
    def listed_headers(self) -> str:
        listed = in_a_row(quoted(column.header) for column in self.columns[:LISTED_COLUMNS])
        return tr("{listed} and more", listed=listed) if len(self.columns) > LISTED_COLUMNS else listed

    def text(self, row: Row, column: Column) -> str:
        """The cell, without the apostrophe that an export puts before text that looks like a formula."""
        text = row.cell(column.index)
        return text[1:] if text.startswith("'") and text[1:].lstrip().startswith(FORMULA_STARTS) else text

    def number(self, row: Row, column: Column, unit: str = "") -> float | None:
        """The cell's value, or None for a missing reading. It is converted to `unit`; one with none is taken as is."""
        text, given = self.text(row, column), column.unit
        if (value := cell_number(text)) is None:
            if is_missing(text):
                return None
            own = split_unit(text) or (text.removesuffix(unit).rstrip(), unit)
            if unit and (own[1] == unit or own[1] in FACTORS.get(unit, ())):
                (text, given), value = own, cell_number(own[0])
        if value is None:
            written = quoted(self.text(row, column))
            if not_finite(text):
                raise self.error(
                    row, tr("{name} cannot be {written}: numbers must be finite", name=column.name, written=written)
                )
            raise self.error(
                row, tr("{name} cannot be {written}: it takes a number", name=column.name, written=written)
            )
        if mark := doubtful_mark(text):
            if self._counts_past_999(column):
                value = float(round(value * 1000))
            else:
                self._check_decimal_mark(row, column, mark, value, text)
        value *= self._factor(column, given, unit)
        if not math.isfinite(value):
            raise self.error(row, tr("{name} cannot be {given}: it is too large", name=column.name, given=quoted(text)))
        return value + 0.0

    def error(self, row: Row, problem: str) -> InputError:
        return InputError(tr("{source}, row {row}: {problem}", source=self.source, row=row.number, problem=problem))

    def errors_at(self, row: Row) -> AbstractContextManager[None]:
        """Put the file and the row before any InputError raised inside."""
        return errors_prefixed(tr("{source}, row {row}", source=self.source, row=row.number))

    def _cells(self, column: Column) -> Iterator[str]:
        return (row.cell(column.index) for row in self.rows)

    def _factor(self, column: Column, given: str, unit: str) -> float:
        if not unit or not given or spells(given, unit):
            return 1.0
        factors = FACTORS.get(unit, {unit: 1.0})
        if given not in factors:
            raise InputError(
                tr(
                    "{source}: column {header} cannot be in {given}: it takes {factors}",
                    source=self.source,
                    header=quoted(column.header),
                    given=quoted(given),
                    factors=in_a_row(factors),
                )
            )
        return factors[given]

    def _counts_past_999(self, column: Column) -> bool:
        """Whether whole numbers run on into thousands, as in 923, 965, 1.011."""
        if column.index not in self._in_thousands:
            cells = list(self._cells(column))
            trios = (trio for way in (cells, cells[::-1]) for trio in zip(way, way[1:], way[2:], strict=False))
            example = None if decimal_marks(cells) else next((trio[2] for trio in trios if _runs_on(*trio)), None)
            self._in_thousands[column.index] = example is not None
            if example is not None:
                self.notices[column.index] = tr(
                    "Column {name} runs on from the hundreds, so {example} is read as {number}.",
                    name=quoted(column.name),
                    example=quoted(example),
                    number=re.sub("[.,]", "", example),
                )
        return self._in_thousands[column.index]

    def _check_decimal_mark(self, row: Row, column: Column, mark: str, value: float, text: str) -> None:
        """Refuse 1,250 unless the rest of its column, else of the table, else the separator shows `mark` as decimal."""
        if first := column.index not in self._column_marks:
            self._column_marks[column.index] = decimal_marks(self._cells(column))
        own = self._column_marks[column.index]
        shown = own or self._table_marks
        if not first and shown == {mark}:
            return
        cell, small, large = f"{column.name} {quoted(self.text(row, column))}", plain(value), text.replace(mark, "")
        if (shown or {"," if self._separator == ";" else "."}) != {mark}:
            raise self.error(
                row,
                tr(
                    "{cell} could mean {small} or {large}: write the one that is meant",
                    cell=cell,
                    small=small,
                    large=large,
                ),
            )
        # With no decimal comma in sight, or among numbers such as 900, the mark may stand for thousands after all.
        if first and not own and ((mark == "," and not shown) or any(map(_HUNDREDS.fullmatch, self._cells(column)))):
            self.notices[column.index] = tr(
                "In row {number}, {cell} is read as {small}, not {large}.",
                number=row.number,
                cell=cell,
                small=small,
                large=large,
            )

    @cached_property
    def _table_marks(self) -> set[str]:
        return decimal_marks(cell for row in self.rows for cell in row.cells)


def _runs_on(first: str, second: str, third: str) -> bool:
    if not (doubtful_mark(third) and _HUNDREDS.fullmatch(first) and _HUNDREDS.fullmatch(second)):
        return False
    one, two, three = (cell_number(cell) or 0.0 for cell in (first, second, third))
    return abs(1000 * three - two) <= 3 * abs(two - one)


def row_numbers(rows: Sequence[Row]) -> str:
    """For a notice: the first few."""
    return in_a_row([*(str(row.number) for row in rows[:_LISTED_ROWS]), *["…"] * (len(rows) > _LISTED_ROWS)])


def _columns(grid: Grid) -> list[Column]:
    opening = grid.rows[:OPENING_ROWS]
    header = grid.header or Row(0, ("",) * usual_width(opening))
    in_use = {index for row in opening for index, cell in enumerate(row.cells) if cell}
    columns = []
    above = ""
    for index in range(len(header.cells)):
        cell = header.cell(index)
        above = (grid.above[-1].cell(index) if grid.above else "") or above
        if text := " ".join(cell.removeprefix("#").split() if index == 0 and cell != "#" else cell.split()):
            name, unit = split_header(text)
            if not unit and index < len(grid.units):
                unit = known_unit(written := grid.units[index].strip("()[]")) or written
            columns.append(Column(index, text, name or text, unit, above))
        elif index in in_use:
            columns.append(Column(index, f"Column {index + 1}", f"Column {index + 1}", "", above))
    return columns
