"""The damping sweep's page. Its solves are a job, so that a dragged slider never waits for them."""

from dataclasses import replace
from functools import lru_cache, partial
from operator import attrgetter

from crewcart.core.jobs import Job
from crewcart.core.translation import localized, sentences, tr, tr_later, tr_plural
from crewcart.sims.ride.corner import Corner
from crewcart.sims.ride.roads import Road
from crewcart.sims.ride.simulation import Ride
from crewcart.sims.ride.study import Study
from crewcart.sims.ride.sweep import DAMPING_RATIOS, Tradeoff, best_damper, damping_sweep, tradeoff
from scenes.views.ride.art import COLORS
from scenes.views.ride.editor import Editor
from scenes.views.ride.results import curve, tall
from ui import theme
from ui.charts.graph import Graph, Mark, Series
from ui.widgets.controls import Button, Text
from ui.widgets.layout import Column, Panel, Row, Split, Widget

Curves = dict[str, list[Tradeoff]]
_SOLVING = tr_later("Solving the sweep…")
_AXES = {
    "damping": (tr_later("Damper"), "N*s/m"),
    "discomfort": (tr_later("Weighted RMS acceleration"), "m/s^2"),
    "load_variation": (tr_later("RMS tire force"), tr_later("% of static load")),
}
_ONE_EVENT = tr_later("Only the damper varies along a curve, on this road. Lower is better on both axes.")
_ENDLESS = tr_later(
    "Only the damper varies along a curve, over an endless drive on this road. Lower is better on both axes."
)
_BEST = {
    "discomfort": (
        tr_later("{name}: most comfortable at {damping} N·s/m or less."),
        tr_later("{name}: most comfortable near {damping} N·s/m."),
        tr_later("{name}: most comfortable at {damping} N·s/m or more."),
    ),
    "load_variation": (
        tr_later("{name}: best road holding at {damping} N·s/m or less."),
        tr_later("{name}: best road holding near {damping} N·s/m."),
        tr_later("{name}: best road holding at {damping} N·s/m or more."),
    ),
}
_own_point = lru_cache(maxsize=2)(tradeoff)  # a solve for each, and playback asks in every frame


class SweepPage:
    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self._swept: Study | None = None
        self._curves: Curves = {}  # empty until they are solved
        self._job: Job[None] | None = None

    def _solving(self, study: Study) -> Job[None]:
        solved: dict[Corner, list[Tradeoff]] = {corner: [] for corner in study.corners.values()}
        for corner, points in solved.items():
            for point in damping_sweep(corner, study.conditions):
                points.append(point)
                yield sum(map(len, solved.values())) / (len(solved) * len(DAMPING_RATIOS))
        self._curves = {name: solved[corner] for name, corner in study.corners.items()}

    def _follow(self, study: Study) -> None:
        # The dampers' own values only move the rings along the curves.
        swept = replace(study, corners={name: replace(c, damping=1.0) for name, c in study.corners.items()})
        if swept != self._swept:
            if self._job is not None:
                self._job.close()
            self._swept, self._curves, self._job = swept, {}, self._solving(swept)
            self.editor.context.start_job(self._job, _SOLVING)

    def build(self, sim: Ride) -> Widget:
        self._follow(sim.study)
        own = {name: _own_point(corner, sim.study.conditions) for name, corner in sim.study.corners.items()}

        def graph(x: str, y: str) -> Widget:
            return tall(self._graph(own, x, y))

        conflict = graph("load_variation", "discomfort")
        against_damping = Column(graph("damping", "discomfort").grow(), graph("damping", "load_variation").grow())
        # On one bump, comfort and road holding may well agree. A random road is where they conflict.
        randomize = partial(self.editor.change, {"road": "random"}, undoable=True)
        offer = (
            None
            if sim.study.conditions.road.kind == "random"
            else Button(tr("Try a random road"), randomize, small=True, id="try a random road")
        )
        words = Panel(
            Row(Text(self._summary(sim.study.conditions.road), theme.SMALL).grow(), offer),
            theme.PAPER,
            pad=(12, 6),
            radius=10,
        )
        return Column(Split(conflict.grow(1.2), against_damping, needs=760, gap=8).grow(), words)

    def _graph(self, own: dict[str, Tradeoff], x: str, y: str) -> Graph:
        def columns(points: list[Tradeoff]) -> tuple[list[float], list[float]]:
            return [getattr(point, x) for point in points], [getattr(point, y) for point in points]

        series = [curve(name, *columns(points)) for name, points in self._curves.items()]
        marks = [Mark(getattr(point, x), getattr(point, y), name, COLORS[name]) for name, point in own.items()]
        (x_label, x_unit), (title, unit) = map(localized, _AXES[x]), map(localized, _AXES[y])
        if x == "damping":  # on these small graphs, markers would bury the curves
            return Graph(
                f"ride:sweep:{y}", series, title, unit, x_label=x_label, x_unit=x_unit, log_x=True, marks=marks
            )
        if softest := [points[0] for points in self._curves.values() if points]:
            series.append(Series(*columns(softest), tr("Softest damper"), theme.INK, "points", marker=3))
        if lifting := [point for points in self._curves.values() for point in points if point.lifts_off]:
            series.append(Series(*columns(lifting), tr("Tire lifts off"), theme.RED, "points", marker=10))
        title, x_label = tr("Comfort: {quantity}", quantity=title), tr("Road holding: {quantity}", quantity=x_label)
        return Graph("ride:sweep", series, title, unit, x_label=x_label, x_unit=x_unit, zero=False, marks=marks)

    def _summary(self, road: Road) -> str:
        if not self._curves:
            return _SOLVING
        if not any(point.discomfort for points in self._curves.values() for point in points):
            return tr("Nothing moves on this road, or no damper can be solved at this step.")
        said: list[str] = [_ENDLESS if road.keeps_waving else _ONE_EVENT]
        shared = self._curves["A"] == self._curves["B"]
        for name, points in ({tr("A and B"): self._curves["A"]} if shared else self._curves).items():
            if points:
                said += [_best(name, points, key) for key in _BEST]
            if left_out := len(DAMPING_RATIOS) - len(points):
                said.append(
                    tr_plural(
                        "{name}: {count} point is missing, as it needs a smaller step.",
                        "{name}: {count} points are missing, as they need a smaller step.",
                        left_out,
                        name=name,
                    )
                )
        return sentences(*said)


def _best(name: str, points: list[Tradeoff], key: str) -> str:
    """A least value at an end of the sweep is no optimum: the curve may fall further."""
    best = best_damper(points, attrgetter(key))
    softest, between, firmest = _BEST[key]
    words = softest if best is points[0] else firmest if best is points[-1] else between
    lifting = tr("There the tire would lift off.") if best.lifts_off else ""
    return sentences(tr(words, name=name, damping=float(f"{best.damping:.2g}")), lifting)
