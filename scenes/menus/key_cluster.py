"""A player's name, and their five keys as they lie on the keyboard."""

from collections.abc import Collection, Mapping

from ui import theme
from ui.theme import Color
from ui.widgets.controls import KeyCap, Text, seat_badge
from ui.widgets.layout import Aligned, Column, Panel, Row, Sized, Widget

_KEY_WIDTH = 58


def player_name(number: int) -> Widget:
    return Row(seat_badge(number, 24), Text(f"Player {number}", bold=True))


def key_cluster(labels: Mapping[str, str], held: Collection[str], color: Color) -> Widget:
    def key(name: str) -> Widget:
        down = name in held
        words = Text(name.capitalize(), theme.SMALL, theme.WHITE if down else theme.INK, bold=down, align="center")
        face = Column(Aligned(KeyCap(labels[name])), words, gap=2)
        return Sized(Panel(face, color if down else theme.PAPER, pad=(2, 6), radius=10), _KEY_WIDTH)

    top = Row(Sized(Widget(), _KEY_WIDTH), key("up"), key("grip"), gap=5)
    return Column(top, Row(key("left"), key("down"), key("right"), gap=5), gap=5, align="center")
