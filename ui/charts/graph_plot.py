"""Paints a graph's still part: axes, lines, markers and labels."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface
from pygame.typing import Point

from crewcart.core.numbers import titled, with_unit
from crewcart.core.translation import tr, tr_in
from ui import shapes, theme
from ui.charts.graph_data import (
    Axis,
    Breaks,
    Floats,
    Guide,
    Mark,
    Pixels,
    Series,
    Span,
    extent,
    fitted_axis,
    simplified,
    thinned,
)
from ui.charts.scales import tick_text
from ui.painter import Painter
from ui.theme import Color
from ui.widgets.controls import Text
from ui.widgets.layout import Canvas, Flow, Row, Widget

_FAR = 20.0  # plot widths; points further out are pulled in, since pygame draws with 32-bit pixels
_MOST_IMPACTS = 12  # more lines than this would hide the data
_LABEL_SPOTS = (("midbottom", 0, -1), ("midtop", 0, 1), ("midright", -1, 0), ("midleft", 1, 0), ("bottomright", 0, -1))


@dataclass(frozen=True)
class Chart:
    series: tuple[Series, ...]
    title: str
    unit: str
    x_label: str
    x_unit: str
    x_range: Span | None
    y_range: Span | None
    log_x: bool
    log_y: bool
    zero: bool
    guides: tuple[Guide, ...]
    marks: tuple[Mark, ...]
    background: Color
    breaks: Breaks


@dataclass(frozen=True)
class Plot:
    """Where the data lies on its surface."""

    rect: Rect
    x: Axis
    y: Axis

    def across(self, x: float) -> float:
        return self.rect.left + self.x.share(x) * self.rect.width

    def down(self, y: float) -> float:
        return self.rect.bottom - self.y.share(y) * self.rect.height

    def pixels(self, x: Floats, y: Floats) -> Pixels:
        points = np.empty(len(x), dtype=complex)
        points.real = self.x.shares(x).clip(-_FAR, _FAR) * self.rect.width + self.rect.left
        points.imag = self.rect.bottom - self.y.shares(y).clip(-_FAR, _FAR) * self.rect.height
        return points

    def holds(self, x: float, y: float) -> bool:
        return -1e-6 <= self.x.share(x) <= 1 + 1e-6 and -1e-6 <= self.y.share(y) <= 1 + 1e-6


def legend(chart: Chart) -> Widget | None:
    def entry(series: Series) -> Widget:
        def swatch(ui: Painter, rect: Rect) -> None:
            if series.style != "points":
                thick, dash = _line_width(ui), ui.px(8) if series.style == "dashes" else rect.width
                for x in range(rect.left, rect.right, max(1, dash * 7 // 4)):
                    bar = Rect(x, rect.centery - thick // 2, min(dash, rect.right - x), thick)
                    shapes.fill(ui.surface, series.color, bar)
            if series.marker:
                marker(ui.surface, series.color, series.marker, rect.center, ui.px(5))

        sample = Canvas(swatch, 14 if series.style == "points" else 26, 14)
        return Row(sample, Text(series.label, theme.SMALL), gap=5)

    entries = [entry(series) for series in chart.series if series.label]
    return Flow(*entries, gap=10) if entries else None


def paint_plot(ui: Painter, rect: Rect, chart: Chart) -> Plot:
    plot = _axes(ui, rect, chart)
    impacts = list(_impact_guides(plot, chart))
    with ui.clipped(plot.rect.inflate(ui.px(14), ui.px(14))):
        for guide in (*chart.guides, *impacts):
            if ends := _guide_ends(plot, guide):
                shapes.dashed_line(ui.surface, guide.color, *ends, max(1, ui.px(1.5)), ui.px(7))
        for series in chart.series:
            _error_bars(ui, plot, series)
            _series(ui, plot, series)
        for mark in chart.marks:
            if mark.origin:
                lead = Series([mark.origin[0], mark.x], [mark.origin[1], mark.y], color=mark.color, style="dashes")
                _series(ui, plot, lead)
    taken: list[Rect] = []
    for mark in chart.marks:
        if plot.holds(mark.x, mark.y):
            at = plot.across(mark.x), plot.down(mark.y)
            shapes.circle(ui.surface, mark.color, at, ui.px(8), width=max(2, ui.px(2.5)))
            _label(ui, plot, mark.label, at, 10, mark.color, chart.background, taken)
    for guide in chart.guides:
        if ends := _guide_ends(plot, guide):
            _label(ui, plot, guide.label, ends[1], 3, guide.color, chart.background, taken)
    for guide in impacts:
        if ends := _guide_ends(plot, guide):
            _label_in_the_clear(ui, plot, chart, guide, round(ends[0][0]), taken)
            break  # one label explains them all
    return plot


def _label_in_the_clear(ui: Painter, plot: Plot, chart: Chart, guide: Guide, column: int, taken: list[Rect]) -> None:
    """Beside an upright line, wherever it hides the fewest samples."""
    (width, height), gap = ui.text_size(guide.label, theme.SMALL, True), ui.px(6)
    points = np.concatenate([plot.pixels(series.x, series.y) for series in chart.series])
    across, down = points.real, points.imag

    def hidden(box: Rect) -> int:
        return int(((abs(across - box.centerx) <= width / 2) & (abs(down - box.centery) <= height * 0.7)).sum())

    rows = range(plot.rect.top, plot.rect.bottom, max(1, height // 2))
    boxes = (Rect(x, y, width, height) for x in (column + gap, column - gap - width) for y in rows)
    if free := [box for box in boxes if plot.rect.contains(box) and box.collidelist(taken) < 0]:
        at = min(free, key=hidden).topleft
        taken.append(ui.text(guide.label, at, theme.SMALL, guide.color, bold=True, halo=chart.background))


def _spikes(series: Series, breaks: Breaks) -> list[int]:
    """The intervals that hold an impact. Their Δv/Δt would flatten the rest of the graph, so the axis ignores them."""
    if series.style != "steps" or len(breaks.impacts) > _MOST_IMPACTS:
        return []
    return [int(np.searchsorted(series.x, x)) for x in breaks.impacts if series.x[0] < x <= series.x[-1]]


def _impact_guides(plot: Plot, chart: Chart) -> Iterator[Guide]:
    spikes = [float(series.y[index]) for series in chart.series for index in _spikes(series, chart.breaks)]
    label = (
        tr_in("flag of a sample", "impact")
        if all(plot.holds(plot.x.low, y) for y in spikes)
        else tr("impact, off the scale")
    )
    for x in chart.breaks.impacts if len(chart.breaks.impacts) <= _MOST_IMPACTS else ():
        yield Guide(x=x, label=label, color=theme.RED)


def _axes(ui: Painter, rect: Rect, chart: Chart) -> Plot:
    line = ui.text_size("0", theme.SMALL)[1]
    top, bottom = rect.top + line // 2, rect.bottom - line * (2 if chart.x_label else 1) - line // 2
    height = max(1, bottom - top)
    levels = [mark.y for mark in chart.marks] + [guide.y for guide in chart.guides if guide.y is not None]
    ys = [np.delete(one.y, spikes) if (spikes := _spikes(one, chart.breaks)) else one.y for one in chart.series]
    ys += [ends for series in chart.series if series.errors.size for ends in series.error_bars[1:]]
    y_span = chart.y_range or extent([*ys, levels, [0.0] * chart.zero], chart.log_y)
    y = fitted_axis(y_span, min(8, int(height / (1.6 * line))), exact=bool(chart.y_range), log=chart.log_y)
    left = rect.left + max(ui.em(26), *(ui.text_size(tick_text(t), theme.SMALL)[0] for t in (0, *y.ticks))) + ui.px(9)
    area = Rect(left, top, max(1, rect.right - ui.px(12) - left), height)
    xs = [series.x for series in chart.series] + [[mark.x for mark in chart.marks]]
    x_span = chart.x_range or extent(xs, chart.log_x)
    if x_span == (0.0, 0.0):  # a run that never began has no negative times
        x_span = 0.0, 1.0
    x = fitted_axis(x_span, min(10, area.width // (3 * line)), exact=bool(chart.x_range), log=chart.log_x)
    plot = Plot(area, x, y)
    thin, grid = max(1, ui.px(1)), ui.color(theme.LINE)
    free = rect.bottom
    for tick in y.ticks:
        row = round(plot.down(tick))
        shapes.fill(ui.surface, grid if tick else ui.color(theme.EDGE), (left, row, area.width, thin))
        if row + line // 2 <= free:
            free = ui.text(tick_text(tick), (left - ui.px(9), row), theme.SMALL, theme.MUTED, anchor="midright").top
    free = rect.left
    for tick in x.ticks:
        column = round(plot.across(tick))
        reach = area.height if chart.x_label else 0
        shapes.fill(ui.surface, grid, (column, area.bottom - reach, thin, reach + ui.px(5)))
        text = tick_text(tick) if chart.x_label else with_unit(tick_text(tick), chart.x_unit)
        width = ui.text_size(text, theme.SMALL)[0]
        start = min(column - width // 2, rect.right - width)
        if start >= free:
            free = ui.text(text, (start, area.bottom + line // 2), theme.SMALL, theme.MUTED).right + ui.px(8)
    if chart.x_label:
        name = Text(titled(chart.x_label, chart.x_unit), theme.SMALL, bold=True, align="center", fit=True)
        name.draw(ui, Rect(rect.x, rect.bottom - line, rect.width, line))
    return plot


def _guide_ends(plot: Plot, guide: Guide) -> tuple[Point, Point] | None:
    if guide.y is not None and plot.holds(plot.x.low, guide.y):
        return (plot.rect.left, plot.down(guide.y)), (plot.rect.right, plot.down(guide.y))
    if guide.x is not None and plot.holds(guide.x, plot.y.low):
        return (plot.across(guide.x), plot.rect.bottom), (plot.across(guide.x), plot.rect.top)
    return None


def _label(
    ui: Painter, plot: Plot, text: str, at: Point, gap: float, color: Color, halo: Color, taken: list[Rect]
) -> None:
    """Beside the point, wherever it covers no other label; with no such place it is left out."""
    box = Rect((0, 0), ui.text_size(text, theme.SMALL, True))
    for anchor, across, down in _LABEL_SPOTS if text else ():
        setattr(box, anchor, (at[0] + across * ui.px(gap), at[1] + down * ui.px(gap)))
        box.clamp_ip(plot.rect)
        if plot.rect.contains(box) and box.collidelist(taken) < 0 and not box.inflate(4, 4).collidepoint(at):
            taken.append(ui.text(text, box.topleft, theme.SMALL, color, bold=True, halo=halo))
            return


def _error_bars(ui: Painter, plot: Plot, series: Series) -> None:
    if not series.errors.size:
        return
    x, feet, heads = series.error_bars
    low, high = plot.pixels(x, feet), plot.pixels(x, heads)
    bars = np.column_stack([low.real, low.imag, high.imag])
    thick, cap = max(1, ui.px(2)), ui.px(7)
    for column, foot, head in bars[np.isfinite(bars).all(axis=1)].round().astype(int).tolist():
        shapes.fill(ui.surface, series.color, Rect(column - thick // 2, head, thick, foot - head))
        for end in (foot, head):
            shapes.fill(ui.surface, series.color, Rect(column - cap, end - thick // 2, 2 * cap, thick))


def _series(ui: Painter, plot: Plot, series: Series) -> None:
    x, y = series.x, series.y
    if len(x) > 2 * plot.rect.width and (x[1:] >= x[:-1]).all():
        shown = slice(max(0, int(x.searchsorted(plot.x.low)) - 1), int(x.searchsorted(plot.x.high)) + 1)
        x, y = x[shown], y[shown]
        kept = thinned(y, plot.rect.width)
        x, y = x[kept], y[kept]
    if series.style == "steps":
        x, y = np.repeat(x, 2)[1:-1], np.repeat(y, 2)[2:]
    points = plot.pixels(x, y)
    if series.style != "points":
        for piece in _unbroken(points):
            _line(ui, series, piece)
    if series.marker:
        points = points[np.isfinite(points)]
        if series.style != "points":  # on a line, a few markers are enough to tell it from the others
            points = points[:: max(1, len(points) // 8)]
        radius = ui.px(5.5 if len(points) <= 150 else 2.5)
        for point in _pairs(np.unique(points.round())):
            marker(ui.surface, series.color, series.marker, point, radius)


def _unbroken(points: Pixels) -> Iterator[Pixels]:
    known = np.zeros(len(points) + 2, dtype=bool)
    known[1:-1] = np.isfinite(points)
    for start, end in (known[1:] != known[:-1]).nonzero()[0].reshape(-1, 2).tolist():
        if end - start > 1:
            yield points[start:end]


def _line_width(ui: Painter) -> int:
    return max(2, ui.px(2.6))


def _line(ui: Painter, series: Series, points: Pixels) -> None:
    """pygame has no thick smooth polyline, so smooth hairlines edge a plain one."""
    width, points = _line_width(ui), simplified(points)
    points, pieces = _dashes(points, ui.px(7)) if series.style == "dashes" else (points, [slice(None)])
    core = width - 1 - width % 2
    if width > 2:
        corners = _pairs(points.round())
        for piece in pieces:
            pygame.draw.lines(ui.surface, series.color, False, corners[piece], core)
    aside = _normals(points) * ((width - 1) / 2)
    for edge in (points + aside, points - aside, *[points] * (core == 1)):
        corners = _pairs(edge)
        for piece in pieces:
            pygame.draw.aalines(ui.surface, series.color, False, corners[piece])


def _pairs(points: Pixels) -> list[tuple[float, float]]:
    """Tuples, since thousands of small lists in every frame set off full garbage collections."""
    return list(zip(points.real.tolist(), points.imag.tolist(), strict=True))


def _normals(points: Pixels) -> Pixels:
    """At each point, a unit step to the side, halfway between those of the segments that meet there."""
    legs = points[1:] - points[:-1]
    legs /= np.maximum(abs(legs), 1e-9)
    ahead = np.concatenate([legs[:1], legs]) + np.concatenate([legs, legs[-1:]])
    ahead /= np.maximum(abs(ahead), 1e-9)
    aside: Pixels = ahead * 1j
    return aside


def _dashes(points: Pixels, dash: int) -> tuple[Pixels, list[slice]]:
    """The line with a point added at each end of a dash, and the points of each dash."""
    along = np.concatenate([[0], abs(points[1:] - points[:-1]).cumsum()])
    period = max(2.0 * dash, along[-1] / 300)
    starts = np.arange(0, along[-1], period)
    ends = np.minimum(starts + 0.58 * period, along[-1])
    stops = np.sort(np.concatenate([along, starts, ends]))
    spans = zip(stops.searchsorted(starts).tolist(), stops.searchsorted(ends).tolist(), strict=True)
    pieces = [slice(first, last + 1) for first, last in spans if last > first]
    return np.interp(stops, along, points), pieces


def marker(surface: Surface, color: Color, shape: int, center: Point, radius: int) -> None:
    image = _marker_image(color, shape, max(2, radius))
    surface.blit(image, (round(center[0]) - image.width // 2, round(center[1]) - image.height // 2))


# Corners, the first one's angle in degrees, and how far every second corner is drawn in. The first four are the seats'.
_MARKERS = ((24, 0, 1), (3, -90, 1), (4, 45, 1), (4, 0, 1), (3, 90, 1), (10, -90, 0.5), (8, 45, 0.4), (3, 0, 1))


@lru_cache(maxsize=256)
def _marker_image(color: Color, shape: int, radius: int) -> Surface:
    corners, first, dent = _MARKERS[(shape - 1) % len(_MARKERS)]
    half = math.ceil(radius * 1.4)
    big = Surface((8 * half, 8 * half), pygame.SRCALPHA)
    big.fill((*color, 0))
    reach = 4 * radius * (1 if corners > 10 else 1.35)
    spokes = [
        pygame.Vector2(reach * (dent if index % 2 else 1), 0).rotate(first + 360 * index / corners)
        for index in range(corners)
    ]
    middle = big.get_rect().center
    pygame.draw.polygon(big, color, [spoke + middle for spoke in spokes])
    if (shape - 1) // len(_MARKERS) % 2:
        pygame.draw.polygon(big, theme.WHITE, [spoke * 0.5 + middle for spoke in spokes])
    return pygame.transform.smoothscale(big, (2 * half, 2 * half))
