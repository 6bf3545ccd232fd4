"""Sliders and text fields."""

import unicodedata
from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import pygame
from pygame import Rect

from crewcart.core.errors import InputError
from crewcart.core.translation import localized
from ui import shapes, theme
from ui.draw import fonts
from ui.input.shortcuts import is_command
from ui.painter import Control, Painter, Span
from ui.widgets.focus import ENTER_KEYS
from ui.widgets.layout import Size, Widget

_NUDGES = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1, pygame.K_PAGEDOWN: -10, pygame.K_PAGEUP: 10}
SELECTION = theme.mix(theme.BLUE, theme.WHITE, 0.75)
_PADDING = 14
_EDITING_KEYS = (pygame.K_BACKSPACE, pygame.K_DELETE, pygame.K_LEFT, pygame.K_RIGHT, pygame.K_HOME, pygame.K_END)


class Slider(Widget):
    """A position from 0 to 1. `nudge` gets the number of steps that a key asks for."""

    def __init__(
        self,
        id: str,
        share: float,
        slide: Callable[[float], object],
        nudge: Callable[[int], object],
        *,
        name: str,
        value: str,
        span: Span | None = None,
        describe: Callable[[], str] | None = None,
    ) -> None:
        self.span, self.describe = span, describe
        self.id, self.name, self.value = id, name, value
        self.share = max(0.0, min(1.0, share))
        self.slide = slide
        self.nudge = nudge

    def measure(self, ui: Painter, width: int) -> Size:
        return min(width, ui.px(120)), ui.px(22)

    def draw(self, ui: Painter, rect: Rect) -> None:
        radius = ui.px(9)
        track = Rect(rect.x + radius, rect.centery - ui.px(3), max(1, rect.width - 2 * radius), ui.px(6))
        knob = track.x + round(track.width * self.share)
        shapes.rounded(ui.surface, ui.color(theme.LINE), track, track.height)
        shapes.rounded(ui.surface, theme.NIGHT, Rect(track.topleft, (knob - track.x, track.height)), track.height)
        shapes.circle(ui.surface, theme.ORANGE, (knob, track.centery), radius)

        def drag(at: tuple[int, int], _began: bool) -> None:
            self.slide(max(0.0, min(1.0, (at[0] - radius) / track.width)))

        span = self.span or Span(0, 100, 100 * self.share, lambda percent: self.slide(percent / 100))
        name, value = self.name, self.value
        ui.add(
            Control(self.id, rect, "slider", name, value, drag=drag, key=self._key, span=span, describe=self.describe)
        )

    def _key(self, event: pygame.Event) -> bool:
        if event.key in _NUDGES:
            self.nudge(_NUDGES[event.key])
        elif event.key in (pygame.K_HOME, pygame.K_END):
            self.slide(float(event.key == pygame.K_END))
        else:
            return False
        return True


@dataclass
class _Draft:
    text: str
    caret: int
    before: str  # the field's text when editing began
    selected: bool = False  # all of it

    def drop_selected(self) -> None:
        if self.selected:
            self.text, self.caret, self.selected = "", 0, False


def _fitted(ui: Painter, text: str, caret: int, width: int) -> tuple[str, int]:
    """The part around the caret that fits, and the caret's place in it. A cut end shows "…"."""

    def part(start: int, end: int) -> str:
        return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))

    if ui.text_size(text)[0] <= width:
        return text, caret
    start = bisect_left(range(caret), True, key=lambda first: ui.text_size(part(first, caret))[0] <= width)
    ends = range(caret + 1, len(text) + 1)
    end = caret + bisect_left(ends, True, key=lambda last: ui.text_size(part(start, last))[0] > width)
    return part(start, end), caret - start + (start > 0)


class TextField(Widget):
    """One line of text. `commit` gets it on Enter or on leaving the field; with `live`, at every edit too.

    Enter then calls `submit`, or else moves the focus on. Ctrl+A or Cmd+A selects all. A `numeric` field starts out
    selected, and leaves Space to the scene. A `provisional` field commits every edit that `commit` accepts, so that it
    is saved, and puts the earlier text back on Esc or if the finished text is refused.
    """

    def __init__(
        self,
        id: str,
        text: str,
        commit: Callable[[str], object],
        *,
        name: str,
        width: float = 100,
        hint: str = "",
        numeric: bool = False,
        live: bool = False,
        provisional: bool = False,
        masked: bool = False,
        longest: int = 200,
        submit: Callable[[], object] | None = None,
    ) -> None:
        self.id = id
        self.name = name
        self.text = text
        self.commit = commit
        self.width = width
        self.hint = localized(hint)
        self.numeric = numeric
        self.live = live
        self.provisional = provisional
        self.masked = masked
        self.longest = longest
        self.submit = submit

    def measure(self, ui: Painter, width: int) -> Size:
        uncut = max(ui.text_size(self.hint)[0], ui.text_size(self.text)[0] if self.numeric else 0)
        return min(width, max(ui.em(self.width), uncut + ui.px(_PADDING + 2))), ui.text_size("0")[1] + ui.px(10)

    def draw(self, ui: Painter, rect: Rect) -> None:
        drafts: dict[str, _Draft] = ui.memory.setdefault("drafts", {})
        focused = ui.focus == self.id
        shapes.rounded(ui.surface, theme.WHITE, rect, ui.px(7))
        shapes.rounded(ui.surface, ui.color(theme.EDGE), rect, ui.px(7), width=max(1, ui.px(1.3)))
        inner = rect.inflate(-ui.px(_PADDING), -ui.px(10))
        draft = drafts.get(self.id) or _Draft(self.text, len(self.text), self.text)
        value = "•" * len(draft.text) if self.masked else draft.text
        selected = draft.selected or (self.numeric and self.id not in drafts)
        text, caret = value, draft.caret if focused else 0
        if composed := self._composed(ui):
            before, after = ("", "") if selected else (value[:caret], value[caret:])
            text, caret = before + composed + after, len(before + composed)
        shown, caret = _fitted(ui, text or self.hint, caret, inner.width)
        if focused and draft.text and selected and not composed:
            selection = Rect(inner.topleft, fonts.text_size(shown, ui.font_px(theme.BODY), False))
            shapes.fill(ui.surface, SELECTION, selection)
        with ui.unread():
            ui.text(shown, inner.topleft, color=theme.INK if text else theme.MUTED)
        if focused:
            x = inner.x + ui.text_size(shown[:caret])[0]
            shapes.fill(ui.surface, theme.INK, (x, inner.y, max(1, ui.px(1.5)), inner.height))
            if composed:
                start = inner.x + ui.text_size(shown[: max(0, caret - len(composed))])[0]
                shapes.fill(ui.surface, theme.BLUE, (start, inner.bottom, x - start, max(1, ui.px(2))))
        ui.add(
            Control(
                self.id,
                rect,
                key=lambda event: self._key(drafts, event),
                typed=lambda text: self._type(drafts, text),
                blur=lambda: self._finish(drafts),
                role="text field",
                name=self.name,
                value=value,
                selection=(0 if selected else draft.caret, draft.caret),
                masked=self.masked,
                lettering=self.hint if self.hint != localized(self.name) else "",
            )
        )

    def _composed(self, ui: Painter) -> str:
        """What an input method has so far. It is shown at the caret, and is no part of the text yet."""
        id, text = ui.memory.get("composing", ("", ""))
        return "" if not id == ui.focus == self.id else "•" * len(text) if self.masked else str(text)

    def _type(self, drafts: dict[str, _Draft], text: str) -> None:
        text = "".join(
            " " if unicodedata.category(letter) == "Zs" else letter for letter in text
        )  # wide or unbreakable
        if not text.isprintable() or (self.numeric and text == " "):
            return
        start = "" if self.numeric else self.text
        draft = drafts.setdefault(self.id, _Draft(start, len(start), self.text))
        if len(text) <= self.longest:
            draft.drop_selected()
        if len(draft.text) + len(text) <= self.longest:
            draft.text = draft.text[: draft.caret] + text + draft.text[draft.caret :]
            draft.caret += len(text)
        self._edited(draft.text)

    def _key(self, drafts: dict[str, _Draft], event: pygame.Event) -> bool:
        if event.key in ENTER_KEYS:
            self._finish(drafts)
            if self.submit:
                self.submit()
            return self.submit is not None
        if event.key == pygame.K_ESCAPE:
            if (dropped := drafts.pop(self.id, None)) is not None:
                self._offer(dropped.before)
            return dropped is not None and not self.live
        if is_command(event, pygame.K_a):
            if self.id in drafts or not self.numeric:
                draft = drafts.setdefault(self.id, _Draft(self.text, 0, self.text))
                draft.caret, draft.selected = len(draft.text), True
            return True
        if event.key not in _EDITING_KEYS:
            return event.key == pygame.K_SPACE and not self.numeric
        if self.id not in drafts and event.key in (pygame.K_LEFT, pygame.K_RIGHT) and (self.numeric or not self.text):
            return False  # until editing starts, arrows move the focus
        draft = drafts.setdefault(self.id, _Draft(self.text, len(self.text), self.text, selected=self.numeric))
        if event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            draft.drop_selected()
        elif draft.selected and event.key == pygame.K_LEFT:
            draft.caret = 0
        draft.selected = False
        text, caret = draft.text, draft.caret
        if event.key == pygame.K_BACKSPACE and caret:
            draft.text, draft.caret = text[: caret - 1] + text[caret:], caret - 1
        elif event.key == pygame.K_DELETE:
            draft.text = text[:caret] + text[caret + 1 :]
        else:
            moves = {pygame.K_LEFT: caret - 1, pygame.K_RIGHT: caret + 1, pygame.K_HOME: 0, pygame.K_END: len(text)}
            draft.caret = max(0, min(len(text), moves.get(event.key, caret)))
        self._edited(draft.text)
        return True

    def _edited(self, text: str) -> None:
        (self.commit if self.live else self._offer)(text)

    def _offer(self, text: str) -> None:
        if self.provisional:
            with suppress(InputError):  # half typed
                self.commit(text)

    def _finish(self, drafts: dict[str, _Draft]) -> None:
        if (draft := drafts.pop(self.id, None)) is not None:
            try:
                self.commit(draft.text)
            except InputError:
                self._offer(draft.before)
                raise
