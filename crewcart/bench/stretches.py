"""Finds the stretches of a measured run in which the acceleration is steady.

1. Lost echoes and lone spikes are set aside.
2. The samples are cut into the pieces that minimize chi-squared plus a price for each piece (optimal partitioning).
3. Neighbors that differ by no more than noise, or by too little to matter, are joined again.
4. The cuts must pass an F test, since a short table shows its noise poorly.
5. A piece that is too short, or whose acceleration drifts, is a change between stretches and no stretch itself.
   So is a piece of a run that swings, or of a smooth curve that explains the run better and is not level there.
6. A short table has too few samples for a piece at rest, so a wait and a stop at its ends are looked for directly.
"""

import math
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from crewcart.bench.scatter import (
    CHANCE,
    FEW_SAMPLES,
    Flags,
    Floats,
    block_means,
    lone_spikes,
    lost_echoes,
    noise_of,
    only_rounded,
    rounding_noise,
    slow_noise_factor,
)
from crewcart.bench.smooth_curves import best_polynomial, swinging_chi2
from crewcart.files.units import STANDARD_GRAVITY

_MOST_BLOCKS = 360  # longer runs are cut by the means of blocks, so that the time stays linear
_MOST_SMOOTHED = 2000  # samples that one smooth curve is fitted to
_SAME, _LEAST = 0.1, 0.03  # accelerations within this share, or this many m/s², are the same
_DRIFT = 0.35  # of a steady acceleration from one third of its stretch to another, as a share
# The root-mean-square miss of one curve across a change of 1 m/s² in the middle of 1 s, for each degree.
_MISS_OF_A_STEP = (1 / 2, 1 / math.sqrt(192), 1 / math.sqrt(20_480))

Span = tuple[int, int]  # of samples, without the end


class Pattern(NamedTuple):
    spikes: Flags
    stretches: list[tuple[float, float]] | None  # first and last times; None if one acceleration describes the run


class _Fit(NamedTuple):
    acceleration: float
    uncertainty: float
    misses: Floats  # in standard deviations

    @property
    def chi2(self) -> float:
        return float(self.misses @ self.misses)


def find_pattern(times: Floats, values: Floats, degree: int) -> Pattern:
    """`times` are in order. `degree` is 2 for positions, 1 for velocities and 0 for accelerations."""
    # Readings that share a time, or that a slow sensor only repeats, count as one.
    t, owners, counts = np.unique(np.round(times - times[0], 9), return_inverse=True, return_counts=True)
    y = np.bincount(owners, values) / counts
    fresh = _fresh_readings(y)
    t, y, owners = t[fresh], y[fresh], (np.cumsum(fresh) - 1)[owners]
    if len(t) < degree + 4 or only_rounded(times, values, degree):
        return Pattern(np.zeros(len(times), dtype=bool), None)
    spikes = lost_echoes(y, noise_of(t, y, degree)) if degree == 2 else np.zeros(len(t), dtype=bool)
    if len(kept := np.flatnonzero(~spikes)) < degree + 4:
        return Pattern(np.zeros(len(times), dtype=bool), None)
    spikes[kept] = lone_spikes(t[kept], y[kept], noise_of(t[kept], y[kept], degree), degree)
    kept = np.flatnonzero(~spikes)
    t, y = t[kept], y[kept]
    spans = None
    if len(t) >= degree + 4:
        noise = noise_of(t, y, degree)
        spans = _Cutter(t, y, noise * slow_noise_factor(t, y, noise, degree), degree).steady_spans()
    if spans is None:
        return Pattern(spikes[owners], None)
    firsts = np.searchsorted(owners, [kept[start] for start, _ in spans])
    lasts = np.searchsorted(owners, [kept[end - 1] for _, end in spans], side="right") - 1
    return Pattern(spikes[owners], list(zip(times[firsts].tolist(), times[lasts].tolist(), strict=True)))


def changes_much(miss: float, duration: float, acceleration: float, degree: int) -> bool:
    """Whether one curve misses by as much, in root mean square, as if the acceleration changed by a quarter midway."""
    return miss > max(_size(acceleration, degree) / 4, _LEAST) * _MISS_OF_A_STEP[degree] * duration**degree


def _size(acceleration: float, degree: int) -> float:
    """An accelerometer in a lift reads 9.8 and 10.3, and the difference is all that matters."""
    size = abs(acceleration)
    return size if degree else min(size, abs(size - STANDARD_GRAVITY))


def _fresh_readings(values: Floats) -> Flags:
    """Without the repeats, if the log is faster than the sensor. A long standstill keeps its samples."""
    changed = np.diff(values, prepend=np.nan) != 0
    lengths = np.diff(np.flatnonzero(changed), append=len(values))
    if len(lengths) < 6 or np.median(lengths) < 2:
        return np.ones(len(values), dtype=bool)
    fresh: Flags = changed | np.repeat(lengths > 4 * np.median(lengths), lengths)
    return fresh


class _Cutter:
    def __init__(self, times: Floats, values: Floats, noise: Floats, degree: int) -> None:
        self.t, self.y, self.noise, self.degree = times, values, noise, degree
        self.count = len(times)
        self.price = (degree + 2) * math.log(self.count) + 12  # the Bayesian information criterion, and a margin
        self.fewest = max(3, degree + 2) if self.count < FEW_SAMPLES else degree + 4
        self._fits: dict[Span, _Fit] = {}

    def steady_spans(self) -> list[Span] | None:
        spans = self._cut_spans() if self.count > 2 * (self.degree + 2) else None
        if not spans and self.degree and self.count < FEW_SAMPLES and (moving := self._between_rests()):
            return [moving]
        return spans

    def _cut_spans(self) -> list[Span] | None:
        pieces = self._partition()
        if self.count >= FEW_SAMPLES and self._swings(pieces):
            return []
        exact = self._exact_spans() if self.count < FEW_SAMPLES else None
        spans = exact or self._joined(list(pieces))
        if len(spans) == 1 or not self._beyond_chance(spans):
            return [] if self.count < FEW_SAMPLES and self._halves_differ() else None
        long = [span for span in spans if span[1] - span[0] >= self.fewest]
        beside = zip([None, *long], long, [*long[1:], None], strict=False)
        steady = [
            span for before, span, after in beside if not self._drifts(span) and not self._ramps(before, span, after)
        ]
        if exact or not steady or (smooth := self._smoothed(pieces)) is None:
            return steady
        # Any smooth curve is nearly steady for a moment. A stretch of one must change far slower than the run does.
        pace = float(np.abs(np.diff([self._fit(span).acceleration for span in spans])).sum()) / self.count
        return [span for span in steady if not smooth._changes_by(span, max(pace * (span[1] - span[0]) / 4, _LEAST))]

    def _swings(self, pieces: list[Span]) -> bool:
        """Whether one sine wave explains the run as well as the pieces do, as on a spring."""
        whole = self._fit((0, self.count))
        if not self.degree and self.y.std() < _size(whole.acceleration, 0):  # it only shakes about its mean
            return False
        cost = sum(self._fit(piece).chi2 + self.price for piece in pieces)
        return swinging_chi2(self.t, whole.misses, self.noise) < min(whole.chi2 / 10, cost)

    def _smoothed(self, pieces: list[Span]) -> "_Cutter | None":
        """The run as one smooth curve without noise, if the Bayesian information criterion prefers that."""
        used = slice(None, None, math.ceil(self.count / _MOST_SMOOTHED))
        curve = best_polynomial(self.t, self.y, self.noise, used)
        misses = np.concatenate([self._fit(piece).misses for piece in pieces])[used]
        spared = self.degree + 2 * len(pieces) - curve.terms  # each cut has a time and an acceleration
        if curve.chi2 >= misses @ misses + spared * math.log(len(misses)):
            return None
        return _Cutter(self.t, curve.values, self.noise * 1e-6, self.degree)

    def _between_rests(self) -> Span | None:
        """The motion after a wait or before a stop, if level ends explain the samples far better than one curve."""
        count, whole = self.count, self._fit((0, self.count)).chi2
        y = self.y / self.noise  # a short table has one noise
        if np.abs(self._fit((0, count)).misses).max() < 0.01 * np.ptp(y):
            return None
        chances, least = {}, (rounding_noise(self.y) / self.noise[0]) ** 2 / 4
        for start in (0, *range(2, count - self.degree - 2)):
            moving = _growing_chi2(self.t[start:], self.y[start:], self.noise[start:] ** -2, self.degree)
            for end in range(start + self.degree + 2, count + bool(start)):
                rests = [rest for rest in (y[:start], y[end:]) if len(rest)]
                chi2 = moving[end - start - 1] + sum(len(rest) * rest.var() for rest in rests)
                freedom = count - self.degree - 1 - len(rests)
                if freedom > 1 and chi2 < whole / 4:
                    left = max(chi2, freedom * least) / whole
                    chances[start, end] = freedom / 2 * math.log(left) + len(rests) * math.log(count)
        best = min(chances, key=chances.__getitem__, default=None)
        # Less proof is needed where one curve plainly fails.
        fails = math.sqrt(whole / count) > 0.06 / self.degree * np.ptp(y)
        return best if best and chances[best] < math.log(0.03 if fails else CHANCE) else None

    def _exact_spans(self) -> list[Span] | None:
        """A textbook's table has no noise: its whole numbers only look rounded, and its corners only look noisy."""
        exact = _Cutter(self.t, self.y, np.full(self.count, 1e-7 * float(np.ptp(self.y)) + 1e-12), self.degree)
        rounded = _Cutter(self.t, self.y, np.full(self.count, rounding_noise(self.y)), self.degree)
        if rounded._fit((0, self.count)).chi2 < 3 * self.count:
            return None
        spans = exact._partition()
        return exact._joined(spans) if all(end - start >= self.fewest for start, end in spans) else None

    def _halves_differ(self) -> bool:
        """Too few samples to place a change may still show that there is one."""
        first, second = self._parts((0, self.count), 2)
        scatter = math.sqrt((first.chi2 + second.chi2) / (self.count - 2 * self.degree - 2))
        gap = abs(first.acceleration - second.acceleration)
        noise = (5 + 30 / self.count) * max(scatter, 0.5) * math.hypot(first.uncertainty, second.uncertainty)
        return gap > max(noise, _DRIFT * abs(first.acceleration), _LEAST)

    def _fit(self, span: Span) -> _Fit:
        if span not in self._fits:
            t, y, noise = (each[slice(*span)] for each in (self.t, self.y, self.noise))
            if len(t) <= self.degree:
                return _Fit(0.0, math.inf, np.zeros(len(t)))
            length = float(t[-1] - t[0]) or 1.0
            design = np.vander((t - t[0]) / length, self.degree + 1) / noise[:, None]
            inverse, scaled = np.linalg.pinv(design), (y - y[0]) / noise
            terms, factor = inverse @ scaled, math.factorial(self.degree) / length**self.degree
            acceleration = float(terms[0]) * factor if self.degree else float(terms[0] + y[0])
            self._fits[span] = _Fit(acceleration, float(np.linalg.norm(inverse[0])) * factor, scaled - design @ terms)
        return self._fits[span]

    def _partition(self) -> list[Span]:
        size = math.ceil(self.count / _MOST_BLOCKS)
        t, y = block_means(self.t, size), block_means(self.y, size)
        weights = size / block_means(self.noise**2, size)
        best, previous = np.full(len(t) + 1, math.inf), np.zeros(len(t) + 1, dtype=int)
        best[0] = 0
        for start in range(len(t)):
            costs = best[start] + self.price + _growing_chi2(t[start:], y[start:], weights[start:], self.degree)
            costs[: self.fewest - 1] += 1  # of two equal ways, take the one with no scrap
            if start == 0 and costs[-1] <= 2 * self.price:  # no cut could pay for itself
                return [(0, self.count)]
            better = start + 1 + np.flatnonzero(costs < best[start + 1 :])
            best[better], previous[better] = costs[better - start - 1], start
        cuts = [len(t)]
        while cuts[0]:
            cuts.insert(0, int(previous[cuts[0]]))
        cuts = [cut * size for cut in cuts[:-1]] + [self.count]
        for index in range(1, len(cuts) - 1) if size > 1 else ():
            cuts[index] = self._best_cut(cuts[index - 1], cuts[index + 1])
        return list(pairwise(cuts))

    def _best_cut(self, start: int, end: int) -> int:
        t, y, weights = self.t[start:end], self.y[start:end], self.noise[start:end] ** -2
        before = _growing_chi2(t, y, weights, self.degree)
        after = _growing_chi2(t[::-1], y[::-1], weights[::-1], self.degree)[::-1]
        return start + 1 + int(np.argmin(before[:-1] + after[1:]))

    def _joined(self, spans: list[Span]) -> list[Span]:
        """The likest neighbors first. A brief bump between two that are alike is joined with them."""
        while len(spans) > 1:
            pairs = [(index, index + 1) for index in range(len(spans) - 1)]
            pairs += [(i, i + 2) for i, (start, end) in enumerate(spans[1:-1]) if end - start < self.fewest]
            difference, left, right = min((self._difference(spans[i], spans[j]), i, j) for i, j in pairs)
            if difference > 1:
                break
            spans[left : right + 1] = [(spans[left][0], spans[right][1])]
        return spans

    def _difference(self, left: Span, right: Span) -> float:
        """Above 1, both real and large enough to matter."""
        whole = left[0], right[1]
        first, second, both = self._fit(left), self._fit(right), self._fit(whole)
        extra = both.chi2 - first.chi2 - second.chi2 - (right[0] - left[1])
        same = max(_SAME * _size(both.acceleration, self.degree), _LEAST)
        gap = abs(first.acceleration - second.acceleration) - 3 * math.hypot(first.uncertainty, second.uncertainty)
        # A bounce leaves the acceleration as it was, but one curve then misses by more than `same` would explain.
        miss = same * _MISS_OF_A_STEP[self.degree] * float(self.t[whole[1] - 1] - self.t[whole[0]]) ** self.degree
        explained = miss**2 * float((self.noise[slice(*whole)] ** -2).sum())
        return min(extra / self.price, max(gap / same, extra / explained))

    def _beyond_chance(self, spans: list[Span]) -> bool:
        terms = sum(min(end - start, self.degree + 1) for start, end in spans)
        freedom, added = float(self.count - terms), terms - self.degree - 1
        left = sum(self._fit(span).chi2 for span in spans) / max(self._fit((0, self.count)).chi2, 1e-300)
        if freedom < 1 or added < 1:
            return False
        # Smoothed noise has fewer independent samples. Fitting hides some of its correlation, which is added back.
        misses = np.concatenate([self._fit(span).misses for span in spans])
        correlation = float(misses[1:] @ misses[:-1]) / max(float(misses @ misses), 1e-300) + 1.5 * terms / self.count
        correlation = min(max(correlation, 0.0), 0.9 if self.count >= FEW_SAMPLES else 0.7)
        independent = (1 - correlation) / (1 + correlation)
        freedom *= independent
        # The leading term of the F distribution's tail, times the number of ways to place the cuts.
        tail = freedom / 2 * math.log(max(left, 1e-300)) + _log_choose(freedom / 2 + added / 2 - 1, freedom / 2)
        return tail + _log_choose(max(self.count * independent, len(spans)), len(spans) - 1) < math.log(CHANCE)

    def _parts(self, span: Span, count: int) -> list[_Fit]:
        return [self._fit(part) for part in pairwise(np.linspace(*span, count + 1).astype(int).tolist())]

    def _drifts(self, span: Span) -> bool:
        return self._changes_by(span, max(_DRIFT * _size(self._fit(span).acceleration, self.degree), _LEAST))

    def _changes_by(self, span: Span, allowed: float) -> bool:
        return any(
            abs(one.acceleration - other.acceleration)
            > max(allowed, 4 * math.hypot(one.uncertainty, other.uncertainty))
            for one, other in combinations(self._parts(span, 3), 2)
        )

    def _ramps(self, before: Span | None, span: Span, after: Span | None) -> bool:
        """Whether it is only part of a smooth change, from the piece before it to the piece after it."""
        start, own, end = (self._fit(each or span).acceleration for each in (before, span, after))
        first, second = self._parts(span, 2)
        change = (second.acceleration - first.acceleration) * math.copysign(1, end - start)
        noise = (1.5 if before and after else 4) * math.hypot(first.uncertainty, second.uncertainty)
        brief = 5 * (span[1] - span[0]) < min(last - first for first, last in (before or span, after or span))
        between = start != end and min(start, end) <= own <= max(start, end)
        return between and (brief or change > max(abs(end - start) / 8, noise))


def _log_choose(n: float, k: float) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)


def _growing_chi2(times: Floats, values: Floats, weights: Floats, degree: int) -> Floats:
    """Chi-squared of the best polynomial through the first sample, the first two, and so on, from running sums."""
    t = (times - times[0]) / ((times[-1] - times[0]) or 1.0)
    terms = [t**power for power in range(degree + 1)] + [values - values[0]]
    sums = {(i, j): np.cumsum(weights * a * b) for i, a in enumerate(terms) for j, b in enumerate(terms) if i <= j}
    for done in range(degree + 1):  # Gaussian elimination leaves the squared misses in the last corner
        pivot = np.where(sums[done, done] > 0, sums[done, done], math.inf)
        for i, j in sums:
            if i > done:
                sums[i, j] = sums[i, j] - sums[done, i] * sums[done, j] / pivot
    chi2: Floats = np.maximum(sums[degree + 1, degree + 1], 0)
    chi2[: degree + 1] = 0
    return chi2
