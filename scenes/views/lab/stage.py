"""The lab's track and cart, for `play lab` and for the classroom's trials."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from pygame import Rect

from crewcart.core.numbers import trimmed
from crewcart.core.translation import tr
from crewcart.core.world import TICK_RATE
from crewcart.sims.cart.lab import Lab
from crewcart.yard.parts import CART_HEIGHT
from crewcart.yard.track import Surface, Track
from scenes.views.canvas import WorldCanvas
from scenes.views.cart.arrows import force_card, force_lines
from scenes.views.cart.backdrops import draw_backdrop
from scenes.views.cart.cart import draw_cart
from scenes.views.cart.palette import palette_for
from scenes.views.cart.track import draw_ground, draw_ruler, ruler_height
from ui import shapes, theme
from ui.charts.graph_plot import marker
from ui.painter import Painter
from ui.theme import Color

BACKDROP = "harbor"
_LONGEST_ARROW = 110
_STEEPEST = 80  # degrees; beyond this the ruler below would have no length
TRAIL_TICKS = TICK_RATE // 4


class Shot(NamedTuple):
    """The place on the track at `center` is drawn at the pixel `at`, with `scale` pixels a meter."""

    center: float
    at: tuple[int, int]
    scale: float


class Rival(NamedTuple):
    """An earlier trial's cart at the same time on the clock."""

    x: float
    marker: int
    color: Color


class _Incline(Surface):
    """The cart's pictures take x as horizontal. Rising by the tangent then draws the slope at its true angle."""

    @cached_property
    def sin(self) -> float:
        return math.tan(math.radians(self.slope))


def _incline(sim: Lab) -> _Incline:
    return _Incline(max(-_STEEPEST, min(_STEEPEST, sim.surface.slope)), sim.surface.mu_s)


def draw_scene(
    ui: Painter, rect: Rect, sim: Lab, x: float, shot: Shot, rivals: Sequence[Rival] = (), *, labeled: bool = True
) -> tuple[WorldCanvas, Rect]:
    """Call it clipped to `rect`. Returns the canvas, and the cart's place on screen."""
    incline, palette = _incline(sim), palette_for(ui, BACKDROP)
    track, x, center = Track((incline,)), x * incline.cos, shot.center * incline.cos
    x0, y0 = shot.at[0] - center * shot.scale, shot.at[1] + track.height(center) * shot.scale
    canvas = WorldCanvas(ui, (x0, y0), shot.scale)
    horizon = rect.bottom if sim.surface.slope else shot.at[1]
    sky = Rect(rect.x, rect.y, rect.width, horizon - rect.y)
    draw_backdrop(ui, sky, BACKDROP, shot.center, scale=min(ui.style.scale, sky.height / 420))
    draw_ground(canvas, track, palette)
    if labeled:
        top = shot.at[1]
        if sim.surface.slope:  # the ruler cannot follow the rail, so it gets a level strip of its own
            top = min(rect.bottom - ruler_height(ui), top + ui.px(60))
            shapes.fill(ui.surface, palette.ground, (rect.x, top + ui.px(12), rect.width, rect.bottom - top))
        draw_ruler(
            WorldCanvas(ui, (x0, y0), shot.scale * incline.cos),
            Rect(rect.x, top, rect.width, ruler_height(ui)),
            palette,
        )
    for rival in rivals:
        if canvas.sees(rival.x * incline.cos):
            above = draw_cart(canvas, track, rival.x * incline.cos, alpha=110).midtop
            shapes.circle(ui.surface, theme.WHITE, above, ui.px(10))
            marker(ui.surface, rival.color, rival.marker, above, ui.px(6))
    label = "? kg" if sim.mystery else f"{trimmed(sim.state.cart.mass, 2)} kg"
    cart = draw_cart(canvas, track, x, label if labeled else "")
    cart.top = canvas.pixel(x, track.height(x) + CART_HEIGHT)[1]
    return canvas, cart


def draw_forces(ui: Painter, room: Rect, sim: Lab, cart: Rect, largest: float) -> None:
    """The card of forces over the cart. A force of `largest` newtons gets the longest arrow."""
    body = sim.free_bodies()[0]
    reach = max(largest, abs(body.net), *(abs(force.x) for force in body.forces), 1e-6)
    card = force_card(ui, body, _LONGEST_ARROW / reach)
    place = card.image.get_rect(left=cart.centerx - card.axis, bottom=cart.top - ui.px(8))
    room = room.inflate(-ui.px(8), -ui.px(8))
    if place.top < room.top:  # no headroom, so it stands beside the cart
        place.left = cart.right + ui.px(12)
        if place.right > room.right:
            place.right = cart.left - ui.px(12)
    ui.surface.blit(card.image, place.clamp(room))
    ui.depict(
        tr("Forces along the track"), place.clamp(room), items=lambda: [line.text for line in force_lines(body, False)]
    )


def draw_trail(canvas: WorldCanvas, sim: Lab, places: Sequence[float], color: Color) -> None:
    """Dots left at equal times, as a ticker timer leaves them: the gaps grow while the cart speeds up."""
    ui, incline = canvas.ui, _incline(sim)
    for place in places:
        if canvas.sees(x := place * incline.cos):
            across, down = canvas.pixel(x, x * incline.sin)
            shapes.circle(ui.surface, theme.WHITE, (across, down + ui.px(7)), ui.px(5))
            shapes.circle(ui.surface, color, (across, down + ui.px(7)), ui.px(3.5))
