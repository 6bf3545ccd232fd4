"""The picture in a force diagram: the body with every force on it, and their dashed sum apart.

One scale serves all arrows if those along the ground can be made out at it. If not, those are magnified, and a slanted
force is drawn as its two parts, so that forces which balance always look balanced.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from pygame import Rect, Vector2

from crewcart.core.forces import Force, FreeBody
from crewcart.core.translation import localized, tr, tr_in
from ui import shapes, theme
from ui.charts.force_style import Newtons, acts, force_color
from ui.charts.scales import round_up, tick_text
from ui.painter import Painter
from ui.theme import Color

BodyPainter = Callable[[Painter, tuple[float, float], float], object]
TEXT = 15
_SHAFT = 7
_LEAST_BAR = 40
_FORCE_ROOM, _SUM_ROOM = 0.24, 0.46  # the longest arrows along the ground, as shares of the picture's width
_LEAST_MAGNIFICATION = 5  # less would not be worth a second scale
_NEAREST_FIRST = sorted(range(-8, 9), key=abs)  # lines by which a label may move


class Reach(NamedTuple):
    """Newtons along the ground to leave room for, so that the scale holds still through a run."""

    force: float = 0.0
    net: float = 0.0


class Scales(NamedTuple):
    across: float  # pixels for a newton
    magnification: int = 1  # of forces along the ground

    @property
    def along(self) -> float:
        return self.across * self.magnification


class _Arrow(NamedTuple):
    label: str
    color: Color
    tail: Vector2
    tip: Vector2


def lane_height(ui: Painter) -> int:
    return ui.text_size("0", TEXT, True)[1] + ui.px(2)


def shared_scales(ui: Painter, pictures: Sequence["ForcePicture"], reach: Reach, one_scale: bool) -> Scales:
    """The largest at which every arrow of every picture fits."""
    across = min(picture.largest_scale(ui) for picture in pictures)
    along = min(picture.largest_scale_along(reach) for picture in pictures)
    if min(across, along) == math.inf:
        return Scales(0.0)
    if one_scale or along == math.inf or along < _LEAST_MAGNIFICATION * across:
        return Scales(min(across, along))
    return Scales(across, int(along / across))


class ForcePicture:
    def __init__(self, ui: Painter, body: FreeBody, newtons: Newtons, rect: Rect) -> None:
        self.body, self.newtons, self.rect = body, newtons, rect.copy()
        if body.axis == "x":
            self.rect.height -= lane_height(ui) + ui.px(6)  # the sum's strip
        self._sum_y = (self.rect.bottom + rect.bottom) // 2
        self._center = Vector2(self.rect.center)
        highest = max((abs(self._turned(*force.at).y) for force in body.forces), default=0.0)
        width, height = self.rect.size
        self._meter = min(0.3 * width / body.size, 0.62 * height / body.size, 0.22 * height / (highest or 1e-9))
        self._forces = [force for force in body.forces if newtons.shows(math.hypot(force.x, force.y))]
        self._taken: list[Rect] = []

    def _turned(self, x: float, y: float) -> Vector2:
        """A vector on the body's axes, on the screen's."""
        turned = Vector2(x, y).rotate_rad(self.body.angle)
        return Vector2(turned.x, -turned.y)

    def _point(self, force: Force) -> Vector2:
        return self._center + self._turned(*force.at) * self._meter

    def _is_along(self, force: Force) -> bool:
        return self.body.axis == "x" and not self.newtons.shows(force.y)

    def _fitting(self, room: Rect, arrows: Sequence[tuple[Vector2, Vector2]]) -> float:
        """Pixels for a newton at which those (tail, force) pairs stay in `room`."""
        scales = (
            max(1.0, (high - tail[axis]) if arrow[axis] > 0 else (tail[axis] - low)) / abs(arrow[axis])
            for tail, arrow in arrows
            for axis, low, high in ((0, room.left, room.right), (1, room.top, room.bottom))
            if abs(arrow[axis]) >= 1e-6
        )
        return min(scales, default=math.inf)

    def largest_scale(self, ui: Painter) -> float:
        """For the forces that do not lie along the ground."""
        arrows = [(self._point(f), self._turned(f.x, f.y)) for f in self._forces if not self._is_along(f)]
        if self.body.axis == "y":
            arrows.append((self._center, self._turned(0, self.body.net)))
        return self._fitting(self.rect.inflate(-self.rect.width // 3, -ui.px(12)), arrows)

    def largest_scale_along(self, reach: Reach) -> float:
        if self.body.axis == "y":
            return math.inf
        parts = [force for force in self._forces if self.newtons.shows(force.x)]
        largest = max([reach.force, *(abs(force.x) for force in parts)])
        if not acts(largest):
            return math.inf
        inside = self._fitting(self.rect.inflate(0, -8), [(self._point(f), self._turned(f.x, 0)) for f in parts])
        net = max(reach.net, abs(self.body.net), 1e-9)
        sum_room = min(_SUM_ROOM * self.rect.width, 0.8 * self.rect.height / (abs(math.sin(self.body.angle)) or 1e-9))
        return min(_FORCE_ROOM * self.rect.width / largest, sum_room / net, inside)

    def paint(self, ui: Painter, scales: Scales, draw_body: BodyPainter | None) -> None:
        with ui.clipped(self.rect):
            if draw_body:
                draw_body(ui, (self._center.x, self._center.y), self._meter)
            else:
                half = self.body.size * self._meter / 2
                box = [self._center + self._turned(x, y / 2) * half for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
                shapes.polygon(ui.surface, ui.color(theme.LINE), box)
        two = scales.magnification > 1
        self._scale_bars(
            ui,
            {tr_in("the ground", "Along"): scales.along, tr_in("the ground", "Across"): scales.across}
            if two
            else {tr_in("of a drawing", "Scale"): scales.across},
        )
        arrows = self._arrows(ui, scales)
        for arrow in arrows:
            shapes.arrow(ui.surface, arrow.color, arrow.tail, arrow.tip, ui.px(_SHAFT), halo=theme.PAPER)
        if self.body.axis == "x":
            if not self.body.withheld:
                self._paint_sum_along(ui, scales.along)
        elif self.newtons.shows(self.body.net):
            tail = Vector2(self.rect.right - ui.px(16), self._center.y)
            tip = tail + self._turned(0, self.body.net) * scales.across
            shapes.arrow(ui.surface, theme.INK, tail, tip, ui.px(_SHAFT), dashed=True)
            arrows.append(_Arrow(tr("Net {force}", force=self.newtons.text(self.body.net)), theme.INK, tail, tip))
        shapes.circle(ui.surface, theme.INK, self._center, ui.px(6))
        shapes.circle(ui.surface, theme.GOLD, self._center, ui.px(4))
        for arrow in arrows:
            self._taken += _boxes_over(arrow, ui.px(14))
        for arrow in reversed(arrows):  # a label in a lane has only one good place, so it chooses first
            self._label(ui, arrow)

    def _drawn_forces(self, scales: Scales) -> Iterator[Force]:
        for force in self._forces:
            if scales.magnification > 1 and self.newtons.shows(force.y) and self.newtons.shows(force.x):
                # Translators: the part of a force at right angles to the ground, as in "Weight (across)".
                yield force._replace(label=tr("{force} (across)", force=force.label), x=0.0)
                # Translators: the part of a force along the ground.
                yield force._replace(label=tr("{force} (along)", force=force.label), y=0.0)
            else:
                yield force

    def _arrows(self, ui: Painter, scales: Scales) -> list[_Arrow]:
        """Those along the ground come last. Any that act level with the center start on its line, in lanes."""
        seats = sorted(force.seat for force in self.body.forces if force.kind == "player")
        spare = {way: _spare_lanes(len(seats)) for way in (True, False)}
        arrows: list[_Arrow] = []
        for force in sorted(self._drawn_forces(scales), key=self._is_along):
            tail = self._point(force)
            reach = self._turned(force.x, force.y) * (scales.along if self._is_along(force) else scales.across)
            if self._is_along(force) and not force.at[1]:
                own = force.kind == "player"
                lane = (len(seats) - 1) / 2 - seats.index(force.seat) if own else next(spare[force.x > 0])
                tail = self._center + self._turned(0, lane * lane_height(ui))
            else:
                aside = self._turned(0, -1) if self._is_along(force) else self._turned(force.y, -force.x).normalize()
                while any(_hides(other, tail, tail + reach, ui.px(_SHAFT)) for other in arrows):
                    tail += aside * lane_height(ui)
            size = self.newtons.text(math.hypot(force.x, force.y), signed=False)
            name = localized(force.label)
            label = tr("{name}: {value}", name=name, value=size) if name[-1].isdigit() else f"{name} {size}"
            arrows.append(_Arrow(label, force_color(force), tail, tail + reach))
        return arrows

    def _paint_sum_along(self, ui: Painter, scale: float) -> None:
        """From a strip of its own, so that it is not taken for one more force. On a slope it lies uphill."""
        net, unit = self.body.net, self._turned(1, 0)
        foot = Vector2(self.rect.centerx, self._sum_y)
        reach = unit * net * scale if self.newtons.shows(net) else Vector2()
        tail = foot - reach if reach.y > 1 else foot
        leftward = min(tail.x, tail.x + reach.x) < foot.x - 0.5
        if reach:
            tail = tail + Vector2(math.copysign(ui.px(40) * unit.y, -1 if leftward else 1), 0)  # clear of the weight
            shapes.arrow(ui.surface, theme.INK, tail, tail + reach, ui.px(_SHAFT), dashed=True)
            self._taken += _boxes_over(_Arrow("", theme.INK, tail, tail + reach), ui.px(14))
        anchor, gap = ("midleft", ui.px(8)) if leftward else ("midright", -ui.px(8))
        ui.text(tr("Net {force}", force=self.newtons.text(net)), (foot.x + gap, foot.y), TEXT, bold=True, anchor=anchor)

    def _label(self, ui: Painter, arrow: _Arrow) -> None:
        """Beyond or beside the arrow's head, or else in the nearest free place."""
        text, color, tail, tip = arrow
        size = TEXT if ui.text_size(text, TEXT, True)[0] < 0.45 * self.rect.width else TEXT / ui.style.text_scale
        level = abs(tip.x - tail.x) > abs(tip.y - tail.y)
        box, gap = Rect((0, 0), ui.text_size(text, size, True)), ui.px(11 if level else 15)
        rightward = tip.x >= tail.x if level else tip.x >= self._center.x - 1
        sides = ["midleft", "midright"] if rightward else ["midright", "midleft"]
        y = tip.y if level else tip.y + math.copysign(min(box.height / 2, abs(tail.y - tip.y)), tail.y - tip.y)
        for lines in _NEAREST_FIRST:
            for side in sides:
                end = tail if level and side != sides[0] else tip
                setattr(box, side, (end.x + (gap if side == "midleft" else -gap), y + lines * box.height))
                box.clamp_ip(self.rect)
                if box.collidelist(self._taken) < 0:
                    self._taken.append(ui.text(text, box.topleft, size, color, bold=True, halo=theme.PAPER))
                    return

    def _scale_bars(self, ui: Painter, bars: dict[str, float]) -> None:
        y, thick = self.rect.top, max(2, ui.px(2))
        for name, scale in bars.items():
            if not scale:
                continue
            newtons = round_up(ui.px(_LEAST_BAR) / scale)
            bar = Rect(self.rect.left, 0, round(newtons * scale), thick)
            text = tr("{name}: {value}", name=name, value=f"{tick_text(newtons)} N")
            box = ui.text(text, (bar.right + ui.px(8), y), theme.SMALL, theme.MUTED)
            bar.centery = box.centery
            shapes.fill(ui.surface, theme.INK, bar)
            for x in (bar.left, bar.right - thick):
                shapes.fill(ui.surface, theme.INK, (x, bar.y - thick, thick, 3 * thick))
            self._taken.append(box.union(bar))
            y = box.bottom + ui.px(2)


def _spare_lanes(players: int) -> Iterator[float]:
    """Lanes above the center line that no player has, the nearest first."""
    for lane in count((players + 1) / 2 if players else 0.0):
        yield from (-lane, lane) if lane else (lane,)


def _hides(arrow: _Arrow, tail: Vector2, tip: Vector2, thick: int) -> bool:
    """Whether an arrow from `tail` to `tip` would lie along part of this one."""
    length = arrow.tail.distance_to(arrow.tip)
    if length < 1:
        return False
    forward = (arrow.tip - arrow.tail) / length
    ends = [tail - arrow.tail, tip - arrow.tail]
    near, far = sorted(forward.dot(end) for end in ends)
    return all(abs(forward.cross(end)) < thick for end in ends) and min(far, length) - max(near, 0.0) > 0.5


def _boxes_over(arrow: _Arrow, thick: int) -> list[Rect]:
    """One is enough unless the arrow slants."""
    tail, tip = arrow.tail, arrow.tip
    if min(abs(tip.x - tail.x), abs(tip.y - tail.y)) < thick / 2:
        return [Rect(tail, (1, 1)).union(Rect(tip, (1, 1))).inflate(thick, thick)]
    return [Rect(tail.lerp(tip, n / 10), (0, 0)).inflate(thick, thick) for n in range(11)]
