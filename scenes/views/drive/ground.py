"""The ground as cached tiles at a few zoom levels, with tire marks painted into them.

At rest on a level, a frame's ground is one screen of plain blits. Between levels, the coarser one is stretched;
until its tiles are ready, the finer one is shrunk.
"""

import math
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from crewcart.sims.drive.track import Point
from scenes.views.drive.scenery import Scenery
from scenes.views.tiles import OPENING_FRAMES, Cell, Pixel, cells_in
from ui.theme import Color

_WIDE, _TALL = 383, 160  # a tile's pixels: few enough to paint one within a frame
_MOST_SHRUNK = 1.4
_STRIP = 96  # rows
_KEPT_FRAMES = 10  # for which a tile that is no longer wanted is left alone
_RESTING_FRAMES = 2  # before looking ahead again, once nothing is missing
_MOST_MARKS = 6_000
_MARK_CELL = 16.0  # meters
_MARK_WIDTH = 0.3
_MARK_REACH = 2.5  # no mark strays further than this from its start


class Mark(NamedTuple):
    start: Point
    end: Point
    color: Color


@dataclass(slots=True)
class _Tile:
    image: Surface
    fresh: list[Mark]  # not painted into it yet
    wanted: int = 0  # the last frame that needed it, or expected to


class Ground:
    def __init__(self, scenery: Scenery) -> None:
        self._scenery = scenery
        self._tiles: dict[tuple[float, Cell], _Tile] = {}
        self._scales: set[float] = set()
        self._marks: dict[tuple[int, int], list[Mark]] = defaultdict(list)
        self._mark_count = 0
        self._spare: Surface | None = None
        self._level = 0.0  # of the tiles last shown
        self._frames = 0
        self._rests_until = OPENING_FRAMES

    def add_mark(self, mark: Mark) -> None:
        (x0, y0), (x1, y1), _ = mark
        if self._mark_count == _MOST_MARKS:  # tiles keep the old marks until they are painted afresh
            self._marks.clear()
            self._mark_count = 0
        self._mark_count += 1
        self._marks[int(x0 // _MARK_CELL), int(y0 // _MARK_CELL)].append(mark)
        for scale in self._scales:
            for column in {math.floor(x0 * scale / _WIDE), math.floor(x1 * scale / _WIDE)}:
                for row in {math.floor(-y0 * scale / _TALL), math.floor(-y1 * scale / _TALL)}:
                    if (tile := self._tiles.get((scale, (column, row)))) and len(tile.fresh) < _MOST_MARKS // 10:
                        tile.fresh.append(mark)

    def draw(self, surface: Surface, origin: Point, scale: float, level: float) -> None:
        """`origin` is the pixel of the map's (0, 0), and `level` the scale of the tiles, at most `scale`."""
        self._frames += 1
        if level < scale < self._level <= _MOST_SHRUNK * scale:  # zooming out, and the finer tiles can still serve
            ready = self._paint_next(*_seen(surface, origin, level / scale), level)
            level = level if ready else self._level
        self._level = level
        area, corner = _seen(surface, origin, level / scale)
        if scale == level:
            surface.fblits(self._placed(area, corner, level))
        else:
            self._stretch(surface, area, corner, level)

    def prepare(self, area: Rect, origin: Point, level: float) -> None:
        """Paint one of the tiles that will be wanted soon, so that no one frame has to paint them all."""
        if self._frames > self._rests_until and self._paint_next(area, (round(origin[0]), round(origin[1])), level):
            self._rests_until = self._frames + _RESTING_FRAMES

    def _placed(self, area: Rect, corner: Pixel, level: float) -> list[tuple[Surface, Pixel]]:
        x, y = corner
        cells = cells_in(area.move(-x, -y), _WIDE, _TALL)
        return [(self._tile(level, cell), (x + cell[0] * _WIDE, y + cell[1] * _TALL)) for cell in cells]

    def _stretch(self, surface: Surface, area: Rect, corner: Pixel, level: float) -> None:
        """A strip at a time, through a picture small enough to stay in the processor's cache."""
        factor = area.height / surface.height
        for top in range(0, surface.height, _STRIP):
            strip = Rect(0, top, surface.width, min(_STRIP, surface.height - top))
            first = round(top * factor)
            source = Rect(0, 0, area.width, max(1, round(strip.bottom * factor) - first))
            if self._spare is None or not self._spare.get_rect().contains(source):
                self._spare = Surface((round(source.width * 1.2) | 1, 2 * source.height), 0, surface)
            picture = self._spare.subsurface(source)
            picture.fblits(self._placed(source, (corner[0], corner[1] - first), level))
            pygame.transform.scale(picture, strip.size, surface.subsurface(strip))

    def _paint_next(self, area: Rect, corner: Pixel, level: float) -> bool:
        """The missing tile nearest to the middle. Returns whether all are now ready."""
        area = area.move(-corner[0], -corner[1])

        def remoteness(cell: Cell) -> float:
            across, down = (cell[0] + 0.5) * _WIDE - area.centerx, (cell[1] + 0.5) * _TALL - area.centery
            return max(abs(across) / area.width, abs(down) / area.height)

        missing = []
        for cell in cells_in(area, _WIDE, _TALL):
            if tile := self._tiles.get((level, cell)):
                tile.wanted = self._frames
            else:
                missing.append(cell)
        if missing:
            self._tile(level, min(missing, key=remoteness))
        return len(missing) <= 1

    def _tile(self, scale: float, cell: Cell) -> Surface:
        key, left, top = (scale, cell), cell[0] * _WIDE, cell[1] * _TALL
        if (tile := self._tiles.get(key)) is None:
            image = self._canvas()
            self._scenery.paint(image, left, top, scale)
            self._scales.add(scale)
            columns = _mark_cells(left / scale, (left + _WIDE) / scale)
            rows = _mark_cells(-(top + _TALL) / scale, -top / scale)
            marks = [mark for x in columns for y in rows for mark in self._marks.get((x, y), ())]
            tile = self._tiles[key] = _Tile(image, marks)
        tile.wanted = self._frames
        if tile.fresh:
            paint_marks(tile.image, tile.fresh, left, top, scale)
            tile.fresh.clear()
        return tile.image

    def _canvas(self) -> Surface:
        """That of a tile left behind, if there is one: fresh memory costs as much as the painting."""
        oldest = min(self._tiles, key=lambda key: self._tiles[key].wanted, default=None)
        if oldest and self._tiles[oldest].wanted < self._frames - _KEPT_FRAMES:
            return self._tiles.pop(oldest).image
        return Surface((_WIDE, _TALL))


def paint_marks(surface: Surface, marks: list[Mark], left: int, top: int, scale: float) -> None:
    width = max(1, round(_MARK_WIDTH * scale))
    for (x0, y0), (x1, y1), color in marks:
        start, end = (x0 * scale - left, -y0 * scale - top), (x1 * scale - left, -y1 * scale - top)
        pygame.draw.line(surface, color, start, end, width)


def _mark_cells(low: float, high: float) -> range:
    return range(int((low - _MARK_REACH) // _MARK_CELL), int((high + _MARK_REACH) // _MARK_CELL) + 1)


def _seen(surface: Surface, origin: Point, factor: float) -> tuple[Rect, Pixel]:
    """The surface's area and the origin, among tiles whose scale is `factor` times the screen's."""
    area = Rect(0, 0, max(1, round(surface.width * factor)), max(1, round(surface.height * factor)))
    return area, (round(origin[0] * factor), round(origin[1] * factor))
