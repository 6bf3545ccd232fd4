"""Painting only what cards and pads will leave in sight."""

from collections.abc import Sequence

from pygame import Rect

from ui import shapes, theme
from ui.layout import Column, Widget
from ui.painter import Painter
from ui.standing import gaps


def has_desk(players: int) -> bool:
    """Three or four pads leave only slivers of ground between them, so they and the top cards lie on a plain desk."""
    return players > 2


def inside_desk(ui: Painter, stage: Rect, desk: theme.Color | None) -> Rect:
    """The room for the ground. The desk's lips are painted here, so that no card touches its edge."""
    whole = ui.surface.get_clip()
    if desk is None:
        return whole
    top = whole.top + ui.px(4) if whole.top else 0
    shown = whole.clip(whole.left, top, whole.width, max(1, stage.bottom + ui.px(2) - top))
    for lip in gaps(whole, [shown]):
        shapes.fill(ui.surface, desk, lip)
    return shown


def stacked(ui: Painter, widgets: Sequence[Widget], rect: Rect, gap: float) -> list[tuple[Widget, Rect]]:
    """Each widget with its place, one under another from the top of `rect`."""
    cells, y = [], rect.y
    for widget in widgets:
        cells.append((widget, Rect(rect.x, y, rect.width, widget.size(ui, rect.width)[1])))
        y = cells[-1][1].bottom + ui.px(gap)
    return cells


class OnPaper(Column):
    """A side panel's content, which paints the paper that its opaque parts leave, so that none is painted twice."""

    def covers(self, ui: Painter, rect: Rect) -> list[Rect]:
        return [rect]

    def draw(self, ui: Painter, rect: Rect) -> None:
        cells = stacked(ui, self.children, rect, self.gap)
        hidden = [part for child, cell in cells for part in child.covers(ui, cell)]
        for gap in gaps(rect.clip(ui.surface.get_clip()), hidden):
            shapes.fill(ui.surface, ui.color(theme.PAPER), gap)
        for child, cell in cells:
            child.draw(ui, cell)
