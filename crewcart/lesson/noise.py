"""How far sensor noise alone can move a trial from the class line. It follows from the noise that each row states."""

import math
from collections.abc import Sequence
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from crewcart.bench.fits import varies
from crewcart.lesson.relations import DataPoint
from crewcart.lesson.results import TYPED, Formula, TrialRow, worked_out

_FALSE_ALARMS = 0.001  # the share of classes in which noise may get a correct trial named
_MEDIAN_COST = math.pi / 2  # a median's variance, over a mean's


def noise_limits(points: Sequence[DataPoint], scatter: Formula) -> NDArray[np.float64]:
    """For each point, the miss that its own noise and the line's exceed too rarely to be the cause."""
    rows = [point.row for point in points]
    variances = np.square([worked_out(scatter, row) or 0.0 for row in rows]) * _mystery_factors(rows)
    xs = np.array([point.x for point in points])
    squares = np.square(xs - xs.mean())
    leverages = 1 / len(rows) + (squares / squares.sum() if varies(xs) else 0.0)
    of_line = _MEDIAN_COST * leverages * np.median(variances)
    # Every trial is another chance of a false alarm, on either side of the line.
    deviations = -NormalDist().inv_cdf(_FALSE_ALARMS / (2 * len(rows)))
    limits: NDArray[np.float64] = deviations * np.sqrt(variances + of_line)
    return limits


def _mystery_factors(rows: Sequence[TrialRow]) -> list[float]:
    """A mass from the group's own slope carries the noise into F/m too. That adds at most mean(F)²/Σ(F − mean(F))²."""
    keys = [(row.group, row.investigation, row.mass) if row.mass_source == TYPED else None for row in rows]
    forces: dict[object, list[float]] = {}
    for key, row in zip(keys, rows, strict=True):
        if key is not None:
            forces.setdefault(key, []).append(row.net_force or 0.0)
    added = {key: float(np.mean(own) ** 2 / (np.var(own) * len(own))) for key, own in forces.items() if varies(own)}
    return [1 + added.get(key, 0.0) for key in keys]
