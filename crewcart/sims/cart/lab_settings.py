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
    Setting("mu_s", "Static friction μs", 0, "Holds a cart at rest, up to μs·N.", "", 0, 5, step=0.01, slider=(0, 1)),
    Setting(
        "mu_k",
        "Sliding friction μk",
        0,
        "Acts against the motion with μk·N. At most mu_s.",
        "",
        0,
        5,
        step=0.01,
        slider=(0, 1),
    ),
    Setting(
        "hide_answers",
        "Hide answers",
        "off",
        "Leaves acceleration out of the screen and of every export.",
        choices=SWITCH,
        advanced=True,
    ),
    Setting(
        "noise",
        "Sensor noise",
        0,
        "Adds noisy readings with this standard deviation, in m and in m/s. The motion stays exact.",
        low=0,
        high=1,
        step=0.01,
        advanced=True,
    ),
    Setting(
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
    ),
    Setting(
        "box",
        "Mystery box",
        1,
        "Which crate mass=mystery loads.",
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


def settings_of(level: Level) -> Sequence[Setting]:
    values = Settings(SETTINGS, level.settings)
    locked = [values.declaration(key) for key in level.read_layout(LabLayout).locked]
    return [_locked(setting, values) if setting in locked else setting for setting in SETTINGS]


def _locked(setting: Setting, values: Settings) -> Setting:
    value = values[setting.key]
    fixed = replace(setting, default=value, help="Locked by the teacher.", slider=None, logarithmic=False, live=False)
    if isinstance(value, str):
        return replace(fixed, choices=(value,), low=None, high=None)
    return replace(fixed, choices=(), low=value, high=value)


def noise_key(settings: Settings) -> str:
    """Two runs get the same noise if this is the same. Recordings and printed answer keys rely on its exact form."""
    return "{seed} {mass} {force} {v0} {slope} {mu_k}".format_map(settings)


def true_mass(settings: Settings) -> float:
    """In kilograms, even when it is a mystery. Only the physics and the teacher's key may read it."""
    if settings["mass"] == MYSTERY:
        return AWKWARD_MASSES[seeded.whole("box", settings.whole("box")) % len(AWKWARD_MASSES)]
    return settings.number("mass")
