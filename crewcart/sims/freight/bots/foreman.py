"""Where the cart should go, and which bot does what. Whatever a person is already doing is left to them."""

import math
from collections.abc import Sequence

from crewcart.core.world import ticks_in
from crewcart.sims.freight import jobs
from crewcart.sims.freight.bots.driving import CRUISE, PARKED, Goal
from crewcart.sims.freight.handles import NOTCHES, handle_x
from crewcart.sims.freight.jobs import OpenJob
from crewcart.sims.freight.machines import hands_on, is_shut, open_for
from crewcart.sims.freight.simulation import Freight
from crewcart.sims.freight.state import Player
from crewcart.sims.freight.stowing import spot_for

_HOIST_PATIENCE = ticks_in(25)  # on the ropes, for someone who does not come
_PERSON_PATIENCE = ticks_in(3)  # at a handle, for someone who does not get the cart going
_FIRST_PICK = ticks_in(1.5)  # at the start, people choose their jobs first
_CARRIER_PATIENCE = ticks_in(15)
_ITEM_PATIENCE = ticks_in(75)
_MOST_FALLS = 8
_SLOW = 1.2  # m/s, while something is being brought to the cart


class Foreman:
    def __init__(self, seats: Sequence[int]) -> None:
        self.seats = tuple(seats)
        self.goal = Goal(0.0)
        self.orders: dict[int, OpenJob] = {}
        self.driver = 0  # the seat of the bot that drives, if one does
        self._hoist_since: dict[int, int] = {}
        self._wanted_since: dict[int, int] = {}
        self._person_drove = 0
        self._given_up: set[int] = set()

    def plan(self, sim: Freight) -> None:
        self._give_up(sim)
        errands = [job for job in jobs.errands(sim.course, sim.state) if self._worth_doing(sim, job)]
        self.goal = self._goal(sim, errands)
        self._assign(sim, errands)

    def _give_up(self, sim: Freight) -> None:
        """On an item that will not stay aboard, or that nobody has managed to fetch."""
        state = sim.state
        for index, item in enumerate(state.items):
            if item.place not in ("waiting", "down") or item.x > state.cart.x + jobs.SIGHT:
                self._wanted_since.pop(index, None)
            elif (
                item.falls >= _MOST_FALLS or sim.tick - self._wanted_since.setdefault(index, sim.tick) > _ITEM_PATIENCE
            ):
                self._given_up.add(index)

    def _wants(self, sim: Freight, index: int) -> bool:
        return index not in self._given_up and (
            jobs.beam_ahead(sim.course, sim.state) is not None or spot_for(index, 0, sim.course, sim.state) is not None
        )

    def _worth_doing(self, sim: Freight, job: OpenJob) -> bool:
        if job.kind == "post":
            return not self._abandoned(sim, sim.course.posts[job.target].machine)
        return job.kind != "fetch" or self._wants(sim, job.target)

    def _abandoned(self, sim: Freight, index: int) -> bool:
        machine, state = sim.course.machines[index], sim.state
        if machine.kind != "hoist":
            return False
        if any(p.seat not in self.seats and p.job == "post" and p.target in machine.posts for p in state.players):
            self._hoist_since.pop(index, None)
        elif hands_on(machine, state):
            self._hoist_since.setdefault(index, sim.tick)
        late = sim.tick - self._hoist_since.get(index, sim.tick) > _HOIST_PATIENCE
        return late and not state.machines[index].progress

    def _goal(self, sim: Freight, errands: list[OpenJob]) -> Goal:
        course, state, cart = sim.course, sim.state, sim.state.cart
        stops, speed = [course.dock], CRUISE
        for index, (machine, now) in enumerate(zip(course.machines, state.machines, strict=True)):
            if now.done or self._abandoned(sim, index):
                continue
            if not machine.is_barrier:
                stops.append(machine.wait_at if cart.x < machine.wait_at + 1 else min(cart.x, machine.x + 3))
            elif not self._can_pass(sim, index):
                stops.append(min(max(machine.wait_at, cart.x), machine.x - course.half_length - 1.2))
        beam = jobs.beam_ahead(course, state)
        for index, item in enumerate(state.items):
            if item.place == "carried" and not beam:
                if item.holder in self.seats or sim.tick - item.since < _CARRIER_PATIENCE:
                    speed = _SLOW
                    stops.append(max(min(cart.x, item.x + 10), item.x + 4))
            elif item.place == "flying":
                speed = min(speed, max(_SLOW, cart.v))
            elif item.place in ("waiting", "down") and item.x < cart.x + 20 and not (beam and item.x > beam.x):
                behind_beam = any(
                    item.x < each.x < cart.x - 3 and cart.x - item.x > jobs.SIGHT for each in course.beams
                )
                if not behind_beam and self._wants(sim, index):
                    stops.append(max(item.x - 1, min(cart.x, item.x + 9)))
        if beam:
            speed = min(speed, 1.6)
            riders = any(p.riding and p.x < beam.x and p.seat in self.seats for p in state.players)
            if riders or jobs.too_tall(course, state):
                stops.append(max(beam.x - course.half_length - 1.5, min(cart.x, beam.x)))
        elif any(job.kind == "lift" for job in errands):
            speed = _SLOW
            stops += [max(cart.x, self.goal.x if self.goal.x < cart.x + 3 else cart.x + 2)] * (len(self.seats) == 1)
        stop = min(stops)
        for kind, start, end in course.strips:
            if kind == "ice" and start - 8 < cart.x < end and stop > end:
                speed = CRUISE + 0.4
        return Goal(stop, speed)

    def _can_pass(self, sim: Freight, index: int) -> bool:
        """Whether the cart's front will be there while the barrier is open."""
        machine, now, cart = sim.course.machines[index], sim.state.machines[index], sim.state.cart
        if is_shut(machine, now):
            return False
        if machine.kind == "gate" and sim.players > 1:
            return hands_on(machine, sim.state) > 0
        gap, v = max(0.0, machine.x - cart.x - sim.course.half_length), max(0.0, cart.v)
        seconds = max(gap / CRUISE, (math.sqrt(v**2 + gap) - v) * 2)  # at half a meter a second squared
        left = open_for(machine, sim.tick) if machine.kind == "timed-gate" else now.ticks / ticks_in(1)
        return left > seconds or gap < v**2 / 3

    def _assign(self, sim: Freight, errands: list[OpenJob]) -> None:
        course, state, cart = sim.course, sim.state, sim.state.cart
        people = [player for player in state.players if player.seat not in self.seats]
        free = [state.players[seat - 1] for seat in self.seats if state.players[seat - 1].item is None]
        before, self.orders = self.orders, {}

        def give(choices: Sequence[OpenJob]) -> None:
            """The nearest pair of a free bot and one of these jobs. A bot likes to keep what it has."""
            pairs = [
                (_effort(sim, player, job, before.get(player.seat)), player.seat, job)
                for player in free
                for job in choices
            ]
            if pairs:
                _, seat, job = min(pairs)
                self.orders[seat] = job
                free.remove(state.players[seat - 1])

        def give_all(choices: Sequence[OpenJob]) -> None:
            for _ in choices:
                give([job for job in choices if job not in self.orders.values()])

        def handles() -> list[OpenJob]:
            taken = {p.side for p in people if p.job == "handle"} | {
                j.target for j in self.orders.values() if j.kind == "handle"
            }
            places = [(side, handle_x(side, course, state)) for side in (-1, 1) if side not in taken]
            return [OpenJob("handle", side, x, course.track.height(x)) for side, x in places]

        errands = [job for job in errands if not any(_is_doing(person, job) for person in people)]
        urgent = any(now.ticks and m.kind == "chutes" for m, now in zip(course.machines, state.machines, strict=True))
        urgent = urgent or any(job.kind == "catch" and state.items[job.target].place == "flying" for job in errands)
        held = NOTCHES[cart.brake] > sum(abs(person.force) for person in people)
        parked = abs(cart.v) < 0.3 and held and not any(state.players[seat - 1].force for seat in self.seats)
        if urgent and cart.brake:
            give_all([job for job in errands if job.kind == "catch"])
        arrived = parked and abs(self.goal.x - cart.x) < PARKED + 0.3
        person_drives = not arrived and self._person_drives(sim, people)
        if not arrived and not person_drives:
            give(handles())
        self.driver = next((seat for seat, job in self.orders.items() if job.kind == "handle"), 0)
        errands = [job for job in errands if job not in self.orders.values()]
        braces = [] if jobs.beam_ahead(course, state) else jobs.braces(course, state)
        braces = [job for job in braces if not any(_is_doing(person, job) for person in people)]
        # A barrel that has fallen once has lost its chocks, and will again unless it is held.
        if not arrived and not any(job.kind in ("post", "catch") for job in errands):
            give_all([job for job in braces if course.cargo[job.target].round and state.items[job.target].falls])
        braces = [job for job in braces if job not in self.orders.values()]
        for kinds in (("lift",), ("catch",) * urgent, ("fetch",), ("post", "catch")):
            give_all([job for job in errands if job.kind in kinds and job not in self.orders.values()])
        if not self.driver and not person_drives and not any(person.job == "handle" for person in people):
            give(handles())
            self.driver = next((seat for seat, job in self.orders.items() if job.kind == "handle"), 0)
        give_all(
            [job for job in braces if not course.cargo[job.target].stackable and not course.cargo[job.target].walks]
        )
        if not people or any(person.job == "handle" for person in people):  # else the other handle is left for them
            give(handles())
        give_all([job for job in braces if job not in self.orders.values()])

    def _person_drives(self, sim: Freight, people: list[Player]) -> bool:
        """They get the benefit of the doubt for a while, and for as long as the cart goes forward."""
        if not any(person.job == "handle" for person in people):
            self._person_drove = sim.tick
            return bool(people) and sim.tick < _FIRST_PICK
        if any(person.force < 0 for person in people) and sim.state.cart.v < 1 and self.goal.x > sim.state.cart.x + 3:
            self._person_drove = sim.tick - _PERSON_PATIENCE
        pushing_on = any(person.job == "handle" and person.force > 0 for person in people)
        bot_pushing = any(sim.state.players[seat - 1].force for seat in self.seats)
        if pushing_on or (
            sim.state.cart.v > 0.3 and not bot_pushing and sim.tick - self._person_drove < _PERSON_PATIENCE
        ):
            self._person_drove = sim.tick
        return sim.tick - self._person_drove < _PERSON_PATIENCE


def _is_doing(player: Player, job: OpenJob) -> bool:
    if job.kind == "catch":
        return abs(player.x - job.x) < 0.85 and abs(player.y - job.y) < 0.1 and player.item is None
    return player.job == job.kind and (player.side if job.kind == "handle" else player.target) == job.target


def _effort(sim: Freight, player: Player, job: OpenJob, before: OpenJob | None) -> float:
    """In meters of walking."""
    via = player.x
    if job.y > player.y + 2 and sim.course.ladders:
        via = min((ladder.x for ladder in sim.course.ladders), key=lambda x: abs(x - player.x) + abs(x - job.x))
    effort = abs(player.x - via) + abs(via - job.x) + 1.5 * abs(player.y - job.y) + 2 * (player.job != "free")
    effort += 1.5 * (job.kind == "handle" and job.target > 0)
    if job.kind == "handle" and not _is_doing(player, job):  # grip would pick up what lies at its foot instead
        effort += 15 * any(item.place in ("waiting", "down") and abs(item.x - job.x) < 0.35 for item in sim.state.items)
    return effort - 8 * _is_doing(player, job) - 3 * (before is not None and before[:2] == job[:2])
