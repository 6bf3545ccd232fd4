"""The plain delivery, against the closed forms."""

from itertools import product

import pytest
from pytest import approx

from crewcart import catalog
from crewcart.catalog import checks
from crewcart.core.commands import Command
from crewcart.core.run import Run, play
from crewcart.core.simulation import PlanPilot
from crewcart.sims.cart import facts, rail, separation
from tests.sims.cart.playing import CREWS, Table, custom, events, logged, pushed


def delivery(**settings):
    return catalog.setup("delivery", settings)


def exactly(value):
    return approx(value, rel=1e-9, abs=1e-9)


def worked_motion(t):
    if t <= 2:
        return 4 + t * t / 2, t
    if t <= 13:
        return 6 + 2 * (t - 2), 2
    return 30 - max(0, 15 - t) ** 2 / 2, max(0, 15 - t)


@pytest.mark.parametrize(("crew", "cargo", "direction"), [*product(CREWS, ("standard", "heavy"), ("right", "left"))])
def test_the_worked_plan_matches_the_closed_form_at_every_tick_and_delivers_at_16_s(crew, cargo, direction):
    sim = delivery(crew=crew, cargo=cargo, direction=direction).build()
    pilot, cart, worst = PlanPilot(sim.worked_plan()), sim.state.carts[0], 0
    while not sim.finished:
        for command in pilot(sim):
            sim.apply(command)
        sim.step()
        x, v = worked_motion(sim.time)
        x, v = (x, v) if direction == "right" else (34 - x, -v)
        worst = max(worst, abs(cart.x - x), abs(cart.v - v))
    assert worst < 1e-9
    assert (sim.outcome, sim.time, cart.mass) == ("delivered", 16, 5 * crew * (2 if cargo == "heavy" else 1))


def test_mirrored_runs_negate():
    forces = {0: 7.3, 1.3: -2.1, 3: 10, 9: -4}
    right = pushed(delivery(gate="off"), forces, 20)
    left = pushed(delivery(gate="off", direction="left"), {time: -force for time, force in forces.items()}, 20)
    assert events(right, "impact")
    assert logged(left, "x") == exactly([34 - x for x in logged(right, "x")])
    assert logged(left, "v") == exactly([-v for v in logged(right, "v")])
    assert [sample.flag for sample in left.log] == [sample.flag for sample in right.log]


def test_weight_and_normal_force_cancel():
    (body,) = delivery(crew=2).build().free_bodies()
    assert {force.label: force.y for force in body.forces if force.y} == exactly({"Weight": -98, "Normal": 98})


def test_an_impact_is_instant_and_flagged_and_then_the_bumper_balances_the_push():
    run = pushed(delivery(), {0: -5}, 4)
    (impact,) = events(run, "impact")
    assert (impact.time, impact.details["velocity"]) == exactly((6**0.5, -(6**0.5)))
    assert [sample.flag for sample in run.log] == [""] * 49 + ["impact"] + ["contact"] * 31
    assert logged(run, "contact_force")[50:] == exactly([5] * 31)
    assert [run.final()[key] for key in ("x", "v", "net_force", "contact_force")] == [1, 0, 0, 5]


def test_the_fastest_cart_does_not_sink_into_the_bumper():
    run = pushed(custom(carts=[{"x": 4, "mass": 0.5}]), {0: 10}, 3)
    assert max(logged(run, "x")) == 33
    assert events(run, "impact")[0].details["velocity"] == exactly((2 * 20 * 29) ** 0.5)


@pytest.mark.parametrize(
    ("arrival", "kind"), [(11.999, "gate"), (12, "missed_gate"), (19.999, "missed_gate"), (20, "gate")]
)
@pytest.mark.parametrize("way", [1, -1])
def test_the_gate_is_closed_from_12_s_until_20_s(arrival, kind, way):
    run = pushed(delivery(direction="right" if way > 0 else "left"), {0: way * 5 * 26 / arrival**2}, arrival + 0.1)
    assert [(event.kind, event.time) for event in run.events] == [(kind, exactly(arrival))]


def test_backing_through_the_closed_gate_loses_too_and_the_gate_can_be_switched_off():
    forces = {0: 5, 2: 0, 8: -5, 11: 0}
    assert pushed(delivery(), forces, 18).sim.outcome == "missed_gate"
    assert pushed(delivery(gate="off"), forces, 18).sim.outcome == "running"


@pytest.mark.parametrize(
    ("offset", "v", "force", "delivered"),
    [
        (0.25, 0, 0, True),
        (0.26, 0, 0, False),
        (0, 0.05, 0, True),
        (0, 0.051, 0, False),
        (0, -0.01, 0.5, True),
        (0, -0.01, 0.51, False),
    ],
)
def test_the_dock_asks_for_place_rest_and_balance(offset, v, force, delivered):
    table = Table(custom(carts=[{"x": 30 + offset, "mass": 20}])).tap("grip").start()
    table.cart.v = v
    table.run.give(Command(1, "force", force))
    table.wait(1)
    assert (table.sim.outcome == "delivered") == delivered
    assert table.cart.v == exactly(v + force / 20)


def test_the_second_must_be_unbroken():
    table = Table(custom(carts=[{"x": 30}])).tap("grip").start().wait(0.5)
    assert facts.dock_statuses(table.sim)[0].progress == 0.5
    table.tap("right").wait(1 / 120).tap("down")
    assert facts.dock_statuses(table.sim)[0].progress == 0
    assert table.wait(2).sim.time == exactly(1.5 + 1 / 120)


def test_the_clock_waits_until_a_force_is_chosen():
    table = Table(delivery()).hold("left", 0.1).tap("grip", "up", "down").wait(1)
    assert (table.sim.time, len(table.run.log)) == (0, 1)
    assert table.tap("right").wait(1).cart.v == exactly(2)


def test_a_stray_is_named_from_16_m_and_the_run_ends_past_20_m():
    table = Table(delivery(crew=2)).tap("grip").key("right", True, seat=2)
    stray = table.sim.state.players[1]
    table.until(lambda: separation.warning(table.sim.state))
    assert stray.x - table.player.x == approx(16, abs=0.05)
    assert separation.warning(table.sim.state).startswith("Player 2: too far")
    assert table.wait(2).sim.outcome == "regroup"
    assert stray.x - table.player.x == approx(20, abs=0.05)
    assert table.cart.x == 4


def test_the_matched_pair_measures_1_and_a_half():
    for cargo, a in (("standard", 1), ("heavy", 0.5)):
        run = pushed(delivery(crew=2, cargo=cargo), {0: 5}, 2)
        assert (run.sim.metrics()["acceleration"], run.final()["x"]) == exactly((a, 4 + 2 * a))


def test_four_players_can_finish_on_a_keyboard_that_takes_two_keys_at_once():
    """Everyone taps for 80 ms, two at a time, and a third key would be lost."""
    table = Table(delivery(crew=4))

    def everyone(key):
        for pair in ((1, 2), (3, 4)):
            for seat in pair:
                table.key(key, True, seat)
            assert len(table.run.held_keys) == 2
            table.wait(0.08)
            for seat in pair:
                table.key(key, False, seat)

    everyone("grip")
    for tick, key in ((0, "right"), (240, "down"), (1560, "left"), (1800, "down")):
        table.until(lambda tick=tick: table.sim.tick >= tick, most=15)
        everyone(key)
    assert table.wait(2).sim.outcome == "delivered"


def test_the_self_checks_pass():
    assert [check.name for check in checks(delivery(crew=3)) if not check.passed] == []


def test_the_self_checks_notice_a_hidden_drag(monkeypatch):
    move = rail.Rail.integrate
    monkeypatch.setattr(
        rail.Rail, "integrate", lambda self, cart, net, span: move(self, cart, net - 1e-4 * cart.v, span)
    )
    failed = [check.name for check in checks(delivery()) if not check.passed]
    assert "Off keeps the velocity" in failed
    assert len(failed) >= 7


def test_without_a_plan_nothing_moves():
    run = play(delivery(), seconds=1)
    assert run.final()["x"] == Run(delivery()).final()["x"] == 4
