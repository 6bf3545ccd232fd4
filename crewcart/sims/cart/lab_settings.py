"""The lab's settings, the teacher's switches among them."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from crewcart.core import seeded
from crewcart.core.level import Level
from crewcart.core.settings import SWITCH, Setting, Settings
from crewcart.core.translation import tr_later

MYSTERY = "mystery"
# Never a whole or half number: round values hide mistakes.
AWKWARD_MASSES = tuple(tenths / 10 for tenths in range(31, 200) if tenths % 5)
MYSTERY_MU_SPLIT = 0.3  # every mystery μk is below it, and every mystery μs above
_STATIC_MYSTERIES = tuple(thousandths / 1000 for thousandths in range(351, 650) if thousandths % 10)
_SLIDING_MYSTERIES = tuple(thousandths / 1000 for thousandths in range(121, 290) if thousandths % 10)

HIDE_ANSWERS = Setting(
    "hide_answers",
    tr_later("Hide answers"),
    "off",
    tr_later(
        "Leaves what pupils work out off the screen and every export: acceleration, normal force, momentum, kinetic "
        "energy and heat."
    ),
    choices=SWITCH,
    advanced=True,
)
NOISE = Setting(
    "noise",
    tr_later("Sensor noise"),
    0,
    tr_later("Adds noisy readings with this standard deviation, in m and in m/s. The motion stays exact."),
    low=0,
    high=1,
    step=0.01,
    advanced=True,
)
SEED = Setting(
    "seed",
    tr_later("Noise seed"),
    1,
    tr_later("The same seed gives the same noise."),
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
        tr_later("Mass"),
        8,
        tr_later("The cart with its load. mystery takes the hidden mass of the crate numbered by box."),
        "kg",
        0.1,
        5000,
        choices=(tr_later("mystery"),),
        logarithmic=True,
    ),
    Setting(
        "force",
        tr_later("Applied force"),
        12,
        tr_later("Along the track. Right is positive."),
        "N",
        -1e5,
        1e5,
        step=1,
        slider=(-50, 50),
        live=True,
    ),
    Setting(
        "x0",
        tr_later("Start position"),
        4,
        tr_later("Where the cart starts."),
        "m",
        -1e5,
        1e5,
        step=1,
        slider=(-20, 20),
    ),
    Setting(
        "v0",
        tr_later("Start velocity"),
        0,
        tr_later("Right is positive."),
        "m/s",
        -1000,
        1000,
        step=0.5,
        slider=(-10, 10),
    ),
    Setting(
        "slope",
        tr_later("Slope"),
        0,
        tr_later("Positive rises to the right."),
        "deg",
        -89,
        89,
        step=1,
        slider=(-30, 30),
    ),
    Setting(
        "mu_s",
        tr_later("Static friction μs"),
        0,
        tr_later("Holds a cart at rest, up to μs·N. mystery takes the hidden value of box."),
        "",
        0,
        5,
        choices=(tr_later("mystery"),),
        step=0.01,
        slider=(0, 1),
    ),
    Setting(
        "mu_k",
        tr_later("Sliding friction μk"),
        0,
        tr_later("Acts against the motion with μk·N. At most mu_s. mystery takes the hidden value of box."),
        "",
        0,
        5,
        choices=(tr_later("mystery"),),
        step=0.01,
        slider=(0, 1),
    ),
    Setting(
        "force_rate",
        tr_later("Force rise"),
        0,
        tr_later(
            "While the cart stays at rest, the applied force grows by this each second. From the slip on, it holds."
        ),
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
        tr_later("Mystery box"),
        1,
        tr_later("Which crate is loaded. It decides a mystery mass, μs and μk."),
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
    fixed = replace(
        setting, default=value, help=tr_later("Locked by the teacher."), slider=None, logarithmic=False, live=False
    )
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
