"""One tick of the tires, brakes, differentials and clutch, solved together as impulses.

Tire forces worked out from the last tick's slip chatter at low speed, so each impulse is found from the slip that it
leaves at the end of the tick. Up to its peak a curve rises straight, and friction is √(curve × ground), so a tire
that gives the fraction q of its peak impulse P slips at q²·e, where e is the slip speed at the peak. With s the slip
speed if it gave nothing, and k the slip speed that a unit impulse removes,

    k·P·q + e·q·|q| = s

which is a quadratic in q. At rest e is 0, and the tire sticks. Past the peak, the last tick's slip sets the limit.

Sweeps repeat until the impulses settle. The two wheels of an axle are solved from the same velocities, so that left
and right mirror each other. This is the hot loop of the simulation, and so it is written out in plain floats,
with float literals too: Python is several times slower at arithmetic and comparisons that mix a float with an int.
"""

from math import atan2, cos, sin, sqrt

from crewcart.core.world import GRAVITY, TICK
from crewcart.sims.drive.spec import FINAL_DRIVE, Spec
from crewcart.sims.drive.state import Car, Wheel

STICK_SPEED = GRAVITY * TICK
SETTLED = 1e-4  # m/s of the car's speed that a further sweep may still change
_MOST_SWEEPS = 14
_BOLD_SWEEPS = 6  # after these the driveline takes short steps that cannot overshoot
_TINY = 1e-30


class _Patch:
    """One wheel during the solve. `x` is along the wheel and `y` across it; impulses are in N·s and N·m·s."""

    __slots__ = (
        "ahead", "arm_x", "arm_y", "astern", "brake", "cos", "drive", "ex", "ey", "give", "kx", "ky", "peak_y", "sin",
        "spin", "top_x", "top_y", "wheel", "x", "y",
    )  # fmt: skip
    wheel: Wheel
    cos: float  # of its steering angle
    sin: float
    arm_x: float  # the levers of its two impulses about the center of mass
    arm_y: float
    kx: float  # k, P and e of the equation above
    ky: float
    ahead: float
    astern: float
    peak_y: float
    ex: float
    ey: float
    top_x: float  # the largest q
    top_y: float
    brake: float  # the most that its brake and rolling resistance give
    # What the sweeps solve for.
    x: float
    y: float
    drive: float
    spin: float
    give: float  # the spin that a unit more of `drive` would add


def _patches(car: Car, spec: Spec, gearing: float) -> list[_Patch]:
    forward, side, brakes = spec.tire.forward, spec.tire.side, car.inputs.brakes
    root_x, root_y, elastic_x, elastic_y = spec.tire_constants
    per_mass, yaw_inertia = 2.0 / spec.mass, spec.yaw_inertia
    patches: list[_Patch] = []
    for index, wheel in enumerate(car.wheels):
        patches.append(patch := _Patch())
        patch.wheel, brake = wheel, brakes[index]
        x, y = spec.corners[index]
        patch.cos = c = cos(wheel.angle)
        patch.sin = s = sin(wheel.angle)
        patch.arm_x = arm_x = x * s - y * c
        patch.arm_y = arm_y = x * c + y * s
        # Doubled, because the other wheel of the axle acts at the same time.
        patch.kx = per_mass + 2.0 * arm_x * arm_x / yaw_inertia
        patch.ky = per_mass + 2.0 * arm_y * arm_y / yaw_inertia
        pressed = wheel.load * TICK * sqrt(spec.grip * wheel.ground)
        patch.ahead = patch.astern = pressed * root_x
        patch.peak_y = pressed * root_y
        pull = gearing * spec.shares[index]
        if pull and (wheel.spin * pull > 0.0 or not (wheel.spin or brake)):
            if pull > 0.0:
                patch.ahead *= spec.tire.traction
            else:
                patch.astern *= spec.tire.traction
        slip, angle, pace = abs(wheel.slip), abs(wheel.slip_angle), abs(wheel.along)
        patch.top_x = sqrt(forward.at(slip) / forward.peak) if slip > forward.peak_slip else 1.0
        patch.top_y = sqrt(side.at(angle) / side.peak) if angle > side.peak_slip else 1.0
        patch.brake = (brake + wheel.rolling * wheel.load * spec.wheel_radius) * TICK
        # Start from the last tick's forces. Parked tires forget theirs, or they would push against each other forever.
        kept = TICK
        if pace < STICK_SPEED:
            pace, kept = 0.0, 0.9 * TICK
        patch.ex, patch.ey = elastic_x * pace, elastic_y * pace
        patch.x, patch.y = wheel.fx * kept, wheel.fy * kept
    return patches


def solve(car: Car, spec: Spec, u: float, v: float, r: float, engine: float) -> tuple[float, float, float]:
    """Step the wheels and the engine. Returns the tires' force forward and right, and their torque to the right.

    `u`, `v`, `r` and `engine` are the speeds forward, right, in yaw and of the crank if no tire or clutch acted.
    """
    inputs = car.inputs
    gearing = inputs.ratio * FINAL_DRIVE if inputs.clutch and spec.driven else 0.0
    fl, fr, rl, rr = patches = _patches(car, spec, gearing)
    axles = ((fl, fr), (rl, rr))
    per_mass, per_yaw = 1.0 / spec.mass, 1.0 / spec.yaw_inertia
    radius, inertia, circle = spec.wheel_radius, spec.wheel_inertia, spec.tire.circle
    wheel_k = radius * radius / inertia
    u0, v0, r0 = u, v, r
    for axle in axles:
        du = dv = dr = 0.0
        for patch in axle:
            x, y = patch.x, patch.y
            du += x * patch.cos - y * patch.sin
            dv += x * patch.sin + y * patch.cos
            dr += x * patch.arm_x + y * patch.arm_y
        u, v, r = u + du * per_mass, v + dv * per_mass, r + dr * per_yaw

    driveline = _Driveline(car, spec, patches, gearing, engine)
    settled = SETTLED * spec.mass
    for sweep in range(_MOST_SWEEPS):
        clutch = driveline.deliver()
        change = 0.0
        for axle in axles:
            du = dv = dr = moved = 0.0
            for patch in axle:
                c, s = patch.cos, patch.sin
                kx, top_x = patch.kx, patch.top_x
                hub = u * c + v * s + r * patch.arm_x - kx * patch.x
                spin = patch.wheel.spin + patch.drive / inertia
                locked = False
                if brake := patch.brake:
                    peak = patch.ahead if hub < 0.0 else patch.astern
                    k = kx * peak
                    q = -2.0 * hub / (k + sqrt(k * k + patch.ex * abs(hub)) + _TINY)
                    q = top_x if q > top_x else -top_x if q < -top_x else q
                    needed = inertia * spin - q * peak * radius
                    locked = -brake <= needed <= brake
                    spin -= (brake if needed > 0.0 else -brake) / inertia
                if locked:
                    x = q * peak
                    patch.spin = patch.give = 0.0
                else:
                    slip = spin * radius - hub
                    peak = patch.ahead if slip > 0.0 else patch.astern
                    k = (kx + wheel_k) * peak
                    q = 2.0 * slip / (k + sqrt(k * k + patch.ex * abs(slip)) + _TINY)
                    if peak and -top_x < q < top_x:
                        soft = kx + patch.ex * abs(q) / (2.0 * peak)
                        patch.give = soft / (soft + wheel_k) / inertia
                    else:
                        q = top_x if q > 0.0 else -top_x
                        patch.give = 1.0 / inertia
                    x = q * peak
                    patch.spin = spin - x * radius / inertia
                peak_y, top_y = patch.peak_y, patch.top_y
                if circle:
                    used = q / top_x
                    peak_y *= 1.0 - circle * (1.0 - sqrt(1.0 - used * used))
                slip = patch.ky * patch.y - (v * c - u * s + r * patch.arm_y)
                k = patch.ky * peak_y
                q = 2.0 * slip / (k + sqrt(k * k + patch.ey * abs(slip)) + _TINY)
                y = peak_y * (top_y if q > top_y else -top_y if q < -top_y else q)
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


def _within(value: float, most: float) -> float:
    value = value if value < most else most
    return value if value > -most else -most


class _Driveline:
    """The clutch and the differentials: impulses that are shared out among the wheels."""

    __slots__ = ("capacity", "differentials", "engine", "gearing", "impulses", "patches", "resisting", "spec")

    def __init__(self, car: Car, spec: Spec, patches: list[_Patch], gearing: float, engine: float) -> None:
        self.spec, self.patches, self.gearing, self.engine = spec, patches, gearing, engine
        if len(car.couplings) != 1 + len(spec.differentials):
            car.couplings = [0.0] * (1 + len(spec.differentials))
        self.impulses = car.couplings
        if gearing:
            self.resisting = 1.0 / spec.engine_inertia + 1.0 / (spec.clutch_strength * car.inputs.clutch * TICK + _TINY)
            self.capacity = spec.clutch_capacity * car.inputs.clutch * TICK
            self.impulses[0] = _within(self.impulses[0], self.capacity)
        else:
            self.impulses[0] = 0.0
        fl, fr, rl, rr = car.wheels
        self.differentials: list[tuple[int, float, float, float, float, float]] = []
        for index, (a, b, c, d) in enumerate(spec.differentials, 1):
            both = (a * fl.spin + abs(b) * fr.spin) + (abs(c) * rl.spin + abs(d) * rr.spin)
            play = spec.differential_play * abs(both)  # how far its two speeds may differ before it locks
            self.differentials.append((index, a, b, c, d, play))

    def deliver(self) -> float:
        """Give the wheels their impulses, and return the clutch's."""
        fl, fr, rl, rr = self.patches
        impulses = self.impulses
        whole = impulses[0] * self.gearing
        a, b, c, d = self.spec.shares
        fl.drive, fr.drive = a * whole, b * whole
        rl.drive, rr.drive = c * whole, d * whole
        for index, a, b, c, d, _ in self.differentials:
            if impulse := impulses[index]:
                fl.drive += a * impulse
                fr.drive += b * impulse
                rl.drive += c * impulse
                rr.drive += d * impulse
        return impulses[0]

    def correct(self, bold: bool) -> float:
        """A Newton step on each impulse, from how readily each wheel gives. Returns the change at the wheels."""
        spec, impulses = self.spec, self.impulses
        fl, fr, rl, rr = self.patches
        w1, w2, w3, w4 = fl.spin, fr.spin, rl.spin, rr.spin
        free = 1.0 / spec.wheel_inertia
        g1, g2, g3, g4 = (fl.give, fr.give, rl.give, rr.give) if bold else (free, free, free, free)
        change = 0.0
        for index, a, b, c, d, play in self.differentials:
            apart, impulse = (a * w1 + b * w2) + (c * w3 + d * w4), impulses[index]
            if impulse or abs(apart) > play:
                give = (a * a * g1 + b * b * g2) + (c * c * g3 + d * d * g4) or free
                apart -= give * impulse
                wanted = (_within(apart, play) - apart) / give
                if spec.differential_play:
                    # It moves at most the torque that it is fed, or it would brake any turn tighter than its ratio.
                    fed = ((a and fl.drive) + (b and fr.drive)) + ((c and rl.drive) + (d and rr.drive))
                    wanted = _within(wanted, abs(fed))
                step = wanted - impulse
                impulses[index] += step
                change += abs(step)
                w1, w2, w3, w4 = w1 + a * g1 * step, w2 + b * g2 * step, w3 + c * g3 * step, w4 + d * g4 * step
        if gearing := self.gearing:
            a, b, c, d = spec.shares
            resisting, before = self.resisting, impulses[0]
            error = self.engine - gearing * ((a * w1 + b * w2) + (c * w3 + d * w4)) - resisting * before
            give = gearing * gearing * ((a * a * g1 + b * b * g2) + (c * c * g3 + d * d * g4))
            impulses[0] = impulse = _within(before + error / (resisting + give), self.capacity)
            change += abs((impulse - before) * gearing)
        return change
