import json
import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import crewcart
from crewcart import catalog
from crewcart.core.channels import column
from crewcart.core.checks import Check
from crewcart.core.commands import Cue, set_command
from crewcart.core.errors import InputError
from crewcart.core.run import play
from crewcart.files.export import run_csv
from crewcart.files.recordings import encode_recording
from crewcart.lesson.trials import lab_readings
from crewcart.sims.cart import rail
from crewcart.sims.cart.lab_checks import lab_checks
from crewcart.sims.cart.lab_exact import closed_form
from crewcart.sims.cart.lab_settings import true_friction, true_mass


def lab(seconds=None, **settings):
    return play(catalog.setup("lab", settings), seconds=seconds)


def logged(run, key):
    return column(run.channels, list(run.log), key)


@st.composite
def conditions(draw):
    mu_k = draw(st.sampled_from([0, 0.1, 0.45]))
    return {
        "mass": draw(st.sampled_from([0.1, 3.7, 8, 5000])),
        "force": draw(st.integers(-600, 600)) / 7,
        "force_rate": draw(st.sampled_from([0, 0, 23, -310])),
        "x0": draw(st.integers(-50, 50)),
        "v0": draw(st.integers(-30, 30)) / 7,
        "slope": draw(st.sampled_from([0, 7, -25, 60])),
        "mu_k": mu_k,
        "mu_s": mu_k + draw(st.sampled_from([0, 0.2])),
    }


def test_twelve_newtons_on_eight_kilograms_for_three_seconds():
    result = crewcart.run("lab", seconds=3)
    assert (result.final["x"], result.final["v"]) == approx((10.75, 4.5), abs=1e-9)
    assert result.metrics["acceleration"] == approx(1.5, abs=1e-9)
    assert crewcart.run("lab").time == 2


@given(conditions())
def test_motion_matches_the_closed_form_and_mirrors_exactly(settings):
    run = lab(**settings)
    cart = run.sim.state.cart
    assert (cart.x, cart.v) == approx(closed_form(run.setup, 2), rel=1e-9, abs=1e-9)
    mirrored = lab(
        **{**settings, **{key: -settings[key] for key in ("force", "force_rate", "x0", "v0", "slope")}}
    ).sim.state.cart
    assert (mirrored.x, mirrored.v) == (-cart.x, -cart.v)


def test_a_sliding_cart_stops_inside_a_tick_and_never_creeps():
    run = lab(6, force=0, v0=2, mu_s=0.3, mu_k=0.3)
    (stop,) = run.events
    assert stop.time == approx(2 / 2.94, abs=1e-9)
    assert run.sim.metrics()["acceleration"] == approx(-2.94, abs=1e-9)
    assert len({sample.values[:2] for sample in run.log if sample.time > stop.time}) == 1


def test_acceleration_is_measured_up_to_the_first_stop_when_the_cart_comes_back():
    run = lab(3, force=-16, v0=1, mu_s=0.1, mu_k=0.1)
    assert run.final()["v"] < 0
    assert run.sim.metrics()["acceleration"] == approx(-2.98)


def test_static_friction_holds_up_to_its_limit():
    assert lab(force=39.2, mu_s=0.5, mu_k=0.2).final()["x"] == 4
    assert lab(force=39.21, mu_s=0.5, mu_k=0.2).final()["a"] == approx((39.21 - 15.68) / 8)


def test_friction_and_slope_are_in_the_log_and_the_diagram():
    run = lab(force=80, slope=30, mu_s=0.2, mu_k=0.1)
    final = run.final()
    assert final["applied_force"] + final["friction"] + final["slope_force"] == approx(final["net_force"])
    assert {force.kind for force in run.sim.free_bodies()[0].forces if force.x} == {"applied", "weight", "friction"}


def test_sliding_friction_may_not_exceed_static():
    with pytest.raises(InputError, match=r"mu_k cannot be 0\.3 while mu_s is 0\.2"):
        lab(mu_s=0.2, mu_k=0.3)


def test_hidden_answers_reach_no_export():
    run = lab(hide_answers="on")
    assert b"cceleration" not in run_csv(run) + run_csv(run, rate=120)
    assert all("a" not in mark["values"] for mark in json.loads(encode_recording(run))["checks"])
    assert "acceleration" not in run.sim.metrics() and "a" not in run.final()
    assert run.sim.free_bodies()[0].mass is None


def test_a_mystery_mass_reaches_no_export_and_no_arrow():
    run = lab(mass="mystery", box=7)
    mass = true_mass(run.setup.settings)
    assert run.sim.metrics()["acceleration"] == approx(12 / mass)
    assert b"Mass" not in run_csv(run) and "mass" not in run.final()
    assert json.loads(encode_recording(run))["settings"]["mass"] == "mystery"
    (body,) = run.sim.free_bodies()
    assert body.mass is None and [(force.x, force.y) for force in body.forces] == [(12, 0)]


def test_noise_is_seeded_and_labeled_and_leaves_the_motion_alone():
    noisy = lab(20, noise=0.05)
    assert run_csv(noisy) == run_csv(lab(20, noise=0.05)) != run_csv(lab(20, noise=0.05, seed=2))
    assert b"Position with noise (m)" in run_csv(noisy)
    assert [sample.values[:4] for sample in noisy.log] == [sample.values[:4] for sample in lab(20).log]
    errors = [read - true for read, true in zip(logged(noisy, "x_noisy"), logged(noisy, "x"), strict=True)]
    assert (sum(error**2 for error in errors) / len(errors)) ** 0.5 == approx(0.05, rel=0.15)


def test_the_self_checks_pass_and_can_fail(monkeypatch):
    setup = catalog.setup("lab", {"slope": 12, "v0": 2})
    assert all(check.passed for check in lab_checks(setup) if isinstance(check, Check))
    monkeypatch.setattr(rail, "GRAVITY", 9.81)
    assert not all(check.passed for check in lab_checks(setup) if isinstance(check, Check))


@given(conditions(), st.lists(st.tuples(st.integers(0, 239), st.integers(-90, 90)), max_size=3))
def test_work_becomes_kinetic_energy_height_and_heat(settings, changes):
    run = play(catalog.setup("lab", settings), [Cue(tick, set_command("force", force)) for tick, force in changes])
    work, kinetic, potential, heat = (
        logged(run, key) for key in ("work", "kinetic_energy", "potential_energy", "heat")
    )
    assert (work[0], potential[0], heat[0]) == (0, 0, 0) and heat == sorted(heat)
    stored = [k - kinetic[0] + p + h for k, p, h in zip(kinetic, potential, heat, strict=True)]
    assert work == approx(stored, abs=1e-12 * max(1, *kinetic, *heat, *map(abs, potential)))
    rise = (run.final()["x"] - settings["x0"]) * math.sin(math.radians(settings["slope"]))
    assert potential[-1] == approx(settings["mass"] * 9.8 * rise, rel=1e-9, abs=1e-6)


def test_new_channels_follow_the_released_ones():
    final = lab(force=80, slope=60, mu_s=0.2, mu_k=0.1, noise=0.1).final()
    assert " ".join(final) == (
        "x v net_force a applied_force mass friction slope_force x_noisy v_noisy "
        "normal_force momentum kinetic_energy potential_energy work heat"
    )
    assert (final["normal_force"], final["momentum"]) == approx((39.2, 8 * final["v"]))


MYSTERIES = [
    {"mass": "mystery", "slope": 20},
    {"mass": "mystery", "mu_s": 0.2, "mu_k": 0.1},
    {"mass": "mystery", "mu_s": 0.9, "slope": 20, "force": 1},
    {"mu_s": "mystery", "mu_k": "mystery"},
    {"mu_s": "mystery", "mu_k": "mystery", "slope": -10},
    {"mass": "mystery", "mu_s": "mystery", "mu_k": "mystery"},
]


@pytest.mark.parametrize("settings", MYSTERIES)
def test_only_motion_and_work_depend_on_a_mystery(settings):
    def stated(box):
        run = lab(**{"force": 150, "box": box, **settings})
        recording = json.loads(encode_recording(run))
        assert not recording["keyframes"] and set(recording["checks"][-1]["values"]) <= set(run.final())
        motion = {"x", "v", "a", "work"}
        if "mass" not in settings:  # with the mass known, these follow from x and v
            motion |= {"momentum", "kinetic_energy", "potential_energy"}
        row = lab_readings(run) | dict.fromkeys(("acceleration", "velocity_change", "displacement"))
        bodies = [replace(body, velocity=None) for body in run.sim.free_bodies()]
        return {key: value for key, value in run.final().items() if key not in motion}, bodies, row

    assert stated(1) == stated(2)
    assert stated(1)[1][0].withheld


def test_hidden_answers_withhold_what_the_lessons_ask_for():
    run = lab(hide_answers="on", slope=10)
    assert not {"normal_force", "momentum", "kinetic_energy", "heat"} & set(run.final())
    (body,) = run.sim.free_bodies()
    assert not any(force.y for force in body.forces) and body.net == approx(run.final()["net_force"])


@pytest.mark.parametrize("box", [1, 2, 77])
def test_a_rising_force_measures_both_hidden_coefficients(box):
    run = lab(4, mu_s="mystery", mu_k="mystery", box=box, force=0, force_rate=20)
    mu_s, mu_k = true_friction(run.setup.settings)
    metrics, normal, row = run.sim.metrics(), run.final()["normal_force"], lab_readings(run)
    assert 0 < metrics["slip_force"] - mu_s * normal <= 20 / 120
    assert (metrics["slip_force"] - 8 * metrics["acceleration"]) / normal == approx(mu_k)
    assert (row["force"], row["acceleration"]) == approx((metrics["slip_force"], metrics["acceleration"]))


def test_a_force_set_by_hand_ends_the_rise():
    setup = catalog.setup("lab", {"mu_s": 0.9, "force": 0, "force_rate": 20})
    assert play(setup, [Cue(60, set_command("force", 3))]).final()["applied_force"] == 3


def test_a_mystery_coefficient_is_refused_for_every_box_or_for_none():
    for box in range(1, 200):
        mu_s, mu_k = true_friction(catalog.setup("lab", {"mu_s": "mystery", "mu_k": "mystery", "box": box}).settings)
        assert mu_k < 0.3 < mu_s
    for settings in ({"mu_k": "mystery"}, {"mu_s": "mystery", "mu_k": 0.31}):
        with pytest.raises(InputError, match="may not exceed"):
            lab(**settings)


def test_an_old_recording_is_corrected_only_if_it_logged_a_mystery_weight():
    assert lab(mass="mystery", slope=5).sim.corrections([])
    assert not lab(mass="mystery").sim.corrections([]) and not lab(slope=5, hide_answers="on").sim.corrections([])
