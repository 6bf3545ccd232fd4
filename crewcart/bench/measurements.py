"""Acceleration from measured motion: a parabola through positions, a line through velocities, or a mean."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from crewcart.bench.fits import fit_line, fit_parabola
from crewcart.bench.stretches import find_pattern
from crewcart.core.errors import InputError
from crewcart.core.numbers import trimmed
from crewcart.files.motion import Motion, MotionTable

METHODS = {"position": "parabola", "velocity": "line", "acceleration": "mean"}
_NEEDS = {"position": "3 different times", "velocity": "2 different times", "acceleration": "1 sample"}
_DEGREES = {"position": 2, "velocity": 1, "acceleration": 0}
_NEARLY_ALL = 0.85  # of a run's samples: a stretch that holds these is the run, without its ragged ends
_LISTED_SPIKES = 5
_SMALL_MISS = 0.005  # as a share of the values' whole range
_SMALL_WOBBLE = 0.1  # of a measured acceleration, as a share of its mean
_BEYOND_NOISE = 3


@dataclass(frozen=True)
class Measurement:
    motion: Motion  # the samples that were used
    acceleration: float
    uncertainty: float | None
    x0: float = 0.0  # at the first of them, as far as the column tells
    v0: float = 0.0
    steady: bool = True  # one acceleration describes the samples well

    @property
    def span(self) -> tuple[float, float]:
        return float(self.motion.times[0]), float(self.motion.times[-1])

    def fitted(self, times: NDArray[np.float64]) -> NDArray[np.float64]:
        elapsed: NDArray[np.float64] = times - self.span[0]
        if self.motion.quantity == "position":
            return self.x0 + self.v0 * elapsed + self.acceleration * elapsed**2 / 2
        if self.motion.quantity == "velocity":
            return self.v0 + self.acceleration * elapsed
        return np.full_like(elapsed, self.acceleration)


@dataclass(frozen=True)
class MeasuredRun:
    whole: Measurement  # one fit through the samples; with stretches, it is no answer
    stretches: list[Measurement]  # none if one acceleration describes the run
    notices: list[str]

    @property
    def motion(self) -> Motion:
        return self.whole.motion

    @property
    def acceleration(self) -> float | None:
        return None if self.stretches else self.whole.acceleration

    @property
    def uncertainty(self) -> float | None:
        return None if self.stretches else self.whole.uncertainty


def measure(motion: Motion, start: float | None = None, end: float | None = None) -> MeasuredRun | None:
    """Over the samples from `start` to `end` seconds, both included. None if they are too few."""
    motion = _between(motion, start, end)
    if _fit(motion) is None:
        return None
    name, notices = motion.name, []
    spikes, spans = find_pattern(motion.times, motion.values, _DEGREES[motion.quantity])
    if spikes.any():
        times = [trimmed(time) for time in motion.times[spikes][:_LISTED_SPIKES]]
        listed = ", ".join(times + ["…"] * bool(spikes.sum() > _LISTED_SPIKES))
        notices.append(f"In {name}, left out {spikes.sum()} lone spike(s), such as a lost echo gives, at {listed} s.")
        motion = replace(motion, times=motion.times[~spikes], values=motion.values[~spikes])
    if (whole := _fit(motion)) is None:
        return None
    stretches = [replace(found, steady=True) for span in spans or () if (found := _fit(_between(motion, *span)))]
    unsteady = len(motion.times) - sum(len(stretch.motion.times) for stretch in stretches)
    if len(stretches) == 1 and unsteady <= (1 - _NEARLY_ALL) * len(motion.times):
        first, last = map(trimmed, stretches[0].span)
        notices.append(f"{name} is steady from {first} to {last} s, so {unsteady} sample(s) outside that are left out.")
        return MeasuredRun(stretches[0], [], notices)
    if stretches:
        notices.append(f"{name} does not have one steady acceleration, so each steady stretch is fitted by itself.")
        if unsteady:
            notices.append(f"In {name}, {unsteady} sample(s) lie in no steady stretch, and are left out.")
    elif spans is not None or not whole.steady:
        notices.append(f"{name} does not have one steady acceleration: choose a span in which the force is steady.")
    return MeasuredRun(replace(whole, steady=whole.steady and spans is None), stretches, notices)


def _between(motion: Motion, start: float | None, end: float | None) -> Motion:
    slack = 1e-9  # 350 ms is not exactly 0.35 s
    low, high = -math.inf if start is None else start - slack, math.inf if end is None else end + slack
    kept = (motion.times >= low) & (motion.times <= high)
    return replace(motion, times=motion.times[kept], values=motion.values[kept])


def _fit(motion: Motion) -> Measurement | None:
    times, values = motion.times, motion.values
    if not len(times):
        return None
    if motion.quantity == "position":
        curve = fit_parabola(times - times[0], values)
        if curve is None:
            return None
        steady = _steady(values, curve.at(times - times[0]))
        return Measurement(motion, curve.a + 0.0, curve.a_uncertainty, curve.x, curve.v, steady)
    if motion.quantity == "velocity":
        line = fit_line(times - times[0], values)
        if line is None:
            return None
        steady = _steady(values, line.intercept + line.slope * (times - times[0]))
        return Measurement(motion, line.slope, line.slope_uncertainty, v0=line.intercept, steady=steady)
    error = float(values.std(ddof=1)) / math.sqrt(len(values)) if len(values) > 1 else None
    mean = float(values.mean()) + 0.0
    steady = float(values.std()) <= _SMALL_WOBBLE * abs(mean) or _steady(values, np.full_like(values, mean))
    return Measurement(motion, mean, error, steady=steady)


def _steady(values: NDArray[np.float64], fitted: NDArray[np.float64]) -> bool:
    """Noise jumps from one sample to the next. A miss much larger than those jumps is the motion's own."""
    misses = values - fitted
    noise = float(np.diff(misses).std()) / math.sqrt(2)
    return float(misses.std()) <= max(_SMALL_MISS * float(np.ptp(values)), _BEYOND_NOISE * noise, 1e-9)


def measure_all(table: MotionTable, start: float | None, end: float | None) -> tuple[list[MeasuredRun], list[str]]:
    """The runs that can be measured, and notices. It refuses a table in which none can."""
    found, notices, shortfalls = [], list(table.notices), []
    for motion in table.runs:
        if (run := measure(motion, start, end)) is None:
            times = motion.times
            span = f"; its times run from {trimmed(times[0], 9)} to {trimmed(times[-1], 9)} s" if len(times) else ""
            shortfalls.append(f"{motion.name} has too few samples: a fit needs {_NEEDS[motion.quantity]}{span}")
        else:
            found.append(run)
            notices += run.notices
    if not found:
        raise InputError(f"{table.path}: {shortfalls[0]}")
    return found, notices + [f"{shortfall}." for shortfall in shortfalls]
