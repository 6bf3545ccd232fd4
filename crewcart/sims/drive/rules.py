"""The game on each course: the ground under the wheels, laps, boosts, the drift score and the stop box."""

import math
from collections.abc import Callable, Sequence

from crewcart.core.settings import Settings
from crewcart.core.world import TICK, ticks_in
from crewcart.sims.drive import courses
from crewcart.sims.drive.spec import Spec
from crewcart.sims.drive.state import Car, Entrant, Progress, clamp, larger
from crewcart.sims.drive.track import Track

DRIFT_SECONDS = 60.0
DRIFT_ANGLE = math.radians(10)
GRACE_SECONDS = 20.0  # for the rest, once the first car has finished
CONE_PENALTY = 1.0  # seconds, on the split lane
BOOST_TICKS = ticks_in(0.25)
_BANK_TICKS = ticks_in(1.0)
_MULTIPLIER_TICKS = ticks_in(2.0)
_PARKED_TICKS = ticks_in(0.15)  # shorter than the wait before a held brake key backs up
_PENALTY_TICKS = ticks_in(1.2)
_PENALTY_SPEED = 6.0  # m/s; a slower car may need its throttle to get clear
_IDLE_TICKS, _IDLE_AT_REST_TICKS = ticks_in(3.0), ticks_in(1.0)
_SCRAPE = 0.2  # m/s lost in a tick: more than a cone takes
Emit = Callable[..., None]


def multiplier(progress: Progress) -> int:
    return min(5, 1 + progress.combo_ticks // _MULTIPLIER_TICKS)


def is_racing(entrant: Entrant) -> bool:
    """False once a car has finished, and while nobody seems to be driving it."""
    progress = entrant.progress
    patience = _IDLE_AT_REST_TICKS if progress.still_ticks else _IDLE_TICKS
    return progress.finish is None and progress.idle_ticks < patience


def _on_tarmac(car: Car) -> bool:
    return [wheel.ground for wheel in car.wheels].count(1.0) >= 2


class Rules:
    def __init__(self, course: courses.Course, spec: Spec, settings: Settings, emit: Emit) -> None:
        self.course, self._spec, self._emit = course, spec, emit
        self.laps = settings.whole("laps")
        self._ice = settings.number("ice")
        self._boost_force = spec.mass * settings.number("boost") / (BOOST_TICKS * TICK)
        self._wheel_reach = math.hypot(max(spec.to_front, spec.to_rear), spec.track / 2)

    def survey(self, entrant: Entrant) -> None:
        """Find where the car is on the course, and what each wheel stands on."""
        car, progress, track = entrant.car, entrant.progress, self.course.track
        if track is None:
            progress.distance, progress.offset = car.x, car.y - self.course.starts[entrant.seat - 1][1]
            if self.course.name == "split":
                cos, sin = math.cos(car.heading), math.sin(car.heading)
                for index, wheel in enumerate(car.wheels):
                    x, y = self._spec.corners[index]
                    on_ice = self.course.is_ice(car.x + x * cos + y * sin, car.y + x * sin - y * cos)
                    wheel.ground = self._ice if on_ice else 1.0
            return
        progress.station, progress.distance, progress.offset = track.locate(progress.station, car.x, car.y)
        if abs(progress.offset) + self._wheel_reach < track.half_width:
            for wheel in car.wheels:
                wheel.ground, wheel.rolling = 1.0, 0.0
            return
        askew = car.heading - track.station(progress.station).heading
        cos, sin = math.cos(askew), math.sin(askew)
        for wheel, (x, y) in zip(car.wheels, self._spec.corners, strict=True):
            on_grass = abs(progress.offset + x * sin - y * cos) > track.half_width
            wheel.ground, wheel.rolling = (courses.GRASS_FRICTION, courses.GRASS_ROLLING) if on_grass else (1.0, 0.0)

    def judge(self, entrant: Entrant, time: float) -> None:
        """After the tick that ends at `time`."""
        progress, track = entrant.progress, self.course.track
        before = progress.distance
        self.survey(entrant)
        driver = entrant.driver
        busy = driver.throttle or driver.brake or driver.steer or driver.handbrake
        progress.idle_ticks = 0 if busy else progress.idle_ticks + 1
        progress.top_speed = larger(progress.top_speed, entrant.car.ground_speed)
        if track is not None:
            self._boost(entrant, track, time)
        if track is not None and self.course.name == "circuit":
            self._punish_barriers(entrant, track, time)
        if progress.finish is None:
            if track is not None:
                self._time_lap(entrant, track, before, time)
            if self.course.name == "drift":
                self._score_drift(entrant, time)
            elif self.course.name == "split":
                self._park(entrant, time)
        progress.furthest = larger(progress.furthest, progress.distance)

    def standings(self, entrants: Sequence[Entrant]) -> list[Entrant]:
        """The leader first."""
        return sorted(entrants, key=self._rank)

    def place(self, entrant: Entrant, entrants: Sequence[Entrant]) -> int:
        """From 0 for the leader. Cars that are level share a place."""
        own = self._rank(entrant)
        return sum(self._rank(other) < own for other in entrants)

    def _rank(self, entrant: Entrant) -> tuple[float, float]:
        progress = entrant.progress
        if self.course.name == "drift":
            return -progress.score, 0.0
        return (math.inf, -round(progress.distance, 6)) if progress.finish is None else (progress.finish, 0.0)

    def respawn_place(self, entrant: Entrant, others: Sequence[Entrant]) -> tuple[float, float, float]:
        """On a track, the clearest spot abreast of the car; elsewhere, its start."""
        track = self.course.track
        if track is None:
            return (*self.course.starts[entrant.seat - 1], 0.0)
        station = track.station(entrant.progress.station)
        cars = [(other.car.x, other.car.y) for other in others if other is not entrant]
        spots = [station.beside(left) for left in (0.0, 3.5, -3.5)]
        x, y = max(spots, key=lambda spot: min([5.0, *(math.dist(spot, car) for car in cars)]))
        return x, y, station.heading

    def bank(self, entrant: Entrant, time: float, kept: bool = True) -> None:
        """End the drift in hand, and keep or lose its points."""
        progress = entrant.progress
        if points := round(progress.combo):
            progress.score += points * kept
            self._emit("drift" if kept else "drift_lost", time, player=entrant.seat, points=points)
        progress.combo, progress.combo_ticks = 0.0, 0

    def _punish_barriers(self, entrant: Entrant, track: Track, time: float) -> None:
        """Otherwise bouncing off the barriers would be quicker than braking for the bends."""
        car, driver = entrant.car, entrant.driver
        if driver.penalty_ticks:
            driver.penalty_ticks -= 1
        at_barrier = abs(entrant.progress.offset) + self._spec.length * 0.55 + abs(self._spec.middle) > track.barrier
        if at_barrier and car.jolt(self._spec.mass) > _SCRAPE and car.ground_speed > _PENALTY_SPEED:
            if not driver.penalty_ticks:
                self._emit("penalty", time, player=entrant.seat)
            driver.penalty_ticks = _PENALTY_TICKS

    def _boost(self, entrant: Entrant, track: Track, time: float) -> None:
        progress, lap_distance = entrant.progress, entrant.progress.distance % track.length
        on_pad = False
        for distance, left in self.course.boosts:
            if abs(lap_distance - distance) < courses.BOOST_HALF_LENGTH:
                on_pad = abs(progress.offset - left) < courses.BOOST_HALF_WIDTH + self._spec.track / 2
        if on_pad and not progress.on_boost and self._boost_force and not entrant.car.overturned:
            progress.boost_ticks = BOOST_TICKS
            self._emit("boost", time, player=entrant.seat)
        progress.on_boost = on_pad

    def spend_boost(self, progress: Progress) -> float:
        """The pad's push through the coming tick, which uses up that tick of the boost."""
        if not progress.boost_ticks:
            return 0.0
        progress.boost_ticks -= 1
        return self._boost_force

    def _time_lap(self, entrant: Entrant, track: Track, before: float, time: float) -> None:
        progress = entrant.progress
        line = (len(progress.laps) + 1) * track.length
        if progress.distance < line:
            return
        crossed = time - TICK * clamp((progress.distance - line) / (progress.distance - before or 1.0), 0.0, 1.0)
        progress.laps.append(crossed - progress.lap_began)
        progress.lap_began = crossed
        self._emit("lap", crossed, player=entrant.seat, lap=len(progress.laps), seconds=round(progress.laps[-1], 6))
        if self.course.name == "circuit" and len(progress.laps) == self.laps:
            progress.finish = crossed
            self._emit("finish", crossed, player=entrant.seat)

    def _score_drift(self, entrant: Entrant, time: float) -> None:
        """Points are degrees of slide times new meters of track, so that circling on the spot earns nothing."""
        car, progress = entrant.car, entrant.progress
        angle = abs(car.drift_angle(self._spec.to_rear))
        if progress.since_hit == 0 or car.speed < -1.0 or car.overturned:
            self.bank(entrant, time, kept=False)
        elif angle > DRIFT_ANGLE and car.ground_speed > 5 and progress.distance > progress.furthest and _on_tarmac(car):
            progress.combo_ticks += 1
            progress.calm_ticks = 0
            progress.combo += math.degrees(angle) * (progress.distance - progress.furthest) * multiplier(progress) / 4
        else:
            progress.calm_ticks += 1
            if progress.calm_ticks == _BANK_TICKS:
                self.bank(entrant, time)

    def _park(self, entrant: Entrant, time: float) -> None:
        car, progress = entrant.car, entrant.progress
        inside = courses.STOP_BOX[0] <= car.x <= courses.STOP_BOX[1] and abs(progress.offset) <= courses.STOP_HALF_WIDTH
        progress.calm_ticks = progress.calm_ticks + 1 if inside and car.ground_speed < 0.6 else 0
        if progress.calm_ticks == _PARKED_TICKS:
            progress.finish = time + CONE_PENALTY * progress.cones
            self._emit("finish", time, player=entrant.seat)
