"""A run is a setup plus a tape of commands. The log, checkpoints, scrubbing and exports all derive from it."""

import copy
import math
from collections import deque
from collections.abc import Iterator
from typing import Any

from crewcart.core.channels import Channel, Sample
from crewcart.core.commands import START, Command, Plan
from crewcart.core.errors import MAX_RUN_SECONDS, InputError
from crewcart.core.sampler import LOG_RATE, SAMPLE_TICKS, Sampler
from crewcart.core.simulation import Event, PlanPilot, Setup, Simulation
from crewcart.core.tape import KEYFRAME_STEPS, Entry, Keyframe, Playhead
from crewcart.core.world import TICK_RATE, ticks_in

LOG_SIZE = 2_000
MAX_STEPS = MAX_RUN_SECONDS * TICK_RATE


class Run:
    """If it is `watched`, it keeps a snapshot at each of the log's samples, so that looking back replays nothing."""

    def __init__(self, setup: Setup, *, watched: bool = True) -> None:
        self.setup = setup
        self.tape: list[Entry] = []
        self.events: list[Event] = []
        self.snapshots: dict[int, Keyframe] = {}  # by tick: an unbroken row that ends at the present
        self.corrections: tuple[str, ...] = ()  # how today's model differs from the one that recorded this run
        self._watched = watched
        self._head = Playhead(setup)
        self._keyframes = [self._head.keyframe()]
        self._events_before = [0]  # for each keyframe
        self._first_sample = self._head.sampler.first(self.sim)
        self.log: deque[Sample] = deque([self._first_sample], maxlen=LOG_SIZE)

    @property
    def sim(self) -> Simulation[Any]:
        return self._head.sim

    @property
    def channels(self) -> tuple[Channel, ...]:
        return self.sim.channels

    @property
    def steps(self) -> int:
        return self._head.step

    @property
    def held_keys(self) -> list[tuple[int, str]]:
        """The (player, key) pairs that the tape has pressed and not released."""
        return sorted(self._head.held)

    @property
    def dropped_samples(self) -> int:
        return self.sim.tick // SAMPLE_TICKS + 1 - len(self.log)

    @property
    def finished(self) -> bool:
        return self.sim.finished or self.steps >= MAX_STEPS

    def warnings(self) -> list[str]:
        return [*self.corrections, *self.sim.warnings()]

    def give(self, command: Command) -> None:
        if first := self._head.give(command):
            self._first_sample = self.log[0] = first
        self.tape.append(Entry(self.steps, command))
        self._collect_events()

    def step(self) -> None:
        head = self._head
        if self._watched and (tick := head.sim.tick) % SAMPLE_TICKS == 0 and not head.sim.waiting:
            self.snapshots[tick] = head.keyframe()  # only now have all of that instant's commands been given
            self.snapshots.pop(tick - (LOG_SIZE - 1) * SAMPLE_TICKS, None)
        if (sample := head.advance()) is not None:
            self.log.append(sample)
        if head.sim.new_events:
            self._collect_events()
        if head.step % KEYFRAME_STEPS == 0:
            self._keyframes.append(head.keyframe())
            self._events_before.append(len(self.events))

    def _collect_events(self) -> None:
        self.events += self.sim.new_events
        self.sim.new_events.clear()

    def step_at(self, tick: int) -> int:
        """The step at which the clock read `tick`; for tick 0, the moment it started."""
        return self.steps - self.sim.tick + max(0, min(tick, self.sim.tick))

    def playhead_at(self, step: int) -> Playhead:
        head = Playhead(self.setup, self._keyframes[step // KEYFRAME_STEPS])
        head.seek(self.tape, step)
        return head

    def sim_at(self, tick: int) -> Simulation[Any]:
        """A private copy of the simulation at `tick`, with the commands given at that instant in effect."""
        head = self.playhead_at(self.step_at(tick))
        head.give_due(self.tape)
        return head.sim

    def fork(self, tick: int | None = None) -> "Run":
        """An independent run that is this one up to `tick` (by default, now). A checkpoint is a fork left alone."""
        step = self.steps if tick is None else self.step_at(tick)
        keyframe = step // KEYFRAME_STEPS
        fork = copy.copy(self)
        fork._head = self.playhead_at(step)
        fork._head.give_due(self.tape)
        fork.tape = self.tape[: fork._head.given]
        fork._keyframes = self._keyframes[: keyframe + 1]
        now = fork.sim.tick
        fork.snapshots = {at: snapshot for at, snapshot in self.snapshots.items() if at < now}
        fork._events_before = self._events_before[: keyframe + 1]
        fork.events = self.events[: self._events_before[keyframe]]
        fork._collect_events()
        newest = fork.sim.tick - fork.sim.tick % SAMPLE_TICKS
        fork.log = deque(self.samples_between(newest - (LOG_SIZE - 1) * SAMPLE_TICKS, newest), maxlen=LOG_SIZE)
        return fork

    def samples_between(self, first_tick: int, last_tick: int) -> list[Sample]:
        """The log's samples in that span of the clock. Those that the log has dropped are regenerated."""
        first = max(0, math.ceil(first_tick / SAMPLE_TICKS))
        last = min(last_tick, self.sim.tick) // SAMPLE_TICKS
        dropped = self.dropped_samples
        samples = []
        if first < dropped and first <= last:
            head = self.playhead_at(self.step_at((first - 1) * SAMPLE_TICKS))
            samples = [self._first_sample] if first == 0 else []
            samples += head.follow(self.tape, self.step_at(min(last, dropped - 1) * SAMPLE_TICKS))
        return samples + list(self.log)[max(0, first - dropped) : max(0, last + 1 - dropped)]

    def all_samples(self, rate: int = LOG_RATE) -> Iterator[Sample]:
        """The whole run at `rate` Hz, regenerated from the tape."""
        head = Playhead(self.setup, rate=rate)
        yield self._first_sample
        yield from head.follow(self.tape, self.steps)

    def final(self) -> dict[str, float]:
        """Every channel at the end. Rates and mean forces are measured over the last tick."""
        if self.sim.tick == 0:
            values = self.sim.values()
            return {channel.key: values[channel.key] for channel in self.channels}
        head = self.playhead_at(self.steps - 1)
        head.sampler = Sampler(head.sim, TICK_RATE)
        (sample,) = head.follow(self.tape, self.steps)
        return {c.key: value for c, value in zip(self.channels, sample.values, strict=True) if value is not None}


def play(setup: Setup, plan: Plan | None = None, seconds: float | None = None) -> Run:
    """Run without a window until an outcome, or for `seconds` (by default, as long as the level says)."""
    if seconds is not None and not 0 <= seconds <= MAX_RUN_SECONDS:
        raise InputError(f"seconds cannot be {seconds:g}: a run lasts from 0 to {MAX_RUN_SECONDS} s (2 hours)")
    run = Run(setup, watched=False)
    sim = run.sim
    last_tick = ticks_in(sim.default_seconds if seconds is None else seconds)
    pilot = None if plan is None else PlanPilot(plan)
    for command in [START] if pilot is None else pilot(sim):
        run.give(command)
    while sim.tick < last_tick and not sim.finished:
        if pilot is not None:
            for command in pilot(sim):
                run.give(command)
        run.step()
    return run
