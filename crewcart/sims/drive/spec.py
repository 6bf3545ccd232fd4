"""The car's hardware as plain numbers in SI units, worked out once from the settings."""

import math
from dataclasses import replace

from crewcart.core.settings import Settings
from crewcart.core.world import GRAVITY
from crewcart.sims.drive.settings import CORNERS
from crewcart.sims.drive.tires import TIRES

FINAL_DRIVE = 3.42
RPM = math.tau / 60  # rad/s
AERO_SPEED = 30.0
LSD_RATIO = 1.4
_BUMP_STOP_RATE = 40.0  # rad/s of the body bouncing on its stops: the stiffest that a tick still resolves
_DRIVEN = {"rear": (0, 0, 1, 1), "front": (1, 1, 0, 0), "all": (1, 1, 1, 1), "none": (0, 0, 0, 0)}
Weights = tuple[float, ...]  # one for each wheel


class Spec:
    def __init__(self, settings: Settings) -> None:
        number = settings.number
        self.mass = mass = number("mass")
        self.weight = mass * GRAVITY
        self.cg_height = number("cg_height")
        self.wheelbase = number("wheelbase")
        self.track = number("track")
        self.wheel_radius = number("wheel_radius")
        self.wheel_inertia = number("wheel_inertia")
        # Forward and right of the center of mass, in the order of CORNERS.
        self.corners = tuple((x * self.wheelbase / 2, y * self.track / 2) for x in (1, -1) for y in (-1, 1))
        # The body is a uniform box around the center of mass.
        self.length, self.width, height = self.wheelbase * 1.5, self.track + 0.3, 2 * self.cg_height
        self.yaw_inertia = mass * (self.length**2 + self.width**2) / 12
        self.pitch_inertia = mass * (self.length**2 + height**2) / 12
        self.roll_inertia = mass * (self.width**2 + height**2) / 12

        bounce = math.tau * number("suspension_hz")
        self.spring = mass / 4 * bounce**2
        self.damper = mass / 4 * 2 * number("damping_ratio") * bounce
        self.travel = number("travel")
        self.stop_spring = mass / 4 * _BUMP_STOP_RATE**2
        self.stop_damper = max(self.damper, mass / 4 * _BUMP_STOP_RATE)
        unstopped = self.weight / 4 / self.spring
        stopped = (self.weight / 4 + self.stop_spring * self.travel) / (self.spring + self.stop_spring)
        self.rest_compression = min(unstopped, stopped)
        self.anti_roll = number("anti_roll")
        self.tilt_limit = math.radians(number("tilt_limit")) if number("tilt_limit") < 180 else math.inf
        # Up to these angles the body only leans on its springs; past them the whole car tips.
        self.lean_roll = min(0.35, 2 * self.rest_compression / self.track + 0.02)
        self.lean_pitch = min(0.35, 2 * self.rest_compression / self.wheelbase + 0.02)

        self.drag = number("drag") * self.weight / AERO_SPEED**2  # N for each (m/s)²
        self.downforce = number("downforce") * self.weight / AERO_SPEED**2

        tire = TIRES[settings.text("tire")]
        self.tire = replace(
            tire,
            traction=number_or(settings, "traction", tire.traction),
            circle=number_or(settings, "circle", tire.circle),
        )
        self.grip = number("grip")
        forward, side = self.tire.forward, self.tire.side
        roots = math.sqrt(forward.peak), math.sqrt(side.peak)
        slips = 4 * forward.peak_slip, 4 * math.tan(side.peak_slip)
        self.tire_constants = (*roots, *slips)  # what the traction solver needs for every wheel on every tick

        self.cornering_friction = self.friction(side.peak)

        self.torque = number("torque")
        self.electric = settings.text("engine") == "electric"
        self.redline = number("max_rpm") * RPM
        self.idle = number("idle_rpm") * RPM
        self.can_stall = not self.electric and self.idle == 0
        self.engine_inertia = number("engine_inertia")
        self.engine_drag = number("engine_braking") * self.engine_inertia  # N·m for each rad/s
        self.clutch_strength = number("clutch_strength")
        self.clutch_capacity = number_or(settings, "clutch_capacity", math.inf)

        by_axle = _DRIVEN[settings.text("drive_axle")]
        parts = [number_or(settings, f"share_{key}", part) for key, part in zip(CORNERS, by_axle, strict=True)]
        self.shares: Weights = tuple(part / (math.fsum(parts) or 1) for part in parts)
        self.driven = tuple(index for index, share in enumerate(self.shares) if share)  # wheels, by index
        named = {"open": math.inf, "lsd": LSD_RATIO, "locked": 1.0}
        ratio = named.get(settings.text("differential")) or number("differential")
        self.differentials = _differentials(self.shares) if ratio < math.inf else ()
        # Two speeds in that ratio differ by this fraction of their sum.
        self.differential_play = 1 - 2 / (ratio + 1)

        self.lock = math.radians(number("steering_lock"))
        self.steers = tuple(settings.is_on(f"steers_{key}") for key in CORNERS)
        front, rear = any(self.steers[:2]), any(self.steers[2:])
        # The car turns about a point abreast of `pivot`: the axle that does not steer, or the middle.
        self.pivot = self.wheelbase / 2 * (rear - front)
        self.steering_base = self.wheelbase if front != rear else self.wheelbase / 2
        self.steered = tuple((index, *corner) for index, corner in enumerate(self.corners) if self.steers[index])
        self.feedback = settings.is_on("steering_feedback")
        self.assist = 1 + number("power_steering")
        self.caster = number("caster")
        self.trail = number("pneumatic_trail")
        self.hand_torque = number("hand_torque")
        self.hand_stiffness = number("hand_stiffness")
        self.hand_rate = math.radians(number("hand_rate"))
        self.hand_ramp = number("hand_ramp")

    def friction(self, tire: float, ground: float = 1.0) -> float:
        """The coefficient that a point of a tire's curve gives on that ground."""
        return math.sqrt(self.grip * tire * ground)


def number_or(settings: Settings, key: str, otherwise: float) -> float:
    """The setting's number, or `otherwise` where it holds a word."""
    return otherwise if isinstance(settings[key], str) else settings.number(key)


def _differentials(shares: Weights) -> tuple[Weights, ...]:
    """Each compares two speeds: the wheels with a positive weight against those with a negative one."""
    fl, fr, rl, rr = shares
    found: list[Weights] = []
    if fl and fr:
        found.append((1.0, -1.0, 0.0, 0.0))
    if rl and rr:
        found.append((0.0, 0.0, 1.0, -1.0))
    front, rear = bool(fl) + bool(fr), bool(rl) + bool(rr)
    if front and rear:
        found.append((bool(fl) / front, bool(fr) / front, -bool(rl) / rear, -bool(rr) / rear))
    return tuple(found)
