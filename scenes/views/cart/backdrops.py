"""The sky and its parallax layers. They are too far away to zoom, so each is rasterized once for a window size."""

import io
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from scenes.views.cart import scenery
from scenes.views.cart.scenery import TILE, Layer
from ui import shapes, theme
from ui.draw import sprites
from ui.painter import Painter


class _Place(NamedTuple):
    sky: tuple[str, ...]  # from the top down
    light: str
    layers: Callable[[], list[Layer]]


class _Tile(NamedTuple):
    image: Surface
    top: int  # pixels above the ground


_PLACES = {
    "harbor": _Place(("#6DBFEE", "#A9DDF5", "#E6F3EC", "#FFF0CC"), scenery.sun("#FFF9DC"), scenery.harbor),
    "canyon": _Place(("#8FC9D6", "#F6DDB8", "#FFE0AC", "#FFD59A"), scenery.sun("#FFFBEA"), scenery.canyon),
    "night": _Place(("#10163A", "#27306B", "#5B56A0", "#B48AB8"), scenery.moon(), scenery.night),
}


@cache
def _layers(name: str) -> list[Layer]:
    return _PLACES[name].layers()


@lru_cache(maxsize=6)
def _tiles(name: str, width: int) -> list[_Tile]:
    return [_rasterized(layer, width) for layer in _layers(name)]


def _rasterized(layer: Layer, width: int) -> _Tile:
    document = sprites.svg(TILE, layer.top - layer.bottom, f'<g transform="translate(0 {layer.top})">{layer.body}</g>')
    # A little too wide, because the loader leaves the last column half covered, which would show as a seam.
    whole = pygame.image.load_sized_svg(io.BytesIO(document.encode()), (width + 2, width))
    image = whole.subsurface((0, 0, width, whole.height)).convert(Surface((1, 1), pygame.SRCALPHA))
    return _Tile(image, whole.height - 1 + round(layer.bottom * width / TILE))


@lru_cache(maxsize=4)
def _distance(name: str, width: int, size: tuple[int, int]) -> Surface:
    """The sky and the farthest layer, which stand still."""
    place, scale = _PLACES[name], width / TILE
    sky = shapes.gradient.__wrapped__(size, *map(theme.rgb, place.sky))  # its own, to draw on
    light = sprites.sprite(sprites.svg(200, 200, place.light), 200 * scale, 200 * scale)
    sky.blit(light, light.get_rect(center=(size[0] * 0.82, size[1] - 320 * scale)))
    farthest = _tiles(name, width)[0]
    for left in range(0, size[0], width):
        sky.blit(farthest.image, (left, size[1] - farthest.top))
    return sky


def draw_backdrop(ui: Painter, rect: Rect, name: str, x: float, seconds: float = 0.0, scale: float = 0.0) -> None:
    """Fill `rect`, whose bottom is the ground. `x` is the camera's position, and `seconds` moves the clouds."""
    if ui.style.high_contrast:
        shapes.fill(ui.surface, theme.WHITE, rect)
        return
    if rect.width <= 0 or rect.height <= 0:
        return
    scale = scale or ui.style.scale
    width = max(16, round(TILE * scale))
    with ui.clipped(rect):
        ui.surface.blit(_distance(name, width, rect.size), rect)
        for layer, (image, top) in zip(_layers(name)[1:], _tiles(name, width)[1:], strict=True):
            shift = round((x * layer.drift + seconds * layer.wind) * scale) % width
            for left in range(rect.left - shift, rect.right, width):
                ui.surface.blit(image, (left, rect.bottom - top))
