"""What the screen shows of a mission, as plain read-only facts, so that no scene has to know a rule."""

from collections.abc import Mapping
from typing import NamedTuple

from crewcart.core.numbers import trimmed
from crewcart.core.translation import localized, tr, tr_later, tr_later_in
from crewcart.core.world import TICK_RATE, ticks_in
from crewcart.sims.cart import goals, handles, machines, tug
from crewcart.sims.cart.guide import braking_force, stop_under
from crewcart.sims.cart.mission import Mission
from crewcart.sims.cart.parts import Dock, Gate, Layout
from crewcart.sims.cart.state import Player
from crewcart.yard.parts import Sign
from crewcart.yard.walking import Pose

NEAR_DOCK = 4.0
_PLACES = {
    "ground": tr_later("On the track"),
    "gallery": tr_later("In a gallery"),
    "walkway": tr_later("On the walkway"),
    "roof": tr_later("On the roof"),
    "cart": tr_later("On the cart"),
    "ladder": tr_later("On a ladder"),
    "air": tr_later("In the air"),
}


class KeyUse(NamedTuple):
    label: str
    lit: bool = False  # the latched choice


# Translators: what a key does. Each must fit on that key.
_LEFT, _RIGHT = KeyUse(tr_later_in("on a narrow key", "Left")), KeyUse(tr_later_in("on a narrow key", "Right"))
_JUMP, _CLIMB = KeyUse(tr_later("Jump")), KeyUse(tr_later("Climb"))
_GRIP, _DROP = KeyUse(tr_later_in("action", "Grip")), KeyUse(tr_later_in("jump down", "Drop"))
_DOWN = KeyUse(tr_later_in("direction", "Down"))
_LEVER = KeyUse(tr_later("Lever"))


def key_uses(sim: Mission, player: Player) -> dict[str, KeyUse]:
    """What each of a player's five keys does right now."""
    if player.gripping:
        left, right = (handles.PULL, handles.PUSH) if player.side < 0 else (handles.PUSH, handles.PULL)
        return {
            "left": KeyUse(left, player.force < 0),
            "right": KeyUse(right, player.force > 0),
            "up": KeyUse(f"{trimmed(player.strength)} N"),
            "down": KeyUse(handles.OFF, not player.force),
            "grip": KeyUse("" if sim.layout.tug else tr_later("Let go")),
        }
    at_ladder = sim.terrain.ladder(player, 0)
    climbs_down = at_ladder and sim.terrain.ladder(player, -1)
    down = _DROP if player.footing in ("gallery", "walkway") and not climbs_down else _DOWN
    grip = _GRIP if machines.lever_in_reach(player, sim.layout) is None else _LEVER
    up = _CLIMB if at_ladder and sim.terrain.ladder(player, 1) else _JUMP
    return {"left": _LEFT, "right": _RIGHT, "up": up, "down": down, "grip": grip}


def status(player: Player) -> str:
    """One short line for a player's pad: the choice and signed force, or where they are."""
    if not player.gripping:
        return tr(_PLACES[player.footing])
    return f"{doing(player)} · {trimmed(player.force, signed=True)} N"


def doing(player: Player) -> str:
    # Translators: out of breath, in a tug of war.
    return tr("Winded") if player.winded else tr(handles.action(player))


def pose(sim: Mission, player: Player) -> Pose:
    if sim.outcome == goals.DELIVERED and sim.state.winner in (0, tug.team(player.seat)):
        return "cheer"
    if player.gripping:
        return "hold" if not player.force else "push" if player.force * player.side < 0 else "pull"
    if player.footing == "ladder":
        return "climb" if player.vy else "hang"
    if player.footing == "air":
        return "jump" if player.vy > 0 else "fall"
    return "walk" if player.vx else "stand"


class DockStatus(NamedTuple):
    dock: Dock
    distance: float  # from the cart to the dock; positive when the dock is to the right
    near: bool
    in_place: bool
    slow: bool
    balanced: bool  # a `turn` does not ask for this
    progress: float  # of the hold, from 0 to 1
    waiting_for: str  # what must happen before this dock counts, if anything


def dock_statuses(sim: Mission) -> list[DockStatus | None]:
    """For each cart, the dock that it must reach now."""
    return [_dock_status(sim, cart, balance.net) for cart, balance in enumerate(sim.balances())]


def _dock_status(sim: Mission, cart: int, net: float) -> DockStatus | None:
    dock = sim.next_dock(cart)
    if dock is None:
        return None
    body = sim.state.carts[cart]
    last = dock is goals.docks_of(sim.layout, cart)[-1]
    return DockStatus(
        dock,
        dock.x - body.x,
        abs(dock.x - body.x) <= NEAR_DOCK,
        *goals.conditions(dock, body.x, body.v, net),
        min(1.0, sim.state.hold_ticks[cart] / ticks_in(dock.hold)),
        goals.unfinished_business(sim.layout, sim.state, sim.time) if last else "",
    )


def gate_signal(sim: Mission, gate: Gate) -> goals.Signal:
    return goals.signal(gate, sim.layout, sim.state, sim.time)


def crate_height(sim: Mission, index: int) -> float:
    return machines.crate_height(sim.layout.crates[index], sim.state.crates[index], sim.track)


def switch_seconds(sim: Mission, index: int) -> float:
    """How much longer that switch stays on; 0 when it is off."""
    return sim.state.switches[index] / TICK_RATE


class Guide(NamedTuple):
    x: float
    hits_bumper: bool
    label: str


def guide(sim: Mission, cart: int = 0) -> Guide | None:
    """Where that cart would stop if everyone on its handles braked now, each at their chosen strength."""
    body, force = sim.state.carts[cart], braking_force(sim.state, cart)
    if not force or not body.v or sim.layout.tug or sim.state.spring in ("latched", "pushing"):
        return None
    stop = stop_under(sim.track, body, force)
    return Guide(
        *stop,
        tr_later("Guide: too fast to stop") if stop.hits_bumper else tr_later("Guide: stops here if you brake now"),
    )


def prompt(sim: Mission, key_labels: Mapping[str, str]) -> str:
    """The tutorial's present line, with a player's own keys in it."""
    if sim.finished or sim.state.prompt >= len(sim.layout.prompts):
        return ""
    text = tr(sim.layout.prompts[sim.state.prompt].text)
    for key, label in key_labels.items():  # not by tr, since a user's level may hold any braces
        text = text.replace(f"{{{key}}}", localized(label))
    return text


def sign_text(layout: Layout, sign: Sign) -> str:
    return tr(sign.text).replace("{dock}", trimmed(layout.docks[-1].x) if layout.docks else "")


def prompted_key(sim: Mission, player: Player) -> str:
    """The one key of a handle that the tutorial's present line asks for, until that player has chosen it."""
    if not player.gripping or sim.state.prompt >= len(sim.layout.prompts):
        return ""
    text = sim.layout.prompts[sim.state.prompt].text
    named = [key for key in ("left", "right", "down") if f"{{{key}}}" in text]
    return named[0] if len(named) == 1 and not key_uses(sim, player)[named[0]].lit else ""


class GraphStatus(NamedTuple):
    target: float
    inside: bool
    patience_left: float  # seconds


def graph_status(sim: Mission) -> GraphStatus | None:
    if (graph := sim.layout.graph) is None:
        return None
    return GraphStatus(
        goals.target_velocity(graph, sim.time),
        goals.on_graph(graph, sim.time, sim.state.carts[0].v),
        max(0.0, graph.patience - sim.state.off_graph_ticks / TICK_RATE),
    )


class Puller(NamedTuple):
    seat: int  # 0 is the winch
    team: int
    effort: float  # what is left of the budget, from 0 to 1
    winded: bool
    force: float


class TugStatus(NamedTuple):
    seconds_left: float
    pullers: list[Puller]
    leader: int  # the team that would win at the whistle; 0 for a draw
    lead: float  # meters from the middle


def tug_status(sim: Mission) -> TugStatus | None:
    if (rules := sim.layout.tug) is None:
        return None
    pullers = [Puller(p.seat, tug.team(p.seat), p.effort / rules.budget, p.winded, p.force) for p in sim.state.pullers]
    return TugStatus(max(0.0, rules.seconds - sim.time), pullers, *tug.standing(rules, sim.state))
