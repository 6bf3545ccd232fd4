"""Every attempt, of this start and earlier ones, so that a retry loses nothing and the best can return as a ghost."""

import hashlib
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from typing import Annotated, NamedTuple

import msgspec

from crewcart import catalog
from crewcart.core.level import Level
from crewcart.core.run import Run
from crewcart.core.sampler import LOG_RATE
from crewcart.core.settings import Value
from crewcart.core.simulation import Setup
from crewcart.files.store import Timestamp, new_id
from scenes.state.changes import changed_settings, stored_text
from scenes.state.exports import Export

KEPT_ATTEMPTS = 50  # besides the bests
_WITH_SNAPSHOTS = 3  # the newest attempts; four cars' come to 19 MB


class Win(msgspec.Struct, frozen=True):
    score: float  # lower is better
    ranks: tuple[Annotated[int, msgspec.Meta(ge=0, le=3)], ...]  # its medals'


class Summary(msgspec.Struct, frozen=True):
    """All that lists, medals and the choice of a ghost need, so that none of them replays a recording."""

    id: str
    played: Timestamp  # seconds since 1970
    order: float  # like `played`, but it rises even if the computer's clock is set back
    title: str
    changes: str
    level_key: str
    setup_key: str
    outcome: str  # empty if it has none yet
    seconds: float
    win: Win | None
    # With these, `changes` can be said in another language. The first release stored neither.
    simulation: str = ""
    changed: tuple[tuple[str, Value], ...] = ()


class Record(NamedTuple):
    seconds: float
    ranks: tuple[int, ...]
    score: float  # lower is better


@dataclass(eq=False)
class Attempt:
    run: Run
    id: str = field(default_factory=new_id)
    played: float = field(default_factory=time.time)
    order: float = 0.0

    @cached_property
    def _description(self) -> tuple[str, str, str, str]:
        setup = self.run.setup
        return str(setup.level.title), stored_text(setup, self._changed), _level_key(setup.level), _setup_key(setup)

    @cached_property
    def _changed(self) -> tuple[tuple[str, Value], ...]:
        return changed_settings(self.run.setup)

    def summary(self, win: Win | None) -> Summary:
        sim = self.run.sim
        outcome = sim.outcome if sim.finished else ""
        return Summary(
            self.id,
            self.played,
            self.order,
            *self._description,
            outcome,
            sim.time,
            win,
            self.run.setup.level.simulation,
            self._changed,
        )

    def csv(self, dialect: str, rate: int | None = None) -> Export:
        """The log as it is now, or with `rate` the whole run."""
        from crewcart.files.export import encoding_run

        frozen = self.run.frozen()
        stem = f"{frozen.setup.level.name}-{'log' if rate is None else 'run'}"
        return Export(stem, ".csv", lambda: encoding_run(frozen, dialect, rate))

    def recording(self) -> Export:
        from crewcart.files.recordings import RECORDING_SUFFIX, encoding

        frozen = self.run.frozen()
        return Export(f"{frozen.setup.level.name}-recording", RECORDING_SUFFIX, lambda: encoding(frozen))

    def everything(self, dialect: str) -> list[Export]:
        return [self.recording(), self.csv(dialect, LOG_RATE if self.run.dropped_samples else None)]


class Attempts:
    def __init__(self) -> None:
        self.all: list[Attempt] = []  # those played in this window
        self.earlier: dict[str, Summary] = {}  # by id: those of earlier starts, and of other windows
        self.unplayable: set[str] = set()  # earlier ones whose recordings are gone or damaged; their medals stand
        self.replayed: dict[str, Run] = {}  # earlier wins that have been asked for, by id
        self.wanted: list[str] = []  # earlier wins that `best` has asked for, until their replay is started
        self._asked: set[str] = set()
        self._wins: dict[Run, Win] = {}

    @property
    def any_played(self) -> bool:
        return bool(self.all or self.earlier)

    def add(self, attempt: Attempt) -> None:
        self.all.append(attempt)
        self.touch(attempt)
        for old in self.all[:-_WITH_SNAPSHOTS]:
            old.run.snapshots.clear()  # the bench replays it instead

    def touch(self, attempt: Attempt) -> None:
        """It becomes the newest."""
        orders = [each.order for each in self.all] + [each.order for each in self.earlier.values()]
        attempt.played = time.time()
        attempt.order = max(attempt.played, max(orders, default=0.0) + 0.001)

    def discard(self, attempt: Attempt) -> None:
        """One that was not worth keeping. A win always is."""
        if attempt in self.all and attempt.run not in self._wins:
            self.all.remove(attempt)

    def summary_of(self, attempt: Attempt) -> Summary:
        return attempt.summary(self._wins.get(attempt.run))

    def summaries(self) -> list[Summary]:
        """Newest first."""
        own = [self.summary_of(attempt) for attempt in self.all if attempt.run.sim.tick]
        return sorted([*own, *self.earlier.values()], key=lambda each: (each.order, each.id), reverse=True)

    def run_of(self, id: str) -> Run | None:
        """None if it would have to be replayed first."""
        return next((attempt.run for attempt in self.all if attempt.id == id), self.replayed.get(id))

    def best(self, setup: Setup, besides: Run | None = None) -> Run | None:
        """None also while an earlier day's best is still being replayed, which asking for it sets off."""
        rivals = [run for run in self._wins if run.setup == setup and run is not besides]
        best = min(rivals, key=lambda run: self._wins[run].score, default=None)
        key = _setup_key(setup)
        waiting = [
            (each.win.score, each.id)
            for each in self.earlier.values()
            if each.win and each.setup_key == key and each.id not in self.replayed and each.id not in self.unplayable
        ]
        if not waiting or (best is not None and self._wins[best].score <= min(waiting)[0]):
            return best
        if (id := min(waiting)[1]) not in self._asked:
            self._asked.add(id)
            self.wanted.append(id)
        return None

    def note_win(self, run: Run, score: float, ranks: Sequence[int] = ()) -> None:
        """A lower score is better. `ranks` are its medals'."""
        self._wins.setdefault(run, Win(score, tuple(ranks)))

    def note_replayed(self, summary: Summary, run: Run) -> None:
        if summary.win:
            self.replayed[summary.id], self._wins[run] = run, summary.win

    def record(self, level: Level) -> Record | None:
        """The best of each, from any win of that level with any settings."""
        key = _level_key(level)
        wins = [(run.sim.time, win) for run, win in self._wins.items() if run.setup.level == level]
        wins += [(each.seconds, each.win) for each in self.earlier.values() if each.win and each.level_key == key]
        if not wins:
            return None
        ranks = tuple(map(max, zip_longest(*(win.ranks for _, win in wins), fillvalue=0)))
        return Record(min(seconds for seconds, _ in wins), ranks, min(win.score for _, win in wins))

    def prune(self) -> set[str]:
        """Drop all but the newest and the bests. Returns the ids of those dropped."""
        every = self.summaries()
        playable = [each for each in every if each.id not in self.unplayable]
        kept = {each.id for each in every[:KEPT_ATTEMPTS]} | _bests(every) | _bests(playable)
        dropped = {each.id for each in every} - kept
        for id in dropped:
            if (run := self.run_of(id)) is not None:
                self._wins.pop(run, None)
            self.earlier.pop(id, None)
            self.replayed.pop(id, None)
        self.all[:] = [attempt for attempt in self.all if attempt.id not in dropped]
        return dropped


def _bests(newest_first: Collection[Summary]) -> set[str]:
    """Those that hold a setup's best score, or a level's best time or best of any medal. The oldest wins a tie."""
    holders: dict[tuple[str, object], tuple[float, str]] = {}
    for each in newest_first:
        if each.win:
            claims: dict[tuple[str, object], float] = {
                (each.setup_key, "score"): each.win.score,
                (each.level_key, "time"): each.seconds,
                **{(each.level_key, medal): -rank for medal, rank in enumerate(each.win.ranks)},
            }
            for title, value in claims.items():
                if title not in holders or value <= holders[title][0]:
                    holders[title] = value, each.id
    return {id for _, id in holders.values()}


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:16]


def _level_key(level: Level) -> str:
    """A bundled level goes by its name, so that its medals outlast an update that rewords it."""
    return level.name if catalog.is_bundled(level) else _digest(level)


def _setup_key(setup: Setup) -> str:
    return _digest([setup.level, dict(setup.settings)])
