"""What lies ahead of a cart: how fast to go, where to stop, and which switches somebody must work."""

import math
from typing import NamedTuple

from crewcart.core.world import TICK_RATE
from crewcart.sims.cart import goals, machines
from crewcart.sims.cart.bots.driving import FIRM, Driver, Order
from crewcart.sims.cart.mission import Mission
from crewcart.sims.cart.parts import Crate, Dock, Gate, Switch
from crewcart.sims.cart.rail import Cart, time_to_cover

CRUISE = 2.4  # m/s
ERRAND_CRUISE = 1.5
ERRAND_LEAD = 11.0  # m: a runner leaves the cart this far before the place where it needs them
_STOP_LINE = 1.6  # m before a gate
_CLEAR = 0.1  # m out of a tunnel, before the cart is sped up
_SAFE_MARGIN = 1.0  # s
_SPEEDS = [tenths / 10 for tenths in range(6, 35)]


class Errand(NamedTuple):
    rank: int  # the switch's place in the layout, so that each errand keeps its runner
    x: float  # where the cart needs it
    switch: Switch
    part: Gate | Crate | None  # None is the spring


def heading(sim: Mission, index: int) -> float:
    dock = sim.next_dock(index)
    return math.copysign(1, dock.x - sim.state.carts[index].x) if dock else 1.0


def gates_ahead(sim: Mission, index: int) -> list[Gate]:
    x, dock = sim.state.carts[index].x, sim.next_dock(index)
    between = [gate for gate in sim.layout.gates if dock and (gate.x - x) * (dock.x - gate.x) > 0]
    return sorted(between, key=lambda gate: abs(gate.x - x))


def errands(sim: Mission) -> list[Errand]:
    """Those still to do, the nearest first."""
    layout, state = sim.layout, sim.state
    if not layout.switches:
        return []
    cart = state.carts[0]
    wanted: list[tuple[float, str, Gate | Crate | None]] = [
        (gate.x, gate.switch, gate) for gate in gates_ahead(sim, 0) if gate.switch and not _open_long_enough(sim, gate)
    ]
    wanted += [
        (crate.x, crate.switch, crate)
        for crate, now in zip(layout.crates, state.crates, strict=True)
        if crate.switch and now.phase != "loaded"
    ]
    if layout.spring and state.spring == "latched":
        wanted.append((cart.x, layout.spring.switch, None))
    found = []
    for x, name, part in sorted(wanted, key=lambda want: abs(want[0] - cart.x)):
        rank, switch = next(pair for pair in enumerate(layout.switches) if pair[1].name == name)
        found.append(Errand(rank, x, switch, part))
    return found


def seconds_to(cart: Cart, x: float) -> float:
    """For a driven cart to get there, at the pace kept during errands."""
    distance = abs(x - cart.x)
    toward = cart.v * math.copysign(1, x - cart.x)
    return max(time_to_cover(distance, toward, FIRM / 2), distance / max(toward, ERRAND_CRUISE))


def _open_long_enough(sim: Mission, gate: Gate) -> bool:
    seconds = goals.switch_ticks(gate.switch, sim.layout, sim.state) / TICK_RATE
    return seconds > seconds_to(sim.state.carts[0], gate.x) + 0.4


def _attended(sim: Mission, name: str) -> bool:
    switches = [switch for switch in sim.layout.switches if switch.name == name]
    return any(machines.at_switch(player, switch) for switch in switches for player in sim.state.players)


def _margin(gate: Gate, time: float) -> float:
    """Seconds from the nearer end of the gate's open time; negative while it is closed."""
    phase = (time - gate.opens_at) % gate.cycle
    since = phase - gate.open_for  # it closed
    if since < 0.0:
        return phase if phase < -since else -since
    until = gate.cycle - phase
    return -since if since < until else -until


def wave_speed(cart: Cart, gates: list[Gate], time: float, preferred: float) -> float | None:
    """The cruising speed that best meets timed gates; None if no speed meets the first."""
    now = cart.v * math.copysign(1, gates[0].x - cart.x)
    distances = [abs(gate.x - cart.x) for gate in gates]

    def margins(speed: float) -> list[float]:
        change = math.copysign(FIRM, speed - now)
        seconds = (speed - now) / change
        covered = (speed + now) / 2 * seconds
        found = []
        for index, distance in enumerate(distances):
            cruises = distance > covered
            after = seconds + (distance - covered) / speed if cruises else time_to_cover(distance, now, change)
            margin = _margin(gates[index], time + after)
            found.append(margin if margin < _SAFE_MARGIN else _SAFE_MARGIN)
        return found

    def merit(speed: float) -> float:
        first, *later = margins(speed)
        return 4 * first + (min(later) if later else 0.0) - 0.2 * abs(speed - preferred) + 0.03 * (speed == now)

    best = max([*_SPEEDS, now] if now >= _SPEEDS[0] else _SPEEDS, key=merit)
    can_stop = now**2 / (2 * FIRM) < distances[0] - 0.3
    return None if can_stop and margins(best)[0] < 0.25 else best


def drive(sim: Mission, index: int, driver: Driver) -> Order:
    layout, cart, dock = sim.layout, driver.cart, sim.next_dock(index)
    if layout.graph and sim.time < layout.graph.points[-1][0]:
        return driver.follow(layout.graph, sim.time)
    if dock is None or sim.state.spring in ("latched", "pushing"):
        return Order(0.0, layout.strengths[0])
    way = heading(sim, index)
    slow = any(abs(errand.x - cart.x) < ERRAND_LEAD + 3 for errand in errands(sim))
    slow = slow or any(-3 < ((t.start if way > 0 else t.end) - cart.x) * way < ERRAND_LEAD for t in layout.tunnels)
    slow = slow or any(tunnel.start - _CLEAR < cart.x < tunnel.end + _CLEAR for tunnel in layout.tunnels)
    speed = ERRAND_CRUISE if slow else CRUISE
    stops = [dock.x, *_crate_stops(sim, way)]
    gates = gates_ahead(sim, index)
    stops += [gate.x - way * _STOP_LINE for gate in gates if gate.switch and not _will_open(sim, gate)]
    if timed := [gate for gate in gates if not gate.switch]:
        if (wave := wave_speed(cart, timed, sim.time, speed)) is None:
            stops.append(timed[0].x - way * _STOP_LINE)
        else:
            speed = wave
    first = min(stops, key=lambda x: x * way)
    return driver.stop_at(dock if first == dock.x else Dock(x=first, half_width=0.6), speed)


def _will_open(sim: Mission, gate: Gate) -> bool:
    held = goals.switch_ticks(gate.switch, sim.layout, sim.state) > 0 and _attended(sim, gate.switch)
    return held or _open_long_enough(sim, gate)


def _crate_stops(sim: Mission, way: float) -> list[float]:
    """The cart rolls on beneath a crate that is about to be dropped on it, and stops beneath any other."""
    x = sim.state.carts[0].x
    return [
        crate.x
        for crate, now in zip(sim.layout.crates, sim.state.crates, strict=True)
        if now.phase not in ("loaded", "falling")
        and not (now.phase == "hanging" and (crate.x - x) * way > 0 and _attended(sim, crate.switch))
    ]
