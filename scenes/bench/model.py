"""The Model tab: the equations, the limits, any warnings, and the self-checks."""

from functools import partial

from crewcart import catalog
from crewcart.bench.selfcheck import SelfChecks
from crewcart.core.checks import Check
from crewcart.core.numbers import MINUS, with_unit
from crewcart.core.simulation import Note
from crewcart.core.translation import local_number, tr, tr_in, tr_later, tr_later_in
from scenes.bench.tab import ReviewTab
from ui import theme
from ui.painter import Painter
from ui.widgets.controls import Button, Text, caption, heading
from ui.widgets.layout import Column, Flow, Panel, Row, Split, Widget
from ui.widgets.spoken import Said

_ABOUT_CHECKS = tr_later(
    "Each check steps a fresh run and compares it with an independent reference; the last ones use the present "
    "settings. A FAIL would mean a fault in the program or this computer, never in your play."
)
_PROVENANCE = {
    "model": tr_later("Model"),
    "model_version": tr_later("Model version"),
    "solver": tr_later("Solver"),
    "solver_version": tr_later("Solver version"),
    "precision": tr_later_in("of numbers", "Precision"),
    "product_version": tr_later("Product version"),
    "code": tr_later("Code"),
}


class ModelTab(ReviewTab):
    key, title = "model", tr_later("Model")
    follows_timeline = False
    checks: SelfChecks | None = None
    _told = False

    def opened(self) -> None:
        self.closed()
        self.checks = SelfChecks(partial(catalog.check_steps, self.session.setup.changed(self.session.sim.settings)))
        self.context.start_job(self.checks.job)
        self._told = False

    def update(self, seconds: float) -> None:
        if self.checks and not self.checks.running and not self._told:
            self._told = True
            self.context.announce(self.checks.summary)

    def closed(self) -> None:
        if self.checks is not None:
            self.checks.stop()

    def build(self, ui: Painter) -> Widget:
        checks = self.checks
        finished = checks if checks and not checks.running else None
        summary = checks.summary if checks else tr_in("self-checks", "Running")
        notes = self._notes()
        listed = self._checks(summary, finished)
        return Split(Column(notes), Column(listed), gap=10)  # each only as tall as it needs

    def _notes(self) -> Widget:
        sim = self.session.sim
        warnings = [Text(line, color=theme.RED, bold=True) for line in self.session.run.warnings()]
        made_by = tuple(
            tr("{name}: {value}", name=_PROVENANCE.get(key) or key.replace("_", " ").capitalize(), value=tr(value))
            for key, value in sim.provenance().items()
        )
        notes = [*sim.notes, *([Note(tr("Provenance"), made_by)] if made_by else [])]
        cards = [Column(heading(tr("Warnings")), *warnings, gap=6)] if warnings else []
        cards += [Column(heading(note.title), *(Text(line, 15) for line in note.lines), gap=6) for note in notes]
        return Column(*(Panel(card, radius=10) for card in cards), gap=10)

    def _checks(self, summary: str, finished: SelfChecks | None) -> Widget:
        """Results are listed only at the end: setting the list again for each would compete with the checks."""
        color = theme.MUTED if finished is None else theme.GREEN if finished.passed else theme.RED
        top = Flow(heading(tr("Self-checks")), Button(tr("Run again"), self.opened, small=True, id="run again"), gap=12)
        parts = [top, Text(summary, color=color, bold=True), caption(_ABOUT_CHECKS)]
        ordered = sorted(finished.results if finished else [], key=lambda check: check.passed)
        for check, following in zip(ordered, [*ordered[1:], None], strict=False):
            said_next = following is not None and following.failure_means == check.failure_means and check.passed
            parts.append(_check_row(check, explain=not said_next))
        return Column(Panel(Column(*parts, gap=7), radius=10))


def _check_row(check: Check, explain: bool) -> Widget:
    def number(value: float, digits: int) -> str:
        return local_number(f"{value + 0.0:.{digits}g}").replace("-", MINUS)

    numbers = tr(
        "Measured {measured}, reference {reference}, tolerance {tolerance}",
        measured=with_unit(number(check.measured, 7), check.unit),
        reference=number(check.reference, 7),
        tolerance=number(check.tolerance, 2),
    )
    word, color = (tr("PASS"), theme.GREEN) if check.passed else (tr("FAIL"), theme.RED)
    meaning = (
        caption(tr("If it failed: {meaning}", meaning=check.failure_means))
        if check.passed
        else Text(check.failure_means, 15, color)
    )
    body = Column(Text(check.name, 15, bold=True), caption(numbers), meaning if explain else None, gap=1)
    return Said(Row(Text(word, 15, color, bold=True), body.grow(), align="start"))
