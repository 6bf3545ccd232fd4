"""Measure acceleration from a motion table.

It reads text, workbooks and zip archives from sensors, phones and spreadsheets, and Crewcart's own log. Position is
preferred, and is fitted by a parabola. Velocity is fitted by a line. An acceleration column gives its mean. A run
with a push, a coast and a stop gives each steady stretch. Where a table can be read in two ways, it asks.
"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any

from crewcart.bench.fits import measured
from crewcart.bench.measurements import METHODS, MeasuredRun, Measurement, measure_all
from crewcart.cli import options, output
from crewcart.core.errors import InputError, quoted
from crewcart.core.numbers import plain, trimmed
from crewcart.files.export import table_csv
from crewcart.files.motion import read_motion
from crewcart.files.motion_choices import MOTION_UNITS, TIME_UNITS, TIMES, VALUES, Choices
from crewcart.files.units import known_unit, seconds_in

EXAMPLE = 'fit phone.csv --column "Linear Acceleration y" --from 0.5 --to 2'


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="a table with time and position, velocity or acceleration"
    )
    parser.add_argument("--from", dest="start", type=options.number, metavar="T", help="use samples from T seconds")
    parser.add_argument("--to", dest="end", type=options.number, metavar="T", help="use samples up to T seconds")
    parser.add_argument("--table", metavar="NAME", help="a workbook's sheet or an archive's file, by name or number")
    parser.add_argument("--time-column", metavar="NAME", help="the column of times: its header, or its number from 1")
    parser.add_argument("--time-unit", type=_time_unit, metavar="UNIT", help="its unit, such as ms, 30fps or 1/50s")
    parser.add_argument("--times", choices=TIMES, help="whether they count from the start, or from the row before")
    parser.add_argument("--column", metavar="NAME", help="the column to fit: its header, or its number from 1")
    parser.add_argument("--unit", type=_unit, metavar="UNIT", help="what it holds, such as cm, m/s, m/s^2 or g")
    parser.add_argument("--values", choices=VALUES, metavar="KIND", help=f"what they are: {', '.join(VALUES)}")
    parser.add_argument("--from-rest", action="store_true", help="it started from rest at 0 s, as with a stopwatch")
    options.add_json(parser)
    options.add_csv(parser, "a row for each run or stretch")


def _unit(text: str) -> str:
    if (unit := known_unit(text)) not in MOTION_UNITS:
        raise ArgumentTypeError(f"it cannot be {quoted(text)}: it takes {', '.join(MOTION_UNITS)}")
    return str(unit)


def _time_unit(text: str) -> str:
    if seconds_in(text) is None:
        raise ArgumentTypeError(
            f"it cannot be {quoted(text)}: it takes {', '.join(TIME_UNITS)}, "
            "a rate such as 30fps, or a part such as 1/50s"
        )
    return known_unit(text) or text.strip()


def execute(arguments: Namespace) -> int:
    start, end = arguments.start, arguments.end
    if start is not None and end is not None and start >= end:
        raise InputError(f"--from {plain(start)} must come before --to {plain(end)}")
    options.refuse_overwriting([arguments.file], [arguments.csv])
    choices = Choices(**{choice.name: getattr(arguments, choice.name) for choice in fields(Choices)})
    runs, notices = measure_all(read_motion(arguments.file, choices), start, end, from_rest=arguments.from_rest)
    if arguments.csv is not None:
        headers = ("Run", "Samples", "Acceleration (m/s^2)", "Uncertainty (m/s^2)", "From (s)", "To (s)")
        rows = [
            (fit.motion.name, len(fit.motion.times), result.acceleration, result.uncertainty, *fit.span)
            for run in runs
            for fit in run.stretches or [run.whole]
            for result in [fit if run.stretches else run]
        ]
        width = len(headers) if any(run.stretches for run in runs) else 4  # only stretches need their times
        output.save(arguments.csv, table_csv(headers[:width], (row[:width] for row in rows), arguments.dialect))
    if arguments.json:
        output.print_json({"runs": list(map(_as_json, runs)), "notices": notices})
    else:
        lines = [line for run in runs for line in _lines(run)]
        output.print_table([("Run", "Samples", "Acceleration", "From"), *lines], right=[1])
    for notice in notices:
        output.notice(f"Notice: {notice}")
    return 0


def _as_json(run: MeasuredRun) -> dict[str, Any]:
    return {
        "name": run.motion.name,
        "samples": len(run.motion.times),
        "acceleration": run.acceleration,
        "uncertainty": run.uncertainty,
        "column": run.motion.column,
        "method": METHODS[run.motion.quantity],
        "stretches": [
            {"from": fit.span[0], "to": fit.span[1], "acceleration": fit.acceleration, "uncertainty": fit.uncertainty}
            for fit in run.stretches
        ],
    }


def _lines(run: MeasuredRun) -> Iterator[tuple[str, str, str, str]]:
    def line(name: str, fit: Measurement) -> tuple[str, str, str, str]:
        source = f"{fit.motion.column}, by its {METHODS[fit.motion.quantity]}"
        answered = run.stretches or run.has_one_acceleration
        answer = measured(fit.acceleration, fit.uncertainty, "m/s^2") if answered else "not steady"
        return name, str(len(fit.motion.times)), answer, source

    if not run.stretches:
        yield line(run.motion.name, run.whole)
    for fit in run.stretches:
        yield line(f"{run.motion.name}, {trimmed(fit.span[0], 3)} to {trimmed(fit.span[1], 3)} s", fit)
