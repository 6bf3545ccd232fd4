"""The engine: a torque curve, an idle governor, a limiter, its own drag, and stalling."""

from itertools import pairwise

from crewcart.core.world import TICK
from crewcart.sims.drive.spec import RPM, Spec
from crewcart.sims.drive.state import Car, larger, smaller

STALL_SPEED = 300 * RPM
RUNNING_SPEED = 600 * RPM
_PEAK_AT = 0.66
_STARTER_RATE = 300.0  # rad/s² of a free engine
_DEAD_RATE = 100.0  # rad/s² at which compression stops a stalled one


def full_torque(spec: Spec, speed: float) -> float:
    if spec.torque_curve:
        return spec.torque * _share_at(spec.torque_curve, speed)
    if spec.electric:
        return spec.torque
    part = speed / spec.redline
    from_peak = (_PEAK_AT - part) / _PEAK_AT if part < _PEAK_AT else (part - _PEAK_AT) / (1.0 - _PEAK_AT)
    return spec.torque * (1.0 - 0.2 * smaller(1.0, from_peak))


def _share_at(curve: tuple[tuple[float, float], ...], speed: float) -> float:
    """Straight between the points, and level beyond them."""
    for (start, low), (end, high) in pairwise(curve):
        if speed < end:
            return low + (high - low) * larger(0.0, speed - start) / (end - start)
    return curve[-1][1]


def free_speed(car: Car, spec: Spec) -> float:
    """Set the engine's net torque, and return the speed that it would reach this tick with the clutch open."""
    speed, inertia = car.engine, spec.engine_inertia
    drag = spec.engine_drag * speed
    car.stalled = spec.can_stall and speed < (RUNNING_SPEED if car.stalled else STALL_SPEED)
    if not car.stalled:
        most = full_torque(spec, speed)
        steady = drag + car.clutch_torque
        torque = car.inputs.throttle * most
        if spec.idle:
            torque = larger(torque, smaller(most, steady + inertia * (spec.idle - speed) / TICK))
        torque = smaller(torque, larger(0.0, steady + inertia * (spec.redline - speed) / TICK)) - drag
    elif car.inputs.starter:
        torque = inertia * _STARTER_RATE
    else:
        torque = -inertia * larger(-_DEAD_RATE, smaller(_DEAD_RATE, speed / TICK))
    return speed + torque / inertia * TICK
