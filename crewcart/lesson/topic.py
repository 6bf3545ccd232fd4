"""The terms in which a lesson is described. The engine, the screens, the sheets and the marking know nothing more."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from crewcart.core.run import Run
from crewcart.core.settings import Value
from crewcart.core.translation import localized, sentences, tr_later, tr_later_in
from crewcart.lesson.dealing import Dealer
from crewcart.lesson.relations import Axes
from crewcart.lesson.results import TYPED, Formula, Quantity, TrialRow
from crewcart.sims.cart.lab_settings import MYSTERY

Values = Mapping[str, Any]  # a group's own
Estimates = Callable[[Sequence[TrialRow]], Sequence[float]]  # every value that a method can give; the best first


class Mistake(NamedTuple):
    what: str  # a sentence for the group
    ask: str  # the question that leads them out of it
    label: str = ""  # a few words for a table's cell, where its name is not plain enough

    @property
    def explained(self) -> str:
        return sentences(self.what, self.ask)


GENERAL_MISTAKES: Mapping[str, Mistake] = {
    "units": Mistake(
        tr_later("A value is in another unit, or its decimal point has slipped."),
        tr_later("What unit does the heading ask for? Is a number of that size believable?"),
        tr_later_in("short name of a mistake", "wrong unit"),
    ),
    "other": Mistake(
        tr_later("An answer does not follow from the readings."),
        tr_later("Which trial supports it? Can you show your working?"),
        tr_later_in("short name of a mistake", "another mistake"),
    ),
}


@dataclass(frozen=True)
class Answer:
    """A number for each trial. With answers hidden, pupils work it out."""

    quantity: Quantity
    methods: Sequence[Formula]  # every right one; the key uses the first
    slips: Mapping[str, Sequence[Formula]] = field(default_factory=dict)  # by the mistake's name
    scatter: Formula = lambda trial: 0.0  # the standard deviation that sensor noise gives it


@dataclass(frozen=True)
class Finding:
    """One number from a whole investigation."""

    quantity: Quantity
    ask: str
    right: Estimates
    slips: Mapping[str, Estimates] = field(default_factory=dict)
    mystery: bool = False  # it is a hidden setting, and is asked for only where that is hidden


class Option(NamedTuple):
    text: str
    mistake: str = ""  # none for the right one


@dataclass(frozen=True)
class Question:
    """Asked once the trials have run. A results file holds the option's letter."""

    text: str
    options: Sequence[Option]

    @property
    def lettered(self) -> dict[str, Option]:
        return dict(zip("ABCDE", self.options, strict=False))


class Diagram(NamedTuple):
    """The forces for a group to draw, in its middle trial."""

    ask: str
    beliefs: Mapping[str, str]  # the mistake that each of the checker's findings shows; any other is `diagram`
    instant: Mapping[str, Value] = {}  # settings under which the trial starts at the instant to draw


@dataclass(frozen=True)
class Task:
    """One investigation. A topic has at most one for each setting."""

    variable: Quantity  # its key is the setting's
    question: str
    outcome: str  # what the prediction is about, as an axis names it
    prompt: str  # the sentence that a prediction finishes
    values: Callable[[Values], Sequence[float]]
    held: Callable[[Values], Mapping[str, Value]]
    table: Sequence[Quantity]
    graphs: Sequence[Axes]  # the last is the straight one
    answers: Sequence[Answer] = ()
    findings: Sequence[Finding] = ()
    check: Question | None = None
    advice: str = ""  # what the table's symbols mean
    watched: Sequence[Sequence[str]] = (("x",), ("v",))  # the channels of each motion graph
    diagram: Diagram | None = None
    energy_bars: bool = False
    mystery_mass: bool = False  # that switch acts here
    extra: bool = False  # for groups that finish early: on no worksheet, and worth no marks
    gives_away: Sequence[Quantity] = ()  # columns of the table that equal an answer, and are hidden with it
    on_sheet: Sequence[Quantity] = ()  # the worksheet's columns, if it has no room for the whole table

    def columns(self, answers_hidden: bool) -> list[Quantity]:
        return [each for each in self.table if not (answers_hidden and each in self.gives_away)]

    def mysteries(self, own: Values, mystery_mass: bool) -> list[str]:
        """The settings that are hidden from pupils."""
        always = [key for key, value in self.held(own).items() if value == MYSTERY]
        return [*always, "mass"] if mystery_mass and self.mystery_mass else always


class Opening(NamedTuple):
    """The moment from the game that poses a lesson's question: a level's worked plan, between two times."""

    words: str
    level: str
    start: float
    end: float
    settings: Mapping[str, Value] = {}


@dataclass(frozen=True)
class Topic:
    name: str
    title: str
    order: int  # its place in the unit
    aim: str
    standards: Mapping[str, str]  # NGSS
    opening: Opening
    level: str
    deal: Callable[[Dealer], Values]  # with `seconds`, and `box` if anything is a mystery
    dealt: Sequence[Quantity]  # those of the values that `lesson` lists
    conditions: Sequence[Quantity]  # the settings that tell one trial from another
    columns: Sequence[Quantity]  # of the results file
    read: Callable[[Run], Mapping[str, float | None]]  # the columns that a trial measures
    tasks: Sequence[Task]
    class_graph: Axes
    mistakes: Mapping[str, Mistake]
    closing: str  # the worksheet's last question
    discussion: Sequence[str]  # to ask at the class graph
    switches: Sequence[str] = ("hide_answers", "noise")
    free: Sequence[str] = ()  # the conditions that a group may change
    required: Sequence[Quantity] = ()  # the columns of a table that a group types itself
    given: Sequence[Answer] = ()  # readings that a group might overwrite in a spreadsheet
    describe_outlier: Callable[[TrialRow, float], str] | None = None

    @property
    def set_tasks(self) -> list[Task]:
        return [task for task in self.tasks if not task.extra]

    def task(self, variable: str) -> Task:
        """A sweep may vary any setting, and a typed table names none. Those are treated like the first task."""
        for task in self.tasks:
            if task.variable.key == variable:
                return task
        other = Quantity(variable, variable, "")
        return replace(self.tasks[0], variable=other, question="", values=lambda own: (), graphs=(), extra=True)

    def conditions_of(self, row: TrialRow) -> tuple[float | None, ...]:
        """They leave out what pupils type, and what a spreadsheet rounds."""
        typed = {each.quantity.key for task in self.tasks for each in task.findings if each.quantity.key != "mass"}
        typed |= {"mass"} if row.mass_source == TYPED else set()
        values = [row.get(each.key) for each in self.conditions if each.key not in typed]
        values.append(row.net_force if row.force is None else None)  # all that a typed table may give
        return tuple(None if value is None else round(value, 4) for value in values)

    def mistake(self, name: str) -> Mistake:
        return self.mistakes.get(name) or GENERAL_MISTAKES[name]

    def mistake_label(self, name: str) -> str:
        return localized(self.mistake(name).label) or name

    def mistake_heading(self, name: str) -> str:
        """For the teacher, whose gradebook has the name."""
        return "\n".join(dict.fromkeys((self.mistake_label(name), name)))
