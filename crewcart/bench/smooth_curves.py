"""Smooth curves through measured samples, the rivals of a description by steady stretches."""

import math
from typing import NamedTuple

import numpy as np
from numpy.polynomial import chebyshev

from crewcart.bench.scatter import Floats

_MOST_TERMS = 80
_FEWEST_SWINGS = 2
_PADDING = 8  # frequencies tried for each that the run's length resolves


class Curve(NamedTuple):
    values: Floats
    chi2: float
    terms: int


def best_polynomial(times: Floats, values: Floats, noise: Floats, used: slice) -> Curve:
    """Fitted to the `used` samples, with as many terms as the Bayesian information criterion allows."""
    x = 2 * (times - times[0]) / np.ptp(times) - 1
    scaled = ((values - values[0]) / noise)[used]
    design = chebyshev.chebvander(x[used], min(_MOST_TERMS, len(scaled) // 3)) / noise[used, None]
    basis = np.linalg.qr(design)[0]
    chi2 = np.square(scaled[:, None] - np.cumsum(basis * (scaled @ basis), axis=1)).sum(axis=0)
    count = 1 + int(np.argmin(chi2 + math.log(len(scaled)) * np.arange(len(chi2))))
    terms = np.linalg.lstsq(design[:, :count], scaled)[0]
    return Curve(values[0] + chebyshev.chebval(x, terms), float(chi2[count - 1]), count)


def swinging_chi2(times: Floats, misses: Floats, noise: Floats) -> float:
    """What is left of a fit's `misses`, in standard deviations, after one sine wave that may die away."""
    x = (times - times[0]) / np.ptp(times)
    even = np.interp(np.linspace(0, 1, len(x)), x, misses * noise)
    swings = np.argmax(np.abs(np.fft.rfft(even, _PADDING * len(x)))) / _PADDING * (1 - 1 / len(x))
    if swings < _FEWEST_SWINGS:
        return math.inf
    waves = (np.ones(len(x)), np.sin(2 * np.pi * swings * x), np.cos(2 * np.pi * swings * x))
    design = np.column_stack([wave * x**power / noise for wave in waves for power in range(4)])
    return float(np.square(misses - design @ np.linalg.lstsq(design, misses)[0]).sum())
