"""Lays out the play screen: cards above, pads and tools below, and the stage in what is left."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from pygame import Rect

from scenes.play.buttons import toolbar
from scenes.play.cards import TopCards, is_compact
from scenes.play.notes import Description, hint
from scenes.play.pads import pads_by_edge
from ui import shapes, standing, theme
from ui.layout import Canvas, Widget
from ui.painter import Painter
from ui.rota import NUMBERS_TURN, Rota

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


class _Plan(NamedTuple):
    placed: list[tuple[Widget, Rect]]
    stage: Rect
    world: Rect  # where the view may draw: the stage, and what lies around it but for the backdrop's plain colors
    framed: bool  # the view draws on the backdrop, instead of painting all of `world`
    backdrop: standing.Backdrop


class Hud:
    def __init__(self, scene: "PlayScene") -> None:
        self.scene = scene
        self.cards = TopCards(scene)
        self.rota = Rota()
        self._description = Description(scene)

    @cached_property
    def settings(self) -> "SettingsPanel":
        from scenes.play.settings_panel import SettingsPanel

        return SettingsPanel(self.scene)

    def paint(self, ui: Painter, seconds: float, paint_stage: Callable[[Painter, Rect, Sequence[Rect]], None]) -> None:
        """`seconds` is the real time since the last frame, or 0 unless play is going on."""
        self.rota.begin_frame(seconds, (self.scene.session.run, ui.style, ui.surface.size))
        scene, plan = self.scene, self._plan(ui)

        def paint(ui: Painter, window: Rect) -> None:
            if not plan.framed:
                standing.cover(ui, plan.world)
            over = [(widget, rect) for widget, rect in plan.placed if rect.colliderect(plan.world)]
            with ui.clipped(plan.world):
                paint_stage(ui, plan.stage.copy(), [part for each, rect in over for part in each.covers(ui, rect)])
            # The panel comes first in the Tab order, though it never overlaps the overlay.
            for widget, rect in plan.placed:
                widget.draw(ui, rect)
            if overlay := scene.view.overlay():
                overlay.draw(ui, plan.stage)
            if scene.session.paused and not scene.session.run.finished:
                _outline(ui, window)

        changing = [plan.world]
        if plan.backdrop.sheet and not plan.framed:
            changing.append(Rect(plan.backdrop.sheet))
        page = standing.picture_of(plan.backdrop, ui.surface.size, ui.style)
        standing.draw_over(ui, page, Canvas(paint), changing, scene.app.overdrawn)

    def _toolbar(self) -> Widget:
        return toolbar(self.scene.level_tools(), self.scene.window_tools)

    def _plan(self, ui: Painter) -> _Plan:
        scene, view, window, room = self.scene, self.scene.view, ui.surface.get_rect(), _Room(ui)
        margin, compact, free = ui.px(_MARGIN), is_compact(ui), room.free
        pads = pads_by_edge(scene, ui, self.rota)
        # Only a full row of cards at the very top hides where the picture ends.
        apron, zenith = view.apron(ui), None if compact or "top" in pads else view.zenith(ui)
        framed = view.framed and apron is not None
        docked = framed or (apron is not None and zenith == apron)  # one color all round, which the panel lies on too

        tools = room.take(None if compact else self.rota.latest("tools", 1, self._toolbar), "bottom")
        free.update(margin, margin, window.width - 2 * margin, free.height - margin - margin * compact)
        room.take(pads.get("top"), "top")
        cards = room.take(self.rota.latest("cards", NUMBERS_TURN, self.cards.updated), "top")
        foot = room.take(pads.get("bottom"), "bottom")
        room.take(pads.get("left"), "left")
        room.take(pads.get("right"), "right")
        middle, sheet = free.copy(), None
        if view.panel_open:
            panel = room.take(self.settings.build(docked), "right", min(ui.em(_PANEL_WIDTH), window.width * 2 // 5))
            sheet = panel if docked else None
        if scene.app.preferences.describe_state:
            words, height = self._description.card(ui, free)
            room.take(words, "top", height)
        room.take(hint(scene, ui, free), "top")

        below = (foot if apron else None) or tools
        top, bottom = cards.bottom if cards and zenith else 0, below.top if below else window.height
        right = sheet.left - ui.px(_GAP / 2) if sheet else window.width
        world = middle if framed else Rect(0, top, right, max(0, bottom - top))
        backdrop = standing.Backdrop(apron or theme.INK, tuple(sheet or ()), top=(zenith, top) if zenith else None)
        return _Plan(room.placed, free, world, framed, backdrop)


def _outline(ui: Painter, window: Rect) -> None:
    for edge in standing.gaps(window, [window.inflate(-2 * ui.px(4), -2 * ui.px(4))]):
        shapes.fill(ui.surface, theme.GOLD, edge)
        standing.soil(ui, edge)
