"""The game in a window of its own, with its files in the user's folders."""

from collections.abc import Callable, Sequence
from pathlib import Path

import pygame

from crewcart.core.errors import InputError
from crewcart.files import places, preferences
from crewcart.files.storage import FolderStorage, Storage
from crewcart.files.writing import write_new
from scenes.kit.scene import Context, FileRequest
from scenes.shell.app import FRAME_RATE, App
from scenes.shell.platform import NoReader, Reader
from ui.audio.sound import Mixer, Speaker
from ui.draw.window import Window, start_display

SMALLEST_SIZE = (1024, 600)
_IDLE_RATE = 30


class Desktop:
    address = ""
    can_quit = True
    load_preferences = staticmethod(preferences.load_preferences)
    save_preferences = staticmethod(preferences.save_preferences)
    forget_preferences = staticmethod(preferences.forget_preferences)

    def __init__(self, size: tuple[int, int], storage: Storage | None = None) -> None:
        self.storage = storage or FolderStorage(places.work_folder())
        self.speaker: Speaker = Mixer()
        self.reader: Reader = NoReader()
        self.exports_folder: Path | None = places.exports_folder()
        self.full_screen = False
        self._size = size

    def run(self, app: App, after_first_frame: Callable[[], object]) -> None:
        app.frame(0.0)
        after_first_frame()
        clock = pygame.Clock()
        while app.running:
            app.frame(clock.tick(_IDLE_RATE if app.still else FRAME_RATE) / 1000)

    def open_screen(self) -> Window:
        start_display()
        self._window = Window("Crewcart", self._size)
        self._window.minimum_size = min(self._size[0], SMALLEST_SIZE[0]), min(self._size[1], SMALLEST_SIZE[1])
        self._window.get_surface()
        return self._window

    def toggle_full_screen(self) -> None:
        try:
            self._window.set_windowed() if self.full_screen else self._window.set_fullscreen(desktop=True)
        except pygame.error as error:
            raise InputError(f"This display cannot switch: {error}") from None
        self.full_screen = not self.full_screen

    def events(self) -> list[pygame.Event]:
        return pygame.event.get()

    def accept_text(self, accept: bool) -> None:
        (pygame.key.start_text_input if accept else pygame.key.stop_text_input)()

    def clipboard_text(self) -> str:
        try:
            return pygame.scrap.get_text()
        except (pygame.error, UnicodeError):  # another program's clipboard holds anything
            return ""

    def save(self, folder: Path | None, stem: str, suffix: str, data: bytes) -> Path:
        return write_new(folder or places.exports_folder(), stem, suffix, data)

    def saved_message(self, paths: Sequence[Path]) -> str:
        return f"Saved {paths[0]}" if len(paths) == 1 else f"Saved {len(paths)} files in {paths[0].parent}"

    def pick_files(self, context: Context, request: FileRequest) -> None:
        from scenes.kit.file_picker import FilePicker

        context.show(FilePicker(context, request))
