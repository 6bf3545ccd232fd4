"""Opens files on the desktop without dragging: browse the folders, or type a path."""

import os
import re
import string
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import platformdirs
import pygame

from crewcart.core.errors import InputError
from crewcart.core.translation import tr, tr_in, tr_plural
from scenes.kit.dialog import typed_path
from scenes.kit.paper import PaperScene
from scenes.kit.scene import Context, FileRequest, Shortcuts
from ui import theme
from ui.painter import Painter
from ui.widgets.controls import Button, Pressable, Text, caption
from ui.widgets.fields import TextField
from ui.widgets.layout import Column, Flow, Panel, Widget
from ui.widgets.scroll import Scroll

_LISTED = 150


class FilePicker(PaperScene):
    """With `several` it can take the whole folder at once."""

    def __init__(self, context: Context, request: FileRequest) -> None:
        super().__init__(context)
        self.title, self.suffixes, self.open_paths, self.several = request
        self.places = _places(context.exports_folder)
        self.folder = Path()
        self.folders: list[Path] = []
        self.files: list[Path] = []
        for start in filter(None, (context.workspace.last_folder, *self.places.values())):
            with suppress(InputError):
                self._enter(start)
                break
        self.focus.id = "path"

    def _enter(self, folder: Path) -> None:
        try:
            shown = [path for path in folder.iterdir() if not path.name.startswith((".", "~$"))]  # ~$: Excel's lock
            files = [path for path in shown if path.suffix.lower() in self.suffixes]
            folders = [path for path in shown if os.path.isdir(path)]  # noqa: PTH112 (never raises)
        except OSError as error:
            raise InputError(tr("{path} cannot be opened: {cause}.", path=folder, cause=str(error.strerror))) from None
        self.folder, self.files = folder, sorted(files, key=_by_numbers)
        self.folders = sorted(folders, key=_by_numbers)

    def _take(self, paths: Sequence[Path]) -> None:
        """A file that is refused leaves the list open, for another try."""
        self.open_paths(paths)
        self.context.workspace.last_folder = paths[0].parent
        self.context.back()

    def _typed(self, text: str) -> None:
        if not text.strip():
            return
        path = self.folder / typed_path(text)
        try:
            is_folder, exists = path.is_dir(), path.exists()
        except OSError:
            raise InputError(tr("{path} cannot be opened: check the path.", path=path)) from None
        if not exists:
            raise InputError(tr("There is no file or folder {path}.", path=path))
        if is_folder:
            self._enter(path.resolve())
        else:
            self._take([path])

    def shortcuts(self) -> Shortcuts:
        return {pygame.K_F2: self._take_all} if self.several else {}

    def _take_all(self) -> None:
        if self.files and self.context.scene is self:  # a path that was being typed may have closed the list
            self._take(self.files)

    def build(self, ui: Painter) -> Widget:
        folder = self.folder
        places = [
            Button(name, partial(self._enter, path), small=True, id=f"place:{index}")
            for index, (name, path) in enumerate(self.places.items())
        ]
        up = Button(
            tr_in("to the folder above", "↑ Up"),
            partial(self._enter, folder.parent) if folder.parent != folder else None,
            small=True,
            id="up",
            name=tr("Up one folder"),
        )
        entries = [
            *(_entry(path.name, partial(self._take, [path]), bold=True) for path in self.files[:_LISTED]),
            *(_entry(f"{path.name}/", partial(self._enter, path)) for path in self.folders[:_LISTED]),
        ]
        cut = self.files[_LISTED:] or self.folders[_LISTED:]
        body = Column(
            TextField(
                "path",
                "",
                self._typed,
                hint=tr("Type the path of a file or folder, then Enter"),
                longest=1000,
                name=tr("Path of a file or folder"),
            ),
            Flow(up, *places, gap=6),
            Text(_printable(str(folder)), bold=True),
            None
            if self.files
            else caption(tr("This folder holds no such file ({endings}).", endings=", ".join(self.suffixes))),
            Column(*entries, gap=3),
            caption(tr("More are not listed: type a name above.")) if cut else None,
        )
        everything = None
        if self.several and self.files:
            label = tr_plural("Add all {count} in this folder", "Add all {count} in this folder", len(self.files))
            everything = Button(label, self._take_all, key="F2", primary=True, id="all")
        return self.page(self.title, Scroll(f"files:{folder}", body), everything)


def _by_numbers(path: Path) -> str:
    """Group 2 comes before Group 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), path.name.casefold())


def _printable(name: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in name)


def _entry(name: str, action: Callable[[], object], *, bold: bool = False) -> Widget:
    face = Panel(Text(_printable(name), bold=bold), theme.BUTTON if bold else theme.PANEL, pad=(12, 6), radius=8)
    return Pressable(f"entry:{name}", face, action, name=_printable(name))


def _places(exports: Path | None) -> dict[str, Path]:
    places = {
        tr_in("folder", "Exports"): exports,
        tr_in("folder", "Home"): Path.home(),
        tr_in("folder", "Desktop"): platformdirs.user_desktop_path(),
        tr_in("folder", "Downloads"): platformdirs.user_downloads_path(),
    }
    if sys.platform == "win32":
        places |= {f"{letter}:": Path(f"{letter}:/") for letter in string.ascii_uppercase[2:]}
    else:
        mounts = [Path(path) for path in ("/Volumes", "/run/media", "/media") if os.path.isdir(path)]  # noqa: PTH112
        places |= {tr_in("folder", "Drives"): mounts[0]} if mounts else {}
    return {name: path for name, path in places.items() if path and os.path.isdir(path)}  # noqa: PTH112
