"""Vector pictures in meters, kept as pixels at each zoom step and angle that is asked for."""

import math
from dataclasses import dataclass

import pygame
from pygame import Surface

from ui import theme
from ui.draw import sprites

Point = tuple[float, float]
INK = theme.hex_code(theme.INK)
EDGE, THIN = f'stroke="{INK}" stroke-width="4"', f'stroke="{INK}" stroke-width="3"'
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


def _rendered(picture: Art, scale: float) -> Surface:
    image = sprites.sprite(picture.document, picture.width * scale, picture.height * scale)
    if picture.under is None:
        return image
    whole = _rendered(picture.under, scale).copy()
    whole.blit(image)
    return whole


def pixels_of(
    picture: Art, scale: float, degrees: float = 0, mirrored: bool = False, alpha: int = 255, pale: float = 0.0
) -> Surface:
    """Do not draw on the result: it is shared."""

    def make() -> Surface:
        if not (degrees or mirrored or alpha < 255 or pale):
            # Shrinking a larger rendering is several times quicker than rendering afresh at every step of a zoom.
            larger = _RENDER_STEP ** math.ceil(math.log(scale, _RENDER_STEP))
            size = round(picture.width * scale) or 1, round(picture.height * scale) or 1
            return pygame.transform.smoothscale(_rendered(picture, larger), size)
        image = pygame.transform.flip(pixels_of(picture, scale), mirrored, False)
        if pale:
            image.fill(theme.mix(theme.WHITE, theme.BLACK, pale), special_flags=pygame.BLEND_RGB_MULT)
            image.fill(theme.mix(theme.BLACK, theme.PAPER, pale), special_flags=pygame.BLEND_RGB_ADD)
        if degrees:
            image = pygame.transform.rotozoom(image, degrees, 1)
        image.set_alpha(alpha)
        return image

    return sprites.kept((picture, scale, degrees, mirrored, alpha, pale), make)
