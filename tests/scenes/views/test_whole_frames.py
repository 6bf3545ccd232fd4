"""A view paints the whole window, or the last frame would show through."""

import pygame
import pytest

from crewcart import catalog
from scenes.kit import routes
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


@pytest.mark.parametrize("level", [None, "delivery"])
def test_the_first_frame_is_complete_as_the_startup_benchmark_assumes(game, level):
    app = game.app
    app.set_stack([])
    if level:
        app.push(routes.Play(app.workspace.session(catalog.setup(level))))
    pictures = []
    for _ in range(20):
        app.needs_redraw = True
        app.frame(0.0)
        pictures.append(pygame.image.tobytes(app.surface, "RGB"))
    assert pictures.count(pictures[0]) == len(pictures)
