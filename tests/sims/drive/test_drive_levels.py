"""The four standard tests, and the parts that a level file can give."""

import math
from functools import cache
from pathlib import Path

import pytest
from pytest import approx

from crewcart import catalog
from crewcart.core.errors import InputError
from crewcart.core.run import play
from crewcart.core.world import GRAVITY
from crewcart.files.levels import encode_level
from crewcart.sims.drive.trials import RAW_STEERING, WEIGHT, series, trial

RELEASED = Path(__file__).parents[2] / "released" / "format-1" / "levels"


@cache
def worked(test, **settings):
    setup = catalog.setup(f"drive-{test}", settings)
    return play(setup, setup.build().worked_plan())


def metric(test, **settings):
    return next(iter(worked(test, **settings).sim.metrics().values()))


@pytest.mark.parametrize(
    ("test", "key", "value"),
    [
        ("skidpad", "understeer_gradient", 1.31),
        ("step-steer", "yaw_rise_time", 0.171),
        ("braking", "stopping_distance", 41.4),
        ("launch", "time_to_100", 6.06),
    ],
)
def test_the_worked_plan_measures_the_standard_car(test, key, value):
    sim = worked(test).sim
    assert (sim.outcome, sim.warnings()) == ("finished", [])
    assert sim.metrics()[key] == approx(value, rel=0.01)


def test_the_metrics_agree_with_the_log():
    assert metric("braking") == approx(worked("braking").sim.values()["x"], abs=0.001)
    assert metric("launch") == approx(worked("launch").sim.time, abs=1 / 120)


def test_weight_forward_and_stiff_rear_tires_add_understeer():
    assert metric("skidpad", cg_to_front=1.0) > metric("skidpad") > 0 > metric("skidpad", cg_to_front=1.9)
    assert metric("skidpad", rear_stiffness=1, cg_to_front=1.4) == approx(0, abs=0.1)


def test_a_stiffer_bar_costs_its_own_axle_grip():
    front, rear = {"anti_roll_front": 2}, {"anti_roll_rear": 2}
    assert metric("skidpad", **front) > metric("skidpad") > metric("skidpad", **rear)
    plows, slides = (worked("skidpad", **bar).sim.values() for bar in (front, rear))
    assert abs(plows["slip_angle_fl"]) > abs(plows["slip_angle_rl"])
    assert abs(slides["slip_angle_fl"]) < abs(slides["slip_angle_rl"])


def test_the_shortest_stop_needs_abs_and_a_sound_bias():
    assert metric("braking") < metric("braking", abs="off") < metric("braking", brake_bias=1)
    assert metric("braking", brake_bias=0.3) > 1.2 * metric("braking")


@pytest.mark.parametrize("test", ["braking", "step-steer"])
def test_the_test_driver_gets_up_to_speed_first(test):
    assert metric(test, v0=0) == approx(metric(test), rel=0.03)


def test_a_plan_may_steer_the_skidpad_its_own_way():
    coasting = trial({0: {"steer": 0.1, "direction": 0}}, 40, {"test": "skidpad"}, v0=14, drag=0.3, **RAW_STEERING)
    assert coasting.sim.metrics()["understeer_gradient"] == approx(metric("skidpad"), abs=0.15)


@pytest.mark.parametrize(("test", "settings"), [("skidpad", {"grip": 0.005}), ("launch", {"v0": 10})])
def test_a_test_that_could_not_measure_says_so(test, settings):
    assert metric(test, **settings) is None
    assert worked(test, **settings).sim.warnings()[0].startswith("There is no")


def test_root_tires_get_a_warning_where_their_result_means_nothing():
    assert "square root" in worked("step-steer", tire="physical").sim.warnings()[0]


def test_a_level_file_gives_the_engine_the_gears_and_each_wheel(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("""
format = 1
name = "mine"
title = "Mine"
simulation = "drive"
[layout]
torque_curve = [[1000, 120], [4000, 240], [6000, 180]]
gears = [3.5, 2, 1]
[layout.wheels.all]
spring = 30000
damper = 2500
[layout.wheels.rear]
side_curve = [[0, 0], [2, 0.8], [6, 1.1]]
[layout.wheels.fl]
spring = 45000
brake = 0
""")
    setup = catalog.setup(path)
    sim = setup.build()
    assert setup.settings["torque"] == 240
    assert {control.key: control.high for control in sim.controls}["gear"] == 3
    loads = [WEIGHT * share / 2 for share in (0.56, 0.56, 0.44, 0.44)]
    sags = [play(setup, seconds=1).sim.values()[f"compression_{key}"] for key in ("fl", "fr", "rl", "rr")]
    assert sags == approx([load / k for load, k in zip(loads, (45000, 30000, 30000, 30000), strict=True)])
    path.write_bytes(encode_level(setup.level))
    assert catalog.setup(path).level == setup.level


def test_the_engine_follows_the_levels_torque_curve():
    layout = {"torque_curve": [[1000, 100], [5000, 300]], "gears": [1.0], "final_drive": 4}
    sim = trial({0: {"throttle": 1}}, 2, layout, v0=25, engine_braking=0, engine_inertia=0.1).sim
    wanted = 100 + 200 * (sim.values()["rpm"] - 1000) / 4000
    assert sim.state.entrants[0].car.clutch_torque == approx(wanted, rel=0.015)


def test_the_automatic_does_not_hunt_across_a_wide_gap():
    gears = series(trial({0: {"throttle": 0.5}}, 8, {"gears": [3.0, 1.0]}), "gear")
    assert gears == sorted(gears) and gears[-1] == 2


def test_a_wheels_own_brake_and_curves_act_on_that_wheel():
    layout = {"wheels": {"fl": {"brake": 0}, "rr": {"forward_curve": [[0.1, 0.5], [0.5, 0.3]]}}}
    now = trial({0: {"direction": 0, "brake": 1}}, 0.3, layout, v0=30, abs="off").sim.values()
    assert now["fx_fl"] > 0 > now["fx_fr"] and now["yaw_rate"] > 0
    assert -now["fx_rr"] / now["load_rr"] == approx(0.3, rel=0.06)


def test_a_levels_side_curve_sets_the_balance():
    layout = {"test": "skidpad", "wheels": {"front": {"side_curve": [[5, 1]]}, "rear": {"side_curve": [[2.5, 1]]}}}
    sim = trial({0: {"up": 1}}, 16, layout, v0=5, cg_to_front=1.4).sim
    assert sim.metrics()["understeer_gradient"] == approx(5 - 2.5, abs=0.15)


def test_a_wheels_damper_sets_how_fast_a_bounce_dies():
    def pitch_left(damper):
        run = trial({0: {"brake": 1}}, 2.5, {"wheels": {"all": {"damper": damper}}}, v0=5)
        return max(map(abs, series(run, "pitch", since=1.8)))

    assert pitch_left(100) > 0.5 > 0.005 > pitch_left(3000)


@pytest.mark.parametrize(
    ("layout", "words"),
    [
        ({"gears": [1, 2]}, "layout.gears: each ratio must be smaller"),
        ({"gears": []}, "layout.gears"),
        ({"torque_curve": [[3000, 100], [1000, 100]]}, "the rpm must rise"),
        ({"torque_curve": [[1000, 0]]}, "a torque above 0"),
        ({"test": "slalom"}, "layout.test: .* one of none, skidpad"),
        ({"wheels": {"left": {}}}, "layout.wheels"),
        ({"wheels": {"fl": {"springs": 1}}}, "there is no field"),
        ({"wheels": {"fl": {"spring": 30}}}, "wheels.fl.spring cannot be 30 under 336 kg: .* from 3317 to"),
        ({"wheels": {"rear": {"damper": 1e6}}}, "wheels.rl.damper"),
        ({"wheels": {"all": {"side_curve": [[0, 0]]}}}, "all.side_curve: each point"),
        ({"wheels": {"all": {"side_curve": [[3, math.nan]]}}}, "friction from 0.01 to 3"),
        ({"wheels": {"all": {"side_curve": [[4, 0.5], [2, 1]]}}}, "slip must rise"),
        ({"wheels": {"all": {"forward_curve": [[0.1, 0.8], [0.2, 0.5], [0.3, 1]]}}}, "must not fall"),
    ],
)
def test_a_wrong_part_is_named(layout, words):
    with pytest.raises(InputError, match=words):
        trial({}, 0, layout)


def test_the_released_drift_level_still_drifts():
    setup = catalog.setup(RELEASED / "drive-drift.toml")
    run = play(setup, setup.build().worked_plan(), 20)
    assert max(map(abs, series(run, "drift_angle"))) > 20
    assert max(map(abs, series(run, "a_side"))) > GRAVITY
