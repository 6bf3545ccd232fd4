"""How a time is written: on a run's clock, or on the calendar."""

import time
from typing import Any

from crewcart.core.numbers import fixed
from crewcart.core.simulation import Simulation
from crewcart.core.translation import tr, tr_later_in

# Translators: how a run ended. Each stands as {outcome} in "{outcome} at {time}".
OUTCOME_NAMES = {
    "delivered": tr_later_in("outcome", "Delivered"),
    "missed_gate": tr_later_in("outcome", "Missed gate"),
    "regroup": tr_later_in("outcome", "Regroup"),
    "off_graph": tr_later_in("outcome", "Off graph"),
    "outpulled": tr_later_in("outcome", "Outpulled"),
    "draw": tr_later_in("outcome", "Draw"),
    "stuck": tr_later_in("outcome", "Stuck"),
    "tipped": tr_later_in("outcome", "Tipped"),
    "summit": tr_later_in("outcome", "Summit"),
    "overshot": tr_later_in("outcome", "Overshot"),
    "arrived": tr_later_in("outcome", "Arrived"),
    "won": tr_later_in("outcome", "Won"),
    "lost": tr_later_in("outcome", "Lost"),
    "complete": tr_later_in("outcome", "Complete"),
    "finished": tr_later_in("outcome", "Finished"),
    "end_of_track": tr_later_in("outcome", "End of track"),
}


def clock_text(seconds: float, decimals: int = 2) -> str:
    return f"{fixed(seconds, decimals)} s"


def status_text(sim: Simulation[Any], unfinished: str) -> str:
    """As in "Delivered at 16.00 s". `unfinished` is the word for a run with no outcome yet."""
    return outcome_text(sim.outcome if sim.finished else "", sim.time, unfinished)


def outcome_text(outcome: str, seconds: float, unfinished: str) -> str:
    word = OUTCOME_NAMES.get(outcome) or outcome.replace("_", " ").capitalize() or unfinished
    # Translators: as in "Delivered at 16.00 s".
    return tr("{outcome} at {time}", outcome=word, time=clock_text(seconds))


def date_text(timestamp: float) -> str:
    """In local time, and in the one order that reads the same in every country."""
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(timestamp))
