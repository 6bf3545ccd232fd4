"""The results file: a CSV with a row for each trial. A topic says which quantities it holds."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

from crewcart.core.jobs import Job, finish
from crewcart.core.numbers import fixed, headed, titled
from crewcart.core.translation import tr_later
from crewcart.files.export import encoding_table

RESULTS_FORMAT = 2
SIMULATED, NOISY, TYPED = "simulation", "readings with sensor noise", "typed by the group"
NOT_RUN = "not run yet"  # the source of a row that only keeps a plan and its prediction


class BlankError(LookupError):
    """A formula needs a number that the row lacks."""


@dataclass(frozen=True, slots=True)
class TrialRow:
    """None is a blank: hidden by the teacher and not yet worked out, or a column that the file lacks."""

    group: str
    mass: float | None = None
    net_force: float | None = None
    acceleration: float | None = None
    source: str = ""  # of the answers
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
    class_code: str = ""
    number: float | None = None  # the group's
    seconds: float | None = None
    waiting: str = ""  # the planned values that have no trial yet, with spaces between
    choice: str = ""  # the letter of the answer to the task's question
    drawing: str = ""
    others: tuple[tuple[str, float], ...] = ()  # a topic's own quantities

    def get(self, key: str) -> Any:
        return getattr(self, key) if key in _FIELDS else dict(self.others).get(key)

    def __getitem__(self, key: str) -> float:
        """For formulas, which `worked_out` calls."""
        if (value := self.get(key)) is None:
            raise BlankError(key)
        return float(value)

    def changed(self, **cells: Any) -> "TrialRow":
        others = dict(self.others) | {key: cells.pop(key) for key in list(cells) if key not in _FIELDS}
        return replace(self, **cells, others=tuple(sorted(item for item in others.items() if item[1] is not None)))

    @property
    def held_by_friction(self) -> bool:
        rough = self.force if self.mu_s is None else self.mu_s
        return bool(rough) and not self.v0 and self.net_force == 0


_FIELDS = frozenset(each.name for each in fields(TrialRow))
Formula = Callable[[TrialRow], float]


def worked_out(formula: Formula, row: TrialRow) -> float | None:
    """None if the row lacks something that the formula needs."""
    try:
        value = formula(row)
    except (BlankError, ArithmeticError):
        return None
    return value if math.isfinite(value) else None


class Quantity(NamedTuple):
    key: str
    name: str
    unit: str | None = None  # None for text
    symbol: str = ""
    decimals: int = 3
    also: tuple[str, ...] = ()  # other headers that a typed table may give it

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.also

    @property
    def header(self) -> str:
        return headed(self.name, self.unit or "")

    @property
    def title(self) -> str:
        return titled(self.name, self.unit or "")

    @property
    def short_title(self) -> str:
        return titled(self.symbol or self.name, self.unit or "")

    def shown(self, row: TrialRow, blank: str = "") -> str:
        return blank if (value := row.get(self.key)) is None else fixed(value, self.decimals)


GROUP = Quantity("group", tr_later("Group"), also=("Team", "Group name", "Team name", "Group number", "Group no"))
CLASS_CODE, NUMBER = Quantity("class_code", "Class code"), Quantity("number", "Group number", "")
SOURCE = Quantity("source", "Answers from")
INVESTIGATION, VARIED = Quantity("investigation", "Investigation", ""), Quantity("varied", "Varied")
SENSOR_NOISE = Quantity("noise", "Sensor noise", "")
CHOICE, DRAWING = Quantity("choice", "Choice"), Quantity("drawing", "Drawing")
BOOKKEEPING = (INVESTIGATION, VARIED, SOURCE, SENSOR_NOISE)
_LAST = (
    Quantity("prediction", "Prediction"),
    Quantity("sketch", "Sketch"),
    Quantity("conclusion", "Conclusion"),
    Quantity("notebook", "Notebook"),
    Quantity("revision", "Revision", ""),
    CLASS_CODE,
    NUMBER,
    Quantity("seconds", "Trial length", "s"),
    Quantity("waiting", "Still to run"),
)


def headings(columns: Sequence[Quantity]) -> list[Quantity]:
    """A topic's columns, among those that every results file has."""
    return [GROUP, *columns, *_LAST]


def results_csv(rows: Iterable[TrialRow], columns: Sequence[Quantity], dialect: str = "plain") -> bytes:
    return finish(encoding_results(list(rows), columns, dialect))


def encoding_results(rows: Sequence[TrialRow], columns: Sequence[Quantity], dialect: str) -> Job[bytes]:
    listed = headings(columns)
    cells = ([*(row.get(heading.key) for heading in listed), RESULTS_FORMAT] for row in rows)
    return encoding_table([*(heading.header for heading in listed), "Format"], cells, dialect, len(rows))
