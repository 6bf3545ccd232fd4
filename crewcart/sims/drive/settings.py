"""Every setting of the proving ground, grouped as the garage shows them."""

from typing import Any, NamedTuple

from crewcart.core.commands import MAX_PLAYERS
from crewcart.core.settings import SWITCH, Setting
from crewcart.sims.drive.tires import TIRES

CORNERS = {"fl": "front left", "fr": "front right", "rl": "rear left", "rr": "rear right"}
STANDARD_FRONT_WEIGHT = 0.56
_AUTO_SWITCH = ("auto", *SWITCH)
_LIVE: dict[str, Any] = {"live": True}
_FINE: dict[str, Any] = {"live": True, "advanced": True}
_BUILT: dict[str, Any] = {"advanced": True}


def _switch(key: str, label: str, default: str, text: str, **more: Any) -> Setting:
    return Setting(key, label, default, text, choices=SWITCH, **more)


def _choice(key: str, label: str, choices: tuple[str, ...], text: str, **more: Any) -> Setting:
    return Setting(key, label, choices[0], text, choices=choices, **more)


# fmt: off
_COURSE = (
    _choice("course", "Course", ("circuit", "drift", "split", "pad"),
            "A lap circuit, a scored drift course, a split-grip lane, or endless flat tarmac."),
    Setting("crew", "Cars", 1, "How many play, each in a car of the same build.", "", 1, MAX_PLAYERS, whole=True),
    Setting("laps", "Laps", 3, "The length of a race on the circuit.", "", 1, 20, whole=True),
    Setting("v0", "Starting speed", 0.0, "Forward speed at the start.", "m/s", -20, 80, step=1, **_BUILT),
    Setting("ice", "Ice friction", 0.03, "Ground friction on the left of the split lane; tarmac is 1.", "", 0, 1,
            step=0.01, **_FINE),
)
_TIRES = (
    _choice("tire", "Tires", tuple(TIRES), "Street behaves like a real tire. The rest grip as the square root of "
            "their slip, and all but physical have game aids.", **_LIVE),
    Setting("grip", "Grip", 1.0, "Scales both tire curves. Friction goes as its square root.", "", 0, 4, step=0.05,
            **_LIVE),
    Setting("rear_stiffness", "Rear stiffness", 1.3, "How many times stiffer the rear street tires are than the front, "
            "as wider ones would be. More adds understeer.", "", 0.5, 2, step=0.05, **_FINE),
    Setting("traction", "Traction", "tire", "Multiplies the driving limit only. Above 1 it is a game aid.", "", 1, 10,
            choices=("tire",), step=0.5, **_FINE),
    Setting("circle", "Circle", "tire", "The share of side grip that a spinning or locked wheel loses. Below 1 it is "
            "a game aid.", "", 0, 1, choices=("tire",), step=0.05, **_FINE),
)
_ENGINE = (
    Setting("torque", "Torque", 500.0, "The engine's peak torque.", "N*m", 0, 2000, step=10, **_LIVE),
    _choice("engine", "Engine", ("petrol", "electric"),
            "Petrol gives 0.8, 1 and 0.8 of the torque at 0, 0.66 and 1 of the redline. Electric is flat.", **_FINE),
    Setting("max_rpm", "Redline", 6000.0, "The limiter cuts the fuel here.", "rpm", 2000, 16000, step=100, **_FINE),
    Setting("idle_rpm", "Idle", 1000.0, "At 0 a petrol engine can stall.", "rpm", 0, 3000, step=50, **_FINE),
    Setting("engine_inertia", "Engine inertia", 0.5, "Of the crank and flywheel.", "kg*m^2", 0.1, 3, step=0.05,
            **_FINE),
    Setting("engine_braking", "Engine braking", 0.2, "Drag torque = this x inertia x rad/s.", "1/s", 0, 2, step=0.05,
            **_FINE),
)
_DRIVELINE = (
    _choice("drive_axle", "Driven axle", ("rear", "front", "all", "none"), "Which wheels get the torque.", **_LIVE),
    Setting("differential", "Differential", "lsd", "The largest ratio of two wheels' speeds under power; lsd is 1.4.",
            "", 1, 10, choices=("open", "lsd", "locked"), step=0.1, **_LIVE),
    Setting("clutch_strength", "Clutch strength", 10.0, "Torque for each rad/s of slip.", "N*m*s", 1, 100, step=1,
            **_FINE),
    Setting("clutch_capacity", "Clutch capacity", "off", "The torque past which the clutch slips.", "N*m", 10, 5000,
            choices=("off",), step=10, **_FINE),
    *(Setting(f"share_{key}", f"Share, {name}", "axle", "This wheel's part of the torque; the four are scaled to sum "
              "to 1. With axle it is 1 on a driven axle, else 0.", "", 0, 1, choices=("axle",), step=0.05, **_FINE)
      for key, name in CORNERS.items()),
)
_CHASSIS = (
    Setting("downforce", "Downforce", 0.0, "A fraction of the weight at 30 m/s, growing with v^2.", "", 0, 2,
            step=0.05, **_LIVE),
    Setting("drag", "Drag", 0.03, "A fraction of the weight at 30 m/s, growing with v^2.", "", 0, 1, step=0.01,
            **_FINE),
    Setting("anti_roll", "Anti-roll", 0.3, "Each bar's rate as a ratio of the spring rate.", "", 0, 2, step=0.05,
            **_LIVE),
    Setting("anti_roll_front", "Anti-roll, front", "auto", "The front bar alone; auto follows anti_roll. More adds "
            "understeer.", "", 0, 5, choices=("auto",), step=0.05, **_LIVE),
    Setting("anti_roll_rear", "Anti-roll, rear", "auto", "The rear bar alone; auto follows anti_roll. More adds "
            "oversteer.", "", 0, 5, choices=("auto",), step=0.05, **_LIVE),
    Setting("brake_bias", "Brake bias", 0.75, "The front wheels' share of the foot brake. Too little locks the rear "
            "wheels first, which spins the car.", "", 0, 1, step=0.01, **_LIVE),
    Setting("tilt_limit", "Tilt limit", 180.0, "A game aid that rights the car at this tilt; 180 is off.", "deg", 20,
            180, step=5, **_FINE),
    Setting("boost", "Boost", 0.0, "A game aid: the speed that the circuit's boost pads add; 0 is off.", "m/s", 0, 15,
            step=1, **_FINE),
)
_STEERING = (
    Setting("steering_lock", "Steering lock", 35.0, "The largest steering angle.", "deg", 5, 60, step=1, **_FINE),
    _switch("steering_feedback", "Steering feedback", "off",
            "Simulates the column: hands aim it, and the tires push back.", **_FINE),
    Setting("power_steering", "Power steering", 0.0, "The motor adds this many times the hands' torque.", "", 0, 10,
            step=0.5, **_FINE),
    Setting("caster", "Caster trail", 0.03, "How far the contact trails the steering axis.", "m", 0, 0.1, step=0.005,
            **_FINE),
    Setting("pneumatic_trail", "Pneumatic trail", 0.025, "At no slip; half is left at peak slip.", "m", 0, 0.08,
            step=0.005, **_FINE),
    Setting("hand_torque", "Hand torque", 130.0, "The most that the hands give.", "N*m", 10, 500, step=10, **_FINE),
    Setting("hand_stiffness", "Hand stiffness", 500.0, "Torque for each radian off the aim.", "N*m/rad", 50, 3000,
            step=50, **_FINE),
    Setting("hand_rate", "Hand rate", 120.0, "How fast the aim moves.", "deg/s", 20, 720, step=10, **_FINE),
    Setting("hand_ramp", "Hand ramp", 0.1, "The time to take hold or let go.", "s", 0.01, 1, step=0.01, **_FINE),
    *(_switch(f"steers_{key}", f"Steers, {name}", "on" if key[0] == "f" else "off",
              "Whether this wheel steers. Rear wheels turn the other way.", **_FINE) for key, name in CORNERS.items()),
)
_DRIVER = (
    _choice("gearbox", "Gearbox", ("automatic", "manual"), "Manual is sequential.", **_LIVE),
    _choice("abs", "ABS", _AUTO_SWITCH, "Eases each foot brake to keep its wheel turning. With auto, only street tires "
            "have it.", **_LIVE),
    _choice("traction_control", "Traction control", _AUTO_SWITCH, "Eases the throttle when a wheel spins. With auto, "
            "only street tires have it.", **_LIVE),
    _switch("auto_clutch", "Clutch work", "on", "Off leaves the clutch to the plan control clutch.", **_FINE),
    _switch("steering_taper", "Steering taper", "on", "Less lock at speed, to suit the grip.", **_FINE),
    Setting("countersteer", "Countersteer", 1.25, "Degrees steered into a slide for each degree of it past the "
            "tire's peak. Nearer 1 allows wider drifts.", "", 0, 2, choices=("off",), step=0.01, **_FINE),
    Setting("steering_rate", "Steering rate", 6.0, "Full inputs a second, from the center outward.", "1/s", 0.5, 20,
            choices=("off",), step=0.5, **_FINE),
    Setting("brake_torque", "Foot brake", 1500.0, "The mean of the four wheels.", "N*m", 0, 10000, step=100, **_FINE),
    Setting("handbrake_torque", "Handbrake", 4500.0, "On each rear wheel; 0 is off.", "N*m", 0, 10000, step=100,
            **_FINE),
)
_BODY = (
    Setting("mass", "Mass", 1200.0, "The whole car.", "kg", 100, 10000, step=50, logarithmic=True),
    Setting("cg_height", "Center of mass height", 0.5, "At rest.", "m", 0.1, 2, step=0.05),
    Setting("cg_to_front", "Center of mass to front axle", "auto", "Less adds understeer. With auto, the front wheels "
            "carry 56% of the weight.", "m", 0.3, 3.6, choices=("auto",), step=0.02, slider=(0.9, 1.9)),
    Setting("wheelbase", "Wheelbase", 2.8, "From axle to axle.", "m", 1.5, 4.5, step=0.1, **_BUILT),
    Setting("track", "Track", 1.6, "From left wheel to right.", "m", 1, 2.4, step=0.05, **_BUILT),
    Setting("wheel_radius", "Wheel radius", 0.35, "The rolling radius.", "m", 0.2, 0.6, step=0.01, **_BUILT),
    Setting("wheel_inertia", "Wheel inertia", 0.9, "Of each wheel.", "kg*m^2", 0.3, 5, step=0.1, **_BUILT),
    Setting("suspension_hz", "Suspension frequency", 1.4, "Of the body bouncing on its springs.", "Hz", 0.5, 4,
            step=0.1),
    Setting("damping_ratio", "Damping ratio", 0.5, "Of that bounce; 1 is critical.", "", 0.1, 1, step=0.05, **_BUILT),
    Setting("travel", "Suspension travel", 0.4, "From full droop to the bump stop.", "m", 0.05, 0.8, step=0.01,
            **_BUILT),
)
# fmt: on


class Group(NamedTuple):
    label: str
    settings: tuple[Setting, ...]


GROUPS = {
    "course": Group("Course", _COURSE),
    "tires": Group("Tires", _TIRES),
    "engine": Group("Engine", _ENGINE),
    "driveline": Group("Driveline", _DRIVELINE),
    "chassis": Group("Chassis", _CHASSIS),
    "steering": Group("Steering", _STEERING),
    "driver": Group("Driver", _DRIVER),
    "body": Group("Body", _BODY),
}
SETTINGS = tuple(setting for group in GROUPS.values() for setting in group.settings)
