"""Long work is a generator that pauses every millisecond or so, so that the window can draw in between.

There are no threads, since a browser has none.
"""

from collections.abc import Generator, Iterable
from itertools import islice
from typing import TypeVar

Made = TypeVar("Made")
Job = Generator[float | None, None, Made]  # at each pause, the share that is done, or None if that is not known
_ITEMS_BETWEEN_PAUSES = 200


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


def collecting(items: Iterable[Made], expected: int = 0) -> Job[list[Made]]:
    """`list(items)`, for many items that each take microseconds. The number `expected` measures the progress."""
    found: list[Made] = []
    remaining = iter(items)
    while chunk := list(islice(remaining, _ITEMS_BETWEEN_PAUSES)):
        found += chunk
        yield min(1.0, len(found) / expected) if expected else None
    return found
