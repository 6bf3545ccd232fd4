"""Keeps the attempts in the store.

An attempt under way has a journal, which is cheap to add to during play. At the next still screen that becomes an
ordinary recording and a small summary. The journal goes last, so it is the truth for as long as it is there.
Each attempt has files of its own, so two windows never write the same one.
"""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec

from crewcart import catalog
from crewcart.core.errors import InputError
from crewcart.core.jobs import Job
from crewcart.core.run import Run
from crewcart.core.translation import sentences, tr
from crewcart.files import journals
from crewcart.files.store import DamagedError, NewerFormatError, Store, decode_stored, encode_stored, faults_named
from scenes.state.attempts import Attempt, Attempts, Summary

SUMMARY_FORMAT = 1
_ABANDONED_SECONDS = 5  # a window that is playing adds to its journal more often than this
_PREFIX = "attempt-"
_Progress = tuple[int, int, object]


class _Names(NamedTuple):
    recording: str
    journal: str
    summary: str

    @staticmethod
    def of(id: str) -> "_Names":
        return _Names(f"{_PREFIX}{id}.json", f"{_PREFIX}{id}.journal", f"{_PREFIX}{id}.summary")


@dataclass
class _Saved:
    """How much of one of this window's attempts is in the store."""

    progress: _Progress | None = None
    commands: int | None = None  # in its journal; None if it has no journal
    recorded: _Progress | None = None


class Opened(NamedTuple):
    run: Run
    divergence: str | None


class SavedAttempts:
    def __init__(self, store: Store, attempts: Attempts) -> None:
        self._store, self._storage, self._attempts = store, store.storage, attempts
        self._own: dict[str, _Saved] = {}
        self._to_recover: set[str] = set()  # earlier attempts that have only a journal, or only a recording
        self._failed: set[str] = set()  # those that this version cannot replay
        self.refresh()

    def refresh(self) -> None:
        """List what earlier starts and other windows have saved."""
        present = set(self._storage.names())
        ids = {name.removeprefix(_PREFIX).partition(".")[0] for name in present if name.startswith(_PREFIX)}
        earlier, unplayable, self._to_recover = {}, set(self._failed), set()
        for id in ids - self._own.keys():
            names = _Names.of(id)
            summary = self._store.load(names.journal, _journal_summary) if names.journal in present else None
            if summary or not {names.summary, names.journal} & present:
                self._to_recover.add(id)
            elif names.recording not in present:
                unplayable.add(id)
            if summary := summary or self._store.load(names.summary, _summary):
                earlier[id] = msgspec.structs.replace(summary, id=id)
        self._attempts.earlier, self._attempts.unplayable = earlier, unplayable
        self._to_recover -= self._failed

    def catch_up(self) -> Job[None]:
        """Journal whatever has been played since the last time. Raises SaveError."""
        for attempt in list(self._attempts.all):
            if attempt.run.sim.tick and self._own.setdefault(attempt.id, _Saved()).progress != self._progress(attempt):
                yield from self._journal(attempt, self._own[attempt.id])
        for id in self._own.keys() - {attempt.id for attempt in self._attempts.all}:
            self._remove(id)

    def _progress(self, attempt: Attempt) -> _Progress:
        return attempt.run.steps, len(attempt.run.tape), self._attempts.summary_of(attempt).win

    def _journal(self, attempt: Attempt, saved: _Saved) -> Job[None]:
        name, run, progress = _Names.of(attempt.id).journal, attempt.run, self._progress(attempt)
        self._attempts.touch(attempt)
        if saved.commands is None or not self._storage.append(name, b""):
            self._storage.write(name, journals.encode_heading(run.setup))
            saved.commands = 0
        added = run.tape[saved.commands :]
        for line in journals.encode_lines(added, saved.commands, run.steps, self._attempts.summary_of(attempt)):
            if not self._storage.append(name, line):  # another window has removed it; the next turn starts anew
                return
            yield None
        saved.progress, saved.commands = progress, progress[1]

    @property
    def untidy(self) -> bool:
        return any(saved.recorded != saved.progress for saved in self._own.values()) or bool(self._abandoned())

    def _abandoned(self) -> list[str]:
        earlier, now = self._attempts.earlier, time.time()
        return [
            id for id in self._to_recover if id not in earlier or abs(now - earlier[id].played) > _ABANDONED_SECONDS
        ]

    def tidy(self, *, recover: bool = True) -> Job[None]:
        """Turn journals into recordings, and prune. With `recover`, also those that a kill left. Raises SaveError."""
        for attempt in list(self._attempts.all):
            saved = self._own.get(attempt.id)
            if saved and saved.recorded != saved.progress:
                yield from self._record_own(attempt, saved)
        for id in self._abandoned() if recover else ():
            yield from self._recover(id)
        self.refresh()  # another window may have won with an attempt that looked dispensable
        for id in self._attempts.prune():
            self._remove(id)

    def _record_own(self, attempt: Attempt, saved: _Saved) -> Job[None]:
        from crewcart.files.recordings import encoding

        progress, steps = saved.progress, encoding(attempt.run)
        while progress == self._progress(attempt) and self._own.get(attempt.id) is saved:  # or play has gone on
            try:
                next(steps)
            except StopIteration as end:
                self._write(end.value, self._attempts.summary_of(attempt))
                saved.commands, saved.recorded = None, progress
                return
            except InputError:  # too long for a recording, so its journal stays
                saved.recorded = progress
                return
            yield None

    def _recover(self, id: str) -> Job[None]:
        from crewcart.files.recordings import encoding

        name = _Names.of(id).journal
        try:
            journal = self._storage.read(name)
            run = (yield from self.open(id)).run
            recording = yield from encoding(run)
            if self._storage.read(name) != journal:  # its window is alive after all
                return
            summary = _journal_summary(journal) if journal else None
        except InputError:
            self._failed.add(id)
            return
        self._write(recording, summary or self._attempts.earlier.get(id) or Attempt(run, id).summary(None))

    def _write(self, recording: bytes, summary: Summary) -> None:
        names = _Names.of(summary.id)
        self._storage.write(names.recording, recording)
        self._storage.write(names.summary, encode_stored("attempt", SUMMARY_FORMAT, summary))
        self._storage.remove(names.journal)

    def _remove(self, id: str) -> None:
        for name in _Names.of(id):
            self._storage.remove(name)
        self._own.pop(id, None)

    def open(self, id: str) -> Job[Opened]:
        """An attempt's run, replayed if need be. Raises InputError, and sets a damaged file aside."""
        if (run := self._attempts.run_of(id)) is not None:
            return Opened(run, None)
        names = _Names.of(id)
        name = names.journal
        try:
            data = self._storage.read(name)
            if data and _journal_summary(data):
                heading = journals.decode_heading(data)
                setup = catalog.setup_of(heading.level, heading.settings)
                opened = Opened((yield from journals.replay_journal(data, Summary, setup)), None)
            else:
                name = names.recording
                opened = yield from self._replay_recording(name)
        except Exception as error:  # whatever a saved run sets off, it must not end every start that looks at it
            self._failed.add(id)
            self._attempts.unplayable.add(id)
            raise self._explained(error, name) from None
        if (summary := self._attempts.earlier.get(id)) and opened.run.finished:  # so nobody can play on with it
            self._attempts.note_replayed(summary, opened.run)
        return opened

    def _replay_recording(self, name: str) -> Job[Opened]:
        from crewcart.files.recordings import decoding, replaying
        from crewcart.files.recordings.document import RECORDING_FORMAT

        if (data := self._storage.read(name)) is None:
            raise InputError(tr("its recording is gone"))
        with faults_named(data, RECORDING_FORMAT):
            recording = yield from decoding(data.decode("utf-8-sig"), Path(self._storage.place(name)))
        return Opened(*(yield from replaying(recording, catalog.setup_of(recording.level, recording.settings))))

    def _explained(self, error: Exception, name: str) -> InputError:
        if isinstance(error, NewerFormatError):
            return InputError(tr("That attempt was saved by a newer version of Crewcart. It is left as it is."))
        if isinstance(error, DamagedError):
            self._store.set_aside(name)
            return InputError(tr("That attempt cannot be replayed. Any medals that it won still stand."))
        return InputError(tr("That attempt cannot be replayed: {error}", error=error))

    def replay_best(self, id: str) -> Job[None]:
        """For a ghost."""
        try:
            opened = yield from self.open(id)
        except InputError as error:
            self._store.tell_once(id, sentences(tr("Your best attempt with these settings has no ghost."), str(error)))
            return
        if id in self._attempts.replayed:
            opened.run.snapshots.clear()
        else:  # on today's model it no longer reaches its end
            self._failed.add(id)
            self._attempts.unplayable.add(id)


def _summary(data: bytes) -> Summary:
    return decode_stored(data, Summary, SUMMARY_FORMAT).content


def _journal_summary(data: bytes) -> Summary | None:
    return journals.last_summary(data, Summary)
