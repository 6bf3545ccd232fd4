"""However the window ends, short of a kill: what is pending is saved, and exports under way are finished."""

import ctypes
import os
import sys
import traceback
from contextlib import suppress

import pygame

from crewcart.core.jobs import finish
from crewcart.core.translation import sentences, tr
from crewcart.core.version import VERSION
from crewcart.files.writing import SaveError
from scenes.shell.shell import Shell
from scenes.state.exports import Export

_x_handlers: list[object] = []  # Xlib keeps only a pointer


def save_everything(shell: Shell, *, mid_step: bool = False) -> str | None:
    """Returns what could not be saved, if anything. A run stopped `mid_step` is sound only in its journal."""
    problem = shell.autosave.flush()  # the quick part first, in case a kill follows
    if not shell.saver.finish():
        problem = problem or tr("An export could not be saved.")
    return problem or shell.autosave.flush(tidy=not mid_step)


def report_error(shell: Shell, error: Exception) -> str:
    """Save what can be saved, and the traceback. Returns the message for the terminal."""
    outcome = tr("The last few seconds of your work may be lost.")
    with suppress(Exception):  # whatever broke the game may break saving too
        outcome = save_everything(shell, mid_step=True) or tr("Your work is saved.")
    closed = tr("an unexpected error closed the game ({error}).", error=f"{type(error).__name__}: {error}")
    message = f"crewcart: {sentences(closed, outcome)}"
    report = f"Crewcart {VERSION}\n{''.join(traceback.format_exception(error))}"
    try:
        path = finish(shell.saver.writing(Export("error", ".txt", lambda: report.encode(errors="replace"))))
    except SaveError:
        return message
    return sentences(message, tr("The details are in {path}.", path=path))


def save_when_display_ends(shell: Shell) -> None:
    """At a logout the X server can end first, and Xlib then exits the process without any signal or exception."""
    if pygame.display.get_driver() != "x11":
        return

    def on_lost(_display: int) -> int:
        try:
            outcome = save_everything(shell) or tr("Your work is saved.")
            print("crewcart:", sentences(tr("the display has closed."), outcome), file=sys.stderr, flush=True)
        finally:
            os._exit(1)

    with suppress(OSError):
        _x_handlers.append(ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)(on_lost))
        ctypes.CDLL("libX11.so.6").XSetIOErrorHandler(_x_handlers[-1])
