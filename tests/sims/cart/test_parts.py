"""Each part's physics and rules, against hand-derived values."""

import math
import random

import pytest
from pytest import approx

from crewcart import catalog
from crewcart.core.commands import Command
from crewcart.sims.cart import facts
from tests.sims.cart.playing import Table, custom, events, logged, pushed

LEVER = [{"name": "A", "x": 0, "stays": 2}]
PAIR = {"carts": [{"x": 12, "mass": 3}, {"x": 14.4, "mass": 9}], "bumpers": [8, 20], "docks": [{"x": 9}]}
SPRUNG = {**PAIR, "spring": {"switch": "A", "force": 18, "stroke": 0.5}, "switches": [{"name": "A", "x": 7}]}


def test_friction_stops_the_cart_after_v_squared_over_2_mu_g():
    run = pushed(custom(rough=[{"start": 10, "end": 20, "mu_s": 0.2, "mu_k": 0.1}]), {0: 5, 2: 0}, 9)
    assert (run.final()["x"], run.final()["v"]) == approx((10 + 4 / (2 * 0.98), 0), abs=1e-9)
    assert min(logged(run, "friction")[1:]) == approx(-4.9)


def test_a_ramp_turns_the_cart_back_at_the_height_that_its_energy_allows():
    setup = custom(ramps=[{"start": 10, "end": 20, "slope": 10}], docks=[{"x": 11, "turn": True, "half_width": 1}])
    (turn,) = events(pushed(setup, {0: 5, 2: 0}, 9), "turn")
    assert turn.details["x"] == approx(10 + 4 / (2 * 9.8 * math.sin(math.radians(10))))


def test_a_turn_counts_under_full_force_but_only_on_the_mark():
    setup = custom(docks=[{"x": 8, "turn": True}, {"x": 2}])
    assert [event.time for event in events(pushed(setup, {0: 5, 2: -5}, 5), "turn")] == [4]
    assert not events(pushed(setup, {0: 5, 2.2: -5}, 9), "turn")


def test_a_crate_keeps_the_momentum_and_is_flagged():
    run = pushed(custom(crates=[{"x": 10, "mass": 3}]), {0: 5, 2: 0}, 6)
    assert (run.final()["mass"], run.final()["v"]) == approx((8, 5 * 2 / 8))
    assert [sample.flag for sample in run.log if sample.flag] == ["impact"]


def test_a_missed_crate_is_hoisted_again_and_the_dock_waits_for_it():
    setup = custom(crates=[{"x": 10, "switch": "A"}], switches=[{**LEVER[0], "stays": 0.2}], docks=[{"x": 4}])
    table = Table(setup).put(0).tap("grip").wait(3)
    assert [event.kind for event in table.run.events] == ["switch", "crate_dropped", "crate_missed"]
    assert (table.sim.state.crates[0].phase, table.cart.mass) == ("hanging", 5)
    assert facts.dock_statuses(table.sim)[0].waiting_for == "Load every crate first"


@pytest.mark.parametrize(("pulled_at", "outcome"), [(1.1, "running"), (0.9, "missed_gate")])
def test_a_lever_holds_its_gate_open_for_a_while(pulled_at, outcome):
    table = Table(custom(crew=2, gates=[{"x": 6.25, "switch": "A"}], switches=LEVER)).put(0, seat=2)
    table.tap("grip", "right").wait(pulled_at).tap("grip", seat=2).wait(3)  # the cart is there at 3 s
    assert table.sim.outcome == outcome


def test_a_plate_is_on_while_stood_on():
    table = Table(custom(gates=[{"x": 9, "switch": "A"}], switches=[{**LEVER[0], "kind": "plate", "stays": 0.5}]))
    gate = table.sim.layout.gates[0]
    assert facts.gate_signal(table.put(0).wait(2).sim, gate) == (True, None)
    assert not facts.gate_signal(table.hold("left", 1).sim, gate).open


def test_the_spring_gives_equal_and_opposite_forces_and_its_work_as_kinetic_energy():
    table = Table(custom(**SPRUNG)).put(7).tap("grip").wait(0.2)
    springs = [force.x for body in table.sim.free_bodies() for force in body.forces if force.kind == "spring"]
    assert springs == [-18, 18]
    light, heavy = table.wait(0.8).sim.state.carts
    assert (light.v, heavy.v) == approx((-(4.5**0.5), 4.5**0.5 / 3), abs=1e-9)
    assert logged(table.run, "momentum") == approx([0] * 21, abs=1e-9)


def test_latched_carts_move_as_one_and_the_latch_shows():
    final = pushed(custom(**SPRUNG), {0: -6}, 2).final()
    assert [final[key] for key in ("a", "a_2", "link_force", "link_force_2")] == approx([-0.5, -0.5, 4.5, -4.5])


def test_free_carts_collide_without_bouncing_and_press_on_to_the_bumper():
    setup = custom(**{**PAIR, "carts": [{"x": 10, "mass": 3}, {"x": 14.4, "mass": 9}]})
    run = pushed(setup, {0: 3}, 2.5)
    assert events(run, "impact")[0].time == approx(2)
    assert (run.final()["v"], run.final()["v_2"]) == approx((7.5 / 12, 7.5 / 12))
    final = pushed(setup, {0: 3}, 9).final()
    assert [final[key] for key in ("x", "x_2", "link_force", "contact_force_2")] == approx([17.6, 20, -3, -3])


@pytest.mark.parametrize("seed", range(8))
def test_two_carts_never_overlap_and_obey_the_logged_forces(seed):
    chance = random.Random(seed)
    table = Table(custom(crew=2, **{**SPRUNG, "bumpers": [10, 17], "docks": [{"x": 11, "half_width": 0.01}]})).start()
    table.tap("grip").tap("grip", seat=2)
    for move in range(14):
        for seat in (1, 2):
            table.run.give(Command(seat, "force", chance.choice((-10, -5, 0, 5, 10))))
        if move == seed:
            table.sim.state.spring = "pushing"
        table.wait(1)
    run = table.run
    rows = zip(*(logged(run, key) for key in ("x", "x_2", "a", "a_2", "net_force", "net_force_2")), strict=True)
    for x, x_2, a, a_2, net, net_2 in list(rows)[1:]:
        assert x >= 10 - 1e-9 and x + 2.4 - 1e-8 <= x_2 <= 17 + 1e-9
        assert abs(6 * a - net) + abs(18 * a_2 - net_2) < 1e-6


def test_the_graph_forgives_only_so_long():
    setup = custom(graph={"points": [[0, 0], [4, 4]], "band": 0.5, "patience": 1})
    assert pushed(setup, {0: 5}, 4).sim.outcome == "running"
    lost = pushed(setup, {0: 5, 1: 0}, 4).sim
    assert (lost.outcome, lost.time) == ("off_graph", 2.5)


def test_the_guide_marks_where_braking_now_stops_the_cart_even_across_a_rough_patch():
    setup = custom(rough=[{"start": 7, "end": 9, "mu_s": 0.2, "mu_k": 0.1}])
    table = Table(setup).tap("grip", "right").wait(2)
    guide = facts.guide(table.sim)
    table.tap("left").until(lambda: table.cart.v <= 0)
    assert (guide.x, guide.hits_bumper) == (approx(table.cart.x, abs=1e-9), False)
    assert facts.guide(Table(custom()).tap("grip", "right").wait(6).sim).hits_bumper


def tug(crew=2):
    return Table(catalog.setup("tug-of-war", {"crew": crew}))


def test_a_light_pull_holds_off_a_full_one_until_the_attacker_is_winded():
    table = tug().tap("left").tap("up", "right", seat=2).wait(2.5)
    attacker, defender = facts.tug_status(table.sim).pullers
    assert (table.cart.v, attacker.winded, defender.winded) == (0, True, False)
    assert table.tap("left").player.force == 0
    assert table.tap("up", seat=2).wait(1).cart.v > 0


def test_an_idle_tug_is_a_draw_and_the_winch_beats_an_idle_player():
    assert tug().start().wait(50).sim.outcome == "draw"
    table = tug(1).start().wait(1.5)
    assert [force.x for force in table.sim.free_bodies()[0].forces if force.label == "Winch"] == [10]
    assert table.wait(50).sim.outcome == "outpulled"


@pytest.mark.parametrize(("force", "label"), [(1, "Foot of the ramp"), (-1, "Bumper")])
def test_what_holds_a_pushed_cart_still_is_named(force, label):
    setup = custom(ramps=[{"start": 4, "end": 20, "slope": 10}])
    (body,) = pushed(setup, {0: force}, 7).sim.free_bodies()
    assert [(each.label, each.x) for each in body.forces if each.kind == "contact"] == [(label, -force)]


@pytest.mark.parametrize(("x", "explained"), [(8, False), (12, True)])
def test_the_notes_explain_a_crate_over_a_ramp(x, explained):
    setup = custom(ramps=[{"start": 10, "end": 20, "slope": 5}], crates=[{"x": x, "y": 4}])
    assert any("mc·u" in line for note in setup.build().notes for line in note.lines) == explained
