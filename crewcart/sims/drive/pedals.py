"""Five keys, and a plan's controls, turned into what the driver is asked for."""

from crewcart.core.commands import KEYS, Control
from crewcart.core.translation import tr_later
from crewcart.core.world import ticks_in
from crewcart.sims.drive.driver import Habits, shift
from crewcart.sims.drive.spec import Spec
from crewcart.sims.drive.state import Car, Driver

RIGHT_IN_PLACE, RESPAWN = 1, 2
RESET_TICKS = ticks_in(0.6)
_TAP_TICKS = ticks_in(0.22)
_REVERSE_TICKS = ticks_in(0.2)
_STOPPED = 0.6  # m/s
_MOST_IMPULSE = 50_000  # N·s


def controls_of(gears: int) -> tuple[Control, ...]:
    return (
        Control("throttle", tr_later("The accelerator."), 0, 1),
        Control("brake", tr_later("The foot brake."), 0, 1),
        Control("handbrake", tr_later("Brakes the rear wheels."), 0, 1),
        Control("steer", tr_later("Right is positive."), -1, 1),
        Control("direction", tr_later("1 is forward, 0 neutral and -1 reverse."), -1, 1, whole=True),
        Control("gear", tr_later("The forward gear. The automatic may change it again."), 1, gears, whole=True),
        Control("clutch", tr_later("1 lets the clutch engage and 0 holds it open."), 0, 1),
        Control("hold", tr_later("How firmly the hands hold the wheel, with steering feedback."), 0, 1),
        Control("reset", tr_later("Once: 1 rights the car in place and 2 respawns it."), 0, 2, whole=True),
        Control(
            "impulse", tr_later("Once: a blow forward, spread over one tick."), -_MOST_IMPULSE, _MOST_IMPULSE, "N*s"
        ),
        Control("impulse_side", tr_later("Once: such a blow to the right."), -_MOST_IMPULSE, _MOST_IMPULSE, "N*s"),
        Control("impulse_at", tr_later("How far ahead of the center of mass the blows land."), -4, 4, "m"),
    )


def take(driver: Driver, habits: Habits, spec: Spec, control: str, value: float) -> None:
    if control in KEYS:
        if control == "grip" and not value and 0 < driver.grip_ticks < _TAP_TICKS and not habits.automatic:
            shift(driver, spec, driver.gear + (1 if driver.keys["up"] else -1))
        driver.keys[control] = value
        driver.keyed = driver.keyed or value > 0
    elif control == "gear":
        shift(driver, spec, int(value))
    elif control == "reset":
        driver.reset = int(value)
    elif control.startswith("impulse"):
        setattr(driver, control, value)
    else:
        driver.keyed = False
        setattr(driver, control, int(value) if control == "direction" else value)


def can_reset(driver: Driver, car: Car) -> bool:
    return car.overturned or (car.ground_speed < 2 * _STOPPED and not driver.keys["up"])


def read_keys(driver: Driver, habits: Habits, car: Car) -> None:
    """Up goes and down brakes. Down at rest backs up, and then the two change places."""
    keys = driver.keys
    up, down, grip = keys["up"], keys["down"], keys["grip"]
    driver.stopped_ticks = driver.stopped_ticks + 1 if down and not up and car.speed < _STOPPED else 0
    if driver.stopped_ticks >= _REVERSE_TICKS:
        driver.direction = -1
    elif (up and car.speed > -_STOPPED) or not driver.direction:
        driver.direction = 1
    driver.throttle, driver.brake = (up, down) if driver.direction > 0 else (down, up)
    driver.steer = keys["right"] - keys["left"]
    driver.grip_ticks = driver.grip_ticks + 1 if grip else 0
    driver.handbrake = grip if habits.automatic or driver.grip_ticks >= _TAP_TICKS else 0.0
    driver.reset_ticks = driver.reset_ticks + 1 if grip and can_reset(driver, car) else 0
    if driver.reset_ticks == RESET_TICKS:
        driver.reset = RIGHT_IN_PLACE if car.overturned else RESPAWN
