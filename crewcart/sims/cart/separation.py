"""Who or what has left the group, once it has spread far enough for a warning."""

import math
from typing import Literal, NamedTuple

from crewcart.core.numbers import trimmed
from crewcart.core.translation import all_of, tr, tr_plural
from crewcart.sims.cart.goals import MAX_SPREAD, WARNING_SPREAD, spread
from crewcart.sims.cart.state import Player, State

# The carts have parted; the cart has left everyone; it has left some; some have left it.
Cause = Literal["carts", "runaway", "left_behind", "strayed"]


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
    if (found := separation(state)) is None:
        return ""
    values = {"seats": all_of(map(str, found.seats)), "width": trimmed(spread(state), 0), "limit": trimmed(MAX_SPREAD)}
    if found.cause == "carts":
        return tr("The carts are far apart: the group spans {width} m, limit {limit} m", **values)
    if found.cause == "runaway":
        return tr("The cart is getting away: {width} m apart, limit {limit} m", **values)
    if found.cause == "left_behind":
        return tr_plural(
            "The cart is leaving Player {seats} behind: {width} m apart, limit {limit} m",
            "The cart is leaving Players {seats} behind: {width} m apart, limit {limit} m",
            len(found.seats),
            **values,
        )
    return tr_plural(
        "Player {seats}: too far from the cart! {width} m apart, limit {limit} m",
        "Players {seats}: too far from the cart! {width} m apart, limit {limit} m",
        len(found.seats),
        **values,
    )


def verdict(state: State) -> str:
    """For a run that has ended because of it."""
    if (found := separation(state)) is None:
        return ""
    values = {"seats": all_of(map(str, found.seats)), "limit": trimmed(MAX_SPREAD)}
    if found.cause == "carts":
        return tr("The carts rolled apart, and the group spread past {limit} m.", **values)
    if found.cause == "runaway":
        return tr("The cart rolled away from the crew, and the group spread past {limit} m.", **values)
    if found.cause == "left_behind":
        return tr_plural(
            "The cart left Player {seats} behind, and the group spread past {limit} m.",
            "The cart left Players {seats} behind, and the group spread past {limit} m.",
            len(found.seats),
            **values,
        )
    return tr_plural(
        "Player {seats} strayed, and the group spread past {limit} m.",
        "Players {seats} strayed, and the group spread past {limit} m.",
        len(found.seats),
        **values,
    )
