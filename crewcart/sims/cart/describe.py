"""A mission's present state in words, for those who cannot make out the picture."""

from collections.abc import Iterator

from crewcart.core.numbers import fixed, reads_as_zero, trimmed
from crewcart.core.translation import localized, sentences, tr, tr_in, tr_later
from crewcart.sims.cart import facts, report, separation
from crewcart.sims.cart.machines import letter
from crewcart.sims.cart.mission import Mission
from crewcart.sims.cart.state import Player

_ON_FOOT = {
    "ground": tr_later("Player {seat}: on the track."),
    "gallery": tr_later("Player {seat}: in a gallery."),
    "walkway": tr_later("Player {seat}: on the walkway."),
    "roof": tr_later("Player {seat}: on the roof."),
    "cart": tr_later("Player {seat}: on the cart."),
    "ladder": tr_later("Player {seat}: on a ladder."),
    "air": tr_later("Player {seat}: in the air."),
}


def describe(sim: Mission) -> str:
    opening = _stopped(report.title(sim)) if sim.finished else tr("The clock waits.") if sim.waiting else ""
    players = [sentence for player in sim.state.players for sentence in _player(sim, player)]
    return sentences(
        opening, *_carts(sim), *_ahead(sim), *_contest(sim), *players, _stopped(separation.warning(sim.state))
    )


def _stopped(line: str) -> str:
    """A title or a banner, ended so that the next sentence can follow."""
    return line and localized(line).rstrip("!！ \u00a0\u202f").lstrip("¡") + tr_in("full stop", ".")


def _offset(meters: float) -> str:
    distance = fixed(abs(meters), 1)
    # Translators: how far away something is, and on which side. It stands after a colon, as {offset}.
    return tr("{meters} m right", meters=distance) if meters > 0 else tr("{meters} m left", meters=distance)


def _carts(sim: Mission) -> Iterator[str]:
    for index, (cart, balance) in enumerate(zip(sim.state.carts, sim.balances(), strict=True)):
        if reads_as_zero(cart.v, 2):
            sentence = tr_later("{name} at {position} m, at rest, net force {force} N.")
        elif cart.v > 0:
            sentence = tr_later("{name} at {position} m, moving right at {speed} m/s, net force {force} N.")
        else:
            sentence = tr_later("{name} at {position} m, moving left at {speed} m/s, net force {force} N.")
        name, net = tr(sim.layout.carts[index].name), trimmed(balance.net, 2, signed=True)
        yield tr(sentence, name=name, position=fixed(cart.x, 1), speed=fixed(abs(cart.v)), force=net)
        if (status := facts.dock_statuses(sim)[index]) is not None and not sim.finished:
            yield tr("It is docked.") if sim.is_home(index) else _docking(status)


def _docking(status: facts.DockStatus) -> str:
    if not status.in_place:
        offset = _offset(status.distance)
        return (
            tr("Its turning mark: {offset}.", offset=offset)
            if status.dock.turn
            else tr("Its dock: {offset}.", offset=offset)
        )
    if status.waiting_for:
        return _stopped(status.waiting_for)
    if status.dock.turn:
        return tr("It is on the turning mark.")
    if not status.slow:
        return tr("It is on the dock, too fast.")
    return tr("It is on the dock, holding.") if status.balanced else tr("It is on the dock, with forces unbalanced.")


def _ahead(sim: Mission) -> Iterator[str]:
    """The nearest part of each kind on the way to the dock."""
    layout, x, dock = sim.layout, sim.state.carts[0].x, sim.next_dock()
    if dock is None:
        return
    gates = [gate for gate in layout.gates if (gate.x - x) * (dock.x - gate.x) > 0]
    if gate := min(gates, key=lambda gate: abs(gate.x - x), default=None):
        signal = facts.gate_signal(sim, gate)
        name = letter(sim.layout, gate.switch) if gate.switch else ""
        offset, seconds = _offset(gate.x - x), fixed(signal.seconds or 0.0, 1)
        if signal.seconds is None and signal.open:
            yield tr("Gate, open while switch {name} is on: {offset}.", offset=offset, name=name)
        elif signal.seconds is None:
            yield tr("Gate, closed until switch {name} is on: {offset}.", offset=offset, name=name)
        elif signal.open:
            yield tr("Gate, open for {seconds} s: {offset}.", offset=offset, seconds=seconds)
        else:
            yield tr("Gate, closed for {seconds} s: {offset}.", offset=offset, seconds=seconds)
    waiting = [crate.x for crate, now in zip(layout.crates, sim.state.crates, strict=True) if now.phase != "loaded"]
    if waiting:
        yield tr("Crate: {offset}.", offset=_offset(min((place - x for place in waiting), key=abs)))
    for strips, here, away in (
        (layout.tunnels, tr_later("Tunnel here."), tr_later("Tunnel: {offset}.")),
        (layout.rough, tr_later("Rough patch here."), tr_later("Rough patch: {offset}.")),
        (layout.ramps, tr_later("Ramp here."), tr_later("Ramp: {offset}.")),
    ):
        gaps = [min(max(x, strip.start), strip.end) - x for strip in strips]
        if (gap := min((gap for gap in gaps if gap * (dock.x - x) >= 0), key=abs, default=None)) is not None:
            yield tr(away, offset=_offset(gap)) if gap else tr(here)
    if sim.state.spring == "latched":
        yield tr("The spring is latched.")


def _contest(sim: Mission) -> Iterator[str]:
    if graph := facts.graph_status(sim):
        velocity = fixed(graph.target, 1, signed=True)
        if graph.inside:
            yield tr("The graph asks for {velocity} m/s; the cart is inside the band.", velocity=velocity)
        else:
            yield tr("The graph asks for {velocity} m/s; the cart is outside the band.", velocity=velocity)
    if (contest := facts.tug_status(sim)) and (rules := sim.layout.tug):
        yield tr(
            "Lines at {left} and {right} m; {seconds} s left.",
            left=trimmed(rules.left),
            right=trimmed(rules.right),
            seconds=fixed(contest.seconds_left, 0),
        )
        for puller in contest.pullers:
            percent = fixed(100 * puller.effort, 0)
            yield (
                tr("Player {seat} has {percent}% effort.", seat=puller.seat, percent=percent)
                if puller.seat
                else tr("The winch has {percent}% effort.", percent=percent)
            )


def _player(sim: Mission, player: Player) -> Iterator[str]:
    if player.gripping:
        action, force = facts.doing(player), trimmed(player.force, signed=True)
        if player.side < 0:
            yield tr("Player {seat}: left handle. {action}: {force} N.", seat=player.seat, action=action, force=force)
        else:
            yield tr("Player {seat}: right handle. {action}: {force} N.", seat=player.seat, action=action, force=force)
        return
    away = player.x - sim.state.carts[0].x
    meters = fixed(abs(away), 1)
    yield tr(_ON_FOOT[player.footing], seat=player.seat)
    yield (
        tr("{meters} m right of the cart.", meters=meters)
        if away > 0
        else tr("{meters} m left of the cart.", meters=meters)
    )
    if switch := min(sim.layout.switches, key=lambda switch: abs(switch.x - player.x), default=None):
        name, offset, above = letter(sim.layout, switch.name), _offset(switch.x - player.x), switch.y > player.y + 1
        if switch.kind == "lever":
            yield (
                tr("Lever {name}, above: {offset}.", name=name, offset=offset)
                if above
                else tr("Lever {name}: {offset}.", name=name, offset=offset)
            )
        else:
            yield (
                tr("Plate {name}, above: {offset}.", name=name, offset=offset)
                if above
                else tr("Plate {name}: {offset}.", name=name, offset=offset)
            )
