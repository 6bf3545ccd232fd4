"""The lab's settings, the teacher's switches among them."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from crewcart.core import seeded
from crewcart.core.level import Level
from crewcart.core.settings import SWITCH, Setting, Settings

MYSTERY = "mystery"
# Never a whole or half number: round values hide mistakes.
AWKWARD_MASSES = tuple(tenths / 10 for tenths in range(31, 200) if tenths % 5)
MYSTERY_MU_SPLIT = 0.3  # every mystery μk is below it, and every mystery μs above
_STATIC_MYSTERIES = tuple(thousandths / 1000 for thousandths in range(351, 650) if thousandths % 10)
_SLIDING_MYSTERIES = tuple(thousandths / 1000 for thousandths in range(121, 290) if thousandths % 10)

HIDE_ANSWERS = Setting(
    "hide_answers",
    "Hide answers",
    "off",
    "Leaves what pupils work out off the screen and every export: "
    "acceleration, normal force, momentum, kinetic energy and heat.",
    choices=SWITCH,
    advanced=True,
)
NOISE = Setting(
    "noise",
    "Sensor noise",
    0,
    "Adds noisy readings with this standard deviation, in m and in m/s. The motion stays exact.",
    low=0,
    high=1,
    step=0.01,
    advanced=True,
)
SEED = Setting(
    "seed",
    "Noise seed",
    1,
    "The same seed gives the same noise.",
    "",
    0,
    1e9,
    whole=True,
    slider=(0, 100),
    advanced=True,
)
SETTINGS = (
    Setting(
        "mass",
        "Mass",
        8,
        "The cart with its load. mystery takes the hidden mass of the crate numbered by box.",
        "kg",
        0.1,
        5000,
        choices=(MYSTERY,),
        logarithmic=True,
    ),
    Setting(
        "force",
        "Applied force",
        12,
        "Along the track. Right is positive.",
        "N",
        -1e5,
        1e5,
        step=1,
        slider=(-50, 50),
        live=True,
    ),
    Setting("x0", "Start position", 4, "Where the cart starts.", "m", -1e5, 1e5, step=1, slider=(-20, 20)),
    Setting("v0", "Start velocity", 0, "Right is positive.", "m/s", -1000, 1000, step=0.5, slider=(-10, 10)),
    Setting("slope", "Slope", 0, "Positive rises to the right.", "deg", -89, 89, step=1, slider=(-30, 30)),
    Setting(
        "mu_s",
        "Static friction μs",
        0,
        "Holds a cart at rest, up to μs·N. mystery takes the hidden value of box.",
        "",
        0,
        5,
        choices=(MYSTERY,),
        step=0.01,
        slider=(0, 1),
    ),
    Setting(
        "mu_k",
        "Sliding friction μk",
        0,
        "Acts against the motion with μk·N. At most mu_s. mystery takes the hidden value of box.",
        "",
        0,
        5,
        choices=(MYSTERY,),
        step=0.01,
        slider=(0, 1),
    ),
    Setting(
        "force_rate",
        "Force rise",
        0,
        "While the cart stays at rest, the applied force grows by this each second. From the slip on, it holds.",
        "N/s",
        -1e5,
        1e5,
        step=1,
        slider=(0, 50),
        advanced=True,
    ),
    HIDE_ANSWERS,
    NOISE,
    SEED,
    Setting(
        "box",
        "Mystery box",
        1,
        "Which crate is loaded. It decides a mystery mass, μs and μk.",
        "",
        1,
        1e9,
        whole=True,
        slider=(1, 100),
        advanced=True,
    ),
)


class LabLayout(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    locked: tuple[str, ...] = ()  # settings that keep the level's value, so that pupils cannot turn a switch off


def with_locks(declared: Sequence[Setting], level: Level) -> Sequence[Setting]:
    values = Settings(declared, level.settings)
    locked = [values.declaration(key) for key in level.read_layout(LabLayout).locked]
    return [_locked(setting, values) if setting in locked else setting for setting in declared]


def _locked(setting: Setting, values: Settings) -> Setting:
    value = values[setting.key]
    fixed = replace(setting, default=value, help="Locked by the teacher.", slider=None, logarithmic=False, live=False)
    if isinstance(value, str):
        return replace(fixed, choices=(value,), low=None, high=None)
    return replace(fixed, choices=(), low=value, high=value)


def box_mass(box: int) -> float:
    return AWKWARD_MASSES[seeded.whole("box", box) % len(AWKWARD_MASSES)]


def true_mass(settings: Settings) -> float:
    """In kilograms, even when it is a mystery. Only the physics and the teacher's key may read it."""
    if settings["mass"] == MYSTERY:
        return box_mass(settings.whole("box"))
    return settings.number("mass")


def true_friction(settings: Settings) -> tuple[float, float]:
    """μs and μk, even when they are mysteries. Only the physics and the teacher's key may read them."""

    def coefficient(key: str, mysteries: Sequence[float]) -> float:
        if settings[key] == MYSTERY:
            return mysteries[seeded.whole(key, settings.whole("box")) % len(mysteries)]
        return settings.number(key)

    return coefficient("mu_s", _STATIC_MYSTERIES), coefficient("mu_k", _SLIDING_MYSTERIES)
