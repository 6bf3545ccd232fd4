"""Whole frames in the real window at 1920x1080."""

import statistics
import time
from contextlib import contextmanager
from itertools import cycle
from typing import NamedTuple

import pygame

from crewcart.files.export import load_pandas
from tests import screens
from tests.benchmarks.display import FULL_HD, own_display
from tests.benchmarks.scenarios import every_screen, every_slider
from tests.benchmarks.timing import note
from tests.driver import Driver

_WARM_UP, _SURVEY = 4, 8
_PAST_THE_WIPE = 0.2  # seconds
_FINALISTS = 2  # of each group
_KEPT_ATTEMPTS = 10  # for the list of runs


class Timing(NamedTuple):
    frames: list[float]
    baseline: list[float]

    @property
    def bare(self):
        return statistics.median(self.baseline)

    @property
    def median(self):
        return statistics.median(self.frames) / self.bare

    @property
    def p99(self):
        return statistics.quantiles(self.frames, n=100, method="inclusive")[-1] / self.bare


def timed(game, scenario, frames, exports=None, clock=time.perf_counter):
    """While the screen moves, one of the `exports` is always under way."""
    app = game.app
    app.jobs.cancel()  # the last screen's
    app.messages.shown.clear()
    before = scenario(game) or (lambda frame: None)
    picture = app.surface.copy()

    def bare():
        start = clock()
        app.surface.blit(picture)
        app.window.flip()
        return clock() - start

    timing = Timing([], [])
    for number in range(frames):
        start = clock()
        before(number)
        if exports and not app.still and not app.jobs.busy:
            app.export(next(exports))
        app.needs_redraw = True  # a still screen is not drawn at all, so ask for what a key press costs
        app.frame(_PAST_THE_WIPE if number == 1 and frames <= _WARM_UP + _SURVEY else 1 / 60)
        timing.frames.append(clock() - start)
        if number % 4 == 3:
            timing.baseline.append(bare())
    del app.workspace.attempts.all[:-_KEPT_ATTEMPTS]
    return timing


@contextmanager
def window():
    with own_display():
        game = Driver(FULL_HD, reduced_motion=False)
        load_pandas()  # as the launch does
        try:
            yield game
        finally:
            game.close()
            pygame.quit()


def exports_of_a_delivery(game):
    screens.ending(game, "delivery")
    attempt = game.session.attempt
    return cycle([attempt.csv("plain"), attempt.csv("plain", rate=120), attempt.recording()])


def _finalists(game, scenarios):
    """The slowest few levels, bench tabs, menus and sliders, by a short look at each. It leaves out the wipe."""
    looks = {name: timed(game, scenario, _WARM_UP + _SURVEY) for name, scenario in scenarios.items()}
    seconds = {name: statistics.median(look.frames[_WARM_UP:]) for name, look in looks.items()}
    ranked = sorted(seconds, key=seconds.get, reverse=True)
    note("median ms in the survey: " + ", ".join(f"{name} {seconds[name] * 1e3:.1f}" for name in ranked))
    coldest = max(looks, key=lambda name: looks[name].frames[0])
    note(f"the longest first frame is that of {coldest}: {looks[coldest].frames[0] * 1e3:.0f} ms")
    groups = {}
    for name in ranked:
        groups.setdefault(getattr(scenarios[name], "func", None), []).append(name)
    return [name for group in groups.values() for name in group[:_FINALISTS]]


def slowest(figure, turns, eventful=False):
    """The finalists take `turns` of that many frames, which spreads them over a shared machine's changes of speed."""
    with window() as game:
        exports = exports_of_a_delivery(game) if eventful else None
        scenarios = every_screen(game) | (every_slider(game) if eventful else {})
        timings = {name: Timing([], []) for name in ("delivery", *_finalists(game, scenarios))}
        for frames in turns:
            for name, timing in timings.items():
                turn = timed(game, scenarios[name], frames, exports)
                timing.frames.extend(turn.frames)
                timing.baseline.extend(turn.baseline)
        for name, timing in timings.items():
            note(
                f"{name}: {figure(timing):.2f} x the bare {timing.bare * 1e3:.2f} ms, over {len(timing.frames)} frames,"
                f" of which the longest took {max(timing.frames) * 1e3:.0f} ms"
            )
        return max(map(figure, timings.values()))
