"""A run is a setup plus a tape of commands. The log, checkpoints, scrubbing and exports all derive from it."""

import copy
import math
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any

from crewcart.core.channels import Channel, Sample
from crewcart.core.commands import START, Command, Plan
from crewcart.core.errors import MAX_RUN_SECONDS, InputError
from crewcart.core.jobs import Job, finish
from crewcart.core.sampler import LOG_RATE, SAMPLE_TICKS, Sampler
from crewcart.core.simulation import Event, PlanPilot, Setup, Simulation
from crewcart.core.tape import KEYFRAME_STEPS, Entry, Keyframe, Moment, Playhead
from crewcart.core.translation import tr
from crewcart.core.world import TICK_RATE, ticks_in

LOG_SIZE = 2_000
MAX_STEPS = MAX_RUN_SECONDS * TICK_RATE
STEPS_BETWEEN_PAUSES = 4  # in a job; four cars take about a millisecond for them


class Run:
    """If it is `watched`, it keeps a snapshot at each of the log's samples, so that looking back replays nothing.

    A run recorded on another computer has `anchors`: the stored keyframes that stepping here does not reach exactly.
    Every way of reading the run goes on from them, so a difference in rounding never outlasts a stretch.
    """

    def __init__(self, setup: Setup, *, watched: bool = True) -> None:
        self.setup = setup
        self.tape: list[Entry] = []
        self.events: list[Event] = []
        self.snapshots: dict[int, Keyframe] = {}  # by tick: an unbroken row that ends at the present
        self.corrections: tuple[str, ...] = ()  # how today's model differs from the one that recorded this run
        self.anchors: dict[int, Keyframe] = {}  # by step
        self._original: Run | None = None  # the run that this one repeats, for as long as their tapes agree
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
        if self._original is not None and self.steps < self._original.steps:
            return False  # rounding may bring the outcome sooner here than it came in the original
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
        if self._original is not None:
            self._keep_to(self._original)

    def rewound(self) -> "Run":
        """This run at its start. Given the same commands at the same steps, it goes exactly as this one went."""
        run = Run(self.setup)
        run.corrections = self.corrections
        run._original = self if self.anchors else None
        return run

    def _keep_to(self, original: "Run") -> None:
        since, given = self._keyframes[self._keyframe_index(self.steps - 1)].given, len(self.tape)
        missed = given < len(original.tape) and original.tape[given].step < self.steps
        if missed or self.tape[since:] != original.tape[since:given]:
            self._original = None
        elif anchor := original.anchors.get(self.steps):
            self._anchor(anchor.moment())
            self._events_before = original._events_before[: len(self._keyframes)]
            self.events[:] = original.events[: self._events_before[-1]]

    def go_on_from(self, moment: Moment, since: int, events: Sequence[Event]) -> None:
        """Make `moment` the present, and `events` all that happened after the keyframe at step `since`."""
        self._anchor(moment)
        first = self._keyframe_index(since)
        earlier = self._events_before[first]
        self.events[earlier:] = events
        waited = self.steps - moment.tick
        for index in range(first + 1, len(self._keyframes) - 1):
            time = round((self._keyframes[index].step - waited) / TICK_RATE, 9)
            self._events_before[index] = earlier + bisect_right(events, time, key=attrgetter("time"))
        self._events_before[-1] = len(self.events)

    def _anchor(self, moment: Moment) -> None:
        just_sampled = self.log[-1] if moment.tick and moment.tick % SAMPLE_TICKS == 0 else None
        if (sample := self._head.go_on_from(moment, just_sampled)) is not None:
            self.log[-1] = sample
        if self._keyframes[-1].step == self.steps:
            del self._keyframes[-1], self._events_before[-1]
        self._keyframes.append(self._head.keyframe())
        self._events_before.append(len(self.events))
        self.anchors[self.steps] = self._keyframes[-1]

    def keyframes(self) -> list[tuple[Keyframe, int]]:
        """Each keyframe after the start, and one for the present, with the number of events that came before it."""
        found = list(zip(self._keyframes, self._events_before, strict=True))
        if found[-1][0].step < self.steps:
            if self.tape and self.tape[-1].step == self.steps:  # a keyframe comes before its step's commands
                head = self.playhead_at(self.steps)
                found.append((head.keyframe(), found[-1][1] + len(head.sim.new_events)))
            else:
                found.append((self._head.keyframe(), len(self.events)))
        return found[1:]

    def _keyframe_index(self, step: int) -> int:
        return bisect_right(self._keyframes, step, key=attrgetter("step")) - 1

    def _collect_events(self) -> None:
        self.events += self.sim.new_events
        self.sim.new_events.clear()

    def step_at(self, tick: int) -> int:
        """The step at which the clock read `tick`; for tick 0, the moment it started."""
        return self.steps - self.sim.tick + max(0, min(tick, self.sim.tick))

    def playhead_at(self, step: int) -> Playhead:
        return finish(self._seeking(step))

    def _seeking(self, step: int) -> Job[Playhead]:
        head = Playhead(self.setup, self._keyframes[self._keyframe_index(step)], anchors=self.anchors)
        for _ in head.follow(self.tape, step):
            yield None
        return head

    def sim_at(self, tick: int) -> Simulation[Any]:
        """A private copy of the simulation at `tick`, with the commands given at that instant in effect."""
        head = self.playhead_at(self.step_at(tick))
        head.give_due(self.tape)
        return head.sim

    def frozen(self) -> "Run":
        """This run as it is now, without a fork's replay. Read it or fork it, but never step it.

        Its simulation is rebuilt from the state, so pymunk has forgotten the contacts that stepping on would need.
        """
        frozen = copy.copy(self)
        for name in ("tape", "events", "snapshots", "anchors", "log", "_keyframes", "_events_before"):
            setattr(frozen, name, copy.copy(getattr(self, name)))
        frozen._original = None
        frozen._head = Playhead(self.setup, self._head.keyframe(), anchors=frozen.anchors)
        return frozen

    def fork(self, tick: int | None = None) -> "Run":
        """An independent run that is this one up to `tick` (by default, now)."""
        step = self.steps if tick is None else self.step_at(tick)
        keyframe = self._keyframe_index(step)
        fork = copy.copy(self)
        fork._original = None
        fork.anchors = {at: anchor for at, anchor in self.anchors.items() if at <= step}
        fork._head = fork.playhead_at(step)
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
        return filter(None, self.sample_steps(rate))

    def sample_steps(self, rate: int) -> Iterator[Sample | None]:
        """The same with None for a job's pauses, since the wait before the start has no samples."""
        head = Playhead(self.setup, rate=rate, anchors=self.anchors)
        yield self._first_sample
        while head.step < self.steps:
            yield from head.follow(self.tape, min(head.step + STEPS_BETWEEN_PAUSES, self.steps))
            yield None

    def final(self) -> dict[str, float]:
        """Every channel at the end. Rates and mean forces are measured over the last tick."""
        return finish(self.reading_final())

    def reading_final(self) -> Job[dict[str, float]]:
        if self.sim.tick == 0:
            values = self.sim.values()
            return {channel.key: values[channel.key] for channel in self.channels}
        head = yield from self._seeking(self.steps - 1)
        head.sampler = Sampler(head.sim, TICK_RATE)
        (sample,) = head.follow(self.tape, self.steps)
        return {c.key: value for c, value in zip(self.channels, sample.values, strict=True) if value is not None}


def play(setup: Setup, plan: Plan | None = None, seconds: float | None = None) -> Run:
    """Run without a window until an outcome, or for `seconds` (by default, as long as the level says)."""
    return finish(playing(setup, plan, seconds))


def playing(setup: Setup, plan: Plan | None = None, seconds: float | None = None) -> Job[Run]:
    """`play` as a job."""
    if seconds is not None and not 0 <= seconds <= MAX_RUN_SECONDS:
        raise InputError(
            tr(
                "seconds cannot be {given:g}: a run lasts from 0 to {most} s (2 hours)",
                given=seconds,
                most=MAX_RUN_SECONDS,
            )
        )
    run = Run(setup, watched=False)
    sim = run.sim
    last_tick = ticks_in(sim.default_seconds if seconds is None else seconds)
    pilot = None if plan is None else PlanPilot(plan)
    for command in [START] if pilot is None else pilot(sim):
        run.give(command)
    while sim.tick < last_tick and not sim.finished:
        if run.steps % STEPS_BETWEEN_PAUSES == 0:
            yield sim.tick / last_tick
        if pilot is not None:
            for command in pilot(sim):
                run.give(command)
        run.step()
    return run


def stepping(sim: Simulation[Any], seconds: float) -> Job[None]:
    """Step a bare simulation, with no log or tape, until an outcome or until its clock reads `seconds`."""
    last_tick = ticks_in(seconds)
    while sim.tick < last_tick and not sim.finished:
        if sim.tick % STEPS_BETWEEN_PAUSES == 0:
            yield sim.tick / last_tick
        sim.step()
