"""Lays out the play screen: cards above, pads and tools below, and the stage in what is left."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from pygame import Rect

from scenes.play.buttons import toolbar
from scenes.play.cards import TopCards, is_compact
from scenes.play.notes import Description, hint
from scenes.play.pads import pads_by_edge
from ui import shapes, standing, theme
from ui.layout import Canvas, Widget
from ui.painter import Painter

if TYPE_CHECKING:
    from scenes.play.scene import PlayScene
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

    def take(self, widget: Widget | None, edge: str, across: int | None = None) -> Rect | None:
        if widget is None:
            return None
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
        return rect


class Hud:
    def __init__(self, scene: "PlayScene") -> None:
        self.scene = scene
        self.cards = TopCards(scene)
        self._description = Description(scene)

    @cached_property
    def settings(self) -> "SettingsPanel":
        from scenes.play.settings_panel import SettingsPanel

        return SettingsPanel(self.scene)

    def paint(self, ui: Painter, paint_stage: Callable[[Painter, Rect, Sequence[Rect]], None]) -> None:
        scene, window, room = self.scene, ui.surface.get_rect(), _Room(ui)
        view, margin, compact, free = scene.view, ui.px(_MARGIN), is_compact(ui), room.free
        apron = view.apron(ui)
        tools = room.take(None if compact else toolbar(scene.level_tools(), scene.window_tools), "bottom")
        free.update(margin, margin, window.width - 2 * margin, free.height - margin - margin * compact)
        pads = pads_by_edge(scene, ui)
        room.take(pads.get("top"), "top")
        cards = room.take(self.cards, "top")
        foot = room.take(pads.get("bottom"), "bottom")
        room.take(pads.get("left"), "left")
        room.take(pads.get("right"), "right")
        zenith = None if compact or "top" in pads else view.zenith(ui)
        framed = view.framed and apron is not None
        docked = framed or (apron is not None and zenith == apron)  # one color all round, which the panel lies on too
        middle, panel = free.inflate(margin, margin), None
        if view.panel_open:
            width = min(ui.em(_PANEL_WIDTH), window.width * 2 // 5)
            panel = room.take(self.settings.build(on_paper=docked), "right", width)
        if scene.app.preferences.describe_state:
            words, height = self._description.card(ui, free)
            room.take(words, "top", height)
        room.take(hint(scene, ui, free), "top")
        below = (foot if apron else None) or tools
        world = middle if framed else Rect(0, 0, window.width, below.top if below else window.height)
        top = None
        if cards and zenith:
            top = zenith, cards.bottom  # the cards hide where the picture ends
            world.top, world.height = cards.bottom, max(0, world.bottom - cards.bottom)
        beside = [panel] if panel and docked and not framed else []
        if beside:
            world.width = beside[0].left - ui.px(_GAP / 2)

        def paint(ui: Painter, _window: Rect) -> None:
            if not framed:
                standing.cover(ui, world)
            over = [(widget, rect) for widget, rect in room.placed if rect.colliderect(world)]
            with ui.clipped(world):
                paint_stage(ui, free.copy(), [part for widget, rect in over for part in widget.covers(ui, rect)])
            # The panel comes first in the Tab order, though it never overlaps the overlay.
            for widget, rect in room.placed:
                widget.draw(ui, rect)
            if overlay := view.overlay():
                overlay.draw(ui, free)
            if scene.session.paused and not scene.session.run.finished:
                _outline(ui, window)

        backdrop = standing.Backdrop(apron or theme.INK, tuple(panel) if docked and panel else (), top=top)
        page = standing.picture_of(backdrop, window.size, ui.style)
        standing.draw_over(ui, page, Canvas(paint), [world, *beside], scene.app.overdrawn)


def _outline(ui: Painter, window: Rect) -> None:
    for edge in standing.gaps(window, [window.inflate(-2 * ui.px(4), -2 * ui.px(4))]):
        shapes.fill(ui.surface, theme.GOLD, edge)
        standing.soil(ui, edge)
