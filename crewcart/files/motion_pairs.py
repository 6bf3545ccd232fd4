"""Picks each run's motion column and its time column, with their units, or asks."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from crewcart.core.errors import InputError, quoted
from crewcart.core.jobs import Job
from crewcart.core.numbers import pretty_unit
from crewcart.core.translation import in_a_row, sentences, tr, tr_later
from crewcart.files.cells import cell_number, is_reading
from crewcart.files.clocks import is_clock
from crewcart.files.grid import name_key
from crewcart.files.motion_choices import Choices, QuestionError, Topic
from crewcart.files.motion_columns import UNITS, MotionColumn, Quantity, describe_columns, quantity_of, three_axes
from crewcart.files.motion_meanings import meaning_of_times, meaning_of_values
from crewcart.files.motion_numbers import Floats, MotionNumbers
from crewcart.files.sheets import listed
from crewcart.files.units import FACTORS, known_unit

_PREFERENCE: tuple[Quantity, ...] = ("position", "velocity", "acceleration")
_MANY_MG = 30  # no cart in a classroom reaches as many m/s²
_UNIT_IN_TITLE = re.compile(r"(?:\b(?:in|en|units?(?: are| is|:| =)?) |[(\[])([^\s,;()\[\]]{1,20})", re.IGNORECASE)
_USUAL_UNITS = ("m", "cm", "mm", "m/s", "m/s^2", "g", "mg")


class Pair(NamedTuple):
    name: str  # the run's
    time: MotionColumn
    motion: MotionColumn
    times: str  # what their numbers stand for, as in `Choices`
    values: str


class ColumnPicker:
    def __init__(self, numbers: MotionNumbers) -> None:
        self.numbers = numbers
        self.table = numbers.table
        self.columns = [self._described_by_cells(item) for item in describe_columns(self.table)]

    def _described_by_cells(self, item: MotionColumn) -> MotionColumn:
        """Cells such as 12 cm or 10:15:30 say what a column is, where its header does not."""
        if item.quantity is not None or item.column.unit:
            return item
        if any(map(is_clock, self.numbers.first_cells(item))):
            return item._replace(quantity="time")
        return item if self.table.has_header else item._replace(quantity=quantity_of(self.numbers.unit_in_cells(item)))

    def holds_motion(self, choices: Choices) -> bool:
        times = self._matching(choices.time_column) if choices.time_column else self._of("time")
        return bool(times and (self._matching(choices.column) if choices.column else self._of(*_PREFERENCE)))

    def pairs(self, choices: Choices, notices: list[str], first_number: int = 1) -> Job[list[Pair]]:
        """Unless a column is chosen, position is preferred, then velocity."""
        times = self._times(choices)
        motions = self._motions(choices, {time.column.index for time in times})
        runs: dict[tuple[tuple[MotionColumn, ...], str], list[MotionColumn]] = {}
        for item in motions:
            runs.setdefault((self._times_beside(item, times), item.run), []).append(item)
        titles = {item.column.above for item in self.columns} - {""}
        pairs = []
        for number, ((own_times, run), members) in enumerate(runs.items(), first_number):
            time = self._one_time(own_times)
            title = members[0].column.above if len(titles) == len(runs) == 1 else ""
            name = (run or time.run or title)[:80] or tr_later("Run {number}", number=number)
            if motion := (yield from self._one_motion(members, choices)):
                time, motion = (self._with_unit_from_title(item, notices) for item in (time, motion))
                meanings = (
                    meaning_of_times(time, self.numbers, choices),
                    meaning_of_values(motion, self.numbers, choices),
                )
                pairs.append(Pair(name, time, motion, *meanings))
            else:
                notices.append(tr("Left out {name}: its columns are empty or never change.", name=name))
        if not pairs:
            raise InputError(
                tr(
                    "{source}: its motion columns are empty or never change, so there is nothing to fit: check the "
                    "sensor, or name a column with --column",
                    source=self.table.source,
                )
            )
        stated = {item.column.index: item.column.unit for item in self.columns}
        for item in (item for pair in pairs for item in (pair.time, pair.motion)):
            if stated[item.column.index] not in ("", item.column.unit):
                unit = pretty_unit(item.column.unit)
                notices.append(
                    tr("Column {header} is read in {unit}, as you asked.", header=quoted(item.column.header), unit=unit)
                )
        if choices.time_column is None:
            notices += self._unused_times(pairs[0].time, {time.column.index for own, _ in runs for time in own})
        return pairs

    def _unused_times(self, taken: MotionColumn, used: set[int]) -> list[str]:
        """Such as the repeated timings beside their average."""
        unused = [item for item in self._of("time") if item.column.index not in used and not item.may_be_differences]
        headers = (item.column.header for item in unused if not self.numbers.is_wall_clock(item))
        if not (names := [header for header in headers if header != taken.column.header]):
            return []
        return [
            tr(
                "Took the times from {header}, and left out {names}.",
                header=quoted(taken.column.header),
                names=listed(names),
            )
        ]

    def _with_unit_from_title(self, item: MotionColumn, notices: list[str]) -> MotionColumn:
        """As in "All distances in cm". A title that does not name the column may be about something else."""
        if item.column.unit or self.numbers.unit_in_cells(item) or any(map(is_clock, self.numbers.first_cells(item))):
            return item
        base, name = UNITS[item.quantity or "time"], quoted(item.label)
        found = {
            unit: title
            for title in self.table.titles
            for word in _UNIT_IN_TITLE.findall(title)
            if (unit := known_unit(word.rstrip(".:"))) and unit in FACTORS[base]
        }
        if not found.keys() - {base}:
            return item
        (unit, title), *others = found.items()
        if not others and re.search(rf"\b(all|{re.escape(item.words)}s?)\b", title.casefold()):
            notices.append(
                tr(
                    "Column {name} is read in {unit}, as the text above the table says.",
                    name=name,
                    unit=pretty_unit(unit),
                )
            )
            return item.in_unit(unit)
        topic: Topic = "time_unit" if item.quantity == "time" else "unit"
        answers = list(dict.fromkeys([*found, base]))
        question = tr(
            "Column {name} has no unit, and the text above the table speaks of {found}.", name=name, found=listed(found)
        )
        advice = tr(
            "Choose one of {answers} with {option}.", answers=listed(answers), option="--" + topic.replace("_", "-")
        )
        raise QuestionError(self.table.source, topic, question, answers, advice)

    def _of(self, *quantities: Quantity) -> list[MotionColumn]:
        return [item for item in self.columns if item.quantity in quantities]

    def _matching(self, wanted: str) -> list[MotionColumn]:
        """By whole header, else by number, else by name, which each run may have."""
        key = name_key(wanted)
        return (
            [item for item in self.columns if key == name_key(item.column.header)]
            or [item for item in self.columns if wanted.strip() == str(item.column.index + 1)]
            or [item for item in self.columns if key in (name_key(item.label), name_key(item.column.name))]
        )

    def _chosen(self, wanted: str) -> list[MotionColumn]:
        if found := self._matching(wanted):
            return found
        raise InputError(
            tr(
                "{source}: it has no column {wanted}: give a number from 1 to {last}, or one of {headers}",
                source=self.table.source,
                wanted=quoted(wanted),
                last=self.columns[-1].column.index + 1,
                headers=self.table.listed_headers,
            )
        )

    def _times(self, choices: Choices) -> list[MotionColumn]:
        if choices.time_column is not None:
            times = self._chosen(choices.time_column)
        else:
            taken = self._matching(choices.column) if choices.column else []
            times = [item for item in self._of("time") if item not in taken]
            times = [item for item in times if any(map(is_reading, self.numbers.first_cells(item)))] or times
            if not times and self._of(*_PREFERENCE):
                times = [item for item in self.columns if item.counts_frames and item not in taken]
            if not times:
                raise self._ask_among_all("time_column", tr("No column is headed as a time, such as Time (s)."))
            # Elapsed time beats a clock, and "Time (s)" beats a bare "Time", or another duration beside it.
            ranks = [(not self.numbers.is_wall_clock(item), item.named, bool(item.column.unit)) for item in times]
            best = max(ranks)
            times = [item for item, rank in zip(times, ranks, strict=True) if rank == best]
        if choices.time_unit is not None:
            times = [item._replace(column=replace(item.column, unit=choices.time_unit)) for item in times]
        return [item._replace(quantity="time") for item in times]

    def _motions(self, choices: Choices, times: set[int]) -> list[MotionColumn]:
        if choices.column is not None:
            motions = [item for item in self._chosen(choices.column) if item.column.index not in times]
            if not motions:
                question = tr("Column {column} cannot be both the time and the motion.", column=quoted(choices.column))
                raise self._ask_among_all("column", question)
        else:
            motions = [item for item in self._of(*_PREFERENCE) if item.column.index not in times]
            if not motions:
                question = tr("No column is headed as a position, a velocity or an acceleration, such as Position (m).")
                raise self._ask_among_all("column", question, times)
            if choices.unit is not None:
                quantity = quantity_of(choices.unit)
                motions = [item for item in motions if item.quantity == quantity or self._is_bare(item)] or motions
        if choices.unit is not None:
            return [item.in_unit(choices.unit) for item in motions]
        return [item._replace(quantity=item.quantity or quantity_of(item.column.unit)) for item in motions]

    def _is_bare(self, item: MotionColumn) -> bool:
        """A phone or a micro:bit heads its accelerations x, y and z. Video analysis has no z, and means positions."""
        if item.column.unit or item.words not in ("x", "y", "z") or self.numbers.unit_in_cells(item):
            return False
        return bool(three_axes(item, self.columns)) or any("(source" in time.label for time in self._of("time"))

    def _times_beside(self, item: MotionColumn, times: list[MotionColumn]) -> tuple[MotionColumn, ...]:
        """The nearest time columns of its run: on its left, unless the table puts each time after its motion."""
        own = [time for time in times if time.run == item.run] or times
        if len(own) == 1:
            return (own[0],)
        motions = [each.column.index for each in self._of(*_PREFERENCE)]
        left = [time for time in reversed(own) if time.column.index < item.column.index]
        right = [time for time in own if time.column.index > item.column.index]
        side = (right or left) if motions and motions[0] < times[0].column.index else (left or right)
        nearest = side[0].column.index
        if side is left:
            fence = max((index for index in motions if index < nearest), default=-1)
            return tuple(time for time in reversed(side) if time.column.index > fence)
        fence = min((index for index in motions if index > nearest), default=side[-1].column.index + 1)
        return tuple(time for time in side if time.column.index < fence)

    def _one_time(self, times: Sequence[MotionColumn]) -> MotionColumn:
        first = self.numbers.values(times[0]) if times[1:] else None
        if first is None or all(np.allclose(self.numbers.values(time), first, equal_nan=True) for time in times[1:]):
            return times[0]
        raise self._ask("time_column", tr("Several columns could be the time."), times)

    def _one_motion(self, columns: list[MotionColumn], choices: Choices) -> Job[MotionColumn | None]:
        if choices.column is not None:
            for item in columns:
                self._check_unit(item)
        for named in (True, False):
            for quantity in _PREFERENCE:
                alike = [item for item in columns if (item.quantity, item.named) == (quantity, named)]
                for item in alike:
                    if not self._is_bare(item):
                        self._check_unit(item)
                for item in alike:
                    yield from self.numbers.converting(item)
                if changing := [item for item in alike if len(np.unique(self._filled(item))) > 1]:
                    return self._only(changing)
        # Nothing changes. A steady acceleration is still a measurement, and so are even steps and a chosen column.
        asked = choices.column is not None or choices.values == "differences"
        steady = [item for item in columns if asked or item.quantity == "acceleration" or item.may_be_differences]
        steady = [item for item in steady if len(self._filled(item))]
        return self._only([item for item in steady if self._filled(item).any()] or steady[:1]) if steady else None

    def _filled(self, item: MotionColumn) -> Floats:
        values = self.numbers.values(item)
        return values[~np.isnan(values)]

    def _only(self, columns: list[MotionColumn]) -> MotionColumn:
        if len(columns) > 1:
            bare = tr("They have no unit, so also say what they hold with --unit.") if self._is_bare(columns[0]) else ""
            raise self._ask("column", tr("Several columns could be the motion."), columns, bare)
        item = columns[0]
        self._check_unit(item)
        if item.quantity == "acceleration" and not item.column.unit and self._counts_in_g(item):
            question = tr(
                "Column {label} has no unit, and could be in m/s², in g or in thousandths of g.",
                label=quoted(item.label),
            )
            advice = tr("Say which with --unit m/s^2, --unit g or --unit mg.")
            raise QuestionError(self.table.source, "unit", question, ["m/s^2", "g", "mg"], advice)
        return item

    def _counts_in_g(self, item: MotionColumn) -> bool:
        """A micro:bit gives large whole numbers, and an Arduino's level sensor gives 1 on its z axis."""
        values = self._filled(item)
        if (values % 1 == 0).all() and np.median(np.abs(values)) >= _MANY_MG and not self.numbers.unit_in_cells(item):
            return True
        upward = [axis for axis in three_axes(item, self.columns) if axis != item and axis.words.endswith("z")]
        sizes = [abs(cell_number(cell) or 0) for axis in upward for cell in self.numbers.first_cells(axis)]
        return bool(sizes) and any(abs(float(np.median(sizes)) / one_g - 1) < 0.1 for one_g in (1, 1000))

    def _check_unit(self, item: MotionColumn) -> None:
        name, unit = quoted(item.column.header), item.column.unit
        if self._is_bare(item):
            question = tr("Column {name} has no unit, and could be a position or an acceleration.", name=name)
        elif item.quantity in (None, "time"):
            question = tr(
                "Column {name} does not say whether it is a position, a velocity or an acceleration.", name=name
            )
        elif unit and unit not in (accepted := FACTORS[UNITS[item.quantity or "time"]]):
            question = tr(
                "Column {name} cannot be in {unit}: it takes {accepted}.",
                name=name,
                unit=quoted(unit),
                accepted=in_a_row(accepted),
            )
        else:
            return
        advice = tr("Say what it holds with --unit, as in --unit m, --unit m/s, --unit m/s^2 or --unit g.")
        raise QuestionError(self.table.source, "unit", question, _USUAL_UNITS, advice)

    def _ask_among_all(self, topic: Topic, question: str, taken: set[int] | None = None) -> QuestionError:
        free = [item for item in self.columns if item.column.index not in (taken or ())]
        if self.table.has_header:
            return self._ask(topic, question, free)
        question = tr("It has no header, so the time column, the motion column and their units must be chosen.")
        advice = tr(
            "Its first row of numbers is {cells}. Count columns from 1, as in --time-column 1 --time-unit ms --column "
            "2 --unit cm.",
            cells=listed(self.numbers.rows[0].cells),
        )
        return QuestionError(self.table.source, topic, question, [item.label for item in free], advice)

    def _ask(self, topic: Topic, question: str, columns: Sequence[MotionColumn], more: str = "") -> QuestionError:
        spellings = ([item.label for item in columns], [item.column.header for item in columns])
        numbers = [str(item.column.index + 1) for item in columns]
        answers = next((names for names in spellings if len(set(map(name_key, names))) == len(names)), numbers)
        option = "--time-column" if topic == "time_column" else "--column"
        advice = tr("Choose one of {answers} with {option}.", answers=listed(answers), option=option)
        if answers is numbers:
            advice = tr(
                "Some have the same header, so choose one by its number with {option}: {numbers}.",
                option=option,
                numbers=listed(numbers),
            )
        return QuestionError(self.table.source, topic, question, answers, sentences(advice, more))
