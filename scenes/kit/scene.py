"""What every screen has in common."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from ui import shapes, theme
from ui.input.gamepads import PadInput
from ui.painter import Painter
from ui.widgets.focus import Focus
from ui.widgets.layout import Widget

if TYPE_CHECKING:
    from scenes.shell.app import App

Shortcuts = Mapping[int, Callable[[], object]]


class Scene:
    """A screen is drawn again only after an event, or while it is `animating`.

    Any handler may raise InputError: the window shows the message and carries on.
    """

    overlay = False  # drawn over a dimmed picture of the scene below
    silent = False  # this scene, and those opened from it, start without sound
    help_topic = ""  # the help page that F1 opens
    messages_at_top = False  # of `message_area`

    def __init__(self, app: "App") -> None:
        self.app = app
        self.focus = Focus()
        self.message_area: Rect | None = None  # messages appear at its bottom; by default, the window's

    @property
    def navigable(self) -> bool:
        """Whether Tab and the arrows move the focus. In play they belong to the game."""
        return True

    @property
    def animating(self) -> bool:
        return False

    @property
    def showing(self) -> object:
        """Which tab or step. A message about one leaves when another is shown."""
        return None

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
        """A gamepad's share of the five player keys. True keeps it from acting as a menu key."""
        return False

    def back(self) -> None:
        self.app.pop()

    def on_top(self) -> None:
        """The scene has been opened, or uncovered."""

    def on_covered(self) -> None:
        """The scene has been covered or closed, or the window has lost the focus."""
