"""What a player's keys do right now: on their pad, on their badge, and in the hints beside them."""

from crewcart.core.numbers import trimmed
from crewcart.sims.freight import jobs
from crewcart.sims.freight.course import DOCK_HALF_WIDTH
from crewcart.sims.freight.grip import Offer
from crewcart.sims.freight.handles import NOTCHES, notch_of, push_of
from crewcart.sims.freight.simulation import Freight
from crewcart.sims.freight.state import Player
from scenes.views.freight.guide import at_hand, must_brake
from scenes.views.view import Badge, Hint, Pad, PadKey

_GRIP = {
    "handle": "Grip",
    "post": "Hold",
    "pick_up": "Pick up",
    "lift": "Lift off",
    "brace": "Brace",
    "let_go": "Let go",
    "stack": "Load",
    "drop": "Drop",
    "throw": "Throw",
    "no_room": "No room",
}
_PLACES = {"ground": "On foot", "cart": "On the bed", "air": "In the air", "ladder": "On a ladder"}
_JOBS = {"free": "Free", "post": "Hauling", "brace": "Bracing", "tumble": "Flying"}


def status(sim: Freight, player: Player) -> str:
    if player.job == "handle":
        return "Pushing" if player.force else "Braking" if sim.state.cart.brake else "Coasting"
    if player.item is not None:
        return "Carrying"
    return "Riding" if player.riding and player.job == "free" else _JOBS[player.job]


def pad(sim: Freight, player: Player) -> Pad:
    offer = sim.offer(player.seat)
    keys = {"grip": PadKey(_GRIP[offer.action] if offer else "")}
    if player.job == "handle":
        braking = bool(sim.state.cart.brake)
        left, right = ("Pull", "Push")[:: player.facing]
        keys |= {"left": PadKey(left, player.force < 0), "right": PadKey(right, player.force > 0)}
        keys |= {"down": PadKey("Brake", braking), "up": PadKey("Coast", not (braking or player.force))}
    elif player.job != "tumble":
        climbing = player.footing == "ladder" or sim.terrain.ladder(player, 1)
        down = "Down" if player.footing != "ground" else "Put" if player.item is not None else ""
        keys |= {"left": PadKey("Left"), "right": PadKey("Right"), "down": PadKey(down)}
        keys["up"] = PadKey("Climb" if climbing else "Hop")
    return Pad(status(sim, player), keys)


def badge(sim: Freight, player: Player) -> Badge:
    if player.job == "handle" and not player.force and sim.state.cart.brake:
        return Badge(f"Brake {sim.state.cart.brake}", f"Up to {trimmed(NOTCHES[sim.state.cart.brake])} N")
    if player.job == "handle":
        return Badge(f"{trimmed(push_of(player, sim.state), signed=True)} N", status(sim, player))
    if (item := player.target if player.job == "brace" else player.item) is not None:
        return Badge(status(sim, player), sim.bodies[item + 1].name)
    if player.job == "post":
        return Badge(status(sim, player), sim.course.posts[player.target].kind.capitalize())
    return Badge(status(sim, player), _PLACES.get(player.footing, "Upstairs"))


def tag_note(sim: Freight, player: Player) -> str:
    """What their tag says after their number: a push shows one arrowhead for each notch."""
    if player.astray:
        return "Come back!"
    if player.job != "handle":
        return ""
    if notch := notch_of(player.force):
        return ("▶" if notch > 0 else "◀") * abs(notch)
    return f"Brake {sim.state.cart.brake}" if sim.state.cart.brake and abs(sim.state.cart.v) > 0.1 else ""


def hints(sim: Freight, player: Player) -> list[Hint]:
    if player.job == "handle":
        return _at_a_handle(sim, player)
    if player.job == "brace":
        return [Hint("stop bracing", "grip", "Let go")]
    if player.job != "free" or player.footing in ("air", "ladder"):
        return []
    found, offer, cart = [], sim.offer(player.seat), sim.state.cart
    if offer and _is_useful(sim, player, offer):
        # A throw is on offer nearly everywhere, so it shows only until it is learned.
        found.append(Hint(offer.action, "grip", _GRIP[offer.action], lasting=offer.action != "throw"))
    if player.riding:
        found.append(Hint("hop off", "down", "Hop off"))
    elif player.footing != "ground":
        wanted_here = any(abs(job.y - player.y) < 1 for job in jobs.errands(sim.course, sim.state))
        busy = jobs.beam_ahead(sim.course, sim.state) if player.item is not None else wanted_here
        found += [] if busy or (offer and offer.action != "throw") else [Hint("jump down", "down", "Jump down")]
    elif sim.terrain.ladder(player, 1):
        found.append(Hint("climb", "up", "Climb", lasting=True))
    elif player.item is None and abs(player.x - cart.x) < sim.course.half_length:
        found.append(Hint("hop on", "up", "Hop on"))
    return found


def _is_useful(sim: Freight, player: Player, offer: Offer) -> bool:
    """A hint must not undo the job in hand. The pad names whatever grip does."""
    if offer.action == "lift":
        return offer.target in jobs.to_lift(sim.course, sim.state)
    if offer.action == "throw" and sim.course.cargo[offer.target].breaks_above:
        return False
    beam = jobs.beam_ahead(sim.course, sim.state)
    too_soon = beam is not None and player.item is not None and player.x < beam.x
    return offer.action != "no_room" and not too_soon


def _at_a_handle(sim: Freight, player: Player) -> list[Hint]:
    course, state, cart = sim.course, sim.state, sim.state.cart
    if must_brake(sim):
        return [Hint("brake", "down", "Brake harder" if cart.brake else "Brake!", lasting=cart.brake < 2)]
    waiting = at_hand(jobs.errands(course, state), state)
    if waiting and cart.brake:
        needed = "post" in waiting or "catch" in waiting or all(each.job == "handle" for each in state.players)
        return [Hint("let go", "grip", "Let go", lasting=needed and abs(cart.v) < 0.3)]
    if player.force:
        return [Hint("coast", "up", "Coast"), Hint("slow", "down", "Brake")]
    resting = abs(cart.v) < 0.3 and not any(other.force for other in state.players)
    stalling = cart.v < 1 and (resting or not cart.brake) and cart.x < course.dock - DOCK_HALF_WIDTH
    return [Hint("push", "right", "Push" if player.facing > 0 else "Pull", lasting=resting)] if stalling else []
