"""Turns ticks into samples. A sample describes the interval that ends at it."""

from collections.abc import Mapping
from typing import Any

from crewcart.core.channels import CONTACT, IMPACT, MIXED, Sample
from crewcart.core.errors import InputError
from crewcart.core.numbers import ZERO_FORCE
from crewcart.core.simulation import Simulation
from crewcart.core.translation import in_a_row, tr
from crewcart.core.world import TICK_RATE

LOG_RATE = 20
SAMPLE_TICKS = TICK_RATE // LOG_RATE
RATES = tuple(rate for rate in range(1, TICK_RATE + 1) if TICK_RATE % rate == 0)
_SEVERITY = {"": 0, CONTACT: 1, MIXED: 2, IMPACT: 3}


class Sampler:
    def __init__(self, sim: Simulation[Any], rate: int = LOG_RATE) -> None:
        if rate not in RATES:
            raise InputError(
                tr(
                    "rate cannot be {given}: it takes a divisor of 120 Hz ({rates})",
                    given=rate,
                    rates=in_a_row(map(str, RATES)),
                )
            )
        self.interval = TICK_RATE // rate
        self._mean_keys = [channel.key for channel in sim.channels if channel.mean]
        self._open(sim, sim.values())

    def _open(self, sim: Simulation[Any], values: Mapping[str, float]) -> None:
        self._start = dict(values) if any(channel.rate_of or channel.mean for channel in sim.channels) else {}
        self._means: list[list[float]] = []
        self._ticks = 0
        self._flag = ""

    def first(self, sim: Simulation[Any]) -> Sample:
        """The sample at t = 0, where no interval has ended yet."""
        values = sim.values()
        self._open(sim, values)
        return Sample(sim.time, tuple(None if c.rate_of or c.mean else values[c.key] for c in sim.channels), "")

    def skip_jump(self, before: Mapping[str, float], after: Mapping[str, float]) -> None:
        """The state was replaced between two ticks. That is no motion, so no rate may include it."""
        self._start = {key: after[key] - (before[key] - start) for key, start in self._start.items()}

    def after_tick(self, sim: Simulation[Any]) -> Sample | None:
        if self._mean_keys:
            means = sim.tick_means()
            self._means.append([means[key] for key in self._mean_keys])
        if _SEVERITY[sim.flag] > _SEVERITY[self._flag]:
            self._flag = sim.flag
        self._ticks += 1
        return self._close(sim) if self._ticks == self.interval else None

    def _close(self, sim: Simulation[Any]) -> Sample:
        now = sim.values()
        forces = dict(zip(self._mean_keys, zip(*self._means, strict=True), strict=True))
        means = {key: sum(history) / self._ticks for key, history in forces.items()}
        means = sim.interval_means(means, self._start, self._ticks / TICK_RATE)
        values = []
        for channel in sim.channels:
            if channel.rate_of:
                values.append((now[channel.rate_of] - self._start[channel.rate_of]) * TICK_RATE / self._ticks)
            else:
                values.append(means[channel.key] if channel.mean else now[channel.key])
        stepwise = (forces[channel.key] for channel in sim.channels if channel.mean and not channel.continuous)
        changed = any(max(history) - min(history) >= ZERO_FORCE for history in stepwise)
        sample = Sample(sim.time, tuple(values), MIXED if changed and self._flag != IMPACT else self._flag)
        self._open(sim, now)
        return sample
