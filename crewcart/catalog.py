"""The one table that names the simulations, and the way from a level's name to its setup."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, get_args

from crewcart.core.checks import Check, CheckSteps
from crewcart.core.errors import InputError, quoted
from crewcart.core.level import Level, Section
from crewcart.core.resources import ASSETS
from crewcart.core.simulation import NO_BOTS, Setup, Simulation, Strategy
from crewcart.core.translation import any_of, in_a_row, tr
from crewcart.files.levels import read_level

# For each simulation, the class that runs each mode of level. Imported on demand, to keep the start quick.
SIMULATIONS: Mapping[str, Mapping[str, str]] = {
    "cart": {
        "": "mission.Mission",
        "lab": "lab.Lab",
        "collision": "collision.CollisionLab",
    },
    "freight": {"": "simulation.Freight", "shift": "shift.Shift", "load": "lab.LoadLab"},
    "offroad": {"": "simulation.Offroad"},
    "ugv": {"": "simulation.Ugv"},
    "ride": {"": "simulation.Ride"},
    "drive": {"": "simulation.Drive"},
}
# The strategy of the bots that play each simulation and mode.
BOTS: Mapping[tuple[str, str], str] = {
    ("cart", ""): "bots.strategy.MissionStrategy",
    ("freight", ""): "bots.strategy.FreightStrategy",
    ("freight", "shift"): "bots.strategy.FreightStrategy",
    ("drive", ""): "bot.DriveStrategy",
    ("ugv", ""): "pilots.UgvStrategy",
}


@cache
def _bundled() -> Mapping[str, Path]:
    """A bundled level's file has its name, so that one can be opened without reading them all."""
    return {path.stem: path for path in (ASSETS / "levels").glob("*.toml")}


@cache
def _read_bundled(name: str) -> Level:
    return read_level(_bundled()[name])


@cache
def levels() -> Mapping[str, Level]:
    """The bundled levels by name, in menu order."""
    found = [_read_bundled(name) for name in _bundled()]
    found.sort(key=lambda level: (get_args(Section).index(level.section), level.order, level.name))
    return {level.name: level for level in found}


def is_bundled(level: Level) -> bool:
    return level.name in _bundled() and level == _read_bundled(level.name)


def setup_of(level: Level, settings: Mapping[str, object] | None = None) -> Setup:
    return replace(Setup.of(_kind(level), level, settings), strategy=_strategy(level.simulation, level.mode))


def setup(name: str | Path, settings: Mapping[str, object] | None = None) -> Setup:
    """The setup for a bundled level's name or a level file's path."""
    if name in _bundled():
        return setup_of(_read_bundled(str(name)), settings)
    path = Path(name)
    if not path.suffix and path.name == str(name):
        raise InputError(
            tr(
                "there is no level {name}: give a .toml level file or one of {levels}",
                name=quoted(name),
                levels=in_a_row(levels()),
            )
        )
    level = read_level(path)
    try:
        as_written = setup_of(level)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return as_written.changed(settings or {})


def default_setup(simulation: str) -> Setup:
    """The simulation's first level, on which `check` runs its self-checks."""
    for level in levels().values():
        if level.simulation == simulation:
            return setup_of(level)
    raise _unknown_simulation(simulation)


def checks(setup: Setup) -> Iterator[Check]:
    """The simulation's self-checks, one at a time: its fixed cases, then those for this setup's own values."""
    return (step for step in check_steps(setup) if isinstance(step, Check))


def check_steps(setup: Setup) -> CheckSteps:
    """The same with their pauses, for the window."""
    steps: CheckSteps = import_module(f"crewcart.sims.{setup.level.simulation}.checks").checks(setup)
    return steps


def _kind(level: Level) -> type[Simulation[Any]]:
    if level.simulation not in SIMULATIONS:
        raise _unknown_simulation(level.simulation)
    modes = SIMULATIONS[level.simulation]
    if level.mode not in modes:
        given, simulation = quoted(level.mode), level.simulation
        if others := [mode for mode in modes if mode]:
            raise InputError(
                tr(
                    "mode cannot be {given} for {simulation}: leave it out, or write {others}",
                    given=given,
                    simulation=simulation,
                    others=any_of(others),
                )
            )
        raise InputError(
            tr("mode cannot be {given} for {simulation}: leave it out", given=given, simulation=simulation)
        )
    kind: type[Simulation[Any]] = _load(level.simulation, modes[level.mode])
    return kind


@cache
def _strategy(simulation: str, mode: str) -> Strategy[Any]:
    path = BOTS.get((simulation, mode))
    return NO_BOTS if path is None else _load(simulation, path)()


def _load(simulation: str, path: str) -> Any:
    module, _, name = path.rpartition(".")
    return getattr(import_module(f"crewcart.sims.{simulation}.{module}"), name)


def _unknown_simulation(name: str) -> InputError:
    return InputError(
        tr(
            "there is no simulation {name}: the simulations are {simulations}",
            name=quoted(name),
            simulations=in_a_row(SIMULATIONS),
        )
    )
