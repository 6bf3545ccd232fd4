"""Levers, pressure plates and the cranes that drop crates."""

import math
from typing import Protocol

from crewcart.core.settings import Value
from crewcart.core.simulation import Event
from crewcart.core.world import GRAVITY, TICK, ticks_in
from crewcart.sims.cart.goals import switch_ticks
from crewcart.sims.cart.parts import Crate, Layout, Switch
from crewcart.sims.cart.rail import Cart, balance_on
from crewcart.sims.cart.state import CrateState, Player, State
from crewcart.yard.parts import CART_HALF_LENGTH, CART_HEIGHT
from crewcart.yard.track import Track

LEVER_REACH = 1.3
PLATE_HALF_WIDTH = 0.8
HOIST_SECONDS = 1.5


class Emit(Protocol):
    def __call__(self, kind: str, **details: Value) -> None: ...


def letter(layout: Layout, name: str) -> str:
    """A, B, C and so on: a switch and what it works carry the same one."""
    names = list(dict.fromkeys(switch.name for switch in layout.switches))
    return chr(ord("A") + names.index(name))


def at_switch(player: Player, switch: Switch) -> bool:
    if player.gripping:
        return False
    if switch.kind == "lever":
        return abs(player.x - switch.x) <= LEVER_REACH and -0.3 <= player.y - switch.y <= 1.0
    return abs(player.x - switch.x) <= PLATE_HALF_WIDTH and abs(player.y - switch.y) <= 0.15


def lever_in_reach(player: Player, layout: Layout) -> int | None:
    nearest, least = None, math.inf
    for index, switch in enumerate(layout.switches):
        if switch.kind == "lever" and at_switch(player, switch) and (away := abs(switch.x - player.x)) < least:
            nearest, least = index, away
    return nearest


def turn_on(index: int, player: Player, layout: Layout, state: State, emit: Emit) -> None:
    switch = layout.switches[index]
    if not state.switches[index]:
        player.switches_worked += 1
    if not state.switches[index] or switch.kind == "lever":
        emit("switch", name=switch.name, x=switch.x, player=player.seat)
    state.switches[index] = ticks_in(switch.stays)
    if layout.spring and layout.spring.switch == switch.name and state.spring == "latched":
        state.spring = "pushing"
        emit("spring")


def work_switches(layout: Layout, state: State, emit: Emit) -> None:
    for index, switch in enumerate(layout.switches):
        standing = [player for player in state.players if switch.kind == "plate" and at_switch(player, switch)]
        if standing:
            turn_on(index, standing[0], layout, state, emit)
        elif state.switches[index]:
            state.switches[index] -= 1


def fall_seconds(crate: Crate, track: Track, onto: float = CART_HEIGHT) -> float:
    return math.sqrt(2 * max(0.0, crate.y - track.height(crate.x) - onto) / GRAVITY)


def crate_height(crate: Crate, now: CrateState, track: Track) -> float:
    """Of its underside."""
    ground, seconds = track.height(crate.x), now.ticks * TICK
    if now.phase == "falling":
        return max(ground, crate.y - GRAVITY * seconds**2 / 2)
    if now.phase == "returning":
        return ground + (crate.y - ground) * min(1.0, seconds / HOIST_SECONDS)
    return ground + CART_HEIGHT if now.phase == "loaded" else crate.y


def work_cranes(layout: Layout, state: State, track: Track, emit: Emit) -> list[float]:
    """One tick of every crate. Returns the momentum along the track of each that has landed on the cart."""
    cart, landed = state.carts[0], []
    for crate, now in zip(layout.crates, state.crates, strict=True):
        if now.phase == "loaded":
            continue
        now.ticks += 1
        fall = fall_seconds(crate, track)
        if now.phase == "hanging":
            lined_up = abs(cart.x + cart.v * fall - crate.x) <= CART_HALF_LENGTH / 4
            if switch_ticks(crate.switch, layout, state) if crate.switch else lined_up:
                now.phase, now.ticks = "falling", 0
                emit("crate_dropped", x=crate.x)
        elif now.phase == "returning":
            if now.ticks >= ticks_in(HOIST_SECONDS):
                now.phase, now.ticks = "hanging", 0
        elif now.ticks == max(1, ticks_in(fall)) and abs(cart.x - crate.x) <= CART_HALF_LENGTH:
            now.phase, now.ticks = "loaded", 0
            landed.append(-crate.mass * GRAVITY * fall * balance_on(track, cart, 0.0).surface.sin)
            _load(cart, crate, landed[-1], emit)
        elif now.ticks >= ticks_in(fall_seconds(crate, track, onto=0.0)):
            now.phase, now.ticks = "returning", 0
            emit("crate_missed", x=crate.x)
    return landed


def _load(cart: Cart, crate: Crate, momentum: float, emit: Emit) -> None:
    """The crate keeps its `momentum` along the track: the downhill part of its fall. The track takes the rest."""
    before, mass = cart.v, cart.mass + crate.mass
    cart.v, cart.mass = (cart.mass * cart.v + momentum) / mass, mass
    emit("crate_loaded", x=crate.x, added=crate.mass, mass=mass, before=round(before, 9), after=round(cart.v, 9))


def momentum_brought(load: Event) -> float:
    """What the crate of a `crate_loaded` event added along the track, in kg·m/s. It is zero except on a ramp."""
    added, mass, before, after = (float(load.details[key]) for key in ("added", "mass", "before", "after"))
    brought = mass * after - (mass - added) * before
    return brought if abs(brought) > 1e-8 * mass else 0.0  # an event's velocities have nine decimals
