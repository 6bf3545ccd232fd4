"""Opens the files that people drop on the window or pick from a list."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from crewcart import catalog
from crewcart.core.errors import InputError
from crewcart.core.run import Run
from crewcart.files.reading import Kind, file_kind, naming
from crewcart.files.recordings import RECORDING_SUFFIX, read_recording, replay
from scenes.menus.lobby import start_level
from scenes.play.scene import PlayScene
from scenes.state.attempts import Attempts
from scenes.state.session import Session

if TYPE_CHECKING:
    from scenes.shell.app import App

LEVEL_SUFFIX = ".toml"
_KINDS: dict[str, Kind] = {LEVEL_SUFFIX: "level", RECORDING_SUFFIX: "recording"}


def open_files(app: "App", paths: Sequence[Path]) -> None:
    """Tables are opened together. Of levels and recordings, only one can be."""
    app.messages.dismiss()  # a complaint about an earlier file would seem to be about these
    runnable = [(path, kind) for path in paths if (kind := _kind(path)) != "table"]
    # A run is exported as a recording and one table. More tables than that are a class's results.
    if not runnable or len(paths) - len(runnable) > 1:
        from scenes.classroom.scene import open_tables

        open_tables(app, list(paths))
        return
    path, kind = runnable[0]
    if kind == "level":
        start_level(app, catalog.setup(path))
    else:
        review(app, load_recording(app, path))
    if len(paths) > 1:
        app.toast(f"Opened {path.name}. Levels and recordings open one at a time.")


def _kind(path: Path) -> Kind:
    """By its contents, since Notepad saves level.toml as level.toml.txt. By its name, if those say too little."""
    with suppress(InputError):
        if (kind := file_kind(path)) in ("level", "recording"):
            return kind
    return _KINDS.get(path.suffix.lower(), "table")


def load_recording(app: "App", path: Path) -> Run:
    recording = read_recording(path)
    with naming(path):
        setup = catalog.setup_of(recording.level, recording.settings)
    run, divergence = replay(recording, setup)
    if divergence:
        app.toast(divergence, problem=True)
    elif run.corrections:
        app.toast("The model has changed since this run was recorded. The Model tab says how.")
    return run


def review(app: "App", run: Run) -> None:
    """Open a run on the bench. If it is the one being played, that is the one that opens."""
    for index, scene in enumerate(app.scenes):
        if isinstance(scene, PlayScene) and scene.session.run is run:
            app.show(app.scenes[: index + 1])
            break
    else:
        scene = PlayScene(app, Session(run.setup, app.keep(Attempts), run=run))
        app.push(scene)
    scene.open_bench("graphs")
