"""Round numbers for axes and scale bars. Play needs them at start-up, so nothing here imports numpy."""

import math

from crewcart.core.numbers import trimmed
from crewcart.core.translation import local_number

_NOISE = 1e-9


def tick_text(value: float) -> str:
    if value and not 1e-6 <= abs(value) < 1e9:
        return local_number(f"{value:.3g}").replace("-", "−")
    return trimmed(value, 9 if abs(value) < 1000 else 4)


def round_up(value: float) -> float:
    """The smallest of 1, 2, 5, 10, 20… (and their tenths) that reaches `value`."""
    decade = 10.0 ** math.floor(math.log10(value))
    return next(step * decade for step in (1, 2, 5, 10) if step * decade >= value * (1 - _NOISE))
