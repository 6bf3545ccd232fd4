"""What a screen reader says of Freight, the night shift and the load lab."""

import pytest

from crewcart import catalog
from crewcart.core.rehearsal import rehearse
from crewcart.sims.freight.shift import code_of
from scenes.views.freight import narration
from scenes.views.load.narration import item_news
from tests.freight.by_ear import ByEar
from tests.scenes.views.freight.test_freight_endings import cake_lost, ended
from tests.sims.freight.yard import Yard, setup_of


def test_a_player_who_only_hears_fetches_from_upstairs_and_delivers():
    setup = setup_of({"kind": "goods", "items": ["china"], "shelf": True}, time=120)
    assert rehearse(setup, ByEar(), 120).sim.metrics()["stars"] == 3


def test_a_hard_push_is_heard_as_the_cake_slips_and_breaks(game):
    game.listen().play("wedding-cake").wait(20)
    opening = " ".join(game.heard())
    assert "On the bed: Crate, Cake." in opening and "E takes a handle or an item." in opening
    heard = " ".join(game.press("e", *"dddd").wait(4).heard())
    assert "Slipping: " in heard and "Broke: Cake 1." in heard


def test_the_sound_counts_down_to_the_braking_point_and_stops_once_the_brake_is_on():
    yard = Yard().roll(20, 3).tap("grip")
    before = narration.motion(yard.sim).brake_in
    assert before > 1 and narration.motion(yard.wait(1).sim).brake_in < before
    assert narration.motion(yard.tap("down").sim).brake_in is None


def test_a_shift_tells_its_code_and_what_lies_ahead(game):
    game.listen().play("shift", seed=2024, route=5).wait(30)
    heard = " ".join(game.heard())
    assert code_of(2024) in heard and "Route 5 of 5" in heard and "Timed gate: 15 m ahead." in heard


def test_the_ending_is_read_with_its_diagram_its_stars_and_its_titles(game):
    ended(game.listen(), cake_lost())
    sim = game.scene.sim
    assert sim.mishap_sentence in " ".join(game.heard())
    assert "Weight: 49 N down" in [node.name for node in game.nodes]
    assert f"of 3 stars, and a score of {sim.score.points}." in " ".join(game.press("space").heard())
    assert any(node.name.startswith(f"Player 1: {sim.titles[0].title}.") for node in game.nodes)


def test_a_bodys_surroundings_name_what_touches_and_holds_it():
    yard = Yard(load=[[], [], ["crate", "china"]]).tap("grip").wait(0.2)
    assert narration.surroundings(yard.sim, 0) == "In contact with: Ground, Crate. Held by: Player 1."
    assert narration.surroundings(yard.sim, 1) == "In contact with: Cart, China."


@pytest.mark.parametrize(
    ("settings", "state"),
    [
        ({"force": 300}, "stays"),
        ({"force": 600}, "slides"),
        ({"mu": 0}, "slides"),
        ({"mu": 0.8, "item_height": 3}, "tips"),
        ({"item": "barrel"}, "rolls"),
    ],
)
def test_the_load_lab_tells_what_its_item_does(settings, state):
    assert item_news(rehearse(catalog.setup("load-lab", settings), lambda _: (), 0.7).sim).state == state
