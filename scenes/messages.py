"""Short messages that appear over any screen and leave by themselves."""

from dataclasses import dataclass

from pygame import Rect

from ui import theme
from ui.layout import Panel
from ui.painter import Painter
from ui.widgets import Text

_MOST = 2
_LONGEST = 500
_BASE_SECONDS = 2.0
_LETTERS_A_SECOND = 20


@dataclass
class Message:
    text: str
    problem: bool
    seconds_left: float


class Messages:
    def __init__(self) -> None:
        self.shown: list[Message] = []

    def add(self, text: str, problem: bool) -> None:
        text = text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"
        self.remove(text)
        self.shown = [*self.shown, Message(text, problem, _BASE_SECONDS + len(text) / _LETTERS_A_SECOND)][-_MOST:]

    def remove(self, text: str) -> None:
        self.shown = [message for message in self.shown if message.text != text]

    def age(self, seconds: float) -> bool:
        """True when a message has just left."""
        for message in self.shown:
            message.seconds_left -= seconds
        before, self.shown = self.shown, [message for message in self.shown if message.seconds_left > 0]
        return len(before) != len(self.shown)

    def draw(self, ui: Painter, area: Rect | None) -> list[Rect]:
        """At the bottom of `area`, or else above a page's row of buttons. Returns where it drew."""
        room = (area or ui.surface.get_rect().inflate(0, -ui.px(170))).inflate(-ui.px(120), -ui.px(12))
        drawn, bottom = [], room.bottom
        for each in reversed(self.shown):
            fill = theme.RED if each.problem else theme.INK
            card = Panel(Text(each.text, color=theme.WHITE), fill, pad=(16, 9), radius=12)
            rect = Rect((0, 0), card.size(ui, room.width)).move_to(midbottom=(room.centerx, bottom))
            card.draw(ui, rect)
            drawn.append(rect)
            bottom = rect.top - ui.px(6)
        return drawn
