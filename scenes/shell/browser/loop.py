"""The browser's frame loop. The page calls these methods: one for each frame, and one for each thing that happens."""

from collections.abc import Iterable
from pathlib import Path

import pygame

from crewcart.core.translation import language, tr
from scenes.shell.app import App
from scenes.shell.browser.keys import is_the_browsers, key_event
from scenes.shell.browser.platform import Browser
from scenes.shell.browser.pointers import gamepad_event, pointer_events
from scenes.shell.ending import save_everything
from scenes.state.session import LONGEST_FRAME
from ui.draw import fonts
from ui.widgets.reading import Action, Verb

_LONGEST_CATCH_UP = 0.5  # seconds. A longer gap is a stall, and play goes on from where it was


class Loop:
    def __init__(self, app: App, browser: Browser) -> None:
        self.app = app
        self._browser = browser
        self._page = browser.page
        self._field: tuple[int, ...] = ()
        self._languages = ("", "")

    def frame(self, seconds: float) -> None:
        """On a slow device the simulation keeps real time, and fewer frames are drawn."""
        seconds = seconds if seconds <= _LONGEST_CATCH_UP else LONGEST_FRAME
        while seconds > LONGEST_FRAME:
            self.app.advance(LONGEST_FRAME)
            seconds -= LONGEST_FRAME
        if self._page.storage.failing():
            notice = tr("This browser is not saving your work. You can play on. Export whatever you want to keep.")
            self.app.workspace.store.tell_once("disk", notice)
        self.app.frame(seconds)
        self._follow_focus()
        if self._languages != (languages := (language().code, self.app.preferences.language)):
            self._languages = languages
            self._page.speak(*languages)

    def font_arrived(self) -> None:
        fonts.font_arrived()
        self.app.needs_redraw = True

    def _follow_focus(self) -> None:
        # A screen reader's page has real fields.
        control = None if self._browser.reader.listening else self.app.router.field
        field = tuple(control.rect) if control else (0, 0, 0, 0)
        if field != self._field:
            self._field = field
            self._page.edit(*field)

    def _send(self, *events: pygame.Event | None) -> None:
        for event in events:
            if event is not None:
                self.app.router.handle(event)
        self._follow_focus()

    def key(self, down: bool, code: str, letter: str, held: str, repeat: bool) -> bool:
        """True if it is the game's, so that the browser must not act on it."""
        event = key_event(down, code, letter, held)
        if event is None or (down and is_the_browsers(event, self.app.scene, self.app.router.field is not None)):
            return False
        if not repeat:  # the game repeats keys by itself
            self._send(event)
        return True

    def label(self, code: str, letter: str) -> None:
        """What this keyboard prints on a key, where that differs from a US one."""
        if event := key_event(True, code, letter, ""):
            self.app.keyboard.notice(event)
            self.app.needs_redraw = True

    def text(self, text: str) -> None:
        self._send(pygame.Event(pygame.TEXTINPUT, text=text))

    def compose(self, text: str) -> None:
        """What an input method shows before it is chosen. An empty text ends it."""
        self._send(pygame.Event(pygame.TEXTEDITING, text=text, start=len(text), length=0))

    def paste(self, text: str) -> None:
        if self.app.router.field:
            self._browser.pasted = text
            self._send(key_event(True, "KeyV", "v", "ctrl"))
            self._browser.pasted = ""

    def listen(self, on: bool) -> None:
        """Screen reader support has been turned on or off."""
        self._browser.html.listening = on

    def act(self, verb: Verb, id: str, text: str = "") -> None:
        if verb == "press":  # a button that takes no focus would leave the typing unfinished
            with self.app.guarded():
                self.app.scene.focus.commit()
        self.app.narration.act(Action(verb, id, text))

    def pointer(self, phase: str, finger: int | None, x: float, y: float) -> None:
        self._send(*pointer_events(phase, finger, x, y, self.app.surface.size))

    def wheel(self, notches: int) -> None:
        self._send(pygame.Event(pygame.MOUSEWHEEL, x=0, y=notches))

    def gamepad(self, pad: int, part: str, number: int, value: float) -> None:
        self._send(gamepad_event(pad, part, number, value))

    def resized(self) -> None:
        self._browser.canvas.follow_page()
        self._send(pygame.Event(pygame.WINDOWSIZECHANGED))

    def dropped(self, paths: Iterable[str]) -> None:
        self._send(*(pygame.Event(pygame.DROPFILE, file=path) for path in paths), pygame.Event(pygame.DROPCOMPLETE))

    def picked(self, paths: Iterable[str]) -> None:
        request, self._browser.request = self._browser.request, None
        self.app.messages.dismiss()
        self.app.needs_redraw = True
        with self.app.guarded():
            if request:
                request.open([Path(path) for path in paths])

    def complain(self, text: str) -> None:
        self.app.toast(text, problem=True)

    def pause(self) -> None:
        self._send(pygame.Event(pygame.WINDOWFOCUSLOST))

    def leave(self) -> None:
        """The tab is hidden, and may be closed with no more warning."""
        self.pause()
        with self.app.guarded():
            self.app.scene.focus.commit()
        self.app.autosave.flush()

    def rescue(self) -> bool:
        """After an unexpected error. True if the work is saved."""
        return save_everything(self.app, mid_step=True) is None and not self._page.storage.failing()
