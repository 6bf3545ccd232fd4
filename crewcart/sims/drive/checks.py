"""The car's self-checks: stepped runs against closed forms, and against orderings that physics demands."""

import math
from collections.abc import Iterator, Mapping

from crewcart.core.checks import Check
from crewcart.core.commands import Command, Cue
from crewcart.core.level import LEVEL_FORMAT, Level
from crewcart.core.run import Run, play
from crewcart.core.simulation import Setup
from crewcart.core.world import GRAVITY, TICK, ticks_in
from crewcart.sims.drive.simulation import Drive

_LEVEL = Level(format=LEVEL_FORMAT, name="check", title="Check", simulation="drive", settings={"course": "pad"})
# The standard car, written out so that a reference never comes from the code that it checks.
_MASS, _HEIGHT, _WHEELBASE, _TRACK, _RADIUS, _WHEEL_INERTIA = 1200.0, 0.5, 2.8, 1.6, 0.35, 0.9
_WEIGHT = _MASS * GRAVITY
_PEAK = math.sqrt(1.2)
_RPM = 60 / math.tau
_RAW_STEERING = {"steering_taper": "off", "countersteer": "off", "steering_rate": "off"}
_LOADS = "Wheel loads would be wrong, and with them every tire's limit: do not trust loads, lean or grip."
_GRIP = "The tires would not give the friction stated: do not trust stopping distances or cornering speeds."
_DRIVELINE = "The driveline would not pass torque as stated: do not trust rpm, launches or the differentials."
_PATH = "The car would not go where its wheels point: do not trust positions or yaw rates."
_REST = "Forces at low speed would be solver noise: do not trust anything below walking pace."
Script = Mapping[float, Mapping[str, float]]


def trial(script: Script, seconds: float, **settings: object) -> Run:
    """A run on the pad, with car 1's controls set at the script's times."""
    plan = [Cue(ticks_in(time), Command(1, *item)) for time, controls in script.items() for item in controls.items()]
    return play(Setup.of(Drive, _LEVEL, settings), plan, seconds)


def series(run: Run, key: str, since: float = 0.0) -> list[float]:
    index = [channel.key for channel in run.channels].index(key)
    return [sample.values[index] or 0.0 for sample in run.log if sample.time >= since]


def checks(setup: Setup) -> Iterator[Check]:
    yield from _loads()
    yield from _straight_line()
    yield from _turning()
    yield from _driveline()
    yield from _rest()
    yield _restore()
    yield _own_sag(setup)


def _between(name: str, measured: float, low: float, high: float, unit: str, failure_means: str) -> Check:
    return Check(name, measured, (low + high) / 2, (high - low) / 2, unit, failure_means)


def _total_load(values: Mapping[str, float]) -> float:
    return values["load_fl"] + values["load_fr"] + values["load_rl"] + values["load_rr"]


def _loads() -> Iterator[Check]:
    sag = trial({}, 0).sim.metrics()["sag"] or 0.0
    yield Check("Let down on its springs: sag = g/(2πf)²", sag, GRAVITY / (math.tau * 1.4) ** 2, 1e-9, "m", _LOADS)
    # After 3 s the bounce has decayed by exp(−ζ·ω·t) = 2e-6 of the 5880 N that started it.
    fast = trial({0: {"direction": 0}}, 3, v0=30, downforce=0.5, drag=0).sim.values()
    yield Check("Loads sum to weight plus downforce", _total_load(fast), 1.5 * _WEIGHT, 0.1, "N", _LOADS)
    leans = []
    for bar in (0, 1):
        turn = trial(
            {0: {"direction": 0, "steer": 0.08}}, 3, v0=15, drag=0, anti_roll=bar, **_RAW_STEERING
        ).sim.values()
        moved = (turn["load_fl"] + turn["load_rl"] - turn["load_fr"] - turn["load_rr"]) / 2
        expected = _MASS * turn["a_side"] * _HEIGHT / _TRACK
        # The turn slows by under 1% a second, and the dampers pass that on at once; what is left is roll inertia.
        name = f"Sideways load transfer = m·a·h / track, with anti-roll {bar}"
        yield Check(name, moved, expected, 0.001 * expected, "N", _LOADS)
        leans.append(turn["roll"] / turn["a_side"])
    # The lean of about 2° is read through a sine, and lags the slowing turn by the dampers' 0.1 s.
    yield Check("Anti-roll 1 triples the roll stiffness", leans[0] / leans[1], 3.0, 0.01, "", _LOADS)


def _straight_line() -> Iterator[Check]:
    coasted = trial({0: {"direction": 0}}, 4, v0=30, drag=0.3).sim.values()["speed"]
    k = 0.3 * _WEIGHT / 30**2 / (_MASS + 4 * _WHEEL_INERTIA / _RADIUS**2)
    # Drag is taken at the start of each tick, which costs at most one tick of the first deceleration.
    name = "Coasting under drag: v = v₀ / (1 + k·v₀·t)"
    yield Check(
        name, coasted, 30 / (1 + k * 30 * 4), k * 30**2 * TICK, "m/s", "A hidden force would be slowing the car."
    )
    stopped = trial({0: {"direction": 0, "brake": 1}}, 2.5, v0=20, drag=0, brake_torque=4500).sim.values()["x"]
    # The wheels take two ticks to lock, and in those grip 9.5% more than when sliding.
    name = "Stopping on locked wheels: d = v² / (2·μ·g)"
    yield Check(name, stopped, 20**2 / (2 * GRAVITY), 20 * 2 * TICK * (_PEAK - 1), "m", _GRIP)


def _turning() -> Iterator[Check]:
    slow = trial({0: {"direction": 0, "steer": 1}}, 1, v0=1, **_RAW_STEERING).sim.values()
    radius = _WHEELBASE / math.tan(math.radians(35))
    # At 1 m/s the tires slip by under 0.01°, or 0.04% of the radius.
    name = "Slow turn: the rear axle's radius = wheelbase / tan δ"
    yield Check(name, slow["speed"] / math.radians(slow["yaw_rate"]), radius, 0.0004 * radius, "m", _PATH)
    wind_on = {step / 10: {"direction": 0, "steer": step / 200} for step in range(30)}
    limit = max(series(trial(wind_on, 3, v0=25, drag=0, tire="arcade", **_RAW_STEERING), "a_side")) / GRAVITY
    # The front tires' force is turned by up to 6° from the car's side, and the body's bounce adds a little load.
    yield Check("Skid pad: the limit is μ·g", limit, _PEAK, _PEAK * (1 - math.cos(math.radians(6))), "g", _GRIP)
    ends = [
        trial({0: {"throttle": 1, "steer": way}, 1: {"handbrake": 1}, 1.3: {"handbrake": 0}}, 2.5, v0=12, tire="drift")
        for way in (1, -1)
    ]
    right, left = (run.sim.values() for run in ends)
    apart = math.hypot(right["x"] - left["x"], right["y"] + left["y"])
    yield Check("A slide to the left mirrors one to the right", apart, 0.0, 1e-6, "m", _PATH)


def _driveline() -> Iterator[Check]:
    run = trial({0: {"gear": 3, "throttle": 0.2}}, 2, v0=20, gearbox="manual", drag=0, engine_braking=0, torque=0)
    rolling = run.sim.values()
    geared = rolling["speed"] / _RADIUS * _RPM * 1.3 * 3.42
    # With no torque to pass, neither the clutch nor the tires slip.
    yield Check("Engine rpm = wheel rpm × ratio × 3.42", rolling["rpm"], geared, 0.01, "rpm", _DRIVELINE)
    on_ice = {"course": "split", "ice": 0, "tire": "physical"}
    speeds = {
        kind: trial({0: {"throttle": 0.3}}, 2, differential=kind, **on_ice).sim.values()["speed"]
        for kind in ("open", "lsd", "locked")
    }
    # The gripping wheel gets only the torque that spins up the other: at most to the redline in second gear.
    spun = _WHEEL_INERTIA * 2 * 6000 / _RPM / (1.78 * 3.42) / _RADIUS / _MASS
    yield _between("One wheel on ice: an open differential strands the car", speeds["open"], 0, spun, "m/s", _DRIVELINE)
    # One rear wheel drives, with a quarter of the weight and its share of the load transfer.
    most = 2 * _PEAK * GRAVITY / 4 / (1 - _PEAK * _HEIGHT / _WHEELBASE / 2)
    for kind in ("lsd", "locked"):
        yield _between(f"One wheel on ice: {kind} drives off", speeds[kind], 2 * spun, most, "m/s", _DRIVELINE)
    dump: Script = {0: {"clutch": 0, "throttle": 0.3, "brake": 1}, 0.6: {"clutch": 1, "throttle": 0}}
    stalled = trial(dump, 2, idle_rpm=0, auto_clutch="off")
    started = max(series(stalled, "rpm")) > 1000
    left = stalled.sim.values()["rpm"] if started else 1000.0  # an engine that never ran proves nothing, and fails
    yield Check("A dumped clutch stalls an engine with idle 0", left, 0, 1e-6, "rpm", _DRIVELINE)


def _rest() -> Iterator[Check]:
    held = trial({0: {"brake": 1, "steer": 0.5}, 1.5: {"throttle": 0.3}}, 5, v0=5)
    xs = series(held, "x", since=2)
    # The solver stops within 0.1 mm/s, and does better with each tick that the forces hold still.
    yield Check("Braked against the engine, the car does not creep", max(xs) - min(xs), 0.0, 1e-4, "m", _REST)
    jitter = max(map(abs, series(held, "a_forward", since=3)))
    yield Check("Nor does it chatter", jitter, 0.0, 1e-4 / TICK, "m/s^2", _REST)


def _restore() -> Check:
    crash = trial({0: {"throttle": 1, "steer": 0.6}}, 3, course="circuit", crew=2, v0=12)
    hit = any(event.kind == "impact" for event in crash.events)
    again = crash.fork(ticks_in(2.1))
    while again.steps < crash.steps:
        again.step()
    live, restored = crash.sim.values(), again.sim.values()
    differing = sum(live[key] != restored[key] for key in live) if hit else len(live)
    means = "A checkpoint or a replay would not repeat the run: do not compare attempts through them."
    return Check("Channels that differ after restoring a run with a crash", differing, 0, 0, "", means)


def _own_sag(setup: Setup) -> Check:
    hz, travel = setup.settings.number("suspension_hz"), setup.settings.number("travel")
    sag, free = setup.build().metrics()["sag"] or 0.0, GRAVITY / (math.tau * hz) ** 2
    if free > travel:
        return _between(
            "This car rests on its bump stops", sag, travel, min(free, travel + GRAVITY / 40**2), "m", _LOADS
        )
    return Check(f"This car's sag at {hz:g} Hz = g/(2πf)²", sag, free, 1e-8, "m", _LOADS)
