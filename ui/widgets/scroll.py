"""A vertical scroll area that follows the focus."""

from dataclasses import dataclass

import pygame
from pygame import Rect

from crewcart.core.translation import tr
from ui import shapes, theme
from ui.painter import Control, Painter
from ui.widgets.layout import Size, Widget

_BAR_ROOM = 14
_FOCUS_RING_ROOM = 5
_LINE = 48
_NAMED_LETTERS = 60


@dataclass
class _Position:
    offset: int = 0
    furthest: int = 0
    followed: str = ""

    @property
    def percent(self) -> str:
        return f"{self.offset / max(1, self.furthest):.0%}"

    def move(self, pixels: int) -> bool:
        before = self.offset
        self.offset = max(0, min(self.furthest, self.offset + pixels))
        return self.offset != before


class Scroll(Widget):
    """Gives its child all the height it wants, and at least its own."""

    shrinks = True

    def __init__(self, id: str, child: Widget) -> None:
        self.id = f"scroll:{id}"
        self.child = child

    def measure(self, ui: Painter, width: int) -> Size:
        return self.child.size(ui, width)

    def draw(self, ui: Painter, rect: Rect) -> None:
        position: _Position = ui.memory.setdefault(self.id, _Position())
        if self.child.size(ui, rect.width)[1] <= rect.height:
            position.offset = 0
            self.child.draw(ui, rect)
            return
        width = rect.width - ui.px(_BAR_ROOM)
        height = max(rect.height, self.child.size(ui, width)[1])
        position.furthest = height - rect.height
        position.move(0)
        self._add_controls(ui, rect, position)
        outside, read = len(ui.controls), len(ui.reading)
        with ui.clipped(rect.inflate(2 * ui.px(_FOCUS_RING_ROOM), 0)):
            self.child.draw(ui, Rect(rect.x, rect.y - position.offset, width, height))
        if first := next((part.name for part in ui.reading[read:] if part.name), ""):
            ui.controls[self.id].name = tr("Scroll area: {start}", start=first[:_NAMED_LETTERS])
        if ui.focus != position.followed:
            position.followed = ui.focus
            if ui.focus in list(ui.controls)[outside:]:
                self._reveal(ui, ui.controls[ui.focus].rect, rect, position)
        bar = Rect(rect.right - ui.px(7), rect.y, ui.px(6), max(ui.px(24), rect.height * rect.height // height))
        bar.y += (rect.height - bar.height) * position.offset // max(1, position.furthest)
        shapes.rounded(ui.surface, ui.color(theme.EDGE), bar, bar.width)

    def _add_controls(self, ui: Painter, rect: Rect, position: _Position) -> None:
        line, page = ui.px(_LINE), rect.height * 4 // 5
        moves = {pygame.K_UP: -line, pygame.K_DOWN: line, pygame.K_PAGEUP: -page, pygame.K_PAGEDOWN: page}
        grabbed = ui.memory.setdefault(f"{self.id}:grab", [0])

        def swipe(at: tuple[int, int], began: bool) -> None:
            if not began:
                position.move(grabbed[0] - at[1])
            grabbed[0] = at[1]

        def drag_bar(at: tuple[int, int], _began: bool) -> None:
            position.move(position.furthest * at[1] // max(1, rect.height) - position.offset)

        ui.add(
            Control(
                self.id,
                rect,
                drag=swipe,
                wheel=lambda turns: position.move(-turns * line),
                key=lambda event: position.move(moves.get(event.key, 0)),
                role="scroll area",
                name=tr("Scroll area"),
                value=position.percent,
            )
        )
        track = Rect(rect.right - ui.px(_BAR_ROOM), rect.y, ui.px(_BAR_ROOM), rect.height)
        ui.add(
            Control(
                f"{self.id}:bar",
                track,
                drag=drag_bar,
                focusable=False,
                shortcut="PgDn",
                role="scroll bar",
                name=tr("Scroll bar"),
                value=position.percent,
            )
        )

    @staticmethod
    def _reveal(ui: Painter, target: Rect, rect: Rect, position: _Position) -> None:
        margin = min(ui.px(36), max(0, rect.height - target.height) // 2)
        below, above = target.bottom + margin - rect.bottom, target.top - margin - rect.top
        if position.move(above if above < 0 else min(max(0, below), above)):
            ui.memory["redraw"] = True
