"""From text to rows of cells, for a given separator."""

import csv
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from crewcart.core.errors import MAX_TABLE_ROWS, InputError
from crewcart.core.translation import tr, tr_later
from crewcart.files.cells import is_reading
from crewcart.files.units import known_unit

MAX_COLUMNS = 1_000
TOO_LONG = tr_later("the table is too long: the limit is {most_table_rows:,} rows", most_table_rows=MAX_TABLE_ROWS)
SPACES = " "
OPENING_ROWS = 150  # in which the separator and the header are looked for
_LAST_SHEET_ROW = 2**20
_END = "\x00end"  # text never holds a NUL, so this line can only be the one added here
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_WORDED_LINE = re.compile(r"^[^\w\n]*+\w.*\n?", re.MULTILINE)
_FULL_WIDTH = re.compile("[\uff01-\uff5e]")
_CONTROL = re.compile(r"\x1b\[[\d;]{0,20}[A-Za-z]|[\x00-\x08\x0e-\x1f\x7f]")
_MONITOR_STAMP = re.compile(r"^(\d\d:\d\d:\d\d\.\d{3}) -> ", re.MULTILINE)
_LABELED = re.compile(r"([^\W\d][\w ()/^²]{0,40}?) ?[:=] ?([+-]?\d[\d.]{0,30}|nan)", re.IGNORECASE)
_LONGEST_LOG_LINE = 400


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: tuple[str, ...]  # without stray spaces

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def width(self) -> int:
        return max((index for index, cell in enumerate(self.cells, 1) if cell), default=0)

    @property
    def has_readings(self) -> bool:
        return any(map(is_reading, self.cells))


def numbered_rows(lines: Iterable[Iterable[str]]) -> Iterator[Row]:
    """Blank rows are counted, and left out."""
    for number, cells in enumerate(lines, 1):
        if number > _LAST_SHEET_ROW:
            raise InputError(TOO_LONG)
        stripped = tuple(sys.intern(cell.strip().strip("\u200b\ufeff")) for cell in cells)
        if len(stripped) > MAX_COLUMNS:
            raise too_wide(number)
        if any(stripped):
            yield Row(number, stripped)


def too_wide(number: int) -> InputError:
    return InputError(
        tr("row {row} is too wide: the limit is {most_columns:,} columns", row=number, most_columns=MAX_COLUMNS)
    )


def split_rows(text: str, separator: str) -> Iterator[Row]:
    return numbered_rows(_spaced_cells(text) if separator == SPACES else _separated_cells(text, separator))


def cleaned(text: str) -> str:
    """Without a terminal's control codes, and with the wide digits and brackets of East Asian keyboards narrowed.

    A wide separator or quote stays: it is part of a cell.
    """
    text = _CONTROL.sub("", text)
    return _FULL_WIDTH.sub(lambda m: m[0] if m[0] in "，；＂｜" else unicodedata.normalize("NFKC", m[0]), text)


def without_monitor_stamps(text: str) -> str:
    """Arduino's serial monitor can put its own clock before each line. Beside a lone value, that is the time."""
    if not _MONITOR_STAMP.search(text, 0, 1000):
        return text
    bare = _MONITOR_STAMP.sub("", text)
    lone = sum(re.fullmatch(r"\D*[\d.]+\D*", line[:80]) is not None for line in opening_lines(bare))
    if 2 * lone <= len(opening_lines(bare)):
        return bare
    return re.sub(rf"{_MONITOR_STAMP.pattern}([^\d\n]{{1,40}}[:=] ?)?", r"\1\t", text, flags=re.MULTILINE)


def labeled_rows(text: str) -> Iterator[Row] | None:
    """A header and rows, if this is a log whose lines repeat their labels: `Time: 50 ms, Distance: 12.5 cm`."""
    opening = opening_lines(text)
    shapes = Counter(tuple(_labeled(line)) for line in opening)
    header, count = shapes.most_common(1)[0]
    if len(header) < 2 or count < max(3, len(opening) / 2):
        return None

    def rows() -> Iterator[Row]:
        yield Row(0, header)
        pairs = ((line, _labeled(line)) for line in _lines(text, ","))
        yield from numbered_rows([found.get(name, "") for name in header] if found else [line] for line, found in pairs)

    return rows()


def _labeled(line: str) -> dict[str, str]:
    """
    >>> _labeled("Time: 50 ms Distance: 12.5cm"), _labeled("t=1,x=2")
    ({'Time (ms)': '50', 'Distance (cm)': '12.5'}, {'t': '1', 'x': '2'})
    """
    found, rest = {}, line[:_LONGEST_LOG_LINE]
    while match := _LABELED.search(rest):
        label, rest = match[1].strip(), rest[match.end() :]
        after = re.match(r" ?([^\s,;|:=]++)(?! ?[:=])", rest)
        if after and known_unit(after[1]):
            label, rest = f"{label} ({after[1]})", rest[after.end() :]
        found[label] = match[2]
    return found


def _lines(text: str, separator: str) -> Iterator[str]:
    for number, line in enumerate(_LINE.finditer(text), 1):
        # Before a parser makes a list of millions of cells. Separators inside quotes get ample room.
        if line[0].count(separator) > 20 * MAX_COLUMNS:
            raise too_wide(number)
        yield line[0]


def opening_lines(text: str) -> list[str]:
    """The first that hold a letter or a digit."""
    if text.count("\n") > _LAST_SHEET_ROW:
        raise InputError(TOO_LONG)
    return list(islice((line[0] for line in _WORDED_LINE.finditer(text)), OPENING_ROWS)) or [""]


def _separated_cells(text: str, separator: str) -> Iterator[list[str]]:
    lines = _lines(text, separator)
    if separator == "|":  # a Markdown table has bars around it, and a rule under its header
        lines = (line.strip().removeprefix("|") + "\n" if line.strip("|-: \n") else "\n" for line in lines)
    number = 0
    try:
        reader = csv.reader(
            (line for part in (lines, [_END]) for line in part), delimiter=separator, skipinitialspace=True
        )
        for number, cells in enumerate(reader, 1):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise InputError(
                    tr('row {row} opens a quote (") and never closes it: the file may be cut short', row=number)
                )
            yield cells
    except csv.Error:
        raise InputError(
            tr('row {row} has a cell too long to be data, or a quote (") left open', row=number + 1)
        ) from None


def _spaced_cells(text: str) -> Iterator[list[str]]:
    """A name may hold spaces too, so each line is split in the way that gives it as many cells as the numbers have."""
    opening = [_words(line[:_LONGEST_LOG_LINE]) for line in opening_lines(text)]
    widths = Counter(len(words) for words in opening if sum(map(is_reading, words)) > 1)
    width = widths.most_common(1)[0][0] if widths else 0
    for line in map(str.strip, _lines(text, SPACES)):
        cells = line.split(maxsplit=MAX_COLUMNS)
        if len(cells) > width:
            ways = (re.split(r"\s{2,}|\t", line), _words(line), re.split(r"(?<=[)\]])\s+", line))
            cells = next((way for way in ways if len(way) == width), cells if is_reading(cells[0]) else [line])
        yield [cell.strip('"') for cell in cells]


def _words(line: str) -> list[str]:
    """
    >>> _words("time (s) position cm"), _words("0.5 s 12 cm")
    (['time (s)', 'position cm'], ['0.5 s', '12 cm'])
    """
    words: list[str] = []
    for word in line.split(maxsplit=2 * MAX_COLUMNS):
        if words and (word[0] in "([" or (word != "t" and known_unit(word))):
            words[-1] += f" {word}"
        else:
            words.append(word)
    return words
