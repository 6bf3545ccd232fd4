"""The ride study's screen: pages of results for A and B, beside the panel that edits them."""

from collections.abc import Iterable, Sequence
from functools import partial

from pygame import Rect

from crewcart.core.forces import FreeBody
from crewcart.core.translation import sentences, tr, tr_later
from crewcart.sims.ride.accuracy_warnings import accuracy_warnings
from crewcart.sims.ride.notes import BOUNDARY, PROVENANCE_LINE
from crewcart.sims.ride.simulation import Ride
from crewcart.sims.ride.solution import largest
from crewcart.sims.ride.study import PREFIXES, Study
from scenes.kit.scene import Context
from scenes.state.session import Session
from scenes.views.ride import art
from scenes.views.ride.drawing import ForcePath, Scales, lanes, paint_corner
from scenes.views.ride.editor import Editor
from scenes.views.ride.panel import StudyPanel
from scenes.views.ride.results import BesideMetrics, frequency_response, metric_rows, metrics_table, tall, time_series
from scenes.views.ride.series_page import SeriesPage
from scenes.views.ride.study_page import study_page
from scenes.views.ride.sweep import SweepPage
from scenes.views.view import Action, Frame, Motion, News, View, ViewTab
from ui import shapes, theme
from ui.charts.graph_data import Span
from ui.painter import Painter
from ui.widgets.cache import Cached
from ui.widgets.controls import Text, caption, choice
from ui.widgets.layout import Column, Flow, Panel, Split, Widget
from ui.widgets.scroll import Scroll

PAGES = {
    "overview": tr_later("Overview"),
    "series": tr_later("Time series"),
    "response": tr_later("Frequency response"),
    "sweep": tr_later("Damping sweep"),
    "file": tr_later("Study file"),
}


class RideView(View[Ride]):
    help_text = (
        tr_later(
            "Two suspensions, A and B, drive over the same road. Each is one corner of a car: a body on a spring and "
            "a damper, on a wheel, on a tire. Change either in the side panel, and every result follows."
        ),
        tr_later(
            "Settings, in the menu, gives the keyboard to the controls, and Esc takes it back. Click a time series, "
            "or press ← and → on it, to go to that moment and read A and B there."
        ),
        tr_later(
            "The drawing magnifies the motion: its bars give the scales. The spring's and the damper's arrows are "
            "forces on the body, and the tire's is the force on the wheel. All are changes from rest."
        ),
    )

    def __init__(self, context: Context, session: Session) -> None:
        super().__init__(context, session)
        self.panel_open = True
        self.page = "overview"
        self.editor = Editor(context, session)
        self._panel = StudyPanel(self.editor)
        self._series = SeriesPage(self._graph)
        self._sweep = SweepPage(self.editor)
        self._warnings: tuple[Study | None, tuple[str, ...]] = (None, ())

    def draw(self, ui: Painter, frame: Frame[Ride]) -> None:
        """The pages are all in the overlay."""
        ui.surface.fill(art.BACKDROP)

    def reset(self) -> None:
        self.editor.note_changes()

    def panel(self, settings: Widget) -> Widget:
        return self._panel.build()

    def actions(self) -> Sequence[Action]:
        keys = list(PAGES)
        following = keys[(keys.index(self.page) + 1) % len(keys)]
        return Action(tr("Next page"), partial(self._turn_to, following)), Action(tr("Save study"), self.editor.save)

    def _turn_to(self, page: str) -> None:
        self.page = page
        self.context.announce(tr(PAGES[page]))

    def overlay(self) -> Widget:
        if self._warnings[0] != self.sim.study:
            self._warnings = self.sim.study, tuple(accuracy_warnings(self.sim.study))
        warnings = self._warnings[1]
        content = Column(
            Cached("ride:pages", self.page, self._page_buttons, paper=art.BACKDROP),
            _warning_card(warnings) if warnings else None,
            self._page().grow(),
            Cached("ride:provenance", None, lambda: caption(sentences(PROVENANCE_LINE, BOUNDARY)), paper=art.BACKDROP),
            gap=6,
        )
        return Scroll("ride", content)

    def _page(self) -> Widget:
        sim = self.sim
        if self.page == "overview":
            table = metrics_table(sim)
            numbers = Column(self._graph("sprung_z").grow(), table)
            return BesideMetrics(ForcePath(sim), numbers)
        if self.page == "series":
            return self._series.build(sim.study.conditions)
        if self.page == "response":
            return frequency_response(sim.study)
        return self._sweep.build(sim) if self.page == "sweep" else study_page(self.editor)

    def _graph(self, key: str, span: Span | None = None) -> Widget:
        sim = self.sim
        read_at = sim.time if self.session.paused and sim.tick else None  # moving numbers cannot be read
        graph = time_series(sim, key, span, read_at)
        graph.cursor, graph.seek = sim.time, self.editor.seek
        return tall(graph)

    def _page_buttons(self) -> Widget:
        buttons = choice("ride:page", PAGES, self.page, self._turn_to, name=tr("Page"))
        return Flow(buttons, caption(tr("The readouts above show A.")), gap=12)

    def describe(self) -> str:
        compared = [
            tr("{quantity}: A {a}, B {b}.", quantity=metric.label, a=metric.show(a), b=metric.show(b))
            for metric, a, b, _ in metric_rows(self.sim)
            if metric.key in ("weighted_rms_acceleration", "peak_tire_force")
        ]
        return sentences(tr("A now: {readings}", readings=super().describe()), *compared)

    def news(self) -> Iterable[News]:
        warnings = self._warnings[1]
        for index, warning in enumerate(warnings):
            yield News(f"warning {index}", len(warnings), tr("Warning. {warning}", warning=warning))

    def motion(self) -> Motion:
        """Of A's body, upward."""
        solution = self.sim.solution()
        return Motion(solution.at(self.sim.time)["sprung_v"], largest(solution.columns["sprung_v"]) or 1.0)

    def result(self) -> None:
        """The results are on screen all along."""

    @classmethod
    def poster(cls, ui: Painter, rect: Rect, sim: Ride) -> None:
        solutions = {name: sim.solution(name) for name in art.COLORS}
        moments = {"A": solutions["A"].columns["road_z"].argmax(), "B": solutions["B"].columns["sprung_z"].argmin()}
        for name, lane in lanes(
            rect, rect.height // 20, rect.height // 10, Scales.of(list(solutions.values()))
        ).items():
            if name == "A":
                ui.surface.blit(art.backdrop(rect.size, lane.ground - rect.top, lane.floor - rect.top), rect)
            solution = solutions[name]
            time = float(solution.times[moments[name]])
            with ui.clipped(lane.rect):
                paint_corner(ui.surface, lane, name, solution.conditions.road, time, solution.at(time))

    @classmethod
    def draw_body(cls, ui: Painter, sim: Ride, body: FreeBody, center: tuple[float, float], scale: float) -> None:
        x, y = center
        if body.key.endswith("body"):
            color = art.COLORS["B" if body.key.startswith(PREFIXES["B"]) else "A"]
            unit = body.size * scale / art.BODY_SIZE[0]
            art.body(ui.surface, theme.mix(color, theme.PANEL, 0.6), x, y + 0.2 * scale, unit)
        else:
            shapes.circle(ui.surface, theme.mix(theme.INK, theme.PANEL, 0.6), center, 0.3 * scale)
            art.wheel(ui.surface, x, y, 0.36 * scale)

    @classmethod
    def tabs(cls, context: Context, session: Session) -> Sequence[ViewTab]:
        def compare(sim: Ride) -> Widget:
            graphs = Column(*(tall(time_series(sim, key)).grow() for key in ("sprung_z", "sprung_a")))
            return Split(graphs, Column(metrics_table(sim), caption(PROVENANCE_LINE)), gap=8)

        return [ViewTab("a and b", tr("A and B"), compare)]


def _warning_card(warnings: Sequence[str]) -> Widget:
    lines = [Text(tr("Warning. {warning}", warning=warning), theme.SMALL) for warning in warnings]
    return Panel(Column(*lines, gap=0), theme.GOLD, pad=(12, 4), radius=10)
