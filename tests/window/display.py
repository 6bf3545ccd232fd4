"""The real window, on an X server of its own, played with xdotool."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from tests.window.server import virtual_display

GAME = Path(__file__).parents[2] / "game.py"


def wait_for(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return found


class RealWindow:
    """`with RealWindow(home, "play", "delivery") as window: window.press("e", "d")`. Keys go by X's names."""

    def __init__(
        self, home, *arguments, size=(1280, 720), fills=True, layout=None, command=(sys.executable, str(GAME))
    ):
        self.home = Path(home)
        self.command = [*command, *arguments]
        self.size = size  # of the display
        self.fills = fills
        self.layout = layout
        self.game = None

    def __enter__(self):
        with ExitStack() as stack:
            self.display = stack.enter_context(ExitStack())
            self.env = (
                os.environ | self.display.enter_context(virtual_display(self.size)) | {"CREWCART_HOME": str(self.home)}
            )
            stack.callback(self._stop)
            self._start()
            self._stack = stack.pop_all()
        return self

    def _start(self):
        if self.layout:
            subprocess.run(["setxkbmap", self.layout], env=self.env, check=True)
        self.game = subprocess.Popen(self.command, env=self.env, stderr=subprocess.PIPE, text=True)

        def window():
            assert self.game.poll() is None, self.game.stderr.read()
            return self.xdotool("search", "--onlyvisible", "--pid", self.game.pid, check=False).split()

        self.id = wait_for(window, "the window")[0]
        resize = ("windowsize", self.id, *self.size) if self.fills else ()
        self.xdotool("windowmove", self.id, 0, 0, *resize, "windowfocus", "--sync", self.id)

    def __exit__(self, *_):
        self._stack.close()

    def _stop(self):
        if self.game is not None:
            self.game.kill()
            self.errors = self.game.communicate()[1]

    def xdotool(self, *arguments, check=True):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.env, check=check, capture_output=True, text=True).stdout

    def press(self, *keys):
        self.xdotool("key", "--delay", 60, *keys)

    def hold(self, key, seconds):
        self.xdotool("keydown", key, "sleep", seconds, "keyup", key)

    def click(self, x, y):
        self.xdotool("mousemove", x, y, "click", 1)

    def exports(self, pattern):
        return sorted(path for path in (self.home / "exports").glob(pattern) if path.stat().st_size)

    def screenshot(self, path):
        """Needs ImageMagick."""
        assert self.game.poll() is None, self.game.stderr.read()
        subprocess.run(["import", "-window", "root", str(path)], env=self.env, check=True)
