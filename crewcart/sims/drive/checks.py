"""The car's self-checks: stepped runs against closed forms, and against orderings that physics demands."""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from crewcart.core.checks import Check, CheckSteps
from crewcart.core.simulation import Setup
from crewcart.core.translation import tr_later
from crewcart.core.world import GRAVITY, TICK, ticks_in
from crewcart.sims.drive.handling_checks import handling_checks
from crewcart.sims.drive.trials import (
    FRONT_SHARE,
    HEIGHT,
    MASS,
    RADIUS,
    RAW_STEERING,
    TRACK,
    WEIGHT,
    WHEEL_INERTIA,
    WHEEL_MASS,
    WHEELBASE,
    YAW_INERTIA,
    Script,
    between,
    driving,
    series,
    values_after,
)

_ROOT_PEAK = math.sqrt(1.2)
_EVEN: dict[str, Any] = {"cg_to_front": WHEELBASE / 2, "brake_bias": 0.5}
_RPM = 60 / math.tau
_LOADS = tr_later("Wheel loads would be wrong, and with them every tire's limit: do not trust loads, lean or grip.")
_GRIP = tr_later("The tires would not give the friction stated: do not trust stopping distances or cornering speeds.")
_DRIVELINE = tr_later("The driveline would not pass torque as stated: do not trust rpm, launches or the differentials.")
_PATH = tr_later("The car would not go where its wheels point: do not trust positions or yaw rates.")
_REST = tr_later("Forces at low speed would be solver noise: do not trust anything below walking pace.")
_MOMENTUM = tr_later(
    "A blow or a crash would not change momentum as stated: do not trust impacts or the logged forces."
)


def checks(setup: Setup) -> CheckSteps:
    yield from _loads()
    yield from _balance()
    yield from handling_checks()
    yield from _impulses()
    yield from _straight_line()
    yield from _turning()
    yield from _driveline()
    yield from _rest()
    yield from _restore()
    yield _own_sag(setup)


def _total_load(values: Mapping[str, float]) -> float:
    return values["load_fl"] + values["load_fr"] + values["load_rl"] + values["load_rr"]


def _loads() -> CheckSteps:
    sag = (yield from driving({}, 0)).sim.metrics()["sag"] or 0.0
    yield Check(
        tr_later("Let down on its springs: sag = g/(2πf)²"), sag, GRAVITY / (math.tau * 1.4) ** 2, 1e-9, "m", _LOADS
    )
    # After 3 s the bounce has decayed by exp(−ζ·ω·t) = 2e-6 of the 5880 N that started it.
    fast = yield from values_after({0: {"direction": 0}}, 3, v0=30, downforce=0.5, drag=0)
    yield Check(tr_later("Loads sum to weight plus downforce"), _total_load(fast), 1.5 * WEIGHT, 0.1, "N", _LOADS)
    leans = []
    for bar in (0, 1):
        turn = yield from values_after(
            {0: {"direction": 0, "steer": 0.08}}, 3, v0=15, drag=0, anti_roll=bar, **RAW_STEERING
        )
        moved = (turn["load_fl"] + turn["load_rl"] - turn["load_fr"] - turn["load_rr"]) / 2
        expected = MASS * turn["a_side"] * HEIGHT / TRACK
        # The turn slows by under 1% a second, and the dampers pass that on at once; what is left is roll inertia.
        name = tr_later("Sideways load transfer = m·a·h / track, with anti-roll {rate}", rate=bar)
        yield Check(name, moved, expected, 0.001 * expected, "N", _LOADS)
        leans.append(turn["roll"] / turn["a_side"])
    # The lean of about 2° is read through a sine, and lags the slowing turn by the dampers' 0.1 s.
    yield Check(tr_later("Anti-roll 1 triples the roll stiffness"), leans[0] / leans[1], 3.0, 0.01, "", _LOADS)


def _balance() -> CheckSteps:
    parked = yield from values_after({}, 1, {"wheels": {"fl": {"spring": 40_000}}}, cg_to_front=1.0)
    front = WEIGHT * 1.8 / WHEELBASE
    yield Check(
        tr_later("At rest the front axle carries W·b / L"),
        parked["load_fl"] + parked["load_fr"],
        front,
        1e-6,
        "N",
        _LOADS,
    )
    yield Check(
        tr_later("A level's own spring sags by load / k"),
        parked["compression_fl"],
        front / 2 / 40_000,
        1e-9,
        "m",
        _LOADS,
    )
    slowing = yield from values_after({0: {"direction": 0, "brake": 0.3}}, 3, v0=30, drag=0, brake_bias=0.65)
    moved = slowing["load_fl"] + slowing["load_fr"] - WEIGHT * FRONT_SHARE
    expected = -MASS * slowing["a_forward"] * HEIGHT / WHEELBASE
    # The pitch has decayed by exp(−ζ·ω·t), to under a ten-thousandth.
    yield Check(tr_later("Braking moves m·a·h / L of load forward"), moved, expected, 1e-4 * expected, "N", _LOADS)
    # Each brake also slows its own wheel, which slips by 1%: an error of 1% in that 1% of the whole.
    braking = [slowing[f"fx_{key}"] + WHEEL_MASS * slowing["a_forward"] for key in ("fl", "rl")]
    yield Check(
        tr_later("The front brakes do the share that brake_bias says"), braking[0] / sum(braking), 0.65, 1e-4, "", _GRIP
    )
    script = {0.0: {"direction": 0, "steer": 0.05}}
    turn = yield from values_after(script, 3, v0=15, drag=0, anti_roll_front=0.2, anti_roll_rear=1.5, **RAW_STEERING)
    moves = turn["load_fl"] - turn["load_fr"], turn["load_rl"] - turn["load_rr"]
    rates = FRONT_SHARE * (1 + 2 * 0.2), (1 - FRONT_SHARE) * (1 + 2 * 1.5)
    # The dampers, which are shared otherwise, carry under 0.1% while the turn slows.
    name = tr_later("The axles share load transfer as they share roll stiffness")
    yield Check(name, moves[0] / sum(moves), rates[0] / sum(rates), 0.001, "", _LOADS)


def _impulses() -> CheckSteps:
    run = yield from driving({0: {"direction": 0}, 0.11: {"impulse": 6000}}, 2, v0=5, drag=0)
    gained = run.sim.values()["speed"] - 5
    # Once the wheels have caught up, only the solver's 0.1 mm/s is left.
    name = tr_later("An impulse: Δv = J / m, with the wheels' inertia")
    yield Check(name, gained, 6000 / (MASS + 4 * WHEEL_MASS), 1e-4, "m/s", _MOMENTUM)
    speeds, forces = series(run, "speed"), series(run, "net_force_forward")[1:]
    worst = max(abs(MASS * (v - u) * 20 - force) for (u, v), force in zip(pairwise(speeds), forces, strict=True))
    yield Check(tr_later("Net force = m·Δv/Δt in every row of that log"), worst, 0.0, 1e-6, "N", _MOMENTUM)
    spun = (yield from values_after({0: {"impulse_side": 1000, "impulse_at": 1.5}}, 0.5, grip=0))["yaw_rate"]
    name = tr_later("A blow ahead of the center of mass: Δω = J·d / I")
    yield Check(name, spun, math.degrees(1000 * 1.5 / YAW_INERTIA), 1e-9, "deg/s", _MOMENTUM)


def _straight_line() -> CheckSteps:
    coasted = (yield from values_after({0: {"direction": 0}}, 4, v0=30, drag=0.3))["speed"]
    k = 0.3 * WEIGHT / 30**2 / (MASS + 4 * WHEEL_MASS)
    # Drag is taken at the start of each tick, which costs at most one tick of the first deceleration.
    name = tr_later("Coasting under drag: v = v₀ / (1 + k·v₀·t)")
    yield Check(
        name,
        coasted,
        30 / (1 + k * 30 * 4),
        k * 30**2 * TICK,
        "m/s",
        tr_later("A hidden force would be slowing the car."),
    )
    locked = yield from driving(
        {0: {"direction": 0, "brake": 1}}, 2.5, v0=20, drag=0, brake_torque=4500, tire="physical", **_EVEN
    )
    stopped = locked.sim.values()["x"]
    # The wheels take two ticks to lock, and in those grip 9.5% more than when sliding.
    name = tr_later("Stopping on locked root tires: d = v² / (2·μ·g)")
    yield Check(name, stopped, 20**2 / (2 * GRAVITY), 20 * 2 * TICK * (_ROOT_PEAK - 1), "m", _GRIP)


def _turning() -> CheckSteps:
    slow = yield from values_after({0: {"direction": 0, "steer": 1}}, 1, v0=1, drag=0, **RAW_STEERING)
    radius = WHEELBASE / math.tan(math.radians(35))
    # At 0.03 g the tires slip by under 0.1°, which is 0.4% of the radius.
    name = tr_later("Slow turn: the rear axle's radius = wheelbase / tan δ")
    yield Check(name, slow["speed"] / math.radians(slow["yaw_rate"]), radius, 0.004 * radius, "m", _PATH)
    wind_on = {step / 10: {"direction": 0, "steer": step / 200} for step in range(30)}
    cornering = yield from driving(wind_on, 3, v0=25, drag=0, tire="arcade", **_EVEN, **RAW_STEERING)
    limit = max(series(cornering, "a_side")) / GRAVITY
    # The front tires' force is turned by up to 6° from the car's side, and the body's bounce adds a little load.
    yield Check(
        tr_later("Arcade tires corner at up to μ·g"),
        limit,
        _ROOT_PEAK,
        _ROOT_PEAK * (1 - math.cos(math.radians(6))),
        "g",
        _GRIP,
    )
    ends = []
    for way in (1, -1):
        slide: Script = {0: {"throttle": 1, "steer": way}, 1: {"handbrake": 1}, 1.3: {"handbrake": 0}}
        ends.append((yield from values_after(slide, 2.5, v0=12)))
    right, left = ends
    apart = math.hypot(right["x"] - left["x"], right["y"] + left["y"])
    yield Check(tr_later("A slide to the left mirrors one to the right"), apart, 0.0, 1e-6, "m", _PATH)


def _driveline() -> CheckSteps:
    run = yield from driving(
        {0: {"gear": 3, "throttle": 0.2}}, 2, v0=20, gearbox="manual", drag=0, engine_braking=0, torque=0
    )
    rolling = run.sim.values()
    geared = rolling["speed"] / RADIUS * _RPM * 1.3 * 3.42
    # With no torque to pass, neither the clutch nor the tires slip.
    yield Check(tr_later("Engine rpm = wheel rpm × ratio × 3.42"), rolling["rpm"], geared, 0.01, "rpm", _DRIVELINE)
    on_ice: dict[str, Any] = {"course": "split", "ice": 0, "traction_control": "off"}
    speeds = {}
    for kind in ("open", "lsd", "locked"):
        speeds[kind] = (yield from values_after({0: {"throttle": 0.3}}, 2, differential=kind, **on_ice))["speed"]
    # The gripping wheel gets only the torque that spins up the other: at most to the redline in second gear.
    spun = WHEEL_INERTIA * 2 * 6000 / _RPM / (1.78 * 3.42) / RADIUS / MASS
    yield between(
        tr_later("One wheel on ice: an open differential strands the car"), speeds["open"], 0, spun, "m/s", _DRIVELINE
    )
    # One rear wheel drives, with under a quarter of the weight, its share of the load transfer, and μ under 1.1.
    most = 2 * 1.1 * GRAVITY / 4 / (1 - 1.1 * HEIGHT / WHEELBASE / 2)
    for kind, name in (
        ("lsd", tr_later("One wheel on ice: lsd drives off")),
        ("locked", tr_later("One wheel on ice: locked drives off")),
    ):
        yield between(name, speeds[kind], 2 * spun, most, "m/s", _DRIVELINE)
    dump: Script = {0: {"clutch": 0, "throttle": 0.3, "brake": 1}, 0.6: {"clutch": 1, "throttle": 0}}
    stalled = yield from driving(dump, 2, idle_rpm=0, auto_clutch="off")
    started = max(series(stalled, "rpm")) > 1000
    left = stalled.sim.values()["rpm"] if started else 1000.0  # an engine that never ran proves nothing, and fails
    yield Check(tr_later("A dumped clutch stalls an engine with idle 0"), left, 0, 1e-6, "rpm", _DRIVELINE)


def _rest() -> CheckSteps:
    held = yield from driving({0: {"brake": 1, "steer": 0.5}, 1.5: {"throttle": 0.3}}, 5, v0=5)
    xs = series(held, "x", since=2)
    # The solver stops within 0.1 mm/s, and does better with each tick that the forces hold still.
    yield Check(tr_later("Braked against the engine, the car does not creep"), max(xs) - min(xs), 0.0, 1e-4, "m", _REST)
    jitter = max(map(abs, series(held, "a_forward", since=3)))
    yield Check(tr_later("Nor does it chatter"), jitter, 0.0, 1e-4 / TICK, "m/s^2", _REST)


def _restore() -> CheckSteps:
    crash = yield from driving({0: {"throttle": 1, "steer": 0.6}}, 3, course="circuit", crew=2, v0=12)
    hit = any(event.kind == "impact" for event in crash.events)
    again = crash.fork(ticks_in(2.1))
    while again.steps < crash.steps:
        again.step()
        yield None
    live, restored = crash.sim.values(), again.sim.values()
    differing = sum(live[key] != restored[key] for key in live) if hit else len(live)
    means = tr_later("A checkpoint or a replay would not repeat the run: do not compare attempts through them.")
    yield Check(tr_later("Channels that differ after restoring a run with a crash"), differing, 0, 0, "", means)


def _own_sag(setup: Setup) -> Check:
    hz, travel = setup.settings.number("suspension_hz"), setup.settings.number("travel")
    sag, free = setup.build().metrics()["sag"] or 0.0, GRAVITY / (math.tau * hz) ** 2
    if free > travel:
        return between(
            tr_later("This car rests on its bump stops"), sag, travel, min(free, travel + GRAVITY / 40**2), "m", _LOADS
        )
    return Check(tr_later("This car's sag at {hertz:g} Hz = g/(2πf)²", hertz=hz), sag, free, 1e-8, "m", _LOADS)
