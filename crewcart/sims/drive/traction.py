"""One tick of the tires, brakes, differentials and clutch, solved together as impulses.

Sweeps repeat until the impulses settle. The two wheels of an axle are solved from the same velocities, so that left
and right mirror each other.
"""

from math import atan2

from crewcart.core.world import TICK
from crewcart.sims.drive.driveline import Driveline
from crewcart.sims.drive.patch import STICK_SPEED, Patch, RootPatch, StreetPatch
from crewcart.sims.drive.spec import Spec
from crewcart.sims.drive.state import Car

SETTLED = 1e-4  # m/s of the car's speed that a further sweep may still change
_MOST_SWEEPS = 14
_BOLD_SWEEPS = 6  # after these the driveline takes short steps that cannot overshoot


def solve(car: Car, spec: Spec, u: float, v: float, r: float, engine: float) -> tuple[float, float, float]:
    """Step the wheels and the engine. Returns the tires' force forward and right, and their torque to the right.

    `u`, `v`, `r` and `engine` are the speeds forward, right, in yaw and of the crank if no tire or clutch acted.
    """
    inputs = car.inputs
    gearing = inputs.ratio * spec.final_drive if inputs.clutch and spec.driven else 0.0
    kind = StreetPatch if spec.street_tires else RootPatch
    patches: list[Patch] = [
        kind(spec, index, wheel, inputs.brakes[index], gearing * spec.shares[index])
        for index, wheel in enumerate(car.wheels)
    ]
    fl, fr, rl, rr = patches
    axles = ((fl, fr), (rl, rr))
    per_mass, per_yaw = 1.0 / spec.mass, 1.0 / spec.yaw_inertia
    radius = spec.wheel_radius
    u0, v0, r0 = u, v, r
    for axle in axles:
        du = dv = dr = 0.0
        for patch in axle:
            x, y = patch.x, patch.y
            du += x * patch.cos - y * patch.sin
            dv += x * patch.sin + y * patch.cos
            dr += x * patch.arm_x + y * patch.arm_y
        u, v, r = u + du * per_mass, v + dv * per_mass, r + dr * per_yaw

    driveline = Driveline(car, spec, patches, gearing, engine)
    settled = SETTLED * spec.mass
    for sweep in range(_MOST_SWEEPS):
        clutch = driveline.deliver()
        change = 0.0
        for axle in axles:
            du = dv = dr = moved = 0.0
            for patch in axle:
                c, s = patch.cos, patch.sin
                hub = u * c + v * s + r * patch.arm_x - patch.kx * patch.x
                x, y = patch.grip(hub, patch.ky * patch.y - (v * c - u * s + r * patch.arm_y))
                dx, dy = x - patch.x, y - patch.y
                patch.x, patch.y = x, y
                du += dx * c - dy * s
                dv += dx * s + dy * c
                dr += dx * patch.arm_x + dy * patch.arm_y
                moved += abs(dx) + abs(dy)
            u, v, r = u + du * per_mass, v + dv * per_mass, r + dr * per_yaw
            change += moved
        if driveline.correct(sweep < _BOLD_SWEEPS) / radius < settled and change < 4.0 * settled:
            break

    car.engine = engine - clutch / spec.engine_inertia
    car.clutch_torque = clutch / TICK
    for patch in patches:
        wheel = patch.wheel
        wheel.along = along = u * patch.cos + v * patch.sin + r * patch.arm_x
        wheel.across = across = v * patch.cos - u * patch.sin + r * patch.arm_y
        wheel.spin = patch.spin
        wheel.turned += patch.spin * TICK
        wheel.fx, wheel.fy, wheel.drive = patch.x / TICK, patch.y / TICK, patch.drive / TICK
        slip, pace = patch.spin * radius - along, abs(along)
        if pace > 1.0 or abs(slip) > STICK_SPEED:
            wheel.slip = slip / (pace if pace > STICK_SPEED else STICK_SPEED)
        else:
            wheel.slip = 0.0
        wheel.slip_angle = -atan2(across, pace) if pace > 1.0 or abs(across) > STICK_SPEED else 0.0
    return (u - u0) * spec.mass / TICK, (v - v0) * spec.mass / TICK, (r - r0) * spec.yaw_inertia / TICK
