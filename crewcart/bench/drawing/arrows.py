"""A pupil's drawing, as plain data that msgspec stores and reads back."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from crewcart.core.forces import Source
from crewcart.core.translation import tr_later, tr_later_in

ArrowKind = Literal["weight", "normal", "friction", "push", "tension", "drag", "motion", "net"]
KIND_NAMES: Mapping[ArrowKind, str] = {
    "weight": tr_later("Weight"),
    "normal": tr_later_in("force", "Normal"),
    "friction": tr_later("Friction"),
    "push": tr_later("Push or pull"),
    "tension": tr_later("Rope or spring"),
    "drag": tr_later_in("force", "Drag"),
    "motion": tr_later("Force of motion"),
    "net": tr_later("Net force"),
}
ITSELF = Source("itself", tr_later("The body itself"))
MOST_ARROWS = 12
SIZE_STEP, LARGEST_SIZE = 0.5, 10.0  # the sizes that an editor offers. The check needs only their ratios


@dataclass(frozen=True)
class Arrow:
    kind: ArrowKind | None  # None until it is chosen
    source: str | None  # the id of what exerts it
    direction: float  # degrees counterclockwise from the right, as seen on screen
    size: float  # relative to the other arrows

    def __post_init__(self) -> None:
        if not (math.isfinite(self.direction) and 0 < self.size < math.inf):
            raise ValueError("an arrow needs a finite direction, and a finite size above 0")

    def parts(self, slope: float) -> tuple[float, float]:
        """Along and across ground that rises at `slope` degrees."""
        turn = math.radians(self.direction - slope)
        return self.size * round(math.cos(turn), 12), self.size * round(math.sin(turn), 12)


Drawing = tuple[Arrow, ...]


def angle_between(first: float, second: float) -> float:
    """In degrees, from 0 to 180."""
    return abs((first - second + 180) % 360 - 180)
