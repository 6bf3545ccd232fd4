"""Where the saved workspace lives: named pieces of bytes. The desktop keeps them as files in one folder."""

import os
import re
from pathlib import Path
from typing import Protocol

from crewcart.core.errors import InputError
from crewcart.core.translation import tr
from crewcart.files.writing import append_to, make_folder, remove_drafts, remove_file, rename_file, write_atomic

# The folder may hold other files, such as an export that was sent there. They are never listed, so never removed.
_OWN_NAME = re.compile(r"(damaged-)?[a-z]+(-[0-9a-f]{16})+(\.[a-z]+)+")


class Storage(Protocol):
    """Several windows may share one. A change is on the disk when its call returns, or else raises SaveError."""

    def names(self) -> list[str]: ...

    def read(self, name: str) -> bytes | None:
        """None if there is no such piece. Raises InputError if there is one that cannot be read just now."""

    def write(self, name: str, data: bytes) -> None:
        """Whole or not at all."""

    def append(self, name: str, data: bytes) -> bool:
        """False if there is no such piece to add to."""

    def rename(self, name: str, new_name: str) -> None: ...

    def remove(self, name: str) -> None: ...

    def clear(self) -> None: ...

    def place(self, name: str = "") -> str:
        """Where a person would find that piece, or all of them."""


class FolderStorage:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        remove_drafts(folder)

    def names(self) -> list[str]:
        try:
            return sorted(filter(_OWN_NAME.fullmatch, os.listdir(self._folder)))  # noqa: PTH208 (names are quicker)
        except OSError:  # the folder appears with the first write, which also reports what is wrong with it
            return []

    def read(self, name: str) -> bytes | None:
        try:
            return (self._folder / name).read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise InputError(
                tr("{path} cannot be read: {cause}", path=self.place(name), cause=error.strerror)
            ) from None

    def write(self, name: str, data: bytes) -> None:
        make_folder(self._folder)
        write_atomic(self._folder / name, data)

    def append(self, name: str, data: bytes) -> bool:
        return append_to(self._folder / name, data)

    def rename(self, name: str, new_name: str) -> None:
        rename_file(self._folder / name, self._folder / new_name)

    def remove(self, name: str) -> None:
        remove_file(self._folder / name)

    def clear(self) -> None:
        for name in self.names():
            self.remove(name)
        remove_drafts(self._folder, older_than=0)

    def place(self, name: str = "") -> str:
        return str(self._folder / name)
