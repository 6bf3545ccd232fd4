"""One group's work, and the document that stores it: setups and the group's own answers, but no measurement."""

import hashlib
import secrets
from dataclasses import replace
from typing import Annotated

import msgspec

from crewcart import catalog
from crewcart.core.commands import START
from crewcart.core.errors import InputError
from crewcart.core.jobs import Job, part_of
from crewcart.core.level import Level
from crewcart.core.run import Run
from crewcart.core.settings import Value
from crewcart.core.world import TICK_RATE, ticks_in
from crewcart.lesson.codes import MAX_GROUPS, ClassCode
from crewcart.lesson.investigation import MOST_TRIALS, SKETCH_POINTS, Investigation
from crewcart.lesson.relations import AXES
from crewcart.lesson.results import TrialRow

NOTEBOOK_FORMAT = 1
LONGEST_TRIAL = 30  # seconds


class InvestigationDocument(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    level: Level
    settings: dict[str, Value]  # a mystery mass is the word `mystery` here too
    variable: str
    values: Annotated[list[Value], msgspec.Meta(min_length=1, max_length=MOST_TRIALS)]
    seconds: Annotated[float, msgspec.Meta(gt=0, le=LONGEST_TRIAL)]
    prediction: str
    sketch: Annotated[list[float], msgspec.Meta(min_length=SKETCH_POINTS, max_length=SKETCH_POINTS)]
    committed: bool
    typed: list[float | None]  # for each trial that has run, the group's own acceleration
    mass_estimate: float | None
    conclusion: str


class NotebookDocument(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    class_key: str
    number: Annotated[int, msgspec.Meta(ge=1, le=MAX_GROUPS)]
    name: str
    id: str  # with `revision`, how `merge` knows a later export of the same work
    revision: int
    investigations: Annotated[list[InvestigationDocument], msgspec.Meta(min_length=1)]


def class_key(code: ClassCode | None) -> str:
    """Finds a class's notebooks again without spelling out its code. Empty for work without one."""
    return "" if code is None else hashlib.sha256(f"notebook {code}".encode()).hexdigest()[:16]


def group_name(number: int, name: str) -> str:
    return f"{number} {name}" if name else f"Group {number}"


class Notebook:
    def __init__(self) -> None:
        self.code: ClassCode | None = None
        self.number = 1
        self.name = ""
        self.investigations = [Investigation.planned("force")]
        self._id = "n" + secrets.token_hex(5)
        self._revision = 0

    @property
    def group(self) -> str:
        return group_name(self.number, self.name)

    @property
    def committed(self) -> bool:
        return any(each.committed or each.trials for each in self.investigations)

    @property
    def blank(self) -> bool:
        return not self.committed and self.investigations == [self.plan("force")]

    def join(self, code: ClassCode | None, number: int) -> None:
        """Plans not yet committed take the group's values. Finished work stays as it is."""
        if (code, number) != (self.code, self.number):
            self.code, self.number = code, number
            self.investigations = [each if each.committed else self.plan(each.variable) for each in self.investigations]

    def plan(self, variable: str) -> Investigation:
        return Investigation.planned(variable, self.code, self.number)

    def rows(self) -> list[TrialRow]:
        return [
            replace(row, group=self.group, investigation=number)
            for number, investigation in enumerate(self.investigations, 1)
            for row in investigation.rows()
        ]

    def stamped_rows(self) -> list[TrialRow]:
        """The rows for a new export, which `merge` takes in place of every earlier one."""
        self._revision += 1
        return [replace(row, notebook=self._id, revision=self._revision) for row in self.rows()]

    def document(self) -> NotebookDocument:
        investigations = list(map(_document, self.investigations))
        return NotebookDocument(class_key(self.code), self.number, self.name, self._id, self._revision, investigations)

    @staticmethod
    def restored(document: NotebookDocument, code: ClassCode | None) -> "Job[Notebook]":
        """Its trials are run again. Raises InputError if the document holds a setup that the lab refuses."""
        notebook = Notebook()
        notebook.code, notebook.number, notebook.name = code, document.number, document.name
        notebook._id, notebook._revision = document.id, document.revision
        notebook.investigations, count = [], len(document.investigations)
        for index, stored in enumerate(document.investigations):
            notebook.investigations.append((yield from part_of(_restored(stored), index / count, (index + 1) / count)))
        return notebook


def _document(plan: Investigation) -> InvestigationDocument:
    return InvestigationDocument(
        level=plan.setup.level,
        settings=dict(plan.setup.settings),
        variable=plan.variable,
        values=list(plan.values),
        seconds=plan.seconds,
        prediction=plan.prediction,
        sketch=list(plan.sketch),
        committed=plan.committed,
        typed=[trial.typed for trial in plan.trials],
        mass_estimate=plan.mass_estimate,
        conclusion=plan.conclusion,
    )


def _restored(stored: InvestigationDocument) -> Job[Investigation]:
    if stored.level.mode != "lab" or stored.variable not in AXES or len(stored.typed) > len(stored.values):
        raise InputError("it holds an investigation that the lab cannot run")
    plan = Investigation(
        catalog.setup_of(stored.level, stored.settings),
        stored.variable,
        list(stored.values),
        stored.seconds,
        prediction=stored.prediction,
        sketch=list(stored.sketch),
        committed=stored.committed,
        mass_estimate=stored.mass_estimate,
        conclusion=stored.conclusion,
    )
    plan.values = plan.checked(plan.values)
    for index, typed in enumerate(stored.typed):
        run = Run(plan.next_setup())
        run.give(START)
        for step in range(ticks_in(plan.seconds)):
            run.step()
            if step % TICK_RATE == 0:
                yield index / len(stored.typed)
        plan.record(run)
        plan.trials[-1].typed = typed
    return plan
