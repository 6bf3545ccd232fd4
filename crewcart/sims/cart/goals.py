"""The rules that win and lose a mission: docks, gates, the velocity graph and keeping together."""

from itertools import pairwise
from typing import NamedTuple

from crewcart.core.translation import tr_later
from crewcart.core.world import TICK_RATE, ticks_in
from crewcart.sims.cart.parts import Dock, Gate, Graph, Layout
from crewcart.sims.cart.rail import TickMotion
from crewcart.sims.cart.state import State

DELIVERED = "delivered"
MISSED_GATE = "missed_gate"
REGROUP = "regroup"
OFF_GRAPH = "off_graph"
OUTPULLED = "outpulled"
DRAW = "draw"

MAX_DOCK_FORCE = 0.5
WARNING_SPREAD = 16.0
MAX_SPREAD = 20.0
_ROUNDING = 1e-9  # a value exactly on a limit is inside it, whatever the last bit says


class Conditions(NamedTuple):
    in_place: bool
    slow: bool
    balanced: bool


def conditions(dock: Dock, x: float, v: float, net: float) -> Conditions:
    return Conditions(
        abs(x - dock.x) <= dock.half_width + _ROUNDING,
        abs(v) <= dock.max_speed + _ROUNDING,
        abs(net) <= MAX_DOCK_FORCE + _ROUNDING,
    )


def holds(dock: Dock, motion: TickMotion) -> bool:
    """Whether the dock's three conditions held all through a tick."""
    return not motion.impacts and all(
        all(conditions(dock, segment.x, segment.v, segment.balance.net))
        and all(conditions(dock, segment.end_x, segment.end_v, 0.0))
        for segment in motion.segments
    )


def docks_of(layout: Layout, cart: int) -> list[Dock]:
    return [dock for dock in layout.docks if dock.cart == cart + 1]


def unfinished_business(layout: Layout, state: State, time: float) -> str:
    """What must happen before a cart's last dock counts; empty if nothing."""
    if any(crate.phase != "loaded" for crate in state.crates):
        return tr_later("Load every crate first")
    if state.spring in ("latched", "pushing"):
        return tr_later("Release the spring first") if state.spring == "latched" else tr_later("The spring is pushing")
    if layout.graph and time < layout.graph.points[-1][0]:
        return tr_later("Follow the graph to its end first")
    return ""


class Signal(NamedTuple):
    open: bool
    seconds: float | None  # until it changes; None while that is up to the crew


def timed_signal(gate: Gate, time: float) -> Signal:
    """
    >>> timed_signal(Gate(x=17), 7.5), timed_signal(Gate(x=17), 12)
    (Signal(open=True, seconds=4.5), Signal(open=False, seconds=8.0))
    """
    phase = round(round(time - gate.opens_at, 9) % gate.cycle, 9) % gate.cycle
    return Signal(True, gate.open_for - phase) if phase < gate.open_for else Signal(False, gate.cycle - phase)


def signal(gate: Gate, layout: Layout, state: State, time: float) -> Signal:
    if not gate.switch:
        return timed_signal(gate, time)
    ticks = switch_ticks(gate.switch, layout, state)
    held = any(
        switch.name == gate.switch and switch.kind == "plate" and left == ticks_in(switch.stays)
        for switch, left in zip(layout.switches, state.switches, strict=True)
    )
    return Signal(ticks > 0, ticks / TICK_RATE if ticks and not held else None)


def switch_ticks(name: str, layout: Layout, state: State) -> int:
    """How much longer the switches of that name stay on. Any one of them is enough."""
    return max(ticks for switch, ticks in zip(layout.switches, state.switches, strict=True) if switch.name == name)


def target_velocity(graph: Graph, time: float) -> float:
    for (start, start_v), (end, end_v) in pairwise(graph.points):
        if time <= end:
            return start_v + (end_v - start_v) * (time - start) / (end - start)
    return graph.points[-1][1]


def on_graph(graph: Graph, time: float, v: float) -> bool:
    """After its last point the graph asks nothing."""
    return time > graph.points[-1][0] or abs(v - target_velocity(graph, time)) <= graph.band + _ROUNDING


def spread(state: State) -> float:
    """Meters along the track between the two farthest apart of the players and the carts."""
    places = [player.x for player in state.players] + [cart.x for cart in state.carts]
    return max(places) - min(places)
