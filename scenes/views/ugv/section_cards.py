"""The two cards that hold the cross-sections, with their angles and the guides for hand-leveling."""

from functools import partial
from math import sin

from pygame import Rect

from crewcart.sims.ugv import hands, struts
from crewcart.sims.ugv.simulation import Ugv
from scenes.views.gauges import Tags
from scenes.views.pen import Pen
from scenes.views.ugv import art, force_marks, section
from scenes.views.ugv.instruments import channel_readings
from scenes.views.ugv.section import PITCH, ROLL, Side
from ui import shapes, theme
from ui.draw import sprites
from ui.painter import Painter
from ui.widgets.layout import Canvas, Panel


def paint_cards(ui: Painter, room: Rect, sim: Ugv, fall: float, labeled: bool) -> None:
    """One above the other."""
    height = max(1, (room.height - ui.px(8)) // 2)
    for side, top in ((PITCH, room.top), (ROLL, room.bottom - height)):
        paint = partial(_paint_card, sim, side, fall * (sim.stability.nearest_edge in side.edges), labeled)
        section_card = Panel(Canvas(paint), theme.PAPER, pad=10, radius=10)
        section_card.draw(ui, Rect(room.x, top, room.width, height))


def _paint_card(sim: Ugv, side: Side, fall: float, labeled: bool, ui: Painter, rect: Rect) -> None:
    head = Rect(rect.topleft, (rect.width, ui.text_size("0", theme.SMALL)[1] + ui.px(3)))
    _paint_heading(sim, side, labeled, ui, head)
    picture = Rect(head.bottomleft, (rect.width, max(1, rect.height - head.height)))
    tall, wide = section.extent(sim, fall)
    scale = sprites.zoom_step(max(4.0, min(picture.height / tall, picture.width / wide)))
    # By hand, the players need to see the ground that is coming.
    x = picture.left + 1.35 * scale if side.from_side and sim.layout.by_hand else picture.centerx
    drop = fall * abs(sin(sim.stance.chassis.pitch if side.from_side else sim.stance.chassis.roll))  # it falls downhill
    pen = Pen(ui.surface, (x, picture.centery + section.MIDDLE * (1 - drop) * scale), scale)
    with ui.clipped(picture):
        section.paint_section(pen, picture, sim, side, fall)
        if sim.layout.by_hand and not fall:
            _paint_guides(pen, sim, side)
        if not sim.layout.by_hand:  # there it runs straight and steady, and the guides need the room
            force_marks.paint_in_section(ui, Tags(ui, picture.inflate(-2, -ui.px(4))), pen, sim, side)
    if labeled:
        looking = "Front →" if side.from_side else "From behind"
        ui.text(looking, picture.move(-ui.px(6), ui.px(3)).topright, theme.SMALL, anchor="topright")


def _paint_heading(sim: Ugv, side: Side, with_angles: bool, ui: Painter, rect: Rect) -> None:
    ui.text(side.name.capitalize(), rect.topleft, theme.SMALL, bold=True)
    if not with_angles:
        return
    right, parts = rect.right, ("chassis", "platform")
    for part, reading in zip(parts, channel_readings(sim, *(f"{part}_{side.name}" for part in parts)), strict=True):
        right -= ui.text_size("+00.0°", theme.SMALL, True)[0]
        ui.text(reading.value, (right, rect.y), theme.SMALL, bold=True)
        right = ui.text(part, (right - ui.px(4), rect.y), theme.SMALL, theme.MUTED, anchor="topright").left - ui.px(8)


def _paint_guides(pen: Pen, sim: Ugv, side: Side) -> None:
    """Each strut's owner, and a mark where its top would be level."""
    bases, wanted = section.points(sim, side, sim.stance.bases), struts.targets(sim.stance.chassis, "exact")
    for (x, y), length, seat in zip(bases, wanted, hands.owners(sim.players), strict=True):
        pen.moved(x, y + length).stamp(art.LEVEL_MARK)
        if sim.players > 1:
            at = pen.at(x, y)
            shapes.circle(pen.surface, theme.WHITE, at, 0.11 * pen.scale)
            shapes.seat_shape(pen.surface, theme.SEAT_COLORS[seat], seat, at, 0.07 * pen.scale)
