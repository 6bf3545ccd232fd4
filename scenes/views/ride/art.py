"""The parts of one corner, drawn in pixels. `unit` is the tire's radius."""

import math
from functools import cache, lru_cache

import pygame
from pygame import Rect, Surface

from ui import shapes, theme
from ui.charts.force_style import FORCE_COLORS
from ui.draw.sprites import sprite, svg
from ui.theme import Color, hex_code, mix, rgb

BACKDROP = rgb("#CFE4EE")
COLORS = {"A": theme.BLUE, "B": theme.ORANGE}
SKY = (rgb("#A9D6EE"), rgb("#D9E9E6"), rgb("#F3EBD3"))
SPRING, DAMPER, TIRE = FORCE_COLORS["spring"], FORCE_COLORS["resistance"], FORCE_COLORS["normal"]
BODY_SIZE = (3.5, 1.5)  # in units
RIM = 0.46
SEAT = 2.35  # the spring's foot, above the road at rest
_APART, _CYLINDER = 0.45, 0.8  # the spring's and the damper's distance from the middle, and the cylinder's length
_COIL_STEP = 1.25
_STEEL = rgb("#C9D2DB")
_WHEEL = svg(
    100,
    100,
    '<circle cx="50" cy="50" r="49" fill="#E9EEF2"/><circle cx="50" cy="50" r="38" fill="#B4C0CC"/>'
    '<circle cx="50" cy="50" r="13" fill="#1B2A3A"/>',
)
_TIRE = svg(
    100,
    100,
    '<circle cx="50" cy="50" r="49.5" fill="#1B2A3A"/><circle cx="50" cy="50" r="43" fill="#33465A"/>',
)


@cache
def _car(color: Color) -> str:
    paint, shade = hex_code(color), hex_code(mix(color, theme.INK, 0.35))
    return svg(
        210,
        90,
        f'<path d="M4 52 Q4 40 16 38 L30 36 L48 8 Q52 2 60 2 L122 2 Q130 2 135 8 L160 35 L192 41 Q206 44 206 58 '
        f'L206 80 L4 80 Z" fill="{paint}"/>'
        '<path d="M42 35 L57 11 Q58 9 62 9 L88 9 L88 35 Z M95 9 L120 9 Q125 9 128 13 L148 35 L95 35 Z" fill="#E3F2FA"/>'
        '<circle cx="113" cy="26" r="8.5" fill="#E0A878"/><circle cx="117" cy="26" r="1.3" fill="#1B2A3A"/>'
        '<path d="M104 23 A9 9 0 0 1 122 21 L128 22 L128 24 Z" fill="#F0B429"/>'
        f'<rect x="0" y="77" width="210" height="13" rx="6" fill="{shade}"/>'
        '<rect x="193" y="50" width="13" height="11" rx="4" fill="#FFE9A8"/>'
        '<rect x="4" y="49" width="8" height="12" rx="3" fill="#FFD0C0"/>',
    )


def body(surface: Surface, color: Color, x: float, underside: float, unit: float) -> Rect:
    image = sprite(_car(color), BODY_SIZE[0] * unit, BODY_SIZE[1] * unit)
    rect = image.get_rect(midbottom=(round(x), round(underside)))
    surface.blit(image, rect)
    return rect


def _disc(surface: Surface, document: str, x: float, y: float, radius: float) -> None:
    image = sprite(document, 2 * radius, 2 * radius)
    surface.blit(image, image.get_rect(center=(round(x), round(y))))


def tire(surface: Surface, x: float, ground: float, hub: float, unit: float) -> None:
    """It stays on the road, and its spring shows how far the wheel has sunk into it."""
    _disc(surface, _TIRE, x, ground - unit, unit)
    spring = _spring(theme.GOLD, max(2, round(ground - hub - 0.9 * RIM * unit)), round(0.2 * unit), turns=2)
    surface.blit(spring, spring.get_rect(midbottom=(round(x), round(ground))))


def wheel(surface: Surface, x: float, hub: float, unit: float, turned: float = 0.0) -> None:
    _disc(surface, _WHEEL, x, hub, RIM * unit)
    for bolt in range(5):
        angle = turned + bolt * math.tau / 5
        at = (x + 0.24 * unit * math.cos(angle), hub + 0.24 * unit * math.sin(angle))
        shapes.circle(surface, theme.NIGHT, at, 0.05 * unit)


@lru_cache(maxsize=256)
def _spring(color: Color, length: int, reach: int, turns: int) -> Surface:
    """Squeezed from one of a few longer ones, since drawing each length afresh would take a good part of a frame."""
    drawn, bends, wire = math.ceil(_COIL_STEP ** math.ceil(math.log(length, _COIL_STEP))), 2 * turns, max(2, reach / 3)
    x = reach + math.ceil(wire)
    points = " ".join(f"{x + reach * (-1) ** n},{drawn * (n + 0.5) / bends:.1f}" for n in range(bends))
    coil = (
        f'<polyline points="{x},0 {points} {x},{drawn}" fill="none" stroke="{hex_code(color)}" '
        f'stroke-width="{wire:.1f}" stroke-linejoin="round" stroke-linecap="round"/>'
    )
    return pygame.transform.smoothscale(sprite(svg(2 * x, drawn, coil), 2 * x, drawn), (2 * x, length))


def _block(color: Color, x: float, top: float, bottom: float, width: float) -> str:
    return (
        f'<rect x="{x - width / 2:.1f}" y="{top:.1f}" width="{width:.1f}" height="{bottom - top:.1f}" '
        f'rx="{min(width, bottom - top) / 4:.1f}" fill="{hex_code(color)}"/>'
    )


@lru_cache(maxsize=4)
def _carrier(unit: int) -> Surface:
    """What moves with the wheel: the damper's cylinder, the seat, and the stem down to the hub."""
    width, seat = round(1.6 * unit), round(_CYLINDER * unit)
    x, height = width / 2, seat + round((SEAT - 1) * unit)
    parts = (
        _block(DAMPER, x + _APART * unit, 0, seat, 0.34 * unit),
        _block(mix(DAMPER, theme.INK, 0.4), x + _APART * unit, 0, 0.12 * unit, 0.4 * unit),
        _block(_STEEL, x, seat, height, 0.16 * unit),
        _block(theme.MUTED, x, seat - 0.04 * unit, seat + 0.1 * unit, 1.5 * unit),
    )
    return sprite(svg(width, height, "".join(parts)), width, height)


def strut(surface: Surface, x: float, underside: float, seat: float, unit: float) -> None:
    """Spring and damper side by side, from the body down to a seat that the wheel carries."""
    top, length, rod = round(underside), max(2, round(seat) - round(underside)), max(1, round(0.09 * unit))
    spring, carrier = _spring(SPRING, length, round(0.24 * unit), turns=4), _carrier(round(unit))
    surface.blit(spring, spring.get_rect(midtop=(round(x - _APART * unit), top)))
    shapes.fill(surface, theme.MUTED, (round(x + _APART * unit - rod / 2), top, rod, length))
    surface.blit(carrier, carrier.get_rect(midtop=(round(x), top + length - round(_CYLINDER * round(unit)))))


@lru_cache(maxsize=2)
def backdrop(size: tuple[int, int], horizon: int, floor: int) -> Surface:
    """Sky, pale hills, and the ground from `floor` down."""
    width, height = size
    picture = Surface(size)
    picture.fill(SKY[-1])
    picture.blit(shapes.gradient((width, max(2, horizon)), *SKY))
    for color, rise, waves in ((rgb("#CBDFDF"), 0.3, 1.3), (rgb("#C2DAC8"), 0.14, 2.1)):
        ridge = [
            (width * n / 60, horizon * (1 - rise * (1 + 0.3 * math.sin(math.tau * waves * (n / 60 + rise)))))
            for n in range(61)
        ]
        shapes.polygon(picture, color, [*ridge, (width, height), (0, height)])
    picture.fill(theme.NIGHT, (0, floor, width, height))
    return picture
