"""The stretcher vehicle's margin and force diagrams."""

from math import atan, cos, degrees, radians, sin

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from crewcart import catalog
from crewcart.core.commands import Command, Cue
from crewcart.core.run import play
from crewcart.sims.ugv import stability

CG_HEIGHT = 0.62


def on_plane(pitch, roll, *keys, seconds=0.25, **settings):
    setup = catalog.setup("ugv", {"terrain": "plane", "plane_pitch": pitch, "plane_roll": roll, **settings})
    return play(setup, [Cue(0, Command(1, key, 1.0)) for key in keys], seconds)


def edge_tipped_over(run):
    return next((event.details["edge"] for event in run.events if event.kind == "tipped"), None)


@pytest.mark.parametrize(
    ("key", "speed", "edge"), [("left", 8, "right"), ("right", 8, "left"), ("left", 6.5, "right"), ("left", 6.4, None)]
)
def test_a_turn_past_the_threshold_overturns_it_outward(key, speed, edge):
    run = on_plane(0, 0, key, speed=speed)
    assert edge_tipped_over(run) == edge
    assert run.final()["stability_margin"] == approx(max(0, 100 * (1 - speed * 1.1 / 9.8 / (0.45 / CG_HEIGHT))))


@pytest.mark.parametrize(
    ("pitch", "load_height", "edge"), [(50, 2.5, "rear"), (-50, 2.5, "front"), (50, 1.5, "rear"), (50, 0.8, None)]
)
def test_a_tall_load_overturns_it_on_a_steep_pitch(pitch, load_height, edge):
    assert edge_tipped_over(on_plane(pitch, 0, load_height=load_height)) == edge


@pytest.mark.parametrize(("key", "acceleration"), [("up", 2), ("down", -2)])
def test_a_change_of_speed_counts_while_it_lasts(key, acceleration):
    during, after = (on_plane(0, 0, key, seconds=seconds).final() for seconds in (0.25, 1))
    assert during["forward_acceleration"] == approx(acceleration)
    assert during["stability_margin"] == approx(100 * (1 - CG_HEIGHT * 2 / 9.8 / 0.8))
    assert (after["forward_acceleration"], after["stability_margin"]) == approx((0, 100))


def test_braking_downhill_tips_what_would_have_stood():
    pitch = 1 - degrees(atan(0.8 / 1.3))
    outcomes = [edge_tipped_over(on_plane(pitch, 0, *keys, leveling="off", load_height=2.5)) for keys in ([], ["down"])]
    assert outcomes == [None, "front"]


@pytest.mark.parametrize(("key", "uphill"), [("left", 1), ("right", -1)])
def test_turning_uphill_on_a_side_slope_costs_margin_and_downhill_gains_it(key, uphill):
    slope = radians(15)
    along = uphill * 1.6 * 1.1 / cos(slope)
    shift = CG_HEIGHT * (9.8 * sin(slope) + along) / (9.8 * cos(slope))
    margin = on_plane(0, 15, key, seconds=1 / 120, leveling="off").sim.margin
    assert margin == approx(100 * (1 - abs(shift) / 0.45), abs=0.01)  # it has turned by half a degree


@pytest.mark.parametrize(("settings", "margin"), [({"leveling": "off"}, 63.1), ({"law": "sine"}, 81.5), ({}, 82.1)])
def test_on_a_side_slope_the_uphill_wheels_carry_half_the_weight_times_the_margin(settings, margin):
    sim = on_plane(0, 15, **settings).sim
    assert sim.margin == approx(margin, abs=0.05)
    assert sim.free_bodies()[0].forces[1].y == approx(200 * 9.8 / 2 * sim.margin / 100)


@pytest.mark.parametrize("key", ["left", "right"])
def test_a_stretcher_rolled_by_hand_on_flat_ground_loads_its_low_side(key):
    sim = play(catalog.setup("hand-leveling", {"roughness": 0}), [Cue(0, Command(1, key, 1.0))], 0.5).sim
    _, left, right, _ = sim.free_bodies()[0].forces
    high, low = (left, right) if key == "left" else (right, left)
    # Each side moves 0.075 m. Moments: the 320 kg load, 0.5 m up, shifts by 0.5 × 0.15 / 0.9 m.
    assert (low.y - high.y) * 0.45 == approx(320 * 9.8 * 0.5 * 0.15 / 0.9)


def test_the_diagrams_show_the_forces_of_turning_and_braking():
    behind, side = on_plane(0, 0, "left", "down", speed=4, seconds=0.5).sim.free_bodies()
    assert (behind.forces[-1].label, behind.net) == ("Turning grip", approx(-200 * 3 * 1.1))
    assert (side.forces[-1].label, side.net) == ("Braking grip", approx(-200 * 2))


@given(st.floats(-12, 12), st.floats(-12, 12), st.sampled_from(["left", "right"]), st.sampled_from(["up", "down"]))
def test_the_diagrams_add_up_to_the_measured_motion(pitch, roll, turn, pace):
    sim = on_plane(pitch, roll, turn, pace, seconds=0.1).sim
    heights = [sim.stance.chassis.height]
    sim.step()
    heights.append(sim.stance.chassis.height)
    bodies = sim.free_bodies()
    sim.step()
    rising = (sim.stance.chassis.height - 2 * heights[1] + heights[0]) * 120**2
    for body in bodies:
        assert sum(force.y for force in body.forces) == approx(200 * rising, abs=0.05)
        assert sum(force.at[0] * force.y - force.at[1] * force.x for force in body.forces) == approx(0, abs=1e-9)


def test_the_self_checks_catch_a_margin_that_ignores_acceleration(monkeypatch):
    right = stability.Stability.of
    monkeypatch.setattr(stability.Stability, "of", lambda *given: right(*given[:3], stability.Vector(0, 0)))
    assert sum(not check.passed for check in catalog.checks(catalog.setup("ugv"))) == 6
