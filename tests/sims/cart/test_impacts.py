"""Collisions: the log carries their impulse, and a crate keeps its momentum along the track."""

import math

import pytest
from pytest import approx

from crewcart import catalog
from crewcart.core.run import play
from crewcart.sims.cart.report import report
from tests.sims.cart.playing import custom, events, logged, pushed

RAMP = {"start": 8, "end": 20, "slope": 5}
CARTS = [{"x": 10, "mass": 3}, {"x": 14.4, "mass": 9}]
LATCHED = {
    "carts": [{"x": 12, "mass": 3}, {"x": 14.4, "mass": 9}],
    "spring": {"switch": "A"},
    "switches": [{"name": "A", "x": 5}],
}
SHORT = {"bumpers": [8, 17], "docks": [{"x": 9, "half_width": 0.01}]}
COLLISIONS = {
    "bumper, under force": (custom(), {0: -7}),
    "crate, under force": (custom(crates=[{"x": 7.3}]), {0: 3}),
    "two crates at once": (custom(crates=[{"x": 7.3}, {"x": 7.3, "mass": 1}]), {0: 3}),
    "crate on a ramp": (custom(crates=[{"x": 11, "y": 4}], ramps=[RAMP]), {0: 7}),
    "crate on gravel": (custom(crates=[{"x": 9}], rough=[{"start": 7, "end": 12, "mu_s": 0.1, "mu_k": 0.05}]), {0: 5}),
    "cart, then both into the bumper": (custom(carts=CARTS, **SHORT), {0: 7}),
    "latched carts, left bumper": (custom(**LATCHED, **SHORT), {0: -9}),
    "latched carts, right bumper": (custom(**LATCHED, **SHORT), {0: 9}),
}
PARTS = ("force_1", "contact_force", "friction", "slope_force", "link_force")


def rows(run, rate=20):
    keys = [channel.key for channel in run.channels]
    return [{"flag": s.flag, **dict(zip(keys, s.values, strict=True))} for s in run.all_samples(rate)][1:]


def test_coasting_into_the_bumper_logs_its_impulse_and_draws_no_arrow():
    run = pushed(catalog.setup("delivery", {"gate": "off"}), {0: 5, 2: 0}, 20)
    (hit,) = [row for row in rows(run) if row["flag"] == "impact"]
    assert (hit["a"], hit["net_force"], hit["contact_force"]) == approx((-40, -200, -200))
    tick = round(events(run, "impact")[0].time * 120)
    assert [run.sim_at(near).free_bodies()[0].net for near in range(tick - 2, tick + 3)] == [0] * 5
    assert not run.sim.corrections(run.events)


@pytest.mark.parametrize("rate", [1, 20, 120])
@pytest.mark.parametrize("case", COLLISIONS)
def test_in_every_row_the_forces_add_up_to_mass_times_acceleration(case, rate):
    logged_rows = rows(pushed(*COLLISIONS[case], 6), rate)
    assert any(row["flag"] == "impact" for row in logged_rows)
    for row in logged_rows:
        assert row["net_force"] == approx(row["mass"] * row["a"], abs=1e-8)
        assert row["net_force"] == approx(sum(row.get(key, 0) for key in PARTS), abs=1e-8)
        if "a_2" in row:
            assert row["net_force_2"] == approx(row["mass_2"] * row["a_2"], abs=1e-8)
            assert row["net_force_2"] == approx(row["contact_force_2"] + row["link_force_2"], abs=1e-8)
            assert row["link_force"] == -row["link_force_2"]


@pytest.mark.parametrize(("direction", "way"), [("right", 1), ("left", -1)])
def test_a_crate_on_a_ramp_keeps_its_momentum_along_the_track(direction, way):
    setup = custom(crates=[{"x": 11, "y": 4, "mass": 3}], ramps=[RAMP], docks=[{"x": 30}])
    run = pushed(setup.changed({"direction": direction}), {0: 7 * way}, 4)
    sine = math.sin(math.radians(5))
    along = -way * math.sqrt(2 * 9.8 * (4 - 3 * sine - 1.4)) * sine
    (load,) = events(run, "crate_loaded")
    assert 8 * load.details["after"] == approx(5 * load.details["before"] + 3 * along)
    assert "crate that lands on a ramp" in run.sim.corrections(run.events)[0]
    assert "1.8 kg·m/s down the slope" in report(run).sentence


def test_heavy_freight_logs_the_momentum_that_its_crates_leave_unchanged():
    setup = catalog.setup("heavy-freight")
    run = play(setup, setup.build().worked_plan())
    momentum, pushes = logged(run, "momentum"), logged(run, "force_1")
    landings = [index for index, sample in enumerate(run.log) if sample.flag == "impact"]
    assert len(landings) == 3 and "momentum" in run.sim.graphed
    for index in landings:
        assert momentum[index] == approx(momentum[index - 1] + pushes[index] / 20) and momentum[index] > 1
    assert not run.sim.corrections(run.events)
