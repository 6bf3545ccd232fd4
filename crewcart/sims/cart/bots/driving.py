"""Which force to give: to hold a speed, to stop on a mark, or to follow a graph.

Nothing is remembered. The force that is latched tells what the driver was in the middle of.
"""

import math
from itertools import pairwise
from typing import NamedTuple

from crewcart.core.world import TICK
from crewcart.sims.cart import goals
from crewcart.sims.cart.mission import Mission
from crewcart.sims.cart.parts import Dock, Graph
from crewcart.sims.cart.rail import balance_on
from crewcart.sims.cart.state import Player

THINK_TICKS = 3
FIRM, GENTLE = 1.0, 0.2  # m/s²
_THINK = THINK_TICKS * TICK
_STEADY = 0.03  # m/s²: less than this is no acceleration to speak of
_SPEED_SLACK = 0.15  # m/s


class Order(NamedTuple):
    force: float  # for each player on the handles
    ready: float  # the strength to have selected while Off


class Driver:
    """The choices open to everyone on one cart's handles, if they all do as `leader` does."""

    def __init__(self, sim: Mission, index: int, leader: Player) -> None:
        self.cart = cart = sim.state.carts[index]
        self._leader = leader
        hands = sum(player.cart == index for player in sim.state.players)
        forces = [0.0, *(way * strength for strength in sim.layout.strengths for way in (1, -1))]
        if sim.track.edges:
            self._effects = {force: balance_on(sim.track, cart, hands * force).net / cart.mass for force in forces}
        else:
            self._effects = {force: hands * force / cart.mass for force in forces}
        self._now = self._effects.get(leader.force, 0.0)

    def _pick(self, wanted: float) -> float:
        """The force whose acceleration is nearest, and the right way. Changing strength takes presses, so it costs."""

        def cost(force: float) -> float:
            effect = self._effects[force]
            presses = 0.3 * abs(wanted) if force and abs(force) != self._leader.strength else 0.0
            wrong_way = 100 if abs(wanted) > _STEADY and effect * wanted <= 0 else 0
            return abs(effect - wanted) + presses + wrong_way + 1e-6 * abs(force)

        return min(self._effects, key=cost)

    def _order(self, wanted: float, next_wanted: float = 0.0) -> Order:
        ready = abs(self._pick(next_wanted)) if next_wanted else 0.0
        return Order(self._pick(wanted), ready or self._leader.strength)

    def cruise(self, v: float, gear: float = FIRM) -> Order:
        error = v - self.cart.v
        closing = self._now * error > 0 and abs(self._now) > _STEADY
        if closing and abs(error) > abs(self._now) * _THINK / 2 and abs(self._now) > gear / 3:
            return Order(self._leader.force, self._leader.strength)
        if abs(error) > min(_SPEED_SLACK, abs(v) / 2):
            return self._order(math.copysign(gear, error))
        return self._order(0.0, -math.copysign(gear, v))

    def stop_at(self, dock: Dock, top_speed: float) -> Order:
        v, gap = self.cart.v, dock.x - self.cart.x
        way, distance, speed = math.copysign(1, gap), abs(gap), abs(v)
        gear = GENTLE if distance < dock.half_width + 0.6 and speed < 0.4 and not dock.turn else FIRM
        braking = self._now * v < 0 and abs(self._now) > _STEADY
        brake = self._leader.force if braking else self._pick(-math.copysign(gear, v or way))
        rate = max(_STEADY, abs(self._effects[brake]))
        short = distance - v * way * (speed / (2 * rate) + _THINK / 2)  # of the mark, braking from now
        if braking and (dock.turn or speed > rate * _THINK / 2) and short < 0.6 * dock.half_width + 0.1 * distance:
            if short < -dock.half_width and distance > 0.2 and speed > 0.5:
                brake = min((brake, self._pick(-way * 2 * rate)), key=lambda force: self._effects[force] * v)
            return Order(brake, self._leader.strength)
        stays = max(distance, abs(gap - v * dock.hold)) < 0.95 * dock.half_width
        if stays and speed <= 0.9 * dock.max_speed and not dock.turn:
            return self._order(0.0)
        if v * way < 0 or (v and short < (0.5 * dock.half_width if gear == GENTLE else 0.0)):
            if speed > 0.05 or v * way > 0:
                return Order(brake, self._leader.strength)
            return self._order(way * gear)
        comfortable = 0.7 * math.sqrt(2 * rate * distance)
        return self.cruise(way * min(top_speed, max(comfortable, v * way)), gear)

    def follow(self, graph: Graph, time: float) -> Order:
        def slope(at: float) -> float:
            """Never a blend of two lines' slopes: each value in between would cost a round of the strengths."""
            lines = pairwise(graph.points)
            return next(((v1 - v0) / (t1 - t0) for (t0, v0), (t1, v1) in lines if at < t1), 0.0)

        error = goals.target_velocity(graph, time) - self.cart.v
        catching_up = (self._now - slope(time)) * error > 0 and abs(self._now - slope(time)) > 0.3
        if abs(error) > graph.band * (0.08 if catching_up else 0.5):
            return self._order(slope(time) + math.copysign(0.8, error))
        return self._order(slope(time), slope(time + 1))
