"""The list command."""

from argparse import ArgumentParser, Namespace
from typing import Any

from crewcart import catalog
from crewcart.cli import options
from crewcart.cli.output import print_json, print_table, shown, typed
from crewcart.core.commands import KEYS
from crewcart.core.errors import InputError
from crewcart.core.level import Level
from crewcart.core.numbers import headed
from crewcart.core.simulation import Setup
from crewcart.core.translation import in_a_row, localized, tr, tr_later

DESCRIPTION = tr_later("List the levels, or one level's settings, plan controls and channels.")
EXAMPLE = "list delivery"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("level", nargs="?", metavar="LEVEL", help=tr("a level's name, or a level file"))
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
        raise InputError(tr("--set needs a level, as in: list delivery --set crew=2"))
    elif arguments.json:
        print_json({"levels": [_entry(level) for level in catalog.levels().values()]})
    else:
        rows = [(level.name, level.simulation, level.section, tr(level.title)) for level in catalog.levels().values()]
        print_table([(tr("Level"), tr("Simulation"), tr("Section"), tr("Title")), *rows])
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
    heading = tr(
        "{name}: {title} (simulation {simulation})", name=level.name, title=tr(level.title), simulation=level.simulation
    )
    print(f"{heading}\n{tr(level.goal)}".rstrip())
    print("\n" + tr("Settings, for --set KEY=VALUE"))
    for setting in setup.settings.declared.values():
        default = f"{typed(setting.default)} {'' if isinstance(setting.default, str) else setting.unit}".strip()
        if default:
            line = tr(
                "{key}: {default} by default; {accepted}", key=setting.key, default=default, accepted=setting.accepted
            )
        else:
            line = tr("{key}: empty by default; {accepted}", key=setting.key, accepted=setting.accepted)
        print(f"  {line}\n      {localized(setting.help)}")
    controls = [
        (c.key, tr("{low} to {high} {unit}", low=shown(c.low), high=shown(c.high), unit=c.unit).rstrip(), c.help)
        for c in sim.controls
    ]
    if controls:
        print("\n" + tr("Plan controls"))
        print_table(controls, indent="  ")
    if sim.players:
        print(
            "\n" + tr("A plan may also press a player's keys (1 is a press, 0 a release): {keys}", keys=in_a_row(KEYS))
        )
    print("\n" + tr("Channels"))
    print_table(
        [(channel.key, headed(localized(channel.label), channel.unit)) for channel in sim.channels], indent="  "
    )
