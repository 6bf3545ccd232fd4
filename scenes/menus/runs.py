"""The runs since launch, and the recordings and levels on disk."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from crewcart.core.errors import InputError
from crewcart.core.numbers import plain, pretty_unit
from crewcart.core.settings import Setting, Value
from crewcart.core.simulation import Setup
from crewcart.files.recordings import RECORDING_SUFFIX
from scenes.kit.dialog import typed_path
from scenes.kit.paper import PaperScene
from scenes.play.scene import watch
from scenes.shell.opening import LEVEL_SUFFIX, load_recording, open_files, review
from scenes.state.attempts import Attempt, Attempts
from scenes.state.clock import status_text
from ui import theme
from ui.painter import Painter
from ui.widgets.controls import Button, Text, caption, heading
from ui.widgets.fields import TextField
from ui.widgets.layout import Column, Flow, Panel, Row, Split, Widget
from ui.widgets.scroll import Scroll

if TYPE_CHECKING:
    from scenes.shell.app import App

_PAGE = 12
_CHANGES_SHOWN = 4


class RunsScene(PaperScene):
    help_topic = "Files"

    def __init__(self, app: "App", rescued: Sequence[Path] = ()) -> None:
        super().__init__(app)
        self.rescued = list(rescued)
        self.files: list[Path] = []
        self.shown = {"runs": _PAGE, "files": _PAGE}
        self._typed = ""

    def on_top(self) -> None:
        found: list[Path] = []
        with suppress(OSError):  # the folder appears with the first export
            kinds = (RECORDING_SUFFIX, LEVEL_SUFFIX)
            found = [
                path for path in self.app.saver.folder.iterdir() if path.suffix.lower() in kinds and path.is_file()
            ]
            found.sort(key=lambda path: path.stat().st_mtime, reverse=True)
        self.files = list(dict.fromkeys([*self.rescued, *found]))

    def build(self, ui: Painter) -> Widget:
        return self.page("Runs", Scroll("runs", self._body()))

    def _body(self) -> Widget:
        played = [attempt for attempt in self.app.keep(Attempts).all if attempt.run.sim.tick]
        attempts = list(enumerate(played, 1))[::-1]
        runs = Column(
            heading("Since launch"),
            caption("These stay until you quit." if attempts else "Nothing has been played yet."),
            *(self._attempt(*each) for each in attempts[: self.shown["runs"]]),
            self._more("runs", len(attempts)),
        )
        field = TextField(
            "path", self._typed, self._type, hint="Path of a file", live=True, longest=500, submit=self._open_typed
        )
        files = Column(
            heading("Recordings and levels"),
            caption(f"In {self.app.saver.folder}. You can also drop a file on the window."),
            *map(self._file, self.files[: self.shown["files"]]),
            self._more("files", len(self.files)),
            Row(field.grow(), Button("Open", self._open_typed, small=True, id="open typed")),
        )
        return Split(runs, files, gap=24)

    def _more(self, name: str, count: int) -> Widget | None:
        more = partial(self.shown.update, {name: self.shown[name] + _PAGE})
        return Flow(Button("Show older", more, small=True, id=f"more {name}")) if count > self.shown[name] else None

    def _attempt(self, number: int, attempt: Attempt) -> Widget:
        app, run = self.app, attempt.run
        state = status_text(run.sim, "Stopped") + ("" if attempt.unexported else " · exported")
        export = partial(self._export, attempt)
        buttons = Flow(
            Button("Review", partial(review, app, run), small=True, id=f"review {number}"),
            Button("Watch", lambda: app.push(watch(app, run)), small=True, id=f"watch {number}"),
            Button("Export", export, small=True, id=f"export {number}"),
            gap=6,
        )
        title = Text(f"{number}. {run.setup.level.title}", bold=True)
        changes = _changes(run.setup)
        return _row(Column(title, caption(state), caption(changes) if changes else None, gap=0), buttons)

    def _export(self, attempt: Attempt) -> None:
        self.app.saver.save(*attempt.everything(self.app.preferences.dialect), then=self.on_top)

    def _file(self, path: Path) -> Widget:
        app = self.app
        buttons = Flow(
            Button("Open", partial(open_files, app, [path]), small=True, id=f"open {path}"),
            Button("Watch", lambda: app.push(watch(app, load_recording(app, path))), small=True, id=f"watch {path}")
            if path.suffix.lower() == RECORDING_SUFFIX
            else None,
            gap=6,
        )
        elsewhere = caption(f"In {path.parent}") if path.parent != app.saver.folder else None
        return _row(Column(Text(path.name, theme.SMALL, bold=path in self.rescued), elsewhere, gap=0), buttons)

    def _type(self, text: str) -> None:
        self._typed = text

    def _open_typed(self) -> None:
        if not self._typed.strip():
            raise InputError("Type the path of a recording, a level file or a table first.")
        open_files(self.app, [typed_path(self._typed)])


def _in_words(setting: Setting, value: Value) -> str:
    shown = value.replace("_", " ") if isinstance(value, str) else f"{plain(value)} {pretty_unit(setting.unit)}"
    return f"{setting.label} {shown}".strip()


def _changes(setup: Setup) -> str:
    """The settings that tell this run from the level's usual one."""
    usual = Setup.of(setup.kind, setup.level, {}).settings
    changed = [
        _in_words(setup.settings.declaration(key), value)
        for key, value in setup.settings.items()
        if value != usual.get(key)
    ]
    return ", ".join(changed[:_CHANGES_SHOWN] + ["…"] * (len(changed) > _CHANGES_SHOWN))


def _row(words: Widget, buttons: Widget) -> Widget:
    return Panel(Row(words.grow(), buttons), pad=(12, 6), radius=10)
