"""The bench's Tires tab: each tire's force in its friction circle, with its load and its spring.

Cards and labels are kept as one picture. Whatever changes along the timeline is painted into slots over it.
"""

import math
from functools import partial

import pygame
from pygame import Rect

from crewcart.core.numbers import fixed
from crewcart.sims.drive.settings import CORNERS
from crewcart.sims.drive.simulation import Drive
from crewcart.sims.drive.spec import Spec
from crewcart.sims.drive.state import Car, Wheel
from scenes.views.drive.cars import Pose, draw_car
from scenes.views.drive.words import whole
from ui import changing_text, shapes, standing, theme
from ui.layout import Canvas, Column, Grid, Layers, Panel, Row, Split, Widget, spacer
from ui.memo import Memo
from ui.painter import Painter
from ui.scroll import Scroll
from ui.widgets import Text, caption, choice, meter

_KEY = (
    "Each pair agrees once the body is steady. An arrow is the road's force on a tire, with the wheel's forward "
    "upward. Its circle is peak μ × load. All four share one scale."
)
_TOTALS = ("Sum of loads", "Weight + downforce", "Load moved left", "m·a·h / track")
_DISC = theme.mix(theme.BLUE, theme.WHITE, 0.86)


class TireTab:
    def __init__(self) -> None:
        self._seat = 1
        self._slots: dict[str, Rect] = {}

    def build(self, sim: Drive) -> Widget:
        self._seat = min(self._seat, sim.players)
        still = Memo("tires", (self._seat, sim.players, sim.spec.tire), partial(self._layout, sim), opaque=True)
        return Scroll("tires", Layers(still, Canvas(partial(self._fill, sim))))

    def _slot(self, name: str, width: float, height: float) -> Widget:
        self._slots[name] = Rect()  # until it is laid out, and for good if it gets no room
        return Canvas(lambda _, rect: self._slots.update({name: rect}), width, height, with_text=True)

    def _line(self, label: str, prefix: str = "") -> Widget:
        width = 112 if label in ("Slip", "Spring") else 76
        return Row(Text(label, theme.SMALL, theme.MUTED).grow(), self._slot(prefix + label, width, 18), gap=4)

    def _layout(self, sim: Drive) -> Widget:
        tire, seats = sim.spec.tire, {seat: f"Car {seat}" for seat in range(1, sim.players + 1)}
        aid = f"Game aid: traction {tire.traction:g} and circle {tire.circle:g} let an arrow leave its circle."
        summary = Column(
            choice("tires:car", seats, self._seat, partial(setattr, self, "_seat")) if sim.players > 1 else None,
            self._slot("car", 0, 70).grow(),
            *map(self._line, _TOTALS),
            caption(_KEY),
            Text(aid, theme.SMALL, theme.ORANGE, bold=True) if tire.traction > 1 or tire.circle < 1 else None,
            gap=3,
        )
        cards = Grid(*(self._card(key, name) for key, name in CORNERS.items()), narrowest=330, most=2, gap=8)
        return Split(cards.grow(2.5), Panel(summary, pad=10).grow(), gap=8)

    def _card(self, key: str, name: str) -> Widget:
        numbers = Column(
            Row(Text(name.capitalize(), bold=True).grow(), self._slot(f"{key}state", 70, 18)),
            *(self._line(label, key) for label in ("Force forward", "Force right", "Slip", "Load")),
            Layers(meter(0, height=7), self._slot(f"{key}load bar", 0, 7)),
            self._line("Spring", key),
            Layers(meter(0, height=7), self._slot(f"{key}spring bar", 0, 7)),
            gap=4,
        )
        axes = Canvas(lambda ui, rect: _cross(ui, rect.center, _reach(rect)))
        circle = Layers(axes, self._slot(f"{key}circle", 0, 130))
        return Panel(
            Row(circle.grow(0.8), Column(spacer(), numbers, spacer(), gap=0).grow(), align="stretch", gap=10), pad=10
        )

    def _fill(self, sim: Drive, ui: Painter, rect: Rect) -> None:
        spec, car = sim.spec, sim.state.entrants[self._seat - 1].car
        slots = {name: slot.move(rect.topleft) for name, slot in self._slots.items()}
        standing.soil(ui, _portrait(ui, slots["car"], spec, car, self._seat))
        totals = zip(_TOTALS, _totals(spec, car), strict=True)
        _soil_as_one(ui, [_write(ui, slots[label], text) for label, text in totals])
        largest = max(spec.weight / 2, *(max(_limit(spec, w), math.hypot(w.fx, w.fy)) for w in car.wheels))
        for key, wheel in zip(CORNERS, car.wheels, strict=True):
            state, color = _state(spec, wheel)
            standing.soil(ui, _circle(ui, slots[f"{key}circle"], wheel, _limit(spec, wheel), largest, color))
            painted = [
                _write(ui, slots[f"{key}state"], state, color),
                *(_write(ui, slots[key + label], text) for label, text in _numbers(spec, wheel).items()),
                _bar(ui, slots[f"{key}load bar"], wheel.load / (spec.weight / 2), theme.BLUE),
                _bar(ui, slots[f"{key}spring bar"], wheel.compression / spec.travel, theme.PURPLE),
            ]
            _soil_as_one(ui, painted)


def _totals(spec: Spec, car: Car) -> tuple[str, ...]:
    fl, fr, rl, rr = (wheel.load for wheel in car.wheels)
    return (
        f"{whole(fl + fr + rl + rr)} N",
        f"{whole(spec.weight + car.downforce)} N",
        _newtons((fl + rl - fr - rr) / 2),
        _newtons(car.tire_force[1] * spec.cg_height / spec.track),
    )


def _state(spec: Spec, wheel: Wheel) -> tuple[str, theme.Color]:
    if not wheel.load:
        return "Lifted", theme.RED
    past_peak = abs(wheel.slip) > spec.tire.forward.peak_slip or abs(wheel.slip_angle) > spec.tire.side.peak_slip
    return ("Sliding", theme.RED) if past_peak else ("Gripping", theme.GREEN)


def _numbers(spec: Spec, wheel: Wheel) -> dict[str, str]:
    ratio, angle = (fixed(value, 1, signed=True) for value in (100 * wheel.slip, math.degrees(wheel.slip_angle)))
    return {
        "Force forward": _newtons(wheel.fx),
        "Force right": _newtons(wheel.fy),
        "Slip": f"{ratio}%, {angle}°",
        "Load": f"{whole(wheel.load)} N",
        "Spring": f"{fixed(100 * wheel.compression, 1)} of {whole(100 * spec.travel)} cm",
    }


def _limit(spec: Spec, wheel: Wheel) -> float:
    return spec.friction(spec.tire.side.peak, wheel.ground) * wheel.load


def _newtons(force: float) -> str:
    return f"{fixed(force, 0, signed=True)} N"


def _soil_as_one(ui: Painter, places: list[Rect]) -> None:
    """One wipe for a column of numbers is quicker than one for each."""
    standing.soil(ui, places[0].unionall(places))


def _write(ui: Painter, slot: Rect, text: str, color: theme.Color = theme.INK) -> Rect:
    box = changing_text.box_of(ui, text, theme.SMALL).move_to(midright=slot.midright)
    return changing_text.write(ui, text, box, theme.SMALL, color)


def _bar(ui: Painter, slot: Rect, share: float, color: theme.Color) -> Rect:
    filled = Rect(slot.topleft, (round(slot.width * max(0.0, min(1.0, share))), slot.height))
    shapes.rounded(ui.surface, color, filled, slot.height)
    return filled


def _circle(ui: Painter, rect: Rect, wheel: Wheel, limit: float, largest: float, color: theme.Color) -> Rect:
    scale, (x, y) = _reach(rect) / largest, rect.center
    if (radius := limit * scale) > 2:
        pygame.draw.circle(ui.surface, _DISC, (x, y), radius)
        pygame.draw.aacircle(ui.surface, theme.BLUE, (x, y), radius, max(1, ui.px(2)))
    _cross(ui, rect.center, round(radius) + 1)
    width = ui.px(5)
    tip = (x + wheel.fy * scale, y - wheel.fx * scale)
    shapes.arrow(ui.surface, color, (x, y), tip, width)
    return (
        Rect(x, y, 0, 0).inflate(2 * radius + 4, 2 * radius + 4).union(Rect(tip, (0, 0)).inflate(5 * width, 5 * width))
    )


def _reach(slot: Rect) -> int:
    return min(slot.size) // 2 - 2


def _cross(ui: Painter, center: tuple[int, int], reach: int) -> None:
    x, y = center
    shapes.fill(ui.surface, ui.color(theme.EDGE), (x - reach, y, 2 * reach, 1))
    shapes.fill(ui.surface, ui.color(theme.EDGE), (x, y - reach, 1, 2 * reach))


def _portrait(ui: Painter, rect: Rect, spec: Spec, car: Car, seat: int) -> Rect:
    scale = min(rect.height / (spec.length + 0.8), rect.width / (spec.width + 1), ui.px(45))
    return draw_car(ui.surface, spec, car, seat, Pose(0, 0, math.pi / 2, car.roll, car.pitch), rect.center, scale)
