"""Where everything is when a mission opens."""

from crewcart.sims.cart import handles, tug
from crewcart.sims.cart.parts import Layout
from crewcart.sims.cart.rail import Cart
from crewcart.sims.cart.state import CrateState, Player, State
from crewcart.yard.track import Track


def opening_state(layout: Layout, track: Track, crew: int) -> State:
    state = State(
        carts=[Cart(cart.x, 0.0, cart.mass) for cart in layout.carts],
        players=[_newcomer(layout, track, seat) for seat in range(1, crew + 1)],
        docks_done=[0] * len(layout.carts),
        hold_ticks=[0] * len(layout.carts),
        switches=[0] * len(layout.switches),
        crates=[CrateState() for _ in layout.crates],
        spring="latched" if layout.spring else "none",
    )
    if layout.tug:
        if crew % 2:
            state.winch = _newcomer(layout, track, crew + 1)
        for player in state.pullers:
            handles.take(player, handles.Handle(0, tug.heading(player.seat), (player.seat - 1) // 2))
            player.x = layout.carts[0].x + handles.slot_offset(player.side, player.slot)
            player.effort = layout.tug.budget
        if state.winch:
            state.winch.seat = tug.WINCH
    return state


def _newcomer(layout: Layout, track: Track, seat: int) -> Player:
    """Odd seats start on the side away from the dock, even seats across the cart from them."""
    away = 1 if len(layout.carts) == 1 and layout.docks and layout.docks[0].x < layout.carts[0].x else -1
    side = away if seat % 2 else -away
    outermost = side * max(side * cart.x for cart in layout.carts)
    x = outermost + side * (2.0 + 0.7 * ((seat - 1) // 2))
    return Player(seat, x, track.height(x), -side, strength=layout.strengths[0])
