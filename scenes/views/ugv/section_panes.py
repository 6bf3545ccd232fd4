"""The two panes that show the cross-sections, with their angles and the guides for hand-leveling."""

from functools import partial
from math import sin

from pygame import Rect

from crewcart.core.translation import sentences, tr
from crewcart.sims.ugv import hands, struts
from crewcart.sims.ugv.simulation import Ugv
from scenes.views.canvas import WorldCanvas
from scenes.views.gauges import Tags
from scenes.views.ugv import art, force_marks, section
from scenes.views.ugv.instruments import channel_readings, spoken
from scenes.views.ugv.section import PITCH, ROLL, Side
from scenes.views.view import Frame
from ui import shapes, theme
from ui.draw import sprites
from ui.painter import Painter
from ui.widgets.controls import Text, caption
from ui.widgets.layout import Flow, Panel, Row, Sized, Widget

DIVIDER = 4  # design pixels between panes
_ANGLE_WIDTH = 52
_HEADING_PAD = (7, 3)


def paint_panes(ui: Painter, width: int, frame: Frame[Ugv], sim: Ugv, fall: float, roomy: bool) -> None:
    """One above the other, down the window's left side."""
    middle, line = frame.stage.centery, ui.px(DIVIDER)
    panes = Rect(0, 0, width, middle), Rect(0, middle, width, max(1, ui.surface.height - middle))
    for side, pane in zip((PITCH, ROLL), panes, strict=True):
        tags = Tags(ui, pane.inflate(0, -3 * line).move(-2 * line, 0).clip(frame.free))
        heading = _heading(sim, side, roomy)
        # Its room is kept under way too, when the angles go, so that the picture does not jump.
        taken = heading.size(ui, tags.room.width)[1] - 2 * ui.px(_HEADING_PAD[1])
        picture = pane.clip(frame.stage)
        picture.update(picture.x, picture.y + taken, picture.width, max(1, picture.height - taken))
        _paint_pane(ui, pane, picture, tags, sim, side, fall * (sim.stability.nearest_edge in side.edges))
        ui.depict(_name(side), pane, partial(_in_words, sim, side))
        tags.put_widget(_heading(sim, side, False) if frame.clear_view else heading, tags.room.topleft, "topleft")
    shapes.fill(ui.surface, theme.INK, (0, middle - line // 2, width, line))


def _paint_pane(ui: Painter, pane: Rect, picture: Rect, tags: Tags, sim: Ugv, side: Side, fall: float) -> None:
    """The scenery fills the pane, and the vehicle keeps to `picture`."""
    tall, wide = section.extent(sim, fall)
    scale = sprites.zoom_step(max(4.0, min(picture.height / tall, picture.width / wide)))
    # By hand, the players need to see the ground that is coming.
    x = picture.left + 1.35 * scale if side.from_side and sim.layout.by_hand else picture.centerx
    drop = fall * abs(sin(sim.stance.chassis.pitch if side.from_side else sim.stance.chassis.roll))  # it falls downhill
    canvas = WorldCanvas(ui, (x, picture.centery + section.MIDDLE * (1 - drop) * scale), scale)
    with ui.clipped(pane):
        section.paint_section(canvas, pane, sim, side, fall)
        if sim.layout.by_hand and not fall:
            _paint_guides(canvas, sim, side)
        if not sim.layout.by_hand:  # there it runs straight and steady, and the guides need the room
            force_marks.paint_in_section(ui, tags, canvas, sim, side)


def _name(side: Side) -> str:
    return tr("Pitch, front →") if side.from_side else tr("Roll, from behind")


def _in_words(sim: Ugv, side: Side) -> str:
    return sentences(*spoken(channel_readings(sim, f"platform_{side.name}", f"chassis_{side.name}")))


def _heading(sim: Ugv, side: Side, with_angles: bool) -> Widget:
    parts = {"platform": tr("platform"), "chassis": tr("chassis")} if with_angles else {}
    readings = channel_readings(sim, *(f"{part}_{side.name}" for part in parts))
    angles = [
        Row(caption(part), Sized(Text(reading.value, theme.SMALL, bold=True), _ANGLE_WIDTH), gap=4)
        for part, reading in zip(parts.values(), readings, strict=True)
    ]
    name = Text(_name(side), theme.SMALL, bold=True)
    return Panel(Flow(name, *angles, gap=6), theme.PAPER, pad=_HEADING_PAD, radius=9)


def _paint_guides(canvas: WorldCanvas, sim: Ugv, side: Side) -> None:
    """Each strut's owner, and a mark where its top would be level."""
    bases, wanted = section.points(sim, side, sim.stance.bases), struts.targets(sim.stance.chassis, "exact")
    for (x, y), length, seat in zip(bases, wanted, hands.owners(sim.players), strict=True):
        canvas.moved(x, y + length).stamp(art.LEVEL_MARK)
        if sim.players > 1:
            at = canvas.at(x, y)
            shapes.circle(canvas.surface, theme.WHITE, at, 0.11 * canvas.scale)
            shapes.seat_shape(canvas.surface, theme.SEAT_COLORS[seat], seat, at, 0.07 * canvas.scale)
