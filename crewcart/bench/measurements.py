"""Acceleration from measured motion: a parabola through positions, a line through velocities, or a mean."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from crewcart.bench.fits import fit_line, fit_parabola
from crewcart.bench.scatter import FEW_SAMPLES
from crewcart.bench.stretches import changes_much, find_pattern
from crewcart.core.errors import InputError
from crewcart.core.numbers import trimmed
from crewcart.core.translation import in_a_row, local_number, sentences, tr, tr_plural
from crewcart.files.motion import Motion, MotionTable

METHODS = {"position": "parabola", "velocity": "line", "acceleration": "mean"}
_DEGREES = {"position": 2, "velocity": 1, "acceleration": 0}
_NEARLY_ALL = 0.85  # of a run's samples: a stretch that holds these is the run, without its ragged ends
_LISTED_SPIKES = 5
_SMALL_MISS = 0.005  # as a share of the values' whole range
_SMALL_WOBBLE = 0.1  # of a measured acceleration, as a share of its mean
_BEYOND_NOISE = 3
_WIDE_MISSES = {"position": 0.04, "velocity": 0.09}  # in a typed table, as shares of the values' whole range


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

    @property
    def misses(self) -> NDArray[np.float64]:
        return self.motion.values - self.fitted(self.motion.times)


@dataclass(frozen=True)
class MeasuredRun:
    whole: Measurement  # one fit through the samples
    stretches: list[Measurement]  # none if one acceleration describes the run, or if no part of it is steady
    notices: list[str]
    has_one_acceleration: bool = True  # if not, `whole` is no answer

    @property
    def motion(self) -> Motion:
        return self.whole.motion

    @property
    def acceleration(self) -> float | None:
        return self.whole.acceleration if self.has_one_acceleration else None

    @property
    def uncertainty(self) -> float | None:
        return self.whole.uncertainty if self.has_one_acceleration else None


def measure(
    motion: Motion, start: float | None = None, end: float | None = None, *, from_rest: bool = False
) -> MeasuredRun | None:
    """Over the samples from `start` to `end` seconds, both included. None if they are too few.

    `from_rest` says that the velocity was zero at time 0.
    """
    motion = _between(motion, start, end)
    if _fit(motion) is None:
        return None
    notices = []
    spikes, spans = find_pattern(motion.times, motion.values, _DEGREES[motion.quantity])
    if spikes.any():
        notices.append(_spikes_notice(motion.name, motion.times[spikes]))
        motion = replace(motion, times=motion.times[~spikes], values=motion.values[~spikes])
    if (whole := _fit(motion)) is None:
        return None
    stretches = [replace(found, steady=True) for span in spans or () if (found := _fit(_between(motion, *span)))]
    run = _in_stretches(whole, stretches) if stretches else _in_one_piece(whole, changes=spans is not None)
    run = replace(run, notices=notices + run.notices)
    return _started_from_rest(run) if from_rest and motion.quantity != "acceleration" else run


def _spikes_notice(name: str, times: NDArray[np.float64]) -> str:
    listed = [*map(trimmed, times[:_LISTED_SPIKES]), *["…"] * (len(times) > _LISTED_SPIKES)]
    return tr_plural(
        "In {name}, left out a spike at {times} s, such as a lost echo or a typing slip gives.",
        "In {name}, left out {count} spikes, such as lost echoes give, at {times} s.",
        len(times),
        name=name,
        times=in_a_row(listed) if local_number(".") == "." else "; ".join(listed),
    )


def _in_stretches(whole: Measurement, stretches: list[Measurement]) -> MeasuredRun:
    name, count, first = whole.motion.name, len(whole.motion.times), stretches[0]
    outside = count - sum(len(stretch.motion.times) for stretch in stretches)
    # Beside a stretch in which nothing accelerates, the few other samples are what the run was about.
    accelerates = abs(first.acceleration) > _BEYOND_NOISE * (first.uncertainty or 0) + 1e-9
    if len(stretches) == 1 and accelerates and outside <= (1 - _NEARLY_ALL) * count:
        start, end = map(trimmed, first.span)
        return MeasuredRun(
            first,
            [],
            [
                tr(
                    "{name} is steady from {start} to {end} s, so only that span is fitted.",
                    name=name,
                    start=start,
                    end=end,
                )
            ],
        )
    notices = [
        tr("{name} does not have one steady acceleration, so each steady stretch is fitted by itself.", name=name)
    ]
    if outside:
        notices.append(
            tr_plural(
                "In {name}, one sample lies in no steady stretch, and is left out.",
                "In {name}, {count} samples lie in no steady stretch, and are left out.",
                outside,
                name=name,
            )
        )
    return MeasuredRun(replace(whole, steady=False), stretches, notices, has_one_acceleration=False)


def _in_one_piece(whole: Measurement, *, changes: bool) -> MeasuredRun:
    """`changes` says that the acceleration was found to change, though no stretch is steady."""
    motion, misses = whole.motion, whole.misses
    name, degree = motion.name, _DEGREES[motion.quantity]
    if whole.steady and not changes:
        if (
            degree
            and len(misses) < FEW_SAMPLES
            and misses.std() > _WIDE_MISSES[motion.quantity] * np.ptp(motion.values) > 0
        ):
            notice = tr(
                "In {name}, the readings lie far from the fit: look for a wrong row, or a change in the motion.",
                name=name,
            )
            return MeasuredRun(whole, [], [notice])
        return MeasuredRun(whole, [], [])
    whole = replace(whole, steady=False)
    noise = float(np.median(np.abs(np.diff(misses))))
    miss = math.sqrt(max(float(misses.var()) - noise**2, 0))
    if not changes and not degree:
        miss /= _BEYOND_NOISE  # an accelerometer that only shakes about one level still has a true mean
    if changes_much(miss, float(np.ptp(motion.times)), whole.acceleration, degree):
        notice = tr(
            "{name} does not have one steady acceleration, and no steady stretch was found. "
            "Choose a short span in which the force is steady, with --from and --to, or From and to in the window.",
            name=name,
        )
        return MeasuredRun(whole, [], [notice], has_one_acceleration=False)
    return MeasuredRun(
        whole, [], [tr("In {name}, the acceleration is not quite steady, so the result is its average.", name=name)]
    )


def _started_from_rest(run: MeasuredRun) -> MeasuredRun:
    """Only the fit that begins with the run can have begun at rest."""
    free = run.stretches[0] if run.stretches else run.whole
    times, values = free.motion.times, free.motion.values
    if free.span[0] > run.whole.span[0] or (line := fit_line(times**2 / 2, values)) is None:
        return run
    if free.motion.quantity == "position":
        fit = replace(free, acceleration=line.slope, uncertainty=line.slope_uncertainty, x0=line.at(times[0] ** 2 / 2))
    else:
        slope = float(times @ values / (times @ times))
        variance = np.square(values - slope * times).sum() / (len(times) - 1) / (times @ times)
        fit = replace(free, acceleration=slope, uncertainty=math.sqrt(variance))
    fit = replace(fit, v0=fit.acceleration * float(times[0]))
    notice = tr("{name} is fitted as starting from rest at 0 s.", name=free.motion.name)
    if abs(fit.acceleration - free.acceleration) > 4 * (free.uncertainty or 0) + 0.02 * abs(free.acceleration):
        notice = tr(
            "{name} is fitted as starting from rest at 0 s, but its readings show that it did not.",
            name=free.motion.name,
        )
    if run.stretches:
        return replace(run, stretches=[fit, *run.stretches[1:]], notices=[*run.notices, notice])
    return replace(run, whole=fit, notices=[*run.notices, notice])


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


def measure_all(
    table: MotionTable, start: float | None, end: float | None, *, from_rest: bool = False
) -> tuple[list[MeasuredRun], list[str]]:
    """The runs that can be measured, and notices. It refuses a table in which none can."""
    found, notices, shortfalls = [], list(table.notices), []
    for motion in table.runs:
        if (run := measure(motion, start, end, from_rest=from_rest)) is None:
            shortfalls.append(_shortfall(motion))
        else:
            found.append(run)
            notices += run.notices
    if not found:
        raise InputError(f"{table.path}: {shortfalls[0]}")
    return found, notices + shortfalls


def _shortfall(motion: Motion) -> str:
    needs = tr_plural(
        "{name} has too few samples: a fit needs {count} sample.",
        "{name} has too few samples: a fit needs {count} different times.",
        _DEGREES[motion.quantity] + 1,
        name=motion.name,
    )
    if not len(times := motion.times):
        return needs
    return sentences(
        needs, tr("Its times run from {start} to {end} s.", start=trimmed(times[0], 9), end=trimmed(times[-1], 9))
    )
