"""A question that interrupts."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from crewcart.core.translation import tr
from scenes.kit.scene import Context, Scene
from ui import theme
from ui.painter import Painter
from ui.widgets.controls import Button, Text, heading
from ui.widgets.layout import Aligned, Column, Flow, Panel, Sized, Widget
from ui.widgets.scroll import Scroll


def card(content: Widget, width: float = 560) -> Widget:
    return Panel(Aligned(Sized(Panel(content, theme.PAPER, pad=22, radius=18), width)), None, pad=14)


def typed_path(text: str) -> Path:
    """A file manager's "Copy as path" puts quotes around it."""
    path = Path(text.strip().strip("\"'"))
    with suppress(RuntimeError):  # ~name, and nobody has that name
        return path.expanduser()
    return path


class Dialog(Scene):
    """The first answer has the focus. An answer closes the dialog and then acts; Esc only closes it."""

    overlay = True

    def __init__(
        self,
        context: Context,
        title: str,
        text: str,
        answers: Mapping[str, Callable[[], object]],
        dismiss: str = "",
    ) -> None:
        super().__init__(context)
        self.title = title
        self.text = text
        self.answers = answers
        self.dismiss = dismiss or tr("Cancel")

    def build(self, ui: Painter) -> Widget:
        buttons = [
            Button(label, partial(self.answer, action), primary=index == 0, id=f"answer:{index}")
            for index, (label, action) in enumerate(self.answers.items())
        ]
        body = Column(
            Text(self.text),
            self.extra(),
            Flow(*buttons, Button(self.dismiss, self.back, key="Esc", id="dismiss")),
            gap=16,
        )
        return card(Scroll("dialog", Column(heading(self.title), body, gap=10)), 600)

    def extra(self) -> Widget | None:
        return None

    def answer(self, action: Callable[[], object]) -> None:
        self.context.back()
        action()
