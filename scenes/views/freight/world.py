"""One picture of a route, from back to front, without its labels."""

import math
from dataclasses import replace

from pygame import Rect

from crewcart.sims.freight.cargo import HOOK_HEIGHT, HOOKS, WHEEL_RADIUS
from crewcart.sims.freight.course import DOCK_HALF_WIDTH, Course
from crewcart.sims.freight.state import State
from scenes.views.canvas import WorldCanvas, turned
from scenes.views.cart import palette, pictures
from scenes.views.cart.backdrops import draw_backdrop
from scenes.views.cart.palette import palette_for
from scenes.views.cart.structures import draw_structures
from scenes.views.cart.track import band, draw_ground, draw_masonry
from scenes.views.freight import props
from scenes.views.freight.cast import Cast
from scenes.views.freight.machines import draw_chutes, draw_machines
from scenes.views.freight.poses import Elbows, Poses
from ui import theme

_ICE, _FROST, _MUD, _CLOD, _STEEL = map(theme.rgb, ("#A8E4FA", "#FFFFFF", "#6B4423", "#94663A", "#DCE3EA"))
_HANDLE_END = 0.2  # beyond the bed


def draw_yard(
    canvas: WorldCanvas, course: Course, state: State, horizon: int, clock: float, pan: float, scale: float = 0.0
) -> None:
    """All that stays in its place. The sky ends at the pixel row `horizon`; `pan` and `scale` are the backdrop's."""
    ui, area, height = canvas.ui, canvas.area, course.track.height
    colors = palette_for(ui, course.backdrop)
    draw_backdrop(ui, Rect(area.topleft, (area.width, horizon + 2 - area.top)), course.backdrop, pan, clock, scale)
    if canvas.sees(course.dock, margin=5) and not ui.style.high_contrast:
        canvas.stamp(pictures.WAREHOUSE, (course.dock, height(course.dock)))
    for number, x in enumerate(course.checkpoints):
        if canvas.sees(x):
            color = palette.OPEN if number < state.next_checkpoint else theme.PAPER
            canvas.moved(x, height(x), zoom=0.7).stamp(pictures.flag(color, math.floor(clock * 5) % 3))
    draw_structures(canvas, replace(course, signs=[]), course.track, colors)  # its signs are captions
    draw_ground(canvas, course.track, colors)
    draw_masonry(canvas, horizon + canvas.px(0.26), colors)
    for kind, start, end in course.strips:
        if canvas.sees(start, end):
            _draw_strip(canvas, course, kind, start, end)
    _draw_dock(canvas, course, state, clock)
    for side, x in zip((-1, 1), course.bumpers, strict=True):
        if canvas.sees(x):
            canvas.stamp(pictures.BUMPER, (x, height(x)), facing=side)
    draw_machines(canvas, course, state, colors, clock)


def _draw_strip(canvas: WorldCanvas, course: Course, kind: str, start: float, end: float) -> None:
    """Ice has icicles and mud has lumps, so that they differ without color."""
    ground = course.track.height(start)
    band(canvas, course.track, _ICE if kind == "ice" else _MUD, start, end, 0.04, -0.3)
    for x in canvas.every(0.7, start + 0.25, end - 0.25):
        size = 0.5 + 0.5 * abs(math.sin(x * 12.9))
        if kind == "ice":
            canvas.shape(_ICE, ((x - 0.16, ground - 0.28), (x + 0.16, ground - 0.28), (x, ground - 0.3 - 0.45 * size)))
            canvas.line(_FROST, (x - 0.1, ground - 0.2), (x + 0.12, ground - 0.04), 0.04)
        else:
            canvas.disc(_MUD, (x, ground - 0.06), 0.24 * size)
            canvas.disc(_CLOD, (x + 0.2, ground - 0.14), 0.08 * size)


def _draw_dock(canvas: WorldCanvas, course: Course, state: State, clock: float) -> None:
    """The bay is as long as the places at which the whole cart counts as docked."""
    reach = DOCK_HALF_WIDTH + course.half_length
    if not canvas.sees(course.dock, margin=reach + 2):
        return
    start, end, ground = course.dock - reach, course.dock + reach, course.track.height(course.dock)
    color = palette.OPEN if abs(state.cart.x - course.dock) <= DOCK_HALF_WIDTH else theme.GOLD
    canvas.box(theme.INK, start - 0.04, ground - 0.34, end + 0.04, ground)
    canvas.box(color, start, ground - 0.3, end, ground - 0.03)
    canvas.posts(theme.INK, canvas.every(0.6, start + 0.3, end - 0.3), ground - 0.3, ground - 0.03, 0.16)
    for x in (start, end):
        canvas.stamp(pictures.flag(color, math.floor(clock * 5) % 3), (x, ground))


def draw_flatbed(canvas: WorldCanvas, course: Course, state: State, poses: Poses) -> None:
    x, y, degrees = poses.cart
    if hung := sum(cargo.hangs for cargo in course.cargo):
        hooks = HOOKS if course.crew else [item.hook or 0.0 for item in state.items[:hung]]
        ends = (min(hooks) - 0.2, max(hooks) + 0.2) if course.crew else (-1.4, 0.2)
        mast = 0.0 if course.crew else -1.2
        for color, width in ((theme.INK, 0.14), (_STEEL, 0.07)):
            canvas.line(color, poses.on_bed(mast, 0), poses.on_bed(mast, HOOK_HEIGHT), width)
            canvas.line(color, poses.on_bed(ends[0], HOOK_HEIGHT), poses.on_bed(ends[1], HOOK_HEIGHT), width, caps=True)
    for item, spot in zip(state.items, poses.items, strict=True):
        if item.hook is not None:
            canvas.line(theme.INK, poses.on_bed(item.hook, HOOK_HEIGHT), spot[:2], 0.04)
    for side in (-1, 1) if course.crew else ():
        foot, bend = (
            poses.on_bed(side * (course.half_length - 0.1), -0.2),
            poses.on_bed(side * (course.half_length + 0.08), -0.1),
        )
        grip = poses.on_bed(side * (course.half_length + _HANDLE_END), 0.12)
        canvas.limb(foot, bend, grip, (theme.INK, 0.12), (_STEEL, 0.055))
        canvas.disc(theme.INK, grip, 0.09)
    canvas.stamp(props.flatbed(course.half_length), (x, y), degrees)
    spin, wheel = -math.degrees(x / WHEEL_RADIUS) % 90 // 5 * 5, WHEEL_RADIUS / pictures.WHEEL_RADIUS
    for side in (-1, 1):
        axle = turned((side * (course.half_length - 0.4), 0), degrees, (x, y))
        canvas.moved(*axle, zoom=wheel).stamp(pictures.WHEEL, (0, 0), spin)
        if state.cart.brake:
            canvas.stamp(props.BRAKE_SHOE, axle, facing=side)


def draw_movers(canvas: WorldCanvas, course: Course, state: State, poses: Poses, cast: Cast) -> None:
    """The crew are in front of the load, so that no pile hides them. Fallen items lie in front of the cart."""

    def items(*places: str) -> None:
        for index, item in enumerate(state.items):
            if item.place in places:
                cast.draw_item(canvas, state, index, poses.items[index])

    def players(*, riding: bool) -> None:
        for player in sorted(state.players, key=lambda player: player.job == "free"):
            if player.riding == riding:
                cast.draw_player(canvas, state, player, poses.players[player.seat - 1])

    items("stowed")
    draw_chutes(canvas, course, cast.clock, state)
    draw_flatbed(canvas, course, state, poses)
    items("aboard")
    players(riding=True)
    items("waiting", "down", "broken", "carried")
    players(riding=False)
    items("flying")


def draw_still(canvas: WorldCanvas, course: Course, state: State, cast: Cast | None = None) -> None:
    """The whole picture of one state, filling the canvas."""
    cast = cast or Cast(course, state)
    lowest = min(map(course.track.height, (canvas.left, canvas.right)))
    draw_yard(canvas, course, state, canvas.pixel(0, lowest)[1], cast.clock, 0.0, canvas.scale / 72)
    draw_movers(canvas, course, state, Elbows().arranged(course, state, Poses.of(state), 0.0), cast)
