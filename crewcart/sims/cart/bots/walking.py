"""Which keys take a player to a place, by ladders and over tunnels and carts."""

from typing import NamedTuple

from crewcart.sims.cart.mission import Mission
from crewcart.sims.cart.state import Player
from crewcart.yard.parts import CREW_HALF_WIDTH, Ladder, Tunnel
from crewcart.yard.walking import CART_CLEARANCE, LADDER_REACH

_LEVEL = 0.3  # m of height that make no difference
_NEAR_LADDER = 1.5  # m


class Keys(NamedTuple):
    held: frozenset[str] = frozenset()
    tap: str = ""


def tunnels_between(sim: Mission, start: float, end: float) -> list[Tunnel]:
    low, high = sorted((start, end))
    return [t for t in sim.layout.tunnels if low < t.end + CREW_HALF_WIDTH and t.start - CREW_HALF_WIDTH < high]


def walk_to(sim: Mission, player: Player, x: float, y: float) -> Keys:
    height = max([y, *(tunnel.y for tunnel in tunnels_between(sim, player.x, x))])
    climbing = player.footing == "ladder"
    if player.y < height - (0.0 if climbing else _LEVEL) and height > sim.track.height(x) + _LEVEL:
        if climbing and sim.terrain.ladder(player, 1):
            return Keys(frozenset({"up"}))
        if ladder := _ladder_toward(sim, player, x):
            if abs(ladder.x - player.x) < LADDER_REACH - 0.15:
                return Keys(frozenset({"up"}))
            x = ladder.x
    held = _run(player, x)
    if player.y > height + 1 and (climbing or player.footing in ("gallery", "walkway")):
        if not sim.terrain.ladder(player, -1):
            return Keys(held, "down")
        # Here Down takes the ladder instead of dropping: climb all the way, or run clear of it first.
        climbs = abs(x - player.x) < _NEAR_LADDER or "down" in player.held
        return Keys(frozenset({"down"}) if climbs else held)
    way = 1 if x > player.x else -1
    blocked = any(0 < (cart.x - player.x) * way < CART_CLEARANCE + 0.9 for cart in sim.state.carts)
    return Keys(held, "up" if held and blocked and player.footing == "ground" else "")


def _run(player: Player, x: float) -> frozenset[str]:
    key = "right" if x > player.x else "left"
    return frozenset({key} if abs(x - player.x) > (0.3 if key in player.held else 0.44) else ())


def _ladder_toward(sim: Mission, player: Player, x: float) -> Ladder | None:
    usable = (
        ladder
        for ladder in sim.layout.ladders
        if ladder.bottom - sim.track.height(ladder.x) - _LEVEL <= player.y < ladder.top
        and all(player.y >= tunnel.y for tunnel in tunnels_between(sim, player.x, ladder.x))
    )
    return min(usable, key=lambda ladder: abs(ladder.x - player.x) + 1.5 * abs(ladder.x - x), default=None)
