"""A player's name, and their five keys as they lie on the keyboard."""

from collections.abc import Collection, Mapping

from crewcart.core.translation import in_a_row, tr
from ui import theme
from ui.draw import fonts
from ui.input.keys import ACTION_NAMES
from ui.theme import Color
from ui.widgets.controls import KeyCap, Text, seat_badge
from ui.widgets.layout import Aligned, Column, Panel, Row, Sized, Widget
from ui.widgets.spoken import Said

_KEY_WIDTH = 58


def player_name(number: int) -> Widget:
    return Row(seat_badge(number, 24), Text(tr("Player {seat}", seat=number), bold=True))


def key_cluster(labels: Mapping[str, str], held: Collection[str], color: Color) -> Widget:
    widest = max(fonts.text_size(tr(name), round(theme.SMALL), True)[0] for name in ACTION_NAMES.values())
    width = max(_KEY_WIDTH, widest + 8)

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
