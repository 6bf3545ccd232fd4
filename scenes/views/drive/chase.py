"""The shared camera. It rests on one of a few zoom levels, so that the ground's tiles need no scaling."""

import math
from collections.abc import Container, Sequence

from pygame import Rect

from crewcart.sims.drive.rules import is_racing
from crewcart.sims.drive.state import Entrant, clamp
from crewcart.sims.drive.track import Point

LEVELS = (21.0, 15.5, 11.5, 8.4, 6.1, 4.4, 3.2)  # design pixels a meter
_ZOOM_RATE = 0.75  # e-folds a second
_PAN_RATE = 4.0
_PATIENCE = 2.0  # seconds with room to spare before zooming in
_MARGIN = 4.0  # meters kept clear around each car


def followed(standings: Sequence[Entrant], bots: Container[int]) -> list[Entrant]:
    """The cars to keep in view, the most important first. One that nobody is driving must not shrink the others."""
    racing = [entrant for entrant in standings if is_racing(entrant)]
    if people := [entrant for entrant in racing if entrant.seat not in bots]:
        return people + [entrant for entrant in racing if entrant.seat in bots]
    resting = [entrant for entrant in standings if entrant.seat not in bots and entrant.progress.finish is None]
    return resting[:1] or racing or list(standings[:1])


class Chase:
    def __init__(self) -> None:
        self.x = self.y = 0.0
        self.zoom = LEVELS[0]
        self.level = 0  # the one that the zoom is at, or heading to
        self._roomy = 0.0
        self._placed = False

    def cut(self) -> None:
        self._placed = False

    @property
    def tile_zoom(self) -> float:
        """The level at or just below the present zoom."""
        return next(level for level in LEVELS if level <= self.zoom)

    def follow(
        self, room: tuple[float, float], cars: Sequence[Point], aims: Sequence[Point], closest: int, seconds: float
    ) -> None:
        """Keep `cars` inside `room` (design pixels), centered on where they are heading. The first car matters most."""
        xs, ys = zip(*cars, *(aims if len(cars) > 1 else ()), strict=True)
        fits = min(room[0] / (max(xs) - min(xs) + 2 * _MARGIN), room[1] / (max(ys) - min(ys) + 2 * _MARGIN))
        wanted = next((index for index in range(closest, len(LEVELS)) if LEVELS[index] <= fits), len(LEVELS) - 1)
        self._roomy = self._roomy + seconds if wanted < self.level and LEVELS[self.level - 1] * 1.15 < fits else 0.0
        if wanted > self.level or not self._placed:
            self.level = wanted
        elif self._roomy > _PATIENCE:
            self.level, self._roomy = self.level - 1, 0.0
        step = math.exp(_ZOOM_RATE * seconds) if self._placed else 100.0
        self.zoom = clamp(LEVELS[self.level], self.zoom / step, self.zoom * step)
        pan = 1 - math.exp(-_PAN_RATE * seconds) if self._placed else 1.0
        center = []
        for axis, now in enumerate((self.x, self.y)):
            ahead = [aim[axis] for aim in aims]
            reach = max(0.0, room[axis] / 2 / self.zoom - _MARGIN)
            # A car that rejoins from far away comes into view as the zoom widens, and hides nobody's road meanwhile.
            now += (clamp((min(ahead) + max(ahead)) / 2, ahead[0] - reach, ahead[0] + reach) - now) * pan
            for car in reversed(cars):
                if car is cars[0] or abs(car[axis] - now) < reach + _MARGIN:
                    now = clamp(now, car[axis] - reach, car[axis] + reach)
            center.append(now)
        self.x, self.y = center
        self._placed = True

    def origin(self, stage: Rect, scale: float) -> Point:
        """The pixel of the map's (0, 0)."""
        return round(stage.centerx - self.x * scale), round(stage.centery + self.y * scale)
