import math
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import Surface, Vector2
from pytest import approx

from crewcart.core.forces import Force, FreeBody
from ui import shapes, theme
from ui.charts.diagram import Diagram
from ui.painter import Painter, Style

SUPPORT = (Force("Weight", "weight", y=-98), Force("Normal", "normal", y=98))


def cart(*pushes):
    crew = (Force(f"Player {seat}", "player", push, seat=seat) for seat, push in enumerate(pushes, 1))
    return FreeBody("Cart", 10, (*crew, *SUPPORT))


def texts(body, **options):
    ui = Painter(Surface((700, 500)), Style())
    Diagram("d", body, **options).draw(ui, ui.surface.get_rect())
    return {drawn.text: drawn.rect for drawn in ui.texts}


@pytest.fixture
def arrows(monkeypatch):
    """Each arrow drawn, by its color: the tail, the vector, and whether it is dashed."""
    found = {}

    def note(surface, color, start, end, width, dashed=False, halo=None):
        found[color] = Vector2(start), Vector2(end) - start, dashed

    monkeypatch.setattr(shapes, "arrow", note)
    return found


def test_arrows_are_to_scale_and_only_the_sum_is_dashed(arrows):
    texts(cart(10, -2))
    one, two, total = (arrows[color] for color in (theme.BLUE, theme.ORANGE, theme.INK))
    assert (two[1].x / one[1].x, total[1].x / one[1].x) == approx((-0.2, 0.8))
    assert (one[2], two[2], total[2]) == (False, False, True)


def test_weight_and_normal_start_at_the_center_of_mass(arrows):
    centers = []
    texts(cart(5), draw_body=lambda ui, center, scale: centers.append(center))
    weight, normal = arrows[theme.MUTED], arrows[theme.PURPLE]
    assert weight[0] == normal[0] == centers[0] and weight[1] == -normal[1]


def test_one_scale_serves_both_axes(arrows):
    assert sum("cale" in text for text in texts(cart(10))) == 2
    assert sum("cale" in text for text in texts(cart(10), one_scale=True)) == 1
    assert arrows[theme.BLUE][1].length() / arrows[theme.MUTED][1].length() == approx(10 / 98)


def test_on_a_slope_the_weight_points_straight_down(arrows):
    angle = math.radians(20)
    weight = Force("Weight", "weight", -98 * math.sin(angle), -98 * math.cos(angle))
    shown = texts(FreeBody("Cart", 10, (weight, Force("Normal", "normal", y=-weight.y)), angle))
    assert "Weight 98 N" in shown and "Weight, part along" in shown
    assert arrows[theme.PURPLE][1].angle_to((0, -1)) == approx(20)


@pytest.mark.parametrize(
    "pushes",
    [[Force("Player 1", "player", 40, seat=1)], [Force(f"Rope {number}", "applied", 5) for number in range(8)]],
)
@pytest.mark.parametrize("kind", ["friction", "contact"])
def test_balanced_forces_never_look_unbalanced_in_the_picture(pushes, kind):
    shown = texts(FreeBody("Cart", 10, (*pushes, Force("Holding", kind, -40), *SUPPORT)))
    assert "Holding" in shown and "Holding 40 N" not in shown


def test_a_vehicle_s_large_forces_are_on_its_picture():
    assert "Drive 60 N" in texts(
        FreeBody("Car", 10, (Force("Drive", "drive", 60), Force("Air", "drive", -1), *SUPPORT))
    )


def test_zero_is_listed_in_words_with_no_arrow(arrows):
    assert {"0 N", "ΣF = 0 N"} <= texts(cart(0, 1e-12)).keys()
    assert set(arrows) == {theme.MUTED, theme.PURPLE}


def test_a_player_keeps_their_row():
    assert texts(cart(0, 5))["Player 2"] == texts(cart(10, -1))["Player 2"]


@pytest.mark.parametrize(
    ("pushes", "expected"),
    [((0.6, 0.6), {"+0.6 N", "ΣF = +1.2 N"}), ((5, -4.999), {"ΣF = +0.001 N"}), ((1, -0.999999), {"ΣF ≈ 0 N"})],
)
def test_the_shown_parts_add_up(pushes, expected):
    assert expected <= texts(cart(*pushes)).keys()


newtons, places = st.floats(-1e6, 1e6), st.floats(-2, 2)


@given(st.lists(st.tuples(newtons, newtons, places, places), max_size=5), st.floats(-3, 3), st.sampled_from("xy"))
def test_labels_never_overlap(parts, angle, axis):
    forces = tuple(Force(f"F{n}", "drive", x, y, (across, up)) for n, (x, y, across, up) in enumerate(parts))
    boxes = texts(FreeBody("Car", None, forces, angle, axis, size=4)).values()
    assert not any(one.colliderect(other) for one, other in combinations(boxes, 2))
