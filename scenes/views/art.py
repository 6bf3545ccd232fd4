"""Vector pictures in meters, kept as pixels at each zoom step and angle that is asked for."""

import math
from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import Surface

from ui.draw import sprites

Point = tuple[float, float]
_RENDER_STEP = 1.6


@dataclass(frozen=True, eq=False)
class Art:
    """A picture, with its size and its center's offset from its anchor in meters. Make each only once."""

    document: str
    width: float
    height: float
    center: Point
    under: "Art | None" = None  # with the same bounds, and shared with other pictures


def art(left: int, top: int, right: int, bottom: int, body: str, under: Art | None = None) -> Art:
    """`body` is SVG in centimeters from the anchor, y downward, inside those bounds."""
    width, height = right - left, bottom - top
    group = f'<g transform="translate({-left} {-top})" stroke-linejoin="round" stroke-linecap="round">{body}</g>'
    center = (left + right) / 200, -(top + bottom) / 200
    return Art(sprites.svg(width, height, group), width / 100, height / 100, center, under)


@lru_cache(maxsize=256)
def _rendered(picture: Art, scale: float) -> Surface:
    image = sprites.sprite(picture.document, picture.width * scale, picture.height * scale)
    if picture.under is None:
        return image
    whole = _rendered(picture.under, scale).copy()
    whole.blit(image)
    return whole


@lru_cache(maxsize=1024)
def _upright(picture: Art, scale: float) -> Surface:
    # Shrinking a larger rendering is several times quicker than rendering afresh at every step of a zoom.
    larger = _RENDER_STEP ** math.ceil(math.log(scale, _RENDER_STEP))
    size = round(picture.width * scale) or 1, round(picture.height * scale) or 1
    return pygame.transform.smoothscale(_rendered(picture, larger), size)


@lru_cache(maxsize=1536)
def pixels_of(picture: Art, scale: float, degrees: int, mirrored: bool, alpha: int) -> Surface:
    image = _upright(picture, scale)
    if mirrored:
        image = pygame.transform.flip(image, True, False)
    if degrees:
        image = pygame.transform.rotozoom(image, degrees, 1)
    if alpha < 255:
        image = image.copy()
        image.set_alpha(alpha)
    return image
