"""What a player's keys do right now: on their pad, on their badge, and in the hints beside them."""

from collections.abc import Mapping, Sequence

from crewcart.core.numbers import trimmed
from crewcart.core.translation import tr, tr_in, tr_later
from crewcart.sims.cart import facts, handles, machines
from crewcart.sims.cart.mission import Mission
from crewcart.sims.cart.state import Player
from scenes.views.view import Badge, Hint, Pad, PadKey

_TUNNEL_WARNING = 3.0  # meters before its mouth
_OWN_KEYS = {
    "left": tr_later("your left key"),
    "right": tr_later("your right key"),
    "up": tr_later("your up key"),
    "down": tr_later("your down key"),
    "grip": tr_later("your grip key"),
}


def names_for_all(labels: Sequence[Mapping[str, str]]) -> dict[str, str]:
    """What to call each key in a line that all those players read. Their own caps appear beside their characters."""
    return {
        key: labels[0][key] if len({each[key] for each in labels}) == 1 else tr(own) for key, own in _OWN_KEYS.items()
    }


def pad(sim: Mission, player: Player) -> Pad:
    uses = facts.key_uses(sim, player)
    return Pad(facts.status(player), {key: PadKey(use.label, use.lit) for key, use in uses.items()})


def badge(player: Player) -> Badge:
    force = f"{trimmed(player.force, signed=True)} N"
    if not player.gripping:
        return Badge(force, tr("Not gripping"))
    if player.winded:
        return Badge(force, tr("Winded"))
    # Translators: no force, and in brackets the strength that is chosen.
    return Badge(
        force, handles.action(player) if player.force else tr("Off ({force} N)", force=trimmed(player.strength))
    )


def hints(sim: Mission, player: Player) -> list[Hint]:
    if key := facts.prompted_key(sim, player):
        return [Hint(f"prompt {key}", key, facts.key_uses(sim, player)[key].label, lasting=True)]
    return _at_a_handle(sim, player) if player.gripping else _on_foot(sim, player)


def _at_a_handle(sim: Mission, player: Player) -> list[Hint]:
    speed = sim.state.carts[player.cart or 0].v
    mouths = (tunnel.start if speed > 0 else tunnel.end for tunnel in sim.layout.tunnels)
    if speed and any(0 < (mouth - player.x) * (1 if speed > 0 else -1) < _TUNNEL_WARNING for mouth in mouths):
        return [Hint("let go", "grip", tr("Let go"), lasting=True)]
    if player.force:
        return [Hint("off", "down", handles.OFF)]
    if sim.layout.tug:
        return [Hint("pull", "left" if player.side < 0 else "right", handles.PULL)]
    uses = facts.key_uses(sim, player)
    return [Hint(key, key, uses[key].label) for key in ("left", "right")]


def _on_foot(sim: Mission, player: Player) -> list[Hint]:
    if player.footing in ("ladder", "air"):
        return []
    found = []
    if (lever := machines.lever_in_reach(player, sim.layout)) is not None:
        if _has_work(sim, lever):
            found.append(Hint("lever", "grip", tr("Pull lever"), lasting=True))
    elif handles.handle_in_reach(player, sim.state, sim.terrain):
        found.append(Hint("grip", "grip", tr_in("action", "Grip"), lasting=True))
    ways = [
        key
        for key, way in (("up", 1), ("down", -1))
        if sim.terrain.ladder(player, 0) and sim.terrain.ladder(player, way)
    ]
    found += [Hint("climb", key, facts.key_uses(sim, player)[key].label, lasting=True) for key in ways[:1]]
    at_work = any(machines.at_switch(player, switch) for switch in sim.layout.switches)
    if player.footing in ("gallery", "walkway") and not (found or at_work):
        found.append(Hint("drop", "down", tr_in("jump down", "Drop")))
    return found


def _has_work(sim: Mission, lever: int) -> bool:
    """Whether pulling it now would open a gate, drop a crate or free the spring."""
    layout, state, name = sim.layout, sim.state, sim.layout.switches[lever].name
    crates = zip(layout.crates, state.crates, strict=True)
    return not facts.switch_seconds(sim, lever) and (
        any(gate.switch == name for gate in layout.gates)
        or any(crate.switch == name and now.phase == "hanging" for crate, now in crates)
        or (layout.spring is not None and layout.spring.switch == name and state.spring == "latched")
    )
