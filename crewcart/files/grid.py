"""Finds a table among rows: its separator, its header and units under any titles, and each later header."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from crewcart.core.errors import MAX_TABLE_ROWS, MAX_TRIALS, InputError
from crewcart.core.jobs import Job, collecting
from crewcart.core.translation import tr
from crewcart.files.cells import cell_number, is_reading, looks_numeric
from crewcart.files.rows import (
    OPENING_ROWS,
    SPACES,
    TOO_LONG,
    Row,
    cleaned,
    labeled_rows,
    opening_lines,
    split_rows,
    without_monitor_stamps,
)
from crewcart.files.units import known_unit, split_header

_SEPARATORS = "\t;,|"  # in order of preference: a comma may as well be a decimal mark
_NO_UNIT = ("", "-", "–", "(-)", "[-]")
_MOST_SIDEWAYS = 12  # rows in a table that runs from left to right
_HEADING_ROWS = 8  # titles, names, symbols and units


class NoTableError(InputError):
    """There are no rows of numbers at all, as on a workbook's sheet of notes."""


class Grid(NamedTuple):
    above: list[Row]  # titles and notes
    header: Row | None  # None in a bare log of numbers
    units: tuple[str, ...]  # from a row of units under the header
    rows: list[Row]
    separator: str = ""  # none in a workbook
    sideways: bool = False  # its rows were the file's columns


def name_key(name: str) -> str:
    """Names match whatever their case, spacing and punctuation.

    >>> name_key(" Net_Force: ")
    'netforce'
    """
    return re.sub(r"[\s_:.#-]+", "", name.casefold())


def grids_in_text(text: str, expected: Collection[str]) -> Job[list[Grid]]:
    text = without_monitor_stamps(cleaned(text))
    if (labeled := labeled_rows(text)) is not None:
        return grids_in_rows(labeled, expected, ",", text.count("\n"))
    separator = _separator("".join(opening_lines(text)), set(map(name_key, expected)))
    return grids_in_rows(split_rows(text, separator), expected, separator, text.count("\n"))


def grids_in_rows(source: Iterable[Row], expected: Collection[str], separator: str, lines: int) -> Job[list[Grid]]:
    """One grid, and another for each later header that has other names or units.

    `expected` names pick out the header even when no number follows it. The number of `lines` measures the progress.
    """
    rows = yield from collecting(islice(source, MAX_TABLE_ROWS + OPENING_ROWS + 1), lines)
    keys = set(map(name_key, expected))
    _join_numbered_tries(rows)
    found = _find_header(rows[:OPENING_ROWS], keys)
    if turned := _turned(rows):
        grids = [Grid([], turned[0], (), turned[1:], separator, sideways=True)]
    elif found:
        grids = yield from _split_at_headers(_headed(rows, found.index, separator), keys)
    elif sum(_readings(row) > 1 for row in rows[:OPENING_ROWS]) > 1:
        grids = [Grid([], None, (), rows, separator)]
    else:
        if 0 < len(expected) <= 4:
            example = ",".join(expected)
            raise NoTableError(
                tr(
                    "no table was found: it needs a header row such as {example}, then rows of numbers, with commas, "
                    "semicolons, tabs or spaces between the columns",
                    example=example,
                )
            )
        raise NoTableError(
            tr(
                "no table was found: it needs a header row, then rows of numbers, with commas, semicolons, tabs or "
                "spaces between the columns"
            )
        )
    if len(rows) > MAX_TABLE_ROWS + OPENING_ROWS or sum(len(grid.rows) for grid in grids) > MAX_TABLE_ROWS:
        raise InputError(TOO_LONG)
    for grid in grids:
        _check_widths(grid)
    return grids


class _Found(NamedTuple):
    names: int  # that were expected
    readings: int  # under it
    index: int  # type: ignore[assignment]


def _separator(text: str, keys: Collection[str]) -> str:
    """The one that gives the best header; without a header, the one that gives the most numbers."""
    openings = {separator: _opening_rows(text, separator) for separator in _SEPARATORS}
    headers = {mark: found for mark, rows in openings.items() if (found := _find_header(rows, keys))}
    if headers:
        return max(headers, key=lambda mark: headers[mark][:2])
    openings[SPACES] = _opening_rows(text, SPACES)
    # A separator that is wrong leaves cells such as "5   1" or "5000,", which only look like numbers.
    scores = {mark: sum(map(_is_clean, rows)) for mark, rows in openings.items()}
    return max(scores, key=lambda mark: (scores[mark], mark != SPACES and mark in text[:1000], mark != ","))


def _opening_rows(text: str, separator: str) -> list[Row]:
    rows = []
    with suppress(InputError):  # it may be the wrong separator; the right one reports any fault later
        for row in islice(split_rows(text, separator), OPENING_ROWS):
            rows.append(row)
    return rows


def _is_clean(row: Row) -> bool:
    numbers = [cell for cell in row.cells if looks_numeric(cell)]
    return _readings(row) > 1 and all(cell[-1] != "," and cell_number(cell) is not None for cell in numbers)


def _readings(row: Row) -> int:
    return sum(map(is_reading, row.cells))


def _names(row: Row) -> set[str]:
    return {name_key(split_header(cell)[0]) for cell in row.cells if cell}


def _find_header(rows: Sequence[Row], keys: Collection[str]) -> _Found | None:
    readings = list(map(_readings, rows))
    worded = [i for i, row in enumerate(rows) if not readings[i] and sum(map(bool, row.cells)) > 1]
    bodies = {i: readings[i + 1 : end] for i, end in pairwise([*worded, len(rows)])}
    named = {i: len(_names(rows[i]).intersection(keys)) for i in worded}
    # Notes such as "Rate, 20" have one number a row. The first real body wins, so no data is passed over.
    solid = [i for i in worded if sum(count > 1 for count in bodies[i]) > 1]
    if max(named.values(), default=0) > 1:
        index = max(worded, key=named.__getitem__)
        if solid and solid[0] < index and named[solid[0]]:
            index = solid[0]
        return _Found(max(named.values()), sum(readings[index:]), index)
    index = solid[0] if solid else max(worded, key=lambda i: sum(bodies[i]), default=-1)
    if index < 0 or not any(bodies[index]):
        return None
    # A log's "Sensor ready, starting" is no header of the three columns under it, or of the numbers above it.
    if not named[index] and not any(split_header(cell)[1] for cell in rows[index].cells):
        too_narrow = len(rows[index].cells) < min(filter(None, bodies[index]))
        if too_narrow or sum(count > 1 for count in readings[:index]) > max(2, len(bodies[index])):
            return None
    return _Found(0, sum(readings[index:]), index)


def _turned(rows: Sequence[Row]) -> list[Row] | None:
    """The columns as rows, if the names run down the left and the numbers to the right, as in many textbooks."""
    body = [row for row in rows[: _MOST_SIDEWAYS + 1] if row.width > 1]
    if len(rows) > _MOST_SIDEWAYS or len(body) < 2 or len({row.cells[0] for row in body}) < len(body):
        return None
    if not all(row.cells[0] and not is_reading(row.cells[0]) and _readings(row) > 2 for row in body):
        return None
    return [Row(i + 1, tuple(row.cell(i) for row in body)) for i in range(max(row.width for row in body))]


def _headed(rows: Sequence[Row], index: int, separator: str) -> Grid:
    """Logger Pro writes three rows: names, symbols, units. Any of them may be the one at `index`."""
    above, header, body = list(rows[:index]), rows[index], list(rows[index + 1 :])
    units: tuple[str, ...] = ()
    if body and _divides(header, body[0]):
        header = _joined(header, body.pop(0))
    if len(body) > 1 and _is_units(body[1]) and _is_symbols(body[0]) and not _is_units(body[0]):
        del body[0]
    if body and (_is_units(body[0]) or set(body[0].cells) <= set(_NO_UNIT)):
        units = body.pop(0).cells
    elif _is_units(header) and above and above[-1].width >= header.width:
        units, header = header.cells, above.pop()
        if above and above[-1].number == header.number - 1 and _is_names(above[-1], header.width):
            header = above.pop()
    above = [row for row in above if not _is_directive(row)]
    return Grid(above, header, tuple("" if unit in _NO_UNIT else unit for unit in units), body, separator)


def _divides(header: Row, below: Row) -> bool:
    """Whether a merged header, such as Time (s), spans the parts that are named under it: Try 1, Try 2."""
    spanned = [index for index, cell in enumerate(below.cells) if cell and index and not header.cell(index)]
    return bool(spanned) and not below.has_readings and not _is_units(below) and not below.cells[0]


def _join_numbered_tries(rows: list[Row]) -> None:
    """Under a merged header such as Time (s), the cells 1, 2, 3 name its tries, and are no readings."""
    index = next((i for i, row in enumerate(rows[:_HEADING_ROWS]) if row.has_readings), 0)
    if not index:
        return
    header, below = rows[index - 1], rows[index]
    places = [place for place, cell in enumerate(below.cells) if is_reading(cell)]
    counted = [below.cells[place] for place in places] == [str(n + 1) for n in range(len(places))]
    merged = places[0] and places[1:] and header.cell(places[0]) and not any(map(header.cell, places[1:]))
    if counted and merged:
        rows[index - 1 : index + 1] = [_joined(header, below)]


def _joined(header: Row, below: Row) -> Row:
    cells, name = [], ""
    for index in range(max(len(header.cells), len(below.cells))):
        name = header.cell(index) or (below.cell(index) and name)
        cells.append(f"{name} {below.cell(index)}".strip())
    return Row(header.number, tuple(cells))


def _split_at_headers(whole: Grid, keys: set[str]) -> Job[list[Grid]]:
    """Tables are often pasted one under another. A header that only repeats the last one starts nothing."""
    keys = keys | _names(whole.header or Row(0, ()))
    grids = [whole._replace(rows=[])]
    for numeric, group in groupby(whole.rows, key=lambda row: row.has_readings):
        rows, last = (yield from collecting(group)), grids[-1]
        if not numeric:
            rows = [row for row in rows if not row.cells[0].startswith(("#", "```")) or len(_names(row) & keys) > 1]
            heading = rows[-_HEADING_ROWS:]
            index = next((i for i, row in enumerate(heading) if _is_header(row, keys) or _is_units(row)), None)
            if index is not None:
                new = _headed(heading, index, whole.separator)
                assert new.header is not None and last.header is not None
                if not new.units and _is_units(new.header) and not _is_header(new.header, keys):
                    new = new._replace(header=last.header, units=new.header.cells)
                if _heading(new) not in (_heading(last), (_heading(last)[0], ())):
                    last.rows.extend(rows[:-_HEADING_ROWS])
                    grids.append(new)
                    if len(grids) > MAX_TRIALS:
                        raise InputError(
                            tr("it has too many header rows: the limit is {most_trials:,}", most_trials=MAX_TRIALS)
                        )
                    continue
                rows = [*rows[:-_HEADING_ROWS], *new.above, *new.rows]
        last.rows.extend(rows)
    return grids


def _heading(grid: Grid) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return grid.header.cells[: grid.header.width] if grid.header else (), grid.units


def _is_header(row: Row, keys: Collection[str]) -> bool:
    with_units = sum(known_unit(split_header(cell)[1]) is not None for cell in row.cells if cell)
    return len(_names(row).intersection(keys)) > 1 or with_units > 1


def _is_units(row: Row) -> bool:
    written = [cell for cell in row.cells if cell not in _NO_UNIT]
    filled = [cell.strip("()[]") for cell in written]
    units = [unit for cell in filled if (unit := known_unit(cell))]
    # A header of symbols such as t, m, F is not a row of units: the tonne never decides.
    known = "t" not in units and len(units) > len(filled) / 2
    bracketed = all(cell[0] in "([" and cell[-1] in ")]" for cell in written)
    return len(row.cells) > 1 and bool(written) and (known or bracketed) and not any(map(looks_numeric, filled))


def _is_symbols(row: Row) -> bool:
    return all(len(cell) <= 4 and not looks_numeric(cell) for cell in row.cells)


def _is_names(row: Row, width: int) -> bool:
    return len(set(row.cells[:width]) - {""}) == width == row.width


def _is_directive(row: Row) -> bool:
    """A comment, or a spreadsheet's hint at the separator. Unlike a title, it names no run."""
    return row.width == 1 and row.cells[0].lower().startswith(("#", "```", "sep="))


def usual_width(rows: Iterable[Row]) -> int:
    return Counter(row.width for row in rows if _readings(row) > 1).most_common(1)[0][0]


def _check_widths(grid: Grid) -> None:
    """In text, a row with too many cells has been split in the wrong places, so none of its numbers can be trusted."""
    header, commas = grid.header, grid.separator == ","
    if header is None or not grid.separator:
        return
    width = header.width if commas and not header.cells[-1] else len(header.cells)
    for row in grid.rows:
        extra = [cell for cell in row.cells[width:] if cell]
        if not extra or (len(row.cells) <= len(header.cells) and not extra[0].isdigit()) or not row.has_readings:
            continue
        if commas:
            raise InputError(
                tr(
                    "row {row} has {cells} cells under a header of {width}: if its numbers have decimal commas, write "
                    "points, or put semicolons between the columns",
                    row=row.number,
                    cells=row.width,
                    width=width,
                )
            )
        raise InputError(
            tr(
                "row {row} has {cells} cells under a header of {width}: give each column a header",
                row=row.number,
                cells=row.width,
                width=width,
            )
        )
