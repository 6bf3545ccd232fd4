"""Tables that are dropped on the window or picked from a list."""

from collections.abc import Sequence
from pathlib import Path

from crewcart.core.errors import InputError
from crewcart.lesson.results_reader import is_results_file
from scenes.classroom.class_results import ClassResultsPage
from scenes.classroom.measurements import MeasurementsPage
from scenes.kit import routes
from scenes.kit.scene import Context


def open_tables(context: Context, paths: Sequence[Path]) -> None:
    """Results files join the class graph, and a motion table opens beside the model."""
    # One file that cannot be read is refused on the spot. Among several, it is listed and stops no other.
    alone = len(paths) == 1 and not paths[0].is_dir()
    motions = not is_results_file(paths[0]) if alone else all(map(_is_motion, paths))
    context.back_to(routes.Classroom())
    context.interrupt()
    context.workspace.classroom.tab = "measured" if motions else "class"
    (MeasurementsPage if motions else ClassResultsPage)(context).open(paths)


def _is_motion(path: Path) -> bool:
    try:
        return not is_results_file(path)
    except InputError:
        return False
