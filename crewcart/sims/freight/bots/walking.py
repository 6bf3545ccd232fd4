"""Which keys take a player to a place: along the ground, up a ladder, down through a gallery, or onto the bed."""

import math
from typing import NamedTuple

from crewcart.core.world import GRAVITY
from crewcart.sims.freight.cargo import BED_HEIGHT
from crewcart.sims.freight.crew import GAIT, gait_of
from crewcart.sims.freight.simulation import Freight
from crewcart.sims.freight.state import Player
from crewcart.yard.walking import LADDER_REACH

_HOP_SECONDS = math.sqrt(2 * GAIT.jump_height / GRAVITY) + math.sqrt(2 * (GAIT.jump_height - BED_HEIGHT) / GRAVITY)


class Keys(NamedTuple):
    run: int = 0  # the direction held
    tap: str = ""


def _run(sim: Freight, player: Player, x: float, lead: float, drift: float = 0.0) -> int:
    """Toward a place that moves at `drift`, letting go in time to stop there."""
    closing = player.velocity[0] - drift
    gap = x - player.x - closing * lead
    if not player.riding:
        grip = GAIT.air_acceleration if player.footing == "air" else gait_of(player, sim.course).ground_acceleration
        gap -= closing * abs(closing) / (2 * grip)
    way = 1 if gap > 0 else -1
    return way if abs(gap) > (0.12 if ("right" if way > 0 else "left") in player.held else 0.33) else 0


def walk_to(sim: Freight, player: Player, x: float, y: float, lead: float, drift: float = 0.0) -> Keys:
    ground = sim.course.track.height
    upstairs, wanted_up = player.y > ground(player.x) + 2, y > ground(x) + 2
    if player.riding:
        return Keys(0, "down")
    if player.footing == "ladder":
        if wanted_up and (player.vy > 0 or player.y < y - 0.1):
            return Keys(0, "" if player.vy > 0 else "up")
        return Keys(1 if x > player.x else -1)
    if upstairs and player.footing != "air":
        same = any(g.start - 0.4 <= min(x, player.x) and max(x, player.x) <= g.end + 0.4 for g in sim.course.galleries)
        if not (wanted_up and same):
            by_ladder = sim.terrain.ladder(player, -1) is not None
            return Keys(_run(sim, player, x, lead, drift) or by_ladder, "" if by_ladder else "down")
    elif wanted_up and not upstairs:
        gallery = min(sim.course.galleries, key=lambda each: abs((each.start + each.end) / 2 - x))
        ladders = [ladder.x for ladder in sim.course.ladders if gallery.start <= ladder.x <= gallery.end]
        if player.item is not None:
            walls = [beam.x for beam in sim.course.beams]
            ladders = [at for at in ladders if all((at < wall) == (player.x < wall) for wall in walls)] or ladders
        x = min(ladders, key=lambda at: 1.1 * abs(at - player.x) + abs(at - x))
        run = _run(sim, player, x, lead)
        return Keys(run, "up" if not run and abs(x - player.x) < LADDER_REACH else "")
    return Keys(_run(sim, player, x, lead, drift))


def board(sim: Freight, player: Player, x: float, lead: float) -> Keys:
    """Onto the bed and along it to `x`, with a hop that lands softly."""
    cart, half = sim.state.cart, sim.course.half_length
    if player.riding:
        return Keys(_run(sim, player, x, lead, cart.vx))
    if player.footing == "air" and player.y < cart.y + 1.5 and abs(player.x - cart.x) < half + 1.5:
        slip = player.velocity[0] - cart.vx + max(-1.5, min(1.5, player.x - cart.x)) * 0.6
        return Keys(0 if abs(slip) < 1 + 8 * lead else -1 if slip > 0 else 1)
    if player.footing == "ground":
        closing = player.vx - cart.vx
        takeoff = player.x + player.vx * lead
        landing = player.x - cart.x + closing * (lead + _HOP_SECONDS / 2)
        clear = all(abs(ladder.x - takeoff) > LADDER_REACH + 0.3 for ladder in sim.course.ladders)
        if abs(landing) < half - 0.8 and abs(closing) < 3.6 and clear:
            return Keys(0, "up")
        if not clear and abs(player.x - cart.x) < 1 and abs(cart.vx) < 0.5:
            return Keys(1)
    return walk_to(sim, player, cart.x, sim.course.track.height(cart.x), lead, cart.vx)
