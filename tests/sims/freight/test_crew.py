"""The crew have mass, their keys latch, and the route's parts do what they promise."""

from itertools import pairwise

import pytest

from crewcart.sims.freight.cargo import CART_MASS, CREW_MASS
from crewcart.sims.freight.course import UPSTAIRS
from crewcart.sims.freight.crew import STRAY_DISTANCE
from tests.sims.freight.yard import STRAIGHT, Yard

GOODS = {"kind": "goods", "items": ["crate"]}


def momentum(yard):
    values = yard.sim.values()
    return sum(body.mass * values[body.channels[2]] for body in yard.sim.bodies)


def test_nothing_moves_until_a_key_is_pressed():
    sim = Yard().run.setup.build()
    sim.step()
    assert sim.tick == 0 and sim.waiting


def test_taps_step_the_push_and_a_held_key_goes_on_to_full_force():
    yard = Yard().tap("grip", "right", "right").wait(1)
    assert yard.players[0].force == 200
    assert yard.tap("left").players[0].force == -100
    assert yard.hold("right").wait(2).players[0].force == 600


def test_the_brake_stays_on_when_the_handle_is_left_and_holds_on_a_ramp():
    yard = Yard({"kind": "ramp", "slope": 5, "length": 30}).tap("grip", "right", "right").wait(4)
    yard.tap("down", "down", "grip").wait(3)
    x = yard.cart.x
    assert yard.cart.angle > 0.08 and yard.wait(2).cart.x == pytest.approx(x, abs=0.01)


def test_boarding_and_stacking_on_the_bed_conserve_momentum():
    yard = Yard(GOODS, load=[], crew=2, frictionless=True)
    yard.items[0].x = yard.cart.x - 2
    yard.place(1, yard.cart.x - 2).place(2, yard.cart.x + 1).tap("grip").tap("up").tap("up", seat=2).wait(1)
    assert all(player.riding for player in yard.players) and yard.sim.offer(1).action == "stack"
    assert momentum(yard) == pytest.approx(0, abs=1e-6)
    yard.tap("grip").wait(0.5)
    assert yard.items[0].place == "aboard" and momentum(yard) == pytest.approx(0, abs=1e-6)


def test_a_rider_who_catches_a_throw_takes_its_momentum_to_the_cart():
    yard = Yard(GOODS, load=[], crew=2, frictionless=True)
    yard.place(1, yard.items[0].x).place(2, yard.cart.x).tap("up", seat=2).tap("grip", "left").wait(1)
    assert yard.sim.offer(1).action == "throw"
    thrown = 10 * yard.tap("grip").wait(0.2).items[0].vx
    yard.until("catch").wait(1)
    assert thrown < -30 and yard.cart.v == pytest.approx(thrown / (CART_MASS + CREW_MASS + 10), rel=1e-6)


def test_a_throw_on_ice_sends_the_thrower_backward():
    yard = Yard(GOODS, {"kind": "ice"}, load=[]).roll(22)
    yard.place(1, yard.items[0].x).tap("grip").place(1, 30).hold("grip").wait(1 / 120)
    assert CREW_MASS * yard.players[0].vx == pytest.approx(-10 * yard.items[0].vx, rel=0.02)


def test_a_braced_wardrobe_takes_a_push_that_would_tip_it():
    def tilt(braced):
        yard = Yard(load=[[], [], ["wardrobe"]], crew=2)
        yard.place(2, yard.cart.x).tap("up", seat=2).wait(1).tap(*["grip"] * braced, seat=2)
        return abs(yard.hold("force", value=500).wait(1.2).items[0].angle)

    assert tilt(braced=True) < 0.05 < 0.3 < tilt(braced=False)


def test_on_ice_the_pusher_slides_backward():
    yard = Yard({"kind": "ice"}).roll(24).tap("grip")
    x = yard.players[0].x
    yard.tap("right", "right").until("slipped")
    assert yard.players[0].x < x - 0.3 and yard.players[0].vx < 0 < yard.cart.v


def test_a_shut_gate_throws_the_crew_and_lets_nobody_through():
    yard = Yard({"kind": "gate"}, crew=3)
    yard.place(3, yard.cart.x + 1).tap("up", seat=3).wait(1).tap("grip", seat=2).hold("force", value=350)
    yard.until("crash").hold("right", 2).hold("right", 3)
    for _ in range(60):
        assert all(player.x < yard.course.machines[0].x for player in yard.wait(0.05).players)
    assert [player.tally.tumbles for player in yard.players] == [1, 1, 1]
    assert all(player.job == "free" for player in yard.players) and not yard.sim.finished


def test_a_beam_sweeps_off_a_rider_and_the_top_crate():
    yard = Yard({"kind": "beam"}, load=[[], [], ["crate", "crate"]], crew=2)
    yard.place(2, yard.cart.x + 1.5).tap("up", seat=2).wait(1).hold("force", value=200).until("tumble").until("spill")
    assert [item.place for item in yard.items] == ["aboard", "down"] and yard.state.mishap.cause == "struck"


def test_a_stray_is_back_within_three_seconds():
    yard = Yard(crew=2)
    yard.place(2, yard.cart.x + STRAY_DISTANCE + 1).hold("right", 2).until("returned", 3)
    assert abs(yard.players[1].x - yard.cart.x) < 6 and not yard.sim.finished


def test_players_on_one_spot_step_apart():
    yard = Yard(crew=4)
    for seat in range(1, 5):
        yard.place(seat, 14)
    xs = sorted(player.x for player in yard.wait(2).players)
    assert min(right - left for left, right in pairwise(xs)) > 0.4


@pytest.mark.parametrize("kind", ["hoist", "drawbridge"])
@pytest.mark.parametrize("crew", [2, 4])
def test_a_hoist_and_a_drawbridge_move_only_for_the_whole_crew(kind, crew):
    yard = Yard({"kind": kind}, crew=crew).roll(14)
    for seat, post in enumerate(yard.course.posts, 1):
        assert yard.wait(0.5).state.machines[0].progress == 0
        yard.place(seat, post.x, post.y).tap("grip", seat=seat)
    assert yard.wait(3.1).state.machines[0].progress == 1


def test_a_cart_that_is_parked_among_ropes_leaves_both_handle_and_rope_within_reach():
    yard = Yard({"kind": "hoist"}, crew=4)
    rope = yard.course.posts[2].x
    yard.roll(rope + 2.95)
    assert [yard.place(1, rope + step).sim.offer(1).action for step in (0, -0.6)] == ["handle", "post"]


def test_beside_a_parked_cart_grip_takes_the_rope_and_not_the_load():
    yard = Yard({"kind": "hoist"}, load=[[], [], ["crate"]])
    yard.roll(yard.course.posts[0].x + 1)
    assert yard.place(1, yard.items[0].x).sim.offer(1).action == "post"


def test_each_chute_needs_a_catcher():
    yard = Yard({"kind": "chutes"}, crew=3).roll(19)
    yard.place(1, yard.items[1].x, UPSTAIRS).place(2, yard.items[2].x, UPSTAIRS).place(3, yard.items[3].x)
    yard.until("chutes").wait(1.5)
    assert [item.place for item in yard.items[1:]] == ["carried", "carried", "broken"]


def test_the_yardman_opens_for_a_short_crew_and_takes_the_third_star():
    yard = Yard({"kind": "drawbridge"}, crew=2).roll(18)
    assert yard.sim.score.stars == 3
    assert yard.until("yardman", 31).until("opened").sim.score[1::3] == (1, 2)


def test_the_dock_waits_for_what_is_being_fetched_and_scores_what_is_aboard():
    yard = Yard(STRAIGHT, GOODS, load=[["crate"]])
    yard.roll(yard.course.dock).place(1, yard.items[1].x).tap("grip").wait(8)
    assert not yard.sim.finished and yard.sim.metrics()["score"] == 0
    metrics = yard.tap("down").until("delivered", 5.1).sim.metrics()
    assert (metrics["delivered_share"], metrics["stars"]) == (0.5, 1)
    assert metrics["score"] == 50 + round(yard.course.seconds - yard.sim.time)


def test_titles_come_from_what_each_player_did():
    yard = Yard(GOODS, STRAIGHT, crew=3)
    yard.place(2, yard.items[1].x).tap("grip", seat=2).place(2, yard.cart.x).tap("grip", seat=2)
    yard.hold("force", value=100).wait(6)
    assert [title.key for title in yard.sim.titles] == ["impulse", "loaded", "idle"]
    assert yard.sim.titles[0].reason == "Impulse given: 600 N·s"
