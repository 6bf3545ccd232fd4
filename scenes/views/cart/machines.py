"""Levers, plates and their cables, the cranes with their crates, and the spring between two carts."""

from collections.abc import Sequence

from crewcart.sims.cart import facts
from crewcart.sims.cart.machines import PLATE_HALF_WIDTH
from crewcart.sims.cart.mission import Mission
from crewcart.sims.cart.parts import COUPLED_GAP, Switch
from crewcart.yard.parts import CART_HALF_LENGTH
from scenes.views.art import Point
from scenes.views.canvas import WorldCanvas
from scenes.views.cart import palette, pictures
from scenes.views.cart.goals import gate_top
from scenes.views.cart.palette import Palette
from scenes.views.cart.pictures import CRATE_SIZE
from ui import theme

_JIB = CRATE_SIZE + 0.55  # above a hanging crate's underside
_MAST = 1.25  # beside it
_CRANE = theme.rgb("#E3A21A")


def _worked_by(sim: Mission, switch: Switch) -> list[Point]:
    layout = sim.layout
    ends = [(gate.x, gate_top(sim, gate)) for gate in layout.gates if gate.switch == switch.name]
    return ends + [(crate.x, crate.y + _JIB) for crate in layout.crates if crate.switch == switch.name]


def draw_switches(canvas: WorldCanvas, sim: Mission, colors: Palette) -> None:
    for index, switch in enumerate(sim.layout.switches):
        x, y, left = switch.x, switch.y, facts.switch_seconds(sim, index)
        for end_x, end_y in _worked_by(sim, switch):
            if canvas.sees(min(x, end_x), max(x, end_x)):
                sag = min(0.7, abs(end_x - x) * 0.08)
                shares = [step / 6 for step in range(7)]
                cable = [(x + (end_x - x) * s, y + 0.1 + (end_y - y - 0.1) * s - 4 * sag * s * (1 - s)) for s in shares]
                color, width = (palette.OPEN, 0.06) if left else (colors.steel, 0.035)
                for first in range(0, len(cable) - 1, 2):
                    canvas.limb(cable[first], cable[first + 1], cable[first + 2], (color, width))
        if not canvas.sees(x):
            continue
        if switch.kind == "lever":
            # It creeps back as its time runs out.
            canvas.stamp(pictures.LEVER_ARM, (x, y + 0.14), 36 - 6 * round(12 * min(1.0, left / switch.stays * 1.2)))
            canvas.stamp(pictures.LEVER_BASE, (x, y))
            canvas.disc(palette.OPEN_GLOW if left else theme.EDGE, (x, y + 0.22), 0.07)
        else:
            top = y + (0.08 if left else 0.19)
            canvas.box(theme.INK, x - PLATE_HALF_WIDTH, y, x + PLATE_HALF_WIDTH, top + 0.03)
            canvas.box(
                palette.OPEN_GLOW if left else theme.GOLD,
                x - PLATE_HALF_WIDTH + 0.04,
                y + 0.03,
                x + PLATE_HALF_WIDTH - 0.04,
                top,
            )


def draw_cranes(canvas: WorldCanvas, sim: Mission) -> None:
    for index, (crate, now) in enumerate(zip(sim.layout.crates, sim.state.crates, strict=True)):
        if not canvas.sees(crate.x, margin=3):
            continue
        x, jib, mast = crate.x, crate.y + _JIB, crate.x + _MAST
        for color, width in ((theme.INK, 0.17), (_CRANE, 0.1)):
            canvas.line(color, (mast, jib - 0.6), (mast - 0.6, jib), width * 0.7)
            canvas.post(color, mast, sim.track.height(mast) - 0.1, jib, width)
            canvas.line(color, (x - 0.2, jib), (mast + 0.2, jib), width, caps=True)
        y = facts.crate_height(sim, index)
        hook = (y if now.phase in ("hanging", "returning") else crate.y) + CRATE_SIZE + 0.18
        canvas.post(theme.INK, x, hook, jib, 0.035)
        for side in (-1, 1):
            canvas.line(theme.INK, (x, hook), (x + side * 0.24, hook - 0.19), 0.035)
        if now.phase != "loaded":
            canvas.stamp(pictures.CRATE, (x, y))


def draw_spring(canvas: WorldCanvas, sim: Mission, carts: Sequence[float]) -> None:
    """Fixed to the first cart. Once it has pushed through its stroke it is gone."""
    if sim.layout.spring is None or sim.state.spring == "spent":
        return
    first, second = sorted(carts)
    start = first + CART_HALF_LENGTH
    end = min(second, first + COUPLED_GAP + sim.layout.spring.stroke) - CART_HALF_LENGTH
    picture = pictures.spring(2 * round(50 * max(0.0, end - start)), sim.state.spring == "latched")
    canvas.stamp(picture, (start, sim.track.height((start + end) / 2) + 0.5))
