"""Reads a motion table: picks the table, the columns and their units, and gives each run's numbers in SI units.

Where one reading is plainly right it is taken, and where two are possible a QuestionError names both.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

import numpy as np
from numpy.typing import NDArray

from crewcart.core.errors import MAX_TRIALS, InputError, quoted
from crewcart.core.jobs import Job, finish, part_of
from crewcart.core.translation import tr, tr_later, tr_plural
from crewcart.files.grid import name_key
from crewcart.files.motion_choices import Choices, QuestionError
from crewcart.files.motion_columns import MotionColumn, Quantity, three_axes
from crewcart.files.motion_meanings import at_moments, meaning_notice
from crewcart.files.motion_numbers import Floats, MotionNumbers
from crewcart.files.motion_pairs import ColumnPicker, Pair
from crewcart.files.motion_rows import reading_rows
from crewcart.files.motion_runs import TRIAL_HEADER, Indices, by_clock, by_trial, ends_in_summary
from crewcart.files.reading import errors_prefixed
from crewcart.files.sheets import Sheet, listed, open_tables
from crewcart.files.table import row_numbers
from crewcart.files.units import STANDARD_GRAVITY

_EXPECTED = ("time", "t", "position", "distance", "x", "velocity", "speed", "acceleration")
_NEAR_GRAVITY = 0.1  # as a share of it
_LEVEL = 0.2  # m/s² at rest: an axis that is tilted by about a degree
_LONGEST_NAME = 80


@dataclass(frozen=True)
class Motion:
    """One run, in SI units and in order of time."""

    name: str
    quantity: Quantity
    column: str
    times: Floats
    values: Floats
    pair: Pair | None = None  # the columns that it was read from


@dataclass(eq=False)
class MotionTable:
    path: Path
    runs: list[Motion] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def read_motion(path: Path, choices: Choices | None = None) -> MotionTable:
    return MotionFile(path).read(choices or Choices())


class MotionFile:
    """An opened file, which can be read with one set of choices after another."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = open_tables(path, _EXPECTED)
        self.sheets = self._file.sheets
        self._pickers: dict[Sheet, list[ColumnPicker]] = {}

    def read(self, choices: Choices) -> MotionTable:
        return finish(self._reading(choices))

    def preparing(self) -> Job[None]:
        """Parse every sheet, and convert the columns that need no choice, so that `read` has little left to do."""
        for index, sheet in enumerate(self.sheets):
            with suppress(InputError):  # `read` reports it
                yield from part_of(
                    self._picking(sheet), 0.6 * index / len(self.sheets), 0.6 * (index + 1) / len(self.sheets)
                )
        with suppress(InputError):
            yield from part_of(self._reading(Choices()), 0.6, 1)

    def _reading(self, choices: Choices) -> Job[MotionTable]:
        sheet = self.sheet(choices)
        found = MotionTable(self.path, notices=self._file.unused_notices([sheet]))
        pickers = self.pickers(sheet)
        if not pickers:
            raise InputError(tr("{source}: it has no rows of numbers under its header", source=sheet.source))
        usable = [picker for picker in pickers if picker.holds_motion(choices)] or pickers[:1]
        for picker in pickers:
            if picker not in usable:
                found.notices.append(
                    tr_plural(
                        "Left out row {rows}: the header above it names other columns.",
                        "Left out rows {rows}: the header above them names other columns.",
                        len(picker.numbers.rows),
                        rows=row_numbers(picker.numbers.rows),
                    )
                )
                continue
            reader = _RunReader(picker, found)
            for pair in (yield from part_of(picker.pairs(choices, found.notices, len(found.runs) + 1), 0, 0.5)):
                yield from part_of(picker.numbers.converting(pair.time), 0.5, 1)
                reader.add(pair)
            found.notices += [*picker.numbers.row_notices, *picker.table.notices.values()]
        found.notices = list(dict.fromkeys(found.notices))
        return found

    def pickers(self, sheet: Sheet) -> list[ColumnPicker]:
        """One for each header on the sheet that has numbers under it."""
        return finish(self._picking(sheet))

    def _picking(self, sheet: Sheet) -> Job[list[ColumnPicker]]:
        if sheet not in self._pickers:
            pickers = []
            for table in (yield from part_of(sheet.parsing(), 0, 0.7)):
                rows, notices = yield from part_of(reading_rows(table), 0.7, 1)
                if rows:
                    pickers.append(ColumnPicker(MotionNumbers(table, rows, notices)))
            self._pickers[sheet] = pickers
        return self._pickers[sheet]

    def sheet(self, choices: Choices) -> Sheet:
        names = [sheet.name for sheet in self.sheets]
        if choices.table is not None:
            return self._sheet_named(choices.table)
        if len(self.sheets) == 1:
            return self.sheets[0]
        # A workbook's other sheets are often notes. An archive's other tables are other sensors, so they are offered.
        if not self._file.is_archive or choices.column is not None:
            likely = [sheet for sheet in self.sheets if self._holds_motion(sheet, choices)]
            if len(likely) == 1:
                return likely[0]
        advice = tr("Choose one of {names} with --table.", names=listed(names))
        raise QuestionError(self.path, "table", tr("It holds several tables."), names, advice)

    def _sheet_named(self, wanted: str) -> Sheet:
        for spell in (str, name_key, lambda name: name_key(PurePosixPath(name).stem)):
            if len(named := [sheet for sheet in self.sheets if spell(sheet.name) == spell(wanted)]) == 1:
                return named[0]
        for number, sheet in enumerate(self.sheets, 1):
            if wanted.strip() == str(number):
                return sheet
        if not self.sheets[0].name:
            raise InputError(tr("{path}: it holds just one table, so leave out --table", path=self.path))
        names = listed([sheet.name for sheet in self.sheets])
        raise InputError(
            tr(
                "{path}: it has no table {wanted}: its tables are {names}",
                path=self.path,
                wanted=quoted(wanted),
                names=names,
            )
        )

    def _holds_motion(self, sheet: Sheet, choices: Choices) -> bool:
        try:
            return any(picker.holds_motion(choices) for picker in self.pickers(sheet))
        except InputError:
            return sheet.has_columns(_EXPECTED)


class _RunReader:
    """Adds the runs in a pair of columns to `found`, with a notice for whatever it leaves out."""

    def __init__(self, picker: ColumnPicker, found: MotionTable) -> None:
        self.columns = picker.columns
        self.numbers = picker.numbers
        self.runs = found.runs
        self.notices = found.notices

    def add(self, pair: Pair) -> None:
        times, values = self.numbers.values(pair.time), self.numbers.values(pair.motion)
        self.notices += filter(None, map(self.numbers.notice, (pair.time, pair.motion)))
        complete = ~(np.isnan(times) | np.isnan(values))
        for item, meaning in ((pair.time, pair.times), (pair.motion, pair.values)):
            self.notices += filter(None, [meaning_notice(item, meaning)])
            if meaning == "differences":
                self._refuse_gaps(item, complete)
        self._count_missing(pair, np.flatnonzero(~complete))
        if pair.motion.quantity == "acceleration":
            self._look_for_gravity(pair.motion)
        for name, rows in self._trials(pair, np.flatnonzero(complete), times, values):
            with errors_prefixed(self.numbers.table.source):
                self._add_parts(name, pair, rows, times, values)

    def _refuse_gaps(self, item: MotionColumn, complete: NDArray[np.bool_]) -> None:
        """Without one difference, every later total would be wrong."""
        known = np.flatnonzero(complete)
        if len(gaps := np.flatnonzero(np.diff(known) > 1)):
            row = self.numbers.rows[known[gaps[0]] + 1]
            raise self.numbers.table.error(
                row, tr("a reading is missing, so {label} cannot be added up", label=quoted(item.label))
            )

    def _count_missing(self, pair: Pair, incomplete: Indices) -> None:
        """Where both cells are blank, a run is only shorter than the one beside it."""
        rows = [self.numbers.rows[index] for index in incomplete]
        rows = [row for row in rows if row.cell(pair.time.column.index) or row.cell(pair.motion.column.index)]
        if rows:
            self.notices.append(
                tr_plural(
                    "In {name}, left out row {rows}, whose reading is missing.",
                    "In {name}, left out {count} missing readings: rows {rows}.",
                    len(rows),
                    rows=row_numbers(rows),
                    name=pair.name,
                )
            )

    def _look_for_gravity(self, item: MotionColumn) -> None:
        if any(word in item.words for word in ("linear", "without", "user")):
            return
        axes = [axis.in_unit(item.column.unit or "m/s^2") for axis in three_axes(item, self.columns)]
        with suppress(InputError):  # a word in another column is no reason to refuse this one
            sizes = np.sqrt(sum(np.square(self.numbers.values(axis)) for axis in axes or [item]))
            if not any(abs(size / STANDARD_GRAVITY - 1) < _NEAR_GRAVITY for size in _resting_sizes(sizes)):
                return
            name, own = quoted(item.label), _resting_sizes(self.numbers.values(item))
            if not axes:
                self.notices.append(
                    tr(
                        "Column {name} is near 9.81 m/s². If it comes from an accelerometer, it includes gravity: "
                        "subtract its reading at rest to get the acceleration of the motion.",
                        name=name,
                    )
                )
            elif max(own) > STANDARD_GRAVITY / 2:
                self.notices.append(
                    tr(
                        "Column {name} includes gravity: at rest, this sensor reads 9.81 m/s² upward. Subtract the "
                        "column's reading at rest to get the acceleration of the motion.",
                        name=name,
                    )
                )
            elif own[0] > _LEVEL:
                self.notices.append(
                    tr(
                        "This sensor feels gravity, and column {name} does not start at 0. If the sensor was tilted, "
                        "subtract the column's reading at rest to get the acceleration of the motion.",
                        name=name,
                    )
                )

    def _trials(self, pair: Pair, rows: Indices, times: Floats, values: Floats) -> Iterator[tuple[str, Indices]]:
        for item in self.columns:
            if item.quantity is None and TRIAL_HEADER.fullmatch(item.words) and item.run == pair.motion.run:
                label, labels = "", []
                for row in self.numbers.rows:  # a merged cell names the trial on its first row only
                    labels.append(label := row.cell(item.column.index) or label)
                if trials := by_trial([labels[index] for index in rows], times[rows], values[rows]):
                    for label, own in trials.items():
                        name = label if len(label) > 2 and not label.isdigit() else f"{item.label} {label}".strip()
                        yield (f"{pair.motion.run}, {name}" if pair.motion.run else name), rows[own]
                    return
        yield pair.name, rows

    def _add_parts(self, name: str, pair: Pair, rows: Indices, times: Floats, values: Floats) -> None:
        if len(name) > _LONGEST_NAME:  # a slice would lose a default name's translation
            name = name[:_LONGEST_NAME]
        if ends_in_summary(times[rows], values[rows]):
            number = self.numbers.rows[rows[-1]].number
            self.notices.append(tr("Left out row {number}: it is the sum or the average of the others.", number=number))
            rows = rows[:-1]
        times, values = times[rows], values[rows]
        if pair.times == "differences":
            times = np.cumsum(times)
        split = by_clock(times)
        if restarts := [self.numbers.rows[rows[part.min()]] for part in split.runs[1:]]:
            self.notices.append(
                tr_plural(
                    "In {name}, the time starts over at row {rows}, so each part is a run.",
                    "In {name}, the time starts over at rows {rows}, so each part is a run.",
                    len(restarts),
                    rows=row_numbers(restarts),
                    name=name,
                )
            )
        if split.reordered:
            self.notices.append(tr("In {name}, the time is out of order, so rows were sorted.", name=name))
        if strays := [self.numbers.rows[rows[index]] for index in split.strays]:
            self.notices.append(
                tr_plural(
                    "In {name}, left out row {rows}, whose time is far out of line.",
                    "In {name}, left out rows {rows}, whose times are far out of line.",
                    len(strays),
                    rows=row_numbers(strays),
                    name=name,
                )
            )
        assert pair.motion.quantity is not None
        for number, own in enumerate(split.runs, 1):
            title = name if len(split.runs) == 1 else tr_later("{name}, part {number}", name=name, number=number)
            if 0 < len(np.unique(times[own])) <= len(own) / 2:
                self.notices.append(
                    tr(
                        "In {name}, several readings share each time, and are fitted together. If they are separate "
                        "runs, add a Trial column.",
                        name=title,
                    )
                )
            samples = at_moments(times[own], values[own], pair.values)
            self.runs.append(Motion(title, pair.motion.quantity, pair.motion.label, *samples, pair))
        if len(self.runs) > MAX_TRIALS:
            raise InputError(tr("it holds too many runs: the limit is {most_trials:,}", most_trials=MAX_TRIALS))


def _resting_sizes(readings: Floats) -> tuple[float, float]:
    """At the start, which is all the rest that a drop has, and over the whole run."""
    known = readings[~np.isnan(readings)]
    return (abs(float(np.median(known[:10]))), abs(float(np.median(known)))) if len(known) else (0.0, 0.0)
