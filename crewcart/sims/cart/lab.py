"""The lab: one cart on an endless track, with no crew, gate or bumpers. `rail` states the equations.

Each force's work is summed over the segments in which it is steady, so work = ΔKE + ΔPE + heat holds to round-off.

The teacher's switches act here, at the source. What is hidden has no channel, metric or arrow, so no screen, export or
recording can show it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import radians

from crewcart.core.commands import SET_PREFIX, Command
from crewcart.core.errors import InputError
from crewcart.core.forces import Force, FreeBody
from crewcart.core.level import Level
from crewcart.core.numbers import plain
from crewcart.core.settings import Setting, Settings
from crewcart.core.simulation import Event
from crewcart.core.translation import sentences, tr, tr_later
from crewcart.core.world import TICK_RATE
from crewcart.sims.cart.lab_channels import channels_of, withheld
from crewcart.sims.cart.lab_notes import LAB_NOTES
from crewcart.sims.cart.lab_sensors import LabWithSensors
from crewcart.sims.cart.lab_settings import (
    MYSTERY,
    MYSTERY_MU_SPLIT,
    SETTINGS,
    true_friction,
    true_mass,
    with_locks,
)
from crewcart.sims.cart.rail import Balance, Cart, Rail, track_forces
from crewcart.sims.cart.stand_ins import stand_ins
from crewcart.yard.track import Surface, Track

_METRIC_UNITS = {
    "acceleration": "m/s^2",
    "interval": "s",
    "velocity_change": "m/s",
    "displacement": "m",
    "slip_force": "N",
    "slip_time": "s",
}
_NO_LONGER_LOGGED = tr_later(
    "Version 0.1.0 logged friction, the weight along the track and the net force, which gave this run's mystery mass "
    "away. They are now left out. The motion is unchanged."
)


@dataclass(slots=True)
class LabState:
    cart: Cart
    last_tick: Balance  # each force's mean over the tick just stepped
    first_stop: tuple[float, float] | None = None  # its time and position
    work: float = 0.0  # by the applied force
    potential_energy: float = 0.0
    heat: float = 0.0
    rising: bool = False  # the applied force grows at `force_rate`
    ticks_risen: int = 0
    slip: tuple[float, float] | None = None  # the time and the force at which the rising force moved the cart


class Lab(LabWithSensors[LabState]):
    notes = LAB_NOTES
    metric_units = _METRIC_UNITS

    @classmethod
    def declare(cls, level: Level) -> Sequence[Setting]:
        return with_locks(SETTINGS, level)

    @classmethod
    def validate(cls, level: Level, settings: Settings) -> None:
        """No refusal depends on a hidden value, or trying numbers would find it."""
        static, sliding = settings["mu_s"], settings["mu_k"]
        if MYSTERY not in (static, sliding) and float(sliding) > float(static):
            raise InputError(
                tr(
                    "mu_k cannot be {sliding} while mu_s is {static}: sliding friction may not exceed static friction, "
                    "so raise mu_s or lower mu_k",
                    sliding=plain(float(sliding)),
                    static=plain(float(static)),
                )
            )
        if sliding == MYSTERY and static != MYSTERY and float(static) < MYSTERY_MU_SPLIT:
            raise InputError(
                tr(
                    "mu_k cannot be a mystery while mu_s is {static}: sliding friction may not exceed static friction, "
                    "so first make mu_s a mystery too, or at least {limit}",
                    static=plain(float(static)),
                    limit=plain(MYSTERY_MU_SPLIT),
                )
            )
        if static == MYSTERY and sliding != MYSTERY and float(sliding) > MYSTERY_MU_SPLIT:
            raise InputError(
                tr(
                    "mu_k cannot be {sliding} while mu_s is a mystery: sliding friction may not exceed static "
                    "friction, so make mu_k at most {limit}",
                    sliding=plain(float(sliding)),
                    limit=plain(MYSTERY_MU_SPLIT),
                )
            )

    @staticmethod
    def noise_key(settings: Settings) -> str:
        return "{seed} {mass} {force} {v0} {slope} {mu_k}".format_map(settings)

    def __init__(self, level: Level, settings: Settings) -> None:
        super().__init__(level, settings)
        self.mystery = settings["mass"] == MYSTERY
        self.withheld = withheld(settings)
        self.surface = Surface(settings.number("slope"), *true_friction(settings))
        self._rail = Rail(Track((self.surface,)))
        self.rebuild()
        cart = Cart(settings.number("x0"), settings.number("v0"), true_mass(settings))
        self.state = LabState(cart, self._rail.balance(cart, self._set_force), rising=bool(self._force_rate))
        self.channels = channels_of(settings)
        self.sensed = ("x_noisy", "v_noisy") if self.noise else ("x", "v")
        force = "applied_force" if "net_force" in self.withheld else "net_force"
        answer = () if self.hides_answers else ("a",)
        self.readouts = (*self.sensed, force, *answer)
        self.graphed = (*self.sensed, *answer, force)
        self.predicted = ("x", "v")

    def rebuild(self) -> None:
        self._set_force = self.settings.number("force")
        self._force_rate = self.settings.number("force_rate")

    def apply(self, command: Command) -> None:
        """A force that is set by hand in mid-run is the whole force, and rises no more."""
        super().apply(command)
        if command.control == SET_PREFIX + "force" and self.tick:
            self.state.rising, self.state.ticks_risen = False, 0

    @property
    def force(self) -> float:
        return self._set_force + self._force_rate * self.state.ticks_risen / TICK_RATE

    def advance(self) -> None:
        if self.waiting:
            return
        state, at_rest = self.state, not self.state.cart.v
        motion = self._rail.advance(state.cart, self.force)
        state.last_tick, self.flag = motion.mean, motion.flag
        for segment in motion.segments:
            # Not end_x − x, which loses digits far from the origin.
            moved = (segment.v + segment.end_v) / 2 * segment.seconds
            state.work += segment.balance.applied * moved
            state.potential_energy -= segment.balance.gravity * moved
            state.heat -= segment.balance.friction * moved
        for after, x in motion.stops:
            state.first_stop = state.first_stop or (self.time + after, x)
            self.emit("stop", self.time + after, x=x)
        if state.rising:
            state.rising = at_rest and not state.cart.v
            state.ticks_risen += state.rising
            if at_rest and state.cart.v and state.ticks_risen:
                state.slip = self.time, self.force
                self.emit("slip", self.time, force=self.force)

    @property
    def balance(self) -> Balance:
        return self._rail.balance(self.state.cart, self.force)

    @property
    def starting_kinetic_energy(self) -> float:
        return self.state.cart.mass * self.settings.number("v0") ** 2 / 2

    def values(self) -> Mapping[str, float]:
        state, cart, balance = self.state, self.state.cart, self.balance
        known = {
            "x": cart.x,
            "v": cart.v,
            "a": balance.net / cart.mass,
            "mass": cart.mass,
            **_forces(balance),
            "normal_force": balance.normal,
            "momentum": cart.mass * cart.v,
            "kinetic_energy": cart.mass * cart.v**2 / 2,
            "potential_energy": state.potential_energy,
            "work": state.work,
            "heat": state.heat,
        }
        if self.noise:
            for key in ("x", "v"):
                known[f"{key}_noisy"] = known[key] + self.sensor_error(key, self.tick)
        return {channel.key: known[channel.key] for channel in self.channels}

    def tick_means(self) -> Mapping[str, float]:
        return {key: force for key, force in _forces(self.state.last_tick).items() if key not in self.withheld}

    def metrics(self) -> Mapping[str, float | None]:
        """From the start, or from the slip under a rising force; up to the first stop, or up to now."""
        cart, stop, slip = self.state.cart, self.state.first_stop, self.state.slip
        end, x, v = (*stop, 0.0) if stop else (self.time, cart.x, cart.v)
        seconds, change = end - (slip[0] if slip else 0.0), v - self.settings.number("v0")
        found: dict[str, float | None] = {}
        if not self.hides_answers:
            found["acceleration"] = change / seconds if seconds else None
        found.update(interval=seconds, velocity_change=change, displacement=x - self.settings.number("x0"))
        if self._force_rate:
            found["slip_time"], found["slip_force"] = slip or (None, None)
        return found

    def corrections(self, events: Sequence[Event]) -> Sequence[str]:
        return (_NO_LONGER_LOGGED,) if "net_force" in self.withheld else ()

    def free_bodies(self) -> Sequence[FreeBody]:
        balance = self.balance
        forces, unknown, remarks = [Force(tr_later("Applied"), "applied", balance.applied)], [], []
        for force in track_forces(balance):
            if force.kind == "friction" and "friction" in self.withheld:
                unknown.append(force._replace(x=0.0))
            elif force.kind == "friction" or "normal_force" not in self.withheld:
                forces.append(force)
            elif force.x:
                along = force._replace(label=tr_later("Weight along track"), x=0.0 if self.mystery else force.x, y=0.0)
                (unknown if self.mystery else forces).append(along)
        if self.mystery:  # the weight would give the mass away
            remarks.append(tr("Mystery mass: the forces across the track cancel, and are not shown."))
        elif self.hides_answers:
            remarks.append(tr("Answers are hidden: the forces across the track cancel, and are not shown."))
        if unknown:
            remarks.append(tr("A force marked ? has no arrow, since its size would give the mystery away."))
        secret = self.hides_answers or MYSTERY in self.settings.values()
        body = FreeBody(
            tr_later("Cart"),
            None if secret else self.state.cart.mass,
            tuple(forces),
            angle=radians(self.surface.slope),
            remark=sentences(*remarks),
            withheld=tuple(unknown),
            velocity=(self.state.cart.v, 0.0),
            stand_ins=stand_ins(balance, mass_known=not self.mystery) if secret else (),
        )
        return [body]


def _forces(balance: Balance) -> dict[str, float]:
    return {
        "net_force": balance.net,
        "applied_force": balance.applied,
        "friction": balance.friction,
        "slope_force": balance.gravity,
    }
