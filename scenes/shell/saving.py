"""Exports: written between frames, never over another file, with another place offered when one fails."""

import os
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from inspect import GEN_CLOSED, getgeneratorstate
from pathlib import Path

import pygame

from crewcart.core.errors import InputError
from crewcart.core.jobs import Job, finish, part_of
from crewcart.core.translation import tr
from crewcart.files.writing import SaveError
from scenes.kit.dialog import Dialog, typed_path
from scenes.kit.scene import Context
from scenes.shell.platform import Platform
from scenes.state.exports import Export
from ui.widgets.controls import Button, caption
from ui.widgets.fields import TextField
from ui.widgets.layout import Column, Row, Widget


class Saver:
    def __init__(self, context: Context, platform: Platform) -> None:
        self.context = context
        self._platform = platform
        self.folder = platform.exports_folder  # another, once the user has had to choose one
        self._under_way: list[Job[None]] = []
        self._failures = 0

    def save(self, *exports: Export, then: Callable[[], object] | None = None, folder: Path | None = None) -> None:
        """`then` is called only if every file is saved. A `folder` that works is used from then on."""
        job = self._write(exports, then, folder)
        self._under_way = [each for each in self._under_way if getgeneratorstate(each) != GEN_CLOSED] + [job]
        self.context.start_job(job, tr("Saving…"))

    def finish(self) -> bool:
        """Write the exports under way, now. False if one of them fails."""
        failures = self._failures
        while self._under_way:
            finish(self._under_way.pop(0))
        return failures == self._failures

    def writing(self, export: Export, folder: Path | None = None) -> Job[Path]:
        """With no message and no second try. Raises SaveError."""
        data = yield from export.making()
        return self._platform.save(folder or self.folder, f"{export.stem}-{export.stamp}", export.suffix, data)

    def _write(self, exports: Sequence[Export], then: Callable[[], object] | None, folder: Path | None) -> Job[None]:
        paths, failed, cause = [], [], ""
        for index, export in enumerate(exports):
            shares = index / len(exports), (index + 1) / len(exports)
            try:
                paths.append((yield from part_of(self.writing(export, folder), *shares)))
            except SaveError as error:
                failed.append(export)
                cause = str(error)
            except InputError as error:
                self.context.toast(str(error), problem=True, lasting=True)
        if paths:
            self.folder = folder or self.folder
            self.context.toast(self._platform.saved_message(paths), lasting=True)
        self._failures += len(exports) - len(paths)
        if failed:
            self.context.show(SaveElsewhere(self, cause, failed, then, folder))
        elif then and len(paths) == len(exports):
            then()


class SaveElsewhere(Dialog):
    def __init__(
        self,
        saver: Saver,
        cause: str,
        failed: Sequence[Export],
        then: Callable[[], object] | None = None,
        tried: Path | None = None,
    ) -> None:
        answers = {
            tr("Try again"): lambda: self._save_in(tried or saver.folder),
            tr("Home folder"): lambda: self._save_in(typed_path("~/Crewcart")),
            tr("Temporary folder"): lambda: self._save_in(Path(tempfile.gettempdir()) / "Crewcart"),
        }
        super().__init__(
            saver.context,
            tr("Not saved yet"),
            tr("{cause}. Nothing is lost.", cause=cause[0].upper() + cause[1:]),
            answers,
        )
        self._saver = saver
        self._failed = failed
        self._then = then
        self._typed = ""

    def handle(self, event: pygame.Event) -> bool:
        if event.type != pygame.DROPFILE or not os.path.isdir(event.file):  # noqa: PTH112 (never raises)
            return False
        self.answer(partial(self._save_in, Path(event.file)))
        return True

    def extra(self) -> Widget:
        save = partial(self.answer, lambda: self._save_in(typed_path(self._typed))) if self._typed.strip() else None
        field = TextField(
            "folder",
            self._typed,
            self._type,
            hint=tr("Path of a folder"),
            live=True,
            longest=500,
            submit=save,
            name=tr("Path of a folder"),
        )
        button = Button(tr("Save there"), save, small=True, id="save there")
        return Column(
            caption(tr("Another folder, such as a USB stick. You can also drop one on the window.")),
            Row(field.grow(), button),
            gap=4,
        )

    def _type(self, text: str) -> None:
        self._typed = text

    def _save_in(self, folder: Path | None) -> None:
        self._saver.save(*self._failed, then=self._then, folder=folder and folder.absolute())
