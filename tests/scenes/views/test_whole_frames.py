"""A view paints the whole window, or the last frame would show through."""

import pygame
import pytest

from scenes.views.ride.view import PAGES


def _assert_every_pixel_is_painted(game):
    game.app.surface.fill("#FF00FF")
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
    for page in (*PAGES, "overview"):
        game.app.scene.view.page = page
        for _ in range(3):
            _assert_every_pixel_is_painted(game)
