"""An opaque card that is painted once and then costs one blit, and the way from any widget to a picture."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeVar

from pygame import SRCALPHA, Rect, Surface

from ui import shapes, standing, theme
from ui.layout import Size, Widget
from ui.painter import DrawnText, Painter, Style
from ui.theme import Color

PAD = 10
Painted = TypeVar("Painted")


@dataclass
class _Kept:
    key: object = None
    image: Surface | None = None
    texts: list[DrawnText] = field(default_factory=list)
    result: Any = None
    changing: bool = False  # the key was new when the card was last drawn
    stamp: object = None  # of the image, if it shows the key
    capped: object = None  # what the image's top and bottom rows were painted for
    placed: tuple[tuple[Rect, Rect], list[DrawnText]] | None = None  # the texts, where they were last on screen


def inside(ui: Painter, rect: Rect) -> Rect:
    pad = ui.px(PAD)
    return Rect(rect.x + pad, rect.y + pad, max(1, rect.width - 2 * pad), max(1, rect.height - 2 * pad))


@lru_cache(maxsize=32)
def _corners(radius: int, color: Color) -> Surface:
    corners = Surface((2 * radius, 2 * radius), SRCALPHA)
    shapes.rounded(corners, color, corners.get_rect(), radius)
    return corners


def _paint_caps(surface: Surface, card: Rect, pad: int, color: Color, under: Surface | None = None) -> None:
    """The rows with the rounded corners. `under` is what lies under the card, if that is not painted yet."""
    corners = _corners(pad, color)
    for down, row in ((0, 0), (card.height - pad, pad)):
        for across, column in ((0, 0), (card.width - pad, pad)):
            at = card.x + across, card.y + down
            if under:
                surface.blit(under, at, (across, down, pad, pad))
            surface.blit(corners, at, (column, row, pad, pad))
        shapes.fill(surface, color, (card.x + pad, card.y + down, card.width - 2 * pad, pad))


def still_card(
    ui: Painter,
    id: str,
    rect: Rect,
    color: Color,
    key: object,
    paint: Callable[[Painter, Rect], Painted],
    *,
    fills: bool = False,
) -> Painted:
    """`paint` gets a surface of its own that lands on `inside(ui, rect)`, and rests while `key` stays the same.

    With `fills`, it paints its own background. A card that changes frame after frame is painted straight on screen.
    """
    area, pad, ground = inside(ui, rect), ui.px(PAD), ui.color(color)
    outline, clip = area.inflate(2 * pad, 2 * pad), ui.surface.get_clip()
    # With a page's backdrop in its corners, all of the card is opaque. Otherwise only the band between its caps is.
    backdrop = standing.bare_backdrop(ui, outline) if clip.contains(outline) and not ui.style.high_contrast else None
    opaque = outline if backdrop else outline.inflate(0, -2 * pad)
    key = key, area.size, color, ui.style
    kept: _Kept = ui.memory.get(f"card:{id}") or ui.memory.setdefault(f"card:{id}", _Kept())

    def repaint(surface: Surface) -> None:
        """`surface` is the band, with the side margins, since tall thin fills are slow."""
        whole = surface.get_rect()
        for part in (Rect(0, 0, pad, whole.h), Rect(whole.w - pad, 0, pad, whole.h)) if fills else (whole,):
            shapes.fill(surface, ground, part)
        inner = Painter(surface.subsurface(whole.inflate(-2 * pad, 0)), ui.style, ui.memory)
        kept.result, kept.texts, kept.placed = paint(inner, inner.surface.get_rect()), inner.texts, None

    changed = kept.key != key
    if changed and kept.changing and clip.contains(outline.inflate(0, -2 * pad)):
        _paint_caps(ui.surface, outline, pad, ground, backdrop and backdrop.subsurface(outline))
        repaint(ui.surface.subsurface(outline.inflate(0, -2 * pad)))
        kept.stamp = None
        standing.cover(ui, opaque)
    else:
        if kept.image is None or kept.image.size != outline.size:
            kept.image, kept.capped = Surface(outline.size), None
        band = kept.image.subsurface(0, pad, outline.width, area.height)
        if changed or kept.stamp is None:
            repaint(band)
            kept.stamp = object()
        if backdrop is None:
            _paint_caps(ui.surface, outline, pad, ground)
        elif kept.capped != (capped := (backdrop, outline, color)):
            _paint_caps(kept.image, kept.image.get_rect(), pad, ground, backdrop.subsurface(outline))
            kept.capped, kept.stamp = capped, object()
        standing.show(ui, kept.image if backdrop else band, opaque, kept.stamp)
    for cap in () if backdrop else standing.gaps(outline.clip(clip), [opaque]):
        standing.soil(ui, cap)
    kept.key, kept.changing = key, changed and kept.key is not None
    if ui.style.high_contrast:
        shapes.rounded(ui.surface, theme.BLACK, rect, pad, width=max(1, ui.px(1.5)))
    clip = clip.clip(area)
    if kept.placed is None or kept.placed[0] != (area, clip):
        kept.placed = (area, clip), [DrawnText(text, box.move(area.topleft), clip) for text, box, _ in kept.texts]
    ui.texts += kept.placed[1]
    result: Painted = kept.result
    return result


class Card(Widget):
    """A widget on a `still_card`. It can have no controls."""

    def __init__(self, id: str, key: object, child: Widget) -> None:
        self.id, self.key, self.child = id, key, child

    def measure(self, ui: Painter, width: int) -> Size:
        pad = 2 * ui.px(PAD)
        return width, self.child.size(ui, max(1, width - pad))[1] + pad

    def draw(self, ui: Painter, rect: Rect) -> None:
        still_card(ui, self.id, rect, theme.PANEL, self.key, self.child.draw)


def picture(widget: Widget, size: tuple[int, int] = (1280, 720), scale: float = 1.5) -> Surface:
    """The widget on paper, for a PNG. `size` is in design pixels; the height grows if the widget needs more."""
    ui = Painter(Surface((1, 1)), Style(scale))
    margin, width = ui.px(14), ui.px(size[0])
    height = max(ui.px(size[1]), widget.size(ui, width - 2 * margin)[1] + 2 * margin)
    ui.surface = Surface((width, height))
    ui.surface.fill(theme.PAPER)
    widget.draw(ui, ui.surface.get_rect().inflate(-2 * margin, -2 * margin))
    return ui.surface
