"""All of the user's work, apart from the screens that show it."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from crewcart.core.jobs import Job
from crewcart.core.run import Run
from crewcart.core.simulation import Setup
from crewcart.files.storage import Storage
from crewcart.files.store import Store
from scenes.state.attempts import Attempts
from scenes.state.roster import Roster, Seat
from scenes.state.saved_attempts import SavedAttempts
from scenes.state.session import Session
from scenes.state.studies import EditedStudies

if TYPE_CHECKING:
    from scenes.state.classroom import Classroom
    from scenes.state.matched import MatchedRounds
    from scenes.state.shifts import Shifts


class _Part(Protocol):
    def save(self) -> None: ...


class Workspace:
    """The lessons' parts and the shifts are made when first used, since their modules are slow to load."""

    def __init__(self, storage: Storage) -> None:
        self.store = Store(storage)
        self.attempts = Attempts()
        self.saved_attempts = SavedAttempts(self.store, self.attempts)
        self.studies = EditedStudies(self.store)
        self._parts: list[_Part] = [self.studies]
        self.last_crew: list[Seat] = []  # friends join once, not before every level
        self.last_folder: Path | None = None  # where a file was last picked

    @cached_property
    def classroom(self) -> "Classroom":
        from scenes.state.classroom import Classroom

        classroom = Classroom(self.store)
        self._parts.append(classroom.notebooks)
        return classroom

    @cached_property
    def matched(self) -> "MatchedRounds":
        from scenes.state.matched import MatchedRounds

        rounds = MatchedRounds(self.store)
        self._parts.append(rounds)
        return rounds

    @cached_property
    def shifts(self) -> "Shifts":
        from scenes.state.shifts import Shifts

        shifts = Shifts(self.store)
        self._parts.append(shifts)
        return shifts

    def session(self, setup: Setup, roster: Roster | None = None) -> Session:
        """A fresh attempt at a level."""
        return Session(setup, self.attempts, roster=roster)

    def session_of(self, run: Run) -> Session:
        """A paused session on a run that already exists."""
        return Session(run.setup, self.attempts, run=run)

    def save(self) -> Job[None]:
        """Store whatever has changed. Raises SaveError."""
        for part in self._parts:
            part.save()
            yield None
        yield from self.saved_attempts.catch_up()
