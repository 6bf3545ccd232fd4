"""Compares a drawing with the simulation's own forces, and names each mistake without giving the answer away.

Sizes are judged only by whether their sum points as the acceleration does, so no verdict depends on the mass.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from crewcart.bench.drawing.arrows import ITSELF, LARGEST_SIZE, SIZE_STEP, Arrow, Drawing, angle_between
from crewcart.bench.drawing.matching import AIM, LEAST_SLOPE, is_aimed, is_credited, is_named, match
from crewcart.bench.drawing.moment import CLEAR, Moment, TrueForce, sign
from crewcart.core.forces import CREW, EARTH, GROUND, ForceKind
from crewcart.core.translation import tr, tr_later

# Stored work and gradebooks may hold these ids, so they never change. The most telling come first.
MistakeId = Literal[
    "unfinished",
    "force_of_motion",
    "net_as_force",
    "other_body",
    "vertical_normal",
    "wrong_direction",
    "wrong_source",
    "wrong_kind",
    "not_there",
    "missing",
    "sizes",
]
_WORDS: dict[MistakeId, tuple[str, str]] = {
    "unfinished": (
        tr_later("Arrow {number} is not finished."),
        tr_later("What kind of force is it, and what exerts it?"),
    ),
    "force_of_motion": (
        tr_later("Arrow {number} is a “force of motion”."),
        tr_later("What is exerting it at this instant? Does a body need a force to keep moving?"),
    ),
    "net_as_force": (
        tr_later("Arrow {number} draws the net force as one more force."),
        tr_later("Does anything exert it, or is it what your other arrows add up to?"),
    ),
    "other_body": (
        tr_later("Arrow {number} is a force that acts on another body."),
        tr_later("Which body feels that force, and which body is this diagram about?"),
    ),
    "vertical_normal": (
        tr_later("Arrow {number} is a normal force drawn vertically on a slope."),
        tr_later("Which way does a wall push when you lean on it? What decides that?"),
    ),
    "wrong_direction": (
        tr_later("Arrow {number} points the wrong way."),
        tr_later("If this were the only force, which way would the body start to move?"),
    ),
    "wrong_source": (
        tr_later("Arrow {number} names the wrong thing as what exerts it."),
        tr_later("What would you have to take away to make this force vanish?"),
    ),
    "wrong_kind": (
        tr_later("Arrow {number} is the wrong kind of force."),
        tr_later("How does that thing act on the body?"),
    ),
    "not_there": (
        tr_later("Arrow {number} is a force that is not there."),
        tr_later("Is that thing really pushing or pulling this way at this instant, and have you counted it already?"),
    ),
    "missing": (
        tr_later("A force is missing."),
        tr_later("What touches the body, and in how many ways? Can anything act on it without touching?"),
    ),
    "sizes": (
        tr_later("The sizes of your arrows along the ground contradict the acceleration."),
        tr_later("Which way do they add up to point? Is the velocity changing that way?"),
    ),
}
_SIZES_ACROSS = (
    tr_later("The sizes of your arrows toward and away from the ground contradict the acceleration."),
    tr_later("If you add them up, would the body rise, sink or do neither? What does it really do?"),
)
_EVEN = 0.02  # of the summed sizes: less than one step in an editor's longest pair of arrows
_SLANTED = 0.05  # of a slanted arrow, whose parts no step of size gives exactly
_SLIGHT = 1 / 3  # the most that a slight imbalance may be exaggerated to


@dataclass(frozen=True)
class Mistake:
    id: MistakeId
    arrow: int | None = None  # its index in the drawing
    force: ForceKind | None = None  # the true force concerned. It is for marking, and never shown to the pupil
    across: bool = False  # for sizes: across the ground, not along it

    @property
    def sentence(self) -> str:
        return tr(_SIZES_ACROSS[0]) if self.across else tr(_WORDS[self.id][0], number=(self.arrow or 0) + 1)

    @property
    def question(self) -> str:
        return tr(_SIZES_ACROSS[1] if self.across else _WORDS[self.id][1])


def check(moment: Moment, drawing: Drawing) -> list[Mistake]:
    """Empty for a right drawing. Sizes are judged once the arrows are right, and one slip is named only once."""
    matching = match(moment, drawing)
    lacking = [force for number, force in enumerate(moment.forces) if number not in matching.drawn]
    apart = {n for index, forces in matching.forces_of.items() if drawing[index].source != CREW.id for n in forces}
    mistakes, meant = [], []
    for index, arrow in enumerate(drawing):
        if index not in matching.forces_of:
            id, forces = _diagnose(moment, arrow, lacking)
            mistakes.append(Mistake(id, index, forces[0].kind if forces else None))
            meant += forces
        elif arrow.source == CREW.id and matching.forces_of[index] <= apart:
            mistakes.append(Mistake("net_as_force", index))
    mistakes += [Mistake("missing", None, force.kind) for force in lacking if not force.faint and force not in meant]
    if not mistakes:
        mistakes = [Mistake("sizes", across=bool(axis)) for axis in (0, 1) if not _sizes_fit(moment, drawing, axis)]
    return sorted(mistakes, key=lambda mistake: list(_WORDS).index(mistake.id))


def _diagnose(moment: Moment, arrow: Arrow, lacking: Sequence[TrueForce]) -> tuple[MistakeId, list[TrueForce]]:
    """What is wrong with an arrow that is no true force, and the undrawn forces that it was meant to be."""
    if arrow.kind == "motion":
        return "force_of_motion", []
    if arrow.kind == "net":
        return "net_as_force", []
    if arrow.kind is None or arrow.source is None:
        return "unfinished", []
    lacking = [force for force in lacking if not force.faint]
    aimed = [force for force in lacking if is_aimed(force, arrow, moment.slope)]
    credited = [force for force in lacking if is_credited(force, arrow) and is_named(force, arrow)]
    vertical = abs(moment.slope) >= LEAST_SLOPE and angle_between(arrow.direction, 90) <= min(
        AIM, abs(moment.slope) / 2
    )
    normals = [force for force in moment.forces if force.kind == "normal" and is_credited(force, arrow)]
    if vertical and normals and is_named(normals[0], arrow):
        return "vertical_normal", normals
    if credited:
        return "wrong_direction", credited
    if forces := [force for force in aimed if is_credited(force, arrow)]:
        return "other_body" if _is_a_loads_weight(moment, arrow) else "wrong_kind", forces
    if forces := [force for force in aimed if is_named(force, arrow)]:
        return "wrong_source", forces
    return _diagnose_extra(moment, arrow), []


def _is_a_loads_weight(moment: Moment, arrow: Arrow) -> bool:
    """That acts on the load. What the body under it feels is the load's push."""
    presses = any(is_credited(force, arrow) for force in moment.forces if force.source not in (EARTH, GROUND))
    return presses and arrow.kind == "weight" and angle_between(arrow.direction, 270) < AIM


def _diagnose_extra(moment: Moment, arrow: Arrow) -> MistakeId:
    own = arrow.source == ITSELF.id
    for force in moment.forces:
        partner = force._replace(direction=force.direction + 180)
        if own and not force.faint and is_named(force, arrow) and is_aimed(partner, arrow, 0):
            return "other_body"
    if arrow.kind == "weight":
        return "other_body" if _is_a_loads_weight(moment, arrow) else "not_there"
    for force in moment.elsewhere:
        if not force.faint and is_credited(force, arrow) and is_named(force, arrow) and is_aimed(force, arrow, 0):
            return "other_body"
    along, across = moment.velocity
    heading = moment.slope + math.degrees(math.atan2(across, along))
    speeding_up = moment.trends[0].way * along > 0
    if (along or across) and angle_between(arrow.direction, heading) < AIM and (own or not speeding_up):
        return "force_of_motion"
    return "not_there"


def drawn_way(drawing: Drawing, slope: float, axis: int) -> int:
    """Which way the arrows add up along that axis, or 0 if they balance as nearly as they can be drawn."""
    parts = [arrow.parts(slope) for arrow in drawing]
    slanted = [min(3 * abs(part[axis]), _SLANTED * math.hypot(*part)) for part in parts if abs(part[1 - axis]) > 1e-6]
    largest = max((arrow.size for arrow in drawing), default=0.0)
    slack = _EVEN * sum(abs(part[axis]) for part in parts) + max(slanted, default=0.0) + 1e-6 * largest
    net = math.fsum(part[axis] for part in parts)
    return sign(net) if abs(net) > slack else 0


def _leaves_it_to_the_weight(drawing: Drawing, parts: Sequence[float], way: int) -> bool:
    """On a gentle slope, even the shortest arrows that an editor offers can outdo the weight's part along it."""
    shortest = max((arrow.size for arrow in drawing), default=0.0) * SIZE_STEP / LARGEST_SIZE
    pulling = {arrow.kind for arrow, part in zip(drawing, parts, strict=True) if part * way > 0}
    return pulling == {"weight"} and all(abs(part) <= shortest for part in parts if part * way < 0)


def _sizes_fit(moment: Moment, drawing: Drawing, axis: int) -> bool:
    trend, parts = moment.trends[axis], [arrow.parts(moment.slope)[axis] for arrow in drawing]
    net, total = math.fsum(parts), math.fsum(map(abs, parts))
    agrees = net * trend.way > 1e-9 * total
    if trend.clear:
        return agrees or (axis == 0 and _leaves_it_to_the_weight(drawing, parts, trend.way))
    # Where every force is faint, some may have been left out, so any imbalance the right way will do.
    slight = trend.share > CLEAR or abs(net) <= _SLIGHT * total
    return not drawn_way(drawing, moment.slope, axis) or (agrees and slight)
