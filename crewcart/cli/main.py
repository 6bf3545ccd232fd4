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
from typing import NoReturn, TextIO

from crewcart.cli import commands
from crewcart.cli.options import add_size
from crewcart.cli.window import Window
from crewcart.core.errors import InputError, quoted
from crewcart.core.translation import tr
from crewcart.core.version import VERSION
from crewcart.files.languages import follow_languages, switch_language, system_languages
from crewcart.files.preferences import preferred_language

BAD_INPUT = 2
UNEXPECTED = 70
_INTERRUPTED = 130
_PIPE_CLOSED = 141


class _Parser(argparse.ArgumentParser):
    def __init__(
        self, program: str, description: str | None, epilog: str, usage: str | None = None, *, add_help: bool = True
    ) -> None:
        # No abbreviations: they would stop working whenever an option is added.
        super().__init__(
            program,
            usage,
            description,
            epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
            add_help=add_help,
        )
        self.add_argument("--lang", metavar="CODE", help=tr("the language: en, es, fr or zh (default: the system's)"))

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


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
        print("crewcart: cannot write the output: the disk is full", file=sys.stderr)
        return BAD_INPUT
    import traceback

    place = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{Path(place.filename).name}, line {place.lineno}"
    print(f"crewcart: unexpected error in {where}: {type(error).__name__}: {error}", file=sys.stderr)
    return UNEXPECTED


def command_names() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))


def _take_language(program: str, argv: Sequence[str]) -> list[str]:
    """Switch to it before anything is said, even --help. Returns the other arguments."""
    follow_languages([preferred_language(), *system_languages()])
    given, others = _Parser(program, None, "", add_help=False).parse_known_args(argv)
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
        close = difflib.get_close_matches(name.lower(), names, n=1)
        guess = f" (did you mean {close[0]}?)" if close else ""
        raise InputError(f"there is no command {quoted(name)}{guess}: the commands are {', '.join(names)}")
    command = import_module(f"{commands.__name__}.{name}")
    parser = _Parser(f"{program} {name}", command.__doc__, f"example:\n  {program} {command.EXAMPLE}")
    command.add_arguments(parser)
    arguments = parser.parse_intermixed_args(argv[1:], argparse.Namespace(load_window=load_window))
    status: int = command.execute(arguments)
    return status


def _title_parser(program: str, *, with_commands: bool) -> _Parser:
    listing = "".join(f"  {name:<10}{_summary(name)}\n" for name in command_names()) if with_commands else ""
    parser = _Parser(
        program,
        "A couch game for 1-4 players that is also an honest physics instrument.\n"
        f"With no command, it opens the title screen.\n\ncommands (each has its own --help):\n{listing}",
        f"example:\n  {program} run delivery --set crew=2 --plan worked",
        f"{program} [COMMAND ...]",
    )
    parser.add_argument("--version", action="version", version=f"crewcart {VERSION}")
    add_size(parser)
    return parser


def _summary(name: str) -> str:
    return (import_module(f"{commands.__name__}.{name}").__doc__ or "").partition("\n")[0]
