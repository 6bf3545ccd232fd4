"""Launch to the first complete frame, against importing pygame, pymunk and numpy and opening a window."""

import os
import subprocess
import sys
import time
from functools import partial

from crewcart.core.resources import APP_ROOT
from tests.benchmarks.display import own_display
from tests.benchmarks.timing import medians, note

LIMIT = 2
_BARE = """
import os, pygame, pymunk, numpy
pygame.display.init()
pygame.display.set_mode((1280, 720))
pygame.display.flip()
os._exit(0)
"""
# game.py as it is, but for leaving once the first frame has been flipped. A test holds that frame to be complete.
_GAME = """
import os, runpy
from scenes.shell.desktop import Desktop
run = Desktop.run
Desktop.run = lambda desktop, app, after_first_frame: run(desktop, app, lambda: os._exit(0))
runpy.run_path("game.py", run_name="__main__")
"""


def measure():
    launches = {"the bare window": [_BARE], "the title": [_GAME], "play delivery": [_GAME, "play", "delivery"]}
    with own_display():
        # An installed game has its bytecode. The warm-up round writes it, for both sides alike.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        tasks = [
            partial(subprocess.run, [sys.executable, "-c", *argv], cwd=APP_ROOT, check=True)
            for argv in launches.values()
        ]
        seconds = medians(*tasks, rounds=7, clock=time.perf_counter)
    note(", ".join(f"{name} takes {each * 1e3:.0f} ms" for name, each in zip(launches, seconds, strict=True)))
    return max(seconds[1:]) / seconds[0]
