"""Scripted runs on the pad, and the standard car's figures, for the self-checks and the tests."""

from collections.abc import Mapping
from typing import Any

from crewcart.core.checks import Check
from crewcart.core.commands import Command, Cue
from crewcart.core.jobs import Job, finish
from crewcart.core.level import LEVEL_FORMAT, Level
from crewcart.core.run import Run, playing
from crewcart.core.simulation import Setup
from crewcart.core.world import GRAVITY, ticks_in
from crewcart.sims.drive.simulation import Drive

# The standard car, written out so that a reference never comes from the code that it checks.
MASS, HEIGHT, WHEELBASE, TRACK, RADIUS, WHEEL_INERTIA = 1200.0, 0.5, 2.8, 1.6, 0.35, 0.9
FRONT_SHARE = 0.56
WEIGHT = MASS * GRAVITY
WHEEL_MASS = WHEEL_INERTIA / RADIUS**2  # what each rolling wheel adds to the mass
YAW_INERTIA = MASS * (4.2**2 + 1.9**2) / 12
RAW_STEERING: dict[str, Any] = {"steering_taper": "off", "countersteer": "off", "steering_rate": "off"}
Script = Mapping[float, Mapping[str, float]]


def trial(script: Script, seconds: float, layout: Mapping[str, Any] | None = None, **settings: object) -> Run:
    return finish(driving(script, seconds, layout, **settings))


def driving(script: Script, seconds: float, layout: Mapping[str, Any] | None = None, **settings: object) -> Job[Run]:
    """A run on the pad, with car 1's controls set at the script's times."""
    level = Level(format=LEVEL_FORMAT, name="check", title="Check", simulation="drive", layout=dict(layout or {}))
    plan = [Cue(ticks_in(time), Command(1, *item)) for time, controls in script.items() for item in controls.items()]
    return playing(Setup.of(Drive, level, {"course": "pad", **settings}), plan, seconds)


def values_after(
    script: Script, seconds: float, layout: Mapping[str, Any] | None = None, **settings: object
) -> Job[Mapping[str, float]]:
    run = yield from driving(script, seconds, layout, **settings)
    return run.sim.values()


def series(run: Run, key: str, since: float = 0.0) -> list[float]:
    index = [channel.key for channel in run.channels].index(key)
    return [sample.values[index] or 0.0 for sample in run.log if sample.time >= since]


def between(name: str, measured: float, low: float, high: float, unit: str, failure_means: str) -> Check:
    return Check(name, measured, (low + high) / 2, (high - low) / 2, unit, failure_means)
