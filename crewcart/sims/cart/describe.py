"""A mission's present state in words, for those who cannot make out the picture."""

from collections.abc import Iterator

from crewcart.core.numbers import fixed, trimmed
from crewcart.sims.cart import facts, report, separation
from crewcart.sims.cart.machines import letter
from crewcart.sims.cart.mission import Mission
from crewcart.sims.cart.state import Player


def describe(sim: Mission) -> str:
    opening = [report.title(sim).rstrip("!") + "."] if sim.finished else ["The clock waits."] * sim.waiting
    players = [_player(sim, player) for player in sim.state.players]
    warning = [f"{text}." for text in [separation.warning(sim.state)] if text]
    return " ".join([*opening, *_carts(sim), *_ahead(sim), *_contest(sim), *players, *warning])


def _offset(meters: float) -> str:
    return f"{fixed(abs(meters), 1)} m {'right' if meters > 0 else 'left'}"


def _carts(sim: Mission) -> Iterator[str]:
    for index, (cart, balance) in enumerate(zip(sim.state.carts, sim.balances(), strict=True)):
        speed = fixed(abs(cart.v))
        motion = f"moving {'right' if cart.v > 0 else 'left'} at {speed} m/s" if float(speed) else "at rest"
        net = trimmed(balance.net, 2, signed=True)
        yield f"{sim.layout.carts[index].name} at {fixed(cart.x, 1)} m, {motion}, net force {net} N."
        if (status := facts.dock_statuses(sim)[index]) is None or sim.finished:
            continue
        name = "turning mark" if status.dock.turn else "dock"
        if sim.is_home(index):
            yield "It is docked."
        elif not status.in_place:
            yield f"Its {name} is {_offset(status.distance)}."
        elif status.waiting_for:
            yield f"{status.waiting_for}."
        else:
            lacking = "too fast" if not status.slow else "with forces unbalanced" if not status.balanced else "holding"
            yield f"It is on the {name}." if status.dock.turn else f"It is on the dock, {lacking}."


def _ahead(sim: Mission) -> Iterator[str]:
    """The nearest part of each kind on the way to the dock."""
    layout, x, dock = sim.layout, sim.state.carts[0].x, sim.next_dock()
    if dock is None:
        return
    gates = [gate for gate in layout.gates if (gate.x - x) * (dock.x - gate.x) > 0]
    if gate := min(gates, key=lambda gate: abs(gate.x - x), default=None):
        signal = facts.gate_signal(sim, gate)
        name = letter(sim.layout, gate.switch) if gate.switch else ""
        switched = f"{'while' if signal.open else 'until'} switch {name} is on"
        until = switched if signal.seconds is None else f"for {fixed(signal.seconds, 1)} s"
        yield f"Gate {_offset(gate.x - x)}, {'open' if signal.open else 'closed'} {until}."
    waiting = [crate.x for crate, now in zip(layout.crates, sim.state.crates, strict=True) if now.phase != "loaded"]
    if waiting:
        yield f"Crate {_offset(min((place - x for place in waiting), key=abs))}."
    for name, strips in (("Tunnel", layout.tunnels), ("Rough patch", layout.rough), ("Ramp", layout.ramps)):
        gaps = [min(max(x, strip.start), strip.end) - x for strip in strips]
        if (gap := min((gap for gap in gaps if gap * (dock.x - x) >= 0), key=abs, default=None)) is not None:
            yield f"{name} {_offset(gap) if gap else 'here'}."
    if sim.state.spring == "latched":
        yield "The spring is latched."


def _contest(sim: Mission) -> Iterator[str]:
    if graph := facts.graph_status(sim):
        where = "inside" if graph.inside else "outside"
        yield f"The graph asks for {fixed(graph.target, 1, signed=True)} m/s; the cart is {where} the band."
    if (contest := facts.tug_status(sim)) and (rules := sim.layout.tug):
        yield f"Lines at {trimmed(rules.left)} and {trimmed(rules.right)} m; {fixed(contest.seconds_left, 0)} s left."
        for puller in contest.pullers:
            name = f"Player {puller.seat}" if puller.seat else "The winch"
            yield f"{name} has {fixed(100 * puller.effort, 0)}% effort."


def _player(sim: Mission, player: Player) -> str:
    if player.gripping:
        return f"Player {player.seat}: {facts.place(player).lower()}, {facts.status(player).replace(' ·', '')}."
    offset = _offset(player.x - sim.state.carts[0].x)
    text = f"Player {player.seat}: {facts.place(player).lower()}, {offset} of the cart"
    if switch := min(sim.layout.switches, key=lambda switch: abs(switch.x - player.x), default=None):
        above = ", above" if switch.y > player.y + 1 else ""
        text += f"; {switch.kind} {letter(sim.layout, switch.name)} is {_offset(switch.x - player.x)}{above}"
    return f"{text}."
