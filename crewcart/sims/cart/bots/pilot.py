"""Gives each bot a job, and turns it into key presses."""

import math
from collections import deque
from collections.abc import Sequence

from crewcart.core.commands import Command
from crewcart.core.world import TICK
from crewcart.sims.cart import handles, machines, tug
from crewcart.sims.cart.bots import route, tactics
from crewcart.sims.cart.bots.driving import THINK_TICKS, Driver, Order
from crewcart.sims.cart.bots.route import ERRAND_LEAD, Errand
from crewcart.sims.cart.bots.walking import Keys, tunnels_between, walk_to
from crewcart.sims.cart.mission import Mission
from crewcart.sims.cart.parts import Crate, Gate
from crewcart.sims.cart.state import Player
from crewcart.yard.parts import Tunnel
from crewcart.yard.walking import CLIMB_SPEED, WALK_SPEED

_THOUGHTS_BETWEEN_TAPS = 7  # under six taps a second, as a finger manages
_THOUGHTS_AFTER_A_HOLD = 4  # before another finger taps
_TUG_REACTION = 12  # thoughts: 0.3 s
_TUNNEL_LEAD = 4.5  # m before the mouth, where the crew lets go
_GRIP = Keys(tap="grip")


class Bots:
    """Plays those seats, from any point of a run. Call it once before each step.

    Bots run the errands. On the handles they do as a person on the same cart (or team) does, and drive only when
    there is none. They never start the clock while people are playing.
    """

    def __init__(self, seats: Sequence[int]) -> None:
        self._seats = sorted(seats)
        self._calls = 0
        self._rest = dict.fromkeys(self._seats, 0)
        self._last_pressed: dict[tuple[int, str], int] = {}  # the call, by seat and key
        self._seen = {seat: deque([0.0], maxlen=_TUG_REACTION) for seat in self._seats}

    def __call__(self, sim: Mission) -> list[Command]:
        self._calls += 1
        if self._calls % THINK_TICKS != 1 or sim.finished:
            return []
        errands = route.errands(sim)
        orders: dict[int, Order] = {}
        commands = []
        for seat in self._seats:
            player = sim.state.players[seat - 1]
            commands += self._press(player, self._decide(sim, player, errands, orders))
        return commands

    def _press(self, player: Player, keys: Keys) -> list[Command]:
        seat = player.seat
        commands = [Command(seat, key, 0.0) for key in sorted(player.held - keys.held)]
        fresh = [key for key in sorted(keys.held - player.held) if self._is_rested(seat, key)]
        commands += [Command(seat, key, 1.0) for key in fresh]
        self._rest[seat] = max(_THOUGHTS_AFTER_A_HOLD if fresh else 0, self._rest[seat] - 1)
        if keys.tap and not self._rest[seat] and self._is_rested(seat, keys.tap):
            self._rest[seat] = _THOUGHTS_BETWEEN_TAPS
            commands += [Command(seat, keys.tap, 1.0), Command(seat, keys.tap, 0.0)]
        self._last_pressed.update({(seat, command.control): self._calls for command in commands if command.value})
        return commands

    def _is_rested(self, seat: int, key: str) -> bool:
        return self._calls - self._last_pressed.get((seat, key), -math.inf) >= _THOUGHTS_BETWEEN_TAPS * THINK_TICKS

    def _decide(self, sim: Mission, player: Player, errands: list[Errand], orders: dict[int, Order]) -> Keys:
        if sim.waiting and len(self._seats) < sim.players:
            return _obey(player, self._order(sim, player, orders)) if player.gripping else _board(sim, player, None)
        index = self._cart_for(sim, player)
        if (errand := self._errand_for(sim, player, errands)) is not None:
            return _GRIP if player.gripping else _work(sim, player, errand)
        if (tunnel := _tunnel_to_cross(sim, player, index)) is not None:
            exit_x = tunnel.end + 1.6 if sim.state.carts[index].v > 0 else tunnel.start - 1.6
            if player.gripping:
                return _GRIP
            if tunnels_between(sim, player.x, exit_x) or not handles.handle_in_reach(player, sim.state, sim.terrain):
                return walk_to(sim, player, exit_x, sim.track.height(exit_x))
        if not player.gripping:
            return _board(sim, player, index)
        return _obey(player, self._order(sim, player, orders)) if player.cart == index else _GRIP

    def _order(self, sim: Mission, player: Player, orders: dict[int, Order]) -> Order:
        index = player.cart or 0
        mates = [
            other
            for other in sim.state.players
            if other.seat not in self._seats
            and other.cart == index
            and (not sim.layout.tug or tug.team(other.seat) == tug.team(player.seat))
        ]
        if mates:
            leader = next((mate for mate in mates if mate.force), mates[0])
            strength = min(sim.layout.strengths, key=lambda option: abs(option - abs(leader.force or leader.strength)))
            return Order(math.copysign(strength, leader.force) if leader.force else 0.0, strength)
        if sim.waiting and len(self._seats) < sim.players:
            return Order(0.0, player.strength)
        if sim.layout.tug:
            seen = self._seen[player.seat]
            seen.append(tactics.rival_pull(sim, player))
            return tactics.pull(sim, sim.layout.tug, player, seen[0])
        if index not in orders:
            orders[index] = route.drive(sim, index, Driver(sim, index, player))
        return orders[index]

    def _cart_for(self, sim: Mission, player: Player) -> int:
        """With two carts, odd seats take the left one and even seats the right, until it is home."""
        if len(sim.state.carts) == 1:
            return 0
        own = (player.seat + 1) % 2
        return 1 - own if sim.is_home(own) else own

    def _errand_for(self, sim: Mission, player: Player, errands: list[Errand]) -> Errand | None:
        runners = self._seats[::-1][: min(2, max(1, sim.players - 1))]
        people = [other for other in sim.state.players if other.seat not in self._seats]
        for errand in errands:
            taken = any(math.dist((other.x, other.y), (errand.switch.x, errand.switch.y)) < 2.5 for other in people)
            if runners[errand.rank % len(runners)] == player.seat and not taken:
                return errand if _time_to_go(sim, player, errand) else None
        return None


def _time_to_go(sim: Mission, player: Player, errand: Errand) -> bool:
    cart = sim.state.carts[0]
    distance = abs(errand.x - cart.x)
    if errand.part is None:
        return True
    if distance > ERRAND_LEAD + (0 if player.gripping else 2) or tunnels_between(sim, cart.x, errand.x):
        return False
    if any(other.gripping and other is not player for other in sim.state.players):
        return True
    # The last one on the handles leaves only a cart that is parked there, or coasting there slowly enough.
    toward = cart.v * math.copysign(1, errand.x - cart.x)
    if player.force:
        return False
    if abs(cart.v) < 0.06:
        return distance < (0.7 if isinstance(errand.part, Crate) else 2.5)
    if not player.gripping:
        return toward > 0.5 or distance < 0.7
    travel = abs(errand.switch.x - player.x) / WALK_SPEED + errand.switch.y / CLIMB_SPEED + 1.2
    return toward > 0.9 and distance / toward > travel


def _work(sim: Mission, player: Player, errand: Errand) -> Keys:
    switch, part, cart = errand.switch, errand.part, sim.state.carts[0]
    if isinstance(part, Crate):
        landing = cart.x + cart.v * machines.fall_seconds(part, sim.track)
        due = abs(landing - part.x) < (0.15 if abs(cart.v) > 0.3 else 0.8)
        due = due and sim.state.crates[sim.layout.crates.index(part)].phase == "hanging"
    elif isinstance(part, Gate):
        # A driver who has stopped is waiting to see the gate open.
        awaited = abs(cart.v) < 0.1 and sim.state.switches[errand.rank] * TICK < switch.stays / 3
        due = awaited or route.seconds_to(cart, part.x) < max(2.5, switch.stays - 1.5)
    else:
        due = True
    keys = walk_to(sim, player, switch.x, switch.y)
    pulls = due and switch.kind == "lever" and machines.at_switch(player, switch) and abs(player.x - switch.x) < 0.9
    return Keys(keys.held, "grip") if pulls else keys


def _tunnel_to_cross(sim: Mission, player: Player, index: int) -> Tunnel | None:
    """The one that the cart is coasting into or through."""
    cart = sim.state.carts[index]
    way = math.copysign(1, cart.v)
    for tunnel in sim.layout.tunnels:
        mouth, far_end = (tunnel.start, tunnel.end)[:: int(way)]
        dock, to_mouth = sim.next_dock(index), (mouth - cart.x) * way
        if not cart.v or (far_end - cart.x) * way < 0 or (dock and (dock.x - mouth) * way < 0 and to_mouth > 0):
            continue
        if player.gripping:
            if (mouth - player.x) * way > 0 and to_mouth < _TUNNEL_LEAD and abs(cart.v) > 0.9 and not player.force:
                return tunnel
        elif to_mouth < 0 or (to_mouth < _TUNNEL_LEAD + 1 and abs(cart.v) > 0.8):
            return tunnel
    return None


def _board(sim: Mission, player: Player, index: int | None) -> Keys:
    """Go and grip that cart; with None, whichever is nearest."""
    handle = handles.handle_in_reach(player, sim.state, sim.terrain)
    if handle and index in (None, handle.cart) and machines.lever_in_reach(player, sim.layout) is None:
        return _GRIP
    x = sim.state.carts[index or 0].x
    return walk_to(sim, player, x, sim.track.height(x))


def _obey(player: Player, order: Order) -> Keys:
    """The next tap toward an order. Off comes first, then the strength, then the way."""
    if player.force and (not order.force or (player.force * order.force < 0 and player.strength != abs(order.force))):
        return Keys(tap="down")
    if player.strength != (abs(order.force) or order.ready):
        return Keys(tap="up")
    return Keys(tap="" if player.force == order.force else "right" if order.force > 0 else "left")
