"""The four courses: their ground, barriers, cones, boost pads and starting places."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from crewcart.sims.drive.track import Point, Track

GRASS_FRICTION, GRASS_ROLLING = 0.45, 0.12
BARRIER_RADIUS = 0.6
CONE_RADIUS = 0.3
BOOST_HALF_LENGTH, BOOST_HALF_WIDTH = 3.0, 1.7
LANE_WIDTH = 8.0  # ice on its left half, tarmac on its right
ICE_SPAN = (-12.0, 400.0)
STOP_BOX = (90.0, 100.0)
STOP_HALF_WIDTH = 2.0
_ICE_WIDTH = LANE_WIDTH / 2
_GRID_BACK = 4.0


class Boost(NamedTuple):
    distance: float
    left: float


@dataclass(frozen=True, eq=False)
class Course:
    name: str
    starts: tuple[Point, ...]  # for each seat; all head east
    track: Track | None = None
    cones: tuple[Point, ...] = ()
    boosts: tuple[Boost, ...] = ()
    barriers: tuple[tuple[Point, Point], ...] = ()

    def is_ice(self, x: float, y: float) -> bool:
        if self.name != "split" or not ICE_SPAN[0] <= x <= ICE_SPAN[1]:
            return False
        lowest, highest = self.starts[-1][1], self.starts[0][1] + _ICE_WIDTH
        return lowest < y < highest and (y - lowest) % LANE_WIDTH < _ICE_WIDTH


@cache
def course_of(name: str, cars: int) -> Course:
    if name == "circuit":
        corners = [(112, 0, 24), (130, 80, 21), (72, 80, 20), (46, 36, 19), (0, 36, 19), (-26, 80, 22)]
        track = Track([*corners, (-98, 80, 30), (-98, 0, 22)], half_width=6.5, verge=4.5)
        cones: list[tuple[float, float]] = [
            (112, 7.4),
            (178, 7.4),
            (228, 7.4),
            (274, -7.4),
            (318, -7.4),
            (366, 7.4),
            (492, 7.4),
        ]
        return _closed(name, cars, track, cones, (Boost(236, -3.6), Boost(404, -3.6), Boost(552, 3.6)))
    if name == "drift":
        track = Track([(72, 0, 27), (72, 86, 26), (0, 34, 32), (-72, 86, 26), (-72, 0, 27)], half_width=10, verge=4)
        return _closed(name, cars, track, [(66, 10.8), (126, 10.8), (212, -10.8), (298, 10.8), (358, 10.8)], ())
    if name == "split":
        starts = tuple((0.0, -LANE_WIDTH * index) for index in range(cars))
        return Course(name, starts, cones=tuple((x, y - 2.3) for _, y in starts for x in range(10, 101, 10)))
    return Course(name, tuple((0.0, -6.0 * index) for index in range(cars)))


def _closed(name: str, cars: int, track: Track, apexes: list[tuple[float, float]], boosts: tuple[Boost, ...]) -> Course:
    starts = tuple((-_GRID_BACK, ((cars - 1) / 2 - index) * 3.1) for index in range(cars))
    cones = tuple(track.at(distance + step).beside(left) for distance, left in apexes for step in (-4, 0, 4))
    barriers: list[tuple[Point, Point]] = []
    for side in (1, -1):
        line = track.outline(side * (track.barrier + BARRIER_RADIUS))
        barriers += zip(line, [*line[1:], line[0]], strict=True)
    return Course(name, starts, track, tuple(dict.fromkeys(cones)), boosts, tuple(barriers))
