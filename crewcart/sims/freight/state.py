"""Everything that changes during a route, as plain data. Positions are in the world's frame, with y up."""

import math
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from crewcart.core.world import TICK_RATE
from crewcart.sims.freight.cargo import DECK, HOOK_HEIGHT, ROPE, WHEEL_RADIUS
from crewcart.sims.freight.course import Course
from crewcart.yard.walking import Walker

# Bodies have numbers: the cart, then the items from 1, then the players. What cannot move is below 0.
CART, GROUND, BUMPER, BARRIER, BEAM, SHELF = 0, -1, -2, -3, -4, -5
_PRESSED = 1e-6  # m: bodies that only just touch would have no contact in the first tick, and fall

Place = Literal["aboard", "waiting", "stowed", "carried", "flying", "down", "broken"]
Job = Literal["free", "handle", "post", "brace", "tumble"]
PullKind = Literal["push", "applied", "brake", "rolling", "rope", "brace", "hands", "legs"]
Cause = Literal["slid", "crashed", "tipped", "rolled", "struck", "swung", "smashed", "dropped", "flew"]
# Two bodies; the force on the first (x, y); the normal from the first to the second (x, y); where they touch (x, y).
Contact = tuple[int, int, float, float, float, float, float, float]


class Pull(NamedTuple):
    """A force that is no contact, through a body's center, in newtons."""

    body: int
    kind: PullKind
    x: float
    y: float
    seat: int = 0


@dataclass(slots=True)
class Rigid:
    x: float  # of the center of mass
    y: float
    angle: float = 0.0  # radians, counterclockwise
    vx: float = 0.0
    vy: float = 0.0
    spin: float = 0.0
    vx_before: float = 0.0  # a tick ago
    vy_before: float = 0.0

    @property
    def acceleration(self) -> tuple[float, float]:
        return (self.vx - self.vx_before) * TICK_RATE, (self.vy - self.vy_before) * TICK_RATE


@dataclass(slots=True)
class Cart(Rigid):
    brake: int = 1  # its notch; 0 is off

    @property
    def v(self) -> float:
        """Along the track."""
        return self.vx * math.cos(self.angle) + self.vy * math.sin(self.angle)

    def to_world(self, along: float, above: float) -> tuple[float, float]:
        """A point given from the middle of the bed's top."""
        cos, sin, up = math.cos(self.angle), math.sin(self.angle), above + DECK
        return self.x + along * cos - up * sin, self.y + along * sin + up * cos

    def to_bed(self, x: float, y: float) -> tuple[float, float]:
        cos, sin, dx, dy = math.cos(self.angle), math.sin(self.angle), x - self.x, y - self.y
        return dx * cos + dy * sin, dy * cos - dx * sin - DECK


@dataclass(slots=True)
class Mishap:
    """Something that went wrong, at the tick whose force diagram shows why."""

    cause: Cause
    body: int
    tick: int
    needed: float  # the two numbers of its sentence: what it would have taken, or the limit
    had: float  # and what there was
    cost: int = 0


@dataclass(slots=True)
class Item(Rigid):
    place: Place = "aboard"
    holder: int = 0  # the seat that carries it, or that last threw it
    hook: float | None = None  # where along the bed it hangs
    aim: float | None = None  # in flight: the place along the bed that it is meant for
    since: int = 0  # the tick at which it came to this place
    heading: int = 1  # the way an animal faces
    pace: float = 0.0  # an animal's walking speed on the bed
    falls: int = 0
    slipping: Mishap | None = None  # why it is moving on the bed, if it is


@dataclass(slots=True)
class Tally:
    """What a player has done, for their title."""

    impulse: float = 0.0  # N·s of pushing
    loaded: int = 0
    throws: int = 0
    catches: int = 0
    brace_ticks: int = 0
    post_ticks: int = 0
    tumbles: int = 0
    strays: int = 0
    spills: int = 0  # items that fell while they pushed or braked
    idle_ticks: int = 0  # since they last had a job
    longest_idle: int = 0


@dataclass(slots=True)
class Player(Walker):
    job: Job = "free"
    side: int = 0  # at a handle: −1 at the rear, +1 at the front
    force: float = 0.0  # at a handle, along the track
    target: int = 0  # the index of the post that they hold, or of the item that they brace
    anchor: float = 0.0  # where along the bed they keep the braced item
    item: int | None = None  # the index of the one that they carry
    pace: float = 0.0  # a rider's walking speed on the bed
    ticks: int = 0  # left of a tumble, or since their last choice at a handle
    leaping: bool = False  # in the air by a jump, which lands on the bed; any other fall passes in front of it
    astray: int = 0  # ticks
    vx_before: float = 0.0
    vy_before: float = 0.0
    tally: Tally = field(default_factory=Tally)

    @property
    def riding(self) -> bool:
        return self.footing == "cart"

    @property
    def velocity(self) -> tuple[float, float]:
        return self.vx + self.carried, self.vy

    @property
    def acceleration(self) -> tuple[float, float]:
        return (self.vx + self.carried - self.vx_before) * TICK_RATE, (self.vy - self.vy_before) * TICK_RATE


@dataclass(slots=True)
class MachineState:
    progress: float = 0.0  # from shut to open, or from the pit's floor to its rim: 0 to 1
    ticks: int = 0  # for which a barrier stays open, or until the chutes drop
    waited: int = 0  # ticks that the cart has stood before a barrier
    done: bool = False  # passed, hoisted or dropped, for good


@dataclass(slots=True)
class State:
    cart: Cart
    items: list[Item]
    players: list[Player]
    machines: list[MachineState]
    contacts: list[Contact] = field(default_factory=list)  # the last tick's, from the solver's impulses
    pulls: list[Pull] = field(default_factory=list)  # the last tick's other forces, but for weight
    solved: list[int] = field(default_factory=list)  # the bodies that the solver moved in the last tick
    mishap: Mishap | None = None  # the costliest so far
    checkpoints: list[int] = field(default_factory=list)  # their ticks
    next_checkpoint: int = 0
    docked: int = 0  # ticks at rest on the dock
    settled: int = 0  # of those, the ticks since anyone was fetching
    helped: bool = False  # the yardman had to open a barrier
    crashes: int = 0
    crashed: bool = False  # in the last tick

    def body_of(self, player: Player) -> int:
        return len(self.items) + player.seat

    def holder_of(self, job: Job, target: int) -> Player | None:
        """Who holds that post or braces that item."""
        return next((player for player in self.players if player.job == job and player.target == target), None)

    def at_handle(self, side: int) -> Player | None:
        return next((player for player in self.players if player.job == "handle" and player.side == side), None)


def opening_state(course: Course) -> State:
    ground = course.track.height(course.start)
    cart = Cart(course.start, ground + WHEEL_RADIUS - _PRESSED)
    items = []
    for cargo, place, x, y in course.pieces:
        if place != "aboard":
            items.append(Item(x, y + cargo.height / 2, place=place))
        elif cargo.hangs:
            items.append(Item(*cart.to_world(x, HOOK_HEIGHT - ROPE), hook=x))
        else:
            items.append(Item(*cart.to_world(x, y + cargo.height / 2 - _PRESSED * (1 + y))))
    reach = course.half_length + 0.6
    places = ((-reach, 1), (reach, -1), (-reach - 1.1, 1), (reach + 1.1, -1))[: course.crew]
    players = [Player(seat, cart.x + x, ground, facing) for seat, (x, facing) in enumerate(places, 1)]
    return State(cart, items, players, [MachineState() for _ in course.machines])
