"""A page that leaves its opaque pictures standing on screen from frame to frame, since copying pixels is slow.

A picture stands while its place and its stamp stay the same. So whatever lies under a picture must say so with
`cover`, and whatever is drawn over one with `soil`. Outside a page both do nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from pygame import Rect, Surface

from ui import shapes, theme
from ui.layout import Size, Widget
from ui.painter import Painter, Style
from ui.theme import Color

_PAGE = "standing:page"


class _Cover(NamedTuple):
    visible: Rect
    corner: tuple[int, int]
    stamp: object  # None for what is painted in every frame


@dataclass
class _Page:
    ui: Painter
    backdrop: Surface
    standing: Sequence[_Cover] = ()  # left by the last frame
    to_wipe: Sequence[Rect] = ()  # where that frame drew over them
    covers: list[_Cover] = field(default_factory=list)
    places: list[Rect] = field(default_factory=list)  # the visible part of each cover
    kept: list[Rect] = field(default_factory=list)  # those that were left standing
    soiled: list[Rect] = field(default_factory=list)


def _page(ui: Painter) -> _Page | None:
    page: _Page | None = ui.memory.get(_PAGE)
    return page if page and page.ui is ui else None


def cover(ui: Painter, rect: Rect, stamp: object = None) -> bool:
    """Note that all of `rect` is painted over. True if what bears that stamp is there already."""
    if (page := _page(ui)) is None:
        return False
    visible = ui.surface.get_clip().clip(rect)
    if (under := visible.collidelist(page.places)) >= 0:
        stamp = None  # what it lies on may just have been painted
        if page.covers[under].stamp is None and page.places[under].contains(visible):
            return False
        page.soiled.append(visible)
    page.covers.append(_Cover(visible, rect.topleft, stamp))
    page.places.append(visible)
    if stands := stamp is not None and page.covers[-1] in page.standing:
        page.kept.append(visible)
    return stands


def show(ui: Painter, picture: Surface, rect: Rect, stamp: object) -> None:
    """An opaque picture, whose `stamp` changes when it does."""
    if not (cover(ui, rect, stamp) and (page := _page(ui))):
        shapes.paste(ui.surface, picture, rect)
        return
    for spot in rect.collideobjectsall(page.to_wipe):
        part = rect.clip(spot)
        shapes.paste(ui.surface, picture.subsurface(part.move(-rect.x, -rect.y)), part)


def soil(ui: Painter, rect: Rect) -> None:
    """Note that something is drawn there which the next frame must wipe away."""
    if page := _page(ui):
        page.soiled.append(rect.inflate(4, 4))  # letters and smooth edges reach a little outside


class Soiling(Widget):
    """A widget that is no picture. It may reach `beyond` design pixels outside its place."""

    def __init__(self, child: Widget, beyond: float = 0) -> None:
        self.child, self.beyond = child, beyond

    def measure(self, ui: Painter, width: int) -> Size:
        return self.child.size(ui, width)

    def draw(self, ui: Painter, rect: Rect) -> None:
        self.child.draw(ui, rect)
        soil(ui, rect.inflate(2 * ui.px(self.beyond), 2 * ui.px(self.beyond)))


def unchanged(ui: Painter, rect: Rect) -> bool:
    """Whether `rect` lies on a standing picture, and still shows what the last frame drew there without `soil`."""
    page = _page(ui)
    return page is not None and rect.collidelist(page.kept) >= 0 and rect.collidelist(page.to_wipe) < 0


def bare_backdrop(ui: Painter, rect: Rect) -> Surface | None:
    """The page's backdrop, unless something covers a part of `rect`."""
    page = _page(ui)
    return page.backdrop if page and rect.collidelist(page.places) < 0 else None


class Backdrop(NamedTuple):
    """A plain page. Rectangles are tuples, so that its picture can be cached."""

    color: Color
    sheet: tuple[int, ...] = ()  # of paper
    radius: float = 14
    top: tuple[Color, int] | None = None  # another color, down to that row


@lru_cache(maxsize=3)
def picture_of(backdrop: Backdrop, size: tuple[int, int], style: Style) -> Surface:
    ui = Painter(Surface(size), style)
    ui.surface.fill(backdrop.color)
    if backdrop.top:
        ui.surface.fill(backdrop.top[0], (0, 0, size[0], backdrop.top[1]))
    if backdrop.sheet:
        ui.panel(Rect(backdrop.sheet), theme.PAPER, backdrop.radius)
    return ui.surface


def draw_over(
    ui: Painter,
    backdrop: Surface,
    widget: Widget,
    changing: Sequence[Rect] = (),
    overdrawn: Sequence[Rect] | None = None,
) -> None:
    """The widget on the whole backdrop, which is left out wherever pictures hid it in the last frame.

    Give `overdrawn` if the surface still holds that frame but for those places. Its pictures are then left standing,
    and the backdrop is renewed only in `changing`: outside it, the widget must draw nothing but pictures.
    """
    screen = ui.surface.get_rect()
    last: _Page = ui.memory.get(_PAGE) or _Page(ui, backdrop)
    page = ui.memory[_PAGE] = _Page(ui, backdrop)
    renewed = [screen]
    if overdrawn is not None and last.ui is not ui and last.ui.surface is ui.surface and last.backdrop is backdrop:
        page.standing, page.to_wipe = last.covers, [*last.soiled, *overdrawn]
        outside = [spot for spot in page.to_wipe if not any(area.contains(spot) for area in changing)]
        renewed = [*changing, *(part for spot in outside for part in gaps(spot, changing))]
    for area in renewed:
        for gap in gaps(area.clip(screen), last.places):
            shapes.paste(ui.surface, backdrop.subsurface(gap), gap)
    widget.draw(ui, screen)
    if page.places != last.places and any(gaps(place, page.places) for place in last.places):
        # A picture has left, and the backdrop was not painted in its place.
        ui.controls.clear()
        ui.texts.clear()
        ui.surface.blit(backdrop)
        ui.memory[_PAGE] = _Page(ui, backdrop)
        widget.draw(ui, screen)


def gaps(whole: Rect, holes: Sequence[Rect]) -> Sequence[Rect]:
    """What is left of `whole` around the holes. Do not change the answer: it is kept, since cards seldom move."""
    return _gaps(tuple(whole), tuple([tuple(holes[index]) for index in whole.collidelistall(holes)]))


@lru_cache(maxsize=64)
def _gaps(whole: tuple[int, ...], holes: tuple[tuple[int, ...], ...]) -> Sequence[Rect]:
    left = [Rect(whole)]
    for hole in holes:
        rest = []
        for gap in left:
            if cut := gap.clip(hole):
                rest.append(Rect(gap.x, gap.y, gap.width, cut.top - gap.top))
                rest.append(Rect(gap.x, cut.bottom, gap.width, gap.bottom - cut.bottom))
                rest.append(Rect(gap.x, cut.y, cut.left - gap.left, cut.height))
                rest.append(Rect(cut.right, cut.y, gap.right - cut.right, cut.height))
            else:
                rest.append(gap)
        left = rest
    return tuple(gap for gap in left if gap)
