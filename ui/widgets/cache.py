"""The one picture cache: a part of the screen is painted again only when its key changes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import pygame
from pygame import Rect, Surface

from ui import theme
from ui.painter import Control, DrawnText, Painter
from ui.theme import Color
from ui.widgets.layout import Size, Widget

Painted = TypeVar("Painted")


@dataclass
class _Picture:
    key: object
    image: Surface
    controls: list[Control]  # these and the texts are placed on the image
    texts: list[DrawnText]
    reading: list[Control]
    result: Any


def draw_cached(
    ui: Painter,
    id: str,
    rect: Rect,
    key: object,
    paint: Callable[[Painter, Rect], Painted],
    paper: Color | None = None,
    turns: int = 0,
) -> Painted:
    """`paint` gets a surface of its own, and `key` must cover everything that it shows. Returns what it returned.

    On `paper` the picture is opaque, which is quicker. `turns` are quarter turns counterclockwise.
    """
    key = key, rect.size, ui.style, paper, turns
    picture: _Picture | None = ui.memory.pop(f"picture:{id}", None)
    if picture is None or picture.key != key:
        blank = _blank(rect.size[::-1] if turns % 2 else rect.size, paper and ui.color(paper), picture)
        picture = _painted(ui, key, blank, paint, turns)
    ui.memory[f"picture:{id}"] = picture
    ui.surface.blit(picture.image, rect)
    start = len(ui.reading)
    with ui.clipped(rect):
        for control in picture.controls:
            moved = Control(*vars(control).values())  # `replace` takes five times as long, and a frame has dozens
            moved.rect, moved.clip = control.rect.move(rect.topleft), None
            ui.add(moved)
        visible = ui.surface.get_clip()
    if ui.listening:
        # An id that was taken has changed on the way in.
        ids = {kept.id: added.id for kept, added in zip(picture.controls, ui.reading[start:], strict=True)}
        ui.reading[start:] = _placed(picture.reading, lambda box: box.move(rect.topleft), ids)
    for text, box, clip in picture.texts:
        ui.texts.append(DrawnText(text, box.move(rect.topleft), clip.move(rect.topleft).clip(visible)))
    result: Painted = picture.result
    return result


def _placed(parts: Sequence[Control], place: Callable[[Rect], Rect], ids: dict[str, str]) -> list[Control]:
    return [
        replace(part, id=ids.get(part.id, part.id), rect=place(part.rect), parts=_placed(part.parts, place, ids))
        for part in parts
    ]


def _blank(size: Size, paper: Color | None, outdated: _Picture | None) -> Surface:
    """The outdated picture's image if that fits, since fresh memory costs as much as the painting."""
    flags = 0 if paper else pygame.SRCALPHA
    old = outdated.image if outdated else None
    image = old if old and (old.size, old.get_flags() & pygame.SRCALPHA) == (size, flags) else Surface(size, flags)
    image.fill(paper or (0, 0, 0, 0))
    return image


def _painted(
    ui: Painter, key: object, image: Surface, paint: Callable[[Painter, Rect], object], turns: int
) -> _Picture:
    inner = Painter(image, ui.style, ui.memory, ui.focus)
    result = paint(inner, image.get_rect())
    if not turns:
        return _Picture(key, image, list(inner.controls.values()), inner.texts, inner.reading, result)

    def turned(part: Rect) -> Rect:
        width, height = image.size
        for _ in range(turns):
            part = Rect(part.top, width - part.right, part.height, part.width)
            width, height = height, width
        return part

    controls = [replace(control, rect=turned(control.rect)) for control in inner.controls.values()]
    texts = [DrawnText(text, turned(box), turned(clip)) for text, box, clip in inner.texts]
    return _Picture(
        key, pygame.transform.rotate(image, 90 * turns), controls, texts, _placed(inner.reading, turned, {}), result
    )


class Cached(Widget):
    """Widgets kept as a picture. `build` runs again only when `key` changes, so the key must cover all that it shows.

    Not for scroll areas. With text fields inside, set `fields`. `paper` is the color behind it, or None if it has
    clear parts over something else. A child turned sideways is `length` design pixels wide.
    """

    def __init__(
        self,
        id: str,
        key: object,
        build: Callable[[], Widget],
        *,
        fields: bool = False,
        paper: Color | None = theme.PAPER,
        turns: int = 0,
        length: float = 0,
    ) -> None:
        self.id, self.key, self.build = f"cached:{id}", key, build
        self.fields, self.paper = fields, paper
        self.turns, self.length = turns, length

    def _child(self, ui: Painter) -> Widget:
        key = (
            self.key,
            ui.style,
            self.fields and (ui.focus, repr(ui.memory.get("drafts") or None), ui.memory.get("composing")),
        )
        if self.id not in ui.memory or ui.memory[self.id][0] != key:
            ui.memory[self.id] = key, self.build()
        child: Widget = ui.memory[self.id][1]
        return child

    def measure(self, ui: Painter, width: int) -> Size:
        if self.turns % 2:
            return self._child(ui).size(ui, ui.px(self.length))[1], ui.px(self.length)
        return self._child(ui).size(ui, width)

    def draw(self, ui: Painter, rect: Rect) -> None:
        if rect.width > 0 and rect.height > 0:
            child = self._child(ui)
            draw_cached(ui, self.id, rect, child, child.draw, self.paper, self.turns)
