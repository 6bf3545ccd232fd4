"""The cart's self-checks: stepped runs against the closed forms of constant acceleration and of collisions."""

import math
from collections.abc import Mapping

from crewcart.core.channels import IMPACT, column
from crewcart.core.checks import CheckSteps
from crewcart.core.commands import Command, Cue
from crewcart.core.jobs import Job
from crewcart.core.level import LEVEL_FORMAT, Level
from crewcart.core.run import Run, playing
from crewcart.core.sampler import LOG_RATE
from crewcart.core.simulation import Setup
from crewcart.core.translation import tr_later
from crewcart.core.world import GRAVITY, TICK_RATE, ticks_in
from crewcart.sims.cart.collision_checks import collision_checks
from crewcart.sims.cart.lab_checks import exact_check, lab_checks
from crewcart.sims.cart.mission import Mission
from crewcart.yard.parts import CART_HEIGHT

_MOTION = tr_later(
    "Positions and velocities would not follow from the forces shown: do not trust the graphs or the log."
)
_EVIDENCE = tr_later("The logged acceleration would not be ΣF / m: do not use the log as evidence for the second law.")
_IMPACT = tr_later(
    "A bumper would act at the wrong instant or with the wrong force: do not trust samples near an impact."
)
_IMPULSE = tr_later(
    "The log would miss part of a collision's impulse: do not use its impact rows for ΣF = m·a or momentum."
)
_CRATE = tr_later("A landing crate would make or lose momentum: do not trust the velocity after one.")


def checks(setup: Setup) -> CheckSteps:
    yield from _motion_checks()
    yield from _bumper_checks()
    yield from _collision_checks()
    yield from _crate_checks()
    yield from lab_checks(setup)
    yield from collision_checks(setup)
    if issubclass(setup.kind, Mission):
        yield from _own_mass_check(setup)


def _trial(forces: Mapping[float, float], seconds: float, mass: float = 10.0, **parts: object) -> Job[Run]:
    """One player, and a cart at rest at 4 m between bumpers at 1 m and 33 m."""
    layout = {"carts": [{"x": 4, "mass": mass}], "bumpers": [1, 33], "docks": [{"x": 30}], **parts}
    level = Level(format=LEVEL_FORMAT, name="check", title="Check", simulation="cart", layout=layout)
    plan = [Cue(ticks_in(time), Command(1, "force", force)) for time, force in forces.items()]
    return playing(Setup.of(Mission, level), plan, seconds)


def _final(forces: Mapping[float, float], seconds: float, mass: float = 10.0, **parts: object) -> Job[dict[str, float]]:
    run = yield from _trial(forces, seconds, mass, **parts)
    return (yield from run.reading_final())


def _motion_checks() -> CheckSteps:
    pushed = yield from _final({0: 7}, 2.5, mass=8)
    yield exact_check(
        tr_later("7 N on 8 kg for 2.5 s: x = x₀ + ½·a·t²"), pushed["x"], 4 + 7 / 8 * 2.5**2 / 2, "m", _MOTION
    )
    yield exact_check(tr_later("7 N on 8 kg for 2.5 s: v = a·t"), pushed["v"], 7 / 8 * 2.5, "m/s", _MOTION)
    yield exact_check(tr_later("7 N on 8 kg: measured Δv/Δt = F / m"), pushed["a"], 7 / 8, "m/s^2", _EVIDENCE)
    heavy = yield from _final({0: 7}, 1, mass=16)
    yield exact_check(tr_later("Twice the mass: half the acceleration"), heavy["a"] / pushed["a"], 0.5, "", _EVIDENCE)
    coasted = yield from _final({0: 10, 2: 0}, 5)
    yield exact_check(
        tr_later("Off keeps the velocity"),
        coasted["v"],
        2.0,
        "m/s",
        tr_later("A hidden drag would be slowing the cart."),
    )
    braked = yield from _final({0: 10, 2: -5}, 6)
    yield exact_check(tr_later("Braking takes v² / (2·a) meters"), braked["x"], 6 + 2.0**2 / (2 * 0.5), "m", _MOTION)


def _bumper_checks() -> CheckSteps:
    run = yield from _trial({0: -9}, 3)
    instant = next((event.time for event in run.events if event.kind == "impact"), 0.0)
    yield exact_check(tr_later("The bumper is met at t = √(2·d / a)"), instant, (2 * 3 / 0.9) ** 0.5, "s", _IMPACT)
    contact = column(run.channels, [run.log[-1]], "contact_force")[0] or 0.0
    yield exact_check(tr_later("The bumper balances a 9 N push"), contact, 9.0, "N", _IMPACT)


def _impact_row(run: Run) -> dict[str, float]:
    """The log's first sample with an impact. Without one it is the last, and the check fails."""
    sample = next((sample for sample in run.log if sample.flag == IMPACT), run.log[-1])
    return {channel.key: value or 0.0 for channel, value in zip(run.channels, sample.values, strict=True)}


def _collision_checks() -> CheckSteps:
    row = _impact_row((yield from _trial({0: -10, 1: 0}, 4)))  # 10 kg coast in at −1 m/s
    yield exact_check(
        tr_later("A bumper's logged impulse is −m·v"), row["contact_force"] / LOG_RATE, 10.0, "N*s", _IMPULSE
    )
    carts = [{"x": 4, "mass": 3}, {"x": 8.5, "mass": 9}]
    row = _impact_row((yield from _trial({0: 6, 1: 0}, 2, carts=carts)))  # 3 kg at 2 m/s meet 9 kg at rest
    name = tr_later("Two carts: the logged impulse is m₁·m₂·v / (m₁ + m₂)")
    yield exact_check(name, row["link_force_2"] / LOG_RATE, 3 * 9 * 2 / 12, "N*s", _IMPULSE)


def _crate_checks() -> CheckSteps:
    final = yield from _final({0: 10, 1: 0}, 3, crates=[{"x": 6, "mass": 5}])
    yield exact_check(tr_later("A crate on a level track: m·v stays 10 N × 1 s"), final["v"], 10 / 15, "m/s", _CRATE)
    # The crew holds the cart still on the ramp, beneath a crate that falls for exactly half a second.
    slope, drop = math.asin(0.1), GRAVITY * 0.5**2 / 2
    ramps = [{"start": 2, "end": 12, "slope": math.degrees(slope)}]
    crates = [{"x": 4, "y": 0.2 + CART_HEIGHT + drop, "mass": 5}]
    final = yield from _final({0: 9.8}, 61 / TICK_RATE, ramps=ramps, crates=crates)
    name = tr_later("A crate on a ramp brings −mc·√(2·g·h)·sin θ")
    yield exact_check(name, final["momentum"], -5 * math.sqrt(2 * GRAVITY * drop) * 0.1, "kg*m/s", _CRATE)
    row = _impact_row((yield from _trial({0: 10}, 3, crates=[{"x": 6, "mass": 5}])))
    yield exact_check(tr_later("The row of a landing: ΣF = m·Δv/Δt"), row["net_force"], 15 * row["a"], "N", _IMPULSE)


def _own_mass_check(setup: Setup) -> CheckSteps:
    mass = setup.build().values()["mass"]
    # A level file states at most 500 kg for each player, so a heavier cart is scaled down along with its force.
    scale = max(1.0, mass / 500)
    measured = (yield from _final({0: 10 / scale}, 0.5, mass=mass / scale))["a"]
    yield exact_check(
        tr_later("10 N on this cart's {mass:g} kg: Δv/Δt = F / m", mass=mass), measured, 10 / mass, "m/s^2", _EVIDENCE
    )
