"""The driver, the keys and the courses."""

import math
from itertools import pairwise

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from pytest import approx

from crewcart import catalog
from crewcart.core.checks import Check
from crewcart.core.commands import START, Command, Cue, set_command
from crewcart.core.errors import InputError
from crewcart.core.run import Run, play
from crewcart.core.world import GRAVITY, TICK, ticks_in
from crewcart.sims.drive import street_tire
from crewcart.sims.drive.courses import STOP_BOX, course_of
from crewcart.sims.drive.handling_checks import handling_checks
from crewcart.sims.drive.presets import PRESETS
from crewcart.sims.drive.settings import SETTINGS
from crewcart.sims.drive.trials import series, trial


def kinds(run):
    return [event.kind for event in run.events]


def piloted(level, seconds=120, **changes):
    run = Run(catalog.setup(level, changes))
    pilot = run.sim.worked_pilot()
    while not run.finished and run.sim.time < seconds:
        for command in pilot(run.sim):
            run.give(command)
        run.step()
    return run


def test_every_self_check_passes():
    assert [
        check.name for check in catalog.checks(catalog.setup("drive", {"suspension_hz": 0.6})) if not check.passed
    ] == []


def test_the_self_checks_notice_wrong_tires(monkeypatch):
    monkeypatch.setattr(street_tire, "sqrt", lambda value: 0.98 * math.sqrt(value))
    assert not all(check.passed for check in handling_checks() if isinstance(check, Check))


def test_the_automatic_shifts_at_its_thresholds_and_no_faster_than_twice_a_second():
    run = trial({0: {"throttle": 1}, 8.5: {"throttle": 0, "brake": 0.4}}, 19, tire="road")
    gears, rpm = series(run, "gear"), series(run, "rpm")
    shifts = [index for index in range(1, len(gears)) if gears[index] != gears[index - 1]]
    assert [gears[index] for index in shifts] == [2, 3, 4, 5, 4, 3, 2, 1]
    assert [rpm[index - 1] for index in shifts[:4]] == approx([0.67 * 6000] * 4, abs=100)
    assert rpm[shifts[4] - 1] == approx(0.33 * 6000, abs=100)
    assert min(later - earlier for earlier, later in pairwise(shifts)) >= 10
    assert run.sim.values()["rpm"] > 999


def test_the_car_idles_away_only_without_clutch_work():
    assert trial({}, 2).sim.values()["x"] == 0
    assert trial({}, 2, auto_clutch="off").sim.values()["x"] > 3


def test_the_driver_starts_a_stopped_engine_and_drives_off():
    assert trial({0: {"throttle": 0.6}}, 3, idle_rpm=0).sim.values()["speed"] > 8


def test_abs_keeps_the_wheels_turning_and_stops_sooner():
    def stop(switch):
        return trial({0: {"brake": 1}}, 3, v0=25, tire="physical", brake_torque=4500, abs=switch)

    eased, locked = stop("on"), stop("off")
    assert min(series(eased, "slip_fl")[:30]) > -0.1
    assert min(series(locked, "slip_fl")[:30]) == -1
    assert 25**2 / (2 * math.sqrt(1.2) * GRAVITY) < eased.sim.values()["x"] < locked.sim.values()["x"]


def test_traction_control_stops_wheelspin_without_strangling_the_car():
    eased, spun = (trial({0: {"throttle": 1}}, 2, tire="physical", traction_control=on) for on in ("on", "off"))
    assert max(series(eased, "slip_rl", since=1)) < 0.2 < min(series(spun, "slip_rl", since=1))
    assert eased.sim.values()["speed"] > 0.9 * spun.sim.values()["speed"]


def test_steering_is_rate_limited_and_tapers_with_speed():
    def angle(seconds, **changes):
        return trial({0: {"steer": 1}}, seconds, **changes).sim.values()["steer_angle"]

    assert angle(0.1) == approx(0.6 * 35)
    assert angle(0.5) == approx(35)
    assert angle(0.2, v0=30) < 6 < 30 < angle(0.2, v0=30, steering_taper="off", countersteer="off")


def test_drift_angle_is_near_zero_in_a_clean_turn_and_large_on_the_handbrake():
    clean = trial({0: {"steer": 1, "throttle": 0.05}}, 2, v0=4).sim.values()
    assert abs(clean["drift_angle"]) < 1 and abs(clean["slip_angle"]) > 15
    assert clean["yaw_rate"] > 0 and clean["y"] < 0 and clean["load_fl"] > clean["load_fr"]
    assert max(series(trial({0: {"steer": 1, "handbrake": 1}}, 1, v0=18, tire="drift"), "drift_angle")) > 20


def test_down_brakes_and_then_backs_up():
    speeds = series(trial({0: {"down": 1}, 2.5: {"down": 0, "up": 1}}, 5, v0=8), "speed")
    assert speeds[10] < 5 and speeds[50] < -3 and speeds[-1] > 3


def test_an_analog_key_gives_part_throttle():
    assert trial({0: {"up": 0.4}}, 0.5, traction_control="off").sim.values()["throttle"] == 0.4


def test_tapping_grip_shifts_the_manual_gearbox():
    taps = {0: {"up": 1}, 2: {"grip": 1}, 2.1: {"grip": 0}, 3: {"up": 0, "grip": 1}, 3.1: {"grip": 0}}
    gears = series(trial(taps, 3.5, gearbox="manual"), "gear")
    assert (gears[39], gears[50], gears[-1]) == (1, 2, 1)


@pytest.mark.parametrize("how", [{"reset": 1}, {"reset": 2}, {"grip": 1}])
def test_reset_rights_the_car_and_clears_its_motion(how):
    run = trial({0: {"steer": 1}, 1.5: {"steer": 0, **how}}, 2.5, v0=20, cg_height=1.2)
    end = run.sim.values()
    assert kinds(run) == ["rollover", "reset"]
    assert [end[key] for key in ("speed", "yaw_rate", "roll", "wheels_on_ground")] == approx([0, 0, 0, 4], abs=1e-9)
    assert (end["x"] == 0) == (how == {"reset": 2})


def test_a_race_starts_after_a_countdown_and_alone_at_once():
    for crew, ticks in ((1, 1), (2, ticks_in(2.4))):
        run = Run(catalog.setup("drive", {"crew": crew}))
        run.give(Command(1, "up", 1.0))
        while run.sim.waiting:
            run.step()
        assert (run.steps, run.sim.values()["speed"]) == (ticks, 0)


def test_the_worked_plan_laps_the_circuit():
    setup = catalog.setup("drive", {"laps": 1})
    run = play(setup, setup.build().worked_plan())
    assert run.sim.outcome == "finished"
    assert run.sim.metrics()["best_lap"] == approx(run.sim.time, abs=TICK)
    assert "impact" not in kinds(run)


def test_backing_over_the_line_is_no_lap():
    shuffle = {0: {"throttle": 1}, 1.5: {"direction": -1}, 5.5: {"direction": 1}}
    run = trial(shuffle, 11, course="circuit")
    distances = series(run, "distance")
    assert sum(a * b < 0 for a, b in pairwise(distances)) >= 3
    assert "lap" not in kinds(run)


@pytest.mark.parametrize("name", ["circuit", "drift"])
def test_tracks_close_and_their_barriers_clear_the_other_stretches(name):
    track = course_of(name, 1).track
    centers = [(station.x, station.y) for station in track.stations]
    assert max(math.dist(a, b) for a, b in pairwise([*centers, centers[0]])) <= 3 + 1e-9
    for side in (1, -1):
        for point in track.outline(side * track.barrier):
            assert min(math.dist(point, center) for center in centers) > track.barrier - 1e-6


def test_barriers_hold_the_fastest_car():
    run = trial({0: {"throttle": 1}}, 4, course="circuit", v0=80)
    assert "impact" in kinds(run)
    assert abs(run.sim.state.entrants[0].progress.offset) < run.sim.course.track.barrier


def test_hitting_a_barrier_shuts_the_throttle_for_a_while():
    run = trial({0: {"throttle": 1}, 0.1: {"steer": 1}, 0.6: {"steer": 0}}, 3, course="circuit", v0=25, tire="road")
    hit = next(event.time for event in run.events if event.kind == "penalty")
    assert max(series(run, "throttle")[: int(hit * 20)]) == 1
    assert set(series(run, "throttle", since=hit + 0.05)[:20]) == {0}


def test_a_boost_pad_gives_its_impulse():
    run = Run(catalog.setup("drive", {"grip": 0, "drag": 0, "v0": 10, "boost": 6}))
    sim = run.sim
    distance, left = sim.course.boosts[-1]
    car = sim.state.entrants[0].car
    car.x, car.y = sim.course.track.at(distance - 6).beside(left)
    sim.rebuild()
    run.give(START)
    for _ in range(120):
        run.step()
    assert kinds(run) == ["boost"]
    assert car.speed == approx(16, abs=1e-9)
    assert "boost pad" in sim.warnings()[0]


def test_sliding_scores_on_the_drift_course():
    run = piloted("drive-drift")
    assert (run.sim.outcome, run.sim.time) == ("finished", 60)
    banked = sum(event.details["points"] for event in run.events if event.kind == "drift")
    assert run.sim.metrics()["score"] == banked > 1000


def test_the_split_lane_ends_in_the_box():
    run = piloted("drive-split")
    assert run.sim.outcome == "finished"
    assert STOP_BOX[0] < run.sim.values()["x"] < STOP_BOX[1]


@pytest.mark.parametrize("preset", ["rally", "street"])
def test_a_bot_that_overshoots_the_box_backs_into_it(preset):
    run = Run(catalog.setup("drive", {**PRESETS[preset].changes, "course": "split", "v0": 36 * (preset == "street")}))
    pilot, furthest = run.sim.worked_pilot(), 0.0
    while not run.sim.finished and run.sim.time < 50:
        for command in pilot(run.sim):
            run.give(command)
        run.step()
        furthest = max(furthest, run.sim.state.entrants[0].car.x)
    assert furthest > 100 and run.sim.finished


def test_braking_on_split_grip_turns_the_car_toward_the_tarmac():
    assert trial({0: {"brake": 1}}, 0.5, course="split", v0=20, tire="physical").sim.values()["yaw_rate"] > 10


def test_a_cone_is_knocked_away_and_comes_to_rest():
    run = trial({0: {"steer": 0.5}, 1.2: {"brake": 1}}, 6, course="split", v0=10, ice=1)
    hit = [cone for cone in run.sim.state.cones if cone.hit]
    assert len(hit) == run.sim.metrics()["cones"] == kinds(run).count("cone") > 0
    assert all((cone.x, cone.y) not in run.sim.course.cones for cone in hit)
    assert not any(cone.vx or cone.vy for cone in hit)


def test_listed_forces_explain_every_change_of_velocity_even_in_a_crash():
    run = Run(catalog.setup("drive", {"crew": 2, "v0": 15}))
    for command in (START, Command(1, "steer", 1.0), Command(1, "throttle", 1.0)):
        run.give(command)
    car = run.sim.state.entrants[0].car
    for _ in range(300):
        before = (car.vx, car.vy)
        run.step()
        side, behind = run.sim.free_bodies()[:2]
        measured = 1200 * math.dist(before, (car.vx, car.vy)) / TICK
        assert math.hypot(side.net, behind.net) == approx(measured, abs=1e-4)
    assert "impact" in kinds(run)


def test_restore_and_replay_are_bit_identical_after_collisions_and_retuning():
    weave = [
        Cue(tick, Command(seat, control, value))
        for seat in (1, 2, 3, 4)
        for tick, control, value in ((0, "throttle", 1.0), (30 * seat, "steer", (-1.0) ** seat * -0.8))
    ]
    run = play(catalog.setup("drive", {"crew": 4, "v0": 10}), [*weave, Cue(300, set_command("tire", "drift"))], 5)
    assert kinds(run).count("impact") >= 4
    assert run.sim_at(run.sim.tick).state == run.sim.state
    assert list(run.all_samples()) == list(run.log)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"mass": 0}, "from 100 to 10000 kg"),
        ({"differential": 0.5}, "open, lsd, locked or a number from 1 to 10"),
        ({"tire": "slick"}, "street, road, arcade, drift or physical"),
        ({"idle_rpm": 3000, "max_rpm": 4000}, "from 0 to 2000 rpm"),
        ({"cg_to_front": 2.5}, "from 0.56 to 2.24 m"),
    ],
)
def test_bad_settings_name_the_range(changes, words):
    with pytest.raises(InputError, match=words):
        catalog.setup("drive", changes)


def test_the_challenge_levels_start_in_garage_presets():
    for level, preset in (("drive", "street"), ("drive-drift", "drifter"), ("drive-split", "family")):
        assert PRESETS[preset].settings.items() <= catalog.setup(level).settings.items()


def values_of(setting):
    options = [st.just(setting.default), *map(st.just, setting.choices)]
    if setting.low is not None:
        numbers = st.integers if setting.whole else st.floats
        options += [st.sampled_from([setting.low, setting.high]), numbers(setting.low, setting.high)]
    return st.one_of(options)


ANY_CAR = st.fixed_dictionaries({each.key: values_of(each) for each in SETTINGS if each.key != "crew"})
ANY_MOVE = st.fixed_dictionaries(
    {key: st.sampled_from([0, 0.3, 1]) for key in ("throttle", "brake", "handbrake")}
    | {"steer": st.floats(-1, 1), "direction": st.sampled_from([1, 1, 0, -1])}
)


@settings(max_examples=25, phases=[Phase.generate])  # shrinking seventy settings takes minutes
@given(ANY_CAR, st.lists(ANY_MOVE, min_size=4, max_size=4))
def test_no_car_blows_up(changes, moves):
    changes["idle_rpm"] = min(changes["idle_rpm"], changes["max_rpm"] / 2)
    if changes["cg_to_front"] != "auto":
        changes["cg_to_front"] = min(
            max(changes["cg_to_front"], 0.2 * changes["wheelbase"]), 0.8 * changes["wheelbase"]
        )
    run = trial({index * 0.6: move for index, move in enumerate(moves)}, 2.4, **changes)
    assert all(math.isfinite(value) for sample in list(run.log)[1:] for value in sample.values)
    sim = run.sim
    spec, car = sim.spec, sim.state.entrants[0].car
    # The car has no more energy than it began with, plus the engine's greatest power, boosts and a fall.
    rolling = (spec.mass + 4 * spec.wheel_inertia / spec.wheel_radius**2) * (abs(changes["v0"]) + 15) ** 2 / 2
    given_energy = rolling + spec.engine_inertia * spec.redline**2 / 2 + spec.torque * spec.redline * 2.4
    wheels = sum(wheel.spin**2 for wheel in car.wheels) * spec.wheel_inertia
    assert (spec.mass * car.ground_speed**2 + spec.yaw_inertia * car.turning**2 + wheels) / 2 < given_energy
