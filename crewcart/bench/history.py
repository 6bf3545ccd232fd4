"""A run that has stopped, opened for review: any sample and any instant, without stalling the window.

Reaching an instant means replaying from the keyframe before it, up to 240 steps. So wherever the run has no snapshots
of its own, each span between two keyframes is replayed once, a slice at a time, and one is kept at every sample.
"""

import copy
import time
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crewcart.core.channels import IMPACT, MIXED, Sample
from crewcart.core.numbers import ZERO_FORCE
from crewcart.core.run import LOG_SIZE, Run
from crewcart.core.sampler import LOG_RATE, SAMPLE_TICKS
from crewcart.core.simulation import Simulation
from crewcart.core.tape import KEYFRAME_STEPS, Keyframe
from crewcart.core.world import TICK_RATE

_KEPT_INSTANTS = 4  # one frame asks for the same few again and again
_KEPT_SPANS = 200  # 400 s, which bounds the memory of a review


@dataclass
class _Span:
    replay: Iterator[tuple[int, Sample, Keyframe]] | None  # None once it is complete
    moments: dict[int, tuple[Sample, Keyframe]] = field(default_factory=dict)  # by tick


class History:
    """Samples are numbered from t = 0. They are the solver's, if the simulation has its own, or else the log's."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.last_tick = run.sim.tick
        solved = run.sim.solver_samples()
        self.from_solver = solved is not None
        self._samples: Sequence[Sample] = list(run.log) if solved is None else solved
        self._dropped = 0 if self.from_solver else run.dropped_samples
        self.count = self._dropped + len(self._samples)
        self._snapshots = run.snapshots.copy()
        self._spans: OrderedDict[int, _Span] = OrderedDict()
        self._first = next(run.all_samples())
        self._completed = 0
        self._columns: tuple[object, NDArray[np.float64]] | None = None
        self._sims: OrderedDict[int, Simulation[Any]] = OrderedDict()

    def sample(self, index: int) -> Sample | None:
        """None for one that the log has dropped and `work` has not yet regenerated."""
        if index >= self._dropped:
            return self._samples[index - self._dropped]
        if index == 0:
            return self._first
        moment = self._moment(index * SAMPLE_TICKS)
        return moment[0] if moment else None

    def index_at(self, tick: int) -> int:
        """The newest sample at that tick."""
        if not self.from_solver:
            return tick // SAMPLE_TICKS
        return max(0, int(np.searchsorted(self.columns(0)[0], tick / TICK_RATE + 1e-9)) - 1)

    def page(self, index: int) -> range:
        """The samples graphed with that one: the log's, or as many from before."""
        if index >= self._dropped:
            return range(self._dropped, self.count)
        end = self._dropped - (self._dropped - 1 - index) // LOG_SIZE * LOG_SIZE
        return range(max(0, end - LOG_SIZE), max(end + 1, LOG_SIZE))

    def columns(self, index: int) -> NDArray[np.float64]:
        """The times, then each channel, on that sample's page. What is blank or not yet known is NaN."""
        page = self.page(index)
        key = (page, self._completed if page.start < self._dropped else 0)
        if self._columns is None or self._columns[0] != key:
            self._columns = key, np.ascontiguousarray(np.array(self._rows(page), dtype=float).T)
        return self._columns[1]

    def breaks(self, index: int) -> tuple[tuple[float, ...], tuple[float, ...]]:
        """The times of impacts, and of changes of force, on that sample's page. Each is known to within a sample."""
        if self.from_solver:
            return (), ()
        page = self.page(index)
        flags = np.array([found.flag if (found := self.sample(i)) else "" for i in page])
        columns = self.columns(index)[:, : len(page)]
        forces = columns[[row for row, c in enumerate(self.run.channels, 1) if c.mean and not c.continuous]]
        steady = (flags != MIXED) & (flags != IMPACT)
        stepped = (np.abs(np.diff(forces)) >= ZERO_FORCE).any(axis=0) & steady[:-1] & steady[1:]
        middles = columns[0] - 0.5 / LOG_RATE
        changes = np.concatenate([middles[flags == MIXED], columns[0, :-1][stepped]])
        return tuple(middles[flags == IMPACT].tolist()), tuple(np.sort(changes).tolist())

    def _rows(self, page: range) -> list[tuple[float | None, ...]]:
        if self.from_solver:
            return [(sample.time, *sample.values) for sample in self._samples]
        sim, blank = self.run.sim, (None,) * len(self.run.channels)
        rows = [(i / LOG_RATE, *(found.values if (found := self.sample(i)) else blank)) for i in page]
        if page.stop == self.count and self.last_tick % SAMPLE_TICKS:  # so that the lines reach the present
            now = sim.values()
            rows.append((sim.time, *(None if c.mean or c.rate_of else now[c.key] for c in sim.channels)))
        return rows

    def sim_at(self, tick: int) -> Simulation[Any]:
        """For reading only: stepping a snapshot need not reproduce the run."""
        if tick == self.last_tick:
            return self.run.sim
        if tick not in self._sims:
            if snapshot := self._snapshot(tick):
                sim = copy.copy(self._unstarted)
                snapshot.restore(sim)
            else:
                sim = self.run.sim_at(tick)
            self._sims[tick] = sim
            if len(self._sims) > _KEPT_INSTANTS:
                self._sims.popitem(last=False)
        self._sims.move_to_end(tick)
        return self._sims[tick]

    @cached_property
    def _unstarted(self) -> Simulation[Any]:
        return self.run.setup.build()

    def _snapshot(self, tick: int) -> Keyframe | None:
        moment = self._moment(tick)
        return moment[1] if moment else self._snapshots.get(tick)

    def is_ready(self, tick: int) -> bool:
        """Whether `sim_at` has no replaying to do."""
        return tick in (0, self.last_tick) or tick in self._sims or self._snapshot(tick) is not None

    def nearest_ready(self, tick: int) -> int | None:
        """The closest snapshot in that tick's span."""
        span = self._spans.get(self._span_of(tick))
        return min(span.moments, key=lambda known: abs(known - tick), default=None) if span else None

    def work(self, tick: int, seconds: float) -> bool:
        """Replay for about that long, nearest to `tick` first. False when nothing near it is left to do."""
        deadline = time.perf_counter() + seconds
        known_from = next(iter(self._snapshots), self.last_tick)
        here, first, last = self._span_of(tick), self._span_of(1), self._span_of(known_from)
        reach = LOG_SIZE * SAMPLE_TICKS // KEYFRAME_STEPS + 1
        for distance in range(reach + 1 if known_from else 0):
            for number in (here - distance, here + distance):
                if first <= number <= last and not self._continue(number, deadline):
                    return True
        return False

    def _continue(self, number: int, deadline: float) -> bool:
        if number not in self._spans:
            self._spans[number] = _Span(self._replay(number))
            if len(self._spans) > _KEPT_SPANS:
                self._spans.popitem(last=False)
        self._spans.move_to_end(number)
        span = self._spans[number]
        if span.replay is not None:
            for tick, sample, snapshot in span.replay:
                span.moments[tick] = sample, snapshot
                if time.perf_counter() >= deadline:
                    return False
            span.replay = None
            self._completed += 1
        return True

    def _replay(self, number: int) -> Iterator[tuple[int, Sample, Keyframe]]:
        run = self.run
        head = run.playhead_at(number * KEYFRAME_STEPS)
        for sample in head.follow(run.tape, min(run.steps, (number + 1) * KEYFRAME_STEPS)):
            head.give_due(run.tape)
            yield head.sim.tick, sample, head.keyframe()

    def _span_of(self, tick: int) -> int:
        return (self.run.step_at(max(1, tick)) - 1) // KEYFRAME_STEPS

    def _moment(self, tick: int) -> tuple[Sample, Keyframe] | None:
        span = self._spans.get(self._span_of(tick))
        return span.moments.get(tick) if span else None
