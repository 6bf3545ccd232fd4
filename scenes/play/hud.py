"""Lays out the play screen: cards above, pads below, and the stage in what is left.

Under way the cards shrink to a clock and the pads to badges. The stage keeps clear of the full cards and pads all the
same, so that the world stays where it is when they come and go.
"""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from scenes.play.cards import TopCards
from scenes.play.controls import PlayControls
from scenes.play.notes import Description, goal_note, level_hint
from scenes.play.pads import badges_by_edge, pads_by_edge
from ui import theme
from ui.painter import Painter
from ui.widgets.layout import Widget

if TYPE_CHECKING:
    from scenes.play.settings_panel import SettingsPanel

_MARGIN = 10
_GAP = 6
_PANEL_WIDTH = 300


class _Room:
    """The window, from whose edges each widget in turn takes what it needs."""

    def __init__(self, ui: Painter) -> None:
        self.ui = ui
        self.free = ui.surface.get_rect().inflate(-2 * ui.px(_MARGIN), -2 * ui.px(_MARGIN))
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

    def paint(self, ui: Painter, paint_world: Callable[[Painter, Rect, Rect], None]) -> None:
        """`paint_world` fills the window. It gets the stage, and the part that nothing covers in this frame."""
        scene = self.scene
        stage, shown = self._arranged(ui)
        paint_world(ui, stage, shown.free.copy())
        # The panel comes first in the Tab order, though it never overlaps the overlay.
        for widget, rect in shown.placed:
            widget.draw(ui, rect)
        if overlay := scene.view.overlay():
            overlay.draw(ui, shown.free)
        if scene.session.paused and not scene.session.run.finished:
            pygame.draw.rect(ui.surface, theme.GOLD, ui.surface.get_rect(), ui.px(4))

    def _arranged(self, ui: Painter) -> tuple[Rect, _Room]:
        """The stage, and what is shown around it."""
        scene, full, shown = self.scene, _Room(ui), _Room(ui)

        def take(usual: Widget | None, brief: Widget | None, edge: str, across: int | None = None) -> None:
            full.take(usual, edge, across)
            shown.take(brief if scene.clear_view else usual, edge, across)

        pads, badges = pads_by_edge(scene, ui), badges_by_edge(scene, ui) if scene.clear_view else {}
        take(pads.get("top"), badges.get("top"), "top")
        take(self.cards.full(ui, full.free.width), self.cards.brief(ui) if scene.clear_view else None, "top")
        for edge in ("bottom", "left", "right"):
            take(pads.get(edge), badges.get(edge), edge)
        if scene.view.panel_open:
            width = min(ui.em(_PANEL_WIDTH), ui.surface.width * 2 // 5)
            full.take(Widget(), "right", width)
            shown.take(self.settings.build() if scene.shows_panel else None, "right", width)
        if scene.context.preferences.describe_state:
            words, height = self._description.card(ui, full.free)
            take(words, words, "top", height)
        hint = level_hint(scene)
        take(hint, hint, "top")
        shown.take(None if hint else goal_note(scene, ui, shown.free), "top")
        return full.free, shown
