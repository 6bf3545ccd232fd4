"""How noisy measured samples are, and which of them are lone spikes.

`degree` is that of the curve that a steady acceleration gives: 2 for position, 1 for velocity, 0 for acceleration.
Times must rise strictly.
"""

import math
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
CHANCE = 1e-4  # that noise alone passes for a spike or a change
_LEAST_SPIKE, _LEAST_TYPO = 0.02, 0.15  # as shares of the values' range, in a log and in a short table
_MEDIAN_SIZE = 0.6745  # of normal noise, in standard deviations
_NEARBY = 31  # samples whose scatter is a sample's own noise: a phone is quiet at rest, and rattles as it rolls
_BLOCKS, _LARGEST_BLOCK = 24, 16
_NEIGHBORS = 7
_JUMP = 4  # times the steps beside it
FEW_SAMPLES = 30  # a table that was typed, not logged


def noise_of(times: Floats, values: Floats, degree: int) -> Floats:
    """Each sample's standard deviation, never less than rounding gives."""
    sizes = np.abs(_wiggles(times, values, degree)) / _MEDIAN_SIZE
    floor = max(float(np.median(sizes)), rounding_noise(values))
    if len(sizes) < 2 * _NEARBY:
        return np.full(len(values), floor)
    local = np.median(_windows(sizes, _NEARBY, len(values)), axis=1)
    # Where the noise changes, a rattling sample must not be trusted as a quiet one.
    noise: Floats = np.maximum(_windows(local, _NEARBY // 2, len(values)).max(axis=1), floor)
    return noise


def rounding_noise(values: Floats) -> float:
    return max(_rounding_step(values) / math.sqrt(12), 1e-6 * float(np.ptp(values)), 1e-12)


def only_rounded(times: Floats, values: Floats, degree: int) -> bool:
    """Whether a log's steps, as from a coarse sensor, are all that sets it apart from one curve."""
    if not degree or len(values) < FEW_SAMPLES or not np.ptp(times):
        return False
    misses = _misses(times, values, np.ones(len(values), dtype=bool), degree)
    return bool(np.abs(misses).max() <= 0.8 * _rounding_step(values))


def slow_noise_factor(times: Floats, values: Floats, noise: Floats, degree: int) -> float:
    """Sensors smooth their readings, so noise lasts several samples, and moves a fit this many times further."""
    size = min(len(values) // _BLOCKS, _LARGEST_BLOCK)
    if size < 2:
        return 1.0
    wiggles = _wiggles(block_means(times, size), block_means(values, size), degree)
    expected = block_means(noise, size)[degree // 2 :][: len(wiggles)] / math.sqrt(size)
    return float(np.clip(np.median(np.abs(wiggles) / expected) / _MEDIAN_SIZE, 1, 3 * math.sqrt(size)))


def block_means(values: Floats, size: int) -> Floats:
    means: Floats = values[: len(values) // size * size].reshape(-1, size).mean(axis=1)
    return means


def lost_echoes(values: Floats, noise: Floats) -> Flags:
    """A position cannot jump. A sensor that loses its target jumps to its least or greatest reading, and stays."""
    count, steps = len(values), np.abs(np.diff(values))
    beside = np.maximum(np.append(steps[1:], 0), np.append(0, steps[:-1]))
    least = np.maximum(10 * noise[1:], _LEAST_SPIKE * np.ptp(values))
    jumps = np.flatnonzero(steps > np.maximum(_JUMP * beside, least)) + 1
    lost, limits = np.zeros(count, dtype=bool), (min(values.min(), 0), values.max())
    for start, end in pairwise([0, *jumps, count]):
        if 1 < end - start <= count / 3:
            jump = steps[start - 1 if start else end - 1]
            lost[start:end] = any(np.abs(values[start:end] - limit).max() < 0.02 * jump for limit in limits)
    return lost


def lone_spikes(times: Floats, values: Floats, noise: Floats, degree: int) -> Flags:
    """Up to three samples in a row that lie far both from their neighbors and from one curve through the rest."""
    count = len(values)
    few = count < FEW_SAMPLES
    spikes = np.zeros(count, dtype=bool)
    if count > _NEIGHBORS:
        expected, disagreement = _from_neighbors(times, values, degree)
        least = (_LEAST_TYPO if few else _LEAST_SPIKE) * float(np.ptp(expected))
        limits = np.maximum(np.maximum((7 + 120 / count) * noise, 8 * disagreement), least)
        spikes = np.abs(values - expected) > limits
        for start, end in np.flatnonzero(np.diff(spikes, prepend=False, append=False)).reshape(-1, 2):
            if end - start > (1 if few and (start == 0 or end == count) else 2 if few else 3):
                spikes[start:end] = False
        if spikes.any() and (~spikes).sum() > degree + 1:
            spikes &= np.abs(_misses(times, values, ~spikes, degree)) > limits
    if few and count >= degree + 4 and not spikes.any():
        spikes = _odd_one_out(times, values, degree)
    if degree and spikes.any():
        spikes[0] &= not _follows_on(times[2::-1], values[2::-1], noise[0])
        spikes[-1] &= not _follows_on(times[-3:], values[-3:], noise[-1])
    return spikes


def _follows_on(times: Floats, values: Floats, noise: float) -> bool:
    """Whether the last of three samples lies between a standstill and going on, as at a real start or stop."""
    step, onward = values[2] - values[1], (values[1] - values[0]) * (times[2] - times[1]) / (times[1] - times[0])
    return bool(abs(step - onward * 0.75) <= abs(onward) * 0.75 + 3 * noise)


def _from_neighbors(times: Floats, values: Floats, degree: int) -> tuple[Floats, Floats]:
    """Where each sample's neighbors put it (a Hampel filter along the local slope), and how far they disagree."""
    count = len(values)
    guesses, bends = _windows(values, _NEIGHBORS, count), np.zeros(count)
    if degree:
        slopes = _windows(np.diff(values) / np.diff(times), _NEIGHBORS, count)
        offsets = times[:, None] - _windows(times, _NEIGHBORS, count)
        guesses = guesses + np.median(slopes, axis=1)[:, None] * offsets
        bends = np.abs(np.median(np.diff(slopes), axis=1)) * np.ptp(offsets, axis=1) / _NEIGHBORS
    expected = np.median(guesses, axis=1)
    # The third nearest, because beside a jump only the neighbors on one side agree.
    return expected, np.maximum(np.sort(np.abs(guesses - expected[:, None]), axis=1)[:, 2], bends)


def _odd_one_out(times: Floats, values: Floats, degree: int) -> Flags:
    """In a short table one wild value spoils every estimate of the noise, but the rest fit far better without it."""
    count = len(values)
    everything = np.ones(count, dtype=bool)
    misses = _misses(times, values, everything, degree)
    leverages = np.square(np.linalg.qr(np.vander((times - times[0]) / np.ptp(times), degree + 1))[0]).sum(axis=1)
    odd: Flags = np.arange(count) == np.argmax(misses**2 / np.maximum(1 - leverages, 1e-9))
    others = _misses(times, values, ~odd, degree)
    miss, least = abs(others[odd][0]), _LEAST_TYPO * np.ptp(values[~odd])
    large = miss > max(least, 3 * _rounding_step(values), 1e-6)
    left, freedom = np.square(others[~odd]).sum() / max(np.square(misses).sum(), 1e-300), count - degree - 2
    unlikely = freedom > 2 and count * left ** (freedom / 2) < CHANCE / 10 and left < 0.1
    # Very few samples cannot rule out chance, but the others may lie on a clear curve that this one is far from.
    scatter = math.sqrt(np.square(others[~odd]).sum() / freedom)
    glaring = degree and miss * math.sqrt(max(1 - leverages[odd][0], 0)) > max(least, 12 * scatter)
    return odd if large and (unlikely or glaring) else ~everything


def _misses(times: Floats, values: Floats, fitted: Flags, degree: int) -> Floats:
    design = np.vander((times - times[0]) / np.ptp(times), degree + 1)
    misses: Floats = values - design @ np.linalg.lstsq(design[fitted], values[fitted])[0]
    return misses


def _wiggles(times: Floats, values: Floats, degree: int) -> Floats:
    """Divided differences that cancel any polynomial of this degree, scaled to be as large as one sample's noise."""
    t = sliding_window_view(times, degree + 2)
    t = (t - t[:, :1]) / (t[:, -1:] - t[:, :1])
    gaps = t[:, :, None] - t[:, None, :]
    weights = 1 / np.where(np.eye(degree + 2, dtype=bool), 1.0, gaps).prod(axis=2)
    y = sliding_window_view(values, degree + 2)
    wiggles: Floats = (weights * (y - y[:, :1])).sum(axis=1) / np.linalg.norm(weights, axis=1)
    return wiggles


def _windows(values: Floats, width: int, count: int) -> Floats:
    """For each of `count` samples, the `width` values around it. At the ends the window stops sliding."""
    starts = np.clip(np.arange(count) - (width + count - len(values)) // 2, 0, len(values) - width)
    windows: Floats = sliding_window_view(values, width)[starts]
    return windows


def _rounding_step(values: Floats) -> float:
    """The last decimal place in use, or a sensor's own step if it keeps to a few levels."""
    levels = np.unique(values)
    places = (10.0**-decimals for decimals in range(7))
    step = next((place for place in places if np.allclose(levels / place, np.round(levels / place), 0, 1e-6)), 0.0)
    if 4 < len(levels) < len(values) / 2:
        step = max(step, float(np.diff(levels).min()))
    return step
