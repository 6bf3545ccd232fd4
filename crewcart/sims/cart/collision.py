"""The collision lab: two carts on a smooth, level track, which meet through a buffer. `buffer` states the equations."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from crewcart.core.channels import Channel
from crewcart.core.forces import Force, FreeBody, body_source
from crewcart.core.level import Level
from crewcart.core.sampler import LOG_RATE, SAMPLE_TICKS
from crewcart.core.settings import Setting, Settings
from crewcart.core.simulation import DEFAULT_SECONDS
from crewcart.core.translation import tr_later, tr_later_in
from crewcart.core.world import GRAVITY, TICK
from crewcart.sims.cart.buffer import SQUEEZE_SECONDS, Buffer, Collision, buffer_length
from crewcart.sims.cart.collision_settings import SETTINGS
from crewcart.sims.cart.forces import SECOND_CART
from crewcart.sims.cart.lab_channels import HEAT, KINETIC_ENERGY, MOMENTUM
from crewcart.sims.cart.lab_notes import COLLISION_NOTES
from crewcart.sims.cart.lab_sensors import LabWithSensors, with_noise
from crewcart.sims.cart.lab_settings import with_locks
from crewcart.sims.cart.rail import Cart
from crewcart.yard.parts import CART_HALF_LENGTH

_START = 4.0  # m, as in the lab
_COAST_AFTER = 0.5  # s that a run goes on past the collision, at least
_SENSED = (
    Channel("x", tr_later("Cart 1 position"), "m", signed=False),
    Channel("v", tr_later("Cart 1 velocity"), "m/s"),
    Channel("x_2", tr_later("Cart 2 position"), "m", signed=False),
    Channel("v_2", tr_later("Cart 2 velocity"), "m/s"),
)
_GIVEN = (
    Channel("link_force", tr_later("Force on cart 1"), "N", mean=True),
    Channel("link_force_2", tr_later("Force on cart 2"), "N", mean=True),
    Channel("net_force", tr_later("Cart 1 net force"), "N", mean=True),
    Channel("net_force_2", tr_later("Cart 2 net force"), "N", mean=True),
    Channel("compression", tr_later("Buffer compression"), "m", decimals=3, signed=False),
    Channel("mass", tr_later("Cart 1 mass"), "kg", signed=False),
    Channel("mass_2", tr_later("Cart 2 mass"), "kg", signed=False),
)
_ANSWERS = (
    Channel("a", tr_later("Cart 1 acceleration"), "m/s^2", rate_of="v"),
    Channel("a_2", tr_later("Cart 2 acceleration"), "m/s^2", rate_of="v_2"),
    replace(MOMENTUM, label=tr_later("Total momentum")),
    replace(MOMENTUM, key="momentum_1", label=tr_later("Cart 1 momentum")),
    replace(MOMENTUM, key="momentum_2", label=tr_later("Cart 2 momentum")),
    replace(KINETIC_ENERGY, label=tr_later("Total kinetic energy")),
    Channel("buffer_energy", tr_later("Energy in the buffer"), "J", signed=False),
    HEAT,
)
_VELOCITIES = ("v_before", "v_2_before", "v_after", "v_2_after")
_METRIC_UNITS = {
    **dict.fromkeys((*_VELOCITIES, *(f"{name}_noisy" for name in _VELOCITIES)), "m/s"),
    **dict.fromkeys(("peak_force", "peak_force_2"), "N"),
    **dict.fromkeys(("impulse", "impulse_2"), "N*s"),
    **dict.fromkeys(("momentum_before", "momentum_after"), "kg*m/s"),
    **dict.fromkeys(("kinetic_energy_before", "kinetic_energy_after"), "J"),
    "contact_time": "s",
}


@dataclass(slots=True)
class CollisionState(Collision):
    last_force: float = 0.0  # on the right cart: the mean over the tick just stepped


class CollisionLab(LabWithSensors[CollisionState]):
    notes = COLLISION_NOTES
    metric_units = _METRIC_UNITS

    @classmethod
    def declare(cls, level: Level) -> Sequence[Setting]:
        return with_locks(SETTINGS, level)

    @staticmethod
    def noise_key(settings: Settings) -> str:
        return "{seed} {mass} {mass_2} {v0} {v0_2} {elasticity} {gap}".format_map(settings)

    def __init__(self, level: Level, settings: Settings) -> None:
        super().__init__(level, settings)
        mass, mass_2, v0, v0_2, gap = map(settings.number, ("mass", "mass_2", "v0", "v0_2", "gap"))
        self.buffer_length = buffer_length(v0 - v0_2)
        self.meeting_time = gap / (v0 - v0_2) if v0 > v0_2 else math.inf
        self.buffer = Buffer(mass, mass_2, settings.number("elasticity"))
        start_2 = _START + 2 * CART_HALF_LENGTH + self.buffer_length + gap
        self._carts_at_start = Cart(_START, v0, mass), Cart(start_2, v0_2, mass_2)
        self.state = CollisionState(replace(self._carts_at_start[0]), replace(self._carts_at_start[1]), gap)
        noisy = tuple(map(with_noise, _SENSED)) if self.noise else ()
        self.channels = (*_SENSED, *_GIVEN, *(() if self.hides_answers else _ANSWERS), *noisy)
        self.sensed = tuple(channel.key for channel in noisy or _SENSED)
        self.velocities = self.sensed[1::2]
        self.readouts = (*self.velocities, *(() if self.hides_answers else ("momentum",)))
        self.graphed = ("link_force", "link_force_2", *self.velocities)
        self.predicted = ("v", "v_2")

    def rebuild(self) -> None:
        """No setting is live, and the state holds all that moves."""

    @property
    def default_seconds(self) -> float:
        """Long enough to see the collision through."""
        needed = self.meeting_time + 2 * SQUEEZE_SECONDS + _COAST_AFTER
        return max(super().default_seconds, math.ceil(needed) if needed <= DEFAULT_SECONDS else 0)

    def advance(self) -> None:
        if self.waiting:
            return
        state = self.state
        impulse, met_at, over_at = state.impulse, state.met_at, state.over_at
        self.buffer.advance(state, self.time, TICK)
        state.last_force = (state.impulse - impulse) / TICK
        if met_at is None and state.met_at is not None:
            self.emit("contact", state.met_at)
        if over_at is None and state.over_at is not None:
            self.emit("release", state.over_at)

    def values(self) -> Mapping[str, float]:
        state, force = self.state, self.buffer.force(self.state)
        left, right = state.left, state.right
        known = {
            **{"x": left.x, "v": left.v, "a": 0.0 - force / left.mass, "mass": left.mass},
            **{"x_2": right.x, "v_2": right.v, "a_2": force / right.mass, "mass_2": right.mass},
            **_forces(force),
            "compression": state.squeeze + state.dent,
            "momentum": _momentum(left, right),
            "momentum_1": _momentum(left),
            "momentum_2": _momentum(right),
            "kinetic_energy": _kinetic_energy(left, right),
            "buffer_energy": self.buffer.stored_energy(state),
            "heat": state.heat,
        }
        for channel in _SENSED if self.noise else ():
            known[f"{channel.key}_noisy"] = known[channel.key] + self.sensor_error(channel.key, self.tick)
        return {channel.key: known[channel.key] for channel in self.channels}

    def tick_means(self) -> Mapping[str, float]:
        return _forces(self.state.last_force)

    def metrics(self) -> Mapping[str, float | None]:
        """What the collision leaves is None until it is over."""
        state, before = self.state, self._carts_at_start
        after, over_at = (state.left, state.right), state.over_at

        def once_over(value: float) -> float | None:
            return None if over_at is None else value

        found = {
            "v_before": before[0].v,
            "v_2_before": before[1].v,
            "v_after": once_over(state.left.v),
            "v_2_after": once_over(state.right.v),
            "peak_force": once_over(0.0 - state.peak_force),
            "peak_force_2": once_over(state.peak_force),
            "contact_time": once_over((over_at or 0.0) - (state.met_at or 0.0)),
        }
        if not self.hides_answers:
            found.update(
                impulse=once_over(0.0 - state.impulse),
                impulse_2=once_over(state.impulse),
                momentum_before=_momentum(*before),
                momentum_after=once_over(_momentum(*after)),
                kinetic_energy_before=_kinetic_energy(*before),
                kinetic_energy_after=once_over(_kinetic_energy(*after)),
            )
        if self.noise:  # the log's first reading, and its first after the collision
            tick = math.ceil((over_at or 0.0) * LOG_RATE) * SAMPLE_TICKS
            for key, was, now in zip(("v", "v_2"), before, after, strict=True):
                found[f"{key}_before_noisy"] = was.v + self.sensor_error(key, 0)
                found[f"{key}_after_noisy"] = once_over(now.v + self.sensor_error(key, tick))
        return found

    def warnings(self) -> Sequence[str]:
        if self.meeting_time == math.inf:
            return (tr_later("The carts never meet. For a collision, v0 must be greater than v0_2."),)
        if self.state.over_at is None and self.time >= self.default_seconds:
            return (
                tr_later(
                    "The carts close so slowly that the collision is still to come. Shorten the gap, or run longer."
                ),
            )
        return ()

    def free_bodies(self) -> Sequence[FreeBody]:
        push = self.buffer.force(self.state)
        left, right = body_source("", tr_later("Cart 1")), body_source(SECOND_CART, tr_later("Cart 2"))
        on_left = Force(
            tr_later("Cart 2, through the buffer"), "contact", 0.0 - push, at=(CART_HALF_LENGTH, 0.0), source=right
        )
        on_right = Force(
            tr_later("Cart 1, through the buffer"), "contact", push, at=(-CART_HALF_LENGTH, 0.0), source=left
        )
        return [
            self._body(tr_later("Cart 1"), self.state.left, on_left, "", (self.velocities[0], "link_force")),
            self._body(
                tr_later("Cart 2"), self.state.right, on_right, SECOND_CART, (self.velocities[1], "link_force_2")
            ),
        ]

    def _body(self, name: str, cart: Cart, link: Force, key: str, graphed: tuple[str, ...]) -> FreeBody:
        weight = cart.mass * GRAVITY
        forces = (
            link,
            Force(tr_later("Weight"), "weight", y=-weight),
            Force(tr_later_in("force", "Normal"), "normal", y=weight),
        )
        mass = None if self.hides_answers else cart.mass
        return FreeBody(name, mass, forces, key=key, graphed=graphed, velocity=(cart.v, 0.0))


def _forces(on_right: float) -> dict[str, float]:
    on_left = 0.0 - on_right
    return {"link_force": on_left, "link_force_2": on_right, "net_force": on_left, "net_force_2": on_right}


def _momentum(*carts: Cart) -> float:
    return sum(cart.mass * cart.v for cart in carts)


def _kinetic_energy(*carts: Cart) -> float:
    return sum(cart.mass * cart.v**2 / 2 for cart in carts)
