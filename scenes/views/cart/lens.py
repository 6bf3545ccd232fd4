"""Drawing in meters: x along the track, y upward."""

import math
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import repeat
from math import floor

import pygame
from pygame import Rect, Surface

from ui import shapes, sprites
from ui.painter import Painter
from ui.theme import Color

Point = tuple[float, float]
_RENDER_STEP = 1.6
_LARGE = 4_000  # pixels, from which run lengths repay their encoding
_ALPHA_BYTE = 3 if sys.byteorder == "little" else 0
_MADE_SOLID = bytes(range(249)) + b"\xff" * 7
_RESIZED_A_FRAME = 12_000  # pixels
_MOST_LAG = 0.065  # two zoom steps


@dataclass(frozen=True, eq=False)
class Art:
    """A picture, with its size and its center's offset from its anchor in meters. Make each only once."""

    document: str
    width: float
    height: float
    center: Point


def art(left: int, top: int, right: int, bottom: int, body: str) -> Art:
    """`body` is SVG in centimeters from the anchor, y downward, inside those bounds."""
    width, height = right - left, bottom - top
    group = f'<g transform="translate({-left} {-top})" stroke-linejoin="round" stroke-linecap="round">{body}</g>'
    center = (left + right) / 200, -(top + bottom) / 200
    return Art(sprites.svg(width, height, group), width / 100, height / 100, center)


@lru_cache(maxsize=1024)
def _upright(picture: Art, scale: float) -> Surface:
    # Shrinking a larger rendering is several times quicker than rendering afresh at every step of a zoom.
    larger = _RENDER_STEP ** math.ceil(math.log(scale, _RENDER_STEP))
    image = sprites.sprite(picture.document, picture.width * larger, picture.height * larger)
    size = round(picture.width * scale) or 1, round(picture.height * scale) or 1
    return pygame.transform.smoothscale(image, size)


@lru_cache(maxsize=1536)
def _image(picture: Art, scale: float, degrees: int, mirrored: bool, alpha: int) -> Surface:
    image = upright = _upright(picture, scale)
    if mirrored:
        image = pygame.transform.flip(image, True, False)
    if degrees:
        image = pygame.transform.rotozoom(image, degrees, 1)
    large = image.width * image.height > _LARGE
    if image is upright and (large or alpha < 255):
        image = image.copy()
    if alpha < 255:
        image.set_alpha(alpha)
    elif large:
        # Scaling rounds solid pixels down, and only solid runs are copied unblended. Start-up cannot afford numpy.
        buffer, first = image.get_buffer(), _ALPHA_BYTE
        pixels = bytearray(buffer.raw)
        pixels[first::4] = pixels[first::4].translate(_MADE_SOLID)
        buffer.write(bytes(pixels))
        del buffer
        image.set_alpha(255, pygame.RLEACCEL)
    return image


class ArtScales:
    """Lets the pictures take up a new zoom step in turn, since resizing them all in one frame would drop it."""

    def __init__(self) -> None:
        self._scales: dict[Art, float] = {}
        self._room = 0.0

    def begin_frame(self) -> None:
        self._room = _RESIZED_A_FRAME

    def of(self, picture: Art, wanted: float) -> float:
        scale = self._scales.get(picture, 0.0)
        if scale != wanted and (self._room > 0 or abs(scale / wanted - 1) > _MOST_LAG):
            self._room -= picture.width * picture.height * wanted**2
            scale = self._scales[picture] = wanted
        return scale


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

    def __init__(self, ui: Painter, scale: float, x0: float, y0: float, art: ArtScales | None = None) -> None:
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
        self._art = art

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
        scale = self._art.of(picture, self._art_scale) if self._art else self._art_scale
        image = _image(picture, scale, whole, facing < 0, alpha)
        across, up = picture.center[0] * facing, picture.center[1]
        if whole:
            across, up = turned((across, up), whole)
        x = self._x + at[0] * self.scale + across * scale - image.width / 2
        y = self._y - at[1] * self.scale - up * scale - image.height / 2
        self.surface.blit(image, (floor(x), floor(y)))
