"""A short game in the Windows build's real window. Run it on Linux, and give it Wine and python.exe."""

import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager

import pygame
import pytest

from tests.driver import Driver
from tests.window.display import GAME, RealWindow, wait_for
from tests.window.test_real_window import exported_log, pushes_with

WINE, PYTHON = sys.argv[1:3]


def wine(*arguments):
    subprocess.run([WINE, *arguments], check=True, stdout=subprocess.DEVNULL)


@contextmanager
def windows_window(*arguments, dots_per_inch=96):
    wine(
        "reg",
        "add",
        r"HKCU\Control Panel\Desktop",
        "/f",
        "/v",
        "LogPixels",
        "/t",
        "REG_DWORD",
        "/d",
        str(dots_per_inch),
    )
    subprocess.run(["wineserver", "--wait"], check=True)  # Wine keeps to one display, and one scale, until it stops
    command = ["env", "--unset=SDL_WINDOWS_DPI_SCALING", "SDL_VIDEODRIVER=windows", WINE, PYTHON, str(GAME)]
    with (
        tempfile.TemporaryDirectory(" Łucja") as home,
        RealWindow(home, *arguments, size=(2560, 1440), fills=False, command=command) as window,
    ):
        try:
            yield window
            assert window.game.poll() is None, window.game.stderr.read()
        finally:
            subprocess.run(["wineserver", "--kill"], check=False)  # its helpers hold the game's pipes open
        complaints = window.game.stderr.read()
        assert "crewcart:" not in complaints and "panicked" not in complaints, complaints  # AccessKit must start too


def picture(window):
    window.press("F12")
    (path,) = wait_for(lambda: window.exports("*.png"), "the picture")
    image = pygame.image.load(path)
    path.unlink()
    return image


def log_of_a_short_push(window):
    """The game stays paused while it exports: under Wine, the first export takes longer than the way to the gate."""

    def go_on():
        window.xdotool("key", "space", "sleep", 1, "key", "space")
        log = exported_log(window, lambda log: True)
        return [log] if len(log) > 4 else None

    return wait_for(go_on, "the cart to move")[0]


def second_players_pull(size):
    """Where that button lies in a picture of that size, by the same screen drawn here."""
    with closing(Driver(size)) as game:
        game.play("delivery", crew=2).press("f10", "e", "/", "d").draw()
        return game.scene.focus.controls["pad:2:right"].rect.center


def two_players_push_and_export():
    with windows_window("play", "delivery", "--set", "crew=2") as window:
        window.press("F10", "e", "slash", "d", "Right")
        log = log_of_a_short_push(window)
        assert pushes_with(10)(log)
        window.press("Return")
        assert picture(window).size == (1280, 720)
    assert list(log["Position (m)"]) == pytest.approx(list(4 + log["Time (s)"] ** 2 / 2), abs=1e-9)


def a_display_at_150_percent_is_sharp_and_takes_clicks():
    with windows_window("play", "delivery", "--set", "crew=2", dots_per_inch=144) as window:
        window.press("F10", "e", "slash", "d")
        assert picture(window).size == (1920, 1080)
        window.xdotool("mousemove", "--window", window.id, *second_players_pull((1920, 1080)), "sleep", 0.3, "click", 1)
        assert pushes_with(10)(log_of_a_short_push(window))
        window.press("alt+Return")
        wait_for(lambda: picture(window).size == window.size, "full screen")


if __name__ == "__main__":
    for scenario in (two_players_push_and_export, a_display_at_150_percent_is_sharp_and_takes_clicks):
        scenario()
        print(f"{scenario.__name__}: passed")
