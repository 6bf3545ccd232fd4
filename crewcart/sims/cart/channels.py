"""What a mission logs. A force has a channel whenever the level has a part that can exert it."""

from crewcart.core.channels import Channel
from crewcart.sims.cart.parts import Layout

MOTION = (
    Channel("x", "Position", "m", signed=False),
    Channel("v", "Velocity", "m/s"),
    Channel("net_force", "Net force", "N", mean=True),
    Channel("a", "Acceleration", "m/s^2", rate_of="v"),
)
MASS = Channel("mass", "Mass", "kg", decimals=1, signed=False)
FRICTION = Channel("friction", "Friction", "N", mean=True)
SLOPE_FORCE = Channel("slope_force", "Weight along track", "N", mean=True)
_SECOND_CART = (
    Channel("link_force", "Force from cart 2", "N", mean=True),
    Channel("x_2", "Cart 2 position", "m", signed=False),
    Channel("v_2", "Cart 2 velocity", "m/s"),
    Channel("net_force_2", "Cart 2 net force", "N", mean=True),
    Channel("a_2", "Cart 2 acceleration", "m/s^2", rate_of="v_2"),
    Channel("contact_force_2", "Cart 2 contact force", "N", mean=True),
    Channel("link_force_2", "Cart 2 force from cart 1", "N", mean=True),
    Channel("mass_2", "Cart 2 mass", "kg", decimals=1, signed=False),
    Channel("momentum", "Total momentum", "kg*m/s"),
)


def channels_of(layout: Layout, crew: int) -> tuple[Channel, ...]:
    channels = [*MOTION, Channel("contact_force", "Contact force", "N", mean=True), MASS]
    channels += [Channel(f"force_{seat}", f"Player {seat} force", "N", mean=True) for seat in range(1, crew + 1)]
    if layout.rough:
        channels.append(FRICTION)
    if layout.ramps:
        channels.append(SLOPE_FORCE)
    if layout.tug and crew % 2:
        channels.append(Channel("winch_force", "Winch force", "N", mean=True))
    if layout.graph:
        channels.append(Channel("target_v", "Target velocity", "m/s"))
    if len(layout.carts) > 1:
        channels += _SECOND_CART
    if layout.crates:
        channels.append(Channel("momentum", "Momentum", "kg*m/s"))
    return tuple(channels)
