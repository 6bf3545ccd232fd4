"""Freight's self-checks: stepped runs against the closed forms for sliding, tipping, rolling, swinging and recoil.

Contacts are solved by iteration, with 2 mm of overlap allowed, so each closed form is held to 1%.
"""

import math
from collections.abc import Callable, Generator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from msgspec import structs

from crewcart.core.checks import Check, CheckSteps
from crewcart.core.commands import START, Command, set_command
from crewcart.core.level import LEVEL_FORMAT, Level
from crewcart.core.settings import Settings
from crewcart.core.simulation import Setup, Simulation
from crewcart.core.tape import Playhead
from crewcart.core.translation import tr_later
from crewcart.core.world import GRAVITY, TICK, ticks_in
from crewcart.sims.freight import grip
from crewcart.sims.freight.bodies import NOISE
from crewcart.sims.freight.cargo import CART_MASS, CREW_MASS, KINDS, ROPE
from crewcart.sims.freight.course import Course
from crewcart.sims.freight.lab import LoadLab
from crewcart.sims.freight.simulation import Freight

SHARE = 0.01
_FRICTION = tr_later("Friction on the bed would be wrong: do not trust when or how fast an item slides.")
_TORQUE = tr_later("Torques on the load would be wrong: do not trust when an item tips or how a barrel rolls.")
_ROPE = tr_later("A rope would pull wrongly: do not trust a lantern's swing.")
_MOMENTUM = tr_later("The crew would make or lose momentum: do not trust the cart's velocity after a hop or a throw.")
_SUM = tr_later("The forces shown would not be those that move the bodies: do not trust the force diagram.")
_LAB = Level(format=LEVEL_FORMAT, name="check", title="Check", simulation="freight")
Steps = Generator[None, None, Any]


def checks(setup: Setup) -> CheckSteps:
    yield from _sliding()
    yield from _tipping()
    yield from _rolling()
    yield from _swinging()
    yield from _riding()
    yield from _own_forces(setup)


def _close(name: str, measured: float, reference: float, unit: str, failure_means: str) -> Check:
    return Check(name, measured, reference, SHARE * abs(reference), unit, failure_means)


def _lab(**settings: object) -> Playhead:
    return Playhead(Setup.of(LoadLab, _LAB, {"cart_mass": 80, "item_mass": 20, **settings}))


def _run(head: Playhead, seconds: float, watch: Callable[[Simulation[Any]], object] = id) -> Steps:
    """Gives the channels' values at the end."""
    for tick in range(ticks_in(seconds)):
        head.advance()
        watch(head.sim)
        if tick % 8 == 7:
            yield None
    return head.sim.values()


def _sliding() -> CheckSteps:
    held = yield from _run(_lab(mu=0.3, force=0.99 * 0.3 * GRAVITY * 100), 1)
    yield _close(
        tr_later("Just below μ·g a box keeps up: a = F/(M + m)"),
        held["item_v"],
        0.99 * 0.3 * GRAVITY,
        "m/s^2",
        _FRICTION,
    )
    slid = yield from _run(_lab(mu=0.3, force=600), 1)
    yield _close(tr_later("A sliding box: a = μ·g"), slid["item_v"], 0.3 * GRAVITY, "m/s^2", _FRICTION)
    yield _close(
        tr_later("The cart under it: a = (F − μ·m·g)/M"), slid["v"], (600 - 0.3 * 20 * GRAVITY) / 80, "m/s^2", _FRICTION
    )


def _tipping() -> CheckSteps:
    stands, tips = 1.0, 5.0
    while tips - stands > 0.01:
        tried = (stands + tips) / 2
        end = yield from _run(_lab(mu=1, item_width=0.5, item_height=2, force=100 * tried), 1)
        stands, tips = (stands, tried) if abs(end["item_angle"]) > 0.3 else (tried, tips)
    yield _close(
        tr_later("A tall box tips above g·width/height"), (stands + tips) / 2, GRAVITY * 0.5 / 2, "m/s^2", _TORQUE
    )


def _rolling() -> CheckSteps:
    end = yield from _run(_lab(item="barrel", item_width=0.6, mu=0.8, force=130), 1)
    cart = 130 / (80 + 20 / 3)
    yield _close(tr_later("A rolling barrel gets a third of the cart's a"), end["item_v"], cart / 3, "m/s^2", _TORQUE)
    turned = math.degrees((cart - cart / 3) / 2 / 0.3)
    yield _close(
        tr_later("It rolls without slipping: angle = distance/radius"), end["item_angle"], turned, "deg", _TORQUE
    )


def _swinging() -> CheckSteps:
    head, angles = _lab(item="lantern", force=40), list[float]()
    yield from _run(head, 0.5)
    head.give(set_command("force", 0.0))
    yield from _run(head, 5, lambda sim: angles.append(sim.values()["item_angle"]))
    rising = [tick + a / (a - b) for tick, (a, b) in enumerate(pairwise(angles)) if a < 0 <= b]
    period = (rising[-1] - rising[0]) / (len(rising) - 1) * TICK if len(rising) > 1 else math.nan
    reference = math.tau * math.sqrt(ROPE / GRAVITY * 80 / (80 + 20))
    yield _close(tr_later("A pendulum on a free cart: T = 2π·√(L/g · M/(M + m))"), period, reference, "s", _ROPE)


class _Frictionless(Freight):
    @classmethod
    def course_of(cls, level: Level, settings: Settings) -> Course:
        return replace(super().course_of(level, settings), rolling=0.0)


def _riding() -> CheckSteps:
    layout = {"stretches": [{"kind": "straight", "length": 30}, {"kind": "goods", "items": ["crate"]}]}
    head = Playhead(Setup.of(_Frictionless, structs.replace(_LAB, layout=layout)))
    sim = head.sim
    assert isinstance(sim, Freight)
    cart, (rider,), crate = sim.state.cart, sim.state.players, KINDS["crate"].mass
    grip.take(rider, 0, sim.course, sim.state, 0)
    cart.brake, rider.x, rider.y, rider.vx, rider.footing = 0, cart.x - 2, 1.0, 3.0, "air"
    rider.leaping = True
    head.give(START)
    end = yield from _run(head, 1.5)
    momentum = (CREW_MASS + crate) * 3.0
    shared = momentum / (CART_MASS + CREW_MASS + crate)
    yield _close(tr_later("A rider lands on the bed: v = m·u/(M + m)"), end["v"], shared, "m/s", _MOMENTUM)
    head.give(Command(1, "right", 1.0))
    yield from _run(head, 0.5)
    head.give(Command(1, "up", 1.0))
    head.give(Command(1, "right", 0.0))
    end = yield from _run(head, 0.1)
    left = (momentum - (CREW_MASS + crate) * end["player_1_v"]) / CART_MASS
    yield _close(tr_later("The rider runs and jumps off: M·v = p − m·u"), end["v"], left, "m/s", _MOMENTUM)


def _own_forces(setup: Setup) -> CheckSteps:
    """With this level's own bodies, and a hard push."""
    head, worst = Playhead(setup), [0.0]

    def compare(sim: Simulation[Any]) -> None:
        assert isinstance(sim, Freight | LoadLab)
        for body, mover in zip(sim.free_bodies(), (sim.state.cart, *sim.state.items), strict=False):
            ax, ay = mover.acceleration
            net_y = math.fsum(force.y for force in body.forces)
            worst.append(max(abs(body.net - (body.mass or 0) * ax), abs(net_y - (body.mass or 0) * ay)))

    head.give(START)
    head.give(Command(1, "force", 600.0))
    yield from _run(head, 0.5, compare)
    yield Check(tr_later("The largest gap between ΣF and m·a on any body"), max(worst), 0.0, NOISE, "N", _SUM)
