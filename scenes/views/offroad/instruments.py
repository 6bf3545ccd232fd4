"""The traction graph, the readouts and a challenge's profile."""

from functools import lru_cache, partial
from itertools import islice

import numpy as np
from pygame import Rect, Vector2

from crewcart.core.numbers import fixed
from crewcart.core.run import Run
from crewcart.core.sampler import LOG_RATE
from crewcart.core.translation import sentences, tr
from crewcart.sims.offroad.simulation import Offroad
from crewcart.sims.offroad.terrain import Course
from crewcart.sims.offroad.truck import axle_loads
from scenes.views.canvas import WorldCanvas
from scenes.views.gauges import Reading, readings_card
from scenes.views.offroad.trace import Trace
from ui import shapes, theme
from ui.charts.graph import Graph, Guide, Series
from ui.painter import Painter
from ui.widgets import card
from ui.widgets.layout import Canvas, Widget
from ui.widgets.spoken import Described

_LEAST_WIDTH = 236
_SECONDS = 10
_TOP = 1.5  # of the graph
_REFRESH_TICKS = 16


class TractionGraph:
    def __init__(self, run: Run, *, short: bool) -> None:
        self._short = short
        self._run = run
        self._column = [channel.key for channel in run.channels].index("traction_use")
        self._moment = (-1, False)
        self._series = Series([], [])

    def widget(self) -> Widget:
        run = self._run
        sim = run.sim
        if self._moment != (moment := (sim.tick // _REFRESH_TICKS, sim.finished)):
            self._moment = moment
            recent = list(islice(reversed(run.log), LOG_RATE * _SECONDS))[::-1]
            uses = [*(sample.values[self._column] or 0.0 for sample in recent), sim.values()["traction_use"]]
            times = [*(sample.time - sim.time for sample in recent), 0.0]
            self._series = Series(times, np.minimum(uses, _TOP), color=theme.BLUE)
        return Graph(
            "traction",
            [self._series],
            tr("Traction use"),
            x_range=(-_SECONDS, 0),
            y_range=(0, _TOP),
            guides=[Guide(y=1, label=tr("Wheels slip"), color=theme.RED)],
            height=96 if self._short else 124,
            background=theme.PAPER,
        )


def readings(sim: Offroad) -> Widget:
    shown = _read(sim)
    return Described(
        readings_card(shown), tr("Readings"), items=lambda: [f"{name} {value}" for name, value, _ in shown]
    )


def width(ui: Painter, sim: Offroad) -> int:
    """Enough for each reading to keep to one line."""
    longest = max(ui.text_size(reading.label, theme.SMALL)[0] for reading in _read(sim))
    return max(ui.em(_LEAST_WIDTH), longest + ui.em(90))


def _read(sim: Offroad) -> list[Reading]:
    """A limit that the present slope exceeds is red, and marked."""
    values, metrics, forces = sim.values(), sim.metrics(), sim.balance()

    def limit(label: str, key: str) -> Reading:
        angle = metrics[key] or 0.0
        over = values["slope"] > angle and key != "tip_side_deg"
        return Reading(label, f"{'▲ ' * over}{fixed(angle)}°", theme.RED if over else theme.INK)

    used, most = fixed(values["power"] / 1000, 1), fixed(sim.truck.power / 1000, 0)
    # Holding back has no such limit.
    power = tr("{used} of {most} kW", used=used, most=most) if values["power"] >= 0 else f"{used} kW"
    moved = forces.loads.front - axle_loads(sim.truck, forces.slope).front
    return [
        Reading(tr("Front load"), f"{fixed(forces.loads.front, 1)} N"),
        Reading(tr("Rear load"), f"{fixed(forces.loads.rear, 1)} N"),
        # Translators: the load that has moved from the rear axle to the front. Room is tight in this list.
        Reading(tr("Moved forward"), f"{fixed(moved, 1, signed=True)} N"),
        Reading(tr("Power"), "▲ " * forces.power_limited + power, theme.RED if forces.power_limited else theme.INK),
        limit(tr("Steepest climb"), "max_climb_deg"),
        # Translators: the steepest climb once the wheels spin.
        limit(tr("Once spinning"), "spinning_climb_deg"),
        limit(tr("Tips backward"), "tip_back_deg"),
        limit(tr("Tips sideways"), "tip_side_deg"),
    ]


@lru_cache(maxsize=4)
def _whole(course: Course) -> Trace:
    return Trace(course.slope, 0, 0, course.summit[1] + 10, max(1.0, course.summit[1] / 100))


def profile(course: Course, x: float) -> Widget:
    """The whole hill at its true shape, with each climb's angle and the truck's place."""
    trace = _whole(course)

    def paint_hill(ui: Painter, room: Rect) -> WorldCanvas:
        low, high = float(trace.points.imag.min()), float(trace.points.imag.max())
        wide = float(trace.points.real.max())
        scale = min(room.width / wide, (room.height - ui.px(22)) / max(1.0, high - low))
        canvas = WorldCanvas(ui, (room.centerx - wide * scale / 2, room.bottom - ui.px(5) + low * scale), scale)
        top = trace.outline(canvas, room)
        shapes.polygon(ui.surface, theme.LINE, [*top, (top[-1][0], room.bottom), (top[0][0], room.bottom)])
        for end, color in zip(course.summit, (theme.GREEN, theme.RED), strict=True):
            flag = WorldCanvas(ui, canvas.at(*trace.at(end)), ui.px(15))
            flag.line(theme.INK, (0, 0), (0, 1), 0.1)
            flag.shape(color, ((0, 1), (0.7, 0.75), (0, 0.5)))
        free_from = room.left
        for climb in course.climbs:
            text, at = f"{fixed(climb.angle, 0)}°", canvas.at(*trace.at((climb.start + climb.end) / 2))
            if climb.angle > 0 and climb.start < course.summit[0] and at[0] - ui.em(30) >= free_from:
                spot = (at[0], max(at[1] - ui.px(2), room.top + ui.em(18)))
                free_from = ui.text(text, spot, theme.SMALL, bold=True, anchor="bottomright").right
        return canvas

    def paint(ui: Painter, rect: Rect) -> None:
        canvas = card.draw_card(ui, "profile", rect, theme.PAPER, course, paint_hill)
        place = Vector2(card.inside(ui, rect).topleft) + canvas.at(*trace.at(min(max(x, 0.0), trace.end)))
        shapes.circle(ui.surface, theme.INK, place, ui.px(6))
        shapes.circle(ui.surface, theme.GOLD, place, ui.px(4))

    return Described(Canvas(paint, 0, 100), tr("The hill"), partial(_hill_in_words, course))


def _hill_in_words(course: Course) -> str:
    climbs = (
        tr(
            "From {start} m to {end} m the slope is {slope}°.",
            start=fixed(climb.start, 0),
            end=fixed(climb.end, 0),
            slope=fixed(climb.angle, 0),
        )
        for climb in course.climbs
    )
    start, end = (fixed(x, 0) for x in course.summit)
    return sentences(*climbs, tr("The summit runs from {start} m to {end} m.", start=start, end=end))
