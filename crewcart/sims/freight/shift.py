"""Night shift: five routes of rising difficulty, made from a seed out of the same stretches as any other route."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import TypeVar

from crewcart.core import seeded
from crewcart.core.errors import InputError, quoted
from crewcart.core.level import Level
from crewcart.core.settings import Setting, Settings
from crewcart.core.translation import tr, tr_later
from crewcart.sims.freight import route as parts
from crewcart.sims.freight.cargo import Kind
from crewcart.sims.freight.course import Course, lay_out
from crewcart.sims.freight.simulation import CREW, Freight
from crewcart.yard.parts import Table

ROUTES = 5
_LETTERS = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"  # none that can be read as another
_PLACES = 4
MAX_SEED = len(_LETTERS) ** _PLACES - 1
_DEFAULT_SEED = 1
_CLOCKS = (170, 180, 190, 200, 210)  # s that each route's stretches allow a crew of two, at least
_YARDS: tuple[parts.Yard, ...] = ("harbor", "canyon", "canyon", "night", "night")
_TRICKY: tuple[Kind, ...] = ("cake", "wardrobe", "barrel", "lantern", "goat")
_FILLERS: tuple[parts.AnyStretch, ...] = (parts.Straight(10), parts.Straight(16), parts.Mud(), parts.Gate())
Choice = TypeVar("Choice")


def code_of(seed: int) -> str:
    """Four letters for the seed, and one that catches any single slip of the pen.

    >>> code_of(2024), seed_of("2 3za-8")
    ('23ZA8', 2024)
    """
    digits = [seed // len(_LETTERS) ** place % len(_LETTERS) for place in reversed(range(_PLACES))]
    check = sum((2 * place + 3) * digit for place, digit in enumerate(digits)) % len(_LETTERS)
    return "".join(_LETTERS[digit] for digit in (*digits, check))


def seed_of(code: str) -> int:
    letters = "".join(code.upper().replace("-", " ").split())
    if len(letters) == _PLACES + 1 and all(letter in _LETTERS for letter in letters):
        seed = sum(_LETTERS.index(letter) * len(_LETTERS) ** place for place, letter in enumerate(letters[-2::-1]))
        if code_of(seed) == letters:
            return seed
    raise InputError(
        tr(
            "{code} is not a shift's code: check its five letters and digits, as in {example}",
            code=quoted(code),
            example=code_of(2024),
        )
    )


class _Dice:
    def __init__(self, seed: int, number: int) -> None:
        self._throws = (seeded.whole("shift", seed, number, throw) for throw in count())

    def pick(self, choices: Sequence[Choice]) -> Choice:
        return choices[next(self._throws) % len(choices)]

    def shuffled(self, choices: Sequence[Choice]) -> list[Choice]:
        return [choices[index] for _, index in sorted((next(self._throws), index) for index in range(len(choices)))]


def route_of(seed: int, number: int) -> parts.Route:
    """The same for every crew. Each route has more obstacles than the last, and from the third, a harder load."""
    dice = _Dice(seed, number)
    tricky = dice.shuffled(_TRICKY[: number + 2])[: 1 if number < 3 else 2]
    everyone: list[parts.AnyStretch] = dice.shuffled([parts.Hoist(), parts.Drawbridge(), parts.Chutes()])
    others: list[parts.AnyStretch] = [
        parts.Gate(),
        parts.Mud(dice.pick((10, 14))),
        parts.TimedGate(dice.pick((12, 14))),
    ]
    if number > 1:
        others += [parts.Ramp(dice.pick((3, 4, 5)), dice.pick((14, 20))), parts.Ramp(dice.pick((-3, -4, -5)), 18)]
    if number > 2:
        others.append(parts.Ice(dice.pick((12, 18))))
    stretches = everyone[: 1 + number // 4] + dice.shuffled(others)[: 1 + (number + 1) // 2]
    stretches.append(parts.Goods((dice.pick(("crate", "china")),), ("crate",), dice.pick((False, True))))
    stretches = dice.shuffled(stretches)
    beam = number > 1 and "lantern" not in tricky and dice.pick((True, False))
    if beam:
        stretches.insert(0, parts.LowBeam())
    load = _load(dice, tricky, beam=beam)
    while (
        lay_out(route := parts.Route(tuple(stretches), load, ("crate",), _YARDS[number - 1]), 2).seconds
        < _CLOCKS[number - 1]
    ):
        filler = dice.pick(_FILLERS)
        stretches.insert(dice.pick(range(beam, len(stretches) + 1)), filler)
    return route


def _load(dice: _Dice, tricky: list[Kind], *, beam: bool) -> tuple[tuple[Kind, ...], ...]:
    """A crate at each end, and what is tricky in between. A goat gets room to walk."""
    middle: list[tuple[Kind, ...]] = [(kind,) for kind in sorted(tricky, key=lambda kind: kind == "goat")]
    if "goat" not in tricky:
        middle = dice.shuffled([*middle, ("crate",)])
    middle += [()] * (4 - len(middle))
    return (("crate", "crate") if beam else ("crate",), *middle, ("crate",))


class Shift(Freight):
    @classmethod
    def declare(cls, level: Level) -> Sequence[Setting]:
        return (
            CREW,
            Setting(
                "seed",
                tr_later("Seed"),
                _DEFAULT_SEED,
                tr_later("Picks the shift's five routes."),
                "",
                0,
                MAX_SEED,
                whole=True,
            ),
            Setting(
                "route",
                tr_later("Route"),
                1,
                tr_later("Which of the five. Each is harder than the last."),
                "",
                1,
                ROUTES,
                whole=True,
            ),
            Setting("code", tr_later("Code"), "", tr_later("A shift's code from a friend, in place of the seed.")),
        )

    @classmethod
    def validate(cls, level: Level, settings: Settings) -> None:
        level.read_layout(Table)
        if settings.whole("seed") not in (_DEFAULT_SEED, _seed(settings)):
            raise InputError(
                tr(
                    "code {code} means seed {seed}: give the seed or the code",
                    code=settings.text("code"),
                    seed=_seed(settings),
                )
            )

    @classmethod
    def course_of(cls, level: Level, settings: Settings) -> Course:
        return lay_out(route_of(_seed(settings), settings.whole("route")), settings.whole("crew"))

    @property
    def code(self) -> str:
        return code_of(_seed(self.settings))

    def provenance(self) -> Mapping[str, str]:
        return {"code": self.code}


def _seed(settings: Settings) -> int:
    return seed_of(settings.text("code")) if settings.text("code") else settings.whole("seed")
