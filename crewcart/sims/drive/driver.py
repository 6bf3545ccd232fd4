"""The driver as policy: each function reads the car's sensors and sets some of its inputs."""

import math

from crewcart.core.settings import Settings
from crewcart.core.world import GRAVITY, TICK, ticks_in
from crewcart.sims.drive.engine import RUNNING_SPEED, full_torque
from crewcart.sims.drive.spec import Spec, number_or
from crewcart.sims.drive.state import Car, Driver, Wheel, clamp, larger, smaller

SHIFT_UP, SHIFT_DOWN = 0.67, 0.33
SHIFT_WAIT = ticks_in(0.5)
_SHIFT_TICKS = ticks_in(0.12)
_CLUTCH_TIME = 0.15  # seconds in which the clutch brings the engine to the speed wanted
_LAUNCH = 0.2  # of the way from idle to the redline, at full throttle
# The slips that ABS and traction control aim for, under the peak. The rear gets less, as it must keep its side grip.
_ROOT_ABS_SLIPS, _ROOT_TRACTION_SLIP = (0.058, 0.058, 0.048, 0.048), 0.04
_STREET_SLIPS = (0.8, 0.8, 0.7, 0.7)  # shares of the slip at the peak
_LEAST_STREET_SLIPS = (0.45, 0.45, 0.1, 0.1)  # the same, for a tire that has all it can do to corner
_ABS_FLOOR = 1.5  # m/s
_TRACTION_FLOOR = 0.2  # m/s of slip to get going with
_TRACTION_TIME = 0.08  # seconds
_ROOT_TAPER_MARGIN = math.radians(2.5)
_STREET_TAPER_MARGIN = 0.5  # of the front tires' slip angle at the peak
_STREET_SLIDE = 0.75  # of the rear tires' slip angle at the peak, past which the driver countersteers


class Habits:
    """Which of the driver's policies are on."""

    def __init__(self, settings: Settings) -> None:
        self.automatic = settings.text("gearbox") == "automatic"
        self.clutch_work = settings.is_on("auto_clutch")
        on = ("on", "auto") if settings.text("tire") == "street" else ("on",)
        self.abs = settings.text("abs") in on
        self.traction_control = settings.text("traction_control") in on
        self.taper = settings.is_on("steering_taper")
        self.countersteer = number_or(settings, "countersteer", 0.0)
        self.steering_rate = number_or(settings, "steering_rate", math.inf)


def drive(driver: Driver, habits: Habits, car: Car, spec: Spec) -> None:
    inputs = car.inputs
    driver.since_shift += 1
    if habits.automatic and driver.direction > 0:
        _shift_automatically(driver, car, spec)
    inputs.ratio = spec.gears[driver.gear - 1] if driver.direction > 0 else spec.reverse if driver.direction else 0.0
    if habits.traction_control:
        most_torque = _control_traction(driver, car, spec)
    else:
        driver.allowed, most_torque = 1.0, math.inf
    inputs.throttle = 0.0 if driver.penalty_ticks else driver.throttle * driver.allowed
    inputs.clutch = driver.clutch
    if habits.clutch_work and inputs.ratio:
        _work_clutch(driver, habits, car, spec, most_torque)
    inputs.starter = car.stalled and driver.throttle > 0.0 and not (inputs.clutch and inputs.ratio)
    _brake(driver, habits, car, spec)
    _steer(driver, habits, car, spec)


def shift(driver: Driver, spec: Spec, gear: int) -> None:
    gear = max(1, min(len(spec.gears), gear))
    if gear != driver.gear:
        driver.gear, driver.since_shift = gear, 0


def start_rolling(driver: Driver, car: Car, spec: Spec) -> None:
    """Pick the gear for the car's speed, with the engine already turning to match."""
    while driver.gear < len(spec.gears) and _road_revs(driver, car, spec) > SHIFT_UP * spec.redline:
        driver.gear += 1
    if spec.driven:
        car.engine = clamp(_road_revs(driver, car, spec), spec.idle, spec.redline)


def steering_range(habits: Habits, car: Car, spec: Spec) -> float:
    """The angle of a full input: the lock, or at speed a little more than the tightest turn that the tires hold."""
    if not habits.taper:
        return spec.lock
    sideways = spec.cornering_friction * (GRAVITY + car.downforce / spec.mass)
    margin = _ROOT_TAPER_MARGIN if spec.root_tire else _STREET_TAPER_MARGIN * spec.peak_angles[0]
    if spec.feedback:  # hands are a spring, and must aim past the angle that they want
        margin += smaller(spec.hand_torque, spec.weight * spec.caster / spec.assist) / spec.hand_stiffness
    return smaller(spec.lock, math.atan2(spec.steering_base * sideways, car.vx**2 + car.vy**2) + margin)


def _road_revs(driver: Driver, car: Car, spec: Spec) -> float:
    return car.speed / spec.wheel_radius * spec.gears[driver.gear - 1] * spec.final_drive


def _lowest_revs(spec: Spec) -> float:
    return 1.5 * RUNNING_SPEED if spec.can_stall else spec.idle


def _gearbox_speed(car: Car, spec: Spec) -> float:
    """In rad/s, on the clutch's side."""
    a, b, c, d = spec.shares
    fl, fr, rl, rr = car.wheels
    return car.inputs.ratio * spec.final_drive * ((a * fl.spin + b * fr.spin) + (c * rl.spin + d * rr.spin))


def _shift_automatically(driver: Driver, car: Car, spec: Spec) -> None:
    if driver.since_shift < SHIFT_WAIT:
        return
    road = _road_revs(driver, car, spec)
    revs = car.engine if car.inputs.clutch == 1.0 and spec.driven else road
    # Wheelspin alone is no reason to change up: the next gear would bog as soon as the tires gripped.
    if revs > SHIFT_UP * spec.redline and road > 0.5 * spec.redline:
        shift(driver, spec, driver.gear + 1)
    elif revs < SHIFT_DOWN * spec.redline and driver.gear > 1:
        # Across a wide gap between ratios, the lower gear would change straight back up.
        lower = revs * spec.gears[driver.gear - 2] / spec.gears[driver.gear - 1]
        if lower < 0.9 * SHIFT_UP * spec.redline:
            shift(driver, spec, driver.gear - 1)


def _work_clutch(driver: Driver, habits: Habits, car: Car, spec: Spec, most_torque: float) -> None:
    """Let the clutch pass the engine's torque, plus what brings the engine smoothly to the speed of the gearbox."""
    inputs = car.inputs
    gearbox = _gearbox_speed(car, spec)
    lowest = _lowest_revs(spec)
    handbraked = driver.handbrake > 0.5 and spec.handbrake and any(spec.shares[2:])
    # In a hard stop, a change down would drag the driven wheels past the slip that ABS is holding.
    stopping = gearbox <= lowest or (driver.abs_active and spec.street_tires)
    if car.stalled or handbraked or (stopping and not driver.throttle):
        inputs.clutch = 0.0
        return
    slip = car.engine - gearbox
    if driver.since_shift < _SHIFT_TICKS:
        # Lift for a change up, and blip for a change down.
        needed = -slip * spec.engine_inertia / (4 * TICK)
        inputs.throttle = clamp(needed / (spec.torque or 1.0), 0.0, 1.0)
    eager = 0.0 if habits.traction_control else inputs.throttle * _LAUNCH
    launch = 0.0 if spec.electric else lowest + eager * (spec.redline - lowest)
    torque = inputs.throttle * full_torque(spec, car.engine) - spec.engine_drag * car.engine
    wanted = torque + spec.engine_inertia * (car.engine - larger(gearbox, launch)) / _CLUTCH_TIME
    if slip > 0.0:
        wanted = smaller(wanted, most_torque)
    if abs(slip) > 1.0:
        engagement = wanted / (spec.clutch_strength * slip)
        if spec.street_tires and slip > 0.0:  # with the revs kept down, a weak clutch has to be pressed harder
            engagement = larger(engagement, wanted / spec.clutch_capacity)
        inputs.clutch = smaller(inputs.clutch, larger(0.0, engagement))


def _street_slip(spec: Spec, index: int, wheel: Wheel) -> float:
    """The slip ratio that a street tire can be given, which is less the harder that it is cornering."""
    peak_ratio, peak_angle = spec.peak_slips(index, wheel)
    most, least, cornering = _STREET_SLIPS[index], _LEAST_STREET_SLIPS[index], wheel.slip_angle / peak_angle
    return peak_ratio * larger(least, most - abs(cornering))


def _control_traction(driver: Driver, car: Car, spec: Spec) -> float:
    """Ease the throttle to what the tires bear, plus what takes the wheels to the slip wanted.

    Returns the most that a slipping clutch may pass, since the flywheel alone could spin the wheels.
    """
    gearing, radius = abs(car.inputs.ratio) * spec.final_drive, spec.wheel_radius
    asked = driver.throttle * full_torque(spec, car.engine)
    revving = spec.street_tires and not driver.clutch  # with the clutch held open there is no wheelspin to prevent
    if revving or not (gearing and asked and spec.driven):
        driver.allowed = 1.0
        return math.inf
    way, rooms, pushing = float(driver.direction), [], 0.0
    for index in spec.driven:
        wheel = car.wheels[index]
        slip = _ROOT_TRACTION_SLIP if spec.root_tire else _street_slip(spec, index, wheel)
        rooms.append(slip * abs(wheel.along) + _TRACTION_FLOOR - (wheel.spin * radius - wheel.along) * way)
        pushing += wheel.fx
    # A differential that locks sends the torque to the wheel that grips, so then that wheel is the one to watch.
    room = max(rooms) if spec.differentials else min(rooms)
    borne = pushing * way * radius / gearing
    gaining = car.tire_force[0] / spec.mass * way + room / _TRACTION_TIME
    most = borne + spec.engine_drag * car.engine + spec.engine_inertia * gearing * gaining / radius
    if spec.street_tires:  # an engine that races ahead of the gearbox would keep the clutch slipping
        geared = larger(_lowest_revs(spec), abs(_gearbox_speed(car, spec))) + borne / spec.clutch_strength
        most -= spec.engine_inertia * larger(0.0, car.engine - geared) / _CLUTCH_TIME
    driver.allowed += (clamp(most / asked, 0.02, 1.0) - driver.allowed) * 2 * TICK / _TRACTION_TIME
    return larger(0.0, borne + len(rooms) * spec.wheel_inertia * room / (2 * TICK * radius * gearing))


def _brake(driver: Driver, habits: Habits, car: Car, spec: Spec) -> None:
    foot, hand = driver.brake, driver.handbrake * spec.handbrake
    brakes = [foot * torque for torque in spec.brakes]
    driver.abs_active = False
    if foot and habits.abs and abs(car.speed) > _ABS_FLOOR:
        radius, inertia = spec.wheel_radius, spec.wheel_inertia
        slowing = -car.tire_force[0] / spec.mass / radius
        for index, wheel in enumerate(car.wheels):
            # The torque that the tire is bearing, plus what takes the wheel to the slip wanted.
            slip = _ROOT_ABS_SLIPS[index] if spec.root_tire else _street_slip(spec, index, wheel)
            ahead = wheel.spin - wheel.along * (1.0 - slip) / radius
            most = (wheel.drive - wheel.fx * radius + inertia * (slowing + ahead / TICK)) * math.copysign(1, car.speed)
            if larger(0.0, most) < brakes[index]:
                brakes[index], driver.abs_active = larger(0.0, most), True
    if hand:
        brakes[2], brakes[3] = larger(brakes[2], hand), larger(brakes[3], hand)
    car.inputs.brakes = brakes


def _steer(driver: Driver, habits: Habits, car: Car, spec: Spec) -> None:
    gap = driver.steer - driver.steering
    reach = habits.steering_rate * TICK * (2.0 if gap * driver.steering < 0.0 else 1.0)
    driver.steering += clamp(gap, -reach, reach)
    driver.countersteer = 0.0
    if habits.countersteer and car.speed > 0.0 and spec.front_steers_alone:
        slide, peak = car.drift_angle(spec.to_rear), spec.peak_angles[2] * (1.0 if spec.root_tire else _STREET_SLIDE)
        driver.countersteer = habits.countersteer * (clamp(slide, -peak, peak) - slide)
    car.inputs.steer = (driver.steering * steering_range(habits, car, spec) + driver.countersteer) / spec.lock
    car.inputs.hold = (1.0 if driver.steer else 0.0) if driver.hold is None else driver.hold
