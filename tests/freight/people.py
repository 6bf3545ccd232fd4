"""People who are no help, for the bots to play beside."""

import random

from crewcart.core.commands import KEYS, Command
from crewcart.sims.freight.bots.pilot import Bots


def tap(seat, key):
    return [Command(seat, key, 1.0), Command(seat, key, 0.0)]


class Clumsy:
    """Mashes keys in seat 1, two or three a second, for the first `seconds`."""

    def __init__(self, seed, seconds=60):
        self._random, self._seconds, self._key = random.Random(seed), seconds, "up"

    def __call__(self, sim):
        if sim.tick % 48:
            return []
        released, self._key = Command(1, self._key, 0.0), self._random.choice(KEYS)
        return [released, Command(1, self._key, 1.0)] if sim.time < self._seconds else [released]


class Contrary:
    """In seat 1, runs after the cart from 10 s on, takes a handle, pulls backward with that many taps."""

    def __init__(self, taps=1):
        self._taps = taps

    def __call__(self, sim):
        player, offer = sim.state.players[0], sim.offer(1)
        if sim.tick % 30 or sim.time < 10:
            return []
        if player.job == "handle":
            return tap(1, "left") if player.force > -100 * self._taps else []
        if offer and offer.action == "handle":
            return [Command(1, "left", 0.0), Command(1, "right", 0.0), *tap(1, "grip")]
        behind = player.x < sim.state.cart.x + (3 if sim.state.at_handle(-1) else -3)
        return [Command(1, "right", float(behind)), Command(1, "left", float(not behind))]


def ram(sim, force=600.0):
    """Both handles with that force toward the dock, taken again whenever they are in reach."""
    return [] if sim.tick % 12 else [Command(seat, "force", force) for seat in range(1, sim.players + 1)]


def beside(person, crew):
    bots = Bots(range(2, crew + 1))
    return lambda sim: [*person(sim), *bots(sim)]


def after(first, seconds, crew):
    """`first` plays for a while, and then bots take over every seat."""
    bots = Bots(range(1, crew + 1))
    return lambda sim: first(sim) if sim.time < seconds else bots(sim)
