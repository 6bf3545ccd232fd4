"""One level being played: its run in real time, with pausing, checkpoints and retries."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from crewcart.core.commands import KEYS, START, Command, set_command
from crewcart.core.run import Run
from crewcart.core.settings import Value
from crewcart.core.simulation import Setup, Simulation
from crewcart.core.tape import Entry
from crewcart.core.world import TICK, TICK_RATE, ticks_in
from scenes.state.attempts import Attempt, Attempts
from scenes.state.bench import DiagramChoices, GraphChoices, Predictions
from scenes.state.clock import clock_text
from scenes.state.roster import Roster

Pilot = Callable[[Simulation[Any]], Sequence[Command]]
SPEEDS = (1.0, 0.5, 0.25)
LONGEST_FRAME = 0.1  # after a stall, play goes on from where it was instead of leaping ahead


class TapePilot:
    """Gives a tape's commands again. It counts the steps, since the clock stands still while it waits."""

    def __init__(self, tape: Sequence[Entry]) -> None:
        self._left = deque(tape)
        self._step = 0

    def __call__(self, sim: Simulation[Any]) -> list[Command]:
        due = []
        while self._left and self._left[0].step <= self._step:
            due.append(self._left.popleft().command)
        self._step += 1
        return due


class Alarm(NamedTuple):
    """Pauses the run, and calls `ring`, when the clock reaches `tick` or the run ends before it."""

    tick: int
    ring: Callable[[], object]


class Session:
    """Give it a `run` to review one that already exists."""

    def __init__(self, setup: Setup, attempts: Attempts, *, run: Run | None = None, roster: Roster | None = None):
        self.attempts = attempts
        self.attempt = next((known for known in attempts.all if known.run is run), None) or Attempt(run or Run(setup))
        if run is None:
            attempts.add(self.attempt)
        self.roster = roster or Roster.default(self.sim.players)
        self._reviewed = run  # looking at an attempt never discards it
        self.paused = run is not None
        self.speed = 1.0
        self.countdown: float | None = None  # seconds left of it
        self.checkpoints: list[Run] = []  # besides the start
        self.abandoned: Attempt | None = None
        self.alarms: dict[str, Alarm] = {}  # by purpose
        self.pilot: Pilot | None = None  # plays in everyone's place: "Show me", or a recording
        self.bots: Pilot | None = None
        self._left_behind: tuple[Attempt | None, list[Run]] = None, []  # an abandoned attempt's checkpoints
        self._retried_to: tuple[Run, int] | None = None  # the last retry's copy, and its steps at that moment
        self._owed = 0.0
        self._queue: deque[Command] = deque()
        self._just_pressed: set[tuple[int, str]] = set()
        self._held_for_later: dict[tuple[int, str], Command] = {}
        self.diagram = DiagramChoices()
        self.graphs = GraphChoices()
        self.predictions = Predictions()
        self.round_winners: dict[Run, int] = {}  # the winning team of each finished round of a match

    @property
    def run(self) -> Run:
        return self.attempt.run

    @property
    def sim(self) -> Simulation[Any]:
        return self.attempt.run.sim

    @property
    def setup(self) -> Setup:
        return self.attempt.run.setup

    @property
    def clock_text(self) -> str:
        return clock_text(self.sim.time)

    @property
    def has_begun(self) -> bool:
        """Whether the clock has started, or the countdown to it."""
        return not self.sim.waiting or self.countdown is not None

    @property
    def frozen(self) -> bool:
        return self.paused or self.run.finished

    @property
    def blend(self) -> float:
        """How far the picture is from the tick before the last to the last, from 0 to 1."""
        return 1.0 if self.frozen else self._owed / TICK

    def give(self, command: Command) -> None:
        """A person's command. It acts on the next tick, and a key stays down for a tick at least."""
        key = (command.player, command.control)
        self._held_for_later.pop(key, None)
        if self.run.finished or self.pilot is not None:
            return
        if self.sim.countdown and self.sim.waiting and self.sim.starts_clock(command):
            self.countdown = self.countdown or self.sim.countdown
            self._held_for_later[key] = command  # a key that is still down at the start counts from then
        elif self.paused and not self.sim.works_while_paused(command):
            self._held_for_later[key] = command
        elif command.control in KEYS and (self._queue or (key in self._just_pressed and not self.paused)):
            self._queue.append(command)
        else:
            self._apply(command)

    def _apply(self, command: Command) -> None:
        key = (command.player, command.control)
        if command.control in KEYS:
            if not command.value and key not in self.run.held_keys:
                return
            if command.value == 1:
                self._just_pressed.add(key)
        self._note_attempt()
        self.run.give(command)

    def _note_attempt(self) -> None:
        """A run that was only being reviewed becomes an attempt once it is played on."""
        if self.pilot is None and self.attempt not in self.attempts.all:
            self.attempts.add(self.attempt)

    def release_keys(self) -> None:
        self._held_for_later.clear()
        self._flush(everything=True)
        if self.pilot is None and not self.run.finished:
            for player, key in self.run.held_keys:
                if self.bots is None or player not in self.roster.bots:
                    self.run.give(Command(player, key, 0.0))

    def _flush(self, everything: bool = False) -> None:
        self._just_pressed.clear()
        while self._queue and (everything or self._queue[0][:2] not in self._just_pressed):
            command = self._queue.popleft()
            if not self.run.finished:
                self._apply(command)

    def pause(self) -> None:
        self._flush(everything=True)
        self.paused = True

    def resume(self, start_clock: bool = True) -> None:
        if self.run.finished:
            return
        self._note_attempt()
        self.paused = False
        for command in list(self._held_for_later.values()):
            self.give(command)
        if start_clock and self.sim.waiting and self.pilot is None:
            if self.sim.countdown:
                self.countdown = self.countdown or self.sim.countdown
            else:
                self.run.give(START)

    def _count_down(self, seconds: float) -> None:
        if self.countdown is not None:
            self.countdown -= seconds
            if self.countdown <= 0:
                self.countdown = None
                self.run.give(START)
                self.resume()

    def change(self, key: str, value: Value) -> None:
        """A live setting changes on the tape. Any other starts a new run."""
        changed = self.setup.changed({**self.sim.settings, key: value})
        if changed.settings.declaration(key).live and not self.run.finished and self.pilot is None:
            self._apply(set_command(key, value))
        else:
            # A dragged slider makes a new run every frame, and those are not worth keeping.
            self.restart(changed, keep_attempt=self.sim.tick >= TICK_RATE, paused=self.paused)

    def advance(self, seconds: float, before_step: Callable[[], object] | None = None) -> None:
        """Step as many ticks as `seconds` of real time are worth."""
        if not self.frozen:
            self._count_down(min(seconds, LONGEST_FRAME))
            self._owed += min(seconds, LONGEST_FRAME) * self.speed
        while self._owed >= TICK and not self.frozen:
            self._owed -= TICK
            run = self.run
            if pilot := self.pilot or self.bots:
                for command in pilot(run.sim):
                    run.give(command)
            if before_step:
                before_step()
            run.step()
            self._flush()
            for purpose, alarm in list(self.alarms.items()):
                if run.sim.tick >= alarm.tick or run.finished:
                    del self.alarms[purpose]
                    self.pause()
                    alarm.ring()
        self._owed %= TICK

    def save_checkpoint(self) -> bool:
        """False when the run is over, since a retry from there could only end the same way."""
        if self.run.finished:
            return False
        self.checkpoints.append(self.run.frozen())
        return True

    def retry(self, checkpoint: Run | None = None) -> None:
        """Go back to a checkpoint, by default the newest, saved or passed on the way. One in mid-run waits for Run."""
        passed = [ticks_in(event.time) for event in self.run.events if event.kind == "checkpoint" and not checkpoint]
        checkpoint = checkpoint or (self.checkpoints[-1] if self.checkpoints else None)
        if passed and self.pilot is None and (checkpoint is None or passed[-1] > checkpoint.sim.tick):
            self.retry_from(passed[-1])
        elif checkpoint is None:
            self.restart()
        else:
            self._retry_with(checkpoint.fork(), paused=not checkpoint.sim.waiting)

    def retry_from(self, tick: int) -> None:
        self._retry_with(self.run.fork(tick), paused=True)

    def _retry_with(self, copy: Run, paused: bool) -> None:
        self.switch_to(copy, paused=paused)
        self._retried_to = copy, copy.steps

    def restart(self, setup: Setup | None = None, *, keep_attempt: bool = True, paused: bool = False) -> None:
        """From the start, by default with the sliders where they are now."""
        run = Run(setup or self.setup.changed(self.sim.settings))
        self.switch_to(run, keep_attempt=keep_attempt, paused=paused)
        if setup is not None:
            self.checkpoints = []

    def switch_to(self, run: Run, *, keep_attempt: bool = True, paused: bool = False) -> None:
        """Play on with another run. The present one can be brought back by `undo_retry`."""
        # Retry pressed twice: the copy that nobody played must not take the real attempt's place under Undo.
        keep_attempt = keep_attempt and self._retried_to != (self.run, self.run.steps)
        if keep_attempt and (self.run.tape or self.sim.tick):
            self.abandoned = self.attempt
            self._left_behind = self.attempt, self.checkpoints
        if not (keep_attempt and self.sim.tick) and self.run is not self._reviewed:
            self.attempts.discard(self.attempt)
        self._become(Attempt(run), paused)
        self.attempts.add(self.attempt)

    @property
    def has_worked_plan(self) -> bool:
        return self.sim.has_worked_plan

    def show_worked_plan(self) -> None:
        """Start again, and play the worked plan through ordinary commands."""
        run = Run(self.setup.changed(self.sim.settings))
        pilot = run.sim.worked_pilot()
        self.switch_to(run)
        self.pilot = pilot

    def undo_retry(self) -> None:
        if self.abandoned is not None:
            wanted, self.abandoned = self.abandoned, self.attempt
            (owner, theirs), self._left_behind = self._left_behind, (self.attempt, self.checkpoints)
            self.checkpoints = theirs if owner is wanted else []
            self._become(wanted, paused=True)

    def _become(self, attempt: Attempt, paused: bool) -> None:
        self._queue.clear()
        self.attempt, self.paused = attempt, paused
        self.pilot = self.bots = self.countdown = None
        self.alarms.clear()
        self._owed = 0.0
        if len(self.roster.seats) != self.sim.players:
            self.roster = Roster.default(self.sim.players)
        self.release_keys()
