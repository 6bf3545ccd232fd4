"""Reads a results file, as Crewcart writes it or as a group types it into a spreadsheet."""

import math
import re
import statistics
import unicodedata
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from crewcart import catalog
from crewcart.core.errors import InputError, quoted
from crewcart.core.jobs import Job
from crewcart.core.numbers import plain
from crewcart.core.translation import any_of, tr, tr_later, tr_plural
from crewcart.files.cells import is_reading, split_unit
from crewcart.files.grid import name_key
from crewcart.files.motion_columns import describe_columns
from crewcart.files.rows import Row
from crewcart.files.sheets import Sheet, open_tables
from crewcart.files.summaries import Statistic, is_summary_label, named_statistic, names_a_mean
from crewcart.files.table import Column, Table, row_numbers
from crewcart.lesson.codes import MAX_GROUPS, ClassCode, topic_of
from crewcart.lesson.quantities import ACCELERATION, MASS, NET_FORCE
from crewcart.lesson.results import (
    CLASS_CODE,
    GROUP,
    NOT_RUN,
    NUMBER,
    RESULTS_FORMAT,
    VARIED,
    Quantity,
    TrialRow,
    headings,
)
from crewcart.lesson.results_columns import candidates, required_column
from crewcart.lesson.wording import name_and_value

TYPED_COLUMNS = ", ".join(heading.header for heading in (GROUP, MASS, NET_FORCE, ACCELERATION))
_LARGEST, _LIGHTEST = 1e12, 1e-9
_LONGEST_NAME = 60
_EXPECTED = [str(heading.name) for heading in (GROUP, MASS, NET_FORCE, ACCELERATION)]
_KEYWORDS = ("source", "varied", "mass_source")  # text that Crewcart reads back
_ROUNDED = 0.02  # as a share: how far a typed average may be from the true one
_MOST_SUMMED = 300  # rows above a summary that are compared with it
_UNIT_SLIPS = {  # slopes that a wrong unit gives
    1000: tr_later(
        "Its accelerations are about 1,000 times F/m. If the masses are in grams, head their column {header}.",
        header="Mass (g)",
    ),
    100: tr_later(
        "Its accelerations are about 100 times F/m. If they are in cm/s², head their column {header}.",
        header="Acceleration (cm/s^2)",
    ),
    0.001: tr_later(
        "Its accelerations are about a thousandth of F/m. Check the units: the masses may be in kg, and not in g."
    ),
}
_NO_GROUP = re.compile(r"(class |overall )?(averages?|avg)\W*", re.IGNORECASE)


class ResultsFile(NamedTuple):
    trials: list[TrialRow]  # with those of Crewcart's own rows whose answers are still blank
    faults: list[str]  # a message for each row that cannot be read
    notices: list[str]
    notebook: str = ""  # with the revision, from the first row, complete or not
    revision: float = 0
    blanks: Sequence[str] = ()  # a message for each row with a blank answer


def is_complete(row: TrialRow) -> bool:
    return row.source != NOT_RUN and _first_blank(row) is None


def _first_blank(row: TrialRow) -> Quantity | None:
    topic = topic_of(row.class_code)
    needed = topic.required
    if not needed:
        task = topic.task(row.varied)
        needed = [each.quantity for each in task.answers] + [each.quantity for each in task.findings if each.mystery]
    return next((quantity for quantity in needed if row.get(quantity.key) is None), None)


def is_results_file(path: Path) -> Job[bool]:
    """For telling a dropped results file, even a faulty one, from a motion table."""
    sheets = open_tables(path, _EXPECTED).sheets
    for sheet in sheets:
        with suppress(InputError) if sheets[1:] else nullcontext():
            if _holds_results((yield from sheet.parsing())[0]):
                return True
    return False


def _holds_results(table: Table) -> bool:
    names = {name_key(column.name) for column in table.columns}
    if name_key(CLASS_CODE.name) in names or all(candidates(table, each) for each in (GROUP, MASS, ACCELERATION)):
        return True
    grouped = not names.isdisjoint(map(name_key, GROUP.names))
    weighed, timed = "mass" in names, any(item.quantity == "time" and item.named for item in describe_columns(table))
    return (grouped and weighed) or ((grouped or weighed) and not timed)


def reading_results(path: Path) -> Job[ResultsFile]:
    """Every sheet of a workbook that holds results counts, since a class may keep one for each group."""
    file = open_tables(path, _EXPECTED)
    for sheet in file.sheets:
        with suppress(InputError):  # it is reported below, if the sheet counts
            yield from sheet.parsing()
    sheets = [sheet for sheet in file.sheets if _may_hold_results(sheet)] or file.sheets[:1]
    parts = []
    for sheet in sheets:
        try:
            own = []
            for table in (part for whole in sheet.tables for part in whole.side_by_side()):
                if table.rows:
                    own.append((yield from _Reader(table).reading()))
        except InputError as error:
            own = [ResultsFile([], [str(error)], [])]
        for part in own:
            notices = [name_and_value(sheet.name, notice) if file.sheets[1:] else notice for notice in part.notices]
            parts.append(part._replace(notices=notices))
        if not own:
            parts.append(ResultsFile([], [tr("{file}: it has a header and no trials", file=sheet.source)], []))
    return parts[0]._replace(
        trials=[trial for part in parts for trial in part.trials],
        faults=[fault for part in parts for fault in part.faults],
        blanks=[blank for part in parts for blank in part.blanks],
        notices=[*file.unused_notices(sheets), *(notice for part in parts for notice in part.notices)],
    )


def _may_hold_results(sheet: Sheet) -> bool:
    with suppress(InputError):
        if any(candidates(table, GROUP) and candidates(table, MASS) for table in sheet.tables):
            return True
    return sheet.has_columns([*GROUP.names, *MASS.names])


class _Reader:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.version = table.find("Format")  # only Crewcart's own files have it
        self.trials: list[TrialRow] = []
        self._named_rows = 0  # how many in a row have named the present group
        if self.version is not None:
            for text in {table.text(row, self.version) for row in table.rows if not _is_total(row)}:
                if re.fullmatch(r"\d{1,9}", text, re.ASCII) and int(text) > RESULTS_FORMAT:
                    raise InputError(
                        tr(
                            "{file}: it comes from a newer version of Crewcart (format {format}): update Crewcart",
                            file=table.source,
                            format=text,
                        )
                    )
        self.coded = table.find(CLASS_CODE.name)
        codes = (self._code(row) for row in table.rows[:1])
        self.topic = topic_of(next(codes, ""))
        self.required = (GROUP, *self.topic.required)
        optional = [h for h in headings(self.topic.columns) if h not in self.required and (h != NUMBER or self.coded)]
        self.columns = {h: found for h in optional if (found := table.find(h.name)) is not None}
        self.columns = {heading: self._required_column(heading) for heading in self.required} | self.columns

    def _code(self, row: Row) -> str:
        text = "" if self.coded is None else self.table.text(row, self.coded)
        try:
            return text and str(ClassCode.parse(text))
        except InputError as error:
            raise self.table.error(row, tr("Class code cannot be used: {reason}", reason=error)) from None

    def _required_column(self, heading: Quantity) -> Column:
        table = self.table
        force = table.find("Force", "F", "Applied force") if heading is NET_FORCE else None
        if force is None or table.find(*heading.names):
            return required_column(table, heading)
        for other in (column for key, column in self.columns.items() if key.key in ("friction", "slope_force")):
            if any(self._optional(row, other, "N") for row in table.rows):
                raise InputError(
                    tr(
                        "{file}: {header} could be the applied force or the net force, since there is {other} too: "
                        "add a column headed {column}",
                        file=table.source,
                        header=quoted(force.header),
                        other=quoted(other.header),
                        column=str(NET_FORCE.name),
                    )
                )
        table.notices["force"] = tr("Column {header} is read as the net force.", header=quoted(force.header))
        return force

    def reading(self) -> Job[ResultsFile]:
        table = self.table
        names = [_group_name(table.text(row, self.columns[GROUP])) for row in table.rows]
        faults, blanks, summaries, carried = [], [], [], []
        group = ""
        for index, (row, name) in enumerate(zip(table.rows, names, strict=True)):
            yield index / len(names)
            beside = {other.casefold() for other in (*names[max(0, index - 1) : index], *names[index + 1 : index + 2])}
            if self._is_summary(row, name, group, repeated=name.casefold() in beside):
                summaries.append(row)
                continue
            # A spreadsheet's merged cell names the group on its first row only.
            if name:
                self._named_rows, group = self._named_rows + 1 if name == group else 1, name
            try:
                if self.version is not None and row is table.unfinished_row:  # Crewcart writes every row in full
                    raise table.error(row, tr("the file is cut short in the middle of this row: copy it again"))
                self.trials.append(trial := self._trial(row, group))
                if trial.source != NOT_RUN and (blank := _first_blank(trial)):
                    blanks.append(str(table.error(row, _is_blank(blank.name))))
                carried += [] if name else [row]
            except InputError as error:
                faults.append(str(error))
        notices = [*table.notices.values(), *self._doubts_about_units()]
        if summaries:
            notices.append(
                tr_plural(
                    "Left out row {rows}: an average or a total is no trial.",
                    "Left out rows {rows}: an average or a total is no trial.",
                    len(summaries),
                    rows=row_numbers(summaries),
                )
            )
        if carried:
            notices.append(
                tr_plural(
                    "Row {rows} names no group, so it counts for the group above it.",
                    "Rows {rows} name no group, so they count for the group above them.",
                    len(carried),
                    rows=row_numbers(carried),
                )
            )
        notebook, revision, first = table.find("Notebook"), table.find("Revision"), table.rows[0]
        if notebook is None or revision is None:
            return ResultsFile(self.trials, faults, notices, blanks=blanks)
        stamp = table.text(first, notebook), self._optional(first, revision, "") or 0
        return ResultsFile(self.trials, faults, notices, *stamp, blanks)

    def _doubts_about_units(self) -> list[str]:
        if self.version is not None or (mass := self.columns.get(MASS)) is None:
            return []
        doubts = []
        if not mass.unit and not all(split_unit(cell) for row in self.table.rows if (cell := row.cell(mass.index))):
            doubts.append(tr("Column {header} has no unit, so it is read in kg.", header=quoted(mass.header)))
        slopes = [
            t.acceleration * t.mass / t.net_force for t in self.trials if t.acceleration and t.mass and t.net_force
        ]
        slope = statistics.median(slopes or [1])
        return doubts + [doubt for slip, doubt in _UNIT_SLIPS.items() if slip / 2 < slope < slip * 2]

    def _is_summary(self, row: Row, name: str, group: str, *, repeated: bool) -> bool:
        """A group may call itself Total or Mean, so such a row is a summary only if its numbers say so too."""
        if self.version is not None and (text := self.table.text(row, self.version)):
            return _is_total(row) and text not in map(str, range(1, RESULTS_FORMAT + 1))
        known = {column.index for heading, column in self.columns.items() if heading.unit is None}
        elsewhere = (cell for index, cell in enumerate(row.cells) if index not in known and cell[:1].isalpha())
        if any(is_summary_label(cell) and named_statistic(cell) not in (max, min) for cell in elsewhere):
            return True  # as under Trial
        if not name:  # among rows that each name their group, this is no merged cell
            return self._named_rows > 1 and self._sums_up(row, named_statistic("mean"), group, fewest=2)
        if (statistic := named_statistic(name)) is None or name == group:
            return False
        if is_summary_label(name) and not all(
            is_reading(self.table.text(row, self.columns[h])) for h in self.required[1:]
        ):
            return True
        rest = re.sub(rf"(?<!\w){re.escape(group)}(?!\w)", "", name, count=1).strip(" ()-:")
        if group and rest != name and is_summary_label(rest) and names_a_mean(rest):
            return True  # as in "B avg" under B, whatever its numbers
        if _NO_GROUP.fullmatch(name) and self.trials and not repeated:
            return True
        return self._sums_up(row, statistic, None, fewest=2 if repeated else 1)

    def _sums_up(self, row: Row, statistic: Statistic | None, group: str | None, fewest: int) -> bool:
        """Whether the row follows from one group's trials above it, or from all of them. `group` limits which."""
        above = self.trials[-_MOST_SUMMED:]
        by_group: dict[str, list[TrialRow]] = {}
        for trial in above:
            if group in (None, trial.group):
                by_group.setdefault(trial.group, []).append(trial)
        typed = {h.key: self._optional(row, self.columns[h], h.unit or "", quietly=True) for h in self.required[1:]}

        def follows(value: float | None, values: Sequence[float]) -> bool:
            held = values[:1] if len(set(values)) == 1 else []  # a total may leave the fixed mass as it is
            results = [*held, *([statistic(values)] if statistic else [])]
            return value is None or any(
                math.isclose(value, x, rel_tol=_ROUNDED, abs_tol=_half_place(value)) for x in results
            )

        return any(
            len(trials) >= fewest and all(follows(typed[key], [t.get(key) or 0.0 for t in trials]) for key in typed)
            for trials in (*by_group.values(), above)
        )

    def _trial(self, row: Row, group: str) -> TrialRow:
        table = self.table
        cells: dict[str, Any] = {}
        for heading, column in self.columns.items():
            if heading.unit is None:
                text = table.text(row, column)
                cells[heading.key] = " ".join(text.casefold().split()).rstrip(".") if heading.key in _KEYWORDS else text
            elif heading in self.required and (self.version is None or table.text(row, column)):
                cells[heading.key] = self._required(row, column, heading.unit)
            else:
                cells[heading.key] = self._optional(row, column, heading.unit)
        if not group:
            raise table.error(row, tr("Group is blank: give the group's name or number"))
        if cells.get("mass") is not None and cells["mass"] < _LIGHTEST:
            typed = quoted(table.text(row, self.columns[MASS]))
            raise table.error(row, tr("Mass cannot be {typed}: it must be above 0", typed=typed))
        cells |= {"group": group, "class_code": self._code(row)}
        if topic_of(cells["class_code"]) is not self.topic:
            raise table.error(
                row, tr("its class code is for another lesson than the first row's: give each its own file")
            )
        if cells["class_code"] and cells.get("number") not in range(1, MAX_GROUPS + 1):
            raise table.error(row, tr("Group number must be a whole number from 1 to {most}", most=MAX_GROUPS))
        if cells["class_code"] and (varied := cells.get("varied")) and varied not in _settings_of(self.topic.level):
            tasks = any_of(task.variable.key for task in self.topic.tasks)
            raise table.error(
                row,
                tr(
                    "{column} cannot be {typed}: it takes {choices}",
                    column=VARIED.name,
                    typed=quoted(varied),
                    choices=tasks,
                ),
            )
        return TrialRow("").changed(**cells)

    def _required(self, row: Row, column: Column, unit: str) -> float:
        value = self.table.number(row, column, unit)
        if value is None and (text := self.table.text(row, column)):
            raise self.table.error(
                row,
                tr("{column} is missing ({typed}): work it out and type it in", column=column.name, typed=quoted(text)),
            )
        if value is None:
            raise self.table.error(row, _is_blank(column.name))
        if abs(value) > _LARGEST:
            raise self.table.error(
                row, tr("{column} is too large: the limit is {most}", column=column.name, most=plain(_LARGEST))
            )
        return value

    def _optional(self, row: Row, column: Column, unit: str, *, quietly: bool = False) -> float | None:
        """A group's own sheet may use one of these headers for words, which must not cost it the trial."""
        with suppress(InputError):
            value = self.table.number(row, column, unit)
            if value is None or abs(value) <= _LARGEST:
                return value
        text = self.table.text(row, column)
        if not quietly and any(map(str.isdigit, text)):
            self.table.notices.setdefault(
                column.index,
                tr(
                    "In row {row}, {typed} under {header} cannot be read, so it is left blank.",
                    row=row.number,
                    typed=quoted(text),
                    header=quoted(column.header),
                ),
            )
        return None


@cache
def _settings_of(level: str) -> frozenset[str]:
    return frozenset(catalog.setup(level).settings)


def _is_blank(column: str) -> str:
    return tr("{column} is blank: work it out and type it in", column=column)


def _is_total(row: Row) -> bool:
    """A row that a spreadsheet added, in which even the format is summed."""
    return is_summary_label(row.cell(0))


def _half_place(value: float) -> float:
    """How far rounding can have moved a typed decimal such as 2.2. A whole number is taken at its word."""
    decimals = len(plain(value).partition(".")[2])
    return 0.5 * 10.0**-decimals if decimals else 0.0


def _group_name(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())[:_LONGEST_NAME]
