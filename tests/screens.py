"""Where the monkey and the layout audit start, and the private surroundings in which they may press anything."""

import os
import shutil
import tempfile
from contextlib import ExitStack, chdir, contextmanager
from functools import cache, partial
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from crewcart import catalog
from crewcart.core.errors import InputError
from crewcart.core.resources import APP_ROOT
from crewcart.core.run import Run
from crewcart.core.simulation import PlanPilot
from crewcart.core.translation import tr
from crewcart.files import reading, sheets
from crewcart.files.writing import SaveError
from crewcart.lesson import topics
from crewcart.lesson.codes import ClassCode
from scenes.kit import routes
from scenes.shell import desktop
from scenes.shell.saving import SaveElsewhere
from scenes.state import exports
from scenes.state.session import Session
from tests.driver import Driver

FIXTURES = Path(__file__).resolve().parent / "files/fixtures"
# With its own signal handlers, SDL would turn a request to terminate into one more event.
_SDL = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "SDL_NO_SIGNAL_HANDLERS": "1"}


def _only_in(folders, function, kind, *message):
    def guarded(path, *rest):
        if not any(Path(os.path.realpath(path)).is_relative_to(folder) for folder in folders):
            raise kind(*message)
        return function(path, *rest)

    return guarded


@contextmanager
def sandbox():
    """A home that is thrown away, with a file of each kind in it. Every other folder refuses, as a locked one would."""
    with tempfile.TemporaryDirectory() as name, chdir(name), ExitStack() as stack:
        home = Path(name).resolve()
        shutil.copytree(FIXTURES, home / "exports")
        unwritable = SaveError, "there", "the disk is read-only: save somewhere else"
        unreadable = InputError, "it cannot be read: permission is denied"
        read_bytes = _only_in([home, APP_ROOT], reading.read_bytes, *unreadable)
        for patch in (
            mock.patch.dict(os.environ, _SDL, CREWCART_HOME=name, HOME=name),
            # An export has the same name on each visit, so a path can lead through it.
            mock.patch.object(exports, "time", SimpleNamespace(strftime=lambda _: "2026-01-01-090000")),
            mock.patch.object(desktop, "write_new", _only_in([home], desktop.write_new, *unwritable)),
            mock.patch.object(reading, "read_bytes", read_bytes),
            mock.patch.object(sheets, "read_bytes", read_bytes),
            mock.patch.object(Path, "iterdir", _only_in([home, FIXTURES], Path.iterdir, OSError, 13, "Denied")),
        ):
            stack.enter_context(patch)
        yield


@contextmanager
def opened(start, size, **preferences):
    with sandbox():
        game = Driver(size, **preferences)
        try:
            starts()[start](game)
            yield game
        finally:
            game.close()


def full_setup(level):
    """With as many players as the level takes."""
    setup = catalog.setup(level)
    crew = setup.settings.declared.get("crew")
    return setup.changed({"crew": crew.high}) if crew else setup


@cache
def _worked_run(level, seconds):
    run = Run(full_setup(level))
    try:
        pilot = run.sim.worked_pilot()
    except InputError:  # it has no worked plan
        pilot = PlanPilot([])
    while run.sim.time < (seconds or run.sim.default_seconds) and not run.finished:
        for command in pilot(run.sim):
            run.give(command)
        run.step()
    return run


def one_level_of_each_kind():
    return sorted(
        {level.mode or level.simulation: level.name for level in reversed(catalog.levels().values())}.values()
    )


def _play(game, level, run=None):
    session = Session(full_setup(level), game.app.workspace.attempts, run=run)
    game.app.set_stack([])
    game.app.push(routes.Play(session))


def begin(game, level):
    _play(game, level)


def reviewing(game, level, seconds):
    _play(game, level, _worked_run(level, seconds).fork())


def midway(game, level):
    reviewing(game, level, 1.5)


def ending(game, level):
    reviewing(game, level, None)
    game.wait(game.scene.view.result_delay + 0.1)


def _disk_full(game):
    problem = SaveError("delivery-log.csv", tr("the disk is full"), tr("free some space, or save somewhere else"))
    game.open().app.show(SaveElsewhere(game.app.saver, str(problem), []))


def _earlier_work(game):
    _lesson_run(game)
    game.click("step:plan").click("field:group").type("2").press("return").click("answer:0")


def _dropped(game, name):
    game.open().drop(FIXTURES / name).wait(0.2)


def _played(game):
    game.play("ride").click("Truck")
    _play(game, "delivery")
    for _ in range(3):
        game.press("space").wait(0.2).press("backspace")
    game.open().click("runs")


def _matched(game, trials):
    game.open().click("matched").press("return")
    for _ in range(trials):
        game.press("space").wait(2.1)


def _forces_drawn(game):
    reviewing(game, "offroad", 12)
    game.draw().press("return").click("tab:draw").press(*"akeddakkeedc")


def _lesson_planned(game, code=""):
    game.open().click("classroom").type(str(code)).press("return", "space")


def _lesson_run(game, code=""):
    _lesson_planned(game, code)
    game.press("return", "space", "f5", "space")


def _lesson_withheld(game):
    """At the Analyze step, where the pupils type what the teacher's switches hide."""
    _lesson_run(game, ClassCode(77, hide_answers=True, mystery_mass=True, noise=True))
    game.press("space")


def _lesson_of(game, topic):
    """At the step after its trials."""
    _lesson_run(game, ClassCode(77, hide_answers=True, noise=True, topic_name=topic))
    game.press("space")


def _study_saved(game):
    midway(game, "ride")
    game.click("ride:page:file").click("Save study").exports()
    game.click("Open study")


def starts():
    """Each takes a new Driver to a screen. Every other screen is found by pressing what those show."""
    found = {
        "title": lambda game: game.app.set_stack([]),
        "yards": lambda game: game.open(routes.Yards()),
        "disk-full": _disk_full,
        "earlier-work": _earlier_work,
    }
    # These show what several earlier presses left behind.
    found |= {
        "played": _played,
        "study-saved": _study_saved,
        "matched-predicted": partial(_matched, trials=0),
        "matched-done": partial(_matched, trials=2),
        "forces-drawn": _forces_drawn,
        "lesson-planned": _lesson_planned,
        "lesson-run": _lesson_run,
        "lesson-withheld": _lesson_withheld,
    }
    found |= {f"lesson-{topic}": partial(_lesson_of, topic=topic) for topic in topics.NAMES if topic != topics.DEFAULT}
    found |= {f"drop-{path.stem}": partial(_dropped, name=path.name) for path in sorted(FIXTURES.iterdir())}
    for level in catalog.levels():
        found |= {f"{level}:{stage.__name__}": partial(stage, level=level) for stage in (midway, begin, ending)}
    return found
