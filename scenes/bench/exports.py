"""The bench's further exports, and the way back to an abandoned attempt."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from crewcart.core.sampler import LOG_RATE
from crewcart.core.world import TICK_RATE
from scenes.bench.forces import DiagramChoices
from scenes.bench.graphs import GraphChoices
from scenes.bench.pictures import diagram_surface, graphs_surface
from scenes.kit.dialog import Dialog
from scenes.shell.saving import picture_export
from scenes.state.session import Session

if TYPE_CHECKING:
    from scenes.bench.scene import BenchScene


def more_dialog(bench: "BenchScene") -> Dialog:
    app, session, review = bench.app, bench.session, bench.review
    attempt, dialect, name = session.attempt, app.preferences.dialect, session.setup.level.name

    def diagram() -> None:
        surface = diagram_surface(review.run, review.tick, session.keep(DiagramChoices).one_scale)
        app.export(picture_export(f"{name}-diagram", surface))

    def graphs() -> None:
        channels = session.keep(GraphChoices).channels(review.run) or GraphChoices().channels(review.run)
        app.export(picture_export(f"{name}-graphs", graphs_surface(review, channels)))

    answers: dict[str, Callable[[], object]] = {
        f"Whole run CSV, {LOG_RATE} Hz": lambda: app.export(attempt.csv(dialect, LOG_RATE)),
        f"Whole run CSV, {TICK_RATE} Hz": lambda: app.export(attempt.csv(dialect, TICK_RATE)),
        "Recording": lambda: app.export(attempt.recording()),
        "Graphs PNG": graphs,
    }
    if review.sim.free_bodies():
        answers["Diagram PNG"] = diagram
    if (abandoned := session.abandoned) is not None:
        answers["Review the abandoned attempt"] = lambda: app.push(
            type(bench)(app, Session(abandoned.run.setup, session.attempts, run=abandoned.run), bench.tab.key)
        )
    text = f"Files go to {app.saver.folder}. A recording can be opened again, or dropped on the window."
    return Dialog(app, "Export", text, answers)
