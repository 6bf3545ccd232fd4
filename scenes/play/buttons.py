"""The play scene's buttons. Each shows its key, and none takes the focus: the keys belong to the players."""

from collections.abc import Callable, Sequence

from scenes.kit.tools import Tool
from ui import theme
from ui.input.keys import key_name
from ui.widgets.cache import Cached
from ui.widgets.controls import KeyCap, Pressable, Text
from ui.widgets.layout import Flow, Panel, Row, Widget


def tool_button(tool: Tool, *, dark: bool = False) -> Widget:
    if tool.on:
        fill, ink = (theme.GOLD, theme.INK) if dark else (theme.GREEN, theme.WHITE)
    else:
        fill, ink = None, theme.WHITE if dark else theme.INK if tool.act else theme.MUTED
    key = key_name(tool.key)
    face = Row(KeyCap(key), Text(tool.label, theme.SMALL, ink, bold=tool.on), gap=6)
    return Pressable(
        f"tool:{key}", Panel(face, fill, pad=(5, 3), radius=9), tool.act, shortcut=key, focusable=False, name=tool.label
    )


def toolbar(left: Sequence[Tool], right: Callable[[], Sequence[Tool]]) -> Widget:
    """The tools on the right never change."""

    def build() -> Widget:
        row = Row(
            Flow(*(tool_button(tool, dark=True) for tool in left), gap=3).grow(),
            Flow(*(tool_button(tool, dark=True) for tool in right()), gap=3),
        )
        return Panel(row, theme.INK, pad=(8, 2), radius=0)

    return Cached("toolbar", [tool.look for tool in left], build, paper=theme.INK)
