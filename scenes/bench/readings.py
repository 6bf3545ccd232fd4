"""The second law and the log's samples, written in numbers that agree as they are shown."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from crewcart.core.channels import CONTACT, IMPACT, MIXED, Channel
from crewcart.core.forces import FreeBody
from crewcart.core.numbers import (
    MAX_DECIMALS,
    MINUS,
    ZERO_FORCE,
    fixed,
    parse_number,
    sum_decimals,
    trimmed,
    visible_decimals,
)
from crewcart.core.translation import tr_later_in
from ui.charts.force_style import newtons_on

NET_FORCE = "net_force"
FLAG_NAMES = {
    MIXED: tr_later_in("flag of a sample", "mixed"),
    IMPACT: tr_later_in("flag of a sample", "impact"),
    CONTACT: tr_later_in("flag of a sample", "contact"),
}


class Law(NamedTuple):
    force: str
    sign: str
    kilograms: str
    acceleration: str

    def __str__(self) -> str:
        return f"{self.force} {self.sign} {self.kilograms} kg × {self.acceleration} m/s²"

    @property
    def decimals(self) -> int:
        """Of the acceleration. A measurement that stands beside it must have as many."""
        return len(self.acceleration.replace(",", ".").partition(".")[2])


def second_law(body: FreeBody, mass: float) -> Law:
    """It has an equals sign only if the factors, as shown, multiply to exactly the force shown."""
    newtons, kilograms = newtons_on(body), trimmed(mass)
    if not newtons.shows(body.net):
        return Law("0 N", "=" if abs(body.net) < ZERO_FORCE else "≈", kilograms, fixed(0))
    force, most = newtons.text(body.net), visible_decimals(body.net / mass, MAX_DECIMALS)
    options = [fixed(body.net / mass, decimals, signed=True) for decimals in range(2, most + 1)]
    wanted = _value(force.removesuffix(" N"))
    for option in options if newtons.exact else ():
        if math.isclose(_value(kilograms) * _value(option), wanted, rel_tol=1e-12):
            return Law(force, "=", kilograms, option)
    two_digits = (option for option in options if len(option.lstrip(f"+{MINUS}0.,")) >= 2)
    return Law(force, "≈", kilograms, next(two_digits, options[-1]))


def _value(shown: str) -> float:
    return parse_number(shown) or 0.0


class SampleDigits:
    """A sample's values without their units. The net force and its parts share their decimals.

    Each is written only when asked for, since four cars have 200 channels and a dozen fit on screen.
    """

    def __init__(self, channels: Sequence[Channel], values: Sequence[float | None]) -> None:
        self.channels, self.values = channels, values

    def __getitem__(self, index: int) -> str:
        channel, value = self.channels[index], self.values[index]
        if value is None:
            return ""
        if not is_force(channel) or channel.key not in self._sum[0]:
            decimals = channel.decimals if channel.rate_of and self._net_reads_zero else channel.decimals_for(value)
            return fixed(value, decimals, signed=channel.signed)
        _, decimals, exact = self._sum
        return "≈" * (channel.key == NET_FORCE and not exact) + fixed(value, decimals, signed=channel.signed)

    @cached_property
    def _net_reads_zero(self) -> bool:
        """Then so may the acceleration."""
        nets = [index for index, channel in enumerate(self.channels) if channel.key.startswith(NET_FORCE)]
        return not any(self[index].strip("≈0.,") for index in nets)

    @cached_property
    def _sum(self) -> tuple[set[str], int, bool]:
        """The keys of the net force and its parts, their decimals, and whether they add up at those."""
        forces = {c.key: v for c, v in zip(self.channels, self.values, strict=True) if is_force(c) and v is not None}
        if NET_FORCE not in forces:
            return set(), 0, True
        net = forces.pop(NET_FORCE)
        if not math.isclose(math.fsum(forces.values()), net, abs_tol=ZERO_FORCE):
            forces = {NET_FORCE: net}  # some are another body's, or some parts are not logged
        keys = {NET_FORCE, *forces}
        fewest = max(channel.decimals for channel in self.channels if channel.key in keys)
        return keys, *sum_decimals(list(forces.values()), fewest)


def is_force(channel: Channel) -> bool:
    return channel.mean and channel.unit == "N"
