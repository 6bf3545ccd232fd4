"""The two handles and the brake. Every choice latches, so nobody has to hold a key.

Left and Right push that way, and harder with each press or while held. Down puts on the cart's brake, harder in the
same way, and it stays on until someone pushes or presses Up, which lets the cart coast.
"""

import math

from crewcart.core.world import GRAVITY, TICK, ticks_in
from crewcart.sims.freight.cargo import CREW_MASS
from crewcart.sims.freight.course import MUD_ROLLING, Course
from crewcart.sims.freight.state import CART, Player, Pull, State
from crewcart.yard.walking import toward

NOTCHES = (0.0, 100.0, 200.0, 350.0, 600.0)  # N, for a push and for the brake
HANDLE_OUT = 0.55  # from the end of the bed to the player's feet
TOP_SPEED = 7.0  # legs go no faster, so a push ends here
ICE_MU = 0.2  # for shoes
ICE_BRAKE = 0.04  # the most that the brake gives on iced rails, as a share of the weight
ARM_REACH = 0.8
_REPEAT = ticks_in(0.6)
_SETTLE_SPEED = 8.0


def handle_x(side: int, course: Course, state: State) -> float:
    return state.cart.x + side * (course.half_length + HANDLE_OUT)


def notch_of(force: float) -> int:
    """From −4 to 4. A plan's force may lie between two notches."""
    notch = min(range(len(NOTCHES)), key=lambda each: abs(NOTCHES[each] - abs(force)))
    return notch if force > 0 else -notch


def laden_mass(course: Course, state: State) -> float:
    """The cart with everything and everyone on it."""
    mass = course.cart_mass
    for item, cargo in zip(state.items, course.cargo, strict=True):
        if item.place == "aboard":
            mass += cargo.mass
    for player in state.players:
        if player.footing == "cart":
            mass += CREW_MASS + (0.0 if player.item is None else course.cargo[player.item].mass)
    return mass


def choose(player: Player, key: str, state: State) -> None:
    cart, most = state.cart, len(NOTCHES) - 1
    player.ticks = 0
    if key == "down":
        player.force, cart.brake = 0.0, min(most, cart.brake + 1)
    elif key == "up":
        player.force, cart.brake = 0.0, 0
    else:
        way = 1 if key == "right" else -1
        player.force, cart.brake = way * NOTCHES[min(most, max(0, way * notch_of(player.force)) + 1)], 0


def repeat_held_key(player: Player, state: State) -> str:
    """A key that was pressed at the handle and is still down counts again. Returns it, if it did."""
    player.ticks += 1
    if player.ticks >= _REPEAT and player.held:
        key = "down" if not player.force and state.cart.brake else "right" if player.force > 0 else "left"
        if key in player.held and (player.force or key == "down"):
            choose(player, key, state)
            return key
    return ""


def push_of(player: Player, state: State) -> float:
    """The force that the player gives, along the track."""
    return player.force if state.cart.v * math.copysign(1, player.force) < TOP_SPEED else 0.0


def follow(player: Player, course: Course, state: State) -> bool:
    """Keep up with the handle. On ice the shoes give too little for that: False once it is out of reach."""
    cart, x = state.cart, handle_x(player.side, course, state)
    if course.strip_at(player.x) == "ice":
        push, grip = push_of(player, state), ICE_MU * CREW_MASS * GRAVITY
        wanted = push + CREW_MASS * (cart.vx + 2 * (x - player.x) - player.vx) / TICK
        player.vx += (max(-grip, min(grip, wanted)) - push) / CREW_MASS * TICK
        player.x += player.vx * TICK
    else:
        player.x, player.vx = toward(player.x + cart.vx * TICK, x, _SETTLE_SPEED * TICK), cart.vx
    player.y = max(course.track.height(player.x), player.y - _SETTLE_SPEED * TICK)
    player.vy = player.vx * math.sin(cart.angle)
    return abs(player.x - x) <= ARM_REACH or course.strip_at(player.x) != "ice"


def pull_cart(course: Course, state: State) -> None:
    """The pushes, then the wheels' resistance and the brake, which oppose motion and at rest hold what they can."""
    cart, pulls = state.cart, state.pulls
    cos, sin, mass = math.cos(cart.angle), math.sin(cart.angle), laden_mass(course, state)
    driving = -mass * GRAVITY * sin
    for player in state.players:
        if player.job == "handle" and (push := push_of(player, state)):
            pulls.append(Pull(CART, "push", push * cos, push * sin, player.seat))
            player.tally.impulse += abs(push) * TICK
            driving += push
    strip, weight = course.strip_at(cart.x), mass * GRAVITY * cos
    to_stop = -driving - course.cart_mass * cart.v / (2 * TICK)
    most = (MUD_ROLLING if strip == "mud" else course.rolling) * weight
    if rolling := max(-most, min(most, to_stop)):
        pulls.append(Pull(CART, "rolling", rolling * cos, rolling * sin))
    most = min(NOTCHES[cart.brake], ICE_BRAKE * weight if strip == "ice" else math.inf)
    if brake := max(-most, min(most, to_stop - rolling)):
        pulls.append(Pull(CART, "brake", brake * cos, brake * sin))
