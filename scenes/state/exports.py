"""Files that are waiting to be written."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from crewcart.core.jobs import Job


@dataclass(frozen=True)
class Export:
    """A pending export. `make` runs later, so it must read only what no longer changes."""

    stem: str
    suffix: str
    make: Callable[[], bytes | Job[bytes]]
    stamp: str = field(default_factory=lambda: time.strftime("%Y-%m-%d-%H%M%S"))

    def making(self) -> Job[bytes]:
        made = self.make()
        return made if isinstance(made, bytes) else (yield from made)
