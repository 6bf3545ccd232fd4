"""Readings and labels that views lay over their pictures."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from pygame import SRCALPHA, Rect, Surface

from crewcart.core.simulation import Simulation
from crewcart.core.translation import sentences, tr
from ui import shapes, theme
from ui.painter import Painter
from ui.theme import Color
from ui.widgets.controls import Text
from ui.widgets.layout import Panel, Size, Widget

_PROMPT_SECONDS = 25
_VALUE_ROOM = 50
_PROMPT_COLOR = theme.rgb("#FCEBBB")


class Reading(NamedTuple):
    label: str
    value: str
    color: Color = theme.INK


class Readings(Widget):
    """A line for each, with the value at the right. In too narrow a space the value goes under its label."""

    def __init__(self, readings: Sequence[Reading]) -> None:
        self.readings = readings

    def _line_height(self, ui: Painter) -> int:
        return ui.text_size("0", theme.SMALL)[1] + ui.px(2)

    def _stacked(self, ui: Painter, width: int) -> bool:
        def needs(reading: Reading) -> int:
            # Room for a value of the usual length, so that the lines do not jump as it changes.
            return ui.text_size(reading.label, theme.SMALL)[0] + ui.em(_VALUE_ROOM)

        return width < ui.em(190) or any(needs(reading) > width for reading in self.readings)

    def measure(self, ui: Painter, width: int) -> Size:
        return width, len(self.readings) * self._line_height(ui) * (1 + self._stacked(ui, width))

    def draw(self, ui: Painter, rect: Rect) -> None:
        y, line, stacked = rect.y, self._line_height(ui), self._stacked(ui, rect.width)
        for label, value, color in self.readings:
            with ui.unread() as lettering:
                box = ui.text(label, (rect.x, y), theme.SMALL, theme.MUTED)
                y += line * stacked
                ui.text(value, (rect.right, y), theme.SMALL, color, bold=True, anchor="topright")
            ui.say(" ".join(lettering), box)
            y += line


def readings_card(readings: Sequence[Reading]) -> Widget:
    return Panel(Readings(readings), theme.PAPER, pad=10, radius=10)


def prompt(sim: Simulation[Any], ending: str) -> Widget | None:
    """An open scene's note: why the run ended, or else the level's "try this" prompts in turn."""
    hints = sim.level.hints or ("",)
    text = tr(hints[int(sim.time / _PROMPT_SECONDS) % len(hints)])
    if ending:
        text = sentences(ending, tr("Move a slider, or Reset."))
    note = Panel(Text(text, theme.SMALL), _PROMPT_COLOR, pad=(10, 6), radius=10)
    return note if text else None


@lru_cache(maxsize=64)
def _pill(size: Size, color: Color, radius: int) -> Surface:
    image = Surface(size, SRCALPHA)
    shapes.rounded(image, color, image.get_rect(), radius)
    return image


class Tags:
    """One frame's labels. Each keeps inside `room` and steps aside from those before it, or else is left out."""

    def __init__(self, ui: Painter, room: Rect) -> None:
        self.ui, self.room = ui, room
        self.taken: list[Rect] = []

    def put(
        self, text: str, at: tuple[float, float], fill: Color, anchor: str = "center", ink: Color = theme.WHITE
    ) -> None:
        ui = self.ui
        width, height = ui.text_size(text, theme.SMALL, True)
        if rect := self._place((width + ui.px(14), height + ui.px(5)), at, anchor):
            ui.surface.blit(_pill(rect.size, fill, ui.px(9)), rect)
            ui.text(text, rect.center, theme.SMALL, ink, bold=True, anchor="center")

    def put_widget(self, widget: Widget, at: tuple[float, float], anchor: str = "center") -> None:
        if rect := self._place(widget.size(self.ui, self.room.width), at, anchor):
            widget.draw(self.ui, rect)

    def _place(self, size: Size, at: tuple[float, float], anchor: str) -> Rect | None:
        wanted = Rect((0, 0), size)
        setattr(wanted, anchor, at)
        for rows in (0, 0.5, 1, -0.5, -1, 1.5, 2, -2, -3):
            rect = wanted.move(0, rows * (wanted.height + 2)).clamp(self.room)
            if self.room.contains(rect) and rect.collidelist(self.taken) < 0:
                self.taken.append(rect)
                return rect
        return None
