"""Crewcart: a couch game that is also an honest physics instrument.

>>> import crewcart
>>> result = crewcart.run("delivery", crew=2, plan="worked")
>>> result.outcome, result.time
('delivered', 16.0)
"""

import os
from typing import TYPE_CHECKING

from crewcart.core.errors import InputError
from crewcart.core.translation import tr
from crewcart.core.version import VERSION

if TYPE_CHECKING:
    from crewcart.bench.result import Result

__all__ = ["InputError", "Result", "run"]
__version__ = VERSION


def run(
    level: str | os.PathLike[str],
    *,
    plan: str | os.PathLike[str] | None = None,
    seconds: float | None = None,
    **settings: object,
) -> "Result":
    """Run a level without a window, until an outcome or for `seconds`.

    `level` is a name from `crewcart list` or a level file. `plan` is "worked" or a plan file.
    Other keywords are the level's settings. Bad input raises InputError.
    """
    # Imported here, so that `import crewcart` loads no physics.
    from pathlib import Path

    from crewcart import catalog
    from crewcart.bench.result import Result
    from crewcart.core.numbers import parse_number
    from crewcart.core.run import play
    from crewcart.files.plans import plan_for, plan_notices

    for name, given in (("level", level), ("plan", "" if plan is None else plan)):
        if not isinstance(given, str | os.PathLike):
            kind = type(given).__name__
            raise InputError(
                tr("{name} cannot be of type {kind}: it takes a name or a file's path", name=name, kind=kind)
            )
    length = None if seconds is None else parse_number(str(seconds))
    if seconds is not None and length is None:
        raise InputError(tr("seconds cannot be {seconds}: it takes a finite number", seconds=repr(seconds)))
    setup = catalog.setup(level if isinstance(level, str) else Path(level), settings)
    cues = plan_for(setup, plan if plan is None or isinstance(plan, str) else Path(plan))
    played = play(setup, cues, length)
    return Result.of(played, plan_notices(cues, played))


def __getattr__(name: str) -> object:
    if name != "Result":
        raise AttributeError(f"module 'crewcart' has no attribute {name!r}")
    from crewcart.bench.result import Result

    return Result
