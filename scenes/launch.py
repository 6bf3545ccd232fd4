"""Opens the window for the command line, and sees that nothing is lost when it closes badly."""

import os
import signal
import sys
from collections.abc import Callable
from importlib import import_module
from types import FrameType
from typing import TYPE_CHECKING

import pygame

from crewcart.core.errors import InputError
from crewcart.core.world import ticks_in
from crewcart.files.preferences import load_preferences
from scenes.kit.scene import Scene
from scenes.shell.app import SMALLEST_SIZE, App

if TYPE_CHECKING:
    from crewcart.core.run import Run
    from crewcart.core.simulation import Setup

Size = tuple[int, int]
_USUAL_SIZE = (1280, 720)
_DESKTOP_BARS = 100  # pixels of height for a title bar and a taskbar
_SIGNAL_NAMES = ("SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT", "SIGBREAK")
_SIGNALS = [getattr(signal, name) for name in _SIGNAL_NAMES if hasattr(signal, name)]


def open_title(size: Size | None) -> None:
    from scenes.menus.title import TitleScene

    _open(size, TitleScene)


def open_play(setup: "Setup", size: Size | None) -> None:
    from scenes.play.scene import play_level

    _open(size, lambda app: play_level(app, setup))


def open_replay(run: "Run", size: Size | None) -> None:
    from scenes.play.scene import watch

    _open(size, lambda app: watch(app, run))


def diagram_png(run: "Run", seconds: float) -> bytes:
    from scenes.bench.pictures import diagram_surface
    from scenes.shell.saving import png_bytes

    return png_bytes(diagram_surface(run, ticks_in(seconds)))


def _open(size: Size | None, first_scene: Callable[[App], Scene]) -> None:
    preferences, notice = load_preferences()
    _start_display()
    app = App(size or fitting_size((pygame.display.get_desktop_sizes() or [_USUAL_SIZE])[0]), preferences)
    app.push(first_scene(app))
    if notice:
        app.toast(notice, problem=True, lasting=True)
    caught: list[int] = []

    def stop(number: int, _frame: FrameType | None) -> None:
        # Between frames, not here: a run saved in the middle of a tick would not replay.
        caught.append(number)
        app.running = False

    def settle_in() -> None:
        from scenes.shell.rescue import offer_rescued, rescue_when_display_ends

        app.gamepads.start()
        rescue_when_display_ends(app)
        offer_rescued(app)
        # The first frame needs neither pymunk nor numpy. Loaded later, they would hold up the first push or sound.
        for module in ("pymunk", "ui.audio.synth"):
            import_module(module)

    for number in _SIGNALS:
        signal.signal(number, stop)
    try:
        app.loop(settle_in)
    except Exception as error:
        from scenes.shell.rescue import rescue_after_error

        sys.exit(rescue_after_error(app, error))
    if caught:
        from scenes.shell.rescue import rescue

        print(f"crewcart: stopped by a signal. {rescue(app)}", file=sys.stderr)
        sys.exit(128 + caught[0])
    pygame.quit()


def _start_display() -> None:
    try:
        pygame.display.init()
    except pygame.error as error:
        raise InputError(f"the window cannot open: {error}. Commands such as run and check need none") from None
    if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
        raise InputError("the window cannot open: there is no display. Commands such as run and check need none")


def fitting_size(desktop: Size) -> Size:
    """Clear of the taskbar on a small screen, and a multiple of the usual size on a very large one."""
    width, height = desktop
    if width < _USUAL_SIZE[0] or height - _DESKTOP_BARS < _USUAL_SIZE[1]:
        room = (width, height - _DESKTOP_BARS)
        width, height = map(min, room, _USUAL_SIZE)
        return max(width, SMALLEST_SIZE[0]), max(height, SMALLEST_SIZE[1])
    factor = max(1, min(width // 1800, height // 1000))
    return _USUAL_SIZE[0] * factor, _USUAL_SIZE[1] * factor
