"""The crew's tick. On the ground they walk as a cartoon. On the bed they are bodies that the solver moves."""

import math

from crewcart.core.world import GRAVITY, TICK, TICK_RATE, ticks_in
from crewcart.sims.freight import grip, handles
from crewcart.sims.freight.cargo import CREW_MASS
from crewcart.sims.freight.course import BEAM_HALF_WIDTH, UPSTAIRS, Course
from crewcart.sims.freight.load import CRASH_SPEED
from crewcart.sims.freight.machines import CATCH_REACH, Emit, is_shut
from crewcart.sims.freight.state import CART, Player, Pull, State
from crewcart.yard import walking
from crewcart.yard.parts import CREW_HALF_WIDTH, CREW_HEIGHT
from crewcart.yard.walking import Gait, Terrain, toward

RUN_SPEED = 5.0
RIDER_SPEED = 2.0
STRAY_DISTANCE = 17.0
STRAY_SECONDS = 2.0
BRACE_FORCE = 180.0  # the most that a rider's arms give
ELBOW_ROOM = 0.45
GAIT = Gait(RUN_SPEED, 1.15, 55.0, 12.0, GRAVITY, GRAVITY, drop_seconds=0.25, ballistic=True, climbs_on=True)
_JUMP_SPEED = math.sqrt(2 * GRAVITY * GAIT.jump_height)
_TUMBLE_TICKS = ticks_in(1.2)
_STARTLE = 3.5  # m/s upward
_SHUFFLE = 0.8  # m/s
_BRACE_RATE = 20.0  # rad/s: the stiffness of a rider's arms


def gait_of(player: Player, course: Course) -> Gait:
    gait = GAIT
    if player.item is not None:
        gait = gait._replace(speed=RUN_SPEED * (1 - course.cargo[player.item].mass / 100))
    if course.strips and player.footing == "ground" and course.strip_at(player.x) == "ice":
        gait = gait._replace(ground_acceleration=handles.ICE_MU * GRAVITY)
    return gait


def act(player: Player, course: Course, terrain: Terrain, state: State, tick: int, emit: Emit) -> None:
    """Before the solver's step: keys, then whatever the player's job does."""
    if "grip" in player.pressed:
        grip.press(player, course, state, tick, emit)
    if player.job == "handle":
        _hold_handle(player, course, state, emit)
    elif player.job == "post":
        post = course.posts[player.target]
        player.x = toward(player.x, post.x, RUN_SPEED * TICK)
        player.tally.post_ticks += 1
        if state.machines[post.machine].done or not player.pressed.isdisjoint(("left", "right", "down")):
            grip.let_go(player)
    elif player.footing == "cart":
        _ride(player, course, state, emit)
    else:
        _walk(player, course, terrain, state, tick, emit)
    player.pressed.clear()
    _return_if_astray(player, course, state, emit)
    tally = player.tally
    tally.idle_ticks = 0 if _has_job(player, course, state) else tally.idle_ticks + 1
    tally.longest_idle = max(tally.longest_idle, tally.idle_ticks)


def _has_job(player: Player, course: Course, state: State) -> bool:
    """Holding something, on the way somewhere, or ready under a chute whose bell has rung."""
    if player.job in ("handle", "post", "brace") or player.item is not None or player.footing == "ladder":
        return True
    if player.job == "free" and not player.held.isdisjoint(("left", "right")):
        return True
    return any(
        machine.kind == "chutes" and now.ticks and player.y > machine.y + 1 and abs(player.x - machine.x) < 6
        for machine, now in zip(course.machines, state.machines, strict=True)
    )


def _hold_handle(player: Player, course: Course, state: State, emit: Emit) -> None:
    before, x = (player.force, state.cart.brake), player.x
    for key in ("left", "right", "up", "down") if player.pressed else ():
        if key in player.pressed:
            handles.choose(player, key, state)
    handles.repeat_held_key(player, state)
    if before != (player.force, state.cart.brake):
        emit("notch", player=player.seat, force=player.force, brake=state.cart.brake)
    if not handles.follow(player, course, state):
        grip.let_go(player)
        emit("slipped", player=player.seat, x=round(player.x, 3))
    elif _stop_at_walls(player, x, course, state):
        grip.let_go(player)
        emit("blocked", player=player.seat, x=round(player.x, 3))
        if abs(state.cart.v) > CRASH_SPEED:
            player.vx = -0.3 * state.cart.v
            tumble(player, emit, "gate")


def _ride(player: Player, course: Course, state: State, emit: Emit) -> None:
    along, above = state.cart.to_bed(player.x, player.y)
    keys = player.held | player.pressed
    run = ("right" in keys) - ("left" in keys)
    if player.job == "brace":
        item = state.items[player.target]
        if player.pressed - {"grip"} or item.place != "aboard" or abs(item.x - player.x) > grip.REACH + 0.4:
            grip.let_go(player)
        else:
            run = 0
            _brace(player, course, state)
    player.facing = run or player.facing
    player.pace = run * RIDER_SPEED or _shuffle(player, state) * (abs(along) < course.half_length - 0.3)
    if any(abs(beam.x - player.x) < BEAM_HALF_WIDTH + CREW_HALF_WIDTH for beam in course.beams):
        beam = min(course.beams, key=lambda beam: abs(beam.x - player.x))
        if abs(player.velocity[0]) > 0.3 and (beam.x - player.x) * player.velocity[0] > 0:
            player.vx, player.carried = 0.0, -0.3 * player.velocity[0]
            tumble(player, emit, "beam")
            return
    if "up" in player.pressed:
        mass = CREW_MASS + (0.0 if player.item is None else course.cargo[player.item].mass)
        state.pulls.append(Pull(CART, "legs", 0.0, -mass * _JUMP_SPEED * TICK_RATE, player.seat))
        player.vy, player.leaping = player.vy + _JUMP_SPEED, True
    elif "down" not in player.pressed and abs(along) <= course.half_length + 0.1 and above < 0.5:
        return
    grip.let_go(player)
    # What they had beyond a run stays with them, whatever they do in the air.
    velocity = player.velocity[0]
    player.vx = max(-RUN_SPEED, min(RUN_SPEED, velocity))
    player.carried, player.footing, player.pace, player.grace = velocity - player.vx, "air", 0.0, 0
    emit("left_cart", player=player.seat, x=round(player.x, 3))


def _brace(player: Player, course: Course, state: State) -> None:
    """Arms are a stiff, damped spring along the bed. The rider's shoes pass the reaction on to the cart."""
    cart, item, mass = state.cart, state.items[player.target], course.cargo[player.target].mass
    cos, sin = math.cos(cart.angle), math.sin(cart.angle)
    off = cart.to_bed(item.x, item.y)[0] - player.anchor
    rate = (item.vx - cart.vx) * cos + (item.vy - cart.vy) * sin
    force = max(-BRACE_FORCE, min(BRACE_FORCE, -mass * _BRACE_RATE * (_BRACE_RATE * off + 1.5 * rate)))
    state.pulls += [
        Pull(player.target + 1, "brace", force * cos, force * sin, player.seat),
        Pull(state.body_of(player), "brace", -force * cos, -force * sin, player.seat),
    ]
    player.tally.brace_ticks += 1


def _shuffle(player: Player, state: State) -> float:
    """The speed at which they step aside, so that nobody hides behind another."""
    for other in state.players:
        if other is not player and abs(other.x - player.x) < ELBOW_ROOM and abs(other.y - player.y) < 0.3:
            return math.copysign(_SHUFFLE, (player.x - other.x) or (player.seat - other.seat))
    return 0.0


def _walk(player: Player, course: Course, terrain: Terrain, state: State, tick: int, emit: Emit) -> None:
    cart, x, held, rising = state.cart, player.x, player.held, player.vy
    if player.job == "tumble":
        player.ticks -= 1
        player.held, player.pressed = set(), set()
        if player.ticks <= 0 and player.footing != "air":
            player.job = "free"
    elif player.leaping and abs(x - cart.x) < course.half_length + 1:
        along, above = cart.to_bed(x, player.y)
        sinking = (cart.vy - player.vy) * TICK
        if abs(along) < course.half_length and 0 <= above <= sinking:
            player.footing, player.jump_wish, player.leaping = "cart", 0, False
            emit("boarded", player=player.seat, x=round(x, 3))
            return
    elif player.item is not None and player.footing == "ground" and "down" in player.pressed:
        grip.set_down(player, course, state, tick, emit)
    walking.move(player, terrain, (), gait_of(player, course))
    player.held = held
    player.leaping = player.footing == "air" and player.job == "free" and (player.leaping or player.vy > rising + 1)
    if not player.vx and player.footing not in ("air", "ladder"):
        player.x = terrain.slide(player.x, player.x + _shuffle(player, state) * TICK, player.y)
    _stop_at_walls(player, x, course, state)


def _stop_at_walls(player: Player, before: float, course: Course, state: State) -> bool:
    """A shut barrier stops everyone, and a low beam whoever carries something under it."""
    if player.x == before:
        return False
    walls = [m.x for m, now in zip(course.machines, state.machines, strict=True) if is_shut(m, now)]
    if player.item is not None:
        walls += [beam.x for beam in course.beams if player.y < course.track.height(beam.x) + UPSTAIRS - 0.3]
    for wall in walls:
        side = 1 if before >= wall else -1
        if (player.x - wall) * side < min(CREW_HALF_WIDTH, (before - wall) * side):
            player.x, player.vx, player.carried = before, 0.0, 0.0
            return True
    return False


def tumble(player: Player, emit: Emit, why: str) -> None:
    """They fly on with the velocity that they have, and a startled hop. What they carry flies with them."""
    grip.let_go(player)
    player.job, player.ticks, player.footing, player.pace = "tumble", _TUMBLE_TICKS, "air", 0.0
    player.vy, player.grace, player.jump_wish = _STARTLE + 0.3 * abs(player.velocity[0]), 0, 0
    player.leaping = False
    player.tally.tumbles += 1
    emit("tumble", player=player.seat, why=why, x=round(player.x, 3), y=round(player.y, 3))


def catch(course: Course, state: State, tick: int, emit: Emit) -> None:
    """Free hands catch whatever comes down on them, unless it is meant for the bed."""
    for index, item in enumerate(state.items):
        falling_off = item.place == "aboard" and item.vy < -1.5 and abs(item.x - state.cart.x) > course.half_length
        if not falling_off and (item.place != "flying" or item.aim is not None or item.vy > 0):
            continue
        for player in state.players:
            own = player.seat == item.holder and tick - item.since < ticks_in(0.7)
            near = abs(item.x - player.x) < CATCH_REACH and 0 < item.y - player.y < CREW_HEIGHT + 0.6
            if near and player.job == "free" and player.item is None and not own:
                grip.take(player, index, course, state, tick)
                player.tally.catches += 1
                emit("catch", player=player.seat, target=index, x=round(player.x, 3), y=round(item.y, 3))
                break


def _return_if_astray(player: Player, course: Course, state: State, emit: Emit) -> None:
    """Someone who is far from the cart, or cut off from it, is brought back to its side."""
    cart = state.cart
    astray = abs(player.x - cart.x) > STRAY_DISTANCE or grip.barrier_between(player.x, cart.x, course, state)
    player.astray = player.astray + 1 if astray else 0
    if player.astray == 1:
        emit("straying", player=player.seat)
    elif player.astray >= ticks_in(STRAY_SECONDS):
        grip.let_go(player)
        left = round(player.x, 3)
        player.x = max(course.extent[0] + 0.5, cart.x - course.half_length - 1.4 - 0.5 * player.seat)
        player.y, player.footing, player.astray = course.track.height(player.x), "ground", 0
        player.vx = player.vy = player.carried = 0.0
        player.tally.strays += 1
        emit("returned", player=player.seat, x=round(player.x, 3), left=left)
