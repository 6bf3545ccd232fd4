"""Whole frames in the real window at 1920x1080: every level in play, every bench tab and the menus."""

import statistics
import time
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

import pygame

from crewcart import catalog
from crewcart.core.commands import Command
from crewcart.core.errors import InputError
from scenes.bench.scene import BenchScene
from scenes.bench.timeline import TIMELINE
from tests import screens
from tests.benchmarks.display import FULL_HD, own_display
from tests.benchmarks.timing import note
from tests.driver import Driver

_WARM_UP, _SURVEY = 4, 8
_PAST_THE_WIPE = 0.2  # seconds
_FINALISTS = 2
_REVIEWED_SECONDS = 8
_KEPT_ATTEMPTS = 10  # for the list of runs
_WALK = 100  # frames out, and as many back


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


def _playing(game, level):
    """A cart's crew walks apart and together, so that the camera zooms. Other levels play their worked plan."""
    screens.begin(game, level)
    scene, session = game.scene, game.session
    walking = session.setup.level.simulation == "cart" and session.sim.players

    def before(frame):
        if frame == 0 or session.run.finished:
            session.restart(keep_attempt=False)
            if not walking:
                with suppress(InputError):  # it has no worked plan
                    scene.show_me()
            session.resume()
        if frame % _WALK == 0 and session.pilot is None:
            outward = frame // _WALK % 2 == 0
            for seat in range(1, session.sim.players + 1):
                session.give(Command(seat, "right", float(outward == (seat % 2 == 0))))
                session.give(Command(seat, "left", float(outward != (seat % 2 == 0))))

    return before


def _pressed(game, start, *ids):
    screens.starts()[start](game)
    for id in ids:
        game.draw().scene.focus.controls[id].press()


def _scrubbing(game, level, tab, start=0):
    """The survey opens a level's bench once. Each tab has its own `start`, since the bench remembers instants."""
    if not (isinstance(game.app.scenes and game.scene, BenchScene) and game.session.setup.level.name == level):
        screens.reviewing(game, level, _REVIEWED_SECONDS)
        game.press("tab").draw()
    game.scene.focus.controls[tab].press()

    def before(frame):
        if timeline := game.scene.focus.controls.get(TIMELINE):
            timeline.drag((timeline.rect.width * abs((start + frame) % (2 * _WALK) - _WALK) // _WALK, 0), frame == 0)

    return before


def _all_screens(game):
    """Each opens a screen, and may return what to do before every frame."""
    found = {level: partial(_playing, level=level) for level in catalog.levels()}
    for level in screens.one_level_of_each_kind():
        screens.begin(game, level)
        tabs = [id for id in game.press("tab").draw().scene.focus.controls if id.startswith("tab:")]
        for index, tab in enumerate(tabs):
            found[f"{level} {tab}"] = partial(_scrubbing, level=level, tab=tab, start=index * (_WARM_UP + _SURVEY))
    found["title"] = lambda game: _pressed(game, "title")
    for id, control in game.open().scene.focus.controls.items():
        if control.press and id != "quit":
            found[f"title {id}"] = lambda game, id=id: _pressed(game, "title", id)
    return found


def _timed(game, screen, frames, export=None):
    app = game.app
    before = screen(game) or (lambda frame: None)
    picture = app.surface.copy()

    def bare():
        start = time.perf_counter()
        app.surface.blit(picture)
        app.window.flip()
        return time.perf_counter() - start

    def frame(number):
        before(number)
        app.needs_redraw = True  # a still screen is not drawn at all, so ask for what a key press or a mouse move costs
        start = time.perf_counter()
        app.frame(1 / 60)
        return time.perf_counter() - start

    if frames == _SURVEY:  # the wipe would cost every screen the same
        app.advance(_PAST_THE_WIPE)
    for number in range(_WARM_UP):
        frame(number)
    times, baseline = [], [bare() for _ in range(3)]
    for number in range(_WARM_UP, _WARM_UP + frames):
        if export and not app.jobs.busy:
            app.export(export)
        times.append(frame(number))
        if number % 4 == 0:
            baseline.append(bare())
    app.jobs.finish()
    app.messages.shown.clear()
    del app.workspace.attempts.all[:-_KEPT_ATTEMPTS]
    return Timing(times, [*baseline, bare()])


@contextmanager
def _window():
    with own_display():
        game = Driver(FULL_HD, reduced_motion=False)
        try:
            yield game
        finally:
            game.close()
            pygame.quit()


def slowest(figure, turns, exporting=False):
    """A short look at every screen picks the slowest few, which then take `turns` of that many frames.

    A shared machine changes speed every few seconds. Turns spread each screen's frames over those changes.
    """
    with _window() as game:
        export = None
        if exporting:
            screens.ending(game, "delivery")
            export = game.session.attempt.csv("plain", rate=120)
        every = _all_screens(game)
        game.app.set_stack([])
        survey = {name: _timed(game, screen, _SURVEY).median for name, screen in every.items()}
        ranked = sorted(survey, key=survey.get, reverse=True)
        note("median frames in the survey: " + ", ".join(f"{name} {survey[name]:.1f}" for name in ranked))
        # A short look can flatter a tab, whose cost changes along the timeline, so the slowest always goes on.
        tab = next(name for name in ranked if " tab:" in name)
        others = [name for name in ranked if name not in ("delivery", tab)][:_FINALISTS]
        timings = {name: Timing([], []) for name in ("delivery", tab, *others)}
        for frames in turns:
            for name, timing in timings.items():
                game.app.set_stack([])  # so that a bench is opened afresh
                turn = _timed(game, every[name], frames, export)
                timing.frames.extend(turn.frames)
                timing.baseline.extend(turn.baseline)
        for name, timing in timings.items():
            note(
                f"{name}: {figure(timing):.2f} x the bare {timing.bare * 1e3:.2f} ms, over {len(timing.frames)} frames"
            )
        return max(map(figure, timings.values()))
