"""The braking guide: where the cart would stop if the crew braked now."""

import math
from typing import NamedTuple

from crewcart.sims.cart.rail import Cart, balance_on
from crewcart.sims.cart.state import State
from crewcart.yard.track import Track


class Stop(NamedTuple):
    x: float
    hits_bumper: bool


def stop_under(track: Track, cart: Cart, force: float) -> Stop:
    """Where the velocity first reaches zero under a steady force, over whatever surfaces lie on the way."""
    x, v = cart.x, cart.v
    while v:
        a = balance_on(track, Cart(x, v, cart.mass), force).net / cart.mass
        mark = track.next_mark(x, v)
        square = v * v + 2 * a * (mark - x)
        if square <= 0:
            return Stop(x - v * v / (2 * a), False)
        if mark in track.bumpers:
            return Stop(mark, True)
        x, v = mark, math.copysign(math.sqrt(square), v)
    return Stop(x, False)


def braking_force(state: State, index: int) -> float:
    """Everyone on that cart's handles, at their chosen strength, against its motion."""
    total = sum(player.strength for player in state.players if player.cart == index)
    return -math.copysign(total, state.carts[index].v)
