"""A medal's picture, for the result card and the level select."""

from pygame import Rect

from crewcart.core.translation import tr_later, tr_later_in
from ui import shapes, theme
from ui.painter import Painter

GOLD = 3
RANK_NAMES = (
    tr_later("No medal"),
    tr_later_in("medal", "Bronze"),
    tr_later_in("medal", "Silver"),
    tr_later_in("medal", "Gold"),
)
_COLORS = (theme.LINE, theme.rgb("#C98648"), theme.rgb("#B4BEC9"), theme.GOLD)


def paint_medal(rank: int, ui: Painter, rect: Rect) -> None:
    color, radius = _COLORS[rank], rect.width * 0.44
    x, y = rect.centerx, rect.bottom - radius
    for side, ribbon in ((-1, theme.BLUE), (1, theme.ORANGE)):
        top, low = x + side * radius, x - side * radius * 0.3
        points = [(top, rect.top), (top - side * radius * 0.75, rect.top), (low, y), (low + side * radius * 0.75, y)]
        shapes.polygon(ui.surface, ribbon if rank else theme.BUTTON, points)
    shapes.circle(ui.surface, theme.mix(color, theme.INK, 0.25 if rank else 0), (x, y), radius)
    shapes.circle(ui.surface, color if rank else theme.PANEL, (x, y), radius * 0.84)
    for pip in range(rank):  # the rank can be counted, without color
        shapes.circle(ui.surface, theme.INK, (x + (pip - (rank - 1) / 2) * radius * 0.44, y), radius * 0.15)
