"""The moment from the game that opens a lesson."""

from crewcart import catalog
from crewcart.core.jobs import Job
from crewcart.core.run import Run
from crewcart.core.translation import tr
from crewcart.core.world import ticks_in
from crewcart.lesson.topic import Opening
from scenes.kit import routes
from scenes.kit.dialog import Dialog
from scenes.kit.scene import Context
from scenes.state.session import Alarm


def watch_opening(context: Context, opening: Opening) -> None:
    context.start_job(_reaching(context, opening), tr("Finding the moment…"))


def _reaching(context: Context, opening: Opening) -> Job[None]:
    run, start = Run(catalog.setup(opening.level, opening.settings)), ticks_in(opening.start)
    pilot = run.sim.worked_pilot()
    while run.sim.tick < start:
        yield run.sim.tick / start
        for command in pilot(run.sim):
            run.give(command)
        run.step()
    if context.scene.route != routes.Classroom():  # the group has left
        return
    session = context.workspace.session_of(run)  # watching is not an attempt
    session.pilot, session.paused = pilot, False

    def ask() -> None:
        context.show(
            Dialog(
                context, tr("Think about it"), opening.words, {tr("Back to the lesson"): context.back}, tr("Look again")
            )
        )

    session.alarms["opening"] = Alarm(ticks_in(opening.end), ask)
    context.push(routes.Play(session))
