"""The window: a stack of scenes, the frame loop, and what is kept until quit."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import pygame
from pygame import Surface

from crewcart.core.errors import InputError
from crewcart.files.preferences import Preferences, save_preferences
from crewcart.files.writing import SaveError
from scenes.kit.scene import Scene
from scenes.shell.events import Router
from scenes.shell.messages import Messages
from scenes.shell.saving import Export, Saver, picture_export
from ui import theme
from ui.audio.sound import Sound
from ui.draw.wipe import Wipe
from ui.input.gamepads import Gamepads
from ui.input.keys import Keyboard
from ui.painter import Painter, Style

Kept = TypeVar("Kept")
SMALLEST_SIZE = (1024, 600)
FRAME_RATE = 60
_IDLE_RATE = 30
_DIMMED = (120, 135, 155)


class App:
    def __init__(self, size: tuple[int, int], preferences: Preferences) -> None:
        pygame.display.init()
        self.window = pygame.Window("Crewcart", size, resizable=True)
        self.window.minimum_size = min(size[0], SMALLEST_SIZE[0]), min(size[1], SMALLEST_SIZE[1])
        self.window.get_surface()
        self.preferences = preferences
        self.keyboard = Keyboard(preferences.keys)
        self.gamepads = Gamepads()
        self.sound = Sound()
        self.messages = Messages()
        self.saver = Saver(self)
        self.router = Router(self)
        self.scenes: list[Scene] = []
        self.running = True
        self.stale = True  # what is on screen no longer shows the state
        self.sound_in_class = False
        self.last_painter: Painter | None = None
        self._kept: dict[type, Any] = {}
        self._backdrops: dict[Scene, tuple[object, Surface]] = {}
        self._wipe: Wipe | None = None
        self.full_screen = False

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @property
    def surface(self) -> Surface:
        return self.window.get_surface()

    @property
    def style(self) -> Style:
        return Style.for_size(self.surface.size, self.preferences.text_size / 100, self.preferences.high_contrast)

    @property
    def in_class(self) -> bool:
        return any(scene.silent for scene in self.scenes)

    def keep(self, kind: type[Kept]) -> Kept:
        """The one `kind()` that lasts until quit. If it has `unsaved() -> Iterable[Export]`, quitting offers
        to save those, and a crash does. If it has a `preferences` attribute, that is set to the window's."""
        if kind not in self._kept:
            self._kept[kind] = kind()
            if hasattr(self._kept[kind], "preferences"):
                self._kept[kind].preferences = self.preferences
        kept: Kept = self._kept[kind]
        return kept

    def unsaved(self) -> list[Export]:
        return [export for source in self.unsaved_sources() for export in source()]

    def unsaved_sources(self) -> list[Callable[[], Iterable[Export]]]:
        return [kept.unsaved for kept in (*self._kept.values(), self.saver) if hasattr(kept, "unsaved")]

    def push(self, scene: Scene) -> None:
        self.show([*self.scenes, scene])

    def pop(self) -> None:
        self.show(self.scenes[:-1])

    def replace(self, scene: Scene) -> None:
        self.show([*self.scenes[:-1], scene])

    def show(self, scenes: list[Scene]) -> None:
        """Make these the stack. The title screen lies under everything."""
        if not scenes:
            from scenes.menus.title import TitleScene

            scenes = [TitleScene(self)]
        if self.scenes:
            self.interrupt()
            if not self.preferences.reduced_motion:
                self._wipe = Wipe(self.surface)
        self.scenes = scenes
        self._backdrops.clear()
        self.stale = True
        self.scene.on_top()

    def interrupt(self) -> None:
        self.router.forget_held_keys()
        self.scene.focus.release_pointers()
        self.scene.on_covered()

    def toast(self, text: str, *, problem: bool = False, lasting: bool = False) -> None:
        """A short message that fades by itself. Unless `lasting`, it leaves with the screen that it appears on."""
        self.messages.add(text, problem, lasting)
        self.stale = True

    def export(self, export: Export) -> None:
        """Save a new file off the frame loop, and say where."""
        self.saver.save(export)

    def save_picture(self) -> None:
        self.export(picture_export("picture", self.render(len(self.scenes) - 1)))

    def change_preferences(self, **changes: object) -> None:
        for name, value in changes.items():
            setattr(self.preferences, name, value)
        self._backdrops.clear()
        try:
            save_preferences(self.preferences, only=changes)
        except SaveError as error:
            # Where preferences go is not the user's choice, so the usual advice does not apply.
            raise InputError(f"This change lasts only until you quit: {str(error).rpartition(': ')[0]}.") from None

    def toggle_full_screen(self) -> None:
        try:
            self.window.set_windowed() if self.full_screen else self.window.set_fullscreen(desktop=True)
        except pygame.error as error:
            raise InputError(f"This display cannot switch: {error}") from None
        self.full_screen = not self.full_screen

    def open_help(self) -> None:
        from scenes.menus.help import HelpScene

        if not isinstance(self.scene, HelpScene):
            self.push(HelpScene(self, next((s.help_topic for s in reversed(self.scenes) if s.help_topic), "")))

    def ask_to_quit(self) -> None:
        from scenes.kit.dialog import confirm_quit

        confirm_quit(self)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.toast(str(error), problem=True)
        if self.messages.shown:
            self.stale |= self.messages.settle((self.scene, self.scene.showing))

    def loop(self, after_first_frame: Callable[[], object]) -> None:
        self.frame(0.0)
        after_first_frame()
        clock = pygame.Clock()
        while self.running:
            self.frame(clock.tick(FRAME_RATE if self.scene.animating or self._wipe else _IDLE_RATE) / 1000)

    def frame(self, seconds: float) -> None:
        for event in pygame.event.get():
            self.router.handle(event)
        self.advance(seconds)
        if self.stale:
            self.draw()
            self.window.flip()
        self.sound.end_frame()

    def advance(self, seconds: float) -> None:
        quiet = self.preferences.muted or (self.in_class and not self.sound_in_class)
        self.sound.volume = 0.0 if quiet else self.preferences.volume / 100
        self.router.update(seconds)
        self.saver.update(seconds)
        self.stale |= self.scene.animating
        with self.guarded():
            self.scene.update(seconds)
        if self._wipe:
            self._wipe.seconds_left -= seconds
        self.stale |= self.messages.age(seconds) or self._wipe is not None

    def draw(self) -> None:
        scene = self.scene
        self.router.drawn()
        ui = self.lay_out()
        self.messages.draw(Painter(ui.surface, ui.style), scene.message_area, at_top=scene.messages_at_top)
        if self._wipe and not self._wipe.draw(ui.surface):
            self._wipe = None

    def lay_out(self) -> Painter:
        """Paint the top scene, which also tells the focus where its controls are."""
        scene = self.scene
        ui = self.last_painter = scene.focus.painter(self.surface, self.style)
        self._paint(len(self.scenes) - 1, ui)
        scene.focus.finish(ui, scene.navigable)
        self.stale = bool(scene.focus.memory.pop("redraw", False))
        return ui

    def render(self, index: int) -> Surface:
        """A picture of one scene of the stack, with no focus ring and no messages."""
        picture = self.surface.copy()
        self._paint(index, self.scenes[index].focus.painter(picture, self.style))
        return picture

    def _paint(self, index: int, ui: Painter) -> None:
        scene = self.scenes[index]
        if scene.overlay and index:
            key = (ui.surface.size, ui.style)
            if self._backdrops.get(scene, (None,))[0] != key:
                below = self.render(index - 1)
                shade = Surface(below.size, 0, below)
                shade.fill(_DIMMED)
                below.blit(shade, special_flags=pygame.BLEND_RGB_MULT)
                self._backdrops[scene] = key, below
            ui.surface.blit(self._backdrops[scene][1])
        elif scene.overlay:
            ui.surface.fill(theme.NIGHT)
        scene.paint(ui)
