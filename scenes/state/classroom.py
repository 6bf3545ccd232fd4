"""Everything the classroom keeps until quit, so that leaving the screen loses nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from crewcart.core.errors import InputError
from crewcart.core.simulation import Setup
from crewcart.files.motion import MotionFile
from crewcart.files.motion_choices import Choices
from crewcart.lesson.codes import ClassCode
from crewcart.lesson.investigation import Investigation, lab_setup
from crewcart.lesson.merge import Merger
from crewcart.lesson.notebook import Notebook
from crewcart.lesson.report import group_report
from crewcart.lesson.results import TrialRow, results_csv
from scenes.state.exports import Export


@dataclass
class Measured:
    """A motion table that has been opened, and what is chosen in it."""

    file: MotionFile
    choices: Choices = field(default_factory=Choices)
    run: int = 0
    stretch: int | None = None  # None until one is chosen
    start: float | None = None
    end: float | None = None


class Classroom:
    def __init__(self) -> None:
        self.tab = "investigate"
        self.notebook = Notebook()
        self.seeds_joined: set[int] = set()
        self._earlier_notebooks: list[Notebook] = []
        self.current = 0
        self.step = "plan"
        self.merger = Merger()
        self.measured: Measured | None = None
        self.model: Setup = lab_setup().changed({"mass": 1, "force": 0.2})
        self.teachers_code = ClassCode.new()
        self.teachers_seeds = {self.teachers_code.seed}
        self.groups = 15

    @property
    def investigation(self) -> Investigation:
        return self.notebook.investigations[self.current]

    @property
    def hides_answers(self) -> bool:
        return self.notebook.code is not None and self.notebook.code.hide_answers

    def join(self, code: ClassCode | None, number: int) -> None:
        self.notebook.join(code, number)
        self.seeds_joined |= {code.seed} if code else set()

    def notebook_of(self, code: ClassCode | None, number: int) -> Notebook | None:
        """That group's, if it has worked at this computer before the present one."""
        return next((each for each in self._earlier_notebooks if (each.code, each.number) == (code, number)), None)

    def hand_over(self, code: ClassCode | None, number: int) -> None:
        """Another group takes the computer. The last one's work keeps its name, and waits for it to come back."""
        notebook = self.notebook_of(code, number) or Notebook()
        kept = (*self._earlier_notebooks, self.notebook)
        self._earlier_notebooks = [each for each in kept if each is not notebook and each.rows()]
        self.notebook, self.current, self.step = notebook, 0, "plan"
        self.join(code, number)

    def unsaved(self, dialect: str) -> Iterator[Export]:
        for notebook in (*self._earlier_notebooks, self.notebook):
            if notebook.rows() != notebook.exported:
                yield self.results_export(notebook, dialect)

    def results_export(self, notebook: Notebook, dialect: str) -> Export:
        saved = partial(setattr, notebook, "exported", _rows(notebook))
        stamped = notebook.stamped_rows()
        return Export(f"results {notebook.group}", ".csv", lambda: results_csv(stamped, dialect), saved)

    def report_export(self) -> Export:
        rows = _rows(self.notebook)
        numbered = enumerate(self.notebook.investigations, 1)
        motion = {float(number): each.motion_plots() for number, each in numbered if each.trials}
        return Export(f"report {self.notebook.group}", ".html", lambda: group_report(rows, motion))


def _rows(notebook: Notebook) -> list[TrialRow]:
    if not (rows := notebook.rows()):
        raise InputError("There are no results yet: run a trial first.")
    return rows
