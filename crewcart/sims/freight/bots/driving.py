"""How hard to push and when to brake: as hard as the least steady item allows."""

import math
from typing import NamedTuple

from crewcart.core.world import GRAVITY
from crewcart.sims.freight.course import MUD_ROLLING
from crewcart.sims.freight.handles import NOTCHES, laden_mass, notch_of
from crewcart.sims.freight.simulation import Freight
from crewcart.sims.freight.state import Player
from crewcart.sims.freight.stowing import outlines

CRUISE = 2.4  # m/s
PARKED = 0.7  # m from the goal that are near enough
_MARGIN = 0.75  # of the acceleration that the load can take
_PLANNED_BRAKING = 0.6  # m/s²


class Goal(NamedTuple):
    x: float  # where the cart must stop
    speed: float = CRUISE


def safe_acceleration(sim: Freight) -> float:
    """What pushing or braking may give. The slope does not count, since cart and load feel it alike."""
    course, state, limit = sim.course, sim.state, 3.0
    braced = [player.target for player in state.players if player.job == "brace"]
    for outline in outlines(course, state):
        cargo = course.cargo[outline.item]
        if outline.item not in braced:
            limit = min(
                limit, 1.9 if cargo.round else cargo.stays_below, GRAVITY * 2 * outline.half_width / outline.top
            )
    return _MARGIN * min(limit, 1.9 if any(item.hook is not None for item in state.items) else limit)


def key_for(sim: Freight, player: Player, goal: Goal, lead: float) -> str:
    """The key to tap at a handle, if any. `lead` is how long a tap takes to act."""
    course, state, cart = sim.course, sim.state, sim.state.cart
    mass, v = laden_mass(course, state), cart.v
    gap = goal.x - cart.x - v * (lead + 0.15)
    way = 1 if gap > 0 else -1
    speed, strip = v * way, course.strip_at(cart.x)
    downhill = -GRAVITY * math.sin(cart.angle) * way
    drag = GRAVITY * (MUD_ROLLING if strip == "mud" else course.rolling)
    others = sum(other.force for other in state.players if other is not player) * way
    pushing = way * notch_of(player.force)
    wanted = min(goal.speed, math.sqrt(2 * _PLANNED_BRAKING * max(0.0, abs(gap) - 0.2)))

    def brake(deceleration: float) -> str:
        needed = mass * (deceleration + downhill - drag) + others
        enough = next((notch for notch in range(1, 5) if NOTCHES[notch] >= needed), 4)
        most = mass * safe_acceleration(sim) if enough > 1 else math.inf
        while enough > 1 and NOTCHES[enough] - others > most and NOTCHES[enough - 1] > mass * (downhill + 0.2) + others:
            enough -= 1
        return "down" if cart.brake < enough or player.force else ""

    if speed < -0.25 or (abs(gap) < PARKED and (cart.brake or abs(gap) < 0.4)):
        downhill, others = (
            (abs(downhill), abs(others)) if abs(v) < 0.25 else (downhill * speed / abs(v), others * speed / abs(v))
        )
        return brake(0.3 if abs(v) < 0.25 else 1.0)
    if speed > wanted + 0.25 or (cart.brake and speed > max(0.3, wanted - 0.3)):
        stopping = speed**2 / (2 * max(0.1, abs(gap) - 0.2))
        return brake(stopping if wanted < goal.speed else 0.15)
    if course.strip_at(player.x) == "ice" and speed > 0.9:
        return "up" if player.force or cart.brake else ""
    if speed >= wanted - (0.0 if pushing > 0 else 0.35 * min(1.0, wanted)):
        return "up" if player.force else ""
    resisting, most = mass * (drag - downhill), mass * safe_acceleration(sim)
    desired = min(most, resisting + mass * min(1.2, 0.3 + wanted - speed)) - others
    if course.strip_at(player.x) == "ice":  # the shoes slip whatever the force, and a hard shove gives more
        desired = most - others
    notch = max((each for each in range(5) if NOTCHES[each] <= desired), default=0)
    while notch < 4 and NOTCHES[notch] + others < resisting + 0.12 * mass:
        notch += 1
    if pushing < notch:
        return "right" if way > 0 else "left"
    too_hard = pushing > notch and NOTCHES[pushing] + others > most
    return "up" if too_hard or (cart.brake and not notch) else ""
