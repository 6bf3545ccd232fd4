"""How a mission went: medals, each player's share, and what it showed."""

from typing import NamedTuple

from crewcart.core.numbers import fixed, trimmed
from crewcart.core.run import Run
from crewcart.core.simulation import Event
from crewcart.core.world import ticks_in
from crewcart.sims.cart import goals, tug
from crewcart.sims.cart.mission import Mission
from crewcart.sims.cart.state import Player, players_named
from crewcart.sims.cart.takeaways import Takeaway, takeaway_of

GOLD, SILVER, BRONZE, NO_MEDAL = 3, 2, 1, 0
CRASH_SPEED = 1.0  # m/s. Less is only a bump, such as a lone player cannot prevent with two carts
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
    crashed: bool


def report(run: Run) -> Report:
    sim = run.sim
    assert isinstance(sim, Mission)
    won = sim.outcome == goals.DELIVERED
    medals = _medals(sim) if won and not sim.layout.tug else []
    crash = _worst_crash(run) if medals else None
    if crash:
        medals = [medal._replace(rank=NO_MEDAL, next_step="Lost in the crash") for medal in medals]
    takeaway = _crash_takeaway(crash, sim) if crash else takeaway_of(run, sim)
    total = sum(player.impulse for player in sim.state.players)
    return Report(
        "Delivered, with a crash" if crash else title(sim),
        won,
        takeaway.sentence,
        medals,
        [_share(player, total) for player in sim.state.players],
        max(0, min(sim.tick, ticks_in(takeaway.time))),
        sim.time if medals and not crash else None,  # the ghost is something to race
        crash is not None,
    )


def _speed(impact: Event) -> float:
    return abs(float(impact.details["velocity"]))


def _worst_crash(run: Run) -> Event | None:
    """Judged on the speed as shown, like a medal."""
    crashes = (event for event in run.events if event.kind == "impact" and round(_speed(event), 2) > CRASH_SPEED)
    return max(crashes, key=_speed, default=None)


def _crash_takeaway(crash: Event, sim: Mission) -> Takeaway:
    if len(sim.state.carts) == 1:
        sentence = "The cart hit the bumper at {speed} m/s. A crash, at more than {limit} m/s, costs the medals."
    else:
        sentence = "A cart crashed at {speed} m/s. A crash, at more than {limit} m/s, costs the medals."
    return Takeaway(sentence.format(speed=trimmed(_speed(crash), 2), limit=trimmed(CRASH_SPEED)), crash.time)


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
