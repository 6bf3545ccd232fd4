"""The game as people start it, with keys that come through the X server."""

import signal

import pandas as pd
import pygame
import pytest

from tests.window.display import wait_for


def exported_log(window, holds):
    """Press F2 until the newest log is as wanted: a busy machine runs the game slower than the clock."""

    def newest():
        count = len(window.exports("*.csv"))
        window.press("F2")
        wait_for(lambda: len(window.exports("*.csv")) > count, "an export")
        log = pd.read_csv(max(window.exports("*.csv"), key=lambda path: path.stat().st_mtime_ns))
        return [log] if holds(log) else None

    return wait_for(newest, "the log")[0]


def pushes_with(newtons):
    return lambda log: list(log["Net force (N)"].iloc[-3:]) == [newtons] * 3


def test_grip_push_inspect_and_export(real_window):
    with real_window("play", "delivery", "--set", "crew=2") as window:
        window.press("F10", "e", "slash", "d", "Right", "space")
        exported_log(window, pushes_with(10))
        window.press("Return", "F12")
        (picture,) = wait_for(lambda: window.exports("*.png"), "the picture")
        log = exported_log(window, lambda log: True)
        assert len(exported_log(window, lambda log: True)) == len(log), "Inspect must freeze play"
    assert list(log.columns[:3]) == ["Time (s)", "Position (m)", "Velocity (m/s)"]
    assert set(log["Acceleration (m/s^2)"].iloc[1:]) == {1}
    assert list(log["Position (m)"]) == pytest.approx(list(4 + log["Time (s)"] ** 2 / 2), abs=1e-9)
    assert pygame.image.load(picture).size == (1280, 720)
    assert window.errors == ""


def test_keys_keep_their_places_on_a_french_keyboard_and_the_numpad_ignores_numlock(real_window):
    with real_window("play", "delivery", "--set", "crew=4", layout="fr") as window:
        window.press("e", "z", "d")  # Z stands where W does, and steps the strength to 10 N
        window.press(90, 85)  # the X key codes of numpad 0 and 6
        exported_log(window, pushes_with(15))
        window.press("Num_Lock", 84)
        assert exported_log(window, pushes_with(10))["Net force (N)"].max() == 15


def test_a_termination_signal_saves_the_run(real_window):
    with real_window() as window:
        window.press("Down", "Return", "e", "space", "e", "d")
        exported_log(window, pushes_with(5))
        window.press("s", "s", "s")
        window.game.send_signal(signal.SIGTERM)
        assert window.game.wait(60) == 128 + signal.SIGTERM
        assert len(list(window.home.glob("work/attempt-*.json"))) == 1
    assert "Traceback" not in window.errors


def test_the_display_ending_saves_the_run(real_window):
    with real_window("play", "delivery") as window:
        window.press("e", "d")
        exported_log(window, pushes_with(5))
        window.press("s", "s", "s")
        window.display.close()
        assert window.game.wait(60) == 1
        assert len(list(window.home.glob("work/attempt-*.json"))) == 1
