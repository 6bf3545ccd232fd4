"""Whose notebook is open. A group gets its own back by asking for it, and never another's by accident."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from crewcart.core.jobs import Job
from crewcart.core.translation import tr
from crewcart.files.sheets import TABLE_SUFFIXES
from crewcart.lesson.codes import ClassCode
from crewcart.lesson.notebook import Notebook, NotebookDocument
from crewcart.lesson.reopening import reopening
from scenes.kit import routes
from scenes.kit.dialog import Dialog
from scenes.kit.opening import start_opening
from scenes.kit.scene import Context, FileRequest
from scenes.state.clock import date_text
from scenes.state.notebooks import Closed


class Joining:
    """`before_switch` ends whatever still runs in the open notebook. `resumed` is called once earlier work is open."""

    def __init__(
        self, context: Context, before_switch: Callable[[], object], resumed: Callable[[], object] = lambda: None
    ) -> None:
        self._resumed = resumed
        self._context = context
        self._state = context.workspace.classroom
        self._before_switch = before_switch
        self._number_typed = False
        self._opening: Job[None] | None = None
        self._listed: tuple[object, list[Closed]] = None, []

    @property
    def earlier(self) -> list[Closed]:
        """This group's other notebooks or, without a class code, all that have none."""
        notebook = self._state.notebook
        key = notebook, notebook.code, notebook.number
        if self._listed[0] != key:
            self._listed = key, self._state.notebooks.closed(notebook.code, notebook.number if notebook.code else None)
        return self._listed[1]

    def set_code(self, code: ClassCode | None) -> None:
        """The number beside it is only a default or the last group's, unless it was typed just before."""
        notebook = self._state.notebook
        asked, self._number_typed = self._number_typed and notebook.code is None, False
        self._join(code, notebook.number, asked)

    def set_number(self, number: int) -> None:
        self._number_typed = True
        self._join(self._state.notebook.code, number, asked=True)

    def _join(self, code: ClassCode | None, number: int, asked: bool) -> None:
        state, notebook = self._state, self._state.notebook
        same = (code, number) == (notebook.code, notebook.number)
        if same and not notebook.blank:
            return
        self._stop_opening()
        # Without a code, a number says too little: every class has a group 2.
        own = [each for each in state.notebooks.closed(code, number) if code or isinstance(each.source, Notebook)]
        if asked and own:
            self._open(own[0], code)
        elif not notebook.can_join(code):
            self._start_afresh(code, number)
        elif notebook.committed:
            self._ask_whose(code, number)
        elif state.notebooks.open_is_restored:
            self._start_afresh(code, number)
        else:
            state.join(code, number)

    def _ask_whose(self, code: ClassCode | None, number: int) -> None:
        """A new code or number after a prediction is a correction, or the next group. Only the pupils know which."""
        answers = {
            tr("We are a new group"): partial(self._start_afresh, code, number),
            tr("It is ours"): partial(self._state.join, code, number),
        }
        text = tr(
            "The open work is by {group}. A new group starts afresh, and that work stays saved under its own code and "
            "number. If you are only correcting yours, it stays with you.",
            group=_whose(self._state.notebook),
        )
        self._context.show(Dialog(self._context, tr("Whose work is this?"), text, answers))

    def _start_afresh(self, code: ClassCode | None, number: int) -> None:
        self._before_switch()
        self._state.hand_over(Notebook())
        self._state.join(code, number)

    def choose_earlier(self) -> None:
        code = self._state.notebook.code
        answers: dict[str, Callable[[], object]] = {}
        for place, closed in enumerate(self.earlier, 1):
            label = _described(closed)
            answers[f"{label} ({place})" if label in answers else label] = partial(self._open, closed, code)
        text = tr("Choose your own group's work. What is open now stays saved.")
        self._context.show(Dialog(self._context, tr("Earlier work on this computer"), text, answers))

    def _open(self, closed: Closed, code: ClassCode | None) -> None:
        def opening() -> Job[None]:
            notebook = yield from self._state.notebooks.restore(closed, code)
            if self._context.scene.route == routes.Classroom():  # or the group has left
                self._resume(notebook)

        self._stop_opening()
        self._opening = opening()
        self._context.start_job(self._opening, tr("Running your trials again…"))

    def _resume(self, notebook: Notebook) -> None:
        self._before_switch()
        self._state.hand_over(notebook)
        self._resumed()
        self._context.toast(tr("{group}: your work is back.", group=_whose(notebook)))

    def pick_file(self) -> None:
        self._context.pick_files(FileRequest(tr("Go on from a results file"), TABLE_SUFFIXES, self.open_file))

    def open_file(self, paths: Sequence[Path]) -> None:
        def opening() -> Job[None]:
            notebook = yield from reopening(paths[0], self._state.notebook.code)
            self._state.notebooks.take_in(notebook)
            self._state.tab = "investigate"
            self._resume(notebook)

        self._stop_opening()
        start_opening(self._context, opening())

    def ask_to_remove(self) -> None:
        def remove() -> None:
            self._before_switch()
            self._state.remove_work()
            self._context.toast(tr("The work is removed from this computer."))

        text = tr(
            "The plans, trials and answers of {group} will be deleted here. Files that you exported stay where they "
            "are, so export first if you have not handed in.",
            group=_whose(self._state.notebook),
        )
        self._context.show(
            Dialog(self._context, tr("Remove your work from this computer?"), text, {tr("Remove"): remove})
        )

    def _stop_opening(self) -> None:
        if self._opening is not None:
            self._opening.close()


def _whose(work: Notebook | NotebookDocument) -> str:
    if work.name:
        return tr("Group {number} ({names})", number=work.number, names=work.name)
    return tr("Group {number}", number=work.number)


def _described(closed: Closed) -> str:
    document = closed.document
    trials = sum(len(each.trials) for each in document.investigations)
    return tr("{group} · Trials: {count} · {date}", group=_whose(document), count=trials, date=date_text(closed.saved))
