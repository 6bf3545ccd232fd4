"""What commands print. Results go to standard output; notices go to standard error, so that JSON stays whole."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from crewcart.bench.result import Result
from crewcart.cli.terminal import terminal_width
from crewcart.core.channels import Channel
from crewcart.core.errors import InputError
from crewcart.core.numbers import MINUS, fixed, plain, visible_decimals
from crewcart.core.run import Run
from crewcart.core.settings import Value
from crewcart.core.simulation import RUNNING
from crewcart.core.translation import local_number, localized, tr, tr_in
from crewcart.files.export import run_csv
from crewcart.files.writing import write_atomic

_SHOWN_EVENTS = 12
_FEW_BODIES = 2


def print_json(data: object) -> None:
    print(json.dumps(data, allow_nan=False))


def print_table(rows: Iterable[Sequence[str]], right: Sequence[int] = (), indent: str = "") -> None:
    """Columns lined up; those numbered in `right` are flush right. A header is just the first row."""
    cells = [[localized(cell).replace(MINUS, "-") for cell in row] for row in rows]
    widths = [max(map(terminal_width, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        gaps = (" " * (width - terminal_width(cell)) for cell, width in zip(row, widths, strict=True))
        padded = (gap + row[i] if i in right else row[i] + gap for i, gap in enumerate(gaps))
        print((indent + "  ".join(padded)).rstrip())


def notice(text: str) -> None:
    with suppress(OSError):  # a closed pipe must not keep the next file from being saved
        print(localized(text), file=sys.stderr)


def save(path: Path, data: bytes) -> None:
    write_atomic(path, data)
    notice(tr("Saved {path}", path=path))


def shown(value: Value | None) -> str:
    """A setting, metric or detail in a table: up to six significant digits, never with an exponent."""
    if value is None or isinstance(value, str):
        return tr_in("no value", "none") if value is None else value
    return local_number(typed(value))


def typed(value: Value) -> str:
    """The same as it is typed in a command, in any language."""
    if isinstance(value, str):
        return value
    return plain(float(f"{round(value, 9):.6g}") if abs(value) < 1e5 else round(value, 1))


def check_csv_options(arguments: Namespace) -> None:
    if arguments.rate is not None and arguments.csv is None:
        raise InputError(tr("--rate sets how often the CSV is sampled: add --csv FILE"))


def report_run(run: Run, arguments: Namespace, notices: Sequence[str] = (), idle: int | None = None) -> None:
    """Write the CSV and print the result, for commands with --csv, --dialect, --rate and --json."""
    if arguments.csv is not None:
        save(arguments.csv, run_csv(run, arguments.dialect, arguments.rate))
        if arguments.rate is None and run.dropped_samples and run.sim.solver_samples() is None:
            notice(
                tr("The log keeps its newest {count:,} samples. For the whole run, add --rate 20.", count=len(run.log))
            )
    result = Result.of(run, notices)
    if arguments.json:
        print_json(result.to_dict())
    else:
        _print_result(result, run, idle)
    for warning in result.warnings:
        notice(tr("Warning: {warning}", warning=warning))


def _print_result(result: Result, run: Run, idle: int | None) -> None:
    if result.outcome == RUNNING:
        print(tr("{level}: still running at {seconds} s", level=result.level, seconds=fixed(result.time, 3)))
    else:
        print(
            tr(
                "{level}: {outcome} at {seconds} s",
                level=result.level,
                outcome=result.outcome,
                seconds=fixed(result.time, 3),
            )
        )
    declared = run.setup.settings.declared
    changed = [f"{key}={typed(value)}" for key, value in result.settings.items() if value != declared[key].default]
    changed += [] if idle is None else [f"--idle {idle}"]
    if changed:
        print(tr("with {settings}", settings=" ".join(changed)))
    units = run.sim.metric_units
    metrics = [
        (key, shown(value), "" if value is None else units.get(key, "")) for key, value in result.metrics.items()
    ]
    _print_section(tr("Metrics"), metrics, right=[1])
    _print_final_values(result, run)
    events = [
        (
            f"{fixed(event.time, 3)} s",
            event.kind,
            " ".join(f"{key}={typed(item)}" for key, item in event.details.items()),
        )
        for event in run.events[-_SHOWN_EVENTS:]
    ]
    cut = len(run.events) > len(events)
    title = (
        tr("Events (the last {shown} of {total}; --json has all)", shown=len(events), total=len(run.events))
        if cut
        else tr("Events")
    )
    _print_section(title, events, right=[0])
    _print_section(tr("Provenance"), list(result.provenance.items()), right=[])


def _print_final_values(result: Result, run: Run) -> None:
    """Of many bodies, only the first's."""
    bodies = [body for body in run.sim.free_bodies() if body.channels]
    title, channels = tr("Final values"), list(run.channels)
    if len(bodies) > _FEW_BODIES:
        title = tr("Final values: {body} (--json has every body)", body=bodies[0].name)
        channels = [channel for channel in channels if channel.key in bodies[0].channels]
    rows = [(channel.label, _final_value(channel, result.final[channel.key]), channel.unit) for channel in channels]
    _print_section(title, rows, right=[1])


def _final_value(channel: Channel, value: float) -> str:
    return fixed(value, visible_decimals(value, max(3, channel.decimals) if channel.decimals else 0))


def _print_section(title: str, rows: Sequence[Sequence[str]], right: Sequence[int]) -> None:
    if rows:
        print(f"\n{title}")
        print_table(rows, right, indent="  ")
