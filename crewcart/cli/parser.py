"""argparse in the user's language, with a wrong argument as an InputError."""

import argparse
import re
from collections.abc import Iterable
from typing import Any, NoReturn

from crewcart.cli.terminal import wrapped
from crewcart.core.errors import InputError
from crewcart.core.translation import any_of, localized, tr, tr_later
from crewcart.files.languages import language_codes

# argparse hands over its headings and faults only as finished English.
_HEADINGS = (tr_later("positional arguments"), tr_later("options"))
_FAULTS = {
    r"unrecognized arguments: (?P<given>.*)": tr_later("unrecognized arguments: {given}"),
    r"the following arguments are required: (?P<names>.*)": tr_later("the following arguments are required: {names}"),
    r"expected one argument": tr_later("expected one argument"),
    r"expected at least one argument": tr_later("expected at least one argument"),
    r"ignored explicit argument (?P<given>.*)": tr_later("ignored explicit argument {given}"),
    r"not allowed with argument (?P<name>.*)": tr_later("not allowed with argument {name}"),
    r"invalid int value: (?P<given>.*)": tr_later("it cannot be {given}: it takes a whole number"),
    r"invalid choice: (?P<given>.*) \(choose from (?P<choices>.*)\)": tr_later(
        "invalid choice: {given} (choose from {choices})"
    ),
}


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def add_usage(
        self, usage: str | None, actions: Iterable[argparse.Action], groups: Iterable[Any], prefix: str | None = None
    ) -> None:
        super().add_usage(usage, actions, groups, tr("usage:") + " " if prefix is None else prefix)

    def start_section(self, heading: str | None) -> None:
        super().start_section(tr(heading) if heading in _HEADINGS else heading)

    def _get_help_string(self, action: argparse.Action) -> str:
        return localized(action.help or "").replace("%", "%%")  # a translation may hold a percent sign

    def _split_lines(self, text: str, width: int) -> list[str]:
        return wrapped(text, width)


class Parser(argparse.ArgumentParser):
    def __init__(
        self, program: str, description: str, example: str, usage: str | None = None, *, add_help: bool = True
    ) -> None:
        # No abbreviations: they would stop working whenever an option is added.
        epilog = tr("example:") + f"\n  {example}"
        super().__init__(
            program, usage, description, epilog, formatter_class=_Formatter, allow_abbrev=False, add_help=False
        )
        if add_help:
            self.add_argument("-h", "--help", action="help", help=tr("show this help message and exit"))
        about = tr("the language: {codes} (default: the system's)", codes=any_of(language_codes()))
        self.add_argument("--lang", metavar="CODE", help=about)

    def error(self, message: str) -> NoReturn:
        raise InputError(tr("{fault} (see {command} --help)", fault=_translated(message), command=self.prog))


def _translated(message: str) -> str:
    if match := re.fullmatch(r"argument (\S+): (.*)", message, re.DOTALL):
        return tr("argument {name}: {fault}", name=match[1], fault=_translated(match[2]))
    for pattern, sentence in _FAULTS.items():
        if match := re.fullmatch(pattern, message, re.DOTALL):
            return tr(sentence, **match.groupdict())
    return message
