"""What the bench asks of a tab."""

from collections.abc import Sequence

from scenes.kit.scene import Context, Shortcuts
from scenes.kit.tools import Tool
from scenes.state.session import Session
from ui.painter import Painter
from ui.widgets.layout import Widget


class Tab:
    key = ""
    title = ""
    follows_timeline = True
    needs_simulation = True  # and not only the samples, which are quicker to reach

    def __init__(self, context: Context, session: Session) -> None:
        self.context = context
        self.session = session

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

    def shortcuts(self) -> Shortcuts:
        """Keys of its own, besides those of its tools."""
        return {}

    def opened(self) -> None:
        pass

    def closed(self) -> None:
        pass

    def update(self, seconds: float) -> None:
        pass
