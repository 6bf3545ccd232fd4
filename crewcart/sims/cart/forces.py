"""A mission's forces, by name: as channels for the log, and as free bodies for the diagram."""

import math
from collections.abc import Sequence

from crewcart.core.forces import Force, FreeBody, Source, body_source
from crewcart.core.translation import tr_later
from crewcart.sims.cart import handles
from crewcart.sims.cart.parts import Layout
from crewcart.sims.cart.rail import Balance, track_forces
from crewcart.sims.cart.state import Player, State
from crewcart.yard.parts import CART_HALF_LENGTH

SECOND_CART = "second_cart"
_KEYS = ("", SECOND_CART)
_FORCE_KEYS = ("winch_force", "force_1", "force_2", "force_3", "force_4")  # by seat


def force_values(state: State, balances: Sequence[Balance], link: float) -> dict[str, float]:
    first = balances[0]
    values = {
        "net_force": first.net,
        "contact_force": first.contact,
        "friction": first.friction,
        "slope_force": first.gravity,
    }
    for player in state.pullers:
        values[_FORCE_KEYS[player.seat]] = player.force
    if len(balances) > 1:
        second = balances[1]
        values.update(link_force=0.0 - link, link_force_2=link, net_force_2=second.net, contact_force_2=second.contact)
    return values


def free_bodies(layout: Layout, state: State, balances: Sequence[Balance], link: float) -> list[FreeBody]:
    bodies = []
    for index, (cart, balance) in enumerate(zip(state.carts, balances, strict=True)):
        forces = [_pull(player, index) for player in state.pullers]
        if len(state.carts) > 1:
            forces.append(_link(layout, state, index, link))
        forces += track_forces(balance, at_bumper=cart.x in layout.bumpers)
        angle = math.radians(balance.surface.slope)
        name, key = tr_later(layout.carts[index].name), _KEYS[index]
        bodies.append(FreeBody(name, cart.mass, tuple(forces), angle, key=key, velocity=(cart.v, 0.0)))
    return bodies


def _pull(player: Player, cart: int) -> Force:
    at = (player.side * CART_HALF_LENGTH, 0.0)
    if not player.seat:
        return Force(tr_later("Winch"), "applied", player.force, at=at, source=Source("winch", tr_later("The winch")))
    label = tr_later("Player {seat}", seat=player.seat)
    if player.cart != cart:
        return Force(
            label,
            "player",
            seat=player.seat,
            note=tr_later("Other cart") if player.gripping else tr_later("Not gripping"),
        )
    return Force(label, "player", player.force, at=at, seat=player.seat, note=handles.action(player))


def _link(layout: Layout, state: State, cart: int, link: float) -> Force:
    force, at = (link, (-CART_HALF_LENGTH, 0.0)) if cart else (0.0 - link, (CART_HALF_LENGTH, 0.0))
    other = body_source(_KEYS[1 - cart], tr_later(layout.carts[1 - cart].name))
    if state.spring == "pushing":
        return Force(
            tr_later("Spring"), "spring", force, at=at, source=Source("spring", tr_later("The spring"), other.id)
        )
    return Force(tr_later("Latch") if state.spring == "latched" else other.name, "contact", force, at=at, source=other)
