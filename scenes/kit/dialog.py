"""Questions that interrupt: before data is lost, and when a file cannot be saved."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from scenes.kit.scene import Scene
from scenes.shell.saving import Export, temporary_folder
from ui import theme
from ui.painter import Painter
from ui.widgets.controls import Button, Text, caption, heading
from ui.widgets.fields import TextField
from ui.widgets.layout import Aligned, Column, Flow, Panel, Row, Sized, Widget
from ui.widgets.scroll import Scroll

if TYPE_CHECKING:
    from scenes.shell.app import App


def card(content: Widget, width: float = 560) -> Widget:
    return Panel(Aligned(Sized(Panel(content, theme.PAPER, pad=22, radius=18), width)), None, pad=14)


def typed_path(text: str) -> Path:
    """A file manager's "Copy as path" puts quotes around it."""
    path = Path(text.strip().strip("\"'"))
    with suppress(RuntimeError):  # ~name, and nobody has that name
        return path.expanduser()
    return path


class Dialog(Scene):
    """The first answer has the focus. An answer closes the dialog and then acts; Esc only closes it."""

    overlay = True

    def __init__(
        self, app: "App", title: str, text: str, answers: Mapping[str, Callable[[], object]], dismiss: str = "Cancel"
    ) -> None:
        super().__init__(app)
        self.title = title
        self.text = text
        self.answers = answers
        self.dismiss = dismiss

    def build(self, ui: Painter) -> Widget:
        buttons = [
            Button(label, partial(self.answer, action), primary=index == 0)
            for index, (label, action) in enumerate(self.answers.items())
        ]
        body = Column(Text(self.text), self.extra(), Flow(*buttons, Button(self.dismiss, self.back, key="Esc")), gap=16)
        return card(Scroll("dialog", Column(heading(self.title), body, gap=10)), 600)

    def extra(self) -> Widget | None:
        return None

    def answer(self, action: Callable[[], object]) -> None:
        self.app.pop()
        action()


class SaveElsewhere(Dialog):
    def __init__(
        self,
        app: "App",
        cause: str,
        failed: Sequence[Export],
        then: Callable[[], object] | None = None,
        tried: Path | None = None,
    ) -> None:
        answers = {
            "Try again": lambda: self._save_in(tried or app.saver.folder),
            "Home folder": lambda: self._save_in(typed_path("~/Crewcart")),
            "Temporary folder": lambda: self._save_in(temporary_folder()),
        }
        super().__init__(app, "Not saved yet", f"{cause[0].upper()}{cause[1:]}. Nothing is lost.", answers)
        self._failed = failed
        self._then = then
        self._typed = ""

    def back(self) -> None:
        self.app.saver.give_up(self._failed)
        super().back()

    def handle(self, event: pygame.Event) -> bool:
        if event.type != pygame.DROPFILE or not os.path.isdir(event.file):  # noqa: PTH112 (never raises)
            return False
        self.answer(partial(self._save_in, Path(event.file)))
        return True

    def extra(self) -> Widget:
        save = partial(self.answer, lambda: self._save_in(typed_path(self._typed))) if self._typed.strip() else None
        field = TextField(
            "folder", self._typed, self._type, hint="Path of a folder", live=True, longest=500, submit=save
        )
        button = Button("Save there", save, small=True)
        return Column(
            caption("Another folder, such as a USB stick. You can also drop one on the window."),
            Row(field.grow(), button),
            gap=4,
        )

    def _type(self, text: str) -> None:
        self._typed = text

    def _save_in(self, folder: Path) -> None:
        self.app.saver.save(*self._failed, then=self._then, folder=folder.absolute())


class _QuitDialog(Dialog):
    pass


def confirm_quit(app: "App") -> None:
    def leave() -> None:
        app.running = False

    if isinstance(app.scene, _QuitDialog):
        return
    app.saver.collect(wait=True)
    if not app.unsaved():
        leave()
        return
    answers = {
        "Export and quit": lambda: app.saver.save(*app.unsaved(), then=leave),
        "Quit without exporting": leave,
    }
    text = f"Some runs or results have not been exported, and quitting discards them. Exports go to {app.saver.folder}."
    others = [scene for scene in app.scenes if not isinstance(scene, _QuitDialog)]  # help may have covered one
    app.show([*others, _QuitDialog(app, "Export before you quit?", text, answers)])
