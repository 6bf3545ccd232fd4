"""What a mission logs. A force has a channel whenever the level has a part that can exert it."""

from crewcart.core.channels import Channel
from crewcart.core.translation import tr_later
from crewcart.sims.cart.parts import Layout

MOTION = (
    Channel("x", tr_later("Position"), "m", signed=False),
    Channel("v", tr_later("Velocity"), "m/s"),
    Channel("net_force", tr_later("Net force"), "N", mean=True),
    Channel("a", tr_later("Acceleration"), "m/s^2", rate_of="v"),
)
MASS = Channel("mass", tr_later("Mass"), "kg", decimals=1, signed=False)
FRICTION = Channel("friction", tr_later("Friction"), "N", mean=True)
SLOPE_FORCE = Channel("slope_force", tr_later("Weight along track"), "N", mean=True)
_SECOND_CART = (
    Channel("link_force", tr_later("Force from cart 2"), "N", mean=True),
    Channel("x_2", tr_later("Cart 2 position"), "m", signed=False),
    Channel("v_2", tr_later("Cart 2 velocity"), "m/s"),
    Channel("net_force_2", tr_later("Cart 2 net force"), "N", mean=True),
    Channel("a_2", tr_later("Cart 2 acceleration"), "m/s^2", rate_of="v_2"),
    Channel("contact_force_2", tr_later("Cart 2 contact force"), "N", mean=True),
    Channel("link_force_2", tr_later("Cart 2 force from cart 1"), "N", mean=True),
    Channel("mass_2", tr_later("Cart 2 mass"), "kg", decimals=1, signed=False),
    Channel("momentum", tr_later("Total momentum"), "kg*m/s"),
)


def channels_of(layout: Layout, crew: int) -> tuple[Channel, ...]:
    channels = [*MOTION, Channel("contact_force", tr_later("Contact force"), "N", mean=True), MASS]
    channels += [
        Channel(f"force_{seat}", tr_later("Player {seat} force", seat=seat), "N", mean=True)
        for seat in range(1, crew + 1)
    ]
    if layout.rough:
        channels.append(FRICTION)
    if layout.ramps:
        channels.append(SLOPE_FORCE)
    if layout.tug and crew % 2:
        channels.append(Channel("winch_force", tr_later("Winch force"), "N", mean=True))
    if layout.graph:
        channels.append(Channel("target_v", tr_later("Target velocity"), "m/s"))
    if len(layout.carts) > 1:
        channels += _SECOND_CART
    if layout.crates:
        channels.append(Channel("momentum", tr_later("Momentum"), "kg*m/s"))
    return tuple(channels)
