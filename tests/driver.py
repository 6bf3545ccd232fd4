"""Plays the game in this process, with events posted as a keyboard or a mouse would send them."""

import os

import pygame

from crewcart import catalog
from crewcart.core.translation import tr
from crewcart.files.preferences import Preferences
from scenes.kit import routes
from scenes.launch import screen_for
from scenes.shell.app import App
from scenes.shell.desktop import Desktop
from ui.widgets.reading import Action, walk

_SCANCODES = {"[0]": pygame.KSCAN_KP_0, "/": pygame.KSCAN_SLASH} | {
    f"[{digit}]": getattr(pygame, f"KSCAN_KP_{digit}") for digit in range(1, 10)
}


class Listener:
    """Stands in for a screen reader."""

    def __init__(self, listening=True):
        self.listening = listening
        self.pages, self.said = [], []

    def show(self, page):
        self.pages.append(page)

    def announce(self, text, *, urgent):
        self.said.append(text)

    def actions(self):
        return []


class Driver:
    """Keys go by pygame's names: "e", "return", "f5", "left", "[4]" for the numpad. Set CREWCART_HOME first."""

    def __init__(self, size=(1280, 720), storage=None, **preferences):
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
        os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
        os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"  # or SDL turns a termination signal into an event nobody reads
        chosen = Preferences(**{"reduced_motion": True, "muted": True, **preferences})
        self.app = App(Desktop(size, storage), chosen, screen_for)
        pygame.event.clear()

    def close(self):
        self.app.jobs.finish()
        self.app.window.destroy()

    @property
    def scene(self):
        return self.app.scene

    @property
    def session(self):
        return next(scene.session for scene in reversed(self.app.scenes) if hasattr(scene, "session"))

    def open(self, route=None):
        """That screen, over the title screen."""
        self.app.set_stack([])
        if route:
            self.app.push(route)
        return self.draw()

    def show(self, scene):
        self.app.show(scene)
        return self.draw()

    def play(self, level, roster=None, **settings):
        self.app.set_stack([])
        self.app.replace(routes.Play(self.app.workspace.session(catalog.setup(level, settings), roster)))
        return self.draw()

    def send(self, kind, **fields):
        self.app.router.handle(pygame.Event(kind, **fields))
        return self

    def key(self, name, down=True, mod=0):
        scancode = _SCANCODES.get(name) or getattr(pygame, f"KSCAN_{name.upper().replace(' ', '')}")
        kind = pygame.KEYDOWN if down else pygame.KEYUP
        return self.send(kind, key=pygame.key.key_code(name), scancode=scancode, mod=mod)

    def press(self, *names):
        for name in names:
            self.key(name).key(name, down=False).wait(1 / 60)
        return self

    def hold(self, name, seconds):
        return self.key(name).wait(seconds).key(name, down=False)

    def type(self, text):
        for letter in text:
            self.send(pygame.TEXTINPUT, text=letter)
        return self

    def wait(self, seconds):
        """Time passes at 60 frames a second, without drawing."""
        for _ in range(round(seconds * 60)):
            self.app.advance(1 / 60 + 1e-12)
        return self

    def draw(self):
        for _ in range(20):
            self.app.draw()
            if not self.app.needs_redraw:
                break
        return self

    def click(self, label):
        """A control by its id, or else the text with that English wording."""
        self.draw()
        if label in self.scene.focus.controls:
            control = self.scene.focus.controls[label]
            if control.focusable and not control.clip.contains(control.rect):
                self.scene.focus.move_to(label)  # scrolls it into view
                self.draw()
            at = self.scene.focus.controls[label].rect.center
        else:
            found = [drawn.rect.center for drawn in self.app.last_painter.texts if drawn.text == tr(label)]
            assert found, f"no {label!r} among {list(self.scene.focus.controls)} or in: {self.text}"
            at = found[-1]
        self.send(pygame.MOUSEBUTTONDOWN, pos=at, button=1).send(pygame.MOUSEBUTTONUP, pos=at, button=1)
        return self.wait(1 / 60)

    def drop(self, *paths):
        for path in paths:
            self.send(pygame.DROPFILE, file=str(path))
        return self.send(pygame.DROPCOMPLETE).finish_jobs()

    def finish_jobs(self):
        """As if the user waited for every file to be opened or saved."""
        self.app.jobs.finish()
        return self

    @property
    def text(self):
        """Everything written on the top scene, and the messages over it."""
        self.draw()
        messages = [message.text for message in self.app.messages.shown]
        return " ".join([drawn.text for drawn in self.app.last_painter.texts] + messages)

    def listen(self, listening=True):
        """With a screen reader from now on."""
        self.app.platform.reader = Listener(listening)
        self.app.narration.listen(0)
        return self

    @property
    def nodes(self):
        """What the screen reader has, in reading order, once the picture stands still."""
        self.app.narration.listen(1)
        self.draw().app.narration.tell()
        return list(walk(self.app.narration.page.nodes))

    def heard(self):
        """The announcements since the last call."""
        self.draw().app.narration.tell()
        reader = self.app.platform.reader
        said, reader.said = reader.said, []
        return said

    def act(self, verb, id, value=""):
        """As a screen reader would."""
        assert verb in {node.id: node.verbs for node in self.nodes}[id]
        self.app.narration.act(Action(verb, id, value))
        return self.wait(1 / 60)

    def exports(self, pattern="*"):
        self.app.jobs.finish()
        return sorted(self.app.saver.folder.glob(pattern))

    def screenshot(self, path):
        pygame.image.save(self.draw().app.surface, path)
        return self
