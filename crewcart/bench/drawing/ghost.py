"""The body under its true forces, and its ghost under the pupil's, each keeping this moment's forces.

Arrows have only relative sizes, and a push is often drawn far larger than it is beside a weight. So along the ground,
and across it, the largest true force that the pupil drew gives their arrows a scale in newtons.
Where the mass or the acceleration is withheld, the motion is a sketch made from directions alone.
"""

import math
from typing import NamedTuple

from crewcart.bench.drawing.arrows import Drawing
from crewcart.bench.drawing.check import drawn_way
from crewcart.bench.drawing.matching import match
from crewcart.bench.drawing.moment import Moment, sign
from crewcart.core.world import GRAVITY

SECONDS = 2.0
_SKETCHED = 0.4  # m/s², which does not quite stop a sketch's 1 m/s
Pair = tuple[float, float]  # along the ground, and across it


class Path(NamedTuple):
    velocity: Pair
    acceleration: Pair

    def at(self, seconds: float) -> Pair:
        """Meters from the start."""
        along, across = (v * seconds + a * seconds**2 / 2 for v, a in zip(*self, strict=True))
        return along, across


class Race(NamedTuple):
    real: Path
    ghost: Path
    seconds: float  # less than SECONDS if friction stops either, since friction changes there
    slope: float  # degrees
    to_scale: bool


def race(moment: Moment, drawing: Drawing) -> Race:
    mass, (along, across) = moment.body.mass, moment.trends
    if mass is None:
        velocity = float(sign(moment.velocity[0])), float(sign(moment.velocity[1]))
        drawn = _SKETCHED * _sketched_way(moment, drawing, 0), _SKETCHED * _sketched_way(moment, drawing, 1)
        real = Path(velocity, (_SKETCHED * along.way, _SKETCHED * across.way))
        return Race(real, Path(velocity, drawn), SECONDS, moment.slope, to_scale=False)
    scales = _scales(moment, drawing, mass)

    def net(axis: int) -> float:
        trend = moment.trends[axis]
        if not trend.way and not drawn_way(drawing, moment.slope, axis):
            return trend.net  # balanced as nearly as it can be drawn
        return scales[axis] * math.fsum(arrow.parts(moment.slope)[axis] for arrow in drawing)

    real = Path(moment.velocity, (along.net / mass, across.net / mass))
    ghost = Path(moment.velocity, (net(0) / mass, net(1) / mass))
    stops = _friction_stop(real, moment.answer(), moment.slope), _friction_stop(ghost, drawing, moment.slope)
    return Race(real, ghost, min(SECONDS, *stops), moment.slope, to_scale=True)


def _sketched_way(moment: Moment, drawing: Drawing, axis: int) -> int:
    way = moment.trends[axis].way
    agrees = way * math.fsum(arrow.parts(moment.slope)[axis] for arrow in drawing) > 1e-9
    return way if agrees else drawn_way(drawing, moment.slope, axis)


def _scales(moment: Moment, drawing: Drawing, mass: float) -> Pair:
    """Newtons for a size of 1. An axis with no true force on it borrows the other's."""
    groups: list[tuple[set[int], set[int]]] = []  # arrows, and the forces that they stand for between them
    for index, numbers in match(moment, drawing).forces_of.items():
        joined = [group for group in groups if group[1] & numbers]
        groups = [group for group in groups if group not in joined]
        groups.append(({index}.union(*(g[0] for g in joined)), set(numbers).union(*(g[1] for g in joined))))
    scales = []
    for axis in (0, 1):
        largest, scale = 0.0, 0.0
        for indexes, forces in groups:
            true = math.fsum(moment.forces[number].arrow().parts(moment.slope)[axis] for number in forces)
            drawn = math.fsum(drawing[index].parts(moment.slope)[axis] for index in indexes)
            crosswise = math.fsum(moment.forces[number].arrow().parts(moment.slope)[1 - axis] for number in forces)
            is_weight = any(moment.forces[number].kind == "weight" for number in forces)
            # A slightly misaimed arrow's small part would set a wild scale.
            if true * drawn > 0 and abs(true) > largest and (is_weight or abs(true) > abs(crosswise) / 4):
                largest, scale = abs(true), true / drawn
        scales.append(scale)
    fallback = max(scales) or mass * GRAVITY / max((arrow.size for arrow in drawing), default=1.0)
    return scales[0] or fallback, scales[1] or fallback


def _friction_stop(path: Path, drawing: Drawing, slope: float) -> float:
    v, a = path.velocity[0], path.acceleration[0]
    rubs = any(arrow.kind in ("friction", "drag") and arrow.parts(slope)[0] * v < 0 for arrow in drawing)
    return -v / a if rubs and v * a < 0 else math.inf
