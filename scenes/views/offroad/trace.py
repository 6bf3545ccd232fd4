"""The ground's outline, traced from the model's own slope."""

from math import ceil, floor

import numpy as np
from pygame import Rect

from crewcart.sims.offroad.terrain import Slope
from scenes.views.art import Point
from scenes.views.canvas import WorldCanvas


class Trace:
    """Meters across and up, with the point at `x` lying at `place`. Samples sit on a fixed grid along the ground."""

    def __init__(
        self, slope_at: Slope, x: float, start: float, end: float, step: float = 0.5, place: Point = (0, 0)
    ) -> None:
        self.along = np.arange(floor(start / step), ceil(end / step) + 1, dtype=float) * step
        forward = np.exp(1j * np.array([slope_at(each + step / 2) for each in self.along.tolist()]))
        points = step * (np.cumsum(forward) - forward)
        self.start, self.end = start, end
        self.normals = 1j * forward
        self.points = points - np.interp(x, self.along, points) + complex(*place)
        self._known: list[complex] = self.points.tolist()
        self._first, self._step = float(self.along[0]), step

    def at(self, x: float) -> Point:
        steps = (x - self._first) / self._step
        index = min(max(int(steps), 0), len(self._known) - 2)
        point = self._known[index] + (self._known[index + 1] - self._known[index]) * (steps - index)
        return point.real, point.imag

    def between(self, left: float, right: float) -> slice:
        """The samples that span those meters across."""
        first, last = self.points.real.searchsorted((left, right)).tolist()
        return slice(max(0, min(first - 1, len(self._known) - 2)), max(2, last + 1))

    def outline(self, canvas: WorldCanvas, rect: Rect) -> list[Point]:
        """On screen, and cut to `rect`'s width."""
        (left, top), scale = canvas.origin, canvas.scale
        shown = self._known[self.between((rect.left - left) / scale, (rect.right - left) / scale)]
        return [(left + point.real * scale, top - point.imag * scale) for point in shown]


def every(spacing: float, start: float, end: float) -> range:
    """The multiples of `spacing` from `start` to `end`, by number."""
    return range(ceil(start / spacing), floor(end / spacing) + 1)
