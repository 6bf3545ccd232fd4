"""Bots at the keys. Each looks twenty times a second, and presses no more than six keys a second."""

from collections.abc import Sequence
from dataclasses import dataclass

from crewcart.core.commands import Command
from crewcart.core.world import TICK, ticks_in
from crewcart.sims.freight import jobs
from crewcart.sims.freight.bots import driving
from crewcart.sims.freight.bots.foreman import Foreman
from crewcart.sims.freight.bots.walking import Keys, board, walk_to
from crewcart.sims.freight.course import UPSTAIRS, Beam
from crewcart.sims.freight.jobs import OpenJob
from crewcart.sims.freight.simulation import Freight
from crewcart.sims.freight.state import Player

LOOK_TICKS = ticks_in(0.05)
PRESS_TICKS = ticks_in(0.2)  # between one fresh press and the next
_PLAN_TICKS = ticks_in(0.25)
_FIDGET_TICKS = ticks_in(1.2)
_RUN_KEYS = {-1: "left", 1: "right"}


@dataclass
class _Fingers:
    down: str = ""
    tapped: str = ""
    ready: int = 0  # the tick of the next fresh press
    ready_to_tap: int = 0
    stuck_since: int = 0


class Bots:
    def __init__(self, seats: Sequence[int], delay: float = 0.0) -> None:
        """`delay` is the time that a press takes to arrive, for a pilot who passes them on late."""
        self._foreman = Foreman(seats)
        self._fingers: dict[int, _Fingers] = {}
        self._delay, self._lead = delay, delay + LOOK_TICKS * TICK / 2
        self._planned = self._looked = -_PLAN_TICKS

    def __call__(self, sim: Freight) -> list[Command]:
        seats = self._foreman.seats
        if sim.finished or (sim.waiting and len(seats) < sim.players) or 0 <= sim.tick - self._looked < LOOK_TICKS:
            return []
        commands = []
        if sim.tick < self._looked or not self._fingers:  # a new run, or a seat taken over with keys still down
            self._foreman, self._fingers = Foreman(seats), {seat: _Fingers() for seat in seats}
            commands += [Command(seat, key, 0.0) for seat in seats for key in sorted(sim.state.players[seat - 1].held)]
        self._looked = sim.tick
        if not 0 <= sim.tick - self._planned < _PLAN_TICKS or not self._foreman.goal.x:
            self._planned = sim.tick
            self._foreman.plan(sim)
        for seat in seats:
            commands += self._press(seat, self._keys(sim, sim.state.players[seat - 1]), sim.tick)
        return commands

    def _press(self, seat: int, keys: Keys, tick: int) -> list[Command]:
        fingers, commands, run = self._fingers[seat], [], _RUN_KEYS.get(keys.run, "")
        if fingers.tapped:
            commands.append(Command(seat, fingers.tapped, 0.0))
            fingers.tapped = ""
        if fingers.down and fingers.down != run:
            commands.append(Command(seat, fingers.down, 0.0))
            fingers.down = ""
        if tick < fingers.ready:
            return commands
        if keys.tap and tick >= fingers.ready_to_tap:
            fingers.tapped, fingers.ready_to_tap = keys.tap, tick + ticks_in(1.5 * self._delay)
            fingers.ready = tick + max(PRESS_TICKS, ticks_in(1.5 * self._delay) * (keys.tap == "grip"))
            commands.append(Command(seat, keys.tap, 1.0))
        elif run and not fingers.down:
            fingers.down, fingers.ready = run, tick + PRESS_TICKS
            commands.append(Command(seat, run, 1.0))
        return commands

    def _keys(self, sim: Freight, player: Player) -> Keys:
        job = self._foreman.orders.get(player.seat)
        if player.job == "tumble":
            return Keys()
        if player.item is not None:
            return self._carry(sim, player, player.item)
        if job is None:
            leave = player.job == "post" or (player.riding and jobs.beam_ahead(sim.course, sim.state))
            return Keys(0, "down") if leave else Keys()
        if player.job != "free":
            return self._keep_at(sim, player, job)
        return self._go_to(sim, player, job)

    def _keep_at(self, sim: Freight, player: Player, job: OpenJob) -> Keys:
        if player.job != job.kind or (player.side if job.kind == "handle" else player.target) != job.target:
            return Keys(0, "grip")
        if job.kind != "handle":
            return Keys()
        driver = sim.state.players[self._foreman.driver - 1] if self._foreman.driver else None
        if player is not driver and player.force:
            return Keys(0, "down" if sim.state.cart.brake else "up")
        if driver is None or driver.job != "handle":
            return Keys()
        # With a bot at each handle, one pushes and the other works the brake.
        key, mate = driving.key_for(sim, driver, self._foreman.goal, self._lead), sim.state.at_handle(-driver.side)
        presser = mate if mate and mate.seat in self._foreman.seats and key == "down" and not driver.force else driver
        return Keys(0, key if player is presser else "")

    def _go_to(self, sim: Freight, player: Player, job: OpenJob) -> Keys:
        state, fingers, lead = sim.state, self._fingers[player.seat], self._lead
        x, drift = job.x, 0.0
        if job.kind == "handle":
            x, drift = state.cart.x + job.target * (sim.course.half_length + 0.6), state.cart.vx
        elif job.kind != "post":
            x, drift = state.items[job.target].x, state.items[job.target].vx
        if abs(player.x - x) > 1.3:
            fingers.stuck_since = sim.tick
        elif job.kind != "catch" and (offer := sim.offer(player.seat)):
            action = "pick_up" if job.kind == "fetch" else job.kind
            any_will_do = job.kind == "fetch" or (
                job.kind == "lift" and offer.target in jobs.to_lift(sim.course, state)
            )
            soon = abs(player.x - x + (player.velocity[0] - drift) * self._delay)
            if (
                offer.action == action
                and (offer.target == job.target or any_will_do)
                and (not self._delay or soon < 0.5)
            ):
                fingers.stuck_since = sim.tick
                return Keys(0, "grip")
        if job.kind != "catch":  # something else may be nearer to hand, so try from either side
            x += (0.0, -0.6, 0.6)[(sim.tick - fingers.stuck_since) // _FIDGET_TICKS % 3]
        return board(sim, player, x, lead) if job.kind == "brace" else walk_to(sim, player, x, job.y, lead, drift)

    def _carry(self, sim: Freight, player: Player, index: int) -> Keys:
        course, cart, cargo = sim.course, sim.state.cart, sim.course.cargo[index]
        beam = jobs.beam_ahead(course, sim.state)
        if beam and not cargo.hangs:
            return self._carry_over(sim, player, beam)
        wall = next((b for b in course.beams if (b.x < player.x) != (b.x < cart.x) and abs(b.x - cart.x) > 3), None)
        if wall:
            return walk_to(sim, player, wall.x + (1.5 if cart.x > wall.x else -1.5), _walkway(sim, wall), self._lead)
        if abs(player.x - cart.x) < course.half_length + 0.5 and (offer := sim.offer(player.seat)):
            if offer.action == "stack" and (player.footing != "air" or not self._delay):
                return Keys(0, "grip")
            sturdy = cargo.stackable and not cargo.breaks_above and offer.y < cart.y + 1.6
            ahead = sim.terrain.floor(offer.x + cart.vx, player.y + 0.1, player.y - 0.1)
            if offer.action == "drop" and player.footing == "walkway" and sturdy and ahead:
                if abs(offer.x - player.x) < 0.5 and abs(cart.acceleration[0]) < 0.3:
                    return Keys(0, "grip")
                return walk_to(sim, player, offer.x, player.y, self._lead, cart.vx)
            if (
                offer.action == "no_room"
                and player.footing == "ground"
                and not any(i.place == "flying" for i in sim.state.items)
            ):
                return Keys(0, "down")
        return walk_to(sim, player, cart.x, course.track.height(cart.x), self._lead, cart.vx)

    def _carry_over(self, sim: Freight, player: Player, beam: Beam) -> Keys:
        """By the walkway. Wait there for the cart if someone is bringing it, or else set the item down and go back."""
        state, x = sim.state, beam.x + 2.4 + 0.7 * player.seat
        upstairs = player.y > _walkway(sim, beam) - 0.1
        if player.x < beam.x + 1.5:
            return walk_to(sim, player, x, _walkway(sim, beam), self._lead)
        driven = self._foreman.driver or any(other.job == "handle" for other in state.players)
        waited = sim.tick - state.items[player.item or 0].since > ticks_in(20)
        if driven and not jobs.too_tall(sim.course, state) and not waited:
            return walk_to(sim, player, x, _walkway(sim, beam) if upstairs else sim.course.track.height(x), self._lead)
        if player.footing == "ground":
            return Keys(0, "down")
        return walk_to(sim, player, x, sim.course.track.height(x), self._lead)


def _walkway(sim: Freight, beam: Beam) -> float:
    return sim.course.track.height(beam.x) + UPSTAIRS
