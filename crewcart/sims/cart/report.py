"""How a mission went: medals, each player's share, and what it showed."""

from typing import NamedTuple

from crewcart.core.numbers import fixed, parse_number, trimmed
from crewcart.core.run import Run
from crewcart.core.simulation import Event
from crewcart.core.translation import all_of, in_a_row, tr, tr_later, tr_later_in, tr_plural
from crewcart.core.world import ticks_in
from crewcart.sims.cart import goals, tug
from crewcart.sims.cart.mission import Mission
from crewcart.sims.cart.state import Player
from crewcart.sims.cart.takeaways import Takeaway, takeaway_of

GOLD, SILVER, BRONZE, NO_MEDAL = 3, 2, 1, 0
CRASH_SPEED = 1.0  # m/s. Less is only a bump, such as a lone player cannot prevent with two carts
_TITLES = {
    goals.DELIVERED: tr_later("Delivered!"),
    goals.MISSED_GATE: tr_later("The gate was closed"),
    goals.REGROUP: tr_later("Too far apart"),
    goals.OFF_GRAPH: tr_later("Off the graph"),
    goals.OUTPULLED: tr_later("The winch wins"),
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
        medals = [medal._replace(rank=NO_MEDAL, next_step=tr("Lost in the crash")) for medal in medals]
    takeaway = _crash_takeaway(crash, sim) if crash else takeaway_of(run, sim)
    total = sum(player.impulse for player in sim.state.players)
    return Report(
        tr("Delivered, with a crash") if crash else title(sim),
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
        sentence = tr_later(
            "The cart hit the bumper at {speed} m/s. A crash, at more than {limit} m/s, costs the medals."
        )
    else:
        sentence = tr_later("A cart crashed at {speed} m/s. A crash, at more than {limit} m/s, costs the medals.")
    return Takeaway(tr(sentence, speed=trimmed(_speed(crash), 2), limit=trimmed(CRASH_SPEED)), crash.time)


def title(sim: Mission) -> str:
    if sim.layout.tug and sim.outcome == goals.DELIVERED:
        seats = [player.seat for player in sim.state.players if tug.team(player.seat) == sim.state.winner]
        return tr_plural("Player {seats} wins!", "Players {seats} win!", len(seats), seats=all_of(map(str, seats)))
    return tr(_TITLES[sim.outcome]) if sim.outcome in _TITLES else tr("Under way")


def _medals(sim: Mission) -> list[Medal]:
    limits, state = sim.layout.medals, sim.state
    # Heavy cargo takes twice the impulse for the same motion.
    load = 2 if sim.settings.get("cargo") == "heavy" else 1
    impulse = sum(player.impulse for player in state.players) / sim.players
    return [
        _medal(tr_later_in("quantity", "Time"), sim.time, limits.time, "s", 1),
        _medal(tr_later("Precision"), max(state.dock_errors, default=0.0), limits.precision, "m", 2),
        _medal(tr_later("Thrift"), impulse, (limits.impulse[0] * load, limits.impulse[1] * load), tr("N·s each"), 1),
    ]


def _medal(name: str, value: float, limits: tuple[float, float], unit: str, decimals: int) -> Medal:
    """Judged on the value as shown, so that 18.0 s never misses a limit of 18 s."""
    shown = fixed(value, decimals)
    judged, (gold, silver) = parse_number(shown) or 0.0, limits
    if judged <= gold:
        return Medal(name, GOLD, f"{shown} {unit}", "")
    if judged <= silver:
        return Medal(name, SILVER, f"{shown} {unit}", tr("Gold at {limit} {unit}", limit=trimmed(gold), unit=unit))
    return Medal(name, BRONZE, f"{shown} {unit}", tr("Silver at {limit} {unit}", limit=trimmed(silver), unit=unit))


def _share(player: Player, total: float) -> Share:
    text = f"{fixed(player.impulse, 1)} N·s"
    if worked := player.switches_worked:
        text = in_a_row([text, tr_plural("{count} switch", "{count} switches", worked)])
    return Share(player.seat, player.impulse / total if total else 0.0, text)
