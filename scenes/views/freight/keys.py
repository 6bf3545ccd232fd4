"""What a player's keys do right now: on their pad, on their badge, and in the hints beside them."""

from crewcart.core.numbers import trimmed
from crewcart.core.translation import tr, tr_in, tr_later, tr_later_in
from crewcart.sims.freight import jobs
from crewcart.sims.freight.course import DOCK_HALF_WIDTH
from crewcart.sims.freight.grip import Offer
from crewcart.sims.freight.handles import NOTCHES, notch_of, push_of
from crewcart.sims.freight.simulation import Freight
from crewcart.sims.freight.state import Player
from crewcart.sims.freight.stowing import spot_for
from scenes.views.freight.guide import at_hand, is_driven, must_brake, open_jobs, stays_open
from scenes.views.view import Badge, Hint, Pad, PadKey

_GRIP = {
    # Translators: an "action" is what a key does now, on a key cap or beside a player: as short as it can be.
    "handle": tr_later_in("action", "Grip"),
    "post": tr_later_in("action", "Hold"),
    "pick_up": tr_later_in("action", "Pick up"),
    "lift": tr_later_in("action", "Lift off"),
    # Translators: to hold an item steady while riding on the cart.
    "brace": tr_later_in("action", "Brace"),
    "let_go": tr_later_in("action", "Let go"),
    "stack": tr_later_in("action", "Load"),
    "drop": tr_later_in("action", "Drop"),
    "throw": tr_later_in("action", "Throw"),
    "no_room": tr_later("No room"),
}
_PLACES = {
    "ground": tr_later("On foot"),
    # Translators: the bed is the cart's flat platform.
    "cart": tr_later("On the bed"),
    "air": tr_later("In the air"),
    "ladder": tr_later("On a ladder"),
}
_JOBS = {
    # Translators: a "doing" is what a player of any gender is doing now, in one short word.
    "free": tr_later_in("doing", "Free"),
    "post": tr_later_in("doing", "Hauling"),
    "brace": tr_later_in("doing", "Bracing"),
    "tumble": tr_later_in("doing", "Flying"),
}
_POSTS = {"lever": tr_later("Lever"), "chain": tr_later("Chain"), "rope": tr_later("Rope")}


def status(sim: Freight, player: Player) -> str:
    if player.job == "handle":
        if player.force:
            return tr_in("doing", "Pushing")
        return tr_in("doing", "Braking") if sim.state.cart.brake else tr_in("doing", "Coasting")
    if player.item is not None:
        return tr_in("doing", "Carrying")
    return tr_in("doing", "Riding") if player.riding and player.job == "free" else tr(_JOBS[player.job])


def pad(sim: Freight, player: Player) -> Pad:
    offer = sim.offer(player.seat)
    keys = {"grip": PadKey(tr(_GRIP[offer.action]) if offer else "")}
    if player.job == "handle":
        braking = bool(sim.state.cart.brake)
        left, right = (tr_in("action", "Pull"), tr_in("action", "Push"))[:: player.facing]
        keys |= {"left": PadKey(left, player.force < 0), "right": PadKey(right, player.force > 0)}
        keys["down"] = PadKey(tr_in("action", "Brake"), braking)
        keys["up"] = PadKey(tr_in("action", "Coast"), not (braking or player.force))
    elif player.job != "tumble":
        keys |= {"left": PadKey(tr_in("on a narrow key", "Left")), "right": PadKey(tr_in("on a narrow key", "Right"))}
        if player.footing != "ground":
            keys["down"] = PadKey(tr_in("direction", "Down"))
        else:
            # Translators: to set down what one carries.
            keys["down"] = PadKey("" if player.item is None else tr_in("action", "Put"))
        climbing = player.footing == "ladder" or sim.terrain.ladder(player, 1)
        keys["up"] = PadKey(tr_in("action", "Climb") if climbing else tr_in("action", "Hop"))
    return Pad(status(sim, player), keys)


def _brake_notch(sim: Freight) -> str:
    # Translators: the brake stands at this notch, from 1 to 4.
    return tr("Brake {notch}", notch=sim.state.cart.brake)


def badge(sim: Freight, player: Player) -> Badge:
    if player.job == "handle" and not player.force and sim.state.cart.brake:
        return Badge(_brake_notch(sim), tr("Up to {force} N", force=trimmed(NOTCHES[sim.state.cart.brake])))
    if player.job == "handle":
        push = push_of(player, sim.state)
        # Translators: the player's legs go no faster, so they give no force.
        return Badge(
            f"{trimmed(push, signed=True)} N", status(sim, player) if push == player.force else tr("Top speed")
        )
    if (item := player.target if player.job == "brace" else player.item) is not None:
        return Badge(status(sim, player), tr(sim.bodies[item + 1].name))
    if player.job == "post":
        return Badge(status(sim, player), tr(_POSTS[sim.course.posts[player.target].kind]))
    return Badge(status(sim, player), tr(_PLACES[player.footing]) if player.footing in _PLACES else tr("Upstairs"))


def tag_note(sim: Freight, player: Player) -> str:
    """What their tag says after their number: a push shows one arrowhead for each notch."""
    if player.astray:
        return tr("Come back!")
    if player.job != "handle":
        return ""
    if notch := notch_of(player.force):
        return ("▶" if notch > 0 else "◀") * abs(notch)
    return _brake_notch(sim) if sim.state.cart.brake and abs(sim.state.cart.v) > 0.1 else ""


def hints(sim: Freight, player: Player) -> list[Hint]:
    if player.job == "handle":
        return _at_a_handle(sim, player)
    if player.job == "brace":
        return [Hint("stop bracing", "grip", tr_in("action", "Let go"))]
    if player.job == "post":
        done = stays_open(player.target, sim.course, sim.state)
        return [Hint("leave post", "grip", tr_in("action", "Let go"), lasting=True)] if done else []
    if player.job != "free" or player.footing in ("air", "ladder"):
        return []
    found, offer, cart = [], sim.offer(player.seat), sim.state.cart
    if offer and _is_useful(sim, player, offer):
        # A throw is on offer nearly everywhere, so it shows only until it is learned.
        found.append(Hint(offer.action, "grip", tr(_GRIP[offer.action]), lasting=offer.action != "throw"))
    elif sim.waiting and (wanted := _wanted_for(sim)):
        way = "right" if wanted[0].x > player.x else "left"
        # Translators: go to the crate that the arrow points at.
        found.append(Hint("fetch", way, tr_in("action", "Fetch"), lasting=True))
    beam = jobs.beam_ahead(sim.course, sim.state)
    # With nobody to bring the cart, what has been carried over waits on the ground.
    is_over = beam and player.item is not None and player.x > beam.x + 1.5 and not is_driven(sim.state)
    if is_over and not player.riding and not (offer and offer.action in ("stack", "drop")):
        label = tr_in("action", "Put") if player.footing == "ground" else tr_in("action", "Jump down")
        return [Hint("put", "down", label, lasting=True)]
    if player.riding:
        found.append(Hint("hop off", "down", tr_in("action", "Hop off")))
    elif player.footing != "ground":
        wanted_here = any(abs(job.y - player.y) < 1 for job in open_jobs(sim.course, sim.state))
        busy = beam if player.item is not None else wanted_here
        if not busy and not (found and offer and offer.action != "throw"):
            found.append(Hint("jump down", "down", tr_in("action", "Jump down"), lasting=not found))
    elif sim.terrain.ladder(player, 1):
        found.append(Hint("climb", "up", tr_in("action", "Climb"), lasting=True))
    elif player.item is None and abs(player.x - cart.x) < sim.course.half_length:
        found.append(Hint("hop on", "up", tr_in("action", "Hop on")))
    return found


def _wanted_for(sim: Freight) -> list[jobs.OpenJob]:
    """The jobs beside a parked cart, if they take everyone who is free. A push would leave them behind."""
    state = sim.state
    if not state.cart.brake or abs(state.cart.v) > 0.3:
        return []
    waiting = [
        job
        for job in at_hand(open_jobs(sim.course, state), state)
        if job.kind != "fetch" or spot_for(job.target, 0, sim.course, state)
        if job.kind != "post" or not state.holder_of("post", job.target)
    ]
    free = sum(player.job == "free" and player.item is None for player in state.players)
    return waiting if len(waiting) >= free else []


def _is_useful(sim: Freight, player: Player, offer: Offer) -> bool:
    """A hint must not undo the job in hand. The pad names whatever grip does."""
    if offer.action == "handle":
        return not _wanted_for(sim)
    if offer.action == "post":
        return not stays_open(offer.target, sim.course, sim.state)
    if offer.action == "lift":
        return offer.target in jobs.to_lift(sim.course, sim.state)
    if offer.action in ("throw", "drop") and sim.course.cargo[offer.target].breaks_above:
        return False
    beam = jobs.beam_ahead(sim.course, sim.state)
    too_soon = beam is not None and player.item is not None and player.x < beam.x
    return offer.action != "no_room" and not too_soon


def _is_stalled(sim: Freight, player: Player) -> bool:
    """Their push is too weak for the mud or the slope."""
    cart, resisted = sim.state.cart, sim.course.strip_at(sim.state.cart.x) == "mud" or sim.state.cart.angle > 0.01
    return resisted and 0 < player.force < NOTCHES[-1] and cart.v < 0.7 and cart.acceleration[0] < 0.05


def _at_a_handle(sim: Freight, player: Player) -> list[Hint]:
    course, state, cart = sim.course, sim.state, sim.state.cart
    if must_brake(sim):
        return [Hint("brake", "down", tr("Brake harder") if cart.brake else tr("Brake!"), lasting=cart.brake < 2)]
    waiting = [job.kind for job in at_hand(open_jobs(course, state), state)]
    if waiting and cart.brake:
        needed = "post" in waiting or "catch" in waiting or all(each.job == "handle" for each in state.players)
        return [Hint("let go", "grip", tr_in("action", "Let go"), lasting=needed and abs(cart.v) < 0.3)]
    if _is_stalled(sim, player):
        return [Hint("push harder", "right", tr_in("action", "Push harder"), lasting=True)]
    if player.force:
        return [Hint("coast", "up", tr_in("action", "Coast")), Hint("slow", "down", tr_in("action", "Brake"))]
    resting = abs(cart.v) < 0.3 and not any(other.force for other in state.players)
    stalling = cart.v < 1 and (resting or not cart.brake) and cart.x < course.dock - DOCK_HALF_WIDTH
    label = tr_in("action", "Push") if player.facing > 0 else tr_in("action", "Pull")
    return [Hint("push", "right", label, lasting=resting)] if stalling else []
