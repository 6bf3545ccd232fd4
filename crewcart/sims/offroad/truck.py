"""The truck's forces and limits.

Moments about each contact point give the loads on a slope θ, at an acceleration dv/dt along it:

    N_front = m·g·(b·cos θ − h·sin θ) / L − m·(dv/dt)·h / L
    N_rear  = m·g·(a·cos θ + h·sin θ) / L + m·(dv/dt)·h / L

The loads limit the drive, and the drive moves the loads, so `balance` solves for both at the same instant.
A steady climb needs m·g·(sin θ + c·cos θ). Setting that equal to μ times the driven load gives `climb_limit`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import atan2, copysign, cos, degrees, sin
from typing import NamedTuple

from crewcart.core.settings import Settings
from crewcart.core.translation import tr_later
from crewcart.core.world import GRAVITY

SURFACES: dict[str, float] = {
    tr_later("tarmac"): 0.9,
    tr_later("gravel"): 0.65,
    tr_later("sand"): 0.45,
    tr_later("mud"): 0.3,
    tr_later("ice"): 0.1,
}
# Translators: a choice for the friction: that of the ground's surface.
SURFACE_MU = tr_later("surface")  # the value of `mu` that leaves it to the surface
# Translators: short names for four-wheel, rear-wheel and front-wheel drive.
DRIVES = (tr_later("4wd"), tr_later("rwd"), tr_later("fwd"))
ROLLING = 0.03
AIR_DENSITY = 1.225
SPINNING_SHARE = 0.9  # of the traction limit, once the wheels slip
RESPONSE_TIME = 1.0  # seconds in which cruise control asks to close a speed error
MAX_TRACTION_USE = 99.0  # what an unloaded axle reports, in place of infinity


@dataclass(frozen=True)
class Truck:
    mass: float
    wheelbase: float
    cg_to_front: float
    cg_height: float
    track: float
    power: float
    drag_area: float
    drive: str
    friction: float

    @staticmethod
    def of(settings: Settings) -> "Truck":
        keys = ("mass", "wheelbase", "cg_to_front", "cg_height", "track", "power", "drag_area")
        numbers = {key: settings.number(key) for key in keys}
        mu = SURFACES[settings.text("surface")] if settings["mu"] == SURFACE_MU else settings.number("mu")
        return Truck(**numbers, drive=settings.text("drive"), friction=mu)

    @property
    def weight(self) -> float:
        return self.mass * GRAVITY

    @property
    def cg_to_rear(self) -> float:
        return self.wheelbase - self.cg_to_front

    def drag(self, v: float) -> float:
        return -AIR_DENSITY * self.drag_area * v * abs(v) / 2


class AxleLoads(NamedTuple):
    front: float
    rear: float

    def driven(self, drive: str) -> float:
        return self.front * (drive != "rwd") + self.rear * (drive != "fwd")


def _front_load(truck: Truck, slope: float, net: float) -> float:
    """What moments ask of the front axle, even if that is a pull."""
    transfer = (truck.weight * sin(slope) + net) * truck.cg_height / truck.wheelbase
    return truck.weight * cos(slope) * truck.cg_to_rear / truck.wheelbase - transfer


def axle_loads(truck: Truck, slope: float, net: float = 0.0) -> AxleLoads:
    """Normal forces in newtons, when the net force along the ground is `net`.

    Climbing and speeding up both load the rear. The ground cannot pull, so a lifted axle carries 0.
    """
    pressing = truck.weight * cos(slope)
    front = min(max(_front_load(truck, slope, net), 0.0), pressing)
    return AxleLoads(front=front, rear=pressing - front)


def cruise_demand(truck: Truck, slope: float, v: float, target: float) -> float:
    """The force that the resistances and the speed error need."""
    resistances = truck.weight * (sin(slope) + ROLLING * cos(slope)) - truck.drag(v)
    return resistances + truck.mass * (target - v) / RESPONSE_TIME


class Balance(NamedTuple):
    """Every force at one instant. Forces along the ground are positive forward."""

    slope: float
    loads: AxleLoads
    gravity: float
    drive: float
    brake: float
    rolling: float
    drag: float
    net: float
    traction_use: float
    power_limited: bool

    @property
    def slipping(self) -> bool:
        return self.traction_use > 1

    @property
    def spinning(self) -> bool:
        return self.slipping and self.drive > 0


def _traction_use(demand: float, limit: float) -> float:
    if not demand:
        return 0.0
    return min(abs(demand) / limit, MAX_TRACTION_USE) if limit else MAX_TRACTION_USE


def _resisted(push: float, resistance: float, v: float) -> tuple[float, float]:
    """The signed share of rolling resistance and brakes that acts, and the force that is left.

    They oppose the motion. At rest they cancel the other forces, as far as they can.
    """
    if not v and abs(push) <= resistance * (1 + 1e-12):
        return -push / resistance, 0.0
    against = -copysign(1.0, v or push)
    return against, push + against * resistance


def _slipping_drive(truck: Truck, slope: float, direction: float, net_with: Callable[[float], float]) -> float:
    """Solves |F| = 0.9·μ × the driven load that F itself leaves. `net_with` gives the net force under a drive."""
    grip, pressing = SPINNING_SHARE * truck.friction, truck.weight * cos(slope)
    if truck.drive == "4wd":
        return direction * grip * pressing
    front = _front_load(truck, slope, 0.0)
    steady_load, rearward = (front, -1) if truck.drive == "fwd" else (pressing - front, 1)
    # Each newton of net force moves h / L of load, which adds `feedback` newtons of drive.
    feedback = direction * rearward * grip * truck.cg_height / truck.wheelbase
    if feedback >= 1:  # it runs away until the driven axle carries everything
        return direction * grip * pressing
    steady = direction * grip * steady_load
    drive = steady + feedback * net_with(steady) / (1 - feedback)
    return direction * min(max(direction * drive, 0.0), grip * pressing)


def balance(
    truck: Truck, slope: float, v: float, demand: float, braking: float = 0.0, *, toppling: bool = False
) -> Balance:
    """`demand` is asked of the driven wheels. `braking` is asked of all four, and cuts the drive.

    A `toppling` truck has the loads of one that stands on that slope.
    """
    pressing, gravity = truck.weight * cos(slope), -truck.weight * sin(slope)
    rolling, drag = ROLLING * pressing, truck.drag(v)
    power_limited = not braking and v > 0 and demand * v > truck.power
    drive = 0.0 if braking else truck.power / v if power_limited else demand
    # A parked truck asks its tires only for what holds it still.
    brake = braking if v else min(braking, max(0.0, abs(gravity) - rolling))

    def net_with(drive: float) -> float:
        return _resisted(drive + gravity, rolling + brake, v)[1] + drag

    if braking:
        use = _traction_use(brake, truck.friction * pressing)
        brake = SPINNING_SHARE * truck.friction * pressing if use > 1 else brake
    else:
        # The wheels grip if the load that this very demand would leave on them can carry it.
        limit = truck.friction * axle_loads(truck, slope, 0.0 if toppling else net_with(drive)).driven(truck.drive)
        use = _traction_use(drive, limit)
        if use > 1 and toppling:
            drive = copysign(SPINNING_SHARE * limit, drive)
        elif use > 1:
            drive = _slipping_drive(truck, slope, copysign(1.0, drive), net_with)
    against, net = _resisted(drive + gravity, rolling + brake, v)[0], net_with(drive)
    loads = axle_loads(truck, slope, 0.0 if toppling else net)
    return Balance(slope, loads, gravity, drive, against * brake, against * rolling, drag, net, use, power_limited)


def firmest_safe_brake(truck: Truck) -> float:
    """On level ground: the full pedal, unless that would take more than nine tenths of the rear load away."""
    limit = 0.9 * truck.cg_to_front / truck.cg_height - ROLLING
    return 1.0 if min(SPINNING_SHARE * truck.friction, 1.0) <= limit else max(0.0, round(limit, 2))


def climb_limit(truck: Truck, share: float = 1.0) -> float:
    """The steepest steady climb that traction allows, in degrees, with `share` of the surface's μ."""
    mu = truck.friction * share
    transfer = mu * truck.cg_height / truck.wheelbase
    rise, run = {
        "4wd": (mu - ROLLING, 1.0),
        "rwd": (mu * truck.cg_to_front / truck.wheelbase - ROLLING, 1 - transfer),
        "fwd": (mu * truck.cg_to_rear / truck.wheelbase - ROLLING, 1 + transfer),
    }[truck.drive]
    # Where the rear gains grip faster than the slope asks for it, traction sets no limit at all.
    return degrees(atan2(rise, run)) if run > 0 else 90.0


def tip_back_limit(truck: Truck) -> float:
    return degrees(atan2(truck.cg_to_rear, truck.cg_height))


def tip_side_limit(truck: Truck) -> float:
    return degrees(atan2(truck.track / 2, truck.cg_height))
