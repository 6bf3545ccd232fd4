"""A level: a simulation and its setup, as a level file states them."""

from contextlib import suppress
from typing import Annotated, Any, Literal, TypeVar

import msgspec

from crewcart.core.errors import MAX_RUN_SECONDS
from crewcart.core.fields import respelled, wrong_field

LEVEL_FORMAT = 1
# In menu order.
Section = Literal["mission", "freight", "shift", "campaign", "versus", "classroom", "scene", "challenge"]
Layout = TypeVar("Layout")


class Level(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    format: int
    name: Annotated[str, msgspec.Meta(min_length=1, max_length=60)]
    title: Annotated[str, msgspec.Meta(min_length=1, max_length=60)]
    simulation: str
    mode: str = ""  # picks among a simulation's kinds of level
    goal: Annotated[str, msgspec.Meta(max_length=200)] = ""
    section: Section = "challenge"  # where the menus list it
    order: int = 0
    seconds: Annotated[float, msgspec.Meta(gt=0, le=MAX_RUN_SECONDS)] | None = None  # a run's length without a window
    hints: tuple[str, ...] = ()
    settings: dict[str, bool | int | float | str] = {}  # replace the simulation's defaults
    layout: dict[str, Any] = {}  # the simulation's own table

    @property
    def campaign(self) -> bool:
        return self.section == "campaign"

    def read_layout(self, shape: type[Layout]) -> Layout:
        """The `layout` table as the simulation's own type, or a message that names the wrong field."""
        with suppress(msgspec.ValidationError):
            return msgspec.convert(self.layout, shape)
        try:
            return msgspec.convert(respelled(self.layout, shape), shape)
        except msgspec.ValidationError as error:
            raise wrong_field(error, shape, "layout") from None
