from itertools import pairwise
from math import atan, cos, degrees, isfinite, radians, sin

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from pytest import approx

from crewcart import catalog
from crewcart.core.commands import KEYS, Command, Cue, set_command
from crewcart.core.errors import InputError
from crewcart.core.run import play
from crewcart.sims.offroad import truck
from crewcart.sims.offroad.aftermath import Aftermath
from crewcart.sims.offroad.settings import SETTINGS
from crewcart.sims.offroad.terrain import PROFILES

SUMMITS = ("summit-quarry", "summit-wall", "summit-glacier")


def drive(seconds=1, plan=None, level="offroad", **settings):
    return play(catalog.setup(level, settings), plan, seconds)


@st.composite
def any_settings(draw):
    chosen = {
        s.key: draw(st.sampled_from(s.choices) if s.choices else st.floats(s.low, s.high))
        for s in SETTINGS
        if s.key != "crew"
    }
    chosen["mu"] = draw(st.just("surface") | st.floats(0.01, 3))
    return chosen | {"cg_to_front": draw(st.floats(0.05, min(6, chosen["wheelbase"] - 0.001)))}


@pytest.mark.parametrize(("layout", "limit"), [("4wd", 31.80), ("rwd", 19.31), ("fwd", 14.44)])
def test_gravel_limits(layout, limit):
    metrics = drive(0, drive=layout).sim.metrics()
    assert metrics["max_climb_deg"] == approx(limit, abs=0.005)
    assert (metrics["tip_back_deg"], metrics["tip_side_deg"]) == approx((60.26, 45), abs=0.005)


def test_loads_at_20_degrees():
    final = drive(angle=20).final()
    assert (final["normal_front"], final["normal_rear"]) == approx((6807.4, 9768.7), abs=0.05)


@pytest.mark.parametrize("surface", truck.SURFACES)
@pytest.mark.parametrize("layout", truck.DRIVES)
def test_it_holds_just_under_the_limit_and_is_stuck_just_over(surface, layout):
    choice = {"surface": surface, "drive": layout}
    limit = drive(0, **choice).sim.metrics()["max_climb_deg"]
    assert drive(3, angle=limit - 0.3, **choice).sim.state.v == approx(3, abs=1e-9)
    over = drive(40, angle=limit + 0.3, **choice)
    assert (over.sim.outcome, over.sim.state.v) == ("stuck", 0)


def test_spinning_wheels_give_nine_tenths():
    final = drive(0.2, angle=35).final()
    assert final["traction_use"] > 1
    assert final["drive_force"] == approx(0.9 * 0.65 * 1800 * 9.8 * cos(radians(35)))


@pytest.mark.parametrize(("margin", "outcome"), [(0.3, "stuck"), (-0.3, "running")])
def test_once_the_wheels_spin_the_lower_limit_holds(margin, outcome):
    lower = drive(0).sim.metrics()["spinning_climb_deg"]
    assert lower == approx(degrees(atan(0.9 * 0.65 - 0.03)))
    assert drive(40, [Cue(60, set_command("angle", lower + margin))], angle=40).sim.outcome == outcome


def test_at_speed_power_sets_the_limit():
    final = drive(60, angle=25, speed=20).final()
    needed = 1800 * 9.8 * (sin(radians(25)) + 0.03 * cos(radians(25))) + 1.225 * 1.2 * final["v"] ** 2 / 2
    assert (final["power"], needed * final["v"]) == approx((100_000, 100_000))
    assert final["traction_use"] < 1


@pytest.mark.parametrize("layout", truck.DRIVES)
def test_tipping_takes_precedence(layout):
    assert drive(5, angle=60.2, drive=layout).sim.outcome == "stuck"
    tipped = drive(5, angle=60.3, drive=layout)
    assert (tipped.sim.outcome, tipped.final()["normal_front"]) == ("tipped", 0)


def test_the_aftermath_slides_or_falls_and_leaves_the_run_alone():
    stuck = drive(40, surface="ice", angle=4.3).sim
    before = stuck.state.x
    sliding, falling = Aftermath(stuck), Aftermath(drive(angle=60.3).sim)
    sliding.run_to(4)
    falling.run_to(4)
    assert sliding.sim.state.x < before - 0.5
    assert stuck.state.x == before
    assert falling.tip > 1.5
    braked = Aftermath(drive(1, [Cue(0, Command(1, "left", 1.0))], angle=5, surface="tarmac", cg_height=2).sim)
    braked.run_to(4)
    assert braked.tip < -1.5


def test_the_brake_stops_it_and_holds_it_on_a_slope():
    run = drive(3, [Cue(0, Command(1, "left", 1.0))], angle=20)
    final = run.final()
    assert (run.sim.outcome, final["v"], final["net_force"]) == ("running", 0, 0)
    assert final["traction_use"] < 1


def test_resistances_turn_when_it_rolls_back():
    final = drive(4, [Cue(0, Command(1, "throttle", 0.0))], angle=20).final()
    assert final["v"] < 0 < min(final["rolling_force"], final["drag_force"])


def test_trimming_starts_from_what_cruise_control_gave():
    final = drive(2, [Cue(0, Command(1, "up", 1.0)), Cue(0, Command(1, "up", 0.0))]).final()
    assert final["v"] == approx(3)


@pytest.mark.parametrize("terrain", PROFILES)
def test_angle_is_each_profiles_steepest_climb_and_slopes_are_smooth(terrain):
    slopes = [PROFILES[terrain](step / 10) for step in range(3000)]
    assert max(slopes) == approx(1, abs=1e-3)
    assert max(abs(b - a) for a, b in pairwise(slopes)) < 0.03


@pytest.mark.parametrize("settings", [{"cg_to_front": 2.7}, {"wheelbase": 1.2}, {"angle": 90}, {"mass": 0}])
def test_impossible_settings_name_the_range(settings):
    with pytest.raises(InputError, match=r"from \S+ to"):
        catalog.setup("offroad", settings)


@pytest.mark.parametrize(
    "change", [{"drives": ["6wd"]}, {"summit": [9, 3]}, {"climbs": [{"start": 9, "end": 3, "angle": 5}]}]
)
def test_an_impossible_course_is_refused(change):
    level = catalog.levels()["summit-wall"]
    with pytest.raises(InputError, match=r"layout\.course"):
        catalog.setup_of(replace(level, layout={"course": level.layout["course"] | change}))


@pytest.mark.parametrize("level", SUMMITS)
def test_a_summit_is_lost_as_given_and_won_by_its_choices(level):
    setup = catalog.setup(level)
    assert play(setup).sim.outcome in ("stuck", "tipped")
    won = play(setup, setup.build().worked_plan()).sim
    assert (won.outcome, won.metrics()["stars"]) == ("summit", 3)


def test_not_braking_overshoots_and_a_challenge_keeps_its_surface():
    assert drive(60, level="summit-quarry", drive="rwd", cg_to_front=2.1).sim.outcome == "overshot"
    with pytest.raises(InputError, match="it takes ice"):
        catalog.setup("summit-glacier", {"surface": "tarmac"})


@given(any_settings())
def test_self_checks_pass_for_any_values(settings):
    assert [check for check in catalog.checks(catalog.setup("offroad", settings)) if not check.passed] == []


def test_self_checks_catch_a_center_of_gravity_measured_from_the_rear(monkeypatch):
    monkeypatch.setattr(truck.Truck, "cg_to_rear", property(lambda self: self.cg_to_front))
    assert sum(not check.passed for check in catalog.checks(catalog.setup("offroad"))) >= 5


@given(any_settings(), st.lists(st.tuples(st.integers(0, 400), st.sampled_from(KEYS), st.sampled_from([0.0, 1.0]))))
def test_any_run_is_finite_balanced_and_restores_exactly(settings, keys):
    plan = [Cue(tick, Command(1, key, value)) for tick, key, value in keys] + [Cue(250, set_command("mass", 900))]
    run = drive(4, plan, **settings)
    assert all(value is None or isfinite(value) for sample in run.log for value in sample.values)
    assert all(isfinite(value) for value in run.sim.metrics().values())
    (body,) = run.sim.free_bodies()
    assert body.net == approx(run.sim.values()["net_force"], abs=1e-6)
    assert sum(force.y for force in body.forces) == approx(0, abs=1e-6)
    if min(run.sim.balance().loads) > 0:
        assert sum(force.at[0] * force.y - force.at[1] * force.x for force in body.forces) == approx(0, abs=1e-6)
    assert run.fork().sim.state == run.sim.state
    assert list(run.all_samples()) == list(run.log)


@pytest.mark.parametrize(("change", "stars"), [(("cg_to_front", 2.15), 0), (("drive", "fwd"), 0), (("speed", 3.5), 3)])
def test_changing_the_truck_under_way_forfeits_the_medal(change, stars):
    setup = catalog.setup("summit-quarry")
    plan = setup.build().worked_plan()
    sim = play(setup, [*plan, Cue(plan[-1].tick, set_command(*change))]).sim
    assert (sim.outcome, sim.metrics()["stars"]) == ("summit", stars)


def test_a_run_up_chosen_before_the_start_is_where_the_log_starts():
    setup = catalog.setup("summit-glacier")
    run = play(setup, setup.build().worked_plan(), 0.2)
    v, a = ([channel.key for channel in run.channels].index(key) for key in "va")
    for first, second, *_ in (run.log, run.all_samples(), run.all_samples(120), run.fork(12).log):
        assert (first.values[v], second.values[a]) == approx((11, 0), abs=1e-6)
