"""The bench's Tires tab: each tire's force in its friction circle, with its load and its spring."""

import math
from functools import partial

import pygame
from pygame import Rect

from crewcart.core.numbers import fixed
from crewcart.core.translation import tr, tr_in, tr_later
from crewcart.sims.drive.simulation import Drive
from crewcart.sims.drive.spec import Spec
from crewcart.sims.drive.state import Car, Wheel
from scenes.views.drive.cars import Pose, draw_car
from scenes.views.drive.words import whole
from scenes.views.gauges import Reading, Readings
from ui import shapes, theme
from ui.painter import Painter
from ui.widgets.controls import Text, caption, choice, meter
from ui.widgets.layout import Aligned, Canvas, Column, Grid, Panel, Row, Split, Widget
from ui.widgets.scroll import Scroll
from ui.widgets.spoken import Described

_KEY = tr_later(
    "Each pair agrees once the body is steady. An arrow is the road's force on a tire, with the wheel's forward "
    "upward. Its circle is peak μ × load. All four share one scale."
)
_WHEELS = (tr_later("Front left"), tr_later("Front right"), tr_later("Rear left"), tr_later("Rear right"))
_TOTALS = (
    tr_later("Sum of loads"),
    tr_later("Weight + downforce"),
    tr_later("Load moved left"),
    tr_later("m·a·h / track"),
)
_DISC = theme.mix(theme.BLUE, theme.WHITE, 0.86)


class TireTab:
    def __init__(self) -> None:
        self._seat = 1

    def build(self, sim: Drive) -> Widget:
        self._seat = min(self._seat, sim.players)
        spec, car = sim.spec, sim.state.entrants[self._seat - 1].car
        seats = {seat: tr("Car {seat}", seat=seat) for seat in range(1, sim.players + 1)}
        aid = tr(
            "Game aid: traction {traction:g} and circle {circle:g} let an arrow leave its circle.",
            traction=spec.traction,
            circle=spec.circle,
        )
        summary = Column(
            choice("tires:car", seats, self._seat, partial(setattr, self, "_seat"), name=tr("Cars"))
            if sim.players > 1
            else None,
            Canvas(partial(_portrait, spec, car, self._seat), 0, 70, with_text=True).grow(),
            Readings(list(map(Reading, _TOTALS, _totals(spec, car)))),
            caption(_KEY),
            Text(aid, theme.SMALL, theme.ORANGE, bold=True) if spec.traction > 1 or spec.circle < 1 else None,
            gap=3,
        )
        largest = max(spec.weight / 2, *(math.hypot(wheel.fx, wheel.fy) for wheel in car.wheels))
        largest = max(largest, *(spec.friction_limit(*each) for each in enumerate(car.wheels)))
        cards = (_card(name, spec, index, car.wheels[index], largest) for index, name in enumerate(_WHEELS))
        grid = Grid(*cards, narrowest=330, most=2, gap=8)
        return Scroll("tires", Split(grid.grow(2.5), Panel(summary, pad=10).grow(), gap=8))


def _card(name: str, spec: Spec, index: int, wheel: Wheel, largest: float) -> Widget:
    state, color = _state(spec, index, wheel)
    *forces, spring = (Reading(label, text) for label, text in _numbers(spec, wheel).items())
    numbers = Column(
        Row(Text(name, bold=True).grow(), Text(state, theme.SMALL, color, bold=True)),
        Readings(forces),
        meter(wheel.load / (spec.weight / 2), theme.BLUE, height=7),
        Readings([spring]),
        meter(wheel.compression / spec.travel, theme.PURPLE, height=7),
        gap=4,
    )
    circle = Canvas(partial(_circle, wheel, spec.friction_limit(index, wheel), largest, color), 0, 130, with_text=True)
    card = Panel(Row(circle.grow(0.8), Aligned(numbers, "stretch").grow(), align="stretch", gap=10), pad=10)
    return Described(card, name, items=lambda: [state, *(f"{label} {text}" for label, text, _ in (*forces, spring))])


def _totals(spec: Spec, car: Car) -> tuple[str, ...]:
    fl, fr, rl, rr = (wheel.load for wheel in car.wheels)
    return (
        f"{whole(fl + fr + rl + rr)} N",
        f"{whole(spec.weight + car.downforce)} N",
        _newtons((fl + rl - fr - rr) / 2),
        _newtons(car.tire_force[1] * spec.cg_height / spec.track),
    )


def _state(spec: Spec, index: int, wheel: Wheel) -> tuple[str, theme.Color]:
    if not wheel.load:
        return tr_in("tire", "Lifted"), theme.RED
    return (
        (tr_in("tire", "Sliding"), theme.RED)
        if spec.is_sliding(index, wheel)
        else (tr_in("tire", "Gripping"), theme.GREEN)
    )


def _numbers(spec: Spec, wheel: Wheel) -> dict[str, str]:
    ratio, angle = (fixed(value, 1, signed=True) for value in (100 * wheel.slip, math.degrees(wheel.slip_angle)))
    return {
        tr("Force forward"): _newtons(wheel.fx),
        tr("Force right"): _newtons(wheel.fy),
        tr_in("tire", "Slip"): f"{ratio}% · {angle}°",
        tr_in("on a wheel", "Load"): f"{whole(wheel.load)} N",
        tr("Spring"): tr(
            "{compression} of {travel} cm",
            compression=fixed(100 * wheel.compression, 1),
            travel=whole(100 * spec.travel),
        ),
    }


def _newtons(force: float) -> str:
    return f"{fixed(force, 0, signed=True)} N"


def _circle(wheel: Wheel, limit: float, largest: float, color: theme.Color, ui: Painter, rect: Rect) -> None:
    scale, (x, y) = _reach(rect) / largest, rect.center
    if (radius := limit * scale) > 2:
        pygame.draw.circle(ui.surface, _DISC, (x, y), radius)
        pygame.draw.aacircle(ui.surface, theme.BLUE, (x, y), radius, max(1, ui.px(2)))
    _cross(ui, rect.center, _reach(rect))
    width = ui.px(5)
    tip = (x + wheel.fy * scale, y - wheel.fx * scale)
    shapes.arrow(ui.surface, color, (x, y), tip, width)


def _reach(slot: Rect) -> int:
    return min(slot.size) // 2 - 2


def _cross(ui: Painter, center: tuple[int, int], reach: int) -> None:
    x, y = center
    shapes.fill(ui.surface, ui.color(theme.EDGE), (x - reach, y, 2 * reach, 1))
    shapes.fill(ui.surface, ui.color(theme.EDGE), (x, y - reach, 1, 2 * reach))


def _portrait(spec: Spec, car: Car, seat: int, ui: Painter, rect: Rect) -> None:
    scale = min(rect.height / (spec.length + 0.8), rect.width / (spec.width + 1), ui.px(45))
    draw_car(ui.surface, spec, car, seat, Pose(0, 0, math.pi / 2, car.roll, car.pitch), rect.center, scale)
