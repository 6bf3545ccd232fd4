"""How a driver's numbers are written."""

from crewcart.core.numbers import fixed
from crewcart.core.translation import tr_later

# Translators: places in a race.
PLACES = (tr_later("1st"), tr_later("2nd"), tr_later("3rd"), tr_later("4th"))


def whole(value: float) -> str:
    return fixed(value, 0)


def kilometers_an_hour(speed: float) -> str:
    """The number alone."""
    return whole(3.6 * speed)
