"""The standard car on street tires: its grip, its balance, its aids and its log."""

import math
from itertools import pairwise

import pytest
from pytest import approx

from crewcart import catalog
from crewcart.core.channels import IMPACT
from crewcart.core.commands import Command, Cue, set_command
from crewcart.core.run import play
from crewcart.core.world import GRAVITY
from crewcart.sims.drive.settings import CORNERS
from crewcart.sims.drive.trials import MASS, RAW_STEERING, series, trial


def full_throttle(**settings):
    return trial({0: {"throttle": 1}}, 5, **settings)


def largest_friction(run):
    forces = (zip(*(series(run, f"{name}_{key}") for name in ("fx", "fy", "load")), strict=True) for key in CORNERS)
    return max(math.hypot(x, y) / load for wheel in forces for x, y, load in wheel if load)


def test_each_driven_axle_launches_as_its_load_allows():
    runs = [full_throttle(drive_axle=axle) for axle in ("front", "rear", "all")]
    assert [run.sim.values()["speed"] for run in runs] == approx([21.7, 23.4, 28.2], abs=0.2)
    assert max(map(largest_friction, runs)) < 1.05


def test_traction_control_eases_the_throttle_and_does_not_ride_the_clutch():
    now = trial({0: {"throttle": 1}}, 2.5).sim.values()
    assert now["throttle"] < 0.8 < now["clutch"] and 0.03 < now["slip_rl"] < 0.1


def test_a_weak_clutch_still_passes_all_that_it_can():
    pull = 100 * 2.66 * 3.42 / 0.35
    assert full_throttle(clutch_capacity=100, drag=0).sim.values()["a_forward"] == approx(pull / 1229.4, rel=0.01)


def test_a_hundredth_of_the_grip_gives_a_tenth_of_the_friction():
    run = full_throttle(grip=0.01)
    assert 1 < run.sim.values()["speed"] < 0.1 * GRAVITY * 0.45 * 5
    assert largest_friction(run) == approx(0.1, rel=0.1)


def test_traction_and_circle_act_on_the_street_tire():
    assert largest_friction(full_throttle(traction=3)) > 1.3

    def side_force(circle):
        return trial({0: {"steer": 1, "brake": 1}}, 0.5, v0=20, abs="off", brake_torque=5000, circle=circle)

    assert side_force(0).sim.values()["fy_fl"] > 3 * side_force(1).sim.values()["fy_fl"] > 0


def test_each_tire_gives_about_1000_newtons_a_degree_up_to_0_3_g():
    def stiffnesses(degrees):
        now = trial({0: {"direction": 0, "steer": degrees / 35}}, 2, v0=20, drag=0, **RAW_STEERING).sim.values()
        return now["a_side"] / GRAVITY, [now[f"fy_{key}"] / now[f"slip_angle_{key}"] for key in CORNERS]

    (_, gentle), (g, firm) = stiffnesses(0.05), stiffnesses(1.57)
    assert g == approx(0.3, abs=0.01)
    assert gentle == approx([1000] * 4, rel=0.11)
    assert firm == approx(gentle, rel=0.1)


def test_too_much_rear_brake_spins_a_car_without_abs():
    def slide(bias):
        script = {0: {"steer": 0.02, "direction": 0}, 0.5: {"brake": 0.55}}
        return max(map(abs, series(trial(script, 2, v0=25, abs="off", brake_bias=bias, **RAW_STEERING), "drift_angle")))

    assert slide(0.75) < 3 and slide(0.35) > 45


@pytest.mark.parametrize("speed", [10, 35])
@pytest.mark.parametrize(
    "script",
    [
        {0: {"up": 1, "right": 1}, 2: {"up": 0}},
        {0: {"up": 1, "right": 1}, 1.5: {"up": 0, "down": 1}, 2.2: {"down": 0}},
        {0.7 * step: {"up": 1, "left": step % 2, "right": 1 - step % 2} for step in range(5)},
    ],
    ids=["power, then lift", "brake in a bend", "slalom"],
)
def test_heavy_hands_on_the_keys_corner_hard_and_never_spin(script, speed):
    run = trial(script, 3.5, v0=speed)
    assert max(map(abs, series(run, "drift_angle"))) < 15
    assert max(map(abs, series(run, "a_side"))) > 0.8 * GRAVITY
    assert run.sim.warnings() == []


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({}, []),
        ({"tire": "physical"}, []),
        ({"tire": "road"}, ["traction", "circle"]),
        ({"circle": 0.5}, ["circle"]),
        ({"tilt_limit": 60}, ["tilt limit"]),
    ],
)
def test_a_run_lists_its_game_aids(settings, words):
    warnings = play(catalog.setup("drive", settings), seconds=0.1).sim.warnings()
    assert all(word in warning for word, warning in zip(words, warnings, strict=True))


def test_an_aid_that_was_switched_off_again_is_still_listed():
    plan = [Cue(5, set_command("traction", 2)), Cue(10, set_command("traction", 1))]
    (warning,) = play(catalog.setup("drive"), plan, 0.2).sim.warnings()
    assert "traction" in warning


@pytest.mark.parametrize("rate", [4, 20, 120])
def test_every_row_obeys_the_second_law_through_an_impulse_and_a_crash(rate):
    run = trial({0.11: {"impulse": 9000}}, 4, course="circuit", v0=30)
    keys = [channel.key for channel in run.channels]
    rows = [dict(zip(keys, sample.values, strict=True), flag=sample.flag) for sample in run.all_samples(rate)]
    assert [event.kind for event in run.events][:1] == ["impulse"] and "impact" in [event.kind for event in run.events]
    for before, row in pairwise(rows):
        assert row["net_force_forward"] == approx(MASS * row["a_forward"])
        assert row["net_force_side"] == approx(MASS * row["a_side"])
        if row["heading"] == 0:
            assert row["a_forward"] == approx((row["speed"] - before["speed"]) * rate)
    blow, crash, *_ = (row for row in rows if row["flag"] == IMPACT)
    assert blow["contact_force_forward"] == approx(9000 * rate)
    assert crash["contact_force_forward"] < -MASS * rate


def test_smoothly_changing_tire_forces_flag_no_row():
    assert {sample.flag for sample in full_throttle().log} == {""}


def test_an_impulse_acts_once_shows_in_the_diagram_and_leaves_the_keys_alone():
    run = trial({0: {"up": 1}}, 0.1, grip=0)
    run.give(Command(1, "impulse_side", 600))
    run.step()
    assert {force.label: force.x for force in run.sim.free_bodies()[1].forces}["Impulse"] == 600 * 120
    run.step()
    assert run.sim.state.entrants[0].car.sideways == approx(0.5, rel=1e-4)
    assert run.sim.state.entrants[0].driver.keyed
