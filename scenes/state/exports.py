"""Files that are waiting to be written."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from crewcart.core.jobs import Job
from crewcart.files.writing import write_new


@dataclass(frozen=True)
class Export:
    """A pending export. `make` runs later, so it must read only what no longer changes."""

    stem: str
    suffix: str
    make: Callable[[], bytes | Job[bytes]]
    stamp: str = field(default_factory=lambda: time.strftime("%Y-%m-%d-%H%M%S"))

    def write(self, folder: Path) -> Job[Path]:
        made = self.make()
        data = made if isinstance(made, bytes) else (yield from made)
        return write_new(folder, f"{self.stem}-{self.stamp}", self.suffix, data)
