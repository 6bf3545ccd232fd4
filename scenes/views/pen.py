"""Flat vector art drawn in meters, on axes that may be turned and scaled."""

from collections.abc import Sequence
from functools import lru_cache
from math import cos, degrees, dist, sin

import pygame
from pygame import Surface

from scenes.views.art import Art, Point
from ui import shapes, theme
from ui.draw import sprites
from ui.theme import Color

INK = theme.hex_code(theme.INK)
EDGE, THIN = f'stroke="{INK}" stroke-width="4"', f'stroke="{INK}" stroke-width="3"'
_HUGE = 40_000  # pixels


@lru_cache(maxsize=256)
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


class Pen:
    """y is up, and `angle` is counterclockwise. `pale` fades every color toward paper."""

    def __init__(self, surface: Surface, origin: Point, scale: float, angle: float = 0.0, pale: float = 0.0) -> None:
        self.surface, self.origin, self.scale, self.angle, self.pale = surface, origin, scale, angle, pale
        self._cos, self._sin = cos(angle) * scale, sin(angle) * scale

    def at(self, x: float, y: float) -> Point:
        return self.origin[0] + x * self._cos - y * self._sin, self.origin[1] - x * self._sin - y * self._cos

    def moved(self, x: float, y: float, turn: float = 0.0, zoom: float = 1.0) -> "Pen":
        return Pen(self.surface, self.at(x, y), self.scale * zoom, self.angle + turn, self.pale)

    def ink(self, color: Color) -> Color:
        return theme.mix(color, theme.PAPER, self.pale) if self.pale else color

    def shape(self, color: Color, corners: Sequence[Point], radius: float = 0.0) -> None:
        (left, top), c, s, color = self.origin, self._cos, self._sin, self.ink(color)
        outline = softened(tuple(corners), radius) if radius else corners
        points = [(int(left + x * c - y * s + 0.5), int(top - x * s - y * c + 0.5)) for x, y in outline]
        pygame.draw.polygon(self.surface, color, points)
        pygame.draw.aalines(self.surface, color, True, points)

    def stamp(self, picture: Art, step: float = 0.5) -> None:
        """The picture with its anchor at the origin. It is kept for each `step` degrees of turning."""
        turn = round(degrees(self.angle) / step) * step
        kept = _huge_stamp if picture.width * picture.height * self.scale**2 > _HUGE else _small_stamp
        image = kept(picture, round(self.scale, 1), turn, self.pale)
        x, y = self.at(*picture.center)
        self.surface.blit(image, (round(x - image.width / 2), round(y - image.height / 2)))

    def box(self, color: Color, left: float, bottom: float, right: float, top: float, radius: float = 0.0) -> None:
        if not self.angle and not radius:
            (x0, y0), (x1, y1) = self.at(left, top), self.at(right, bottom)
            x, y = round(x0), round(y0)
            shapes.fill(self.surface, self.ink(color), (x, y, round(x1) - x, round(y1) - y))
            return
        self.shape(color, ((left, bottom), (right, bottom), (right, top), (left, top)), radius)

    def disc(self, color: Color, x: float, y: float, radius: float, ring: float = 0.0) -> None:
        width = max(1, round(ring * self.scale)) if ring else 0
        shapes.circle(self.surface, self.ink(color), self.at(x, y), radius * self.scale, width=width)

    def line(self, color: Color, start: Point, end: Point, width: float) -> None:
        shapes.line(self.surface, self.ink(color), self.at(*start), self.at(*end), width * self.scale)


@lru_cache(maxsize=32)
def _upright(picture: Art, scale: float, pale: float) -> Surface:
    image = sprites.sprite(picture.document, picture.width * scale, picture.height * scale)
    if pale:
        image = image.copy()
        image.fill(theme.mix(theme.WHITE, theme.BLACK, pale), special_flags=pygame.BLEND_RGB_MULT)
        image.fill(theme.mix(theme.BLACK, theme.PAPER, pale), special_flags=pygame.BLEND_RGB_ADD)
    return image


def _stamp(picture: Art, scale: float, turn: float, pale: float) -> Surface:
    if not turn:
        return _upright(picture, scale, pale)
    drawn = sprites.zoom_step(scale)  # turning resizes at no cost, so nearby scales share one rendering
    return pygame.transform.rotozoom(_upright(picture, drawn, pale), turn, scale / drawn)


_small_stamp = lru_cache(maxsize=500)(_stamp)
_huge_stamp = lru_cache(maxsize=8)(_stamp)  # few, since fresh memory for one costs half as much as turning it
