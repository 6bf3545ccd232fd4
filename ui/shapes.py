"""Smooth-edged shapes, in pixels."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2
from pygame.typing import Point

from ui.theme import Color

_SUPERSAMPLE = 4


@lru_cache(maxsize=512)
def _disc(radius: int, color: Color, alpha: int, width: int) -> Surface:
    big = Surface((2 * radius * _SUPERSAMPLE,) * 2, pygame.SRCALPHA)
    big.fill((*color, 0))
    pygame.draw.circle(big, (*color, alpha), big.get_rect().center, radius * _SUPERSAMPLE, width * _SUPERSAMPLE)
    return pygame.transform.smoothscale(big, (2 * radius, 2 * radius))


def fill(surface: Surface, color: Color, area: tuple[int, int, int, int] | Rect) -> None:
    # Surface.fill moves an area that starts left of or above the surface instead of cropping it.
    surface.fill(color, surface.get_clip().clip(area))


def rounded(surface: Surface, color: Color, rect: Rect, radius: int, *, width: int = 0, alpha: int = 255) -> None:
    """A rounded rectangle, or with `width` its outline."""
    x, y, w, h = rect
    if w <= 0 or h <= 0:
        return
    r = max(0, min(radius, w // 2, h // 2))
    if alpha < 255:
        surface.blit(_translucent(w, h, r, color, width, alpha), rect)
        return
    if r:
        disc = _disc(r, color, 255, min(width, r))
        surface.blit(disc, (x, y), (0, 0, r, r))
        surface.blit(disc, (x + w - r, y), (r, 0, r, r))
        surface.blit(disc, (x, y + h - r), (0, r, r, r))
        surface.blit(disc, (x + w - r, y + h - r), (r, r, r, r))
    fill(surface, color, (x + r, y, w - 2 * r, width or r))
    fill(surface, color, (x + r, y + h - (width or r), w - 2 * r, width or r))
    fill(surface, color, (x, y + r, width or w, h - 2 * r))
    if width:
        fill(surface, color, (x + w - width, y + r, width, h - 2 * r))


@lru_cache(maxsize=64)
def _translucent(w: int, h: int, radius: int, color: Color, width: int, alpha: int) -> Surface:
    image = Surface((w, h), pygame.SRCALPHA)
    rounded(image, color, image.get_rect(), radius, width=width)
    image.set_alpha(alpha)
    return image


def circle(surface: Surface, color: Color, center: Point, radius: float, *, width: int = 0, alpha: int = 255) -> None:
    r = max(1, round(radius))
    if r > 100 and alpha == 255:
        pygame.draw.aacircle(surface, color, center, r, width)
    else:
        surface.blit(_disc(r, color, alpha, min(width, r)), (round(center[0]) - r, round(center[1]) - r))


def polygon(surface: Surface, color: Color, points: Sequence[Point]) -> None:
    snapped = [(round(point[0]), round(point[1])) for point in points]
    if len(snapped) == 4:
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = snapped
        if (ax, by, cx, dy) == (bx, cy, dx, ay) or (ay, bx, cy, dx) == (by, cx, dy, ax):  # an upright rectangle
            fill(surface, color, (min(ax, cx), min(ay, cy), abs(cx - ax) + 1, abs(cy - ay) + 1))
            return
    pygame.draw.polygon(surface, color, snapped)
    pygame.draw.aalines(surface, color, True, snapped)


def line(surface: Surface, color: Color, start: Point, end: Point, width: float = 1, *, caps: bool = False) -> None:
    pygame.draw.aaline(surface, color, start, end, max(1, round(width)))
    if caps:
        circle(surface, color, start, width / 2)
        circle(surface, color, end, width / 2)


def dashed_line(surface: Surface, color: Color, start: Point, end: Point, width: float, dash: float) -> None:
    origin = Vector2(start)
    length = origin.distance_to(end)
    along = 0.0
    while along < length:
        tip = min(along + dash, length)
        _bar(surface, color, origin.lerp(end, along / length), origin.lerp(end, tip / length), width)
        along += 1.7 * max(dash, 1)


def _bar(surface: Surface, color: Color, start: Vector2, end: Vector2, width: float) -> None:
    if width < 3 or start == end:
        line(surface, color, start, end, width)
        return
    if start.y == end.y or start.x == end.x:
        across, down = (0, (width - 1) / 2) if start.y == end.y else ((width - 1) / 2, 0)
        left, top = round(min(start.x, end.x) - across), round(min(start.y, end.y) - down)
        right, bottom = round(max(start.x, end.x) + across), round(max(start.y, end.y) + down)
        fill(surface, color, (left, top, right - left + 1, bottom - top + 1))
        return
    side = (end - start).normalize().rotate(90) * (width - 1) / 2
    polygon(surface, color, [start + side, end + side, end - side, start - side])


def arrow(
    surface: Surface,
    color: Color,
    start: Point,
    end: Point,
    width: float,
    *,
    dashed: bool = False,
    halo: Color | None = None,
) -> None:
    """The tip lands exactly on `end`, so the length is to scale; a short arrow gets a short head."""
    tail, tip = Vector2(start), Vector2(end)
    length = tail.distance_to(tip)
    if length < 0.5:
        return
    forward = (tip - tail) / length
    neck = tip - forward * min(2 * width, length * 0.7)
    barb = forward.rotate(90) * 1.4 * width
    head = [tip, neck + barb, neck - barb]
    if halo is not None:
        _bar(surface, halo, tail, neck, width * 1.6)
        behind = neck - forward * 0.3 * width
        polygon(surface, halo, [tip + forward * 0.5 * width, behind + 1.4 * barb, behind - 1.4 * barb])
    if dashed:
        dashed_line(surface, color, tail, neck, width, 1.3 * width)
    else:
        _bar(surface, color, tail, neck, width)
    polygon(surface, color, head)


_SEAT_OUTLINES = {
    2: ((0, -1.1), (1.1, 0.85), (-1.1, 0.85)),
    3: ((-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)),
    4: ((0, -1.2), (1.2, 0), (0, 1.2), (-1.2, 0)),
}


@lru_cache(maxsize=128)
def _seat_image(seat: int, radius: int, color: Color) -> Surface:
    half = round(radius * 1.25)
    big = Surface((2 * half * _SUPERSAMPLE,) * 2, pygame.SRCALPHA)
    big.fill((*color, 0))
    center, reach = Vector2(big.get_rect().center), radius * _SUPERSAMPLE
    if seat in _SEAT_OUTLINES:
        pygame.draw.polygon(big, color, [center + Vector2(corner) * reach for corner in _SEAT_OUTLINES[seat]])
    else:
        pygame.draw.circle(big, color, center, reach)
    return pygame.transform.smoothscale(big, (2 * half, 2 * half))


def seat_shape(surface: Surface, color: Color, seat: int, center: Point, radius: float) -> None:
    """The seat's circle, triangle, square or diamond."""
    image = _seat_image(seat, max(1, round(radius)), color)
    surface.blit(image, image.get_rect(center=(round(center[0]), round(center[1]))))


@lru_cache(maxsize=6)
def gradient(size: tuple[int, int], *stops: Color) -> Surface:
    """An opaque top-to-bottom blend through evenly spaced colors."""
    strip = Surface((1, len(stops)))
    for index, color in enumerate(stops):
        strip.set_at((0, index), color)
    return pygame.transform.scale(pygame.transform.smoothscale(strip, (1, size[1])), size)
