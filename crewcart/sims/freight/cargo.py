"""The kinds of cargo, and the sizes of the flatbed and its crew. Meters, kilograms, seconds."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from crewcart.core.translation import tr_later, tr_later_in
from crewcart.core.world import GRAVITY

Kind = Literal["crate", "cake", "wardrobe", "barrel", "lantern", "china", "goat", "safe"]

CART_MASS = 80.0
BED_HALF_LENGTH = 2.4
BED_HEIGHT = 0.7  # of its top, above the ground
WHEEL_RADIUS = 0.3  # the cart's center is at the height of its axles
DECK = BED_HEIGHT - WHEEL_RADIUS  # from the cart's center up to the bed's top
COLUMNS = (-2.0, -1.2, -0.4, 0.4, 1.2, 2.0)  # the places on the bed, from its middle
TALLEST_PILE = 2.6
HOOKS = (-1.2, 1.2)  # where lanterns hang
HOOK_HEIGHT = 3.6  # above the bed
ROPE = 0.8
UNHOOK_DEGREES = 55.0
CREW_MASS = 25.0
SHOE_MU = 0.8
_LABELS = {
    "box": tr_later("Box"),  # the load lab's
    "crate": tr_later("Crate"),
    "cake": tr_later("Cake"),
    "wardrobe": tr_later("Wardrobe"),
    "barrel": tr_later("Barrel"),
    "lantern": tr_later("Lantern"),
    "china": tr_later_in("porcelain", "China"),
    "goat": tr_later("Goat"),
    "safe": tr_later_in("strongbox", "Safe"),
}


class Cargo(NamedTuple):
    name: str
    mass: float
    width: float
    height: float
    mu: float
    value: int
    round: bool = False
    stackable: bool = False  # others can stand on it
    breaks_above: float = 0.0  # m/s of impact; 0 if nothing breaks it
    hangs: bool = False
    walks: float = 0.0  # m/s

    @property
    def label(self) -> str:
        return _LABELS[self.name]

    @property
    def tips_above(self) -> float:
        """The acceleration that lifts one edge, in m/s²."""
        return GRAVITY * self.width / self.height

    @property
    def stays_below(self) -> float:
        """The acceleration up to which a box neither slides nor tips."""
        return min(self.mu * GRAVITY, self.tips_above)


KINDS: Mapping[Kind, Cargo] = {
    "crate": Cargo("crate", 10.0, 0.7, 0.6, 0.4, 50, stackable=True),
    "cake": Cargo("cake", 5.0, 0.66, 0.7, 0.25, 150, breaks_above=2.0),
    "wardrobe": Cargo("wardrobe", 20.0, 0.56, 1.9, 0.7, 120),
    "barrel": Cargo("barrel", 12.0, 0.66, 0.66, 0.6, 80, round=True),
    "lantern": Cargo("lantern", 3.0, 0.36, 0.44, 0.6, 80, hangs=True),
    "china": Cargo("china", 6.0, 0.66, 0.45, 0.45, 70, stackable=True, breaks_above=3.0),
    "goat": Cargo("goat", 22.0, 0.7, 0.7, 0.8, 150, walks=0.6),
    "safe": Cargo("safe", 35.0, 0.72, 0.7, 0.45, 200, stackable=True),
}
