"""The parts that a cart level is built from: the `layout` table of its file. Meters, seconds, newtons, kilograms.

`x`, `start` and `end` are positions along the track. Heights are above the track's lowest point.
"""

from typing import Annotated, Literal

from msgspec import Meta

from crewcart.core.translation import tr_later
from crewcart.yard.parts import Gallery, Height, Ladder, Part, Sign, Table, Tunnel, Words, X

Seconds = Annotated[float, Meta(ge=0, le=600)]
Period = Annotated[float, Meta(ge=0.1, le=600)]
Mass = Annotated[float, Meta(ge=0.5, le=500)]  # for each player
Mu = Annotated[float, Meta(ge=0, le=2)]
Name = Annotated[str, Meta(max_length=20)]
Amount = Annotated[float, Meta(gt=0, le=10_000)]
Newtons = Annotated[float, Meta(ge=-10, le=10)]
Speed = Annotated[float, Meta(ge=-20, le=20)]
Few = Meta(max_length=12)
Many = Meta(max_length=40)

COUPLED_GAP = 2.4  # between the centers of two carts that touch
APRON = 4.0  # how far past a bumper the crew can walk


class CartStart(Table, frozen=True):
    x: X
    mass: Mass = 5.0
    name: Annotated[str, Meta(min_length=1, max_length=20)] = str(tr_later("Cart"))


class Dock(Part, frozen=True):
    """A cart visits its docks in order. At a `turn` it need only reach zero velocity, under any force."""

    x: X
    cart: Annotated[int, Meta(ge=1, le=2)] = 1
    half_width: Annotated[float, Meta(ge=0.01, le=10)] = 0.25
    max_speed: Annotated[float, Meta(ge=0.01, le=10)] = 0.05
    hold: Period = 1.0
    turn: bool = False


class Gate(Part, frozen=True):
    """A beam: open for `open_for` seconds from `opens_at` in every `cycle`, or else while its `switch` is on."""

    x: X
    cycle: Period = 20.0
    open_for: Period = 12.0
    opens_at: Seconds = 0.0
    switch: Name = ""


class Switch(Part, frozen=True):
    """A lever is pulled with the grip key, a plate is stood on. Either stays on for `stays` seconds afterward."""

    name: Annotated[str, Meta(min_length=1, max_length=20)]
    x: X
    y: Height = 0.0
    kind: Literal["lever", "plate"] = "lever"
    stays: Period = 1.0


class Crate(Part, frozen=True):
    """Hangs with its underside at `y`, and falls straight down: when its `switch` goes on, or else onto the cart."""

    x: X
    y: Height = 2.2
    mass: Mass = 2.5
    switch: Name = ""


class Rough(Part, frozen=True):
    start: X
    end: X
    mu_s: Mu
    mu_k: Mu


class Ramp(Part, frozen=True):
    start: X
    end: X
    slope: Annotated[float, Meta(ge=-15, le=15)]  # degrees, positive rising to the right


class Spring(Table, frozen=True):
    """A gas spring between two latched carts. Once released it pushes steadily through its stroke, then drops away."""

    switch: Name
    force: Annotated[float, Meta(ge=11, le=200)] = 20.0  # for each player: more than they can hold it shut with
    stroke: Annotated[float, Meta(ge=0.1, le=3)] = 0.8


class Graph(Table, frozen=True):
    """A velocity graph to follow. The run is lost after `patience` seconds in all outside the band around it."""

    points: Annotated[tuple[tuple[Seconds, Speed], ...], Meta(min_length=2, max_length=40)]
    band: Annotated[float, Meta(ge=0.05, le=5)] = 0.5
    patience: Period = 3.0


class Tug(Table, frozen=True):
    """A tug of war: odd seats pull toward the `left` line, even seats toward the `right` one."""

    left: X
    right: X
    budget: Amount = 20.0  # N·s of effort that a player can store
    recovery: Amount = 4.0  # N·s regained in each second spent Off
    seconds: Period = 45.0


class Prompt(Table, frozen=True):
    """Shown until the crew has done what it waits for. {left}, {grip} and the like stand for the players' keys."""

    text: Words
    until: Literal["walk", "jump", "climb", "grip", "move", "force", "push", "off", "near", "pull", "slow", "delivered"]


class Medals(Table, frozen=True):
    """The most that earns gold, then silver. Any delivery without a crash earns bronze."""

    time: tuple[Amount, Amount] = (20.0, 40.0)
    precision: tuple[Amount, Amount] = (0.08, 0.16)  # from the dock's center
    impulse: tuple[Amount, Amount] = (25.0, 45.0)  # N·s for each player


class Layout(Table, frozen=True):
    carts: Annotated[tuple[CartStart, ...], Meta(min_length=1, max_length=2)]
    bumpers: tuple[X, X]
    backdrop: Literal["harbor", "canyon", "night"] = "harbor"
    options: Annotated[tuple[Literal["cargo", "direction", "gate"], ...], Meta(max_length=3)] = (
        "cargo",
        "direction",
        "gate",
    )
    strengths: Annotated[tuple[Annotated[float, Meta(ge=0.1, le=10)], ...], Meta(min_length=1, max_length=6)] = (
        5.0,
        10.0,
        1.0,
        2.0,
    )
    docks: Annotated[tuple[Dock, ...], Few] = ()
    gates: Annotated[tuple[Gate, ...], Few] = ()
    galleries: Annotated[tuple[Gallery, ...], Many] = ()
    ladders: Annotated[tuple[Ladder, ...], Many] = ()
    signs: Annotated[tuple[Sign, ...], Many] = ()
    tunnels: Annotated[tuple[Tunnel, ...], Few] = ()
    switches: Annotated[tuple[Switch, ...], Few] = ()
    crates: Annotated[tuple[Crate, ...], Few] = ()
    rough: Annotated[tuple[Rough, ...], Few] = ()
    ramps: Annotated[tuple[Ramp, ...], Few] = ()
    prompts: Annotated[tuple[Prompt, ...], Few] = ()
    spring: Spring | None = None
    graph: Graph | None = None
    tug: Tug | None = None
    medals: Medals = Medals()
    worked: Annotated[tuple[tuple[Seconds, Newtons], ...], Many] = ()  # (time, each player's force)

    @property
    def extent(self) -> tuple[float, float]:
        """As far as the crew can go."""
        return self.bumpers[0] - APRON, self.bumpers[1] + APRON
