"""Text, buttons and the other small parts of a screen."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import TypeVar

from pygame import SRCALPHA, Rect, Surface

from crewcart.core.translation import in_a_row, localized
from ui import shapes, theme
from ui.draw import fonts
from ui.input.keys import key_word
from ui.painter import Control, Painter, Role, Style
from ui.theme import Color
from ui.widgets.layout import Align, Aligned, Canvas, Flow, Panel, Row, Size, Widget
from ui.widgets.spoken import Group, Said

Option = TypeVar("Option")
_CAP = "\0"
_ANCHORS = {"start": "topleft", "stretch": "topleft", "center": "midtop", "end": "topright"}


class Text(Widget):
    """Wraps to the width it gets. With `fit`, enlarged text first shrinks back toward its normal size."""

    def __init__(
        self,
        text: str,
        size: float = theme.BODY,
        color: Color = theme.INK,
        *,
        bold: bool = False,
        align: Align = "start",
        fit: bool = False,
    ) -> None:
        self.text = localized(text)
        self.font_size = size
        self.color = color
        self.bold = bold
        self.align = align
        self.fit = fit

    def _lines(self, ui: Painter, width: int) -> tuple[float, Sequence[str]]:
        size = self.font_size
        smallest = min(size, theme.SMALL) / ui.style.text_scale
        while self.fit and size > smallest and ui.text_size(self.text, size, self.bold)[0] > width:
            size = max(smallest, size - 0.5)
        return size, fonts.wrapped(self.text, ui.font_px(size), self.bold, width)

    def measure(self, ui: Painter, width: int) -> Size:
        size, lines = self._lines(ui, width)
        sizes = [ui.text_size(line, size, self.bold) for line in lines]
        return max(w for w, _ in sizes), sum(h for _, h in sizes)

    def draw(self, ui: Painter, rect: Rect) -> None:
        size, lines = self._lines(ui, rect.width)
        anchor = _ANCHORS[self.align]
        x, y = getattr(rect, anchor)
        start = len(ui.reading)
        for line in lines:
            y = ui.text(line, (x, y), size, self.color, bold=self.bold, anchor=anchor).bottom
        if said := ui.reading[start:]:
            del ui.reading[start:]
            box = said[0].rect.unionall([line.rect for line in said])
            large = self.bold and self.font_size >= theme.HEADING
            ui.say(self.text, box, heading=large, level=1 if self.font_size >= theme.TITLE else 2)


def heading(text: str) -> Text:
    return Text(text, theme.HEADING, bold=True)


def caption(text: str, align: Align = "start") -> Text:
    return Text(text, theme.SMALL, theme.MUTED, align=align)


@lru_cache(maxsize=128)
def _key_plate(size: Size, style: Style) -> Surface:
    ui = Painter(Surface(size, SRCALPHA), style)
    edge = max(1, ui.px(1))
    shapes.rounded(ui.surface, ui.color(theme.EDGE), Rect((0, 0), size), ui.px(6))
    face = Rect(edge, edge, size[0] - 2 * edge, size[1] - edge - ui.px(2.5))
    shapes.rounded(ui.surface, theme.WHITE, face, ui.px(5))
    return ui.surface


class KeyCap(Widget):
    def __init__(self, label: str) -> None:
        self.label = Text(key_word(label), theme.SMALL, bold=True, align="center", fit=True)

    def measure(self, ui: Painter, width: int) -> Size:
        text_width, text_height = self.label.size(ui, max(1, width - ui.px(12)))
        return min(width, max(text_width + ui.px(12), text_height + ui.px(7))), text_height + ui.px(7)

    def draw(self, ui: Painter, rect: Rect) -> None:
        if rect.width > 0 and rect.height > 0:
            ui.surface.blit(_key_plate(rect.size, ui.style), rect)
        self.label.draw(
            ui, Rect(rect.centerx - (rect.width - ui.px(12)) // 2, rect.y + ui.px(3), rect.width - ui.px(12), 0)
        )


def capped(key: str) -> str:
    """A key's name as a value in a sentence for `with_key_caps`."""
    return f"{_CAP}{localized(key_word(key))}{_CAP}"


def with_key_caps(sentence: str, *, align: Align = "start") -> Widget:
    """A translated sentence with a key cap wherever its language has put a `capped` key."""
    parts = sentence.split(_CAP)
    pieces = (KeyCap(part) if index % 2 else Text(part.strip()) for index, part in enumerate(parts) if part.strip())
    return Said(Flow(*pieces, gap=6, align=align), "".join(parts))


class Pressable(Widget):
    """Makes any widget a button. With no action it is shown but dead.

    A screen reader hears `name`, then `describe` or else whatever more is written on it.
    """

    def __init__(
        self,
        id: str,
        child: Widget,
        action: Callable[[], object] | None,
        *,
        name: str,
        role: Role = "button",
        value: str | bool = "",
        shortcut: str = "",
        focusable: bool = True,
        describe: Callable[[], str] | None = None,
    ) -> None:
        self.describe = describe
        self.id, self.child, self.action = id, child, action
        self.name, self.role, self.value = name, role, value
        self.shortcut, self.focusable = key_word(shortcut), focusable
        self.language = ""  # of its name, where that is not the game's

    def measure(self, ui: Painter, width: int) -> Size:
        return self.child.size(ui, width)

    def draw(self, ui: Painter, rect: Rect) -> None:
        control = Control(
            self.id,
            rect,
            press=self.action,
            focusable=self.focusable,
            shortcut=self.shortcut,
            role=self.role,
            name=localized(self.name),
            value=self.value,
            describe=self.describe,
            language=self.language,
            disabled=self.action is None,
        )
        if self.action is not None:
            ui.add(control)
        elif ui.listening:
            ui.reading.append(control)
        if not ui.listening:
            self.child.draw(ui, rect)
            return
        with ui.unread() as lettering:
            self.child.draw(ui, rect)
        if self.describe is None:
            key = localized(self.shortcut)
            control.lettering = in_a_row(text for text in lettering if text not in control.name and text != key)


class Button(Pressable):
    """`key` is only shown; the scene binds it. With `selected` True or False, it is one of several options.

    `name` is what a screen reader says, where the label makes no sense alone.
    """

    def __init__(
        self,
        label: str,
        action: Callable[[], object] | None,
        *,
        id: str,
        key: str = "",
        primary: bool = False,
        selected: bool | None = None,
        small: bool = False,
        name: str = "",
        describe: Callable[[], str] | None = None,
    ) -> None:
        if action is None:
            fill, ink = theme.PANEL, theme.MUTED
        elif primary or selected:
            fill, ink = theme.GREEN if primary else theme.INK, theme.WHITE
        else:
            fill, ink = theme.BUTTON, theme.INK
        text = Text(label, theme.SMALL if small else theme.BODY, ink, bold=action is not None, align="center")
        across, down = (10, 6) if small else (14, 10)
        face = Aligned(Row(KeyCap(key), text) if key else text)
        plate = Panel(face, fill, pad=(across, down - 3 * bool(key)), radius=10)
        super().__init__(id, plate, action, name=name or label, shortcut=key, describe=describe)
        if selected is not None:
            self.role, self.value = "option", selected


def choice(
    id: str,
    options: Mapping[Option, str],
    chosen: Option,
    choose: Callable[[Option], object],
    *,
    small: bool = True,
    name: str = "",
) -> Widget:
    """One of a few options, each a button. `name` tells a screen reader what is being chosen."""
    buttons = (
        Button(label, partial(choose, option), selected=option == chosen, small=small, id=f"{id}:{option}")
        for option, label in options.items()
    )
    return Group(name, Flow(*buttons, gap=6)) if name else Flow(*buttons, gap=6)


def switch(label: str, on: bool, turn: Callable[[bool], object], *, id: str, key: str = "") -> Widget:
    def paint(ui: Painter, rect: Rect) -> None:
        radius = rect.height // 2
        shapes.rounded(ui.surface, theme.GREEN if on else ui.color(theme.EDGE), rect, radius)
        knob = (rect.right - radius if on else rect.left + radius, rect.centery)
        shapes.circle(ui.surface, theme.WHITE, knob, radius * 0.72)

    face = Row(Canvas(paint, 38, 22, with_text=True), KeyCap(key) if key else None, Text(label))
    return Pressable(
        id, Panel(face, None, pad=3), lambda: turn(not on), name=label, role="switch", value=on, shortcut=key
    )


def seat_badge(seat: int, size: float = 28) -> Widget:
    def paint(ui: Painter, rect: Rect) -> None:
        shapes.circle(ui.surface, theme.SEAT_COLORS[seat], rect.center, rect.height / 2)
        shapes.seat_shape(ui.surface, theme.WHITE, seat, rect.center, rect.height / 4.2)

    return Canvas(paint, size, size)


def meter(share: float, color: Color = theme.GREEN, *, width: float = 60, height: float = 10) -> Widget:
    """A bar filled from 0 to 1."""

    def paint(ui: Painter, rect: Rect) -> None:
        shapes.rounded(ui.surface, ui.color(theme.LINE), rect, rect.height)
        filled = Rect(rect.topleft, (round(rect.width * max(0.0, min(1.0, share))), rect.height))
        shapes.rounded(ui.surface, color, filled, rect.height)

    return Canvas(paint, width, height)
