"""One corner's solved motion, and what is measured from it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import overload

import numpy as np

from crewcart.core.channels import Channel, Sample
from crewcart.core.translation import tr_later
from crewcart.sims.ride.corner import Array, Corner
from crewcart.sims.ride.roads import SAME_TIME
from crewcart.sims.ride.solver import integrate, short_step
from crewcart.sims.ride.study import PREFIXES, Conditions
from crewcart.sims.ride.weighting import weighted

CHANNELS = (
    Channel("road_z", tr_later("Road height"), "m", 4),
    Channel("sprung_z", tr_later("Body displacement"), "m", 4),
    Channel("sprung_v", tr_later("Body velocity"), "m/s", 3),
    Channel("sprung_a", tr_later("Body acceleration"), "m/s^2", 2),
    Channel("unsprung_z", tr_later("Wheel displacement"), "m", 4),
    Channel("unsprung_v", tr_later("Wheel velocity"), "m/s", 3),
    Channel("travel", tr_later("Suspension travel"), "m", 4),
    Channel("tire_force", tr_later("Tire force"), "N", 0),
)
B_CHANNELS = tuple(  # the road is the same for both
    replace(channel, key=PREFIXES["B"] + channel.key, label=tr_later("{quantity} of B", quantity=channel.label))
    for channel in CHANNELS[1:]
)
METRICS = (
    Channel("peak_body_displacement", tr_later("Peak body displacement"), "m", 5, signed=False),
    Channel("peak_body_acceleration", tr_later("Peak body acceleration"), "m/s^2", 3, signed=False),
    Channel("rms_body_acceleration", tr_later("RMS body acceleration"), "m/s^2", 4, signed=False),
    Channel("weighted_rms_acceleration", tr_later("Weighted RMS acceleration"), "m/s^2", 4, signed=False),
    Channel("peak_travel", tr_later("Peak travel"), "m", 5, signed=False),
    Channel("peak_tire_force", tr_later("Peak tire force"), "N", 0, signed=False),
    Channel("rms_tire_force", tr_later("RMS tire force"), "N", 1, signed=False),
    Channel("settling_time", tr_later("Settling time"), "s", 3, signed=False),
    Channel("body_hz", tr_later("Body frequency"), "Hz", 3, signed=False),
    Channel("wheel_hz", tr_later("Wheel hop frequency"), "Hz", 3, signed=False),
    Channel("samples", tr_later("Samples"), "", 0, signed=False),
)
KEYS = tuple(channel.key for channel in CHANNELS)
SETTLING_BAND = 0.02
_CHUNK = 1_000


def _channels(corner: Corner, state: Array, road: Array | float) -> tuple[Array, ...]:
    body, body_v, wheel, wheel_v = state
    travel = body - wheel
    spring, damper = corner.strut_forces(travel, body_v - wheel_v)
    body_a = (spring + damper) / corner.sprung_mass
    return np.asarray(road), body, body_v, body_a, wheel, wheel_v, travel, corner.tire_stiffness * (road - wheel)


def initial_values(corner: Corner, conditions: Conditions) -> dict[str, float]:
    """Every channel at t = 0, which needs no solving."""
    road = conditions.road.heights(np.zeros(1))[0]
    return dict(zip(KEYS, map(float, _channels(corner, np.array(conditions.initial, dtype=float), road)), strict=True))


class Solution:
    def __init__(self, corner: Corner, conditions: Conditions) -> None:
        self.corner = corner
        self.conditions = conditions
        self._system = corner.system()
        self.times, road, self.states = integrate(
            self._system, conditions.road.heights, np.array(conditions.initial), conditions.duration, conditions.step
        )
        self.columns = dict(zip(KEYS, _channels(self.corner, self.states, road), strict=True))
        self._latest: tuple[float, Mapping[str, float]] = (math.nan, {})
        self._metrics: tuple[int, Mapping[str, float | None]] = (0, {})

    @cached_property
    def weighted_acceleration(self) -> Array:
        return weighted(self.columns["sprung_a"], self.conditions.step)

    def count_until(self, time: float) -> int:
        return int(self.times.searchsorted(time + SAME_TIME, "right"))

    def at(self, time: float) -> Mapping[str, float]:
        """Every channel. Between two samples it takes a short RK4 step, as the end of the study does."""
        if self._latest[0] != time:
            self._latest = time, self._values(time)
        return self._latest[1]

    def _values(self, time: float) -> dict[str, float]:
        index = self.count_until(time) - 1
        before = float(self.times[index])
        if time - before <= SAME_TIME:
            return {key: float(column[index]) for key, column in self.columns.items()}
        state, road = short_step(self._system, self.conditions.road.heights, self.states[:, index], before, time)
        return dict(zip(KEYS, map(float, _channels(self.corner, state, road)), strict=True))

    def metrics(self, until: float = math.inf) -> Mapping[str, float | None]:
        """Measured on the solver's samples up to that time."""
        if self._metrics[0] != (count := self.count_until(until)):
            self._metrics = count, self._measure(count)
        return self._metrics[1]

    def _measure(self, count: int) -> dict[str, float | None]:
        peak = {key: largest(self.columns[key][:count]) for key in ("sprung_z", "sprung_a", "travel", "tire_force")}
        body_hz, wheel_hz = self.corner.natural_hz
        return {
            "peak_body_displacement": peak["sprung_z"],
            "peak_body_acceleration": peak["sprung_a"],
            "rms_body_acceleration": rms(self.columns["sprung_a"][:count]),
            "weighted_rms_acceleration": rms(self.weighted_acceleration[:count]),
            "peak_travel": peak["travel"],
            "rms_tire_force": rms(self.columns["tire_force"][:count]),
            "peak_tire_force": peak["tire_force"],
            "settling_time": self._settling_time(count, peak["sprung_z"]),
            "body_hz": body_hz,
            "wheel_hz": wheel_hz,
            "samples": count,
        }

    def _settling_time(self, count: int, peak: float) -> float | None:
        """When the body comes within 2% of its peak of where it will rest, to stay. None if that is not yet seen."""
        rest = self.columns["road_z"][count - 1] if self.conditions.road.kind == "step" else 0.0
        outside = np.flatnonzero(abs(self.columns["sprung_z"][:count] - rest) > SETTLING_BAND * peak)
        if not outside.size:
            return 0.0
        settled = self.times[min(outside[-1] + 1, count - 1)]
        # A body that is only swinging through the band at the end has not settled: wait for half a bounce.
        stayed = (self.times[count - 1] - settled) * self.corner.natural_hz[0] >= 0.5
        return round(float(settled), 9) if stayed else None

    @property
    def lift_off_time(self) -> float | None:
        """When the tire would first have to pull on the road."""
        pulling = self.columns["tire_force"] < -self.corner.static_load
        return float(self.times[pulling.argmax()]) if pulling.any() else None


@lru_cache(maxsize=4)
def solve(corner: Corner, conditions: Conditions) -> Solution:
    """Shared by every copy of a run, so that seeking solves nothing again and an old run holds no arrays."""
    return Solution(corner, conditions)


def largest(values: Array) -> float:
    return float(max(abs(values.max()), abs(values.min())))


def rms(values: Array) -> float:
    return math.sqrt(np.square(values).mean())


class SolverSamples(Sequence[Sample]):
    """The first `count` of both. Each is made only when read, since 100,001 of them would take many frames."""

    def __init__(self, a: Solution, b: Solution, count: int) -> None:
        columns = (a.times, *a.columns.values(), *(b.columns[key] for key in KEYS[1:]))
        self._columns = [column[:count] for column in columns]

    def __len__(self) -> int:
        return len(self._columns[0])

    @overload
    def __getitem__(self, index: int) -> Sample: ...
    @overload
    def __getitem__(self, index: slice) -> list[Sample]: ...
    def __getitem__(self, index: int | slice) -> Sample | list[Sample]:
        if not isinstance(index, slice):
            time, *row = [column.item(index) for column in self._columns]
            return Sample(time, tuple(row), "")
        times, *values = (column[index].tolist() for column in self._columns)
        return [Sample(time, row, "") for time, row in zip(times, zip(*values, strict=True), strict=True)]

    def __iter__(self) -> Iterator[Sample]:
        for first in range(0, len(self), _CHUNK):
            yield from self[first : first + _CHUNK]
