"""Every setting of the proving ground, grouped as the garage shows them."""

from typing import Any, NamedTuple

from crewcart.core.commands import MAX_PLAYERS
from crewcart.core.settings import SWITCH, Setting
from crewcart.core.translation import tr_later, tr_later_in
from crewcart.sims.drive.tires import TIRES

CORNERS = ("fl", "fr", "rl", "rr")
_SHARES = {
    "fl": tr_later("Share, front left"),
    "fr": tr_later("Share, front right"),
    "rl": tr_later("Share, rear left"),
    "rr": tr_later("Share, rear right"),
}
_STEERS = {
    "fl": tr_later("Steers, front left"),
    "fr": tr_later("Steers, front right"),
    "rl": tr_later("Steers, rear left"),
    "rr": tr_later("Steers, rear right"),
}
STANDARD_FRONT_WEIGHT = 0.56
_AUTO, _OFF = (tr_later("auto"),), SWITCH[1:]
# Translators: a choice in place of a number: whatever the kind of tire gives.
_AS_TIRE = (tr_later("tire"),)
# Translators: courses. "split" has ice under one side of the car, and "pad" is endless flat tarmac.
_COURSES = (tr_later("circuit"), tr_later("drift"), tr_later("split"), tr_later("pad"))
# Translators: which wheels are driven.
_AXLES = (tr_later("rear"), tr_later("front"), tr_later("all"), tr_later("none"))
# Translators: kinds of differential. "lsd" is short for limited-slip.
_DIFFERENTIALS = (tr_later("open"), tr_later("lsd"), tr_later("locked"))
_AUTO_SWITCH = (*_AUTO, *SWITCH)
_LIVE: dict[str, Any] = {"live": True}
_FINE: dict[str, Any] = {"live": True, "advanced": True}
_BUILT: dict[str, Any] = {"advanced": True}


def _switch(key: str, label: str, default: str, text: str, **more: Any) -> Setting:
    return Setting(key, label, default, text, choices=SWITCH, **more)


def _choice(key: str, label: str, choices: tuple[str, ...], text: str, **more: Any) -> Setting:
    return Setting(key, label, str(choices[0]), text, choices=choices, **more)


def _share(corner: str) -> Setting:
    label = _SHARES[corner]
    text = tr_later(
        "This wheel's part of the torque; the four are scaled to sum to 1. With axle it is 1 on a driven axle, else 0."
    )
    return Setting(f"share_{corner}", label, "axle", text, "", 0, 1, choices=(tr_later("axle"),), step=0.05, **_FINE)


def _steers(corner: str) -> Setting:
    label = _STEERS[corner]
    text = tr_later("Whether this wheel steers. Rear wheels turn the other way.")
    return _switch(f"steers_{corner}", label, "on" if corner[0] == "f" else "off", text, **_FINE)


# fmt: off
_COURSE = (
    _choice("course", tr_later_in("race", "Course"), _COURSES,
            tr_later("A lap circuit, a scored drift course, a split-grip lane, or endless flat tarmac.")),
    Setting("crew", tr_later("Cars"), 1, tr_later("How many play, each in a car of the same build."), "", 1,
            MAX_PLAYERS, whole=True),
    Setting("laps", tr_later("Laps"), 3, tr_later("The length of a race on the circuit."), "", 1, 20, whole=True),
    Setting("v0", tr_later("Starting speed"), 0.0, tr_later("Forward speed at the start."), "m/s", -20, 80, step=1,
            **_BUILT),
    Setting("ice", tr_later("Ice friction"), 0.03,
            tr_later("Ground friction on the left of the split lane; tarmac is 1."), "", 0, 1, step=0.01, **_FINE),
)
_TIRES = (
    _choice("tire", tr_later("Tires"), tuple(TIRES),
            tr_later("Street behaves like a real tire. The rest grip as the square root of their slip, and all but "
                     "physical have game aids."), **_LIVE),
    Setting("grip", tr_later_in("tire", "Grip"), 1.0,
            tr_later("Scales both tire curves. Friction goes as its square root."), "", 0, 4, step=0.05, **_LIVE),
    Setting("rear_stiffness", tr_later("Rear stiffness"), 1.3,
            tr_later("How many times stiffer the rear street tires are than the front, as wider ones would be. More "
                     "adds understeer."), "", 0.5, 2, step=0.05, **_FINE),
    Setting("traction", tr_later("Traction"), "tire",
            tr_later("Multiplies the driving limit only. Above 1 it is a game aid."), "", 1, 10, choices=_AS_TIRE,
            step=0.5, **_FINE),
    Setting("circle", tr_later_in("tire", "Circle"), "tire",
            tr_later("The share of side grip that a spinning or locked wheel loses. Below 1 it is a game aid."), "", 0,
            1, choices=_AS_TIRE, step=0.05, **_FINE),
)
_ENGINE = (
    Setting("torque", tr_later("Torque"), 500.0, tr_later("The engine's peak torque."), "N*m", 0, 2000, step=10,
            **_LIVE),
    _choice("engine", tr_later("Engine"), (tr_later("petrol"), tr_later("electric")),
            tr_later("Petrol gives 0.8, 1 and 0.8 of the torque at 0, 0.66 and 1 of the redline. Electric is flat."),
            **_FINE),
    Setting("max_rpm", tr_later("Redline"), 6000.0, tr_later("The limiter cuts the fuel here."), "rpm", 2000, 16000,
            step=100, **_FINE),
    Setting("idle_rpm", tr_later_in("engine", "Idle"), 1000.0, tr_later("At 0 a petrol engine can stall."), "rpm", 0,
            3000, step=50, **_FINE),
    Setting("engine_inertia", tr_later("Engine inertia"), 0.5, tr_later("Of the crank and flywheel."), "kg*m^2", 0.1, 3,
            step=0.05, **_FINE),
    Setting("engine_braking", tr_later("Engine braking"), 0.2, tr_later("Drag torque = this x inertia x rad/s."), "1/s",
            0, 2, step=0.05, **_FINE),
)
_DRIVELINE = (
    _choice("drive_axle", tr_later("Driven axle"), _AXLES, tr_later("Which wheels get the torque."), **_LIVE),
    Setting("differential", tr_later("Differential"), "lsd",
            tr_later("The largest ratio of two wheels' speeds under power; lsd is 1.4."), "", 1, 10,
            choices=_DIFFERENTIALS, step=0.1, **_LIVE),
    Setting("clutch_strength", tr_later("Clutch strength"), 10.0, tr_later("Torque for each rad/s of slip."), "N*m*s",
            1, 100, step=1, **_FINE),
    Setting("clutch_capacity", tr_later("Clutch capacity"), "off", tr_later("The torque past which the clutch slips."),
            "N*m", 10, 5000, choices=_OFF, step=10, **_FINE),
    *map(_share, CORNERS),
)
_CHASSIS = (
    Setting("downforce", tr_later("Downforce"), 0.0, tr_later("A fraction of the weight at 30 m/s, growing with v^2."),
            "", 0, 2, step=0.05, **_LIVE),
    Setting("drag", tr_later("Drag"), 0.03, tr_later("A fraction of the weight at 30 m/s, growing with v^2."), "", 0, 1,
            step=0.01, **_FINE),
    Setting("anti_roll", tr_later("Anti-roll"), 0.3, tr_later("Each bar's rate as a ratio of the spring rate."), "", 0,
            2, step=0.05, **_LIVE),
    Setting("anti_roll_front", tr_later("Anti-roll, front"), "auto",
            tr_later("The front bar alone; auto follows anti_roll. More adds understeer."), "", 0, 5, choices=_AUTO,
            step=0.05, **_LIVE),
    Setting("anti_roll_rear", tr_later("Anti-roll, rear"), "auto",
            tr_later("The rear bar alone; auto follows anti_roll. More adds oversteer."), "", 0, 5, choices=_AUTO,
            step=0.05, **_LIVE),
    Setting("brake_bias", tr_later("Brake bias"), 0.75,
            tr_later("The front wheels' share of the foot brake. Too little locks the rear wheels first, which "
                     "spins the car."), "", 0, 1, step=0.01, **_LIVE),
    Setting("tilt_limit", tr_later("Tilt limit"), 180.0,
            tr_later("A game aid that rights the car at this tilt; 180 is off."), "deg", 20, 180, step=5, **_FINE),
    Setting("boost", tr_later("Boost"), 0.0,
            tr_later("A game aid: the speed that the circuit's boost pads add; 0 is off."), "m/s", 0, 15, step=1,
            **_FINE),
)
_STEERING = (
    Setting("steering_lock", tr_later("Steering lock"), 35.0, tr_later("The largest steering angle."), "deg", 5, 60,
            step=1, **_FINE),
    _switch("steering_feedback", tr_later("Steering feedback"), "off",
            tr_later("Simulates the column: hands aim it, and the tires push back."), **_FINE),
    Setting("power_steering", tr_later("Power steering"), 0.0,
            tr_later("The motor adds this many times the hands' torque."), "", 0, 10, step=0.5, **_FINE),
    Setting("caster", tr_later("Caster trail"), 0.03, tr_later("How far the contact trails the steering axis."), "m", 0,
            0.1, step=0.005, **_FINE),
    Setting("pneumatic_trail", tr_later("Pneumatic trail"), 0.025, tr_later("At no slip; half is left at peak slip."),
            "m", 0, 0.08, step=0.005, **_FINE),
    Setting("hand_torque", tr_later("Hand torque"), 130.0, tr_later("The most that the hands give."), "N*m", 10, 500,
            step=10, **_FINE),
    Setting("hand_stiffness", tr_later("Hand stiffness"), 500.0, tr_later("Torque for each radian off the aim."),
            "N*m/rad", 50, 3000, step=50, **_FINE),
    Setting("hand_rate", tr_later("Hand rate"), 120.0, tr_later("How fast the aim moves."), "deg/s", 20, 720, step=10,
            **_FINE),
    Setting("hand_ramp", tr_later("Hand ramp"), 0.1, tr_later("The time to take hold or let go."), "s", 0.01, 1,
            step=0.01, **_FINE),
    *map(_steers, CORNERS),
)
_DRIVER = (
    _choice("gearbox", tr_later("Gearbox"), (tr_later("automatic"), tr_later("manual")),
            tr_later("Manual is sequential."), **_LIVE),
    _choice("abs", tr_later("ABS"), _AUTO_SWITCH,
            tr_later("Eases each foot brake to keep its wheel turning. With auto, only street tires have it."),
            **_LIVE),
    _choice("traction_control", tr_later("Traction control"), _AUTO_SWITCH,
            tr_later("Eases the throttle when a wheel spins. With auto, only street tires have it."), **_LIVE),
    _switch("auto_clutch", tr_later("Clutch work"), "on", tr_later("Off leaves the clutch to the plan control clutch."),
            **_FINE),
    _switch("steering_taper", tr_later("Steering taper"), "on", tr_later("Less lock at speed, to suit the grip."),
            **_FINE),
    Setting("countersteer", tr_later("Countersteer"), 1.25,
            tr_later("Degrees steered into a slide for each degree of it past the tire's peak. Nearer 1 allows "
                     "wider drifts."), "", 0, 2, choices=_OFF, step=0.01, **_FINE),
    Setting("steering_rate", tr_later("Steering rate"), 6.0, tr_later("Full inputs a second, from the center outward."),
            "1/s", 0.5, 20, choices=_OFF, step=0.5, **_FINE),
    Setting("brake_torque", tr_later("Foot brake"), 1500.0, tr_later("The mean of the four wheels."), "N*m", 0, 10000,
            step=100, **_FINE),
    Setting("handbrake_torque", tr_later("Handbrake"), 4500.0, tr_later("On each rear wheel; 0 is off."), "N*m", 0,
            10000, step=100, **_FINE),
)
_BODY = (
    Setting("mass", tr_later("Mass"), 1200.0, tr_later("The whole car."), "kg", 100, 10000, step=50, logarithmic=True),
    Setting("cg_height", tr_later("Center of mass height"), 0.5, tr_later("At rest."), "m", 0.1, 2, step=0.05),
    Setting("cg_to_front", tr_later("Center of mass to front axle"), "auto",
            tr_later("Less adds understeer. With auto, the front wheels carry 56% of the weight."), "m", 0.3, 3.6,
            choices=_AUTO, step=0.02, slider=(0.9, 1.9)),
    Setting("wheelbase", tr_later("Wheelbase"), 2.8, tr_later("From axle to axle."), "m", 1.5, 4.5, step=0.1, **_BUILT),
    Setting("track", tr_later_in("between the wheels", "Track"), 1.6, tr_later("From left wheel to right."), "m", 1,
            2.4, step=0.05, **_BUILT),
    Setting("wheel_radius", tr_later("Wheel radius"), 0.35, tr_later("The rolling radius."), "m", 0.2, 0.6, step=0.01,
            **_BUILT),
    Setting("wheel_inertia", tr_later("Wheel inertia"), 0.9, tr_later("Of each wheel."), "kg*m^2", 0.3, 5, step=0.1,
            **_BUILT),
    Setting("suspension_hz", tr_later("Suspension frequency"), 1.4, tr_later("Of the body bouncing on its springs."),
            "Hz", 0.5, 4, step=0.1),
    Setting("damping_ratio", tr_later("Damping ratio"), 0.5, tr_later("Of that bounce; 1 is critical."), "", 0.1, 1,
            step=0.05, **_BUILT),
    Setting("travel", tr_later("Suspension travel"), 0.4, tr_later("From full droop to the bump stop."), "m", 0.05, 0.8,
            step=0.01, **_BUILT),
)
# fmt: on


class Group(NamedTuple):
    label: str
    settings: tuple[Setting, ...]


GROUPS = {
    "course": Group(tr_later_in("race", "Course"), _COURSE),
    "tires": Group(tr_later("Tires"), _TIRES),
    "engine": Group(tr_later("Engine"), _ENGINE),
    "driveline": Group(tr_later("Driveline"), _DRIVELINE),
    "chassis": Group(tr_later("Chassis"), _CHASSIS),
    "steering": Group(tr_later("Steering"), _STEERING),
    "driver": Group(tr_later("Driver"), _DRIVER),
    "body": Group(tr_later_in("car", "Body"), _BODY),
}
SETTINGS = tuple(setting for group in GROUPS.values() for setting in group.settings)
