"""Everything that changes during a mission, as plain data."""

from dataclasses import dataclass, field
from typing import Literal

from crewcart.sims.cart.rail import Cart
from crewcart.yard.walking import Walker


@dataclass(slots=True)
class Player(Walker):
    strength: float = 0.0
    cart: int | None = None  # the index of the cart they grip
    side: int = 0  # −1 on the left handle, +1 on the right
    slot: int = 0  # their place in the line at that handle
    force: float = 0.0
    impulse: float = 0.0  # ∫|F| dt so far
    switches_worked: int = 0
    effort: float = 0.0  # N·s left in a tug of war
    winded: bool = False

    @property
    def gripping(self) -> bool:
        return self.cart is not None


@dataclass(slots=True)
class CrateState:
    phase: Literal["hanging", "falling", "loaded", "returning"] = "hanging"
    ticks: int = 0  # in this phase


@dataclass(slots=True)
class FirstPush:
    """The first stretch of the run under one steady, unbalanced force: what `metrics.acceleration` measures."""

    net: float
    start_v: float
    end_v: float
    ticks: int = 1
    over: bool = False


@dataclass(slots=True)
class State:
    carts: list[Cart]
    players: list[Player]
    docks_done: list[int]  # for each cart
    hold_ticks: list[int]  # for each cart: how long its dock's conditions have held
    switches: list[int]  # for each switch: ticks until it goes off
    crates: list[CrateState]
    spring: Literal["none", "latched", "pushing", "spent"] = "none"
    off_graph_ticks: int = 0
    prompt: int = 0
    winch: Player | None = None  # takes the empty seat of an uneven tug of war
    winner: int = 0  # in a tug of war: 1 for the left team, 2 for the right
    first_push: FirstPush | None = None
    dock_errors: list[float] = field(default_factory=list)  # meters from the center of each dock reached
    top_speed: float = 0.0
    impacts: int = 0

    @property
    def pullers(self) -> list[Player]:
        """Everyone who can give a force."""
        return self.players if self.winch is None else [*self.players, self.winch]
