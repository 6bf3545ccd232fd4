"""One wheel's contact patch during a tick's solve: the impulses of its tire and its brake, for either tire model.

Tire forces worked out from the last tick's slip chatter at low speed, so each impulse is found from the slip that it
leaves at the end of the tick. `street_tire.py` derives that for the street tire. A root tire that gives the fraction q
of its peak impulse P slips at q²·e, where e is the slip speed at the peak. With s the slip speed if it gave nothing,
and k the slip speed that a unit impulse removes,

    k·P·q + e·q·|q| = s

which is a quadratic in q. At rest e is 0, and either tire sticks. Past the peak, the last tick's slip sets the limit.

This is the hot loop of the simulation, and so it is written out in plain floats, with float literals too: Python is
several times slower at arithmetic and comparisons that mix a float with an int.
"""

from abc import ABC, abstractmethod
from math import cos, hypot, sin, sqrt, tan

from crewcart.core.world import GRAVITY, TICK
from crewcart.sims.drive.spec import Spec
from crewcart.sims.drive.state import Wheel

STICK_SPEED = GRAVITY * TICK
TINY = 1e-30
_AT_REST = 1e-12  # m/s; stands in for 0, by which the street tire would divide


class Patch(ABC):
    """`x` is along the wheel and `y` across it. Impulses are in N·s and N·m·s."""

    __slots__ = (
        "ahead", "arm_x", "arm_y", "astern", "brake", "circle", "cos", "drive", "ex", "ey", "give", "inertia", "kx",
        "ky", "peak_y", "radius", "sin", "spin", "wheel", "wheel_k", "x", "y",
    )  # fmt: skip
    # P forward, backward and sideways, and e, of the equation above.
    ahead: float
    astern: float
    peak_y: float
    ex: float
    ey: float
    # What the sweeps solve for, besides `x` and `y`.
    drive: float
    spin: float
    give: float  # the spin that a unit more of `drive` would add

    def __init__(self, spec: Spec, index: int, wheel: Wheel, brake: float, pull: float) -> None:
        """`pull` has the sign of the torque that the engine would send to this wheel."""
        self.wheel, self.circle = wheel, spec.circle
        self.radius = radius = spec.wheel_radius
        self.inertia = inertia = spec.wheel_inertia
        x, y = spec.corners[index]
        self.cos = c = cos(wheel.angle)
        self.sin = s = sin(wheel.angle)
        # The levers of its two impulses about the center of mass.
        self.arm_x = arm_x = x * s - y * c
        self.arm_y = arm_y = x * c + y * s
        # The body's k is doubled, because the other wheel of the axle acts at the same time.
        per_mass = 2.0 / spec.mass
        self.kx = per_mass + 2.0 * arm_x * arm_x / spec.yaw_inertia
        self.ky = per_mass + 2.0 * arm_y * arm_y / spec.yaw_inertia
        self.wheel_k = radius * radius / inertia
        self.brake = (brake + wheel.rolling * wheel.load * radius) * TICK  # with rolling resistance, at most
        # Start from the last tick's forces. Parked tires forget theirs, or they would push against each other forever.
        pace, kept = abs(wheel.along), TICK
        if pace < STICK_SPEED:
            pace, kept = 0.0, 0.9 * TICK
        self.x, self.y = wheel.fx * kept, wheel.fy * kept
        self._set_limits(spec, index, wheel.load * TICK * sqrt(spec.grip * wheel.ground), pace)
        if pull and (wheel.spin * pull > 0.0 or not (wheel.spin or brake)):
            if pull > 0.0:
                self.ahead *= spec.traction
            else:
                self.astern *= spec.traction

    @abstractmethod
    def _set_limits(self, spec: Spec, index: int, pressed: float, pace: float) -> None:
        """Set P and e. `pressed` is the peak impulse of a curve that peaks at 1."""

    @abstractmethod
    def grip(self, hub: float, slip_y: float) -> tuple[float, float]:
        """The tire's impulses, given the hub's forward speed and the side slip without them. Sets `spin` and `give`."""


class RootPatch(Patch):
    __slots__ = ("top_x", "top_y")  # the largest q

    def _set_limits(self, spec: Spec, index: int, pressed: float, pace: float) -> None:
        tire = spec.root_tire
        assert tire is not None
        forward, side = tire.forward, tire.side
        self.ahead = self.astern = pressed * tire.frictions[0]
        self.peak_y = pressed * tire.frictions[1]
        self.ex, self.ey = tire.elastic_slips[0] * pace, tire.elastic_slips[1] * pace
        slip, angle = abs(self.wheel.slip), abs(self.wheel.slip_angle)
        self.top_x = sqrt(forward.at(slip) / forward.peak) if slip > forward.peak_slip else 1.0
        self.top_y = sqrt(side.at(angle) / side.peak) if angle > side.peak_slip else 1.0

    def grip(self, hub: float, slip_y: float) -> tuple[float, float]:
        kx, top_x, radius, inertia = self.kx, self.top_x, self.radius, self.inertia
        spin = self.wheel.spin + self.drive / inertia
        locked = False
        if brake := self.brake:
            peak = self.ahead if hub < 0.0 else self.astern
            k = kx * peak
            q = -2.0 * hub / (k + sqrt(k * k + self.ex * abs(hub)) + TINY)
            q = top_x if q > top_x else -top_x if q < -top_x else q
            needed = inertia * spin - q * peak * radius
            locked = -brake <= needed <= brake
            spin -= (brake if needed > 0.0 else -brake) / inertia
        if locked:
            x = q * peak
            self.spin = self.give = 0.0
        else:
            slip = spin * radius - hub
            peak = self.ahead if slip > 0.0 else self.astern
            k = (kx + self.wheel_k) * peak
            q = 2.0 * slip / (k + sqrt(k * k + self.ex * abs(slip)) + TINY)
            if peak and -top_x < q < top_x:
                soft = kx + self.ex * abs(q) / (2.0 * peak)
                self.give = soft / (soft + self.wheel_k) / inertia
            else:
                q = top_x if q > 0.0 else -top_x
                self.give = 1.0 / inertia
            x = q * peak
            self.spin = spin - x * radius / inertia
        peak_y, top_y = self.peak_y, self.top_y
        if self.circle:
            used = q / top_x
            peak_y *= 1.0 - self.circle * (1.0 - sqrt(1.0 - used * used))
        k = self.ky * peak_y
        q = 2.0 * slip_y / (k + sqrt(k * k + self.ey * abs(slip_y)) + TINY)
        return x, peak_y * (top_y if q > top_y else -top_y if q < -top_y else q)


class StreetPatch(Patch):
    __slots__ = ("impulses",)

    def _set_limits(self, spec: Spec, index: int, pressed: float, pace: float) -> None:
        tire, wheel = spec.street_tires[index], self.wheel
        forward, side, self.impulses = tire.forward, tire.side, tire.impulses
        friction, stretch = tire.under(wheel.load / spec.nominal_load)
        peak_x, peak_y = pressed * friction * forward.peak, pressed * friction * side.peak
        rho = hypot(wheel.slip / forward.peak_slip, tan(wheel.slip_angle) / side.peak_slip) / stretch
        if rho > 1.0:
            peak_x, peak_y = peak_x * forward.at(rho), peak_y * side.at(rho)
        self.ahead, self.astern, self.peak_y = peak_x, peak_x, peak_y
        stretch *= pace or _AT_REST
        self.ex, self.ey = forward.peak_slip * stretch, side.peak_slip * stretch

    def grip(self, hub: float, slip_y: float) -> tuple[float, float]:
        kx, ky, ex, ey, peak_y = self.kx, self.ky, self.ex, self.ey, self.peak_y
        radius, inertia = self.radius, self.inertia
        spin = self.wheel.spin + self.drive / inertia
        locked = False
        if brake := self.brake:
            needed, peak = inertia * spin, self.ahead if hub < 0.0 else self.astern
            if abs(needed) <= brake + peak * radius:  # or else nothing can stop the wheel within this tick
                x, y, _ = self.impulses(-hub, slip_y, kx, ky, ex, ey, peak, peak_y)
                needed -= x * radius
                locked = -brake <= needed <= brake
            spin -= (brake if needed > 0.0 else -brake) / inertia
        if locked:
            self.spin = self.give = 0.0
        else:
            slip, k = spin * radius - hub, kx + self.wheel_k
            peak = self.ahead if slip > 0.0 else self.astern
            x, y, stiffness = self.impulses(slip, slip_y, k, ky, ex, ey, peak, peak_y)
            self.spin = spin - x * radius / inertia
            self.give = (1.0 + kx * stiffness) / (1.0 + k * stiffness) / inertia
        if self.circle < 1.0:  # the game aid: part of the side force ignores the forward slip
            y += (1.0 - self.circle) * (self.impulses(0.0, slip_y, kx, ky, ex, ey, peak, peak_y)[1] - y)
        return x, y
