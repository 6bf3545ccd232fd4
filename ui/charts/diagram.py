"""The force diagram: the body with its arrows, then a row for each force along the axis of motion, then their sum.

All arrows on the body share one scale, so that a slanted force points the true way. The rows may have another.
"""

import math
from collections.abc import Callable
from itertools import compress
from typing import NamedTuple

from pygame import Rect, Vector2

from crewcart.core.forces import Force, FreeBody
from crewcart.core.numbers import ZERO_FORCE, trimmed
from ui import shapes, theme
from ui.charts.force_style import Newtons, force_color, newtons_along
from ui.charts.scales import round_up, tick_text
from ui.painter import Painter
from ui.theme import Color
from ui.widgets import card
from ui.widgets.controls import Text
from ui.widgets.layout import Size, Widget

BodyPainter = Callable[[Painter, tuple[float, float], float], object]
_TEXT = 15
_SHAFT = 7
_LEAST_PICTURE = 190
_LEAST_TRACK = 150
_LEAST_ARROW = 18  # a force that has its row joins the picture only if it can be made out there
_NEGLIGIBLE = 0.25  # and only if those left out come to less than this share of it
_LEAST_BAR = 40
_NEAREST_FIRST = sorted(range(-8, 9), key=abs)  # lines by which a label may move
_NET = "Net (a sum, not a force)"


def _across(body: FreeBody, force: Force) -> float:
    return force.y if body.axis == "x" else force.x


def _acts(value: float) -> bool:
    return abs(value) >= ZERO_FORCE


class _Row(NamedTuple):
    label: str
    reading: str
    newtons: float
    color: Color
    seat: int = 0


def _rows(body: FreeBody, newtons: Newtons) -> list[_Row]:
    """Players first, each always in the same place; the sum last."""
    rows = []
    for force in sorted(body.forces, key=lambda force: force.seat if force.kind == "player" else math.inf):
        along, slanted = body.along(force), _acts(_across(body, force))
        if _acts(along) or not slanted:
            label = f"{force.label}, part along" if slanted else force.label
            rows.append(
                _Row(label, f"{force.note} {newtons.text(along)}".strip(), along, force_color(force), force.seat)
            )
    return [*rows, _Row(_NET, newtons.total(body.net), body.net, theme.INK)]


def _footnote(body: FreeBody) -> str:
    parts = [_across(body, force) for force in body.forces]
    total = math.fsum(parts)
    across = f"At right angles to the rows: {Newtons.of([total]).total(total)}." if abs(total) > 1e-6 else ""
    return f"{across} {body.remark}".strip()


class Diagram(Widget):
    """`draw_body` gets the center of mass and the pixels in a meter; it runs again only when `body` changes.

    `reach` is a force that the rows should leave room for, so that their scale holds still through a run.
    """

    def __init__(
        self,
        id: str,
        body: FreeBody,
        draw_body: BodyPainter | None = None,
        *,
        one_scale: bool = False,
        reach: float = 0.0,
        title: str = "",
    ) -> None:
        self.id = f"diagram:{id}"
        self.body, self.draw_body = body, draw_body
        self.one_scale, self.reach, self.title = one_scale, reach, title
        self.newtons = newtons_along(body)
        self.rows = _rows(body, self.newtons)
        self._shape: tuple[int, tuple[int, int]] | None = None
        self.heading = Text(f"{title} · {body.convention}" if title else body.convention, _TEXT, theme.MUTED)
        self.footnote = Text(note, theme.SMALL, theme.MUTED) if (note := _footnote(body)) else None

    def _row_shape(self, ui: Painter, width: int) -> tuple[int, int]:
        """How far the arrows keep from each side, and a row's height. In a narrow card they go under the words."""
        if self._shape is None or self._shape[0] != width:
            self._shape = width, self._measure_rows(ui, width)
        return self._shape[1]

    def _measure_rows(self, ui: Painter, width: int) -> tuple[int, int]:
        line = ui.text_size("0", _TEXT)[1]
        labels = max(
            ui.text_size(row.label, _TEXT, row.label == _NET)[0] + ui.em(22) * bool(row.seat) for row in self.rows
        )
        readings = max(ui.text_size(row.reading, _TEXT, True)[0] for row in self.rows)
        margin = max(labels, readings) + ui.px(10)
        if self.body.axis == "y" or width - 2 * margin >= ui.px(_LEAST_TRACK):
            return margin, line + ui.px(7)
        return 0, line + ui.px(24)

    def _below_picture(self, ui: Painter, width: int) -> int:
        footnote = self.footnote.size(ui, width)[1] if self.footnote else 0
        return len(self.rows) * self._row_shape(ui, width)[1] + ui.px(10) + footnote

    def measure(self, ui: Painter, width: int) -> Size:
        pad = 2 * ui.px(card.PAD)
        inner = max(1, width - pad)
        picture = (ui.px(_LEAST_PICTURE) + ui.em(_LEAST_PICTURE)) // 2
        return width, pad + self.heading.size(ui, inner)[1] + picture + self._below_picture(ui, inner)

    def draw(self, ui: Painter, rect: Rect) -> None:
        card.draw_card(ui, self.id, rect, theme.PANEL, (self.body, self.one_scale, self.reach, self.title), self._paint)

    def _paint(self, ui: Painter, rect: Rect) -> None:
        self.heading.draw(ui, rect)
        top = self.heading.size(ui, rect.width)[1]
        height = rect.height - top - self._below_picture(ui, rect.width)
        picture = _Picture(self.body, self.newtons, Rect(0, top, rect.width, height))
        margin, height = self._row_shape(ui, rect.width)
        largest = max(self.reach, *(abs(row.newtons) for row in self.rows))
        row_scale = (rect.width / 2 - margin) / round_up(largest) if _acts(largest) and self.body.axis == "x" else 0.0
        scale = picture.largest_scale(ui) or row_scale
        if self.one_scale and row_scale:
            scale = row_scale = min(scale, row_scale)
        bars = {"Scale": scale} if row_scale in (0.0, scale) else {"Picture scale": scale, "Row scale": row_scale}
        picture.paint(ui, scale, self.draw_body, bars)
        y = picture.rect.bottom
        for row in self.rows:
            if row.label == _NET:
                shapes.fill(ui.surface, ui.color(theme.EDGE), (0, y + ui.px(4), rect.width, max(1, ui.px(1))))
                y += ui.px(10)
            self._paint_row(ui, row, Rect(0, y, rect.width, height), margin, row_scale)
            y += height
        if self.footnote:
            self.footnote.draw(ui, Rect(0, y, rect.width, 0))

    def _paint_row(self, ui: Painter, row: _Row, rect: Rect, margin: int, scale: float) -> None:
        is_sum, acts = row.label == _NET, _acts(row.newtons)
        line = ui.text_size("0", _TEXT)[1]
        words = rect.centery if margin else rect.top + line // 2
        if row.seat:
            shapes.seat_shape(ui.surface, row.color, row.seat, (ui.em(8), words), ui.em(6.5))
        if acts or is_sum:
            reading = ui.text(row.reading, (rect.right, words), _TEXT, bold=True, anchor="midright")
        else:
            reading = ui.text(row.reading, (rect.right, words), _TEXT, theme.MUTED, anchor="midright")
        left = ui.em(22) * bool(row.seat)
        room = max(1, reading.left - left - ui.px(8))
        if ui.text_size(row.label, _TEXT, is_sum)[0] <= room:
            ui.text(row.label, (left, words - line // 2), _TEXT, bold=is_sum)
        else:
            name = Text(row.label, _TEXT, bold=is_sum, fit=True)
            name.draw(ui, Rect(left, words - name.size(ui, room)[1] // 2, room, line))
        if self.body.axis == "y":
            return
        y, thin = rect.centery if margin else rect.bottom - ui.px(12), max(1, ui.px(1))
        shapes.fill(ui.surface, ui.color(theme.LINE), (margin, y, rect.width - 2 * margin, thin))
        shapes.fill(ui.surface, ui.color(theme.EDGE), (rect.centerx, y - ui.px(9), thin, ui.px(18)))
        if acts:
            tip = (rect.centerx + row.newtons * scale, y)
            shapes.arrow(ui.surface, row.color, (rect.centerx, y), tip, ui.px(_SHAFT), dashed=is_sum)


def _along(tail: Vector2, tip: Vector2, thick: int) -> list[Rect]:
    """Boxes that cover an arrow. One is enough unless it slants."""
    if min(abs(tip.x - tail.x), abs(tip.y - tail.y)) < thick:
        return [Rect(tail, (1, 1)).union(Rect(tip, (1, 1))).inflate(thick, thick)]
    return [Rect(tail.lerp(tip, n / 6), (0, 0)).inflate(thick, thick) for n in range(7)]


class _Picture:
    """The body and the arrows on it."""

    def __init__(self, body: FreeBody, newtons: Newtons, rect: Rect) -> None:
        self.body, self.newtons, self.rect = body, newtons, rect
        self.center = Vector2(rect.center)
        highest = max((abs(self._turned(*force.at).y) for force in body.forces), default=0.0)
        self.meter = min(
            0.3 * rect.width / body.size, 0.62 * rect.height / body.size, 0.22 * rect.height / (highest or 1e-9)
        )
        self.taken: list[Rect] = []

    def _turned(self, x: float, y: float) -> Vector2:
        """A vector on the body's axes, on the screen's."""
        turned = Vector2(x, y).rotate_rad(self.body.angle)
        return Vector2(turned.x, -turned.y)

    def _tail(self, force: Force) -> Vector2:
        return self.center + self._turned(*force.at) * self.meter

    def _must_show(self, force: Force) -> bool:
        """Whether no row has an arrow for all of it."""
        return (_acts(force.x) and _acts(force.y)) or _acts(
            force.y if self.body.axis == "x" else math.hypot(force.x, force.y)
        )

    def _pictured(self, ui: Painter, scale: float) -> list[Force]:
        """A force is never drawn here without the one that opposes it: friction alone would look unbalanced."""
        forces, least = self.body.forces, ui.px(_LEAST_ARROW)
        needed = [self._must_show(force) for force in forces]
        in_rows = [abs(force.x) for force, must in zip(forces, needed, strict=True) if not must]
        largest = max((size for size in in_rows if size * scale >= least), default=0.0)
        left_out = sum(size for size in in_rows if size * scale < least)
        if left_out > _NEGLIGIBLE * largest or any(force.kind == "player" for force in forces):
            return list(compress(forces, needed))
        return [force for force, must in zip(forces, needed, strict=True) if must or abs(force.x) * scale >= least]

    def largest_scale(self, ui: Painter) -> float:
        """Pixels for a newton such that every arrow fits; 0 if there is none."""
        room = self.rect.inflate(-self.rect.width // 3, -ui.px(12))
        arrows = [(self._tail(f), self._turned(f.x, f.y)) for f in self.body.forces if f.kind != "player"]
        if self.body.axis == "y":
            arrows.append((self.center, self._turned(0, self.body.net)))
        scales = [
            max(1.0, (high - tail[axis]) if arrow[axis] > 0 else (tail[axis] - low)) / abs(arrow[axis])
            for tail, arrow in arrows
            for axis, low, high in ((0, room.left, room.right), (1, room.top, room.bottom))
            if abs(arrow[axis]) >= 1e-6
        ]
        return min(scales, default=0.0)

    def paint(self, ui: Painter, scale: float, draw_body: BodyPainter | None, bars: dict[str, float]) -> None:
        with ui.clipped(self.rect):
            if draw_body:
                draw_body(ui, (self.center.x, self.center.y), self.meter)
            else:
                half = self.body.size * self.meter / 2
                box = [self.center + self._turned(x, y / 2) * half for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
                shapes.polygon(ui.surface, ui.color(theme.LINE), box)
        self._scale_bars(ui, bars)
        labels: list[tuple[str, Color, Vector2, Vector2]] = []
        for force in self._pictured(ui, scale):
            tail, arrow = self._tail(force), self._turned(force.x, force.y) * scale
            while any(
                other == tail and arrow.dot(tip - other) > 0.99 * arrow.length() * other.distance_to(tip)
                for *_, other, tip in labels
            ):
                tail += arrow.normalize().rotate(90) * ui.px(3.2 * _SHAFT)  # side by side, so that neither hides
            shapes.arrow(ui.surface, force_color(force), tail, tail + arrow, ui.px(_SHAFT), halo=theme.PAPER)
            labels.append((f"{force.label} {self._size_text(force)}", force_color(force), tail, tail + arrow))
        if self.body.axis == "y" and _acts(self.body.net):
            tail = Vector2(self.rect.left + ui.px(24), self.center.y)
            tip = tail + self._turned(0, self.body.net) * scale
            shapes.arrow(ui.surface, theme.INK, tail, tip, ui.px(_SHAFT), dashed=True)
            labels.append(("Sum", theme.INK, tail, tip))
        shapes.circle(ui.surface, theme.INK, self.center, ui.px(8))
        shapes.circle(ui.surface, theme.GOLD, self.center, ui.px(6))
        thick = ui.px(14)
        for *_, tail, tip in labels:
            self.taken += _along(tail, tip, thick)
        for label in labels:
            self._label(ui, *label)

    def _size_text(self, force: Force) -> str:
        size = math.hypot(force.x, force.y)
        if not _acts(_across(self.body, force)):
            return self.newtons.text(size, signed=False)  # the very digits of its row
        return f"{trimmed(size, 0 if size >= 1000 else 1 if size >= 10 else 2 if size >= 0.1 else 4)} N"

    def _label(self, ui: Painter, text: str, color: Color, tail: Vector2, tip: Vector2) -> None:
        """Beside the arrow's head, on the side away from the body, or else in the nearest free place."""
        size = _TEXT if ui.text_size(text, _TEXT, True)[0] < 0.45 * self.rect.width else _TEXT / ui.style.text_scale
        box, gap = Rect((0, 0), ui.text_size(text, size, True)), ui.px(15)
        sides = ["midleft", "midright"] if tip.x >= self.center.x - 1 else ["midright", "midleft"]
        y = tip.y + math.copysign(min(box.height / 2, abs(tail.y - tip.y)), tail.y - tip.y)
        for lines in _NEAREST_FIRST:
            for side in sides:
                setattr(box, side, (tip.x + (gap if side == "midleft" else -gap), y + lines * box.height))
                box.clamp_ip(self.rect)
                if box.collidelist(self.taken) < 0:
                    self.taken.append(ui.text(text, box.topleft, size, color, bold=True, halo=theme.PAPER))
                    return

    def _scale_bars(self, ui: Painter, bars: dict[str, float]) -> None:
        y, thick = self.rect.top, max(2, ui.px(2))
        for name, scale in bars.items():
            if not scale:
                continue
            newtons = round_up(ui.px(_LEAST_BAR) / scale)
            words = f"{name}: {tick_text(newtons)} N"
            box = ui.text(words, (self.rect.right, y), theme.SMALL, theme.MUTED, anchor="topright")
            bar = Rect(0, box.bottom + ui.px(4), round(newtons * scale), thick)
            bar.right = self.rect.right
            for part in (
                bar,
                Rect(bar.x, bar.y - thick, thick, 3 * thick),
                Rect(bar.right - thick, bar.y - thick, thick, 3 * thick),
            ):
                shapes.fill(ui.surface, theme.INK, part)
            self.taken.append(box.union(bar.inflate(0, 4 * thick)))
            y = bar.bottom + ui.px(8)
