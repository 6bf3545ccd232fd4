"""A route as its file states it: the load that the cart starts with, then one stretch after another."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from crewcart.core.errors import InputError
from crewcart.core.level import Level
from crewcart.core.translation import in_a_row, tr
from crewcart.sims.freight.cargo import COLUMNS, Kind
from crewcart.yard.parts import Table, Words

Length = Annotated[float, Meta(ge=8, le=60)]
Kinds = Annotated[tuple[Kind, ...], Meta(max_length=4)]
Yard = Literal["harbor", "canyon", "night"]


class Stretch(Table, frozen=True, tag_field="kind", kw_only=True):
    sign: Words | None = None  # stands at its start


class Straight(Stretch, frozen=True, tag="straight"):
    length: Length = 12.0


class Goods(Stretch, frozen=True, tag="goods"):
    """Items wait beside the track, or up on a shelf. Each player after the first adds the next of `extra`."""

    items: Kinds = ()
    extra: Kinds = ()
    shelf: bool = False


class Ramp(Stretch, frozen=True, tag="ramp"):
    slope: Annotated[float, Meta(ge=-7, le=7)] = 5.0  # degrees, positive uphill
    length: Length = 18.0


class Mud(Stretch, frozen=True, tag="mud"):
    length: Length = 12.0


class Ice(Stretch, frozen=True, tag="ice"):
    length: Length = 16.0


class LowBeam(Stretch, frozen=True, tag="beam"):
    """Clears one layer of crates. The rest goes over the walkway."""


class Gate(Stretch, frozen=True, tag="gate"):
    """Open while someone holds its lever. For a crew of one it stays open a while."""


class TimedGate(Stretch, frozen=True, tag="timed-gate"):
    """Open for the first half of every cycle."""

    cycle: Annotated[float, Meta(ge=10, le=30)] = 12.0


class Drawbridge(Stretch, frozen=True, tag="drawbridge"):
    """Its counterweight is the whole crew."""


class Hoist(Stretch, frozen=True, tag="hoist"):
    """An item lies in a pit, and its hoist takes the whole crew."""

    item: Kind = "safe"


class Chutes(Stretch, frozen=True, tag="chutes"):
    """A chute for each player, and all drop their china at once."""


AnyStretch = Straight | Goods | Ramp | Mud | Ice | LowBeam | Gate | TimedGate | Drawbridge | Hoist | Chutes


class Route(Table, frozen=True):
    stretches: Annotated[tuple[AnyStretch, ...], Meta(min_length=1, max_length=20)]
    load: Annotated[tuple[Kinds, ...], Meta(max_length=len(COLUMNS))] = ()  # piles from the rear, each bottom first
    extra: Kinds = ()  # each player after the first adds the next of these to the load
    backdrop: Yard = "harbor"
    time: Annotated[float, Meta(ge=10, le=900)] | None = None  # on the clock; by default, what its stretches allow


def read_route(level: Level) -> Route:
    kinds = [stretch.__struct_config__.tag for stretch in get_args(AnyStretch)]
    stretches = level.layout.get("stretches")
    for number, stretch in enumerate(stretches if isinstance(stretches, list) else ()):
        if isinstance(stretch, dict) and str(stretch.get("kind")).lower() not in kinds:
            raise InputError(
                tr(
                    "layout.stretches[{number}] needs a kind: it takes one of {kinds}",
                    number=number,
                    kinds=in_a_row(kinds),
                )
            )
    return level.read_layout(Route)
