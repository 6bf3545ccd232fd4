"""The command line: picks the command, and turns bad input into one message and exit status 2."""

import argparse
import difflib
import errno
import io
import os
import pkgutil
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import TextIO

from crewcart.cli import commands
from crewcart.cli.options import add_size
from crewcart.cli.parser import Parser
from crewcart.cli.terminal import paragraphs
from crewcart.cli.window import UNEXPECTED, Window
from crewcart.core.errors import InputError, quoted
from crewcart.core.translation import in_a_row, tr
from crewcart.core.version import VERSION
from crewcart.files.languages import follow_languages, switch_language, system_languages
from crewcart.files.preferences import preferred_language

BAD_INPUT = 2
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: Sequence[str], load_window: Callable[[], Window]) -> int:
    _set_output_encoding()
    try:
        try:
            return _dispatch(argv, load_window)
        finally:  # --help leaves by SystemExit
            for stream in filter(None, (sys.stdout, sys.stderr)):
                stream.flush()
    except InputError as error:
        print(f"crewcart: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as error:
        if _is_closed_pipe(error):
            _drop_output(sys.stdout, sys.stderr)
            return _PIPE_CLOSED
        if sys.flags.dev_mode:
            raise
        return _report_unexpected(error)


def _set_output_encoding() -> None:
    """Pipes and files get UTF-8. Python's choice on Windows is a code page, which lacks most of the world's letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=stream.encoding if chosen else "utf-8", errors="replace")


def _is_closed_pipe(error: Exception) -> bool:
    """Windows calls writing to one an invalid argument."""
    invalid_write = isinstance(error, OSError) and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (invalid_write and sys.platform == "win32")


def _drop_output(*streams: TextIO | None) -> None:
    """Or Python would try to write it again as it exits, and complain."""
    for stream in filter(None, streams):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _report_unexpected(error: Exception) -> int:
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        _drop_output(sys.stdout)
        print("crewcart:", tr("cannot write the output: the disk is full"), file=sys.stderr)
        return BAD_INPUT
    import traceback

    place = traceback.extract_tb(error.__traceback__)[-1]
    fault = f"{type(error).__name__}: {error}"
    message = tr(
        "unexpected error in {file}, line {line}: {fault}",
        file=Path(place.filename).name,
        line=place.lineno,
        fault=fault,
    )
    print("crewcart:", message, file=sys.stderr)
    return UNEXPECTED


def command_names() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))


def _take_language(program: str, argv: Sequence[str]) -> list[str]:
    """Switch to it before anything is said, even --help. Returns the other arguments."""
    follow_languages([preferred_language(), *system_languages()])
    given, others = Parser(program, "", "", add_help=False).parse_known_args(argv)
    if given.lang is not None:
        switch_language(given.lang)
    return others


def _dispatch(argv: Sequence[str], load_window: Callable[[], Window]) -> int:
    program = "python game.py" if sys.argv[0].endswith("game.py") else "crewcart"
    argv = _take_language(program, argv)
    if argv and argv[0] == "help":
        argv = [*argv[1:2], "--help"]
    if not argv or argv[0].startswith("-"):
        parser = _title_parser(program, with_commands="--help" in argv or "-h" in argv)
        size = parser.parse_args(argv).size
        load_window().open_title(size)
        return 0
    name = argv[0]
    if name not in (names := command_names()):
        if close := difflib.get_close_matches(name.lower(), names, n=1):
            raise InputError(
                tr(
                    "there is no command {name} (did you mean {close}?): the commands are {names}",
                    name=quoted(name),
                    close=close[0],
                    names=in_a_row(names),
                )
            )
        raise InputError(
            tr("there is no command {name}: the commands are {names}", name=quoted(name), names=in_a_row(names))
        )
    command = import_module(f"{commands.__name__}.{name}")
    parser = Parser(f"{program} {name}", paragraphs(_description(name)), f"{program} {command.EXAMPLE}")
    command.add_arguments(parser)
    arguments = parser.parse_intermixed_args(argv[1:], argparse.Namespace(load_window=load_window))
    status: int = command.execute(arguments)
    return status


def _title_parser(program: str, *, with_commands: bool) -> Parser:
    listing = (
        "".join(f"  {name:<10}{_description(name).splitlines()[0]}\n" for name in command_names())
        if with_commands
        else ""
    )
    parser = Parser(
        program,
        "\n".join(
            [
                tr("A couch game for 1-4 players that is also an honest physics instrument."),
                tr("With no command, it opens the title screen."),
                "",
                tr("commands (each has its own --help):"),
                listing,
            ]
        ),
        f"{program} run delivery --set crew=2 --plan worked",
        f"{program} [COMMAND ...]",
    )
    parser.add_argument(
        "--version", action="version", version=f"crewcart {VERSION}", help=tr("show the version and exit")
    )
    add_size(parser)
    return parser


def _description(name: str) -> str:
    return tr(import_module(f"{commands.__name__}.{name}").DESCRIPTION)
