"""Each course's still picture, as flat shapes in meters that can be painted at any scale."""

import math
import random
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from crewcart.core.translation import localized, tr_later
from crewcart.sims.drive import courses
from crewcart.sims.drive.courses import Course
from crewcart.sims.drive.track import Point, Track
from ui import shapes, theme
from ui.draw import fonts
from ui.theme import Color, mix, rgb

TARMAC = rgb("#5E6976")
GRASS = rgb("#9CCB7C")
ICE = rgb("#D3ECF7")
PAINT = rgb("#F4F4EE")
_MOWN = rgb("#94C474")
_VERGE = rgb("#B4D98F")
_SHADE = rgb("#7BAA68")
_SLAB = mix(TARMAC, PAINT, 0.04)
_GRID = mix(TARMAC, PAINT, 0.13)
_KERB = rgb("#D9483B")
_SAND = rgb("#EBDDB0")
_WATER = rgb("#7CC0DC")
_LEAVES = (rgb("#3F8F5F"), rgb("#4E9F62"), rgb("#2F7F5B"), rgb("#D9A441"))
_CARGO = (rgb("#D9785B"), rgb("#5C94B8"), rgb("#E4BC5A"), rgb("#7FA88C"), rgb("#A98BB8"))
_SQUARE = 10  # meters between the pad's lines, and across a mown stripe


class Shape(NamedTuple):
    """A polygon; with `size`, a disc of that radius at its one point; with `text` too, lettering that tall."""

    color: Color
    points: Sequence[Point]
    size: float = 0.0
    text: str = ""


class Scenery:
    def __init__(self, course: Course, boosts: bool) -> None:
        self.paved = course.track is None
        if course.track is not None:
            self._shapes = [*_surroundings(course.track), *_road(course.track)]
            for distance, left in course.boosts if boosts else ():
                self._shapes += _boost_pad(course.track, distance, left)
        else:
            self._shapes = list(_lanes(course) if course.name == "split" else _skid_pad())
        self._boxes = np.array([_bounds(shape) for shape in self._shapes]).T.copy()

    def paint(self, surface: Surface, left: int, top: int, scale: float) -> None:
        """Fill `surface`, whose corner is at those pixels of the whole picture. The origin is pixel (0, 0)."""
        self._paint_base(surface, left, top, scale)
        west, south, east, north = self._boxes
        across = (east >= (left - 2) / scale) & (west <= (left + surface.width + 2) / scale)
        down = (south <= (2 - top) / scale) & (north >= -(top + surface.height + 2) / scale)
        for index in np.flatnonzero(across & down).tolist():
            color, points, size, text = self._shapes[index]
            pixels = [(round(x * scale) - left, round(-y * scale) - top) for x, y in points]
            if text:
                image = fonts.rendered(localized(text), max(4, round(size * scale)), True, color, None)
                surface.blit(image, image.get_rect(center=pixels[0]))
            elif size:
                pygame.draw.aacircle(surface, color, pixels[0], max(1.0, size * scale))
            else:
                pygame.draw.polygon(surface, color, pixels)
                pygame.draw.aalines(surface, color, True, pixels)

    def _paint_base(self, surface: Surface, left: int, top: int, scale: float) -> None:
        shapes.fill(surface, TARMAC if self.paved else GRASS, surface.get_rect())
        step = _SQUARE * scale
        rows = range(math.floor(top / step), math.ceil((top + surface.height) / step))
        for column in range(math.floor(left / step), math.ceil((left + surface.width) / step)):
            x, width = round(column * step) - left, round((column + 1) * step) - round(column * step)
            if not self.paved and column % 2:
                shapes.fill(surface, _MOWN, (x, 0, width, surface.height))
            for row in rows if self.paved else ():
                _paint_slab(surface, Rect(x, round(row * step) - top, width, math.ceil(step)), column, row)


def _paint_slab(surface: Surface, rect: Rect, column: int, row: int) -> None:
    """One square of the endless pad, with grit that makes speed visible."""
    if (column + row) % 2:
        shapes.fill(surface, _SLAB, rect)
    joint = max(1, rect.width // 90)
    shapes.fill(surface, _GRID, (*rect.topleft, joint, rect.height))
    shapes.fill(surface, _GRID, (*rect.topleft, rect.width, joint))
    if rect.width > 90:
        for speck in range(1, 8):
            across, down = (hash((column, row, speck, axis)) % 89 + 5 for axis in (0, 1))
            at = (rect.x + across * rect.width // 100, rect.y + down * rect.height // 100)
            shapes.circle(surface, _GRID, at, rect.width / 80)


@cache
def scenery_of(course: Course, *, boosts: bool = False) -> Scenery:
    return Scenery(course, boosts)


def _bounds(shape: Shape) -> tuple[float, float, float, float]:
    xs, ys = zip(*shape.points, strict=True)
    reach = shape.size * max(1, len(shape.text))
    return min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach


def _box(color: Color, x: float, y: float, width: float, height: float) -> Shape:
    return Shape(color, ((x, y), (x + width, y), (x + width, y + height), (x, y + height)))


def _strip(color: Color, track: Track, first: int, last: int, left: float, right: float, shift: float = 0) -> Shape:
    stations = [track.station(index) for index in range(first, last + 1)]
    points = [station.beside(left) for station in stations] + [station.beside(right) for station in stations[::-1]]
    return Shape(color, [(x + shift, y - shift) for x, y in points])


def _band(color: Color, track: Track, left: float, right: float, shift: float = 0) -> Iterator[Shape]:
    for first in range(0, len(track.stations), 6):
        yield _strip(color, track, first, first + 6, left, right, shift)


def _road(track: Track) -> Iterator[Shape]:
    half, wall, thick = track.half_width, track.barrier, 2 * courses.BARRIER_RADIUS
    yield from _band(_VERGE, track, wall, -wall)
    yield from _band(PAINT, track, half, -half)
    yield from _band(TARMAC, track, half - 0.3, 0.3 - half)
    chance = random.Random(1)
    for index, station in enumerate(track.stations):
        if station.curvature:
            for side in (1, -1):
                yield _strip(_KERB if index % 2 else PAINT, track, index, index + 1, side * half, side * (half - 0.9))
        if index % 3 == 0:
            yield _strip(mix(TARMAC, PAINT, 0.35), track, index, index + 1, 0.08, -0.08)
        for _ in range(2):
            spot = station.beside(chance.uniform(1.5 - half, half - 1.5), chance.uniform(0, 3))
            yield Shape(mix(TARMAC, chance.choice((PAINT, theme.INK)), 0.1), (spot,), chance.uniform(0.08, 0.18))
    for side in (1, -1):
        yield from _band(_SHADE, track, side * wall, side * (wall + thick), 0.4)
        yield from _band(PAINT, track, side * wall, side * (wall + thick))
        for index in range(0, len(track.stations), 2):
            yield _strip(theme.NIGHT, track, index, index + 1, side * wall, side * (wall + thick))
    squares = round(2 * half / 0.9)
    for row in range(squares):
        for column in range(3):
            size = 2 * half / squares
            yield _box(theme.INK if (row + column) % 2 else PAINT, (column - 1) * size, row * size - half, size, size)
    yield from (_chevron(mix(TARMAC, PAINT, 0.35), (x, 0), 0, 2.2) for x in (14, 36))


def _turned(origin: Point, heading: float, points: Sequence[Point]) -> list[Point]:
    cos, sin = math.cos(heading), math.sin(heading)
    return [(origin[0] + x * cos - y * sin, origin[1] + x * sin + y * cos) for x, y in points]


def _chevron(color: Color, at: Point, heading: float, size: float) -> Shape:
    outline = ((0.7, 0), (0, 1), (-0.6, 1), (0.1, 0), (-0.6, -1), (0, -1))
    return Shape(color, _turned(at, heading, [(x * size, y * size) for x, y in outline]))


def _boost_pad(track: Track, distance: float, left: float) -> Iterator[Shape]:
    station = track.at(distance)
    ahead, long, wide = distance - station.distance, courses.BOOST_HALF_LENGTH, courses.BOOST_HALF_WIDTH
    outline = ((long, wide), (-long, wide), (-long, -wide), (long, -wide))
    yield Shape(theme.INK, _turned(station.beside(left, ahead), station.heading, outline))
    for step in (-1.8, 0, 1.8):
        yield _chevron(theme.GOLD, station.beside(left, ahead + step), station.heading, 1.3)


def _surroundings(track: Track) -> Iterator[Shape]:
    """A quay to the south, with a grandstand and stacked containers, and trees wherever there is room."""
    chance = random.Random(2)
    edge = -track.barrier - 3
    yield _box(_SAND, -400, edge - 17, 800, 17)
    yield _box(_WATER, -400, edge - 200, 800, 183)
    yield _box(theme.NIGHT, -400, edge - 17.6, 800, 0.6)
    for _ in range(150):
        x, y = chance.uniform(-220, 240), edge - chance.uniform(20, 70)
        yield _box(mix(_WATER, PAINT, 0.4), x, y, chance.uniform(2, 5), 0.25)
    yield _box(mix(_SAND, theme.INK, 0.18), -25.3, edge - 10.7, 52, 10)
    yield _box(theme.NIGHT, -26, edge - 10, 52, 10)
    for row in range(5):
        yield _box(mix(theme.NIGHT, PAINT, 0.25 + 0.08 * row), -25.5, edge - 1.9 - row * 1.9, 51, 1.4)
        for place in range(40):
            if chance.random() < 0.7:
                fan = (-24.6 + place * 1.26, edge - 1.2 - row * 1.9)
                yield Shape(chance.choice((*theme.SEAT_COLORS.values(), theme.GOLD, PAINT)), (fan,), 0.45)
    for x in map(float, (*range(-150, -40, 14), *range(36, 160, 14))):
        for row in range(chance.randrange(1, 5)):
            color, y = chance.choice(_CARGO), edge - 4.5 - 3 * row
            yield _box(mix(_SAND, theme.INK, 0.18), x + 0.6, y - 0.6, 12, 2.5)
            yield _box(color, x, y, 12, 2.5)
            yield from (_box(mix(color, PAINT, 0.25), x + rib * 1.5 + 0.6, y + 0.35, 0.3, 1.8) for rib in range(8))
    line = np.array([(station.x, station.y) for station in track.stations])
    trees = []
    for _ in range(520):
        x, y, radius = chance.uniform(-190, 220), chance.uniform(edge + 8, 150), chance.uniform(1.6, 3.4)
        if np.hypot(line[:, 0] - x, line[:, 1] - y).min() > track.barrier + radius + 3:
            trees.append((x, y, radius, chance.choices(_LEAVES, (4, 4, 4, 1))[0]))
    yield from (Shape(_SHADE, ((x + 0.35 * radius, y - 0.35 * radius),), radius) for x, y, radius, _ in trees)
    for x, y, radius, color in trees:
        yield Shape(color, ((x, y),), radius)
        yield Shape(mix(color, _VERGE, 0.3), ((x - 0.22 * radius, y + 0.22 * radius),), 0.58 * radius)


def _lanes(course: Course) -> Iterator[Shape]:
    near, far = courses.STOP_BOX
    half, chance = courses.STOP_HALF_WIDTH, random.Random(3)
    start, end = courses.ICE_SPAN
    for _, y in course.starts:
        yield _box(ICE, start, y, end - start, courses.LANE_WIDTH / 2)
        for x in range(round(start) + 1, 200, 3):
            glint = _turned((x + chance.random(), y + chance.uniform(0.8, 3.2)), 0.6, ((-0.7, 0), (0.7, 0), (0, 0.12)))
            yield Shape(theme.WHITE, glint)
    for seat, (_, y) in enumerate(course.starts, 1):
        yield _box(theme.GOLD, 2.6, y - half, 0.35, 2 * half)
        yield _box(mix(ICE, theme.GOLD, 0.45), near, y, far - near, half)
        yield _box(mix(TARMAC, theme.GOLD, 0.45), near, y - half, far - near, half)
        color = theme.SEAT_COLORS[seat]
        yield from (_box(color, near, y + side - 0.12, far - near, 0.24) for side in (half, -half))
        yield from (_box(color, x - 0.12, y - half, 0.24, 2 * half) for x in (near, far))
        # Translators: painted on the road, in about seven letters at most.
        yield Shape(theme.INK, (((near + far) / 2, y),), 2.0, tr_later("STOP"))
    for x in range(0, 201, 10):
        yield Shape(PAINT, ((x, course.starts[0][1] + courses.LANE_WIDTH / 2 + 1.6),), 1.3, f"{x} m")


def _skid_pad() -> Iterator[Shape]:
    """Circles of known radius through the start, to the left."""
    for radius in (10, 20, 40):
        count = 3 * radius
        for dash in range(count):
            angles = (math.tau * dash / count, math.tau * (dash + 0.55) / count)
            corners = ((angles[0], -0.12), (angles[1], -0.12), (angles[1], 0.12), (angles[0], 0.12))
            points = [((radius + out) * math.sin(a), radius - (radius + out) * math.cos(a)) for a, out in corners]
            yield Shape(mix(TARMAC, PAINT, 0.75), points)
        yield Shape(PAINT, ((0, 2 * radius - 1.6),), 1.4, f"R = {radius} m")
    for x in range(20, 401, 20):
        yield Shape(mix(TARMAC, PAINT, 0.7), ((x, -3),), 1.3, f"{x} m")
