"""Opens any file that may hold tables: text is one sheet, and a workbook or a zip archive may hold several."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from crewcart.core.errors import InputError, quoted
from crewcart.core.jobs import Job, finish
from crewcart.core.translation import in_a_row, tr, tr_later
from crewcart.files.archives import is_archive, unpack
from crewcart.files.grid import Grid, NoTableError, grids_in_rows, grids_in_text
from crewcart.files.reading import errors_prefixed, read_bytes, refuse_other_kinds, text_of
from crewcart.files.rows import Row
from crewcart.files.table import Table
from crewcart.files.workbook_limits import Allowance
from crewcart.files.workbooks import is_workbook, read_workbook

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".zip")
_LOGGER_PRO = tr_later("this is a Logger Pro project: in Logger Pro, choose File > Export As > CSV, and open that file")
_PROJECTS = {
    ".cmbl": _LOGGER_PRO,
    ".xmbl": _LOGGER_PRO,
    **dict.fromkeys(
        (".gambl", ".ambl", ".qmbl", ".vmbl"),
        tr_later("this is a Vernier project: export its data as CSV, and open that file"),
    ),
    **dict.fromkeys(
        (".cap", ".spklab"), tr_later("this is a PASCO project: export its data as CSV, and open that file")
    ),
    **dict.fromkeys(
        (".trk", ".trz"), tr_later("this is a Tracker project: export its data table as text, and open that file")
    ),
    ".phyphox": tr_later("this is a phyphox experiment: in phyphox, choose Export Data, and open that file"),
    ".numbers": tr_later("this is a Numbers document: export it as Excel or CSV, and open that file"),
    ".xlsb": tr_later("this is a binary Excel workbook: save it as .xlsx or CSV, and open that file"),
}
# What phones and Macs add about themselves.
_METADATA = re.compile(r"(.*/)?(meta/.*|__MACOSX/.*|\..*|Metadata( Device| Time|\.csv))")


@dataclass(eq=False)
class Sheet:
    """It is parsed when its tables are first asked for, so a fault in one sheet costs no other."""

    name: str  # in its workbook or archive; "" for a text file
    source: str  # how messages name it
    contents: bytes | list[Row]
    expected: Collection[str]
    _tables: list[Table] = field(default_factory=list, init=False)

    @property
    def tables(self) -> list[Table]:
        """One, and another for each later header with other names or units."""
        return finish(self.parsing())

    def parsing(self) -> Job[list[Table]]:
        if not self._tables:
            try:
                grids, cut_short = yield from self._grids()
            except InputError as error:
                raise type(error)(f"{self.source}: {error}") from None
            self._tables = [
                Table(self.source, grid, last_line_ends=not cut_short or grid is not grids[-1]) for grid in grids
            ]
        return self._tables

    def _grids(self) -> Job[tuple[list[Grid], bool]]:
        if isinstance(self.contents, bytes):
            text = text_of(self.contents)
            if text.lstrip().startswith("<") and "<DataColumn>" in text:
                raise InputError(_LOGGER_PRO)
            if text.lstrip()[:14].lower().startswith(("<!doctype html", "<html")):
                raise InputError(tr("this is a web page, not a results file or a table: give the exported .csv file"))
            refuse_other_kinds(text, "table")
            return (yield from grids_in_text(text, self.expected)), not text.endswith("\n")
        if all(row.width == 1 for row in self.contents):  # a CSV that the spreadsheet left unsplit, in column A
            cells = {row.number: row.cells[0] for row in self.contents}
            lines = (cells.get(number, "") for number in range(1, max(cells) + 1))
            return (yield from grids_in_text("\n".join(lines), self.expected)), False
        return (yield from grids_in_rows(self.contents, self.expected, "", len(self.contents))), False

    def has_columns(self, *choices: Collection[str]) -> bool:
        """Whether it has a column for each of these collections of names. A faulty table may, so it is not hidden."""
        try:
            return all(any(table.find(*names) for table in self.tables) for names in choices)
        except NoTableError:
            return False
        except InputError:
            return True


@dataclass(frozen=True)
class TableFile:
    path: Path
    sheets: list[Sheet]  # at least one
    is_archive: bool = False
    other_files: tuple[str, ...] = ()  # in the archive, that are not tables

    def unused_notices(self, used: Collection[Sheet]) -> list[str]:
        unused = [*(sheet.name for sheet in self.sheets if sheet not in used), *self.other_files]
        if not unused:
            return []
        return [
            tr(
                "Read {used}, and left out {unused}.",
                used=listed([sheet.name for sheet in used]),
                unused=listed(unused),
            )
        ]


def listed(names: Collection[str], most: int = 12) -> str:
    """
    >>> listed(["a", "b", "c"], most=2)
    "'a', 'b', …"
    """
    return in_a_row([*(repr(name[:80]) for name in list(names)[:most]), *["…"] * (len(names) > most)])


def open_tables(path: Path, expected: Collection[str] = ()) -> TableFile:
    """`expected` names, if the caller knows some, help to find each table's header."""
    with errors_prefixed(path):
        data = read_bytes(path)
        if advice := _PROJECTS.get(path.suffix.lower()):
            raise InputError(advice)
        archive = is_archive(data) and not is_workbook(data)
        contents, others = _archive_contents(data) if archive else (_contents(data, Allowance()), [])
        if not contents:
            held = (
                tr("the archive holds no table, only {others}", others=listed(others))
                if others
                else tr("the file is empty")
            )
            raise InputError(held)
    several = archive or len(contents) > 1
    sheets = [
        Sheet(name, f"{path}, {quoted(name)}" if several else str(path), held, expected)
        for name, held in contents.items()
    ]
    return TableFile(path, sheets, archive, tuple(others))


def _contents(data: bytes, allowance: Allowance) -> dict[str, bytes | list[Row]]:
    if not is_workbook(data):
        return {"": data}
    return {name: rows for name, rows in read_workbook(data, allowance).items() if not _METADATA.fullmatch(name)}


def _archive_contents(data: bytes) -> tuple[dict[str, bytes | list[Row]], list[str]]:
    """The sheets in a zip archive, and the names of its other files."""
    suffixes = set(TABLE_SUFFIXES) - {".zip"}
    files = unpack(data, lambda name: PurePosixPath(name).suffix.lower() in suffixes and not _METADATA.fullmatch(name))
    contents: dict[str, bytes | list[Row]] = {}
    allowance = Allowance()
    for name, member in files.items():
        if member:
            with errors_prefixed(quoted(name)):
                inside = _contents(member, allowance)
            contents |= {f"{name}/{sheet}" if len(inside) > 1 else name: held for sheet, held in inside.items()}
    return contents, [name for name, member in files.items() if not member and not _METADATA.fullmatch(name)]
