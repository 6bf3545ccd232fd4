"""Short messages. They leave by themselves, or with the screen that they are about."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass

from pygame import Rect

from crewcart.core.translation import localized
from ui import theme
from ui.painter import Painter
from ui.widgets.controls import Text, meter
from ui.widgets.layout import Column, Panel

_MOST = 2
_LONGEST = 500
_WIDEST = 760  # design pixels
_GAP = 6
_PATH_SHARE = 0.86  # of a line, which leaves room for a word before the path
_BASE_SECONDS = 2.0
_LETTERS_A_SECOND = 20


@dataclass
class Message:
    id: str
    text: str
    problem: bool
    seconds_left: float
    lasting: bool  # about no one screen, so it stays through a change of screen
    progress: float | None = None  # of a job, from 0 to 1
    place: object = None  # the screen that it is about


class Messages:
    def __init__(self, announce: Callable[..., object]) -> None:
        self._announce = announce
        self.shown: list[Message] = []

    def add(self, text: str, problem: bool, lasting: bool, id: str) -> None:
        """It replaces a message with the same `id`, or without one, the same text."""
        text = localized(text)
        text = text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"
        self._announce(text, urgent=problem)
        self.remove(id or text)
        if len(self.shown) == _MOST:
            self.shown.remove(min(self.shown, key=lambda message: message.lasting))
        self.shown.append(Message(id or text, text, problem, _BASE_SECONDS + len(text) / _LETTERS_A_SECOND, lasting))

    def show_progress(self, id: str, text: str, progress: float) -> None:
        """It stays until it is removed."""
        if all(message.id != id for message in self.shown):
            self.add(text, problem=False, lasting=True, id=id)
        for message in self.shown:
            if message.id == id:
                message.progress, message.seconds_left = progress, math.inf

    def settle(self, place: object) -> bool:
        """After an action: its messages are about `place`, where it has ended. True when older ones have left."""
        for message in self.shown:
            message.place = message.place or place
        return self._keep(lambda message: message.lasting or message.place == place)

    def dismiss(self) -> None:
        self._keep(lambda message: message.lasting)

    def remove(self, id: str) -> None:
        self._keep(lambda message: message.id != id)

    def age(self, seconds: float) -> bool:
        """True when a message has just left."""
        for message in self.shown:
            message.seconds_left -= seconds
        return self._keep(lambda message: message.seconds_left > 0)

    def _keep(self, wanted: Callable[[Message], bool]) -> bool:
        before, self.shown = self.shown, list(filter(wanted, self.shown))
        return len(before) != len(self.shown)

    def height(self, ui: Painter, width: int) -> int:
        """Of them all, each with a gap."""
        width = min(width, ui.em(_WIDEST))
        return sum(_card(ui, each, width).size(ui, width)[1] + ui.px(_GAP) for each in self.shown)

    def draw(self, ui: Painter, area: Rect | None, *, at_top: bool) -> list[Rect]:
        """At the bottom of `area` or in its top right corner; without one, above a page's buttons. Returns where."""
        if area and at_top:
            room = area
        else:
            room = (area or ui.surface.get_rect().inflate(0, -ui.px(170))).inflate(-ui.px(120), -ui.px(12))
        drawn: list[Rect] = []
        width = min(room.width, ui.em(_WIDEST))
        for each in reversed(self.shown):
            card = _card(ui, each, width)
            rect = Rect((0, 0), card.size(ui, width))
            if at_top:
                rect.topright = room.right, drawn[-1].bottom + ui.px(_GAP) if drawn else room.top
            else:
                rect.midbottom = room.centerx, drawn[-1].top - ui.px(_GAP) if drawn else room.bottom
            card.draw(ui, rect)
            drawn.append(rect)
        return drawn


def _card(ui: Painter, message: Message, width: int) -> Panel:
    fill = theme.RED if message.problem else theme.INK
    bar = None if message.progress is None else meter(message.progress, theme.GOLD, width=220, height=8)
    text = " ".join(_shortened(ui, word, width * _PATH_SHARE) for word in message.text.split(" "))
    return Panel(Column(Text(text, color=theme.WHITE), bar, gap=4), fill, pad=(16, 9), radius=12)


def _shortened(ui: Painter, word: str, width: float) -> str:
    """A path that is too wide loses its first folders. The file's name stays whole."""
    shorter = (f"…{word[slash.start() :]}" for slash in re.finditer(r"(?<=.)[/\\]", word))
    for shown in (word, *shorter):
        if ui.text_size(shown)[0] <= width:
            break
    return shown
