"""The groups' notebooks on this computer. Only the open one is shown, and a start opens a blank one."""

import time
from typing import NamedTuple

from crewcart.core.errors import InputError
from crewcart.core.jobs import Job
from crewcart.core.translation import tr
from crewcart.files.store import Shelf, Store
from crewcart.lesson.codes import ClassCode
from crewcart.lesson.notebook import NOTEBOOK_FORMAT, Notebook, NotebookDocument, class_key


class Closed(NamedTuple):
    """A notebook that is not the open one."""

    document: NotebookDocument
    saved: float
    source: Notebook | str  # itself if this window has had it open, or else its name on the shelf


class Notebooks:
    def __init__(self, store: Store) -> None:
        self.open = Notebook()
        self._shelf = Shelf(store, "notebook", NotebookDocument, NOTEBOOK_FORMAT)
        self._put_away: dict[Notebook, float] = {}  # kept here too, since the disk may take nothing
        self._restored: set[Notebook] = set()

    @property
    def open_is_restored(self) -> bool:
        return self.open in self._restored

    def save(self) -> None:
        for notebook in (self.open, *self._put_away):
            self._shelf.keep(notebook, None if notebook.blank else notebook.document())

    def closed(self, code: ClassCode | None, number: int | None = None) -> list[Closed]:
        """That class's, or only that group's. Newest first."""
        held = {self._shelf.name_of(notebook) for notebook in (self.open, *self._put_away)}
        found = [Closed(each.document(), saved, each) for each, saved in self._put_away.items() if not each.blank]
        found += [
            Closed(stored.content, stored.saved, name)
            for name, stored in self._shelf.documents().items()
            if name not in held
        ]
        key = class_key(code)
        found = [each for each in found if each.document.class_key == key and number in (None, each.document.number)]
        return sorted(found, key=lambda each: -each.saved)

    def restore(self, closed: Closed, code: ClassCode | None) -> Job[Notebook]:
        if isinstance(closed.source, Notebook):
            self._restored.add(closed.source)
            return closed.source
        try:
            notebook = yield from Notebook.restored(closed.document, code)
        except InputError as error:
            raise InputError(tr("That work cannot be opened, and is left as it is: {reason}", reason=error)) from None
        self._shelf.adopt(notebook, closed.source, closed.document)
        self._restored.add(notebook)
        return notebook

    def remove_open(self) -> None:
        """With a class code, that group's other notebooks go too. Raises SaveError."""
        notebook = self.open
        others = [each.source for each in self.closed(notebook.code, notebook.number)] if notebook.code else []
        stored = self._shelf.documents()
        for source in (*others, notebook):
            if isinstance(source, str):
                self._shelf.adopt(source, source, stored[source].content)
            self._shelf.keep(source, None)
            if isinstance(source, Notebook):
                self._put_away.pop(source, None)
        self.open = Notebook()

    def take_in(self, notebook: Notebook) -> None:
        """One from a results file, which the next group must not take over either."""
        self._restored.add(notebook)

    def switch_to(self, notebook: Notebook) -> None:
        self._put_away[self.open] = time.time()
        self._put_away.pop(notebook, None)
        self.open = notebook
