"""The stretcher vehicle's settings and channels."""

from dataclasses import replace
from functools import partial
from typing import Any

from crewcart.core.channels import Channel
from crewcart.core.commands import MAX_PLAYERS
from crewcart.core.errors import InputError
from crewcart.core.level import Level
from crewcart.core.settings import SWITCH, Setting, Settings
from crewcart.sims.ugv.ground import Layout
from crewcart.sims.ugv.struts import LAWS

_live = partial(Setting, live=True)
SETTINGS = (
    _live("leveling", "Leveling", "on", "Off leaves every strut at its ride height.", choices=SWITCH),
    _live("law", "Law", "exact", "A strut's target uses tan (exact) or sin of the chassis angles.", choices=(*LAWS,)),
    _live("roughness", "Roughness", 45, "How steep the field's hills are.", "%", 0, 100, step=1),
    _live("load", "Load", 80, "The casualty and kit. A heavy load slows the struts.", "kg", 0, 400, step=5),
    _live("speed", "Speed", 1.6, "Over the map.", "m/s", 0, 8, step=0.1),
    _live("terrain", "Terrain", "field", "Seeded hills, or one tilted plane.", choices=("field", "plane")),
    _live("plane_pitch", "Plane pitch", 15, "The plane's rise ahead of the start.", "deg", -50, 50, step=1),
    _live("plane_roll", "Plane roll", 15, "The plane's rise to the left of the start.", "deg", -50, 50, step=1),
    _live("load_height", "Load height", 0.8, "The load's center above the chassis's.", "m", 0, 2.5, step=0.05),
    _live("seed", "Seed", 1, "The same seed gives the same field.", low=0, high=2**32 - 1, whole=True),
    Setting(
        "settled",
        "Start settled",
        "on",
        "On new ground the struts start at their targets. Off starts them at ride height, to show a step response.",
        choices=SWITCH,
    ),
    Setting("crew", "Crew", 1, "How many share the controls.", low=1, high=MAX_PLAYERS, whole=True, advanced=True),
)
METRIC_UNITS = {"least_margin": "%", "tilt_penalty": "s", "score": "s"} | dict.fromkeys(
    ("rms_tilt_deg", "worst_tilt_deg", "controller_rms_tilt_deg"), "deg"
)
CHANNELS = (
    Channel("platform_pitch", "Platform pitch", "deg", 1),
    Channel("platform_roll", "Platform roll", "deg", 1),
    Channel("chassis_pitch", "Chassis pitch", "deg", 1),
    Channel("chassis_roll", "Chassis roll", "deg", 1),
    Channel("chassis_tilt", "Chassis tilt", "deg", 1, signed=False),
    Channel("stability_margin", "Stability margin", "%", 1, signed=False),
    Channel("distance", "Distance", "m", 1, signed=False),
    Channel("mean_extension", "Mean extension", "m", 3, signed=False),
    Channel("corner_spread", "Corner spread", "m", 3, signed=False),
    Channel("platform_tilt", "Platform tilt", "deg", 1, signed=False),
    Channel("v", "Speed", "m/s", signed=False),
    Channel("forward_acceleration", "Forward acceleration", "m/s^2"),
    Channel("leftward_acceleration", "Leftward acceleration", "m/s^2"),
)


def declared(level: Level) -> list[Setting]:
    """A challenge is scored, so nothing changes during it, and few settings are put forward."""
    layout = level.read_layout(Layout)
    if layout.route and layout.by_hand:
        raise InputError("layout takes either route or by_hand, not both")
    if not layout.route and not layout.by_hand:
        return list(SETTINGS)
    offered = ("load", "speed", "seed") if layout.by_hand else ("leveling",)
    # It must move to finish, and a controller that is switched off would be no rival.
    limited: dict[str, dict[str, Any]] = {
        "speed": {"low": 0.5},
        "leveling": {"choices": ("on",)} if layout.by_hand else {},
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
