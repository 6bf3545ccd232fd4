"""Labeled forces: what a force diagram is drawn from. Whatever moves a body must be listed here."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

ForceKind = Literal["weight", "normal", "player", "applied", "contact", "friction", "drive", "resistance", "spring"]


class Force(NamedTuple):
    """Newtons along the body's axes: `x` along the ground, `y` away from it."""

    label: str
    kind: ForceKind
    x: float = 0.0
    y: float = 0.0
    at: tuple[float, float] = (0.0, 0.0)  # where it acts, in meters from the center of mass, on the same axes
    seat: int = 0  # the player who gives it
    note: str = ""  # a word before the number: Push, Off, Not gripping


@dataclass(frozen=True)
class FreeBody:
    """One body and every force on it now."""

    name: str
    mass: float | None  # None when the mass or the acceleration is withheld: the diagram then shows no ΣF = m·a
    forces: tuple[Force, ...]
    angle: float = 0.0  # radians, counterclockwise, from horizontal to the x axis
    axis: Literal["x", "y"] = "x"  # the axis along which forces are summed in rows
    convention: str = "Right is +"
    size: float = 2.0  # the body's length in meters, to fit its picture
    remark: str = ""
    key: str = ""  # tells a view which body to draw, whatever its name
    graphed: tuple[str, ...] = ()  # the channels to graph beside its diagram, if the bench cannot tell them itself
    channels: tuple[str, ...] = ()  # its own, among those of many bodies: the bench then shows one body at a time
    withheld: tuple[Force, ...] = ()  # forces that act, without their sizes: `net` is then not the whole sum

    def along(self, force: Force) -> float:
        return force.x if self.axis == "x" else force.y

    def across(self, force: Force) -> float:
        return force.y if self.axis == "x" else force.x

    @property
    def net(self) -> float:
        return math.fsum(self.along(force) for force in self.forces)
