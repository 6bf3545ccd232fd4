"""Self-checks of the street tire and the standard tests, against the textbook's closed forms and its bicycle model."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crewcart.core.checks import Check, CheckSteps
from crewcart.core.commands import Command
from crewcart.core.jobs import Job
from crewcart.core.translation import tr_later
from crewcart.core.world import GRAVITY, TICK
from crewcart.sims.drive.settings import CORNERS
from crewcart.sims.drive.trials import (
    FRONT_SHARE,
    HEIGHT,
    MASS,
    RAW_STEERING,
    WEIGHT,
    WHEEL_MASS,
    WHEELBASE,
    YAW_INERTIA,
    between,
    driving,
    values_after,
)

_SLIDING = 0.85  # the street tire's friction far past its peak
_REAR_STIFFNESS = 1.3
_HUNDRED = 100 / 3.6
_GRIP = tr_later(
    "The tires would not give the friction stated: do not trust stopping distances, launches or cornering speeds."
)
_BALANCE = tr_later("The car would not steer as its tires and weight say: do not trust understeer or yaw response.")


def handling_checks() -> CheckSteps:
    yield from _friction_circle()
    yield from _cornering_stiffness()
    yield from _understeer()
    yield from _yaw_response()
    yield from _braking()
    yield from _launch()


def _peak_force(load: float) -> float:
    return load * 1.1 / (1 + 0.1 * load / (WEIGHT / 4))


def _stiffness(load: float) -> float:
    """A front tire's, in N/°."""
    nominal = WEIGHT / 4
    return 0.3 * nominal * 1.5 * load / (0.5 * nominal + load)


def _axle_stiffnesses(front_share: float) -> tuple[float, float]:
    return 2 * _stiffness(WEIGHT * front_share / 2), 2 * _REAR_STIFFNESS * _stiffness(WEIGHT * (1 - front_share) / 2)


def _steady_acceleration(given_transfer: Callable[[float], float]) -> float:
    """The acceleration that a law gives under the load m·a·h/L that it moves from each front wheel to a rear one."""
    acceleration = 0.0
    for _ in range(50):
        acceleration = given_transfer(MASS * acceleration * HEIGHT / WHEELBASE / 2)
    return acceleration


def _friction_circle() -> CheckSteps:
    run = yield from driving({0: {"steer": 1, "throttle": 1}}, 0, v0=15, abs="off", traction_control="off")
    most = 0.0
    for tick in range(240):
        if tick == 150:
            run.give(Command(1, "brake", 1.0))
        run.step()
        yield None
        now = run.sim.values()
        for key in CORNERS:
            most = max(most, math.hypot(now[f"fx_{key}"], now[f"fy_{key}"]) / (_peak_force(now[f"load_{key}"]) or 1))
    # Some tire passes through the curve's last stretch before the peak, which starts at 0.97.
    yield between(
        tr_later("Power, steering and brakes reach the friction circle, and no more"), most, 0.97, 1 + 1e-9, "", _GRIP
    )


def _cornering_stiffness() -> CheckSteps:
    for name, downforce in (
        (tr_later("A front tire's cornering stiffness at the static load"), 0),
        (tr_later("A front tire's cornering stiffness under twice the load"), 1),
    ):
        script = {0.0: {"direction": 0, "steer": 0.002}}
        now = yield from values_after(script, 2, v0=30, drag=0, downforce=downforce, **RAW_STEERING)
        measured = sum(now[f"fy_{key}"] / now[f"slip_angle_{key}"] for key in ("fl", "fr")) / 2
        expected = _stiffness((1 + downforce) * WEIGHT * FRONT_SHARE / 2)
        # At 0.03 g the two loads differ by 2% either way, which costs their mean stiffness the square of that.
        yield Check(name, measured, expected, 0.0004 * expected, "N/deg", _GRIP)


def _understeer() -> CheckSteps:
    for share in (FRONT_SHARE, 0.3):
        run = yield from driving({0: {"up": 1}}, 16, {"test": "skidpad"}, v0=5, cg_to_front=WHEELBASE * (1 - share))
        front, rear = _axle_stiffnesses(share)
        slips = WEIGHT * share / front, WEIGHT * (1 - share) / rear
        name = tr_later("Skidpad, {share:.0%} of the weight in front: K = Wf/Cf − Wr/Cr", share=share)
        # The bicycle model has no load transfer. By 0.3 g, and gaining 0.04 g, that changes each term by up to 2%.
        measured = run.sim.metrics()["understeer_gradient"] or 0.0
        yield Check(name, measured, slips[0] - slips[1], 0.02 * sum(slips), "deg/g", _BALANCE)


def _bicycle_yaw_rates(speed: float, steer: float, times: NDArray[np.float64]) -> NDArray[np.float64]:
    """The exact step response of the linear model with two axles, in side speed and yaw rate."""
    front, rear = (math.degrees(stiffness) for stiffness in _axle_stiffnesses(FRONT_SHARE))  # N/rad
    a, b = WHEELBASE * (1 - FRONT_SHARE), WHEELBASE * FRONT_SHARE
    lever = a * front - b * rear
    damping = np.array([[front + rear, lever + MASS * speed**2], [lever, a * a * front + b * b * rear]]) / speed
    inertias = np.array([[MASS], [YAW_INERTIA]])
    steady = np.linalg.solve(damping, np.array([front, a * front]) * steer)
    rates, modes = np.linalg.eig(-damping / inertias)
    fading = modes[1] * np.linalg.solve(modes, steady) @ np.exp(np.outer(rates, times))
    return np.asarray(steady[1] - fading.real)


def _yaw_response() -> CheckSteps:
    run = yield from driving(
        {0: {"steer": 0.25 / 35, "direction": 0}}, 4, {"test": "step-steer"}, v0=22, drag=0, **RAW_STEERING
    )
    times = np.arange(0, 3, 1e-4)
    rates = _bicycle_yaw_rates(22, 0.25, times)
    # At 0.06 g, load transfer and the speed lost in the turn each change the gain by under 0.1%.
    name = tr_later("Step steer: steady yaw rate = v·δ / (L + K·v²/g)")
    yield Check(name, run.sim.values()["yaw_rate"], rates[-1], 0.002 * rates[-1], "deg/s", _BALANCE)
    rise = float(times[np.argmax(rates >= 0.9 * rates[-1])])
    # Forces come from the end of each tick, which adds half a tick for each of the ln 10 time constants on the way
    # to 90%. The wheels' spin adds 1% to the yaw inertia.
    slack = math.log(10) * TICK / 2 + 0.01 * rise
    name = tr_later("Step steer: the yaw rise time of the bicycle model")
    yield Check(name, run.sim.metrics()["yaw_rise_time"] or 0.0, rise, slack, "s", _BALANCE)


def _braking() -> CheckSteps:
    def shortest(share: float) -> float:
        """With every tire at that share of its peak."""
        front, rear = WEIGHT * FRONT_SHARE / 2, WEIGHT * (1 - FRONT_SHARE) / 2
        slowing = _steady_acceleration(lambda n: -2 * share * (_peak_force(front - n) + _peak_force(rear + n)) / MASS)
        return _HUNDRED**2 / (2 * -slowing)

    def stop(switch: str) -> Job[float]:
        script = {0.0: {"direction": 0, "brake": 1}}
        run = yield from driving(
            script, 5, {"test": "braking"}, v0=_HUNDRED, drag=0, brake_torque=10000, brake_bias=0.5, abs=switch
        )
        return run.sim.metrics()["stopping_distance"] or 0.0

    locked = yield from stop("off")
    with_abs = yield from stop("on")
    # The wheels grip up to 18% more for the two ticks before they lock, and 2% more until the load has moved, in 0.2 s.
    slack = _HUNDRED * (2 * TICK * 0.18 + 0.2 * 0.02)
    yield Check(tr_later("Stopping on locked wheels: d = v² / (2·μ·g)"), locked, shortest(_SLIDING), slack, "m", _GRIP)
    # ABS aims for 0.7 to 0.8 of the peak slip, where the curve gives over 0.93.
    yield between(
        tr_later("With ABS, the stop is near the shortest possible"), with_abs, shortest(1), shortest(0.93), "m", _GRIP
    )


def _launch() -> CheckSteps:
    for axle, share, way, name in (
        ("rear", 1 - FRONT_SHARE, 1, tr_later("Wheelspin with rear drive: a = μ × that axle's load / m")),
        ("front", FRONT_SHARE, -1, tr_later("Wheelspin with front drive: a = μ × that axle's load / m")),
    ):

        def pulling(moved: float, load: float = WEIGHT * share / 2, way: int = way) -> float:
            return 2 * _SLIDING * _peak_force(load + way * moved) / (MASS + 2 * WHEEL_MASS)

        now = yield from values_after({0: {"throttle": 1}}, 1.8, drive_axle=axle, drag=0, traction_control="off")
        # The pitch that the launch started has decayed by exp(−ζ·ω·t), to under a thousandth.
        yield Check(name, now["a_forward"], _steady_acceleration(pulling), 0.001 * GRAVITY, "m/s^2", _GRIP)
    # A flat torque in a single gear, at a gentle 0.17 g.
    layout = {"test": "launch", "torque_curve": [[0, 150]], "gears": [1.5], "final_drive": 3.5}
    motor: dict[str, Any] = {"engine": "electric", "idle_rpm": 0, "engine_braking": 0, "traction_control": "off"}
    run = yield from driving({0: {"throttle": 1}}, 30, layout, drag=0, **motor)
    gearing = 1.5 * 3.5 / 0.35
    seconds = _HUNDRED * (MASS + 4 * WHEEL_MASS + 0.5 * gearing**2) / (150 * gearing)
    # The clutch's slip of 15 rad/s and the tires' of 1% also have to be spun up, which takes 0.07 s.
    name = tr_later("A level's torque curve and gears: t = m·v / F, with the turning parts' inertia")
    means = tr_later("The driveline would not pass torque as stated: do not trust launches.")
    yield between(name, run.sim.metrics()["time_to_100"] or 0.0, seconds, seconds + 0.1, "s", means)
