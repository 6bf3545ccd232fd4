"""A force diagram while a pupil works on it: the arrows, the chosen one, the last check and the ghost's run."""

from dataclasses import dataclass, replace
from typing import Any

from crewcart.bench.drawing.arrows import LARGEST_SIZE, MOST_ARROWS, SIZE_STEP, Arrow, Drawing
from crewcart.bench.drawing.check import Mistake, check
from crewcart.bench.drawing.ghost import Race, race
from crewcart.bench.drawing.moment import Moment

_GHOST_SECONDS = 2.5  # on screen, however short the run


@dataclass
class Sketch:
    drawing: Drawing = ()
    chosen: int = 0
    mistakes: list[Mistake] | None = None  # of the last check, which stays in view while the pupil mends it
    checked: Drawing = ()  # what that check was about
    checks: int = 0
    race: Race | None = None
    progress: float = 0.0  # of the race, from 0 to 1
    _moment: Moment | None = None
    _cleared: Drawing = ()

    @property
    def arrow(self) -> Arrow | None:
        return self.drawing[self.chosen] if self.drawing else None

    @property
    def has_room(self) -> bool:
        return len(self.drawing) < MOST_ARROWS

    @property
    def can_restore(self) -> bool:
        return bool(self._cleared) and not self.drawing

    @property
    def animating(self) -> bool:
        return self.race is not None and self.progress < 1

    def set_moment(self, moment: Moment) -> None:
        """The arrows carry over to another moment, but what was said about them does not."""
        if moment != self._moment:
            self._moment, self.mistakes, self.race = moment, None, None

    def choose(self, index: int) -> None:
        self.chosen, self.race = index % max(1, len(self.drawing)), None

    def add(self, direction: float) -> None:
        if self.has_room:
            self.drawing += (Arrow(None, None, direction, LARGEST_SIZE / 2),)
            self.choose(-1)

    def change(self, **changes: Any) -> None:
        """Of the chosen arrow."""
        if self.arrow:
            self.drawing = (
                *self.drawing[: self.chosen],
                replace(self.arrow, **changes),
                *self.drawing[self.chosen + 1 :],
            )
            self.race = None

    def resize(self, size: float) -> None:
        self.change(size=min(LARGEST_SIZE, max(SIZE_STEP, round(size / SIZE_STEP) * SIZE_STEP)))

    def remove(self) -> None:
        if self.chosen < len(self.drawing) - 1:
            self.mistakes = None  # they name arrows by numbers that have now changed
        self.drawing = self.drawing[: self.chosen] + self.drawing[self.chosen + 1 :]
        self.choose(min(self.chosen, len(self.drawing) - 1))

    def clear(self) -> None:
        self._cleared, self.drawing, self.mistakes = self.drawing, (), None
        self.choose(0)

    def restore(self) -> None:
        self.drawing, self._cleared = self._cleared, ()

    def check(self, moment: Moment) -> None:
        self.mistakes, self.checked = check(moment, self.drawing), self.drawing
        self.checks += 1
        if self.mistakes and self.mistakes[0].arrow is not None:
            self.choose(self.mistakes[0].arrow)

    def run_ghost(self, moment: Moment, *, at_once: bool = False) -> None:
        self.race, self.progress = race(moment, self.drawing), float(at_once)

    def update(self, seconds: float) -> None:
        self.progress = min(1.0, self.progress + seconds / _GHOST_SECONDS)
