"""The saved attempts and ride studies, and the recordings and levels in the exports folder."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from crewcart import catalog
from crewcart.core.errors import InputError
from crewcart.core.jobs import Job
from crewcart.core.run import Run
from crewcart.core.translation import ENGLISH, language, tr, tr_in
from crewcart.files.levels import LEVEL_SUFFIX
from crewcart.files.recordings import RECORDING_SUFFIX
from crewcart.files.sheets import TABLE_SUFFIXES
from scenes.kit import routes
from scenes.kit.dialog import typed_path
from scenes.kit.paper import PaperScene
from scenes.kit.reviewing import review, watch
from scenes.kit.scene import Context, FileRequest
from scenes.state.attempts import KEPT_ATTEMPTS, Attempt, Summary
from scenes.state.changes import changed_settings, shown_text
from scenes.state.clock import date_text, outcome_text
from scenes.state.studies import SavedStudy
from ui import theme
from ui.painter import Painter
from ui.widgets.controls import Button, Text, caption, heading
from ui.widgets.fields import TextField
from ui.widgets.layout import Column, Flow, Panel, Row, Split, Widget
from ui.widgets.scroll import Scroll
from ui.widgets.spoken import Group

_PAGE = 12
_STUDIES_AT_FIRST = 3
_KINDS = (RECORDING_SUFFIX, LEVEL_SUFFIX)


class RunsScene(PaperScene):
    help_topic = "files"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.files: list[Path] = []
        self.shown = {"runs": _PAGE, "studies": _STUDIES_AT_FIRST, "files": _PAGE}
        self.attempts: list[Summary] = []
        self.studies: list[SavedStudy] = []
        self._opening: Job[None] | None = None
        self._typed = ""
        self._changes: dict[str, str] = {}  # in words, by an attempt's id or a study's name

    def on_top(self) -> None:
        workspace = self.context.workspace
        workspace.saved_attempts.refresh()
        self._changes.clear()
        self.attempts = [
            each for each in workspace.attempts.summaries() if each.id not in workspace.attempts.unplayable
        ]
        self.studies = workspace.studies.saved()
        self.files = _recordings_and_levels(folder) if (folder := self.context.exports_folder) else []

    def build(self, ui: Painter) -> Widget:
        return self.page(tr_in("saved attempts", "Runs"), Scroll("runs", self._body()))

    def _body(self) -> Widget:
        runs = Column(
            heading(tr("Attempts")),
            caption(
                tr("The newest {number} stay on this computer, and so does every best.", number=KEPT_ATTEMPTS)
                if self.attempts
                else tr("Nothing has been played yet.")
            ),
            *(self._attempt(*each) for each in enumerate(self.attempts[: self.shown["runs"]], 1)),
            self._more("runs", len(self.attempts)),
        )
        studies = Column(
            heading(tr("Edited ride studies")),
            *(self._study(*each) for each in enumerate(self.studies[: self.shown["studies"]], 1)),
            self._more("studies", len(self.studies)),
        )
        return Split(runs, Column(studies if self.studies else None, self._files(), gap=18), gap=24)

    def _files(self) -> Widget:
        context, title = self.context, heading(tr("Recordings and levels"))
        if context.exports_folder is None:
            request = FileRequest(tr("Open a file"), (*_KINDS, *TABLE_SUFFIXES), context.open_files, several=True)
            pick = Button(request.title, partial(context.pick_files, request), small=True, id="pick")
            return Column(title, caption(tr("You can also drop a file on the window.")), Flow(pick))
        field = TextField(
            "path",
            self._typed,
            self._type,
            hint=tr("Path of a file"),
            live=True,
            longest=500,
            submit=self._open_typed,
            name=tr("Path of a file"),
        )
        return Column(
            title,
            caption(tr("In {folder}. You can also drop a file on the window.", folder=context.exports_folder)),
            *map(self._file, self.files[: self.shown["files"]]),
            self._more("files", len(self.files)),
            Row(
                field.grow(),
                Button(
                    tr_in("verb", "Open"), self._open_typed, small=True, id="open typed", name=tr("Open the typed path")
                ),
            ),
        )

    def _more(self, name: str, count: int) -> Widget | None:
        more = partial(self.shown.update, {name: self.shown[name] + _PAGE})
        spoken = {
            "runs": tr("Show older attempts"),
            "studies": tr("Show older studies"),
            "files": tr("Show older files"),
        }
        button = Button(tr("Show older"), more, small=True, id=f"more {name}", name=spoken[name])
        return Flow(button) if count > self.shown[name] else None

    def _attempt(self, place: int, summary: Summary) -> Widget:
        def button(label: str, id: str, use: Callable[[Run], object]) -> Widget:
            return Button(label, partial(self._open, summary, use), small=True, id=f"{id} {place}")

        buttons = Flow(
            button(tr_in("verb", "Review"), "review", partial(review, self.context)),
            button(tr_in("verb", "Watch"), "watch", partial(watch, self.context)),
            button(tr_in("verb", "Export"), "export", self._export),
            gap=6,
        )
        state = outcome_text(summary.outcome, summary.seconds, tr_in("outcome", "Stopped"))
        if summary.id not in self._changes:
            self._changes[summary.id] = _attempt_changes(summary)
        facts = [date_text(summary.played), state, *_freight_result(summary)]
        words = _described(summary.title, " · ".join(facts), self._changes[summary.id])
        return _row(f"{place}. {tr(summary.title)}", words, buttons)

    def _open(self, summary: Summary, use: Callable[[Run], object]) -> None:
        """An earlier day's attempt has to be replayed first."""
        workspace = self.context.workspace

        def opening() -> Job[None]:
            try:
                run, divergence = yield from workspace.saved_attempts.open(summary.id)
            except InputError:
                self.on_top()
                raise
            if self.context.scene is self:
                use(run)
                if divergence:
                    self.context.toast(divergence, problem=True, lasting=True)

        self._stop_opening()
        if (run := workspace.attempts.run_of(summary.id)) is not None:
            use(run)
        else:
            self._opening = opening()
            self.context.start_job(self._opening, tr("Replaying the attempt…"))

    def _stop_opening(self) -> None:
        if self._opening is not None:
            self._opening.close()

    def back(self) -> None:
        self._stop_opening()
        super().back()

    def _export(self, run: Run) -> None:
        self.context.export(*Attempt(run).everything(self.context.preferences.dialect), then=self.on_top)

    def _study(self, place: int, study: SavedStudy) -> Widget:
        def reopen() -> None:
            self.context.push(routes.StartLevel(self.context.workspace.studies.reopen(study)))

        if study.name not in self._changes:
            self._changes[study.name] = _study_changes(study)
        title = study.document.level.title
        words = _described(title, date_text(study.saved), self._changes[study.name])
        return _row(
            f"{place}. {tr(title)}", words, Flow(Button(tr_in("verb", "Open"), reopen, small=True, id=f"study {place}"))
        )

    def _file(self, path: Path) -> Widget:
        context = self.context
        buttons = Flow(
            Button(tr_in("verb", "Open"), partial(context.open_files, [path]), small=True, id=f"open {path}"),
            Button(
                tr_in("verb", "Watch"), partial(context.open_files, [path], watch=True), small=True, id=f"watch {path}"
            )
            if path.suffix.lower() == RECORDING_SUFFIX
            else None,
            gap=6,
        )
        return _row(path.name, Text(path.name, theme.SMALL), buttons)

    def _type(self, text: str) -> None:
        self._typed = text

    def _open_typed(self) -> None:
        if not self._typed.strip():
            raise InputError(tr("Type the path of a recording, a level file or a table first."))
        self.context.open_files([typed_path(self._typed)])


def _recordings_and_levels(folder: Path) -> list[Path]:
    try:
        found = [path for path in folder.iterdir() if path.suffix.lower() in _KINDS and path.is_file()]
        return sorted(found, key=lambda path: path.stat().st_mtime, reverse=True)
    except OSError:  # the folder appears with the first export
        return []


def _freight_result(summary: Summary) -> list[str]:
    if summary.simulation != "freight" or summary.win is None:
        return []
    from scenes.views.freight.hud import result_in_words  # it loads all of Freight

    return [result_in_words(max(summary.win.ranks, default=0), round(-summary.win.score))]


def _attempt_changes(summary: Summary) -> str:
    if summary.changed and language().code != ENGLISH.code:
        with suppress(InputError):
            level = catalog.levels().get(summary.level_key)
            setup = catalog.setup_of(level) if level else catalog.default_setup(summary.simulation)
            return shown_text(setup.settings.declared, summary.changed)
    return summary.changes


def _study_changes(study: SavedStudy) -> str:
    if language().code != ENGLISH.code:
        with suppress(InputError):
            setup = catalog.setup_of(study.document.level)
            return shown_text(setup.settings.declared, changed_settings(setup, catalog.setup(setup.level.simulation)))
    return study.document.changes


def _described(title: str, when: str, changes: str) -> Widget:
    return Column(Text(tr(title), bold=True), caption(when), caption(changes) if changes else None, gap=0)


def _row(name: str, words: Widget, buttons: Widget) -> Widget:
    return Group(name, Panel(Row(words.grow(), buttons), pad=(12, 6), radius=10))
