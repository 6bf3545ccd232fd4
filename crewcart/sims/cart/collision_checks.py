"""The collision lab's self-checks: stepped runs against the textbook's formulas for a collision."""

from collections.abc import Mapping

from crewcart.core.channels import column
from crewcart.core.checks import CheckSteps
from crewcart.core.level import LEVEL_FORMAT, Level
from crewcart.core.run import playing
from crewcart.core.sampler import LOG_RATE
from crewcart.core.simulation import Setup
from crewcart.core.translation import tr_later
from crewcart.sims.cart.collision import CollisionLab
from crewcart.sims.cart.lab_checks import exact_check

_LEVEL = Level(format=LEVEL_FORMAT, name="check", title="Check", simulation="cart", mode="collision")
_VELOCITIES = tr_later("The carts would leave a collision at the wrong speeds: do not trust its momentum or energy.")
_IMPULSE = tr_later("The force curves would not match the motion: do not read an impulse from their area.")
_CASES: dict[str, dict[str, float]] = {
    tr_later("Elastic, 4 kg on 12 kg"): {"mass": 4, "mass_2": 12, "elasticity": 1},
    tr_later("No rebound, 5,000 kg on 0.1 kg"): {"mass": 5000, "mass_2": 0.1, "elasticity": 0},
    tr_later("Head-on, e = 0.6"): {"mass": 7, "mass_2": 3, "v0_2": -1.5, "elasticity": 0.6},
}


def final_velocities(setup: Setup) -> tuple[float, float]:
    """From the conservation of momentum and the definition of elasticity. It knows nothing of the buffer."""
    m1, m2, v1, v2, e = map(setup.settings.number, ("mass", "mass_2", "v0", "v0_2", "elasticity"))
    if v1 <= v2:
        return v1, v2
    momentum = m1 * v1 + m2 * v2
    return (momentum - m2 * e * (v1 - v2)) / (m1 + m2), (momentum + m1 * e * (v1 - v2)) / (m1 + m2)


def collision_checks(setup: Setup) -> CheckSteps:
    for name, settings in _CASES.items():
        yield from _check(name, settings)
    if issubclass(setup.kind, CollisionLab) and not setup.settings.is_on("hide_answers"):
        yield from _check(tr_later("These carts"), setup.settings)


def _check(name: str, settings: Mapping[str, object]) -> CheckSteps:
    setup = Setup.of(CollisionLab, _LEVEL, {**settings, "gap": 0})
    run = yield from playing(setup, seconds=0.8)
    now, (v, v_2) = run.sim.values(), final_velocities(setup)
    yield exact_check(tr_later("{name}: cart 1's final velocity", name=name), now["v"], v, "m/s", _VELOCITIES)
    yield exact_check(tr_later("{name}: cart 2's final velocity", name=name), now["v_2"], v_2, "m/s", _VELOCITIES)
    area = sum(force or 0.0 for force in column(run.channels, list(run.log), "link_force")) / LOG_RATE
    change = now["mass"] * (v - setup.settings.number("v0"))
    yield exact_check(
        tr_later("{name}: the area under the logged force is m·Δv", name=name), area, change, "N*s", _IMPULSE
    )
