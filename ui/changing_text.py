"""Bold text whose numbers change every frame. It goes on screen digit by digit, since no whole line is seen twice."""

from functools import lru_cache

from pygame import Rect, Surface

from ui import fonts, theme
from ui.painter import DrawnText, Painter
from ui.theme import Color


@lru_cache(maxsize=512)
def _piece(piece: str, pixels: int, color: Color, halo: Color | None) -> tuple[int, Surface, Surface | None, int]:
    """The letters' width and picture, and their halo with how far it reaches around them."""
    width, letters = fonts.text_size(piece, pixels, True)[0], fonts.rendered(piece, pixels, True, color)
    glow = fonts.rendered(piece, pixels, True, halo, halo) if halo else None
    return width, letters, glow, (glow.width - width) // 2 if glow else 0


def box_of(ui: Painter, text: str, size: float) -> Rect:
    return Rect((0, 0), ui.text_size(text, size, True))


def write(ui: Painter, text: str, box: Rect, size: float, color: Color = theme.INK, halo: Color | None = None) -> Rect:
    """`box` is `box_of` that text, moved into place."""
    pixels, color, (x, y) = ui.font_px(size), ui.color(color), box.topleft
    under, over = [], []
    for piece in fonts.pieces(text):
        width, letters, glow, reach = _piece(piece, pixels, color, halo)
        over.append((letters, (x, y)))
        if glow:
            under.append((glow, (x - reach, y - reach)))
        x += width
    ui.surface.fblits(under + over)
    ui.texts.append(DrawnText(text, box, ui.surface.get_clip()))
    return box
