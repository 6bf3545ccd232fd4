"""The off-road settings and channels."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

from crewcart.core.channels import Channel
from crewcart.core.commands import MAX_PLAYERS
from crewcart.core.errors import InputError
from crewcart.core.level import Level
from crewcart.core.settings import Setting, Settings
from crewcart.core.translation import tr, tr_later, tr_later_in
from crewcart.sims.offroad.terrain import PROFILES, Course, Layout
from crewcart.sims.offroad.truck import DRIVES, SURFACE_MU, SURFACES

_live = partial(Setting, live=True)
_GRIPS = tr_later(
    "Sets μ: tarmac {tarmac}, gravel {gravel}, sand {sand}, mud {mud}, ice {ice}.",
    **{str(name): mu for name, mu in SURFACES.items()},
)
SETTINGS = (
    _live(
        "terrain",
        tr_later("Terrain"),
        "ramp",
        tr_later("The ground's profile. A ramp never ends."),
        choices=tuple(PROFILES),
    ),
    _live(
        "angle",
        tr_later("Angle"),
        15,
        tr_later("The ramp's slope, or the profile's steepest."),
        "deg",
        -60,
        80,
        step=0.5,
    ),
    _live("surface", tr_later("Surface"), "gravel", _GRIPS, choices=tuple(SURFACES)),
    _live(
        "mu",
        tr_later("Friction μ"),
        str(SURFACE_MU),
        tr_later("A number takes the place of the surface's μ."),
        low=0.01,
        high=3,
        choices=(SURFACE_MU,),
        step=0.01,
        slider=(0.05, 2),
    ),
    _live(
        "drive",
        tr_later_in("driven wheels", "Drive"),
        "4wd",
        tr_later("Which wheels are driven: all four, the rear or the front."),
        choices=DRIVES,
    ),
    _live(
        "speed",
        tr_later("Target speed"),
        3,
        tr_later("The speed it starts at and tries to hold."),
        "m/s",
        0.1,
        50,
        step=0.1,
    ),
    _live(
        "cg_to_front",
        tr_later("CG behind front axle"),
        1.3,
        tr_later("a, from the front axle. b = L − a."),
        "m",
        0.05,
        6,
        step=0.05,
    ),
    _live(
        "cg_height",
        tr_later("CG height"),
        0.8,
        tr_later("h: the center of gravity above the ground."),
        "m",
        0.1,
        3,
        step=0.05,
    ),
    _live("mass", tr_later("Mass"), 1800, tr_later("The vehicle with its load."), "kg", 100, 10_000, step=50),
    _live(
        "wheelbase", tr_later("Wheelbase"), 2.7, tr_later("L: from the front axle to the rear."), "m", 1, 6.5, step=0.05
    ),
    _live(
        "track",
        tr_later_in("between the wheels", "Track"),
        1.6,
        tr_later("From the left wheels to the right."),
        "m",
        0.5,
        3,
        step=0.05,
    ),
    _live(
        "power", tr_later("Power"), 100_000, tr_later("The most the drive delivers."), "W", 5000, 1_000_000, step=5000
    ),
    _live(
        "drag_area",
        tr_later("Drag area"),
        1.2,
        tr_later("Drag coefficient times frontal area. 0 is no air."),
        "m^2",
        0,
        10,
        step=0.1,
    ),
    Setting(
        "crew",
        tr_later("Crew"),
        1,
        tr_later("How many share the pedals."),
        low=1,
        high=MAX_PLAYERS,
        whole=True,
        advanced=True,
    ),
)
METRIC_UNITS = {"top_speed": "m/s", "slip_time": "s"} | dict.fromkeys(
    ("max_climb_deg", "spinning_climb_deg", "tip_back_deg", "tip_side_deg"), "deg"
)
CHANNELS = (
    Channel("x", tr_later("Distance along ground"), "m", signed=False),
    Channel("v", tr_later("Velocity"), "m/s"),
    Channel("net_force", tr_later("Net force"), "N", 0),
    Channel("a", tr_later("Acceleration"), "m/s^2", rate_of="v"),
    Channel("slope", tr_later("Slope"), "deg", 1),
    Channel("normal_front", tr_later("Front load"), "N", 1, signed=False),
    Channel("normal_rear", tr_later("Rear load"), "N", 1, signed=False),
    Channel("drive_force", tr_later("Drive force"), "N", 0),
    Channel("traction_use", tr_later("Traction use"), signed=False),
    Channel("power", tr_later("Power"), "W", 0),
    Channel("slope_force", tr_later("Weight along ground"), "N", 0),
    Channel("rolling_force", tr_later("Rolling resistance"), "N", 0),
    Channel("drag_force", tr_later("Air drag"), "N", 1),
    Channel("brake_force", tr_later("Brake force"), "N", 0),
    Channel("height", tr_later("Height gained"), "m"),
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
            drives = tuple(DRIVES[DRIVES.index(drive)] for drive in course.drives)
            return replace(setting, choices=drives, default=course.drives[0])
        case "cg_to_front":
            return replace(setting, low=course.cg_range[0], high=course.cg_range[1], default=course.cg_range[0])
        case "speed":
            return replace(setting, label=tr_later("Run-up speed"), low=1, high=20, step=0.5)
    value = given[setting.key]
    fixed = replace(setting, default=value, live=False, advanced=True)
    if isinstance(value, str):
        return replace(fixed, choices=tuple(each for each in setting.choices if each == value), low=None, high=None)
    return replace(fixed, choices=(), low=value, high=value)


def _check_course(course: Course) -> None:
    if not course.drives or not set(course.drives) <= set(DRIVES):
        raise InputError(tr("layout.course.drives takes one or more of {drives}", drives=", ".join(DRIVES)))
    edges = [edge for climb in course.climbs for edge in (climb.start, climb.end)]
    if any(later < earlier for earlier, later in pairwise(edges)):
        raise InputError(tr("layout.course.climbs must come in order, each ending after it starts and before the next"))
    for name, (low, high) in (("summit", course.summit), ("cg_range", course.cg_range)):
        if not 0 < low < high:
            raise InputError(tr("layout.course.{field} takes two lengths above 0, the smaller first", field=name))


def check_geometry(settings: Settings) -> None:
    a, wheelbase = settings.number("cg_to_front"), settings.number("wheelbase")
    if a >= wheelbase:
        raise InputError(
            tr(
                "cg_to_front cannot be {distance} m with a wheelbase of {wheelbase} m: the center of gravity must lie "
                "between the axles, from 0.05 to below {wheelbase} m",
                distance=a,
                wheelbase=wheelbase,
            )
        )
