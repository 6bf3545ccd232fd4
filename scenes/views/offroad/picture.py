"""The whole side view: sky, ground, truck, spray and force arrows."""

from functools import lru_cache
from math import atan2, copysign, hypot
from typing import NamedTuple

from pygame import SRCALPHA, Rect, Surface

from crewcart.core.numbers import fixed
from crewcart.core.translation import tr, tr_in
from crewcart.sims.offroad.simulation import Offroad
from crewcart.sims.offroad.truck import Balance, Truck
from scenes.views.art import Point
from scenes.views.canvas import WorldCanvas
from scenes.views.gauges import Tags
from scenes.views.landscape import COUNTRIES, paint_sky
from scenes.views.offroad.land import Land, chance
from scenes.views.offroad.trace import Trace
from scenes.views.offroad.truck import cg_place, paint_truck, size_of
from ui import theme
from ui.charts.force_style import FORCE_COLORS
from ui.painter import Painter

_WEIGHT_ARROW = 2.3  # meters of the drawn truck; every arrow shares this scale
_SPRAY = 14


class Pose(NamedTuple):
    x: float
    across: float
    turns: tuple[float, float] = (0.0, 0.0)
    tip: float = 0.0
    braking: bool = False
    alarmed: bool = False


class Scenery(NamedTuple):
    world: WorldCanvas  # level, with the trace's origin
    trace: Trace


def paint_scene(ui: Painter, rect: Rect, land: Land, sim: Offroad, pose: Pose, origin: Point, scale: float) -> Scenery:
    """Sky and ground. The ground under the center of gravity of a truck in that pose is at `origin`."""
    land.follow(sim, pose.x, rect, scale)
    across, up = land.trace.at(pose.x)
    world = WorldCanvas(ui, origin, scale).moved(-across, -up)
    paint_sky(ui.surface, rect, COUNTRIES[sim.settings.text("surface")], pose.across)
    land.paint(world, rect)
    return Scenery(world, land.trace)


def paint_posed(scenery: Scenery, truck: Truck, pose: Pose, pale: float = 0.0) -> WorldCanvas:
    """Paints the truck. Returns a canvas along it, at the ground midway between its axles."""
    front, rear = scenery.trace.at(pose.x + truck.cg_to_front), scenery.trace.at(pose.x - truck.cg_to_rear)
    pitch = atan2(front[1] - rear[1], front[0] - rear[0])
    pivot, side = (front, -1) if pose.tip < 0 else (rear, 1)
    # As it goes over, the truck rides up on its own overhang.
    lift = 0.92 * size_of(truck) * min(1.0, max(0.0, abs(pose.tip) - 0.45) / 1.0)
    body = scenery.world.moved(*pivot, pitch).moved(0, lift, pose.tip).moved(side * truck.wheelbase / 2, 0)
    faded = body.faded(pale)
    paint_truck(faded, truck, pose.turns, braking=pose.braking, alarmed=pose.alarmed)
    return body


def paint_spray(body: WorldCanvas, sim: Offroad, forces: Balance, clock: float) -> None:
    """Dirt thrown by each slipping wheel."""
    truck, country = sim.truck, COUNTRIES[sim.settings.text("surface")]
    colors = (country.road, theme.mix(country.soil, theme.INK, 0.2), theme.mix(country.road, theme.WHITE, 0.6))
    throw = -1 if forces.spinning else 1
    for side, undriven in ((1, "rwd"), (-1, "fwd")):
        if truck.drive != undriven or forces.brake:
            canvas = body.moved(side * truck.wheelbase / 2, 0, zoom=size_of(truck))
            for bit in range(_SPRAY):
                age = (clock * 2.2 + bit / _SPRAY) % 1
                x, y = (0.2 + (1 + 1.4 * chance(bit, 6)) * age), (0.9 + 1.8 * chance(bit, 7)) * age * (1 - 0.8 * age)
                canvas.disc(colors[bit % 3], (throw * x, y), 0.13 * (1.15 - age))


@lru_cache(maxsize=32)
def _arrow(color: theme.Color, across: int, down: int, width: float) -> Surface:
    """Centered, and outlined in paper to stand out on any ground. The tip is exact; a short one gets a small head."""
    margin, length = round(2.2 * width), hypot(across, down)
    image = Surface((abs(across) + 2 * margin, abs(down) + 2 * margin), SRCALPHA)
    canvas = WorldCanvas.on(image, (margin + max(0, -across), margin + max(0, -down)), 1, atan2(-down, across))
    neck, barb = length - min(2 * width, 0.7 * length), min(1.4 * width, 0.4 * width + 0.5 * length)
    for ink, out in ((theme.PAPER, barb / 6), (color, 0.0)):
        side = [(-out, barb / 2.8 + out), (neck - out, barb / 2.8 + out), (neck - out, barb + 2 * out)]
        canvas.shape(ink, (*side, (length + 1.7 * out, 0), *((x, -y) for x, y in side[::-1])))
    return image


def paint_forces(ui: Painter, tags: Tags, body: WorldCanvas, truck: Truck, forces: Balance) -> None:
    """The weight starts at the center of gravity. Normal forces end at the tires."""
    per_newton = _WEIGHT_ARROW * size_of(truck) / truck.weight
    half, (cg_x, cg_y) = truck.wheelbase / 2, cg_place(truck)
    center, width = body.at(cg_x, cg_y), max(3.0, min(ui.px(8), body.scale * size_of(truck) / 7))
    labels = []

    def arrow(name: str, newtons: float, kind: str, tail: Point, tip: Point, label_at: Point, anchor: str) -> None:
        across, down = round(tip[0] - tail[0]), round(tip[1] - tail[1])
        if across or down:
            image = _arrow(FORCE_COLORS[kind], across, down, width)
            ui.surface.blit(image, image.get_rect(center=(round(tail[0]) + across / 2, round(tail[1]) + down / 2)))
        labels.append((f"{name} {fixed(abs(newtons), 0)} N", label_at, FORCE_COLORS[kind], anchor))

    gap = ui.px(5)
    # The uphill side is clear, until the slope is so steep that the lower wheels' arrow crosses over.
    side = "topleft" if (forces.slope > 0) == (abs(forces.slope) < 0.5) else "topright"
    side = "midtop" if abs(forces.slope) < 0.15 else side
    down = (center[0], center[1] + truck.weight * per_newton * body.scale)
    arrow(tr("Weight"), truck.weight, "weight", center, down, (down[0], down[1] + gap), side)
    for name, x, load in zip((tr_in("axle", "Front"), tr_in("axle", "Rear")), (half, -half), forces.loads, strict=True):
        tail, tip = body.at(x, -load * per_newton), body.at(x, 0)
        # Outside its own arrow and the weight's, so that it hides neither.
        outmost = (max if x > 0 else min)(tail[0], tip[0], center[0]) + copysign(2 * width, x)
        label_at = (outmost, max((tail[1] + tip[1]) / 2, tip[1] + 4 * gap))
        arrow(name, load, "normal", tail, tip, label_at, "midleft" if x > 0 else "midright")
    nose = half + size_of(truck)
    start = {"fwd": half, "rwd": -half, "4wd": 0.0}[truck.drive]
    name, force, kind = (
        (tr("Brakes"), forces.brake, "friction") if forces.brake else (tr_in("force", "Drive"), forces.drive, "drive")
    )
    name = tr("Holding back") if forces.drive < 0 else name
    start *= not forces.brake
    end = start + force * per_newton
    label_at = body.at(max(nose, end + 0.1), 0.1)
    arrow(name, forces.brake or forces.drive, kind, body.at(start, 0), body.at(end, 0), label_at, "midleft")
    resisting = forces.rolling + forces.drag
    # Too short to see among the wheels, so it is drawn just behind, on the same line of action.
    behind = -nose - 0.2
    end = behind + resisting * per_newton
    label_at = body.at(min(behind, end) - 0.15, 0.35)
    anchor = "midright"
    if label_at[0] - tags.room.left < ui.em(150):  # no room behind the truck, so above it
        label_at, anchor = body.at(behind, max(cg_y, 2.1 * size_of(truck))), "bottomright"
    tail, tip = body.at(behind, 0), body.at(end, 0)
    # Translators: rolling resistance plus air drag.
    arrow(tr("Rolling + air"), forces.rolling + forces.drag, "resistance", tail, tip, label_at, anchor)
    ui.depict(tr("Forces on the truck"), tags.room, items=lambda: [text for text, *_ in labels])
    for text, at, color, anchor in labels:
        tags.put(text, at, color, anchor)
