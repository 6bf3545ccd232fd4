"""Walking, jumping, climbing and gripping."""

import random

import pytest
from pytest import approx

from crewcart import catalog
from crewcart.core.commands import Command
from crewcart.core.run import Run
from crewcart.sims.cart import facts
from crewcart.yard.parts import CART_HEIGHT
from tests.sims.cart.playing import CREWS, MISSIONS, Table, custom, events, mash

UPSTAIRS = {"galleries": [{"start": 8, "end": 12, "y": 3.4}], "ladders": [{"x": 10, "top": 3.4}]}


@pytest.mark.parametrize("level", MISSIONS[:-1])
@pytest.mark.parametrize("crew", CREWS)
def test_everyone_starts_within_reach_of_a_handle(level, crew):
    table = Table(catalog.setup(level, {"crew": crew}))
    for seat in range(1, crew + 1):
        table.tap("grip", seat=seat)
    assert all(player.gripping for player in table.sim.state.players)


@pytest.mark.parametrize(("direction", "side"), [("right", -1), ("left", 1)])
def test_player_1_starts_on_the_side_away_from_the_dock(direction, side):
    assert Table(catalog.setup("delivery", {"direction": direction})).tap("grip").player.side == side


def test_all_four_fit_on_one_side():
    table = Table(custom(crew=4))
    for seat in CREWS:
        table.put(2, seat=seat).tap("grip", seat=seat)
    players = table.wait(0.5).sim.state.players
    assert {player.side for player in players} == {-1}
    assert len({player.x for player in players}) == 4


def test_choices_latch_and_up_steps_the_strength():
    table = Table(custom()).tap("grip", "right")
    assert facts.status(table.player) == "Push · +5 N"
    assert [table.tap("up").player.force for _ in range(4)] == [10, 1, 2, 5]
    assert facts.status(table.tap("left").player) == "Pull · −5 N"
    assert facts.status(table.tap("down").player) == "Off · 0 N"


def test_a_key_held_from_before_the_grip_gives_no_force():
    assert Table(custom()).key("right", True).wait(0.1).tap("grip").wait(0.5).player.force == 0


def test_a_gripping_player_travels_and_letting_go_removes_the_force():
    table = Table(custom()).tap("grip", "right").wait(2)
    assert table.cart.x - table.player.x == approx(1.6)
    assert table.tap("grip").wait(1).cart.v == approx(2)


def test_a_pause_lets_forces_be_set_but_nobody_walk():
    table = Table(custom())
    assert not table.sim.works_while_paused(Command(1, "right", 1))
    assert table.sim.works_while_paused(Command(1, "grip", 1))
    assert table.tap("grip").sim.works_while_paused(Command(1, "right", 1))


def test_walking_into_the_cart_or_over_it_does_not_move_it():
    table = Table(custom()).start().key("right", True).wait(1)
    assert table.player.x == approx(2.7)
    table.tap("up").wait(1.5)
    assert table.player.x > 6
    assert (table.cart.x, table.cart.v) == (4, 0)


def test_a_player_in_the_carts_way_is_lifted_onto_it():
    table = Table(custom(crew=2)).tap("grip", "right").wait(3)
    rider = table.sim.state.players[1]
    assert (rider.footing, rider.y, table.cart.v) == ("cart", CART_HEIGHT, approx(1.5))


def test_a_jump_pressed_just_before_landing_is_kept():
    table = Table(custom()).put(14, 3)
    table.until(lambda: table.player.y < 0.8).tap("up").wait(0.3)
    assert table.player.y > 1


@pytest.mark.parametrize(("late", "jumps"), [(0.06, True), (0.2, False)])
def test_a_jump_works_for_a_moment_past_an_edge(late, jumps):
    table = Table(custom(**UPSTAIRS)).put(11, 3.4).key("right", True)
    table.until(lambda: table.player.footing == "air").wait(late).tap("up").wait(0.05)
    assert (table.player.vy > 0) == jumps


def test_a_ladder_is_climbed_while_the_key_is_held():
    table = Table(custom(**UPSTAIRS)).put(10.4).hold("up", 0.5).wait(1)
    assert (table.player.footing, table.player.y) == ("ladder", approx(2))
    assert table.hold("up", 2).player.footing == "gallery"
    assert table.hold("down", 2).player.y == 0


def test_a_tap_on_the_run_jumps_past_a_ladder_without_snagging():
    table = Table(custom(**UPSTAIRS)).put(8).key("right", True)
    table.until(lambda: table.player.x > 9.7).hold("up", 0.08).wait(0.3)
    assert table.player.y > 1.8
    assert table.player.x > 11


def test_down_drops_through_a_gallery():
    assert Table(custom(**UPSTAIRS)).put(8.5, 3.4).tap("down").wait(1).player.y == 0


def test_a_tunnel_takes_the_cart_and_not_the_crew():
    table = Table(custom(tunnels=[{"start": 10, "end": 16}])).tap("grip", "right").wait(2).tap("down").wait(4)
    assert len(events(table.run, "blocked")) == 1
    assert not table.tap("grip").hold("right", 1).player.gripping
    assert (table.player.x < 10, table.cart.v) == (True, approx(2))


@pytest.mark.parametrize("level", MISSIONS)
def test_a_restored_run_given_the_same_keys_is_bit_identical(level):
    run = Run(catalog.setup(level, {"crew": 3}))
    for command in [*run.sim.plan_opening(), Command(1, "right", 1.0), Command(1, "right", 0.0)]:
        run.give(command)
    mash(run, random.Random(level), 317)
    restored = run.fork()
    for each in (run, restored):
        mash(each, random.Random(1), 500)
    assert restored.sim.state == run.sim.state
    assert (restored.log, restored.events) == (run.log, run.events)
    assert list(run.all_samples()) == list(run.log)
    low, high = run.sim.layout.extent
    assert all(low <= p.x <= high and p.y >= run.sim.track.height(p.x) - 0.2 for p in run.sim.state.players)
