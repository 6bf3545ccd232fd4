"""Wk, ISO 2631-1's weighting of vertical vibration by how much a seated person feels it.

It is four filters in a row. With ω = 2πf and P(f, Q) = s² + ωs/Q + ω²:

    high pass     s² / P(0.4, 1/√2)
    low pass      ω² / P(100, 1/√2)
    transition    ω (s + ω) / P(12.5, 0.63)     above it, people feel velocity rather than acceleration
    upward step   P(2.37, 0.91) / P(3.35, 0.91)
"""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from crewcart.sims.ride.corner import Array

_BUTTERWORTH = math.sqrt(0.5)
_RING_DOWN = 8.0  # seconds in which the slowest filter, the high pass, dies away to under a millionth


def wk(hertz: Array) -> NDArray[np.complex128]:
    """
    >>> abs(wk(np.array([1, 2, 4, 8, 16]))).round(3).tolist()
    [0.482, 0.531, 0.967, 1.036, 0.769]
    """
    s, squared = 1j * hertz, -(hertz**2)  # each filter is a ratio of like powers, so 2π cancels

    def resonance(corner: float, quality: float) -> NDArray[np.complex128]:
        value = s * (corner / quality)
        value.real = squared + corner**2
        return value

    above = squared * (100**2 * 12.5) * (s + 12.5) * resonance(2.37, 0.91)
    below = resonance(0.4, _BUTTERWORTH) * resonance(100, _BUTTERWORTH) * resonance(12.5, 0.63) * resonance(3.35, 0.91)
    return np.asarray(above / below)


def weighted(acceleration: Array, step: float) -> Array:
    """The samples after Wk, which starts at rest.

    Filtering their spectrum holds at any step, where stepping the 100 Hz filter would not. The silence added after
    them keeps the filter's ringing from wrapping around to the start.
    """
    size = 1 << math.ceil(math.log2(len(acceleration) + _RING_DOWN / step))
    return np.fft.irfft(np.fft.rfft(acceleration, size) * _spectrum_weights(size, step), size)[: len(acceleration)]


@lru_cache(maxsize=2)
def _spectrum_weights(size: int, step: float) -> NDArray[np.complex128]:
    return wk(np.fft.rfftfreq(size, step).astype(np.float64))
