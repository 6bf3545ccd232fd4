"""A lab cart's forces with made-up sizes, so that checking a drawing of them can give no secret away."""

from math import copysign

from crewcart.core.forces import Force
from crewcart.core.numbers import ZERO_FORCE
from crewcart.core.translation import tr_later, tr_later_in
from crewcart.sims.cart.rail import Balance

_WEIGHT = 10.0
_WINNING = 3.0  # times the pull of the losing side
_TOKEN = 1e-4  # so faint that a drawing may have it or not


def stand_ins(balance: Balance, *, mass_known: bool) -> tuple[Force, ...]:
    """They depend only on the slope, and on which way each true force and their sum point."""
    gravity, normal = -_WEIGHT * balance.surface.sin, _WEIGHT * balance.surface.cos
    along = [
        Force(tr_later("Applied"), "applied", balance.applied),
        Force(tr_later("Friction"), "friction", balance.friction),
    ]
    tokens: list[Force] = []
    held = abs(balance.net) < ZERO_FORCE
    if held and not mass_known and balance.surface.mu_s and balance.applied * gravity < 0:
        # Which way friction points would say whether the pull exceeds m·g·sin θ, so either is right.
        along, tokens = along[:1], [Force(tr_later("Friction"), "friction", way * _TOKEN) for way in (1, -1)]
    along = [force for force in along if abs(force.x) >= ZERO_FORCE]
    unit = gravity or 1.0
    beside = [force._replace(x=unit) for force in along if force.x * unit > 0]
    against = [force for force in along if force.x * unit < 0]
    ratio = 1.0 if held else _WINNING if balance.net * unit < 0 else 1 / _WINNING
    total = ratio * abs(gravity + unit * len(beside)) or 1.0
    against = [force._replace(x=copysign(total / len(against), force.x)) for force in against]
    return (
        Force(tr_later("Weight"), "weight", gravity, -normal),
        Force(tr_later_in("force", "Normal"), "normal", y=normal),
        *beside,
        *against,
        *tokens,
    )
