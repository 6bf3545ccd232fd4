"""The off-road self-checks: stepped runs against statics, published figures and closed forms."""

from collections.abc import Mapping
from math import atan, cos, degrees, radians, sin, sqrt, tanh

from crewcart.core.checks import Check, CheckSteps
from crewcart.core.commands import START, Command
from crewcart.core.jobs import Job
from crewcart.core.level import LEVEL_FORMAT, Level
from crewcart.core.run import stepping
from crewcart.core.simulation import Setup
from crewcart.core.translation import tr_later
from crewcart.core.world import GRAVITY, TICK
from crewcart.sims.offroad.simulation import STUCK, TIPPED, Offroad
from crewcart.sims.offroad.truck import AIR_DENSITY, DRIVES, ROLLING, SPINNING_SHARE, SURFACES

_LEVEL = Level(format=LEVEL_FORMAT, name="check", title="Check", simulation="offroad")
_HALVINGS = 20
_BRACKET = 140 / 2**_HALVINGS  # degrees left after halving the whole range of `angle`
_LOADS = tr_later("The axle loads would be wrong, and with them every traction figure.")
_CLIMB = tr_later("The steepest climb shown would not be the one that the truck can make.")
_TIP = tr_later("The truck would tip at another angle than the one shown.")
_MOTION = tr_later("Speed and distance would not follow from the forces shown: do not trust the graphs or the log.")


def checks(setup: Setup) -> CheckSteps:
    yield from _fixed_cases()
    yield from _load_transfer()
    yield from _own_values({key: value for key, value in setup.settings.items() if key not in ("terrain", "angle")})


def _stepped(settings: Mapping[str, object], seconds: float = TICK, *commands: Command) -> Job[Offroad]:
    sim = Offroad(_LEVEL, Setup.of(Offroad, _LEVEL, settings).settings)
    for command in (START, *commands):
        sim.apply(command)
    yield from stepping(sim, seconds)
    return sim


def _first_angle(settings: Mapping[str, object], *, tipping: bool, low: float = 0.0) -> Job[float]:
    """The ramp on which a stepped truck first tips backward or, unless `tipping`, loses speed. Found by halving."""
    high = 80.0
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        sim = yield from _stepped({**settings, "angle": middle, "drag_area": 0, "speed": 0.1, "power": 1_000_000})
        if tipping:
            failed = sim.outcome == TIPPED and not sim.balance().loads.front
        else:
            failed = sim.outcome == TIPPED or sim.state.v < 0.1 - 1e-9
        low, high = (low, middle) if failed else (middle, high)
    return (low + high) / 2


def _fixed_cases() -> CheckSteps:
    # A stated figure is good to half of its last digit.
    at_20 = (yield from _stepped({"angle": 20}, 0.5)).values()
    yield Check(tr_later("Front load at 20°"), at_20["normal_front"], 6807.4, 0.05, "N", _LOADS)
    yield Check(tr_later("Rear load at 20°"), at_20["normal_rear"], 9768.7, 0.05, "N", _LOADS)
    for drive, limit in zip(DRIVES, (31.80, 19.31, 14.44), strict=True):
        found = yield from _first_angle({"drive": drive}, tipping=False)
        yield Check(
            tr_later("Steepest climb on gravel, {drive}", drive=drive), found, limit, 0.005 + _BRACKET, "deg", _CLIMB
        )
    found = yield from _first_angle({"mu": 0.5}, tipping=False)
    yield Check(tr_later("Steepest climb with mu = 0.5"), found, degrees(atan(0.5 - 0.03)), _BRACKET, "deg", _CLIMB)
    held = (yield from _stepped({"angle": 31.5}, 3)).state.v
    yield Check(tr_later("0.3° under the limit it holds its speed"), held, 3.0, 1e-9, "m/s", _CLIMB)
    over = yield from _stepped({"angle": 32.1, "drag_area": 0}, 40)
    slope = radians(32.1)
    slowing = GRAVITY * (sin(slope) + (ROLLING - SPINNING_SHARE * SURFACES["gravel"]) * cos(slope))
    stuck_at = over.state.x if over.outcome == STUCK else 0.0
    yield Check(tr_later("0.3° over, it is stuck after v² / (2·a)"), stuck_at, 3**2 / (2 * slowing), 1e-9, "m", _MOTION)
    found = yield from _first_angle({}, tipping=True)
    yield Check(tr_later("It tips backward at tan θ = b / h"), found, 60.26, 0.005 + _BRACKET, "deg", _TIP)
    yield from _coasting()


def _load_transfer() -> CheckSteps:
    """The standard truck on level ground: 1800 kg, with a = 1.3 m, b = 1.4 m and h = 0.8 m."""
    level, seconds = {"angle": 0, "drag_area": 0}, 0.25
    braked = yield from _stepped({**level, "speed": 10}, seconds, Command(1, "brake", 0.61))
    slowing = (10 - braked.state.v) / seconds
    front = 1800 * (GRAVITY * 1.4 + slowing * 0.8) / 2.7
    yield Check(
        tr_later("Front load while braking at 0.64 g"), braked.values()["normal_front"], front, 1e-6, "N", _LOADS
    )
    # The traction-limited launch: speeding up adds load to a driven rear axle, and takes it from a driven front.
    mu = 0.9 * 0.65
    for drive, reference in (
        (tr_later("rwd"), (mu * 1.3 / 2.7 - 0.03) / (1 - mu * 0.8 / 2.7)),
        (tr_later("fwd"), (mu * 1.4 / 2.7 - 0.03) / (1 + mu * 0.8 / 2.7)),
    ):
        launched = yield from _stepped({**level, "drive": drive}, seconds, Command(1, "throttle", 1.0))
        gained = (launched.state.v - 3) / seconds
        yield Check(
            tr_later("Launch with spinning wheels, {drive}", drive=drive),
            gained,
            reference * GRAVITY,
            1e-9,
            "m/s^2",
            _MOTION,
        )
    tall = {**level, "surface": "tarmac", "cg_height": 2}
    low, high = 0.0, 0.9
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        tipped = (yield from _stepped(tall, TICK, Command(1, "brake", middle))).outcome == TIPPED
        low, high = (low, middle) if tipped else (middle, high)
    yield Check(tr_later("Braking tips a tall truck forward at a / h"), low + 0.03, 1.3 / 2, 2**-_HALVINGS, "g", _TIP)


def _coasting() -> CheckSteps:
    """Rolling downhill from 3 m/s, v = V·tanh(a·t / V + atanh(3 / V)), where V is the terminal speed."""
    seconds, slope = 3.0, radians(20)
    pull = GRAVITY * (sin(slope) - ROLLING * cos(slope))
    terminal = sqrt(2 * 200 * pull / (AIR_DENSITY * 5))
    gained = tanh(pull * seconds / terminal)
    reference = (3 + terminal * gained) / (1 + 3 * gained / terminal)
    sim = yield from _stepped({"angle": -20, "mass": 200, "drag_area": 5}, seconds, Command(1, "throttle", 0.0))
    # Drag is held through each tick, which costs at most half a tick of the change in acceleration.
    yield Check(tr_later("Coasting downhill against drag"), sim.state.v, reference, pull * TICK / 2, "m/s", _MOTION)


def _own_values(settings: Mapping[str, object]) -> CheckSteps:
    sim = yield from _stepped({**settings, "angle": 0})
    truck, shown = sim.truck, sim.metrics()
    climb, tip = shown["max_climb_deg"] or 0.0, shown["tip_back_deg"] or 0.0
    downhill_tip = -degrees(atan(truck.cg_to_front / truck.cg_height))
    # Halving needs a start at which the truck holds its speed: where gravity alone balances rolling resistance.
    low = max(-degrees(atan(ROLLING)), downhill_tip)
    found = yield from _first_angle(settings, tipping=False, low=low)
    reference = max(low, min(climb, tip, 80.0))
    yield Check(
        tr_later("This truck: steepest climb, by traction or tipping"), found, reference, _BRACKET, "deg", _CLIMB
    )
    found = yield from _first_angle(settings, tipping=True)
    yield Check(tr_later("This truck: tipping angle, up to 80°"), found, min(tip, 80.0), _BRACKET, "deg", _TIP)
    throttle = Command(1, "throttle", min(truck.cg_to_rear / truck.cg_height / 2, 0.3))
    sim = yield from _stepped({**settings, "angle": min(tip / 2, 10.0)}, 0, throttle)
    if min(sim.balance().loads) > 0:  # once an axle has lifted, the moment left over is what tips it
        moment = sum(force.at[0] * force.y - force.at[1] * force.x for force in sim.free_bodies()[0].forces)
        yield Check(
            tr_later("This truck: moments about the center of gravity"), moment, 0.0, 1e-9 * truck.weight, "N*m", _LOADS
        )
