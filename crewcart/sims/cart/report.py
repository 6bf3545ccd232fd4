"""How a mission went: medals, each player's share, and what it showed."""

from typing import NamedTuple

from crewcart.core.numbers import fixed, trimmed
from crewcart.core.run import Run
from crewcart.core.world import ticks_in
from crewcart.sims.cart import goals, tug
from crewcart.sims.cart.mission import Mission
from crewcart.sims.cart.state import Player, players_named
from crewcart.sims.cart.takeaways import takeaway_of

GOLD, SILVER, BRONZE = 3, 2, 1
_TITLES = {
    goals.DELIVERED: "Delivered!",
    goals.MISSED_GATE: "The gate was closed",
    goals.REGROUP: "Too far apart",
    goals.OFF_GRAPH: "Off the graph",
    goals.OUTPULLED: "The winch wins",
    goals.DRAW: "A draw",
}


class Medal(NamedTuple):
    name: str
    rank: int
    value: str
    next_step: str


class Share(NamedTuple):
    seat: int
    share: float  # of the crew's impulse
    text: str


class Report(NamedTuple):
    title: str
    won: bool
    sentence: str
    medals: list[Medal]
    shares: list[Share]
    decisive_tick: int
    score: float | None  # lower is better; None where attempts cannot be ranked


def report(run: Run) -> Report:
    sim = run.sim
    assert isinstance(sim, Mission)
    won = sim.outcome == goals.DELIVERED
    medals = _medals(sim) if won and not sim.layout.tug else []
    takeaway = takeaway_of(run, sim)
    total = sum(player.impulse for player in sim.state.players)
    return Report(
        title(sim),
        won,
        takeaway.sentence,
        medals,
        [_share(player, total) for player in sim.state.players],
        max(0, min(sim.tick, ticks_in(takeaway.time))),
        sim.time if medals else None,  # the ghost is something to race
    )


def title(sim: Mission) -> str:
    if sim.layout.tug and sim.outcome == goals.DELIVERED:
        seats = [player.seat for player in sim.state.players if tug.team(player.seat) == sim.state.winner]
        return f"{players_named(seats)} {'wins' if len(seats) == 1 else 'win'}!"
    return _TITLES.get(sim.outcome, "Under way")


def _medals(sim: Mission) -> list[Medal]:
    limits, state = sim.layout.medals, sim.state
    # Heavy cargo takes twice the impulse for the same motion.
    load = 2 if sim.settings.get("cargo") == "heavy" else 1
    impulse = sum(player.impulse for player in state.players) / sim.players
    return [
        _medal("Time", sim.time, limits.time, "s", 1),
        _medal("Precision", max(state.dock_errors, default=0.0), limits.precision, "m", 2),
        _medal("Thrift", impulse, (limits.impulse[0] * load, limits.impulse[1] * load), "N·s each", 1),
    ]


def _medal(name: str, value: float, limits: tuple[float, float], unit: str, decimals: int) -> Medal:
    """Judged on the value as shown, so that 18.0 s never misses a limit of 18 s."""
    shown = fixed(value, decimals)
    gold, silver = limits
    if float(shown) <= gold:
        return Medal(name, GOLD, f"{shown} {unit}", "")
    rank, better, limit = (SILVER, "Gold", gold) if float(shown) <= silver else (BRONZE, "Silver", silver)
    return Medal(name, rank, f"{shown} {unit}", f"{better} at {trimmed(limit)} {unit}")


def _share(player: Player, total: float) -> Share:
    text = f"{fixed(player.impulse, 1)} N·s"
    if worked := player.switches_worked:
        text += f", {worked} switch{'es' if worked > 1 else ''}"
    return Share(player.seat, player.impulse / total if total else 0.0, text)
