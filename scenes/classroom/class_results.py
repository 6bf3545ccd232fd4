"""Every group's trials on one graph, for the projector."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame

from crewcart.core.jobs import Job
from crewcart.core.translation import in_a_row, tr, tr_in, tr_plural
from crewcart.files.sheets import TABLE_SUFFIXES
from crewcart.lesson.evidence import ClassResults
from crewcart.lesson.merge import Merger
from crewcart.lesson.report import writing_class_report
from crewcart.lesson.results import encoding_results
from crewcart.lesson.results_reader import TYPED_COLUMNS
from crewcart.lesson.wording import name_and_value
from scenes.classroom.marks import MarksPage
from scenes.classroom.parts import Latest, Page, SidePane, graph_of, section
from scenes.kit.dialog import Dialog
from scenes.kit.opening import start_opening
from scenes.kit.scene import Context, FileRequest
from scenes.kit.tools import Tool
from scenes.state.exports import Export
from ui import theme
from ui.widgets.controls import Text, caption, switch
from ui.widgets.layout import Split, Widget

_LISTED = 12
_MOST_IN_LEGEND = 30


class ClassResultsPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._without_outliers = self._residuals = False
        self._graph = Latest[Widget]()
        self._marks, self._marking = MarksPage(context), False

    def on_left(self) -> None:
        self._marking = False

    @property
    def results(self) -> ClassResults:
        return self.state.merger.results

    def opening(self, paths: Sequence[Path]) -> Job[None]:
        before = self.results.rows
        rows = (yield from self.state.merger.adding(paths)).rows
        if len(rows) > len(before):
            self.context.toast(
                tr("Trials added: {added}. There are {total} in all.", added=len(rows) - len(before), total=len(rows))
            )
        else:
            self.context.toast(tr("No trials were added.") if set(rows) == set(before) else tr("Trials were updated."))

    def tools(self) -> Sequence[Tool]:
        results, dialect = self.results, self.context.preferences.dialect
        turn = self._turn if results.handed_in else None
        if self._marking:
            return *self._marks.tools(), Tool(tr("Class graph"), pygame.K_F6, turn)
        report = Export("class report", ".html", lambda: writing_class_report(results))
        table = Export("class results", ".csv", lambda: encoding_results(results.rows, results.topic.columns, dialect))
        return (
            Tool(tr("Add results files"), pygame.K_F5, self._pick),
            Tool(tr("Save report"), pygame.K_F3, partial(self.context.export, report) if results.rows else None),
            Tool(tr("Export CSV"), pygame.K_F2, partial(self.context.export, table) if results.rows else None),
            Tool(tr_in("grades", "Marks"), pygame.K_F6, turn),
            Tool(
                tr_in("remove everything", "Clear"),
                pygame.K_F4,
                self._ask_to_clear if results.handed_in or results.problems else None,
            ),
        )

    def _turn(self) -> None:
        self._marking = not self._marking
        if self._marking:
            self.context.scene.focus.move_to("teacher code")
        self.context.announce(tr_in("grades", "Marks") if self._marking else tr("Class graph"))

    def _pick(self) -> None:
        self.context.pick_files(FileRequest(tr("Add results files"), TABLE_SUFFIXES, self._open, several=True))

    def _open(self, paths: Sequence[Path]) -> None:
        start_opening(self.context, self.opening(paths))

    def _ask_to_clear(self) -> None:
        answers = {tr_in("remove everything", "Clear"): partial(setattr, self.state, "merger", Merger())}
        self.context.show(
            Dialog(self.context, tr("Clear the class graph?"), tr("The groups' files stay where they are."), answers)
        )

    def build(self) -> Widget:
        results = self.results
        if self._marking:
            return self._marks.build()
        if not results.rows:
            return section(
                tr("Join the groups' results into one graph"),
                Text(tr("Drop the groups' results files on this window, or choose Add results files.")),
                Text(
                    tr(
                        "Each group exports its file from Investigate with F2. A spreadsheet's CSV works too, if it "
                        "has the columns {columns}.",
                        columns=TYPED_COLUMNS,
                    )
                ),
                *_problems(results),
            )
        relation = results.without_outliers if self._without_outliers else results.relation
        missing = results.missing(self.state.groups)
        awaited = tr_plural(
            "No trials yet from group {numbers}.",
            "No trials yet from groups {numbers}.",
            len(missing),
            numbers=in_a_row(map(str, missing)),
        )
        facts = section(
            results.counts,
            caption(awaited) if missing else None,
            *(Text(part, bold=True) for part in relation.summary()),
            switch(tr("Show residuals"), self._residuals, partial(setattr, self, "_residuals"), id="show residuals"),
            switch(
                tr("Leave out outliers"),
                self._without_outliers,
                partial(setattr, self, "_without_outliers"),
                id="leave out outliers",
            )
            if results.outliers
            else None,
            *_listed(tr("Groups with outliers"), results.outliers_by_group),
            *_problems(results),
            *_listed(tr("Notices"), results.notices, theme.INK),
            *_listed(tr("Predictions"), results.prediction_lines, theme.INK),
            caption(tr("Some trials carry simulated sensor noise."))
            if any(row.noise for row in results.rows)
            else None,
        )
        graph = self._graph.get((results, self._without_outliers, self._residuals), self._plotted)
        return Split(graph.grow(2.1), SidePane("facts", facts))

    def _plotted(self) -> Widget:
        plot = self.results.plot(outliers=not self._without_outliers, residuals=self._residuals)
        return graph_of("class", plot, legend=len(self.results.groups) <= _MOST_IN_LEGEND, height=280)


def _problems(results: ClassResults) -> list[Widget]:
    return _listed(tr("Problems"), list(map(str, results.problems)))


def _listed(title: str, items: Sequence[str], color: theme.Color = theme.RED) -> list[Widget]:
    if not items:
        return []
    more = (
        [caption(tr("…and {count} more. The report lists them.", count=len(items) - _LISTED))]
        if items[_LISTED:]
        else []
    )
    lines = [Text(item, theme.SMALL) for item in items[:_LISTED]]
    return [Text(name_and_value(title, len(items)), color=color, bold=True), *lines, *more]
