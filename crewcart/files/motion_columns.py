"""What a motion table's headers say, as sensor software and pupils write them: each column's quantity and run."""

import re
from collections import Counter
from dataclasses import replace
from typing import Literal, NamedTuple

from crewcart.files.grid import name_key
from crewcart.files.summaries import names_a_mean
from crewcart.files.table import Column, Table
from crewcart.files.units import FACTORS, known_unit, without_precision

Quantity = Literal["time", "position", "velocity", "acceleration"]
UNITS: dict[Quantity, str] = {"time": "s", "position": "m", "velocity": "m/s", "acceleration": "m/s^2"}
_AXIS = r"( ?[xyz])? ?\d*"
_NAMES: dict[Quantity, re.Pattern[str]] = {
    "acceleration": re.compile(
        rf"\b(acc?[eé]l\w*|accn?[xyz]?\d*|ускорение)\b|beschleunigung|versnelling|^a{_AXIS}$|^a ?t$"
    ),
    "velocity": re.compile(
        rf"\b(v[eé]lo[cz]\w*|speeds?|vitesse|vel[xyz]?|скорость)\b|geschwindigkeit|snelheid|^v{_AXIS}$"
    ),
    "position": re.compile(
        r"\b(po[sz]i[tcçz]\w*|pos[xyz]?|dist([aâ]n\w*)?|displacement|weg|ort|strecke|afstand|путь)\b|^[xyzsd] ?\d*$"
    ),
    "time": re.compile(r"\b(times?\d*|timestamp|elapsed|zeit|temps|tiempo|tempo|tijd|seconds|время)\b|^t ?\d*$"),
}
# These say what a column is only where no column has one of the names above.
_WEAK_NAMES: dict[Quantity, re.Pattern[str]] = {
    "position": re.compile(r"\b(height|altitude|depth|höhe|hauteur|altura)\b"),
    "time": re.compile(r"\b(clock|date ?time|date and time|uhrzeit)\b"),
}
_G_FORCE = re.compile(r"g ?f ?[xyz]|t ?g ?f|g ?f ?total|g force( [xyz])?")  # Physics Toolbox
_DIFFERENCE = re.compile(
    r"\b(intervals?|intervall?[eo]?|steps?|delta|laps?|splits?|diff(eren[cz]e?s?)?|change|between|increments?|gaps?"
    r"|spacing)\b|[δ∆]|^d[txsv]$"
)
_REPEAT = re.compile(r"\b(repeat|trial|try|attempt|run|test|reading|timing|1st|2nd|3rd|mean|average|avg)\d*\b")
_FRAMES = re.compile(r"\b(frames?|ticks?)\b")
# Columns about a quantity, or worked out from it.
_OTHER = re.compile(
    r"angular|\bangle|winkel|²|\^ ?2|\*\*2|√|^1 ?/|\b(mass|masse|weight|uncertainty|error|accuracy|precision"
    r"|genauigkeit|deviation|std|squared?|sq|sqrt|root|quadrat|carré|log|ln|zone|gyro\w*|magnet\w*)\b"
)
_RUN = re.compile(r"\b(run|trial|data ?set|series|messung|essai|versuch)[ _]*#?\s*\d+\b", re.IGNORECASE)
_AFTER_UNIT = re.compile(r"[)\]]\s*([^()\[\]]+)$")
_WORD_BREAK = re.compile(r"[\s_.{}-]+|(?<=[a-z])(?=[A-Z])")
_AXIS_LETTER = re.compile(r"\b[xyz]\b|(?<=^a)[xyz]$|(?<=\bf)[xyz]$|(?<=acc)[xyz]$")


class MotionColumn(NamedTuple):
    column: Column
    run: str
    label: str  # the header without its unit and its run
    quantity: Quantity | None  # None if it is something else, or does not say
    named: bool  # its name says what it is, and not its unit alone

    @property
    def words(self) -> str:
        return _words(self.label)

    @property
    def may_be_differences(self) -> bool:
        """As in Time interval, or Distance between dots."""
        return _DIFFERENCE.search(self.words) is not None

    @property
    def may_be_average_speed(self) -> bool:
        return self.quantity == "velocity" and names_a_mean(_words(self.column.header))

    @property
    def counts_frames(self) -> bool:
        """As in Frame, or Time (s:frames), but not Frame time (ms)."""
        return _FRAMES.search(self.column.unit.casefold() or self.words) is not None

    def in_unit(self, unit: str) -> "MotionColumn":
        return self._replace(column=replace(self.column, unit=unit), quantity=quantity_of(unit))


def quantity_of(unit: str) -> Quantity | None:
    return next((quantity for quantity, base in UNITS.items() if unit in FACTORS[base]), None)


def quantity_named(text: str) -> Quantity | None:
    """In any of the languages that are known."""
    return next((quantity for quantity, pattern in _NAMES.items() if pattern.search(_words(text))), None)


def describe_columns(table: Table) -> list[MotionColumn]:
    repeated = max(Counter(name_key(column.header) for column in table.columns).values(), default=0) > 1
    return [_describe(column, use_above=repeated) for column in table.columns]


def three_axes(item: MotionColumn, columns: list[MotionColumn]) -> list[MotionColumn]:
    """The x, y and z columns of the sensor that `item` belongs to, or none."""
    pattern = _AXIS_LETTER.sub("*", item.words)
    axes = [each for each in columns if each.run == item.run and _AXIS_LETTER.sub("*", each.words) == pattern]
    return axes if len({each.words for each in axes}) == len(axes) == 3 else []


def _words(label: str) -> str:
    """
    >>> _words("seconds_elapsed"), _words("accelX"), _words("v_{x}")
    ('seconds elapsed', 'accel x', 'v x')
    """
    return _WORD_BREAK.sub(" ", label).casefold().strip()


def _describe(column: Column, *, use_above: bool) -> MotionColumn:
    run, label = _split_run(column)
    run, words = run or (column.above if use_above else ""), _words(label)
    if not column.unit:
        column = replace(column, unit="g" if _G_FORCE.fullmatch(words) else _unit_in_name(words))
    other = MotionColumn(column, run, label, None, named=False)
    if _OTHER.search(words) or re.search(r"rad|deg|°|^s(²|\^?2)$|^m(²|\^?2)", column.unit):
        return other
    by_name = quantity_named(label)
    by_unit = quantity_of(column.unit)
    if by_unit is None and any(column.unit in units for units in FACTORS.values()):
        return other  # newtons or kilograms, whatever it is called
    if column.unit in ("g", "mg") and by_name is None and not _G_FORCE.fullmatch(words):
        return other  # grams
    by_weak_name = next((quantity for quantity, pattern in _WEAK_NAMES.items() if pattern.search(words)), None)
    quantity = by_unit or by_name or by_weak_name
    if by_unit == "position" and by_name in ("velocity", "acceleration") and not _NAMES["position"].search(words):
        quantity = by_name  # Speed (cms) is no distance, so its unit will be questioned
    repeats_a_time = quantity == "time" and _REPEAT.search(words) is not None
    named = (by_name is not None or repeats_a_time) and not _DIFFERENCE.search(words) and "reaction" not in words
    return MotionColumn(column, run, label, quantity, named)


def _unit_in_name(words: str) -> str:
    """As in Milliseconds, or seconds_elapsed. A single letter is a symbol, and "in" and "min" are other words too."""
    units = (known_unit(word) for word in words.split() if len(word) > 1 and word not in ("in", "min", "second"))
    return "" if "per" in words.split() else next(filter(None, units), "")


def _split_run(column: Column) -> tuple[str, str]:
    """Vernier writes `Run 1:Time(s)`, and PASCO `Time (s) Run #1`."""
    name = column.name
    before, _, after = name.rpartition(":")
    if before.strip() and after.strip() and not any(pattern.search(_words(before)) for pattern in _NAMES.values()):
        return before.strip(), after.strip()
    suffix = _AFTER_UNIT.search(without_precision(column.header))
    if suffix and _OTHER.search(_words(suffix[1])):  # Time (s) squared
        return "", name
    run = suffix[1].strip() if suffix else match[0] if (match := _RUN.search(name)) else ""
    return run, (name.replace(run, "").strip(" :,-_") if run else "") or name
