import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import crewcart
from crewcart import catalog
from crewcart.bench.result import Result
from crewcart.core.checks import Check
from crewcart.core.run import play
from crewcart.files.export import run_csv
from crewcart.files.recordings import encode_recording
from crewcart.sims.cart.buffer import Buffer
from crewcart.sims.cart.collision_checks import collision_checks, final_velocities
from tests.sims.cart.test_lab import logged

MASSES = st.sampled_from([0.1, 3.7, 12, 5000])


def collide(seconds=None, **settings):
    return play(catalog.setup("collision-lab", settings), seconds=seconds)


def test_four_kilograms_bounce_off_twelve():
    result = crewcart.run("collision-lab")
    assert (result.final["v"], result.final["v_2"]) == approx((-1, 1))
    assert result.events[0] == {"time": 0.5, "kind": "contact"}
    wanted = {"impulse": -12, "peak_force_2": 24, "momentum_after": 8, "kinetic_energy_after": 8, "v_before": 2}
    assert {name: result.metrics[name] for name in wanted} == approx(wanted)
    frame = result.to_frame()
    assert frame["Force on cart 1 (N)"].sum() / 20 == approx(-12)


@given(
    mass=MASSES,
    mass_2=MASSES,
    elasticity=st.sampled_from([0, 5e-324, 1e-8, 0.01, 1]) | st.floats(0, 1),
    v0=st.sampled_from([0.9, 2, 100]),
    v0_2=st.sampled_from([-100, -1.3, 0, 0.2]),
    gap=st.sampled_from([0, 0.37, 1]),
)
def test_every_collision_follows_the_textbook(**settings):
    run = collide(**settings)
    final, metrics = run.final(), run.sim.metrics()
    assert (final["v"], final["v_2"]) == approx(final_velocities(run.setup), rel=1e-9, abs=1e-9)
    forces = logged(run, "link_force")[1:]
    assert forces == [-force for force in logged(run, "link_force_2")[1:]] and max(forces) <= 0
    assert sum(force < 0 for force in forces) >= 8
    assert sum(forces) / 20 == approx(final["mass"] * (final["v"] - settings["v0"]), rel=1e-7)
    assert min(forces) == approx(metrics["peak_force"], rel=0.05)
    assert logged(run, "momentum") == approx([metrics["momentum_before"]] * len(run.log), rel=1e-9, abs=1e-7)
    energies = zip(*(logged(run, key) for key in ("kinetic_energy", "buffer_energy", "heat")), strict=True)
    assert [sum(parts) for parts in energies] == approx([metrics["kinetic_energy_before"]] * len(run.log), rel=1e-9)
    room = [right - left - 2 for left, right in zip(logged(run, "x"), logged(run, "x_2"), strict=True)]
    assert min(room) > 0.3 * run.sim.buffer_length


def test_positions_follow_from_the_velocities():
    run = collide(elasticity=0.4)
    frame = Result.of(run).to_frame(120)
    v = frame["Cart 2 velocity (m/s)"]
    assert logged(run, "x_2")[-1] - logged(run, "x_2")[0] == approx((v.sum() - v.iloc[-1] / 2) / 120, abs=1e-4)


def test_the_diagrams_hold_a_third_law_pair():
    sim = collide(0.8).sim
    left, right = sim.free_bodies()
    assert left.net == -right.net == approx(4 * sim.values()["a"]) and left.net < 0
    assert sim.metrics()["v_after"] is None


def test_a_slow_approach_runs_until_the_collision_is_over_and_a_miss_is_named():
    assert collide(v0=0.1).sim.metrics()["v_2_after"] == approx(0.05)
    assert "never meet" in collide(v0=1, v0_2=1).warnings()[0]
    assert "still to come" in collide(v0=1e-6).warnings()[0]


def test_noise_is_in_the_readings_alone_and_the_noisy_metrics_are_readings_of_the_log():
    noisy, metrics = collide(noise=0.1), collide(noise=0.1).sim.metrics()
    assert logged(noisy, "v") == logged(collide(), "v") != logged(noisy, "v_noisy")
    assert run_csv(noisy) != run_csv(collide(noise=0.1, seed=2))
    assert metrics["v_before_noisy"] == logged(noisy, "v_noisy")[0]
    assert metrics["v_2_after_noisy"] == logged(noisy, "v_2_noisy")[26]


def test_hidden_answers_reach_no_export():
    run = collide(hide_answers="on")
    recording = encode_recording(run)
    assert not json.loads(recording)["keyframes"]
    shown = (
        run_csv(run).decode() + " ".join([*run.sim.metrics(), *json.loads(recording)["checks"][-1]["values"]])
    ).lower()
    assert not any(word in shown for word in ("accel", "momentum", "energy", "impulse", "heat"))


@pytest.mark.parametrize("elasticity", [0, 0.3])
def test_the_self_checks_pass_and_can_fail(monkeypatch, elasticity):
    setup = catalog.setup("collision-lab", {"elasticity": elasticity})
    assert all(check.passed for check in collision_checks(setup) if isinstance(check, Check))
    build = Buffer.__init__
    monkeypatch.setattr(Buffer, "__init__", lambda self, mass, mass_2, e: build(self, mass, mass_2, e * 0.999))
    assert not all(check.passed for check in collision_checks(setup) if isinstance(check, Check))
