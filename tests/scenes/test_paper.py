"""Pictures are left standing from frame to frame. The screen must still be what painting all of it gives."""

import random

import pygame
import pytest

from scenes.bench.timeline import TIMELINE
from tests import screens

_LOOKS = [((1280, 720), {}), ((1100, 640), {"text_size": 200, "high_contrast": True})]


def assert_as_if_painted_whole(game):
    kept = game.draw().app.surface.copy()
    game.app.untouched = False
    game.app.surface.fill("magenta")
    wrong = pygame.mask.from_threshold(kept, "black", (1, 1, 1), game.draw().app.surface)
    wrong.invert()
    assert wrong.get_bounding_rects() == []


def fidget(game, chance):
    """Nothing here leaves the page."""
    focus, size = game.scene.focus, game.app.surface.size
    for _ in range(5):
        move = chance.randrange(6)
        if move == 0:
            game.press("tab")
        elif move == 1:
            game.send(pygame.MOUSEMOTION, pos=chance.choice(list(focus.controls.values())).rect.center)
            game.send(pygame.MOUSEWHEEL, y=chance.choice((-1, 1)))
        elif move == 2:
            game.app.toast("A message over the page")
            game.draw().app.messages.shown.clear()
        elif draggable := [control for control in focus.controls.values() if control.drag]:
            control = focus.controls.get(TIMELINE) if move == 3 else None
            control = control or chance.choice(draggable)
            for began in (True, False):
                control.drag((chance.randrange(min(size[0], control.rect.width)), 9), began)
        game.wait(1 / 60).draw()
    assert_as_if_painted_whole(game)


@pytest.mark.parametrize(("size", "preferences"), _LOOKS)
@pytest.mark.parametrize("level", screens.one_level_of_each_kind())
def test_the_bench_leaves_no_trace(level, size, preferences):
    chance = random.Random(1)
    with screens.opened(f"{level}:midway", size, **preferences) as game:
        game.press("tab").draw()
        for key in [key for key in game.scene.tabs if key != "model"]:  # its checks finish when they will
            game.scene.show_tab(key)
            for _ in range(2):
                fidget(game.draw(), chance)


@pytest.mark.parametrize(("size", "preferences"), _LOOKS)
@pytest.mark.parametrize("entry", ["Campaign", "Classroom", "Help", "Tug of war", "Matched force"])
def test_the_menus_leave_no_trace(entry, size, preferences):
    chance = random.Random(2)
    with screens.opened("title", size, **preferences) as game:
        game.draw().scene.focus.controls[entry].press()
        for _ in range(4):
            fidget(game.draw(), chance)


@pytest.mark.parametrize("size", [(1024, 600), (1920, 1080)])
@pytest.mark.parametrize("tab", ["forces", "log"])
def test_a_drag_along_the_timeline_leaves_no_trace(tab, size):
    with screens.opened("delivery:midway", size) as game:
        game.press("tab").draw().scene.show_tab(tab)
        for share in (1, 0.7, 0.4, 0.2, 0, 0.5):
            timeline = game.draw().scene.focus.controls[TIMELINE]
            timeline.drag((round(timeline.rect.width * share), 9), False)
        assert_as_if_painted_whole(game)


def test_an_unchanged_card_is_not_painted_again():
    with screens.opened("delivery:midway", (1280, 720)) as game:
        game.press("tab").draw()
        game.scene.show_tab("graphs")
        graph = next(c for id, c in game.draw().draw().scene.focus.controls.items() if id.startswith("graph:"))
        game.app.surface.set_at(graph.rect.center, "magenta")
        assert game.draw().app.surface.get_at(graph.rect.center) == pygame.Color("magenta")


def test_every_field_of_the_plan_shows_what_is_typed_in_it():
    with screens.opened("title", (1280, 720)) as game:
        game.draw().click("Classroom").draw()
        for id in [id for id, control in game.scene.focus.controls.items() if control.typed]:
            game.click(id).draw().type("77").draw().type("7")
            assert "777" in game.text, id
            assert "777" not in game.press("escape").text, id
