"""Flat vector art drawn in meters, with y upward, on axes that may be moved, turned and scaled."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from math import dist, floor

import pygame
from pygame import Rect, Surface

from scenes.views.art import Art, Point, pixels_of
from ui import shapes, theme
from ui.draw import sprites
from ui.painter import Painter, Style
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


def softened(corners: tuple[Point, ...], radius: float) -> tuple[Point, ...]:
    """The outline with each corner rounded off."""
    points = []
    for index, (x, y) in enumerate(corners):
        ends = []
        for other in (corners[index - 1], corners[(index + 1) % len(corners)]):
            share = min(0.5, radius / (dist(other, (x, y)) or 1))
            ends.append(((other[0] - x) * share, (other[1] - y) * share))
        (ax, ay), (bx, by) = ends
        points += [(x + ax, y + ay), (x + (ax + bx) / 4, y + (ay + by) / 4), (x + bx, y + by)]
    return tuple(points)


class WorldCanvas:
    """The world's (0, 0) is at the pixel `origin`, `scale` is pixels a meter, and `angle` is radians counterclockwise.

    `pale` fades shapes and pictures toward paper. Under a camera that is `zooming`, nearby scales share their pictures.
    """

    def __init__(
        self, ui: Painter, origin: Point, scale: float, angle: float = 0.0, pale: float = 0.0, *, zooming: bool = False
    ) -> None:
        self.ui, self.surface = ui, ui.surface
        self.origin, self.scale, self.angle, self.pale, self.zooming = origin, scale, angle, pale, zooming
        self._cos, self._sin = math.cos(angle) * scale, math.sin(angle) * scale
        self._x, self._y = origin[0] + 0.5, origin[1] + 0.5  # so that floor rounds, at a third of the cost of round
        self._art_scale = sprites.zoom_step(scale) if zooming else max(0.1, round(scale, 1))
        self.area = ui.surface.get_clip()

    @staticmethod
    def on(image: Surface, origin: Point, scale: float, angle: float = 0.0) -> "WorldCanvas":
        """For a tile or another picture that has no text."""
        return WorldCanvas(Painter(image, Style()), origin, scale, angle)

    def moved(self, x: float, y: float, turn: float = 0.0, zoom: float = 1.0) -> "WorldCanvas":
        return WorldCanvas(
            self.ui, self.at(x, y), self.scale * zoom, self.angle + turn, self.pale, zooming=self.zooming
        )

    def faded(self, pale: float) -> "WorldCanvas":
        return WorldCanvas(self.ui, self.origin, self.scale, self.angle, pale, zooming=self.zooming)

    def at(self, x: float, y: float) -> Point:
        return self.origin[0] + x * self._cos - y * self._sin, self.origin[1] - x * self._sin - y * self._cos

    def pixel(self, x: float, y: float) -> tuple[int, int]:
        """`at`, rounded."""
        return floor(self._x + x * self._cos - y * self._sin), floor(self._y - x * self._sin - y * self._cos)

    def px(self, meters: float) -> int:
        return floor(meters * self.scale + 0.5) or 1

    def ink(self, color: Color) -> Color:
        return theme.mix(color, theme.PAPER, self.pale) if self.pale else color

    def shape(self, color: Color, corners: Sequence[Point], radius: float = 0.0) -> None:
        points = [self.pixel(x, y) for x, y in (softened(tuple(corners), radius) if radius else corners)]
        pygame.draw.polygon(self.surface, self.ink(color), points)
        pygame.draw.aalines(self.surface, self.ink(color), True, points)

    def box(self, color: Color, left: float, bottom: float, right: float, top: float, radius: float = 0.0) -> None:
        if self.angle or radius:
            self.shape(color, ((left, bottom), (right, bottom), (right, top), (left, top)), radius)
        else:
            self.fill(self.ink(color), self.rect(left, bottom, right, top))

    def line(self, color: Color, start: Point, end: Point, width: float, *, caps: bool = False) -> None:
        shapes.line(self.surface, self.ink(color), self.at(*start), self.at(*end), self.px(width), caps=caps)

    def disc(self, color: Color, center: Point, radius: float, alpha: int = 255, *, ring: float = 0.0) -> None:
        width = self.px(ring) if ring else 0
        shapes.circle(self.surface, self.ink(color), self.at(*center), radius * self.scale, width=width, alpha=alpha)

    def stamp(
        self,
        picture: Art,
        at: Point = (0, 0),
        degrees: float = 0,
        *,
        facing: int = 1,
        alpha: int = 255,
        step: float = 0.5,
    ) -> None:
        """Put the picture's anchor there, mirrored if it faces left, then turned counterclockwise about the anchor.

        Its pixels are kept for each `step` degrees of turning.
        """
        degrees += math.degrees(self.angle)
        scale = self._art_scale
        image = pixels_of(picture, scale, round(degrees / step) * step, facing < 0, alpha, self.pale)
        (x, y), (across, up) = self.at(*at), turned((picture.center[0] * facing, picture.center[1]), degrees)
        self.surface.blit(
            image, (floor(x + across * scale - image.width / 2 + 0.5), floor(y - up * scale - image.height / 2 + 0.5))
        )

    # The rest serves side-on scenery. It needs axes that are not turned, and is never pale.

    @property
    def left(self) -> float:
        """The x at the picture's left edge."""
        return (self.area.left - self.origin[0]) / self.scale

    @property
    def right(self) -> float:
        return (self.area.right - self.origin[0]) / self.scale

    def sees(self, start: float, end: float | None = None, margin: float = 2.0) -> bool:
        return start - margin < self.right and (start if end is None else end) + margin > self.left

    def every(self, step: float, start: float, end: float) -> list[float]:
        """Evenly spaced places from `start` to `end`, about `step` apart; only those in or next to the picture."""
        count = max(1, round((end - start) / step))
        gap = (end - start) / count or 1.0
        first, last = max(0, floor((self.left - start) / gap)), min(count, math.ceil((self.right - start) / gap))
        return [start + index * gap for index in range(first, last + 1)]

    def fill(self, color: Color, pixels: tuple[int, int, int, int] | Rect) -> None:
        shapes.fill(self.surface, color, pixels)

    def rect(self, left: float, bottom: float, right: float, top: float) -> Rect:
        x, y = self.pixel(left, top)
        far, low = self.pixel(right, bottom)
        return Rect(x, y, far - x, low - y)

    def post(self, color: Color, x: float, bottom: float, top: float, width: float) -> None:
        """An upright whose width in pixels does not shimmer as the camera pans."""
        scale, pixels = self.scale, self.px(width)
        left, high = floor(self._x + x * scale - pixels / 2), floor(self._y - top * scale)
        self.fill(color, (left, high, pixels, floor(self._y - bottom * scale) - high))

    def beam(self, color: Color, start: float, end: float, top: float, depth: float) -> None:
        x, y = self.pixel(start, top)
        self.fill(color, (x, y, floor(self._x + end * self.scale) - x, self.px(depth)))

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
