"""One cart on a straight track. `x` is measured along the track, and right is positive.

    m·a = F − m·g·sin θ + f + C        N = m·g·cos θ

F is the applied force, θ the slope under the cart's center, C the push of a bumper, or of a ramp's foot on a cart
that rests exactly there. Friction f is μk·N against the motion while the cart slides; at rest it cancels the other
forces, up to μs·N.

Every force is constant until something happens: the cart stops, meets a bumper or reaches another surface. So a tick is
cut at those instants into segments of constant acceleration, which the world steps exactly. An impact takes no time,
and its impulse counts in the tick's mean force. The code treats left and right alike, so mirrored runs negate exactly.
"""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from crewcart.core.channels import CONTACT, IMPACT, MIXED
from crewcart.core.forces import GROUND, Force, Source
from crewcart.core.numbers import ZERO_FORCE
from crewcart.core.translation import tr_later, tr_later_in
from crewcart.core.world import GRAVITY, TICK, Load, World
from crewcart.yard.track import Surface, Track

if TYPE_CHECKING:
    import pymunk

INSTANT = 1e-11  # s: rounding alone separates two moments this close
STILL = 1e-9  # m/s: meeting a bumper more slowly than this is no impact
_MAX_SEGMENTS = 64


@dataclass(slots=True)
class Cart:
    x: float
    v: float
    mass: float


class Balance(NamedTuple):
    """The forces on a cart at one instant, in newtons along the track (but for `normal`)."""

    applied: float
    gravity: float
    friction: float
    contact: float
    net: float
    normal: float
    surface: Surface


class Segment(NamedTuple):
    """Part of a tick with constant forces, during which the cart does not turn around."""

    start: float  # seconds into the tick
    seconds: float
    x: float
    v: float
    a: float
    end_x: float
    end_v: float  # before any impact
    balance: Balance


class Impact(NamedTuple):
    after: float  # seconds into the tick
    velocity: float  # with which the cart arrived, relative to what it hit


@dataclass(slots=True)
class TickMotion:
    """What one tick did to a cart."""

    segments: list[Segment] = field(default_factory=list)
    impacts: list[Impact] = field(default_factory=list)
    contact_impulse: float = 0.0  # N·s given at an instant by a bumper or a crate
    link_impulse: float = 0.0  # and by the other cart

    @property
    def mean(self) -> Balance:
        """Each force averaged over the tick, with the impulses of impacts."""
        segments = self.segments
        mean = segments[0].balance
        if len(segments) > 1:
            seconds = sum(segment.seconds for segment in segments)
            applied, gravity, friction, contact, net, normal = (
                sum(getattr(segment.balance, name) * segment.seconds for segment in segments) / seconds
                for name in Balance._fields[:-1]
            )
            mean = Balance(applied, gravity, friction, contact, net, normal, segments[-1].balance.surface)
        if not self.contact_impulse and not self.link_impulse:
            return mean
        contact, link = self.contact_impulse / TICK, self.link_impulse / TICK
        return mean._replace(applied=mean.applied + link, contact=mean.contact + contact, net=mean.net + contact + link)

    @property
    def flag(self) -> str:
        if self.impacts:
            return IMPACT
        first = self.segments[0].balance
        for segment in self.segments[1:]:
            if any(abs(now - then) >= ZERO_FORCE for now, then in zip(segment.balance[:-1], first[:-1], strict=True)):
                return MIXED
        return CONTACT if first.contact else ""

    @property
    def stops(self) -> list[tuple[float, float]]:
        """The (seconds into the tick, position) of each instant at which the forces brought the velocity to zero."""
        return [
            (segment.start + segment.seconds, segment.end_x)
            for segment in self.segments
            if segment.v and not segment.end_v
        ]

    def crossings(self, x: float) -> list[float]:
        """The seconds into the tick at which the center passed `x`, either way."""
        return [
            segment.start + min(segment.seconds, time_to_cover(x - segment.x, segment.v, segment.a))
            for segment in self.segments
            if (segment.x < x) != (segment.end_x < x)
        ]


def time_to_cover(distance: float, v: float, a: float) -> float:
    """When v·t + a·t²/2 first equals `distance`; infinite if it never does.

    >>> time_to_cover(2, 0, 1), time_to_cover(-6, -2, 0), time_to_cover(3, 2, -1)
    (2.0, 3.0, inf)
    """
    if not distance:
        return 0.0
    if distance < 0:
        distance, v, a = -distance, -v, -a
    if distance == math.inf or (square := v * v + 2 * a * distance) < 0:
        return math.inf
    speeds = v + math.sqrt(square)
    return 2 * distance / speeds if speeds > 0 else math.inf


def balance_on(track: Track, cart: Cart, applied: float) -> Balance:
    weight = cart.mass * GRAVITY
    if cart.v:
        return _sliding(track.surface(cart.x, cart.v), weight, applied, cart.v)
    held = []
    for heading in (1, -1) if applied >= 0 else (-1, 1):  # on an edge, each way has its own surface
        surface = track.surface(cart.x, heading)
        gravity, normal = 0.0 - weight * surface.sin, weight * surface.cos
        drive = applied + gravity
        if abs(drive) <= surface.mu_s * normal * (1 + 1e-12):  # rounding must not break a tie at the limit
            held.append(Balance(applied, gravity, 0.0 - drive, 0.0, 0.0, normal, surface))
        elif drive * heading > 0 and cart.x != track.bumpers[heading > 0]:
            return _sliding(surface, weight, applied, heading)
        else:
            held.append(Balance(applied, gravity, 0.0, -drive, 0.0, normal, surface))
    return min(held, key=lambda balance: abs(balance.contact))


def _sliding(surface: Surface, weight: float, applied: float, heading: float) -> Balance:
    gravity, normal = 0.0 - weight * surface.sin, weight * surface.cos
    friction = 0.0 - math.copysign(surface.mu_k * normal, heading)
    return Balance(applied, gravity, friction, 0.0, applied + gravity + friction, normal, surface)


def track_forces(balance: Balance, *, at_bumper: bool = False) -> tuple[Force, ...]:
    """What the Earth and the track do to the cart, for its force diagram."""
    forces = [
        Force(tr_later("Weight"), "weight", balance.gravity, -balance.normal),
        Force(tr_later_in("force", "Normal"), "normal", y=balance.normal),
    ]
    if balance.surface.mu_s or balance.friction:
        forces.append(Force(tr_later("Friction"), "friction", balance.friction))
    if balance.contact:
        label, source = (
            (tr_later("Bumper"), Source("bumper", tr_later("The bumper")))
            if at_bumper
            else (tr_later("Foot of the ramp"), GROUND)
        )
        forces.append(Force(label, "contact", balance.contact, source=source))
    return tuple(forces)


class Rail:
    """Steps carts along a track. It remembers nothing, so a cart's plain data is the whole state."""

    def __init__(self, track: Track) -> None:
        self.track = track
        self._mass = 1.0

    @cached_property
    def _world(self) -> World:
        return World()

    @cached_property
    def _body(self) -> "pymunk.Body":
        return self._world.add_body(1.0)

    def balance(self, cart: Cart, applied: float) -> Balance:
        return balance_on(self.track, cart, applied)

    def advance(self, cart: Cart, applied: float, seconds: float = TICK, start: float = 0.0) -> TickMotion:
        """Move the cart for `seconds`, from `start` seconds into the tick."""
        motion = TickMotion()
        elapsed = 0.0
        while True:
            balance = balance_on(self.track, cart, applied)
            x, v, a = cart.x, cart.v, balance.net / cart.mass
            remaining = seconds - elapsed
            if not v and not a:
                motion.segments.append(Segment(start + elapsed, remaining, x, v, a, x, v, balance))
                return motion
            mark = self.track.next_mark(x, v or a)
            to_mark = time_to_cover(mark - x, v, a)
            to_stop = -v / a if v * a < 0 else math.inf
            span = min(to_mark, to_stop)
            if last := span >= remaining - INSTANT:
                span = remaining
            self.integrate(cart, balance.net, span)
            if to_stop <= span + INSTANT:
                cart.v = 0.0
            if to_mark <= span + INSTANT or (cart.x - mark) * (v or a) > 0:
                cart.x = mark
            motion.segments.append(Segment(start + elapsed, span, x, v, a, cart.x, cart.v, balance))
            elapsed += span
            at_bumper = cart.x == mark and mark in self.track.bumpers
            if at_bumper and abs(cart.v) > STILL:
                motion.impacts.append(Impact(start + elapsed, cart.v))
            # A cart that rocks in a dip, ever faster and ever less, stops there: that is the limit of the series.
            if at_bumper or (cart.x == mark and len(motion.segments) > _MAX_SEGMENTS):
                motion.contact_impulse -= cart.mass * cart.v
                cart.v = 0.0
            if last:
                return motion

    def integrate(self, cart: Cart, net: float, seconds: float) -> None:
        """Move the cart under a constant net force, on the world."""
        body = self._body
        if cart.mass != self._mass:
            body.mass = self._mass = cart.mass
        body.position = (0.0, 0.0)
        body.velocity = (cart.v, 0.0)
        self._world.advance((Load(body, net),), seconds)
        cart.x += body.position.x
        cart.v = body.velocity.x
