"""A motion table's headers, as Vernier, PASCO, Tracker and phyphox write them: which column is what, in which run."""

import re
from collections import Counter
from typing import Literal, NamedTuple

from crewcart.core.errors import InputError
from crewcart.files.grid import name_key
from crewcart.files.table import Column, Table
from crewcart.files.units import FACTORS

Quantity = Literal["time", "position", "velocity", "acceleration"]
UNITS: dict[Quantity, str] = {"time": "s", "position": "m", "velocity": "m/s", "acceleration": "m/s^2"}
_AXIS = r"([ _]?\{?[xyz]\}?)?[ _]?\d*"
_NAMES: dict[Quantity, re.Pattern[str]] = {
    "acceleration": re.compile(rf"acc[eé]l|acel|beschleunigung|versnelling|\bacc|^a{_AXIS}$"),
    "velocity": re.compile(rf"velo[cz]|speed|geschwindigkeit|vitesse|snelheid|\bvel\b|^v{_AXIS}$"),
    "position": re.compile(r"posi[tcçz]|\bpos\b|dist[aâ]n|displacement|\b(weg|ort|strecke)\b|^[xyzsd][ _]?\d*$"),
    "time": re.compile(r"\b(time|zeit|temps|tiempo|tempo|tijd|seconds)|^t[ _]?\d*$"),
}
_OTHER = re.compile(r"angular|angle|winkel|\bdate\b|\b(mass|masse|weight)\b|uncertainty|\berror\b")
_RUN = re.compile(r"\b(run|trial|data ?set|series|messung|essai|versuch)[ _]*#?\s*\d+\b", re.IGNORECASE)
_AFTER_UNIT = re.compile(r"[)\]]\s*([^()\[\]]+)$")


class MotionColumn(NamedTuple):
    column: Column
    run: str
    label: str  # the header without its unit and its run
    quantity: Quantity
    named: bool  # its name says what it is, and not its unit alone


def find_runs(table: Table) -> list[tuple[str, MotionColumn, list[MotionColumn]]]:
    """Each run's name, its time column and its motion columns."""
    repeated = max(Counter(name_key(column.header) for column in table.columns).values(), default=0) > 1
    one_title = len({column.above for column in table.columns} - {""}) == 1
    known = [item for column in table.columns if (item := _recognize(column, use_above=repeated))]
    times = [item for item in known if item.quantity == "time"]
    # "Time (s)" beats a wall clock's "Time" beside it.
    times = [t for t in times if t.named and t.column.unit] or [t for t in times if t.named] or times
    motions = [item for item in known if item.quantity != "time"]
    if not times or not motions:
        missing = (
            "position, velocity or acceleration column, such as Position (m)" if times else "column such as Time (s)"
        )
        raise InputError(f"{table.path}: a motion table needs a {missing}; its columns are {table.listed_headers}")
    grouped: dict[tuple[MotionColumn, str], list[MotionColumn]] = {}
    for item in motions:
        own = [time for time in times if time.run == item.run] or times
        time = next((time for time in reversed(own) if time.column.index < item.column.index), own[0])
        grouped.setdefault((time, item.run), []).append(item)
    runs = []
    for number, ((time, run), members) in enumerate(grouped.items(), 1):
        title = members[0].column.above if one_title and len(grouped) == 1 else ""
        runs.append(((run or time.run or title or f"Run {number}")[:80], time, members))
    return runs


def _recognize(column: Column, *, use_above: bool) -> MotionColumn | None:
    run, label = _split_run(column)
    words = label.casefold()
    if _OTHER.search(words) or re.search(r"rad|deg|°", column.unit):
        return None
    by_name = next((quantity for quantity, pattern in _NAMES.items() if pattern.search(words)), None)
    by_unit = next((quantity for quantity, unit in UNITS.items() if column.unit in FACTORS[unit]), None)
    if by_unit is None and any(column.unit in units for units in FACTORS.values()):
        return None  # newtons or kilograms, whatever it is called
    quantity = by_unit or by_name
    if quantity is None:
        return None
    return MotionColumn(column, run or (column.above if use_above else ""), label, quantity, by_name is not None)


def _split_run(column: Column) -> tuple[str, str]:
    """Vernier writes `Run 1:Time(s)`, and PASCO `Time (s) Run #1`."""
    name = column.name
    before, _, after = name.rpartition(":")
    if before.strip() and after.strip() and not any(pattern.search(before.casefold()) for pattern in _NAMES.values()):
        return before.strip(), after.strip()
    suffix = _AFTER_UNIT.search(column.header[:200])
    run = suffix[1].strip() if suffix else match[0] if (match := _RUN.search(name)) else ""
    return run, (name.replace(run, "").strip(" :,-_") if run else "") or name
