"""A graph on its own card. Build it afresh each frame: it notices by itself when nothing has changed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import pygame
from pygame import Rect

from crewcart.core.numbers import titled, trimmed, with_unit
from crewcart.core.translation import in_a_row, sentences, tr, tr_later
from ui import shapes, theme
from ui.charts.graph_data import Breaks, Guide, Mark, Series, Span, area_unit, measure_range, slope_unit
from ui.charts.graph_plot import Chart, Plot, legend, paint_plot
from ui.charts.graph_reading import Reading, figure
from ui.charts.scales import round_up
from ui.charts.table import Table
from ui.input.shortcuts import wants_fine_step
from ui.painter import Control, Painter
from ui.theme import Color
from ui.widgets import card
from ui.widgets.controls import Text
from ui.widgets.focus import ENTER_KEYS
from ui.widgets.layout import Canvas, Column, Row, Size, Widget

__all__ = ["PALETTE", "RANGE_HELP", "Graph", "Guide", "Mark", "Series"]

PALETTE = (*theme.SEAT_COLORS.values(), theme.PURPLE, theme.rgb("#8A6500"), theme.NIGHT, theme.RED)
RANGE_HELP = tr_later(
    "For slope, mean and area, drag across a graph, or focus it and press Enter, then ← or →. T shows its table."
)
_MOVES = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1, pygame.K_PAGEUP: -10, pygame.K_PAGEDOWN: 10}
_MOST_MEASURED = 6
_VALUE_ROOM = 104
# Controls hold this and not the painter, which holds them: a cycle would keep each frame's arrays for the collector.
_Memory = dict[str, Any]


@dataclass
class _Range:
    caret: float | None = None
    anchor: float | None = None
    extending: bool = False  # the arrows move the range's free end
    pressed_at: int = 0

    @property
    def span(self) -> Span | None:
        if self.anchor is None or self.caret is None or self.anchor == self.caret:
            return None
        return min(self.anchor, self.caret), max(self.anchor, self.caret)


@dataclass
class _Unseen:
    """What a graph remembers for those who cannot see it."""

    reading: Reading | None = None
    row: int | None = None  # of its table, while that is open


class Graph(Widget):
    """Units are ASCII, as a channel's. Without `x_label` the x ticks carry `x_unit`, which suits time.

    `cursor` and `value` (a reading beside the title) may change at no cost. `seek` gets the x of a click or an
    arrow key. With `selectable`, a range can be measured; graphs that give the same string share their range.
    `sketch` gets the x and y of a drag instead, and whether it just began. `height` is the plot's least.
    Impacts among the `breaks` are marked, and a range that crosses any break says so. With
    `hide_acceleration`, a slope in m/s² is withheld, and the range gives its change instead.

    While it has the focus, T turns it into a table and back, and P plays it as sound.
    """

    def __init__(
        self,
        id: str,
        series: Sequence[Series],
        title: str = "",
        unit: str = "",
        *,
        x_label: str = "",
        x_unit: str = "s",
        x_range: Span | None = None,
        y_range: Span | None = None,
        log_x: bool = False,
        log_y: bool = False,
        zero: bool = True,
        guides: Sequence[Guide] = (),
        marks: Sequence[Mark] = (),
        breaks: Breaks | None = None,
        cursor: float | None = None,
        value: str = "",
        seek: Callable[[float], object] | None = None,
        selectable: bool | str = False,
        sketch: Callable[[float, float, bool], object] | None = None,
        hide_acceleration: bool = False,
        height: float = 100,
        background: Color = theme.PANEL,
    ) -> None:
        self.id = f"graph:{id}"
        axes = x_label, x_unit, x_range, y_range, log_x, log_y, zero
        self.chart = Chart(
            tuple(series), title, unit, *axes, tuple(guides), tuple(marks), background, breaks or Breaks()
        )
        self.cursor, self.value, self.height = cursor, value, height
        self.seek, self.sketch = seek, sketch
        self._hides_slope = hide_acceleration and slope_unit(unit, x_unit) == "m/s^2"
        self.selectable = bool(selectable) and any(len(one.x) > 1 for one in series)
        self._range_id = f"range:{selectable if isinstance(selectable, str) else id}"

    def _range(self, ui: Painter) -> _Range:
        chosen: _Range = ui.memory.setdefault(self._range_id, _Range())
        return chosen

    def _span(self, ui: Painter) -> Span | None:
        return self._range(ui).span if self.selectable else None

    def _around(self, plot: Widget, span: Span | None) -> Widget:
        """The plot with its title and legend above and the range's measures below."""
        name = self.chart.title and titled(self.chart.title, self.chart.unit)
        room = Canvas(lambda ui, rect: None, _VALUE_ROOM, with_text=True) if self.value else None
        title = Row(Text(name, 15, bold=True).grow(), room) if name else None
        measures = [Text(line, theme.SMALL, theme.BLUE, bold=True) for line in self._measures(span)]
        return Column(title, legend(self.chart), plot.grow(), *measures, gap=2)

    def _measures(self, span: Span | None) -> list[str]:
        chart, lines = self.chart, []
        for series in chart.series[:_MOST_MEASURED] if span else ():
            if span is None or (found := measure_range(series, *span)) is None:
                continue
            values = {
                "start": trimmed(found.start),
                "end": with_unit(trimmed(found.end), chart.x_unit),
                "mean": with_unit(figure(found.mean), chart.unit),
                "area": with_unit(figure(found.area), area_unit(chart.unit, chart.x_unit)),
            }
            if self._hides_slope:
                change = with_unit(figure(found.change), chart.unit)
                told = tr("{start} to {end}: change {change}, mean {mean}, area {area}", change=change, **values)
            else:
                slope = with_unit(figure(found.slope), slope_unit(chart.unit, chart.x_unit))
                told = tr("{start} to {end}: slope {slope}, mean {mean}, area {area}", slope=slope, **values)
            lines.append(in_a_row([series.label, told]) if series.label else told)
        if lines and span and (crossed := chart.breaks.inside(*span)):
            lines.append(crossed)
        return lines

    def measure(self, ui: Painter, width: int) -> Size:
        pad, span = 2 * ui.px(card.PAD), self._span(ui)
        plot = self.height + 80 * (ui.style.text_scale - 1) + 18 * ui.style.text_scale * bool(self.chart.x_label)
        height = self._around(Canvas(lambda ui, rect: None, 0, plot), span).size(ui, max(1, width - pad))[1]
        return min(width, ui.em(300)), height + pad

    def draw(self, ui: Painter, rect: Rect) -> None:
        unseen: _Unseen | None = ui.memory.get(f"unseen:{self.id}")
        if unseen and unseen.row is not None:
            self._draw_table(ui, rect, unseen, unseen.row)
        else:
            with ui.unread():
                self._draw_plot(ui, rect)
        if ui.listening:
            self._add_buttons(ui, rect)

    @property
    def _name(self) -> str:
        return titled(self.chart.title or tr("Graph"), self.chart.unit)

    def _unseen(self, memory: _Memory) -> _Unseen:
        unseen: _Unseen = memory.setdefault(f"unseen:{self.id}", _Unseen())
        return unseen

    def _reading(self, memory: _Memory) -> Reading:
        unseen = self._unseen(memory)
        if unseen.reading is None or unseen.reading.chart != self.chart:
            unseen.reading = Reading(self.chart)
        return unseen.reading

    def _describe(self, memory: _Memory) -> str:
        keys = tr("T opens it as a table, and P plays it as sound.")
        ranges = tr("Left and Right move along it, and Enter starts a range to measure.") if self.selectable else ""
        return sentences(self._reading(memory).words, keys, ranges)

    def _toggle_table(self, memory: _Memory) -> None:
        unseen = self._unseen(memory)
        unseen.row = 0 if unseen.row is None else None

    def _play(self, memory: _Memory) -> None:
        memory["sweep"] = self._reading(memory).notes()  # for the window, which has the sound

    def _letter(self, memory: _Memory, event: pygame.Event) -> bool:
        act = {pygame.K_t: self._toggle_table, pygame.K_p: self._play}.get(event.key)
        if event.key == pygame.K_ESCAPE and self._unseen(memory).row is not None:
            act = self._toggle_table
        if act:
            act(memory)
        return act is not None

    def _add_buttons(self, ui: Painter, rect: Rect) -> None:
        """They take no room. A screen reader may keep letter keys to itself, and a touch screen has none."""
        spot, name = Rect(rect.topleft, (0, 0)), self._name
        table, play = tr("Show as a table: {graph}", graph=name), tr("Play as sound: {graph}", graph=name)
        is_open, toggle = self._unseen(ui.memory).row is not None, partial(self._toggle_table, ui.memory)
        ui.add(Control(f"{self.id}:table", spot, "switch", table, is_open, toggle, focusable=False, shortcut="T"))
        ui.add(
            Control(
                f"{self.id}:play",
                spot,
                "button",
                play,
                "",
                partial(self._play, ui.memory),
                focusable=False,
                shortcut="P",
            )
        )

    def _draw_table(self, ui: Painter, rect: Rect, unseen: _Unseen, row: int) -> None:
        reading, name = self._reading(ui.memory), self._name
        table = Table(
            self.id,
            reading.headers,
            reading.row,
            count=reading.count,
            current=min(row, reading.count - 1) if reading.count else None,
            choose=partial(setattr, unseen, "row"),
            words=[2],
            name=name,
            about=tr("T brings the graph back."),
            other_keys=partial(self._letter, ui.memory),
        )
        table.id = self.id  # the focus stays
        table.draw(ui, rect)

    def _draw_plot(self, ui: Painter, rect: Rect) -> None:
        span = self._span(ui)

        def paint(inner: Painter, area: Rect) -> list[Plot]:
            plots: list[Plot] = []
            self._around(Canvas(lambda _, room: plots.append(paint_plot(inner, room, self.chart))), span).draw(
                inner, area
            )
            return plots

        key = (self.chart, span, bool(self.value), self._hides_slope)
        area = card.inside(ui, rect)
        for plot in card.draw_card(ui, self.id, rect, self.chart.background, key, paint):
            placed = Plot(plot.rect.move(area.topleft), plot.x, plot.y)
            self._draw_pointers(ui, placed, span)
            self._add_control(ui, rect, placed)
        if self.value:
            size = 15 * min(1.0, ui.em(_VALUE_ROOM) / (ui.text_size(self.value, 15, True)[0] + ui.px(4)))
            ui.text(self.value, area.topright, size, bold=True, anchor="topright")

    def _draw_pointers(self, ui: Painter, plot: Plot, span: Span | None) -> None:
        def upright(x: float, color: Color) -> None:
            if plot.holds(x, plot.y.low):
                width = max(1, ui.px(2))
                line = Rect(round(plot.across(x)) - width // 2, plot.rect.y, width, plot.rect.h)
                shapes.fill(ui.surface, color, line)

        if span:
            left, right = (round(plot.across(max(plot.x.low, min(plot.x.high, end)))) for end in span)
            band = Rect(left, plot.rect.y, right - left, plot.rect.height).clip(ui.surface.get_clip())
            tint = pygame.Surface(band.size)
            tint.fill(theme.mix(theme.BLUE, theme.WHITE, 0.85))
            ui.surface.blit(tint, band, special_flags=pygame.BLEND_RGB_MULT)
        chosen = self._range(ui)
        if self.selectable and (span or ui.focus == self.id):
            for end in (chosen.anchor, chosen.caret if span or not self.seek else None):
                if end is not None:
                    upright(end, theme.BLUE)
        if self.cursor is None:
            return
        upright(self.cursor, theme.ORANGE)
        for series in self.chart.series:
            if len(series.x) > 2 and series.x[0] <= self.cursor <= series.x[-1] + 1e-9:
                y = float(series.y[series.nearest(self.cursor)])
                if plot.holds(self.cursor, y):
                    dot = plot.across(self.cursor), plot.down(y)
                    shapes.circle(ui.surface, theme.ORANGE, dot, ui.px(5))

    def _add_control(self, ui: Painter, rect: Rect, plot: Plot) -> None:
        moves = bool(self.selectable or self.seek or self.sketch)
        if not (moves or ui.listening):
            return
        chosen, slack, memory = self._range(ui), ui.px(4), ui.memory

        def drag(at: tuple[int, int], began: bool) -> None:
            x = plot.x.at(max(0.0, min(1.0, (rect.x + at[0] - plot.rect.x) / plot.rect.width)))
            if self.sketch:
                y = plot.y.at(max(0.0, min(1.0, (plot.rect.bottom - rect.y - at[1]) / plot.rect.height)))
                self.sketch(x, y, began)
                return
            if began:
                chosen.anchor, chosen.extending, chosen.pressed_at = self._snapped(x), False, at[0]
            elif abs(at[0] - chosen.pressed_at) <= slack and not chosen.span:
                return  # an unsteady click is still a click
            self._move(chosen, self._snapped(x))

        def key(event: pygame.Event) -> bool:
            return self._letter(memory, event) or (moves and not self.sketch and self._key(chosen, plot, event))

        ui.add(
            Control(
                self.id,
                rect,
                drag=drag if moves else None,
                key=key,
                role="graph",
                name=self._name,
                value=self._spoken_value(ui) if ui.listening else self.value,
                describe=partial(self._describe, ui.memory),
            )
        )

    def _spoken_value(self, ui: Painter) -> str:
        """The range's measures, or else the reading where the keys have led."""
        if measures := self._measures(self._span(ui)):
            return "; ".join(measures)
        chart, series = self.chart, self._longest()
        x = self.cursor if self.seek else self._range(ui).caret
        if x is None or series is None:
            return self.value
        value = self.value or with_unit(figure(float(series.y[series.nearest(x)])), chart.unit)
        return tr("{value} at {place}.", value=value, place=with_unit(trimmed(x), chart.x_unit))

    def _longest(self) -> Series | None:
        return max((one for one in self.chart.series if len(one.x)), key=lambda one: len(one.x), default=None)

    def _snapped(self, x: float) -> float:
        series = self._longest()
        return x if series is None else float(series.x[series.nearest(x)])

    def _move(self, chosen: _Range, x: float) -> None:
        chosen.caret = x
        if self.seek:
            self.seek(x)

    def _key(self, chosen: _Range, plot: Plot, event: pygame.Event) -> bool:
        held = getattr(event, "mod", 0)
        here = self.cursor if self.seek and self.cursor is not None else chosen.caret
        here = self._snapped(plot.x.low if here is None else here)
        if event.key == pygame.K_ESCAPE and (chosen.span or chosen.extending):
            chosen.anchor, chosen.extending = None, False
        elif event.key in ENTER_KEYS and self.selectable:
            chosen.extending = not chosen.extending
            if chosen.extending:
                chosen.anchor = chosen.caret = here
        elif event.key in _MOVES or event.key in (pygame.K_HOME, pygame.K_END):
            if held & pygame.KMOD_SHIFT and self.selectable:
                chosen.anchor = chosen.anchor if chosen.span else here
            elif not chosen.extending:
                chosen.anchor = None
            self._move(chosen, self._stepped(plot, here, event.key, fine=wants_fine_step(event)))
        else:
            return False
        return True

    def _stepped(self, plot: Plot, here: float, key: int, fine: bool) -> float:
        """A round step of about a hundredth of the axis, and at least one sample."""
        if key not in _MOVES:
            return self._snapped(plot.x.low if key == pygame.K_HOME else plot.x.high)
        step = round_up((plot.x.high - plot.x.low) / 150)
        target = here if fine else self._snapped((round(here / step) + _MOVES[key]) * step)
        if target == here and (series := self._longest()) is not None:
            return float(series.x[max(0, min(len(series.x) - 1, series.nearest(here) + _MOVES[key]))])
        return target
