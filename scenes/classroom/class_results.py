"""Every group's trials on one graph, for the projector."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame

from crewcart.core.jobs import Job
from crewcart.files.sheets import TABLE_SUFFIXES
from crewcart.lesson.evidence import ClassResults
from crewcart.lesson.merge import Merger
from crewcart.lesson.report import writing_class_report
from crewcart.lesson.results import encoding_results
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
            self.context.toast(f"Trials added: {len(rows) - len(before)}. There are {len(rows)} in all.")
        else:
            self.context.toast("No trials were added." if set(rows) == set(before) else "Trials were updated.")

    def tools(self) -> Sequence[Tool]:
        results, dialect = self.results, self.context.preferences.dialect
        turn = self._turn if results.handed_in else None
        if self._marking:
            return *self._marks.tools(), Tool("Class graph", pygame.K_F6, turn)
        report = Export("class report", ".html", lambda: writing_class_report(results))
        table = Export("class results", ".csv", lambda: encoding_results(results.rows, results.topic.columns, dialect))
        return (
            Tool("Add results files", pygame.K_F5, self._pick),
            Tool("Save report", pygame.K_F3, partial(self.context.export, report) if results.rows else None),
            Tool("Export CSV", pygame.K_F2, partial(self.context.export, table) if results.rows else None),
            Tool("Marks", pygame.K_F6, turn),
            Tool("Clear", pygame.K_F4, self._ask_to_clear if results.handed_in or results.problems else None),
        )

    def _turn(self) -> None:
        self._marking = not self._marking
        if self._marking:
            self.context.scene.focus.move_to("teacher code")

    def _pick(self) -> None:
        self.context.pick_files(FileRequest("Add results files", TABLE_SUFFIXES, self._open, several=True))

    def _open(self, paths: Sequence[Path]) -> None:
        start_opening(self.context, self.opening(paths))

    def _ask_to_clear(self) -> None:
        answers = {"Clear": partial(setattr, self.state, "merger", Merger())}
        self.context.show(
            Dialog(self.context, "Clear the class graph?", "The groups' files stay where they are.", answers)
        )

    def build(self) -> Widget:
        results = self.results
        if self._marking:
            return self._marks.build()
        if not results.rows:
            return section(
                "Join the groups' results into one graph",
                Text("Drop the groups' results files on this window, or choose Add results files."),
                Text(
                    "Each group exports its file from Investigate with F2. A spreadsheet's CSV works too, if it "
                    "has the columns Group, Mass (kg), Net force (N) and Acceleration (m/s^2)."
                ),
                *_problems(results),
            )
        relation = results.without_outliers if self._without_outliers else results.relation
        missing = results.missing(self.state.groups)
        awaited = f"No trials yet from group{'s' * (len(missing) > 1)} {', '.join(map(str, missing))}."
        facts = section(
            f"Trials: {len(results.rows)}. Groups: {len(results.groups)}.",
            caption(awaited) if missing else None,
            *(Text(part, bold=True) for part in relation.summary()),
            switch("Show residuals", self._residuals, partial(setattr, self, "_residuals"), id="show residuals"),
            switch(
                "Leave out outliers",
                self._without_outliers,
                partial(setattr, self, "_without_outliers"),
                id="leave out outliers",
            )
            if results.outliers
            else None,
            *_listed("Groups with outliers", results.outliers_by_group),
            *_problems(results),
            *_listed("Notices", results.notices, theme.INK),
            *_listed("Predictions", results.prediction_lines, theme.INK),
            caption("Some trials carry simulated sensor noise.") if any(row.noise for row in results.rows) else None,
        )
        graph = self._graph.get((results, self._without_outliers, self._residuals), self._plotted)
        return Split(graph.grow(2.1), SidePane("facts", facts))

    def _plotted(self) -> Widget:
        plot = self.results.plot(outliers=not self._without_outliers, residuals=self._residuals)
        return graph_of("class", plot, legend=len(self.results.groups) <= _MOST_IN_LEGEND, height=280)


def _problems(results: ClassResults) -> list[Widget]:
    return _listed("Problems", [f"{problem.name}: {problem.reason}" for problem in results.problems])


def _listed(title: str, items: Sequence[str], color: theme.Color = theme.RED) -> list[Widget]:
    if not items:
        return []
    more = [caption(f"…and {len(items) - _LISTED} more. The report lists them.")] if items[_LISTED:] else []
    lines = [Text(item, theme.SMALL) for item in items[:_LISTED]]
    return [Text(f"{title}: {len(items)}", color=color, bold=True), *lines, *more]
