"""A buffer between two carts: a massless spring that springs back only part of the way.

With the reduced mass μ = m₁·m₂ / (m₁ + m₂), the closing speed u = v₁ − v₂ and the spring's squeeze s:

    F = k·s        ds/dt = u        μ·du/dt = −F

That is a harmonic motion with ω = √(k/μ), and it is stepped exactly. The stiffness is k = μ·ω² for one fixed ω, so any
two carts squeeze it for the same quarter period. At the deepest point it takes a dent of (1 − e²)·s, and its stiffness
becomes k/e². The force is unbroken there, and the share e² of the stored energy comes back, in e times the time. So
the carts part at e·u. With e = 0 the force drops to nothing, and they go on together.
"""

import math
from dataclasses import dataclass
from typing import Literal

from crewcart.sims.cart.rail import Cart

FREQUENCY = 4.0  # rad/s: the squeeze lasts for eight samples of the log
SQUEEZE_SECONDS = math.pi / 2 / FREQUENCY
_LEAST_ELASTICITY = 1e-9  # below this the rebound is lost in rounding, and k/e² could overflow
_SHORTEST = 1.2  # m


@dataclass(slots=True)
class Collision:
    """The two carts and the buffer between them."""

    left: Cart
    right: Cart
    gap: float  # m still to close before the buffer touches
    phase: Literal["approaching", "squeezing", "rebounding", "over"] = "approaching"
    squeeze: float = 0.0  # m that will spring back
    dent: float = 0.0  # m that will not
    heat: float = 0.0
    impulse: float = 0.0  # on the right cart so far
    peak_force: float = 0.0
    met_at: float | None = None
    over_at: float | None = None


def buffer_length(closing_speed: float) -> float:
    """Long enough that a third of it is left at the deepest squeeze."""
    return max(_SHORTEST, 1.5 * closing_speed / FREQUENCY)


class Buffer:
    def __init__(self, mass: float, mass_2: float, elasticity: float) -> None:
        self._reduced_mass = mass * mass_2 / (mass + mass_2)
        self._elasticity = elasticity if elasticity >= _LEAST_ELASTICITY else 0.0

    def _frequency(self, state: Collision) -> float:
        return FREQUENCY / self._elasticity if state.phase == "rebounding" else FREQUENCY

    def force(self, state: Collision) -> float:
        """On the right cart."""
        return self._reduced_mass * self._frequency(state) ** 2 * state.squeeze

    def stored_energy(self, state: Collision) -> float:
        return self.force(state) * state.squeeze / 2

    def advance(self, state: Collision, now: float, seconds: float) -> None:
        """The time is cut where the phase changes."""
        left = seconds
        while left > 0:
            free = state.phase in ("approaching", "over")
            left -= (self._coast if free else self._push)(state, now + seconds - left, left)

    def _coast(self, state: Collision, now: float, seconds: float) -> float:
        closing = state.left.v - state.right.v
        if state.phase == "approaching":
            if closing > 0 and state.gap <= closing * seconds:
                seconds = state.gap / closing
                state.phase, state.gap, state.met_at = "squeezing", 0.0, now + seconds
            else:
                state.gap -= closing * seconds
        for cart in (state.left, state.right):
            cart.x += cart.v * seconds
        return seconds

    def _push(self, state: Collision, now: float, seconds: float) -> float:
        """Returns the time used: all of `seconds`, or as much as the phase had left."""
        omega, closing, squeeze = self._frequency(state), state.left.v - state.right.v, state.squeeze
        squeezing = state.phase == "squeezing"
        angle_left = math.atan2(closing, omega * squeeze) if squeezing else math.atan2(omega * squeeze, -closing)
        to_end = max(0.0, angle_left) / omega
        span = min(seconds, to_end)
        cos, sin = math.cos(omega * span), math.sin(omega * span)
        state.squeeze = squeeze * cos + closing / omega * sin
        impulse = self._reduced_mass * (closing * (1 - cos) + omega * squeeze * sin)
        shift = self._reduced_mass * (closing * span - (state.squeeze - squeeze))  # the impulse's integral over time
        for cart, sign in ((state.left, -1), (state.right, 1)):
            cart.x += cart.v * span + sign * shift / cart.mass
            cart.v += sign * impulse / cart.mass
        state.impulse += impulse
        if squeezing:
            state.peak_force = self.force(state)
        if span == to_end:
            if squeezing:
                lost = 1 - self._elasticity**2
                state.heat, state.dent = lost * self.stored_energy(state), lost * state.squeeze
                state.phase, state.squeeze = "rebounding", self._elasticity**2 * state.squeeze
            if not (squeezing and self._elasticity):
                state.phase, state.squeeze, state.over_at = "over", 0.0, now + span
        return span
