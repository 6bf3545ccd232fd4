"""Channels are the named, measured quantities that the log, graphs and exports read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from crewcart.core.numbers import fixed, headed, titled, visible_decimals, with_unit

MIXED = "mixed"
IMPACT = "impact"
CONTACT = "contact"


@dataclass(frozen=True)
class Channel:
    """A sample holds the channel's value at its instant, unless `rate_of` or `mean` is set."""

    key: str
    label: str  # ASCII, since it heads a CSV column
    unit: str = ""  # ASCII too: m/s^2, N*m, deg
    decimals: int = 2
    signed: bool = True
    rate_of: str = ""  # measured as the change of that channel over the interval, divided by its length
    mean: bool = False  # a force averaged over the interval; a change inside it flags the sample `mixed`
    continuous: bool = False  # a mean or rate that never holds still, like a tire's force: no flag, and fixed decimals

    @property
    def header(self) -> str:
        return headed(self.label, self.unit)

    @property
    def title(self) -> str:
        return titled(self.label, self.unit)

    def decimals_for(self, value: float) -> int:
        """A force and the acceleration that it gives stand side by side, so neither may read as zero unless it is."""
        paired = (self.mean or self.rate_of) and not self.continuous
        return visible_decimals(value, self.decimals) if paired else self.decimals

    def show(self, value: float | None) -> str:
        if value is None:
            return "–"
        return with_unit(fixed(value, self.decimals_for(value), signed=self.signed), self.unit)


class Sample(NamedTuple):
    """The interval that ends at `time`. Values follow the channels' order; None is a blank."""

    time: float
    values: tuple[float | None, ...]
    flag: str


def column(channels: Sequence[Channel], samples: Sequence[Sample], key: str) -> list[float | None]:
    index = [channel.key for channel in channels].index(key)
    return [sample.values[index] for sample in samples]
