"""The prescribed road: its height under the tire at any time."""

import math
import random
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from crewcart.core.translation import tr_later
from crewcart.sims.ride.corner import Array

ROAD_CLASSES = tuple("ABCDEFGH")
# ISO 8608: the displacement spectrum is G(n) = G₀ (n / 0.1)⁻² for n in this band of cycles per meter.
WAVE_BAND = (0.011, 2.83)
_CLASS_A_DENSITY = 16e-6  # G₀ in m³. Each class has four times the one before.
ROAD_LENGTH = 2048  # meters before the random road repeats: farther than any study travels
_POINTS_PER_METER = 64
SAME_TIME = 1e-12  # 3 × 0.1 s is not quite 0.3 s

# The settings that each kind of road reads.
ROAD_SETTINGS: dict[str, tuple[str, ...]] = {
    tr_later("bump"): ("amplitude", "bump_duration", "start"),
    # Translators: a road with one sudden rise in it, like a curb.
    tr_later("step"): ("amplitude", "start"),
    tr_later("sine"): ("amplitude", "frequency", "start"),
    tr_later("flat"): (),
    tr_later("random"): ("road_class", "speed", "seed"),
}


@dataclass(frozen=True)
class Road:
    kind: str = "bump"
    start: float = 0.5
    amplitude: float = 0.05
    bump_duration: float = 0.25
    frequency: float = 1.0
    road_class: str = "B"
    speed: float = 20.0
    seed: int = 1

    def heights(self, times: Array) -> Array:
        if self.kind == "random":
            return self._roughness * _class_a_heights(self.seed, np.maximum(times, 0) * self.speed)
        heights = np.zeros_like(times)
        since = times - self.start
        if self.kind == "bump":
            on = (since > 0) & (since < self.bump_duration)
            heights[on] = self.amplitude * np.sin(math.pi * (since[on] / self.bump_duration))
        elif self.kind == "step":
            heights[since >= -SAME_TIME] = self.amplitude
        elif self.kind == "sine":
            heights[since > 0] = self.amplitude * np.sin(math.tau * self.frequency * since[since > 0])
        return heights

    @property
    def keeps_waving(self) -> bool:
        return self.kind in ("sine", "random")

    def waves(self) -> tuple[Array, Array]:
        """Of a road that keeps waving: the frequency (Hz) and the amplitude (m) of each sine in it."""
        if self.kind == "sine":
            return np.array([self.frequency]), np.array([abs(self.amplitude)])
        cycles = (
            np.arange(math.ceil(WAVE_BAND[0] * ROAD_LENGTH), math.floor(WAVE_BAND[1] * ROAD_LENGTH) + 1) / ROAD_LENGTH
        )
        return cycles * self.speed, self._roughness * _class_a_amplitudes(cycles)

    @property
    def last_change(self) -> float:
        """Of a road that does not keep waving: the time from which it is level."""
        return {"bump": self.start + self.bump_duration, "step": self.start}.get(self.kind, 0.0)

    @property
    def _roughness(self) -> float:
        return 2.0 ** ROAD_CLASSES.index(self.road_class)

    @property
    def highest_hz(self) -> float:
        """Of a road that goes on waving; 0 for the others."""
        return {"sine": self.frequency, "random": WAVE_BAND[1] * self.speed}.get(self.kind, 0.0)


def _class_a_amplitudes(cycles_per_meter: Array) -> Array:
    return np.sqrt(2 * _CLASS_A_DENSITY * (cycles_per_meter / 0.1) ** -2 / ROAD_LENGTH)


def _class_a_heights(seed: int, meters: Array) -> Array:
    """A cubic between the profile's points, so that the road is the same at any step, speed and duration."""
    position = meters * _POINTS_PER_METER
    index = position.astype(np.intp)
    along = position - index
    level, slope, square, cube = _class_a_cubics(seed).take(index, axis=1, mode="wrap")
    heights: Array = level + along * (slope + along * (square + along * cube))
    return heights


@lru_cache(maxsize=2)
def _class_a_cubics(seed: int) -> Array:
    """A sum of cosines with the standard's amplitudes and seeded phases, shifted to start at height 0."""
    points = ROAD_LENGTH * _POINTS_PER_METER
    waves = np.fft.rfftfreq(points, 1 / _POINTS_PER_METER)
    band = (waves >= WAVE_BAND[0]) & (waves <= WAVE_BAND[1])
    dice = random.Random(seed)  # unlike numpy's generators, its sequence is promised never to change
    phases = np.array([dice.random() for _ in range(band.sum())])
    amplitudes = _class_a_amplitudes(waves[band].astype(np.float64))
    spectrum = np.zeros(len(waves), complex)
    spectrum[band] = points / 2 * amplitudes * np.exp(1j * math.tau * phases)
    level = np.fft.irfft(spectrum)
    slope = np.fft.irfft(spectrum * 1j * math.tau * waves) / _POINTS_PER_METER
    rise, next_slope = np.roll(level, -1) - level, np.roll(slope, -1)
    return np.array([level - level[0], slope, 3 * rise - 2 * slope - next_slope, slope + next_slope - 2 * rise])
