"""The play command."""

from argparse import ArgumentParser, Namespace

from crewcart.cli import options
from crewcart.cli.window import window
from crewcart.core.translation import tr_later

DESCRIPTION = tr_later("Open a level straight into play: no lobby, no briefing, default keys.")
EXAMPLE = "play delivery --set crew=2 --size 1280x720"


def add_arguments(parser: ArgumentParser) -> None:
    options.add_level(parser)
    options.add_size(parser)


def execute(arguments: Namespace) -> int:
    setup = options.setup_from(arguments)
    window(arguments).open_play(setup, arguments.size)
    return 0
