"""Files are opened between frames, since a long one takes seconds."""

from crewcart.core.errors import InputError
from crewcart.core.jobs import Job
from crewcart.core.translation import tr
from scenes.kit.scene import Context


def start_opening(context: Context, job: Job[None]) -> None:
    def opening() -> Job[None]:
        try:
            yield from job
        except InputError as error:
            context.toast(str(error), problem=True)  # it leaves with the screen, or with the next file

    context.start_job(opening(), tr("Opening…"))
