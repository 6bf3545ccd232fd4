"""Options that several commands share. Each is checked as it is parsed, before any work starts.

This module loads with every start, so it imports the physics only inside the functions that need it.
"""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from crewcart.core.errors import MAX_RUN_SECONDS, InputError, quoted
from crewcart.core.numbers import as_thousands, parse_number, plain
from crewcart.core.translation import in_a_row, localized, tr, tr_later
from crewcart.files.writing import check_writable

if TYPE_CHECKING:
    from crewcart.core.commands import Plan
    from crewcart.core.simulation import Setup

_LOG_AS_CSV = tr_later("write the log as CSV")
_SMALLEST, _LARGEST = (320, 200), (7680, 4320)


def add_level(parser: ArgumentParser) -> None:
    """LEVEL and --set; `setup_from` reads them."""
    parser.add_argument("level", metavar="LEVEL", help=tr("a name from the list command, or a level file"))
    add_set(parser)


def add_set(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--set",
        dest="changes",
        action="append",
        default=[],
        type=assignment,
        metavar="KEY=VALUE",
        help=tr("change a setting (repeatable; switches are on and off)"),
    )


def add_plan(parser: ArgumentParser) -> None:
    parser.add_argument("--plan", metavar="FILE|worked", help=tr("a table of time,player,control,value, or worked"))


def add_seconds(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seconds", type=seconds, metavar="S", help=tr("stop after S seconds (default: as the level says)")
    )


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=tr("print one JSON object instead of a table"))


def add_csv(parser: ArgumentParser, what: str = _LOG_AS_CSV) -> None:
    """--csv and --dialect."""
    parser.add_argument("--csv", type=output_path, metavar="FILE", help=localized(what))
    parser.add_argument(
        "--dialect",
        type=str.lower,
        choices=("plain", "european"),
        default="plain",
        help=tr("european writes semicolons and decimal commas (default: plain)"),
    )


def add_rate(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--rate", type=_rate, metavar="HZ", help=tr("with --csv: the whole run at HZ, a divisor of 120")
    )


def add_size(parser: ArgumentParser) -> None:
    parser.add_argument("--size", type=_size, metavar="WxH", help=tr("the window's size, as in 1280x720"))


def setup_from(arguments: Namespace) -> "Setup":
    from crewcart import catalog

    return catalog.setup(arguments.level, dict(arguments.changes))


def plan_from(arguments: Namespace, setup: "Setup") -> "Plan | None":
    from crewcart.files.plans import plan_for

    return plan_for(setup, arguments.plan)


def refuse_overwriting(inputs: list[str | Path | None], outputs: list[Path | None]) -> None:
    """An output may replace an old file, but never one of the command's own inputs or other outputs."""
    taken = {_identity(path) for path in filter(None, inputs) if os.path.isfile(path)}  # noqa: PTH113
    for path in filter(None, outputs):
        if _identity(path) in taken:
            raise InputError(
                tr("cannot save {path}: this command also reads or writes that file, so use another name", path=path)
            )
        taken.add(_identity(path))


def _identity(path: str | Path) -> object:
    """One file can have several names: a.csv and A.csv are the same on Windows, a Mac or a memory stick."""
    try:
        status = Path(path).stat()
    except OSError:
        status = None
    return (status.st_dev, status.st_ino) if status and status.st_ino else os.path.realpath(path).casefold()


def output_path(text: str) -> Path:
    """The type of an option that names a file to write."""
    try:
        check_writable(Path(text))
    except InputError as error:
        raise ArgumentTypeError(str(error)) from None
    return Path(text)


def assignment(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals or not key.strip():
        raise ArgumentTypeError(tr("{given} is not KEY=VALUE, as in crew=2", given=quoted(text)))
    return key.strip(), value


def number(text: str) -> float:
    if (value := parse_number(text)) is None:
        raise ArgumentTypeError(tr("it cannot be {given}: it takes a finite number", given=quoted(text)))
    return value


def seconds(text: str) -> float:
    value = parse_number(text)
    if value is None or not 0 <= value <= MAX_RUN_SECONDS:
        raise ArgumentTypeError(
            tr(
                "it cannot be {given}: it takes 0 to {limit} seconds (2 hours)",
                given=quoted(text),
                limit=MAX_RUN_SECONDS,
            )
        )
    if (large := as_thousands(text)) and large <= MAX_RUN_SECONDS:
        raise ArgumentTypeError(
            tr(
                "{given} could mean {small} or {large}: write one of those",
                given=quoted(text),
                small=plain(value),
                large=large,
            )
        )
    return value


def _rate(text: str) -> int:
    from crewcart.core.sampler import RATES

    if (value := parse_number(text)) is None or value not in RATES:
        raise ArgumentTypeError(
            tr(
                "it cannot be {given}: it takes a divisor of 120 ({rates})",
                given=quoted(text),
                rates=in_a_row(map(str, RATES)),
            )
        )
    return int(value)


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,5}) ?[xX×] ?(\d{1,5})", text.strip(), re.ASCII)
    size = (int(match[1]), int(match[2])) if match else (0, 0)
    if not all(low <= side <= high for low, side, high in zip(_SMALLEST, size, _LARGEST, strict=True)):
        low, high = ("x".join(map(str, limit)) for limit in (_SMALLEST, _LARGEST))
        raise ArgumentTypeError(
            tr(
                "it cannot be {given}: it takes WxH from {low} to {high}, as in 1280x720",
                given=quoted(text),
                low=low,
                high=high,
            )
        )
    return size
