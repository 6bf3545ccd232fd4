"""The game in a window of its own, with its files in the user's folders."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

import pygame

from crewcart.core.errors import InputError
from crewcart.core.translation import tr, tr_plural
from crewcart.files import places, preferences
from crewcart.files.languages import system_languages
from crewcart.files.storage import FolderStorage, Storage
from crewcart.files.writing import write_new
from scenes.kit.scene import Context, FileRequest
from scenes.shell.access_kit import AccessKit
from scenes.shell.app import FRAME_RATE, App
from scenes.shell.platform import Reader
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
        self._access_kit = AccessKit()
        self.reader: Reader = self._access_kit
        self.exports_folder: Path | None = places.exports_folder()
        self.full_screen = False
        self.languages: Sequence[str] = system_languages()
        self._size = size
        self._field_rect: pygame.Rect | None = None

    def run(self, app: App, after_first_frame: Callable[[], object]) -> None:
        app.frame(0.0)
        after_first_frame()
        clock = pygame.Clock()
        try:
            while app.running:
                app.frame(clock.tick(_IDLE_RATE if app.still else FRAME_RATE) / 1000)
                self.place_candidates(app)
        finally:
            self._access_kit.close()  # while its window still exists

    def place_candidates(self, app: App) -> None:
        """An input method lists its candidates beside the focused field. The system counts in points."""
        rect = field.rect if (field := app.router.field) else None
        if rect and rect != self._field_rect:
            points = self._window.size[0] / self._window.get_surface().width
            pygame.key.set_text_input_rect([round(pixels * points) for pixels in rect])
        self._field_rect = rect

    def open_screen(self) -> Window:
        os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # or Windows hides an input method's candidates
        start_display()
        self._window = Window("Crewcart", self._size, hidden=True)
        self._window.minimum_size = min(self._size[0], SMALLEST_SIZE[0]), min(self._size[1], SMALLEST_SIZE[1])
        if pygame.display.get_driver() not in ("dummy", "offscreen"):
            self._access_kit.attach(self._window)
        self._window.show()
        self._window.get_surface()
        return self._window

    def toggle_full_screen(self) -> None:
        try:
            self._window.set_windowed() if self.full_screen else self._window.set_fullscreen(desktop=True)
        except pygame.error as error:
            raise InputError(tr("This display cannot switch: {error}", error=error)) from None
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
        if len(paths) == 1:
            return tr("Saved {path}", path=paths[0])
        return tr_plural(
            "Saved {count} file in {folder}", "Saved {count} files in {folder}", len(paths), folder=paths[0].parent
        )

    def pick_files(self, context: Context, request: FileRequest) -> None:
        from scenes.kit.file_picker import FilePicker

        context.show(FilePicker(context, request))
