"""The score, the stars and each player's title."""

from collections.abc import Callable
from typing import NamedTuple

from crewcart.core.translation import tr, tr_later
from crewcart.core.world import TICK
from crewcart.sims.freight.course import Course
from crewcart.sims.freight.state import State, Tally

POINTS_PER_SECOND = 2
STAR_SHARES = (0.4, 0.7, 1.0)  # of the route's value


class Score(NamedTuple):
    """What the run is worth if it ends now."""

    value: int  # of what is aboard
    share: float
    seconds_left: float
    points: int
    stars: int


def score(course: Course, state: State, time: float) -> Score:
    """Time counts in proportion to the load, so that an empty dash earns nothing."""
    value = sum(cargo.value for cargo, item in zip(course.cargo, state.items, strict=True) if item.place == "aboard")
    share, left = value / course.value, max(0.0, course.seconds - time)
    stars = sum(share >= least for least in STAR_SHARES)
    if state.helped or not left:
        stars = min(stars, 2)
    return Score(value, share, left, value + round(POINTS_PER_SECOND * left * share), stars)


class Title(NamedTuple):
    seat: int
    key: str
    title: str
    reason: str


class _Honor(NamedTuple):
    key: str
    title: str
    reason: str
    amount: Callable[[Tally], float]
    notable: float  # the amount that is worth a mention


_HONORS = (
    _Honor(
        "spills",
        # Translators: a joke title for the player who spilled most. Each title fits any gender, in about 20 letters.
        tr_later("Wrecking Ball"),
        tr_later("Spills while at a handle: {amount}"),
        lambda tally: tally.spills,
        1.5,
    ),
    _Honor(
        "tumbles",
        # Translators: a joke title for the player whom crashes threw through the air most often.
        tr_later("Frequent Flyer"),
        tr_later("Flights: {amount}"),
        lambda tally: tally.tumbles,
        1,
    ),
    _Honor(
        "strays",
        # Translators: a joke title for the player who wandered off.
        tr_later("Sightseer"),
        tr_later("Times fetched back: {amount}"),
        lambda tally: tally.strays,
        1.5,
    ),
    _Honor(
        "catches",
        # Translators: a title for the player who caught most items.
        tr_later("Safe Hands"),
        tr_later("Catches: {amount}"),
        lambda tally: tally.catches,
        1.2,
    ),
    _Honor(
        "throws",
        # Translators: a joke title for the player who threw most items.
        tr_later("Air Mail"),
        tr_later("Throws and drops: {amount}"),
        lambda tally: tally.throws,
        1.5,
    ),
    _Honor(
        "loaded",
        # Translators: a joke title for the player who carried most.
        tr_later("Pack Mule"),
        tr_later("Items loaded: {amount}"),
        lambda tally: tally.loaded,
        2.5,
    ),
    _Honor(
        "impulse",
        # Translators: a title for the player who pushed most.
        tr_later("The Engine"),
        tr_later("Impulse given: {amount} N·s"),
        lambda tally: tally.impulse,
        1500,
    ),
    _Honor(
        "brace",
        # Translators: a joke title for the player who held the load steady, as a cargo strap would.
        tr_later("Human Strap"),
        tr_later("Time spent bracing: {amount} s"),
        lambda tally: tally.brace_ticks * TICK,
        25,
    ),
    _Honor(
        "post",
        # Translators: a joke title for the player who hung on ropes as a counterweight.
        tr_later("Dead Weight"),
        tr_later("Time on ropes and levers: {amount} s"),
        lambda tally: tally.post_ticks * TICK,
        10,
    ),
    _Honor(
        "idle",
        # Translators: a joke title for the player who stood about.
        tr_later("Supervisor"),
        tr_later("Longest break: {amount} s"),
        lambda tally: tally.longest_idle * TICK,
        10,
    ),
)


def titles(state: State) -> list[Title]:
    """By seat. The most notable deed is named first, and two share a title only if one has done nothing else."""
    deeds = [(honor.amount(p.tally) / honor.notable, p, honor) for p in state.players for honor in _HONORS]
    deeds.sort(key=lambda deed: -deed[0])
    given: dict[int, Title] = {}
    for shared in (False, True):
        for _, player, honor in deeds:
            amount = round(honor.amount(player.tally))
            unused = amount > 0 and all(title.key != honor.key for title in given.values())
            if player.seat not in given and (shared or unused):
                given[player.seat] = Title(player.seat, honor.key, tr(honor.title), tr(honor.reason, amount=amount))
    return sorted(given.values())
