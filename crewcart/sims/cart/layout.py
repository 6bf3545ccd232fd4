"""From a level's parts to the course of one run: this crew's parts, facing the chosen way, standing on the track."""

from itertools import pairwise
from typing import Any, TypeVar

from msgspec.structs import replace

from crewcart.core.settings import Settings
from crewcart.sims.cart.parts import Layout, Ramp, Rough
from crewcart.yard.parts import Table
from crewcart.yard.track import Surface, Track

PART_LISTS = ("docks", "gates", "galleries", "ladders", "signs", "tunnels", "switches", "crates", "rough", "ramps")
Placed = TypeVar("Placed", bound=Table)


def arranged(layout: Layout, settings: Settings) -> Layout:
    """The layout as this run has it. Masses and the spring's force are no longer for each player, but totals."""
    crew = settings.whole("crew")
    layout = for_crew(layout, crew)
    if settings.get("gate") == "off":
        layout = replace(layout, gates=())
    if settings.get("direction") == "left":
        layout = _mirrored(layout)
    seats = crew + crew % 2 if layout.tug else crew
    load = 2 if settings.get("cargo") == "heavy" else 1
    ground = track_of(layout).height
    return replace(
        layout,
        carts=tuple(replace(cart, mass=cart.mass * seats * load) for cart in layout.carts),
        crates=tuple(replace(crate, mass=crate.mass * seats) for crate in layout.crates),
        spring=layout.spring and replace(layout.spring, force=layout.spring.force * seats),
        worked=tuple((time, force * load) for time, force in layout.worked),
        ladders=tuple(replace(part, bottom=max(part.bottom, ground(part.x))) for part in layout.ladders),
        switches=tuple(replace(part, y=max(part.y, ground(part.x))) for part in layout.switches),
        signs=tuple(replace(sign, y=max(sign.y, ground(sign.x))) for sign in layout.signs),
    )


def for_crew(layout: Layout, crew: int) -> Layout:
    return replace(
        layout, **{name: tuple(part for part in getattr(layout, name) if crew in part.crews) for name in PART_LISTS}
    )


def track_of(layout: Layout) -> Track:
    strips: tuple[Rough | Ramp, ...] = (*layout.rough, *layout.ramps)
    edges = sorted({edge for strip in strips for edge in (strip.start, strip.end)})
    if not edges:
        return Track(bumpers=layout.bumpers)
    between = []
    for start, end in pairwise(edges):
        slope = sum(ramp.slope for ramp in layout.ramps if ramp.start <= start and end <= ramp.end)
        rough = [(part.mu_s, part.mu_k) for part in layout.rough if part.start <= start and end <= part.end]
        between.append(Surface(slope, *(rough[0] if rough else ())))
    return Track((Surface(), *between, Surface()), tuple(edges), layout.bumpers)


def _mirrored(layout: Layout) -> Layout:
    """The same course seen from behind: reflected in the point midway between the bumpers."""
    across = sum(layout.bumpers)

    def flip(part: Placed) -> Placed:
        old: Any = part
        if hasattr(part, "x"):
            return replace(part, x=across - old.x)
        part = replace(part, start=across - old.end, end=across - old.start)
        return replace(part, slope=-old.slope) if isinstance(part, Ramp) else part

    graph, tug = layout.graph, layout.tug
    parts = {name: tuple(map(flip, getattr(layout, name))) for name in PART_LISTS}
    # Carts are numbered from the left, so two of them change places.
    parts["docks"] = tuple(replace(dock, cart=len(layout.carts) + 1 - dock.cart) for dock in parts["docks"])
    return replace(
        layout,
        **parts,
        carts=tuple(map(flip, reversed(layout.carts))),
        worked=tuple((time, 0.0 - force) for time, force in layout.worked),
        graph=graph and replace(graph, points=tuple((time, 0.0 - v) for time, v in graph.points)),
        tug=tug and replace(tug, left=across - tug.right, right=across - tug.left),
    )
