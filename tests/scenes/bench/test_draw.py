import re

import pygame
import pytest

from crewcart import catalog
from crewcart.bench.drawing.arrows import MOST_ARROWS
from crewcart.core.run import play
from scenes.kit import routes

FITS = "Your diagram fits this moment."


def draw_tab(game, level="lab", **settings):
    run = play(catalog.setup(level, settings), seconds=1)
    return game.open(routes.Bench(game.app.workspace.session_of(run), "draw"))


def drag(game, start, end, touch=False):
    """Offsets from the middle of the board, in pixels."""
    middle = pygame.Vector2(game.draw().scene.focus.controls["draw:board"].rect.center)
    mouse = pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP
    finger = pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP
    for kind, offset in zip(finger if touch else mouse, (start, end, end), strict=True):
        (x, y), (width, height) = middle + offset, game.app.surface.size
        fields = {"touch_id": 1, "finger_id": 1, "x": x / width, "y": y / height}
        game.send(kind, **(fields if touch else {"pos": (round(x), round(y)), "button": 1})).draw()
    return game


@pytest.mark.parametrize("touch", [False, True])
def test_arrows_are_dragged_out_of_the_body_and_moved_by_their_heads(game, touch):
    draw_tab(game, force=0, v0=2)
    drag(game, (0, 0), (6, 120), touch).click("draw:kind:weight").click("draw:source:earth")
    assert "A force is missing." in game.click("draw:check").text
    drag(game, (0, 0), (90, 0), touch).click("draw:kind:normal").click("draw:source:ground")
    assert "Arrow 2 points the wrong way." in game.click("draw:check").text
    assert "Changed since this check" in drag(game, (90, 0), (-4, -120), touch).text
    assert FITS in game.click("draw:check").text


def test_a_whole_diagram_is_drawn_checked_and_run_by_keyboard(game):
    draw_tab(game, force=0, v0=2).press(*"akedd", *"akkeed", *"akkkkeeeedddd", "s", "c")
    assert "Arrow 3 is a “force of motion”." in game.text
    assert game.press("g").draw().scene.focus.controls["draw:race"].value == "The ghost ends up further right."
    assert FITS in game.press("delete", "c").text
    assert game.press("g").draw().scene.focus.controls["draw:race"].value == "The ghost keeps beside the real one."


def test_arrows_outlast_scrubbing_closing_and_a_slip_on_clear_but_the_verdict_stays_with_its_moment(game):
    session = draw_tab(game).press(*"akc").session
    assert "not finished" in game.text
    assert "not finished" not in game.press("home").text
    assert "1 Weight" not in game.open(routes.Bench(session, "draw")).click("Clear").text
    assert "1 Weight" in game.click("Undo clear").text
    assert len(game.press(*"a" * 20).scene.tab.sketch.drawing) == MOST_ARROWS


@pytest.mark.parametrize("level", ["delivery", "two-carts", "lab", "offroad", "first-load", "load-lab"])
def test_draw_is_the_last_tab_and_shows_no_force_mass_or_acceleration(game, level):
    draw_tab(game, level).press(*"akec")
    assert list(game.scene.tabs)[-2:] == ["model", "draw"]
    assert all(control.name for control in game.scene.controls)
    said = " ".join([game.text, game.press("g").text, *(str(control.value) for control in game.scene.controls)])
    assert not re.search(r"\d (N|kg|m/s)\b", said)
    assert "export" not in game.press("f3").text.lower()


def test_each_body_has_its_own_drawing(game):
    draw_tab(game, "first-load").press(*"ak")
    assert "1 Weight" not in game.click("body:1").text
    assert "1 Weight" in game.click("body:0").text


def test_a_simulation_that_gives_no_velocity_has_no_draw_tab(game):
    assert "draw" not in draw_tab(game, "ride").scene.tabs


def test_a_check_moves_no_control(game):
    game.play("lab").press("return").scene.show_tab("draw")

    def places():
        return {control.id: control.rect for control in game.draw().scene.controls if control.press}

    game.press("a")
    before = places()
    game.press("c")
    assert "is not finished" in game.text and places() == before
