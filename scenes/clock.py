"""How a time on a run's clock is written."""

from crewcart.core.numbers import fixed


def clock_text(seconds: float, decimals: int = 2) -> str:
    return f"{fixed(seconds, decimals)} s"
