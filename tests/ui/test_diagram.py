import math
from itertools import combinations, pairwise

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


def test_every_push_is_on_the_body_in_its_own_lane_and_the_sum_is_apart(arrows):
    bodies = []
    shown = texts(cart(5, 5, 5, 5), draw_body=lambda ui, center, meter: bodies.append((center, meter)))
    (x, y), meter = bodies[0]
    tails = [arrows[theme.SEAT_COLORS[seat]][0] for seat in (1, 2, 3, 4)]
    assert all(tail.x == x and abs(tail.y - y) < meter / 2 for tail in tails)
    assert all(lower.y - upper.y > 14 for upper, lower in pairwise(tails))
    assert arrows[theme.INK][0].y > y + meter and {"Player 4: 5 N", "Net +20 N"} <= shown.keys()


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


def test_two_scales_are_stated_with_their_true_ratio(arrows):
    (note,) = (text for text in texts(cart(10)) if text.startswith("Two scales"))
    ratio = arrows[theme.BLUE][1].length() / arrows[theme.MUTED][1].length() / (10 / 98)
    assert f"{round(ratio)} times" in note and ratio == approx(round(ratio))
    assert "All arrows share one scale." in texts(cart(10), one_scale=True)
    assert arrows[theme.BLUE][1].length() / arrows[theme.MUTED][1].length() == approx(10 / 98)


def test_peers_share_their_scales(arrows):
    light = cart(5)
    heavy = FreeBody(
        "Heavy", 30, (Force("Rope", "applied", 10), Force("Other", "drive"), *(f._replace(y=3 * f.y) for f in SUPPORT))
    )
    lengths = []
    for body, peer in ((light, heavy), (heavy, light)):
        texts(body, peers=[(peer, None)])
        lengths.append([arrows[color][1].length() for color in (theme.MUTED, theme.BLUE)])
    assert [large / small for small, large in zip(*lengths, strict=True)] == approx([3, 2])


def on_slope(degrees, *others):
    angle = math.radians(degrees)
    weight = Force("Weight", "weight", -98 * math.sin(angle), -98 * math.cos(angle))
    return FreeBody("Cart", 10, (weight, Force("Normal", "normal", y=-weight.y), *others), angle)


def test_on_a_slope_the_weight_points_straight_down_and_the_sum_down_the_slope(arrows):
    assert {"Weight 98.00 N", "Weight, part along"} <= texts(on_slope(20)).keys()
    turns = [
        arrows[color][1].angle_to(way)
        for color, way in ((theme.PURPLE, (0, -1)), (theme.MUTED, (0, 1)), (theme.INK, (-1, 0)))
    ]
    assert turns == approx([20, 0, 20], abs=1e-6)


@pytest.mark.parametrize("degrees", [0, 2, 30])
@pytest.mark.parametrize("one_scale", [False, True])
def test_the_arrows_of_balanced_forces_add_up_to_nothing(monkeypatch, degrees, one_scale):
    drawn = []
    monkeypatch.setattr(
        shapes, "arrow", lambda surface, color, start, end, *_, **__: drawn.append(Vector2(end) - start)
    )
    push = Force("Player 1", "player", 98 * math.sin(math.radians(degrees)) + 3, seat=1)
    texts(on_slope(degrees, push, Force("Friction", "friction", -3)), one_scale=one_scale)
    assert len(drawn) >= 4 and sum(drawn, Vector2()).length() < 1e-6


def test_a_force_that_has_just_changed_says_from_what():
    assert {"Just changed", "was +5 N", "was +7 N"} <= texts(cart(0, 2), before=cart(5, 2)).keys()
    assert not any(text.startswith(("Just", "was")) for text in texts(cart(5, 2), before=cart(5, 2)))
    pressed = FreeBody("Cart", 10, (*cart(5).forces, Force("Bumper", "contact", -5)))
    assert {"Bumper", "was −5 N"} <= texts(cart(0), before=pressed).keys()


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
