"""Where the bots got stuck in a level, and why, for the level's author."""

import math
from collections.abc import Iterator

from crewcart.core.numbers import trimmed
from crewcart.core.translation import sentences, tr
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
        where = tr(
            "At {seconds} s the cart was at {meters} m, moving at {speed} m/s.",
            seconds=_n(sim.time),
            meters=_n(cart.x),
            speed=trimmed(abs(cart.v), 2),
        )
        return sentences(where, *self._ending(cart), *self._causes(index))

    def _ending(self, cart: Cart) -> Iterator[str]:
        sim, layout = self._sim, self._sim.layout
        if sim.outcome == goals.MISSED_GATE:
            gate = min(layout.gates, key=lambda gate: min(abs(gate.x - each.x) for each in sim.state.carts))
            if gate.switch:
                yield tr(
                    "It crossed the gate at {position} m while switch {switch} was off.",
                    position=_n(gate.x),
                    switch=repr(gate.switch),
                )
                yield self._switch(next(switch for switch in layout.switches if switch.name == gate.switch), gate.x)
            else:
                yield (
                    tr(
                        "It crossed the gate at {position} m while that was closed. The gate opens at {opens_at} s, "
                        "for {open_for} s in every {cycle} s.",
                        position=_n(gate.x),
                        opens_at=_n(gate.opens_at),
                        open_for=_n(gate.open_for),
                        cycle=_n(gate.cycle),
                    )
                )
        elif sim.outcome == goals.REGROUP:
            yield separation.verdict(sim.state)
        elif sim.outcome == goals.OFF_GRAPH and layout.graph:
            most = max(layout.strengths) * sim.players / cart.mass
            yield (
                tr(
                    "The graph asked for {velocity} m/s, and the cart had been outside its band for {seconds} s. The "
                    "crew's full force gives {acceleration} m/s².",
                    velocity=trimmed(goals.target_velocity(layout.graph, sim.time), 2),
                    seconds=_n(layout.graph.patience),
                    acceleration=trimmed(most, 2),
                )
            )
        elif sim.outcome == goals.DRAW:
            yield tr("The tug of war ended in a draw: neither team had moved the cart off the middle.")
        elif sim.outcome == goals.OUTPULLED:
            yield tr("The winch's team won the tug of war.")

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
                    return tr(
                        "Player {seat} was stopped by the tunnel's wall at {position} m, and found no ladder on that "
                        "side up to its roof, {height} m high.",
                        seat=player.seat,
                        position=_n(mouth),
                        height=_n(tunnel.y),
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
        return tr(
            "It got no farther than {position} m, where the friction and the slope take more than {needed} N to "
            "overcome. The crew has {force} N.",
            position=_n(x),
            needed=_n(needed),
            force=_n(force),
        )

    def _next_switch(self) -> str:
        errands = route.errands(self._sim)
        return self._switch(errands[0].switch, errands[0].x) if errands else ""

    def _switch(self, switch: Switch, needed_at: float) -> str:
        name, place = repr(switch.name), f"x = {_n(switch.x)}, y = {_n(switch.y)}"
        if abs(switch.x - needed_at) > goals.MAX_SPREAD:
            return tr(
                "Switch {name} at {place} is more than {limit} m from where the cart needs it, at {position} m.",
                name=name,
                place=place,
                limit=_n(goals.MAX_SPREAD),
                position=_n(needed_at),
            )
        if switch in self._reached:
            return tr(
                "The bots reached switch {name} at {place}, but could not use it in time for the cart at {position} m. "
                "It stays on for {seconds} s.",
                name=name,
                place=place,
                position=_n(needed_at),
                seconds=_n(switch.stays),
            )
        if abs(needed_at - self._sim.state.carts[0].x) > route.ERRAND_LEAD:
            return ""  # nobody was due to go there yet
        _, x, y = self._nearest[switch]
        return tr(
            "No bot reached switch {name} at {place}. The nearest came to x = {x}, y = {y}. Bots need ladders and "
            "unbroken floors: they do not jump gaps.",
            name=name,
            place=place,
            x=_n(x),
            y=_n(y),
        )

    def _dock(self, index: int, dock: Dock) -> str:
        sim = self._sim
        left, right = self._farthest[index]
        if sim.finished or not left - dock.half_width <= dock.x <= right + dock.half_width:
            return ""
        for crate, now in zip(sim.layout.crates, sim.state.crates, strict=True):
            if now.phase != "loaded":
                return tr(
                    "The crate at {meters} m never landed on it, and the dock counts only after every crate.",
                    meters=_n(crate.x),
                )
        limits = tr(
            "It reached the dock at {position} m, but never stayed within {margin} m and {speed} m/s for {seconds} s.",
            position=_n(dock.x),
            margin=trimmed(dock.half_width),
            speed=trimmed(dock.max_speed),
            seconds=_n(dock.hold),
        )
        if dock.turn:
            limits = tr(
                "It reached the mark at {position} m, but never turned within {margin} m.",
                position=_n(dock.x),
                margin=trimmed(dock.half_width),
            )
        pull = abs(balance_on(sim.track, Cart(dock.x, 0.0, sim.state.carts[index].mass), 0.0).net)
        return (
            sentences(limits, tr("The slope there pulls it away with {force} N.", force=_n(pull))) if pull else limits
        )

    def _unfinished(self, index: int, dock: Dock) -> str:
        for gate in route.gates_ahead(self._sim, index)[:1]:
            if not gate.switch and abs(self._sim.state.carts[index].v) < 1:
                return tr(
                    "They found no safe moment to pass the gate at {meters} m. It opens at {opens_at} s, for "
                    "{open_for} s in every {cycle} s.",
                    meters=_n(gate.x),
                    opens_at=_n(gate.opens_at),
                    open_for=_n(gate.open_for),
                    cycle=_n(gate.cycle),
                )
        return tr(
            "Their time ran out on the way to the dock at {meters} m. They cruise at {speed} m/s.",
            meters=_n(dock.x),
            speed=_n(route.CRUISE),
        )
