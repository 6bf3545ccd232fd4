"""The bubble that stands beside a character while a key does something new there."""

from collections.abc import Sequence
from typing import NamedTuple

from ui import theme
from ui.widgets.controls import KeyCap, Text
from ui.widgets.layout import Panel, Row, Widget


class ShownHint(NamedTuple):
    cap: str  # what is printed on the player's own key
    label: str


def hint_bubble(seat: int, hints: Sequence[ShownHint]) -> Widget:
    keys = (Row(KeyCap(cap), Text(label, theme.SMALL, theme.WHITE, bold=True), gap=5) for cap, label in hints)
    owner = Text(f"{theme.SEAT_SHAPES[seat]}{seat}", theme.SMALL, theme.WHITE, bold=True)
    return Panel(
        Row(Widget(), owner, *keys, Widget(), gap=4),
        theme.mix(theme.SEAT_COLORS[seat], theme.INK, 0.25),
        pad=3,
        radius=9,
    )
