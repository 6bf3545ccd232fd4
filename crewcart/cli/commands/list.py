"""List the levels, or one level's settings, plan controls and channels."""

from argparse import ArgumentParser, Namespace
from typing import Any

from crewcart import catalog
from crewcart.cli import options
from crewcart.cli.output import print_json, print_table, shown
from crewcart.core.commands import KEYS
from crewcart.core.errors import InputError
from crewcart.core.level import Level
from crewcart.core.simulation import Setup

EXAMPLE = "list delivery"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("level", nargs="?", metavar="LEVEL", help="a level's name, or a level file")
    options.add_set(parser)
    options.add_json(parser)


def execute(arguments: Namespace) -> int:
    if arguments.level is not None:
        setup = options.setup_from(arguments)
        if arguments.json:
            print_json(_described(setup))
        else:
            _print_level(setup)
    elif arguments.changes:
        raise InputError("--set needs a level, as in: list delivery --set crew=2")
    elif arguments.json:
        print_json({"levels": [_entry(level) for level in catalog.levels().values()]})
    else:
        rows = [(level.name, level.simulation, level.section, level.title) for level in catalog.levels().values()]
        print_table([("Level", "Simulation", "Section", "Title"), *rows])
    return 0


def _entry(level: Level) -> dict[str, Any]:
    return _fields(level, "name", "simulation", "title", "campaign", "section")


def _described(setup: Setup) -> dict[str, Any]:
    sim = setup.build()
    return {
        **_entry(setup.level),
        "goal": setup.level.goal,
        "settings": [
            _fields(setting, "key", "unit", "default", "low", "high", "choices", "accepted", "help")
            for setting in setup.settings.declared.values()
        ],
        "controls": [_fields(control, "key", "unit", "low", "high", "help") for control in sim.controls],
        "channels": [_fields(channel, "key", "label", "unit") for channel in sim.channels],
    }


def _fields(declaration: object, *names: str) -> dict[str, Any]:
    return {name: getattr(declaration, name) for name in names}


def _print_level(setup: Setup) -> None:
    level, sim = setup.level, setup.build()
    print(f"{level.name}: {level.title} (simulation {level.simulation})\n{level.goal}".rstrip())
    print("\nSettings, for --set KEY=VALUE")
    for setting in setup.settings.declared.values():
        default = f"{shown(setting.default)} {'' if isinstance(setting.default, str) else setting.unit}".strip()
        print(f"  {setting.key}: {default or 'empty'} by default; {setting.accepted}\n      {setting.help}")
    controls = [(c.key, f"{shown(c.low)} to {shown(c.high)} {c.unit}".rstrip(), c.help) for c in sim.controls]
    if controls:
        print("\nPlan controls")
        print_table(controls, indent="  ")
    if sim.players:
        print(f"\nA plan may also press a player's keys (1 is a press, 0 a release): {', '.join(KEYS)}")
    print("\nChannels")
    print_table([(channel.key, channel.header) for channel in sim.channels], indent="  ")
