"""Graphs and force diagrams as inline SVG, which prints sharp at any size."""

import math
from collections.abc import Sequence
from html import escape
from unicodedata import east_asian_width

from crewcart.bench.drawing.arrows import KIND_NAMES, Drawing
from crewcart.core.forces import Force
from crewcart.core.numbers import titled, trimmed, with_unit
from crewcart.core.translation import all_of, in_a_row, localized, sentences, tr
from crewcart.lesson.pages import escaped
from crewcart.lesson.plots import MODEL, Plot, Point, Series
from crewcart.lesson.wording import between_semicolons, name_and_value

INK, MUTED, LINE = "#1B2A3A", "#4D5B6C", "#D5CFBD"
_COLORS = ("#0072B2", "#C8500A", "#00866A", "#B04E8C", "#5B4A9B", "#8A6D00", "#B3261E")
_MARKERS = (
    "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
    "M0-5.5L5.2 4H-5.2Z",
    "M-4-4H4V4H-4Z",
    "M0-5.5L5.5 0L0 5.5L-5.5 0Z",
    "M0 5.5L5.2-4H-5.2Z",
    "M-1.7-5h3.4v3.3H5v3.4H1.7V5h-3.4V1.7H-5v-3.4h3.3Z",
    "M-5-5H5L-5 5H5Z",
    "M0-6L1.6-1.6L6 0L1.6 1.6L0 6L-1.6 1.6L-6 0L-1.6-1.6Z",
)
_MOST_POINTS = 3000  # on one line; more only make the page heavy
_LISTED = 60
_DESCRIBED = 12  # series, in a graph's text alternative
_FONT_SIZE, _LETTER = 12, 0.55  # the page's size for SVG, and a letter's usual width as a share of it


def _color(index: int) -> str:
    return INK if index == MODEL else _COLORS[index % len(_COLORS)]


def _marker(index: int, x: float, y: float) -> str:
    """Hollow on every second round of the shapes, so that sixteen groups differ even in gray."""
    fill = "#fff" if index // len(_MARKERS) % 2 else _color(index)
    shape = _MARKERS[index % len(_MARKERS)]
    return f'<path transform="translate({x:.1f} {y:.1f})" d="{shape}" fill="{fill}" stroke="{_color(index)}"/>'


def _text(
    x: float,
    y: float,
    text: str,
    anchor: str = "middle",
    style: str = "",
    room: float = math.inf,
    size: float = _FONT_SIZE,
) -> str:
    """SVG wraps nothing, so text that is wider than its `room` is set smaller."""
    text = localized(text)
    ems = sum(1 if east_asian_width(letter) in "WF" else _LETTER for letter in text) or 1
    if (size := min(size, room / ems)) != _FONT_SIZE:
        style += f' font-size="{size:.1f}"'
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {style}>{escape(text)}</text>'


def _svg(width: int, height: int, label: str, parts: Sequence[str]) -> str:
    return f'<svg viewBox="0 0 {width} {height}" role="img" aria-label="{escape(label)}">{"".join(parts)}</svg>'


def _ticks(values: Sequence[float], most: int) -> list[float]:
    """Round values that take in zero and all of `values`."""
    low, high = min([0.0, *values]), max([0.0, *values])
    if high - low < 1e-9:
        low, high = -0.1, 0.1
    decade = 10.0 ** math.floor(math.log10((high - low) / most))
    step = next(decade * size for size in (1, 2, 5, 10, 20) if (high - low) / (decade * size) <= most)
    return [count * step for count in range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)]


def _error_bars(series: Series) -> list[tuple[Point, Point]]:
    pairs = zip(series.points, series.errors, strict=False)
    return [((x, y - error), (x, y + error)) for (x, y), error in pairs if error]


def graph(plot: Plot, width: int = 400, height: int = 270) -> str:
    points = [point for series in plot.series for point in series.points]
    points += [end for series in plot.series for bar in _error_bars(series) for end in bar]
    heights = [*(y for _, y in points), *(plot.y_range or ())]
    xs, ys = _ticks([x for x, _ in points], width // 65), _ticks(heights, max(3, height // 45))
    left, right, top, bottom = 18 + 7 * max(len(trimmed(y, 9)) for y in ys), width - 20, 28, height - 40

    def place(point: Point) -> Point:
        across, up = (point[0] - xs[0]) / (xs[-1] - xs[0]), (point[1] - ys[0]) / (ys[-1] - ys[0])
        return left + across * (right - left), bottom - up * (bottom - top)

    title = titled(plot.y_name, plot.y_unit)
    parts = [_text(2, 14, title, "start", 'font-weight="700"', width - 24)]
    parts.append(_text((left + right) / 2, height - 5, titled(plot.x_name, plot.x_unit), style='font-weight="700"'))
    for value in xs:
        x = place((value, 0))[0]
        parts += [_rule((x, top), (x, bottom), not value), _text(x, bottom + 16, trimmed(value, 9))]
    for value in ys:
        y = place((0, value))[1]
        parts += [_rule((left, y), (right, y), not value), _text(left - 7, y + 4, trimmed(value, 9), "end")]
    for series in plot.series:
        for foot, head in _error_bars(series):
            (x, low), (_, high) = place(foot), place(head)
            bar = f"M{x - 4:.1f} {low:.1f}h8m-4 0V{high:.1f}m-4 0h8"
            parts.append(
                f'<path class="error" d="{bar}" fill="none" stroke="{_color(series.look)}" stroke-width="1.5"/>'
            )
        if series.style == "dots":
            parts += [_marker(series.look, *spot) for spot in dict.fromkeys(map(place, series.points))]
            continue
        placed = [place(point) for point in series.points[:: len(series.points) // _MOST_POINTS + 1]]
        parts.append(_polyline(placed, _color(series.look), dashed=series.style == "dashed"))
        if series.look != MODEL and placed:
            parts.append(_marker(series.look, *placed[-1]))
    for callout in plot.callouts:
        x, y = place(callout.at)
        parts.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="10" fill="none" stroke="#B3261E" stroke-width="1.5"/>')
        side = -1 if x > width / 2 else 1
        parts.append(_text(x + 14 * side, y + 4, callout.text, "end" if side < 0 else "start", 'class="halo"'))
    return _svg(width, height, _described(plot), parts)


def _described(plot: Plot) -> str:
    def at(point: Point) -> str:
        x, y = with_unit(trimmed(point[0], 3), plot.x_unit), with_unit(trimmed(point[1], 3), plot.y_unit)
        # Translators: a point on a graph, as in 3 m/s at 2 s.
        return tr("{y} at {x}", y=y, x=x)

    def course(series: Series) -> str:
        ends = tr("from {first} to {last}.", first=at(min(series.points)), last=at(max(series.points)))
        return name_and_value(series.label or plot.y_name, ends)

    drawn = [series for series in plot.series if series.points and (series.label or series.look != MODEL)]
    heights = [y for series in drawn for _, y in series.points] or [0.0]
    low, high = (with_unit(trimmed(y, 3), plot.y_unit) for y in (min(heights), max(heights)))
    ringed = all_of(callout.text for callout in plot.callouts)
    return sentences(
        tr("Graph of {y} against {x}.", y=titled(plot.y_name, plot.y_unit), x=titled(plot.x_name, plot.x_unit)),
        tr("Its values lie between {low} and {high}.", low=low, high=high),
        *map(course, drawn[:_DESCRIBED]),
        ringed and tr("Ringed as outliers: {groups}.", groups=ringed),
    )


def legend(plot: Plot) -> str:
    named = [series for series in plot.series if series.label and series.look != MODEL]
    keys = "".join(
        f'<span><svg viewBox="-7 -7 14 14" aria-hidden="true">{_marker(series.look, 0, 0)}</svg>'
        f"{escaped(series.label)}</span>"
        for series in named[:_LISTED]
    )
    more = escaped(tr("…and {count} more.", count=len(named) - _LISTED)) if named[_LISTED:] else ""
    return f'<p class="legend">{keys}{more}</p>' if named[1:] else ""


def _rule(start: Point, end: Point, strong: bool) -> str:
    return f'<path d="M{start[0]:.1f} {start[1]:.1f}L{end[0]:.1f} {end[1]:.1f}" stroke="{MUTED if strong else LINE}"/>'


def _polyline(points: Sequence[Point], color: str, *, dashed: bool = False) -> str:
    listed = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    dashes = ' stroke-dasharray="6 5"' if dashed else ""
    return f'<polyline points="{listed}" fill="none" stroke="{color}" stroke-width="2"{dashes}/>'


def sketch(heights: Sequence[int], x_name: str, y_name: str) -> str:
    """A prediction's shape on axes without numbers. With no heights, blank axes to draw on."""
    points = [(14 + 220 * step / max(1, len(heights) - 1), 120 - height) for step, height in enumerate(heights)]
    size = _FONT_SIZE if heights else 15  # blank axes are printed small
    parts = [
        _text(2, 12, y_name, "start", room=236, size=size),
        _text(124, 142, x_name, room=230, size=size),
        _polyline(points, _COLORS[4]),
    ]
    axes = [_rule((12, 18), (12, 124), True), _rule((12, 124), (238, 124), True)]
    return _svg(240, 148, sketch_in_words(heights, x_name, y_name), axes + parts)


def sketch_in_words(heights: Sequence[float], x_name: str, y_name: str) -> str:
    if not heights:
        return tr("Blank axes for a sketch of {y} against {x}.", y=y_name, x=x_name)
    listed = in_a_row(str(round(height)) for height in heights)
    return tr(
        "Sketch of {y} against {x}. Its heights out of 100, from left to right: {heights}.",
        y=y_name,
        x=x_name,
        heights=listed,
    )


def drawn_forces(drawing: Drawing) -> str:
    """A group's own force diagram."""
    scale = 52 / max(arrow.size for arrow in drawing)
    parts = ['<rect x="153" y="72" width="24" height="16" rx="2" fill="#E9C99B" stroke="#8A6D3B"/>']
    words = [tr("The group's force diagram.")]
    for index, arrow in enumerate(drawing):
        length, turn, color = max(10.0, arrow.size * scale), math.radians(arrow.direction), _color(index)
        shape = f'd="M0 0H{length - 8:.1f}v-4l8 4l-8 4v-4" stroke="{color}" fill="{color}" stroke-width="2"'
        parts.append(f'<path transform="translate(165 80) rotate({-arrow.direction:.1f})" {shape}/>')
        across, up = (max(length, 16) + 10) * math.cos(turn), (max(length, 16) + 10) * math.sin(turn)
        anchor = "middle" if abs(across) < abs(up) else "start" if across > 0 else "end"
        name = KIND_NAMES[arrow.kind] if arrow.kind else "?"
        parts.append(_text(165 + across, 84 - up, name, anchor, room=320 if anchor == "middle" else 163 - abs(across)))
        size, angle = trimmed(arrow.size, 1), trimmed(arrow.direction, 0)
        words.append(
            tr("{force}: size {size}, at {angle}° counterclockwise from the right.", force=name, size=size, angle=angle)
        )
    return _svg(330, 160, sentences(*words), parts)


def grid(x_title: str, y_title: str) -> str:
    """Graph paper."""
    across = [_rule((30 + 13 * step, 22), (30 + 13 * step, 217), step % 5 == 0) for step in range(26)]
    down = [_rule((30, 22 + 13 * step), (355, 22 + 13 * step), step % 5 == 0) for step in range(16)]
    titles = _text(2, 13, y_title, "start", room=356), _text(192, 248, x_title, room=330)
    return _svg(360, 252, tr("Graph paper. Upward: {y}. Across: {x}.", y=y_title, x=x_title), [*across, *down, *titles])


def diagram(forces: Sequence[Force], net: float) -> str:
    """The forces along the track, a row each and to one scale, above their sum."""
    rows = [(force.label, force.x, False) for force in forces if force.x] + [(tr("Net (their sum)"), net, True)]
    scale = 62 / (max(abs(size) for _, size, _ in rows) or 1)
    parts = [
        _text(2, 12, tr("Right is +"), "start", room=150),
        '<rect x="170" y="4" width="34" height="22" rx="2" fill="#E9C99B" stroke="#8A6D3B"/>',
        f'<path d="M158 29h58" stroke="{INK}" stroke-width="5" stroke-linecap="round"/>',
        f'<circle cx="170" cy="36" r="5" fill="{INK}"/><circle cx="204" cy="36" r="5" fill="{INK}"/>',
        _rule((187, 44), (187, 50 + 22 * len(rows)), False),
    ]
    for index, (label, size, total) in enumerate(rows):
        y, tip, way = 60 + 22 * index, 187 + size * scale, math.copysign(1, size)
        head = min(9, abs(size * scale))
        color, dashes = (INK, ' stroke-dasharray="5 3"') if total else (_COLORS[index], "")
        parts += [
            _text(2, y + 4, label, "start", room=120),
            _text(328, y + 4, f"{trimmed(size, 2, signed=True)} N", "end"),
        ]
        if size:
            parts.append(f'<path d="M187 {y}H{tip - way * head:.1f}" stroke="{color}" stroke-width="4"{dashes}/>')
            parts.append(f'<path d="M{tip:.1f} {y}l{-way * head:.1f} -6v12Z" fill="{color}"/>')
    listed = between_semicolons(f"{localized(label)} {trimmed(size, 2, signed=True)} N" for label, size, _ in rows)
    return _svg(330, 54 + 22 * len(rows), tr("Force diagram, with right as positive: {forces}.", forces=listed), parts)
