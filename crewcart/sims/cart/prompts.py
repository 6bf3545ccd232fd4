"""Tutorial prompts: each stays until the crew has done what it asks."""

from crewcart.sims.cart.guide import braking_force, stop_under
from crewcart.sims.cart.parts import Dock, Layout
from crewcart.sims.cart.state import State
from crewcart.yard.track import Track

_READING_SECONDS = 0.5  # "brake now" and "Off now" come this early, to be read and acted on
_CRUISING = 1.0  # m/s
_SLOW = 0.2


def advance(layout: Layout, state: State, track: Track, dock: Dock | None) -> None:
    """Move on past what is done. A crew that runs ahead of the prompts is never asked to go back."""
    for index in range(state.prompt, len(layout.prompts)):
        until = layout.prompts[index].until
        current = index == state.prompt
        # A cart that has been slowed already needs no call to brake.
        needless = current and until in ("near", "pull") and _done("slow", state, track, dock)
        if needless or ((current or until in ("grip", "push", "near")) and _done(until, state, track, dock)):
            state.prompt = index + 1
            return


def _done(until: str, state: State, track: Track, dock: Dock | None) -> bool:
    players, cart = state.players, state.carts[0]
    match until:
        case "walk":
            return any(abs(player.vx) > 5 for player in players)
        case "jump":
            return any(player.footing == "air" and player.vy > 0 for player in players)
        case "climb":
            return any(player.footing == "ladder" for player in players)
        case "grip":
            return all(player.gripping for player in players)
        case "push":
            return cart.v * (-1 if dock and dock.x < cart.x else 1) >= _CRUISING
        case "move":
            return cart.v != 0
        case "force":
            return all(player.force for player in players)
        case "off":
            return not any(player.force for player in players)
        case "near" if dock and cart.v and (brake := braking_force(state, 0)):
            return (stop_under(track, cart, brake).x + cart.v * _READING_SECONDS - dock.x) * cart.v >= 0
        case "pull":
            return all(player.force * cart.v < 0 for player in players)
        case "slow":
            return abs(cart.v) <= max(_SLOW, abs(braking_force(state, 0)) / cart.mass * _READING_SECONDS)
    return False  # "delivered" stays to the end
