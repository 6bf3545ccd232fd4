"""What the bench remembers for as long as a level is open."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from crewcart.core.channels import Channel
from crewcart.core.run import Run
from scenes.state.sketch import Sketch

if TYPE_CHECKING:
    from crewcart.bench.predictions import Prediction, Verdict


@dataclass
class DiagramChoices:
    body: int = 0
    one_scale: bool = False
    sketches: dict[int, Sketch] = field(default_factory=dict)  # the pupil's drawing of each body


@dataclass
class GraphChoices:
    picked: list[str] | None = None  # None is the simulation's own choice
    against: str = ""  # the channel along the bottom; blank is time
    fit: bool = False  # a graph against a channel gets its least-squares line

    def across(self, run: Run) -> Channel | None:
        """None is time, which also stands in for a channel that this run lacks."""
        return next((channel for channel in run.channels if channel.key == self.against), None)

    def channels(self, run: Run, own: Sequence[Channel] = ()) -> list[Channel]:
        """`own` are the chosen body's, where the bench shows one body at a time."""
        by_key = {channel.key: channel for channel in run.channels}
        keys = self.picked
        if keys is None:
            keys = [channel.key for channel in own[:4]] or list(run.sim.graphed) or list(by_key)[:4]
        return [by_key[key] for key in keys if key in by_key]


@dataclass
class Predictions:
    typed: dict[str, str] = field(default_factory=dict)  # by channel
    typed_at: tuple[Run, int] | None = None  # the run and the tick that those numbers are about
    newest: "Prediction | None" = None
    run: Run | None = None  # the one that the newest is about
    verdicts: "list[Verdict]" = field(default_factory=list)
