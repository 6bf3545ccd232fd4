"""All of the user's work, apart from the screens that show it."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from crewcart.core.run import Run
from crewcart.core.simulation import Setup
from scenes.state.attempts import Attempts
from scenes.state.exports import Export
from scenes.state.roster import Roster, Seat
from scenes.state.session import Session
from scenes.state.studies import EditedStudies

if TYPE_CHECKING:
    from scenes.state.classroom import Classroom
    from scenes.state.matched import MatchedRounds


class Workspace:
    """The lessons' parts are made when first used, since their modules are slow to load."""

    def __init__(self) -> None:
        self.attempts = Attempts()
        self.studies = EditedStudies()
        self.last_crew: list[Seat] = []  # friends join once, not before every level
        self.last_folder: Path | None = None  # where a file was last picked

    @cached_property
    def classroom(self) -> "Classroom":
        from scenes.state.classroom import Classroom

        return Classroom()

    @cached_property
    def matched(self) -> "MatchedRounds":
        from scenes.state.matched import MatchedRounds

        return MatchedRounds()

    def session(self, setup: Setup, roster: Roster | None = None) -> Session:
        """A fresh attempt at a level."""
        return Session(setup, self.attempts, roster=roster)

    def session_of(self, run: Run) -> Session:
        """A paused session on a run that already exists."""
        return Session(run.setup, self.attempts, run=run)

    def unsaved(self, dialect: str) -> list[Export]:
        return [
            *self.attempts.unsaved(dialect),
            *self.studies.unsaved(),
            *self.matched.unsaved(dialect),
            *self.classroom.unsaved(dialect),
        ]
