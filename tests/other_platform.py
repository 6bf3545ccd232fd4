"""Imitates another platform's math library, whose results differ from this one's in the last place."""

import math
import random
import sys
from contextlib import contextmanager

import pytest

from crewcart.core.commands import KEYS, START, Command
from crewcart.core.run import Run
from crewcart.core.world import World

_INEXACT = ("sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "exp", "log", "pow", "hypot")


def _nudged(value, seed):
    """Up, down or not at all, and always the same for one value. Results such as 0 and 1 are exact everywhere."""
    way = hash((value, seed)) % 3
    if way == 0 or not math.isfinite(value) or value == round(value):
        return value
    return math.nextafter(value, math.inf if way == 1 else -math.inf)


@contextmanager
def other_math_library(seed):
    advance = World.advance

    def advance_turned(world, *arguments, **options):
        # pymunk's C code takes the sine and cosine of each body's angle, out of Python's reach.
        for body in world.space.bodies:
            if body.angle:
                body.angle = _nudged(body.angle, seed)
        advance(world, *arguments, **options)

    modules = [math, *(module for name, module in sys.modules.items() if name.startswith("crewcart.sims."))]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(World, "advance", advance_turned)
        for name in _INEXACT:
            exact = getattr(math, name)
            for module in modules:
                if getattr(module, name, None) is exact:
                    patch.setattr(module, name, lambda *given, exact=exact: _nudged(exact(*given), seed))
        yield


def played_by_keys(setup, seed, steps):
    """Everyone mostly holds the throttle and steers at random, so that cars side by side soon collide."""
    dice, run = random.Random(seed), Run(setup, watched=False)
    run.give(START)
    for player in range(1, run.sim.players + 1):
        run.give(Command(player, "up", 1.0))
    while run.steps < steps and not run.finished:
        for player in range(1, run.sim.players + 1):
            if dice.random() < 0.03:
                key = dice.choice([*KEYS, "left", "right"])
                run.give(Command(player, key, float(dice.random() < {"up": 0.9, "down": 0.2}.get(key, 0.5))))
        run.step()
    return run
