"""Splits the rows of one time column into runs: by a Trial column, and where the clock starts over."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crewcart.core.errors import MAX_TRIALS, InputError
from crewcart.core.translation import tr

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
TRIAL_HEADER = re.compile(
    r"(trial|run|attempt|try|test|repeat|series|data ?set|experiment|versuch|messung|essai|ensayo|intento"
    r"|group|team|cart|car|trolley|ball|object|surface)( ?(no|nr|number|id|name|#))?"
)
_FEWEST = 3  # rows that make a run


class Split(NamedTuple):
    runs: list[Indices]  # each in order of time
    reordered: bool  # some rows were not in that order
    strays: list[int]  # rows whose time alone is far out of line, as in a garbled line of a log


def by_trial(labels: Sequence[str], times: Floats, values: Floats) -> dict[str, Indices] | None:
    """The rows of each trial. None if the labels only number the readings, or the repeats of one reading."""
    rows: dict[str, list[int]] = {}
    spellings: dict[str, str] = {}
    for index, label in enumerate(labels):
        rows.setdefault(spellings.setdefault(label.casefold(), label), []).append(index)
    if not 1 < len(rows) <= MAX_TRIALS:
        return None
    spans = [np.ptp(times[own]) for own in rows.values() if len(own) > 1]
    # A trial shows motion, or covers more than its share of the time.
    moving = sum(len(own) >= _FEWEST and np.ptp(values[own]) > 0 for own in rows.values())
    overlapping = sum(span > np.ptp(times) / len(rows) for span in spans)
    return {label: np.array(own) for label, own in rows.items()} if 2 * max(moving, overlapping) >= len(rows) else None


def ends_in_summary(times: Floats, values: Floats) -> bool:
    """An average or a sum that nobody labeled would pass for a reading."""
    if len(times) <= _FEWEST:
        return False
    steps = np.diff(times)
    if steps[-1] < 0:
        return all(abs(each[-1] - each[:-1].mean()) <= 0.005 * np.ptp(each) for each in (times, values))
    leaps = steps[-1] > 2 * np.abs(steps[:-1]).max()
    return leaps and all(abs(each[-1] - each[:-1].sum()) <= 0.005 * abs(each[-1]) for each in (times, values))


def by_clock(times: Floats) -> Split:
    """
    >>> [run.tolist() for run in by_clock(np.array([0, 1, 2, 3, 0, 1.0])).runs]
    [[0, 1, 2, 3], [4, 5]]
    >>> by_clock(np.array([0, 1, 3, 2, 4.0])).runs[0].tolist()
    [0, 1, 3, 2, 4]
    """
    steps = np.diff(times)
    falls = (np.flatnonzero(steps < 0) + 1).tolist()
    if len(falls) > 0.7 * np.count_nonzero(steps):  # newest first
        backward = by_clock(times[::-1])
        last = len(times) - 1
        return Split([last - run for run in backward.runs], True, [last - row for row in backward.strays])
    shuffled = len(times) < 2.5 * (len(falls) + 1) and len(np.unique(times)) == len(times) and len(falls) > 1
    starts, strays = [0], []
    for row in [] if shuffled else falls:
        start, before, after = starts[-1], times[row - 1], times[row : row + _FEWEST]
        long_enough = row - start >= _FEWEST or (row - start == 2 and times[row] == times[start])
        to_the_start = long_enough and times[row] <= max(times[start + 1], times[start] + (before - times[start]) / 4)
        if to_the_start and row - start > _FEWEST and len(after) > 1 and after[1] > before:
            strays.append(row)
        elif to_the_start or (long_enough and len(after) == _FEWEST and (after < before).all() and _rises(after)):
            starts.append(row)
    if len(starts) > MAX_TRIALS:
        raise InputError(
            tr("its time starts over too often: the limit is {most_trials:,} runs", most_trials=MAX_TRIALS)
        )
    kept = np.ones(len(times), dtype=bool)
    kept[strays] = False
    parts = [start + np.flatnonzero(kept[start:end]) for start, end in pairwise([*starts, len(times)])]
    runs = [part[np.argsort(times[part], kind="stable")] for part in parts]
    return Split(runs, len(falls) > len(starts) - 1 + len(strays), strays)


def _rises(times: Floats) -> bool:
    return bool((np.diff(times) > 0).all())
