"""Wrappers that say how a widget reads to a screen reader. They change no pixel and add no Tab stop."""

from collections.abc import Callable, Sequence

from pygame import Rect

from ui.painter import Painter
from ui.widgets.layout import Size, Widget


class _Wrapper(Widget):
    def __init__(self, child: Widget) -> None:
        self.child, self.shrinks, self.weight = child, child.shrinks, child.weight

    def measure(self, ui: Painter, width: int) -> Size:
        return self.child.size(ui, width)


class Unread(_Wrapper):
    """Its lettering is decoration, or is said elsewhere. Its controls are still read."""

    def draw(self, ui: Painter, rect: Rect) -> None:
        with ui.unread():
            self.child.draw(ui, rect)


class Said(_Wrapper):
    """Reads as one passage: `text`, or else its own lettering joined, such as a label and its number."""

    def __init__(self, child: Widget, text: str = "", *, heading: bool = False) -> None:
        super().__init__(child)
        self.text, self.heading = text, heading

    def draw(self, ui: Painter, rect: Rect) -> None:
        with ui.unread() as lettering:
            self.child.draw(ui, rect)
        ui.say(self.text or " ".join(lettering), rect, heading=self.heading)


class Described(_Wrapper):
    """A picture with a description, or a list with `items`, in place of its lettering."""

    def __init__(
        self,
        child: Widget,
        name: str,
        describe: Callable[[], str] | None = None,
        *,
        items: Callable[[], Sequence[str]] | None = None,
    ) -> None:
        super().__init__(child)
        self.name, self.describe, self.items = name, describe, items

    def draw(self, ui: Painter, rect: Rect) -> None:
        ui.depict(self.name, rect, self.describe, items=self.items)
        with ui.unread():
            self.child.draw(ui, rect)


class Group(_Wrapper):
    """Its name is heard on the way in, and tells its controls from like ones elsewhere on the screen."""

    def __init__(self, name: str, child: Widget) -> None:
        super().__init__(child)
        self.name = name

    def draw(self, ui: Painter, rect: Rect) -> None:
        with ui.grouped(self.name, rect):
            self.child.draw(ui, rect)
