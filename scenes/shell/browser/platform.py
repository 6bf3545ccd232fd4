"""The platform's services, from the page."""

from collections.abc import Collection, Sequence
from pathlib import Path

import pygame
from pygame import Surface

from crewcart.core.errors import InputError
from crewcart.core.translation import tr, tr_plural
from crewcart.files import preferences as stored
from crewcart.files.languages import follow_languages
from crewcart.files.preferences import Preferences
from crewcart.files.storage import Storage
from crewcart.files.writing import safe_stem
from scenes.kit.scene import Context, FileRequest
from scenes.shell.browser.links import linked_language
from scenes.shell.browser.page import Page, PageSpeaker
from scenes.shell.browser.reader import HtmlReader
from scenes.shell.browser.storage import BrowserStorage
from scenes.shell.platform import Reader
from ui.audio.sound import Speaker
from ui.draw import fonts

_HUM_AHEAD = 0.1  # seconds: enough to bridge a slow frame


class Canvas:
    def __init__(self, page: Page) -> None:
        self._page = page
        self.picture = Surface((page.width, page.height), 0, 32)

    def follow_page(self) -> None:
        if self.picture.size != (size := (self._page.width, self._page.height)):
            self.picture = Surface(size, 0, 32)

    def flip(self) -> None:
        self._page.show(self.picture.get_view("0"), *self.picture.size)

    def in_pixels(self, event: pygame.Event) -> pygame.Event:
        return event


class WebAudio:
    def __init__(self, speaker: PageSpeaker) -> None:
        self._speaker = speaker
        self._rate = 0

    def ready(self, rate: int) -> bool:
        self._rate = rate
        return self._speaker.ready()

    def play(self, samples: bytes, volume: float) -> None:
        self._speaker.play(samples, self._rate, volume)

    def wants_more(self, channel: int) -> bool:
        return self._speaker.queued(channel) < _HUM_AHEAD

    def queue(self, channel: int, samples: bytes) -> None:
        self._speaker.queue(channel, samples, self._rate)


class Browser:
    can_quit = False

    def __init__(self, page: Page) -> None:
        self.page = page
        self.canvas = Canvas(page)
        self._storage = BrowserStorage(page.storage)
        self.storage: Storage = self._storage
        self.speaker: Speaker = WebAudio(page.speaker)
        self.html = HtmlReader(page.reader)
        self.reader: Reader = self.html
        self.exports_folder: Path | None = None
        self.address = page.address
        self.pasted = ""  # a page sees the clipboard only at the moment of pasting
        self.request: FileRequest | None = None  # that the browser's picker was last opened for
        self.languages: Sequence[str] = list(page.languages)
        fonts.fetch_fonts_with(lambda path: page.fetch_font(path.name))
        with self._storage.preferences_file():
            follow_languages([linked_language(page.query), stored.preferred_language(), *self.languages])

    @property
    def full_screen(self) -> bool:
        return self.page.fullscreen()

    def open_screen(self) -> Canvas:
        return self.canvas

    def toggle_full_screen(self) -> None:
        if not self.page.enlarge(not self.full_screen):
            raise InputError(tr("This browser lets no page fill the screen. Add the game to the home screen instead."))

    def events(self) -> list[pygame.Event]:
        """None waits: a browser opens pickers and keyboards only while a gesture is being handled."""
        return []

    def accept_text(self, accept: bool) -> None:
        """The page's input method is on only while a text field has the focus."""

    def clipboard_text(self) -> str:
        return self.pasted

    def save(self, folder: Path | None, stem: str, suffix: str, data: bytes) -> Path:
        name = safe_stem(stem) + suffix
        self.page.download(name, data)
        return Path(name)

    def saved_message(self, paths: Sequence[Path]) -> str:
        if len(paths) == 1:
            return tr("Sent {file} to your downloads", file=paths[0])
        return tr_plural(
            "Sent {count} file to your downloads. If the browser asks, allow several.",
            "Sent {count} files to your downloads. If the browser asks, allow several.",
            len(paths),
        )

    def pick_files(self, context: Context, request: FileRequest) -> None:
        context.interrupt()
        self.request = request
        self.page.pick(",".join(request.suffixes), request.several)

    def load_preferences(self) -> tuple[Preferences, str | None]:
        with self._storage.preferences_file():
            return stored.load_preferences()

    def save_preferences(self, preferences: Preferences, only: Collection[str]) -> None:
        with self._storage.preferences_file():
            stored.save_preferences(preferences, only)

    def forget_preferences(self) -> None:
        with self._storage.preferences_file():
            stored.forget_preferences()
