"""How the crew walk, jump and climb. They are plain data moved by segment queries, so they never shove the cart.

This is cartoon movement, tuned for feel. None of it is measured, and none of it reaches the cart.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, Protocol

from crewcart.core.world import TICK, ticks_in
from crewcart.yard.parts import CART_HALF_LENGTH, CART_HEIGHT, CREW_HALF_WIDTH, Gallery, Ladder, Tunnel
from crewcart.yard.track import Track

Pose = Literal["stand", "walk", "jump", "fall", "climb", "hang", "hold", "push", "pull", "cheer"]
WALK_SPEED = 5.5
CLIMB_SPEED = 4.0
JUMP_HEIGHT = 2.1
LADDER_REACH = 0.6
CART_CLEARANCE = CART_HALF_LENGTH + CREW_HALF_WIDTH
_MAX_FALL_SPEED = 18.0
_LIFT_SPEED = 10.0
_STEP = 0.2  # a ledge this much above or below the feet is stepped onto
_GAP = 1e-6
_JUMP_BUFFER = ticks_in(0.12)
_EDGE_GRACE = ticks_in(0.1)
_TAP_TICKS = ticks_in(0.2)
_GALLERIES, _ROOFS, _WALLS = 1, 2, 4
Point = tuple[float, float]
Footing = Literal["ground", "gallery", "walkway", "roof", "cart", "ladder", "air"]


@dataclass(slots=True)
class Walker:
    seat: int
    x: float
    y: float  # of the feet
    facing: int
    vx: float = 0.0  # their own walking, on top of `carried`
    vy: float = 0.0
    carried: float = 0.0  # the velocity of the cart they stand on, or last jumped from
    footing: Footing = "ground"
    held: set[str] = field(default_factory=set)
    pressed: set[str] = field(default_factory=set)  # since the last step, so that no tap is lost
    jump_wish: int = 0  # ticks for which a jump pressed in the air is remembered
    grace: int = 0  # ticks for which a jump still works after leaving an edge
    dropping: int = 0  # ticks for which galleries let them through


class Gait(NamedTuple):
    """Speeds in m/s, accelerations in m/s²."""

    speed: float = WALK_SPEED
    jump_height: float = JUMP_HEIGHT
    ground_acceleration: float = 55.0
    air_acceleration: float = 35.0
    rise_gravity: float = 30.0
    fall_gravity: float = 40.0
    drop_seconds: float = 0.15  # to fall clear of a gallery
    ballistic: bool = False  # in the air with no key held, the velocity is kept
    climbs_on: bool = False  # a climb goes on after its key is let go


class Scenery(Protocol):
    @property
    def galleries(self) -> Sequence[Gallery]: ...
    @property
    def ladders(self) -> Sequence[Ladder]: ...
    @property
    def tunnels(self) -> Sequence[Tunnel]: ...
    @property
    def extent(self) -> tuple[float, float]: ...


class Cart(Protocol):
    """A hand cart, which stands in a walker's way and can be stood on."""

    x: float
    v: float


class _Edge(NamedTuple):
    start: Point
    end: Point
    category: int
    footing: Footing = "ground"


def toward(value: float, target: float, most: float) -> float:
    return target if abs(target - value) <= most else value + math.copysign(most, target - value)


def _any_between(places: Sequence[float], one: float, other: float) -> bool:
    """`places` are sorted. With a margin, so that it never says no where a query would hit."""
    low, high = (one, other) if one < other else (other, one)
    low, high = low - 2 * _GAP, high + 2 * _GAP
    index = bisect_left(places, low)
    return index < len(places) and places[index] <= high


class Terrain:
    """The fixed scenery. Shapes are widened by half a player, so that a player is one point: the feet."""

    def __init__(self, layout: Scenery, track: Track) -> None:
        self.layout = layout
        self.ground = track.height
        self._edges: list[_Edge] = []
        for gallery in layout.galleries:
            start, end = gallery.start - CREW_HALF_WIDTH, gallery.end + CREW_HALF_WIDTH
            self._edges.append(_Edge((start, gallery.y), (end, gallery.y), _GALLERIES, gallery.name))
        for tunnel in layout.tunnels:
            start, end = tunnel.start - CREW_HALF_WIDTH, tunnel.end + CREW_HALF_WIDTH
            self._edges.append(_Edge((start, tunnel.y), (end, tunnel.y), _ROOFS, "roof"))
            self._edges += [_Edge((x, -1.0), (x, tunnel.y - _STEP / 2), _WALLS) for x in (start, end)]
        self._edges += [_Edge((x, -1.0), (x, 1000.0), _WALLS) for x in layout.extent]
        # A query is slow, so none is made unless it crosses a floor's height or a wall's place.
        self._heights = sorted(edge.start[1] for edge in self._edges if edge.category != _WALLS)
        self._walls = sorted(edge.start[0] for edge in self._edges if edge.category == _WALLS)

    @cached_property
    def _first_hit(self) -> Callable[[Point, Point, int], tuple[_Edge, float] | None]:
        """Finds the first edge of those categories between two points, and the x at which it is met."""
        import pymunk  # not before it is needed: a level's first frame is drawn without it

        space = pymunk.Space()
        edges: dict[pymunk.Shape, _Edge] = {}
        for edge in self._edges:
            shape = pymunk.Segment(space.static_body, edge.start, edge.end, 0)
            shape.filter = pymunk.ShapeFilter(categories=edge.category)
            space.add(shape)
            edges[shape] = edge

        def first_hit(start: Point, end: Point, categories: int) -> tuple[_Edge, float] | None:
            hit = space.segment_query_first(start, end, 0, pymunk.ShapeFilter(mask=categories))
            return None if hit is None else (edges[hit.shape], hit.point.x)

        return first_hit

    def floor(self, x: float, high: float, low: float, *, solid_only: bool = False) -> tuple[float, Footing] | None:
        """The highest floor between two heights."""
        ground = self.ground(x)
        if _any_between(self._heights, low, high):
            hit = self._first_hit((x, high), (x, low), _ROOFS if solid_only else _GALLERIES | _ROOFS)
            if hit is not None and hit[0].start[1] > ground:
                return float(hit[0].start[1]), hit[0].footing
        return (ground, "ground") if low <= ground else None

    def slide(self, start: float, end: float, y: float) -> float:
        """How far toward `end` the walls let a player go."""
        if start == end or not _any_between(self._walls, start, end):
            return end
        hit = self._first_hit((start, y), (end + math.copysign(_GAP, end - start), y), _WALLS)
        return end if hit is None else hit[1] - math.copysign(2 * _GAP, end - start)

    def in_tunnel(self, x: float) -> bool:
        return any(t.start - CREW_HALF_WIDTH <= x <= t.end + CREW_HALF_WIDTH for t in self.layout.tunnels)

    def ladder(self, player: Walker, way: int) -> Ladder | None:
        """A ladder within reach that goes on upward (+1) or downward (−1); with 0, either."""
        for ladder in self.layout.ladders:
            within = abs(player.x - ladder.x) <= LADDER_REACH and ladder.bottom - _STEP <= player.y <= ladder.top + _GAP
            if within and (way <= 0 or player.y < ladder.top) and (way >= 0 or player.y > ladder.bottom + _STEP):
                return ladder
        return None


def move(player: Walker, terrain: Terrain, carts: Sequence[Cart], gait: Gait) -> None:
    """One tick for a player who grips nothing. The carts have already moved."""
    keys = player.held | player.pressed
    run = ("right" in keys) - ("left" in keys)
    climb = ("up" in keys) - ("down" in keys)
    player.facing = run or player.facing
    if gait.climbs_on and player.footing == "ladder" and not (run or climb):
        climb = (player.vy > 0) - (player.vy < 0)
    if not _climb(player, terrain, run, climb):
        _jump(player, gait)
        _walk(player, terrain, carts, run, gait)
        _fall(player, terrain, carts, gait)
    player.pressed.clear()


def _climb(player: Walker, terrain: Terrain, run: int, climb: int) -> bool:
    """Whether a ladder took this tick."""
    if player.footing == "ladder":
        ladder = terrain.ladder(player, climb) or terrain.ladder(player, 0)
        if ladder is None or (run and not climb):
            player.footing, player.grace = "air", _EDGE_GRACE
            return False
        player.jump_wish = max(0, player.jump_wish - 1)
    else:
        # Running past with a key still held from a jump must not snag on a ladder.
        meant = not run or not player.pressed.isdisjoint(("up", "down"))
        ladder = terrain.ladder(player, climb) if climb and meant else None
        if ladder is None:
            return False
        # Up that is only tapped on the run was meant as a jump, and becomes one when it is let go.
        player.jump_wish = _TAP_TICKS if run and climb > 0 else 0
    player.footing = "ladder"
    player.vx = player.carried = 0.0
    player.vy = climb * CLIMB_SPEED
    player.x = toward(player.x, ladder.x, WALK_SPEED * TICK)
    player.y = min(ladder.top, max(ladder.bottom, player.y + player.vy * TICK))
    if player.y == (ladder.top if climb > 0 else ladder.bottom) and climb:
        player.vy = 0.0
        if floor := terrain.floor(player.x, player.y + _STEP, player.y - _STEP):
            player.y, player.footing = floor
    return True


def _jump(player: Walker, gait: Gait) -> None:
    player.jump_wish = _JUMP_BUFFER if "up" in player.pressed else max(0, player.jump_wish - 1)
    player.grace = _EDGE_GRACE if player.footing != "air" else max(0, player.grace - 1)
    player.dropping = max(0, player.dropping - 1)
    if player.jump_wish and player.grace:
        player.vy, player.footing = math.sqrt(2 * gait.rise_gravity * gait.jump_height), "air"
        player.jump_wish = player.grace = 0
    elif "down" in player.pressed and player.footing in ("gallery", "walkway"):
        player.footing, player.dropping, player.grace = "air", ticks_in(gait.drop_seconds), 0


def _walk(player: Walker, terrain: Terrain, carts: Sequence[Cart], run: int, gait: Gait) -> None:
    acceleration = gait.air_acceleration if player.footing == "air" else gait.ground_acceleration
    if run or not (gait.ballistic and player.footing == "air"):
        player.vx = toward(player.vx, run * gait.speed, acceleration * TICK)
    wanted = player.x + (player.vx + player.carried) * TICK
    x = terrain.slide(player.x, wanted, player.y)
    if x != wanted:
        player.vx = player.carried = 0.0
    for cart in carts:
        beside = player.y < terrain.ground(cart.x) + CART_HEIGHT - _STEP
        if beside and abs(x - cart.x) < CART_CLEARANCE <= abs(player.x - cart.x) + _GAP:
            x = cart.x + math.copysign(CART_CLEARANCE, player.x - cart.x)
    player.x = x


def _fall(player: Walker, terrain: Terrain, carts: Sequence[Cart], gait: Gait) -> None:
    standing = player.footing != "air"
    gravity = gait.rise_gravity if player.vy > 0 else gait.fall_gravity
    player.vy = max(-_MAX_FALL_SPEED, player.vy - gravity * TICK)
    high, y = player.y + _STEP, player.y + player.vy * TICK
    low = y - _STEP if standing else y
    if player.vy > 0:
        player.y = max(y, terrain.ground(player.x))
        return
    floor = terrain.floor(player.x, high, low, solid_only=player.dropping > 0)
    for cart in carts:
        top = terrain.ground(cart.x) + CART_HEIGHT
        if abs(player.x - cart.x) < CART_CLEARANCE - 2 * _GAP and low <= top and (floor is None or floor[0] <= top):
            # Standing on the cart, or in its way and being lifted onto it.
            player.y = min(top, player.y + _LIFT_SPEED * TICK)
            player.vy, player.carried, player.footing = 0.0, cart.v, "cart"
            return
    if floor is None:
        player.y, player.footing = y, "air"
    else:
        player.y, player.footing = floor
        player.vy = player.carried = 0.0
