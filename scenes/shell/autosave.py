"""Saves the workspace between frames, a little at a time, so that a kill costs a few seconds at most."""

import time
from collections.abc import Callable

from crewcart.core.jobs import Job, finish
from crewcart.core.translation import sentences, tr
from crewcart.files.writing import SaveError
from scenes.state.workspace import Workspace

SAVE_EVERY = 1.5  # seconds
_WORK_IN_MOTION, _WORK_WHILE_STILL = 0.001, 0.012  # seconds of each frame


class Autosave:
    """`on_forgotten` is called if another window has forgotten everything, instead of writing any of it back."""

    def __init__(self, workspace: Workspace, on_forgotten: Callable[[], object]) -> None:
        self._workspace = workspace
        self._on_forgotten = on_forgotten
        self._waited = 0.0
        self._failures = 0
        self._saving: Job[None] | None = None
        self._tidying: Job[None] | None = None  # its steps can be long, so it goes on only while the screen is still

    def work(self, seconds: float, *, still: bool) -> None:
        """`seconds` have passed since the last call."""
        workspace = self._workspace
        self._waited += seconds
        if self._saving is None and self._waited >= SAVE_EVERY:
            self._waited, self._saving = 0.0, workspace.save()
        if self._saving is None and not (still and self._tidying):
            return
        if workspace.store.forgotten:
            self._on_forgotten()
            return
        deadline = time.perf_counter() + (_WORK_WHILE_STILL if still else _WORK_IN_MOTION)
        if self._saving is not None:
            self._saving = self._stepped(self._saving, deadline)
            if self._tidying is None and workspace.saved_attempts.untidy:
                self._tidying = workspace.saved_attempts.tidy()
        elif self._tidying is not None:
            self._tidying = self._stepped(self._tidying, deadline)

    def _stepped(self, job: Job[None], deadline: float) -> Job[None] | None:
        """None once it has ended. One that fails is tried again at the next turn."""
        try:
            for _ in job:
                if time.perf_counter() >= deadline:
                    return job
        except SaveError as error:
            self._failures += 1
            if self._failures > 1:  # on Windows, a virus scanner or another window can hold a file for a moment
                self._report(error)
        return None

    def flush(self, *, tidy: bool = False) -> str | None:
        """Save all that is pending, now. Returns what went wrong, if anything did."""
        workspace, self._saving = self._workspace, None
        if workspace.store.forgotten:
            return None
        try:
            finish(workspace.save())
            if tidy:
                self._tidying = None
                finish(workspace.saved_attempts.tidy(recover=False))
        except SaveError as error:
            return self._report(error)
        return None

    def _report(self, error: SaveError) -> str:
        store = self._workspace.store
        problem = tr("Your work cannot be saved in {place}: {fault}.", place=store.storage.place(), fault=error.fault)
        store.tell_once("disk", sentences(problem, tr("You can play on. Export whatever you want to keep.")))
        return problem
