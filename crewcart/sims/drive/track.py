"""A closed track: a polygon with rounded corners, as stations along its center line."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

Point = tuple[float, float]
_SPACING = 3.0


@dataclass(frozen=True, slots=True)
class Station:
    x: float
    y: float
    cos: float  # of the direction of travel
    sin: float
    distance: float  # from the start line
    curvature: float  # 1/m, left positive

    def beside(self, left: float, ahead: float = 0.0) -> Point:
        return self.x - self.sin * left + self.cos * ahead, self.y + self.cos * left + self.sin * ahead

    @property
    def heading(self) -> float:
        return math.atan2(self.sin, self.cos)


class Track:
    """It starts at the origin heading east, and passes `corners` (x, y, radius) in order."""

    def __init__(self, corners: Sequence[tuple[float, float, float]], half_width: float, verge: float) -> None:
        self.half_width = half_width
        self.barrier = half_width + verge  # from the center line to a barrier's face
        self.stations: list[Station] = []
        self.length = 0.0
        x = y = heading = 0.0
        for (corner_x, corner_y, radius), after in zip(corners, [*corners[1:], (0.0, 0.0, 0.0)], strict=True):
            turn = math.remainder(math.atan2(after[1] - corner_y, after[0] - corner_x) - heading, math.tau)
            straight = math.hypot(corner_x - x, corner_y - y) - radius * math.tan(abs(turn) / 2)
            x, y, heading = self._lay(x, y, heading, straight, 0.0)
            x, y, heading = self._lay(x, y, heading, radius * abs(turn), math.copysign(1 / radius, turn))
        self._lay(x, y, heading, math.hypot(x, y), 0.0)

    def _lay(self, x: float, y: float, heading: float, length: float, curvature: float) -> tuple[float, float, float]:
        count = math.ceil(length / _SPACING)
        step = length / count
        chord = 2 * math.sin(step * curvature / 2) / curvature if curvature else step
        for _ in range(count):
            self.stations.append(Station(x, y, math.cos(heading), math.sin(heading), self.length, curvature))
            middle = heading + step * curvature / 2
            x, y, heading = x + chord * math.cos(middle), y + chord * math.sin(middle), heading + step * curvature
            self.length += step
        return x, y, heading

    def station(self, index: int) -> Station:
        return self.stations[index % len(self.stations)]

    def at(self, distance: float) -> Station:
        """The station nearest to that distance from the start line."""
        return min(self.stations, key=lambda station: abs(math.remainder(station.distance - distance, self.length)))

    def locate(self, index: int, x: float, y: float) -> tuple[int, float, float]:
        """Walk from station `index` to the last one before a point: its index, the distance, and the offset left.

        The index and the distance go on counting over laps, and back.
        """
        stations, count = self.stations, len(self.stations)
        for _ in range(count):
            here, ahead = stations[index % count], stations[(index + 1) % count]
            past = (x - here.x) * here.cos + (y - here.y) * here.sin
            short = (ahead.x - x) * ahead.cos + (ahead.y - y) * ahead.sin
            if short <= 0.0:
                index += 1
            elif past < 0.0:
                index -= 1
            else:
                break
        part = past / (past + short or 1.0)
        left = (y - here.y) * here.cos - (x - here.x) * here.sin
        left += part * ((y - ahead.y) * ahead.cos - (x - ahead.x) * ahead.sin - left)
        step = (ahead.distance - here.distance) % self.length
        return index, index // count * self.length + here.distance + part * step, left

    def outline(self, left: float) -> list[Point]:
        """The closed line that runs that far left of the center, with no needless points on the straights."""
        return [
            station.beside(left)
            for index, station in enumerate(self.stations)
            if station.curvature or self.stations[index - 1].curvature
        ]
