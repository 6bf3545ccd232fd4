"""What macOS, scaled displays, other keyboard layouts and tiling window managers send to the window."""

import pygame
import pytest

from scenes.kit.scene import Scene
from scenes.menus.levels import LevelsScene
from ui.draw.window import Window
from ui.widgets.fields import TextField


class OneField(Scene):
    text = "old"

    def paint(self, ui):
        field = TextField("name", self.text, lambda text: setattr(self, "text", text), name="Name")
        field.draw(ui, pygame.Rect(10, 10, 300, 40))


def strike(game, letter, place, mod=0):
    """The key that has that name on a US keyboard, on a layout that gives it `letter`."""
    return game.send(pygame.KEYDOWN, key=ord(letter), scancode=getattr(pygame, f"KSCAN_{place}"), mod=mod)


@pytest.mark.parametrize("mod", [pygame.KMOD_LCTRL, pygame.KMOD_LGUI], ids=["Ctrl", "Cmd"])
@pytest.mark.parametrize(
    ("select_all", "paste"),
    [(("a", "A"), ("v", "V")), (("ф", "A"), ("м", "V")), (("α", "A"), ("ω", "V")), (("a", "Q"), ("v", "PERIOD"))],
    ids=["US", "Russian", "Greek", "moved Latin letters"],
)
def test_select_all_and_paste_work_on_every_layout(game, monkeypatch, mod, select_all, paste):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "Łucja")
    game.show(OneField(game.app))
    strike(game, *select_all, mod)
    strike(game, "k", "V", mod)  # on a Dvorak keyboard this is Ctrl+K
    strike(game, *paste, mod).press("return")
    assert game.scene.text == "Łucja"


@pytest.fixture
def bench(game):
    return game.play("delivery").press("e", "d").wait(1).press("tab").draw()


def test_digits_pick_the_bench_tabs_on_a_czech_keyboard(bench):
    assert strike(bench, "š", "3").scene.tab.key == list(bench.scene.tabs)[2]


@pytest.mark.parametrize("mod", [pygame.KMOD_LCTRL, pygame.KMOD_LALT], ids=["Ctrl", "Option"])
def test_the_timeline_steps_by_one_tick_with_either_key(bench, mod):
    bench.scene.focus.move_to("timeline")
    before = bench.scene.review.wanted
    bench.key("left", mod=mod).key("left", mod=mod)
    assert bench.scene.review.wanted == before - 2


@pytest.mark.parametrize("level", [None, "delivery"])
def test_alt_enter_switches_full_screen_and_does_nothing_else(game, level):
    scene = (game.play(level) if level else game.open()).scene
    for expected in (True, False):
        game.key("return", mod=pygame.KMOD_LALT).key("return", down=False)
        assert game.app.full_screen is expected and game.scene is scene


@pytest.mark.parametrize("scale", [1.25, 2])
@pytest.mark.parametrize("pointer", ["mouse", "finger"])
def test_a_scaled_display_is_drawn_in_pixels_and_pointed_at_in_points(new_game, monkeypatch, scale, pointer):
    def levels_button():
        return next(drawn.rect for drawn in game.open().app.last_painter.texts if drawn.text == "Campaign")

    game = new_game((1280, 720))
    usual = levels_button()
    game.app.window.size = round(1280 * scale), round(720 * scale)
    monkeypatch.setattr(Window, "size", (1280, 720), raising=False)
    assert levels_button().height == pytest.approx(usual.height * scale, rel=0.1)
    if pointer == "mouse":
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            game.send(kind, pos=usual.center, button=1)
    else:
        for kind in (pygame.FINGERDOWN, pygame.FINGERUP):
            game.send(kind, touch_id=1, finger_id=1, x=usual.centerx / 1280, y=usual.centery / 720)
    assert isinstance(game.scene, LevelsScene) and "First steps" in game.text


@pytest.mark.parametrize("size", [(640, 1), (1, 480), (1, 1)])
@pytest.mark.parametrize("level", ["delivery", "offroad", "ugv", "ride", "drive"])
def test_a_window_forced_to_a_sliver_plays_on_and_recovers(game, size, level):
    window = game.play(level).app.window
    window.minimum_size, window.size = (1, 1), size
    for key in ("space", "tab", "escape"):
        game.press(key).draw()
        window.flip()
        assert window.get_surface().size == size
        assert window.get_surface().get_at((0, 0)) == game.app.surface.get_at((0, 0))
    window.size = 1280, 720
    assert game.draw().app.surface is window.get_surface() and game.app.surface.size == (1280, 720)
