"""The runs since launch, and the recordings and levels on disk."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from crewcart.core.errors import InputError
from crewcart.core.numbers import plain, pretty_unit
from crewcart.core.settings import Setting, Value
from crewcart.core.simulation import Setup
from crewcart.files.levels import LEVEL_SUFFIX
from crewcart.files.recordings import RECORDING_SUFFIX
from scenes.kit.dialog import typed_path
from scenes.kit.paper import PaperScene
from scenes.kit.reviewing import review, watch
from scenes.kit.scene import Context
from scenes.state.attempts import Attempt
from scenes.state.clock import status_text
from ui import theme
from ui.painter import Painter
from ui.widgets.controls import Button, Text, caption, heading
from ui.widgets.fields import TextField
from ui.widgets.layout import Column, Flow, Panel, Row, Split, Widget
from ui.widgets.scroll import Scroll

_PAGE = 12
_CHANGES_SHOWN = 4


class RunsScene(PaperScene):
    help_topic = "files"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.files: list[Path] = []
        self.shown = {"runs": _PAGE, "files": _PAGE}
        self._typed = ""

    def on_top(self) -> None:
        found: list[Path] = []
        with suppress(OSError):  # the folder appears with the first export
            kinds = (RECORDING_SUFFIX, LEVEL_SUFFIX)
            found = [
                path
                for path in self.context.exports_folder.iterdir()
                if path.suffix.lower() in kinds and path.is_file()
            ]
            found.sort(key=lambda path: path.stat().st_mtime, reverse=True)
        self.files = found

    def build(self, ui: Painter) -> Widget:
        return self.page("Runs", Scroll("runs", self._body()))

    def _body(self) -> Widget:
        played = [attempt for attempt in self.context.workspace.attempts.all if attempt.run.sim.tick]
        attempts = list(enumerate(played, 1))[::-1]
        runs = Column(
            heading("Since launch"),
            caption("These stay until you quit." if attempts else "Nothing has been played yet."),
            *(self._attempt(*each) for each in attempts[: self.shown["runs"]]),
            self._more("runs", len(attempts)),
        )
        field = TextField(
            "path",
            self._typed,
            self._type,
            hint="Path of a file",
            live=True,
            longest=500,
            submit=self._open_typed,
            name="Path of a file",
        )
        files = Column(
            heading("Recordings and levels"),
            caption(f"In {self.context.exports_folder}. You can also drop a file on the window."),
            *map(self._file, self.files[: self.shown["files"]]),
            self._more("files", len(self.files)),
            Row(field.grow(), Button("Open", self._open_typed, small=True, id="open typed")),
        )
        return Split(runs, files, gap=24)

    def _more(self, name: str, count: int) -> Widget | None:
        more = partial(self.shown.update, {name: self.shown[name] + _PAGE})
        return Flow(Button("Show older", more, small=True, id=f"more {name}")) if count > self.shown[name] else None

    def _attempt(self, number: int, attempt: Attempt) -> Widget:
        context, run = self.context, attempt.run
        state = status_text(run.sim, "Stopped") + ("" if attempt.unexported else " · exported")
        export = partial(self._export, attempt)
        buttons = Flow(
            Button("Review", partial(review, context, run), small=True, id=f"review {number}"),
            Button("Watch", partial(watch, context, run), small=True, id=f"watch {number}"),
            Button("Export", export, small=True, id=f"export {number}"),
            gap=6,
        )
        title = Text(f"{number}. {run.setup.level.title}", bold=True)
        changes = _changes(run.setup)
        return _row(Column(title, caption(state), caption(changes) if changes else None, gap=0), buttons)

    def _export(self, attempt: Attempt) -> None:
        self.context.export(*attempt.everything(self.context.preferences.dialect), then=self.on_top)

    def _file(self, path: Path) -> Widget:
        context = self.context
        buttons = Flow(
            Button("Open", partial(context.open_files, [path]), small=True, id=f"open {path}"),
            Button("Watch", partial(context.open_files, [path], watch=True), small=True, id=f"watch {path}")
            if path.suffix.lower() == RECORDING_SUFFIX
            else None,
            gap=6,
        )
        return _row(Text(path.name, theme.SMALL), buttons)

    def _type(self, text: str) -> None:
        self._typed = text

    def _open_typed(self) -> None:
        if not self._typed.strip():
            raise InputError("Type the path of a recording, a level file or a table first.")
        self.context.open_files([typed_path(self._typed)])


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
