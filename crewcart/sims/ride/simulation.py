"""The ride study as a simulation. It is solved whole at its own step, and the ticks play it back."""

import math
from collections.abc import Mapping, Sequence
from types import MappingProxyType

from crewcart.core.channels import Sample
from crewcart.core.commands import Command
from crewcart.core.forces import Force, FreeBody
from crewcart.core.level import Level
from crewcart.core.settings import Setting, Settings
from crewcart.core.simulation import Simulation
from crewcart.core.translation import tr_later
from crewcart.core.world import TICK_RATE
from crewcart.sims.ride.accuracy_warnings import accuracy_warnings, ignored_settings
from crewcart.sims.ride.notes import NOTES, PROVENANCE
from crewcart.sims.ride.solution import (
    B_CHANNELS,
    CHANNELS,
    KEYS,
    METRICS,
    Solution,
    SolverSamples,
    initial_values,
    solve,
)
from crewcart.sims.ride.study import PREFIXES, SETTINGS, About, Study

COMPLETE = "complete"


class Ride(Simulation[None]):
    """Nothing can act on a study, so the clock is all its state.

    Its model and its settings are those of format 1 recordings, so it has nothing to upgrade or to correct in them.
    """

    channels = (*CHANNELS, *B_CHANNELS)
    players = 0
    readouts = ("sprung_z", "sprung_a")
    graphed = ("sprung_z", "b_sprung_z", "sprung_a", "b_sprung_a")
    predicted = ("sprung_z", "sprung_v")
    metric_units = MappingProxyType(
        {prefix + metric.key: metric.unit for prefix in PREFIXES.values() for metric in METRICS if metric.unit}
    )
    notes = NOTES

    def __init__(self, level: Level, settings: Settings) -> None:
        super().__init__(level, settings)
        self.state = None
        self.rebuild()

    @classmethod
    def declare(cls, level: Level) -> Sequence[Setting]:
        return SETTINGS

    @classmethod
    def validate(cls, level: Level, settings: Settings) -> None:
        level.read_layout(About)
        Study.of(settings).validate()

    def rebuild(self) -> None:
        self.study = Study.of(self.settings)
        self.last_tick = math.ceil(self.study.conditions.duration * TICK_RATE - 1e-9)

    def solution(self, name: str = "A") -> Solution:
        return solve(self.study.corners[name], self.study.conditions)

    @property
    def time(self) -> float:
        """The last tick is cut short when the duration is no whole number of them."""
        return self.study.conditions.duration if self.tick >= self.last_tick else super().time

    @property
    def default_seconds(self) -> float:
        return self.last_tick / TICK_RATE

    def control(self, command: Command) -> None:
        """A study has no players."""

    def advance(self) -> None:
        if self.tick + 1 >= self.last_tick:
            self.outcome = COMPLETE

    def values(self) -> Mapping[str, float]:
        a, b = self._now("A"), self._now("B")
        return {**a, **{channel.key: b[key] for channel, key in zip(B_CHANNELS, KEYS[1:], strict=True)}}

    def _now(self, name: str) -> Mapping[str, float]:
        if self.tick == 0:
            return initial_values(self.study.corners[name], self.study.conditions)
        return self.solution(name).at(self.time)

    def free_bodies(self) -> Sequence[FreeBody]:
        return [body for name in PREFIXES for body in self._bodies_of(name)]

    def _bodies_of(self, name: str) -> list[FreeBody]:
        corner, now, prefix = self.study.corners[name], self._now(name), PREFIXES[name]
        spring, damper = corner.strut_forces(now["travel"], now["sprung_v"] - now["unsprung_v"])
        on_body = (
            Force(tr_later("Spring"), "spring", y=spring, at=(-0.25, -0.2)),
            Force(tr_later("Damper"), "resistance", y=damper, at=(0.25, -0.2)),
        )
        on_wheel = (
            Force(tr_later("Spring"), "spring", y=-spring, at=(-0.25, 0.0)),
            Force(tr_later("Damper"), "resistance", y=-damper, at=(0.25, 0.0)),
            Force(tr_later("Tire"), "normal", y=now["tire_force"], at=(0.0, -0.3)),
        )
        parts = (
            ("body", tr_later("Body of {name}", name=name), corner.sprung_mass, on_body, ("sprung_z", "sprung_a")),
            (
                "wheel",
                tr_later("Wheel of {name}", name=name),
                corner.unsprung_mass,
                on_wheel,
                ("unsprung_z", "tire_force"),
            ),
        )
        return [
            FreeBody(
                title,
                mass,
                forces,
                axis="y",
                convention=tr_later("Up is +"),
                size=1.2,
                remark=tr_later("Changes from rest, where the preload cancels the weight"),
                key=prefix + part,
                graphed=tuple(prefix + key for key in graphed),
            )
            for part, title, mass, forces, graphed in parts
        ]

    def metrics(self) -> Mapping[str, float | None]:
        return {
            prefix + key: value
            for name, prefix in PREFIXES.items()
            for key, value in self.solution(name).metrics(self.time).items()
        }

    def warnings(self) -> Sequence[str]:
        return [*ignored_settings(self.settings, self.level.settings), *accuracy_warnings(self.study)]

    def provenance(self) -> Mapping[str, str]:
        return PROVENANCE

    def solver_samples(self) -> Sequence[Sample]:
        solution = self.solution()
        return SolverSamples(solution, self.solution("B"), solution.count_until(self.time))
