"""A route laid out in meters for one crew. Nothing here changes during a run."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from crewcart.core.errors import InputError
from crewcart.core.translation import tr
from crewcart.sims.freight import route as parts
from crewcart.sims.freight.cargo import (
    BED_HALF_LENGTH,
    BED_HEIGHT,
    CART_MASS,
    COLUMNS,
    HOOKS,
    KINDS,
    TALLEST_PILE,
    Cargo,
    Kind,
)
from crewcart.yard.parts import Gallery, Ladder, Sign, Tunnel
from crewcart.yard.track import Surface, Track

START = 7.0  # the cart's center
UPSTAIRS = 3.4  # every gallery's height above its ground
BEAM_CLEARANCE = 0.95  # above the bed
BEAM_HALF_WIDTH = 0.25
BEAM_HEIGHT = 1.2
GATE_HEIGHT = 7.0
DOCK_HALF_WIDTH = 1.5
PIT_DEPTH = 1.6
CHUTE_HEIGHT = 3.2  # above the gallery
ROLLING = 0.01  # the wheels' resistance, as a share of the weight on them
MUD_ROLLING = 0.07
MAX_ITEMS = 16
_APRON = 3.0
_EASING = 3.0  # a ramp starts and ends with this length at half its slope
_PACE = 1.7  # m/s that the clock allows for
_SECONDS_PER_ITEM = 9.0


class Piece(NamedTuple):
    """An item, and where it starts. On the bed, `x` and `y` are from the middle of the bed's top."""

    cargo: Cargo
    place: Literal["aboard", "waiting", "stowed"]
    x: float
    y: float  # of its underside


class Strip(NamedTuple):
    kind: Literal["mud", "ice"]
    start: float
    end: float


class Beam(NamedTuple):
    x: float
    y: float  # of its underside


class Post(NamedTuple):
    """Something that a player holds to work a machine."""

    kind: Literal["lever", "chain", "rope"]
    x: float
    y: float
    machine: int


class Machine(NamedTuple):
    kind: Literal["gate", "timed-gate", "drawbridge", "hoist", "chutes"]
    x: float  # of the barrier, the pit, or the middle of the chutes
    y: float  # of the ground there
    wait_at: float  # a good place for the cart meanwhile
    posts: tuple[int, ...] = ()
    items: tuple[int, ...] = ()
    seconds: float = 0.0  # how long a barrier stays open when let go, or a timed gate's cycle
    span: float = 0.0  # of a drawbridge's moat, from `x`

    @property
    def is_barrier(self) -> bool:
        return self.kind not in ("hoist", "chutes")

    @property
    def needs_everyone(self) -> bool:
        return self.kind in ("drawbridge", "hoist", "chutes")


@dataclass
class Course:
    crew: int
    backdrop: parts.Yard = "harbor"
    pieces: list[Piece] = field(default_factory=list)
    galleries: list[Gallery] = field(default_factory=list)
    ladders: list[Ladder] = field(default_factory=list)
    tunnels: tuple[Tunnel, ...] = ()
    signs: list[Sign] = field(default_factory=list)
    strips: list[Strip] = field(default_factory=list)
    beams: list[Beam] = field(default_factory=list)
    posts: list[Post] = field(default_factory=list)
    machines: list[Machine] = field(default_factory=list)
    checkpoints: list[float] = field(default_factory=list)
    track: Track = field(default_factory=Track)
    bumpers: tuple[float, float] = (-math.inf, math.inf)  # their faces
    start: float = START
    dock: float = math.inf
    seconds: float = 0.0  # on the clock at the start
    cart_mass: float = CART_MASS
    half_length: float = BED_HALF_LENGTH
    rolling: float = ROLLING

    @property
    def extent(self) -> tuple[float, float]:
        """As far as anyone or anything can go."""
        return self.bumpers[0] - _APRON, self.bumpers[1] + 3 * _APRON

    @cached_property
    def cargo(self) -> list[Cargo]:
        return [piece.cargo for piece in self.pieces]

    @cached_property
    def value(self) -> int:
        return sum(cargo.value for cargo in self.cargo)

    def strip_at(self, x: float) -> str:
        for kind, start, end in self.strips:
            if start <= x <= end:
                return kind
        return ""


def lay_out(route: parts.Route, crew: int) -> Course:
    """Raises InputError for a load that cannot stand."""
    surveyor = _Surveyor(route, crew)
    for stretch in route.stretches:
        surveyor.add(stretch)
    course = surveyor.finish(route.time)
    if not 1 <= len(course.pieces) <= MAX_ITEMS:
        raise InputError(
            tr(
                "the route has {count} items for a crew of {crew}: it takes 1 to {most}",
                count=len(course.pieces),
                crew=crew,
                most=MAX_ITEMS,
            )
        )
    if sum(cargo.hangs for cargo in course.cargo) > len(HOOKS):
        raise InputError(tr("the route has too many lanterns: the cart has {count} hooks", count=len(HOOKS)))
    if course.beams and any(cargo.hangs for cargo in course.cargo):
        raise InputError(tr("a route cannot have both a lantern and a low beam: the lantern's mast would not pass"))
    return course


def _starting_load(route: parts.Route, crew: int) -> list[Piece]:
    piles: list[list[Cargo]] = [[] for _ in COLUMNS]
    hung = [KINDS[kind] for kinds in (*route.load, route.extra[: crew - 1]) for kind in kinds if KINDS[kind].hangs]

    def has_room(pile: list[Cargo], cargo: Cargo) -> bool:
        return (not pile or pile[-1].stackable) and sum(each.height for each in (*pile, cargo)) <= TALLEST_PILE

    for number, (pile, kinds) in enumerate(zip(piles, route.load, strict=False)):
        for cargo in (KINDS[kind] for kind in kinds if not KINDS[kind].hangs):
            if not has_room(pile, cargo):
                # Translators: {kind} is a word from the user's file, such as "crate". Keep layout.load as it is.
                problem = tr(
                    'layout.load[{number}]: "{kind}" cannot stand on top of that pile', number=number, kind=cargo.name
                )
                raise InputError(problem)
            pile.append(cargo)
    for cargo in (KINDS[kind] for kind in route.extra[: crew - 1] if not KINDS[kind].hangs):
        open_piles = [pile for pile in piles if pile and has_room(pile, cargo)] or [pile for pile in piles if not pile]
        if not open_piles:
            raise InputError(tr('layout.extra: the bed has no room for "{kind}"', kind=cargo.name))
        min(open_piles, key=len).append(cargo)
    pieces = [
        Piece(cargo, "aboard", x, sum(below.height for below in pile[:layer]))
        for x, pile in zip(COLUMNS, piles, strict=True)
        for layer, cargo in enumerate(pile)
    ]
    return pieces + [Piece(cargo, "aboard", HOOKS[number % len(HOOKS)], 0.0) for number, cargo in enumerate(hung)]


class _Surveyor:
    """Walks along the route, and leaves each stretch's parts behind. Heights are from the start until `finish`."""

    def __init__(self, route: parts.Route, crew: int) -> None:
        self.course = Course(crew, route.backdrop, _starting_load(route, crew))
        self.x = START + 3
        self.slopes: list[tuple[float, float]] = [(0.0, 0.0)]  # where each begins, and its degrees
        self.y = -min(0.0, *_heights(route))
        self.allowed = 0.0  # seconds, beyond those for the distance

    def add(self, stretch: parts.AnyStretch) -> None:
        course, x = self.course, self.x
        if stretch.sign:
            course.signs.append(Sign(x + 1, stretch.sign, self.y))
        match stretch:
            case parts.Straight(length=length):
                self.x += length
                return
            case parts.Goods():
                self._goods(stretch)
            case parts.Ramp(slope=slope, length=length):
                self.slopes += [(x + 2, slope / 2), (x + 2 + _EASING, slope)]
                self.slopes += [(x + 2 + length - _EASING, slope / 2), (x + 2 + length, 0.0)]
                self.x, self.y = x + length + 6, self.y + _rise(stretch)
            case parts.Mud(length=length):
                course.strips.append(Strip("mud", x + 2, x + 2 + length))
                self.x += length + 4
            case parts.Ice(length=length):
                course.strips.append(Strip("ice", x + 6, x + 6 + length))
                self.x += length + 14
            case parts.LowBeam():
                course.beams.append(Beam(x + 12, self.y + BED_HEIGHT + BEAM_CLEARANCE))
                self._gallery(x + 4, x + 20, (x + 4.4, x + 10.5, x + 19.6), "walkway")
                self._pass(24, 30 / course.crew + 12)
            case parts.Gate():
                self._gallery(x + 7, x + 12.5, (x + 7.4,))
                self._machine("gate", x + 14, x + 8.5, "lever", [x + 11], seconds=8.0 if course.crew == 1 else 0.5)
                self._pass(20, 10)
            case parts.TimedGate(cycle=cycle):
                self._machine("timed-gate", x + 12, x + 6.5, "lever", [], seconds=cycle)
                self._pass(17, cycle * 0.75)
            case parts.Drawbridge():
                self._gallery(x + 4, x + 13, (x + 4.4,))
                chains = [x + 12 - 1.6 * number for number in range(course.crew)]
                self._machine("drawbridge", x + 14, x + 8.5, "chain", chains, seconds=8.0, span=5.0)
                self._pass(24, 16)
            case parts.Hoist(item=kind):
                ropes = [x + 13 - 1.4 * number for number in range(course.crew)]
                item = self._stow(kind, x + 15, self.y - PIT_DEPTH)
                self._machine("hoist", x + 15, x + 4.5, "rope", ropes, items=(item,))
                self._pass(21, 20)
            case parts.Chutes():
                self._gallery(x + 4, x + 16, (x + 4.4, x + 15.6))
                places = [x + 10 + 2.6 * (number - (course.crew - 1) / 2) for number in range(course.crew)]
                items = tuple(self._stow("china", place, self.y + UPSTAIRS + CHUTE_HEIGHT) for place in places)
                self._machine("chutes", x + 10, x + 9, "rope", [], items=items)
                self._pass(20, 18)
        course.checkpoints.append(self.x)

    def _pass(self, meters: float, seconds: float) -> None:
        self.x += meters
        self.allowed += seconds

    def _gallery(
        self, start: float, end: float, ladders: tuple[float, ...], name: Literal["gallery", "walkway"] = "gallery"
    ) -> None:
        self.course.galleries.append(Gallery(start, end, self.y + UPSTAIRS, name))
        self.course.ladders += [Ladder(x, self.y + UPSTAIRS, self.y) for x in ladders]

    def _goods(self, goods: parts.Goods) -> None:
        crew, first = self.course.crew, self.x + 5
        kinds = (*goods.items, *goods.extra[: crew - 1])
        y = self.y + UPSTAIRS * goods.shelf
        self.course.pieces += [Piece(KINDS[kind], "waiting", first + 1.6 * n, y) for n, kind in enumerate(kinds)]
        length = 1.6 * (len(goods.items) + len(goods.extra))
        if goods.shelf:
            self._gallery(first - 2, first + length, (first - 1.6,))
        self._pass(length + 9, 4 + _SECONDS_PER_ITEM * math.ceil(len(kinds) / crew))

    def _stow(self, kind: Kind, x: float, y: float) -> int:
        self.course.pieces.append(Piece(KINDS[kind], "stowed", x, y))
        return len(self.course.pieces) - 1

    def _machine(
        self,
        kind: Literal["gate", "timed-gate", "drawbridge", "hoist", "chutes"],
        x: float,
        wait_at: float,
        post: Literal["lever", "chain", "rope"],
        places: list[float],
        *,
        items: tuple[int, ...] = (),
        seconds: float = 0.0,
        span: float = 0.0,
    ) -> None:
        posts, machines = self.course.posts, self.course.machines
        numbers = tuple(range(len(posts), len(posts) + len(places)))
        posts += [Post(post, place, self.y + UPSTAIRS * (post != "rope"), len(machines)) for place in places]
        machines.append(Machine(kind, x, self.y, wait_at, numbers, items, seconds, span))

    def finish(self, time: float | None) -> Course:
        course = self.course
        course.dock = self.x + 7
        course.bumpers = (START - BED_HALF_LENGTH - 2.5, course.dock + BED_HALF_LENGTH + DOCK_HALF_WIDTH - 0.1)
        edges, slopes = zip(*self.slopes, strict=True)
        stops = (course.bumpers[0] + BED_HALF_LENGTH, course.bumpers[1] - BED_HALF_LENGTH)
        course.track = Track((Surface(), *map(Surface, slopes)), edges, stops)
        course.seconds = time or 5 * math.ceil(((course.dock - START) / _PACE + self.allowed + 8) / 5)
        return course


def _rise(ramp: parts.Ramp) -> float:
    return (ramp.length - 2 * _EASING) * Surface(ramp.slope).sin + 2 * _EASING * Surface(ramp.slope / 2).sin


def _heights(route: parts.Route) -> list[float]:
    """At the start and after each ramp. A track measures heights from the lowest of them."""
    heights = [0.0]
    for stretch in route.stretches:
        if isinstance(stretch, parts.Ramp):
            heights.append(heights[-1] + _rise(stretch))
    return heights
