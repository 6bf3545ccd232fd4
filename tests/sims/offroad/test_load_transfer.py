"""Load that a change of speed moves between the axles, and a friction coefficient of one's own."""

from math import atan, cos, degrees, radians, sin
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from crewcart import catalog
from crewcart.core.commands import Command, Cue, set_command
from crewcart.core.errors import InputError
from crewcart.core.run import play
from crewcart.sims.offroad import truck


def drive(seconds=0.5, pedal=None, **settings):
    plan = [Cue(0, Command(1, *pedal))] if pedal else None
    return play(catalog.setup("offroad", {"angle": 0, **settings}), plan, seconds)


def test_braking_at_64_hundredths_of_g_moves_3345_newtons_forward():
    steady, braking = drive(speed=10).final(), drive(pedal=("brake", 0.61), speed=10, drag_area=0).final()
    assert braking["a"] == approx(-0.64 * 9.8)
    assert braking["normal_front"] - steady["normal_front"] == approx(3345.1, abs=0.05)
    assert braking["normal_rear"] - steady["normal_rear"] == approx(-3345.1, abs=0.05)


@given(
    st.sampled_from(truck.DRIVES),
    st.floats(0.05, 1.2),
    st.floats(-0.6, 0.6),
    st.sampled_from([-4.0, 0.0, 4.0]),
    st.floats(-1, 1),
)
def test_loads_traction_and_acceleration_agree_at_every_instant(layout, mu, slope, v, demand):
    standard = catalog.setup("offroad", {"drive": layout, "mu": mu}).build().truck
    now = truck.balance(standard, slope, v, demand * standard.weight)
    assert now.net == approx(now.gravity + now.drive + now.rolling + now.drag, abs=1e-6)
    assert now.loads.front == approx((17640 * (1.4 * cos(slope) - 0.8 * sin(slope)) - now.net * 0.8) / 2.7)
    share = 0.9 if now.slipping else now.traction_use
    assert abs(now.drive) == approx(share * mu * now.loads.driven(layout), abs=1e-6)


@pytest.mark.parametrize(("layout", "launch"), [("4wd", 5.439), ("rwd", 2.983), ("fwd", 2.283)])
def test_a_launch_helps_the_rear_wheels_and_hurts_the_front(layout, launch):
    assert drive(pedal=("throttle", 1.0), drive=layout, drag_area=0).final()["a"] == approx(launch, abs=5e-4)


@pytest.mark.parametrize(
    ("pedal", "settings", "lifted"),
    [
        (("brake", 1.0), {"cg_height": 1.6}, "normal_rear"),
        (("throttle", 1.0), {"cg_height": 1.9, "drive": "rwd"}, "normal_front"),
        (("throttle", 1.0), {"cg_height": 3, "drive": "rwd", "mu": 1.1}, "normal_front"),
    ],
)
def test_a_tall_truck_tips_on_level_ground_under_a_full_pedal(pedal, settings, lifted):
    assert drive(surface="tarmac", **settings).sim.outcome == "running"
    run = drive(pedal=pedal, surface="tarmac", **settings)
    assert (run.sim.outcome, run.final()[lifted]) == ("tipped", 0)


@pytest.mark.parametrize(("angle", "outcome"), [(60.2, "running"), (60.3, "tipped")])
def test_with_grip_enough_it_climbs_steadily_up_to_its_tipping_angle(angle, outcome):
    plan = [Cue(30, set_command("angle", angle))]
    assert play(catalog.setup("offroad", {"mu": 2}), plan, 1).sim.outcome == outcome


def test_a_slowing_truck_passes_its_tipping_angle_and_tips_where_it_stops():
    run = drive(20, terrain="steepening", angle=80, speed=35)
    final = run.final()
    assert (run.sim.outcome, final["v"], final["normal_front"]) == ("tipped", 0, 0)
    assert final["slope"] > 62


def test_mu_takes_the_place_of_the_surface():
    run = drive(angle=30, surface="ice", mu=0.5)
    assert run.sim.metrics()["max_climb_deg"] == approx(degrees(atan(0.5 - 0.03)))
    assert run.final()["drive_force"] == approx(0.9 * 0.5 * 17640 * cos(radians(30)))
    assert drive(mu=0.1, angle=9).final() == drive(surface="ice", angle=9).final()


@pytest.mark.parametrize(("level", "mu"), [("offroad", 0), ("offroad", 3.1), ("offroad", "ice"), ("summit-wall", 2)])
def test_an_impossible_mu_is_refused_and_a_challenge_keeps_its_own(level, mu):
    with pytest.raises(InputError, match=r"mu cannot be .* it takes surface"):
        catalog.setup(level, {"mu": mu})


@pytest.mark.parametrize(("cg_to_front", "outcome"), [(1.0, "tipped"), (1.3, "summit"), (1.5, "tipped")])
def test_the_wall_wants_the_weight_between_the_climb_and_the_brake_key(cg_to_front, outcome):
    setup = catalog.setup("summit-wall", {"drive": "4wd", "speed": 8, "cg_to_front": cg_to_front})
    at_the_flag = setup.build().worked_plan()[-1].tick
    assert play(setup, [Cue(at_the_flag, Command(1, "left", 1.0))]).sim.outcome == outcome


def test_a_worked_plan_brakes_no_harder_than_its_truck_can_bear():
    setup = catalog.setup(Path(__file__).parents[2] / "released/format-1/levels/summit-wall.toml")
    assert play(setup, setup.build().worked_plan()).sim.outcome == "summit"


@pytest.mark.parametrize(
    ("pedal", "settings", "corrected"),
    [(None, {"angle": 20}, False), (None, {"angle": 65}, False), (None, {"angle": 35}, True), (("left", 1), {}, True)],
)
def test_only_a_change_of_speed_needs_a_correction(pedal, settings, corrected):
    run = drive(2, pedal, **settings)
    assert bool(run.sim.corrections(run.events)) == corrected


def test_the_self_checks_catch_loads_that_ignore_acceleration(monkeypatch):
    right = truck.axle_loads
    monkeypatch.setattr(truck, "axle_loads", lambda standard, slope, net=0: right(standard, slope))
    assert sum(not check.passed for check in catalog.checks(catalog.setup("offroad"))) >= 3
