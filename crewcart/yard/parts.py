"""The parts of a yard that the crew walk on, and the sizes of the crew and the hand cart. All in meters."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

X = Annotated[float, Meta(ge=-500, le=500)]
Height = Annotated[float, Meta(ge=0, le=100)]
Words = Annotated[str, Meta(min_length=1, max_length=120)]

CART_HALF_LENGTH = 1.0
CART_HEIGHT = 1.4  # to the top of the cargo, where a player can stand
CREW_HALF_WIDTH = 0.3
CREW_HEIGHT = 1.6


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Part(Table, frozen=True, kw_only=True):
    """A part is there only for the crew sizes that it lists."""

    crews: Annotated[tuple[Annotated[int, Meta(ge=1, le=4)], ...], Meta(min_length=1, max_length=4)] = (1, 2, 3, 4)


class Gallery(Part, frozen=True):
    """A floor for the crew, which they can jump up through and drop down from."""

    start: X
    end: X
    y: Height
    name: Literal["gallery", "walkway"] = "gallery"


class Ladder(Part, frozen=True):
    x: X
    top: Height
    bottom: Height = 0.0


class Sign(Part, frozen=True):
    x: X
    text: Words
    y: Height = 0.0


class Tunnel(Part, frozen=True):
    """A solid block to the crew, with its roof at `y`. The cart passes through."""

    start: X
    end: X
    y: Height = 3.4
