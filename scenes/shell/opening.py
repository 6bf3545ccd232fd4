"""Opens the files that people drop on the window or pick from a list."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from crewcart import catalog
from crewcart.core.errors import InputError
from crewcart.core.jobs import Job
from crewcart.core.run import Run
from crewcart.core.translation import tr
from crewcart.files.levels import LEVEL_SUFFIX
from crewcart.files.reading import Kind, errors_prefixed, file_kind
from crewcart.files.recordings import RECORDING_SUFFIX, read_recording, replaying
from scenes.kit import routes
from scenes.kit.opening import start_opening
from scenes.kit.reviewing import MODEL_CHANGED, review, watch
from scenes.kit.scene import Context

_KINDS: dict[str, Kind] = {LEVEL_SUFFIX: "level", RECORDING_SUFFIX: "recording"}


def open_files(context: Context, paths: Sequence[Path], watching: bool) -> None:
    context.interrupt()  # play must not go on while the user waits
    start_opening(context, _opening(context, paths, watching))


def _opening(context: Context, paths: Sequence[Path], watching: bool) -> Job[None]:
    """Tables are opened together. Of levels and recordings, only one can be."""
    runnable = [(path, kind) for path in paths if (kind := _kind(path)) != "table"]
    # A run is exported as a recording and one table. More tables than that are a class's results.
    if not runnable or len(paths) - len(runnable) > 1:
        from scenes.classroom.opening import opening_tables

        yield from opening_tables(context, list(paths))
        return
    path, kind = runnable[0]
    if kind == "level":
        context.push(routes.StartLevel(catalog.setup(path)))
    else:
        (watch if watching else review)(context, (yield from _loading(context, path)))
    if len(paths) > 1:
        context.toast(tr("Opened {name}. Levels and recordings open one at a time.", name=path.name))


def _kind(path: Path) -> Kind:
    """By its contents, since Notepad saves level.toml as level.toml.txt. By its name, if those say too little."""
    with suppress(InputError):
        if (kind := file_kind(path)) in ("level", "recording"):
            return kind
    return _KINDS.get(path.suffix.lower(), "table")


def _loading(context: Context, path: Path) -> Job[Run]:
    recording = read_recording(path)
    with errors_prefixed(path):
        setup = catalog.setup_of(recording.level, recording.settings)
    run, divergence = yield from replaying(recording, setup)
    if divergence:
        context.toast(divergence, problem=True)
    elif run.corrections:
        context.toast(MODEL_CHANGED)
    return run
