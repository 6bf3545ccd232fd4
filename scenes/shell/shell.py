"""The window: a stack of scenes, and the services that they share."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pygame
from pygame import Surface

from crewcart.core.errors import InputError
from crewcart.core.jobs import Job
from crewcart.core.translation import localized, tr, tr_later
from crewcart.files.languages import follow_languages
from crewcart.files.preferences import Preferences
from crewcart.files.writing import SaveError
from scenes.kit import routes
from scenes.kit.pictures import picture_export
from scenes.kit.routes import Route
from scenes.kit.scene import Context, FileRequest, Scene
from scenes.shell.autosave import Autosave
from scenes.shell.jobs import Jobs
from scenes.shell.messages import Messages
from scenes.shell.platform import Platform
from scenes.shell.saving import Saver
from scenes.state.exports import Export
from scenes.state.session import Session
from scenes.state.workspace import Workspace
from ui import theme
from ui.audio.sound import Sound
from ui.draw.wipe import Wipe
from ui.input.gamepads import Gamepads
from ui.input.keys import Keyboard
from ui.painter import Painter, Style

_DIMMED = (120, 135, 155)


ScreenFor = Callable[[Context, Route], Scene]


class Shell:
    """The `Context` that screens get."""

    def __init__(self, platform: Platform, preferences: Preferences, screen_for: ScreenFor) -> None:
        self.platform = platform
        self.window = platform.open_screen()
        self.preferences = preferences
        self.listening = False
        self.announcements: list[tuple[str, bool]] = []  # each with whether it is urgent, until the frame ends
        self._open_workspace()
        self._screen_for = screen_for
        self.keyboard = Keyboard(preferences.keys)
        self.gamepads = Gamepads()
        self.sound = Sound(platform.speaker)
        self.messages = Messages(self.announce)
        self.jobs = Jobs(self.messages)
        self.saver = Saver(self, platform)
        self.scenes: list[Scene] = []
        self.running = True
        self.needs_redraw = True  # what is on screen no longer shows the state
        self.sound_in_class = False
        self.last_painter: Painter | None = None
        self._backdrops: dict[Scene, tuple[object, Surface]] = {}
        self._wipe: Wipe | None = None

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @property
    def surface(self) -> Surface:
        return self.window.picture

    @property
    def style(self) -> Style:
        style = Style.for_size(self.surface.size, self.preferences.text_size / 100, self.preferences.high_contrast)
        return style._replace(listening=True) if self.listening else style

    @property
    def in_class(self) -> bool:
        return any(scene.silent for scene in self.scenes)

    @property
    def session(self) -> Session | None:
        return next(filter(None, (scene.open_session for scene in reversed(self.scenes))), None)

    @property
    def exports_folder(self) -> Path | None:
        return self.saver.folder

    @property
    def full_screen(self) -> bool:
        return self.platform.full_screen

    @property
    def can_quit(self) -> bool:
        return self.platform.can_quit

    @property
    def address(self) -> str:
        return self.platform.address

    def _open_workspace(self) -> None:
        self.workspace = Workspace(self.platform.storage)
        self.autosave = Autosave(
            self.workspace, partial(self._start_afresh, tr_later("Another window has forgotten everything."))
        )

    def keep_workspace(self, seconds: float, *, still: bool) -> None:
        """Every frame: save a little, fetch any ghost that is wanted, and pass on what the store has to say."""
        self.autosave.work(seconds, still=still)
        workspace = self.workspace
        while workspace.attempts.wanted:
            self.start_job(workspace.saved_attempts.replay_best(workspace.attempts.wanted.pop()))
        if workspace.store.notices and not any(message.problem for message in self.messages.shown):
            self.toast(workspace.store.notices.pop(0), problem=True, lasting=True)

    def forget_everything(self) -> None:
        self.saver.finish()
        try:
            self.platform.forget_preferences()
            self.workspace.store.forget_everything()
        except SaveError as error:
            raise InputError(tr("Not everything could be forgotten: {fault}.", fault=error.fault)) from None
        self._start_afresh(tr_later("Everything is forgotten. Your exports are untouched."))

    def _start_afresh(self, notice: str) -> None:
        self.saver.finish()
        self.jobs.cancel()
        self._open_workspace()
        self.preferences = Preferences()
        follow_languages(self.platform.languages)
        self.keyboard = Keyboard(self.preferences.keys)
        self.set_stack([])
        self.toast(notice, lasting=True)

    def push(self, route: Route) -> None:
        self.show(self._screen_for(self, route))

    def show(self, scene: Scene) -> None:
        self.set_stack([*self.scenes, scene])

    def replace(self, route: Route) -> None:
        self.set_stack([*self.scenes[:-1], self._screen_for(self, route)])

    def back(self) -> None:
        self.set_stack(self.scenes[:-1])

    def back_to(self, route: Route) -> None:
        open_routes = [scene.route for scene in self.scenes]
        if route not in open_routes:
            self.push(route)
        elif route != self.scene.route:
            self.set_stack(self.scenes[: open_routes.index(route) + 1])

    def set_stack(self, scenes: list[Scene]) -> None:
        """The title screen lies under everything."""
        scenes = scenes or [self._screen_for(self, routes.Title())]
        if self.scenes:
            self.interrupt()
            if not self.preferences.reduced_motion:
                self._wipe = Wipe(self.surface)
        self.scenes = scenes
        self._backdrops.clear()
        self.needs_redraw = True
        self.scene.on_top()

    def interrupt(self) -> None:
        self.scene.focus.release_pointers()
        self.scene.focus.compose("")
        self.scene.on_covered()

    def toast(self, text: str, *, problem: bool = False, lasting: bool = False, id: str = "") -> None:
        self.messages.add(text, problem, lasting, id)
        self.needs_redraw = True

    def toasts_height(self, ui: Painter, width: int) -> int:
        return self.messages.height(ui, width)

    def announce(self, text: str, *, urgent: bool = False) -> None:
        if self.listening and text and (said := (localized(text), urgent)) not in self.announcements:
            self.announcements.append(said)

    def remove_toast(self, id: str) -> None:
        self.messages.remove(id)

    def export(self, *exports: Export, then: Callable[[], object] | None = None) -> None:
        self.saver.save(*exports, then=then)

    def start_job(self, job: Job[object], title: str = "") -> None:
        self.jobs.start(job, title)

    def open_files(self, paths: Sequence[Path], *, watch: bool = False) -> None:
        from scenes.shell.opening import open_files  # it loads every reader

        self.messages.dismiss()  # a complaint about an earlier file would seem to be about these
        open_files(self, paths, watch)

    def pick_files(self, request: FileRequest) -> None:
        self.platform.pick_files(self, request)

    def open_help(self) -> None:
        if self.scene.route != routes.Help():
            self.push(routes.Help(next((s.help_topic for s in reversed(self.scenes) if s.help_topic), "")))

    def quit(self) -> None:
        """It asks nothing, since the workspace is saved. An export that fails just then is offered another place."""
        with self.guarded():
            self.scene.focus.commit()
        if self.saver.finish():
            self.running = False

    def save_picture(self) -> None:
        self.export(picture_export("picture", self.render(len(self.scenes) - 1)))

    def change_preferences(self, **changes: object) -> None:
        for name, value in changes.items():
            setattr(self.preferences, name, value)
        self._backdrops.clear()
        try:
            self.platform.save_preferences(self.preferences, changes)
        except SaveError as error:
            raise InputError(tr("This change lasts only until you quit: {fault}.", fault=error.fault)) from None

    def toggle_full_screen(self) -> None:
        self.platform.toggle_full_screen()

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.toast(str(error), problem=True)
        if self.messages.shown:
            self.needs_redraw |= self.messages.settle((self.scene, self.scene.showing))

    def lay_out(self) -> Painter:
        """Paint the top scene, which also tells the focus where its controls are."""
        scene = self.scene
        ui = self.last_painter = scene.focus.painter(self.surface, self.style)
        self._paint(len(self.scenes) - 1, ui)
        scene.focus.finish(ui, scene.navigable)
        self.needs_redraw = bool(scene.focus.memory.pop("redraw", False))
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
