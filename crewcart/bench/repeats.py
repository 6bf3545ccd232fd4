"""Repeated trials: the mean at each value, and its standard error."""

import math
import statistics
from collections.abc import Hashable, Iterable
from typing import NamedTuple, TypeVar

Key = TypeVar("Key", bound=Hashable)


class Mean(NamedTuple):
    mean: float
    standard_error: float | None  # the sample's standard deviation over √trials; one trial has none
    trials: int


def means_of(readings: Iterable[tuple[Key, float | None]]) -> dict[Key, Mean]:
    """For each key, in the order of its first reading. A reading of None does not count.

    >>> means_of([("a", 1.0), ("b", 5.0), ("a", 3.0), ("b", None)])
    {'a': Mean(mean=2.0, standard_error=1.0, trials=2), 'b': Mean(mean=5.0, standard_error=None, trials=1)}
    """
    grouped: dict[Key, list[float]] = {}
    for key, value in readings:
        if value is not None:
            grouped.setdefault(key, []).append(float(value))
    return {
        key: Mean(statistics.mean(own), statistics.stdev(own) / math.sqrt(len(own)) if own[1:] else None, len(own))
        for key, own in grouped.items()
    }
