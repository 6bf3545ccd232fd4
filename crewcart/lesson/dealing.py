"""Deals a group its own values. They are awkward on purpose, so that a wrong method gives a wrong number."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import TypeVar

from crewcart.core import seeded
from crewcart.sims.cart.lab_settings import AWKWARD_MASSES

Choice = TypeVar("Choice")
_LARGEST = 10**9  # of the lab's `seed` and `box`


@dataclass(frozen=True)
class Dealer:
    """Printed worksheets and stored work rely on every value, so a topic never changes a name or range that it uses."""

    seed: int
    group: int
    short: bool = False  # for a five-character code

    def number(self, name: str, low: float, high: float, places: int = 1) -> float:
        """From `low` up to `high`, and never ending in 0 or 5."""
        first, scale = round(low * 10**places), 10.0**places
        steps = [step for step in range(first, round(high * scale)) if step % 5]
        return steps[seeded.whole(self.seed, self.group, name, first) % len(steps)] / scale

    def spread(self, name: str, low: float, high: float, places: int = 1) -> tuple[float, ...]:
        """Five rising values, one from each fifth of the range."""
        step = (high - low) / 5
        return tuple(self.number(name, low + n * step, low + (n + 0.7) * step, places) for n in range(5))

    def choice(self, name: str, options: Sequence[Choice]) -> Choice:
        return options[seeded.whole(self.seed, self.group, name) % len(options)]

    def mass(self) -> float:
        """No two groups share one."""
        return sorted(AWKWARD_MASSES, key=lambda mass: seeded.whole(self.seed, mass))[self.group - 1]

    @property
    def noise_seed(self) -> int:
        return self.seed * 100 + self.group if self.short else seeded.whole(self.seed, self.group, "noise") % _LARGEST

    def box(self, suits: Callable[[int], bool] = lambda box: True) -> int:
        """A mystery box that says nothing of the class's seed, since recordings store it."""
        return self.noise_seed if self.short else next(filter(suits, self._boxes()))

    def _boxes(self) -> Iterator[int]:
        return (1 + seeded.whole(self.seed, self.group, "box", attempt) % _LARGEST for attempt in count())
