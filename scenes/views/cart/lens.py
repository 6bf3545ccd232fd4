"""Drawing in meters: x along the track, y upward."""

import math
from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import repeat
from math import floor

import pygame
from pygame import Rect, Surface

from scenes.views.art import Art, Point, pixels_of
from ui import shapes
from ui.draw import sprites
from ui.painter import Painter
from ui.theme import Color


@lru_cache(maxsize=64)
def _bar(color: Color, width: int, height: int) -> Surface:
    bar = Surface((width, height))
    bar.fill(color)
    return bar


def turned(point: Point, degrees: float, about: Point = (0.0, 0.0)) -> Point:
    """The offset `point`, turned counterclockwise and added to `about`."""
    if not degrees:
        return about[0] + point[0], about[1] + point[1]
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return about[0] + point[0] * cos - point[1] * sin, about[1] + point[0] * sin + point[1] * cos


class Lens:
    """`scale` is pixels a meter, and the world's origin is at the pixel (`x0`, `y0`)."""

    def __init__(self, ui: Painter, scale: float, x0: float, y0: float) -> None:
        self.ui = ui
        self.surface = ui.surface
        self.fill = partial(shapes.fill, ui.surface)  # in pixels
        self.scale = scale
        self.x0 = x0
        self.y0 = y0
        self._x, self._y = x0 + 0.5, y0 + 0.5  # so that floor rounds, at a third of the cost of round
        self.area = ui.surface.get_clip()
        self.left = (self.area.left - x0) / scale
        self.right = (self.area.right - x0) / scale
        self._art_scale = sprites.zoom_step(scale)

    def at(self, x: float, y: float) -> tuple[int, int]:
        return floor(self._x + x * self.scale), floor(self._y - y * self.scale)

    def px(self, meters: float) -> int:
        return floor(meters * self.scale + 0.5) or 1

    def sees(self, start: float, end: float | None = None, margin: float = 2.0) -> bool:
        return start - margin < self.right and (start if end is None else end) + margin > self.left

    def every(self, step: float, start: float, end: float) -> list[float]:
        """Evenly spaced places from `start` to `end`, about `step` apart; only those in or next to the picture."""
        count = max(1, round((end - start) / step))
        gap = (end - start) / count or 1.0
        first, last = max(0, floor((self.left - start) / gap)), min(count, math.ceil((self.right - start) / gap))
        return [start + index * gap for index in range(first, last + 1)]

    def rect(self, left: float, bottom: float, right: float, top: float) -> Rect:
        x, y = self.at(left, top)
        far, low = self.at(right, bottom)
        return Rect(x, y, far - x, low - y)

    def box(self, color: Color, left: float, bottom: float, right: float, top: float) -> None:
        self.fill(color, self.rect(left, bottom, right, top))

    def post(self, color: Color, x: float, bottom: float, top: float, width: float) -> None:
        """An upright whose width in pixels does not shimmer as the camera pans."""
        scale, pixels = self.scale, self.px(width)
        left, high = floor(self._x + x * scale - pixels / 2), floor(self._y - top * scale)
        self.fill(color, (left, high, pixels, floor(self._y - bottom * scale) - high))

    def beam(self, color: Color, start: float, end: float, top: float, depth: float) -> None:
        x, y = self.at(start, top)
        self.fill(color, (x, y, floor(self._x + end * self.scale) - x, self.px(depth)))

    def line(self, color: Color, start: Point, end: Point, width: float, *, caps: bool = False) -> None:
        shapes.line(self.surface, color, self.at(*start), self.at(*end), self.px(width), caps=caps)

    def limb(self, start: Point, joint: Point, end: Point, *coats: tuple[Color, float]) -> None:
        """Two bones, rounded at the joint, in each coat's color and width."""
        x0, y0, scale, surface = self._x, self._y, self.scale, self.surface
        one = floor(x0 + start[0] * scale), floor(y0 - start[1] * scale)
        middle = floor(x0 + joint[0] * scale), floor(y0 - joint[1] * scale)
        other = floor(x0 + end[0] * scale), floor(y0 - end[1] * scale)
        for color, width in coats:
            pixels = floor(width * scale + 0.5) or 1
            pygame.draw.aaline(surface, color, one, middle, pixels)
            pygame.draw.aaline(surface, color, middle, other, pixels)
            pygame.draw.circle(surface, color, middle, pixels / 2)

    def posts(self, color: Color, places: Iterable[float], bottom: float, top: float, width: float) -> None:
        scale, pixels = self.scale, self.px(width)
        left, high = self._x - pixels / 2, max(self.area.top, floor(self._y - top * scale))
        self.bars(color, pixels, floor(self._y - bottom * scale) - high, [(left + x * scale, high) for x in places])

    def beams(self, color: Color, start: float, end: float, tops: Iterable[float], depth: float) -> None:
        scale = self.scale
        left, right = floor(self._x + start * scale), floor(self._x + end * scale)
        self.bars(color, right - left, self.px(depth), [(left, self._y - top * scale) for top in tops])

    def bars(self, color: Color, width: int, height: int, corners: list[Point]) -> None:
        """Copying one bar many times is quicker than filling each."""
        if width > 0 and height > 0:
            self.surface.fblits(zip(repeat(_bar(color, width, min(height, self.area.height))), corners))

    def disc(self, color: Color, center: Point, radius: float, alpha: int = 255) -> None:
        shapes.circle(self.surface, color, self.at(*center), radius * self.scale, alpha=alpha)

    def stamp(self, picture: Art, at: Point, degrees: float = 0, *, facing: int = 1, alpha: int = 255) -> None:
        """Put the picture's anchor there, mirrored if it faces left, then turned counterclockwise about the anchor."""
        whole = round(degrees) if degrees else 0
        scale = self._art_scale
        image = pixels_of(picture, scale, whole, facing < 0, alpha)
        across, up = picture.center[0] * facing, picture.center[1]
        if whole:
            across, up = turned((across, up), whole)
        x = self._x + at[0] * self.scale + across * scale - image.width / 2
        y = self._y - at[1] * self.scale - up * scale - image.height / 2
        self.surface.blit(image, (floor(x), floor(y)))
