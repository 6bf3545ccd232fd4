"""The study's own page: its name, objective and notes, its files, and where its results come from."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from crewcart.core.errors import InputError
from crewcart.core.translation import sentences, tr, tr_in
from crewcart.files.levels import LEVEL_SUFFIX
from crewcart.sims.ride.notes import MODEL_NOTES
from crewcart.sims.ride.study import LONGEST_TEXTS
from scenes.kit.dialog import Dialog
from scenes.kit.scene import FileRequest
from scenes.views.ride.editor import Editor
from ui import theme
from ui.widgets.cache import Cached
from ui.widgets.controls import Button, Text, caption
from ui.widgets.fields import TextField
from ui.widgets.layout import Column, Flow, Panel, Row, Split, Widget

_LISTED = 12
_LINE = 200
_SHOWN_IN_A_FIELD = 40


def study_page(editor: Editor) -> Widget:
    form = Cached("ride:about", editor.about, lambda: _sheet(_form(editor)), fields=True, paper=None)
    return Split(form, Cached("ride:model", None, lambda: _sheet(_model()), paper=None), needs=760, gap=8)


def _sheet(content: Widget) -> Widget:
    return Panel(content, theme.PAPER, radius=10)


def _form(editor: Editor) -> Widget:
    about = editor.about
    lines = [*about.notes.splitlines(), "", ""]  # two, so that Enter in the first finds another line to move to

    def note(index: int, text: str) -> None:
        editor.describe("notes", "\n".join(filter(None, [*lines[:index], text.strip(), *lines[index + 1 :]])))

    def field(key: str, name: str, hint: str) -> list[Widget]:
        commit = partial(editor.describe, key)
        entry = TextField(f"ride:{key}", getattr(about, key), commit, hint=hint, longest=LONGEST_TEXTS[key], name=name)
        return [Text(name, theme.SMALL, bold=True), entry]

    return Column(
        Flow(
            Button(tr("Save study"), editor.save, primary=True, small=True, id="save study"),
            Button(tr("Open study"), partial(_choose_study, editor), small=True, id="open study"),
            Button(tr("Export results"), editor.export_results, small=True, id="export results"),
        ),
        caption(tr("A study file keeps A, B, the road and these words. Its results are solved afresh when it opens.")),
        *field("name", tr("Name"), tr("Optional")),
        *field("objective", tr("Objective"), tr("What do you want to find out?")),
        Text(tr("Notes"), theme.SMALL, bold=True),
        *(
            TextField(
                f"ride:note:{index}",
                line,
                partial(note, index),
                hint=tr("Add a line"),
                longest=_LINE,
                name=tr("Notes, line {number}", number=index + 1),
            )
            for index, line in enumerate(lines)
        ),
        caption(about.notes) if max(map(len, lines)) > _SHOWN_IN_A_FIELD else None,
        gap=6,
    )


def _model() -> Widget:
    parts = [Column(Text(note.title, theme.SMALL, bold=True), *map(caption, note.lines), gap=0) for note in MODEL_NOTES]
    return Column(*parts)


def _choose_study(editor: Editor) -> None:
    def open_picked(paths: Sequence[Path]) -> None:
        editor.open(paths[0])
        editor.session.resume()

    context = editor.context
    if context.exports_folder:
        context.show(OpenStudy(editor, context.exports_folder))
    else:
        context.pick_files(FileRequest(tr("Open a study"), (LEVEL_SUFFIX,), open_picked))


class OpenStudy(Dialog):
    def __init__(self, editor: Editor, folder: Path) -> None:
        self.found = _newest_studies(folder)
        listed = (
            tr("The newest studies in {folder}.", folder=folder)
            if self.found
            else tr("No study is saved in {folder} yet.", folder=folder)
        )
        super().__init__(
            editor.context, tr("Open a study"), sentences(listed, tr("You can also drop a file on the window.")), {}
        )
        self.editor = editor
        self.typed = ""

    def extra(self) -> Widget:
        field = TextField(
            "path",
            self.typed,
            partial(setattr, self, "typed"),
            hint=tr("Path of a study"),
            live=True,
            longest=500,
            name=tr("Path of a study"),
        )
        typed = Path(self.typed.strip().strip('"'))
        return Column(
            *(Button(path.name, partial(self._open, path), small=True, id=f"study:{path}") for path in self.found),
            Row(
                field.grow(),
                Button(
                    tr_in("action", "Open"),
                    partial(self._open, typed) if self.typed.strip() else None,
                    small=True,
                    id="open",
                ),
            ),
        )

    def _open(self, path: Path) -> None:
        try:
            path = path.expanduser()
        except RuntimeError:
            raise InputError(tr("{path} names a home folder that does not exist", path=path)) from None
        self.editor.open(path)
        self.context.back()
        self.editor.session.resume()


def _newest_studies(folder: Path) -> list[Path]:
    try:
        found = [path for path in folder.glob("*.toml") if path.is_file()]
        return sorted(found, key=lambda path: path.stat().st_mtime, reverse=True)[:_LISTED]
    except OSError:
        return []
