"""What the instruments read: channels and free bodies."""

import math
from dataclasses import replace
from functools import cache

from crewcart.core.channels import Channel
from crewcart.core.forces import Force, ForceKind, FreeBody
from crewcart.core.translation import Phrase, tr_later, tr_later_in
from crewcart.sims.drive.settings import CORNERS
from crewcart.sims.drive.spec import RPM, Spec
from crewcart.sims.drive.state import Car, Entrant


def _mean(key: str, label: str, unit: str = "N", decimals: int = 0, signed: bool = True) -> Channel:
    return Channel(key, label, unit, decimals, signed, mean=True, continuous=True)


def _of_wheel(channel: Channel, corner: str) -> Channel:
    labels = {
        # Translators: {quantity} is a label, such as Load. Name the wheel in brackets, or after a comma.
        "fl": tr_later("{quantity} front left", quantity=channel.label),
        "fr": tr_later("{quantity} front right", quantity=channel.label),
        "rl": tr_later("{quantity} rear left", quantity=channel.label),
        "rr": tr_later("{quantity} rear right", quantity=channel.label),
    }
    return replace(channel, key=f"{channel.key}_{corner}", label=labels[corner])


def _of_car(channel: Channel, seat: int) -> Channel:
    """Files head its column in running English. Screens, in any language, show the car and then the label whole."""
    label = Phrase(f"Car {seat} {channel.label.lower()}")
    vars(label).update(vars(tr_later("Car {seat}: {quantity}", seat=seat, quantity=channel.label)))
    return replace(channel, key=f"{channel.key}_p{seat}", label=label)


_CAR = (
    Channel("x", tr_later("Position east"), "m"),
    Channel("y", tr_later("Position north"), "m"),
    Channel("speed", tr_later("Speed"), "m/s"),
    _mean("a_forward", tr_later("Forward acceleration"), "m/s^2", 2),
    _mean("a_side", tr_later("Side acceleration"), "m/s^2", 2),
    Channel("heading", tr_later("Heading right of east"), "deg", 1),
    Channel("yaw_rate", tr_later("Yaw rate"), "deg/s", 1),
    Channel("slip_angle", tr_later("Slip angle"), "deg", 1),
    Channel("drift_angle", tr_later("Drift angle"), "deg", 1),
    Channel("rpm", tr_later("Engine speed"), "rpm", 0, signed=False),
    Channel("gear", tr_later("Gear"), "", 0, signed=False),
    Channel("throttle", tr_later("Throttle"), signed=False),
    Channel("brake", tr_later_in("pedal", "Brake"), signed=False),
    Channel("clutch", tr_later("Clutch"), signed=False),
    Channel("steer_angle", tr_later("Steering angle"), "deg", 1),
    _mean("steer_torque", tr_later("Aligning torque"), "N*m"),
    Channel("roll", tr_later_in("angle", "Roll"), "deg", 1),
    Channel("pitch", tr_later_in("angle", "Pitch"), "deg", 1),
    Channel("heave", tr_later("Heave"), "m", 3),
    Channel("wheels_on_ground", tr_later("Wheels on the ground"), "", 0, signed=False),
    Channel("distance", tr_later("Course distance"), "m", 1, signed=False),
    Channel("lap", tr_later("Laps done"), "", 0, signed=False),
    Channel("score", tr_later("Drift score"), "", 0, signed=False),
)
_WHEEL = (
    _mean("load", tr_later_in("on a wheel", "Load"), signed=False),
    Channel("slip", tr_later("Slip ratio"), "", 3),
    Channel("slip_angle", tr_later("Slip angle"), "deg", 1),
    Channel("spin", tr_later_in("wheel", "Spin"), "rad/s", 1),
    Channel("compression", tr_later("Compression"), "m", 3, signed=False),
    _mean("fx", tr_later("Forward force")),
    _mean("fy", tr_later("Side force")),
)
_ALL = (
    *_CAR,
    *(_of_wheel(channel, corner) for channel in _WHEEL for corner in CORNERS),
    _mean("net_force_forward", tr_later("Net force forward")),
    _mean("net_force_side", tr_later("Net force right")),
    _mean("contact_force_forward", tr_later("Contact force forward")),
    _mean("contact_force_side", tr_later("Contact force right")),
)


@cache
def channels_of(cars: int) -> tuple[Channel, ...]:
    """Car 1 has the plain keys. The others add _p2, _p3 and _p4."""
    others = (_of_car(channel, seat) for seat in range(2, cars + 1) for channel in _ALL)
    return (*_ALL, *others, Channel("leader", tr_later("Leading car"), "", 0, signed=False)) if cars > 1 else _ALL


def net_force(car: Car) -> tuple[float, float]:
    """Forward and right, over the last tick."""
    tire, drag, scrape, (contact_x, contact_y) = car.tire_force, car.drag_force, car.scrape_force, _contact_force(car)
    return tire[0] + drag[0] + scrape[0] + contact_x + car.boost_force, tire[1] + drag[1] + scrape[1] + contact_y


def _contact_force(car: Car) -> tuple[float, float]:
    """Of collisions, and of a plan's impulses."""
    return car.contact_force[0] + car.impulse_force[0], car.contact_force[1] + car.impulse_force[1]


def read_means(car: Car, spec: Spec) -> tuple[float, ...]:
    """One car's mean channels over the last tick, in their order. `read` is too slow to run on every tick."""
    fl, fr, rl, rr = car.wheels
    forward, right = net_force(car)
    return (
        *(forward / spec.mass, right / spec.mass, car.steer_torque),
        *(fl.load, fr.load, rl.load, rr.load, fl.fx, fr.fx, rl.fx, rr.fx, fl.fy, fr.fy, rl.fy, rr.fy),
        *(forward, right, *_contact_force(car)),
    )


def read(entrant: Entrant, spec: Spec) -> list[float]:
    """One car's values, in the order of its channels."""
    car, driver, progress, degrees = entrant.car, entrant.driver, entrant.progress, math.degrees
    fl, fr, rl, rr = car.wheels
    forward, right = net_force(car)
    return [
        car.x,
        car.y,
        car.speed,
        forward / spec.mass,
        right / spec.mass,
        -degrees(car.heading),
        -degrees(car.turning),
        -degrees(math.atan2(car.sideways, abs(car.speed))) if car.ground_speed > 0.1 else 0.0,
        degrees(car.drift_angle(spec.to_rear)),
        car.engine / RPM,
        driver.shown_gear,
        car.inputs.throttle,
        driver.brake,
        car.inputs.clutch,
        degrees(car.steer_angle),
        car.steer_torque,
        degrees(car.roll),
        -degrees(car.pitch),
        car.heave,
        car.wheels_on_ground,
        progress.distance,
        len(progress.laps),
        progress.score,
        *(fl.load, fr.load, rl.load, rr.load),
        *(fl.slip, fr.slip, rl.slip, rr.slip),
        *(degrees(fl.slip_angle), degrees(fr.slip_angle), degrees(rl.slip_angle), degrees(rr.slip_angle)),
        *(fl.spin, fr.spin, rl.spin, rr.spin),
        *(fl.compression, fr.compression, rl.compression, rr.compression),
        *(fl.fx, fr.fx, rl.fx, rr.fx),
        *(fl.fy, fr.fy, rl.fy, rr.fy),
        *(forward, right, *_contact_force(car)),
    ]


_PAIRS = (  # of wheels, in each view: their load, their grip and their indexes
    (
        (tr_later("Front load"), tr_later("Front tires"), (0, 1)),
        (tr_later("Rear load"), tr_later("Rear tires"), (2, 3)),
    ),
    (
        (tr_later("Left load"), tr_later("Left tires"), (0, 2)),
        (tr_later("Right load"), tr_later("Right tires"), (1, 3)),
    ),
)
BODIES = {f"{seat}:{axis}": (seat, axis) for seat in (1, 2, 3, 4) for axis in (0, 1)}  # by each free body's key


def free_bodies(entrant: Entrant, spec: Spec) -> list[FreeBody]:
    """The car from its right side, then from behind."""
    return [_free_body(entrant, spec, axis) for axis in (0, 1)]


def _free_body(entrant: Entrant, spec: Spec, axis: int) -> FreeBody:
    car = entrant.car
    ground = -(spec.cg_height + car.heave)
    forces = [Force(tr_later("Weight"), "weight", y=-spec.weight)]
    for load, tires, indexes in _PAIRS[axis]:
        wheels, at = [car.wheels[index] for index in indexes], (spec.corners[indexes[0]][axis], ground)
        grip = sum(_on_car_axes(wheel.fx, wheel.fy, wheel.angle)[axis] for wheel in wheels)
        forces.append(Force(load, "normal", y=sum(wheel.load for wheel in wheels), at=at))
        forces.append(Force(tires, "friction", x=grip, at=at))
    forces.append(Force(tr_later("Drag"), "resistance", x=car.drag_force[axis]))
    occasional: list[tuple[str, ForceKind, float, float, float]] = [
        (tr_later("Downforce"), "applied", 0.0, -car.downforce, 0.0),
        (tr_later("Boost pad"), "applied", 0.0 if axis else car.boost_force, 0.0, 0.0),
        (tr_later("Collision"), "contact", car.contact_force[axis], 0.0, 0.0),
        (tr_later("Ground on the body"), "normal", 0.0, car.shell_load, ground),
        (tr_later("Scraping"), "friction", car.scrape_force[axis], 0.0, ground),
    ]
    forces += [Force(label, kind, x, y, (0.0, height)) for label, kind, x, y, height in occasional if x or y]
    if blow := car.impulse_force[axis]:
        forces.append(Force(tr_later("Impulse"), "applied", x=blow))
    aided = spec.traction > 1 and not axis
    remark = tr_later("Game aid: driving grip is ×{factor:g}.", factor=spec.traction) if aided else ""
    return FreeBody(
        tr_later("Car {seat}, from behind", seat=entrant.seat)
        if axis
        else tr_later("Car {seat}, from the side", seat=entrant.seat),
        spec.mass,
        tuple(forces),
        convention=(tr_later("Forward is +"), tr_later("Right is +"))[axis],
        key=f"{entrant.seat}:{axis}",
        size=(spec.length, spec.width)[axis],
        remark=tr_later("Game aid: the tilt limit is turning the car upright.") if car.righting else remark,
    )


def _on_car_axes(along: float, across: float, angle: float) -> tuple[float, float]:
    cos, sin = math.cos(angle), math.sin(angle)
    return along * cos - across * sin, along * sin + across * cos
