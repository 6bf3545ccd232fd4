import ast
from itertools import combinations
from pathlib import Path

import pygame
import pytest

import scenes.views.cart
from crewcart.core.forces import Force, FreeBody
from crewcart.sims.cart.goals import Signal
from scenes.views.cart.arrows import force_card, force_lines
from scenes.views.cart.backdrops import draw_backdrop
from scenes.views.cart.badges import name_tag, spread
from scenes.views.cart.captions import signal_colors
from scenes.views.cart.crew import Actor
from scenes.views.cart.scenery import TILE
from ui import theme
from ui.draw import fonts
from ui.painter import Painter, Style


def body(*forces):
    return FreeBody("Cart", 10, (*forces, Force("Weight", "weight", 0, -98), Force("Normal", "normal", 0, 98)))


def push(seat, newtons):
    return Force(f"Player {seat}", "player", newtons, seat=seat, note="Push")


def painter(size=(400, 300), **style):
    return Painter(pygame.Surface(size), Style(**style))


def luminance(color):
    red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in color[:3])
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    low, high = sorted((luminance(one), luminance(other)))
    return (high + 0.05) / (low + 0.05)


def test_the_listed_forces_add_up_to_the_net_force():
    rough = body(push(1, 5), push(2, 5), Force("Friction", "friction", -10))
    assert [line.text for line in force_lines(rough, False)] == ["Crew +10 N", "Friction −10 N", "Net force 0 N"]
    assert [line.newtons for line in force_lines(rough, True)] == [5, 5, -10, 0]
    assert [line.text for line in force_lines(body(push(1, 5)), False)] == ["Net force +5 N"]


def test_a_small_net_force_is_never_shown_as_zero():
    assert force_lines(body(push(1, 5), push(2, -4.999)), False)[-1].text == "Net force +0.001 N"
    assert "≈" in force_lines(body(push(1, 1), push(2, -0.999999)), False)[-1].text


@pytest.mark.parametrize("newtons", [5, 10, -10])
def test_an_arrow_is_to_scale(newtons):
    image, axis = force_card(painter(), body(push(1, newtons)), 8, players=True)
    (arrow,) = pygame.mask.from_threshold(image, theme.SEAT_COLORS[1], (9, 9, 9)).get_bounding_rects()
    assert (arrow.left, arrow.right) == pytest.approx(sorted((axis, axis + 8 * newtons)), abs=2)


@pytest.mark.parametrize("left", [0, 100, 245])
def test_labels_slide_apart_in_their_order_and_stay_in_their_room(left):
    rects, room = [pygame.Rect(left + offset, 0, 40, 20) for offset in (0, 5, 10, 15)], pygame.Rect(0, 0, 300, 20)
    spread(rects, 2, room)
    assert all(map(room.contains, rects))
    assert not any(one.colliderect(other) for one, other in combinations(rects, 2))
    assert rects == sorted(rects, key=lambda rect: rect.x)


def test_gates_and_players_differ_in_grayscale():
    opened, closing, closed = (signal_colors(Signal(*state)) for state in ((True, 9), (True, 1), (False, 5)))
    assert min(contrast(opened[0], closed[0]), contrast(closing[0], closed[0])) > 3
    assert min(contrast(*colors) for colors in (opened, closing, closed)) > 4.5
    marks = [pygame.mask.from_threshold(name_tag(Style(), seat, False), theme.WHITE, (40,) * 3) for seat in range(1, 5)]
    for one, other in combinations(marks, 2):
        assert one.count() + other.count() - 2 * one.overlap_area(other, (0, 0)) > 20


def test_a_push_leans_in_and_a_pull_leans_back():
    actor = Actor(1)
    for pose, way in (("push", 1), ("pull", -1)):
        actor.animate(pose, 0, 1.0, frozen=True)
        assert actor.stance.lean * way > 15


@pytest.mark.parametrize("name", ["harbor", "canyon", "night"])
def test_a_backdrop_drifts_and_is_plain_in_high_contrast(name):
    def picture(x, **style):
        ui = painter((TILE // 4, 150), scale=0.25, **style)
        draw_backdrop(ui, ui.surface.get_rect(), name, x)
        return pygame.image.tobytes(ui.surface, "RGB")

    assert picture(0) != picture(5)
    assert set(picture(5, high_contrast=True)) == {255}


def test_the_font_has_every_symbol_that_is_written():
    def picture(letter):
        return pygame.image.tobytes(fonts.font(20, True).render(letter, True, theme.INK), "RGBA")

    trees = [ast.parse(path.read_text("utf-8")) for path in Path(scenes.views.cart.__file__).parent.glob("*.py")]
    text = "".join(str(node.value) for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant))
    assert [letter for letter in set(text) if not letter.isascii() and picture(letter) == picture("一")] == []
