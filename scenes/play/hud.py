"""Lays out the play screen: cards above, pads and tools below, and the stage in what is left."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from scenes.play.buttons import toolbar
from scenes.play.cards import TopCards, is_compact
from scenes.play.controls import PlayControls
from scenes.play.notes import Description, hint
from scenes.play.pads import pads_by_edge
from ui import theme
from ui.painter import Painter
from ui.widgets.layout import Widget

if TYPE_CHECKING:
    from scenes.play.settings_panel import SettingsPanel

_MARGIN = 12
_GAP = 8
_PANEL_WIDTH = 300


class _Room:
    """The window, from whose edges each widget in turn takes what it needs."""

    def __init__(self, ui: Painter) -> None:
        self.ui = ui
        self.free = ui.surface.get_rect()
        self.placed: list[tuple[Widget, Rect]] = []

    def take(self, widget: Widget | None, edge: str, across: int | None = None) -> None:
        if widget is None:
            return
        ui, free, rect, gap = self.ui, self.free, self.free.copy(), self.ui.px(_GAP)
        if edge in ("top", "bottom"):
            rect.height = min(free.height, across or widget.size(ui, free.width)[1])
            free.height = max(1, free.height - rect.height - gap)
            free.y += (rect.height + gap) * (edge == "top")
        else:
            rect.width = min(free.width, across or widget.size(ui, free.width)[0])
            free.width = max(1, free.width - rect.width - gap)
            free.x += (rect.width + gap) * (edge == "left")
        if edge == "bottom":
            rect.top = free.bottom + gap
        elif edge == "right":
            rect.left = free.right + gap
        self.placed.append((widget, rect))


class Hud:
    def __init__(self, scene: PlayControls) -> None:
        self.scene = scene
        self.cards = TopCards(scene)
        self._description = Description(scene)

    @cached_property
    def settings(self) -> "SettingsPanel":
        from scenes.play.settings_panel import SettingsPanel

        return SettingsPanel(self.scene)

    def paint(self, ui: Painter, paint_world: Callable[[Painter, Rect], None]) -> None:
        """`paint_world` fills the window, and gets the stage: the part that nothing will cover."""
        scene, room = self.scene, self._arranged(ui)
        paint_world(ui, room.free.copy())
        # The panel comes first in the Tab order, though it never overlaps the overlay.
        for widget, rect in room.placed:
            widget.draw(ui, rect)
        if overlay := scene.view.overlay():
            overlay.draw(ui, room.free)
        if scene.session.paused and not scene.session.run.finished:
            pygame.draw.rect(ui.surface, theme.GOLD, ui.surface.get_rect(), ui.px(4))

    def _arranged(self, ui: Painter) -> _Room:
        scene, window, room = self.scene, ui.surface.get_rect(), _Room(ui)
        margin, compact, free = ui.px(_MARGIN), is_compact(ui), room.free
        pads = pads_by_edge(scene, ui)
        room.take(None if compact else toolbar(scene.level_tools(), scene.window_tools), "bottom")
        free.update(margin, margin, window.width - 2 * margin, free.height - margin - margin * compact)
        room.take(pads.get("top"), "top")
        room.take(self.cards.build(ui, free.width), "top")
        for edge in ("bottom", "left", "right"):
            room.take(pads.get(edge), edge)
        if scene.view.panel_open:
            room.take(self.settings.build(), "right", min(ui.em(_PANEL_WIDTH), window.width * 2 // 5))
        if scene.context.preferences.describe_state:
            words, height = self._description.card(ui, free)
            room.take(words, "top", height)
        room.take(hint(scene, ui, free), "top")
        return room
