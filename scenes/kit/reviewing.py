"""The two ways to look at a run that exists: on the bench, or played again."""

from crewcart.core.run import Run
from crewcart.core.translation import tr, tr_later
from scenes.kit import routes
from scenes.kit.scene import Context
from scenes.state.session import Alarm, TapePilot

MODEL_CHANGED = tr_later("The model has changed since this run was recorded. The Model tab says how.")


def review(context: Context, run: Run) -> None:
    """If it is the run being played, that level stays open under the bench."""
    session = context.session
    if session is None or session.run is not run:
        session = context.workspace.session_of(run)
    context.back_to(routes.Play(session))
    context.push(routes.Bench(session, "graphs"))


def watch(context: Context, recorded: Run) -> None:
    """Play follows the run's tape, and then hands over."""
    session = context.workspace.session_of(recorded.rewound())  # watching is not an attempt
    session.pilot, session.paused = TapePilot(recorded.tape), False

    def hand_over() -> None:
        if not session.run.finished:
            session.pilot = None
            session.release_keys()
            context.toast(tr("The recording ends here. Run plays on from this moment."))

    session.alarms["recording"] = Alarm(recorded.sim.tick, hand_over)
    context.push(routes.Play(session))
    if recorded.corrections:
        context.toast(MODEL_CHANGED)
