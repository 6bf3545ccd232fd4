"""Frames while no screen reader listens, against the same frames with the reader's calls taken out."""

import os
import tempfile
import time
from contextlib import ExitStack, nullcontext
from unittest import mock

from scenes.kit import routes
from scenes.shell.access_kit import AccessKit
from scenes.shell.narration import Narration
from tests.benchmarks.timing import medians, note
from tests.driver import Driver
from tests.screens import midway
from ui.painter import Painter

LIMIT = 1.03
_FRAMES = 15  # a quarter of a second, in which a reader that listens is sent one page


def _nothing(*_, **__):
    return nullcontext(())


def _frames(game, taken_out=()):
    with ExitStack() as stack:
        for owner, name in taken_out:
            stack.enter_context(mock.patch.object(owner, name, _nothing))
        for _ in range(_FRAMES):
            game.app.needs_redraw = True
            game.app.frame(1 / 60)


def _ratio(name, game):
    calls = [(Narration, name) for name in ("listen", "drawn", "tell")]
    calls += [(Painter, name) for name in ("say", "depict", "unread", "grouped")]
    idle, bare = medians(lambda: _frames(game), lambda: _frames(game, calls), rounds=31)
    (heard,) = medians(lambda: _frames(game.listen()))
    game.listen(False)
    times = (f"{1e3 * each / _FRAMES:.2f}" for each in (bare, idle, heard))
    note("{}: a frame takes {} ms with no reader's calls, {} ms idle and {} ms while one listens".format(name, *times))
    return idle / bare


def measure():
    with tempfile.TemporaryDirectory() as home:
        os.environ["CREWCART_HOME"] = home
        game = Driver()
        began = time.process_time()
        (reader := AccessKit()).attach(game.app.window)
        note(
            f"loading AccessKit and making its adapter takes {1e3 * (time.process_time() - began):.1f} ms of the start"
        )
        reader.close()
        ratios = [_ratio("Preferences", game.open(routes.Preferences()))]
        midway(game, "delivery")
        ratios.append(_ratio("First delivery, paused", game))
        game.app.push(routes.Bench(game.session, "graphs"))
        return max(*ratios, _ratio("Graphs", game))
