"""Long work is a generator that pauses every millisecond or so, so that the window can draw in between.

There are no threads, since a browser has none.
"""

from collections.abc import Generator
from typing import TypeVar

Made = TypeVar("Made")
Job = Generator[float | None, None, Made]  # at each pause, the share that is done, or None if that is not known


def finish(job: Job[Made]) -> Made:
    """Do all of it now."""
    try:
        while True:
            next(job)
    except StopIteration as end:
        made: Made = end.value
        return made


def part_of(job: Job[Made], start: float, end: float) -> Job[Made]:
    """The job as one stage of a larger one, which it takes from the share `start` to `end`."""
    try:
        while True:
            yield start + (end - start) * (next(job) or 0.0)
    except StopIteration as done:
        made: Made = done.value
        return made
