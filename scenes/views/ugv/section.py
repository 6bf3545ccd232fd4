"""The cross-sections. Every part is placed by the model's own contact, base and top heights."""

from collections.abc import Sequence
from functools import lru_cache
from math import atan2, ceil, degrees, hypot, tau
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from crewcart.sims.ugv.simulation import Ugv
from crewcart.sims.ugv.struts import CHASSIS_HEIGHT, CORNERS, RIDE_HEIGHT, STROKE, at_limit
from scenes.views.art import Point
from scenes.views.canvas import WorldCanvas
from scenes.views.landscape import COUNTRIES, paint_sky
from scenes.views.ugv.art import CANVAS, HULL, TIRE, WHEEL, casualty, hull_side, strut_color
from ui import shapes, theme
from ui.theme import mix, rgb

MIDDLE = 0.42  # meters above the contacts at which a picture is centered
_MEADOW = COUNTRIES["tarmac"]
_FAR_GRASS, _GRASS, _SOIL = rgb("#98C47F"), rgb("#5F9A5A"), rgb("#A58462")
_STONE = rgb("#C0A88F")
_DECK = mix(HULL, CANVAS, 0.18)
_STEPS = 6
_WHEEL = 0.2
_STRUT, _STRUT_CORE = 0.07, 0.045  # half widths
_OBLIQUE = 0.09  # the far pair is drawn this far to one side and the near pair to the other, so that all four show
_WORRYING = 6.0  # degrees


class Side(NamedTuple):
    """A way of looking: the corners on the far and the near side, each pair from the picture's left."""

    name: str
    from_side: bool
    far: tuple[int, int]
    near: tuple[int, int]
    edges: tuple[str, str]  # at the picture's left and right

    def across(self, corner: int) -> float:
        dx, dz = CORNERS[corner]
        return (dx if self.from_side else -dz) + (_OBLIQUE if corner in self.far else -_OBLIQUE)


PITCH = Side("pitch", True, (2, 0), (3, 1), ("rear", "front"))
ROLL = Side("roll", False, (0, 1), (2, 3), ("left", "right"))


def points(sim: Ugv, side: Side, heights: Sequence[float]) -> list[Point]:
    """Base or top heights in the picture: over the middle of the contacts, and raised as the chassis is."""
    return [(side.across(i), height - sim.stance.chassis.height + CHASSIS_HEIGHT) for i, height in enumerate(heights)]


def extent(sim: Ugv, fall: float) -> tuple[float, float]:
    """The meters that a picture must hold, up and across. It grows on steep ground, and for a fall."""
    stance = sim.stance
    top = max(stance.tops) - stance.chassis.height + CHASSIS_HEIGHT + 0.3
    above = max(top, sim.stability.cg_height + 0.1) - MIDDLE
    below = stance.chassis.height - min(stance.contacts) + MIDDLE
    return max(1.8, 2 * above, 2 * below) * (1 + 0.45 * fall), 2.7 + 1.5 * fall


def paint_ground(canvas: WorldCanvas, rect: Rect, sim: Ugv, side: Side) -> None:
    """The strip of ground between the far wheels and the near ones, and the sky above it."""
    left, right = ((edge - canvas.origin[0]) / canvas.scale for edge in (rect.left - 2, rect.right + 2))
    places = [left + (right - left) * step / _STEPS for step in range(_STEPS + 1)]
    tracks = []
    for pair, shift in ((side.far, _OBLIQUE), (side.near, -_OBLIQUE)):
        dx, dz = CORNERS[pair[0]]
        spots = [sim.place(u - shift, dz) if side.from_side else sim.place(dx, shift - u) for u in places]
        tracks.append([sim.ground.height(*spot) - sim.stance.chassis.height for spot in spots])
    upper, lower = (list(zip(places, map(pick, *tracks), strict=True)) for pick in (max, min))
    under = [(x, y - 0.09) for x, y in lower]
    far, near, soil = (
        [(round(x), round(y)) for x, y in (canvas.at(*point) for point in edge)] for edge in (upper, lower, under)
    )
    paint_sky(canvas.surface, rect, _MEADOW, 12 * sim.state.distance * side.from_side)
    floor = max(y for _, y in soil) + 1
    shapes.fill(canvas.surface, _SOIL, (rect.left, floor, rect.width, max(0, rect.bottom - floor)))
    base = [(soil[0][0], floor), (soil[-1][0], floor)]
    for color, top, bottom in ((_FAR_GRASS, far, soil), (_SOIL, soil, base), (_GRASS, near, soil)):
        pygame.draw.polygon(canvas.surface, color, top + bottom[::-1])
        pygame.draw.aalines(canvas.surface, color, False, top)
    for stone in range(8) if side.from_side else ():
        share = (stone * 0.382 - sim.state.distance / (right - left)) % 1
        index, part = divmod(share * (_STEPS - 0.001), 1)
        height = under[int(index)][1] * (1 - part) + under[int(index) + 1][1] * part
        canvas.disc(_STONE, (left + share * (right - left), height - 0.1 - 0.08 * (stone % 3)), 0.035)


def paint_vehicle(canvas: WorldCanvas, sim: Ugv, side: Side) -> None:
    stance = sim.stance
    bases, tops = points(sim, side, stance.bases), points(sim, side, stance.tops)
    around = (*side.far, *side.near[::-1])
    distant = canvas.faded(max(canvas.pale, 0.3))
    for layer, pair in ((distant, side.far), (canvas, side.near)):
        if pair is side.near:
            pygame.draw.polygon(canvas.surface, canvas.ink(_DECK), [canvas.at(*bases[corner]) for corner in around])
        for corner in pair:
            _strut(layer, bases[corner], tops[corner], sim.state.lengths[corner])
        (x0, y0), (x1, y1) = bases[pair[0]], bases[pair[1]]
        beam = layer.moved((x0 + x1) / 2, (y0 + y1) / 2, atan2(y1 - y0, x1 - x0))
        beam.stamp(hull_side(2 * round(25 * hypot(x1 - x0, y1 - y0))))
        for corner in pair:
            hub = layer.moved(side.across(corner), stance.contacts[corner] - stance.chassis.height + _WHEEL)
            _wheel(hub, side, sim.state.distance)
    pygame.draw.polygon(canvas.surface, canvas.ink(theme.LINE), [canvas.at(*tops[corner]) for corner in around])
    distant.line(theme.NIGHT, tops[side.far[0]], tops[side.far[1]], 0.035)
    # The stretcher runs between the middles of the two pairs of tops.
    (x0, y0), (x1, y1) = (
        ((tops[far][0] + tops[near][0]) / 2, (tops[far][1] + tops[near][1]) / 2)
        for far, near in zip(side.far, side.near, strict=True)
    )
    bed = canvas.moved((x0 + x1) / 2, (y0 + y1) / 2, atan2(y1 - y0, x1 - x0))
    bed.stamp(casualty(from_side=side.from_side, worried=degrees(stance.platform.tilt) > _WORRYING), step=0.25)
    canvas.line(theme.NIGHT, tops[side.near[0]], tops[side.near[1]], 0.035)


def _strut(canvas: WorldCanvas, base: Point, top: Point, length: float) -> None:
    x, low, high = base[0], base[1], top[1]
    edge, core = theme.RED if at_limit(length) else theme.INK, strut_color(length)
    if canvas.angle:
        canvas.box(edge, x - _STRUT, low, x + _STRUT, high)
        canvas.box(core, x - _STRUT_CORE, low, x + _STRUT_CORE, high - 0.02)
    else:
        left, row = canvas.at(x - _STRUT, high)
        post = _post(canvas.ink(edge), canvas.ink(core), canvas.scale)
        canvas.surface.blit(post, (round(left), round(row)), (0, 0, post.width, round((high - low) * canvas.scale)))
    if at_limit(length):
        canvas.disc(theme.RED, (x, high), 0.1)


@lru_cache(maxsize=128)
def _post(edge: theme.Color, core: theme.Color, scale: float) -> Surface:
    """An upright strut at full stroke, to be cut to length. Thin fills take far longer than one copy."""
    post = Surface((round(2 * _STRUT * scale) | 1, ceil((RIDE_HEIGHT + STROKE) * scale) + 1))
    post.fill(edge)
    wall = round((_STRUT - _STRUT_CORE) * scale)
    post.fill(core, (wall, round(0.02 * scale), post.width - 2 * wall, post.height))
    return post


def _wheel(hub: WorldCanvas, side: Side, distance: float) -> None:
    if side.from_side:
        hub.moved(0, 0, -distance / _WHEEL % (tau / 4)).stamp(WHEEL, step=6)
    else:
        hub.stamp(TIRE)


def _dashes(width: int, scale: float) -> Surface:
    line = Surface((width, 1), pygame.SRCALPHA)
    for x in range(0, width, max(4, round(scale / 4))):
        line.fill(theme.NIGHT, (x, 0, max(2, round(scale / 8)), 1))
    return line


def paint_section(canvas: WorldCanvas, rect: Rect, sim: Ugv, side: Side, fall: float = 0.0) -> None:
    """`fall` is how far a tipped vehicle has gone over, in radians about the wheels that still touch."""
    paint_ground(canvas, rect, sim, side)
    if fall:
        rightward = sim.stability.nearest_edge == side.edges[1]
        corner = side.near[rightward]
        x, y = side.across(corner), sim.stance.contacts[corner] - sim.stance.chassis.height
        canvas = canvas.moved(x, y, -fall if rightward else fall).moved(-x, -y)
    else:
        level = canvas.at(0, sum(y for _, y in points(sim, side, sim.stance.tops)) / 4)[1]
        canvas.surface.blit(_dashes(rect.width, canvas.scale), (rect.left, round(level)))
    paint_vehicle(canvas, sim, side)
