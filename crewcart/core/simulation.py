"""What a simulation must provide. The run, the bench, the play scene and the commands know nothing more."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import Any, ClassVar, Generic, TypeVar

from crewcart.core.channels import Channel, Sample
from crewcart.core.commands import KEYS, SET_PREFIX, START, Command, Control, Plan
from crewcart.core.errors import InputError, quoted
from crewcart.core.forces import FreeBody
from crewcart.core.level import Level
from crewcart.core.settings import Setting, Settings, Value
from crewcart.core.translation import in_a_row, tr
from crewcart.core.world import TICK_RATE

RUNNING = "running"
DEFAULT_SECONDS = 120.0
State = TypeVar("State")
Sim = TypeVar("Sim", bound="Simulation[Any]")
Pilot = Callable[[Any], Sequence[Command]]  # shown the simulation before each step, it answers with commands


@dataclass(frozen=True)
class Event:
    time: float
    kind: str
    details: Mapping[str, Value] = field(default_factory=dict)


@dataclass(frozen=True)
class Note:
    """One titled part of the Model tab."""

    title: str
    lines: tuple[str, ...]


class Strategy(Generic[Sim]):
    """How a simulation's bots play. The catalog names a subclass, so that no simulation imports its own bots."""

    def bots(self, sim: Sim, seats: Sequence[int]) -> Pilot | None:
        """A player of those seats, who can take over in mid-run. None if bots cannot join this level."""
        return None

    def worked_plan(self, sim: Sim) -> Plan:
        """The commands that win `sim`'s level, worked out on a private copy."""
        raise InputError(
            tr("level {name} has no worked plan: give --plan a plan file, or leave it out", name=sim.level.name)
        )

    def worked_pilot(self, sim: Sim) -> Pilot:
        """Gives the worked plan's commands before each step. Override it if the plan takes long to work out."""
        return PlanPilot(sim.worked_plan())


NO_BOTS: Strategy[Any] = Strategy()


class Simulation(ABC, Generic[State]):
    """Everything that changes lives in `state`, as plain data. Anything else is derived in `rebuild`.

    A subclass sets `state`, `channels` and the other declarations in `__init__`, then calls `rebuild`.
    """

    state: State
    channels: tuple[Channel, ...]
    controls: tuple[Control, ...] = ()
    players: int = 1
    readouts: tuple[str, ...] = ()  # channels shown as text in play
    graphed: tuple[str, ...] = ()  # channels the bench graphs first
    predicted: tuple[str, ...] = ()  # channels a prediction asks for
    metric_units: Mapping[str, str] = MappingProxyType({})  # ASCII, for the metrics that have one
    notes: tuple[Note, ...] = ()
    countdown: float = 0.0  # seconds that the window counts down before it starts the clock; a plan starts at once
    hides_answers: bool = False  # acceleration is withheld from every screen and export
    strategy: Strategy[Any] = NO_BOTS  # handed over by `Setup.build`
    analog: ClassVar[bool] = False  # keys may carry values between 0 and 1
    # The live pymunk space keeps contacts that plain data does not, so the run rebuilds it at every keyframe.
    has_contacts: ClassVar[bool] = False

    def __init__(self, level: Level, settings: Settings) -> None:
        self.level = level
        self.settings = settings
        self.tick = 0
        self.waiting = False  # while True, steps move the players but not the clock
        self.outcome = RUNNING
        self.flag = ""  # the last tick's: "", MIXED, IMPACT or CONTACT
        self.new_events: list[Event] = []

    @classmethod
    @abstractmethod
    def declare(cls, level: Level) -> Sequence[Setting]:
        """The settings this level takes."""

    @classmethod
    def validate(cls, level: Level, settings: Settings) -> None:
        """Raise InputError for a layout, or a combination of settings, that is impossible."""

    @classmethod
    def upgrade_settings(cls, stored: Mapping[str, Value]) -> Mapping[str, Value]:
        """A format 1 recording's settings, with whatever today's model needs to run it as it ran then."""
        return stored

    @abstractmethod
    def rebuild(self) -> None:
        """Derive everything else (the pymunk world, cached constants) from `state` and `settings`."""

    @abstractmethod
    def control(self, command: Command) -> None:
        """Take a player's key or plan control. It latches at once, but nothing moves before the next step."""

    @abstractmethod
    def advance(self) -> None:
        """Move on one tick. `time` is still the start of that tick."""

    @abstractmethod
    def values(self) -> Mapping[str, float]:
        """Every channel's value now."""

    @abstractmethod
    def free_bodies(self) -> Sequence[FreeBody]:
        """The forces acting now."""

    def tick_means(self) -> Mapping[str, float]:
        """For each `mean` channel, its mean over the tick just stepped."""
        return {}

    def interval_means(self, means: dict[str, float], start: Mapping[str, float], seconds: float) -> dict[str, float]:
        """A sample's `mean` channels, from the average of its ticks' `means` and the values at its `start`."""
        return means

    def metrics(self) -> Mapping[str, float | None]:
        return {}

    def warnings(self) -> Sequence[str]:
        """Reasons to doubt this run's numbers."""
        return ()

    def corrections(self, events: Sequence[Event]) -> Sequence[str]:
        """A sentence for each correction of the model, since format 1 recordings, that can have changed this run."""
        return ()

    def provenance(self) -> Mapping[str, str]:
        """What made the numbers, for results that must say so: model, solver, precision and their versions."""
        return {}

    def solver_samples(self) -> Sequence[Sample] | None:
        """Every sample so far of a simulation with its own solver step. Graphs and exports prefer them to the log."""
        return None

    def worked_plan(self) -> Plan:
        """What its bots would do. Override it for a plan that needs no bots."""
        return self.strategy.worked_plan(self)

    def worked_pilot(self) -> Pilot:
        return self.strategy.worked_pilot(self)

    def bots(self, seats: Sequence[int]) -> Pilot | None:
        return self.strategy.bots(self, seats)

    @property
    def has_worked_plan(self) -> bool:
        return self.strategy is not NO_BOTS or type(self).worked_plan is not Simulation.worked_plan

    def plan_opening(self) -> Sequence[Command]:
        """What happens before a plan's first command."""
        return ()

    def starts_clock(self, command: Command) -> bool:
        """Whether it would end the wait. A `countdown` holds such commands back."""
        return command == START

    def works_while_paused(self, command: Command) -> bool:
        return True

    @property
    def time(self) -> float:
        return self.tick / TICK_RATE

    @property
    def finished(self) -> bool:
        return self.outcome != RUNNING

    @property
    def default_seconds(self) -> float:
        return self.level.seconds or DEFAULT_SECONDS

    def emit(self, kind: str, time: float, **details: Value) -> None:
        self.new_events.append(Event(round(time, 9), kind, details))

    def check_command(self, command: Command) -> None:
        """Raise InputError unless this simulation takes `command`. For commands that come from a file."""
        player, name, value = command
        if command == START:
            return
        if name.startswith(SET_PREFIX):
            setting = self.settings.declaration(name.removeprefix(SET_PREFIX))
            if not setting.live:
                raise InputError(tr("{key} cannot change during a run", key=setting.key))
            setting.parse(value)
            return
        known = {key: Control(key, "", 0, 1, whole=not self.analog) for key in KEYS if self.players}
        known.update({control.key: control for control in self.controls})
        if not known:
            raise InputError(tr("there is no control {name}: this level has none", name=quoted(name)))
        if name not in known:
            names = in_a_row(reversed(known))
            raise InputError(tr("there is no control {name}: the controls are {names}", name=quoted(name), names=names))
        if not 1 <= player <= self.players:
            raise InputError(
                tr(
                    "there is no player {seat}: this run has {players} (see the setting crew)",
                    seat=player,
                    players=self.players,
                )
            )
        control = known[name]
        Setting(name, name, 0, "", control.unit, control.low, control.high, whole=control.whole).parse(value)

    def apply(self, command: Command) -> None:
        if command == START:
            self.waiting = False
        elif command.control.startswith(SET_PREFIX):
            settings = self.settings.changed({command.control.removeprefix(SET_PREFIX): command.value})
            self.validate(self.level, settings)
            self.settings = settings
            self.rebuild()
        else:
            self.control(command)

    def step(self) -> None:
        self.flag = ""
        clock_runs = not self.waiting
        self.advance()
        self.tick += clock_runs


class PlanPilot:
    """Gives a plan's commands as the clock reaches them."""

    def __init__(self, plan: Plan) -> None:
        self._cues = deque(sorted(plan, key=lambda cue: cue.tick))
        self._opened = False

    def __call__(self, sim: Simulation[Any]) -> list[Command]:
        due = [] if self._opened else [*sim.plan_opening(), START]
        self._opened = True
        while self._cues and self._cues[0].tick <= sim.tick:
            due.append(self._cues.popleft().command)
        return due


@dataclass(frozen=True)
class Setup:
    """All that a run starts from."""

    kind: type[Simulation[Any]]
    level: Level
    settings: Settings
    strategy: Strategy[Any] = NO_BOTS

    @staticmethod
    def of(kind: type[Simulation[Any]], level: Level, given: Mapping[str, object] | None = None) -> "Setup":
        declared = Settings(kind.declare(level), level.settings)
        defaults = [replace(setting, default=declared[key]) for key, setting in declared.declared.items()]
        return Setup(kind, level, Settings(defaults)).changed(given or {})

    def changed(self, changes: Mapping[str, object]) -> "Setup":
        settings = self.settings.changed(changes)
        self.kind.validate(self.level, settings)
        return replace(self, settings=settings)

    def build(self) -> Simulation[Any]:
        sim = self.kind(self.level, self.settings)
        sim.strategy = self.strategy
        return sim
