"""What one cell holds: a number, whose comma or point may mark decimals or thousands, a gap, or a word."""

import re
from collections.abc import Iterable

from crewcart.core.numbers import parse_number
from crewcart.files.clocks import is_clock
from crewcart.files.units import known_unit

_DASHES = str.maketrans(dict.fromkeys("−–‐‑", "-"))
_NUMERIC = re.compile(r"[+\-−–‐‑]? ?[.,]?\d[\d.,'’ \u00a0\u202f]{0,60}([eE][+\-−]?\d+)?", re.ASCII)
_EITHER = re.compile(r"[+\-−–‐‑]? ?[1-9]\d{0,2}([.,])\d{3}", re.ASCII)
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2})([.,'’ \u00a0\u202f])(\d{3}(?:\2\d{3})*)((?!\2)[.,]\d*)?", re.ASCII)
_NOT_FINITE = re.compile(r"[+\-−]?(nan|inf|infinity|∞|[\d.,]+e\+?\d{3,})", re.IGNORECASE)
_WITH_UNIT = re.compile(r"(.{0,60}?\d) ?([^\d\s.,+-].{0,20})")
# What people, spreadsheets and sensors write in place of a reading.
_MISSING = re.compile(
    r"[-−–—?]*|[+\-−]?nan|n/?a|null|none|missing|missed|err(or)?|ovf|timeout|no echo|out of range"
    r"|#(n/a|nv|div/0!|value!|num!|ref!)",
    re.IGNORECASE,
)


def is_missing(text: str) -> bool:
    """
    >>> [is_missing(text) for text in ("", "NaN", "-", "#N/A", "0", "Nancy")]
    [True, True, True, True, False, False]
    """
    return _MISSING.fullmatch(text) is not None


def is_reading(text: str) -> bool:
    """
    >>> [is_reading(text) for text in ("−1,5", "12 cm", "0:01.5", "Run 1", "2nd try")]
    [True, True, True, False, False]
    """
    return looks_numeric(text) or is_clock(text) or split_unit(text) is not None


def split_unit(text: str) -> tuple[str, str] | None:
    """The number and the unit of a cell such as 12 cm."""
    match = _WITH_UNIT.fullmatch(text)
    return (match[1], unit) if match and looks_numeric(match[1]) and (unit := known_unit(match[2])) else None


def looks_numeric(text: str) -> bool:
    return _NUMERIC.fullmatch(text) is not None


def not_finite(text: str) -> bool:
    """
    >>> [not_finite(text) for text in ("NaN", "−inf", "1e999", "1e100", "Nancy")]
    [True, True, True, False, False]
    """
    return _NOT_FINITE.fullmatch(text) is not None and parse_number(text) is None


def doubtful_mark(text: str) -> str | None:
    """The mark in a number such as 1,250, which could be either a little over one or over a thousand."""
    match = _EITHER.fullmatch(text)
    return match[1] if match else None


def cell_number(text: str) -> float | None:
    """A lone mark is taken as decimal; the caller settles doubtful ones first.

    >>> [cell_number(text) for text in ("−3,0E−01", "1.234,5", "1,234.5", "1 234", "1,234,567", "1,2,3", "inf")]
    [-0.3, 1234.5, 1234.5, 1234.0, 1234567.0, None, None]
    """
    if (number := parse_number(text)) is not None:
        return number
    text = re.sub(r"^([+-]) ", r"\1", text.translate(_DASHES))
    if (number := parse_number(text)) is None and (grouped := _GROUPED.fullmatch(text)):
        number = parse_number(grouped[1] + grouped[3].replace(grouped[2], "") + (grouped[4] or ""))
    return number


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The marks that these cells use beyond doubt for decimals.

    >>> decimal_marks(["1,250", "0,5", "7"]), decimal_marks(["1,250", "1.234.567"])
    ({','}, set())
    """
    marks: set[str] = set()
    for text in cells:
        mark = text[max(text.rfind("."), text.rfind(","))] if "." in text or "," in text else ""
        if mark and mark not in marks and text.count(mark) == 1 and looks_numeric(text) and not doubtful_mark(text):
            marks.add(mark)
    return marks
