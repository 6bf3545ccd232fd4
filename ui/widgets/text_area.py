"""A text field for a few sentences. It edits as one line does, and wraps them to its width."""

from collections.abc import Callable

from pygame import Rect

from ui import shapes, theme
from ui.draw import fonts
from ui.painter import Painter
from ui.widgets.fields import SELECTION, TextField
from ui.widgets.layout import Size

_LONGEST = 1000
_LEAST_LINES = 4


class TextArea(TextField):
    def __init__(self, id: str, text: str, commit: Callable[[str], object], *, name: str) -> None:
        super().__init__(id, text, commit, name=name, live=True, longest=_LONGEST)

    def _shown(self, ui: Painter) -> tuple[str, int]:
        """The text with whatever an input method is composing, and the caret's place in it."""
        draft = ui.memory.get("drafts", {}).get(self.id)
        caret, composed = draft.caret if draft else len(self.text), self._composed(ui)
        if composed and draft and draft.selected:
            return composed, len(composed)
        return self.text[:caret] + composed + self.text[caret:], caret + len(composed)

    def _lines(self, ui: Painter, width: int) -> tuple[str, ...]:
        return fonts.wrapped(self._shown(ui)[0], ui.font_px(theme.BODY), False, max(1, width - ui.px(20)))

    def measure(self, ui: Painter, width: int) -> Size:
        return width, max(_LEAST_LINES, len(self._lines(ui, width))) * ui.text_size("0")[1] + ui.px(12)

    def draw(self, ui: Painter, rect: Rect) -> None:
        # The one-line field gives the frame and the editing; its text is painted over.
        drawn = len(ui.texts)
        super().draw(ui, rect)
        del ui.texts[drawn:]
        shapes.fill(ui.surface, theme.WHITE, rect.inflate(-ui.px(8), -ui.px(8)))
        draft = ui.memory["drafts"].get(self.id)
        text, caret = self._shown(ui)
        composed_from = caret - len(self._composed(ui))
        height, left, start = ui.text_size("0")[1], rect.x + ui.px(8), 0
        caret_at = (left, rect.y + ui.px(6))
        for number, line in enumerate(self._lines(ui, rect.width)):
            top = rect.y + ui.px(6) + number * height
            if draft and draft.selected:
                shapes.fill(ui.surface, SELECTION, (left, top, ui.text_size(line)[0], height))
            with ui.unread():
                ui.text(line, (left, top))
            start = max(start, text.find(line, start))
            if caret >= start:
                caret_at = (min(rect.right - ui.px(6), left + ui.text_size(text[start:caret])[0]), top)
            first, last = max(start, composed_from), min(start + len(line), caret)
            if first < last:
                x, width = left + ui.text_size(text[start:first])[0], ui.text_size(text[first:last])[0]
                shapes.fill(ui.surface, theme.BLUE, (x, top + height - ui.px(2), width, max(1, ui.px(2))))
            start += len(line)
        if ui.focus == self.id:
            shapes.fill(ui.surface, theme.INK, (*caret_at, max(1, ui.px(1.5)), height))
