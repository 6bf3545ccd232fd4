"""Exports: written off the frame loop, never over another file, with another place offered when one fails."""

import io
import tempfile
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from crewcart.core.errors import InputError
from crewcart.files.places import exports_folder
from crewcart.files.writing import SaveError, write_new

if TYPE_CHECKING:
    from scenes.shell.app import App

_SLOW_SECONDS = 0.5  # the first export loads pandas, and a network drive can take its time
_SAVING = "Saving…"


@dataclass(frozen=True)
class Export:
    """A file to be. `make` runs on another thread, so it must read only what no longer changes."""

    stem: str
    suffix: str
    make: Callable[[], bytes]
    saved: Callable[[], object] | None = None  # called once it is on disk
    stamp: str = field(default_factory=lambda: time.strftime("%Y-%m-%d-%H%M%S"))

    def write(self, folder: Path, prefix: str = "") -> Path:
        return write_new(folder, f"{prefix}{self.stem}-{self.stamp}", self.suffix, self.make())


def temporary_folder() -> Path:
    """The last resort."""
    return Path(tempfile.gettempdir()) / "Crewcart"


def png_bytes(picture: pygame.Surface) -> bytes:
    file = io.BytesIO()
    pygame.image.save(picture, file, "picture.png")
    return file.getvalue()


def picture_export(stem: str, picture: pygame.Surface) -> Export:
    return Export(stem, ".png", lambda: png_bytes(picture))


@dataclass
class _Job:
    exports: Sequence[Export]
    writes: list[Future[Path]]
    then: Callable[[], object] | None
    folder: Path | None
    waited: float = 0.0


class Saver:
    def __init__(self, app: "App") -> None:
        self.app = app
        self.folder = exports_folder()  # another, once the user has had to choose one
        self._thread = ThreadPoolExecutor(1)
        self._jobs: deque[_Job] = deque()
        self._failed: list[Export] = []  # until they are tried again or given up

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def save(self, *exports: Export, then: Callable[[], object] | None = None, folder: Path | None = None) -> None:
        """`then` is called only if every file is saved. A `folder` that works is used from then on."""
        self.give_up(exports)
        writes = [self._thread.submit(each.write, folder or self.folder) for each in exports]
        self._jobs.append(_Job(exports, writes, then, folder))

    def unsaved(self) -> list[Export]:
        """Failed exports that nothing else would offer again, such as a picture or a report."""
        return [export for export in self._failed if export.saved is None]

    def give_up(self, exports: Sequence[Export]) -> None:
        self._failed = [export for export in self._failed if export not in exports]

    def update(self, seconds: float) -> None:
        self.collect()
        if self._jobs:
            job = self._jobs[0]
            if job.waited < _SLOW_SECONDS <= job.waited + seconds:
                self.app.toast(_SAVING, lasting=True)
            job.waited += seconds

    def collect(self, wait: bool = False) -> None:
        while self._jobs and (wait or all(write.done() for write in self._jobs[0].writes)):
            self._report(self._jobs.popleft())

    def _report(self, job: _Job) -> None:
        self.app.messages.remove(_SAVING)
        paths, failed, cause = [], [], ""
        for export, write in zip(job.exports, job.writes, strict=True):
            try:
                paths.append(write.result())
            except SaveError as error:
                failed.append(export)
                cause = str(error)
            except InputError as error:
                self.app.toast(str(error), problem=True, lasting=True)
            else:
                if export.saved:
                    export.saved()
        if paths:
            self.folder = job.folder or self.folder
            saved = paths[0] if len(paths) == 1 else f"{len(paths)} files in {paths[0].parent}"
            self.app.toast(f"Saved {saved}", lasting=True)
        if failed:
            from scenes.kit.dialog import SaveElsewhere

            self._failed += failed
            self.app.push(SaveElsewhere(self.app, cause, failed, job.then, job.folder))
        elif job.then and len(paths) == len(job.exports):
            job.then()
