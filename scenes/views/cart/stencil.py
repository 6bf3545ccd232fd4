"""A strip that is laid out and drawn once, with holes for the few parts that change in every frame."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial

from pygame import Rect

from ui.layout import Canvas, Size, Widget
from ui.memo import Memo
from ui.painter import Painter

Paint = Callable[[Painter, Rect], object]
Hole = Callable[[str, float, float], Widget]  # its name, and its least width and height at 100% text


def _hole(id: str, name: str, width: float, height: float) -> Widget:
    """Not a method: a Stencil's Memo would then refer back to it, and leave a cycle to collect in every frame."""

    def note(ui: Painter, rect: Rect) -> None:
        ui.memory.setdefault(id, {})[name] = rect

    return Canvas(note, width, height, with_text=True)


class Stencil(Widget):
    """`build` runs again only when `key` changes. `live` paints each hole, by name. `card` is a Memo's."""

    def __init__(
        self, id: str, key: Hashable, build: Callable[[Hole], Widget], live: Mapping[str, Paint], card: bool = False
    ) -> None:
        self.id = f"holes:{id}"
        self.live = live
        self.memo = Memo(id, key, partial(build, partial(_hole, self.id)), card=card, lasting=not card)

    def measure(self, ui: Painter, width: int) -> Size:
        return self.memo.size(ui, width)

    def draw(self, ui: Painter, rect: Rect) -> None:
        self.memo.draw(ui, rect)
        for name, paint in self.live.items():
            if hole := ui.memory.get(self.id, {}).get(name):
                paint(ui, hole.move(rect.topleft))
