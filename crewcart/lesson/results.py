"""The results file: a CSV with a row for each trial. Only its first four columns are required."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from crewcart.core.jobs import Job, finish
from crewcart.core.numbers import headed
from crewcart.files.export import encoding_table

RESULTS_FORMAT = 1
SIMULATED, NOISY, TYPED = "simulation", "readings with sensor noise", "typed by the group"


@dataclass(frozen=True, slots=True)
class TrialRow:
    """None is a blank: hidden by the teacher and not yet worked out, or a column that the file lacks."""

    group: str
    mass: float | None
    net_force: float | None
    acceleration: float | None
    source: str = ""  # of the acceleration
    investigation: float | None = None
    varied: str = ""
    force: float | None = None
    friction: float | None = None
    slope_force: float | None = None
    slope: float | None = None
    mu_s: float | None = None
    mu_k: float | None = None
    v0: float | None = None
    interval: float | None = None
    velocity_change: float | None = None
    displacement: float | None = None
    noise: float | None = None
    mass_source: str = ""
    prediction: str = ""
    sketch: str = ""  # heights from 0 to 100, left to right, with spaces between
    conclusion: str = ""
    notebook: str = ""  # with `revision`, lets a later export of the same work replace an earlier one
    revision: float | None = None

    @property
    def held_by_friction(self) -> bool:
        rough = self.force if self.mu_s is None else self.mu_s
        return bool(rough) and not self.v0 and self.net_force == 0


class Heading(NamedTuple):
    key: str
    name: str
    unit: str | None = None  # None for text
    also: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.also

    @property
    def header(self) -> str:
        return headed(self.name, self.unit or "")


GROUP = Heading("group", "Group", None, ("Team", "Group name", "Team name", "Group number", "Group no"))
MASS = Heading("mass", "Mass", "kg", ("m", "Total mass"))
REQUIRED = (
    GROUP,
    MASS,
    Heading("net_force", "Net force", "N", ("F net", "ΣF", "Resultant force", "Total force", "Unbalanced force")),
    Heading("acceleration", "Acceleration", "m/s^2", ("a", "Accel", "Acc")),
)
HEADINGS = (
    *REQUIRED,
    Heading("source", "Acceleration from"),
    Heading("investigation", "Investigation", ""),
    Heading("varied", "Varied"),
    Heading("force", "Applied force", "N"),
    Heading("friction", "Friction", "N"),
    Heading("slope_force", "Weight along track", "N"),
    Heading("slope", "Slope", "deg"),
    Heading("mu_s", "Static friction coefficient", ""),
    Heading("mu_k", "Sliding friction coefficient", ""),
    Heading("v0", "Start velocity", "m/s"),
    Heading("interval", "Interval", "s"),
    Heading("velocity_change", "Velocity change", "m/s"),
    Heading("displacement", "Displacement", "m"),
    Heading("noise", "Sensor noise", ""),
    Heading("mass_source", "Mass from"),
    Heading("prediction", "Prediction"),
    Heading("sketch", "Sketch"),
    Heading("conclusion", "Conclusion"),
    Heading("notebook", "Notebook"),
    Heading("revision", "Revision", ""),
)


def results_csv(rows: Iterable[TrialRow], dialect: str = "plain") -> bytes:
    return finish(encoding_results(list(rows), dialect))


def encoding_results(rows: Sequence[TrialRow], dialect: str) -> Job[bytes]:
    cells = ([*(getattr(row, heading.key) for heading in HEADINGS), RESULTS_FORMAT] for row in rows)
    return encoding_table([*(heading.header for heading in HEADINGS), "Format"], cells, dialect, len(rows))
