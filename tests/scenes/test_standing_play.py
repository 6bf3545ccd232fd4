"""Cards and pads are left standing in play. The screen must still be what painting all of it gives."""

import random
import re
from unittest import mock

import pygame
import pytest

from scenes.views.cart import captions
from scenes.views.check_badge import CheckBadge
from tests import screens
from tests.driver import Driver
from ui.widgets import Text

_LOOKS = [
    ((1280, 720), {"reduced_motion": False}),
    ((1100, 640), {"text_size": 200, "high_contrast": True}),
    ((1366, 768), {"pad_layout": "around", "describe_state": True}),
]
_ENCODING_ERROR = 16  # a picture that lasts is encoded anew, which rounds its nearly solid pixels


def traces(game):
    for _ in range(30):  # until art has caught up with the zoom, and the ground is tiled
        game.app.draw()
    kept = game.draw().app.surface.copy()
    game.app.untouched = False
    game.app.surface.fill("magenta")
    wrong = pygame.mask.from_threshold(kept, "black", (_ENCODING_ERROR,) * 3, game.draw().app.surface)
    wrong.invert()
    return wrong.get_bounding_rects()


def fidget(game, chance):
    """Nothing here leaves the level."""
    scene, move = game.scene, chance.randrange(9)
    if move == 0:
        game.press(chance.choice(("space", "f9", "f6", "f5", "backspace")))
    elif move == 1:
        scene.view.panel_open = bool(game.session.sim.settings) and not scene.view.panel_open
    elif move == 2:
        game.send(pygame.MOUSEMOTION, pos=chance.choice(list(scene.focus.controls.values())).rect.center)
    elif move == 3:
        game.app.toast("A message over the stage. " * chance.randrange(1, 20))
    elif move == 4:
        game.app.messages.shown.clear()
    elif move == 5:
        game.press("escape").draw().press("escape")
    elif move == 6:
        game.app.render(len(game.app.scenes) - 1)
    else:
        game.key(chance.choice("wasdejl"), down=chance.random() < 0.7)


def play_and_compare(level, size, preferences, seed, rounds):
    chance = random.Random(seed)
    # The self-checks finish when they will.
    with screens.sandbox(), mock.patch.object(CheckBadge, "widget", lambda _: Text("Checked")):
        game = Driver(size, **preferences)
        screens.begin(game, level)
        for _ in range(rounds):
            for _ in range(6):
                fidget(game.draw(), chance)
                game.wait(0.05).app.draw()
            if game.session.run.finished:
                screens.begin(game, level)
            assert traces(game) == []
        game.close()


@pytest.mark.parametrize(("size", "preferences"), _LOOKS)
@pytest.mark.parametrize("level", [*screens.one_level_of_each_kind(), "tug-of-war"])
def test_play_leaves_no_trace(level, size, preferences):
    play_and_compare(level, size, preferences, seed=1, rounds=3)


def test_a_pad_and_a_readout_that_have_not_changed_are_not_painted_again(game):
    game.play("delivery").draw()
    pad = game.scene.focus.controls["pad:1:up"].rect.center
    readout = next(text.rect.center for text in game.app.last_painter.texts if text.text == "4.00 m")
    for place in (pad, readout):
        game.app.surface.set_at(place, "magenta")
        assert game.draw().app.surface.get_at(place) == pygame.Color("magenta")


def test_the_outline_of_a_pause_goes_with_it(game):
    game.play("delivery").press("space").draw().press("space").draw().press("space").draw()
    assert not game.session.paused
    assert traces(game) == []


def shown_time(game):
    return next(text.text for text in game.app.last_painter.texts if re.fullmatch(r"\d+\.\d\d s", text.text))


def test_readouts_are_at_most_a_fifteenth_of_a_second_old_and_exact_in_a_pause(game):
    game.play("delivery").press("space").draw()
    game.session.resume()
    ages = []
    for _ in range(14):
        game.app.frame(1 / 60)
        ages.append(game.session.sim.time - float(shown_time(game).removesuffix(" s")))
    assert 1 / 60 < max(ages) < 1 / 15
    for _ in range(4):
        game.app.frame(1 / 60)
        game.session.pause()
        game.app.frame(1 / 60)
        assert shown_time(game) == game.session.clock_text
        game.session.resume()


@pytest.mark.parametrize("frames_before", range(4))
def test_a_key_shows_on_its_pad_in_the_next_frame(game, frames_before):
    game.play("delivery").draw()
    game.session.resume()
    for _ in range(1 + frames_before):
        game.app.frame(1 / 60)
    key = game.scene.focus.controls["pad:1:left"].rect
    idle = pygame.image.tobytes(game.app.surface.subsurface(key), "RGB")
    game.key("a", down=True).app.frame(1 / 60)
    assert pygame.image.tobytes(game.app.surface.subsurface(key), "RGB") != idle


def test_the_distance_to_the_dock_is_of_the_same_instant_as_the_position(game):
    game.play("delivery").press("e", "d").wait(3)
    with mock.patch.object(captions, "badge", wraps=captions.badge) as badge:
        for _ in range(8):
            game.app.frame(1 / 60)
            left = [call.args[1] for call in badge.call_args_list if re.match(r"Dock .* →", call.args[1])][-1]
            position = next(t.text for t in game.app.last_painter.texts if re.fullmatch(r"\d+\.\d\d m", t.text))
            assert float(left.split()[1]) + float(position.split()[0]) == pytest.approx(30, abs=0.05 + 0.005)


def test_a_pad_offers_to_let_go_only_where_that_is_allowed(game):
    assert "Let go" in game.play("delivery").press("e").text
    assert "Let go" not in game.play("tug-of-war").text
