"""The stretcher vehicle's self-checks: stepped runs against geometry, rigid-body statics and the lag's closed form."""

from collections.abc import Callable, Mapping
from math import atan, cos, degrees, dist, exp, radians, sin, tan

from crewcart.core.checks import Check, CheckSteps
from crewcart.core.commands import Command
from crewcart.core.jobs import Job
from crewcart.core.level import LEVEL_FORMAT, Level
from crewcart.core.run import stepping
from crewcart.core.simulation import Setup
from crewcart.core.translation import tr_later
from crewcart.core.world import GRAVITY, TICK
from crewcart.sims.ugv.simulation import TIPPED, Ugv

_LEVEL = Level(format=LEVEL_FORMAT, name="check", title="Check", simulation="ugv")
_SETTLED = 3.0  # seconds: at 80 kg, e^(−18) of the first error is left
_HALVINGS = 16
_CG_HEIGHT = 0.3 + 80 / 200 * 0.8  # with the standard load
_FULL_LEFT, _STOP, _HURRY = Command(1, "steer", 1.0), Command(1, "pace", -1.0), Command(1, "pace", 1.0)
_LEVELING = tr_later("The struts would not be leveling the stretcher as stated: do not trust the platform's angles.")
_MARGIN = tr_later("The stability margin would be wrong, and so would the moment of tipping.")
_START = tr_later("The run would not start settled: do not trust the worst tilt or the least margin.")
_DIAGRAM = tr_later("The force diagram would not add up: do not trust the wheel loads.")
_LAG = tr_later("The struts would respond at the wrong rate: do not trust how long a load sways.")


def checks(setup: Setup) -> CheckSteps:
    yield from _fixed_cases()
    yield from _settled_start()
    yield from _turning()
    yield from _pitching()
    yield from _own_values(setup)
    yield from _own_diagrams(setup)


def _on_plane(
    pitch: float, roll: float, seconds: float, settings: Mapping[str, object], *commands: Command
) -> Job[Ugv]:
    plane = {**settings, "terrain": "plane", "plane_pitch": pitch, "plane_roll": roll}
    sim = Ugv(_LEVEL, Setup.of(Ugv, _LEVEL, plane).settings)
    for command in commands:
        sim.apply(command)
    yield from stepping(sim, seconds)
    return sim


def _fixed_cases() -> CheckSteps:
    # A stated figure is good to half of its last digit.
    for name, settings, reference, tolerance in (
        (tr_later("Corner spread at 15° and 15°, leveling off"), {"leveling": "off"}, 0.670, 0.0005),
        (tr_later("Corner spread at 15° and 15°, the sine law"), {"law": "sine"}, 0.0228, 0.00005),
        (tr_later("Corner spread at 15° and 15°, the exact law"), {}, 0.0, 1e-7),
    ):
        spread = (yield from _on_plane(15, 15, _SETTLED, {**settings, "settled": "off"})).values()["corner_spread"]
        yield Check(name, spread, reference, tolerance, "m", _LEVELING)
    for name, leveling, reference in (
        (tr_later("Stability margin at 15° of roll, leveling off"), "off", 63.1),
        (tr_later("Stability margin at 15° of roll, leveling on"), "on", 82.1),
    ):
        margin = (yield from _on_plane(0, 15, TICK, {"leveling": leveling})).margin
        yield Check(name, margin, reference, 0.05, "%", _MARGIN)
    longest = max((yield from _on_plane(40, 0, 1, {"settled": "off"})).state.lengths)
    yield Check(tr_later("On 40° a strut stops at the end of its stroke"), longest, 0.85, 1e-12, "m", _LEVELING)


def _first_to_tip(run: Callable[[float], Job[Ugv]], high: float) -> Job[float]:
    """The least value, from 0 to `high`, at which `run` tips. Found by halving."""
    low = 0.0
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        sim = yield from run(middle)
        low, high = (low, middle) if sim.outcome == TIPPED else (middle, high)
    return (low + high) / 2


def _settled_start() -> CheckSteps:
    metrics = (yield from _on_plane(0, 37, 0.25, {})).metrics()
    worst, least = metrics["worst_tilt_deg"] or 0.0, metrics["least_margin"] or 0.0
    yield Check(tr_later("Settled on 37° of roll, the worst tilt"), worst, 0.0, 1e-9, "deg", _START)
    chassis_alone = 100 * (1 - 0.3 * tan(radians(37)) / 0.45)
    yield Check(tr_later("Settled on 37° of roll, the least margin"), least, chassis_alone, 1e-7, "%", _START)


def _turning() -> CheckSteps:
    """On flat ground a turn of radius r uses v² / (r·g) of the threshold (track / 2) / h."""
    path = []
    for seconds in (0, 0.25, 0.5):
        end = yield from _on_plane(0, 0, seconds, {"speed": 4}, _FULL_LEFT)
        path.append((end.state.x, end.state.z))
    a, b, c = path
    twice_area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    radius = dist(a, b) * dist(b, c) * dist(a, c) / (2 * twice_area)  # of the circle through three points
    threshold = 0.45 / _CG_HEIGHT * GRAVITY
    reference = 100 * (1 - 4**2 / radius / threshold)
    # The path is stepped in chords, which is second order in the angle turned in a tick.
    tolerance = 100 * (1.1 * TICK) ** 2
    yield Check(tr_later("Margin in a turn, from the path's radius"), end.margin, reference, tolerance, "%", _MARGIN)
    found = yield from _first_to_tip(lambda speed: _on_plane(0, 0, TICK, {"speed": speed}, _FULL_LEFT), 8)
    yield Check(tr_later("Full steering tips it at 0.73 g"), found, threshold / 1.1, 8 / 2**_HALVINGS, "m/s", _MARGIN)


def _pitching() -> CheckSteps:
    """With leveling off it is a rigid body, whose statics are worked here along the slope and not on the map."""
    tall = {"leveling": "off", "load_height": 2.5}
    found = yield from _first_to_tip(lambda pitch: _on_plane(pitch, 0, TICK, tall), 50)
    reference = degrees(atan(0.8 / (0.3 + 80 / 200 * 2.5)))
    yield Check(
        tr_later("A tall load tips it backward at tan θ = 0.8 m / h"),
        found,
        reference,
        50 / 2**_HALVINGS,
        "deg",
        _MARGIN,
    )
    for name, pitch, pace in (
        (tr_later("Margin while speeding up a 20° slope"), 20, _HURRY),
        (tr_later("Margin while braking down a 20° slope"), -20, _STOP),
    ):
        slope, seconds = radians(pitch), 0.25
        sim = yield from _on_plane(pitch, 0, seconds, {"leveling": "off"}, pace)
        along = (sim.state.v - 1.6) / seconds / cos(slope)
        shift = _CG_HEIGHT * (GRAVITY * sin(slope) + along) / (GRAVITY * cos(slope))
        yield Check(name, sim.margin, 100 * (1 - abs(shift) / 0.8), 1e-7, "%", _MARGIN)


def _own_values(setup: Setup) -> CheckSteps:
    """On a plane gentle enough that no load tips and no strut reaches its stop."""
    settings, seconds = setup.settings, 0.25
    pitch, roll, load = radians(12), radians(8), settings.number("load")
    values = (yield from _on_plane(12, 8, seconds, {**settings, "settled": "off"})).values()
    corrected = settings.is_on("leveling") * (1 - exp(-12 / (1 + load / 80) * seconds))
    law = sin if settings.text("law") == "sine" else tan
    rise_ahead, rise_left = (tan(angle) - corrected * law(angle) for angle in (pitch, roll))
    spread = 1.6 * rise_ahead + 0.9 * rise_left
    yield Check(
        tr_later("These values: spread after 0.25 s on a plane"), values["corner_spread"], spread, 1e-9, "m", _LAG
    )
    arm = load / (120 + load) * settings.number("load_height")
    margin = 100 * (1 - max((0.3 * tan(roll) + arm * rise_left) / 0.45, (0.3 * tan(pitch) + arm * rise_ahead) / 0.8))
    yield Check(tr_later("These values: stability margin then"), values["stability_margin"], margin, 1e-7, "%", _MARGIN)
    distance = settings.number("speed") * seconds
    failure = tr_later("The vehicle would not move at its set speed: do not trust distances or times.")
    yield Check(tr_later("These values: distance = speed × time"), values["distance"], distance, 1e-9, "m", failure)


def _own_diagrams(setup: Setup) -> CheckSteps:
    """Braking in a gentle turn. The acceleration is measured from one tick's change of speed and heading."""
    sim = yield from _on_plane(12, 8, TICK, setup.settings, _STOP, Command(1, "steer", 0.05))
    behind, side = sim.free_bodies()
    mass, speed = 120 + setup.settings.number("load"), setup.settings.number("speed")
    turning = tr_later("These values: the turning force is m·a"), tr_later("These values: moments while turning")
    braking = tr_later("These values: the braking force is m·a"), tr_later("These values: moments while braking")
    for (of_forces, of_moments), body, acceleration in (
        (turning, behind, -sim.state.v * sim.state.heading / TICK),
        (braking, side, (sim.state.v - speed) / TICK),
    ):
        yield Check(of_forces, body.net, mass * acceleration, 1e-7, "N", _DIAGRAM)
        moment = sum(force.at[0] * force.y - force.at[1] * force.x for force in body.forces)
        yield Check(of_moments, moment, 0.0, 1e-7, "N*m", _DIAGRAM)
