"""Gates, drawbridges, hoists and chutes.

A drawbridge, a hoist and a row of chutes each have a place for every player, and all must be taken at once. So a
crew that is one short loses what the hoist or a chute holds, and gets over the bridge only with the yardman's help.
"""

from typing import Protocol

from crewcart.core.settings import Value
from crewcart.core.world import TICK, ticks_in
from crewcart.sims.freight.course import PIT_DEPTH, UPSTAIRS, Course, Machine
from crewcart.sims.freight.state import MachineState, State
from crewcart.yard.walking import toward

YARDMAN_SECONDS = 30.0  # for which the cart stands before a barrier until he opens it
CHUTE_SECONDS = 10.0  # from the bell to the drop
CATCH_REACH = 0.85
_SECONDS_TO_OPEN = {"gate": 0.7, "timed-gate": 0.7, "drawbridge": 2.0, "hoist": 3.0}
_PASSABLE = 0.8
_NEAR = 10.0


class Emit(Protocol):
    def __call__(self, kind: str, **details: Value) -> None: ...


def is_shut(machine: Machine, now: MachineState) -> bool:
    return now.progress < _PASSABLE and machine.is_barrier


def open_for(machine: Machine, tick: int) -> float:
    """The seconds until a timed gate starts to shut, or less than 0: minus the seconds until it starts to open."""
    phase = tick * TICK % machine.seconds
    return machine.seconds / 2 - phase if phase < machine.seconds / 2 else phase - machine.seconds


def hands_on(machine: Machine, state: State) -> int:
    return sum(player.job == "post" and player.target in machine.posts for player in state.players)


def work(course: Course, state: State, tick: int, emit: Emit) -> None:
    for index, (machine, now) in enumerate(zip(course.machines, state.machines, strict=True)):
        if machine.is_barrier:
            if now.progress < 1 or not now.done:
                _work_barrier(index, course, state, tick, emit)
        elif now.done:
            continue
        elif machine.kind == "hoist":
            _work_hoist(index, course, state, tick, emit)
        else:
            _work_chutes(index, course, state, tick, emit)


def _work_barrier(index: int, course: Course, state: State, tick: int, emit: Emit) -> None:
    machine, now, cart = course.machines[index], state.machines[index], state.cart
    ahead, was_shut = machine.x - cart.x - course.half_length, is_shut(machine, now)
    if machine.kind == "timed-gate":
        now.ticks = max(0, round(open_for(machine, tick) / TICK))
    elif hands_on(machine, state) == len(machine.posts):
        now.ticks = ticks_in(machine.seconds)
    else:
        now.ticks = max(0, now.ticks - 1)
    if not now.done and not was_shut and ahead < 0:
        now.done = True  # it cannot shut on the cart, and leaves nobody behind
        emit("passed", machine=index, x=machine.x)
    if was_shut and machine.posts and ahead < _NEAR and not now.done:
        now.waited += 1
        if now.waited >= ticks_in(YARDMAN_SECONDS):
            now.done = state.helped = True
            emit("yardman", machine=index, x=machine.x)
    now.progress = toward(now.progress, float(now.done or now.ticks > 0), TICK / _SECONDS_TO_OPEN[machine.kind])
    if is_shut(machine, now) != was_shut and abs(ahead) < 2 * _NEAR:
        emit("opened" if was_shut else "shut", machine=index, x=machine.x)


def _work_hoist(index: int, course: Course, state: State, tick: int, emit: Emit) -> None:
    machine, now = course.machines[index], state.machines[index]
    hauling = hands_on(machine, state) == len(machine.posts)
    now.progress = toward(now.progress, float(hauling), TICK / _SECONDS_TO_OPEN["hoist"])
    (number,) = machine.items
    item = state.items[number]
    y = machine.y - PIT_DEPTH * (1 - now.progress) + course.cargo[number].height / 2
    item.y, item.vy = y, (y - item.y) / TICK * (now.progress < 1)
    if now.progress == 1:
        now.done, item.place, item.since = True, "waiting", tick
        emit("hoisted", machine=index, item=number, x=machine.x)


def _work_chutes(index: int, course: Course, state: State, tick: int, emit: Emit) -> None:
    machine, now = course.machines[index], state.machines[index]
    if not now.ticks:
        if state.cart.x >= machine.wait_at - 3:
            now.ticks = ticks_in(CHUTE_SECONDS)
            emit("bell", machine=index, x=machine.x)
        return
    ready = [p.x for p in state.players if p.item is None and abs(p.y - machine.y - UPSTAIRS) < 0.01 and not p.vx]
    if all(any(abs(x - state.items[number].x) < CATCH_REACH for x in ready) for number in machine.items):
        now.ticks = min(now.ticks, ticks_in(0.75))
    now.ticks -= 1
    if not now.ticks:
        now.done = True
        for number in machine.items:
            state.items[number].place, state.items[number].since = "flying", tick
        emit("chutes", machine=index, x=machine.x)
