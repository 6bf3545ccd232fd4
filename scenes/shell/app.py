"""One frame: events in, time on, and a picture out."""

from itertools import zip_longest

import pygame

from crewcart.files.preferences import Preferences
from scenes.shell.events import Router
from scenes.shell.narration import Narration
from scenes.shell.platform import Platform
from scenes.shell.shell import ScreenFor, Shell
from ui.painter import Painter

FRAME_RATE = 60
_WORK_IN_A_DRAG, _WORK_IN_MOTION, _WORK_WHILE_STILL = 0.0005, 0.003, 0.025  # seconds of each frame for jobs


class App(Shell):
    def __init__(self, platform: Platform, preferences: Preferences, screen_for: ScreenFor) -> None:
        super().__init__(platform, preferences, screen_for)
        self.router = Router(self)
        self.narration = Narration(self, self.router)

    @property
    def still(self) -> bool:
        """Nothing moves and nothing is being dragged, so nobody would notice a long frame."""
        return not (self.scene.animating or self._wipe or self.scene.focus.dragging)

    def interrupt(self) -> None:
        self.router.forget_held_keys()
        super().interrupt()

    def frame(self, seconds: float) -> None:
        events = self.platform.events()
        for event, following in zip_longest(events, events[1:]):
            # A mouse may report a dozen moves a frame, and on a slider each would start a run.
            if not (following and event.type == following.type == pygame.MOUSEMOTION):
                self.router.handle(event)
        self.advance(seconds)
        if self.needs_redraw:
            self.draw()
            self.window.flip()
        self.narration.tell()
        self.sound.end_frame()

    def advance(self, seconds: float) -> None:
        self.narration.listen(seconds)
        # Lessons start silent, except for someone to whom sound carries the motion.
        wanted = self.sound_in_class or self.listening or self.preferences.motion_sound
        quiet = self.preferences.muted or (self.in_class and not wanted)
        self.sound.volume = 0.0 if quiet else self.preferences.volume / 100
        if (notes := self.scene.focus.memory.pop("sweep", None)) is not None:  # from a graph, which has no Sound
            self.sound.sweep(notes)
        self.router.update(seconds)
        idle = self.still and not self.needs_redraw  # the answer to a key must not wait for long work either
        self.needs_redraw |= self.jobs.busy
        in_motion = _WORK_IN_A_DRAG if self.scene.focus.sliding else _WORK_IN_MOTION  # a slider may solve a study
        self.jobs.work(_WORK_WHILE_STILL if idle else in_motion)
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
        self.narration.drawn(ui)
        self.messages.draw(Painter(ui.surface, ui.style), scene.message_area, at_top=scene.messages_at_top)
        if self._wipe and not self._wipe.draw(ui.surface):
            self._wipe = None
