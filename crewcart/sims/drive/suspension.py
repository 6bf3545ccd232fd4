"""Heave, pitch and roll of the body on four springs, dampers and two anti-roll bars.

A corner at (x, y), with the ground h below the center of mass, reaches down by

    depth = x·sin θ + (y·sin φ + h·cos φ)·cos θ

for pitch θ and roll φ, and its load acts on each angle through the derivative of that depth. While the body only
leans, the wheels stay under it: the arms are just x and y, so that load transfer is m·a·h / track at any stiffness.
Past the lean that unloads a side, the arms blend into those of a rigid box, which can tip over and lie on its roof.
"""

import math

from crewcart.core.world import GRAVITY, TICK
from crewcart.sims.drive.spec import Spec, Strut
from crewcart.sims.drive.state import Car, larger

_ON_ITS_SIDE = math.cos(math.radians(75))
_RIGHTING_RATE = math.radians(150)
_RIGHTED = math.radians(4)


def _tipped(angle: float, lean: float) -> float:
    size = abs(angle)
    return 0.0 if size <= lean else math.copysign(min(size, 2.0 * (size - lean)), angle)


def _push(strut: Strut, travel: float, compression: float, rate: float, bar: float) -> float:
    """The load on one wheel, from its spring, damper and anti-roll bar. The ground cannot pull."""
    if compression <= travel:
        load = strut.spring * compression + strut.damper * rate + bar
    else:
        stop = strut.stop_spring * (compression - travel)
        load = strut.spring * compression + stop + strut.stop_damper * rate + bar
    return load if load > 0.0 else 0.0


def support(car: Car, spec: Spec) -> tuple[float, float, float]:
    """Set each wheel's load. Returns the ground's whole push, and its roll and pitch moments."""
    roll, pitch = _tipped(car.roll, spec.lean_roll), _tipped(car.pitch, spec.lean_pitch)
    cos_roll, sin_roll = math.cos(roll), math.sin(roll)
    cos_pitch, sin_pitch = math.cos(pitch), math.sin(pitch)
    car.overturned = overturned = cos_roll * cos_pitch < _ON_ITS_SIDE
    half_track, height, travel, rest = spec.track / 2.0, spec.cg_height, spec.travel, spec.rest_compression
    side, nose = half_track * math.sin(car.roll) * cos_pitch, math.sin(car.pitch)
    level = rest - height - car.heave
    (fl, fr, rl, rr), (front, rear) = car.wheels, spec.axles
    axles = [(front, height, fl, fr), (rear, height, rl, rr)]
    if overturned:
        axles += [(front, -height, fl, fr), (rear, -height, rl, rr)]  # the roof's corners
    roll_spread, pitch_spread = half_track * cos_roll * cos_pitch, -half_track * sin_roll * sin_pitch
    spread = roll_spread * car.roll_rate + pitch_spread * car.pitch_rate
    total = roll_moment = pitch_moment = 0.0
    for axle, below, left, right in axles:
        x, left_strut, right_strut, bar, lifts_left, lifts_right = axle
        if overturned:
            bar = lifts_left = lifts_right = 0.0
        middle = level + x * nose + below * cos_roll * cos_pitch
        roll_arm = -below * sin_roll * cos_pitch
        pitch_arm = x * cos_pitch - below * cos_roll * sin_pitch
        rate = roll_arm * car.roll_rate + pitch_arm * car.pitch_rate - car.heave_rate
        rest_left, rest_right = left_strut.rest_compression, right_strut.rest_compression
        reach_left, reach_right = middle - side + (rest_left - rest), middle + side + (rest_right - rest)
        uneven = rest_left - rest_right  # the bar is untwisted when the car is level
        # A wheel in the air hangs at full droop, or as high as the bar lifts it.
        on_left = larger(larger(reach_left, lifts_left * (reach_right + uneven)), 0.0)
        on_right = larger(larger(reach_right, lifts_right * (reach_left - uneven)), 0.0)
        twist = bar * (on_left - on_right - uneven)
        load_left = _push(left_strut, travel, on_left, rate - spread, twist) if reach_left >= on_left else 0.0
        load_right = _push(right_strut, travel, on_right, rate + spread, -twist) if reach_right >= on_right else 0.0
        both, difference = load_left + load_right, load_right - load_left
        total += both
        roll_moment -= both * roll_arm + difference * roll_spread
        pitch_moment -= both * pitch_arm + difference * pitch_spread
        if overturned:
            left.load = right.load = left.compression = right.compression = 0.0
        else:
            left.load, left.compression = load_left, on_left
            right.load, right.compression = load_right, on_right
    car.shell_load = total if overturned else 0.0
    return total, roll_moment, pitch_moment


def sway(car: Car, spec: Spec, held: tuple[float, float, float], forward: float, right: float) -> None:
    """Move the body one tick, given `support` and the forces that act at ground level."""
    total, roll_moment, pitch_moment = held
    arm = larger(0.0, spec.cg_height + car.heave)
    car.heave_rate += ((total - car.downforce) / spec.mass - GRAVITY) * TICK
    car.heave += car.heave_rate * TICK
    if car.righting:
        tilt = math.hypot(car.roll, car.pitch)
        car.righting = tilt > _RIGHTED
        back = _RIGHTING_RATE / tilt if car.righting else 0.0
        car.roll_rate, car.pitch_rate = -car.roll * back, -car.pitch * back
    else:
        car.roll_rate += (roll_moment - right * arm) / spec.roll_inertia * TICK
        car.pitch_rate += (pitch_moment - forward * arm) / spec.pitch_inertia * TICK
    car.roll = math.remainder(car.roll + car.roll_rate * TICK, math.tau)
    car.pitch = math.remainder(car.pitch + car.pitch_rate * TICK, math.tau)
    if (tilt := math.hypot(car.roll, car.pitch)) > spec.tilt_limit and not car.righting:
        car.righting = True
        if not car.overturned:
            car.roll, car.pitch = car.roll * spec.tilt_limit / tilt, car.pitch * spec.tilt_limit / tilt


def settled_sag(spec: Spec) -> float:
    """Let a car down from full droop, and measure its springs once it is still."""
    car = Car(heave=spec.rest_compression)
    for _ in range(round(90 / TICK)):
        held = support(car, spec)
        if abs(car.heave_rate) < 1e-10 and abs(held[0] / spec.weight - 1) < 1e-10:
            break
        sway(car, spec, held, 0.0, 0.0)
    return sum(wheel.compression for wheel in car.wheels) / 4
