"""What happens to the load: it slips, lands, falls, breaks, swings off its hook or walks about."""

import math

from crewcart.core.world import GRAVITY, TICK, TICK_RATE, ticks_in
from crewcart.sims.freight.cargo import HOOK_HEIGHT, UNHOOK_DEGREES
from crewcart.sims.freight.course import BEAM_HEIGHT, Course
from crewcart.sims.freight.machines import Emit
from crewcart.sims.freight.state import BARRIER, BEAM, BUMPER, CART, GROUND, SHELF, Cause, Item, Mishap, State
from crewcart.sims.freight.stowing import outlines
from crewcart.yard.walking import toward

CRASH_SPEED = 1.5  # m/s: a sudden change of this much throws the crew
AFTER_IMPACT = ticks_in(0.05)  # a crash's diagram is taken this late, since an impact's own forces depend on the tick
_NUDGE = 0.2  # m/s: a smaller impact goes unnoticed
_SLIPPING = 0.04  # m/s against the bed
_THUD = 1.0  # m/s: a smaller bump makes no sound
_GRAZE = ticks_in(4)  # an animal walks for this long, then stands for half as long
_TRUNDLE = 1.5  # m/s²: how the rough ground beside the rails slows a barrel


def walk_animals(course: Course, state: State, tick: int) -> None:
    for index, (item, cargo) in enumerate(zip(state.items, course.cargo, strict=True)):
        if not cargo.walks:
            continue
        wanted = 0.0
        upright = abs(item.angle - state.cart.angle) < 0.2
        if item.place == "aboard" and upright and tick % (_GRAZE * 3 // 2) < _GRAZE:
            if tick % 6 == 0 and _room_ahead(index, item.heading, course, state) < 0.2:
                item.heading *= -1 if _room_ahead(index, -item.heading, course, state) > 0.3 else 1
                item.pace = 0.0
            elif not state.holder_of("brace", index) and (item.pace or tick % 6 == 0):
                wanted = item.heading * cargo.walks
        item.pace = toward(item.pace, wanted, 3.0 * TICK)


def _room_ahead(index: int, way: int, course: Course, state: State) -> float:
    on_bed = outlines(course, state)
    own = next(outline for outline in on_bed if outline.item == index)
    walls = [
        (other.along - own.along) * way - other.half_width for other in on_bed if (other.along - own.along) * way > 0
    ]
    return min([course.half_length - own.along * way, *walls]) - own.half_width


def swing_of(item: Item, state: State) -> float:
    """A hanging item's angle from the vertical, in degrees, positive to the right."""
    x, y = state.cart.to_world(item.hook or 0.0, HOOK_HEIGHT)
    return math.degrees(math.atan2(item.x - x, y - item.y))


def rough_ground(index: int, course: Course, state: State) -> float:
    """The force that stops a fallen barrel from rolling on for ever."""
    mass = course.cargo[index].mass
    return -mass * max(-_TRUNDLE, min(_TRUNDLE, state.items[index].vx * TICK_RATE / 4))


def watch(course: Course, state: State, tick: int, emit: Emit) -> None:
    """After the solver's step. `tick` is the one that has just ended."""
    cart = state.cart
    for index, item in enumerate(state.items):
        if item.place == "aboard":
            if item.hook is not None:
                _watch_swing(index, course, state, tick, emit)
            elif (
                abs(item.vx - cart.vx - item.pace) + abs(item.vy - cart.vy) > _SLIPPING
                or abs(item.vy - item.vy_before) > 1
            ):
                _watch_moving(index, course, state, tick, emit)
            elif item.slipping and tick - item.slipping.tick > ticks_in(0.5):
                item.slipping = None
        elif item.place == "flying":
            _watch_moving(index, course, state, tick, emit)
        elif item.place == "broken":
            item.vx = item.vy = 0.0


def _watch_swing(index: int, course: Course, state: State, tick: int, emit: Emit) -> None:
    item = state.items[index]
    if (swing := abs(swing_of(item, state))) > UNHOOK_DEGREES:
        item.place, item.hook, item.holder, item.since = "flying", None, 0, tick
        item.slipping = Mishap(
            "swung", index + 1, tick, swing, math.hypot(item.vx - state.cart.vx, item.vy - state.cart.vy)
        )
        emit("unhooked", item=index, x=round(item.x, 3), y=round(item.y, 3))


def _watch_moving(index: int, course: Course, state: State, tick: int, emit: Emit) -> None:
    item, cargo, number = state.items[index], course.cargo[index], index + 1
    touching = {a if b == number else b for a, b, *_ in state.contacts if number in (a, b)}
    if not touching:
        return
    where = {"item": index, "x": round(item.x, 3), "y": round(item.y, 3)}
    fx, fy = contact_force(number, state)
    bump = math.hypot(fx, fy) * TICK / cargo.mass  # the speed that it loses to what it has hit
    jolt = math.hypot(item.vx - item.vx_before, item.vy - item.vy_before + GRAVITY * TICK)
    on_beam = BEAM in touching and any(abs(item.x - x) < 1 and item.y > y + BEAM_HEIGHT for x, y in course.beams)
    fell = GROUND in touching or SHELF in touching or on_beam
    if item.place == "aboard" and not fell and item.since != tick:
        _note_slip(index, touching, course, state, tick, emit)
    knock = max(min(bump, jolt), -item.vy_before * fell)  # a corner that meets the ground takes the whole fall
    if cargo.breaks_above and knock > cargo.breaks_above:
        cause = item.slipping if fell and item.slipping else Mishap("smashed", number, tick, cargo.breaks_above, knock)
        item.place, item.since = "broken", tick
        _lose(item, cause, cargo.value, state)
        emit("smash", speed=round(knock, 3), **where)
    elif fell:
        cause = item.slipping or Mishap("dropped", number, tick, 0.0, math.hypot(item.vx_before, item.vy_before))
        item.place, item.since = "down", tick
        _lose(item, cause, cargo.value // 3, state)
        emit("spill", speed=round(bump, 3), **where)
    else:
        if item.place == "flying" and any(other >= CART for other in touching):
            item.place, item.since, item.aim = "aboard", tick, None
            state.players[item.holder - 1].tally.loaded += 1
        if bump > _THUD:
            emit("thud", speed=round(bump, 3), **where)


def impact_speed(state: State) -> float:
    """The velocity that the cart has lost to a bumper or a barrier in this tick."""
    jolt = abs(state.cart.vx - state.cart.vx_before)
    hit = jolt >= _NUDGE and any(CART in pair[:2] and min(pair[:2]) in (BUMPER, BARRIER) for pair in state.contacts)
    return jolt if hit else 0.0


def contact_force(number: int, state: State) -> tuple[float, float]:
    x = y = 0.0
    for a, b, fx, fy, *_ in state.contacts:
        if number in (a, b):
            sign = 1 if a == number else -1
            x, y = x + sign * fx, y + sign * fy
    return x, y


def _note_slip(index: int, touching: set[int], course: Course, state: State, tick: int, emit: Emit) -> None:
    """Remember the moment at which the item was furthest from keeping up with the bed."""
    cart, item, cargo, number = state.cart, state.items[index], course.cargo[index], index + 1
    cos, sin = math.cos(cart.angle), math.sin(cart.angle)
    (cart_ax, cart_ay), (ax, ay) = cart.acceleration, item.acceleration
    friction = 0.0
    for a, b, fx, fy, nx, ny, _, _ in state.contacts:
        if number in (a, b):
            sideways = (fx * ny - fy * nx) * (1 if a == number else -1)
            friction += sideways * (ny * cos - nx * sin)
    needed = friction + cargo.mass * ((cart_ax - ax) * cos + (cart_ay - ay) * sin)
    felt = abs(cart_ax * cos + (cart_ay + GRAVITY) * sin)
    cause: Cause
    if item.slipping and item.slipping.cause == "crashed":
        return
    if impact_speed(state) > CRASH_SPEED:
        cause, numbers, tick = "crashed", (0.0, abs(cart.vx_before)), tick + AFTER_IMPACT
    elif BEAM in touching or BARRIER in touching:
        force = sum(math.hypot(c[2], c[3]) for c in state.contacts if number in c[:2] and min(c[:2]) in (BEAM, BARRIER))
        cause, numbers = "struck", (0.0, force)
    elif not cargo.round and cargo.tips_above < min(felt, cargo.mu * GRAVITY):
        cause, numbers = "tipped", (cargo.tips_above, felt)
    elif abs(needed) > abs(friction) + 1 and needed * friction > 0:
        cause, numbers = "rolled" if cargo.round else "slid", (abs(needed), abs(friction))
    else:
        return
    slip, before = Mishap(cause, number, tick, *numbers), item.slipping
    if before is None:
        if abs(item.vx - cart.vx) < 2 * _SLIPPING:
            return
        emit("slipping", item=index, cause=cause, x=round(item.x, 3), y=round(item.y, 3))
    on_bed = abs(cart.to_bed(item.x, item.y)[0]) < course.half_length - cargo.width / 4
    if before is None or (on_bed and _severity(slip, cargo.mass) > 1.2 * _severity(before, cargo.mass)):
        item.slipping = slip


def _severity(slip: Mishap, mass: float) -> float:
    """How far it was from holding, in newtons. A crash, a tip or a blow comes before the sliding that follows."""
    gap = abs(slip.needed - slip.had)
    return {"crashed": math.inf, "tipped": 100 * gap * mass, "struck": 100 * gap}.get(slip.cause, gap)


def _lose(item: Item, cause: Mishap, cost: int, state: State) -> None:
    item.falls += 1
    item.aim = item.slipping = None
    item.pace = 0.0
    cause.cost = cost
    record(cause, state)
    if cause.cause not in ("smashed", "dropped"):
        for player in state.players:
            player.tally.spills += player.job == "handle"


def record(mishap: Mishap, state: State) -> None:
    if state.mishap is None or mishap.cost > state.mishap.cost:
        state.mishap = mishap
