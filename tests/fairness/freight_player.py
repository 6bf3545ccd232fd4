"""A scripted crew with human hands for Freight: the bots' judgment, with every key late and jittery."""

import random

from crewcart.core.rehearsal import rehearse
from crewcart.core.world import TICK
from crewcart.sims.freight.bots.pilot import Bots
from tests.fairness.player import DELAY, JITTER


class LateCrew:
    """Plays every seat on one keyboard. A key beyond `rollover` does not register until another is let go."""

    def __init__(self, players, seed, rollover=None):
        self._random = random.Random(seed)
        self._bots = Bots(range(1, players + 1), delay=DELAY * TICK)
        self._rollover = rollover
        self._under_way = []
        self._last_landing = dict.fromkeys(range(1, players + 1), 0)
        self._down = []  # the fingers that are on a key, in the order in which they came
        self._registered = []

    def __call__(self, sim):
        for command in self._bots(sim):
            late = sim.tick + DELAY + round(self._random.gauss(0, JITTER))
            lands = self._last_landing[command.player] = max(late, self._last_landing[command.player] + 1)
            self._under_way.append((lands, command))
        for _, command in [press for press in self._under_way if press[0] <= sim.tick]:
            key = command._replace(value=1.0)
            self._down = [other for other in self._down if other != key] + [key] * bool(command.value)
        self._under_way = [press for press in self._under_way if press[0] > sim.tick]
        before, self._registered = self._registered, self._down[: self._rollover]
        released = [key._replace(value=0.0) for key in before if key not in self._registered]
        return released + [key for key in self._registered if key not in before]


def attempt(setup, seed, rollover=None):
    """One try, with no pause, checkpoint or retry. Gives the simulation as it ended."""
    return rehearse(setup, LateCrew(setup.settings["crew"], seed, rollover)).sim
