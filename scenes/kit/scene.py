"""What every screen has in common, and what it may ask of the window."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

import pygame
from pygame import Rect

from crewcart.core.jobs import Job
from crewcart.core.translation import tr
from crewcart.files.preferences import Preferences
from scenes.kit.routes import Route
from scenes.state.exports import Export
from scenes.state.session import Session
from scenes.state.workspace import Workspace
from ui import shapes, theme
from ui.audio.sound import Sound
from ui.input.gamepads import Gamepads, PadInput
from ui.input.keys import Keyboard
from ui.painter import Control, Painter
from ui.widgets.focus import Focus
from ui.widgets.layout import Widget

Shortcuts = Mapping[int, Callable[[], object]]


class FileRequest(NamedTuple):
    title: str
    suffixes: Sequence[str]
    open: Callable[[Sequence[Path]], object]  # it may raise InputError
    several: bool = False


class Context(Protocol):
    """The window's services. Screens and views get this, and never the window itself."""

    workspace: Workspace
    preferences: Preferences
    keyboard: Keyboard
    gamepads: Gamepads
    sound: Sound
    sound_in_class: bool
    needs_redraw: bool  # set it when the picture changes with no event to cause that
    listening: bool  # a screen reader is

    @property
    def scene(self) -> "Scene":
        """The one on top."""

    @property
    def session(self) -> Session | None:
        """That of the level which is open, even under other screens."""

    @property
    def exports_folder(self) -> Path | None:
        """None in a browser, where exports are downloads and no path can be typed."""

    @property
    def full_screen(self) -> bool: ...

    @property
    def can_quit(self) -> bool: ...

    @property
    def address(self) -> str:
        """Where this game is online. The desktop's is empty."""

    def push(self, route: Route) -> None: ...

    def replace(self, route: Route) -> None: ...

    def back(self) -> None: ...

    def back_to(self, route: Route) -> None:
        """Close whatever covers that screen. If it is not open, open it."""

    def show(self, scene: "Scene") -> None:
        """Lay a dialog, or another part of the calling screen, on top."""

    def interrupt(self) -> None:
        """Let go of every key and pointer, and pause."""

    def toast(self, text: str, *, problem: bool = False, lasting: bool = False, id: str = "") -> None:
        """A short message that fades by itself. Unless `lasting`, it leaves with the screen that it appears on."""

    def announce(self, text: str, *, urgent: bool = False) -> None:
        """Say it through a screen reader, if one listens. `urgent` interrupts. Toasts are announced already."""

    def remove_toast(self, id: str) -> None: ...

    def toasts_height(self, ui: Painter, width: int) -> int:
        """For a screen that makes room for them."""

    def export(self, *exports: Export, then: Callable[[], object] | None = None) -> None:
        """Save new files, and say where. `then` is called once all are saved."""

    def start_job(self, job: Job[object], title: str = "") -> None:
        """Step it between frames. With a `title` it gets a progress bar once it is slow. Closing it ends it."""

    def open_files(self, paths: Sequence[Path], *, watch: bool = False) -> None:
        """As if they were dropped on the window. With `watch`, a recording plays instead of opening on the bench."""

    def pick_files(self, request: FileRequest) -> None: ...

    def save_picture(self) -> None: ...

    def change_preferences(self, **changes: object) -> None: ...

    def forget_everything(self) -> None:
        """Delete the saved workspace and the preferences, but no export, and go back to the title screen."""

    def toggle_full_screen(self) -> None: ...

    def open_help(self) -> None: ...

    def quit(self) -> None: ...


def exports_note(context: Context) -> str:
    folder = context.exports_folder
    return tr("Files go to {folder}.", folder=folder) if folder else tr("Files go to this browser's downloads.")


class Scene:
    """A screen is drawn again only after an event, or while it is `animating`.

    Any handler may raise InputError: the window shows the message and carries on.
    """

    overlay = False  # drawn over a dimmed picture of the scene below
    silent = False  # this scene, and those opened from it, start without sound
    help_topic = ""  # the help page that F1 opens
    messages_at_top = False  # of `message_area`

    def __init__(self, context: Context) -> None:
        self.context = context
        self.route: Route | None = None  # for `back_to`
        self.focus = Focus()
        self.message_area: Rect | None = None  # messages appear at its bottom; by default, the window's

    @property
    def navigable(self) -> bool:
        """Whether Tab and the arrows move the focus. In play they belong to the game."""
        return True

    @property
    def takes_players_keys(self) -> bool:
        """Elsewhere, a letter is typed or is a shortcut."""
        return not self.navigable

    @property
    def animating(self) -> bool:
        return False

    @property
    def showing(self) -> object:
        """Which tab or step. A message about one leaves when another is shown."""
        return None

    @property
    def spoken_name(self) -> str:
        """What a screen reader says when the screen opens. By default, its first heading."""
        return ""

    @property
    def open_session(self) -> Session | None:
        """The level that this screen plays."""
        return None

    @property
    def controls(self) -> list[Control]:
        """Those of the frame last drawn, in reading order."""
        return list(self.focus.controls.values())

    def build(self, ui: Painter) -> Widget:
        """This frame's widgets, which get the whole window."""
        return Widget()

    def paint(self, ui: Painter) -> None:
        if not self.overlay:
            shapes.fill(ui.surface, ui.color(theme.NIGHT), ui.surface.get_rect())
        self.build(ui).draw(ui, ui.surface.get_rect())

    def update(self, seconds: float) -> None:
        """Called every frame while this scene is on top."""

    def shortcuts(self) -> Shortcuts:
        """Actions by key code. They take precedence over Esc, F1, F11 and F12."""
        return {}

    def handle(self, event: pygame.Event) -> bool:
        """The first look at every event. True keeps it from the controls and shortcuts."""
        return False

    def handle_pad(self, pad_input: PadInput) -> bool:
        """Handle gamepad input; return True if it was used."""
        return False

    def back(self) -> None:
        self.context.back()

    def on_top(self) -> None:
        """The scene has been opened, or uncovered."""

    def on_covered(self) -> None:
        """The scene has been covered or closed, or the window has lost the focus."""
