"""Where a screen can send the user. A route names a screen without importing it: launch.py has the table."""

from dataclasses import dataclass

from crewcart.core.simulation import Setup
from scenes.state.session import Session


class Route:
    pass


@dataclass(frozen=True)
class Title(Route):
    pass


@dataclass(frozen=True)
class Levels(Route):
    section: str


@dataclass(frozen=True)
class Yards(Route):
    """Freight's routes."""


@dataclass(frozen=True)
class NightShift(Route):
    pass


@dataclass(frozen=True)
class StartLevel(Route):
    """The level's lobby or, if it has none, play."""

    setup: Setup


@dataclass(frozen=True)
class Play(Route):
    session: Session


@dataclass(frozen=True)
class Bench(Route):
    session: Session
    tab: str = "forces"
    tick: int | None = None  # where the timeline starts; by default, at the end


@dataclass(frozen=True)
class Matched(Route):
    pass


@dataclass(frozen=True)
class Classroom(Route):
    pass


@dataclass(frozen=True)
class Runs(Route):
    pass


@dataclass(frozen=True)
class Preferences(Route):
    pass


@dataclass(frozen=True)
class KeyTest(Route):
    pass


@dataclass(frozen=True)
class Help(Route):
    topic: str = ""
