"""Steering: Ackermann angles, the tires' aligning torque, and the column that hands hold."""

import math

from crewcart.core.world import TICK
from crewcart.sims.drive.spec import Spec
from crewcart.sims.drive.state import Car, clamp, larger

# For a 1200 kg car, about the steering axis; both grow with the mass.
_COLUMN_INERTIA = 3.0 / 1200
_COLUMN_DAMPING = 40.0 / 1200


def steer(car: Car, spec: Spec) -> None:
    wanted = car.inputs.steer * spec.lock
    if spec.feedback:
        _turn_column(car, spec, wanted)
    else:
        car.steer_angle = car.aim = wanted
        car.steer_rate = 0.0
    curvature = math.tan(car.steer_angle) / spec.steering_base
    for wheel in car.wheels:
        wheel.angle = 0.0
    for index, x, y in spec.steered:
        car.wheels[index].angle = math.atan2((x - spec.pivot) * curvature, 1.0 - y * curvature)


def aligning_torque(car: Car, spec: Spec) -> float:
    """Side force times trail, summed at the column. The pneumatic trail is gone at twice the peak slip angle."""
    torque = 0.0
    for index, x, _ in spec.steered:
        wheel, gone = car.wheels[index], 2.0 * spec.peak_angles[index]
        trail = math.copysign(spec.trail * larger(0.0, 1.0 - abs(wheel.slip_angle) / gone), wheel.along)
        torque += wheel.fy * (spec.caster + trail) * (-1.0 if x > 0.0 else 1.0)
    return torque


def _turn_column(car: Car, spec: Spec, wanted: float) -> None:
    ramp, reach = TICK / spec.hand_ramp, spec.hand_rate * TICK
    car.hands += clamp(car.inputs.hold - car.hands, -ramp, ramp)
    # Hands that have let go take hold again wherever the wheel is.
    car.aim = car.aim + clamp(wanted - car.aim, -reach, reach) if car.hands else car.steer_angle
    strength = car.hands * spec.assist
    hands = strength * clamp(spec.hand_stiffness * (car.aim - car.steer_angle), -spec.hand_torque, spec.hand_torque)
    inertia, damping = _COLUMN_INERTIA * spec.mass, _COLUMN_DAMPING * spec.mass
    # The hands' spring and the damping act at the end of the tick, which keeps a stiff grip stable.
    resisting = inertia + TICK * (damping + TICK * strength * spec.hand_stiffness)
    # So does the tires' push back, which is very stiff near zero slip and would otherwise ring from tick to tick.
    resisting += TICK * spec.mass / 4 * abs(car.speed) * (spec.caster + spec.trail)
    car.steer_rate = (inertia * car.steer_rate + (hands + car.steer_torque) * TICK) / resisting
    car.steer_angle += car.steer_rate * TICK
    if abs(car.steer_angle) > spec.lock:
        car.steer_angle, car.steer_rate = math.copysign(spec.lock, car.steer_angle), 0.0
