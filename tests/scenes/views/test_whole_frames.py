"""Views leave out what cards hide, so a mistake would let the last frame show through."""

import pygame
import pytest

from scenes.bench.timeline import TIMELINE
from scenes.views.ride.view import PAGES
from tests.scenes.test_paper import assert_as_if_painted_whole


def _assert_every_pixel_is_painted(game):
    game.app.surface.fill("#FF00FF")
    game.app.untouched = False  # or the pads would rightly be left as they stand
    game.app.draw()
    assert not pygame.mask.from_threshold(game.app.surface, "#FF00FF", (12, 12, 12)).count()


@pytest.mark.parametrize("level", ["drive", "ugv", "evacuation", "offroad"])
@pytest.mark.parametrize("crew", [1, 4])
def test_every_pixel_is_painted(game, level, crew):
    game.play(level, crew=crew).hold("w", 0.3)
    _assert_every_pixel_is_painted(game)
    game.app.scene.view.panel_open ^= True
    for _ in range(2):
        _assert_every_pixel_is_painted(game)


def test_every_pixel_of_each_ride_page_is_painted_at_once(game):
    game.play("ride").hold("w", 0.3)
    for page in (*PAGES, PAGES[0]):
        game.app.scene.view.page = page
        for _ in range(3):
            _assert_every_pixel_is_painted(game)


@pytest.mark.parametrize(
    ("level", "settings", "page"),
    [
        ("drive", {"crew": 4}, ""),
        ("ugv", {}, ""),
        ("hand-leveling", {"crew": 4}, ""),
        *(("ride", {"start": 0.1, "amplitude": 0.2}, page) for page in PAGES if page != "Damping sweep"),
    ],
)
def test_what_is_left_standing_shows_no_trace(game, level, settings, page):
    game.play(level, **settings).key("w")
    if page:
        game.scene.view.page = page
    for _ in range(5):
        game.wait(0.05).draw()
    game.scene.view.panel_open = False  # its self-checks finish when they like
    for _ in range(5):
        game.wait(0.05).draw()
    assert_as_if_painted_whole(game)


def test_the_tires_tab_shows_no_trace_of_a_rollover(game):
    game.play("drive", course="pad", v0=20, cg_height=1.2, tilt_limit=180).key("d").hold("w", 3)
    game.press("tab").click("Tires").draw()
    for tenth in range(11):
        timeline = game.scene.focus.controls[TIMELINE]
        timeline.drag((timeline.rect.width * tenth // 10, 0), True)
        assert_as_if_painted_whole(game)
