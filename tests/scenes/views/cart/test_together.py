"""What a crew of several sees and hears: the tutorial, each other, a crash and the countdown."""

import re
from itertools import combinations
from pathlib import Path

import pytest

import tests.sims.cart
from crewcart import catalog
from crewcart.cli.main import main
from scenes.play.result import ResultScene
from scenes.state.roster import Roster, Seat
from scenes.views.cart import view
from tests.scenes.test_clear_view import KEY_NAMES
from tests.sims.cart.playing import CREWS, pushed
from ui.audio.sound import Sound

REACTIONS = {"quick": (0.25,) * 4, "slow": (0.8,) * 4, "mixed": (0.3, 0.9, 0.5, 0.7)}  # seconds, by seat


def keys_asked_of(game, seat, line):
    """The first key that the line names: by its cap, whoever's that is, or as "your left key"."""
    caps = game.session.roster.labels(seat, game.app.keyboard)
    if asked := re.search(r"(?:tap|hold) (?:your (\w+) key|(\S+))", line, re.IGNORECASE):
        return [key for key, cap in caps.items() if key == asked[1] or cap == asked[2]]
    return []


@pytest.mark.parametrize("reactions", REACTIONS.values(), ids=REACTIONS)
@pytest.mark.parametrize("crew", CREWS)
def test_a_crew_that_obeys_the_tutorial_literally_reaches_the_dock(game, crew, reactions):
    sim = game.play("first-steps", crew=crew).session.sim
    due, read = [], None
    for frame in range(60 * 30):
        if sim.finished:
            break
        if read != sim.state.prompt:
            read, line = sim.state.prompt, game.text.partition("Everyone: ")[2]
            for seat in range(1, crew + 1):
                at = frame + round(60 * reactions[seat - 1])
                for key in keys_asked_of(game, seat, line):
                    if key == "grip":  # each walks back beside the cart, once they have landed
                        due.append((at + 60, seat, "beside", True))
                    else:
                        due += [(at, seat, key, True), (at + (12 if line.startswith("hold") else 3), seat, key, False)]
        for _, seat, key, down in [each for each in due if each[0] == frame]:
            if key == "beside":
                due += go_and_grip(game, seat, frame)
            else:
                game.key(KEY_NAMES[seat][key], down)
        game.wait(1 / 60)
    assert sim.outcome == "delivered"
    assert all(player.impulse > 10 for player in sim.state.players)


def go_and_grip(game, seat, frame):
    state = game.session.sim.state
    offset = state.carts[0].x - state.players[seat - 1].x
    if abs(offset) < 2.8:
        return [(frame + 1, seat, "grip", True), (frame + 4, seat, "grip", False)]
    key = "right" if offset > 0 else "left"
    return [(frame + 1, seat, key, True), (frame + 8, seat, key, False), (frame + 16, seat, "beside", True)]


def test_each_player_sees_their_own_key_for_a_prompt_until_they_have_obeyed(game):
    text = game.play("first-steps", crew=3).press("e", "/", "o").text
    assert "Everyone: tap your right key once" in text and "●1 D Push" in text and "■3 L Push" in text
    text = game.press("d").wait(0.2).text
    assert "Everyone: tap your right key once" in text and "●1 D" not in text and "■3 L Push" in text


@pytest.mark.parametrize("level", ["delivery", "tunnel", "two-carts"])
def test_advice_names_a_key_by_its_cap_only_if_everyone_has_that_key(game, level):
    assert "your grip key" in game.play(level, crew=2).text
    assert "your grip key" not in game.play(level, Roster([Seat(keys=1), Seat(bot=True)]), crew=2).text


@pytest.mark.parametrize(
    ("level", "start", "key", "room"),
    [
        ("tunnel", (9, 0), "right", (9, 12)),
        ("tunnel", (-1, 0), "left", (-9, 2)),
        ("tunnel", (6, 0), "left", (5, 9)),
        ("tunnel", (8.4, 3.4), "grip", (8.2, 12)),
        ("delivery", (4, 1.4), "down", (3.2, 4.8)),
    ],
    ids=["a tunnel's wall", "the yard's end", "the cart's side", "a walkway's end", "on the cart"],
)
def test_players_on_one_spot_are_drawn_side_by_side(game, monkeypatch, level, start, key, room):
    drawn = []
    monkeypatch.setattr(view, "draw_crew", lambda lens, sim, places, actors: drawn.append(places.players))
    players = game.play(level, crew=4).session.sim.state.players
    for player in players:
        player.x, player.y = start
        game.key(KEY_NAMES[player.seat][key])
    game.wait(1.5)
    for _ in range(4):
        game.wait(0.1).app.draw()
    assert len({player.x for player in players}) == 1
    assert all(room[0] <= x <= room[1] for x, _ in drawn[-1])
    assert min(abs(one[0] - other[0]) for one, other in combinations(drawn[-1], 2)) > 0.29


def test_the_card_says_that_a_crash_cost_the_medals_and_the_run_sets_no_record(game):
    setup = catalog.setup("delivery")
    game.play("delivery").session.switch_to(pushed(setup, {0: 10, 5.5: -10, 6.725: 10, 7.95: 0}, 8.5))
    assert isinstance(game.wait(3).scene, ResultScene)
    assert game.text.count("No medal") == 3 and "costs the medals" in game.text
    assert game.session.attempts.record(setup.level) is None


def shown(game):
    game.app.draw()
    return max(game.app.last_painter.texts, key=lambda text: text.rect.height).text


@pytest.mark.parametrize("key", ["a", "space"])
def test_a_tug_of_war_counts_down_aloud_and_nobody_can_jump_the_start(game, monkeypatch, key):
    heard = []
    monkeypatch.setattr(Sound, "play", lambda self, effect, loudness=1: heard.append(effect))
    sim = game.play("tug-of-war", crew=2).press(key).key("right").session.sim
    for number in "321":
        assert shown(game.wait(0.5)) == number
        assert (sim.time, sim.applied(0)) == (0, 0)
        game.wait(0.5)
    assert shown(game.wait(0.1)) == "Pull!"
    assert [effect for effect in heard if effect in ("tick", "gate")] == ["tick", "tick", "tick", "gate"]
    assert [player.force for player in sim.state.players] == [0, 10]  # only a key that was still down
    assert shown(game.wait(1)) != "Pull!"


def test_a_pause_holds_the_countdown_and_a_retry_ends_it(game):
    game.play("tug-of-war", crew=2).press("a").wait(1.5).press("space").wait(5)
    assert shown(game) == "2" and shown(game.press("space").wait(1)) == "1"
    assert game.press("backspace").wait(5).session.sim.waiting


def test_a_plan_and_a_released_recording_of_a_tug_of_war_have_no_countdown(capsys):
    assert pushed(catalog.setup("tug-of-war", {"crew": 2}), {0: 10}, 0.5).sim.state.carts[0].v > 0
    recording = Path(tests.sims.cart.__path__[0]) / "tug-of-war-format-1.json"
    assert main(["replay", str(recording), "--json"], None) == 0
    out, err = capsys.readouterr()
    assert '"delivered"' in out and "10.4916" in out and not err
