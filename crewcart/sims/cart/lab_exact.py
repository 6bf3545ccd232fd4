"""The lab's motion in closed form. It shares no code with the stepping that it checks."""

import math

from crewcart.core.simulation import Setup
from crewcart.core.world import GRAVITY, TICK
from crewcart.sims.cart.lab_settings import true_friction, true_mass


def closed_form(setup: Setup, seconds: float) -> tuple[float, float]:
    """Position and velocity by the textbook: slide to a stop, then stay or start again."""
    force, rate, x, v, slope = map(setup.settings.number, ("force", "force_rate", "x0", "v0", "slope"))
    mass, (mu_s, mu_k) = true_mass(setup.settings), true_friction(setup.settings)
    drive = force / mass - GRAVITY * math.sin(math.radians(slope))
    pressing = GRAVITY * math.cos(math.radians(slope))
    limit = mu_s * pressing * (1 + 1e-12)  # a tie at the limit holds
    if v:
        a = drive - math.copysign(mu_k * pressing, v)
        if a * v >= 0 or seconds < -v / a:
            return x + v * seconds + a * seconds**2 / 2, v + a * seconds
        x, seconds = x - v * v / (2 * a), seconds + v / a
    elif (rise := rate / mass * TICK) and abs(drive) <= limit:  # the force rises a step each tick, until the slip
        ticks = math.floor(min((math.copysign(limit, rise) - drive) / rise, seconds / TICK)) + 1
        drive, seconds = drive + ticks * rise, max(0.0, seconds - ticks * TICK)
    if abs(drive) <= limit:
        return x, 0.0
    a = drive - math.copysign(mu_k * pressing, drive)
    return x + a * seconds**2 / 2, a * seconds
