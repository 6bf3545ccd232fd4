"""The off-road settings and channels."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

from crewcart.core.channels import Channel
from crewcart.core.commands import MAX_PLAYERS
from crewcart.core.errors import InputError
from crewcart.core.level import Level
from crewcart.core.numbers import plain
from crewcart.core.settings import Setting, Settings
from crewcart.sims.offroad.terrain import PROFILES, Course, Layout
from crewcart.sims.offroad.truck import DRIVES, SURFACE_MU, SURFACES

_live = partial(Setting, live=True)
_GRIPS = ", ".join(f"{name} {mu}" for name, mu in SURFACES.items())
SETTINGS = (
    _live("terrain", "Terrain", "ramp", "The ground's profile. A ramp never ends.", choices=tuple(PROFILES)),
    _live("angle", "Angle", 15, "The ramp's slope, or the profile's steepest.", "deg", -60, 80, step=0.5),
    _live("surface", "Surface", "gravel", f"Sets μ: {_GRIPS}.", choices=tuple(SURFACES)),
    _live(
        "mu",
        "Friction μ",
        SURFACE_MU,
        "A number takes the place of the surface's μ.",
        low=0.01,
        high=3,
        choices=(SURFACE_MU,),
        step=0.01,
        slider=(0.05, 2),
    ),
    _live("drive", "Drive", "4wd", "Which wheels are driven: all four, the rear or the front.", choices=DRIVES),
    _live("speed", "Target speed", 3, "The speed it starts at and tries to hold.", "m/s", 0.1, 50, step=0.1),
    _live("cg_to_front", "CG behind front axle", 1.3, "a, from the front axle. b = L − a.", "m", 0.05, 6, step=0.05),
    _live("cg_height", "CG height", 0.8, "h: the center of gravity above the ground.", "m", 0.1, 3, step=0.05),
    _live("mass", "Mass", 1800, "The vehicle with its load.", "kg", 100, 10_000, step=50),
    _live("wheelbase", "Wheelbase", 2.7, "L: from the front axle to the rear.", "m", 1, 6.5, step=0.05),
    _live("track", "Track", 1.6, "From the left wheels to the right.", "m", 0.5, 3, step=0.05),
    _live("power", "Power", 100_000, "The most the drive delivers.", "W", 5000, 1_000_000, step=5000),
    _live("drag_area", "Drag area", 1.2, "Drag coefficient times frontal area. 0 is no air.", "m^2", 0, 10, step=0.1),
    Setting("crew", "Crew", 1, "How many share the pedals.", low=1, high=MAX_PLAYERS, whole=True, advanced=True),
)
METRIC_UNITS = {"top_speed": "m/s", "slip_time": "s"} | dict.fromkeys(
    ("max_climb_deg", "spinning_climb_deg", "tip_back_deg", "tip_side_deg"), "deg"
)
CHANNELS = (
    Channel("x", "Distance along ground", "m", signed=False),
    Channel("v", "Velocity", "m/s"),
    Channel("net_force", "Net force", "N", 0),
    Channel("a", "Acceleration", "m/s^2", rate_of="v"),
    Channel("slope", "Slope", "deg", 1),
    Channel("normal_front", "Front load", "N", 1, signed=False),
    Channel("normal_rear", "Rear load", "N", 1, signed=False),
    Channel("drive_force", "Drive force", "N", 0),
    Channel("traction_use", "Traction use", signed=False),
    Channel("power", "Power", "W", 0),
    Channel("slope_force", "Weight along ground", "N", 0),
    Channel("rolling_force", "Rolling resistance", "N", 0),
    Channel("drag_force", "Air drag", "N", 1),
    Channel("brake_force", "Brake force", "N", 0),
    Channel("height", "Height gained", "m"),
)


def declared(level: Level) -> list[Setting]:
    course = level.read_layout(Layout).course
    if course is None:
        return list(SETTINGS)
    _check_course(course)
    given = Settings(SETTINGS, level.settings)
    return [_narrowed(setting, given, course) for setting in SETTINGS if setting.key not in ("terrain", "angle")]


def _narrowed(setting: Setting, given: Settings, course: Course) -> Setting:
    """The setting as a challenge offers it. One that is not a choice accepts only the level's own value."""
    match setting.key:
        case "crew":
            return setting
        case "drive":
            return replace(setting, choices=course.drives, default=course.drives[0])
        case "cg_to_front":
            return replace(setting, low=course.cg_range[0], high=course.cg_range[1], default=course.cg_range[0])
        case "speed":
            return replace(setting, label="Run-up speed", low=1, high=20, step=0.5)
    value = given[setting.key]
    fixed = replace(setting, default=value, live=False, advanced=True)
    if isinstance(value, str):
        return replace(fixed, choices=(value,), low=None, high=None)
    return replace(fixed, choices=(), low=value, high=value)


def _check_course(course: Course) -> None:
    if not course.drives or not set(course.drives) <= set(DRIVES):
        raise InputError(f"layout.course.drives takes one or more of {', '.join(DRIVES)}")
    edges = [edge for climb in course.climbs for edge in (climb.start, climb.end)]
    if any(later < earlier for earlier, later in pairwise(edges)):
        raise InputError("layout.course.climbs must come in order, each ending after it starts and before the next")
    for name, (low, high) in (("summit", course.summit), ("cg_range", course.cg_range)):
        if not 0 < low < high:
            raise InputError(f"layout.course.{name} takes two lengths above 0, the smaller first")


def check_geometry(settings: Settings) -> None:
    a, wheelbase = settings.number("cg_to_front"), settings.number("wheelbase")
    if a >= wheelbase:
        raise InputError(
            f"cg_to_front cannot be {plain(a)} m with a wheelbase of {plain(wheelbase)} m: the center of gravity "
            f"must lie between the axles, from 0.05 to below {plain(wheelbase)} m"
        )
