"""How a driver's numbers are written."""

from crewcart.core.numbers import fixed

PLACES = ("1st", "2nd", "3rd", "4th")


def whole(value: float) -> str:
    return fixed(value, 0)


def kilometers_an_hour(speed: float) -> str:
    """The number alone."""
    return whole(3.6 * speed)
