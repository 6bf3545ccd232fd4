"""Which true forces each arrow stands for.

An arrow may be one force, several from one source together, or the part of one that lies along or across the ground.
Several arrows may share one force, as two wheels share a load.
"""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from crewcart.bench.drawing.arrows import Arrow, Drawing, angle_between
from crewcart.bench.drawing.moment import RIGHT_KINDS, Moment, TrueForce

AIM = 12.0  # degrees by which an arrow may miss
LEAST_SLOPE = 1.0  # degrees; on less, nobody could draw the difference between vertical and perpendicular
_DRAWN_IN_PARTS = ("weight", "contact", "player", "applied", "spring")
_MINOR_PART = 0.2  # of a force's size: leaving it out turns the arrow by less than AIM


class Matching(NamedTuple):
    forces_of: dict[int, frozenset[int]]  # by arrow, for each that is right

    @property
    def drawn(self) -> frozenset[int]:
        return frozenset().union(*self.forces_of.values())


def is_named(force: TrueForce, arrow: Arrow) -> bool:
    return arrow.kind in RIGHT_KINDS[force.kind]


def is_credited(force: TrueForce, arrow: Arrow) -> bool:
    return bool(arrow.source) and arrow.source in (force.source.id, force.source.part_of)


def is_aimed(force: TrueForce, arrow: Arrow, slope: float) -> bool:
    """On a slope, a weight must be nearer to vertical than to perpendicular, and a normal force the reverse."""
    perpendicular = abs(90 - angle_between(force.direction, slope)) < abs(slope) / 4  # a load may sit askew
    strict = abs(slope) >= LEAST_SLOPE and (force.kind == "weight" or (force.kind == "normal" and perpendicular))
    return angle_between(force.direction, arrow.direction) < (min(AIM, abs(slope) / 2) if strict else AIM)


def match(moment: Moment, drawing: Drawing) -> Matching:
    found = {}
    for index, arrow in enumerate(drawing):
        if forces := frozenset().union(*_readings(moment, arrow)):
            found[index] = forces
    for number, force in enumerate(moment.forces):
        # Parts beside the whole would count a force twice, unless what passed for the whole is itself a part.
        wholes = {index for index, forces in found.items() if number in forces}
        parts = _parts_of(force, moment.slope, drawing, set(found) - wholes)
        if force.kind in _DRAWN_IN_PARTS and wholes <= parts:
            found.update(dict.fromkeys(parts - wholes, frozenset({number})))
    return Matching(found)


def _readings(moment: Moment, arrow: Arrow) -> Iterator[tuple[int, ...]]:
    """Each set of forces whose sum the arrow could be."""
    whole_contact = arrow.kind == "push"  # a surface's normal force and friction, as one
    candidates = {
        number: force
        for number, force in enumerate(moment.forces)
        if is_credited(force, arrow) and (is_named(force, arrow) or (whole_contact and force.kind == "friction"))
    }
    for number, force in candidates.items():
        if is_named(force, arrow) and is_aimed(force, arrow, moment.slope):
            yield (number,)
    for count in range(2, len(candidates) + 1):
        for numbers in combinations(candidates, count):
            forces = [candidates[number] for number in numbers]
            if any(is_named(force, arrow) for force in forces) and _is_sum(forces, arrow, moment.slope):
                yield numbers


def _is_sum(forces: list[TrueForce], arrow: Arrow, slope: float) -> bool:
    x, y = map(math.fsum, zip(*(force.arrow().parts(0) for force in forces), strict=True))
    if math.hypot(x, y) < 1e-9 * max(force.size for force in forces):
        return False
    total = forces[0]._replace(direction=math.degrees(math.atan2(y, x)))
    if all(abs(90 - angle_between(force.direction, total.direction)) > 89 for force in forces):
        return is_aimed(total, arrow, slope)
    # Otherwise a large force would pass for itself and a small one that was forgotten.
    miss = angle_between(total.direction, arrow.direction)
    nearest = min(angle_between(force.direction, arrow.direction) for force in forces)
    return miss < min(AIM, nearest)


def _parts_of(force: TrueForce, slope: float, drawing: Drawing, taken: set[int]) -> set[int]:
    """The arrows that are its parts along and across the ground, if both are there."""
    found: list[set[int]] = []
    for axis, part in enumerate(force.arrow(1 / force.size).parts(slope)):
        direction = slope + 90 * axis + 180 * (part < 0)
        rubs = force.kind in ("contact", "player") and (axis == 0 or abs(part) < _MINOR_PART)
        found.append(
            {
                index
                for index, arrow in enumerate(drawing)
                if index not in taken
                and abs(part) > 1e-6
                and is_credited(force, arrow)
                and (is_named(force, arrow) or (rubs and arrow.kind == "friction"))
                and is_aimed(force._replace(direction=direction), arrow, slope)
            }
        )
    return found[0] | found[1] if all(found) else set()
