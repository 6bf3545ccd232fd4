"""Tables that are dropped on the window or picked from a list."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from crewcart.core.errors import InputError
from crewcart.core.jobs import Job, part_of
from crewcart.core.translation import tr
from crewcart.lesson.results_reader import is_results_file
from scenes.classroom.class_results import ClassResultsPage
from scenes.classroom.measurements import MeasurementsPage
from scenes.classroom.scene import ClassroomScene
from scenes.kit import routes
from scenes.kit.dialog import Dialog
from scenes.kit.opening import start_opening
from scenes.kit.scene import Context


def opening_tables(context: Context, paths: Sequence[Path]) -> Job[None]:
    """Results files join the class graph, and a motion table opens beside the model."""
    # One file that cannot be read is refused on the spot. Among several, it is listed and stops no other.
    alone = len(paths) == 1 and not paths[0].is_dir()
    motions = yield from part_of(_all_motions(paths, alone), 0, 0.25)
    scene = context.scene
    if alone and not motions and isinstance(scene, ClassroomScene) and scene.state.tab == "investigate":
        answers: dict[str, Callable[[], object]] = {
            tr("Go on working"): partial(scene.investigate.joining.open_file, paths),
            tr("Add it to the class graph"): lambda: start_opening(context, _showing(context, paths, motions=False)),
        }
        context.show(Dialog(context, tr("What is this results file for?"), paths[0].name, answers))
    else:
        yield from part_of(_showing(context, paths, motions), 0.25, 1)


def _showing(context: Context, paths: Sequence[Path], motions: bool) -> Job[None]:
    context.back_to(routes.Classroom())
    context.interrupt()
    context.workspace.classroom.tab = "measured" if motions else "class"
    yield from (MeasurementsPage if motions else ClassResultsPage)(context).opening(paths)


def _all_motions(paths: Sequence[Path], alone: bool) -> Job[bool]:
    try:
        for path in paths:
            if (yield from is_results_file(path)):
                return False
    except InputError:
        if alone:
            raise
        return False
    return True
