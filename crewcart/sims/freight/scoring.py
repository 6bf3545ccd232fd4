"""The score, the stars, the costliest mishap's sentence and each player's title."""

from collections.abc import Callable
from typing import NamedTuple

from crewcart.core.numbers import trimmed
from crewcart.core.world import TICK
from crewcart.sims.freight.course import Course
from crewcart.sims.freight.state import Mishap, State, Tally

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


_SENTENCES = {
    "slid": "The {name} needed {needed} N of friction. It had {had}.",
    "rolled": "The {name} needed {needed} N of friction to keep up. It rolled, and got {had}.",
    "tipped": "The {name} tips above {needed} m/s². The cart gave it {had}.",
    "struck": "The {name} hit something that would not budge. It hit back with {had} N.",
    "swung": "The {name} swung out to {needed}°, and left its hook at {had} m/s.",
    "smashed": "The {name} can take a knock of {needed} m/s. It got {had}.",
    "dropped": "The {name} came down at {had} m/s, and nobody caught it.",
    "flew": "The cart's velocity changed by {had} m/s in one tick. Player {name} kept going.",
}


def sentence(mishap: Mishap, course: Course) -> str:
    """With as few decimals as tell its two numbers apart."""
    items = len(course.pieces)
    name = course.cargo[mishap.body - 1].name if mishap.body <= items else mishap.body - items
    fewest = 0 if mishap.cause in ("slid", "rolled", "struck") else 1
    decimals = next((n for n in range(fewest, 4) if trimmed(mishap.needed, n) != trimmed(mishap.had, n)), 4)
    numbers = {"needed": trimmed(mishap.needed, decimals), "had": trimmed(mishap.had, decimals)}
    return _SENTENCES[mishap.cause].format(name=name, **numbers)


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
    _Honor("spills", "Wrecking Ball", "Spills while at a handle: {}", lambda tally: tally.spills, 1.5),
    _Honor("tumbles", "Frequent Flyer", "Flights: {}", lambda tally: tally.tumbles, 1),
    _Honor("strays", "Sightseer", "Times fetched back: {}", lambda tally: tally.strays, 1.5),
    _Honor("catches", "Safe Hands", "Catches: {}", lambda tally: tally.catches, 1.2),
    _Honor("throws", "Air Mail", "Throws and drops: {}", lambda tally: tally.throws, 1.5),
    _Honor("loaded", "Pack Mule", "Items loaded: {}", lambda tally: tally.loaded, 2.5),
    _Honor("impulse", "The Engine", "Impulse given: {} N·s", lambda tally: tally.impulse, 1500),
    _Honor("brace", "Human Strap", "Time spent bracing: {} s", lambda tally: tally.brace_ticks * TICK, 25),
    _Honor("post", "Dead Weight", "Time on ropes and levers: {} s", lambda tally: tally.post_ticks * TICK, 10),
    _Honor("idle", "Supervisor", "Longest break: {} s", lambda tally: tally.longest_idle * TICK, 10),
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
                given[player.seat] = Title(player.seat, honor.key, honor.title, honor.reason.format(amount))
    return sorted(given.values())
