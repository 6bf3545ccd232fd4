"""The off-road and stretcher-vehicle scenes, played in the window."""

import re

import pygame
import pytest
from pytest import approx

from crewcart import catalog
from crewcart.core.run import play
from crewcart.sims.offroad.terrain import PROFILES
from scenes.views.offroad.land import Land
from scenes.views.ugv import section
from tests.window.display import wait_for


def numbers_in(text):
    return re.findall(r"[\d.]+(?:°|%| N| m/s| m\b)", text)


def test_offroad_opens_running_with_its_arrows_and_limits(game):
    text = game.play("offroad", angle=20).wait(1).text
    for shown in ("Weight 17640 N", "Front 6807 N", "Rear 9769 N", "Drive 6537 N", "Rolling + air 504 N", "31.80°"):
        assert shown in text
    assert game.session.sim.state.x == approx(3, abs=0.1)


def test_offroad_settings_are_live_and_reset_keeps_them(game):
    game.play("offroad", angle=17).wait(1).click("setting:drive:fwd")
    assert game.session.sim.time > 1
    assert "Wheels spinning" in game.text
    game.click("Reset")
    assert (game.session.sim.time < 0.1, game.session.sim.settings["drive"]) == (True, "fwd")


@pytest.mark.parametrize(
    ("level", "settings", "told", "control"),
    [
        ("offroad", {"angle": 40}, "The slope is 40.0°", "setting:surface:tarmac"),
        ("offroad", {"angle": 65}, "the front load reached zero", "setting:terrain:steepening"),
        ("ugv", {"terrain": "plane", "plane_roll": 50}, "reached zero at 50.0°", "setting:terrain:field"),
    ],
)
def test_an_open_scene_explains_its_ending_and_keeps_its_sliders(game, level, settings, told, control):
    assert told in game.play(level, **settings).wait(7).text
    assert told not in game.click(control).wait(1).text
    assert game.session.sim.time == approx(1, abs=0.1)


def test_a_summit_shows_its_choices_only_before_the_start(game):
    assert "Run-up speed" in game.play("summit-wall").wait(0.2).text
    assert "Run-up speed" not in game.press("e").wait(0.2).text
    assert "Run-up speed" in game.press("backspace").text


@pytest.mark.parametrize("level", ["evacuation", "hand-leveling"])
def test_an_altered_challenge_says_that_it_is_practice(game, level):
    game.play(level, roughness=5).scene.show_me()
    assert "Practice: medals take" in game.wait(38).text


@pytest.mark.parametrize("terrain", PROFILES)
def test_kept_ground_stays_on_the_models_path(terrain):
    sim, land = catalog.setup("offroad", {"terrain": terrain, "angle": 25, "speed": 12}).build(), Land()
    while sim.state.x < 130:
        land.follow(sim, sim.state.x, pygame.Rect(0, 0, 1280, 720), 70)
        sim.step()
    assert land.trace.at(sim.state.x) == approx((sim.state.across, sim.state.height), abs=0.02)


@pytest.mark.parametrize("change", [{"angle": 30}, {"surface": "ice"}, {"terrain": "hills"}, {"wheelbase": 4}])
def test_a_change_repaints_the_kept_ground(game, change):
    def ground():
        return pygame.surfarray.array3d(game.draw().app.surface.subsurface(260, 510, 700, 70)).astype(int)

    def settled():
        for _ in range(30):
            game.app.draw()
        return ground()

    game.play("offroad", **change)
    fresh = ground()
    game.play("offroad")
    before = ground()
    game.session.change(*next(iter(change.items())))
    same = [(abs(picture - fresh).max(axis=2) > 8).mean() < 0.01 for picture in (before, ground(), settled())]
    assert same == [False, True, True]


def test_a_summit_is_won_with_the_keys(game):
    game.play("summit-quarry", drive="rwd", cg_to_front=2.1, speed=8).wait(1)
    assert game.session.sim.time == 0
    game.press("e")
    while game.session.sim.state.x < 64 and not game.session.sim.finished:
        game.wait(0.05)
    assert "Run-up: Silver" in game.hold("a", 3).wait(4).text


@pytest.mark.parametrize(
    ("level", "settings"),
    [
        ("offroad", {"angle": 80, "wheelbase": 1, "cg_to_front": 0.05, "cg_height": 0.1}),
        ("offroad", {"angle": -60, "terrain": "dunes", "wheelbase": 6.5, "cg_height": 3, "speed": 50}),
        ("offroad", {"angle": 80, "terrain": "hills", "mass": 100, "drag_area": 10, "speed": 50, "surface": "mud"}),
        ("ugv", {"terrain": "plane", "plane_pitch": -50, "plane_roll": 50}),
        ("ugv", {"roughness": 100, "speed": 8, "load": 400}),
    ],
)
def test_extreme_settings_still_draw(game, level, settings):
    game.play(level, **settings)
    for _ in range(3):
        assert "Time" in game.wait(0.5).text


def test_every_stretcher_channel_is_shown(game):
    text = game.play("ugv", terrain="plane", plane_pitch=15, plane_roll=10, leveling="off").wait(0.5).text
    values = game.session.sim.values()
    unshown = [c.key for c in game.session.sim.channels if c.show(values[c.key]) not in text]
    assert unshown == ["forward_acceleration", "leftward_acceleration"]  # these are drawn as forces


def test_the_grip_of_a_turn_and_of_braking_is_drawn_in_play_and_on_the_bench(game):
    assert "grip" not in game.play("ugv", roughness=0, speed=4).wait(0.5).text
    text = game.key("a").key("s").wait(0.5).text
    assert ("Turning grip 660 N" in text, "Braking grip 400 N" in text) == (True, True)
    assert "−660.0 N = 200 kg × −3.30 m/s²" in game.press("return").text
    assert "−400 N = 200 kg × −2.00 m/s²" in game.click("Vehicle from the side").text


@pytest.mark.parametrize(
    ("settings", "key", "told"),
    [
        ({"roughness": 0, "speed": 8}, "a", "in a turn of 0.90 g"),
        ({"terrain": "plane", "plane_pitch": 50, "plane_roll": 0, "load_height": 2.5}, "f", "50.0° of chassis pitch"),
        ({"terrain": "plane", "plane_pitch": -37, "plane_roll": 0, "load_height": 2.5}, "s", "braking at 0.20 g"),
    ],
)
def test_a_tipped_stretcher_says_why_and_keeps_that_instants_numbers(game, settings, key, told):
    game.play("ugv", **settings).wait(0.1).hold(key, 0.1)
    first, later = (numbers_in(game.wait(seconds).text) for seconds in (0, 3))
    assert told in game.text
    assert "Stability margin 0.0%" in game.text
    assert first == later


@pytest.mark.parametrize(
    ("level", "settings", "key", "outcome"),
    [
        ("offroad", {"terrain": "steepening", "angle": 45, "speed": 8}, None, "stuck"),
        ("offroad", {"angle": 65}, None, "tipped"),
        ("offroad", {"angle": 0, "surface": "tarmac", "cg_height": 1.7}, "a", "tipped"),
        ("summit-quarry", {"drive": "rwd", "cg_to_front": 2.1, "speed": 12}, "e", "overshot"),
    ],
)
def test_after_an_ending_the_arrows_and_the_panel_tell_of_one_instant(new_game, level, settings, key, outcome):
    game = new_game(full_pads=True).play(level, **settings)
    if key:
        game.hold(key, 0.1)
    while not game.session.sim.finished:
        game.wait(0.25)
    assert game.session.sim.outcome == outcome
    front, rear = game.session.sim.balance().loads
    for _ in range(3):
        text = game.wait(0.8).text
        for shown in (f"Front {front:.0f} N", f"Rear {rear:.0f} N", f"load {front:.1f} N", f"load {rear:.1f} N"):
            assert shown in text


def test_braking_shows_the_load_that_it_moves(game):
    game.play("offroad", angle=0, speed=20, drag_area=0).wait(0.2).key("a").wait(0.2).press("space")
    assert "Moved forward +3214.4 N" in game.text  # 1800 kg × 0.615 g × 0.8 m / 2.7 m


def test_the_sections_are_drawn_from_the_strut_tops():
    sim = play(catalog.setup("ugv", {"terrain": "plane", "law": "sine"}), None, 3).sim
    for side in (section.PITCH, section.ROLL):
        heights = [y for _, y in section.points(sim, side, sim.stance.tops)]
        assert max(heights) - min(heights) == approx(0.0228, abs=5e-5)


def test_dragging_pans_the_map_and_follow_returns(game):
    game.play("ugv")
    game.send(pygame.MOUSEBUTTONDOWN, pos=(560, 300), button=1)
    game.send(pygame.MOUSEMOTION, pos=(60, 300), rel=(-500, 0), buttons=(1, 0, 0))
    game.send(pygame.MOUSEBUTTONUP, pos=(60, 300), button=1)
    assert "Vehicle ←" in game.text
    assert "Vehicle ←" not in game.press("f4").text


def test_a_strut_at_its_limit_is_named(game):
    assert "4 struts at limit" in game.play("ugv", terrain="plane", plane_pitch=30, plane_roll=0).wait(1).text


@pytest.mark.parametrize(("level", "title"), [("evacuation", "Safe at the aid station"), ("hand-leveling", "You beat")])
def test_show_me_wins(game, level, title):
    game.play(level).scene.show_me()
    assert title in game.wait(38).text


@pytest.mark.parametrize(("level", "control"), [("offroad", "setting:drive:rwd"), ("ugv", "setting:law:sine")])
def test_self_checks_run_on_opening_and_again_after_a_change(game, level, control):
    game.play(level)
    wait_for(lambda: "checks pass" in game.wait(0.05).text, "the first checks")
    assert "Checking" in game.click(control).text
    wait_for(lambda: "checks pass" in game.wait(0.05).text, "the checks of the new values")


@pytest.mark.parametrize(
    ("level", "settings"),
    [
        ("ugv", {}),
        ("evacuation", {}),
        *(("offroad", {"terrain": t, "angle": a}) for t, a in (("dunes", 30), ("ramp", 80), ("ramp", -60))),
    ],
)
@pytest.mark.parametrize(("size", "text_size"), [((1024, 600), 200), ((1920, 1080), 100)])
def test_the_picture_has_no_holes(new_game, level, settings, size, text_size):
    game = new_game(size, text_size=text_size).play(level, **settings).wait(1)
    game.draw().app.surface.fill("magenta")
    assert pygame.mask.from_threshold(game.draw().app.surface, "magenta", (60, 60, 60)).count() == 0


def test_an_arrow_never_shows_the_number_of_the_force_before_it(game):
    game.play("offroad", speed=10).wait(1).draw().key("a").wait(1 / 60)
    assert f"Brakes {abs(game.session.sim.balance().brake):.0f} N" in game.text
