"""Sends each window event to the scene, control or shortcut that it belongs to."""

from pathlib import Path

import pygame

from scenes.shell.shell import Shell
from ui.input.gamepads import as_key
from ui.input.shortcuts import as_shortcut, is_command
from ui.painter import Control
from ui.widgets.reading import as_sentences, nodes_of, passages

_REPEAT_AFTER, _REPEAT_EVERY = 0.4, 0.04
_REPEATING = {pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_PAGEUP, pygame.K_PAGEDOWN}
_REPEATING_IN_TEXT = {pygame.K_BACKSPACE, pygame.K_DELETE}
_AIMED = {
    pygame.KEYDOWN,
    pygame.TEXTINPUT,
    pygame.TEXTEDITING,
    pygame.MOUSEBUTTONDOWN,
    pygame.FINGERDOWN,
    pygame.CONTROLLERBUTTONDOWN,
}
_DESKTOP_KEYS = {pygame.K_TAB, pygame.K_F4, pygame.K_SPACE, pygame.K_ESCAPE}
_PASSIVE = {pygame.MOUSEMOTION, pygame.FINGERMOTION, pygame.KEYUP}


def _is_the_desktops(event: pygame.Event) -> bool:
    """Alt+Tab must not open the bench on its way past, nor Alt+F4 press F4."""
    return bool(getattr(event, "mod", 0) & (pygame.KMOD_LALT | pygame.KMOD_GUI)) and event.key in _DESKTOP_KEYS


class Router:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self._repeating: pygame.Event | None = None
        self._repeat_in = 0.0
        self._dropped: list[Path] = []
        self._controls_stale = True
        self._typing: bool | None = None
        self._input_method = False  # one has been seen at work

    @property
    def field(self) -> Control | None:
        """The text field that has the focus."""
        scene = self.shell.scene
        control = scene.focus.control
        return control if scene.navigable and control and control.typed else None

    def drawn(self) -> None:
        self._controls_stale = False

    def outdate(self) -> None:
        self._controls_stale = True

    def freshen(self) -> None:
        """Several presses can arrive in one frame, and each must meet the controls that the last one left."""
        if self._controls_stale:
            self.shell.lay_out()
            self._controls_stale = False

    def forget_held_keys(self) -> None:
        self._repeating = None
        self._controls_stale = True

    def update(self, seconds: float) -> None:
        shell = self.shell
        # In play, an input method would swallow held letter keys or offer accents for them. One that composes
        # would swallow the letter shortcuts of menus too.
        typing = shell.scene.navigable and (not self._input_method or self.field is not None)
        if self._typing != typing:
            self._typing = typing
            shell.platform.accept_text(typing)
        self._repeat_in -= min(seconds, _REPEAT_EVERY)  # a stall is not a long press
        with shell.guarded():
            if self._repeating is not None and self._repeat_in <= 0 and shell.scene.navigable:
                self._repeat_in = _REPEAT_EVERY
                shell.needs_redraw = True
                self._key(self._repeating)

    def handle(self, event: pygame.Event) -> None:
        shell = self.shell
        event = shell.window.in_pixels(event)
        if event.type in _AIMED:
            self.freshen()
        self._controls_stale |= event.type not in _PASSIVE and shell.scene.navigable
        focus = shell.scene.focus
        hovered = focus.hovered if event.type == pygame.MOUSEMOTION else None
        with shell.guarded():
            self._route(event)
        shell.needs_redraw |= event.type != pygame.MOUSEMOTION or focus.dragging or focus.hovered is not hovered

    def _route(self, event: pygame.Event) -> None:
        shell, scene = self.shell, self.shell.scene
        if event.type in (pygame.TEXTEDITING, pygame.TEXTINPUT):
            composed = event.text if event.type == pygame.TEXTEDITING else ""
            self._input_method |= bool(composed)
            self._repeating = None if composed else self._repeating
            scene.focus.compose(composed)
        if event.type == pygame.KEYDOWN and scene.focus.composing:
            return
        if event.type == pygame.KEYDOWN:
            shell.keyboard.notice(event, playing=scene.takes_players_keys)
        elif event.type == pygame.KEYUP and self._repeating and event.key == self._repeating.key:
            self._repeating = None
        pad_inputs = shell.gamepads.read(event)
        if any([scene.handle_pad(each) for each in pad_inputs]) or scene.handle(event):  # noqa: C419 (all must be seen)
            return
        if (key := as_key(event, pad_inputs, scene.navigable)) is not None:
            self._key(pygame.Event(pygame.KEYDOWN, key=key, scancode=0, mod=0))
        elif event.type == pygame.KEYDOWN and not _is_the_desktops(event):
            repeats = event.key in _REPEATING or (self.field is not None and event.key in _REPEATING_IN_TEXT)
            self._repeating, self._repeat_in = event if repeats and scene.navigable else None, _REPEAT_AFTER
            self._key(as_shortcut(event))
        elif event.type == pygame.TEXTINPUT:
            if scene.navigable and scene.focus.control and scene.focus.control.typed:
                scene.focus.control.typed(event.text)
        elif not scene.focus.pointer(event, shell.surface.size):
            self._window_event(event)

    def _key(self, event: pygame.Event) -> None:
        shell, scene = self.shell, self.shell.scene
        if scene.navigable and scene.focus.control and scene.focus.control.typed and is_command(event, pygame.K_v):
            if line := shell.platform.clipboard_text().strip().partition("\n")[0].strip():
                scene.focus.control.typed(line)
            return
        if scene.navigable and shell.listening and shell.last_painter and is_command(event, pygame.K_r):
            shell.announce(as_sentences(list(passages(nodes_of(shell.last_painter.reading)))), urgent=True)
            return
        if scene.navigable and scene.focus.control_key(event):
            return
        everywhere = {
            pygame.K_ESCAPE: scene.back,
            pygame.K_F1: shell.open_help,
            pygame.K_F11: shell.toggle_full_screen,
            pygame.K_F12: shell.save_picture,
        }
        if action := scene.shortcuts().get(event.key) or everywhere.get(event.key):
            scene.focus.commit()
            action()
        elif scene.navigable:
            scene.focus.navigate(event)

    def _window_event(self, event: pygame.Event) -> None:
        shell = self.shell
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            shell.quit()
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED):
            shell.interrupt()
        elif event.type == pygame.KEYMAPCHANGED:
            shell.keyboard.layout_changed()
        elif event.type == pygame.DROPFILE:
            self._dropped.append(Path(event.file))
        elif event.type == pygame.DROPCOMPLETE and self._dropped:
            paths, self._dropped = self._dropped, []
            shell.open_files(paths)
