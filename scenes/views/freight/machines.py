"""Gates, drawbridges, hoists, chutes and low beams, with the levers and ropes that work them."""

import math

from crewcart.sims.freight.course import CHUTE_HEIGHT, GATE_HEIGHT, PIT_DEPTH, UPSTAIRS, Course, Machine
from crewcart.sims.freight.machines import is_shut
from crewcart.sims.freight.state import MachineState, State
from scenes.views.art import Point
from scenes.views.canvas import WorldCanvas, turned
from scenes.views.cart import palette, pictures
from scenes.views.cart.palette import Palette
from scenes.views.freight import props
from ui import theme

HOIST_HEIGHT = 4.3
_SHUTTER = 1.08
_TOWER = 6.6
_MOAT_DEPTH = 2.0
_ROPE, _CRANE, _WATER, _FOAM = map(theme.rgb, ("#E8C98A", "#E3A21A", "#3D9BD1", "#CDEFFF"))


def draw_machines(canvas: WorldCanvas, course: Course, state: State, colors: Palette, clock: float) -> None:
    """After the ground, into which some of them cut."""
    for x, y in course.beams:
        if canvas.sees(x):
            canvas.posts(theme.INK, (x - 0.15, x + 0.15), y + 1, course.track.height(x) + UPSTAIRS - 0.2, 0.06)
            canvas.stamp(props.BEAM, (x, y))
    for machine, now in zip(course.machines, state.machines, strict=True):
        if not canvas.sees(machine.x, margin=9):
            continue
        if machine.kind == "drawbridge":
            _draw_drawbridge(canvas, course, state, machine, now, colors, clock)
        elif machine.kind == "hoist":
            _draw_hoist(canvas, course, state, machine, now)
        elif machine.kind == "chutes":
            top = machine.y + UPSTAIRS + CHUTE_HEIGHT + 1.2
            canvas.posts(colors.steel, (machine.x - 5.7, machine.x + 5.7), machine.y + UPSTAIRS, top, 0.15)
            canvas.beam(colors.deck, machine.x - 5.9, machine.x + 5.9, top, 0.24)
        else:
            _draw_gate(canvas, course, state, machine, now, colors)


def draw_chutes(canvas: WorldCanvas, course: Course, clock: float, state: State) -> None:
    """In front of what they hold. They rattle once the bell has rung."""
    for machine, now in zip(course.machines, state.machines, strict=True):
        for item in machine.items if machine.kind == "chutes" and canvas.sees(machine.x, margin=7) else ():
            _, _, x, y = course.pieces[item]
            canvas.stamp(props.CHUTE, (x + 0.03 * math.sin(clock * 45) * (now.ticks > 0), y))


def _rope(canvas: WorldCanvas, start: Point, end: Point) -> None:
    canvas.line(theme.INK, start, end, 0.075)
    canvas.line(_ROPE, start, end, 0.035)


def _girder(canvas: WorldCanvas, start: Point, end: Point) -> None:
    canvas.line(theme.INK, start, end, 0.22, caps=True)
    canvas.line(_CRANE, start, end, 0.14, caps=True)


def _draw_pulls(canvas: WorldCanvas, course: Course, state: State, machine: Machine, top: float) -> None:
    """A ring on a rope for each player. It hangs where the hands of a hauling player are."""
    for index in machine.posts:
        post = course.posts[index]
        x, y = post.x + 0.38, post.y + (1.4 if state.holder_of("post", index) else 1.75)
        _rope(canvas, (x, top), (x, y + 0.12))
        canvas.stamp(props.RING, (x, y))


def _draw_gate(
    canvas: WorldCanvas, course: Course, state: State, machine: Machine, now: MachineState, colors: Palette
) -> None:
    """It rolls up into its head."""
    x, ground = machine.x, machine.y
    top = ground + GATE_HEIGHT - 0.4
    canvas.posts(colors.steel, (x - 0.08, x + 0.58), ground, top, 0.12)
    for index in machine.posts:
        post, held = course.posts[index], state.holder_of("post", index)
        _rope(canvas, (post.x + 0.55, post.y + 0.2), (x, top + 0.2))
        canvas.stamp(pictures.LEVER_ARM, (post.x + 0.55, post.y + 0.3), 12 if held else -36)
        canvas.stamp(pictures.LEVER_BASE, (post.x + 0.55, post.y))
    bottom = ground + now.progress * (GATE_HEIGHT - 1)
    above = canvas.area.copy()
    above.height = max(0, canvas.pixel(x, top + 0.2)[1] - above.top)
    with canvas.ui.clipped(canvas.area.move(0, above.height)):
        for slat in range(math.ceil((top - bottom) / _SHUTTER)):
            canvas.stamp(props.SHUTTER, (x, bottom + slat * _SHUTTER))
    canvas.stamp(props.GATE_HEAD, (x, top))
    shut = is_shut(machine, now)
    canvas.disc(palette.CLOSED_GLOW if shut else palette.OPEN_GLOW, (x + 0.25, top + 0.26), 0.13)
    if shut:
        canvas.stamp(props.STOP, (x + 0.25, bottom + 1.6))


def _draw_drawbridge(
    canvas: WorldCanvas,
    course: Course,
    state: State,
    machine: Machine,
    now: MachineState,
    colors: Palette,
    clock: float,
) -> None:
    x, ground, end = machine.x, machine.y, machine.x + machine.span
    canvas.box(theme.mix(colors.ground, theme.BLACK, 0.4), x, ground - _MOAT_DEPTH, end, ground + 0.02)
    canvas.stamp(props.SHARK, (x + machine.span * (0.5 + 0.33 * math.sin(clock * 0.8)), ground - 0.8),
                 facing=-1 if math.cos(clock * 0.8) > 0 else 1)  # fmt: skip
    canvas.box(_WATER, x, ground - _MOAT_DEPTH, end, ground - 0.8)
    canvas.beam(_FOAM, x, end, ground - 0.77, 0.06)
    top, degrees = ground + _TOWER, 88 * (1 - now.progress)
    first = min(course.posts[index].x for index in machine.posts)
    _draw_pulls(canvas, course, state, machine, top)
    _girder(canvas, (x - 0.6, ground), (x - 0.6, top))
    _girder(canvas, (first, top), (x - 0.3, top))
    _rope(canvas, (x - 0.4, top), turned((machine.span - 0.2, 0), degrees, (x, ground)))
    canvas.stamp(props.PULLEY, (x - 0.5, top), round(now.progress * 36) * 15 % 90)
    canvas.stamp(props.bridge(machine.span), (x, ground), degrees, step=2)


def _draw_hoist(canvas: WorldCanvas, course: Course, state: State, machine: Machine, now: MachineState) -> None:
    x, ground, top = machine.x, machine.y, machine.y + HOIST_HEIGHT
    canvas.box(theme.INK, x - 0.75, ground - PIT_DEPTH - 0.2, x + 0.75, ground - 0.09)
    canvas.box(theme.rgb("#8796A8"), x - 0.68, ground - PIT_DEPTH - 0.13, x + 0.68, ground - 0.09)
    first = min(course.posts[index].x for index in machine.posts)
    _draw_pulls(canvas, course, state, machine, top)
    _girder(canvas, (x + 1.1, ground), (x + 1.1, top))
    _girder(canvas, (x + 1.1, top - 0.9), (x + 0.3, top))
    _girder(canvas, (first, top), (x + 1.3, top))
    floor = ground - PIT_DEPTH * (1 - now.progress)
    hook = floor + course.cargo[machine.items[0]].height + 0.6
    _rope(canvas, (x, top), (x, hook))
    for side in (-1, 1):
        _rope(canvas, (x, hook), (x + side * 0.56, floor))
    canvas.beam(_CRANE, x - 0.6, x + 0.6, floor, 0.1)
    canvas.stamp(props.PULLEY, (x - 0.18, top - 0.1), round(now.progress * 36) * 15 % 90)
