"""The test driver's feet and hands. Like every driver here, it only works the car's inputs."""

import math

from crewcart.core.world import TICK
from crewcart.sims.drive.driver import SHIFT_WAIT, Habits, steering_range
from crewcart.sims.drive.engine import full_torque
from crewcart.sims.drive.spec import Spec
from crewcart.sims.drive.state import Entrant, clamp

_CRUISE_RATE = 4.0  # 1/s at which a wrong speed is made good
_RETURN_RATE = 1.0  # rad/s of the swing back onto the circle, which is critically damped
_STEER_RATE = 5.0  # 1/s at which a wrong curvature is made good


def hold_speed(entrant: Entrant, spec: Spec, speed: float) -> None:
    car, driver = entrant.car, entrant.driver
    force = spec.mass * _CRUISE_RATE * (speed - car.ground_speed) - car.drag_force[0]
    torque = force * spec.wheel_radius / (spec.gears[driver.gear - 1] * spec.final_drive)
    driver.throttle = clamp((torque + spec.engine_drag * car.engine) / (full_torque(spec, car.engine) or 1.0), 0.0, 1.0)


def hold_gear(entrant: Entrant, spec: Spec) -> None:
    """Keep the automatic from changing up before it must, since a change upsets a car in a turn."""
    if spec.redline / 2 < entrant.car.engine < 0.95 * spec.redline:
        entrant.driver.since_shift = min(entrant.driver.since_shift, SHIFT_WAIT // 2)


def hold_steering(entrant: Entrant, habits: Habits, spec: Spec, angle: float) -> None:
    entrant.driver.steer = clamp(angle / steering_range(habits, entrant.car, spec), -1.0, 1.0)


def outside_circle(x: float, y: float, radius: float) -> float:
    """How far a point is outside the circle that runs left from the origin."""
    return math.hypot(x, y - radius) - radius


def follow_circle(entrant: Entrant, habits: Habits, spec: Spec, radius: float) -> None:
    """Wind the steering on or off until the car turns as tightly as it takes to stay on that circle."""
    car = entrant.car
    outside, speed = outside_circle(car.x, car.y, radius), max(3.0, car.ground_speed)
    leaving = (car.x * car.vx + (car.y - radius) * car.vy) / ((radius + outside) or 1.0)
    wanted = 1 / radius + _RETURN_RATE * (_RETURN_RATE * outside + 2 * leaving) / speed**2
    angle = entrant.driver.steering * steering_range(habits, car, spec)
    hold_steering(
        entrant, habits, spec, angle - _STEER_RATE * TICK * spec.steering_base * (wanted - car.turning / speed)
    )
