"""After an unexpected error or a signal: export what was unsaved, and offer it at the next start."""

import ctypes
import os
import sys
import traceback
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
import pygame

from crewcart.core.errors import InputError
from crewcart.core.jobs import finish
from crewcart.core.version import VERSION
from crewcart.files.documents import decode_json
from crewcart.files.places import preferences_path
from crewcart.files.reading import read_text
from crewcart.files.writing import SaveError, write_new
from scenes.kit import routes
from scenes.kit.dialog import Dialog
from scenes.shell.app import App
from scenes.shell.saving import temporary_folder
from scenes.state.exports import Export

NOTE_FORMAT = 1
_NOTE_STEM = "rescued"
_x_handlers: list[object] = []  # Xlib keeps only a pointer


class _Note(msgspec.Struct):
    """Left beside the preferences. Each crash leaves its own, so that two instances do not clash."""

    format: int
    files: list[str]


def _write_somewhere(app: App, export: Export) -> Path | None:
    for folder in (app.saver.folder, preferences_path().parent, temporary_folder()):
        with suppress(SaveError):
            return finish(export.write(folder, "rescued-"))
    return None


def rescue(app: App) -> str:
    """Save what can be saved, and say where it is."""
    paths, lost = [], 0
    with suppress(Exception):
        app.jobs.finish()  # an export under way is neither saved twice nor, if it fails, forgotten
    for export in app.unsaved():
        path = None
        with suppress(Exception):  # whatever broke the game may break one export too
            path = _write_somewhere(app, export)
        paths += [path] if path else []
        lost += path is None
    if paths:
        with suppress(SaveError):
            note = _Note(NOTE_FORMAT, [str(path) for path in paths])
            write_new(preferences_path().parent, _NOTE_STEM, ".json", msgspec.json.encode(note))
    outcome = [f"Unexported work is saved in {paths[0].parent}."] if paths else []
    if lost:
        outcome.append(f"{lost} export{'s' * (lost > 1)} could not be saved.")
    return " ".join(outcome) or "Nothing was unexported."


def rescue_after_error(app: App, error: Exception) -> str:
    outcome = rescue(app)
    report = f"Crewcart {VERSION}\n{''.join(traceback.format_exception(error))}"
    path = _write_somewhere(app, Export("error", ".txt", lambda: report.encode(errors="replace")))
    details = f" The details are in {path}." if path else ""
    return f"crewcart: an unexpected error closed the game ({type(error).__name__}: {error}). {outcome}{details}"


def rescue_when_display_ends(app: App) -> None:
    """At a logout the X server can end first, and Xlib then exits the process without any signal or exception."""
    if pygame.display.get_driver() != "x11":
        return

    def on_lost(_display: int) -> int:
        try:
            print(f"crewcart: the display has closed. {rescue(app)}", file=sys.stderr, flush=True)
        finally:
            os._exit(1)

    with suppress(OSError):
        _x_handlers.append(ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)(on_lost))
        ctypes.CDLL("libX11.so.6").XSetIOErrorHandler(_x_handlers[-1])


def offer_rescued(app: App) -> None:
    paths: list[Path] = []
    with suppress(OSError):
        for note in sorted(preferences_path().parent.glob(f"{_NOTE_STEM}*.json")):
            with suppress(InputError, OSError, ValueError):
                listed = decode_json(read_text(note), _Note, NOTE_FORMAT).files
                paths += [Path(name) for name in listed if Path(name).is_file()]
                note.unlink()
    if paths:
        text = f"Crewcart closed unexpectedly last time. Your unexported work is saved in {paths[0].parent}."
        app.show(
            Dialog(app, "Your work was saved", text, {"Show the files": partial(app.push, routes.Runs())}, "Close")
        )
