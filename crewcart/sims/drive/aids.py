"""The game aids: forces that a real car lacks. A run warns of each one that it has used, even if only for a while."""

import math

from crewcart.core.translation import tr_later
from crewcart.sims.drive.spec import Spec

WARNINGS = {
    "traction": tr_later("Game aid: with traction above 1, a driven tire pulls harder than friction allows."),
    "circle": tr_later(
        "Game aid: with circle below 1, a spinning or locked tire keeps side grip outside its friction circle."
    ),
    "tilt_limit": tr_later("Game aid: the tilt limit turns the car upright if it tips too far."),
    "boost": tr_later("Game aid: a boost pad pushed a car."),
}


def fitted(spec: Spec) -> list[str]:
    """The aids that are built into this car."""
    has = {"traction": spec.traction > 1, "circle": spec.circle < 1, "tilt_limit": math.isfinite(spec.tilt_limit)}
    return [aid for aid, present in has.items() if present]
