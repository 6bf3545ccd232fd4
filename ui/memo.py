"""Keeps a part of the screen as a picture for as long as what it shows stays the same."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import pygame
from pygame import Rect, Surface

from ui import shapes, sprites, standing, theme
from ui.layout import Size, Widget
from ui.painter import Control, DrawnText, Painter
from ui.theme import Color

_CORNER = 14  # a Panel's usual radius
_LASTING = 8  # uses


@dataclass(eq=False)
class _Kept:
    key: object
    child: Widget
    sizes: dict[int, Size] = field(default_factory=dict)
    rect: Rect | None = None
    image: Surface | None = None
    middle: Surface | None = None  # a card's opaque part
    lasting: sprites.Lasting | None = None
    backdrop: Surface | None = None  # the page that a card was painted on, which makes all of it opaque
    stamp: object = None  # new with each painting
    controls: list[Control] = field(default_factory=list)
    texts: list[DrawnText] = field(default_factory=list)
    clip: Rect | None = None
    visible_texts: list[DrawnText] = field(default_factory=list)
    earlier: list["_Kept"] = field(default_factory=list)

    def move_to(self, rect: Rect) -> None:
        before = self.rect or rect
        by = rect.x - before.x, rect.y - before.y
        self.rect, self.clip = rect.copy(), None
        self.controls = [replace(control, rect=control.rect.move(by)) for control in self.controls]
        self.texts = [DrawnText(text, box.move(by), clip.move(by)) for text, box, clip in self.texts]


def solid_part(ui: Painter, card: Rect) -> Rect:
    """The rows of a card that lie between its rounded corners."""
    return card.inflate(0, -2 * min(ui.px(_CORNER), card.height // 2))


def _canvas(old: Surface | None, size: Size, flags: int) -> Surface:
    fits = old is not None and old.size == size and old.get_flags() & pygame.SRCALPHA == flags
    return old if old and fits else Surface(size, flags)


class Memo(Widget):
    """`build` runs again only when `key` changes, so the key must cover everything shown.

    Not for scroll areas; with text fields inside, set `fields`. An `opaque` one is drawn on `paper`, and
    blits faster; so does a `card`, whose child must be opaque but for its rounded corners, and a `lasting` one,
    which is mostly solid or clear and is drawn straight on the screen. `recall` earlier pictures are kept too, for
    what goes back and forth. `turns` are quarter turns counterclockwise; a sideways child is `length` design pixels
    wide.
    """

    def __init__(
        self,
        id: str,
        key: object,
        build: Callable[[], Widget],
        *,
        fields: bool = False,
        opaque: bool = False,
        paper: Color = theme.PAPER,
        card: bool = False,
        lasting: bool = False,
        recall: int = 0,
        turns: int = 0,
        length: float = 0,
    ) -> None:
        self.id = f"memo:{id}"
        self.key = key
        self.build = build
        self.fields = fields
        self.opaque = opaque
        self.paper = paper
        self.card = card
        self.lasting = lasting
        self.recall = recall
        self.turns = turns % 4
        self.length = length
        self._found: tuple[Painter, _Kept] | None = None

    def _kept(self, ui: Painter) -> _Kept:
        if self._found is None or self._found[0] is not ui:
            self._found = ui, self._look_up(ui)
        return self._found[1]

    def _look_up(self, ui: Painter) -> _Kept:
        key = (self.key, ui.style, self.turns, self.fields and (ui.focus, repr(ui.memory.get("drafts") or None)))
        kept: _Kept | None = ui.memory.get(self.id)
        if kept is not None and kept.key == key:
            return kept
        earlier = [kept, *kept.earlier] if kept else []
        if found := next((each for each in earlier if each.key == key), None):
            earlier.remove(found)
        else:
            found = _Kept(key, self.build())
            if len(earlier) > self.recall:
                # The oldest picture is painted over: a fresh one costs a page fault for every thousand pixels.
                oldest = earlier.pop()
                found.image, found.middle = oldest.image, oldest.middle
        if kept:
            kept.earlier = []
        found.earlier = earlier
        ui.memory[self.id] = found
        return found

    def measure(self, ui: Painter, width: int) -> Size:
        kept = self._kept(ui)
        if self.turns % 2:
            return kept.child.size(ui, ui.px(self.length))[1], ui.px(self.length)
        if width not in kept.sizes:
            kept.sizes[width] = kept.child.size(ui, width)
        return kept.sizes[width]

    def covers(self, ui: Painter, rect: Rect) -> list[Rect]:
        return [rect] if self.opaque else [solid_part(ui, rect)] if self.card else []

    def draw(self, ui: Painter, rect: Rect) -> None:
        if rect.width <= 0 or rect.height <= 0:
            return
        kept = self._kept(ui)
        backdrop = standing.bare_backdrop(ui, rect) if self.card and ui.surface.get_rect().contains(rect) else None
        if kept.rect and kept.rect != rect and kept.rect.size == rect.size and backdrop is None:
            kept.move_to(rect)
        if kept.image is None or kept.rect != rect or kept.backdrop is not backdrop:
            kept.backdrop = backdrop
            kept.image, kept.stamp = self._render(ui, kept, rect), object()
            kept.lasting = sprites.Lasting(kept.image, _LASTING) if self.lasting else None
            if self.card and not backdrop:
                middle = solid_part(ui, kept.image.get_rect())
                kept.middle = _canvas(kept.middle, middle.size, 0)
                kept.middle.blit(kept.image, (0, 0), middle)
        if self.opaque or backdrop:
            standing.show(ui, kept.image, rect, kept.stamp)
        elif self.card and kept.middle:
            corner = (rect.height - kept.middle.height) // 2
            ui.surface.blit(kept.image, rect, (0, 0, rect.width, corner))
            shapes.paste(ui.surface, kept.middle, rect.move(0, corner))
            ui.surface.blit(kept.image, (rect.x, rect.bottom - corner), (0, rect.height - corner, rect.width, corner))
        else:
            ui.surface.blit(kept.lasting.use() if kept.lasting else kept.image, rect)
        if (clip := ui.surface.get_clip().clip(rect)) != kept.clip:
            kept.clip = clip
            kept.visible_texts = [text._replace(clip=text.clip.clip(clip)) for text in kept.texts]
            for control in kept.controls:
                control.clip = clip
        for control in kept.controls:
            if control.id in ui.controls:
                ui.add(replace(control))
            else:
                ui.controls[control.id] = control
        ui.texts += kept.visible_texts

    def _render(self, ui: Painter, kept: _Kept, rect: Rect) -> Surface:
        upright = Rect(0, 0, rect.height, rect.width) if self.turns % 2 else Rect((0, 0), rect.size)
        picture = _canvas(kept.image, upright.size, 0 if self.opaque or kept.backdrop else pygame.SRCALPHA)
        if kept.backdrop:
            under = kept.backdrop.subsurface(rect)
            shapes.paste(picture, pygame.transform.rotate(under, -90 * self.turns) if self.turns else under, upright)
        elif self.opaque:
            shapes.fill(picture, ui.color(self.paper), upright)
        elif picture is kept.image:
            picture.fill(0)
        inner = Painter(picture, ui.style, ui.memory, ui.focus)
        kept.child.draw(inner, upright)

        def on_screen(part: Rect) -> Rect:
            width, height = upright.size
            for _ in range(self.turns):
                part = Rect(part.top, width - part.right, part.height, part.width)
                width, height = height, width
            return part.move(rect.topleft)

        kept.rect, kept.clip = rect.copy(), None
        kept.controls = [replace(c, rect=on_screen(c.rect)) for c in inner.controls.values()]
        kept.texts = [DrawnText(text, on_screen(box), on_screen(clip)) for text, box, clip in inner.texts]
        return pygame.transform.rotate(inner.surface, 90 * self.turns) if self.turns else inner.surface
