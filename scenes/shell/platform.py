"""All that differs between the desktop and the browser. `desktop.py` and `browser/` implement it."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Protocol

import pygame

from crewcart.files.preferences import Preferences
from crewcart.files.storage import Storage
from scenes.kit.scene import Context, FileRequest
from ui.audio.sound import Speaker
from ui.widgets.reading import Action, Page


class Screen(Protocol):
    @property
    def picture(self) -> pygame.Surface:
        """What to draw on, in the display's own pixels."""

    def flip(self) -> None: ...

    def in_pixels(self, event: pygame.Event) -> pygame.Event: ...


class Reader(Protocol):
    """The way to a screen reader. Nothing but `listening` is used while that is false."""

    @property
    def listening(self) -> bool:
        """Asked in every frame."""

    def show(self, page: Page) -> None:
        """The whole page, whenever some of it has changed."""

    def announce(self, text: str, *, urgent: bool) -> None: ...

    def actions(self) -> list[Action]:
        """Those that wait for the next frame."""


class Platform(Protocol):
    """Each also owns the frame loop, in its `run(app)`: the desktop waits for its clock, and a browser calls back."""

    storage: Storage
    speaker: Speaker
    reader: Reader
    exports_folder: Path | None  # None where exports are downloads
    address: str  # where this game is online, if it is
    can_quit: bool
    languages: Sequence[str]  # the system's or the browser's, best first

    @property
    def full_screen(self) -> bool: ...

    def open_screen(self) -> Screen: ...

    def toggle_full_screen(self) -> None:
        """Raises InputError."""

    def events(self) -> list[pygame.Event]:
        """Those that wait for the next frame."""

    def accept_text(self, accept: bool) -> None: ...

    def clipboard_text(self) -> str: ...

    def save(self, folder: Path | None, stem: str, suffix: str, data: bytes) -> Path:
        """A new file in `folder`, which is only None if `exports_folder` is. Raises SaveError."""

    def saved_message(self, paths: Sequence[Path]) -> str: ...

    def pick_files(self, context: Context, request: FileRequest) -> None: ...

    def load_preferences(self) -> tuple[Preferences, str | None]: ...

    def save_preferences(self, preferences: Preferences, only: Collection[str]) -> None: ...

    def forget_preferences(self) -> None: ...
