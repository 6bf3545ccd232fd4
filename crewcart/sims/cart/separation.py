"""Who or what has left the group, once it has spread far enough for a warning."""

import math
from typing import Literal, NamedTuple

from crewcart.core.numbers import trimmed
from crewcart.sims.cart.goals import MAX_SPREAD, WARNING_SPREAD, spread
from crewcart.sims.cart.state import Player, State, players_named

# The carts have parted; the cart has left everyone; it has left some; some have left it.
Cause = Literal["carts", "runaway", "left_behind", "strayed"]
_WARNINGS: dict[Cause, str] = {
    "carts": "The carts are far apart: the group spans {width} m, limit {limit} m",
    "runaway": "The cart is getting away: {width} m apart, limit {limit} m",
    "left_behind": "The cart is leaving {players} behind: {width} m apart, limit {limit} m",
    "strayed": "{players}: too far from the cart! {width} m apart, limit {limit} m",
}
_VERDICTS: dict[Cause, str] = {
    "carts": "The carts rolled apart, and the group spread past {limit} m.",
    "runaway": "The cart rolled away from the crew, and the group spread past {limit} m.",
    "left_behind": "The cart left {players} behind, and the group spread past {limit} m.",
    "strayed": "{players} strayed, and the group spread past {limit} m.",
}


class Separation(NamedTuple):
    cause: Cause
    seats: list[int]  # of those who are far from a cart


def separation(state: State) -> Separation | None:
    width = spread(state)
    if width < WARNING_SPREAD:
        return None
    away = {player.seat: min(abs(player.x - cart.x) for cart in state.carts) for player in state.players}
    farthest = max(away.values())
    if state.carts[-1].x - state.carts[0].x >= farthest:
        return Separation("carts", [])
    far = [player for player in state.players if away[player.seat] >= min(width / 2, farthest)]
    if strays := [player.seat for player in far if not _is_left_behind(player, state)]:
        return Separation("strayed", strays)
    return Separation("runaway" if len(far) == len(state.players) else "left_behind", [player.seat for player in far])


def _is_left_behind(player: Player, state: State) -> bool:
    """Whether the nearest cart does more to widen the gap than the player does."""
    cart = min(state.carts, key=lambda cart: abs(cart.x - player.x))
    way = math.copysign(1, cart.x - player.x)
    return cart.v * way > max(0.0, -player.vx * way)


def warning(state: State) -> str:
    """Empty while the group is together."""
    return _worded(_WARNINGS, state)


def verdict(state: State) -> str:
    """For a run that has ended because of it."""
    return _worded(_VERDICTS, state)


def _worded(sentences: dict[Cause, str], state: State) -> str:
    if (found := separation(state)) is None:
        return ""
    players = players_named(found.seats) if found.seats else ""
    return sentences[found.cause].format(players=players, width=trimmed(spread(state), 0), limit=trimmed(MAX_SPREAD))
