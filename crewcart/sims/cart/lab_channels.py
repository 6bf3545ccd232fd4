"""What the lab logs, and what a mystery or hidden answers keep out of the log."""

from dataclasses import replace

from crewcart.core.channels import Channel
from crewcart.core.settings import Settings
from crewcart.core.translation import tr_later, tr_later_in
from crewcart.sims.cart.channels import FRICTION, MASS, MOTION, SLOPE_FORCE
from crewcart.sims.cart.lab_sensors import with_noise
from crewcart.sims.cart.lab_settings import MYSTERY

APPLIED = Channel("applied_force", tr_later("Applied force"), "N", mean=True)
NOISY_CHANNELS = tuple(map(with_noise, MOTION[:2]))
NORMAL = Channel("normal_force", tr_later("Normal force"), "N", signed=False)
MOMENTUM = Channel("momentum", tr_later("Momentum"), "kg*m/s")
KINETIC_ENERGY = Channel("kinetic_energy", tr_later("Kinetic energy"), "J", signed=False)
POTENTIAL_ENERGY = Channel("potential_energy", tr_later("Potential energy"), "J")
WORK = Channel("work", tr_later_in("physics", "Work"), "J")
HEAT = Channel("heat", tr_later("Heat"), "J", signed=False)
_ANSWERS = ("a", "normal_force", "momentum", "kinetic_energy", "heat")  # what the lessons ask pupils to work out
_PROPORTIONAL_TO_MASS = ("mass", "normal_force", "momentum", "kinetic_energy", "potential_energy", "heat")


def withheld(settings: Settings) -> frozenset[str]:
    """The channels that would state something hidden, or give it by one division.

    Position, velocity, the applied force and its work always stay: pupils measure with those. A mystery μs withholds
    nothing, since friction at rest only equals the other forces.
    """
    keys = set(_ANSWERS) if settings.is_on("hide_answers") else set()
    if settings.is_on("hide_answers") and settings["v0"]:
        keys.add("potential_energy")  # at the top of a coast, it is the kinetic energy of the start
    if settings["mass"] == MYSTERY:
        keys.update(_PROPORTIONAL_TO_MASS)
        if settings["slope"]:
            keys.update(("slope_force", "friction", "net_force"))  # friction at rest may hold up the weight
        if settings["mu_k"]:
            keys.update(("friction", "net_force"))
    if settings["mu_k"] == MYSTERY:
        keys.update(("friction", "net_force", "heat"))
    return frozenset(keys)


def channels_of(settings: Settings) -> tuple[Channel, ...]:
    channels = [*MOTION, APPLIED, replace(MASS, decimals=2)]
    channels += [FRICTION] if settings["mu_s"] else []
    channels += [SLOPE_FORCE] if settings["slope"] else []
    channels += NOISY_CHANNELS if settings["noise"] else []
    channels += [NORMAL, MOMENTUM, KINETIC_ENERGY, POTENTIAL_ENERGY, WORK, HEAT]
    hidden = withheld(settings)
    return tuple(channel for channel in channels if channel.key not in hidden)
