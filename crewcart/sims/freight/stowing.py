"""Where on the bed an item is put: the lowest place at which it can stand, nearest to whoever brings it."""

import math
from typing import NamedTuple

from crewcart.sims.freight.cargo import COLUMNS, HOOK_HEIGHT, HOOKS, ROPE, TALLEST_PILE, Cargo
from crewcart.sims.freight.course import BEAM_CLEARANCE, Course
from crewcart.sims.freight.state import State

_GAP = 0.02


class Outline(NamedTuple):
    """The box around an item on the bed, from the middle of the bed's top."""

    item: int
    along: float
    half_width: float
    top: float
    level: bool  # others can stand on it


class Spot(NamedTuple):
    along: float
    above: float  # of the item's center


def outlines(course: Course, state: State) -> list[Outline]:
    found, cart = [], state.cart
    for index, (item, cargo) in enumerate(zip(state.items, course.cargo, strict=True)):
        if item.place == "aboard" and item.hook is None:
            along, above = cart.to_bed(item.x, item.y)
            tilt = 0.0 if cargo.round else item.angle - cart.angle
            cos, sin = abs(math.cos(tilt)), abs(math.sin(tilt))
            width, height = cargo.width * cos + cargo.height * sin, cargo.height * cos + cargo.width * sin
            found.append(Outline(index, along, width / 2, above + height / 2, cargo.stackable and min(cos, sin) < 0.06))
    return found


def is_covered(outline: Outline, others: list[Outline]) -> bool:
    return any(
        other.top > outline.top + 0.2 and abs(other.along - outline.along) < other.half_width + outline.half_width - 0.1
        for other in others
    )


def spot_for(index: int, near: float, course: Course, state: State) -> Spot | None:
    """None if the bed has no room for it."""
    cargo = course.cargo[index]
    if cargo.hangs:
        free = [hook for hook in HOOKS if all(item.hook != hook for item in state.items)]
        return Spot(min(free, key=lambda hook: abs(hook - near)), HOOK_HEIGHT - ROPE) if free else None
    taken, half = outlines(course, state), cargo.width / 2
    taken += [
        Outline(number, item.aim, course.cargo[number].width / 2, TALLEST_PILE, False)
        for number, item in enumerate(state.items)
        if item.place == "flying" and item.aim is not None
    ]
    beams = [beam.x - state.cart.x for beam in course.beams]
    places = [*COLUMNS, *(outline.along for outline in taken if outline.level)]
    places += [outline.along + way * (outline.half_width + half + 2 * _GAP) for outline in taken for way in (-1, 1)]
    best, least = None, math.inf
    for along in places:
        if abs(along) + half > course.half_length + 0.05:
            continue
        below = [outline for outline in taken if abs(outline.along - along) < outline.half_width + half + _GAP / 4]
        base = max(below, key=lambda outline: outline.top, default=None)
        if base is not None and not (base.level and abs(base.along - along) < 0.1):
            continue
        floor = 0.0 if base is None else base.top
        under_beam = any(
            -course.half_length - 0.7 < beam < course.half_length + 0.7 and beam > along - 0.7 for beam in beams
        )
        if floor + cargo.height > (BEAM_CLEARANCE if under_beam else TALLEST_PILE):
            continue
        off_column = min(abs(along - column) for column in COLUMNS)
        cost = (
            4 * floor + 0.25 * abs(along - near) + 2 * off_column + _unsuitability(cargo, along, floor, taken, course)
        )
        if cost < least:
            best, least = Spot(along, floor + cargo.height / 2 + _GAP / 2), cost
    return best


def _unsuitability(cargo: Cargo, along: float, floor: float, taken: list[Outline], course: Course) -> float:
    """What is precious goes toward the middle, what rolls between others, and an animal keeps room to walk."""
    cost = 0.0 if cargo.stackable else abs(along)
    if cargo.round:
        cost += 3 * sum(not any((other.along - along) * way > 0 for other in taken) for way in (-1, 1))
    elif cargo.stackable and not floor:
        barrels = [other.along for other in taken if course.cargo[other.item].round]
        chocks = [other.along for other in taken if not course.cargo[other.item].round]
        cost -= 3 * any(all((chock - at) * (along - at) < 0 for chock in chocks) for at in barrels)
    if floor:
        return cost + 20 * (cargo.round or cargo.walks > 0)
    return cost + 7 * any(course.cargo[other.item].walks and abs(other.along - along) < 1.7 for other in taken)
