"""An action with its key, and the row of buttons that shows such actions under a page."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ui.input.keys import key_name
from ui.widgets.cache import Cached
from ui.widgets.controls import Button
from ui.widgets.layout import Flow, Widget


class Tool(NamedTuple):
    label: str
    key: int
    act: Callable[[], object] | None
    on: bool = False

    @property
    def look(self) -> tuple[str, int, bool, bool]:
        return self.label, self.key, self.act is None, self.on


def bench_button(tool: Tool, id: str = "") -> Widget:
    key = key_name(tool.key)
    return Button(tool.label, tool.act, key=key, primary=tool.on, small=True, id=id or f"tool:{key}")


def tool_row(tools: Sequence[Tool], tab: str = "") -> Widget:
    """Buttons that look alike may act differently under another `tab`."""
    looks = tab, tuple(tool.look for tool in tools)
    return Cached("tools", looks, lambda: Flow(*map(bench_button, tools), gap=6))
