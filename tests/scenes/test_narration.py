"""Play for those who cannot see it: what is announced, and the sound of the motion."""

import re
from pathlib import Path

import pygame
import pytest

import crewcart
from scenes.views.cart.view import CartView
from scenes.views.events import NAMES
from scenes.views.view import News
from ui.input.keys import Keyboard

FRAME = 1 / 60


def hear(game, seconds=FRAME):
    """Without drawing."""
    game.wait(seconds)
    said = [text for text, _ in game.app.announcements]
    game.app.announcements.clear()
    return said


class Ear:
    """A player who gets nothing but announcements, and takes `lag` seconds to act on one."""

    def __init__(self, game, lag):
        self.game, self.lag, self.heard = game, lag, []

    def until(self, pattern, *keys):
        for _ in range(60 * 30):
            self.heard += (said := hear(self.game))
            if found := re.search(pattern, " ".join(said)):
                self.game.wait(self.lag).press(*keys)
                return found
        raise AssertionError(f"never heard {pattern!r}, only {self.heard}")

    def stop(self, key):
        self.until("Brake now", key)
        self.until("Off now", "s")


@pytest.mark.parametrize("lag", [0, 0.3])
def test_first_delivery_is_won_by_ear(game, lag):
    ear = Ear(game.listen().play("delivery"), lag)
    ear.until("Grip it with E", "e")
    ear.until("Gripping", "d")
    ear.until(r"\+[12]\.[5-9] m/s|\+2\.\d m/s", "s")
    ear.until("Brake to the left in 3")
    ear.stop("a")
    if lag:  # too slow for the last touch at 5 N
        ear.until("step your strength down with W")
        while ear.game.press("w") and ear.until(r"Strength (\d+) N")[1] != "1":
            pass
        for _ in range(3):
            state = " ".join(hear(game.press("r")))
            if "holding" in state or game.session.run.finished:
                break
            toward_left = re.search(r"dock: [\d.]+ m left", state) or (
                "on the dock" in state and "moving left" in state
            )
            if "on the dock" not in state:
                game.press("a" if toward_left else "d")
            ear.stop("d" if toward_left else "a")
    ear.until("Delivered")
    assert len(ear.heard) <= game.session.sim.time + 10


def test_news_that_never_stops_is_rationed_and_only_the_newest_is_said(game, monkeypatch):
    for urgent, most in ((False, 11), (True, 16)):
        monkeypatch.setattr(CartView, "news", lambda view, u=urgent: [News("t", view.sim.tick, f"#{view.sim.tick}", u)])
        hear(game.listen().play("delivery").press("space"))
        told = [(said, game.session.sim.tick) for _ in range(600) for said in hear(game) if "#" in said]
        assert 3 <= len(told) <= most
        assert all(f"#{tick}" in said for said, tick in told)


def test_news_that_is_over_before_its_turn_is_dropped(game, monkeypatch):
    monkeypatch.setattr(CartView, "news", lambda view: [News("t", 0, "Fleeting")] * (5 < view.sim.tick < 20))
    assert "Fleeting" not in " ".join(hear(game.listen().play("delivery").press("space"), 9))


def test_pause_hints_and_retry_are_told(game):
    hear(game.listen().play("delivery").press("space"), 12)
    assert "Paused." in hear(game.press("space"), 7)
    assert hear(game.press("f9"), 7)[0].startswith("Hint 1 of 5: Nothing slows")
    assert hear(game.press("backspace"), 7)[0].startswith("Back at 0.00 s.")


def test_one_key_reads_the_state_and_it_is_never_a_players(game):
    hear(game.listen().play("delivery"), 20)
    (state,) = hear(game.press("r"))
    assert all(fact in state for fact in ("at rest", "26.0 m", "12.0 s", "Player 1"))
    game.app.keyboard = Keyboard({"1.grip": pygame.KSCAN_R})
    assert hear(game.press("z")) == [state]
    assert state not in hear(game.press("r")) and game.session.sim.state.players[0].gripping


def test_no_view_is_asked_while_nobody_listens_and_the_preference_is_off(game, monkeypatch):
    for name in ("news", "tell", "motion", "describe"):
        monkeypatch.setattr(CartView, name, lambda *_: pytest.fail("it was asked"))
    game.play("delivery").press("e", "d", "r").wait(6).draw()
    assert [event.kind for event in game.session.run.events] == ["gate"]


def test_sound_follows_the_velocity_and_cues_the_braking_point_and_the_dock(new_game, monkeypatch):
    game = new_game(motion_sound=True).play("delivery")
    pitches, cues = {}, []
    monkeypatch.setattr(
        game.app.sound, "hum", lambda _, __, hertz, ___: pitches.setdefault(game.session.sim.tick, hertz)
    )
    monkeypatch.setattr(game.app.sound, "play", lambda name, *_: cues.append((name, game.session.sim.time)))
    game.press("e").wait(1)
    assert not pitches  # rest is silent
    game.press("d").wait(2 - FRAME).press("s").wait(12.1)
    assert pitches[120] / pitches[60] == pytest.approx(pitches[180] / pitches[120]) and pitches[120] > pitches[60] > 440
    assert pitches[600] == pitches[1200]
    names, times = zip(*(cue for cue in cues if cue[0] != "gate"), strict=True)
    assert names == ("count", "count", "count", "braking point", "on the dock")
    # Braking at 13 s would stop it dead center. The cue comes early by 70% of the dock's 0.25 m, at 2 m/s.
    assert times == pytest.approx([9.9125, 10.9125, 11.9125, 12.9125, 13.875], abs=FRAME + 1e-9)


def test_every_event_that_a_simulation_reports_has_a_name_to_translate():
    sources = " ".join(path.read_text("utf-8") for path in (Path(crewcart.__file__).parent / "sims").rglob("*.py"))
    kinds = set(re.findall(r'(?:emit|report|Offer)\(\s*"(\w+)"', sources))
    assert len(kinds) > 30 and kinds - NAMES.keys() == set()
