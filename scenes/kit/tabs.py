"""What the bench asks of a tab."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from scenes.play.buttons import Tool
from scenes.views.view import ViewTab
from ui.input.keys import key_name
from ui.painter import Painter
from ui.widgets.cache import Cached
from ui.widgets.controls import Button
from ui.widgets.layout import Flow, Widget

if TYPE_CHECKING:
    from scenes.bench.scene import BenchScene


class Tab:
    key = ""
    title = ""
    follows_timeline = True
    needs_simulation = True  # and not only the samples, which are quicker to reach

    def __init__(self, bench: "BenchScene") -> None:
        self.bench = bench

    @property
    def applies(self) -> bool:
        """Whether this simulation reports anything for it."""
        return True

    @property
    def animating(self) -> bool:
        return False

    @property
    def status(self) -> str:
        """Shown in place of the run's time, by a tab that is not about the run."""
        return ""

    @property
    def entry(self) -> str:
        """The control that someone who picks this tab wants next, if there is one."""
        return ""

    def build(self, ui: Painter) -> Widget:
        raise NotImplementedError

    def tools(self, usual: list[Tool]) -> Sequence[Tool]:
        """The buttons under the tab."""
        return usual

    def opened(self) -> None:
        pass

    def closed(self) -> None:
        pass

    def update(self, seconds: float) -> None:
        pass


class ContributedTab(Tab):
    """A tab of the simulation's own view."""

    def __init__(self, bench: "BenchScene", own: ViewTab) -> None:
        super().__init__(bench)
        self.key, self.title, self._build = own.title.lower(), own.title, own.build

    def build(self, ui: Painter) -> Widget:
        return self._build(self.bench.review.sim)


def bench_button(tool: Tool, id: str = "") -> Widget:
    key = key_name(tool.key)
    return Button(tool.label, tool.act, key=key, primary=tool.on, small=True, id=id or f"tool:{key}")


def tool_row(tools: Sequence[Tool], tab: str = "") -> Widget:
    """Buttons that look alike may act differently under another `tab`."""
    looks = tab, tuple(tool.look for tool in tools)
    return Cached("tools", looks, lambda: Flow(*map(bench_button, tools), gap=6))
