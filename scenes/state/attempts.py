"""Every run since launch, so that nothing is lost by a retry and the best one can return as a ghost."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from crewcart.core.level import Level
from crewcart.core.run import Run
from crewcart.core.sampler import LOG_RATE
from crewcart.core.simulation import Setup
from scenes.state.exports import Export

_WITH_SNAPSHOTS = 3  # the newest attempts; four cars' come to 19 MB


@dataclass(eq=False)
class Attempt:
    run: Run
    exported_at: int = 0  # the clock's tick at the last export

    @property
    def unexported(self) -> bool:
        return self.run.sim.tick > self.exported_at

    def csv(self, dialect: str, rate: int | None = None) -> Export:
        """The log as it is now, or with `rate` the whole run."""
        from crewcart.files.export import run_csv

        frozen = self.run.fork()
        stem = f"{frozen.setup.level.name}-{'log' if rate is None else 'run'}"
        whole = rate is not None or not frozen.dropped_samples  # or the start would be lost without a question
        return Export(
            stem, ".csv", lambda: run_csv(frozen, dialect, rate), (lambda: self._mark(frozen)) if whole else None
        )

    def recording(self) -> Export:
        from crewcart.files.recordings import RECORDING_SUFFIX, encode_recording

        frozen = self.run.fork()
        stem = f"{frozen.setup.level.name}-recording"
        return Export(stem, RECORDING_SUFFIX, lambda: encode_recording(frozen), lambda: self._mark(frozen))

    def everything(self, dialect: str) -> list[Export]:
        return [self.recording(), self.csv(dialect, LOG_RATE if self.run.dropped_samples else None)]

    def _mark(self, exported: Run) -> None:
        self.exported_at = max(self.exported_at, exported.sim.tick)


class _Win(NamedTuple):
    run: Run
    score: float
    ranks: tuple[int, ...]


class Record(NamedTuple):
    seconds: float
    ranks: tuple[int, ...]


class Attempts:
    def __init__(self) -> None:
        self.all: list[Attempt] = []
        self._wins: list[_Win] = []

    def add(self, attempt: Attempt) -> None:
        self.all.append(attempt)
        for old in self.all[:-_WITH_SNAPSHOTS]:
            old.run.snapshots.clear()  # the bench replays it instead

    def unsaved(self, dialect: str) -> Iterator[Export]:
        for attempt in self.all:
            if attempt.unexported:
                yield from attempt.everything(dialect)

    def best(self, setup: Setup, besides: Run | None = None) -> Run | None:
        rivals = [win for win in self._wins if win.run.setup == setup and win.run is not besides]
        return min(rivals, key=lambda win: win.score).run if rivals else None

    def note_win(self, run: Run, score: float, ranks: Sequence[int] = ()) -> None:
        """A lower score is better. `ranks` are its medals'."""
        if not any(win.run is run for win in self._wins):
            self._wins.append(_Win(run, score, tuple(ranks)))

    def record(self, level: Level) -> Record | None:
        """The best of each, from any win of that level with any settings."""
        wins = [win for win in self._wins if win.run.setup.level == level]
        if not wins:
            return None
        ranks = tuple(map(max, zip_longest(*(win.ranks for win in wins), fillvalue=0)))
        return Record(min(win.run.sim.time for win in wins), ranks)
