"""The collision lab's settings."""

from dataclasses import replace

from crewcart.core.settings import Setting
from crewcart.core.translation import tr_later
from crewcart.sims.cart.lab_settings import HIDE_ANSWERS, NOISE, SEED

_MASS = Setting(
    "mass",
    tr_later("Cart 1 mass"),
    4,
    tr_later("The left cart, which carries the buffer."),
    "kg",
    0.1,
    5000,
    logarithmic=True,
)
_V0 = Setting(
    "v0",
    tr_later("Cart 1 start velocity"),
    2,
    tr_later("Right is positive."),
    "m/s",
    -100,
    100,
    step=0.1,
    slider=(-5, 5),
)

SETTINGS = (
    _MASS,
    replace(_MASS, key="mass_2", label=tr_later("Cart 2 mass"), default=12, help=tr_later("The right cart.")),
    _V0,
    replace(_V0, key="v0_2", label=tr_later("Cart 2 start velocity"), default=0),
    Setting(
        "elasticity",
        tr_later("Elasticity"),
        1,
        tr_later("The speed of parting over the speed of meeting. At 0 the carts go on together."),
        "",
        0,
        1,
        step=0.05,
    ),
    Setting(
        "gap",
        tr_later("Gap"),
        1,
        tr_later("From the buffer to cart 2, at the start."),
        "m",
        0,
        100,
        step=0.1,
        slider=(0, 5),
    ),
    replace(
        HIDE_ANSWERS,
        help=tr_later("Leaves acceleration, momentum, impulse and energy out of the screen and every export."),
    ),
    NOISE,
    SEED,
)
