from itertools import combinations, pairwise

import pygame
import pytest

from crewcart import catalog
from crewcart.core.run import play
from crewcart.files.preferences import load_preferences
from scenes.state.roster import Roster, Seat
from scenes.views.cart import captions, palette
from scenes.views.cart.framing import FARTHEST
from scenes.views.cart.view import CartView
from ui import theme
from ui.audio.synth import EFFECTS, VOICES
from ui.painter import Painter, Style

LEVELS = [level.name for level in catalog.levels().values() if level.simulation == "cart" and not level.mode]
EXTREME = """
format = 1
name = "extreme"
title = "Extreme"
simulation = "cart"
[layout]
bumpers = [-500, 500]
carts = [{ x = 0 }]
docks = [{ x = 5, half_width = 10, turn = true }, { x = 490, half_width = 0.01 }]
gates = [{ x = 3, cycle = 600, open_for = 599 }, { x = 3.1 }, { x = 480, switch = "far" }]
switches = [{ name = "far", x = -3, y = 100 }]
galleries = [{ start = -500, end = 500, y = 100 }, { start = 1, end = 1.01, y = 0.1 }]
ladders = [{ x = -3, top = 100 }]
tunnels = [{ start = 6, end = 300, y = 100 }]
ramps = [{ start = -40, end = -4, slope = -15 }]
signs = [{ x = -2, text = "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW" }]
"""


def watch(game, seconds, frames_a_second=10):
    for _ in range(round(seconds * frames_a_second)):
        game.wait(1 / frames_a_second).app.draw()


def count(surface, color):
    return pygame.mask.from_threshold(surface, color, (3, 3, 3)).count()


@pytest.fixture
def written(monkeypatch):
    """The words on the labels in the world, which are pictures and so are not in `game.text`."""
    words, badge = [], captions.badge
    monkeypatch.setattr(captions, "badge", lambda ui, text, *rest: words.append(text) or badge(ui, text, *rest))
    return words


@pytest.fixture
def heard(monkeypatch):
    from ui.audio.sound import Sound

    sounds = []
    monkeypatch.setattr(Sound, "play", lambda self, effect, loudness=1: sounds.append(effect))
    monkeypatch.setattr(Sound, "hum", lambda self, id, *tone: sounds.append(tone))
    return sounds


@pytest.fixture
def frames(monkeypatch):
    """Each frame's labels."""
    drawn, draw = [], captions.Labels.draw
    monkeypatch.setattr(captions.Labels, "draw", lambda labels: drawn.append(labels) or draw(labels))
    return drawn


@pytest.mark.parametrize("level", LEVELS)
def test_a_worked_plan_keeps_everyone_in_view_and_every_label_clear(new_game, frames, heard, level):
    game = new_game((1024, 600), reduced_motion=False).play(level, crew=4)
    scene = game.scene
    scene.show_me()
    while not game.session.run.finished:
        game.wait(1.5)
        scene.view.framing.camera.cut()
        game.app.draw()
        camera, state = scene.view.framing.camera, game.session.sim.state
        assert all(abs(thing.x - camera.x) < camera.span / 2 for thing in (*state.players, *state.carts))
        assert camera.scale >= FARTHEST * game.app.style.scale - 1e-9
        labels, cards = ([rect for _, rect in each] for each in (frames[-1].images, frames[-1].behind))
        assert all(map(frames[-1].room.contains, labels + cards))
        assert not any(one.colliderect(other) for one, other in combinations(labels, 2))
        assert all(rect.collidelist(cards) < 0 for rect in labels[len(state.players) :])
    assert scene.result.graphed == "v" and scene.result.sentence
    assert all(sound in EFFECTS if isinstance(sound, str) else sound[0] in VOICES for sound in heard)


@pytest.mark.parametrize("level", ["hold-the-door", "two-carts", "rough-patch"])
@pytest.mark.parametrize("preferences", [{}, {"text_size": 200}, {"text_size": 200, "describe_state": True}])
def test_a_force_card_comes_to_rest_clear_of_everyone_who_stays(new_game, frames, monkeypatch, level, preferences):
    staying, tag_crew = [], captions.tag_crew
    monkeypatch.setattr(captions, "tag_crew", lambda *given: staying.append(tag_crew(*given)) or staying[-1])
    game = new_game((1280, 720), **preferences).play(level, crew=4).press("f4")
    game.scene.show_me()
    for _ in range(4):
        view = game.wait(1.9).scene.view
        view.reset()  # camera and cards start where they would come to rest
        game.app.draw()
        cards = [rect for _, rect in frames[-1].behind]
        assert all(frames[-1].room.contains(card) and card.collidelist(staying[-1]) < 0 for card in cards)
        assert not any(one.colliderect(other) for one, other in combinations(cards, 2))


def test_a_player_who_passes_a_force_card_is_in_front_of_it(game, frames):
    player = game.play("delivery", crew=4).press("e", "/", "o", "f4").session.sim.state.players[3]
    player.x, player.y, player.footing = 4.0, 2.6, "air"
    game.scene.view.reset()
    game.draw()
    ((_, card),) = frames[-1].behind
    body = frames[-1].taken[4]  # after the cargo and three others
    assert count(game.app.surface.subsurface(card.clip(body)), theme.SEAT_COLORS[4])


def hinted(game):
    game.draw()
    return {seat: [hint.label for hint in hints] for seat, hints in game.scene.key_hints.shown(False).items()}


def test_before_the_start_each_player_is_shown_their_own_grip_key(game):
    text = game.play("delivery", crew=3).press("e").text
    assert "▲2 / Grip" in text and "■3 O Grip" in text and "●1" not in text


def test_a_hint_goes_once_it_is_tried_or_has_been_seen(game):
    game.play("delivery", crew=2).press("e", "/", "d")
    assert hinted(game) == {1: ["Off"], 2: ["Push", "Pull"]}
    assert hinted(game.press("s", "d")) == {2: ["Push", "Pull"]}
    assert hinted(game.press("s").wait(4.1)) == {}


@pytest.mark.parametrize(("level", "again"), [("hold-the-door", True), ("two-carts", False)])
def test_a_lever_is_offered_only_while_pulling_it_would_do_something(game, written, level, again):
    sim = game.play(level).session.sim
    player, lever = sim.state.players[0], sim.layout.switches[0]
    player.x, player.y = lever.x, lever.y
    assert "E Pull lever" in game.wait(0.1).text
    assert "Pull lever" not in game.press("e").text and "Lever A ✓" in written
    assert ("Pull lever" in game.wait(lever.stays + 0.1).text) == again


def test_no_hint_outlasts_the_run(game):
    sim = game.play("hold-the-door", crew=2).press("e", "d").session.sim
    sim.state.players[1].x, sim.state.players[1].y = 14, 3.4
    assert "Pull lever" in game.wait(0.1).text
    while not sim.finished:
        game.wait(0.1)
    assert hinted(game) == {}


def test_a_badge_shows_the_force_and_the_strength(game):
    assert "1 +5 N Push 2 0 N Not gripping" in game.play("delivery", crew=2).press("e", "d").text
    assert "1 0 N Off (10 N)" in game.press("s", "w").text


@pytest.mark.parametrize("level", LEVELS)
def test_the_guide_is_on_in_the_first_three_levels_of_the_campaign(game, level):
    assert game.play(level).scene.view.guided == (level in ("first-steps", "tunnel", "green-wave"))


def test_the_early_guide_can_be_switched_off_for_good(game, written):
    game.play("tunnel").press("e", "d").wait(1).draw()
    assert any("Guide" in text for text in written)
    game.press("escape").click("Braking guide ✓")
    written.clear()
    game.play("green-wave").press("e", "d").wait(1).draw()
    assert written and not any("Guide" in text for text in written)
    assert not load_preferences()[0].early_braking_guide


def test_the_graph_lies_above_the_course_and_the_route_under_the_rail(game, frames):
    sim = game.play("match-the-graph").draw().session.sim
    view, (sign,) = game.scene.view, sim.layout.signs
    rail = frames[-1].room.bottom
    assert rail - (sign.y + 1.45) * view.framing.camera.scale > frames[-1].room.top
    game.play("delivery").draw()
    assert game.app.surface.get_at((560, frames[-1].room.bottom + 55))[:3] == theme.PAPER


def test_drawing_never_changes_the_run(new_game):
    game = new_game(reduced_motion=False, braking_guide=True).play("two-carts", crew=2)
    game.scene.show_me()
    watch(game, 6, 4)
    sim, setup = game.session.sim, game.session.setup
    assert sim.state == play(setup, setup.build().worked_plan(), sim.time).sim.state


def test_the_picture_lies_between_the_last_two_ticks(game):
    game.play("delivery").press("e", "d").wait(2).press("s").wait(1)
    view, session = game.scene.view, game.session
    shown = []
    for _ in range(4):
        session.advance(1 / 480, view.before_step)
        shown.append(view.places(session.blend).carts[0])
    cart = session.sim.state.carts[0]
    assert [b - a for a, b in pairwise(shown)] == pytest.approx([cart.v / 480] * 3)


def test_clicking_the_cargo_switches_the_players_arrows(game):
    game.play("delivery", crew=2).press("e", "d", "space").draw()
    before = count(game.app.surface, theme.SEAT_COLORS[1])
    game.click("cargo").draw()
    assert game.scene.view.player_forces and count(game.app.surface, theme.SEAT_COLORS[1]) > before
    assert not game.press("f4").scene.view.player_forces


def test_a_pad_says_what_the_keys_do_now(game):
    view = game.play("delivery").scene.view
    assert view.pad(1).keys["up"].label == "Jump"
    game.press("e", "d")
    assert view.pad(1).keys["right"] == ("Push", True) and "+5 N" in view.pad(1).status


def test_the_gate_counts_down_and_the_dock_is_pointed_at(game, written):
    game.play("delivery").press("space").wait(13 - 1 / 60).draw()
    assert "Dock 26.0 m →" in written and any("CLOSED 7.0 s" in text for text in written)
    game.play("delivery", direction="left")
    assert "← Dock 26.0 m" in written


def test_the_docks_conditions_show_one_by_one_and_the_second_fills(game):
    game.play("delivery").scene.show_me()
    assert "mark" not in game.wait(10).text.lower()
    text = game.wait(4.5).text
    assert "✓ On the mark" in text and "✗ Speed" in text and "✗ Net force" in text
    assert game.wait(0.6).text.count("✓") == 3
    early = count(game.app.surface, theme.GOLD)
    assert count(game.wait(0.7).draw().app.surface, theme.GOLD) > early


def test_a_stray_is_named(game):
    game.play("delivery", crew=2).hold("right", 2.4)
    assert "Player 2: too far from the cart" in game.text


def test_a_sign_opens_only_for_someone_near_it_and_finds_room(game, written, monkeypatch):
    places, place = [], captions.Labels.place
    monkeypatch.setattr(captions.Labels, "place", lambda *given, **how: places.append(place(*given, **how)))
    sim = game.play("delivery", crew=4).press("f4").session.sim
    sign, player = sim.layout.signs[0], sim.state.players[0]
    words = "Dock at 30 m. The track has no friction."
    assert words not in written
    player.x, player.y = sign.x, sign.y
    game.wait(0.1).draw()
    assert words in written and None not in places


def test_the_tutorial_names_the_players_own_keys(game):
    game.play("first-steps", Roster([Seat(keys=3)]))
    assert "J or L" in game.text


def test_the_graph_and_the_budgets_are_shown(game):
    assert "Not started" in game.play("match-the-graph").text
    assert "✓ In the band" in game.press("space").text
    assert "✗ Below the band" in game.wait(1.9).text
    assert "Winch" in game.play("tug-of-war", crew=3).text
    assert "Effort" not in game.play("delivery").text


def test_the_guide_and_the_ghost_are_labeled(game, written):
    game.play("delivery").press("e", "d").wait(1).draw()
    assert not any("Guide" in text for text in written)
    game.press("f7").draw()
    assert any("Guide" in text for text in written)
    setup = game.session.setup
    game.session.attempts.note_win(play(setup, setup.build().worked_plan()), 16)
    game.press("backspace", "space").wait(3).draw()
    assert "Best run" in written
    game.wait(8).draw()
    assert "Best run 20 m →" in written


@pytest.mark.parametrize("calm", [False, True])
def test_a_bumper_throws_sparks_unless_motion_is_reduced(new_game, heard, calm):
    game = new_game(reduced_motion=calm).play("delivery").press("e", "a").wait(2.5).draw()
    reactions = game.scene.view.reactions
    assert "impact" in heard
    assert any(particle.kind == "spark" for particle in reactions.effects.particles) != calm
    assert bool(reactions.jolt) != calm


def test_rolling_follows_speed_and_stops_in_a_pause(game, heard):
    game.play("delivery").press("e", "d")
    slow, fast = ([sound for sound in heard if isinstance(sound, tuple)][-1] for _ in range(2) if game.wait(1).draw())
    assert fast[1] > slow[1] and fast[2] > slow[2] > 0
    heard.clear()
    game.press("space").draw()
    assert not any(isinstance(sound, tuple) for sound in heard)


def test_bots_can_deliver(game):
    game.play("delivery", Roster([Seat(bot=True), Seat(bot=True)]), crew=2)
    assert game.press("space").wait(40).session.sim.outcome == "delivered"


@pytest.mark.parametrize("size", [(1024, 600), (320, 200)])
def test_a_level_at_the_limits_of_the_format_is_drawn(new_game, tmp_path, size):
    path = tmp_path / "extreme.toml"
    path.write_text(EXTREME)
    game = new_game(size, text_size=200, describe_state=True, braking_guide=True).play(path, crew=4)
    game.press("e", "d", "f4").wait(1).draw()
    assert count(game.app.surface, palette.palette_for(game.app.last_painter, "harbor").ground)
    CartView.poster(game.app.last_painter, pygame.Rect(0, 0, 220, 136), game.session.sim)


def test_every_level_has_its_own_poster_which_stays_in_its_frame():
    seen, frame = set(), pygame.Rect(10, 10, 220, 136)
    for level in LEVELS:
        surface = pygame.Surface((240, 156))
        surface.fill((255, 0, 255))
        CartView.poster(Painter(surface, Style()), frame, catalog.setup(level).build())
        assert count(surface, (255, 0, 255)) == 240 * 156 - frame.width * frame.height
        seen.add(pygame.image.tobytes(surface, "RGB"))
    assert len(seen) == len(LEVELS)


def test_a_closing_gate_ticks_only_for_a_cart_that_is_about_to_reach_it(game, heard):
    watch(game.play("delivery").press("space").wait(8), 4, 2)
    assert "tick" not in heard
    watch(game.play("delivery").press("e", "d").wait(1).press("s").wait(7), 4, 2)
    assert heard.count("tick") == 3


def test_a_player_scooped_up_by_the_cart_is_drawn_standing_on_it(game, frames):
    watch(game.play("delivery", crew=2).press("e", "d").wait(2.5), 0.5)
    cargo, _, rider = frames[-1].taken[:3]
    assert game.session.sim.state.players[1].footing == "cart"
    assert cargo.left < rider.left and rider.centerx < cargo.right - rider.width / 3


@pytest.mark.parametrize("height", [3.4, 6.4])
def test_a_jump_upstairs_stays_clear_of_the_cards_above(game, frames, height):
    player = game.play("delivery").session.sim.state.players[0]
    player.x, player.y = 10.5, height
    watch(game, 2, 5)
    frames.clear()
    watch(game.press("w"), 0.6)
    heads = [frame.taken[1].top - frame.room.top for frame in frames]
    assert min(heads) >= -1 and min(heads) < max(heads) - 40


def test_a_tug_of_war_says_who_would_win_at_the_whistle(game):
    assert "Level" in game.play("tug-of-war", crew=2).text
    sim = game.hold("right", 4).session.sim
    assert f"Right by {sim.state.carts[0].x - 9:.2f} m →" in game.text


def test_effort_bars_keep_some_length_beside_the_panel_with_large_text(new_game):
    game = new_game((1024, 600), text_size=200).play("tug-of-war", crew=2).press("f3").draw()
    (label,) = (text.rect for text in game.app.last_painter.texts if text.text == "1 Effort")
    row = [game.app.surface.get_at((x, label.centery))[:3] for x in range(label.right, 512)]
    assert row.count(theme.SEAT_COLORS[1]) >= 45
