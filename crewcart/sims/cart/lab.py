"""The lab: one cart on an endless track, with no crew, gate or bumpers. `rail` states the equations.

The teacher's switches act here, at the source. What is hidden has no channel, metric or arrow, so no screen, export or
recording can show it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import radians

from crewcart.core import seeded
from crewcart.core.channels import Channel
from crewcart.core.commands import Command
from crewcart.core.errors import InputError
from crewcart.core.forces import Force, FreeBody
from crewcart.core.level import Level
from crewcart.core.numbers import plain
from crewcart.core.settings import Setting, Settings
from crewcart.core.simulation import Note, Simulation
from crewcart.sims.cart.channels import FRICTION, MASS, MOTION, SLOPE_FORCE
from crewcart.sims.cart.lab_settings import MYSTERY, noise_key, settings_of, true_mass
from crewcart.sims.cart.rail import Balance, Cart, Rail, track_forces
from crewcart.yard.track import Surface, Track

APPLIED = Channel("applied_force", "Applied force", "N", mean=True)
NOISY_CHANNELS = (
    Channel("x_noisy", "Position with noise", "m", signed=False),
    Channel("v_noisy", "Velocity with noise", "m/s"),
)

NOTES = (
    Note(
        "Equations",
        (
            "ΣF = m·a along the track. Right is positive, and g = 9.8 m/s².",
            "ΣF = F − m·g·sin θ + f, where F is the applied force, θ the slope and f friction.",
            "A sliding cart feels f = μk·N against its motion, with N = m·g·cos θ. At rest, friction cancels the other "
            "forces up to μs·N.",
            "While the net force is steady: v = v₀ + a·t and x = x₀ + v₀·t + ½·a·t².",
            "Acceleration is measured as Δv/Δt, up to the first stop if there is one. It is never copied from F/m.",
        ),
    ),
    Note(
        "Limits of the model",
        (
            "The cart is one rigid mass on an endless straight track. There is no drag, and its wheels have no mass.",
            "Friction does not depend on speed. The applied force is the same at any speed.",
            "Sensor noise is added to the readings labeled “with noise”. It never touches the motion.",
        ),
    ),
)


@dataclass(slots=True)
class LabState:
    cart: Cart
    last_tick: Balance  # each force's mean over the tick just stepped
    first_stop: tuple[float, float] | None = None  # its time and position


class Lab(Simulation[LabState]):
    players = 0
    notes = NOTES

    @classmethod
    def declare(cls, level: Level) -> Sequence[Setting]:
        return settings_of(level)

    @classmethod
    def validate(cls, level: Level, settings: Settings) -> None:
        static, sliding = settings.number("mu_s"), settings.number("mu_k")
        if sliding > static:
            raise InputError(
                f"mu_k cannot be {plain(sliding)} while mu_s is {plain(static)}: sliding friction may not exceed "
                "static friction, so raise mu_s or lower mu_k"
            )

    def __init__(self, level: Level, settings: Settings) -> None:
        super().__init__(level, settings)
        self.waiting = True
        self.mystery = settings["mass"] == MYSTERY
        self.hides_answers = settings.is_on("hide_answers")
        self.noise = settings.number("noise")
        self.surface = Surface(settings.number("slope"), settings.number("mu_s"), settings.number("mu_k"))
        self._rail = Rail(Track((self.surface,)))
        self._noise_key = noise_key(settings)
        self.rebuild()
        cart = Cart(settings.number("x0"), settings.number("v0"), true_mass(settings))
        self.state = LabState(cart, self._rail.balance(cart, self.force))
        self.channels = self._channels()
        self.sensed = ("x_noisy", "v_noisy") if self.noise else ("x", "v")
        answer = () if self.hides_answers else ("a",)
        self.readouts = (*self.sensed, "net_force", *answer)
        self.graphed = (*self.sensed, *answer, "net_force")
        self.predicted = ("x", "v")
        self.metric_units = {"acceleration": "m/s^2", "interval": "s", "velocity_change": "m/s", "displacement": "m"}

    def _channels(self) -> tuple[Channel, ...]:
        channels = [channel for channel in MOTION if not (channel.key == "a" and self.hides_answers)]
        channels.append(APPLIED)
        channels += [] if self.mystery else [replace(MASS, decimals=2)]
        channels += [FRICTION] if self.surface.mu_s else []
        channels += [SLOPE_FORCE] if self.surface.slope else []
        channels += NOISY_CHANNELS if self.noise else []
        return tuple(channels)

    def rebuild(self) -> None:
        self.force = self.settings.number("force")

    def control(self, command: Command) -> None:
        """There is no crew. The force changes as a live setting."""

    def advance(self) -> None:
        if self.waiting:
            return
        state = self.state
        motion = self._rail.advance(state.cart, self.force)
        state.last_tick, self.flag = motion.mean, motion.flag
        for after, x in motion.stops:
            state.first_stop = state.first_stop or (self.time + after, x)
            self.emit("stop", self.time + after, x=x)

    @property
    def balance(self) -> Balance:
        return self._rail.balance(self.state.cart, self.force)

    def values(self) -> Mapping[str, float]:
        cart, balance = self.state.cart, self.balance
        known = {"x": cart.x, "v": cart.v, "a": balance.net / cart.mass, "mass": cart.mass, **_forces(balance)}
        if self.noise:
            for key in ("x", "v"):
                known[f"{key}_noisy"] = known[key] + self.noise * seeded.normal(self._noise_key, key, self.tick)
        return {channel.key: known[channel.key] for channel in self.channels}

    def tick_means(self) -> Mapping[str, float]:
        return _forces(self.state.last_tick)

    def metrics(self) -> Mapping[str, float | None]:
        """Over the time up to the first stop, or up to now."""
        cart, stop = self.state.cart, self.state.first_stop
        seconds, x, v = (*stop, 0.0) if stop else (self.time, cart.x, cart.v)
        change = v - self.settings.number("v0")
        found = {"interval": seconds, "velocity_change": change, "displacement": x - self.settings.number("x0")}
        return found if self.hides_answers else {"acceleration": change / seconds if seconds else None, **found}

    def free_bodies(self) -> Sequence[FreeBody]:
        balance = self.balance
        forces = (Force("Applied", "applied", balance.applied), *track_forces(balance))
        remark = ""
        if self.mystery:  # the weight would give the mass away
            along = [Force("Weight along track", "weight", balance.gravity)] if balance.gravity else []
            forces = (*(force for force in forces if not force.y), *along)
            remark = "Mystery mass: the forces across the track cancel, and are not shown."
        mass = None if self.mystery or self.hides_answers else self.state.cart.mass
        return [FreeBody("Cart", mass, forces, angle=radians(self.surface.slope), remark=remark)]


def _forces(balance: Balance) -> dict[str, float]:
    return {
        "net_force": balance.net,
        "applied_force": balance.applied,
        "friction": balance.friction,
        "slope_force": balance.gravity,
    }
