"""From a table's text to its rows of cells: finds the separator and the header among title and blank rows."""

import csv
import re
import sys
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise
from typing import NamedTuple

from crewcart.core.errors import MAX_TABLE_ROWS, InputError
from crewcart.files.cells import looks_numeric
from crewcart.files.units import known_unit, split_header

MAX_COLUMNS = 1_000
_SEPARATORS = "\t;,"  # in order of preference: a comma may as well be a decimal mark
_SNIFFED_ROWS = 150
_LAST_SHEET_ROW = 2**20
_END = "\x00end"  # text never holds a NUL, so this line can only be the one added here
_SUMMARY = re.compile(r"(grand )?(total|sum|mean|average):?", re.IGNORECASE)  # a spreadsheet's closing rows
_NO_UNIT = ("", "-", "–", "(-)", "[-]")
_FULL_WIDTH = re.compile("[\uff01-\uff5e]")
_TOO_LONG = f"the table is too long: the limit is {MAX_TABLE_ROWS:,} rows"


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: tuple[str, ...]  # without stray spaces


class Grid(NamedTuple):
    separator: str
    above: list[Row]  # titles and notes; blank rows are left out everywhere
    header: Row
    units: tuple[str, ...]  # from a row of units under the header
    rows: list[Row]


def name_key(name: str) -> str:
    """Names match whatever their case, spacing and punctuation.

    >>> name_key(" Net_Force: ")
    'netforce'
    """
    return re.sub(r"[\s_:.#-]+", "", name.casefold())


def read_grid(text: str, expected: Collection[str]) -> Grid:
    text = _FULL_WIDTH.sub(_narrow, text)
    keys = {name_key(name) for name in expected}
    candidates = [(*found, mark) for mark in _SEPARATORS if (found := _header(_opening_rows(text, mark), keys))]
    if not candidates:
        _check_parses(text)
        example = f" such as {','.join(expected)}" if 0 < len(expected) <= 4 else ""
        raise InputError(
            f"no table was found: it needs a header row{example}, then rows of numbers, "
            "with commas, semicolons or tabs between the columns"
        )
    _, index, separator = max(candidates, key=lambda candidate: candidate[0])
    remaining = _rows(text, separator)
    *above, header = islice(remaining, index + 1)
    rows = list(islice(remaining, MAX_TABLE_ROWS + 2))
    units: tuple[str, ...] = ()
    # Logger Pro writes three rows: names, symbols, units. Any of them may have been picked as the header.
    if len(rows) > 1 and _is_units(rows[1]) and _is_symbols(rows[0]) and not _is_units(rows[0]):
        del rows[0]
    if rows and _is_units(rows[0]):
        units = tuple("" if cell in _NO_UNIT else cell for cell in rows.pop(0).cells)
    elif _is_units(header) and above and _width(above[-1]) >= _width(header):
        units, header = header.cells, above.pop()
        if above and above[-1].number == header.number - 1 and _is_names(above[-1], _width(header)):
            header = above.pop()
    if len(rows) > MAX_TABLE_ROWS:
        raise InputError(_TOO_LONG)
    rows = [row for row in rows if row.cells != header.cells and not _is_comment(row)]
    while len(rows) > 1 and _SUMMARY.fullmatch(next(filter(None, rows[-1].cells))):
        rows.pop()
    for row in rows:
        _check_fits(row, header, separator)
    return Grid(separator, [row for row in above if not _is_directive(row)], header, units, rows)


def _narrow(match: re.Match[str]) -> str:
    """East Asian keyboards type wide digits and brackets. A wide separator or quote stays: it is part of a cell."""
    narrow = unicodedata.normalize("NFKC", match[0])
    return match[0] if narrow in ',;"' else narrow


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(_lines(text, separator), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if number > _LAST_SHEET_ROW:
                raise InputError(_TOO_LONG)
            if len(cells) > MAX_COLUMNS:
                raise _too_wide(number)
            if cells and cells[-1].endswith(_END):
                if cells != [_END]:
                    raise InputError(f'row {number} opens a quote (") and never closes it: the file may be cut short')
            elif any(stripped := tuple(sys.intern(cell.strip().strip("\u200b\ufeff")) for cell in cells)):
                yield Row(number, stripped)
    except csv.Error:
        raise InputError(f'row {number + 1} has a cell too long to be data, or a quote (") left open') from None


def _lines(text: str, separator: str) -> Iterator[str]:
    for number, line in enumerate(re.finditer(r"[^\n]*\n|[^\n]+", text), 1):
        # Before the parser makes a list of millions of cells. Separators inside quotes get ample room.
        if line[0].count(separator) > 20 * MAX_COLUMNS:
            raise _too_wide(number)
        yield line[0]
    yield _END


def _too_wide(number: int) -> InputError:
    return InputError(f"row {number} is too wide: the limit is {MAX_COLUMNS:,} columns")


def _opening_rows(text: str, separator: str) -> list[Row]:
    rows = []
    with suppress(InputError):  # it may be the wrong separator; the right one reports any fault later
        for row in islice(_rows(text, separator), _SNIFFED_ROWS):
            rows.append(row)
    return rows


def _check_parses(text: str) -> None:
    for _ in islice(_rows(text, max(_SEPARATORS, key=text.count)), _SNIFFED_ROWS):
        pass


def _header(rows: Sequence[Row], keys: Collection[str]) -> tuple[tuple[int, int], int] | None:
    """The header's index, after a score for this separator: the expected names in it, then the numbers under it."""
    numbers = [sum(map(looks_numeric, row.cells)) for row in rows]
    worded = [i for i, row in enumerate(rows) if not numbers[i] and sum(map(bool, row.cells)) > 1]
    bodies = {i: numbers[i + 1 : end] for i, end in pairwise([*worded, len(rows)])}
    named = {i: len({name_key(split_header(cell)[0]) for cell in rows[i].cells}.intersection(keys)) for i in worded}
    if max(named.values(), default=0) > 1:
        index = max(worded, key=named.__getitem__)
        return (named[index], sum(numbers[index:])), index
    # Notes such as "Rate, 20" have one number a row. The first real body wins, so no data is ever passed over.
    solid = [i for i in worded if sum(count > 1 for count in bodies[i]) > 1]
    index = solid[0] if solid else max(worded, key=lambda i: sum(bodies[i]), default=-1)
    return ((0, sum(numbers[index:])), index) if index >= 0 and any(bodies[index]) else None


def _width(row: Row) -> int:
    return max(index for index, cell in enumerate(row.cells, 1) if cell)


def _is_units(row: Row) -> bool:
    written = [cell for cell in row.cells if cell not in _NO_UNIT]
    filled = [cell.strip("()[]") for cell in written]
    units = [unit for cell in filled if (unit := known_unit(cell))]
    # A header of symbols such as t, m, F is not a row of units: the tonne never decides.
    known = "t" not in units and len(units) > len(filled) / 2
    bracketed = all(cell[0] in "([" and cell[-1] in ")]" for cell in written)
    return (known or bracketed) and not any(map(looks_numeric, filled))


def _is_symbols(row: Row) -> bool:
    return all(len(cell) <= 4 and not looks_numeric(cell) for cell in row.cells)


def _is_names(row: Row, width: int) -> bool:
    return len(set(row.cells[:width]) - {""}) == width == _width(row)


def _is_comment(row: Row) -> bool:
    return row.cells[0].startswith(("#", "```")) and not any(map(looks_numeric, row.cells))


def _is_directive(row: Row) -> bool:
    """A comment, or a spreadsheet's hint at the separator. Unlike a title, it names no run."""
    return _width(row) == 1 and row.cells[0].lower().startswith(("#", "```", "sep="))


def _check_fits(row: Row, header: Row, separator: str) -> None:
    width = _width(header) if separator == "," and not header.cells[-1] else len(header.cells)
    extra = [cell for cell in row.cells[width:] if cell]
    if not extra or (len(row.cells) <= len(header.cells) and not extra[0].isdigit()):
        return
    advice = "give each column a header"
    if separator == ",":
        advice = "if its numbers have decimal commas, write points, or put semicolons between the columns"
    raise InputError(f"row {row.number} has {_width(row)} cells under a header of {width}: {advice}")
