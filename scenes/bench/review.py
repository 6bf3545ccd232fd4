"""Where on the timeline the bench is, and what the run held there. Nothing here changes the run."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from crewcart.bench.force_changes import bodies_before
from crewcart.bench.history import History
from crewcart.core.channels import IMPACT, Channel, Sample
from crewcart.core.forces import FreeBody
from crewcart.core.numbers import with_unit
from crewcart.core.run import Run
from crewcart.core.sampler import SAMPLE_TICKS
from crewcart.core.simulation import Simulation
from crewcart.core.world import TICK_RATE, ticks_in
from scenes.bench.readings import NET_FORCE, SampleDigits, is_force
from scenes.views.events import event_name
from ui.charts.force_picture import Reach
from ui.charts.graph import Graph, Mark, Series
from ui.charts.graph_data import Breaks

_WORK_WHILE_SCRUBBING = 0.0008  # seconds a frame
_WORK_WHILE_STILL = 0.008
_SHORTEST_AXIS = 2.0


class Landmark(NamedTuple):
    tick: int
    name: str
    is_checkpoint: bool = False


def _bodies_at(history: History, tick: int) -> Sequence[FreeBody]:
    return history.sim_at(tick).free_bodies()


class Review:
    def __init__(self, run: Run, tick: int | None = None) -> None:
        self.run = run
        self.history = History(run)
        self.last_tick = run.sim.tick
        self.wanted = self.tick = self.last_tick  # the timeline's knob, and the instant shown, which may trail it
        self.index = self.history.count - 1  # the sample shown
        self.time = run.sim.time
        self.channels = {channel.key: channel for channel in run.channels}
        self.net_forces = [channel for channel in run.channels if channel.key.startswith(NET_FORCE)]
        self.accelerations = [channel for channel in run.channels if channel.rate_of and channel.unit == "m/s^2"]
        self._rows = {key: row for row, key in enumerate(self.channels, 1)}
        self.separate_bodies = [body for body in run.sim.free_bodies() if body.channels]
        self._series: tuple[object, dict[str, Series]] = (None, {})
        self._breaks = Breaks()
        self._reach: tuple[object, Reach] = (None, Reach())
        self.needs_simulation = True
        self._bodies_before = lru_cache(1)(partial(bodies_before, self.history))  # it may take a replay
        self._bodies = lru_cache(1)(partial(_bodies_at, self.history))  # a tab asks up to ten times a frame
        self._moved = False
        self._idle_at: int | None = None
        if tick is not None:
            self.seek(tick)

    @property
    def sim(self) -> Simulation[Any]:
        return self.history.sim_at(self.tick)

    def free_bodies(self) -> Sequence[FreeBody]:
        return self._bodies(self.tick)

    def bodies_before(self) -> Sequence[FreeBody]:
        return self._bodies_before(self.tick)

    def channels_of(self, body: int) -> list[Channel]:
        """In the log's order. There are none unless the bench shows one body at a time."""
        own = self.separate_bodies[min(body, len(self.separate_bodies) - 1)].channels if self.separate_bodies else ()
        return [channel for key, channel in self.channels.items() if key in own]

    def seek(self, tick: int) -> None:
        self.wanted = max(0, min(self.last_tick, tick))
        self._show(self.wanted)

    def scrub(self, seconds: float) -> None:
        """To the nearest sample. Unlike `seek`, it never waits for a replay: the display catches up in `update`."""
        tick = round(seconds * TICK_RATE / SAMPLE_TICKS) * SAMPLE_TICKS
        at_end = ticks_in(seconds) >= self.last_tick
        self.wanted = self.last_tick if at_end else max(0, min(self.last_tick, tick))
        self._moved = True
        logged = self.history.from_solver or self.wanted // SAMPLE_TICKS >= self.run.dropped_samples
        if self.history.is_ready(self.wanted) or (logged and not self.needs_simulation):
            self._show(self.wanted)

    def choose_sample(self, index: int) -> None:
        sample = self.history.sample(index)
        self.seek(ticks_in(sample.time) if sample else index * SAMPLE_TICKS)
        if sample:  # a solver may have several samples to a tick
            self.index, self.time = index, sample.time

    def _show(self, tick: int) -> None:
        self.tick = tick
        self.time = self.run.sim.time if tick == self.last_tick else tick / TICK_RATE
        self.index = self.history.count - 1 if tick == self.last_tick else self.history.index_at(tick)

    def update(self) -> bool:
        """Replay a little. True when there is something new to show."""
        moved, self._moved = self._moved, False
        if self._idle_at == self.wanted or (moved and self.tick == self.wanted):
            return False
        if not self.history.work(self.wanted, _WORK_WHILE_SCRUBBING if moved else _WORK_WHILE_STILL):
            self._idle_at = self.wanted
        if self.tick != self.wanted:
            nearest = self.history.nearest_ready(self.wanted)
            if nearest is not None and abs(nearest - self.wanted) < abs(self.tick - self.wanted):
                self._show(nearest)
            return True
        return self.index < self.run.dropped_samples

    def landmarks(self, checkpoints: Sequence[Run]) -> list[Landmark]:
        """Events, and the checkpoints that lie on this run and not on an abandoned branch of it."""
        run = self.run
        found = [
            Landmark(min(self.last_tick, math.ceil(event.time * TICK_RATE - 1e-6)), event_name(event.kind))
            for event in run.events
        ]
        for saved in checkpoints:
            shared = len(saved.tape)
            goes_on = shared >= len(run.tape) or run.tape[shared].step >= saved.steps
            if saved.steps <= run.steps and saved.tape == run.tape[:shared] and goes_on:
                found.append(Landmark(saved.sim.tick, event_name("checkpoint"), is_checkpoint=True))
        return sorted(found)

    def value(self, sample: Sample, channel: Channel) -> float:
        return sample.values[self._rows[channel.key] - 1] or 0.0

    def reading(self, channel: Channel) -> str:
        """The channel at the instant shown. Between two samples it is the instant's own value, as in the diagram."""
        sample = self.history.sample(self.index)
        between = abs(sample.time - self.time) > 1e-9 if sample else not self._over_intervals(channel)
        if between:
            return channel.show(self.sim.values()[channel.key])
        digits = SampleDigits(self.run.channels, sample.values)[self._rows[channel.key] - 1] if sample else ""
        return with_unit(digits, channel.unit) if digits else channel.show(None)

    def _over_intervals(self, channel: Channel) -> bool:
        return bool(channel.mean or channel.rate_of) and not self.history.from_solver

    def series(self, channel: Channel) -> Series:
        columns = self.history.columns(self.index)
        if self._series[0] is not columns:
            self._series, self._breaks = (columns, {}), Breaks(*self.history.breaks(self.index))
        known = self._series[1]
        if channel.key not in known:
            values = columns[self._rows[channel.key]]
            known[channel.key] = Series(columns[0], values, style="steps" if self._over_intervals(channel) else "line")
        return known[channel.key]

    def reach(self) -> Reach:
        """The largest logged force and net force. An impact has no arrow, so its samples do not count."""
        columns = self.history.columns(self.index)
        if self._reach[0] is not columns:
            page = self.history.page(self.index)
            steady = [i - page.start for i in page if (found := self.history.sample(i)) and found.flag != IMPACT]

            forces = [channel for channel in self.run.channels if is_force(channel) and not channel.continuous]

            def largest(net: bool) -> float:
                rows = [self._rows[c.key] for c in forces if (c in self.net_forces) == net]
                return float(np.fmax.reduce(np.abs(columns[rows][:, steady]), axis=None, initial=0.0))

            self._reach = columns, Reach(largest(net=False), largest(net=True))
        return self._reach[1]

    def graph(
        self,
        id: str,
        channel: Channel,
        marks: Sequence[Mark] = (),
        *,
        height: float = 100,
        since: float | None = None,
        of_instant: bool = False,
    ) -> Graph:
        """With `since`, a close-up from that time on.

        A graph `of_instant` stands beside numbers that hold at one tick, so it reads out no interval's mean.
        """
        series, solved = self.series(channel), self.history.from_solver
        if since is not None:
            first = series.nearest(since)
            series = Series(series.x[first:], series.y[first:], style=series.style)
        start = float(series.x[0])
        end = max(float(series.x[-1]), self.run.sim.time if solved else start + _SHORTEST_AXIS, *(m.x for m in marks))
        return Graph(
            f"{id}:{channel.key}",
            [series],
            channel.label,
            channel.unit,
            x_range=(start, end if end > start else start + _SHORTEST_AXIS),
            marks=marks,
            breaks=self._breaks,
            zero=since is None or channel.signed,
            cursor=self.time,
            value="" if of_instant and self._over_intervals(channel) else self.reading(channel),
            seek=self.scrub if not solved else self._seek_tick if of_instant else self._seek_sample,
            selectable="run",
            hide_acceleration=self.run.sim.hides_answers,
            height=height,
        )

    def _seek_sample(self, seconds: float) -> None:
        times = self.history.columns(0)[0]
        self.choose_sample(min(len(times) - 1, int(np.searchsorted(times, seconds - 1e-9))))

    def _seek_tick(self, seconds: float) -> None:
        self.seek(ticks_in(seconds))
