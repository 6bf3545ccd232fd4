"""Builds the game for the command line or for a web page, with the table from route to screen."""

import os
import signal
import sys
from collections.abc import Callable
from importlib import import_module
from types import FrameType
from typing import TYPE_CHECKING

import pygame

from crewcart.cli.window import UNEXPECTED
from crewcart.core.errors import InputError
from crewcart.core.translation import sentences, tr
from crewcart.core.world import ticks_in
from crewcart.files.export import load_pandas
from scenes.kit import routes
from scenes.kit.pictures import png_bytes
from scenes.kit.reviewing import watch
from scenes.kit.routes import Route
from scenes.kit.scene import Context, Scene
from scenes.shell.app import App
from scenes.shell.desktop import SMALLEST_SIZE, Desktop
from scenes.shell.ending import report_error, save_everything, save_when_display_ends
from scenes.shell.platform import Platform
from scenes.views import view_class
from ui.draw.window import start_display

if TYPE_CHECKING:
    from crewcart.core.run import Run
    from crewcart.core.simulation import Setup
    from scenes.shell.browser.loop import Loop
    from scenes.shell.browser.page import Page

Size = tuple[int, int]
_USUAL_SIZE = (1280, 720)
_DESKTOP_BARS = 100  # points of height for a title bar and a taskbar
_SIGNAL_NAMES = ("SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT", "SIGBREAK")
_SIGNALS = [getattr(signal, name) for name in _SIGNAL_NAMES if hasattr(signal, name)]


def screen_for(context: Context, route: Route) -> Scene:
    """The table from route to screen. Each is imported when it is first opened, to keep the start quick."""
    match route:
        case routes.Title():
            from scenes.menus.title import TitleScene

            return TitleScene(context)
        case routes.Levels(section):
            from scenes.menus.levels import LevelsScene

            return LevelsScene(context, section)
        case routes.Yards():
            from scenes.menus.yards import YardsScene

            return YardsScene(context)
        case routes.NightShift():
            from scenes.menus.night_shift import NightShiftScene

            return NightShiftScene(context)
        case routes.StartLevel(setup) if view_class(setup.level).has_lobby(setup):
            from scenes.menus.lobby import LobbyScene

            return LobbyScene(context, setup)
        case routes.StartLevel(setup):
            return screen_for(context, routes.Play(context.workspace.session(setup)))
        case routes.Play(session):
            from scenes.play.scene import PlayScene

            return PlayScene(context, session)
        case routes.Bench():
            from scenes.bench.scene import BenchScene
            from scenes.matched.scene import MatchedTab

            return BenchScene(context, route, {MatchedTab.key: MatchedTab})
        case routes.Matched():
            from scenes.matched.scene import MatchedScene

            return MatchedScene(context)
        case routes.Classroom():
            from scenes.classroom.scene import ClassroomScene

            return ClassroomScene(context)
        case routes.Runs():
            from scenes.menus.runs import RunsScene

            return RunsScene(context)
        case routes.Preferences():
            from scenes.menus.preferences import PreferencesScene

            return PreferencesScene(context)
        case routes.KeyTest():
            from scenes.menus.key_test import KeyTestScene

            return KeyTestScene(context)
        case routes.Help(topic):
            from scenes.menus.help import HelpScene

            return HelpScene(context, topic)
    raise LookupError(f"no screen for {route}")


def open_title(size: Size | None) -> None:
    _open(size, lambda context: context.push(routes.Title()))


def open_play(setup: "Setup", size: Size | None) -> None:
    _open(size, lambda context: context.push(routes.Play(context.workspace.session(setup))))


def open_replay(run: "Run", size: Size | None) -> None:
    _open(size, lambda context: watch(context, run))


def diagram_png(run: "Run", seconds: float) -> bytes:
    from scenes.bench.pictures import diagram_surface

    return png_bytes(diagram_surface(run, ticks_in(seconds)))


def open_page(page: "Page") -> "Loop":
    """For web/page/main.js, which runs the frames."""
    from scenes.shell.browser.links import open_link
    from scenes.shell.browser.loop import Loop
    from scenes.shell.browser.platform import Browser

    def open_first(context: App) -> None:
        try:
            if faults := open_link(context, page.query):
                page.unlink()  # an extra may be a teacher code
                notices = (tr("Part of this link is ignored: {error}.", error=fault) for fault in faults)
                context.toast(sentences(*notices), problem=True, lasting=True)
        except InputError as error:
            page.unlink()  # it may hold a teacher code
            context.toast(tr("This link cannot be opened: {error}", error=error), problem=True, lasting=True)
        if not context.scenes:
            context.push(routes.Title())

    start_display()
    browser = Browser(page)
    return Loop(_started(browser, open_first), browser)


def load_the_rest() -> None:
    """The first frame needs none of these, and stands still now. Later they would hold up a push, a sound or F2."""
    for module in ("pymunk", "ui.audio.synth"):
        import_module(module)
    load_pandas()


def _started(platform: Platform, open_first: Callable[[App], object]) -> App:
    preferences, notice = platform.load_preferences()
    app = App(platform, preferences, screen_for)
    open_first(app)
    if notice:
        app.toast(notice, problem=True, lasting=True)
    return app


def _open(size: Size | None, open_first: Callable[[Context], object]) -> None:
    _require_display()
    desktop = Desktop(size or fitting_size((pygame.display.get_desktop_sizes() or [_USUAL_SIZE])[0]))
    app = _started(desktop, open_first)
    caught: list[int] = []

    def stop(number: int, _frame: FrameType | None) -> None:
        # Between frames, not here: a run saved in the middle of a tick would not replay.
        caught.append(number)
        app.running = False

    def settle_in() -> None:
        app.gamepads.start()
        save_when_display_ends(app)
        load_the_rest()

    for number in _SIGNALS:
        signal.signal(number, stop)
    try:
        desktop.run(app, settle_in)
    except Exception as error:
        print(report_error(app, error), file=sys.stderr)
        if sys.flags.dev_mode:
            raise
        sys.exit(UNEXPECTED)
    problem = save_everything(app)
    if caught:
        print("crewcart:", sentences(tr("stopped by a signal."), problem or tr("Your work is saved.")), file=sys.stderr)
        sys.exit(128 + caught[0])
    if problem:
        print(f"crewcart: {problem}", file=sys.stderr)
    pygame.quit()


def _require_display() -> None:
    try:
        start_display()
    except pygame.error as error:
        raise InputError(
            tr("the window cannot open: {error}. Commands such as run and check need none", error=error)
        ) from None
    if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
        raise InputError(tr("the window cannot open: there is no display. Commands such as run and check need none"))


def fitting_size(desktop: Size) -> Size:
    """Clear of the taskbar on a small screen, and a multiple of the usual size on a very large one."""
    width, height = desktop
    if width < _USUAL_SIZE[0] or height - _DESKTOP_BARS < _USUAL_SIZE[1]:
        room = (width, height - _DESKTOP_BARS)
        width, height = map(min, room, _USUAL_SIZE)
        return max(width, SMALLEST_SIZE[0]), max(height, SMALLEST_SIZE[1])
    factor = max(1, min(width // 1800, height // 1000))
    return _USUAL_SIZE[0] * factor, _USUAL_SIZE[1] * factor
