"""Gripping a cart, and what the keys mean while gripping."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from crewcart.core.translation import tr_later, tr_later_in
from crewcart.core.world import TICK
from crewcart.sims.cart.state import Player, State
from crewcart.yard.parts import CART_HEIGHT
from crewcart.yard.walking import CART_CLEARANCE, Terrain, toward

REACH = 3.0  # from the cart's center
_REACH_UP = CART_HEIGHT + 0.7
_FIRST_SLOT = 1.6
_SLOT_SPACING = 0.45
_SETTLE_SPEED = 8.0
# Translators: what a player does with a handle. Each must fit on a key.
OFF, PUSH, PULL = tr_later_in("no force", "Off"), tr_later_in("action", "Push"), tr_later_in("action", "Pull")


class Handle(NamedTuple):
    cart: int
    side: int
    slot: int


def slot_offset(side: int, slot: int) -> float:
    """Where a gripping player stands, from the cart's center."""
    return side * (_FIRST_SLOT + _SLOT_SPACING * slot)


def handle_in_reach(player: Player, state: State, terrain: Terrain) -> Handle | None:
    within = [
        (away, index, cart) for index, cart in enumerate(state.carts) if (away := abs(cart.x - player.x)) <= REACH
    ]
    for _, index, cart in sorted(within):
        if player.y > terrain.ground(cart.x) + _REACH_UP:
            continue
        near = 1 if player.x > cart.x else -1
        for side in (near, -near) if abs(player.x - cart.x) < CART_CLEARANCE - 0.01 else (near,):
            taken = {other.slot for other in state.players if other.cart == index and other.side == side}
            slot = min(set(range(len(state.players))) - taken)
            x = cart.x + slot_offset(side, slot)
            if not _obstructed(x, index, state, terrain) and terrain.slide(player.x, x, player.y) == x:
                return Handle(index, side, slot)
    return None


def _obstructed(x: float, gripped: int, state: State, terrain: Terrain) -> bool:
    others = (cart for index, cart in enumerate(state.carts) if index != gripped)
    return terrain.in_tunnel(x) or any(abs(x - cart.x) < CART_CLEARANCE for cart in others)


def take(player: Player, handle: Handle) -> None:
    player.cart, player.side, player.slot = handle
    player.facing = -handle.side
    player.vx = player.vy = player.carried = 0.0
    player.jump_wish = 0
    player.pressed.clear()


def let_go(player: Player) -> None:
    player.cart, player.side, player.slot, player.force = None, 0, 0, 0.0
    player.footing = "air"  # the next step finds what they stand on


def choose(player: Player, key: str, strengths: Sequence[float]) -> None:
    """A fresh press while gripping. The force points the way the key does: toward the cart is Push, away is Pull."""
    if key == "up":
        player.strength = strengths[(strengths.index(player.strength) + 1) % len(strengths)]
        player.force = math.copysign(player.strength, player.force) if player.force else 0.0
    else:
        player.force = {"left": -player.strength, "right": player.strength, "down": 0.0}[key]


def action(player: Player) -> str:
    if not player.gripping:
        return tr_later("Not gripping")
    return OFF if not player.force else PUSH if player.force * player.side < 0 else PULL


def travel(player: Player, index: int, shift: float, state: State, terrain: Terrain) -> bool:
    """Go along with the gripped cart, which has just moved by `shift`. False if something stood in the way."""
    cart = state.carts[index]
    x = toward(player.x + shift, cart.x + slot_offset(player.side, player.slot), _SETTLE_SPEED * TICK)
    if (terrain.layout.tunnels and terrain.slide(player.x, x, player.y) != x) or (
        len(state.carts) > 1 and _obstructed(x, index, state, terrain) and abs(x - cart.x) >= CART_CLEARANCE
    ):
        let_go(player)
        return False
    ground = terrain.ground(x)
    player.y = max(ground, player.y - (_SETTLE_SPEED + abs(cart.v)) * TICK)
    player.x, player.footing = x, "ground"
    return True
