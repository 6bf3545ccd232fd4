"""The frame loop: events in, time on, and a picture out."""

from collections.abc import Callable
from itertools import zip_longest

import pygame

from crewcart.files.preferences import Preferences
from crewcart.files.storage import Storage
from scenes.shell.events import Router
from scenes.shell.shell import ScreenFor, Shell
from ui.painter import Painter

FRAME_RATE = 60
_IDLE_RATE = 30
_WORK_IN_MOTION, _WORK_WHILE_STILL = 0.003, 0.025  # seconds of each frame for jobs


class App(Shell):
    def __init__(
        self, size: tuple[int, int], preferences: Preferences, screen_for: ScreenFor, storage: Storage
    ) -> None:
        super().__init__(size, preferences, screen_for, storage)
        self.router = Router(self)

    @property
    def still(self) -> bool:
        """Nothing moves and nothing is being dragged, so nobody would notice a long frame."""
        return not (self.scene.animating or self._wipe or self.scene.focus.dragging)

    def interrupt(self) -> None:
        self.router.forget_held_keys()
        super().interrupt()

    def loop(self, after_first_frame: Callable[[], object]) -> None:
        self.frame(0.0)
        after_first_frame()
        clock = pygame.Clock()
        while self.running:
            self.frame(clock.tick(_IDLE_RATE if self.still else FRAME_RATE) / 1000)

    def frame(self, seconds: float) -> None:
        events = pygame.event.get()
        for event, following in zip_longest(events, events[1:]):
            # A mouse may report a dozen moves a frame, and on a slider each would start a run.
            if not (following and event.type == following.type == pygame.MOUSEMOTION):
                self.router.handle(event)
        self.advance(seconds)
        if self.needs_redraw:
            self.draw()
            self.window.flip()
        self.sound.end_frame()

    def advance(self, seconds: float) -> None:
        quiet = self.preferences.muted or (self.in_class and not self.sound_in_class)
        self.sound.volume = 0.0 if quiet else self.preferences.volume / 100
        self.router.update(seconds)
        idle = self.still and not self.needs_redraw  # the answer to a key must not wait for long work either
        self.needs_redraw |= self.jobs.busy
        self.jobs.work(_WORK_WHILE_STILL if idle else _WORK_IN_MOTION)
        self.jobs.age(seconds)
        self.needs_redraw |= self.scene.animating
        with self.guarded():
            self.scene.update(seconds)
        self.keep_workspace(seconds, still=idle)
        if self._wipe:
            self._wipe.seconds_left -= seconds
        self.needs_redraw |= self.messages.age(seconds) or self._wipe is not None

    def draw(self) -> None:
        scene = self.scene
        self.router.drawn()
        ui = self.lay_out()
        self.messages.draw(Painter(ui.surface, ui.style), scene.message_area, at_top=scene.messages_at_top)
        if self._wipe and not self._wipe.draw(ui.surface):
            self._wipe = None
