"""A scrolling table on its own card. Only the cells in view are asked for and drawn."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import pygame
from pygame import Rect

from crewcart.core.translation import in_a_row, localized, tr
from ui import shapes, theme
from ui.draw import fonts
from ui.painter import Control, Painter, Rows
from ui.widgets import card
from ui.widgets.layout import Size, Widget

Cells = Sequence[str] | Mapping[int, str]
_NARROWEST = 44
_GAP = 16
_BAR_ROOM = 14
_HEADER_WIDTH = 96
_WHEEL_ROWS = 3
_MOST_SPOKEN = 16  # of a row's cells, as the keys reach it
_CURRENT = theme.mix(theme.GOLD, theme.PAPER, 0.6)
_STRIPE = theme.mix(theme.PANEL, theme.PAPER, 0.75)


@dataclass
class _Place:
    top: int = 0
    skipped: int = 0  # columns scrolled away behind the first, which stays
    followed: int | None = None
    clicked: bool = False  # the row must not move away under the pointer
    widths: list[int] = field(default_factory=list)  # they only grow, so that columns stand still
    widths_for: object = None


class _Column(NamedTuple):
    number: int
    left: int
    right: int
    set_left: bool

    def write(self, ui: Painter, text: str, y: int, bold: bool = False) -> None:
        while ui.text_size(text, theme.SMALL, bold)[0] > self.right - self.left and len(text) > 1:
            text = text.removesuffix("…")[:-1] + "…"
        x, anchor = (self.left, "topleft") if self.set_left else (self.right, "topright")
        ui.text(text, (x, y), theme.SMALL, bold=bold, anchor=anchor)


class Table(Widget):
    """`rows` is a list of rows, or with `count` a function that makes the row of an index.

    Columns are set right, as numbers are, except those in `words`. The table follows `current`, and `choose` gets
    the row that a click or a key asks for. It wants room for `least_rows`, or for all the rows if there are fewer.
    A screen reader gets its `name`, what is said `about` it, and every cell. `other_keys` is offered each key first.
    """

    def __init__(
        self,
        id: str,
        headers: Sequence[str],
        rows: Sequence[Cells] | Callable[[int], Cells],
        *,
        count: int | None = None,
        current: int | None = None,
        choose: Callable[[int], object] | None = None,
        words: Sequence[int] = (),
        least_rows: int = 5,
        name: str = "",
        about: str = "",
        other_keys: Callable[[pygame.Event], bool] | None = None,
    ) -> None:
        self.id = f"table:{id}"
        self.headers = tuple(map(localized, headers))
        self.row: Callable[[int], Cells] = rows if callable(rows) else rows.__getitem__
        self.count = (count or 0) if callable(rows) else len(rows)
        self.current, self.choose = current, choose
        self.words, self.least_rows = tuple(words), least_rows
        self.name, self.about, self.other_keys = name, about, other_keys

    def _row_height(self, ui: Painter) -> int:
        return ui.text_size("0", theme.SMALL)[1] + ui.px(6)

    def _header_lines(self, ui: Painter) -> list[tuple[str, ...]]:
        return _wrapped_headers(self.headers, ui.font_px(theme.SMALL), ui.em(_HEADER_WIDTH))

    def _header_height(self, ui: Painter) -> int:
        return max(map(len, self._header_lines(ui))) * ui.text_size("0", theme.SMALL)[1] + ui.px(6)

    def measure(self, ui: Painter, width: int) -> Size:
        rows = max(1, min(self.count, self.least_rows)) * self._row_height(ui)
        return width, self._header_height(ui) + rows + ui.px(_BAR_ROOM) // 2 + 2 * ui.px(card.PAD)

    def draw(self, ui: Painter, rect: Rect) -> None:
        place: _Place = ui.memory.setdefault(self.id, _Place())
        area, head = card.inside(ui, rect), self._header_height(ui)
        body = Rect(area.x, area.y + head, area.width, area.height - head - ui.px(_BAR_ROOM) // 2)
        fit = max(1, body.height // self._row_height(ui))
        if self.current is not None and self.current != place.followed:
            margin = 0 if place.clicked else fit // 4  # rows on both sides stay in view
            place.top = min(max(place.top, self.current - fit + 1 + margin), self.current - margin)
        place.clicked = False
        place.followed = self.current
        place.top = max(0, min(place.top, self.count - fit))
        place.skipped = max(0, min(place.skipped, len(self.headers) - 2))
        near = [0, *range(1 + place.skipped, len(self.headers))][: 2 + body.width // ui.em(_NARROWEST)]
        made = map(self.row, range(place.top, min(self.count, place.top + fit)))
        rows = [{column: localized(cells[column]) for column in near} for cells in made]
        width = body.width - ui.px(_BAR_ROOM) * (self.count > fit)

        def paint(inner: Painter, _: Rect) -> int:
            self._widen(inner, place, rows)
            return self._paint(inner, place, rows, width, head)

        key = (self.headers, rows, place.top, place.skipped, self.current, width)
        with ui.unread():
            most_skipped = card.draw_card(ui, self.id, rect, theme.PANEL, key, paint)
        if place.skipped > most_skipped:  # the card has grown
            place.skipped, ui.memory["redraw"] = most_skipped, True
        if self.count > fit or most_skipped or self.choose or ui.listening:
            self._add_control(ui, rect, body, place, fit, most_skipped)
        if self.count > fit:
            track = Rect(body.right - ui.px(_BAR_ROOM), body.y, ui.px(_BAR_ROOM) + ui.px(card.PAD), body.height)
            _bar(ui, f"{self.id}:down", track, place, "top", self.count - fit, fit)
        if most_skipped:
            track = Rect(body.x, body.bottom, width, rect.bottom - body.bottom)
            _bar(ui, f"{self.id}:across", track, place, "skipped", most_skipped, len(self.headers) - most_skipped)

    def _widen(self, ui: Painter, place: _Place, rows: Sequence[dict[int, str]]) -> None:
        if place.widths_for != (self.headers, ui.style):
            place.widths_for = (self.headers, ui.style)
            lines = self._header_lines(ui)
            place.widths = [max(ui.text_size(line, theme.SMALL, True)[0] for line in header) for header in lines]
        pixels = ui.font_px(theme.SMALL)
        for index in rows[0] if rows else ():
            cells = [row[index] for row in rows]
            # Digits are all as wide, so among numbers only the longest needs measuring.
            for cell in set(cells) if index in self.words else [max(cells, key=len)]:
                place.widths[index] = max(place.widths[index], fonts.text_size(cell, pixels, False)[0])

    def _arranged(self, ui: Painter, place: _Place, width: int) -> tuple[tuple[_Column, ...], int]:
        """The columns in view, and how many can be scrolled away."""
        widths = [min(max(own + ui.px(_GAP), ui.em(_NARROWEST)), width // 2) for own in place.widths]
        from_last = accumulate(reversed(widths[1:]))
        most_skipped = max(0, len(widths) - 1 - max(1, sum(used <= width - widths[0] for used in from_last)))
        order = [0, *range(1 + place.skipped, len(widths))]
        shown = [index for index, end in zip(order, accumulate(widths[i] for i in order), strict=True) if end <= width]
        spare = (width - sum(widths[index] for index in shown)) // len(shown)
        margin, ends = ui.px(_GAP) // 2, accumulate(widths[index] + spare for index in shown)
        rooms = ((index, widths[index] + spare, end) for index, end in zip(shown, ends, strict=True))
        columns = tuple(_Column(i, end - room + margin, end - margin, i in self.words) for i, room, end in rooms)
        return columns, most_skipped

    def _paint(self, ui: Painter, place: _Place, rows: Sequence[dict[int, str]], width: int, head: int) -> int:
        """Returns how many columns can be scrolled away."""
        columns, most_skipped = self._arranged(ui, place, width)
        height, line, headers = self._row_height(ui), ui.text_size("0", theme.SMALL)[1], self._header_lines(ui)
        for column in columns:
            lines = headers[column.number]
            for number, text in enumerate(lines):
                column.write(ui, text, head - ui.px(5) - (len(lines) - number) * line, bold=True)
        shapes.fill(ui.surface, ui.color(theme.EDGE), (0, head - max(1, ui.px(1)), width, max(1, ui.px(1))))
        for index, cells in enumerate(rows, place.top):
            band = Rect(0, head + (index - place.top) * height, width, height)
            if index == self.current or index % 2:
                shapes.fill(ui.surface, _CURRENT if index == self.current else _STRIPE, band)
            for column in columns:
                if cells[column.number]:
                    column.write(ui, cells[column.number], band.y + ui.px(3))
        return most_skipped

    def _add_control(self, ui: Painter, rect: Rect, body: Rect, place: _Place, fit: int, most_skipped: int) -> None:
        height = self._row_height(ui)
        moves = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -fit, pygame.K_PAGEDOWN: fit}
        moves |= {pygame.K_HOME: -self.count, pygame.K_END: self.count}

        def scroll(rows: int) -> bool:
            before, place.top = place.top, max(0, min(self.count - fit, place.top + rows))
            return place.top != before

        def click(at: tuple[int, int], _began: bool) -> None:
            index = place.top + (rect.y + at[1] - body.y) // height
            if self.choose and place.top <= index < min(self.count, place.top + fit):
                place.clicked = True
                self.choose(index)

        def key(event: pygame.Event) -> bool:
            """At either end the key is left unused, so that it moves the focus on."""
            if self.other_keys and self.other_keys(event):
                return True
            if event.key in (pygame.K_LEFT, pygame.K_RIGHT):
                before = place.skipped
                place.skipped = max(0, min(most_skipped, before + (1 if event.key == pygame.K_RIGHT else -1)))
                return place.skipped != before
            if event.key not in moves or not self.count:
                return False
            if self.choose is None:
                return scroll(moves[event.key])
            index = max(0, min(self.count - 1, (-1 if self.current is None else self.current) + moves[event.key]))
            if index != self.current:
                self.choose(index)
            return index != self.current

        wheel = (lambda turns: scroll(-turns * _WHEEL_ROWS)) if self.count > fit else None
        ui.add(
            Control(
                self.id,
                rect,
                drag=click,
                wheel=wheel,
                key=key,
                role="table",
                name=self.name or in_a_row(self.headers),
                value=self._value(ui.listening),
                rows=lambda: Rows(self.headers, self.count, self._cells, self.current, place.top),
                describe=lambda: self.about,
            )
        )

    def _cells(self, index: int) -> list[str]:
        cells = self.row(index)
        return [cells[column] for column in range(len(self.headers))]

    def _value(self, listening: bool) -> str:
        """A reader hears the current row, each cell after its header."""
        if self.current is None or not 0 <= self.current < self.count:
            return ""
        place = tr("Row {number} of {count}", number=self.current + 1, count=self.count)
        if not listening:
            return place
        cells = self.row(self.current)
        named = [(header, cells[column]) for column, header in enumerate(self.headers[:_MOST_SPOKEN])]
        return "; ".join([*(tr("{name}: {value}", name=header, value=cell) for header, cell in named if cell), place])


@lru_cache(maxsize=32)
def _wrapped_headers(headers: tuple[str, ...], pixels: int, width: int) -> list[tuple[str, ...]]:
    def lines(header: str) -> tuple[str, ...]:
        longest = max(fonts.text_size(word, pixels, True)[0] for word in header.split(" "))
        return fonts.wrapped(header, pixels, True, max(longest, width))

    return [lines(header) for header in headers]


def _bar(ui: Painter, id: str, track: Rect, place: _Place, position: str, furthest: int, shown: int) -> None:
    """A scroll bar that sets the attribute of `place` named by `position`."""
    upright = position == "top"
    room = track.height if upright else track.width
    length = min(room, max(ui.px(24), room * shown // (furthest + shown)))
    start, thick = (room - length) * min(furthest, getattr(place, position)) // furthest, ui.px(6)
    if upright:
        thumb = Rect(track.centerx - thick // 2, track.y + start, thick, length)
    else:
        thumb = Rect(track.x + start, track.centery - thick // 2, length, thick)
    shapes.rounded(ui.surface, ui.color(theme.EDGE), thumb, thick)

    def drag(at: tuple[int, int], _began: bool) -> None:
        share = (at[upright] - length / 2) / max(1, room - length)
        setattr(place, position, round(furthest * max(0.0, min(1.0, share))))

    ui.add(
        Control(
            id,
            track,
            drag=drag,
            focusable=False,
            shortcut="Page Down" if upright else "→",
            role="scroll bar",
            name=tr("Scroll bar"),
            value=f"{getattr(place, position) / furthest:.0%}",
        )
    )
