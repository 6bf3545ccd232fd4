"""The bench's further exports, and the way back to an abandoned attempt."""

from collections.abc import Callable

from crewcart.core.sampler import LOG_RATE
from crewcart.core.translation import sentences, tr
from crewcart.core.world import TICK_RATE
from scenes.bench.pictures import diagram_surface, graphs_surface
from scenes.bench.review import Review
from scenes.kit import routes
from scenes.kit.dialog import Dialog
from scenes.kit.pictures import picture_export
from scenes.kit.scene import Context, exports_note
from scenes.state.bench import GraphChoices
from scenes.state.session import Session


def more_dialog(context: Context, session: Session, review: Review, tab: str) -> Dialog:
    attempt, dialect, name = session.attempt, context.preferences.dialect, session.setup.level.name

    def diagram() -> None:
        surface = diagram_surface(review.run, review.tick, session.diagram.one_scale)
        context.export(picture_export(f"{name}-diagram", surface))

    def graphs() -> None:
        own = review.channels_of(session.diagram.body)
        channels = session.graphs.channels(review.run, own) or GraphChoices().channels(review.run, own)
        context.export(picture_export(f"{name}-graphs", graphs_surface(review, channels, session.graphs)))

    answers: dict[str, Callable[[], object]] = {
        tr("Whole run CSV, {rate} Hz", rate=LOG_RATE): lambda: context.export(attempt.csv(dialect, LOG_RATE)),
        tr("Whole run CSV, {rate} Hz", rate=TICK_RATE): lambda: context.export(attempt.csv(dialect, TICK_RATE)),
        tr("Recording"): lambda: context.export(attempt.recording()),
        tr("Graphs PNG"): graphs,
    }
    if review.sim.free_bodies():
        answers[tr("Diagram PNG")] = diagram
    if (abandoned := session.abandoned) is not None:
        answers[tr("Review the abandoned attempt")] = lambda: context.push(
            routes.Bench(context.workspace.session_of(abandoned.run), tab)
        )
    text = sentences(exports_note(context), tr("A recording can be opened again, or dropped on the window."))
    return Dialog(context, tr("Export"), text, answers)
