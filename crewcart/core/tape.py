"""The tape of commands, and the player that steps a simulation along it from a keyframe."""

import pickle
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from crewcart.core.channels import Sample
from crewcart.core.commands import KEYS, SET_PREFIX, Command
from crewcart.core.sampler import LOG_RATE, Sampler
from crewcart.core.simulation import Setup, Simulation

KEYFRAME_STEPS = 240


class Entry(NamedTuple):
    """A command given after `step` steps. Steps outnumber clock ticks by those spent waiting to start."""

    step: int
    command: Command


class Moment(NamedTuple):
    """What stepping has made of a simulation. The settings and the held keys follow from the tape."""

    state: Any
    tick: int
    waiting: bool
    outcome: str
    flag: str

    @staticmethod
    def of(sim: Simulation[Any]) -> "Moment":
        return Moment(sim.state, sim.tick, sim.waiting, sim.outcome, sim.flag)


class Keyframe(NamedTuple):
    step: int
    given: int  # how many commands came before
    data: bytes  # pickled only to copy it cheaply; it never leaves memory

    def restore(self, sim: Simulation[Any]) -> tuple[Sampler, set[tuple[int, str]]]:
        """Bring a newly built simulation to this point. Returns the sampler and the held keys."""
        settings, sim.state, sim.tick, sim.waiting, sim.outcome, sim.flag, sampler, held = pickle.loads(self.data)
        if settings != dict(sim.settings):
            sim.settings = sim.settings.changed(settings)
        sim.new_events.clear()
        sim.rebuild()
        return sampler, held

    def moment(self) -> Moment:
        return Moment(*pickle.loads(self.data)[1:6])


class Playhead:
    """A simulation at one point of a tape. On reaching the step of one of its `anchors`, it goes on from that."""

    def __init__(
        self,
        setup: Setup,
        keyframe: Keyframe | None = None,
        rate: int = LOG_RATE,
        anchors: Mapping[int, Keyframe] | None = None,
    ) -> None:
        self.sim = sim = setup.build()
        self.anchors = anchors or {}
        self.step = 0
        self.given = 0
        self.held: set[tuple[int, str]] = set()
        self.sampler = Sampler(sim, rate)
        if keyframe is not None:
            self.step, self.given = keyframe.step, keyframe.given
            self.sampler, self.held = keyframe.restore(sim)

    def keyframe(self) -> Keyframe:
        sim = self.sim
        settings = dict(sim.settings)
        data = (settings, sim.state, sim.tick, sim.waiting, sim.outcome, sim.flag, self.sampler, self.held)
        # Pickle trims an oversized buffer, and the gaps that leaves between lasting keyframes would never be reused.
        return Keyframe(self.step, self.given, bytes(memoryview(pickle.dumps(data))))

    def give(self, command: Command) -> Sample | None:
        """A setting changed before the clock starts changes where the run starts: returns the new first sample."""
        self.sim.apply(command)
        self.given += 1
        if command.control in KEYS:
            (self.held.add if command.value else self.held.discard)((command.player, command.control))
        return self.sampler.first(self.sim) if self.sim.tick == 0 and command.control.startswith(SET_PREFIX) else None

    def advance(self) -> Sample | None:
        sim = self.sim
        clock_runs = not sim.waiting
        sim.step()
        self.step += 1
        if sim.has_contacts and self.step % KEYFRAME_STEPS == 0:
            sim.rebuild()
        sample = self.sampler.after_tick(sim) if clock_runs else None
        if self.step in self.anchors:
            return self.go_on_from(self.anchors[self.step].moment(), sample)
        return sample

    def go_on_from(self, moment: Moment, sample: Sample | None) -> Sample | None:
        """Replace the simulation's state. Returns `sample`, which has just ended, with the new state's values."""
        sim = self.sim
        before = dict(sim.values())
        sim.state, sim.tick, sim.waiting, sim.outcome, sim.flag = moment
        sim.rebuild()
        after = sim.values()
        self.sampler.skip_jump(before, after)
        if sample is None:
            return None
        measured = zip(sim.channels, sample.values, strict=True)
        return sample._replace(values=tuple(value if c.rate_of or c.mean else after[c.key] for c, value in measured))

    def give_due(self, tape: Sequence[Entry]) -> None:
        while self.given < len(tape) and tape[self.given].step == self.step:
            self.give(tape[self.given].command)

    def follow(self, tape: Sequence[Entry], until_step: int) -> Iterator[Sample]:
        """Step along the tape, yielding samples. Commands given at `until_step` itself are left out."""
        while self.step < until_step:
            self.give_due(tape)
            if (sample := self.advance()) is not None:
                yield sample

    def seek(self, tape: Sequence[Entry], step: int) -> None:
        for _ in self.follow(tape, step):
            pass
