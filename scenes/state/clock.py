"""How a time is written: on a run's clock, or on the calendar."""

import time
from typing import Any

from crewcart.core.numbers import fixed
from crewcart.core.simulation import Simulation


def clock_text(seconds: float, decimals: int = 2) -> str:
    return f"{fixed(seconds, decimals)} s"


def status_text(sim: Simulation[Any], unfinished: str) -> str:
    """As in "Delivered at 16.00 s". `unfinished` is the word for a run with no outcome yet."""
    return outcome_text(sim.outcome if sim.finished else "", sim.time, unfinished)


def outcome_text(outcome: str, seconds: float, unfinished: str) -> str:
    return f"{outcome.replace('_', ' ').capitalize() or unfinished} at {clock_text(seconds)}"


def date_text(timestamp: float) -> str:
    """In local time, and in the one order that reads the same in every country."""
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(timestamp))
