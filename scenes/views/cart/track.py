"""The ground: the rail, its ramps and rough patches, the bumpers and the meter ruler."""

import math
from collections.abc import Sequence
from itertools import pairwise

import pygame
from pygame import Rect

from crewcart.core.numbers import MINUS
from crewcart.yard.parts import CART_HALF_LENGTH
from crewcart.yard.track import Track
from scenes.views.art import Point
from scenes.views.canvas import WorldCanvas
from scenes.views.cart import pictures
from scenes.views.cart.palette import ROUGH, Palette
from ui import shapes, theme
from ui.draw import fonts
from ui.painter import Painter
from ui.theme import Color

_RAIL = 0.09
_BED = 0.26
_STONE = 1.6  # meters long
_COURSE = 30  # design pixels high
_LABEL_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)


def ruler_height(ui: Painter) -> int:
    """Pixels from the top of the rail to the foot of the ruler."""
    return ui.px(30) + ui.text_size("0", theme.SMALL)[1]


def band(canvas: WorldCanvas, track: Track, color: Color, start: float, end: float, top: float, bottom: float) -> None:
    """A strip that follows the track, between two heights above the rail."""
    start, end = max(start, canvas.left - 1), min(end, canvas.right + 1)
    if start >= end:
        return
    for left, right in pairwise((start, *[edge for edge in track.edges if start < edge < end], end)):
        low, high = track.height(left), track.height(right)
        if low == high:
            canvas.beam(color, left, right, low + top, top - bottom)
        else:
            corners = (left, low + top), (right, high + top), (right, high + bottom), (left, low + bottom)
            shapes.polygon(canvas.surface, color, [canvas.pixel(*corner) for corner in corners])


def draw_ground(canvas: WorldCanvas, track: Track, palette: Palette) -> None:
    """Everything from the rail down."""
    start, end = canvas.left - 1, canvas.right + 1
    places = (start, *(edge for edge in track.edges if start < edge < end), end)
    outline = [canvas.pixel(x, track.height(x)) for x in places]
    lowest = max(y for _, y in outline)
    for (left, left_y), (right, right_y) in pairwise(outline):
        if left_y == right_y:
            canvas.fill(palette.ground, (left, left_y, right - left, lowest - left_y))
        else:
            corners = [(left, left_y + 2), (right, right_y + 2), (right, lowest + 2), (left, lowest + 2)]
            shapes.polygon(canvas.surface, palette.ground, corners)
    canvas.fill(palette.ground, (canvas.area.left, lowest, canvas.area.width, canvas.area.bottom - lowest))
    band(canvas, track, palette.bank, start, end, -_RAIL / 2, -_BED)
    band(canvas, track, palette.rail, start, end, 0, -_RAIL)
    band(canvas, track, theme.INK, start, end, 0.015, -0.015)
    for one, other in pairwise(places):
        if track.surface((one + other) / 2).mu_s:
            _draw_rough(canvas, track, one, other)


def draw_masonry(canvas: WorldCanvas, top: int, palette: Palette) -> None:
    """The wall under the ruler. Its joints pass by with the track, which shows the speed."""
    ui, mortar = canvas.ui, theme.mix(palette.ground, palette.bank, 0.45)
    course, joint = max(4, ui.px(_COURSE)), max(1, ui.px(2))
    stones = range(math.floor(canvas.left / _STONE), math.ceil(canvas.right / _STONE))
    for row, y in enumerate(range(top, canvas.area.bottom, course)):
        canvas.fill(mortar, (canvas.area.left, y, canvas.area.width, joint))
        canvas.bars(
            mortar, joint, course, [(canvas.pixel((stone + row % 2 / 2) * _STONE, 0)[0], y) for stone in stones]
        )


def _draw_rough(canvas: WorldCanvas, track: Track, start: float, end: float) -> None:
    """Teeth as well as a color, so that it shows in grayscale."""
    band(canvas, track, ROUGH, start, end, 0, -_BED)
    teeth = range(math.ceil(start * 5), math.floor(end * 5) + 1)
    height, slope = track.height(start), track.surface((start + end) / 2).sin
    points = [canvas.pixel(n / 5, height + (n / 5 - start) * slope - (0.2 if n % 2 else 0.02)) for n in teeth]
    if len(points) > 1:
        pygame.draw.lines(canvas.surface, theme.INK, False, points, canvas.px(0.045))


def draw_bumpers(canvas: WorldCanvas, track: Track) -> None:
    """A bumper stops the cart's center, so its pad stands half a cart beyond that mark."""
    for side, stop in zip((-1, 1), track.bumpers, strict=True):
        x = stop + side * CART_HALF_LENGTH
        if canvas.sees(x):
            canvas.stamp(pictures.BUMPER, (x, track.height(x)), facing=side)


def draw_ruler(canvas: WorldCanvas, rect: Rect, palette: Palette, avoid: Sequence[Rect] = ()) -> None:
    """`rect` is `ruler_height` tall. A number that would be cut off, or touch one of `avoid`, is left out."""
    ui = canvas.ui
    pixels = ui.font_px(theme.SMALL)
    room = fonts.text_size("−000 m", pixels, True)[0] * 1.1
    step = next((step for step in _LABEL_STEPS if step * canvas.scale >= room), _LABEL_STEPS[-1])
    minor = 1 if step <= 5 else step // 5
    top, width, long, short = rect.top + ui.px(15), max(1, ui.px(2)), ui.px(11), ui.px(6)
    every, half, below = max(2, step), width // 2, top + long + ui.px(1)
    longs: list[Point] = []
    shorts: list[Point] = []
    numbers = []
    for meter in range(math.ceil(canvas.left / minor) * minor, math.floor(canvas.right) + 1, minor):
        x = math.floor(canvas.origin[0] + 0.5 + meter * canvas.scale)
        labeled = meter % every == 0
        if not avoid or Rect(x - half, top, width, long if labeled else short).collidelist(avoid) < 0:
            (longs if labeled else shorts).append((x - half, top))
        if labeled:
            image = fonts.rendered(f"{MINUS * (meter < 0)}{abs(meter)} m", pixels, True, palette.marks)
            place = Rect(x - image.width // 2, below, image.width, image.height)
            if rect.left <= place.left and place.right <= rect.right and place.collidelist(avoid) < 0:
                numbers.append((image, place.topleft))
    canvas.bars(palette.marks, width, long, longs)
    canvas.bars(palette.marks, width, short, shorts)
    canvas.surface.fblits(numbers)
