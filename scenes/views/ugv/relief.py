"""The height field as a shaded map with contours, painted in tiles that are kept."""

import random
from math import hypot

import numpy as np
import pygame
from pygame import Rect, Surface

from crewcart.sims.ugv.ground import Ground
from crewcart.sims.ugv.struts import STROKE, TRACK, WHEELBASE
from scenes.views.canvas import WorldCanvas
from scenes.views.tiles import OPENING_FRAMES, Cell, cells_in
from ui.theme import rgb

TOO_STEEP = STROKE / hypot(WHEELBASE / 2, TRACK / 2)  # the slope at which, on the worst heading, a strut runs out
_SAMPLES = 80
_REPAINTS = 3  # tiles a frame, so that a dragged slider stays smooth
_TINTS = np.array([rgb(code) for code in ("#6FA98A", "#8DBE86", "#B5CF8C", "#DCD79B", "#E6C999")], dtype=float)
_RAMP = np.stack([np.interp(np.linspace(0, 4, 256), range(5), band) for band in _TINTS.T]).astype(np.float32)
_HATCH = np.array(rgb("#B5532F"), dtype=np.float32)[:, None, None]
_STRIPES = np.where(np.add.outer(np.arange(_SAMPLES), np.arange(_SAMPLES)) % 8 < 2, 0.42, 0.1).astype(np.float32)
_TUFT, _PETALS = rgb("#5E9468"), (rgb("#FFFDF8"), rgb("#F7D35C"))


def _shaded(ground: Ground, left: float, top: float, meters: float) -> Surface:
    step = meters / _SAMPLES
    offsets = (np.arange(_SAMPLES + 2) - 0.5) * step
    xs, zs = left + offsets, top - offsets
    bumps = np.zeros((_SAMPLES + 2,) * 2)
    if ground.waves:
        # sin(u + v) splits into products, so a tile is one small matrix product.
        amplitude, along_x, along_z, phase = np.array(ground.waves).T
        east, north = np.exp(1j * (np.outer(xs, along_x) + phase)) * amplitude, np.exp(1j * np.outer(zs, along_z))
        bumps += np.hstack([east.imag, east.real]) @ np.vstack([north.real.T, north.imag.T])
    for mound in ground.mounds:
        if hypot(mound.x - left, mound.z - top) < 3.5 * mound.radius + 1.5 * meters:
            bell_x, bell_z = (np.exp(-((gap / mound.radius) ** 2)) for gap in (xs - mound.x, zs - mound.z))
            bumps += mound.height * np.outer(bell_x, bell_z)
    heights = bumps + ground.rise_x * xs[:, None] + ground.rise_z * zs
    east_slope = ((heights[2:, 1:-1] - heights[:-2, 1:-1]) / (2 * step)).astype(np.float32)
    north_slope = ((heights[1:-1, :-2] - heights[1:-1, 2:]) / (2 * step)).astype(np.float32)
    steepness = np.sqrt(east_slope**2 + north_slope**2) + 1e-4
    light = 1 + 0.3 * (east_slope - north_slope) / np.sqrt(1 + 2 * steepness**2)  # the sun is in the northwest
    interval = 0.25 if step < 0.085 else 0.5
    levels = heights[1:-1, 1:-1] / interval
    to_contour = np.abs((levels - np.floor(levels)).astype(np.float32) - 0.5) * interval / (steepness * step)
    light *= 1 - 0.15 * np.clip(1.1 - to_contour, 0, 1)
    # Red, green and blue are whole planes: numpy is slow along an axis of three.
    colors = _RAMP.take((127.5 + 127 * np.tanh(bumps[1:-1, 1:-1].astype(np.float32) / 2.2)).astype(np.intp), axis=1)
    if steepness.max() > TOO_STEEP:
        colors += (_HATCH - colors) * (np.clip((steepness - TOO_STEEP) * 60, 0, 1) * _STRIPES)
    return pygame.surfarray.make_surface(np.minimum(colors * light, 255).astype(np.uint8).transpose(1, 2, 0))


def _tile(ground: Ground, column: int, row: int, pixels: int, scale: float) -> Surface:
    meters = pixels / scale
    image = pygame.transform.smoothscale(_shaded(ground, column * meters, -row * meters, meters), (pixels, pixels))
    draw = random.Random(column * 7919 + row)
    for _ in range(3):
        canvas = WorldCanvas.on(image, (draw.uniform(0.1, 0.9) * pixels, draw.uniform(0.1, 0.9) * pixels), scale)
        if draw.random() < 0.6:
            for lean in (-0.13, 0, 0.13):
                canvas.line(_TUFT, (lean / 3, 0), (lean, 0.22), 0.04)
        else:
            for x, y in ((0, 0), (0.2, 0.1), (0.05, 0.24)):
                canvas.disc(draw.choice(_PETALS), (x, y), 0.055)
    return image


class Relief:
    def __init__(self) -> None:
        self._tiles: dict[Cell, Surface] = {}
        self._look: tuple[int, float] | None = None  # the tiles' pixels and scale
        self._ground: Ground | None = None
        self._outdated: list[Cell] = []  # tiles in sight that show an earlier ground, in the order of their turns
        self._frames = 0

    @property
    def behind(self) -> bool:
        return bool(self._outdated)

    def paint(self, canvas: WorldCanvas, rect: Rect, ground: Ground, pixels: int) -> None:
        """`canvas` is at the map's origin, on a whole pixel. Tiles are `pixels` wide."""
        left, top = map(round, canvas.origin)
        area = rect.move(-left, -top)
        shown, nearby = (cells_in(each, pixels, pixels) for each in (area, area.inflate(2 * pixels, 2 * pixels)))
        if self._look != (pixels, canvas.scale):
            self._look, self._tiles, self._outdated = (pixels, canvas.scale), {}, []
        if ground != self._ground:
            self._ground = ground
            self._keep(shown)
            self._outdated += [cell for cell in self._tiles if cell not in self._outdated]
        elif len(self._tiles) > 3 * len(nearby):
            self._keep(nearby)
        due, self._outdated = self._outdated[:_REPAINTS], self._outdated[_REPAINTS:]
        due += [cell for cell in shown if cell not in self._tiles]
        self._frames += 1
        if not due and self._frames > OPENING_FRAMES:
            # One tile just out of sight, so that a whole row of them never falls due in a single frame.
            due = [cell for cell in nearby if cell not in self._tiles][:1]
        for cell in due:
            self._tiles[cell] = _tile(ground, *cell, pixels, canvas.scale)
        canvas.surface.fblits([(self._tiles[x, y], (left + x * pixels, top + y * pixels)) for x, y in shown])

    def _keep(self, cells: list[Cell]) -> None:
        self._tiles = {cell: self._tiles[cell] for cell in cells if cell in self._tiles}
        self._outdated = [cell for cell in self._outdated if cell in self._tiles]
