"""How a time on a run's clock is written."""

from typing import Any

from crewcart.core.numbers import fixed
from crewcart.core.simulation import Simulation


def clock_text(seconds: float, decimals: int = 2) -> str:
    return f"{fixed(seconds, decimals)} s"


def status_text(sim: Simulation[Any], unfinished: str) -> str:
    """As in "Delivered at 16.00 s". `unfinished` is the word for a run with no outcome yet."""
    state = sim.outcome.replace("_", " ").capitalize() if sim.finished else unfinished
    return f"{state} at {clock_text(sim.time)}"
