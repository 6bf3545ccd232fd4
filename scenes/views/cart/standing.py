"""Where the crew are drawn. The rules let them share a spot or stand past the crate's edge; the picture does not."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from crewcart.yard.parts import CART_HEIGHT
from crewcart.yard.walking import CART_CLEARANCE
from scenes.views.cart.framing import Places

if TYPE_CHECKING:  # Freight shares this, and starts sooner without the cart's model
    from crewcart.sims.cart.mission import Mission
    from crewcart.sims.cart.state import Player

_STANDING_ROOM = 0.75  # either side of a cart's center
GAPS = (0.62, 0.45, 0.3, 0.2)  # between two figures: the widest that there is room for
_NARROW_GAPS = {"cart": (0.37, 0.2), "ladder": (0.3, 0.2)}
_SAME_HEIGHT = 0.9
_SAME_SPEED = 2.0  # m/s: anyone who passes faster is clear again in a moment
_STEP = 0.2
EASING = 14.0


class Figure(NamedTuple):
    x: float
    y: float
    v: float


class Standing:
    """Draws riders in onto the crate, and players who would hide each other side by side."""

    def __init__(self) -> None:
        self._shifts: dict[int, float] = {}  # by seat, as drawn
        self._asides: dict[int, float] = {}  # how far each is meant to make way

    def arranged(self, sim: "Mission", places: Places, seconds: float) -> Places:
        figures: list[Figure] = []
        players = list(places.players)
        # Whoever grips, or was there first, keeps their place.
        for player in sorted(sim.state.players, key=lambda p: (not p.gripping, bool(self._asides.get(p.seat)))):
            x, y = places.players[player.seat - 1]
            v = player.vx + player.carried if player.cart is None else sim.state.carts[player.cart].v
            own = Figure(_drawn_in(player, x, places), y, v)
            spot = own.x if player.gripping else self._free_spot(sim, places, player, own, figures)
            figures.append(own._replace(x=spot))
            self._asides[player.seat], shift = spot - own.x, spot - x
            shift += (self._shifts.get(player.seat, shift) - shift) * math.exp(-EASING * seconds)
            self._shifts[player.seat] = shift
            rise = sim.track.height(x + shift) - sim.track.height(x) if player.footing == "ground" else 0.0
            players[player.seat - 1] = x + shift, y + rise
        return Places(places.carts, players)

    def _free_spot(self, sim: "Mission", places: Places, player: "Player", own: Figure, placed: list[Figure]) -> float:
        gaps, aside = _NARROW_GAPS.get(player.footing, GAPS), self._asides.get(player.seat, 0.0)
        return free_spot(own, aside, placed, gaps, partial(_can_stand, sim, places, player, own))


def free_spot(
    own: Figure, aside: float, placed: list[Figure], gaps: Sequence[float], can_stand: Callable[[float], bool]
) -> float:
    """The nearest x that hides none of those `placed`. `aside` is how far they made way in the last frame."""
    taken = [each.x for each in placed if abs(each.y - own.y) < _SAME_HEIGHT and abs(each.v - own.v) < _SAME_SPEED]
    for gap in gaps:
        spots = [own.x, *(x + side * gap for x in taken for side in (-1, 1))]
        for spot in sorted(spots, key=lambda spot: abs(spot - own.x) + abs(spot - own.x - aside) / 2):
            if all(abs(spot - x) > gap - 1e-9 for x in taken) and (spot == own.x or can_stand(spot)):
                return spot
    return own.x


def _drawn_in(player: "Player", x: float, places: Places) -> float:
    if player.footing != "cart":
        return x
    cart = min(places.carts, key=lambda cart: abs(cart - x))
    return cart + (x - cart) * _STANDING_ROOM / CART_CLEARANCE


def _can_stand(sim: "Mission", places: Places, player: "Player", own: Figure, x: float) -> bool:
    """Not in a wall or a cart, and not on air."""
    cart = min(places.carts, key=lambda cart: abs(cart - x))
    if player.footing == "cart":
        return abs(x - cart) <= _STANDING_ROOM + 1e-9
    in_cart = abs(x - cart) < CART_CLEARANCE and own.y < sim.track.height(cart) + CART_HEIGHT - _STEP
    if in_cart or sim.terrain.slide(own.x, x, own.y) != x:
        return False
    upstairs = player.footing in ("gallery", "walkway", "roof")
    return not upstairs or sim.terrain.floor(x, own.y + _STEP, own.y - _STEP) is not None
