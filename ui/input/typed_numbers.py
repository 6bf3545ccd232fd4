"""Numbers in fields: shown with the language's decimal mark, and typed with either."""

import re
from collections.abc import Callable

from crewcart.core.errors import InputError, quoted
from crewcart.core.numbers import MINUS, parse_number, plain
from crewcart.core.settings import Setting, Value
from crewcart.core.translation import language, local_number, tr

# An input method types full-width marks and digits, which \d matches too.
_GROUPED = {
    mark: re.compile(rf"[+＋\-−－]?(?![0０])\d{{1,3}}[{groups}]\d{{3}}")
    for mark, groups in ((".", ",，"), (",", ".．。"))
}


def field_number(value: float) -> str:
    """With every digit, so that committing it unchanged changes nothing."""
    return local_number(plain(value)).replace("-", MINUS)


def read_number(text: str, possible: Callable[[float], bool] = lambda _number: True) -> float | None:
    """None unless it is one number. Raises InputError if its mark could be the language's own for thousands.

    >>> read_number("1,5"), read_number("1.200"), read_number("1,200", lambda number: number < 100)
    (1.5, 1.2, 1.2)
    """
    number = parse_number(text)
    grouped = number is not None and _GROUPED[language().decimal_mark].fullmatch(text.strip())
    if number is not None and grouped and possible(large := round(1000 * number)):
        # Translators: as in "'1,200' could mean 1.2 or 1200".
        question = tr(
            "{typed} could mean {small} or {large}: write one of those", typed=quoted(text), small=number, large=large
        )
        raise InputError(question)
    return number


def read_setting(setting: Setting, text: str) -> Value:
    """What is typed into a setting's field. `Setting.parse` is for commands and files, which no language changes."""

    def accepts(number: float) -> bool:
        try:
            setting.parse(number)
        except InputError:
            return False
        return True

    number = None if setting.low is None else read_number(text, accepts)
    if number is None:
        return setting.parse(text)
    # A refusal quotes what was typed, unless its comma would be taken for that of thousands.
    return setting.parse(number if accepts(number) else text if "," not in text else plain(number))
