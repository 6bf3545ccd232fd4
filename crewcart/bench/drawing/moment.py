"""One body at one instant, as an exercise: its true forces, and what a pupil may be told about it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from crewcart.bench.drawing.arrows import ITSELF, LARGEST_SIZE, Arrow, ArrowKind, Drawing
from crewcart.core.forces import AIR, CREW, EARTH, GROUND, ForceKind, FreeBody, Source, body_source
from crewcart.core.numbers import ZERO_FORCE, trimmed
from crewcart.core.translation import localized, tr, tr_later

# The kinds of arrow that are a true name for each kind of force. The first is the usual one.
RIGHT_KINDS: dict[ForceKind, tuple[ArrowKind, ...]] = {
    "weight": ("weight",),
    "normal": ("normal", "push"),
    "player": ("push", "normal"),
    "applied": ("push", "tension"),
    "contact": ("push", "normal", "tension"),
    "friction": ("friction",),
    "drive": ("friction", "push"),
    "resistance": ("drag", "friction"),
    "spring": ("tension", "push"),
}
_FAINT = 1e-3  # of the weight: a contact solver's jitter, or the drag at a crawl
_BALANCED, CLEAR = 1e-3, 0.05  # a net force, as a share of the forces that it is the sum of
_AT_REST = 0.005  # m/s
_FEW_BODIES = 4

# By the direction of travel, and then the direction of the acceleration.
_MOTION = {
    (0, 0): tr_later("It is at rest, and stays at rest."),
    (0, 1): tr_later("It is at rest for an instant, and starting to move right."),
    (0, -1): tr_later("It is at rest for an instant, and starting to move left."),
    (1, 0): tr_later("It is moving right at a steady speed."),
    (1, 1): tr_later("It is moving right, and speeding up."),
    (1, -1): tr_later("It is moving right, and slowing down."),
    (-1, 0): tr_later("It is moving left at a steady speed."),
    (-1, 1): tr_later("It is moving left, and slowing down."),
    (-1, -1): tr_later("It is moving left, and speeding up."),
}
_NEARLY_STEADY = {
    0: tr_later("It is at rest, or very nearly."),
    1: tr_later("It is moving right, and its speed is hardly changing."),
    -1: tr_later("It is moving left, and its speed is hardly changing."),
}
_ACROSS = {1: tr_later("It is accelerating upward."), -1: tr_later("It is accelerating downward.")}


def sign(value: float) -> int:
    return (value > 0) - (value < 0)


class TrueForce(NamedTuple):
    kind: ForceKind
    source: Source
    direction: float  # degrees, as an arrow's
    size: float  # newtons, or a stand-in for them
    faint: bool = False  # too small to insist on

    def arrow(self, scale: float = 1.0) -> Arrow:
        return Arrow(RIGHT_KINDS[self.kind][0], self.source.id, self.direction, self.size * scale)


class Trend(NamedTuple):
    """The net force along one axis."""

    net: float  # newtons
    share: float  # of the summed sizes of its parts, from 0 to 1
    clear: bool  # too large to draw as balanced

    @property
    def way(self) -> int:
        return sign(self.net) if self.share > _BALANCED else 0


@dataclass(frozen=True)
class Moment:
    """Pairs are along the ground (right is +), then across it (up is +)."""

    body: FreeBody
    slope: float  # degrees, rising to the right
    forces: tuple[TrueForce, ...]
    velocity: tuple[float, float]
    trends: tuple[Trend, Trend]
    sources: tuple[Source, ...]  # to choose from: more than act, in an order that tells nothing
    elsewhere: tuple[TrueForce, ...]  # the forces on the other bodies

    @staticmethod
    def of(bodies: Sequence[FreeBody], index: int = 0) -> "Moment":
        """`bodies` are a simulation's `free_bodies()`. The chosen one must give its velocity."""
        body, others = bodies[index], [*bodies[:index], *bodies[index + 1 :]]
        if body.velocity is None:
            raise ValueError(f"{body.name} gives no velocity, so its forces cannot be drawn")
        velocity, sources = body.velocity, _sources(body, others)
        body = replace(body, forces=body.stand_ins or body.forces)
        tilt = _tilt(body)
        parts = [_turned(force.x, force.y, tilt) for force in body.forces]
        along, across = (_trend([part[axis] for part in parts], _faint_below(body)) for axis in (0, 1))
        forward, upward = (speed if abs(speed) >= _AT_REST else 0.0 for speed in _turned(*velocity, tilt))
        return Moment(
            body,
            math.degrees(body.angle + tilt),
            _true_forces(body),
            (forward, upward),
            (along, across),
            sources,
            tuple(force for other in others for force in _true_forces(other)),
        )

    @property
    def situation(self) -> tuple[str, ...]:
        """Sentences that set the exercise. They name no force, and their only number is the slope."""
        (along, across), heading = self.trends, sign(self.velocity[0])
        motion = _NEARLY_STEADY[heading] if along.way and not along.clear else _MOTION[heading, along.way]
        if across.clear and not heading and not along.way:
            motion = tr_later("It is not moving left or right.")
        said: list[str] = [motion, _ACROSS[across.way]] if across.clear else [motion]
        if (degrees := trimmed(abs(self.slope), 1)) != "0":
            rises = self.slope > 0
            said.append(
                tr("It is on a {degrees}° uphill to the right.", degrees=degrees)
                if rises
                else tr("It is on a {degrees}° downhill to the right.", degrees=degrees)
            )
        return tuple(map(localized, said))

    def answer(self) -> Drawing:
        """A right drawing, for a key or a test. It is to scale unless a size is withheld."""
        largest = max((force.size for force in self.forces), default=1.0)
        return tuple(force.arrow(LARGEST_SIZE / largest) for force in self.forces)


def _turned(x: float, y: float, tilt: float) -> tuple[float, float]:
    return x * math.cos(tilt) + y * math.sin(tilt), y * math.cos(tilt) - x * math.sin(tilt)


def _tilt(body: FreeBody) -> float:
    """Radians from the body's axes to whatever it rests on, which its normal force shows."""
    support = max((f for f in body.forces if f.kind == "normal"), key=lambda force: force.y, default=None)
    return math.atan2(-support.x, support.y) if support and support.y > abs(support.x) else 0.0


def _faint_below(body: FreeBody) -> float:
    return ZERO_FORCE + _FAINT * sum(math.hypot(force.x, force.y) for force in body.forces if force.kind == "weight")


def _trend(parts: Sequence[float], faint: float) -> Trend:
    net = math.fsum(parts)
    share = abs(net) / math.fsum(map(abs, parts)) if abs(net) >= 1e-6 else 0.0
    return Trend(net, share, share > CLEAR and abs(net) > faint)


def _true_forces(body: FreeBody) -> tuple[TrueForce, ...]:
    faint = _faint_below(body)
    return tuple(
        TrueForce(
            force.kind,
            force.exerted_by,
            math.degrees(math.atan2(force.y, force.x) + body.angle) % 360,
            size,
            size < faint and force.kind != "applied" and (force.kind != "player" or force.source is not None),
        )
        for force in body.forces
        if (size := math.hypot(force.x, force.y)) >= max(ZERO_FORCE, _FAINT * faint)  # less is only round-off
    )


def _sources(body: FreeBody, others: Sequence[FreeBody]) -> tuple[Source, ...]:
    own = {force.exerted_by.id: force.exerted_by for force in body.forces}
    around = {force.exerted_by.id: force.exerted_by for other in others for force in other.forces}
    bodies = [around.get(source.id, source) for source in (body_source(other.key, other.name) for other in others)]
    if len(bodies) > _FEW_BODIES:  # a long list would not fit, so of a load only what touches the body is offered
        bodies = [source for source in bodies if source.id.startswith("player_") or source is bodies[0]]
    pushers = [f.exerted_by for other in others for f in other.forces if f.kind in ("player", "applied")]
    found = {source.id: source for source in (*bodies, *pushers) if source.part_of not in own} | own
    if sum(source.id.startswith("player_") for source in found.values()) > 1:
        found[CREW.id] = CREW
    for source in (EARTH, GROUND, AIR, body_source(body.key, body.name)):
        found.pop(source.id, None)
    return (EARTH, GROUND, AIR, *sorted(found.values()), ITSELF)
