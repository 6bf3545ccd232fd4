"""The garage's ready-made cars."""

from collections.abc import Mapping
from typing import NamedTuple

from crewcart.core.settings import Value
from crewcart.core.translation import tr_later
from crewcart.sims.drive.settings import GROUPS, SETTINGS


class Preset(NamedTuple):
    label: str
    about: str
    changes: Mapping[str, Value]

    @property
    def settings(self) -> dict[str, Value]:
        """Every setting of the car and its driver."""
        return {
            setting.key: setting.default for setting in SETTINGS if setting not in GROUPS["course"].settings
        } | dict(self.changes)


_EVEN: dict[str, Value] = {"cg_to_front": 1.4, "brake_bias": 0.5}
_FOR_PLAY: dict[str, Value] = {**_EVEN, "tilt_limit": 60, "boost": 6}
PRESETS = {
    "street": Preset(
        tr_later("Street"), tr_later("The standard car: rear drive and real tires, with ABS and traction control."), {}
    ),
    "arcade": Preset(
        tr_later("Arcade"),
        tr_later("Never short of traction, and it cannot roll over. The circuit gets boost pads."),
        {**_FOR_PLAY, "tire": "road"},
    ),
    "racer": Preset(
        tr_later("Racer"),
        tr_later("Low, stiff and winged. It grips more the faster it goes."),
        {
            **_FOR_PLAY,
            "tire": "arcade",
            "grip": 1.8,
            "mass": 900,
            "cg_height": 0.35,
            "suspension_hz": 2.4,
            "downforce": 0.6,
            "drag": 0.15,
            "max_rpm": 8000,
        },
    ),
    "drifter": Preset(
        tr_later("Drifter"),
        tr_later("Flick the handbrake, then steer with the throttle."),
        {
            **_EVEN,
            "tilt_limit": 60,
            "tire": "drift",
            "grip": 2,
            "traction": 1,
            "circle": 0.6,
            "torque": 800,
            "differential": "locked",
            "steering_lock": 55,
            "countersteer": 1.1,
            "suspension_hz": 1.8,
            "cg_height": 0.4,
        },
    ),
    "rally": Preset(
        tr_later("Rally"),
        tr_later("Four driven wheels and long, soft springs. It slides and pulls itself straight."),
        {
            **_FOR_PLAY,
            "tire": "drift",
            "grip": 1.3,
            "drive_axle": "all",
            "torque": 600,
            "suspension_hz": 1.2,
            "steering_lock": 45,
        },
    ),
    "family": Preset(
        tr_later("Family"),
        tr_later("A small engine drives the front wheels through an open differential."),
        {"drive_axle": "front", "torque": 220, "differential": "open"},
    ),
    "electric": Preset(
        tr_later("Electric"),
        tr_later("Heavy and low, with flat torque at all four wheels."),
        {
            "engine": "electric",
            "idle_rpm": 0,
            "max_rpm": 12000,
            "torque": 650,
            "engine_inertia": 0.15,
            "mass": 1900,
            "cg_height": 0.4,
            "drive_axle": "all",
            "brake_torque": 2400,
        },
    ),
    "van": Preset(
        tr_later("Tall van"),
        tr_later("It tips before it slides, and nothing catches it."),
        {"mass": 1800, "cg_height": 1.05, "wheelbase": 3.2, "anti_roll": 0.8, "brake_torque": 2000},
    ),
}
