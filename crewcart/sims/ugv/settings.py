"""The stretcher vehicle's settings and channels."""

from dataclasses import replace
from functools import partial
from typing import Any

from crewcart.core.channels import Channel
from crewcart.core.commands import MAX_PLAYERS
from crewcart.core.errors import InputError
from crewcart.core.level import Level
from crewcart.core.settings import SWITCH, Setting, Settings
from crewcart.core.translation import tr, tr_later, tr_later_in
from crewcart.sims.ugv.ground import Layout
from crewcart.sims.ugv.struts import LAWS

_live = partial(Setting, live=True)
# Translators: kinds of ground: an open field, and one flat, tilted plane.
_TERRAINS = (tr_later("field"), tr_later("plane"))
SETTINGS = (
    _live(
        "leveling", tr_later("Leveling"), "on", tr_later("Off leaves every strut at its ride height."), choices=SWITCH
    ),
    _live(
        "law",
        tr_later_in("control law", "Law"),
        "exact",
        tr_later("A strut's target uses tan (exact) or sin of the chassis angles."),
        choices=(*LAWS,),
    ),
    _live("roughness", tr_later("Roughness"), 45, tr_later("How steep the field's hills are."), "%", 0, 100, step=1),
    _live(
        "load",
        tr_later_in("cargo", "Load"),
        80,
        tr_later("The casualty and kit. A heavy load slows the struts."),
        "kg",
        0,
        400,
        step=5,
    ),
    _live("speed", tr_later("Speed"), 1.6, tr_later("Over the map."), "m/s", 0, 8, step=0.1),
    _live("terrain", tr_later("Terrain"), "field", tr_later("Seeded hills, or one tilted plane."), choices=_TERRAINS),
    _live(
        "plane_pitch",
        tr_later("Plane pitch"),
        15,
        tr_later("The plane's rise ahead of the start."),
        "deg",
        -50,
        50,
        step=1,
    ),
    _live(
        "plane_roll",
        tr_later("Plane roll"),
        15,
        tr_later("The plane's rise to the left of the start."),
        "deg",
        -50,
        50,
        step=1,
    ),
    _live(
        "load_height",
        tr_later("Load height"),
        0.8,
        tr_later("The load's center above the chassis's."),
        "m",
        0,
        2.5,
        step=0.05,
    ),
    _live(
        "seed",
        tr_later_in("random", "Seed"),
        1,
        tr_later("The same seed gives the same field."),
        low=0,
        high=2**32 - 1,
        whole=True,
    ),
    Setting(
        "settled",
        tr_later("Start settled"),
        "on",
        tr_later(
            "On new ground the struts start at their targets. Off starts them at ride height, to show a step response."
        ),
        choices=SWITCH,
    ),
    Setting(
        "crew",
        tr_later("Crew"),
        1,
        tr_later("How many share the controls."),
        low=1,
        high=MAX_PLAYERS,
        whole=True,
        advanced=True,
    ),
)
METRIC_UNITS = {"least_margin": "%", "tilt_penalty": "s", "score": "s"} | dict.fromkeys(
    ("rms_tilt_deg", "worst_tilt_deg", "controller_rms_tilt_deg"), "deg"
)
CHANNELS = (
    Channel("platform_pitch", tr_later("Platform pitch"), "deg", 1),
    Channel("platform_roll", tr_later("Platform roll"), "deg", 1),
    Channel("chassis_pitch", tr_later("Chassis pitch"), "deg", 1),
    Channel("chassis_roll", tr_later("Chassis roll"), "deg", 1),
    Channel("chassis_tilt", tr_later("Chassis tilt"), "deg", 1, signed=False),
    Channel("stability_margin", tr_later("Stability margin"), "%", 1, signed=False),
    Channel("distance", tr_later("Distance"), "m", 1, signed=False),
    Channel("mean_extension", tr_later("Mean extension"), "m", 3, signed=False),
    Channel("corner_spread", tr_later("Corner spread"), "m", 3, signed=False),
    Channel("platform_tilt", tr_later("Platform tilt"), "deg", 1, signed=False),
    Channel("v", tr_later("Speed"), "m/s", signed=False),
    Channel("forward_acceleration", tr_later("Forward acceleration"), "m/s^2"),
    Channel("leftward_acceleration", tr_later("Leftward acceleration"), "m/s^2"),
)


def declared(level: Level) -> list[Setting]:
    """A challenge is scored, so nothing changes during it, and few settings are put forward."""
    layout = level.read_layout(Layout)
    if layout.route and layout.by_hand:
        raise InputError(tr("layout takes either route or by_hand, not both"))
    if not layout.route and not layout.by_hand:
        return list(SETTINGS)
    offered = ("load", "speed", "seed") if layout.by_hand else ("leveling",)
    # It must move to finish, and a controller that is switched off would be no rival.
    limited: dict[str, dict[str, Any]] = {
        "speed": {"low": 0.5},
        "leveling": {"choices": SWITCH[:1]} if layout.by_hand else {},
    }
    return [
        replace(setting, live=False, advanced=setting.key not in offered, **limited.get(setting.key, {}))
        for setting in SETTINGS
    ]


def is_altered(level: Level, settings: Settings) -> bool:
    """Whether the course or the vehicle differs from the level's own. A route may be driven with worse leveling."""
    own = Settings(SETTINGS, level.settings)
    free = ("crew", "settled", *(("leveling", "law") if level.read_layout(Layout).route else ()))
    return any(settings[key] != own[key] for key in own if key not in free)
