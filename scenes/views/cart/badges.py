"""Labels in the world. They keep their size as the camera zooms, so that they can always be read."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations

import pygame
from pygame import Rect, Surface

from crewcart.core.translation import localized
from scenes.views.hints import ShownHint, hint_bubble
from ui import shapes, theme
from ui.draw import fonts
from ui.painter import Painter, Style
from ui.theme import Color
from ui.widgets.layout import Widget

_UNDER_RAIL = 48  # design pixels that a hint may reach below the rail
_FARTHEST_ASIDE = 120  # design pixels between a label and where it belongs


def sheet(size: tuple[int, int], style: Style) -> Painter:
    """A clear surface to draw a label on."""
    return Painter(Surface(size, pygame.SRCALPHA), style)


def text_sizes(ui: Painter) -> Iterator[Painter]:
    """The painter, then others with ever smaller text down to the normal size: for what must fit a given room."""
    yield ui
    for quarters in range(math.ceil(ui.style.text_scale * 4) - 1, 3, -1):
        yield replace(ui, style=ui.style._replace(text_scale=quarters / 4))


def badge(
    ui: Painter,
    text: str,
    fill: Color = theme.PAPER,
    ink: Color = theme.INK,
    size: float = theme.SMALL,
    widest: float = 250,
) -> Surface:
    return _badge(ui.style, localized(text), fill, ink, size, widest)


def _even_lines(text: str, pixels: int, width: int) -> Sequence[str]:
    """As few lines as fit, and as narrow as those can be, so that the last is not left with one word."""
    lines = fonts.wrapped(text, pixels, True, width)
    if len(lines) == 1:
        return lines
    longest_word = max(fonts.text_size(word, pixels, True)[0] for word in fonts.words(text))
    widths = range(min(width, longest_word), width + 1)
    first = bisect_left(widths, True, key=lambda each: len(fonts.wrapped(text, pixels, True, each)) <= len(lines))
    return fonts.wrapped(text, pixels, True, widths[first])


@lru_cache(maxsize=256)
def _badge(style: Style, text: str, fill: Color, ink: Color, size: float, widest: float) -> Surface:
    ruler = sheet((0, 0), style)
    lines = _even_lines(text, ruler.font_px(size), min(ruler.em(widest), ruler.px(400)))
    sizes = [ruler.text_size(line, size, True) for line in lines]
    height = sizes[0][1]
    ui = sheet((max(w for w, _ in sizes) + ruler.px(size + 2), height * len(lines) + ruler.px(size * 0.6)), style)
    rect = _plate(ui, fill, ui.px(9), ink)
    for index, line in enumerate(lines):
        top = (rect.height - height * len(lines)) // 2 + index * height
        ui.text(line, (rect.centerx, top), size, ink, bold=True, anchor="midtop")
    return ui.surface


def _plate(ui: Painter, fill: Color, radius: int, edge: Color) -> Rect:
    rect, line = ui.surface.get_rect(), max(1, ui.px(1.6))
    shapes.rounded(ui.surface, ui.color(edge), rect, radius)
    shapes.rounded(ui.surface, ui.color(fill), rect.inflate(-2 * line, -2 * line), radius - line)
    return rect


@lru_cache(maxsize=64)
def name_tag(style: Style, seat: int, stark: bool, note: str = "") -> Surface:
    """A seat's color, shape and number. A stark one is white on black."""
    ruler = sheet((0, 0), style)
    text = f"{seat} · {note}" if note else str(seat)
    width, height = ruler.text_size(text, theme.SMALL, True)
    ui = sheet((width + height + ruler.px(12), height + ruler.px(6)), style)
    color = theme.SEAT_COLORS[seat]
    rect = _plate(ui, theme.BLACK if stark else color, ui.surface.height // 2, color if stark else theme.WHITE)
    shapes.seat_shape(ui.surface, theme.WHITE, seat, (ui.px(4) + height / 2, rect.centery), height * 0.27)
    ui.text(text, (ui.px(4) + height, rect.centery), theme.SMALL, theme.WHITE, bold=True, anchor="midleft")
    return ui.surface


def spread(rects: Sequence[Rect], gap: int, room: Rect) -> None:
    """Slide labels that overlap sideways until they do not, keeping their order and, within `room`, their middle."""
    if len(rects) < 2 and all(map(room.contains, rects)):
        return
    ordered = sorted(rects, key=lambda rect: rect.centerx)
    pairs = [(a, b) for a, b in combinations(ordered, 2) if a.top < b.bottom and b.top < a.bottom]
    for _ in range(4 * len(ordered)):
        moved = False
        for left, right in pairs:
            if (overlap := left.right + gap - right.left) > 0:
                left.x -= overlap // 2
                right.x += overlap - overlap // 2
                moved = True
        if not moved:
            break
    # One that was pushed over an edge comes back, and pushes its neighbors along.
    if all(map(room.contains, ordered)):
        return
    for rect in ordered:
        rect.left = max([rect.left, room.left, *(left.right + gap for left, right in pairs if right is rect)])
    for rect in reversed(ordered):
        rect.right = min([rect.right, room.right, *(right.left - gap for left, right in pairs if left is rect)])


class Labels:
    """One frame's labels. The first placed has its way; a later one moves aside until it is clear."""

    def __init__(self, ui: Painter, room: Rect) -> None:
        self.ui = ui
        self.room = room
        self.taken: list[Rect] = []
        self.images: list[tuple[Surface, Rect]] = []
        self.behind: list[tuple[Surface, Rect]] = []  # to be drawn before the crew
        self.bubbles: list[tuple[Widget, Rect]] = []

    def put(self, image: Surface, rect: Rect, *, behind: bool = False) -> None:
        self.taken.append(rect)
        (self.behind if behind else self.images).append((image, rect))

    def place(self, image: Surface, foot: tuple[int, int], *, pinned: bool = False) -> Rect | None:
        """Stand it on `foot`, or as near as there is room. Unless `pinned`, it leaves the stage with its foot."""
        if not pinned and not self.room.left <= foot[0] <= self.room.right:
            return None
        if rect := self.nearest_clear(image.get_rect(midbottom=foot).clamp(self.room), self.taken):
            self.put(image, rect)
        return rect

    def add_hints(self, feet: Sequence[tuple[int, int]], hints: Mapping[int, Sequence[ShownHint]]) -> None:
        """Under each player's feet, where a bubble hides nobody and no force card needs the room."""
        ui, bubbles = self.ui, []
        room = self.room.inflate(0, ui.em(2 * _UNDER_RAIL))
        for seat, shown in hints.items():
            bubble, (x, y) = hint_bubble(seat, shown), feet[seat - 1]
            rect = Rect((0, 0), bubble.size(ui, room.width)).move_to(midtop=(x, y + ui.px(17)))
            bubbles.append((bubble, rect.clamp(room)))
        spread([rect for _, rect in bubbles], ui.px(3), room)
        self.taken += [rect for _, rect in bubbles]
        self.bubbles += bubbles

    def nearest_clear(self, wanted: Rect, avoid: list[Rect]) -> Rect | None:
        """`wanted`, or else the nearest place that just clears a neighbor: above it, below it, or to either side."""
        if wanted.collidelist(avoid) < 0:
            return wanted
        gap, (x, y, width, height) = self.ui.px(3), wanted
        over = [other for other in avoid if other.left < wanted.right and wanted.left < other.right]
        beside = [other for other in avoid if other.top < wanted.bottom and wanted.top < other.bottom]
        places = [wanted.move_to(top=top) for other in over for top in (other.top - gap - height, other.bottom + gap)]
        places += [
            wanted.move_to(left=left)
            for other in beside
            for left in (other.left - gap - width, other.right + gap)
            if abs(left - x) < width + self.ui.em(_FARTHEST_ASIDE)
        ]
        clear = [rect for rect in places if self.room.contains(rect) and rect.collidelist(avoid) < 0]
        return min(clear, key=lambda rect: abs(rect.x - x) + max(y - rect.y, 3 * (rect.y - y)), default=None)

    def draw(self) -> None:
        self.ui.surface.fblits([(image, rect.topleft) for image, rect in self.images])
        for bubble, rect in self.bubbles:
            bubble.draw(self.ui, rect)
