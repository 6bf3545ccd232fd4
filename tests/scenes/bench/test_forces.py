"""The Forces tab and its PNG, on real runs."""

import re

import pytest
from pygame import Vector2

from crewcart import catalog
from crewcart.core.commands import Cue, set_command
from crewcart.core.run import play
from scenes.bench.pictures import diagram_surface
from scenes.kit import routes
from tests.sims.cart.playing import pushed
from ui import shapes, theme


def text_at(game, run, tick):
    game.open(routes.Bench(game.app.workspace.session_of(run), "forces"))
    game.scene.review.seek(tick)
    return game.text


def test_the_diagram_says_what_changed_for_as_long_as_the_log_shows_the_old_force(game):
    run = pushed(catalog.setup("delivery", {"gate": "off"}), {0: 5, 2: 0}, 16)
    changed = [tick for tick in (0, 239, 240, 245, 246) if "Just changed" in text_at(game, run, tick)]
    assert changed == [240, 245] and "was +5 N" in text_at(game, run, 240)
    (impact,) = (round(sample.time * 120) for sample in run.log if sample.flag == "impact")
    shown = text_at(game, run, impact)
    assert "Just after an impact" in shown and "Net 0 N" in shown
    assert game.scene.review.reach() == (5, 5)


def test_a_vehicle_s_diagram_marks_a_jump_but_not_a_steady_change(game):
    run = play(catalog.setup("offroad"), [Cue(240, set_command("speed", 8))], 3)
    assert [tick for tick in (6, 234, 240, 252) if "Just changed" in text_at(game, run, tick)] == [240]


def test_all_forces_on_the_tab_have_the_same_decimals(game):
    run = play(catalog.setup("lab", {"slope": 20, "mu_s": 0.3, "mu_k": 0.2, "force": 60}), seconds=1)
    forces = set(re.findall(r"\d+\.\d+(?= N)", text_at(game, run, 60)))
    assert forces == {"60.00", "73.67", "78.40", "14.73", "26.81", "18.45"}


def test_the_picture_of_two_carts_draws_their_weights_to_one_scale(game, monkeypatch):
    weights = []

    def note(surface, color, start, end, *_, **__):
        if color == theme.MUTED:
            weights.append(Vector2(start).distance_to(end))

    monkeypatch.setattr(shapes, "arrow", note)
    diagram_surface(play(catalog.setup("two-carts"), seconds=1), 60)
    assert weights[1] / weights[0] == pytest.approx(147 / 49)
