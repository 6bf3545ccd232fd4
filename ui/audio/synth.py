"""The game's sounds, as recipes."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

RATE = 22_050
_HUM_SAMPLES = RATE // 20
_NOTE_SAMPLES = RATE // 40
_NOTES_BETWEEN = 20
_LOWEST_NOTE = 220.0
Wave = NDArray[np.float64]


class Tone(NamedTuple):
    start: float
    seconds: float
    hertz: float
    glide: float = 1.0  # the final pitch, as a multiple of the first
    noise: float = 0.0
    loudness: float = 0.4


def _tune(gap: float, ring: float, *pitches: float) -> tuple[Tone, ...]:
    return tuple(Tone(index * gap, ring, pitch, loudness=0.28) for index, pitch in enumerate(pitches))


EFFECTS = {
    "click": (Tone(0, 0.05, 900, 0.8, loudness=0.2),),
    "join": _tune(0.07, 0.18, 523, 784),
    "jump": (Tone(0, 0.16, 280, 2.1, loudness=0.28),),
    "land": (Tone(0, 0.09, 130, 0.6, noise=0.5),),
    "step": (Tone(0, 0.04, 170, 0.7, noise=0.7, loudness=0.14),),
    "grip": (Tone(0, 0.05, 420, noise=0.3), Tone(0.04, 0.09, 630)),
    "release": (Tone(0, 0.05, 630, noise=0.2), Tone(0.04, 0.09, 420)),
    "push": (Tone(0, 0.14, 190, 1.5, noise=0.2),),
    "off": (Tone(0, 0.14, 270, 0.65, noise=0.1, loudness=0.3),),
    "lever": (Tone(0, 0.06, 240, noise=0.6), Tone(0.08, 0.14, 150, noise=0.4)),
    "spring": (Tone(0, 0.4, 140, 3.5), Tone(0.03, 0.3, 210, 3.0, loudness=0.2)),
    "impact": (Tone(0, 0.35, 95, 0.45, noise=0.55, loudness=0.7), Tone(0, 0.25, 1370, 0.97, loudness=0.14)),
    "gate": _tune(0.08, 0.3, 880, 1175),
    "warning": _tune(0.14, 0.12, 660, 660),
    "boost": (Tone(0, 0.45, 180, 5.0, noise=0.4),),
    "checkpoint": _tune(0.06, 0.22, 659, 880, 1319),
    "retry": (Tone(0, 0.22, 760, 0.4, loudness=0.25),),
    "win": (*_tune(0.1, 0.4, 523, 659, 784, 1047), Tone(0.46, 0.9, 1319, loudness=0.25), Tone(0.46, 0.9, 784)),
    "bronze": _tune(0, 0.3, 784),
    "silver": _tune(0.05, 0.3, 784, 1047),
    "gold": _tune(0.05, 0.4, 1047, 1319, 1568),
    "tick": (Tone(0, 0.07, 990, loudness=0.25),),
    "lift": (Tone(0, 0.12, 330, 1.7, loudness=0.3),),
    "coin": (
        Tone(0.1, 0.1, 140, 0.6, noise=0.4),
        Tone(0.14, 0.08, 988, loudness=0.2),
        Tone(0.21, 0.25, 1319, loudness=0.2),
    ),
    "throw": (Tone(0, 0.25, 350, 2.6, noise=0.75, loudness=0.3),),
    "catch": (Tone(0, 0.06, 200, noise=0.5), Tone(0.05, 0.18, 880, 1.3, loudness=0.25)),
    "thud": (Tone(0, 0.16, 110, 0.5, noise=0.4, loudness=0.6),),
    "brake": (Tone(0, 0.05, 260, noise=0.6), Tone(0.03, 0.16, 1500, 0.85, noise=0.2, loudness=0.12)),
    "slip": (Tone(0, 0.3, 1300, 0.35, loudness=0.25),),
    "whee": (Tone(0, 0.35, 420, 3.0, loudness=0.25), Tone(0.3, 0.5, 1260, 0.35, loudness=0.2)),
    "eek": (Tone(0, 0.09, 900, 1.5, loudness=0.22), Tone(0.1, 0.16, 1100, 1.6, loudness=0.22)),
    "creak": tuple(Tone(0.045 * n, 0.05, 150 + 14 * n, noise=0.25, loudness=0.35) for n in range(9)),
    "bleat": tuple(Tone(0.07 * n, 0.11, 560 - 16 * n, 0.9, noise=0.15, loudness=0.3) for n in range(7)),
    "spill": (Tone(0.1, 0.2, 311, 0.94, loudness=0.25), Tone(0.32, 0.45, 262, 0.8, loudness=0.25)),
    "splat": (Tone(0, 0.3, 220, 0.25, noise=0.7, loudness=0.8), Tone(0.08, 0.14, 500, 0.3, loudness=0.25)),
    "shatter": (
        Tone(0, 0.2, 900, noise=0.9, loudness=0.5),
        *_tune(0.045, 0.16, 2637, 3520, 2093, 3951, 2794, 3322, 2349),
    ),
    "bell": (*_tune(0.16, 0.6, 1568, 1568, 1568), Tone(0, 0.9, 784, loudness=0.15)),
    "whistle": (Tone(0, 0.14, 2100, 1.05, noise=0.15, loudness=0.2), Tone(0.18, 0.45, 2200, noise=0.15, loudness=0.2)),
    "fanfare": (
        *_tune(0.12, 0.14, 784, 784, 784),
        *(Tone(0.4, 1.0, pitch, loudness=0.16) for pitch in (523, 659, 1047)),
    ),
    "slow": (Tone(0, 0.9, 330, 0.2, loudness=0.35),),
    "scratch": (Tone(0, 0.11, 300, 4.0, noise=0.55), Tone(0.11, 0.18, 1200, 0.15, noise=0.55)),
    "count": (Tone(0, 0.08, 1760, loudness=0.4),),
    "braking point": (Tone(0, 0.4, 2349, loudness=0.5), Tone(0, 0.4, 1175, loudness=0.3)),
    "on the dock": _tune(0.06, 0.35, 1568, 2093),
    "lose": _tune(0.17, 0.35, 392, 330, 247),
}
# For each voice: the strengths of its harmonics, and its share of noise.
VOICES = {
    "rolling": ((0.25, 0.12, 0.06), 0.55),
    "engine": ((0.3, 0.24, 0.12, 0.14, 0.06, 0.05), 0.12),
    "motor": ((0.2, 0.05, 0.08), 0.04),
    "tone": ((0.6, 0.15), 0.0),
    "skid": ((0.14, 0.07), 0.4),
}


def _rumble(generator: Random, count: int, smoothing: int) -> Wave:
    # Not numpy's generator, which would add 0.7 MB to the browser's download.
    white = np.frombuffer(generator.randbytes(2 * (count + smoothing - 1)), np.int16) / 32768
    return np.convolve(white, np.ones(smoothing) / np.sqrt(smoothing), "valid").astype(np.float64)


def _bytes(wave: Wave) -> bytes:
    return (np.clip(wave, -1, 1) * 32767).astype(np.int16).tobytes()


def effect_bytes(name: str) -> bytes:
    tones = EFFECTS[name]
    wave = np.zeros(round(max(tone.start + tone.seconds for tone in tones) * RATE) + 2)
    generator = Random(0)
    for tone in tones:
        progress = np.linspace(0, 1, round(tone.seconds * RATE))
        phase = 2 * np.pi * np.cumsum(tone.hertz * tone.glide**progress) / RATE
        pitched = 0.8 * np.sin(phase) + 0.2 * np.sin(2 * phase)
        envelope = np.minimum(1, progress * tone.seconds / 0.004) * (1 - progress) ** 2
        sound = pitched * (1 - tone.noise) + _rumble(generator, len(progress), 6) * tone.noise
        first = round(tone.start * RATE)
        wave[first : first + len(progress)] += tone.loudness * envelope * sound
    return _bytes(wave)


def sweep_bytes(tunes: Sequence[Sequence[float]], volume: float) -> bytes:
    """One tune after another. A note is a height from 0 to 1, which spans two octaves; NaN is silence."""
    notes = np.concatenate([[np.nan], *([*tune, *[np.nan] * _NOTES_BETWEEN] for tune in tunes)])
    heard, places = np.isfinite(notes), np.arange(len(notes))
    if not heard.any():
        return b""
    at = np.arange(len(notes) * _NOTE_SAMPLES) / _NOTE_SAMPLES
    phase = 2 * np.pi * np.cumsum(_LOWEST_NOTE * 4 ** np.interp(at, places[heard], notes[heard])) / RATE
    return _bytes(0.4 * volume * np.interp(at, places, heard) * (0.8 * np.sin(phase) + 0.2 * np.sin(2 * phase)))


class Hum:
    """Short pieces of one continuous sound. Phase, pitch and loudness carry over, so the joins do not click."""

    def __init__(self, voice: str) -> None:
        self._harmonics, self._noise = VOICES[voice]
        self._generator = Random(0)
        self._phase = 0.0
        self._loudness = 0.0
        self.hertz = 0.0

    def next_bytes(self, hertz: float, loudness: float) -> bytes:
        phase = self._phase + 2 * np.pi * np.cumsum(np.linspace(self.hertz or hertz, hertz, _HUM_SAMPLES)) / RATE
        smoothing = int(np.clip(RATE / (8 * max(hertz, 1)), 2, 60))
        wave = 0.4 * self._noise * _rumble(self._generator, _HUM_SAMPLES, smoothing)
        for number, strength in enumerate(self._harmonics, 1):
            wave += strength * np.sin(number * phase)
        wave *= 0.6 * np.linspace(self._loudness, loudness, _HUM_SAMPLES)
        self._phase, self.hertz, self._loudness = float(phase[-1] % (2 * np.pi)), hertz, loudness
        return _bytes(wave)
