import itertools
import math
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from crewcart import catalog
from crewcart.bench.result import Result
from crewcart.core.errors import InputError
from crewcart.core.run import play
from crewcart.sims.ride import solver, weighting
from crewcart.sims.ride.accuracy_warnings import EDGE_ERROR
from crewcart.sims.ride.corner import PARTS, PRESETS, Corner
from crewcart.sims.ride.solution import solve
from crewcart.sims.ride.study import corner_settings


def ride(**changes):
    return catalog.setup("ride", changes)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"sprung_mass": 0}, "sprung_mass .* above 0, up to 2000 kg"),
        ({"b_damping": 50_001}, "b_damping .* up to 50000"),
        ({"step": 0.021}, "step .* from 0.0001 to 0.02 s"),
        ({"duration": 0.7}, r"bump must end .* 0.75 s.* 0.7 s"),
        ({"duration": 10.001, "step": 0.0001}, "limit is 100,001.* 0.000101 s.* 10 s"),
        ({"damping": 50_000, "step": 1 / 120}, r"configuration A.* 1.97 ms \(0.00197 s\)"),
        ({"b_damping": 50_000, "step": 0.002}, "configuration B.* 1.97 ms"),
        ({"unsprung_mass": 0.01}, "raise sprung_mass or unsprung_mass"),
        ({"unsprung_mass": 5e-324}, "under a nanosecond"),
        ({"unsprung_mass": 0.1, "duration": 30}, "allows a duration of at most 18"),
    ],
)
def test_a_refusal_names_the_field_and_what_is_accepted(changes, message):
    with pytest.raises(InputError, match=message):
        ride(**changes)


def test_the_largest_safe_step_can_be_typed_back_in():
    with pytest.raises(InputError) as refusal:
        ride(damping=50_000, step=0.002)
    sim = ride(damping=50_000, step=re.search(r"\((\S+) s\)", str(refusal.value))[1]).build()
    assert any("barely stable" in warning for warning in sim.warnings())


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ({"step": 0.01}, "A: The step is too coarse for the wheel hop"),
        ({"bump_duration": 0.01, "amplitude": 0.001}, "too coarse for the bump"),
        ({"road": "random", "step": 0.005}, "too coarse for the road"),
        ({"amplitude": 0.1}, "A: The tire would leave the road at 0.7"),
        ({"road": "step", "start": 6}, "ends before the step starts"),
        ({"road_class": "C"}, "road_class has no effect with road=bump: it needs road=random"),
        ({"road": "flat", "amplitude": 0.01}, "amplitude has no effect with road=flat"),
    ],
)
def test_doubtful_studies_are_warned_of(changes, warning):
    assert warning in " ".join(ride(**changes).build().warnings())


def test_a_road_setting_that_a_study_file_only_remembers_is_no_warning():
    assert not catalog.setup("tests/sims/ride/fixtures/study-1.toml", {"road": "flat"}).build().warnings()


def test_a_step_road_is_warned_of_when_its_peaks_are_off_and_the_advice_helps():
    dice, warned = random.Random(1), 0
    for _ in range(40):
        parts = {part: getattr(Corner(), part) * 3 ** dice.uniform(-1, 1) for part in PARTS}
        try:
            setup = ride(road="step", start=dice.choice([0, 0.2, 0.203]), duration=1, step=0.008, **parts)
        except InputError:
            continue
        if advice := re.search(r"A: The step is too coarse for (.*)\. Use (\S+) s", " ".join(setup.build().warnings())):
            if "edge" not in advice[1]:
                continue
            setup, warned = setup.changed({"step": advice[2]}), warned + 1
        own, fine = (each.build().solution().metrics() for each in (setup, setup.changed({"step": 0.0001})))
        for key in ("peak_body_acceleration", "peak_tire_force"):
            assert own[key] == approx(fine[key], rel=EDGE_ERROR * 16 / 15)  # the warning's own reference is 1/16 off
    assert warned


def test_no_place_of_the_part_sliders_is_refused_at_the_default_step():
    spans = [ride().settings.declaration(part).slider for part in PARTS]
    for ends in itertools.product(*spans):
        ride(**dict(zip(PARTS, ends, strict=True)))


def test_rms_tire_force_is_that_of_the_exported_samples():
    result = Result.of(play(ride()))
    assert result.metrics["rms_tire_force"] == approx((result.to_frame()["Tire force (N)"] ** 2).mean() ** 0.5)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_runs_without_warnings(preset):
    assert not ride(**corner_settings("A", PRESETS[preset])).build().warnings()


def test_settings_without_a_prefix_edit_a_alone():
    before, after = (play(setup).sim.metrics() for setup in (ride(), ride(stiffness=30_000)))
    changed = {key for key in before if before[key] != after[key]}
    assert "body_hz" in changed and not any(key.startswith("b_") for key in changed)


def test_the_listed_forces_give_each_mass_its_acceleration():
    sim = play(ride(), seconds=0.6).sim
    velocities = [sim.solution(name).columns[key] for name in "AB" for key in ("sprung_v", "unsprung_v")]
    for body, velocity in zip(sim.free_bodies(), velocities, strict=True):
        assert body.net / body.mass == approx((velocity[601] - velocity[599]) / 0.002, abs=0.02)


@settings(max_examples=80)
@given(st.dictionaries(st.sampled_from([*PARTS, "bump_duration"]), st.floats(-323, 6).map(lambda power: 10**power)))
@pytest.mark.filterwarnings("error")
def test_extreme_values_are_refused_or_give_finite_results(changes):
    try:
        setup = ride(duration=1, **changes)
    except InputError as error:
        assert "cannot be" in str(error) or "must end" in str(error)
    else:
        assert all(map(math.isfinite, Result.of(play(setup)).final.values()))


def failed(setup):
    return [check.name for check in catalog.checks(setup) if not check.passed]


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"damping": 50_000, "step": 0.00197},
        {"step": 0.02, "damping": 1},
        {"step": 0.0001},
        {"stiffness": 1e-9},
        {
            "sprung_mass": 1.39,
            "unsprung_mass": 10.4,
            "stiffness": 30_400,
            "damping": 0.0006,
            "tire_stiffness": 2.2,
            "step": 0.0105,
        },
    ],
)
def test_the_self_checks_pass(changes):
    assert failed(ride(**changes)) == []


@pytest.fixture
def fresh_solutions():
    solve.cache_clear()
    yield
    solve.cache_clear()


def test_the_self_checks_catch_a_lower_order_solver(monkeypatch, fresh_solutions):
    rk4 = solver._rk4_change
    monkeypatch.setattr(solver, "_rk4_change", lambda system, x, inputs, h: rk4(system, x, inputs[[0, 0, 0]], h))
    assert {"Bump: order of convergence", "Bump: largest error from the exact solution"} <= set(failed(ride()))


def test_the_self_checks_catch_a_wrong_weighting(monkeypatch):
    right = weighting.weighted
    monkeypatch.setattr("crewcart.sims.ride.solution.weighted", lambda values, step: right(values, 1.02 * step))
    names = " ".join(failed(ride()))
    assert "comfort weighting at 16 Hz" in names and "over its whole length" in names


def test_the_self_checks_catch_a_damper_that_is_a_thousandth_off(monkeypatch, fresh_solutions):
    system = Corner.system
    monkeypatch.setattr(Corner, "system", lambda c: system(Corner(**vars(c) | {"damping": 1.001 * c.damping})))
    names = " ".join(failed(ride()))
    assert all(word in names for word in ("Playback", "Energy", "Sine road", "A at its step", "B at its step"))
