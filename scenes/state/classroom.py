"""The classroom's state. Only the notebooks are saved: the teacher's code opens the answer keys, so it never is."""

from dataclasses import dataclass, field

from crewcart import catalog
from crewcart.core.errors import InputError
from crewcart.core.simulation import Setup
from crewcart.core.translation import tr
from crewcart.files.motion import MotionFile
from crewcart.files.motion_choices import Choices
from crewcart.files.store import Store
from crewcart.lesson.codes import ClassCode, TeacherCode
from crewcart.lesson.investigation import Investigation
from crewcart.lesson.merge import Merger
from crewcart.lesson.notebook import Notebook
from crewcart.lesson.report import writing_group_report
from crewcart.lesson.results import TrialRow, encoding_results
from scenes.state.exports import Export
from scenes.state.notebooks import Notebooks


@dataclass
class Measured:
    """A motion table that has been opened, and what is chosen in it."""

    file: MotionFile
    choices: Choices = field(default_factory=Choices)
    run: int = 0
    stretch: int | None = None  # None until one is chosen
    start: float | None = None
    end: float | None = None
    from_rest: bool = False


class Classroom:
    def __init__(self, store: Store) -> None:
        self.tab = "investigate"
        self.notebooks = Notebooks(store)
        self.current = 0
        self.step = "plan"
        self.merger = Merger()
        self.measured: Measured | None = None
        self.model: Setup = catalog.setup("lab", {"mass": 1, "force": 0.2})
        self.teacher = TeacherCode.new()
        self.keys_saved: set[TeacherCode] = set()
        self.groups = 15

    @property
    def notebook(self) -> Notebook:
        return self.notebooks.open

    @property
    def investigation(self) -> Investigation:
        return self.notebook.investigations[self.current]

    @property
    def hides_answers(self) -> bool:
        return self.notebook.code is not None and self.notebook.code.hide_answers

    def join(self, code: ClassCode | None, number: int) -> None:
        self.notebook.join(code, number)
        self.current = min(self.current, len(self.notebook.investigations) - 1)

    def hand_over(self, notebook: Notebook) -> None:
        """Another group takes the computer. The last one's work keeps its name, and waits for it to come back."""
        self.notebooks.switch_to(notebook)
        self.current = len(notebook.investigations) - 1
        self.step = _first_unfinished_step(self.investigation)

    def remove_work(self) -> None:
        """The open group's, from this computer."""
        self.notebooks.remove_open()
        self.current, self.step = 0, "plan"

    def results_export(self, dialect: str) -> Export:
        if not self.notebook.committed:
            raise InputError(tr("There are no results yet: run a trial first."))
        stamped, columns = self.notebook.stamped_rows(), self.notebook.topic.columns
        return Export(f"results {self.notebook.group}", ".csv", lambda: encoding_results(stamped, columns, dialect))

    def report_export(self) -> Export:
        rows = _rows(self.notebook)
        numbered = enumerate(self.notebook.investigations, 1)
        motion = {float(number): each.motion_plots() for number, each in numbered if each.trials}
        return Export(f"report {self.notebook.group}", ".html", lambda: writing_group_report(rows, motion))


def _first_unfinished_step(plan: Investigation) -> str:
    if not (plan.committed or plan.trials):
        return "predict" if plan.prediction else "plan"
    if plan.waiting:
        return "run"
    if plan.task.diagram and not plan.drawing:
        return "draw"
    typed = [plan.found.get(each.quantity.key) for each in plan.findings]
    if plan.hides_answers:
        typed += [trial.typed.get(each.quantity.key) for trial in plan.trials for each in plan.task.answers]
    # With nothing to type there, only a conclusion shows that the group has been through Analyze.
    analyzed = None not in typed if typed else plan.conclusion or plan.choice
    return "conclude" if analyzed else "analyze"


def _rows(notebook: Notebook) -> list[TrialRow]:
    if not (rows := notebook.rows()):
        raise InputError(tr("There are no results yet: run a trial first."))
    return rows
