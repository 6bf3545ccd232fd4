"""A self-check compares a stepped run with an independent reference."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Check:
    name: str
    measured: float
    reference: float
    tolerance: float  # absolute; it follows from the method, never from tuning
    unit: str
    failure_means: str  # one sentence for a teacher: which numbers not to trust after a FAIL

    @property
    def passed(self) -> bool:
        return bool(abs(self.measured - self.reference) <= self.tolerance)


CheckSteps = Iterator[Check | float | None]  # checks, and between them the pauses of a job
