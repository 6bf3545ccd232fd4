"""A card for custom drawing, such as a graph, and the way from any widget to a picture."""

from collections.abc import Callable
from typing import TypeVar

from pygame import Rect, Surface

from ui import theme
from ui.painter import Painter, Style
from ui.theme import Color
from ui.widgets.cache import draw_cached
from ui.widgets.layout import Widget

PAD = 10
Painted = TypeVar("Painted")


def inside(ui: Painter, rect: Rect) -> Rect:
    pad = ui.px(PAD)
    return Rect(rect.x + pad, rect.y + pad, max(1, rect.width - 2 * pad), max(1, rect.height - 2 * pad))


def draw_card(
    ui: Painter, id: str, rect: Rect, color: Color, key: object, paint: Callable[[Painter, Rect], Painted]
) -> Painted:
    """A rounded card. `paint` gets a surface that lands on `inside(ui, rect)`, and runs only when `key` changes."""
    ui.panel(rect, color, PAD, hollow=True)
    return draw_cached(ui, id, inside(ui, rect), key, paint, color)


def picture(widget: Widget, size: tuple[int, int] = (1280, 720), scale: float = 1.5) -> Surface:
    """The widget on paper, for a PNG. `size` is in design pixels; the height grows if the widget needs more."""
    ui = Painter(Surface((1, 1)), Style(scale))
    margin, width = ui.px(14), ui.px(size[0])
    height = max(ui.px(size[1]), widget.size(ui, width - 2 * margin)[1] + 2 * margin)
    ui.surface = Surface((width, height))
    ui.surface.fill(theme.PAPER)
    widget.draw(ui, ui.surface.get_rect().inflate(-2 * margin, -2 * margin))
    return ui.surface
