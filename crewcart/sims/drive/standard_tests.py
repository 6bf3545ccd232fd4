"""The four standard tests. Each measures what the car really does, whoever or whatever is driving it.

Five keys cannot hold a steady turn, so under keys a test driver takes over the parts that need a fine touch.
"""

import math
import statistics
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from crewcart.core.channels import Channel
from crewcart.core.commands import Command, Cue, Plan
from crewcart.core.translation import tr_later
from crewcart.core.world import GRAVITY, TICK, TICK_RATE, ticks_in
from crewcart.sims.drive import robot
from crewcart.sims.drive.driver import Habits
from crewcart.sims.drive.readings import net_force
from crewcart.sims.drive.spec import Spec
from crewcart.sims.drive.state import Car, Entrant, Trial

HUNDRED = 100 / 3.6  # m/s
_AT_REST = 0.001  # m/s
_PLOT_TICKS = 6
_MOST_POINTS = 2000  # bounds a state that is copied twenty times a second
Point = tuple[float, float]


class Line(NamedTuple):
    """A straight line on a test's plot, which shows how the metric was read off."""

    label: str
    start: Point
    end: Point


class StandardTest(ABC):
    metric: Channel
    plot_x: Channel
    plot_y: Channel
    graphed: tuple[str, ...]
    method: str
    worked_plan: Plan
    no_result = tr_later("The test ended without a result.")
    is_scatter = False  # its points are separate readings, not a curve
    needs_stiffness = False  # its result means nothing without a tire that is linear at small slip

    def assist(self, trial: Trial, entrant: Entrant, habits: Habits, spec: Spec) -> None:  # noqa: B027
        """Before each tick under keys: the test driver's part."""

    def measure(self, trial: Trial, car: Car, spec: Spec, tick: int) -> bool:
        """After the tick that brought the clock to `tick`. Returns whether the test is over."""
        over = self._measure(trial, car, spec, tick)
        trial.speed, trial.yaw_rate = car.ground_speed, car.turning
        return over or car.overturned

    @abstractmethod
    def _measure(self, trial: Trial, car: Car, spec: Spec, tick: int) -> bool: ...

    def result(self, trial: Trial) -> float | None:
        return trial.result

    def lines(self, trial: Trial) -> Sequence[Line]:
        return ()


def _press(seconds: float, key: str) -> Cue:
    return Cue(ticks_in(seconds), Command(1, key, 1.0))


def _plot(trial: Trial, x: float, y: float) -> None:
    if len(trial.points) < _MOST_POINTS:
        trial.points.append((x, y))


def _share_of_tick(before: float, after: float, level: float) -> float:
    """How far through a step a value that changed evenly passed `level`."""
    return (level - before) / (after - before)


class Skidpad(StandardTest):
    """δ = L/R + K·a/g in a steady turn. K, the understeer gradient, is the slope of δ − L/R over a/g."""

    RADIUS = 40.0
    LINEAR = (0.1, 0.3)  # g
    metric = Channel("understeer_gradient", tr_later("Understeer gradient"), "deg/g")
    plot_x = Channel("a", tr_later("Side acceleration"), "g")
    plot_y = Channel("extra", tr_later("Steering beyond L/R"), "deg")
    graphed = ("speed", "a_side", "steer_angle", "roll")
    method = tr_later(
        "A slow car needs the steering angle L/R: its wheelbase over the turn's radius. The understeer gradient is "
        "the extra steering for each g, fitted from 0.1 to 0.3 g. Below 0 the car oversteers."
    )
    worked_plan = (_press(0, "up"),)
    no_result = tr_later(
        "There is no understeer gradient: the car did not corner steadily through the range from 0.1 to 0.3 g."
    )
    needs_stiffness = True
    is_scatter = True
    _GAINS = (0.4, 0.7)  # m/s² through the linear range, and after it
    _OFF_COURSE, _OFF_PACE = 4.0, 1.5  # m and m/s; either means that the car can do no more

    def assist(self, trial: Trial, entrant: Entrant, habits: Habits, spec: Spec) -> None:
        """It steers round the circle. Up gains speed gently, and with no key the speed holds."""
        speed, driver = entrant.car.ground_speed, entrant.driver
        if trial.cruise is None or driver.brake or driver.direction < 0:
            trial.cruise = speed
        else:
            gain = self._GAINS[speed**2 / self.RADIUS > 1.1 * self.LINEAR[1] * GRAVITY]
            trial.cruise += gain * TICK * driver.throttle
            robot.hold_speed(entrant, spec, trial.cruise)
        robot.hold_gear(entrant, spec)
        robot.follow_circle(entrant, habits, spec, self.RADIUS)

    def _measure(self, trial: Trial, car: Car, spec: Spec, tick: int) -> bool:
        if tick % (4 * _PLOT_TICKS) == 0 and car.speed > 1.0:
            forward, right = (force / spec.mass / GRAVITY for force in net_force(car))
            yaw_acceleration = (car.turning - trial.yaw_rate) * TICK_RATE
            centripetal = -car.speed * car.turning / GRAVITY
            circling = math.isclose(right, centripetal, rel_tol=0.05, abs_tol=0.005) and abs(right) > 0.02
            if circling and abs(yaw_acceleration) < 0.05 and abs(forward) < 0.15:
                extra = car.steer_angle + math.atan(spec.steering_base * car.turning / car.speed)
                _plot(trial, abs(right), math.degrees(extra) * math.copysign(1, right))
        # Only the test driver is held to the circle. A plan may steer any path.
        outside = robot.outside_circle(car.x, car.y, self.RADIUS)
        return trial.cruise is not None and (
            abs(outside) > self._OFF_COURSE or trial.cruise - car.speed > self._OFF_PACE
        )

    def _fit(self, trial: Trial) -> statistics.LinearRegression | None:
        low, high = self.LINEAR
        xs, ys = [x for x, _ in trial.points if low <= x <= high], [y for x, y in trial.points if low <= x <= high]
        return statistics.linear_regression(xs, ys) if xs and max(xs) - min(xs) >= (high - low) / 2 else None

    def result(self, trial: Trial) -> float | None:
        fit = self._fit(trial)
        return None if fit is None else fit.slope

    def lines(self, trial: Trial) -> Sequence[Line]:
        if (fit := self._fit(trial)) is None:
            return ()
        end = max(x for x, _ in trial.points)
        return (Line(tr_later("Fit from 0.1 to 0.3 g"), (0.0, fit.intercept), (end, fit.intercept + fit.slope * end)),)


class StepSteer(StandardTest):
    """The time from half of a sudden steering input until the yaw rate first reaches 90% of its steady value."""

    ANGLE = math.radians(1.5)
    _USUAL_SPEED = 80 / 3.6
    _SECONDS = 3
    metric = Channel("yaw_rise_time", tr_later("Yaw rise time"), "s", 3, signed=False)
    plot_x = Channel("t", tr_later("Time since the steering moved"), "s")
    plot_y = Channel("yaw_rate", tr_later("Yaw rate into the turn"), "deg/s")
    graphed = ("speed", "yaw_rate", "steer_angle", "a_side")
    method = tr_later(
        "The steering jumps to a new angle and stays there for 3 s. The rise time runs from half of that jump until "
        "the yaw rate first reaches 90% of its steady value. A shorter time feels more direct."
    )
    worked_plan = (_press(0, "up"), _press(1, "right"))
    no_result = tr_later("There is no rise time: the steering and the yaw rate did not settle within 3 s.")
    needs_stiffness = True

    def assist(self, trial: Trial, entrant: Entrant, habits: Habits, spec: Spec) -> None:
        """It holds the starting speed, or reaches 80 km/h from rest. A tap of left or right makes the step."""
        speed, driver = entrant.car.speed, entrant.driver
        if trial.cruise is None:
            trial.cruise, trial.settling_ticks = (speed, 0) if speed > 1.0 else (self._USUAL_SPEED, ticks_in(2))
        if trial.settling_ticks and speed > 0.98 * trial.cruise:
            trial.settling_ticks -= 1
        if not driver.brake:
            robot.hold_speed(entrant, spec, trial.cruise)
        if not trial.step and abs(driver.steer) > 0.5:
            trial.step = math.copysign(1, driver.steer)
        robot.hold_steering(entrant, habits, spec, 0.0 if trial.settling_ticks else trial.step * self.ANGLE)

    def _measure(self, trial: Trial, car: Car, spec: Spec, tick: int) -> bool:
        if trial.began is None:
            if abs(car.steer_angle) < 1e-6:
                return False
            trial.began, trial.points, trial.steer_angles = (tick - 1) / TICK_RATE, [(0.0, 0.0)], [0.0]
        trial.steer_angles.append(car.steer_angle)
        way = math.copysign(1, trial.steer_angles[1])
        trial.points.append((len(trial.points) / TICK_RATE, -math.degrees(car.turning) * way))
        if len(trial.points) <= self._SECONDS * TICK_RATE:
            return False
        rates, angles = [rate for _, rate in trial.points], trial.steer_angles
        if _has_settled(rates) and _has_settled(angles):
            trial.result = _time_to(rates, 0.9) - self._half_steered(trial)
        return True

    @staticmethod
    def _half_steered(trial: Trial) -> float:
        """An angle acts through the tick before the instant at which it is read, so it is half a tick older."""
        return _time_to(trial.steer_angles, 0.5) - TICK / 2

    def lines(self, trial: Trial) -> Sequence[Line]:
        if trial.result is None:
            return ()
        level, start = 0.9 * trial.points[-1][1], self._half_steered(trial)
        return (Line(tr_later("Rise time, at 90% of the steady rate"), (start, level), (start + trial.result, level)),)


def _has_settled(values: Sequence[float]) -> bool:
    """To within 2% through the last half second."""
    last = values[-ticks_in(0.5) :]
    return max(last) - min(last) < 0.02 * abs(last[-1]) and abs(last[-1]) > 1e-6


def _time_to(values: Sequence[float], share: float) -> float:
    """When values a tick apart, which start at 0, first reach that share of the last."""
    steps = enumerate(pairwise(value / values[-1] for value in values))
    return next((index + _share_of_tick(*pair, share)) * TICK for index, pair in steps if pair[1] >= share)


class Braking(StandardTest):
    metric = Channel("stopping_distance", tr_later("Stopping distance"), "m", 1, signed=False)
    plot_x = Channel("d", tr_later("Distance from 100 km/h"), "m")
    plot_y = Channel("v", tr_later("Speed"), "km/h")
    graphed = ("speed", "a_forward", "load_fl", "slip_fl")
    method = tr_later(
        "The distance runs from the last moment at 100 km/h until the car stops. At a steady deceleration a it is v² "
        "/ (2·a), so the last 50 km/h take only a quarter of it."
    )
    worked_plan = (_press(0, "down"),)
    no_result = tr_later("There is no stopping distance: the car did not come to a stop from 100 km/h.")

    def assist(self, trial: Trial, entrant: Entrant, habits: Habits, spec: Spec) -> None:
        """If the car has yet to reach 100 km/h, it gets there before it brakes. It never backs up."""
        driver = entrant.driver
        driver.direction, driver.throttle, driver.brake = 1, driver.keys["up"], driver.keys["down"]
        if driver.brake and trial.began is None and entrant.car.ground_speed < HUNDRED:
            driver.throttle, driver.brake = 1.0, 0.0

    def _measure(self, trial: Trial, car: Car, spec: Spec, tick: int) -> bool:
        speed, before = car.ground_speed, trial.speed
        if speed >= HUNDRED:
            trial.began, trial.points = None, []
        elif before >= HUNDRED:
            left = (1 - _share_of_tick(before, speed, HUNDRED)) * TICK
            trial.began, trial.traveled = tick / TICK_RATE - left, (HUNDRED + speed) / 2 * left
            trial.points = [(0.0, 100.0)]
        elif trial.began is not None:
            trial.traveled += (before + speed) / 2 * TICK
            if speed < _AT_REST or before < min(speed, 0.1):  # or it has passed through rest within the tick
                trial.result = trial.traveled
            if tick % _PLOT_TICKS == 0 or trial.result is not None:
                _plot(trial, trial.traveled, 3.6 * speed)
        return trial.result is not None


class Launch(StandardTest):
    metric = Channel("time_to_100", tr_later("Time to 100 km/h"), "s", signed=False)
    plot_x = Channel("t", tr_later("Time since rest"), "s")
    plot_y = Channel("v", tr_later("Speed"), "km/h")
    graphed = ("speed", "a_forward", "rpm", "slip_rl")
    method = tr_later(
        "The time runs from the last moment at rest until the car reaches 100 km/h. The slope is the acceleration: "
        "the driven tires' grip limits it at first, and the engine later."
    )
    worked_plan = (_press(0, "up"),)
    no_result = tr_later("There is no time: the car did not reach 100 km/h from rest.")

    def _measure(self, trial: Trial, car: Car, spec: Spec, tick: int) -> bool:
        speed, before, now = car.ground_speed, trial.speed, tick / TICK_RATE
        if before < _AT_REST or car.speed < 0.0:
            trial.began, trial.points = now - TICK, [(0.0, 0.0)]
        if trial.began is None:
            return speed >= HUNDRED
        if speed >= HUNDRED:
            trial.result = now - (1 - _share_of_tick(before, speed, HUNDRED)) * TICK - trial.began
            _plot(trial, trial.result, 100.0)
        elif tick % _PLOT_TICKS == 0:
            _plot(trial, now - trial.began, 3.6 * speed)
        return trial.result is not None


TESTS: Mapping[str, StandardTest] = {
    "skidpad": Skidpad(),
    "step-steer": StepSteer(),
    "braking": Braking(),
    "launch": Launch(),
}
