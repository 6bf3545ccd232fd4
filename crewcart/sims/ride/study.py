"""A study's definition: two corners and the conditions they share, as settings, and the words about them."""

from dataclasses import asdict, dataclass, replace
from decimal import ROUND_DOWN, ROUND_UP, Context
from functools import lru_cache
from typing import Annotated

import msgspec

from crewcart.core.errors import InputError
from crewcart.core.numbers import plain
from crewcart.core.settings import Setting, Settings, Value
from crewcart.core.translation import sentences, tr, tr_later, tr_later_in
from crewcart.sims.ride.corner import PARTS, Corner
from crewcart.sims.ride.roads import ROAD_CLASSES, ROAD_SETTINGS, SAME_TIME, Road
from crewcart.sims.ride.solver import largest_stable_step, sample_count

MAX_SAMPLES = 100_001
SMALLEST_STEP = 0.0001
PREFIXES = {"A": "", "B": "b_"}  # of each configuration's settings and metrics
INITIAL = ("sprung_z0", "sprung_v0", "unsprung_z0", "unsprung_v0")
LONGEST_TEXTS = {"name": 60, "objective": 200, "notes": 2_000}


def _part(key: str, label: str, text: str, unit: str, slider_low: float, high: float) -> Setting:
    """Its slider stays among real vehicles, which the default step can all solve. Less can be typed."""
    default, span = getattr(Corner(), key), (slider_low, high)
    return Setting(key, label, default, text, unit, 0, high, above_low=True, slider=span, logarithmic=True)


def _initial(key: str, label: str, text: str, unit: str, limit: float) -> Setting:
    return Setting(key, label, 0.0, text, unit, -limit, limit, step=limit / 100, advanced=True)


def _of_b(part: Setting) -> Setting:
    label, text = (
        tr_later("{quantity} of B", quantity=part.label),
        tr_later("As {setting}, for configuration B", setting=part.key),
    )
    return replace(part, key=f"b_{part.key}", label=label, default=getattr(_DEFAULT_B, part.key), help=text)


_A = (
    _part(
        "sprung_mass",
        tr_later("Body mass"),
        tr_later("The share of the body that this corner carries"),
        "kg",
        100,
        2_000,
    ),
    _part("unsprung_mass", tr_later("Wheel mass"), tr_later("Wheel, tire, hub and brake"), "kg", 25, 500),
    _part(
        "stiffness", tr_later("Spring"), tr_later("The suspension spring's rate at the wheel"), "N/m", 5_000, 500_000
    ),
    _part("damping", tr_later("Damper"), tr_later("The damper's force for each m/s of travel"), "N*s/m", 100, 50_000),
    _part("tire_stiffness", tr_later("Tire"), tr_later("The tire's vertical rate"), "N/m", 50_000, 2_000_000),
)
_DEFAULT_B = replace(Corner(), damping=2_500.0)
_ROAD = Road()
SETTINGS = (
    *_A,
    Setting("road", tr_later("Road"), _ROAD.kind, tr_later("The road's shape; a bump is a half sine"),
            choices=tuple(ROAD_SETTINGS)),
    Setting("start", tr_later_in("noun", "Start"), _ROAD.start, tr_later("When the bump, step or sine begins"), "s", 0,
            30, step=0.05, slider=(0, 4)),
    Setting("amplitude", tr_later("Height"), _ROAD.amplitude, tr_later("Of a bump, step or sine; a dip is negative"),
            "m", -0.5, 0.5, step=0.005, slider=(-0.15, 0.15)),
    Setting("bump_duration", tr_later("Bump duration"), _ROAD.bump_duration,
            tr_later("The bump must end within the study"), "s", 0, 30, above_low=True, step=0.01, logarithmic=True),
    Setting("frequency", tr_later("Frequency"), _ROAD.frequency, tr_later("Of the sine road"), "Hz", 0, 100,
            above_low=True, step=0.1, logarithmic=True),
    Setting("road_class", tr_later("Road class"), _ROAD.road_class,
            tr_later("The random road's ISO 8608 class; A is the smoothest"), choices=ROAD_CLASSES),
    Setting("speed", tr_later("Speed"), _ROAD.speed, tr_later("Travel speed on the random road"), "m/s", 0, 60,
            above_low=True, step=1),
    Setting("seed", tr_later_in("random", "Seed"), _ROAD.seed, tr_later("Picks the random road"), "", 0, 2**32 - 1,
            whole=True, slider=(0, 100)),
    Setting("duration", tr_later("Duration"), 5.0, tr_later("How long the study lasts"), "s", 0.01, 30, step=0.25),
    Setting("step", tr_later("Solver step"), 0.001,
            tr_later("RK4's fixed step; at most {count:,} samples", count=MAX_SAMPLES), "s", SMALLEST_STEP, 0.02,
            step=SMALLEST_STEP, logarithmic=True),
    _initial("sprung_z0", tr_later("Initial body height"), tr_later("The body height at time 0, for A and B"), "m", 1),
    _initial("sprung_v0", tr_later("Initial body velocity"), tr_later("The body velocity at time 0, for A and B"),
             "m/s", 10),
    _initial("unsprung_z0", tr_later("Initial wheel height"), tr_later("The wheel height at time 0, for A and B"), "m",
             1),
    _initial("unsprung_v0", tr_later("Initial wheel velocity"), tr_later("The wheel velocity at time 0, for A and B"),
             "m/s", 10),
    *map(_of_b, _A),
)  # fmt: skip


class About(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A study file's `layout` table."""

    name: Annotated[str, msgspec.Meta(max_length=LONGEST_TEXTS["name"])] = ""
    objective: Annotated[str, msgspec.Meta(max_length=LONGEST_TEXTS["objective"])] = ""
    notes: Annotated[str, msgspec.Meta(max_length=LONGEST_TEXTS["notes"])] = ""

    def __post_init__(self) -> None:
        if not (self.name + self.objective + self.notes.replace("\n", "")).isprintable():
            raise InputError(tr("name, objective and notes take printable text, with line breaks only in the notes"))


@dataclass(frozen=True)
class Conditions:
    """What A and B share, so that they are compared like for like."""

    road: Road = _ROAD
    duration: float = 5.0
    step: float = 0.001
    initial: tuple[float, ...] = (0.0, 0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Study:
    corners: dict[str, Corner]  # "A" and "B"
    conditions: Conditions

    @classmethod
    def of(cls, settings: Settings) -> "Study":
        number = settings.number
        corners = {name: Corner(*(number(prefix + part) for part in PARTS)) for name, prefix in PREFIXES.items()}
        road = Road(
            kind=settings.text("road"),
            start=number("start"),
            amplitude=number("amplitude"),
            bump_duration=number("bump_duration"),
            frequency=number("frequency"),
            road_class=settings.text("road_class"),
            speed=number("speed"),
            seed=settings.whole("seed"),
        )
        return cls(corners, Conditions(road, number("duration"), number("step"), tuple(map(number, INITIAL))))

    def validate(self) -> None:
        road, duration, step = self.conditions.road, self.conditions.duration, self.conditions.step
        if (count := sample_count(duration, step)) > MAX_SAMPLES:
            raise InputError(
                tr(
                    "step {step} s and duration {duration} s make {count:,} samples, and the limit is {limit:,}: use "
                    "a step of at least {least} s, or a duration of at most {longest} s",
                    step=step,
                    duration=duration,
                    count=count,
                    limit=MAX_SAMPLES,
                    least=float(three_digits(duration / (MAX_SAMPLES - 1), ROUND_UP)),
                    longest=float(three_digits(step * (MAX_SAMPLES - 1))),
                )
            )
        if road.kind == "bump" and (end := road.start + road.bump_duration) > duration + SAME_TIME:
            raise InputError(
                tr(
                    "the bump must end within the study: start + bump_duration is {end} s, and it may be at most the "
                    "duration, {duration} s",
                    end=round(end, 12),
                    duration=duration,
                )
            )
        limit, name = min((stable_step(corner), name) for name, corner in self.corners.items())
        if step > limit:
            raise InputError(_unstable(name, step, limit, duration))


@lru_cache(maxsize=4)
def stable_step(corner: Corner) -> float:
    """Kept, since each move of a slider asks twice about both corners, and changes one at most."""
    return largest_stable_step(corner.system()[0])


def _unstable(name: str, step: float, limit: float, duration: float) -> str:
    refusal = tr("step cannot be {step} s: RK4 would be unstable for configuration {name}.", step=step, name=name)
    sprung, unsprung, spring, damper, tire = (PREFIXES[name] + part for part in PARTS)
    if limit < 1e-9:
        safe = tr("The largest safe step is under a nanosecond.")
    else:
        safe = tr(
            "The largest safe step is {milliseconds} ms ({seconds} s).",
            milliseconds=float(three_digits(limit * 1000)),
            seconds=float(three_digits(limit)),
        )
    remedy = ""
    if limit < SMALLEST_STEP:
        remedy = tr(
            "But step takes {least} s at least: raise {sprung} or {unsprung}, or lower {damper}, {spring} or {tire}.",
            least=SMALLEST_STEP,
            sprung=sprung,
            unsprung=unsprung,
            damper=damper,
            spring=spring,
            tire=tire,
        )
    elif sample_count(duration, limit) > MAX_SAMPLES:
        longest = float(three_digits(float(three_digits(limit)) * (MAX_SAMPLES - 1)))
        remedy = tr("That allows a duration of at most {longest} s.", longest=longest)
    return sentences(refusal, safe, remedy)


def three_digits(value: float, rounding: str = ROUND_DOWN) -> str:
    """A limit, rounded toward its safe side so that it can be typed back in.

    >>> three_digits(0.0019719), three_digits(0.00012341, ROUND_UP), three_digits(30 / 100_000)
    ('0.00197', '0.000124', '0.0003')
    """
    return plain(float(Context(3, rounding).create_decimal(f"{value:.12g}")))


def corner_settings(name: str, corner: Corner) -> dict[str, Value]:
    """The settings that make configuration `name` this corner."""
    return {PREFIXES[name] + part: value for part, value in asdict(corner).items()}


def swapped(settings: Settings) -> dict[str, Value]:
    """The settings that exchange A and B."""
    corners = Study.of(settings).corners
    return corner_settings("A", corners["B"]) | corner_settings("B", corners["A"])
