"""The real body and its ghost in two lanes, each leaving a dot at equal times."""

from pygame import SRCALPHA, Rect, Surface, Vector2

from crewcart.bench.drawing.ghost import Path, Race
from crewcart.core.numbers import trimmed
from crewcart.core.translation import tr
from scenes.kit.drawing.board import pointing
from ui import shapes, theme
from ui.charts.force_picture import BodyPainter
from ui.painter import Control, Painter
from ui.widgets.layout import Widget

_DOTS = 8
_LEAST_METERS = 0.5  # so that a solver's jitter is not magnified into motion
_GHOST_ALPHA = 150


def race_caption(race: Race) -> str:
    if not race.to_scale:
        return tr("Answers are hidden, so this is a sketch: it shows only which way each one accelerates.")
    return tr("Each keeps its forces for {seconds} s. The dots mark equal times.", seconds=trimmed(race.seconds, 2))


def race_outcome(race: Race) -> str:
    ends = Vector2(race.real.at(race.seconds)), Vector2(race.ghost.at(race.seconds))
    apart = (ends[1] - ends[0]).rotate(race.slope)
    if apart.length() <= 0.02 * max(_LEAST_METERS, ends[0].length()):
        return tr("The ghost keeps beside the real one.")
    if abs(apart.y) > abs(apart.x):
        return tr("The ghost ends up higher.") if apart.y > 0 else tr("The ghost ends up lower.")
    return tr("The ghost ends up further right.") if apart.x > 0 else tr("The ghost ends up further left.")


class RacePicture(Widget):
    """`length` is the body's, in meters. It is drawn at one size however far it goes."""

    def __init__(self, id: str, race: Race, progress: float, length: float, draw_body: BodyPainter) -> None:
        self.id, self.race, self.progress, self.length, self.draw_body = id, race, progress, length, draw_body

    def _offset(self, path: Path, share: float) -> Vector2:
        along, across = path.at(share * self.race.seconds)
        return pointing(self.race.slope) * along + pointing(self.race.slope + 90) * across

    def draw(self, ui: Painter, rect: Rect) -> None:
        race, half = self.race, (rect.height - ui.px(6)) // 2
        top = Rect(rect.topleft, (rect.width, half))
        lanes = ((top, race.real, tr("The real one")), (top.move(0, rect.height - half), race.ghost, tr("Your ghost")))
        body = max(1.0, min(0.2 * rect.width, 0.5 * half))
        points = [self._offset(path, dot / _DOTS) for _, path, _ in lanes for dot in range(_DOTS + 1)]
        low, high = (Vector2(pick(p.x for p in points), pick(p.y for p in points)) for pick in (min, max))
        room = rect.width - 1.6 * body, half - 1.1 * body
        scale = min(
            max(1.0, room[axis]) / max(high[axis] - low[axis], _LEAST_METERS / (1 + 3 * axis)) for axis in (0, 1)
        )
        for lane, path, name in lanes:
            ui.panel(lane, theme.PANEL, 10)
            start = Vector2(lane.center) - (low + high) / 2 * scale
            color = theme.PURPLE if path is race.ghost else theme.INK
            with ui.clipped(lane.inflate(-ui.px(8), -ui.px(4))):
                self._paint_body(ui, start + self._offset(path, self.progress) * scale, body, path is race.ghost)
                reach = pointing(race.slope) * 2 * rect.width
                shapes.line(ui.surface, ui.color(theme.EDGE), start - reach, start + reach)
                shapes.circle(ui.surface, color, start, ui.px(9), width=max(1, ui.px(2)))
                for dot in range(int(self.progress * _DOTS) + 1):
                    shapes.circle(ui.surface, color, start + self._offset(path, dot / _DOTS) * scale, ui.px(4))
            ui.text(
                name,
                Vector2(lane.topleft) + Vector2(ui.px(10), ui.px(4)),
                theme.SMALL,
                color,
                bold=True,
                halo=theme.PAPER,
            )
        outcome = race_outcome(race) if self.progress >= 1 else ""
        ui.add(
            Control(
                self.id, rect, "picture", tr("The real body and your ghost"), outcome, focusable=False, shortcut="G"
            )
        )

    def _paint_body(self, ui: Painter, at: Vector2, pixels: float, ghost: bool) -> None:
        """On a layer of its own, since a view may paint over all that it is given."""
        layer = Painter(Surface((round(1.6 * pixels),) * 2, SRCALPHA), ui.style)
        layer.surface.fill(ui.color(theme.PANEL))
        self.draw_body(layer, layer.surface.get_rect().center, pixels / self.length)
        if ghost:
            layer.surface.set_alpha(_GHOST_ALPHA)
        ui.surface.blit(layer.surface, layer.surface.get_rect(center=at))
        if ghost:
            shapes.circle(ui.surface, theme.PURPLE, at, 0.62 * pixels, alpha=36)
