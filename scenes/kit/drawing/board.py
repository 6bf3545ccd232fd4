"""The body with the pupil's arrows on it. A drag on an arrow moves its tip, and a drag elsewhere draws a new one."""

from dataclasses import dataclass
from functools import partial

from pygame import Rect, Vector2

from crewcart.bench.drawing.arrows import KIND_NAMES, LARGEST_SIZE, Arrow, ArrowKind, angle_between
from crewcart.bench.drawing.moment import Moment
from crewcart.core.numbers import trimmed
from crewcart.core.translation import localized, tr, tr_later
from scenes.kit.drawing.directions import direction_name, snapped
from scenes.state.sketch import Sketch
from ui import shapes, theme
from ui.charts.force_picture import BodyPainter
from ui.charts.force_style import FORCE_COLORS
from ui.painter import Control, Painter
from ui.theme import Color
from ui.widgets.controls import Text, caption
from ui.widgets.layout import Squeezed, Widget

_COLORS: dict[ArrowKind | None, Color] = {
    "weight": FORCE_COLORS["weight"],
    "normal": FORCE_COLORS["normal"],
    "friction": FORCE_COLORS["friction"],
    "push": FORCE_COLORS["applied"],
    "tension": FORCE_COLORS["spring"],
    "drag": FORCE_COLORS["resistance"],
}
_KEYS = tr_later(
    "A adds a force, and N goes to the next. "
    "K changes its kind, E what exerts it, D its direction, and S and W its size."
)
_BADGE, _LANE, _FINGER, _LEAST_DRAG = 12, 26, 24, 8


def arrow_name(number: int, arrow: Arrow) -> str:
    return f"{number} {tr(KIND_NAMES[arrow.kind]) if arrow.kind else '?'}"


def arrow_words(number: int, arrow: Arrow, moment: Moment) -> str:
    """For the ear, which needs each part named."""
    unchosen = tr("not chosen")
    return tr(
        "Arrow {number}. Kind: {kind}. Exerted by: {source}. Direction: {direction}. Size: {size}.",
        number=number,
        kind=KIND_NAMES[arrow.kind] if arrow.kind else unchosen,
        source=next((source.name for source in moment.sources if source.id == arrow.source), unchosen),
        direction=direction_name(arrow.direction, moment.slope),
        size=trimmed(arrow.size),
    )


def pointing(degrees: float) -> Vector2:
    """On the screen, where y is down."""
    return Vector2(1, 0).rotate(-degrees)


@dataclass
class _Drag:
    start: Vector2
    grip: Vector2 | None  # from the chosen arrow's reach to the pointer; None until a new arrow is begun
    moved: bool = False


class Board(Widget):
    def __init__(self, id: str, sketch: Sketch, moment: Moment, draw_body: BodyPainter) -> None:
        self.id, self.sketch, self.moment, self.draw_body = id, sketch, moment, draw_body

    def draw(self, ui: Painter, rect: Rect) -> None:
        ui.panel(rect, theme.PANEL, 10)
        room = rect.inflate(-ui.px(12), -ui.px(12))
        # The controls may have scrolled out of sight, so the chosen arrow is also spelled out here.
        words = (
            self._in_words(self.sketch.chosen) if self.sketch.drawing else tr("Drag out from the body to draw a force.")
        )
        footer = Squeezed(Text(words, theme.SMALL, theme.MUTED, align="center", fit=True), 420)
        line = Squeezed(caption("0"), 420).size(ui, room.width)[1]
        room.height -= line
        center = Vector2(room.center)
        longest = max(1, min(room.size) / 2 - 2 * ui.px(_BADGE))
        arrows = self._placed(ui, center, longest / LARGEST_SIZE)
        with ui.clipped(room):
            self.draw_body(ui, (center.x, center.y), 1.1 * longest / self.moment.body.size)
        with ui.clipped(rect):
            for index in sorted(range(len(arrows)), key=lambda index: index == self.sketch.chosen):
                color = _COLORS.get(self.sketch.drawing[index].kind, theme.INK)
                shapes.arrow(ui.surface, color, *arrows[index], ui.px(7), halo=theme.PAPER)
            shapes.circle(ui.surface, theme.INK, center, ui.px(5))
            self._label(ui, room, arrows)
        footer.draw(ui, Rect(room.x, room.bottom + line - footer.size(ui, room.width)[1], room.width, line))

        def drag(at: tuple[int, int], began: bool) -> None:
            point = Vector2(at) + rect.topleft
            if began:
                self._grab(ui, point, arrows)
            else:
                self._pull(ui, point, center, longest / LARGEST_SIZE)

        name = tr("Your forces on: {body}", body=self.moment.body.name)
        value = "; ".join(map(self._in_words, range(len(arrows))))
        keys = partial(tr, _KEYS)
        ui.add(Control(self.id, rect, "picture", name, value, drag=drag, focusable=False, shortcut="A", describe=keys))

    def _placed(self, ui: Painter, center: Vector2, unit: float) -> list[tuple[Vector2, Vector2]]:
        """Tails and tips. Arrows that point the same way stand side by side."""
        placed, drawing = [], self.sketch.drawing
        for index, arrow in enumerate(drawing):
            beside = sum(angle_between(arrow.direction, other.direction) < 4 for other in drawing[:index])
            lane = (beside + 1) // 2 * (1 if beside % 2 else -1)
            tail = center + pointing(arrow.direction % 180 + 90) * lane * ui.px(_LANE)
            placed.append((tail, tail + pointing(arrow.direction) * arrow.size * unit))
        return placed

    def _badge_at(self, ui: Painter, index: int, tip: Vector2) -> Vector2:
        return tip + pointing(self.sketch.drawing[index].direction) * ui.px(_BADGE + 2)

    def _label(self, ui: Painter, room: Rect, arrows: list[tuple[Vector2, Vector2]]) -> None:
        """A numbered handle at each tip, and the kind beside it where that covers nothing."""
        radius, size = ui.px(_BADGE), theme.SMALL / ui.style.text_scale
        lettering = min(theme.SMALL, 1.3 * size)
        spots = [self._badge_at(ui, index, tip) for index, (_, tip) in enumerate(arrows)]
        taken = [Rect(spot, (0, 0)).inflate(2 * radius, 2 * radius) for spot in spots]
        for index, (arrow, spot) in enumerate(zip(self.sketch.drawing, spots, strict=True)):
            color = _COLORS.get(arrow.kind, theme.INK)
            if index == self.sketch.chosen:
                shapes.circle(ui.surface, theme.GOLD, spot, radius + ui.px(4))
            shapes.circle(ui.surface, color, spot, radius)
            ui.text(str(index + 1), spot, size, theme.WHITE, bold=True, anchor="center")
            if not arrow.kind:
                continue
            text, gap = KIND_NAMES[arrow.kind], radius + ui.px(7)
            box = Rect((0, 0), ui.text_size(text, lettering, True))
            way = -1 if pointing(arrow.direction).x < -0.01 else 1
            for x, y in ((way, 0), (-way, 0), (0, -1), (0, 1)):
                box.center = round(spot.x + x * (gap + box.width / 2)), round(spot.y + y * (gap + box.height / 2))
                crosses = any(box.inflate(radius, radius).clipline(*ends) for ends in arrows)
                if room.inflate(0, radius).contains(box) and box.collidelist(taken) < 0 and not crosses:
                    taken.append(ui.text(text, box.topleft, lettering, color, bold=True, halo=theme.PAPER))
                    break

    def _grab(self, ui: Painter, point: Vector2, arrows: list[tuple[Vector2, Vector2]]) -> None:
        """Only by the head, so that a drag from the body always draws a new arrow."""
        misses = {
            index: point.distance_to(self._badge_at(ui, index, tip).lerp(tip, 0.3))
            for index, (_, tip) in enumerate(arrows)
        }
        nearest = min(misses, key=misses.__getitem__, default=None)
        grip = None
        if nearest is not None and misses[nearest] <= ui.px(_FINGER):
            self.sketch.choose(nearest)
            grip = point - (arrows[nearest][1] - arrows[nearest][0])
        ui.memory[self.id] = _Drag(point, grip)

    def _pull(self, ui: Painter, point: Vector2, center: Vector2, unit: float) -> None:
        held: _Drag | None = ui.memory.get(self.id)
        if held is None or not (held.moved or point.distance_to(held.start) >= ui.px(_LEAST_DRAG)):
            return
        if held.grip is None:
            if not self.sketch.has_room:
                return
            self.sketch.add(0)
            held.grip = center
        held.moved = True
        length, angle = (point - held.grip).as_polar()
        self.sketch.change(direction=snapped(-angle, self.moment.slope))
        self.sketch.resize(length / unit)

    def _in_words(self, index: int) -> str:
        arrow = self.sketch.drawing[index]
        source = next((localized(source.name) for source in self.moment.sources if source.id == arrow.source), "?")
        direction = direction_name(arrow.direction, self.moment.slope)
        return " · ".join((arrow_name(index + 1, arrow), source, direction, trimmed(arrow.size)))
