"""A finished run as plain values: what `run --json` prints and `crewcart.run` returns."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any

from crewcart.core.run import Run
from crewcart.core.settings import Value
from crewcart.core.translation import localized
from crewcart.files.export import samples_frame

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Result:
    level: str
    settings: dict[str, Value]  # as the run began
    outcome: str
    time: float
    final: dict[str, float]
    metrics: dict[str, float | None]
    events: list[dict[str, Value]]
    warnings: list[str]
    provenance: dict[str, str]
    _run: Run = field(repr=False, compare=False)

    @classmethod
    def of(cls, run: Run, notices: Sequence[str] = ()) -> "Result":
        """`notices` are about the plan that was run, and join the warnings."""
        sim = run.sim
        return cls(
            level=run.setup.level.name,
            settings=dict(run.setup.settings),
            outcome=sim.outcome,
            time=sim.time,
            final={key: float(value) + 0.0 for key, value in run.final().items()},
            metrics={key: _metric(value) for key, value in sim.metrics().items()},
            events=[{"time": event.time, "kind": event.kind, **event.details} for event in run.events],
            warnings=[localized(text) for text in (*run.warnings(), *notices)],
            provenance=dict(sim.provenance()),
            _run=run,
        )

    def to_dict(self) -> dict[str, Any]:
        """The object that `run --json` prints."""
        return {item.name: getattr(self, item.name) for item in fields(self) if item.repr}

    def to_frame(self, rate: int | None = None) -> "pd.DataFrame":
        """The whole run under the log's headers, at 20 Hz or at `rate`. Or a solver's own samples, if any."""
        run = self._run
        if rate is not None:
            return samples_frame(run.channels, run.all_samples(rate))
        return samples_frame(run.channels, run.sim.solver_samples() or run.samples_between(0, run.sim.tick))


def _metric(value: float | None) -> float | None:
    if value is None or isinstance(value, int):
        return value
    return float(value) + 0.0 if math.isfinite(value) else None  # adding 0.0 clears a negative zero
