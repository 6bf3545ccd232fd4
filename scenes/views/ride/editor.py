"""Changes to the open study, and its files. A refused change raises InputError before anything is touched."""

from collections.abc import Mapping
from pathlib import Path

import msgspec

from crewcart import catalog
from crewcart.core.errors import InputError
from crewcart.core.simulation import Setup
from crewcart.core.translation import tr
from crewcart.core.world import ticks_in
from crewcart.sims.ride.simulation import Ride
from crewcart.sims.ride.study import LONGEST_TEXTS, About, swapped
from scenes.kit.scene import Context
from scenes.state.session import Session
from scenes.state.studies import study_export
from scenes.views.ride.exports import result_exports


class Editor:
    def __init__(self, context: Context, session: Session) -> None:
        self.context = context
        self.session = session
        self._edited = context.workspace.studies
        self._study = self._edited.key_for(session.setup)
        self._known = session.setup

    @property
    def about(self) -> About:
        return self.session.setup.level.read_layout(About)

    def change(self, changes: Mapping[str, object], *, undoable: bool = False) -> None:
        self._become(self.session.setup.changed(changes), undoable)

    def swap(self) -> None:
        self.change(swapped(self.session.setup.settings))

    def restore_defaults(self) -> None:
        self.change(catalog.default_setup("ride").settings, undoable=True)

    def describe(self, field: str, text: str) -> None:
        """Set the name, objective or notes. The first two also head the screen."""
        if len(text) > LONGEST_TEXTS[field]:
            raise InputError(
                tr(
                    "{field} cannot have {count} characters: it takes up to {limit}",
                    field=field,
                    count=len(text),
                    limit=LONGEST_TEXTS[field],
                )
            )
        about = msgspec.structs.replace(self.about, **{field: text.strip()})
        if about != self.about:
            setup, bundled = self.session.setup, catalog.levels()["ride"]
            words = {"title": about.name or bundled.title, "goal": about.objective or bundled.goal}
            level = msgspec.structs.replace(setup.level, layout=msgspec.to_builtins(about), **words)
            self._become(Setup(setup.kind, level, setup.settings), undoable=False)

    def _become(self, setup: Setup, undoable: bool) -> None:
        session, before = self.session, self.session.attempt
        session.restart(setup, keep_attempt=undoable, paused=session.paused)
        if undoable:  # the session keeps only runs that have started, but here the settings are the work
            session.abandoned = before
        self.note_changes()

    def note_changes(self) -> None:
        """An undo changes the study too, and then that is the one to keep."""
        if self._known != self.session.setup:
            self._known = self.session.setup
            self._edited.note(self._study, self._known)

    def seek(self, seconds: float) -> None:
        """Pause the playback there."""
        tick = ticks_in(seconds)
        run = self.session.run.fork(tick)
        while run.sim.tick < tick and not run.finished:
            run.step()
        self.session.switch_to(run, keep_attempt=False, paused=True)

    def save(self) -> None:
        self.context.export(study_export(self.session.setup))

    def open(self, path: Path) -> None:
        setup = catalog.setup(path.absolute())
        if setup.kind is not Ride:
            raise InputError(
                tr(
                    "{file} is a level of {simulation}, not a ride study: drop it on the window",
                    file=path,
                    simulation=setup.level.simulation,
                )
            )
        self._study, self._known = object(), setup
        self._become(setup, undoable=True)

    def export_results(self) -> None:
        self.context.export(*result_exports(self.session.setup, self.context.preferences.dialect))
