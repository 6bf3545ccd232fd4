"""The jobs that are open now, the most urgent first. Bots take them, and a view can point people to them."""

from typing import Literal, NamedTuple

from crewcart.sims.freight.course import BEAM_CLEARANCE, UPSTAIRS, Beam, Course
from crewcart.sims.freight.crew import STRAY_DISTANCE
from crewcart.sims.freight.grip import barrier_between
from crewcart.sims.freight.state import State
from crewcart.sims.freight.stowing import is_covered, outlines

SIGHT = STRAY_DISTANCE - 3.5  # a job further from the cart is not yet open
BEAM_SIGHT = 11.0
_OVERHANG = 0.18  # m from an item's center to the end of the bed


class OpenJob(NamedTuple):
    """`target` is an item's index, a post's, or a handle's side."""

    kind: Literal["catch", "post", "lift", "fetch", "handle", "brace"]
    target: int
    x: float
    y: float  # of the floor to stand on


def beam_ahead(course: Course, state: State) -> Beam | None:
    """The low beam that the cart is coming to, or is still under."""
    return next((b for b in course.beams if -course.half_length - 0.7 < b.x - state.cart.x < BEAM_SIGHT), None)


def too_tall(course: Course, state: State) -> list[int]:
    """The items that the beam ahead would hit."""
    if (beam := beam_ahead(course, state)) is None:
        return []
    return [o.item for o in outlines(course, state) if o.top > BEAM_CLEARANCE - 0.02 and state.items[o.item].x < beam.x]


def to_lift(course: Course, state: State) -> list[int]:
    """The items that must come off the bed: they are too tall, or they have crept to its very end."""
    on_bed, tall = outlines(course, state), too_tall(course, state)
    crept = [o for o in on_bed if abs(o.along) > course.half_length - _OVERHANG and not state.items[o.item].slipping]
    on_top = [o for o in on_bed if not is_covered(o, on_bed)]
    if beam_ahead(course, state):
        return [o.item for o in on_top if o.item in tall] or tall
    return [o.item for o in on_top if any(abs(o.along - other.along) < 0.4 for other in crept)]


def errands(course: Course, state: State) -> list[OpenJob]:
    """Everything but the handles and bracing."""
    cart, ground, jobs = state.cart, course.track.height, []
    for machine, now in zip(course.machines, state.machines, strict=True):
        if (
            now.done
            or not -SIGHT < machine.x - cart.x < SIGHT + 1
            or barrier_between(cart.x, machine.x - 1, course, state)
        ):
            continue
        if machine.kind == "chutes":
            jobs += [OpenJob("catch", item, state.items[item].x, machine.y + UPSTAIRS) for item in machine.items]
        elif machine.kind != "drawbridge" or now.progress < 0.95 * (now.ticks > 0) or not now.ticks:
            jobs += [OpenJob("post", post, course.posts[post].x, course.posts[post].y) for post in machine.posts]
    jobs += [
        OpenJob("lift", index, state.items[index].x, ground(state.items[index].x)) for index in to_lift(course, state)
    ]
    beam = beam_ahead(course, state)
    for index, item in enumerate(state.items):
        if item.place == "flying" and not item.holder and not course.cargo[index].hangs:
            jobs.insert(0, OpenJob("catch", index, item.x, ground(item.x) + UPSTAIRS))
        elif item.place in ("waiting", "down") and abs(item.x - cart.x) < SIGHT:
            floor = item.y - course.cargo[index].height / 2 if item.place == "waiting" else ground(item.x)
            if not (beam and item.x > beam.x) and not barrier_between(cart.x, item.x, course, state):
                jobs.append(OpenJob("fetch", index, item.x, floor))
    return jobs


def braces(course: Course, state: State) -> list[OpenJob]:
    """The items that a rider can get at, the least steady first."""
    on_bed = outlines(course, state)

    def steadiness(index: int) -> float:
        cargo = course.cargo[index]
        return 0.0 if cargo.round else cargo.stays_below

    free = sorted((outline.item for outline in on_bed if not is_covered(outline, on_bed)), key=steadiness)
    return [OpenJob("brace", index, state.items[index].x, state.cart.to_world(0, 0)[1]) for index in free]
