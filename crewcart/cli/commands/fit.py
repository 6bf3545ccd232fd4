"""The fit command."""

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
from crewcart.core.translation import in_a_row, tr, tr_in, tr_later
from crewcart.files.export import table_csv
from crewcart.files.motion import read_motion
from crewcart.files.motion_choices import MOTION_UNITS, TIME_UNITS, TIMES, VALUES, Choices
from crewcart.files.units import known_unit, seconds_in

DESCRIPTION = tr_later(
    "Measure acceleration from a motion table.\n\n"
    "It reads text, workbooks and zip archives from sensors, phones and spreadsheets, and Crewcart's own log. Position "
    "is preferred, and is fitted by a parabola. Velocity is fitted by a line. An acceleration column gives its mean. A "
    "run with a push, a coast and a stop gives each steady stretch. Where a table can be read in two ways, it asks."
)
EXAMPLE = 'fit phone.csv --column "Linear Acceleration y" --from 0.5 --to 2'
_SOURCES = {
    "position": tr_later("{column}, by its parabola"),
    "velocity": tr_later("{column}, by its line"),
    "acceleration": tr_later("{column}, by its mean"),
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help=tr("a table with time and position, velocity or acceleration")
    )
    parser.add_argument("--from", dest="start", type=options.number, metavar="T", help=tr("use samples from T seconds"))
    parser.add_argument("--to", dest="end", type=options.number, metavar="T", help=tr("use samples up to T seconds"))
    parser.add_argument(
        "--table", metavar="NAME", help=tr("a workbook's sheet or an archive's file, by name or number")
    )
    parser.add_argument(
        "--time-column", metavar="NAME", help=tr("the column of times: its header, or its number from 1")
    )
    parser.add_argument("--time-unit", type=_time_unit, metavar="UNIT", help=tr("its unit, such as ms, 30fps or 1/50s"))
    parser.add_argument("--times", choices=TIMES, help=tr("whether they count from the start, or from the row before"))
    parser.add_argument("--column", metavar="NAME", help=tr("the column to fit: its header, or its number from 1"))
    parser.add_argument("--unit", type=_unit, metavar="UNIT", help=tr("what it holds, such as cm, m/s, m/s^2 or g"))
    parser.add_argument(
        "--values", choices=VALUES, metavar="KIND", help=tr("what they are: {values}", values=in_a_row(VALUES))
    )
    parser.add_argument("--from-rest", action="store_true", help=tr("it started from rest at 0 s, as with a stopwatch"))
    options.add_json(parser)
    options.add_csv(parser, tr("write a row for each run or stretch as CSV"))


def _unit(text: str) -> str:
    if (unit := known_unit(text)) not in MOTION_UNITS:
        raise ArgumentTypeError(
            tr("it cannot be {given}: it takes {units}", given=quoted(text), units=in_a_row(MOTION_UNITS))
        )
    return str(unit)


def _time_unit(text: str) -> str:
    if seconds_in(text) is None:
        raise ArgumentTypeError(
            tr(
                "it cannot be {given}: it takes {units}, a rate such as 30fps, or a part such as 1/50s",
                given=quoted(text),
                units=in_a_row(TIME_UNITS),
            )
        )
    return known_unit(text) or text.strip()


def execute(arguments: Namespace) -> int:
    start, end = arguments.start, arguments.end
    if start is not None and end is not None and start >= end:
        raise InputError(tr("--from {start} must come before --to {end}", start=plain(start), end=plain(end)))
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
        output.print_table(
            [(tr_in("noun", "Run"), tr("Samples"), tr("Acceleration"), tr_in("source", "From")), *lines], right=[1]
        )
    for notice in notices:
        output.notice(tr("Notice: {notice}", notice=notice))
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
        source = tr(_SOURCES[fit.motion.quantity], column=fit.motion.column)
        answered = run.stretches or run.has_one_acceleration
        answer = measured(fit.acceleration, fit.uncertainty, "m/s^2") if answered else tr("not steady")
        return name, str(len(fit.motion.times)), answer, source

    if not run.stretches:
        yield line(run.motion.name, run.whole)
    for fit in run.stretches:
        yield line(
            tr(
                "{name}, {start} to {end} s",
                name=run.motion.name,
                start=trimmed(fit.span[0], 3),
                end=trimmed(fit.span[1], 3),
            ),
            fit,
        )
