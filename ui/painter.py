"""One frame's drawing context: the surface, its scale, and the controls and text put on it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import pygame
from pygame import Rect, Surface
from pygame.typing import Point

from crewcart.core.translation import language, localized
from ui import shapes, theme
from ui.draw import fonts
from ui.theme import Color

DESIGN_SIZE = (1280, 720)
_SMALLEST_FONT = 12
Role = Literal[
    "button", "option", "switch", "slider", "text field", "graph", "table", "picture", "scroll area", "scroll bar",
    "text", "heading", "list", "group",
]  # fmt: skip


class Style(NamedTuple):
    scale: float = 1.0  # pixels per design pixel
    text_scale: float = 1.0
    high_contrast: bool = False
    language: str = "en"  # so that a kept picture is painted again in a new one
    listening: bool = False  # a screen reader is, so the painter keeps `reading`
    fonts: int = 0  # how many have arrived late, so that a kept picture loses its empty boxes

    @staticmethod
    def for_size(size: tuple[int, int], text_scale: float = 1.0, high_contrast: bool = False) -> "Style":
        scale = min(size[0] / DESIGN_SIZE[0], size[1] / DESIGN_SIZE[1])
        return Style(scale, text_scale, high_contrast, language().code, fonts=fonts.arrivals())


class Span(NamedTuple):
    """A slider's range, in the setting's own unit."""

    low: float
    high: float
    now: float
    set: Callable[[float], object] | None = None


class Rows(NamedTuple):
    """A table for a screen reader, which asks only for the rows around `current`, or else around `top`."""

    headers: Sequence[str]
    total: int
    cells: Callable[[int], Sequence[str]]
    current: int | None = None
    top: int = 0


@dataclass
class Control:
    """A place on screen that takes input. Positions are pixels from the top left of `rect`.

    One with no id is only read: a passage, a picture, a list or a group.
    """

    id: str
    rect: Rect
    role: Role
    name: str  # what it is called on screen. Unlike the id, it may be reworded or translated
    value: str | bool = ""  # as shown; for a switch or an option, whether it is on
    press: Callable[[], object] | None = None  # a click, a tap or Enter
    hold: Callable[[bool], object] | None = None  # a pointer going down, then up
    drag: Callable[[tuple[int, int], bool], object] | None = None  # where, and whether the drag just began
    wheel: Callable[[int], object] | None = None
    key: Callable[[pygame.Event], bool] | None = None  # while focused; True when it used the key
    typed: Callable[[str], object] | None = None
    blur: Callable[[], object] | None = None
    focusable: bool = True
    shortcut: str = ""  # the key that does the same, for a control that takes no focus
    clip: Rect | None = None
    # The rest is for screen readers. The functions are called only while one listens, after the frame is drawn.
    describe: Callable[[], str] | None = None
    items: Callable[[], Sequence[str]] | None = None
    rows: Callable[[], Rows] | None = None
    span: Span | None = None
    selection: tuple[int, int] | None = None  # from where to the caret
    masked: bool = False
    disabled: bool = False
    level: int = 0  # of a heading
    language: str = ""  # of its name, where that is not the game's
    lettering: str = ""  # what is written on it besides its name
    parts: Sequence["Control"] = ()


class DrawnText(NamedTuple):
    text: str
    rect: Rect
    clip: Rect


@dataclass
class Painter:
    surface: Surface
    style: Style
    memory: dict[str, Any] = field(default_factory=dict)  # what widgets keep between frames, by id
    focus: str = ""
    controls: dict[str, Control] = field(default_factory=dict)
    texts: list[DrawnText] = field(default_factory=list)
    reading: list[Control] = field(default_factory=list)  # controls and passages in order, while a reader listens

    @property
    def listening(self) -> bool:
        return self.style.listening

    def px(self, design: float) -> int:
        return round(design * self.style.scale)

    def em(self, design: float) -> int:
        """Pixels for a length that grows with the text size."""
        return round(design * self.style.scale * self.style.text_scale)

    def font_px(self, size: float) -> int:
        return max(_SMALLEST_FONT, self.em(size))

    def color(self, color: Color) -> Color:
        return theme.HIGH_CONTRAST.get(color, color) if self.style.high_contrast else color

    def text_size(self, text: str, size: float = theme.BODY, bold: bool = False) -> tuple[int, int]:
        return fonts.text_size(localized(text), self.font_px(size), bold)

    def text(
        self,
        text: str,
        at: Point,
        size: float = theme.BODY,
        color: Color = theme.INK,
        *,
        bold: bool = False,
        anchor: str = "topleft",
        halo: Color | None = None,
    ) -> Rect:
        """One line, with the Rect attribute named by `anchor` placed at `at`."""
        text, pixels = localized(text), self.font_px(size)
        rect = Rect((0, 0), fonts.text_size(text, pixels, bold))
        setattr(rect, anchor, at)
        clip = self.surface.get_clip()
        if rect.colliderect(clip) and halo is None:
            fonts.write(self.surface, text, rect.topleft, pixels, bold, self.color(color))
        elif rect.colliderect(clip):
            image = fonts.rendered(text, pixels, bold, self.color(color), halo)
            margin = (image.width - rect.width) // 2
            self.surface.blit(image, (rect.x - margin, rect.y - margin))
        self.texts.append(DrawnText(text, rect, clip))
        if self.style.listening:
            self.say(text, rect)
        return rect

    def say(self, text: str, rect: Rect, *, heading: bool = False, level: int = 2) -> None:
        """A passage for a screen reader. Nothing is drawn."""
        if self.style.listening and text.strip():
            role: Role = "heading" if heading else "text"
            self.reading.append(Control("", rect, role, localized(text), level=level if heading else 0))

    def depict(
        self,
        name: str,
        rect: Rect,
        describe: Callable[[], str] | None = None,
        *,
        items: Callable[[], Sequence[str]] | None = None,
    ) -> None:
        """A picture for a screen reader, or with `items` a list. Nothing is drawn, and it is no Tab stop."""
        if self.style.listening:
            role: Role = "list" if items else "picture"
            self.reading.append(Control("", rect, role, localized(name), describe=describe, items=items))

    @contextmanager
    def unread(self) -> Iterator[list[str]]:
        """Lettering drawn inside is left out of the reading, and is afterwards in the list that this gives."""
        start = len(self.reading)
        lettering: list[str] = []
        yield lettering
        if inside := self.reading[start:]:
            lettering += [part.name for part in inside if part.role in ("text", "heading")]
            self.reading[start:] = [part for part in inside if part.role not in ("text", "heading")]

    @contextmanager
    def grouped(self, name: str, rect: Rect) -> Iterator[None]:
        """What is drawn inside is read under that name."""
        start = len(self.reading)
        yield
        if inside := self.reading[start:]:
            self.reading[start:] = [Control("", rect, "group", localized(name), parts=inside)]

    def panel(
        self, rect: Rect, color: Color = theme.PAPER, radius: float = 14, *, alpha: int = 255, hollow: bool = False
    ) -> None:
        """A `hollow` one is only a frame as wide as its radius, for a picture that will cover the rest."""
        contrast, corner = self.style.high_contrast, self.px(radius)
        width = corner if hollow and min(rect.size) > 2 * corner else 0
        shapes.rounded(self.surface, self.color(color), rect, corner, width=width, alpha=255 if contrast else alpha)
        if contrast:
            shapes.rounded(self.surface, theme.BLACK, rect, self.px(radius), width=max(1, self.px(1.5)))

    def add(self, control: Control) -> None:
        """Register a control for this frame. They are read, and Tab visits them, in the order they were added."""
        while control.id in self.controls:
            control.id += "'"
        control.name = localized(control.name)
        if isinstance(control.value, str):
            control.value = localized(control.value)
        clip = self.surface.get_clip()
        control.clip = control.clip.clip(clip) if control.clip else clip
        self.controls[control.id] = control
        if self.style.listening:
            self.reading.append(control)

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(before.clip(rect))
        try:
            yield
        finally:
            self.surface.set_clip(before)
