"""The results file: a CSV with a row for each trial. Only its first four columns are required."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from crewcart.core.errors import InputError, quoted
from crewcart.core.numbers import headed, plain
from crewcart.files.archives import is_archive
from crewcart.files.export import table_csv
from crewcart.files.grid import Row
from crewcart.files.table import Column, Table, read_table

RESULTS_FORMAT = 1
SIMULATED, NOISY, TYPED = "simulation", "readings with sensor noise", "typed by the group"
_LARGEST, _LIGHTEST = 1e12, 1e-9
_LONGEST_NAME = 60


@dataclass(frozen=True, slots=True)
class TrialRow:
    """None is a blank: hidden by the teacher and not yet worked out, or a column that the file lacks."""

    group: str
    mass: float | None
    net_force: float
    acceleration: float | None
    source: str = ""  # of the acceleration
    investigation: float | None = None
    varied: str = ""
    force: float | None = None
    friction: float | None = None
    slope_force: float | None = None
    slope: float | None = None
    mu_s: float | None = None
    mu_k: float | None = None
    v0: float | None = None
    interval: float | None = None
    velocity_change: float | None = None
    displacement: float | None = None
    noise: float | None = None
    mass_source: str = ""
    prediction: str = ""
    sketch: str = ""  # heights from 0 to 100, left to right, with spaces between
    conclusion: str = ""
    notebook: str = ""  # with `revision`, lets a later export of the same work replace an earlier one
    revision: float | None = None

    @property
    def held_by_friction(self) -> bool:
        return bool(self.mu_s) and not self.v0 and not self.net_force


class _Heading(NamedTuple):
    key: str
    name: str
    unit: str | None = None  # None for text
    also: tuple[str, ...] = ()

    @property
    def header(self) -> str:
        return headed(self.name, self.unit or "")


_GROUP = _Heading("group", "Group", None, ("Team", "Group name"))
_MASS = _Heading("mass", "Mass", "kg", ("m",))
_REQUIRED = (
    _GROUP,
    _MASS,
    _Heading("net_force", "Net force", "N", ("F net", "ΣF")),
    _Heading("acceleration", "Acceleration", "m/s^2", ("a",)),
)
_HEADINGS = (
    *_REQUIRED,
    _Heading("source", "Acceleration from"),
    _Heading("investigation", "Investigation", ""),
    _Heading("varied", "Varied"),
    _Heading("force", "Applied force", "N"),
    _Heading("friction", "Friction", "N"),
    _Heading("slope_force", "Weight along track", "N"),
    _Heading("slope", "Slope", "deg"),
    _Heading("mu_s", "Static friction coefficient", ""),
    _Heading("mu_k", "Sliding friction coefficient", ""),
    _Heading("v0", "Start velocity", "m/s"),
    _Heading("interval", "Interval", "s"),
    _Heading("velocity_change", "Velocity change", "m/s"),
    _Heading("displacement", "Displacement", "m"),
    _Heading("noise", "Sensor noise", ""),
    _Heading("mass_source", "Mass from"),
    _Heading("prediction", "Prediction"),
    _Heading("sketch", "Sketch"),
    _Heading("conclusion", "Conclusion"),
    _Heading("notebook", "Notebook"),
    _Heading("revision", "Revision", ""),
)


class ResultsFile(NamedTuple):
    trials: list[TrialRow]  # the complete ones
    faults: list[str]  # a message for each row that is not
    notices: list[str]
    notebook: str = ""  # with the revision, from the first row, complete or not
    revision: float = 0


def results_csv(rows: Iterable[TrialRow], dialect: str = "plain") -> bytes:
    cells = ([*(getattr(row, heading.key) for heading in _HEADINGS), RESULTS_FORMAT] for row in rows)
    return table_csv([*(heading.header for heading in _HEADINGS), "Format"], cells, dialect)


def is_results_file(path: Path) -> bool:
    """For telling a dropped results file, even a faulty one, from a motion table."""
    if is_archive(path):
        return False
    table = _table(path)
    names = {column.name.casefold() for column in table.columns}
    has_group = any(name.casefold() in names for name in (_GROUP.name, *_GROUP.also))
    return has_group or ("mass" in names and not names & {"time", "t"})


def read_results(path: Path) -> ResultsFile:
    table = _table(path)
    columns = {heading: table.require(heading.name, *heading.also) for heading in _REQUIRED}
    columns |= {h: found for h in _HEADINGS[len(_REQUIRED) :] if (found := table.find(h.name)) is not None}
    if (version := table.find("Format")) is not None:
        for text in {table.text(row, version) for row in table.rows}:
            if re.fullmatch(r"\d{1,9}", text, re.ASCII) and int(text) > RESULTS_FORMAT:
                raise InputError(f"{path}: it comes from a newer version of Crewcart (format {text}): update Crewcart")
    trials: list[TrialRow] = []
    faults = []
    group = ""
    words = {column for heading, column in columns.items() if heading.unit is None}
    for row in table.rows:
        # A spreadsheet's merged cell names the group on its first row only.
        group = _group_name(table.text(row, columns[_GROUP])) or group
        try:
            if version is not None and row is table.unfinished_row:  # Crewcart writes every row in full
                raise table.error(row, "the file is cut short in the middle of this row: copy it again")
            table.check_finite(row, words)
            trials.append(_trial(table, row, columns, group))
        except InputError as error:
            faults.append(str(error))
    if not table.rows:
        raise InputError(f"{path}: it has a header and no trials")
    notices = list(table.notices.values())
    notebook, revision = table.find("Notebook"), table.find("Revision")
    if notebook is None or revision is None:
        return ResultsFile(trials, faults, notices)
    first = table.rows[0]
    return ResultsFile(trials, faults, notices, table.text(first, notebook), _optional(table, first, revision, "") or 0)


def _table(path: Path) -> Table:
    return read_table(path, [heading.name for heading in _REQUIRED])


def _group_name(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())[:_LONGEST_NAME]


def _trial(table: Table, row: Row, columns: dict[_Heading, Column], group: str) -> TrialRow:
    cells: dict[str, Any] = {}
    for heading, column in columns.items():
        if heading.unit is None:
            cells[heading.key] = table.text(row, column)
        elif heading in _REQUIRED:
            cells[heading.key] = _required(table, row, column, heading.unit)
        else:
            cells[heading.key] = _optional(table, row, column, heading.unit)
    if not group:
        raise table.error(row, "Group is blank: give the group's name or number")
    if cells["mass"] < _LIGHTEST:
        raise table.error(row, f"Mass cannot be {quoted(table.text(row, columns[_MASS]))}: it must be above 0")
    cells["group"] = group
    return TrialRow(**cells)


def _required(table: Table, row: Row, column: Column, unit: str) -> float:
    value = table.number(row, column, unit)
    if value is None:
        raise table.error(row, f"{column.name} is blank: work it out and type it in")
    if abs(value) > _LARGEST:
        raise table.error(row, f"{column.name} is too large: the limit is {plain(_LARGEST)}")
    return value


def _optional(table: Table, row: Row, column: Column, unit: str) -> float | None:
    """A group's own sheet may use one of these headers for words, which must not cost it the trial."""
    with suppress(InputError):
        value = table.number(row, column, unit)
        if value is None or abs(value) <= _LARGEST:
            return value
    text = table.text(row, column)
    if any(map(str.isdigit, text)):
        notice = (
            f"In row {row.number}, {quoted(text)} under {quoted(column.header)} cannot be read, so it is left blank."
        )
        table.notices.setdefault(column.index, notice)
    return None
