"""Freight in the window: what a route shows, says and sounds like while it is played."""

import re
from itertools import chain, pairwise

import pygame
import pytest

from crewcart import catalog
from crewcart.core.commands import Command
from crewcart.sims.freight.cargo import KINDS
from crewcart.sims.freight.course import UPSTAIRS
from scenes.kit import routes
from scenes.state.roster import Roster, Seat
from scenes.views.art import pixels_of
from scenes.views.freight import guide, keys
from scenes.views.freight.cargo_art import Mood, cargo_picture
from scenes.views.freight.cast import felt_acceleration, mood_of
from tests.sims.freight.yard import Yard
from ui.audio.synth import EFFECTS


def listen(game):
    heard = []
    game.app.sound.play = lambda effect, loudness=1.0: heard.append(effect)
    return heard


def with_bots(game, level, crew=4, **settings):
    session = game.play(level, crew=crew, **settings).press("space").session
    session.bots = session.sim.bots(range(1, crew + 1))
    return session


def wait_until(game, condition, seconds=60):
    for _ in range(seconds * 10):
        if condition():
            return game
        game.wait(0.1)
    raise AssertionError("it never happened")


def test_every_kind_of_cargo_looks_different_and_so_does_each_of_its_moods(game):
    pictures = [pixels_of(cargo_picture(cargo, mood), 80) for cargo in KINDS.values() for mood in Mood.__args__]
    assert len({pygame.image.tobytes(picture, "RGBA") for picture in pictures}) == len(pictures)


@pytest.mark.parametrize(("force", "mood"), [(100, "calm"), (310, "worried"), (600, "panic")])
def test_a_box_worries_before_it_slides(game, force, mood):
    sim = game.play("load-lab", force=force).wait(0.5).session.sim
    assert mood_of(sim.state.items[0], sim.cargo, felt_acceleration(sim.state), sim.state) == mood


def test_the_first_route_teaches_one_key_at_a_time(game):
    sim = game.play("first-load").wait(0.1).session.sim
    assert [hint.id for hint in game.scene.view.hints(1)] == ["fetch"] and "D Fetch" in game.text

    def run_to(key, action):
        wait_until(game.key(key), lambda: (offer := sim.offer(1)) and offer.action == action)
        return game.key(key, down=False).wait(0.1).text

    assert "E Pick up" in run_to("d", "pick_up")
    game.press("e")
    before = sim.score.value
    assert "E Load" in run_to("a", "stack")
    assert f"{before + 50} / {sim.course.value}" in game.press("e").text
    assert "E Grip" in run_to("a", "handle")
    assert re.search("D Pu(sh|ll)", game.press("e").text)
    assert "S Brake!" in wait_until(game.press("d"), lambda: guide.must_brake(sim)).wait(0.05).text
    wait_until(game.press("s", "s"), lambda: abs(sim.state.cart.v) < 0.05)
    assert "E Let go" in game.text


def test_no_hint_drops_a_cake_from_a_gallery():
    yard = Yard({"kind": "goods", "items": ["cake"], "shelf": True}).roll(15)
    yard.place(1, yard.items[1].x, UPSTAIRS).wait(0.1).tap("grip")
    assert yard.sim.offer(1).action == "drop"
    assert [hint.id for hint in keys.hints(yard.sim, yard.players[0])] == ["jump down"]


def test_a_lone_player_is_sent_back_to_the_cart_while_the_gate_stays_open():
    yard = Yard({"kind": "gate"}).roll(18)
    yard.place(1, yard.course.posts[0].x, UPSTAIRS).tap("grip").wait(1)
    assert [hint.label for hint in keys.hints(yard.sim, yard.players[0])] == ["Let go"]
    assert [marker.word for marker in guide.markers(yard.course, yard.tap("grip").state)] == ["Push"]
    assert [marker.word for marker in guide.markers(yard.course, yard.wait(9).state)] == ["Hold"]


@pytest.mark.parametrize("notches", [1, 2])
def test_braking_a_moment_after_the_warning_stops_short_of_the_gate(game, notches):
    sim = game.play("moving-day").session.sim
    gate = next(machine for machine in sim.course.machines if machine.is_barrier)
    for item in sim.state.items:
        item.x += gate.x - 20 - sim.state.cart.x if item.place == "aboard" else 1000
    sim.state.players[0].x += gate.x - 20 - sim.state.cart.x
    sim.state.cart.x = gate.x - 20
    wait_until(game.press("e", *"d" * notches), lambda: guide.must_brake(sim)).wait(0.5).press("s", "s")
    wait_until(game, lambda: abs(sim.state.cart.v) < 0.05)
    assert 0 < gate.x - sim.state.cart.x - sim.course.half_length < 6
    assert not any(event.kind in ("bump", "crash", "spill") for event in game.session.run.events)


def test_players_who_share_a_spot_are_drawn_side_by_side(game):
    sim = game.play("first-load", crew=4).session.sim
    for player in sim.state.players:
        player.x = 13.0
    view = game.scene.view
    view.before_step()
    xs = sorted(spot.x for spot in view.poses(1.0, 1.0).players)
    assert min(right - left for left, right in pairwise(xs)) > 0.55


def test_retry_goes_back_to_the_last_flag_and_a_saved_checkpoint_after_it_comes_first(game):
    session = with_bots(game, "first-load")
    wait_until(game, lambda: session.sim.state.checkpoints).wait(2)
    passed = session.sim.state.checkpoints[-1]
    assert game.press("backspace").session.sim.tick == passed
    assert game.press("space").wait(1).press("backspace").session.sim.tick == passed
    saved = game.press("space").wait(1).press("space", "f5").session.sim.tick
    assert game.press("space").wait(1).press("backspace").session.sim.tick == saved > passed


def test_a_bot_in_the_lobby_goes_to_work_once_a_person_does(game):
    sim = game.play("first-load", Roster([Seat(keys=1), Seat(bot=True)]), crew=2).session.sim
    before = sim.score.value
    assert game.press("e").wait(8).session.sim.score.value > before


@pytest.mark.parametrize("level", ["china-shop", "goat-express"])
def test_a_rough_crew_is_drawn_described_and_heard_all_the_way(new_game, level):
    game = new_game(reduced_motion=False, describe_state=True)
    heard, session = listen(game), with_bots(game, level)
    for second in range(24):
        if second in (14, 15):
            for player in session.sim.state.players:
                session.run.give(Command(player.seat, "force", 600.0))
            session.bots = None if second == 14 else session.sim.bots(range(1, 5))
        game.wait(1).app.draw()
    assert len(set(heard)) >= 8 and set(heard) <= set(EFFECTS)
    assert "Player 4:" in game.text and "Time left:" in game.text


def test_reduced_motion_has_no_particles_and_no_shake(game):
    sim = game.play("first-load").press("e", *"aaaa").session.sim
    wait_until(game, lambda: sim.state.crashes).draw()
    reactions = game.scene.view.reactions
    assert not reactions.effects.particles and not reactions.jolt and "CRASH!" in game.text


def test_the_bench_shows_the_chosen_body_on_every_tab(game):
    game.play("wedding-cake").press("e", "d").wait(1).press("return").click("Cake 1")
    assert "Weight 49" in game.text and " 5 kg × " in game.text
    assert "Measured Δv/Δt" in game.text
    assert "Cake 1 acceleration" in game.click("tab:graphs").text
    log = game.click("tab:log").click("Player 1").text
    assert "Player 1 position" in log and "Cake 1 position" not in log


def test_the_three_yards_have_four_routes_each(game):
    yards = game.open(routes.Yards()).scene.yards
    assert [len(levels) for levels in yards.values()] == [4, 4, 4]
    assert list(chain(*yards.values())) == [level for level in catalog.levels().values() if level.section == "freight"]
