"""The car's hardware as plain numbers in SI units, worked out once from the settings and the level's parts."""

import math
from typing import NamedTuple

from crewcart.core.errors import InputError
from crewcart.core.settings import Settings
from crewcart.core.translation import tr
from crewcart.core.world import GRAVITY
from crewcart.sims.drive.layout import Layout, WheelParts, after_origin
from crewcart.sims.drive.settings import CORNERS, STANDARD_FRONT_WEIGHT
from crewcart.sims.drive.state import Wheel
from crewcart.sims.drive.street_tire import FORWARD_CURVE, SIDE_CURVE, Points, StreetTire
from crewcart.sims.drive.tires import TIRES

RPM = math.tau / 60  # rad/s
AERO_SPEED = 30.0
LSD_RATIO = 1.4
STANDARD_PARTS = Layout()
_BUMP_STOP_RATE = 40.0  # rad/s of the body bouncing on its stops: the stiffest that a tick still resolves
_SPRING_HERTZ = (0.5, 4.0)
_LEAST_AXLE_WEIGHT = 0.2
_DRIVEN = {"rear": (0, 0, 1, 1), "front": (1, 1, 0, 0), "all": (1, 1, 1, 1), "none": (0, 0, 0, 0)}
Weights = tuple[float, ...]  # one for each wheel


class Strut(NamedTuple):
    """One wheel's spring, damper and bump stop. It is as long as it takes for the car to stand level."""

    spring: float
    damper: float
    stop_spring: float
    stop_damper: float
    rest_compression: float


class Axle(NamedTuple):
    x: float  # ahead of the center of mass
    left: Strut
    right: Strut
    bar: float  # the anti-roll bar's rate in N/m
    # How far the bar lifts each wheel when it is in the air, as a share of the other's compression.
    lifts_left: float
    lifts_right: float


class Spec:
    def __init__(self, settings: Settings, layout: Layout = STANDARD_PARTS) -> None:
        parts = [layout.wheel(corner) for corner in CORNERS]
        self._build_body(settings)
        self._build_suspension(settings, parts)
        self._build_tires(settings, parts)
        self._build_driveline(settings, layout)
        self._build_steering(settings)
        foot, front = 2 * settings.number("brake_torque"), settings.number("brake_bias")
        standard = (foot * front, foot * front, foot * (1 - front), foot * (1 - front))
        self.brakes: Weights = tuple(
            torque if part.brake is None else part.brake for part, torque in zip(parts, standard, strict=True)
        )
        self.handbrake = settings.number("handbrake_torque")

    def _build_body(self, settings: Settings) -> None:
        number = settings.number
        self.mass = mass = number("mass")
        self.weight = mass * GRAVITY
        self.cg_height = number("cg_height")
        self.wheelbase = number("wheelbase")
        self.to_front = number_or(settings, "cg_to_front", self.wheelbase * (1 - STANDARD_FRONT_WEIGHT))
        self.to_rear = self.wheelbase - self.to_front
        nearest = round(_LEAST_AXLE_WEIGHT * self.wheelbase, 9)
        if min(self.to_front, self.to_rear) < nearest - 1e-9:
            raise InputError(
                tr(
                    "cg_to_front cannot be {distance:g} with wheelbase {wheelbase:g}: it takes a number from {low:g} "
                    "to {high:g} m, which leaves each axle a fifth of the weight",
                    distance=self.to_front,
                    wheelbase=self.wheelbase,
                    low=nearest,
                    high=self.wheelbase - nearest,
                )
            )
        self.middle = self.to_front - self.wheelbase / 2  # of the body, ahead of the center of mass
        self.track = number("track")
        self.wheel_radius = number("wheel_radius")
        self.wheel_inertia = number("wheel_inertia")
        # Forward and right of the center of mass, in the order of CORNERS.
        self.corners = tuple((x, y * self.track / 2) for x in (self.to_front, -self.to_rear) for y in (-1, 1))
        # The inertias are those of a uniform box around the center of mass.
        self.length, self.width, height = self.wheelbase * 1.5, self.track + 0.3, 2 * self.cg_height
        self.yaw_inertia = mass * (self.length**2 + self.width**2) / 12
        self.pitch_inertia = mass * (self.length**2 + height**2) / 12
        self.roll_inertia = mass * (self.width**2 + height**2) / 12
        self.drag = number("drag") * self.weight / AERO_SPEED**2  # N for each (m/s)²
        self.downforce = number("downforce") * self.weight / AERO_SPEED**2

    def _build_suspension(self, settings: Settings, parts: list[WheelParts]) -> None:
        self.travel = settings.number("travel")
        front, rear = self.to_rear / self.wheelbase / 2, self.to_front / self.wheelbase / 2
        fl, fr, rl, rr = self.struts = tuple(
            self._strut(settings, *wheel) for wheel in zip(CORNERS, parts, (front, front, rear, rear), strict=True)
        )
        both = settings.number("anti_roll")
        self.axles = (
            _axle(self.to_front, fl, fr, number_or(settings, "anti_roll_front", both)),
            _axle(-self.to_rear, rl, rr, number_or(settings, "anti_roll_rear", both)),
        )
        self.rest_compression = math.fsum(strut.rest_compression for strut in self.struts) / 4
        limit = settings.number("tilt_limit")
        self.tilt_limit = math.radians(limit) if limit < 180 else math.inf
        # Up to these angles the body only leans on its springs; past them the whole car tips.
        deepest = max(strut.rest_compression for strut in self.struts)
        self.lean_roll = min(0.35, 2 * deepest / self.track + 0.02)
        self.lean_pitch = min(0.35, 2 * deepest / self.wheelbase + 0.02)

    def _strut(self, settings: Settings, corner: str, part: WheelParts, share: float) -> Strut:
        """Unless the level says otherwise, each suits the mass that it carries, so all bounce at one frequency."""
        mass, load = self.mass * share, self.weight * share
        bounce = math.tau * settings.number("suspension_hz") if part.spring is None else math.sqrt(part.spring / mass)
        softest, stiffest = (mass * (math.tau * hertz) ** 2 for hertz in _SPRING_HERTZ)
        _check_part(corner, "spring", part.spring, softest, stiffest, "N/m", mass)
        _check_part(corner, "damper", part.damper, 0, 2 * math.sqrt(stiffest * mass), "N*s/m", mass)
        spring = mass * bounce**2
        damper = mass * 2 * settings.number("damping_ratio") * bounce if part.damper is None else part.damper
        stop_spring = mass * _BUMP_STOP_RATE**2
        rest = min(load / spring, (load + stop_spring * self.travel) / (spring + stop_spring))
        return Strut(spring, damper, stop_spring, max(damper, mass * _BUMP_STOP_RATE), rest)

    def _build_tires(self, settings: Settings, parts: list[WheelParts]) -> None:
        kind = TIRES[settings.text("tire")]
        self.traction = number_or(settings, "traction", kind.traction)
        self.circle = number_or(settings, "circle", kind.circle)
        self.grip = settings.number("grip")
        self.nominal_load = self.weight / 4
        self.root_tire = kind.root
        self.street_tires: tuple[StreetTire, ...] = ()
        if kind.root is None:
            stiffness = (1.0, 1.0, *[settings.number("rear_stiffness")] * 2)
            self.street_tires = tuple(
                StreetTire(_curve(part.forward_curve, FORWARD_CURVE, times), _curve(part.side_curve, SIDE_CURVE, times))
                for part, times in zip(parts, stiffness, strict=True)
            )
            self.peak_angles = tuple(math.atan(tire.side.peak_slip) for tire in self.street_tires)
            self.cornering_friction = math.sqrt(self.grip) * min(tire.side.peak for tire in self.street_tires)
        else:
            self.peak_angles = (kind.root.side.peak_slip,) * 4
            self.cornering_friction = math.sqrt(self.grip * kind.root.side.peak)

    def _build_driveline(self, settings: Settings, layout: Layout) -> None:
        number = settings.number
        self.torque = number("torque")
        peak = max(torque for _, torque in layout.torque_curve or [(0, 1)])
        # Shares of `torque`, over the crank's speed in rad/s. Empty for the standard engines.
        self.torque_curve = tuple((rpm * RPM, torque / peak) for rpm, torque in layout.torque_curve or ())
        self.electric = settings.text("engine") == "electric"
        self.redline = number("max_rpm") * RPM
        self.idle = number("idle_rpm") * RPM
        self.can_stall = not self.electric and self.idle == 0
        self.engine_inertia = number("engine_inertia")
        self.engine_drag = number("engine_braking") * self.engine_inertia  # N·m for each rad/s
        self.clutch_strength = number("clutch_strength")
        self.clutch_capacity = number_or(settings, "clutch_capacity", math.inf)
        self.gears, self.reverse, self.final_drive = layout.gears, -layout.reverse, layout.final_drive

        by_axle = _DRIVEN[settings.text("drive_axle")]
        parts = [number_or(settings, f"share_{key}", part) for key, part in zip(CORNERS, by_axle, strict=True)]
        self.shares: Weights = tuple(part / (math.fsum(parts) or 1) for part in parts)
        self.driven = tuple(index for index, share in enumerate(self.shares) if share)  # wheels, by index
        named = {"open": math.inf, "lsd": LSD_RATIO, "locked": 1.0}
        ratio = named.get(settings.text("differential")) or number("differential")
        self.differentials = _differentials(self.shares) if ratio < math.inf else ()
        # Two speeds in that ratio differ by this fraction of their sum.
        self.differential_play = 1 - 2 / (ratio + 1)

    def _build_steering(self, settings: Settings) -> None:
        number = settings.number
        self.lock = math.radians(number("steering_lock"))
        self.steers = tuple(settings.is_on(f"steers_{key}") for key in CORNERS)
        front, rear = any(self.steers[:2]), any(self.steers[2:])
        self.front_steers_alone = front and not rear
        # The car turns about a point abreast of `pivot`: the axle that does not steer, or the middle.
        self.pivot = self.middle if front == rear else -self.to_rear if front else self.to_front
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

    def peak_slips(self, index: int, wheel: Wheel) -> tuple[float, float]:
        """The slip ratio, and the tangent of the slip angle, at which that wheel's tire grips most under its load."""
        if self.root_tire is not None:
            return self.root_tire.forward.peak_slip, math.tan(self.root_tire.side.peak_slip)
        tire = self.street_tires[index]
        _, stretch = tire.under(wheel.load / self.nominal_load)
        return tire.forward.peak_slip * stretch, tire.side.peak_slip * stretch

    def is_sliding(self, index: int, wheel: Wheel) -> bool:
        """Whether that tire is past its peak."""
        ratio, angle = self.peak_slips(index, wheel)
        used = abs(wheel.slip) / ratio, abs(math.tan(wheel.slip_angle)) / angle
        return (max(used) if self.root_tire else math.hypot(*used)) > 1

    def friction_limit(self, index: int, wheel: Wheel) -> float:
        """The radius of that tire's friction circle, in newtons."""
        if self.root_tire is not None:
            peak = self.root_tire.frictions[1]
        else:
            tire = self.street_tires[index]
            peak = max(tire.forward.peak, tire.side.peak) * tire.under(wheel.load / self.nominal_load)[0]
        return peak * math.sqrt(self.grip * wheel.ground) * wheel.load


def number_or(settings: Settings, key: str, otherwise: float) -> float:
    """The setting's number, or `otherwise` where it holds a word."""
    return otherwise if isinstance(settings[key], str) else settings.number(key)


def _check_part(corner: str, name: str, value: float | None, low: float, high: float, unit: str, mass: float) -> None:
    """A tick cannot resolve a stiffer part, and the body would sink through a softer spring."""
    if value is not None and not math.ceil(low) <= value <= math.floor(high):
        raise InputError(
            tr(
                "layout.wheels.{wheel}.{part} cannot be {value:g} under {mass:.0f} kg: it takes a number from "
                "{low} to {high} {unit}",
                wheel=corner,
                part=name,
                value=value,
                mass=mass,
                low=math.ceil(low),
                high=math.floor(high),
                unit=unit,
            )
        )


def _axle(x: float, left: Strut, right: Strut, anti_roll: float) -> Axle:
    spring = (left.spring + right.spring) / 2
    on_left, on_right = anti_roll * (spring / left.spring), anti_roll * (spring / right.spring)
    return Axle(x, left, right, anti_roll * spring, on_left / (1.0 + on_left), on_right / (1.0 + on_right))


def _curve(given: tuple[tuple[float, float], ...] | None, standard: Points, stiffness: float) -> Points:
    return [(slip / stiffness, friction) for slip, friction in standard] if given is None else after_origin(given)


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
