"""The matched-force investigation: the same force for the same time on one mass, then on twice that mass."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from crewcart.core.commands import Command, Cue
from crewcart.core.numbers import plain
from crewcart.core.run import Run
from crewcart.core.sampler import LOG_RATE
from crewcart.core.simulation import PlanPilot, Setup
from crewcart.core.translation import tr_later
from crewcart.core.world import TICK_RATE
from crewcart.files.export import Cell, table_csv
from crewcart.lesson.wording import UNNAMED

QUESTION = tr_later("The same force acts on twice the mass. What happens to the acceleration?")
LEVEL = "delivery"
SECONDS = 2
FORCE = 5.0
SEATS = (1, 2)
CARGOES = ("standard", "heavy")
# What doubling the mass may be said to do to the acceleration, and the ratio that each answer claims.
ANSWERS: dict[str, float] = {
    tr_later("It doubles"): 2.0,
    tr_later("It stays the same"): 1.0,
    tr_later("It halves"): 0.5,
    tr_later("It falls to a quarter"): 0.25,
}
_HEADERS = (
    "Group",
    "Round",
    "Mass (kg)",
    "Net force (N)",
    "Acceleration (m/s^2)",
    "Duration (s)",
    "Start position (m)",
    "Final position (m)",
    "Final velocity (m/s)",
    "Prediction",
    "Notebook",
    "Revision",
)


class Reading(NamedTuple):
    mass: float
    net_force: float
    acceleration: float  # measured, as Δv/Δt
    seconds: float
    start: float
    position: float
    velocity: float


class Trial:
    """One of the pair, driven by ordinary commands. It is stepped from outside, so that it can be watched."""

    def __init__(self, setup: Setup) -> None:
        self.run = Run(setup)
        pilot = PlanPilot([Cue(0, Command(seat, "force", FORCE)) for seat in SEATS])
        for command in pilot(self.run.sim):
            self.run.give(command)
        self.before = dict(self.run.sim.values())

    @property
    def name(self) -> str:
        return f"{plain(self.before['mass'])} kg"

    @property
    def done(self) -> bool:
        return self.run.sim.tick >= SECONDS * TICK_RATE

    def advance_to(self, seconds: float = SECONDS) -> None:
        while not self.done and self.run.sim.time < seconds:
            self.run.step()

    def reading(self) -> Reading | None:
        sim = self.run.sim
        if not self.done or (acceleration := sim.metrics()["acceleration"]) is None:
            return None
        now = sim.values()
        return Reading(now["mass"], now["net_force"], acceleration, sim.time, self.before["x"], now["x"], now["v"])


@dataclass
class Pair:
    trials: list[Trial]
    prediction: str = ""  # one of ANSWERS
    group: str = ""
    id: str = ""  # every round has the same numbers, so only this tells two groups' rounds from a copy of one
    revision: int = 0  # rises with each change of name

    @staticmethod
    def on(setup: Setup) -> "Pair":
        """`setup` is that of LEVEL."""
        return Pair([Trial(setup.changed({"crew": len(SEATS), "cargo": cargo})) for cargo in CARGOES])

    @property
    def started(self) -> bool:
        return any(trial.run.sim.tick for trial in self.trials)

    @property
    def ratio(self) -> float | None:
        """The heavier cart's measured acceleration over the lighter one's."""
        light, heavy = (trial.reading() for trial in self.trials)
        return heavy.acceleration / light.acceleration if light and heavy else None

    @property
    def answer(self) -> str:
        """The one of ANSWERS that the measurements bear out, if any."""
        ratio = self.ratio
        return next((text for text, claim in ANSWERS.items() if ratio and abs(ratio - claim) < 1e-6), "")

    @property
    def held_constant(self) -> str:
        return tr_later(
            "{crew} crew roles at {force:+g} N each, for {seconds} s, from rest at {start:g} m, on a level track "
            "without friction",
            crew=len(SEATS),
            force=FORCE,
            seconds=SECONDS,
            start=self.trials[0].before["x"],
        )


def results_csv(pairs: Sequence[Pair], dialect: str) -> bytes:
    """A row for each finished trial. It is also a results file that `merge` takes."""
    rows = [
        (pair.group or UNNAMED, number, *reading, pair.prediction, pair.id, pair.revision if pair.id else None)
        for number, pair in enumerate(pairs, 1)
        for trial in pair.trials
        if (reading := trial.reading())
    ]
    return table_csv(_HEADERS, rows, dialect)


def samples_csv(pair: Pair, dialect: str, rate: int = LOG_RATE) -> bytes:
    """The finished trials' logs, one after the other."""

    def rows() -> Iterator[list[Cell]]:
        for trial in pair.trials:
            for sample in trial.run.all_samples(rate) if trial.done else ():
                yield [sample.time, *sample.values, trial.name, sample.flag]

    channels = pair.trials[0].run.channels
    return table_csv(["Time (s)", *(channel.header for channel in channels), "Trial", "Flag"], rows(), dialect)
