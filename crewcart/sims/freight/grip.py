"""The grip key does what the place suggests. `offer` says what that is now, for the screen and the bots alike."""

import math
from typing import Literal, NamedTuple

from crewcart.core.world import GRAVITY, TICK, TICK_RATE
from crewcart.sims.freight.cargo import BED_HEIGHT, CREW_MASS
from crewcart.sims.freight.course import Course
from crewcart.sims.freight.handles import ARM_REACH, handle_x
from crewcart.sims.freight.machines import Emit, is_shut
from crewcart.sims.freight.state import Player, Pull, State
from crewcart.sims.freight.stowing import Spot, is_covered, outlines, spot_for
from crewcart.yard.parts import CREW_HEIGHT

REACH = 1.1
THROW_RANGE = 9.0
_BESIDE_BED = 1.3  # beyond its ends
_AT_HANDLE = 0.4  # this near, no rope comes first, or a cart parked among ropes could never leave
_ABOUT_TO_FALL = 0.3  # from the end of the bed
_LOB = (4.0, 4.0)  # m/s forward and up, with nothing to aim at
Action = Literal["handle", "post", "pick_up", "lift", "brace", "let_go", "stack", "drop", "throw", "no_room"]


class Offer(NamedTuple):
    """`target` is a handle's side, a post's index or an item's. `x` and `y` say where, for a prompt."""

    action: Action
    target: int
    x: float
    y: float


def offer(player: Player, course: Course, state: State) -> Offer | None:
    if player.job == "tumble":
        return None
    if player.job != "free":
        return Offer("let_go", player.side if player.job == "handle" else player.target, player.x, player.y)
    if player.item is not None:
        return _offer_to_carrier(player, player.item, course, state)
    found: list[tuple[float, Offer]] = []
    cart, low = state.cart, player.y < course.track.height(player.x) + BED_HEIGHT + 0.6
    if abs(player.x - cart.x) < course.half_length + REACH and (low or player.riding):
        found += _offers_on_bed(player, course, state)
    if player.riding:
        return min(found, default=(0, None))[1]
    reach = ARM_REACH - 0.1 if course.strip_at(player.x) == "ice" else REACH
    for side in (-1, 1) if low else ():
        if abs((x := handle_x(side, course, state)) - player.x) <= reach and not state.at_handle(side):
            found.append((abs(x - player.x) - 0.2, Offer("handle", side, x, course.track.height(x))))
    at_handle = any(each.action == "handle" and abs(each.x - player.x) < _AT_HANDLE for _, each in found)
    for index, post in enumerate(() if at_handle else course.posts):
        near = abs(post.x - player.x) <= REACH and -0.1 < player.y - post.y < 0.7
        if near and not state.machines[post.machine].done and not state.holder_of("post", index):
            found.append((abs(post.x - player.x) - 0.5, Offer("post", index, post.x, post.y)))
    if any(each.action == "post" for _, each in found):  # a cart parked among ropes must not be unloaded instead
        at_the_end = course.half_length - _ABOUT_TO_FALL
        found = [each for each in found if each[1].action != "lift" or abs(each[1].x - cart.x) > at_the_end]
    for index, item in enumerate(state.items):
        if item.place in ("waiting", "down") and abs(item.x - player.x) <= REACH and -1 < item.y - player.y < 2:
            found.append((abs(item.x - player.x) - 0.5, Offer("pick_up", index, item.x, item.y)))
    found = [each for each in found if not barrier_between(player.x, each[1].x, course, state)]
    return min(found, default=(0, None))[1]


def barrier_between(one: float, other: float, course: Course, state: State) -> bool:
    for index, machine in enumerate(course.machines):
        if (one < machine.x) != (other < machine.x) and is_shut(machine, state.machines[index]):
            return True
    return False


def _offers_on_bed(player: Player, course: Course, state: State) -> list[tuple[float, Offer]]:
    """A rider braces an item. From the ground, the top one of a pile is lifted off."""
    on_bed, found = outlines(course, state), []
    for outline in on_bed:
        item = state.items[outline.item]
        away = abs(item.x - player.x)
        if away > (REACH if player.riding else 0.6) or is_covered(outline, on_bed):
            continue
        if not player.riding:
            found.append((away, Offer("lift", outline.item, item.x, item.y)))
        elif not state.holder_of("brace", outline.item):
            found.append((away, Offer("brace", outline.item, item.x, item.y)))
    return found


def _offer_to_carrier(player: Player, index: int, course: Course, state: State) -> Offer:
    cart = state.cart
    along, above = cart.to_bed(player.x, player.y)
    if abs(along) <= course.half_length + _BESIDE_BED and not barrier_between(player.x, cart.x, course, state):
        spot = spot_for(index, along, course, state)
        if spot is None:
            return Offer("no_room", index, player.x, player.y)
        within_reach = above < 1.3 or course.cargo[index].hangs
        return Offer("stack" if within_reach else "drop", index, *cart.to_world(*spot))
    return Offer("throw", index, player.x + player.facing * 2, player.y + CREW_HEIGHT)


def press(player: Player, course: Course, state: State, tick: int, emit: Emit) -> None:
    if (chosen := offer(player, course, state)) is None:
        return
    action, target, x, y = chosen
    details = {"player": player.seat, "target": target, "x": round(x, 3), "y": round(y, 3)}
    player.leaping &= action not in ("handle", "post")
    if action == "let_go":
        let_go(player)
    elif action == "handle":
        player.job, player.side, player.facing, player.footing = "handle", target, -target, "ground"
        player.vx, player.carried, player.ticks = player.vx + player.carried, 0.0, 0
    elif action == "post":
        player.job, player.target, player.y, player.footing = "post", target, y, "ground"
        player.vx = player.vy = player.carried = 0.0
    elif action == "brace":
        player.job, player.target, player.anchor = "brace", target, state.cart.to_bed(x, y)[0]
        player.facing = 1 if x > player.x else -1
    elif action in ("pick_up", "lift"):
        take(player, target, course, state, tick)
    elif action == "stack":
        _stack(player, target, course, state, tick)
    elif action != "no_room":
        _throw(player, target, course, state, tick, dropping=action == "drop")
    emit(action, **details)


def let_go(player: Player) -> None:
    if player.job in ("handle", "post"):
        player.footing = "air"  # the next step finds what they stand on
        player.vy = 0.0
    player.job, player.side, player.force, player.ticks = "free", 0, 0.0, 0


def take(player: Player, index: int, course: Course, state: State, tick: int) -> None:
    """Player and item go on together, with the momentum that they had apart."""
    item, mass = state.items[index], course.cargo[index].mass
    if bracer := state.holder_of("brace", index):
        let_go(bracer)
    share = mass / (CREW_MASS + mass)
    player.vx += (item.vx - player.velocity[0]) * share
    if player.footing in ("air", "cart"):
        player.vy += (item.vy - player.vy) * share
    player.item = index
    item.place, item.holder, item.since = "carried", player.seat, tick
    item.hook = item.aim = item.slipping = None
    hold(player, index, course, state)


def hold(player: Player, index: int, course: Course, state: State) -> None:
    """Overhead."""
    item = state.items[index]
    item.x, item.y = player.x, player.y + CREW_HEIGHT + course.cargo[index].height / 2
    item.vx, item.vy = player.velocity
    item.angle = item.spin = item.pace = 0.0


def release(player: Player, vx: float, vy: float, course: Course, state: State, tick: int) -> None:
    """The carried item leaves with that velocity. The force that gives it acts on the player too, the other way."""
    index, player.item = player.item, None
    assert index is not None
    item, mass = state.items[index], course.cargo[index].mass
    item.place, item.since = "flying", tick
    fx, fy = mass * (vx - item.vx) * TICK_RATE, mass * (vy - item.vy) * TICK_RATE
    state.pulls += [
        Pull(index + 1, "hands", fx, fy, player.seat),
        Pull(state.body_of(player), "hands", -fx, -fy, player.seat),
    ]
    if not player.riding:
        player.vx -= fx * TICK / CREW_MASS
        if player.footing == "air":
            player.vy -= fy * TICK / CREW_MASS


def set_down(player: Player, course: Course, state: State, tick: int, emit: Emit) -> None:
    index, player.item = player.item, None
    assert index is not None
    item = state.items[index]
    item.place, item.since, item.y = "waiting", tick, player.y + course.cargo[index].height / 2
    item.vx = item.vy = 0.0
    emit("set_down", player=player.seat, target=index, x=round(item.x, 3), y=round(item.y, 3))


def _spot(player: Player, index: int, course: Course, state: State) -> Spot | None:
    return spot_for(index, state.cart.to_bed(player.x, player.y)[0], course, state)


def _stack(player: Player, index: int, course: Course, state: State, tick: int) -> None:
    cart, item, spot = state.cart, state.items[index], _spot(player, index, course, state)
    assert spot is not None
    x, y = cart.to_world(*spot)
    # The solver moves a body before it changes its velocity.
    item.x, item.y, item.angle = x + (cart.vx - item.vx) * TICK, y + (cart.vy - item.vy) * TICK, cart.angle
    release(player, cart.vx, cart.vy, course, state, tick)
    item.place, item.hook = "aboard", spot.along if course.cargo[index].hangs else None
    player.tally.loaded += 1


def _throw(player: Player, index: int, course: Course, state: State, tick: int, *, dropping: bool) -> None:
    """At a mate with free hands or else at the bed, if one is ahead. The aim allows for its velocity as it is now."""
    cart, item, way = state.cart, state.items[index], player.facing
    mates = [
        (abs(mate.x - player.x), mate.seat)
        for mate in state.players
        if 1 < (mate.x - player.x) * way <= THROW_RANGE and mate.job == "free" and mate.item is None
    ]
    spot = None if course.cargo[index].hangs else _spot(player, index, course, state)
    if mates and not dropping:
        mate = state.players[min(mates)[1] - 1]
        x, y, drift = mate.x, mate.y + CREW_HEIGHT + 0.3, mate.velocity[0]
    elif spot and (dropping or 0 < (cart.x - player.x) * way <= THROW_RANGE):
        (x, y), drift, item.aim = cart.to_world(*spot), cart.vx, spot.along
    else:
        x, y, drift = math.nan, 0.0, 0.0
    if dropping:
        item.y = max(player.y - 0.3, y + 0.1)  # lowered over the edge first
        vx, vy = drift + (x - item.x) / math.sqrt(2 * (item.y - y) / GRAVITY), 0.0
    elif math.isnan(x):
        vx, vy = item.vx + way * _LOB[0], _LOB[1]
    else:
        apex = max(item.y, y) + 0.2 + 0.1 * abs(x - item.x)
        vy = math.sqrt(2 * GRAVITY * (apex - item.y))
        vx = drift + (x - item.x) / (vy / GRAVITY + math.sqrt(2 * (apex - y) / GRAVITY))
    release(player, vx, vy, course, state, tick)
    player.tally.throws += 1
