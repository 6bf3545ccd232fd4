"""Two carts on one level, smooth track: latched, pushed apart by a spring, free, or pressed together.

One force, the link, acts between them: +L on the right cart and −L on the left. While they move as one,

    L = (m₂·F₁ − m₁·F₂) / (m₁ + m₂)

A latch can pull as well as push; bare buffers only push. Carts that meet collide without bouncing. As on the rail, a
tick is cut wherever a force changes.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from crewcart.core.world import TICK
from crewcart.sims.cart.parts import COUPLED_GAP, Spring
from crewcart.sims.cart.rail import INSTANT, STILL, Impact, Rail, TickMotion, time_to_cover
from crewcart.sims.cart.state import State

_TOUCHING = 1e-9  # m


class PairMotion(NamedTuple):
    motions: list[TickMotion]  # a segment's `applied` includes the link
    link: float  # the tick's mean, with the impulse of any collision
    spent_after: float | None  # seconds into the tick at which the spring's stroke ended


class Pair:
    def __init__(self, rail: Rail, spring: Spring | None) -> None:
        self._rail = rail
        self._spring = spring

    def link(self, state: State, applied: Sequence[float]) -> float:
        """The force of the left cart on the right one."""
        left, right = state.carts
        if state.spring == "pushing" and self._spring:
            return self._spring.force
        latched = state.spring == "latched"
        if not latched and (right.x - left.x > COUPLED_GAP + _TOUCHING or right.v != left.v):
            return 0.0
        low, high = self._rail.track.bumpers
        if not left.v and left.x == low and sum(applied) <= 0:
            link = 0.0 - applied[1]
        elif not right.v and right.x == high and sum(applied) >= 0:
            link = applied[0]
        else:
            link = (right.mass * applied[0] - left.mass * applied[1]) / (left.mass + right.mass)
        return link if latched else max(0.0, link)

    def advance(self, state: State, applied: Sequence[float]) -> PairMotion:
        left, right = carts = state.carts
        motions = [TickMotion(), TickMotion()]
        elapsed = impulse = 0.0
        spent_after = None
        while elapsed < TICK - INSTANT:
            link = self.link(state, applied)
            forces = (applied[0] - link, applied[1] + link)
            joined = state.spring == "latched" or (link > 0 and state.spring != "pushing")
            a = [self._rail.balance(cart, force).net / cart.mass for cart, force in zip(carts, forces, strict=True)]
            to_meet = math.inf if joined else _time_to_meet(state, a[1] - a[0])
            to_spend = self._time_to_spend(state, a[1] - a[0])
            span = min(TICK - elapsed, to_meet, to_spend, self._time_to_bumper(state, a))
            for cart, force, motion in zip(carts, forces, motions, strict=True):
                part = self._rail.advance(cart, force, span, elapsed)
                motion.segments.extend(part.segments)
                motion.impacts.extend(part.impacts)
                motion.contact_impulse += part.contact_impulse
            elapsed += span
            impulse += link * span
            closing = left.v - right.v
            if to_spend <= span:
                state.spring, spent_after = "spent", elapsed
            elif joined or to_meet <= span:
                if closing > STILL and not joined:
                    motions[0].impacts.append(Impact(elapsed, closing))
                self._join(state, motions)
        return PairMotion(motions, impulse / elapsed + motions[1].link_impulse / TICK, spent_after)

    def _time_to_spend(self, state: State, relative_a: float) -> float:
        """Until the spring's stroke ends."""
        left, right = state.carts
        if state.spring != "pushing" or not self._spring:
            return math.inf
        stroke_left = COUPLED_GAP + self._spring.stroke - (right.x - left.x)
        return time_to_cover(max(0.0, stroke_left), right.v - left.v, relative_a)

    def _time_to_bumper(self, state: State, a: Sequence[float]) -> float:
        return min(
            math.inf if cart.x == bumper else time_to_cover(bumper - cart.x, cart.v, acceleration)
            for cart, acceleration, bumper in zip(state.carts, a, self._rail.track.bumpers, strict=True)
        )

    def _join(self, state: State, motions: Sequence[TickMotion]) -> None:
        """Give both carts the velocity that keeps their momentum, unless a bumper takes it."""
        left, right = state.carts
        low, high = self._rail.track.bumpers
        momentum = left.mass * left.v + right.mass * right.v
        v = momentum / (left.mass + right.mass)
        if right.x == high and v >= 0:
            left.x, v = high - COUPLED_GAP, 0.0
            link = left.mass * left.v
            motions[1].contact_impulse -= momentum
        else:
            right.x = left.x + COUPLED_GAP
            if left.x == low and v < 0:
                v = 0.0
                motions[0].contact_impulse -= momentum
            # Carts that already move as one differ only by rounding, which is no collision.
            link = right.mass * (v - right.v) if abs(v - right.v) > STILL else 0.0
        motions[0].link_impulse -= link
        motions[1].link_impulse += link
        left.v = right.v = v


def _time_to_meet(state: State, relative_a: float) -> float:
    left, right = state.carts
    gap, opening = right.x - left.x - COUPLED_GAP, right.v - left.v
    if gap > _TOUCHING:
        return time_to_cover(-gap, opening, relative_a)
    if opening < 0:
        return 0.0
    return -2 * opening / relative_a if opening > 0 and relative_a < 0 else math.inf
