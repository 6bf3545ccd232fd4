"""One picture of a mission, from back to front, without its labels."""

from collections.abc import Sequence

from pygame import Rect

from crewcart.core.numbers import trimmed
from crewcart.sims.cart import facts
from crewcart.sims.cart.facts import DockStatus
from crewcart.sims.cart.mission import Mission
from crewcart.sims.cart.parts import COUPLED_GAP
from scenes.views.canvas import WorldCanvas
from scenes.views.cart import goals, machines, pictures, structures, track
from scenes.views.cart.cart import draw_cart, draw_handle
from scenes.views.cart.crew import GRIP_REACH, Actor
from scenes.views.cart.framing import Places
from scenes.views.cart.palette import palette_for

_GHOST_ALPHA = 95


def draw_course(
    canvas: WorldCanvas,
    sim: Mission,
    places: Places,
    docks: Sequence[DockStatus | None],
    clock: float = 0.0,
    *,
    ghost: Mission | None = None,
    masses: bool = True,
) -> list[Rect]:
    """All but the crew. Returns each cart's place on screen. `clock` moves flags and beams."""
    palette = palette_for(canvas.ui, sim.layout.backdrop)
    goals.draw_depots(canvas, sim)
    structures.draw_structures(canvas, sim.layout, sim.track, palette)
    machines.draw_cranes(canvas, sim)
    goals.draw_docks(canvas, sim, docks, clock)
    machines.draw_switches(canvas, sim, palette)
    goals.draw_gates(canvas, sim, clock)
    track.draw_ground(canvas, sim.track, palette)
    goals.draw_marks(canvas, sim)
    track.draw_bumpers(canvas, sim.track)
    for index, cart in enumerate(ghost.state.carts if ghost else ()):
        draw_cart(canvas, sim.track, cart.x, second=index > 0, alpha=_GHOST_ALPHA)
    machines.draw_spring(canvas, sim, places.carts)
    cargo = [draw_handled_cart(canvas, sim, places, index, masses) for index in range(len(places.carts))]
    structures.draw_portals(canvas, sim.layout, sim.track, palette)
    return cargo


def draw_handled_cart(canvas: WorldCanvas, sim: Mission, places: Places, index: int, mass: bool) -> Rect:
    x, state = places.carts[index], sim.state
    for side in (-1, 1):
        holders = [
            side * (place[0] - x) - GRIP_REACH + 0.15
            for player, place in zip(state.players, places.players, strict=True)
            if player.cart == index and player.side == side
        ]
        if state.winch and side > 0:
            at = x + max(holders, default=0.7) + 1.3
            holders.append(at - x)
            canvas.stamp(pictures.WINCH, (at, sim.track.height(at)))
        if holders or not any(0 < side * (other - x) < COUPLED_GAP + 0.9 for other in places.carts):
            draw_handle(canvas, sim.track, x, side, max(holders, default=0.0))
    crates = sum(crate.phase == "loaded" for crate in state.crates) if index == 0 else 0
    label = f"{trimmed(state.carts[index].mass, 1)} kg" if mass else ""
    return draw_cart(canvas, sim.track, x, label, second=index > 0, crates=crates)


def draw_crew(canvas: WorldCanvas, sim: Mission, places: Places, actors: Sequence[Actor]) -> None:
    crew = zip(sim.state.players, places.players, actors, strict=True)
    for player, (x, y), actor in sorted(crew, key=lambda member: (not member[0].gripping, member[0].slot)):
        if canvas.sees(x):
            dismayed = player.winded or (sim.finished and actor.pose not in ("cheer", "climb", "hang"))
            actor.draw(canvas, x, y, player.facing, face="gasp" if dismayed else "")


def posed_crew(sim: Mission) -> list[Actor]:
    """Each in the middle of whatever they are doing, with no memory of earlier frames."""
    actors = []
    for player in sim.state.players:
        speed = player.vx if player.cart is None else sim.state.carts[player.cart].v
        actors.append(Actor(player.seat, facts.pose(sim, player), player.x * player.facing, speed))
    return actors
