"""A player's name, and their five keys as they lie on the keyboard."""

from collections.abc import Collection, Mapping

from crewcart.core.translation import in_a_row, tr
from ui import theme
from ui.input.keys import ACTION_NAMES
from ui.theme import Color
from ui.widgets.controls import KeyCap, Text, seat_badge
from ui.widgets.layout import Aligned, Column, Panel, Row, Sized, Widget
from ui.widgets.spoken import Said

_KEY_WIDTH = 58
_LETTER_WIDTH = 7.6  # of bold small text, on average


def player_name(number: int) -> Widget:
    return Row(seat_badge(number, 24), Text(tr("Player {seat}", seat=number), bold=True))


def key_cluster(labels: Mapping[str, str], held: Collection[str], color: Color) -> Widget:
    width = max(_KEY_WIDTH, *(8 + _LETTER_WIDTH * len(tr(name)) for name in ACTION_NAMES.values()))

    def key(name: str) -> Widget:
        down = name in held
        words = Text(
            ACTION_NAMES[name], theme.SMALL, theme.WHITE if down else theme.INK, bold=down, align="center", fit=True
        )
        face = Column(Aligned(KeyCap(labels[name])), words, gap=2)
        return Sized(Panel(face, color if down else theme.PAPER, pad=(2, 6), radius=10), width)

    top = Row(Sized(Widget(), width), key("up"), key("grip"), gap=5)
    keys = Column(top, Row(key("left"), key("down"), key("right"), gap=5), gap=5, align="center")
    return Said(
        keys, in_a_row(tr("{name}: {value}", name=name, value=labels[key]) for key, name in ACTION_NAMES.items())
    )
