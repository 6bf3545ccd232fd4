"""What a player who cannot see the mission hears of it."""

import math
from collections.abc import Iterator, Mapping

from crewcart.core.numbers import fixed, trimmed
from crewcart.core.simulation import Event
from crewcart.core.translation import sentences, tr, tr_later
from crewcart.sims.cart import facts, handles, machines, separation
from crewcart.sims.cart.guide import braking_force
from crewcart.sims.cart.mission import Mission
from crewcart.sims.cart.parts import Dock
from crewcart.sims.cart.state import Player
from scenes.views.cart.captions import LAST_SECONDS, shown_signal
from scenes.views.cart.keys import names_for_all
from scenes.views.view import Motion, News

Keys = Mapping[str, str]  # the labels of one player's keys
_FAST = 5.0  # m/s
_REACTION = 0.3  # seconds by which a call to act comes early, where the dock leaves room for that
_MARGIN = 0.7  # of a dock's limits, so that one who acts on a call at once is still inside them
_NOTICE = 3.0  # seconds before the braking point
_WALK_STEP, _ROLL_STEP = 3.0, 5.0  # meters between two reports
_SPEED_STEP = 0.5  # m/s
_POSES = {
    # Translators: "they" is one player.
    "push": tr_later("They lean toward it."),
    "pull": tr_later("They lean away from it."),
    "hold": tr_later("They stand upright."),
}


def news(sim: Mission, people: Mapping[int, Keys]) -> Iterator[News]:
    if sim.finished:
        return
    keys = names_for_all(list(people.values())) if people else None
    for seat, own in people.items():
        state, text = _player(sim, sim.state.players[seat - 1], own)
        if len(people) > 1:
            text = tr("Player {seat}: {news}", seat=seat, news=text)
        yield News(f"player {seat}", state, text)
    if apart := separation.separation(sim.state):
        yield News("apart", apart.cause, separation.warning(sim.state), urgent=True)
    if keys and (prompt := facts.prompt(sim, keys)):
        yield News("prompt", sim.state.prompt, prompt)
    for index, status in enumerate(facts.dock_statuses(sim)):
        for each in _cart(sim, index, status, bool(people)):
            text = each.text
            if len(sim.state.carts) > 1:
                text = tr("{name}: {news}", name=tr(sim.layout.carts[index].name), news=text)
            yield each._replace(topic=f"{each.topic} {index}", text=text)
    if keys and _overshot(sim):
        yield News("nudge", None, tr("To nudge the cart, step your strength down with {up}.", up=keys["up"]))
    yield from _gate(sim)
    yield from _contest(sim)


def _overshot(sim: Mission) -> bool:
    """Near the dock and Off, but not docking, with a strength at which a human cannot time the last touch."""
    status, cart = facts.dock_statuses(sim)[0], sim.state.carts[0]
    if status is None or not status.near or status.dock.turn or sim.waiting or sim.applied(0):
        return False
    strong = any(player.gripping and player.strength > min(sim.layout.strengths) for player in sim.state.players)
    return strong and not (status.in_place and status.slow) and (status.slow or status.distance * cart.v < 0)


def _player(sim: Mission, player: Player, keys: Keys) -> tuple[object, str]:
    if player.gripping:
        return (player.force, player.strength, player.winded), _at_a_handle(sim, player, keys)
    if (lever := machines.lever_in_reach(player, sim.layout)) is not None:
        return ("lever", lever), tr("A lever is in reach. Pull it with {grip}.", grip=keys["grip"])
    if handles.handle_in_reach(player, sim.state, sim.terrain):
        return "handle", tr("A handle is in reach. Grip it with {grip}.", grip=keys["grip"])
    if any(machines.at_switch(player, switch) for switch in sim.layout.switches):
        return "plate", tr("You are on a plate.")
    away = min((cart.x - player.x for cart in sim.state.carts), key=abs)
    distance = fixed(abs(away), 1)
    if away > 0:
        where = tr("The cart is {distance} m to your right.", distance=distance)
    else:
        where = tr("The cart is {distance} m to your left.", distance=distance)
    aloft = player.footing in ("gallery", "walkway", "roof", "ladder")
    ladder = tr("A ladder is here.") if player.footing != "ladder" and sim.terrain.ladder(player, 0) else ""
    height = tr("You are {height} m up.", height=fixed(player.y - sim.track.height(player.x), 1)) if aloft else ""
    return (away // _WALK_STEP, bool(ladder), aloft and player.footing), sentences(ladder, height, where)


def _at_a_handle(sim: Mission, player: Player, keys: Keys) -> str:
    if player.winded:
        return tr("Winded.")
    force = trimmed(player.strength if not player.force else abs(player.force))
    if player.force:
        return (
            tr("{force} N to the right.", force=force)
            if player.force > 0
            else tr("{force} N to the left.", force=force)
        )
    if sim.waiting:
        return tr(
            "Gripping, at a strength of {force} N. {left} gives a force to the left, {right} to the right, and {down} "
            "is Off.",
            force=force,
            **{key: keys[key] for key in ("left", "right", "down")},
        )
    return tr("Off. Strength {force} N.", force=force)


def _cart(sim: Mission, index: int, status: facts.DockStatus | None, steered: bool) -> Iterator[News]:
    cart = sim.state.carts[index]
    velocity = tr("{velocity} m/s.", velocity=fixed(cart.v, 1 if abs(cart.v) >= 0.5 else 2, signed=True))
    if status is None or sim.layout.tug or sim.is_home(index):
        return
    braking = sim.applied(index) * cart.v < 0
    if steered and (call := _call(sim, index, status)):
        yield call
    if status.in_place and not sim.waiting:
        yield News(
            "dock",
            status.dock.turn or (status.slow, status.slow and status.balanced, status.waiting_for),
            _on_the_dock(status),
        )
    elif status.slow and not sim.applied(index):
        motion = velocity if cart.v else tr("The cart is at rest.")
        yield News("dock", ("slow", round(status.distance * 2)), sentences(motion, _distance(status)))
    elif not braking and ((seconds := brake_in(sim, index)) is None or seconds > _NOTICE):
        # While the speed changes, only that is told: it is what the player is about to fix by going Off.
        if sim.applied(index) and not status.balanced:
            if steps := int(cart.v / _SPEED_STEP):
                yield News("speed", steps, velocity)
        else:
            stretch = status.distance // (1.0 if status.near else _ROLL_STEP)
            yield News("dock", stretch, sentences(velocity, _distance(status)))


def _distance(status: facts.DockStatus) -> str:
    distance = fixed(abs(status.distance), 1)
    if status.distance > 0:
        return tr("Dock {distance} m to the right.", distance=distance)
    return tr("Dock {distance} m to the left.", distance=distance)


def _on_the_dock(status: facts.DockStatus) -> str:
    if status.waiting_for:
        return tr(status.waiting_for)
    if status.dock.turn:
        return tr("Turn around here")
    if not status.slow:
        return tr("On the dock, but too fast.")
    return tr("At rest on the dock. Wait.") if status.balanced else tr("On the dock, but a force still acts.")


def _call(sim: Mission, index: int, status: facts.DockStatus) -> News | None:
    """When to brake, and when to stop braking."""
    cart, applied = sim.state.carts[index], sim.applied(index)
    if applied * cart.v < 0:
        slow = min(abs(applied) / cart.mass * _REACTION, status.dock.max_speed * _MARGIN)
        if status.near and not status.dock.turn and not status.balanced and abs(cart.v) <= slow:
            return News("call", "off", tr("Off now."), urgent=True)
        return None
    seconds = brake_in(sim, index)
    if seconds is None or seconds > _NOTICE or (status.in_place and status.slow):
        return None
    if not seconds:
        return News("call", "brake", tr("Brake now."), urgent=True)
    if applied and not status.balanced:  # a push brings the point nearer than these seconds say
        return None
    left = math.ceil(seconds)
    if left < _NOTICE:
        return News("call", left, str(left), urgent=True)
    text = tr("Brake to the left in 3.") if cart.v > 0 else tr("Brake to the right in 3.")
    return News("call", left, text, urgent=True)


def brake_in(sim: Mission, index: int) -> float | None:
    """Seconds, at the present velocity, until the crew must brake to stop on the dock. None unless it rolls there."""
    cart, dock = sim.state.carts[index], sim.next_dock(index)
    if dock is None or sim.is_home(index) or sim.layout.graph or sim.applied(index) * cart.v < 0:
        return None
    if not braking_force(sim.state, index) or not _approaches(dock, cart.x, cart.v):
        return None
    if (guide := facts.guide(sim, index)) is None:
        return None
    speed = abs(cart.v)
    early = min(speed * _REACTION, dock.half_width * _MARGIN)
    return max(0.0, ((dock.x - guide.x) * math.copysign(1, cart.v) - early) / speed)


def _approaches(dock: Dock, x: float, v: float) -> bool:
    return (dock.x - x) * v > 0 or (abs(dock.x - x) <= dock.half_width and abs(v) > dock.max_speed)


def _gate(sim: Mission) -> Iterator[News]:
    """The next one on the way to the dock."""
    cart, dock = sim.state.carts[0], sim.next_dock()
    ahead = [gate for gate in sim.layout.gates if dock and (gate.x - cart.x) * (dock.x - gate.x) > 0]
    if not ahead:
        return
    gate = min(ahead, key=lambda gate: abs(gate.x - cart.x))
    signal, distance = shown_signal(sim, gate), fixed(abs(gate.x - cart.x), 0)
    arrival = (gate.x - cart.x) / cart.v if cart.v else math.inf
    if signal.seconds is None:
        if signal.open:
            text = tr("Gate in {distance} m, open.", distance=distance)
        else:
            text = tr("Gate in {distance} m, closed until its switch is on.", distance=distance)
    elif signal.open:
        text = tr("Gate in {distance} m, open for {time} s.", distance=distance, time=fixed(signal.seconds, 0))
    else:
        text = tr("Gate in {distance} m, closed for {time} s.", distance=distance, time=fixed(signal.seconds, 0))
    changes_first = signal.seconds is not None and signal.seconds < arrival
    if 0 < arrival <= 2 * LAST_SECONDS and signal.open == changes_first and sim.applied(0) * cart.v == 0:
        yield News("gate ahead", gate.x, tr("At this speed you will meet a closed gate."), urgent=True)
    yield News("gate", (gate.x, signal.open), text)


def _contest(sim: Mission) -> Iterator[News]:
    if (graph := facts.graph_status(sim)) and not sim.waiting:
        target = fixed(graph.target, 1, signed=True)
        text = tr("The graph asks for {velocity} m/s.", velocity=target)
        yield News("graph", round(graph.target / _SPEED_STEP), text)
        if not graph.inside:
            yield News("band", False, tr("Outside the band."), urgent=True)
    if (tug := facts.tug_status(sim)) and not sim.waiting and tug.leader:
        lead = fixed(tug.lead, 1)
        text = (
            tr("Left leads by {lead} m.", lead=lead) if tug.leader == 1 else tr("Right leads by {lead} m.", lead=lead)
        )
        yield News("lead", (tug.leader, int(tug.lead)), text)


def tell(event: Event) -> str:
    match event.kind:
        case "gate":
            return tr("Through the gate.")
        case "impact":
            return tr("Crash!")
        case "switch":
            return tr("The switch is on.")
        case "spring":
            return tr("The spring is released.")
        case "crate_loaded":
            return tr("The crate is aboard.")
        case "crate_missed":
            return tr("The crate missed.")
        case "blocked":
            return tr("Player {seat} lost the handle.", seat=event.details["player"])
        case "turn":
            return tr("Turned around.")
        case "dock":
            return tr("It is docked.")
    return ""


def surroundings(sim: Mission, index: int) -> str:
    """What a close-up of that cart shows: who is at its handles, and how they stand."""
    told = [tr("The cart stands on the track.")]
    for player in sim.state.players:
        if player.cart == index:
            side = tr("Player {seat} is at its left handle.", seat=player.seat)
            if player.side > 0:
                side = tr("Player {seat} is at its right handle.", seat=player.seat)
            told += [side, _POSES.get(facts.pose(sim, player), "")]
    return sentences(*told, tr("Nobody is at its handles.") if len(told) == 1 else "")


def motion(sim: Mission) -> Motion:
    """Of the cart that someone grips, or else the first."""
    index = next((player.cart for player in sim.state.players if player.cart is not None), 0)
    status = facts.dock_statuses(sim)[index]
    return Motion(sim.state.carts[index].v, _FAST, brake_in(sim, index), status is not None and status.in_place)
