"""The grip that turns the vehicle and changes its speed, drawn from the same bodies as the bench's diagram."""

from math import hypot

from crewcart.core.numbers import fixed
from crewcart.core.translation import tr
from crewcart.core.world import GRAVITY
from crewcart.sims.ugv.simulation import Ugv
from scenes.views.art import Point
from scenes.views.canvas import WorldCanvas
from scenes.views.gauges import Tags
from scenes.views.ugv.section import Side
from ui import shapes, theme
from ui.charts.force_style import FORCE_COLORS
from ui.painter import Painter

_SECTION_ARROW, _MAP_ARROW = 2.2, 5.5  # meters for a force equal to the weight
_GRIP = FORCE_COLORS["friction"]
_DOTS = 7


def cg_place(sim: Ugv, side: Side) -> Point:
    """In a cross-section, from the middle of the contacts."""
    now = sim.stability
    return now.cg.forward if side.from_side else -now.cg.left, now.cg_height


def paint_in_section(ui: Painter, tags: Tags, canvas: WorldCanvas, sim: Ugv, side: Side) -> None:
    """A dotted line runs from the center of gravity to the zero-moment point, where the grip acts."""
    body = next(each for each in sim.free_bodies() if each.key == side.name)
    grip = next(force for force in body.forces if force.kind == "friction")
    canvas, (x, y) = canvas.moved(*cg_place(sim, side)), grip.at
    for dot in range(1, _DOTS):
        canvas.disc(theme.PAPER, (x * dot / _DOTS, y * dot / _DOTS), 0.028)
        canvas.disc(theme.INK, (x * dot / _DOTS, y * dot / _DOTS), 0.016)
    for at, color in (((0.0, 0.0), theme.GOLD), ((x, y), _GRIP)):
        canvas.disc(theme.INK, at, 0.06)
        canvas.disc(color, at, 0.042)
    if abs(grip.x) < 0.5:
        return
    reach = grip.x / (sim.stability.mass * GRAVITY) * _SECTION_ARROW
    shapes.arrow(ui.surface, _GRIP, canvas.at(x, y), canvas.at(x + reach, y), ui.px(6), halo=theme.PAPER)
    tags.put(f"{tr(grip.label)} {fixed(abs(grip.x), 0)} N", tags.room.midbottom, _GRIP, "midbottom")


def paint_on_map(ui: Painter, vehicle: WorldCanvas, sim: Ugv) -> None:
    """Both parts of the grip as one arrow."""
    forward, left = (part / GRAVITY * _MAP_ARROW for part in sim.stability.acceleration)
    if hypot(forward, left) * vehicle.scale >= 1:
        shapes.arrow(ui.surface, _GRIP, vehicle.at(0, 0), vehicle.at(forward, left), ui.px(6), halo=theme.PAPER)
