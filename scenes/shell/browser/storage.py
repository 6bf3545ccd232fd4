"""The workspace and the preferences, in the browser's own storage."""

from collections.abc import Iterator
from contextlib import contextmanager

from crewcart.core.translation import tr
from crewcart.files.places import preferences_path
from crewcart.files.writing import make_folder, remove_file
from scenes.shell.browser.page import PageStorage

_PREFERENCES = "preferences.json"


class BrowserStorage:
    """It never raises SaveError, since the browser answers later. What it refuses is still there for this visit."""

    def __init__(self, pieces: PageStorage) -> None:
        self._pieces = pieces

    def names(self) -> list[str]:
        return sorted(name for name in self._pieces.names() if name != _PREFERENCES)

    def read(self, name: str) -> bytes | None:
        data = self._pieces.read(name)
        return None if data is None else data.to_bytes()

    def write(self, name: str, data: bytes, *, sync: bool = True) -> None:
        self._pieces.write(name, data)

    def append(self, name: str, data: bytes) -> bool:
        if (before := self.read(name)) is not None and data:
            self.write(name, before + data)
        return before is not None

    def rename(self, name: str, new_name: str) -> None:
        if (data := self.read(name)) is not None:
            self.write(new_name, data)
            self.remove(name)

    def remove(self, name: str) -> None:
        self._pieces.remove(name)

    def clear(self) -> None:
        for name in self.names():
            self.remove(name)

    def place(self, name: str = "") -> str:
        return name or tr("this browser")

    @contextmanager
    def preferences_file(self) -> Iterator[None]:
        """Inside, the stored preferences are the file that the desktop has. A page's files last only for the visit."""
        path, before = preferences_path(), self.read(_PREFERENCES)
        make_folder(path.parent)
        remove_file(path) if before is None else path.write_bytes(before)
        yield
        if not path.exists():
            self.remove(_PREFERENCES)
        elif (after := path.read_bytes()) != before:
            self.write(_PREFERENCES, after)
