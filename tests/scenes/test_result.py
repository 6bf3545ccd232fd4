import pytest

from crewcart import catalog
from scenes.play.result import ResultScene
from scenes.state.attempts import Attempts
from scenes.state.roster import Roster, Seat
from ui.audio.sound import Sound
from ui.audio.synth import EFFECTS


def first_steps(game, push):
    """At 0.5 m/s² for `push` seconds, then a coast, then as long a pull, the cart goes the 12 m to the dock."""
    coast = 12 / (0.5 * push) - push
    game.hold("d", 0.2).wait(0.3).press("e").hold("d", push).hold("s", coast).hold("a", push).press("s").wait(3)
    assert isinstance(game.scene, ResultScene) and game.scene.result.won
    return game


def curves(game):
    return [series.label for series in game.scene.graph.chart.series]


def test_a_win_is_held_against_the_best_of_the_others(game):
    assert "best" not in first_steps(game.play("first-steps"), 3).text.lower()
    assert "Your best yet, by 1.00 s" in first_steps(game.press("backspace"), 4).text
    assert curves(game) == ["Best other run", "This run", "That moment: 6.00 s"]
    assert "1.00 s behind your best" in first_steps(game.press("backspace"), 3).text
    assert "Level with your best" in first_steps(game.press("backspace"), 4).text


def test_the_campaign_screen_shows_the_best_time_and_medals(game):
    assert "won" not in game.open().click("Campaign").text
    ranks = [medal.rank for medal in first_steps(game.play("first-steps"), 3).scene.result.medals]
    assert "Next: The tunnel" in game.text
    text = game.open().click("Campaign").text
    assert f"1 of 10 won, {ranks.count(3)} gold" in text and "12.0 s" in text


def test_each_medal_is_kept_from_whichever_win_had_it():
    from crewcart.core.run import Run

    attempts, setup = Attempts(), catalog.setup("tunnel")
    attempts.note_win(Run(setup), 30, (3, 1, 2))
    attempts.note_win(Run(setup.changed({"crew": 2})), 40, (1, 3, 1))
    assert attempts.record(setup.level).ranks == (3, 3, 2)
    assert attempts.record(catalog.setup("finale").level) is None


def test_medals_arrive_one_by_one_and_then_the_card_rests(new_game, monkeypatch):
    heard = []
    monkeypatch.setattr(Sound, "play", lambda self, effect, loudness=1: heard.append(effect))
    game = first_steps(new_game(reduced_motion=False).play("first-steps"), 3)
    assert game.scene.animating
    assert not game.wait(1).scene.animating
    assert heard[-3:] == [("", "bronze", "silver", "gold")[medal.rank] for medal in game.scene.result.medals]
    assert set(heard) <= set(EFFECTS)


@pytest.mark.parametrize(("level", "key"), [("two-carts", "v_2"), ("match-the-graph", "target_v")])
def test_the_graph_has_the_curve_that_the_level_is_about(game, level, key):
    game.play(level).scene.show_me()
    while not isinstance(game.scene, ResultScene):
        game.wait(2)
    assert next(channel.label for channel in game.session.run.channels if channel.key == key) in curves(game)


def test_a_run_that_never_began_has_no_graph_and_no_shares(game):
    game.play("delivery", crew=2).hold("right", 4).wait(2)
    assert isinstance(game.scene, ResultScene) and game.scene.graph is None and "share" not in game.text


def test_a_tug_of_war_keeps_score_and_a_bots_win_is_a_loss(game):
    game.play("tug-of-war", Roster([Seat(keys=1), Seat(bot=True)]), crew=2)
    for rounds in (1, 2):
        game.hold("d", 3.1)
        while not isinstance(game.scene, ResultScene):
            game.wait(2)
        assert "The bot wins" in game.text and f"left 0, right {rounds}" in game.text and not game.scene.result.won
        game.press("space")
