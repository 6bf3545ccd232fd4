"""What to do next: the jobs to point at, and when to brake. It only advises, and never acts."""

from typing import NamedTuple

from crewcart.core.translation import tr_later, tr_later_in
from crewcart.sims.freight import jobs, machines
from crewcart.sims.freight.course import DOCK_HALF_WIDTH, UPSTAIRS, Course
from crewcart.sims.freight.grip import REACH
from crewcart.sims.freight.handles import NOTCHES, handle_x, laden_mass
from crewcart.sims.freight.simulation import Freight
from crewcart.sims.freight.state import State
from crewcart.yard.parts import CREW_HEIGHT

_REACTION = 0.9  # seconds to see the warning and press
_AT_HAND = 9.0  # meters ahead of the cart
_STOPS_SHORT = 1.0  # meters before a barrier
_HOLD = tr_later_in("action", "Hold")
_CATCH = tr_later_in("action", "Catch")
_LOAD = tr_later_in("action", "Load")
_PUSH = tr_later_in("action", "Push")
# Translators: over an item of any kind that will not pass under a low beam.
_TOO_TALL = tr_later("Too tall")
# Translators: an order, over an item that has crept to the end of the cart.
_RESTACK = tr_later("Restack")
# Translators: an order, to carry an item over the low beam.
_CARRY_OVER = tr_later("Carry over")
_PUT = tr_later("Put it here")


class Marker(NamedTuple):
    """An arrow that points down at a place."""

    x: float
    y: float
    word: str
    upstairs: bool = False
    for_carrier: bool = False  # it shows where to bring an item


def stays_open(post: int, course: Course, state: State) -> bool:
    """Whether that lever or chain has done its work, and its barrier now stays open by itself for a while."""
    index = course.posts[post].machine
    return course.machines[index].seconds > 1 and state.machines[index].progress == 1


def is_driven(state: State) -> bool:
    return any(player.job == "handle" for player in state.players)


def open_jobs(course: Course, state: State) -> list[jobs.OpenJob]:
    """Without a lever that has done its work, or chutes that wait for a cart which nobody is bringing."""
    silent = [
        item
        for machine, now in zip(course.machines, state.machines, strict=True)
        if not (now.ticks or now.done or is_driven(state))
        for item in machine.items
    ]
    return [
        job
        for job in jobs.errands(course, state)
        if not (job.kind == "post" and stays_open(job.target, course, state))
        and not (job.kind == "catch" and job.target in silent)
    ]


def at_hand(errands: list[jobs.OpenJob], state: State) -> list[jobs.OpenJob]:
    """Those that are better done from here than after another push."""
    return [job for job in errands if job.x - state.cart.x < _AT_HAND]


def markers(course: Course, state: State) -> list[Marker]:
    found, errands, beam = [], open_jobs(course, state), jobs.beam_ahead(course, state)
    for kind, target, x, floor in errands:
        upstairs = floor > course.track.height(x) + UPSTAIRS - 0.1
        if kind == "post":
            if not state.holder_of("post", target):
                found.append(Marker(x + 0.38, floor + 2.0, _HOLD, upstairs))
        elif kind == "catch":
            found.append(Marker(x, floor + CREW_HEIGHT + 0.6, _CATCH, upstairs))
        else:
            top = state.items[target].y + course.cargo[target].height / 2 + 0.1
            found.append(Marker(x, top, _LOAD if kind == "fetch" else _TOO_TALL if beam else _RESTACK, upstairs))
    cart, carriers = state.cart, [player for player in state.players if player.item is not None]
    if carriers and beam:
        y = course.track.height(beam.x) + UPSTAIRS + 0.1
        found.append(Marker(beam.x + 2.5, y, _CARRY_OVER, upstairs=True, for_carrier=True))
    elif any(abs(player.x - cart.x) > course.half_length + 1 for player in carriers):
        found.append(Marker(*cart.to_world(0, 1.5), _PUT, for_carrier=True))
    idle = abs(cart.v) < 0.3 and not (carriers or any(player.job in ("handle", "post") for player in state.players))
    if idle and not at_hand(errands, state) and abs(cart.x - course.dock) > DOCK_HALF_WIDTH:
        x = handle_x(-1, course, state) + 0.35
        if all(abs(player.x - x) > REACH for player in state.players):  # or their hint says it
            found.append(Marker(x, course.track.height(x) + 1.0, _PUSH))
    return found


def next_stop(sim: Freight) -> float:
    """The furthest that the cart's center should go: to whatever would stop it, needs its crew, or is its goal."""
    course, state, cart = sim.course, sim.state, sim.state.cart
    stops = [course.dock + DOCK_HALF_WIDTH / 2]
    for machine, now in zip(course.machines, state.machines, strict=True):
        gap = machine.x - course.half_length - cart.x
        if now.done or gap < -1:
            continue
        shuts_first = machine.kind == "timed-gate" and machines.open_for(machine, sim.tick) * cart.v < gap
        if shuts_first or machines.is_shut(machine, now):
            stops.append(cart.x + gap - _STOPS_SHORT)
        elif not machine.is_barrier:
            stops.append(machine.x)
    if all(player.job == "handle" for player in state.players):  # so nobody fetches while the cart rolls on
        stops += [
            item.x + course.half_length for item in state.items if item.place == "waiting" and item.x > cart.x - 6
        ]
    if (beam := jobs.beam_ahead(course, state)) and (tall := jobs.too_tall(course, state)):
        stops.append(beam.x - max(state.items[index].x - cart.x for index in tall) - _STOPS_SHORT)
    return min(stops)


def must_brake(sim: Freight) -> bool:
    return brake_in(sim) == 0


def brake_in(sim: Freight) -> float | None:
    """The seconds until the hardest notch of the brake that the load can take would only just stop the cart in time."""
    course, state = sim.course, sim.state
    speed, mass = state.cart.v, laden_mass(course, state)
    if speed < 0.4:
        return None
    aboard = [cargo for cargo, item in zip(course.cargo, state.items, strict=True) if item.place == "aboard"]
    limit = min((cargo.stays_below for cargo in aboard), default=NOTCHES[-1])
    slowing = max([NOTCHES[1], *(force for force in NOTCHES[:3] if force / mass < limit)]) / mass
    return max(0.0, (next_stop(sim) - state.cart.x - speed**2 / (2 * slowing)) / speed - _REACTION)
