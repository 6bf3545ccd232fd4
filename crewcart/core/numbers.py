"""Numbers as people read and type them. Everything shown on screen is rounded here, and gets its decimal mark."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal

from crewcart.core.translation import language, localized

MINUS = "−"
ZERO_FORCE = 1e-9
MAX_DECIMALS = 4
_MAX_DIGITS = 7  # of the largest in a group of forces
_THOUSANDS_OR_DECIMALS = re.compile(r"[+\-−]?[1-9]\d{0,2},\d{3}", re.ASCII)
# A Chinese input method types full-width digits and marks.
_TYPED_FORMS = str.maketrans(MINUS + ",，．。－＋０１２３４５６７８９", "-....-+0123456789")
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)


def _last_places(value: float, decimals: int) -> int:
    """`value` counted in its last shown decimal place, with halves rounded away from zero."""
    # A tie that float noise left a hair short (2.675 is stored as 2.67499…) is still a tie.
    count = math.floor(abs(value) * 10.0**decimals + 0.5 + 1e-7)
    return -count if value < 0 else count


def fixed(value: float, decimals: int = 2, *, signed: bool = False) -> str:
    """
    >>> fixed(0.125), fixed(-0.125), fixed(-0.001), fixed(2, signed=True), fixed(0, signed=True)
    ('0.13', '−0.13', '0.00', '+2.00', '0.00')
    """
    if not math.isfinite(value):
        return "–"
    count = _last_places(value, decimals)
    digits = str(abs(count)).rjust(decimals + 1, "0")
    text = f"{digits[:-decimals]}{language().decimal_mark}{digits[-decimals:]}" if decimals else digits
    return (MINUS if count < 0 else "+" if signed and count else "") + text


def trimmed(value: float, decimals: int = MAX_DECIMALS, *, signed: bool = False) -> str:
    """Like `fixed`, without trailing zeros.

    >>> trimmed(10), trimmed(-2.50), trimmed(5, signed=True)
    ('10', '−2.5', '+5')
    """
    text = fixed(value, decimals, signed=signed)
    return text.rstrip("0").rstrip(".,") if language().decimal_mark in text else text


def visible_decimals(value: float, decimals: int) -> int:
    """`decimals`, unless a value that is not zero would read as zero there: then enough for two digits of it.

    >>> [fixed(value, visible_decimals(value, 2)) for value in (1.234, 0.007, -0.00243, 1e-12)]
    ['1.23', '0.01', '−0.0024', '0.00']
    """
    if not (ZERO_FORCE <= abs(value) < 1 and reads_as_zero(value, decimals)):
        return decimals
    return 1 - math.floor(math.log10(abs(value)))


def plain(value: float) -> str:
    """ASCII with every digit and no exponent, for files and for what is typed into a command.

    >>> plain(200000.0), plain(-0.00001), plain(-0.0)
    ('200000', '-0.00001', '0')
    """
    return format(Decimal(repr(float(value) + 0.0)).normalize(), "f")


def pretty_unit(unit: str) -> str:
    """A file's ASCII unit as the screen writes it.

    >>> pretty_unit("m/s^2"), pretty_unit("N*s/m"), pretty_unit("deg/s")
    ('m/s²', 'N·s/m', '°/s')
    """
    return unit.replace("^2", "²").replace("^3", "³").replace("*", "·").replace("deg", "°")


def with_unit(number: str, unit: str) -> str:
    """
    >>> with_unit("2.00", "m/s^2"), with_unit("15", "deg"), with_unit("3", "")
    ('2.00 m/s²', '15°', '3')
    """
    shown = pretty_unit(unit)
    return number + shown if shown in ("", "°", "%", "°/s") else f"{number} {shown}"


def headed(name: str, unit: str) -> str:
    """A column's header in a file or on the command line.

    >>> headed("Acceleration", "m/s^2"), headed("Gear", "")
    ('Acceleration (m/s^2)', 'Gear')
    """
    return f"{name} ({unit})" if unit else name


def titled(name: str, unit: str) -> str:
    """The same for a screen or a page, in the user's language.

    >>> titled("Acceleration", "m/s^2")
    'Acceleration (m/s²)'
    """
    return headed(localized(name), pretty_unit(unit))


def reads_as_zero(value: float, decimals: int) -> bool:
    return not _last_places(value, decimals)


def sum_decimals(parts: Sequence[float], fewest: int = 0, beside: Sequence[float] = ()) -> tuple[int, bool]:
    """The decimals that a sum of forces and those `beside` it share, and whether the sum reads true or needs ≈.

    They gain decimals until none that acts reads as zero, as far as there is room. The sum reads true if that
    succeeds and the shown parts add up to the shown total.

    >>> sum_decimals([5, -2]), sum_decimals([5, -4.999]), sum_decimals([5 / 3, 5 / 3], 2), sum_decimals([1, -0.999999])
    ((0, True), (3, True), (2, False), (0, False))
    """
    total = math.fsum(parts)
    values = (*parts, total, *beside)
    room = min(MAX_DECIMALS, _MAX_DIGITS - len(fixed(max(map(abs, values)), 0)))
    visible = [value for value in values if not reads_as_zero(value, room)]
    decimals = next(
        (n for n in range(fewest, room) if not any(reads_as_zero(v, n) for v in visible)), max(room, fewest)
    )
    all_show = not any(abs(value) >= ZERO_FORCE and reads_as_zero(value, decimals) for value in (*parts, total))
    return decimals, all_show and sum(_last_places(part, decimals) for part in parts) == _last_places(total, decimals)


def parse_number(text: str) -> float | None:
    """A typed number, with a decimal point or comma; None unless it is one finite number.

    >>> parse_number(" −1,5 "), parse_number("2e3"), parse_number("nan"), parse_number("1e999"), parse_number("１。５")
    (-1.5, 2000.0, None, None, 1.5)
    """
    cleaned = text.translate(_TYPED_FORMS).strip()
    if not _NUMBER.fullmatch(cleaned):
        return None
    value = float(cleaned)
    return value if math.isfinite(value) else None


def as_thousands(text: str) -> int | None:
    """What a typed number means if its comma marks thousands, or None if it cannot.

    >>> as_thousands("1,200"), as_thousands("−1,200"), as_thousands("0,125"), as_thousands("1,25")
    (1200, -1200, None, None)
    """
    return int(text.replace(",", "").replace(MINUS, "-")) if _THOUSANDS_OR_DECIMALS.fullmatch(text.strip()) else None
