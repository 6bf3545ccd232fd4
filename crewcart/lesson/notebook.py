"""One group's work, and the document that stores it: setups and the group's own answers, but no measurement."""

import hashlib
import secrets
import time
from dataclasses import replace
from typing import Annotated

import msgspec

from crewcart import catalog
from crewcart.core.errors import InputError
from crewcart.core.jobs import Job, part_of
from crewcart.core.level import Level
from crewcart.core.settings import Value
from crewcart.core.translation import tr
from crewcart.lesson import topics
from crewcart.lesson.codes import MAX_GROUPS, ClassCode
from crewcart.lesson.investigation import MOST_TRIALS, SKETCH_POINTS, Investigation
from crewcart.lesson.results import TrialRow
from crewcart.lesson.topic import Topic

NOTEBOOK_FORMAT = 1
LONGEST_TRIAL = 30  # seconds


class TrialDocument(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    typed: dict[str, float | None] = {}
    copied: dict[str, float | None] = {}


class InvestigationDocument(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    topic: str
    level: Level
    settings: dict[str, Value]  # a mystery mass is the word `mystery` here too
    variable: str
    values: Annotated[list[Value], msgspec.Meta(min_length=1, max_length=MOST_TRIALS)]
    seconds: Annotated[float, msgspec.Meta(gt=0, le=LONGEST_TRIAL)]
    prediction: str
    sketch: Annotated[list[float], msgspec.Meta(min_length=SKETCH_POINTS, max_length=SKETCH_POINTS)]
    committed: bool
    trials: list[TrialDocument]  # those that have run
    found: dict[str, float | None]
    choice: str
    drawing: str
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
        self.investigations = [self.plan()]
        self.id = "n" + secrets.token_hex(5)
        self.revision = 0

    @property
    def topic(self) -> Topic:
        return topics.named(topics.DEFAULT) if self.code is None else self.code.topic

    @property
    def group(self) -> str:
        return group_name(self.number, self.name)

    @property
    def committed(self) -> bool:
        return any(each.committed or each.trials for each in self.investigations)

    @property
    def blank(self) -> bool:
        return not self.committed and self.investigations == [self.plan()]

    def can_join(self, code: ClassCode | None) -> bool:
        return not self.committed or self.topic.name == (code.topic_name if code else topics.DEFAULT)

    def join(self, code: ClassCode | None, number: int) -> None:
        """Plans not yet committed take the group's values. Finished work stays as it is."""
        assert self.can_join(code)
        if (code, number) != (self.code, self.number):
            topic, self.code, self.number = self.topic, code, number
            kept = self.investigations if topic is self.topic else []
            self.investigations = [each if each.committed else self.plan(each.variable) for each in kept] or [
                self.plan()
            ]

    def plan(self, variable: str = "") -> Investigation:
        return Investigation.planned(variable or self.topic.tasks[0].variable.key, self.code, self.number)

    def plan_next(self) -> Investigation:
        """The first task that the group has not tried."""
        tried = {each.variable for each in self.investigations}
        return self.plan(next((key for task in self.topic.tasks if (key := task.variable.key) not in tried), ""))

    def rows(self, *, plans: bool = False) -> list[TrialRow]:
        """With `plans`, a committed investigation that has no trial yet gets a row too."""
        code, number = ("", None) if self.code is None else (str(self.code), self.number)
        return [
            replace(row, group=self.group, investigation=place, class_code=code, number=number)
            for place, each in enumerate(self.investigations, 1)
            for row in (each.rows() if each.trials or not (plans and each.committed) else [each.plan_row()])
        ]

    def stamped_rows(self) -> list[TrialRow]:
        """The rows for a new export, which `merge` takes in place of every earlier one.

        The revision is the time in seconds, so that exports from two computers can be put in order too.
        """
        self.revision = max(self.revision + 1, int(time.time()))
        return [replace(row, notebook=self.id, revision=self.revision) for row in self.rows(plans=True)]

    def document(self) -> NotebookDocument:
        investigations = list(map(_document, self.investigations))
        return NotebookDocument(class_key(self.code), self.number, self.name, self.id, self.revision, investigations)

    @staticmethod
    def restored(document: NotebookDocument, code: ClassCode | None) -> "Job[Notebook]":
        """Its trials are run again. Raises InputError if the document holds a setup that the lab refuses."""
        notebook = Notebook()
        notebook.code, notebook.number, notebook.name = code, document.number, document.name
        notebook.id, notebook.revision = document.id, document.revision
        notebook.investigations, count = [], len(document.investigations)
        for index, stored in enumerate(document.investigations):
            notebook.investigations.append((yield from part_of(_restored(stored), index / count, (index + 1) / count)))
        return notebook


def _document(plan: Investigation) -> InvestigationDocument:
    return InvestigationDocument(
        topic=plan.topic.name,
        level=plan.setup.level,
        settings=dict(plan.setup.settings),
        variable=plan.variable,
        values=list(plan.values),
        seconds=plan.seconds,
        prediction=str(plan.prediction),
        sketch=list(plan.sketch),
        committed=plan.committed,
        trials=[TrialDocument(dict(trial.typed), dict(trial.copied)) for trial in plan.trials],
        found=dict(plan.found),
        choice=plan.choice,
        drawing=plan.drawing,
        conclusion=plan.conclusion,
    )


def _restored(stored: InvestigationDocument) -> Job[Investigation]:
    topic = topics.named(stored.topic if stored.topic in topics.NAMES else topics.DEFAULT)
    known = stored.level.mode == catalog.levels()[topic.level].mode and topic.task(stored.variable) in topic.tasks
    cells = {*stored.found, *(key for trial in stored.trials for key in (*trial.typed, *trial.copied))}
    if (
        not known
        or len(stored.trials) > len(stored.values)
        or cells - {c.key for c in topic.columns if c.unit is not None}
    ):
        raise InputError(tr("it holds an investigation that the lab cannot run"))
    plan = Investigation(
        catalog.setup_of(stored.level, stored.settings),
        stored.variable,
        list(stored.values),
        stored.seconds,
        topic,
        prediction=stored.prediction,
        sketch=list(stored.sketch),
        committed=stored.committed,
        found=dict(stored.found),
        choice=stored.choice,
        drawing=stored.drawing,
        conclusion=stored.conclusion,
    )
    plan.values = plan.checked(plan.values)
    for index, trial in enumerate(stored.trials):
        yield from part_of(plan.run_next(), index / len(stored.trials), (index + 1) / len(stored.trials))
        done = plan.trials[-1]
        done.typed, done.copied, done.row = dict(trial.typed), dict(trial.copied), done.row.changed(**trial.copied)
    return plan
