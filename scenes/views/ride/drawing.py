"""The animated force path: A and B side by side, each on its own copy of the road."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pygame
from pygame import Rect, Surface

from crewcart.core.numbers import fixed, trimmed
from crewcart.core.translation import sentences, tr, tr_later, tr_later_in
from crewcart.sims.ride.corner import Array, Corner
from crewcart.sims.ride.roads import Road
from crewcart.sims.ride.simulation import Ride
from crewcart.sims.ride.solution import Solution, largest
from scenes.views.ride import art
from ui import shapes, theme
from ui.charts.scales import round_up
from ui.painter import Painter
from ui.widgets import card
from ui.widgets.layout import Size, Widget

# Heights above the road at rest, in units of the tire's radius.
_UNDERSIDE = 3.95
_HEADROOM = _UNDERSIDE + art.BODY_SIZE[1] + 0.6
_DEPTH = 0.55  # room for a dip
_LANE = 4.2
# How far each channel may move the drawing before parts would collide.
_ROOM = {"road_z": 0.5, "sprung_z": 0.6, "travel": 0.7}
_TIRE_ROOM = 0.3
_LONGEST_ARROW = 1.6
_FORCES = ((tr_later("Spring"), art.SPRING), (tr_later("Damper"), art.DAMPER), (tr_later("Tire"), art.TIRE))
# Translators: the tire leaves the road. Room is tight.
_LIFTS_OFF = tr_later("Lifts off")
_NAMES = (
    (tr_later_in("car", "Body"), -1.15, 5.95),
    (tr_later("Spring"), -0.8, 2.7),
    (tr_later("Damper"), 0.8, 2.7),
    (tr_later("Wheel"), -1.05, 1.65),
    (tr_later("Tire"), -1.1, 0.65),
)
_ROAD_POINTS = 56
_SPEED = 9.0  # units a second, unless the road's shape asks for another


@dataclass(frozen=True)
class Scales:
    """One for lengths and one for forces, shared by A and B and fixed for the whole study."""

    meters: float  # in a unit
    newtons: float

    @classmethod
    def of(cls, solutions: list[Solution]) -> "Scales":
        meters, newtons = 0.01, 1.0
        for solution in solutions:
            corner, columns = solution.corner, solution.columns
            strut = corner.strut_forces(columns["travel"], columns["sprung_v"] - columns["unsprung_v"])
            squash = largest(columns["road_z"] - columns["unsprung_z"]) / _TIRE_ROOM
            meters = max(meters, squash, *(largest(columns[key]) / room for key, room in _ROOM.items()))
            newtons = max(newtons, *(largest(force) / _LONGEST_ARROW for force in (*strut, columns["tire_force"])))
        return cls(float(meters), float(newtons))


@dataclass(frozen=True)
class Lane:
    rect: Rect
    ground: int  # the road's row at rest
    unit: float
    scales: Scales

    @property
    def floor(self) -> int:
        return self.ground + round(_DEPTH * self.unit)

    @property
    def moving(self) -> Rect:
        """Where the corner, its arrows and the road can reach."""
        top = math.floor(self.row(_UNDERSIDE + _ROOM["sprung_z"] + _LONGEST_ARROW + 0.1))
        return self.rect.clip(self.rect.x, top, self.rect.width, self.floor + round(_DEPTH * self.unit) - top)

    def row(self, units: float, meters: float = 0.0) -> float:
        return self.ground - (units + meters / self.scales.meters) * self.unit


def paint_corner(surface: Surface, lane: Lane, name: str, road: Road, time: float, now: Mapping[str, float]) -> Rect:
    """Returns where the body is."""
    x, unit, speed = lane.rect.centerx, lane.unit, _road_speed(road)
    _paint_road(surface, lane, road, time, speed)
    hub, underside = lane.row(1, now["unsprung_z"]), lane.row(_UNDERSIDE, now["sprung_z"])
    art.tire(surface, x, lane.row(0, now["road_z"]), hub, unit)
    art.strut(surface, x, underside, lane.row(art.SEAT, now["unsprung_z"]), unit)
    art.wheel(surface, x, hub, unit, time * min(speed, _SPEED))
    return art.body(surface, art.COLORS[name], x, underside, unit)


def _road_outline(road: Road, time: float, spacing: int, unit: float, meters: float) -> tuple[Array, Array]:
    """Pixels across and up from under the tire."""
    speed = _road_speed(road) * unit
    # The points travel with the road, or a rough one would shimmer.
    across = (np.arange(_ROAD_POINTS + 2) - _ROAD_POINTS / 2) * spacing - time * speed % spacing
    return across, road.heights(time + across / speed) / meters * unit


def _paint_road(surface: Surface, lane: Lane, road: Road, time: float, speed: float) -> None:
    rect, unit, floor = lane.rect, lane.unit, lane.floor
    across, up = _road_outline(road, time, rect.width // _ROAD_POINTS + 1, unit, lane.scales.meters)
    rows = lane.ground - up
    lowest = min(floor, math.ceil(rows.max()))
    shapes.fill(surface, theme.NIGHT, (rect.left, lowest, rect.width, floor - lowest))
    if rows.min() < rows.max():
        edge = np.column_stack([rect.centerx + across, rows.clip(rect.top, floor)])
        outlines = [(edge + np.array([0, drop])).tolist() for drop in (0, 0.75, 1.5)]
        pygame.draw.polygon(surface, theme.NIGHT, [*outlines[-1], (rect.right, lowest + 2), (rect.left, lowest + 2)])
        for outline in outlines:  # a polygon's edge is jagged, so smooth lines cover it
            pygame.draw.aalines(surface, theme.NIGHT, False, outline)
    for left in range(round(rect.left - time * speed % 2 * unit), rect.right, round(2 * unit)):
        shapes.fill(surface, theme.EDGE, (left, floor, round(unit), max(2, round(unit / 16))))


def _road_speed(road: Road) -> float:
    """The model has no horizontal distance, so the road scrolls at whatever speed shows its shape."""
    if road.kind == "bump":
        return min(3.5 / max(road.bump_duration, 1e-3), 100.0)
    return {"sine": max(_SPEED, 5 * road.frequency), "random": 2 * _SPEED}.get(road.kind, _SPEED)


def lanes(rect: Rect, above: int, below: int, scales: Scales) -> dict[str, Lane]:
    """`above` and `below` are pixels kept free for words."""
    half = rect.width // 2
    unit = max(4.0, min(half / _LANE, (rect.height - above - below) / (_HEADROOM + _DEPTH)))
    ground = rect.bottom - below - round(_DEPTH * unit)
    left, right = Rect(rect.topleft, (half, rect.height)), Rect(rect.x + half, rect.y, rect.width - half, rect.height)
    return {"A": Lane(left, ground, unit, scales), "B": Lane(right, ground, unit, scales)}


class ForcePath(Widget):
    def __init__(self, sim: Ride) -> None:
        self.sim = sim

    def measure(self, ui: Painter, width: int) -> Size:
        return width, ui.px(270) + 5 * ui.text_size("0", theme.SMALL)[1]

    def draw(self, ui: Painter, rect: Rect) -> None:
        ui.depict(tr("Forces in A and B, as changes from rest"), rect, items=self._in_words)
        with ui.unread():
            self._paint(ui, rect)

    def _in_words(self) -> list[str]:
        said = []
        for name in art.COLORS:
            solution = self.sim.solution(name)
            spring, damper, tire = _forces(solution.corner, solution.at(self.sim.time))
            forces = tr(
                "{name}: spring {spring}, damper {damper}, tire {tire}.",
                name=name,
                spring=_newtons(spring),
                damper=_newtons(damper),
                tire=_newtons(tire),
            )
            said.append(sentences(forces, tr("The tire lifts off.") if tire < -solution.corner.static_load else ""))
        return said

    def _paint(self, ui: Painter, rect: Rect) -> None:
        solutions = {name: self.sim.solution(name) for name in art.COLORS}
        study, scales = ui.memory.get("ride:scales", (None, None))
        if study != self.sim.study:
            scales = Scales.of(list(solutions.values()))
            ui.memory["ride:scales"] = self.sim.study, scales
        line = ui.text_size("0", theme.SMALL)[1]
        above, below = line + ui.px(8), len(_FORCES) * line + ui.px(16)

        def paint_still(inner: Painter, area: Rect) -> None:
            still = lanes(area, above, below, scales)
            inner.surface.blit(art.backdrop(area.size, still["A"].ground, still["A"].floor))
            _paint_key(inner, area, still["A"])
            for lane in still.values():
                rest = round(lane.row(_UNDERSIDE))
                ends = (lane.rect.left, rest), (lane.rect.right, rest)
                shapes.dashed_line(inner.surface, theme.EDGE, *ends, 1, inner.px(5))

        card.draw_card(ui, "ride:drawing", rect, theme.PAPER, scales, paint_still)
        area = card.inside(ui, rect)
        for name, lane in lanes(area, above, below, scales).items():
            with ui.clipped(lane.moving):
                self._paint_lane(ui, name, lane, solutions[name])
            words = Rect(0, 0, min(lane.rect.width - ui.px(16), _readings_width(ui)), len(_FORCES) * line)
            words.midbottom = lane.rect.centerx, area.bottom - ui.px(6)
            corner = solutions[name].corner
            forces = _forces(corner, solutions[name].at(self.sim.time))
            _paint_readings(ui, words, forces, forces[-1] < -corner.static_load)
        top = area.top + above + line
        divider = Rect(area.centerx - ui.px(2), top, ui.px(4), area.bottom - top)
        shapes.fill(ui.surface, ui.color(theme.PAPER), divider)

    def _paint_lane(self, ui: Painter, name: str, lane: Lane, solution: Solution) -> None:
        corner, now, x, unit = solution.corner, solution.at(self.sim.time), lane.rect.centerx, lane.unit
        body = paint_corner(ui.surface, lane, name, solution.conditions.road, self.sim.time, now)
        label = f"{name} · {trimmed(corner.sprung_mass, 1)} kg"
        label = label if ui.text_size(label, theme.SMALL, True)[0] < 0.8 * body.width else name
        ui.text(label, (x, body.top + 0.64 * body.height), theme.SMALL, theme.WHITE, bold=True, anchor="center")
        if name == "A" and ui.text_size(tr("Road"), theme.SMALL)[0] < lane.rect.width / 2 - unit:
            at = lane.rect.left + ui.px(6), lane.floor - 1
            ui.text(tr("Road"), at, theme.SMALL, theme.WHITE, anchor="bottomleft", halo=theme.NIGHT)
        tails = ((x - 1.3 * unit, body.bottom), (x + 1.3 * unit, body.bottom), (x + 1.4 * unit, lane.row(1)))
        for (_, color), force, tail in zip(_FORCES, _forces(corner, now), tails, strict=True):
            if abs(rise := force / lane.scales.newtons * unit) > 2:
                on_dark = rise > unit / 5 if tail[1] == body.bottom else rise < -unit / 2  # the body, or the road
                halo = theme.WHITE if on_dark else None
                shapes.arrow(ui.surface, color, tail, (tail[0], tail[1] - rise), max(3, unit / 11), halo=halo)
        if now["tire_force"] < -corner.static_load:
            shapes.circle(ui.surface, theme.GOLD, (x, lane.row(1, now["road_z"])), unit, width=ui.px(3))


def _forces(corner: Corner, now: Mapping[str, float]) -> tuple[float, ...]:
    return *corner.strut_forces(now["travel"], now["sprung_v"] - now["unsprung_v"]), now["tire_force"]


def _readings_width(ui: Painter) -> int:
    names = (_LIFTS_OFF, *(part for part, _ in _FORCES))
    return max(ui.em(170), *(ui.text_size(name, theme.SMALL, True)[0] + ui.em(75) for name in names))


def _paint_readings(ui: Painter, rect: Rect, forces: tuple[float, ...], lifts_off: bool) -> None:
    for index, ((part, color), force) in enumerate(zip(_FORCES, forces, strict=True)):
        row = rect.top + index * rect.height // len(_FORCES)
        words, ink = (
            (_LIFTS_OFF, theme.GOLD)
            if lifts_off and index == len(_FORCES) - 1
            else (part, theme.mix(color, theme.WHITE, 0.7))
        )
        ui.text(words, (rect.left, row), theme.SMALL, ink, bold=True)
        ui.text(_newtons(force), (rect.right, row), theme.SMALL, theme.WHITE, bold=True, anchor="topright")


def _newtons(force: float) -> str:
    return f"{fixed(force, 0, signed=True)} N" if abs(force) < 1e4 else f"{fixed(force / 1e3, 0, signed=True)} kN"


def _paint_key(ui: Painter, area: Rect, lane: Lane) -> None:
    """The sign convention, a bar for each scale, and the names of the parts where they fit."""
    margin, unit = ui.px(8), lane.unit
    convention = ui.text(tr("↑ Up is +"), (area.left + margin, area.top + margin), theme.SMALL, bold=True)
    right = area.right - margin
    for per_unit, name in ((lane.scales.newtons, "N"), (lane.scales.meters, "m")):
        amount = round_up(per_unit / 3)
        words = ui.text(f"{trimmed(amount, 9)} {name}", (right, area.top + margin), theme.SMALL, anchor="topright")
        bar = Rect(words.left - ui.px(8), words.top, ui.px(3), math.ceil(amount / per_unit * unit))
        shapes.fill(ui.surface, theme.INK, bar)
        right = bar.left - ui.px(14)
    for part, beside, height in _NAMES:
        width, line = ui.text_size(part, theme.SMALL)
        clear = line < unit and lane.row(height) - line / 2 >= convention.bottom
        if clear and width < lane.rect.width / 2 - abs(beside) * unit - ui.px(2):
            at = (lane.rect.centerx + beside * unit, lane.row(height))
            ui.text(part, at, theme.SMALL, anchor="midleft" if beside > 0 else "midright")
