"""Measured motion beside the lab's model, for a class to adjust force and friction until the two agree."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from crewcart.bench.measurements import MeasuredRun, Measurement
from crewcart.core.simulation import Setup
from crewcart.core.translation import tr_later, tr_later_in
from crewcart.files.motion_columns import UNITS
from crewcart.lesson.plots import MODEL, Plot, Series
from crewcart.sims.cart.lab_exact import closed_form

_MODEL_POINTS, _FIT_POINTS = 241, 41
_FIT = 1  # the look of a fitted curve
_NAMES = {"position": tr_later("Position"), "velocity": tr_later("Velocity"), "acceleration": tr_later("Acceleration")}
_MOST_DRAWN = 600
_RINGS = 8  # hollow markers, through which the model still shows
_CLOSE = 0.02  # as a share of the measured acceleration, or of 0.25 m/s² if that is more


@dataclass(frozen=True)
class Comparison:
    """The model starts where and as fast as the measurement does. Only its forces and mass are the class's choice."""

    run: MeasuredRun
    measurement: Measurement  # the whole run, or one of its stretches
    model: Setup

    @cached_property
    def _curve(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        measurement, motion = self.measurement, self.measurement.motion
        v0 = self.model.settings.declaration("v0")
        setup = self.model.changed({"x0": 0, "v0": float(np.clip(measurement.v0, v0.low, v0.high))})
        elapsed = np.linspace(0, max(motion.times[-1] - motion.times[0], 1e-3), _MODEL_POINTS)
        x, v = np.array([closed_form(setup, seconds) for seconds in elapsed]).T
        values = {"position": measurement.x0 + x, "velocity": v, "acceleration": np.gradient(v, elapsed)}
        return motion.times[0] + elapsed, values[motion.quantity]

    @cached_property
    def gaps(self) -> NDArray[np.float64]:
        motion = self.measurement.motion
        gaps: NDArray[np.float64] = motion.values - np.interp(motion.times, *self._curve)
        return gaps

    @property
    def typical_gap(self) -> float:
        return float(np.sqrt(np.square(self.gaps).mean()))

    @cached_property
    def excess(self) -> float:
        """The acceleration that the measurement has and the model lacks, in m/s²."""
        motion = self.measurement.motion
        elapsed = motion.times - motion.times[0]
        shapes = {"position": elapsed**2 / 2, "velocity": elapsed, "acceleration": np.ones_like(elapsed)}
        shape = shapes[motion.quantity]
        return float(shape @ self.gaps / (shape @ shape))

    @property
    def agrees(self) -> bool:
        measurement = self.measurement
        allowed = max(_CLOSE * max(abs(measurement.acceleration), 0.25), 2 * (measurement.uncertainty or 0.0))
        return measurement.steady and abs(self.excess) <= allowed

    @cached_property
    def plots(self) -> tuple[Plot, Plot]:
        """The whole run with its fits, and the model over the compared part; then the gaps in that part."""
        whole, compared = self.run.motion, self.measurement.motion
        unit = UNITS[whole.quantity]
        fitted: list[tuple[float, float]] = []
        for fit in self.run.stretches or [self.run.whole]:
            times = np.linspace(*fit.span, _FIT_POINTS)
            fitted += [*_thinned(times, fit.fitted(times)), (fit.span[1], math.nan)]  # a gap before the next
        series = [
            Series(tr_later("Measured"), _thinned(whole.times, whole.values), "dots", _RINGS),
            Series(tr_later_in("fitted curve", "Fit"), fitted[:-1], "curve", _FIT),
            Series(tr_later("Model"), _thinned(*self._curve), "dashed", MODEL),
        ]
        gaps = Series("", _thinned(compared.times, self.gaps), "dots", _RINGS)
        return (
            Plot(tr_later("Time"), "s", _NAMES[whole.quantity], unit, series),
            Plot(tr_later("Time"), "s", tr_later("Measured minus model"), unit, [gaps]),
        )


def _thinned(times: NDArray[np.float64], values: NDArray[np.float64]) -> list[tuple[float, float]]:
    every = len(times) // _MOST_DRAWN + 1
    return list(zip(times[::every], values[::every], strict=True))
