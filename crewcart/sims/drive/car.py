"""The car as hardware: inputs in, forces on one rigid body out. It knows nothing of gears, keys or courses.

A tick is the world's: half an impulse, a step, half an impulse. The two halves are added here, to the car's plain data,
because reading and writing a pymunk body costs more than the rest of that arithmetic.
"""

import math

import pymunk

from crewcart.core.world import TICK
from crewcart.sims.drive import engine, steering, suspension, traction
from crewcart.sims.drive.spec import Spec
from crewcart.sims.drive.state import Car, Inputs, clamp

SHELL_FRICTION = 0.5
_LARGEST_RATIO = 20.0
_NO_FORCE = (0.0, 0.0)
_ROUNDING = 1e-9  # m/s
_HALF_TICK = TICK / 2
Load = tuple[float, float, float]  # newtons east and north, and N·m counterclockwise


def new_car(spec: Spec, x: float = 0.0, y: float = 0.0, heading: float = 0.0, speed: float = 0.0) -> Car:
    """Level on its springs, rolling freely, with the engine at idle."""
    car = Car(x, y, heading, speed * math.cos(heading), speed * math.sin(heading), speed=speed, engine=spec.idle)
    car.stalled = spec.can_stall
    car.drag_force = (-spec.drag * speed * abs(speed), 0.0)
    for wheel in car.wheels:
        wheel.spin, wheel.along = speed / spec.wheel_radius, speed
    suspension.support(car, spec)
    return car


def place(car: Car, body: pymunk.Body) -> None:
    body.position, body.angle = (car.x, car.y), car.heading


def push(car: Car, spec: Spec, body: pymunk.Body) -> Load:
    """Step everything inside the car, and set its body moving for the world's step. Returns the tick's load."""
    _clamp(car.inputs)
    steering.steer(car, spec)
    held = suspension.support(car, spec)
    # Slip is judged on the axes that the car will have at the end of the tick.
    heading = car.heading + car.turning * TICK
    cos, sin = math.cos(heading), math.sin(heading)
    u, v = car.vx * cos + car.vy * sin, car.vx * sin - car.vy * cos
    speed = math.hypot(u, v)
    car.downforce = spec.downforce * speed * speed if held[0] and not car.overturned else 0.0
    car.drag_force = drag_x, drag_y = -spec.drag * speed * u, -spec.drag * speed * v
    impulse_x, impulse_y = car.impulse_force
    forward, right, twist = drag_x + car.boost_force + impulse_x, drag_y + impulse_y, impulse_y * car.impulse_at
    gain = TICK / spec.mass
    crank = engine.free_speed(car, spec)
    yaw_rate = twist * TICK / spec.yaw_inertia - car.turning
    ground_x, ground_y, torque = traction.solve(car, spec, u + forward * gain, v + right * gain, yaw_rate, crank)
    torque += twist
    car.tire_force, car.scrape_force = (ground_x, ground_y), _NO_FORCE
    if car.shell_load:
        scrape_x, scrape_y, scrape_torque = _scrape(car, spec, u, v)
        car.scrape_force = (scrape_x, scrape_y)
        ground_x, ground_y, torque = ground_x + scrape_x, ground_y + scrape_y, torque + scrape_torque
    car.steer_torque = steering.aligning_torque(car, spec)
    suspension.sway(car, spec, held, ground_x, ground_y)
    forward, right = forward + ground_x, right + ground_y
    heading = car.heading + car.turning * TICK / 2.0
    cos, sin = math.cos(heading), math.sin(heading)
    east, north, gain = forward * cos + right * sin, forward * sin - right * cos, _HALF_TICK / spec.mass
    body.velocity = (car.vx + east * gain, car.vy + north * gain)
    body.angular_velocity = car.turning - torque * _HALF_TICK / spec.yaw_inertia
    return east, north, -torque


def follow(car: Car, spec: Spec, body: pymunk.Body, load: Load) -> None:
    """Read the body back after the world's step. Whatever `load` does not explain was a contact."""
    (east, north, torque), gain = load, _HALF_TICK / spec.mass
    vx, vy = body.velocity
    vx, vy = vx + east * gain, vy + north * gain
    extra_x, extra_y = vx - car.vx - east * TICK / spec.mass, vy - car.vy - north * TICK / spec.mass
    car.contact_force = _NO_FORCE
    if abs(extra_x) + abs(extra_y) > _ROUNDING:
        # On the axes of the middle of the tick, like the other forces.
        heading, scale = car.heading + car.turning * TICK / 2.0, spec.mass / TICK
        cos, sin = math.cos(heading) * scale, math.sin(heading) * scale
        car.contact_force = (extra_x * cos + extra_y * sin, extra_x * sin - extra_y * cos)
    car.x, car.y = body.position
    car.vx, car.vy, car.heading = vx, vy, body.angle
    car.turning = body.angular_velocity + torque * _HALF_TICK / spec.yaw_inertia
    cos, sin = math.cos(car.heading), math.sin(car.heading)
    car.speed, car.sideways = vx * cos + vy * sin, vx * sin - vy * cos


def _clamp(inputs: Inputs) -> None:
    inputs.throttle = clamp(inputs.throttle, 0.0, 1.0)
    inputs.ratio = clamp(inputs.ratio, -_LARGEST_RATIO, _LARGEST_RATIO)
    inputs.clutch = clamp(inputs.clutch, 0.0, 1.0)
    inputs.steer = clamp(inputs.steer, -1.0, 1.0)
    inputs.hold = clamp(inputs.hold, 0.0, 1.0)
    fl, fr, rl, rr = inputs.brakes
    if fl < 0.0 or fr < 0.0 or rl < 0.0 or rr < 0.0:
        inputs.brakes = [max(0.0, torque) for torque in inputs.brakes]


def _scrape(car: Car, spec: Spec, u: float, v: float) -> tuple[float, float, float]:
    """Dry friction on an overturned body: at most what stops it within the tick."""
    most = SHELL_FRICTION * car.shell_load
    drag = min(spec.mass / TICK, most / (math.hypot(u, v) or 1.0))
    most_torque = most * spec.wheelbase / 4
    return -drag * u, -drag * v, clamp(car.turning * spec.yaw_inertia / TICK, -most_torque, most_torque)
