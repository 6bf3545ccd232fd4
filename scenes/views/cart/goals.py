"""What the crew aims for and must avoid: docks, beam gates and the lines of a tug of war."""

import math
from collections.abc import Sequence

from crewcart.sims.cart import facts
from crewcart.sims.cart.facts import DockStatus
from crewcart.sims.cart.goals import docks_of
from crewcart.sims.cart.mission import Mission
from crewcart.sims.cart.parts import Dock, Gate
from scenes.views.canvas import WorldCanvas
from scenes.views.cart import palette, pictures
from scenes.views.cart.track import band
from ui import theme
from ui.theme import Color

_GATE_HEIGHT = 4.5
_DOCK_POSTS = 1.95
_DOCK_LIGHT = theme.rgb("#FFE08A")


def is_done(sim: Mission, dock: Dock) -> bool:
    """Whether it has been visited and left behind."""
    if not sim.state.docks_done[dock.cart - 1]:
        return False
    docks = docks_of(sim.layout, dock.cart - 1)
    index = next(index for index, each in enumerate(docks) if each is dock)
    return index < min(sim.state.docks_done[dock.cart - 1], len(docks) - 1)


def gate_top(sim: Mission, gate: Gate) -> float:
    return sim.track.height(gate.x) + _GATE_HEIGHT


def draw_depots(canvas: WorldCanvas, sim: Mission) -> None:
    """Only at a lone cart's docks: a course with two carts is crowded enough."""
    for dock in sim.layout.docks if len(sim.layout.carts) == 1 else ():
        if not dock.turn and canvas.sees(dock.x, margin=3) and not canvas.ui.style.high_contrast:
            canvas.stamp(pictures.WAREHOUSE, (dock.x, min(sim.track.height(dock.x + side) for side in (-2, 2))))


def draw_docks(canvas: WorldCanvas, sim: Mission, statuses: Sequence[DockStatus | None], clock: float) -> None:
    """The lit slot is exactly as wide as the place where the cart's center must stop."""
    for dock in sim.layout.docks:
        if not canvas.sees(dock.x, margin=2 + dock.half_width):
            continue
        status = statuses[dock.cart - 1] if sim.next_dock(dock.cart - 1) is dock else None
        color = palette.OPEN if is_done(sim, dock) or (status and status.in_place) else theme.GOLD
        start, end, ground = dock.x - dock.half_width, dock.x + dock.half_width, sim.track.height(dock.x)
        if status:
            light = palette.OPEN_GLOW if status.in_place else _DOCK_LIGHT
            canvas.box(light, start, ground - 0.1, end, ground + _DOCK_POSTS)
            if status.progress:
                canvas.box(color, start, ground - 0.1, end, ground + _DOCK_POSTS * status.progress)
            canvas.posts(theme.INK, (start, end), ground - 0.1, ground + _DOCK_POSTS, 0.035)
        canvas.stamp(pictures.flag(color, math.floor(clock * 5) % 3), (dock.x, ground))
    if tug := sim.layout.tug:
        for team, x in ((1, tug.left), (2, tug.right)):
            picture = pictures.flag(palette.team_color(team), math.floor(clock * 5) % 3)
            canvas.stamp(picture, (x, sim.track.height(x)), facing=2 * team - 3)


def draw_marks(canvas: WorldCanvas, sim: Mission) -> None:
    """The paint on the track's bed."""

    def mark(color: Color, start: float, end: float) -> None:
        if not canvas.sees(start, end):
            return
        band(canvas, sim.track, theme.INK, start - 0.04, end + 0.04, 0, -0.26)
        band(canvas, sim.track, color, start, end, -0.02, -0.24)

    for dock in sim.layout.docks:
        mark(palette.OPEN if is_done(sim, dock) else theme.GOLD, dock.x - dock.half_width, dock.x + dock.half_width)
    if tug := sim.layout.tug:
        mark(palette.team_color(1), tug.left - 3, tug.left)
        mark(palette.team_color(2), tug.right, tug.right + 3)
        middle = (tug.left + tug.right) / 2
        mark(theme.WHITE, middle - 0.05, middle + 0.05)


def draw_gates(canvas: WorldCanvas, sim: Mission, clock: float) -> None:
    """Open is a thin dotted line and closed a solid bar with crosses, so that they differ without color."""
    for gate in sim.layout.gates:
        if not canvas.sees(gate.x):
            continue
        x, ground, top = gate.x, sim.track.height(gate.x), gate_top(sim, gate)
        is_open = facts.gate_signal(sim, gate).open
        if is_open:
            canvas.post(palette.OPEN_GLOW, x, ground, top, 0.13)
            dots = [top - 0.3 * (index + clock * 2 % 1) for index in range(round(_GATE_HEIGHT / 0.3))]
            canvas.beams(palette.OPEN, x - 0.04, x + 0.04, dots, 0.14)
        else:
            canvas.post(palette.CLOSED_GLOW, x, ground, top, 0.3 + 0.04 * math.sin(clock * 5))
            canvas.post(palette.CLOSED, x, ground, top, 0.17)
            for height in (0.9, 1.9, 2.9):
                canvas.stamp(pictures.CROSS, (x, ground + height))
        lamp = pictures.gate_lamp(palette.OPEN_GLOW if is_open else palette.CLOSED_GLOW)
        canvas.stamp(lamp, (x, ground))
        canvas.stamp(lamp, (x, top), 180)
