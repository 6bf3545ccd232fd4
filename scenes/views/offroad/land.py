"""The ground with what stands on it and lies in it, painted in tiles that are kept."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import hypot, sin

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from crewcart.sims.offroad.simulation import Offroad
from scenes.views.art import Art
from scenes.views.canvas import WorldCanvas
from scenes.views.landscape import COUNTRIES, Country
from scenes.views.offroad import props
from scenes.views.offroad.trace import Trace, every
from scenes.views.tiles import Cell, cells_in
from ui import theme
from ui.theme import Color, mix

_STRATA = ((1.1, 0.1), (2.3, 0.2), (2.55, 0.12), (4.2, 0.26))  # depth in meters, and how much darker
_EDGE_DEPTH, _ROAD_DEPTH = 0.04, 0.27
_TILE = 255  # pixels
_PIECE = 16  # samples in one polygon, whose time grows as its corners times its rows
_TRACED = 40.0  # meters that the truck may go before the ground is traced again
_TALLEST, _WIDEST = 3.7, 1.5  # meters that scenery reaches above its foot, and to either side
Pixels = NDArray[np.float64]


def chance(index: float, salt: int) -> float:
    """A fixed number from 0 to 1 for each place, so that scenery stays where it is."""
    return sin(index * 12.9898 + salt * 78.233) * 43758.5453 % 1


class Land:
    trace: Trace

    def __init__(self) -> None:
        self._key: object = None
        self._traced_at = 0.0
        self._opening = True  # nothing moves yet, so every tile can be made at once
        self._settled = False  # the ground is as it was in the last frame
        self._wanted: list[Cell] = []  # in sight, then nearby
        self._tiles: dict[Cell, Surface | None] = {}

    def follow(self, sim: Offroad, x: float, rect: Rect, scale: float) -> None:
        """Trace all that can show in `rect` while the truck is `x` along the ground."""
        key = (sim.course, *map(sim.settings.get, ("terrain", "angle", "surface")), scale, rect.size)
        same = key == self._key and self.trace.start < x < self.trace.end
        self._settled = same
        if same and abs(x - self._traced_at) < _TRACED:
            return
        if not same:
            self._tiles = {}
        reach = 1.5 * hypot(*rect.size) / scale + _TRACED + 10
        self.trace = Trace(sim.slope_at, x, x - reach, x + reach, place=self.trace.at(x) if same else (0, 0))
        self._key, self._traced_at, self._scale = key, x, scale
        self._course, self._country = sim.course, COUNTRIES[sim.settings.text("surface")]
        self._colors, self._edges = _layers(self.trace, self._country, scale)

    def paint(self, world: WorldCanvas, rect: Rect) -> None:
        """Until all the tiles in sight are ready, the ground is drawn directly."""
        left, top = round(world.origin[0]), round(world.origin[1])
        shown = rect.clip(world.surface.get_clip())
        if not shown:
            return
        area = shown.move(-left, -top)
        cells = cells_in(area, _TILE, _TILE)
        self._wanted = cells + cells_in(area.inflate(_TILE, _TILE), _TILE, _TILE)
        if self._opening:
            self._tiles, self._opening = {cell: self._tile(*cell) for cell in set(self._wanted)}, False
        if all(cell in self._tiles for cell in cells):
            placed = [(tile, (left + x * _TILE, top + y * _TILE)) for x, y in cells if (tile := self._tiles[x, y])]
            world.surface.fblits(placed)
        else:
            self._draw(world.surface.subsurface(shown), area)

    def prepare(self) -> None:
        """Paint one of the tiles that are missing, unless a slider is changing the ground."""
        if len(self._tiles) > len(self._wanted):
            self._tiles = {cell: self._tiles[cell] for cell in self._wanted if cell in self._tiles}
        for cell in self._wanted if self._settled else ():
            if cell not in self._tiles:
                self._tiles[cell] = self._tile(*cell)
                if self._tiles[cell] is not None:
                    break

    def _near(self, area: Rect) -> slice:
        return self.trace.between(area.left / self._scale - _WIDEST, area.right / self._scale + _WIDEST)

    def _tile(self, column: int, row: int) -> Surface | None:
        """None for open sky."""
        area = Rect(column * _TILE, row * _TILE, _TILE, _TILE)
        surface_ys = self._edges[0, self._near(area), 1]
        if surface_ys.min() - _TALLEST * self._scale > area.bottom:
            return None
        underground = surface_ys.max() < area.top - 1
        image = Surface(area.size, 0 if underground else pygame.SRCALPHA)
        self._draw(image, area)
        return image

    def _draw(self, image: Surface, area: Rect) -> None:
        """`area` is the image's place, in pixels from the trace's origin."""
        near = self._near(area)
        edges = self._edges[:, near] - area.topleft
        if edges[0, :, 1].max() > -1:
            along = self.trace.along[near]
            self._plant(WorldCanvas.on(image, (-area.x, -area.y), self._scale), along[0], along[-1])
        _fill_layers(image, self._colors, edges)
        self._bury(image, area, edges[0])

    def _plant(self, canvas: WorldCanvas, start: float, end: float) -> None:
        """Trees and boulders, tufts, a striped post every 10 m, and a flag at each end of the summit."""
        trace, country = self.trace, self._country
        for index in every(2.6, start - 2, end):
            foot = canvas.moved(*trace.at(2.6 * (index + 0.6 * chance(index, 2))))
            if (kind := chance(index, 1)) < 0.58:
                height = 2.0 + 0.5 * int(3 * chance(index, 3))
                foot.moved(0, 0, zoom=height).stamp(_standing(country.plant if kind < 0.42 else country.boulder))
            elif kind > 0.88:
                foot.stamp(props.GOAT if kind > 0.93 else props.SIGN)
        for index in every(0.9, start, end):
            if chance(index, 8) < 0.3 and country is not COUNTRIES["ice"]:
                canvas.moved(*trace.at(0.9 * index)).stamp(props.tuft(country))
        for index in every(10, start, end):
            canvas.moved(*trace.at(10 * index)).stamp(props.POST)
        for x, color in zip(self._course.summit, (theme.GREEN, theme.RED), strict=True) if self._course else ():
            if start <= x <= end:
                canvas.moved(*trace.at(x)).stamp(props.flag(color))

    def _bury(self, image: Surface, area: Rect, road: Pixels) -> None:
        """Stones and fossils, clear of the road."""
        things, scale = props.buried(self._country), self._scale
        spots = np.array([spot for tile in cells_in(area, _TILE, _TILE) for spot in _burials(*tile, scale)]).reshape(
            -1, 3
        )
        spots[:, :2] -= area.topleft
        road_ys = np.maximum(*(np.interp(spots[:, 0] + side * 0.6 * scale, *road.T) for side in (-1, 1)))
        for x, y, kind in spots[spots[:, 1] - 0.8 * scale > road_ys].tolist():
            WorldCanvas.on(image, (x, y), scale).stamp(things[int(kind * len(things))])


@cache
def _standing(document: str) -> Art:
    """A plant or a boulder, a meter high, with its foot a little in the ground."""
    return Art(document, 0.6, 1.0, (0.0, 0.37))


@lru_cache(maxsize=128)
def _burials(column: int, row: int, scale: float) -> list[tuple[float, float, float]]:
    """For each cell of a tile, a pixel well inside it and a chance number."""
    cells = min(5, int(_TILE / scale / 1.1))
    spots = []
    for cell in range(cells**2):
        size, index = _TILE / cells, column * 131 + row * 17 + cell / 25
        x, y = (
            _TILE * tile + size * step + 0.35 * scale + (size - 0.7 * scale) * chance(index, axis)
            for axis, (tile, step) in enumerate(zip((column, row), divmod(cell, cells), strict=True))
        )
        spots.append((x, y, chance(index, 4)))
    return spots


def _layers(trace: Trace, country: Country, scale: float) -> tuple[list[Color], Pixels]:
    """From the surface down: each layer's color, and its upper edge in pixels from the trace's origin."""
    top, up, along = trace.points, trace.normals, trace.along
    layers = [
        (theme.INK, top),
        (country.road, top - _EDGE_DEPTH * up),
        (mix(country.soil, theme.INK, 0.3), top - _ROAD_DEPTH * up),
        (country.soil, top - (_ROAD_DEPTH + 0.07) * up),
    ]
    for depth, darker in _STRATA:
        wavy = depth + 0.12 * np.sin(along * 0.9 + 2 * round(depth / 2.4)) + 0.08 * np.sin(along * 0.37 * depth)
        layers.append((mix(country.soil, theme.INK, darker), top - 0.4 * up - 1j * (wavy - 0.4)))
    edges = np.array([edge for _, edge in layers]) * scale
    return [color for color, _ in layers], np.floor(np.stack([edges.real, -edges.imag], axis=-1))


def _fill_layers(image: Surface, colors: Sequence[Color], edges: Pixels) -> None:
    """Each down to just past the next one's edge, and the last to the image's bottom."""
    # A polygon takes time for rows outside the image too, and a steep slope has thousands of those.
    margin = abs(np.diff(edges[..., 1])).max() + 4
    edges = edges.clip((-np.inf, -margin), (np.inf, image.height + margin))
    bottom = edges[-1:].copy()
    bottom[..., 1] = image.height + margin
    lowers = np.concatenate([edges[1:], bottom]) + np.array([0, 2])
    in_sight = (edges[..., 1].min(axis=1) < image.height) & (lowers[..., 1].max(axis=1) >= 0)
    for layer in np.flatnonzero(in_sight).tolist():
        upper, lower = edges[layer].tolist(), lowers[layer].tolist()
        for first in range(0, len(upper) - 1, _PIECE):
            top, foot = upper[first : first + _PIECE + 1], lower[first : first + _PIECE + 1][::-1]
            pygame.draw.polygon(image, colors[layer], top + (foot if layer + 1 < len(edges) else [foot[0], foot[-1]]))
        pygame.draw.aalines(image, colors[layer], False, upper)
