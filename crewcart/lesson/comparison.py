"""Measured motion beside the lab's model, for a class to adjust force and friction until the two agree."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from crewcart.bench.measurements import Measurement
from crewcart.core.simulation import Setup
from crewcart.files.motion_columns import UNITS
from crewcart.lesson.plots import MODEL, Plot, Series
from crewcart.sims.cart.lab_exact import closed_form

_MODEL_POINTS = 241
_MOST_DRAWN = 600
_RINGS = 8  # hollow markers, through which the model still shows
_CLOSE = 0.02  # as a share of the measured acceleration, or of 0.25 m/s² if that is more


@dataclass(frozen=True)
class Comparison:
    """The model starts where and as fast as the measurement does. Only its forces and mass are the class's choice."""

    measurement: Measurement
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
        """The points over the model, and the gaps between them."""
        motion = self.measurement.motion
        every = len(motion.times) // _MOST_DRAWN + 1
        times, unit = motion.times[::every], UNITS[motion.quantity]
        model = Series("Model", list(zip(*self._curve, strict=True)), "line", MODEL)
        measured = Series("Measured", list(zip(times, motion.values[::every], strict=True)), "dots", _RINGS)
        gaps = Series("", list(zip(times, self.gaps[::every], strict=True)), "dots", _RINGS)
        return (
            Plot("Time", "s", motion.quantity.capitalize(), unit, [model, measured]),
            Plot("Time", "s", "Measured minus model", unit, [gaps]),
        )
