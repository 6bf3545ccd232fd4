"""Labeled forces: what a force diagram is drawn from. Whatever moves a body must be listed here."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from crewcart.core.translation import tr_later

_RIGHT_IS_PLUS = tr_later("Right is +")
ForceKind = Literal["weight", "normal", "player", "applied", "contact", "friction", "drive", "resistance", "spring"]


class Source(NamedTuple):
    """What exerts a force. Drawings store the id, which for a listed body is that body's `key`."""

    id: str
    name: str
    part_of: str = ""  # the id of a larger thing that may be named in its place


EARTH = Source("earth", tr_later("The Earth"))
GROUND = Source("ground", tr_later("The ground"), EARTH.id)
AIR = Source("air", tr_later("The air"))
CREW = Source("crew", tr_later("The players together"))
_USUAL_SOURCES: dict[ForceKind, Source] = {
    "weight": EARTH,
    "normal": GROUND,
    "player": CREW,
    "applied": Source("applier", tr_later("Whoever applies the force")),
    "contact": Source("touching", tr_later("The body that it touches")),
    "friction": GROUND,
    "drive": GROUND,  # the tires push the ground back, and the ground pushes them forward
    "resistance": AIR,
    "spring": Source("spring", tr_later("The spring")),
}


def player_source(seat: int) -> Source:
    return Source(f"player_{seat}", tr_later("Player {seat}", seat=seat), CREW.id)


def body_source(key: str, name: str) -> Source:
    return Source(key or "body", name)


class Force(NamedTuple):
    """Newtons along the body's axes: `x` along the ground, `y` away from it."""

    label: str
    kind: ForceKind
    x: float = 0.0
    y: float = 0.0
    at: tuple[float, float] = (0.0, 0.0)  # where it acts, in meters from the center of mass, on the same axes
    seat: int = 0  # the player who gives it
    note: str = ""  # a word before the number: Push, Off, Not gripping
    source: Source | None = None  # only if it is not the seat's player, or the usual one for the kind

    @property
    def exerted_by(self) -> Source:
        return self.source or (player_source(self.seat) if self.seat else _USUAL_SOURCES[self.kind])


@dataclass(frozen=True)
class FreeBody:
    """One body and every force on it now."""

    name: str
    mass: float | None  # None when the mass or the acceleration is withheld: the diagram then shows no ΣF = m·a
    forces: tuple[Force, ...]
    angle: float = 0.0  # radians, counterclockwise, from horizontal to the x axis
    axis: Literal["x", "y"] = "x"  # the axis along which forces are summed in rows
    convention: str = _RIGHT_IS_PLUS
    size: float = 2.0  # the body's length in meters, to fit its picture
    remark: str = ""
    key: str = ""  # tells a view which body to draw, whatever its name
    graphed: tuple[str, ...] = ()  # the channels to graph beside its diagram, if the bench cannot tell them itself
    channels: tuple[str, ...] = ()  # its own, among those of many bodies: the bench then shows one body at a time
    withheld: tuple[Force, ...] = ()  # forces that act, without their sizes: `net` is then not the whole sum
    velocity: tuple[float, float] | None = None  # m/s on its axes. With it, pupils can draw this body's forces
    # Where sizes are a secret: every force with a made-up size, for checking drawings. Only directions are true.
    stand_ins: tuple[Force, ...] = ()

    def along(self, force: Force) -> float:
        return force.x if self.axis == "x" else force.y

    def across(self, force: Force) -> float:
        return force.y if self.axis == "x" else force.x

    @property
    def net(self) -> float:
        return math.fsum(self.along(force) for force in self.forces)
