"""Measures a workbook before calamine opens it.

calamine fills in the whole rectangle between a sheet's furthest cells, and copies a text for each cell that repeats
it. A 2 KB file can ask for 500 GB that way, and running out of memory ends the process with no error to catch.
"""

import io
import re
import struct
from collections import Counter
from contextlib import suppress
from xml.parsers import expat

from crewcart.core.errors import MAX_FILE_BYTES, MAX_TABLE_ROWS, InputError
from crewcart.core.translation import tr, tr_later
from crewcart.files.archives import TOO_LARGE
from crewcart.files.rows import MAX_COLUMNS, OPENING_ROWS, TOO_LONG, too_wide

MAX_CELLS = 4_000_000  # from A1 to the last row and column in use, over all sheets
DAMAGED = tr_later("it cannot be read as a workbook: it may be damaged, cut short or locked with a password")
_ADDRESS = re.compile(r"([A-Za-z]{0,7})(\d*)")
# The records of an .xls file, from Microsoft's [MS-XLS].
_SHEET_START, _DIMENSIONS, _ROW_OF_NUMBERS, _SHARED_TEXTS = 0x0809, 0x0200, 0x00BD, 0x00FC
_CELL_RECORDS = {0x0006, 0x00BD, 0x00D6, 0x00FD, 0x0203, 0x0204, 0x0205, 0x027E}
_XLS_GRID = 65_536, 256


class Allowance:
    """What is left of the limits, which all the sheets and workbooks in one file share."""

    def __init__(self) -> None:
        self.bytes = MAX_FILE_BYTES
        self._cells = MAX_CELLS
        self._characters = MAX_FILE_BYTES
        self._rows = self._columns = 0  # of the present sheet

    def start_sheet(self) -> None:
        self._cells -= self._rows * self._columns
        self._rows = self._columns = 0

    def reach(self, row: int, column: int) -> None:
        """A cell is in use, at this row and column counted from 1."""
        if row > self._rows or column > self._columns:
            self._rows, self._columns = max(row, self._rows), max(column, self._columns)
            if column > MAX_COLUMNS:
                raise too_wide(row)
            if row > MAX_TABLE_ROWS + OPENING_ROWS:
                raise InputError(TOO_LONG)
            if self._rows * self._columns > self._cells:
                raise InputError(
                    tr(
                        "the workbook is too large: a sheet reaches row {rows:,} and column {columns:,}, and the limit "
                        "is {most_cells:,} cells, empty ones included",
                        rows=self._rows,
                        columns=self._columns,
                        most_cells=MAX_CELLS,
                    )
                )

    def spend_text(self, characters: int) -> None:
        self._characters -= characters
        if self._characters < 0:
            raise InputError(TOO_LARGE)

    def check_xml(self, parts: dict[str, bytes]) -> None:
        """The parts of an .xlsx or .ods file."""
        self.bytes -= sum(map(len, parts.values()))
        xlsx = _XlsxScan(self)
        for name, part in parts.items():
            if name != "mimetype" and part:
                scan = _OdsScan(self) if name == "content.xml" else xlsx
                parser = expat.ParserCreate()
                parser.StartElementHandler, parser.EndElementHandler = scan.start, scan.end
                parser.CharacterDataHandler = scan.text
                parser.EntityDeclHandler = _refuse_entities
                try:
                    parser.Parse(part, True)
                except InputError:
                    raise
                except (expat.ExpatError, ValueError, LookupError):
                    raise InputError(DAMAGED) from None
        self.spend_text(sum(length * xlsx.uses[index] for index, length in enumerate(xlsx.lengths)))

    def check_xls(self, data: bytes) -> None:
        import olefile  # type: ignore[import-untyped]

        try:
            with olefile.OleFileIO(io.BytesIO(data), raise_defects=olefile.DEFECT_INCORRECT) as file:
                records = file.openstream("Workbook" if file.exists("Workbook") else "Book").read()
        except Exception:  # olefile lets all kinds through for a damaged file
            raise InputError(DAMAGED) from None
        position = 0
        with suppress(struct.error):  # the end
            while True:
                kind, size = struct.unpack_from("<HH", records, position)
                self._check_record(kind, records[position + 4 : position + 4 + size], len(records))
                position += 4 + size

    def _check_record(self, kind: int, body: bytes, file_size: int) -> None:
        if kind == _SHEET_START:
            self.start_sheet()
        elif kind in _CELL_RECORDS and len(body) >= 6:
            row, column = struct.unpack_from("<HH", body)
            self.reach(row + 1, column + (len(body) // 6 - 1 if kind == _ROW_OF_NUMBERS else 1))
        elif kind == _DIMENSIONS and len(body) >= 10:  # calamine reserves room for what this and the next declare
            top, bottom, left, right = struct.unpack_from("<IIHH" if len(body) >= 14 else "<HHHH", body)
            if not (top <= bottom <= _XLS_GRID[0] and left <= right <= _XLS_GRID[1]):
                raise InputError(DAMAGED)
        elif kind == _SHARED_TEXTS and int.from_bytes(body[4:8], "little") > file_size:
            raise InputError(DAMAGED)


def _refuse_entities(*_: object) -> None:
    raise InputError(DAMAGED)


class _XlsxScan:
    def __init__(self, allowance: Allowance) -> None:
        self.allowance = allowance
        self.lengths: list[int] = []  # of the shared texts
        self.uses: Counter[int] = Counter()
        self._row = self._column = 0
        self._inside = ""  # "shared cell" or "shared text"

    def start(self, name: str, attributes: dict[str, str]) -> None:
        name = name.rpartition(":")[2]
        if name == "c":
            self._column += 1
            if "r" in attributes:
                self._move_to(attributes["r"])
            self._inside = "shared cell" if attributes.get("t") == "s" else ""
        elif name in ("v", "is"):
            self.allowance.reach(self._row, self._column)
        elif name == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
        elif name == "sheetData":
            self._row = 0
            self.allowance.start_sheet()
        elif name == "si":
            self._inside = "shared text"
            self.lengths.append(0)
        elif name == "sst" and int(attributes.get("uniqueCount", 0)) > MAX_FILE_BYTES:
            raise InputError(DAMAGED)

    def _move_to(self, address: str) -> None:
        if not (match := _ADDRESS.fullmatch(address)):
            raise InputError(DAMAGED)
        self._row, self._column = int(match[2] or self._row), 0
        for letter in match[1].upper():
            self._column = 26 * self._column + ord(letter) - ord("A") + 1

    def text(self, text: str) -> None:
        if self._inside == "shared text":
            self.lengths[-1] += len(text)
        elif self._inside == "shared cell" and text.isdecimal():
            self.uses[int(text)] += 1

    def end(self, name: str) -> None:
        if name.rpartition(":")[2] in ("c", "si"):
            self._inside = ""


class _OdsScan:
    """Rows and cells carry counts of repeats. LibreOffice ends every sheet with a million empty ones."""

    def __init__(self, allowance: Allowance) -> None:
        self.allowance = allowance
        self._row = self._column = 0
        self._rows_repeated = self._copies = 1

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if name == "table:table":
            self._row = 0
            self.allowance.start_sheet()
        elif name == "table:table-row":
            self._rows_repeated = _count(attributes, "table:number-rows-repeated")
            self._row, self._column = self._row + self._rows_repeated, 0
        elif name in ("table:table-cell", "table:covered-table-cell"):
            repeats = _count(attributes, "table:number-columns-repeated")
            self._column += repeats
            held = [text for key, text in attributes.items() if "value" in key or key == "table:formula"]
            self._copies = repeats * self._rows_repeated if held else 1
            if held:
                self.allowance.reach(self._row, self._column)
                self.allowance.spend_text((self._copies - 1) * sum(map(len, held)))
        elif name == "text:s":
            self.allowance.spend_text(self._copies * _count(attributes, "text:c"))

    def text(self, text: str) -> None:
        self.allowance.spend_text(self._copies * len(text))

    def end(self, name: str) -> None:
        if name.endswith("table-cell"):
            self._copies = 1


def _count(attributes: dict[str, str], key: str) -> int:
    return max(1, int(attributes.get(key, 1)))
