from math import atan, degrees, exp, isfinite, radians, sqrt, tan

import hypothesis
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from crewcart import catalog
from crewcart.core.commands import KEYS, Command, Cue, set_command
from crewcart.core.errors import InputError
from crewcart.core.run import play
from crewcart.sims.ugv import struts
from crewcart.sims.ugv.settings import SETTINGS


def roam(seconds=4, plan=None, level="ugv", **settings):
    return play(catalog.setup(level, settings), plan, seconds)


def on_plane(pitch, roll, seconds=4, plan=None, **settings):
    return roam(seconds, plan, terrain="plane", plane_pitch=pitch, plane_roll=roll, **settings)


def values_of(setting):
    if setting.choices:
        return st.sampled_from(setting.choices)
    return (st.integers if setting.whole else st.floats)(setting.low, setting.high)


ANY_SETTINGS = st.fixed_dictionaries({setting.key: values_of(setting) for setting in SETTINGS})


@pytest.mark.parametrize(
    ("settings", "spread", "within"),
    [({"leveling": "off"}, 0.670, 5e-4), ({"law": "sine"}, 0.0228, 5e-5), ({}, 0, 1e-9)],
)
def test_settled_spread_at_15_and_15(settings, spread, within):
    assert on_plane(15, 15, **settings).final()["corner_spread"] == approx(spread, abs=within)


def test_flipped_signs_give_over_a_meter_and_the_check_catches_it(monkeypatch):
    right = struts.targets
    monkeypatch.setattr(struts, "targets", lambda *given: [2 * struts.RIDE_HEIGHT - t for t in right(*given)])
    failed = [check for check in catalog.checks(catalog.setup("ugv")) if not check.passed]
    assert [check.measured > 1 for check in failed if check.name.startswith("Corner spread")] == [True, True]


def test_without_leveling_the_stretcher_tips_with_the_ground():
    final = on_plane(20, -10, leveling="off").final()
    angles = [final[f"{part}_{axis}"] for part in ("chassis", "platform") for axis in ("pitch", "roll")]
    assert angles == approx([20, -10, 20, -10])
    assert final["chassis_tilt"] == approx(degrees(atan(sqrt(tan(radians(20)) ** 2 + tan(radians(10)) ** 2))))
    assert (final["mean_extension"], final["distance"]) == approx((0, 6.4))


@pytest.mark.parametrize(("leveling", "margin"), [("off", 63.1), ("on", 82.1)])
def test_margin_at_15_degrees_of_roll(leveling, margin):
    assert on_plane(0, 15, leveling=leveling).final()["stability_margin"] == approx(margin, abs=0.05)


@pytest.mark.parametrize(("roll", "outcome"), [(35.9, "running"), (36.1, "tipped"), (-36.1, "tipped")])
def test_it_tips_when_the_margin_is_gone(roll, outcome):
    assert on_plane(0, roll, 1, leveling="off").sim.outcome == outcome


@pytest.mark.parametrize(("load", "rate"), [(0, 12), (80, 6), (240, 3)])
def test_a_heavy_load_sways_longer(load, rate):
    left = tan(radians(on_plane(10, 0, 0.5, load=load, settled="off").final()["platform_pitch"])) / tan(radians(10))
    assert left == approx(exp(-rate * 0.5))


@pytest.mark.parametrize("settled", ["on", "off"])
def test_struts_stop_at_the_end_of_their_stroke(settled):
    run = on_plane(35, 0, settled=settled)
    assert run.sim.state.lengths == approx([0.15, 0.15, 0.85, 0.85])
    assert [event.kind for event in run.events] == ["strut_limit"] * 4
    assert run.final()["platform_pitch"] == approx(degrees(atan(tan(radians(35)) - 0.7 / 1.6)))


def test_turning_left_on_a_climb_puts_the_hill_on_the_right():
    final = on_plane(15, 0, 1.425, [Cue(0, Command(1, "left", 1.0))]).final()
    assert (final["chassis_pitch"], final["chassis_roll"]) == approx((0, -15), abs=0.1)


def test_the_field_follows_its_seed_and_roughness():
    assert roam(1, seed=5).final() == roam(1, seed=5).final() != roam(1, seed=6).final()
    assert roam(1, roughness=0).final()["chassis_tilt"] == 0


@pytest.mark.parametrize("settings", [{"plane_roll": 51}, {"load": -1}, {"roughness": 101}, {"seed": 1.5}])
def test_impossible_settings_name_the_range(settings):
    with pytest.raises(InputError, match=r"from \S+ to"):
        catalog.setup("ugv", settings)


def test_the_evacuation_needs_steering_and_leveling_pays():
    scores = {}
    for leveling in ("on", "off"):
        setup = catalog.setup("evacuation", {"leveling": leveling})
        sim = play(setup, setup.build().worked_plan()).sim
        assert sim.outcome == "arrived"
        scores[leveling] = sim.metrics()["stars"]
    assert scores == {"on": 3, "off": 1}
    assert roam(60, level="evacuation").sim.outcome == "tipped"


@pytest.mark.parametrize("crew", [1, 2, 3, 4])
def test_any_crew_can_beat_the_controller(crew):
    setup = catalog.setup("hand-leveling", {"crew": crew})
    assert play(setup, setup.build().worked_plan()).sim.outcome == "won"


def test_idle_hands_lose_to_the_very_controller_of_the_scene():
    idle = roam(60, level="hand-leveling").sim
    automatic = roam(idle.time, **idle.settings).sim
    assert (idle.outcome, idle.metrics()["stars"]) == ("lost", 0)
    assert idle.metrics()["controller_rms_tilt_deg"] == automatic.metrics()["rms_tilt_deg"]


def test_a_player_moves_only_their_own_strut():
    run = roam(0.5, [Cue(0, Command(3, "up", 1.0))], "hand-leveling", crew=4, roughness=0)
    assert run.sim.state.lengths == approx([0.5, 0.5, 0.62, 0.5])


@hypothesis.settings(max_examples=12)
@given(ANY_SETTINGS)
def test_self_checks_pass_for_any_values(settings):
    assert [check for check in catalog.checks(catalog.setup("ugv", settings)) if not check.passed] == []


@given(
    st.sampled_from(["ugv", "evacuation", "hand-leveling"]),
    ANY_SETTINGS,
    st.lists(st.tuples(st.integers(0, 300), st.sampled_from(KEYS), st.sampled_from([0.0, 1.0]))),
)
def test_any_run_is_finite_and_restores_exactly(level, settings, keys):
    if level != "ugv":
        settings |= {"speed": max(0.5, settings["speed"]), "leveling": "on"}
    plan = [Cue(tick, Command(1, key, value)) for tick, key, value in keys]
    run = roam(2.5, plan + [Cue(200, set_command("roughness", 70))] * (level == "ugv"), level, **settings)
    assert all(isfinite(value) for sample in run.log for value in sample.values)
    assert all(isfinite(value) for value in run.sim.metrics().values())
    assert all(struts.SHORTEST <= length <= struts.LONGEST for length in run.sim.state.lengths)
    assert run.fork().sim.state == run.sim.state
    assert list(run.all_samples()) == list(run.log)


@pytest.mark.parametrize("level", ["evacuation", "hand-leveling"])
@pytest.mark.parametrize("easier", [{"roughness": 10}, {"speed": 2}, {"load": 400}, {"load_height": 0}])
def test_a_challenge_with_other_settings_earns_no_stars(level, easier):
    setup = catalog.setup(level, easier)
    sim = setup.build()
    sim.outcome, sim.state.rival_squared_tilt = ("won" if sim.layout.by_hand else "arrived"), 1.0
    assert (sim.metrics()["stars"], len(sim.warnings())) == (0, 1)


@pytest.mark.parametrize("settings", [{"leveling": "off"}, {"speed": 0}])
def test_hand_leveling_refuses_a_contest_that_is_none(settings):
    with pytest.raises(InputError, match="it takes"):
        catalog.setup("hand-leveling", settings)


@pytest.mark.parametrize(("load", "worst"), [(0, 0.98), (80, 1.99), (200, 3.45), (400, 5.64)])
def test_the_worst_tilt_is_the_rides_own(load, worst):
    assert roam(120, load=load).sim.metrics()["worst_tilt_deg"] == approx(worst, abs=0.005)


def test_unsettled_it_gives_the_step_response():
    assert roam(1, settled="off").sim.metrics()["worst_tilt_deg"] == approx(14.908, abs=0.001)
    sim = on_plane(0, 37, settled="off").sim
    assert (sim.outcome, sim.tick) == ("tipped", 1)


@pytest.mark.parametrize("tick", [0, 60])
def test_leveling_holds_a_37_degree_plane_whenever_it_is_chosen(tick):
    sim = on_plane(0, 0, 2, [Cue(tick, set_command("plane_roll", 37))]).sim
    assert sim.outcome == "running"
    assert sim.metrics() == approx({"rms_tilt_deg": 0, "worst_tilt_deg": 0, "least_margin": 49.763}, abs=1e-3)


def test_switching_leveling_on_under_way_still_sways():
    final = on_plane(10, 0, 1, [Cue(60, Command(1, "grip", 1.0))], leveling="off").final()
    assert tan(radians(final["platform_pitch"])) == approx(tan(radians(10)) * exp(-6 * 0.5))


def test_hands_and_their_rival_both_start_level():
    sim = catalog.setup("hand-leveling").build()
    assert sim.stance.chassis.tilt > radians(1)
    assert (sim.stance.platform.tilt, sim.rival.platform.tilt) == approx((0, 0))


def test_the_evacuation_can_be_won_on_keys_that_turn_fully_or_not_at_all():
    setup = catalog.setup("evacuation")
    sim = setup.build()
    pilot = sim.worked_pilot()
    while not sim.finished and sim.time < 60:
        for player, control, value in pilot(sim):
            sim.apply(Command(player, control, float(round(value))))
        sim.step()
    assert (sim.outcome, sim.metrics()["stars"]) == ("arrived", 3)


@pytest.mark.parametrize(
    ("pitch", "roll", "keys", "corrected"),
    [(15, 15, [], False), (0, -20, [], False), (20, 5, [], True), (0, 15, ["left"], True), (0, 15, ["up"], True)],
)
def test_only_a_steady_lean_to_one_side_needs_no_correction(pitch, roll, keys, corrected):
    plan = [Cue(tick, Command(1, key, value)) for key in keys for tick, value in ((10, 1.0), (20, 0.0))]
    run = on_plane(pitch, roll, 1, plan, settled="off")
    assert bool(run.sim.corrections(run.events)) == corrected
