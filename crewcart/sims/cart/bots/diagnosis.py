"""Where the bots got stuck in a level, and why, for the level's author."""

import math
from collections.abc import Iterator

from crewcart.core.numbers import trimmed
from crewcart.sims.cart import goals, machines, separation
from crewcart.sims.cart.bots import route
from crewcart.sims.cart.bots.walking import tunnels_between
from crewcart.sims.cart.mission import Mission
from crewcart.sims.cart.parts import Dock, Switch
from crewcart.sims.cart.rail import Cart, balance_on

_AT_A_WALL = 1.5  # m: a bot's ladder would be this near


def _n(value: float) -> str:
    return trimmed(value, 1)


class Diagnosis:
    """Let it `watch` the bots' run after each step, then ask it to `explain` the loss."""

    def __init__(self, sim: Mission) -> None:
        self._sim = sim
        self._reached: set[Switch] = set()
        self._nearest = dict.fromkeys(sim.layout.switches, (math.inf, 0.0, 0.0))  # a bot's distance, x and y
        self._farthest = [(cart.x, cart.x) for cart in sim.state.carts]  # to the left and to the right

    def watch(self) -> None:
        state = self._sim.state
        self._farthest = [
            (min(left, cart.x), max(right, cart.x))
            for (left, right), cart in zip(self._farthest, state.carts, strict=True)
        ]
        for switch in self._nearest.keys() - self._reached:
            for player in state.players:
                away = math.dist((player.x, player.y), (switch.x, switch.y))
                self._nearest[switch] = min(self._nearest[switch], (away, player.x, player.y))
                if machines.at_switch(player, switch):
                    self._reached.add(switch)

    def explain(self) -> str:
        sim = self._sim
        index = next((index for index in range(len(sim.state.carts)) if not sim.is_home(index)), 0)
        cart = sim.state.carts[index]
        where = f"At {_n(sim.time)} s the cart was at {_n(cart.x)} m, moving at {trimmed(abs(cart.v), 2)} m/s."
        return " ".join(filter(None, [where, *self._ending(cart), *self._causes(index)]))

    def _ending(self, cart: Cart) -> Iterator[str]:
        sim, layout = self._sim, self._sim.layout
        if sim.outcome == goals.MISSED_GATE:
            gate = min(layout.gates, key=lambda gate: min(abs(gate.x - each.x) for each in sim.state.carts))
            if gate.switch:
                yield f"It crossed the gate at {_n(gate.x)} m while switch {gate.switch!r} was off."
                yield self._switch(next(switch for switch in layout.switches if switch.name == gate.switch), gate.x)
            else:
                yield (
                    f"It crossed the gate at {_n(gate.x)} m while that was closed. The gate opens at "
                    f"{_n(gate.opens_at)} s, for {_n(gate.open_for)} s in every {_n(gate.cycle)} s."
                )
        elif sim.outcome == goals.REGROUP:
            yield separation.verdict(sim.state)
        elif sim.outcome == goals.OFF_GRAPH and layout.graph:
            most = max(layout.strengths) * sim.players / cart.mass
            yield (
                f"The graph asked for {trimmed(goals.target_velocity(layout.graph, sim.time), 2)} m/s, and the cart "
                f"had been outside its band for {_n(layout.graph.patience)} s. "
                f"The crew's full force gives {trimmed(most, 2)} m/s²."
            )
        elif sim.outcome == goals.DRAW:
            yield "The tug of war ended in a draw: neither team had moved the cart off the middle."
        elif sim.outcome == goals.OUTPULLED:
            yield "The winch's team won the tug of war."

    def _causes(self, index: int) -> Iterator[str]:
        sim, dock = self._sim, self._sim.next_dock(index)
        if dock is None or sim.outcome in (goals.OFF_GRAPH, goals.MISSED_GATE):
            return
        cause = self._tunnel(index) or self._too_weak(index) or self._next_switch() or self._dock(index, dock)
        if cause:
            yield cause
        elif not sim.finished:
            yield self._unfinished(index, dock)

    def _tunnel(self, index: int) -> str:
        sim = self._sim
        for player in sim.state.players:
            for tunnel in tunnels_between(sim, player.x, sim.state.carts[index].x):
                mouth = min(tunnel.start, tunnel.end, key=lambda end: abs(end - player.x))
                if not player.gripping and player.footing == "ground" and abs(mouth - player.x) < _AT_A_WALL:
                    return (
                        f"Player {player.seat} was stopped by the tunnel's wall at {_n(mouth)} m, and found no ladder "
                        f"on that side up to its roof, {_n(tunnel.y)} m high."
                    )
        return ""

    def _too_weak(self, index: int) -> str:
        """Whether full force could start the cart from the farthest point that it reached."""
        sim, way = self._sim, route.heading(self._sim, index)
        x, force = self._farthest[index][way > 0], max(sim.layout.strengths) * sim.players
        balance = balance_on(sim.track, Cart(x, 0.0, sim.state.carts[index].mass), way * force)
        if balance.net * way > 0 or balance.contact:
            return ""
        needed = balance.surface.mu_s * balance.normal - way * balance.gravity
        return (
            f"It got no farther than {_n(x)} m, where the friction and the slope take more than {_n(needed)} N "
            f"to overcome. The crew has {_n(force)} N."
        )

    def _next_switch(self) -> str:
        errands = route.errands(self._sim)
        return self._switch(errands[0].switch, errands[0].x) if errands else ""

    def _switch(self, switch: Switch, needed_at: float) -> str:
        name, place = repr(switch.name), f"x = {_n(switch.x)}, y = {_n(switch.y)}"
        if abs(switch.x - needed_at) > goals.MAX_SPREAD:
            return (
                f"Switch {name} at {place} is more than {_n(goals.MAX_SPREAD)} m from where the cart needs it, "
                f"at {_n(needed_at)} m."
            )
        if switch in self._reached:
            return (
                f"The bots reached switch {name} at {place}, but could not use it in time for the cart at "
                f"{_n(needed_at)} m. It stays on for {_n(switch.stays)} s."
            )
        if abs(needed_at - self._sim.state.carts[0].x) > route.ERRAND_LEAD:
            return ""  # nobody was due to go there yet
        _, x, y = self._nearest[switch]
        return (
            f"No bot reached switch {name} at {place}. The nearest came to x = {_n(x)}, y = {_n(y)}. "
            "Bots need ladders and unbroken floors: they do not jump gaps."
        )

    def _dock(self, index: int, dock: Dock) -> str:
        sim = self._sim
        left, right = self._farthest[index]
        if sim.finished or not left - dock.half_width <= dock.x <= right + dock.half_width:
            return ""
        for crate, now in zip(sim.layout.crates, sim.state.crates, strict=True):
            if now.phase != "loaded":
                return f"The crate at {_n(crate.x)} m never landed on it, and the dock counts only after every crate."
        limits = (
            f"It reached the dock at {_n(dock.x)} m, but never stayed within {trimmed(dock.half_width)} m and "
            f"{trimmed(dock.max_speed)} m/s for {_n(dock.hold)} s."
        )
        if dock.turn:
            limits = f"It reached the mark at {_n(dock.x)} m, but never turned within {trimmed(dock.half_width)} m."
        pull = abs(balance_on(sim.track, Cart(dock.x, 0.0, sim.state.carts[index].mass), 0.0).net)
        return f"{limits} The slope there pulls it away with {_n(pull)} N." if pull else limits

    def _unfinished(self, index: int, dock: Dock) -> str:
        for gate in route.gates_ahead(self._sim, index)[:1]:
            if not gate.switch and abs(self._sim.state.carts[index].v) < 1:
                return (
                    f"They found no safe moment to pass the gate at {_n(gate.x)} m. It opens at {_n(gate.opens_at)} s, "
                    f"for {_n(gate.open_for)} s in every {_n(gate.cycle)} s."
                )
        return f"Their time ran out on the way to the dock at {_n(dock.x)} m. They cruise at {_n(route.CRUISE)} m/s."
