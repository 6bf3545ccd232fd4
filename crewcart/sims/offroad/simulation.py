"""The off-road run: a truck crosses the terrain until it is stuck, tips or stops on a summit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import cos, degrees, sin

from msgspec.structs import asdict

from crewcart.core.commands import START, Command, Cue, Plan, set_command
from crewcart.core.forces import Force, FreeBody
from crewcart.core.level import Level
from crewcart.core.numbers import ZERO_FORCE
from crewcart.core.settings import Setting, Settings
from crewcart.core.simulation import Event, Simulation
from crewcart.core.translation import tr_later, tr_later_in
from crewcart.core.world import TICK, Load, World
from crewcart.sims.offroad import truck as physics
from crewcart.sims.offroad.notes import NOTES
from crewcart.sims.offroad.pedals import CONTROLS, Pedals
from crewcart.sims.offroad.settings import CHANNELS, METRIC_UNITS, check_geometry, declared
from crewcart.sims.offroad.terrain import Layout, Slope, profile
from crewcart.sims.offroad.truck import Balance, Truck

STUCK, TIPPED, SUMMIT, OVERSHOT = "stuck", "tipped", "summit", "overshot"


@dataclass
class State:
    x: float = 0.0
    v: float = 0.0
    across: float = 0.0  # the horizontal part of the way so far
    height: float = 0.0
    top_speed: float = 0.0
    slipping: bool = False
    slip_ticks: int = 0
    load_moved: bool = False  # a change of speed has moved load between the axles
    rebuilt: bool = False  # the truck was changed under way, which forfeits a challenge's medal
    pedals: Pedals = field(default_factory=Pedals)


class Offroad(Simulation[State]):
    channels = CHANNELS
    metric_units = METRIC_UNITS
    controls = CONTROLS
    readouts = ("v", "slope", "traction_use")
    graphed = ("traction_use", "v", "normal_front", "normal_rear")
    predicted = ("v", "traction_use", "normal_front")
    notes = NOTES
    analog = True

    def __init__(self, level: Level, settings: Settings) -> None:
        super().__init__(level, settings)
        self.course = level.read_layout(Layout).course
        self.players = settings.whole("crew")
        self.waiting = self.course is not None  # a challenge lets the players choose first
        self.state = State()
        self._world = World()
        self._body = self._world.add_body(1.0)
        self.rebuild()

    @classmethod
    def declare(cls, level: Level) -> Sequence[Setting]:
        return declared(level)

    @classmethod
    def validate(cls, level: Level, settings: Settings) -> None:
        check_geometry(settings)

    def rebuild(self) -> None:
        self.truck = Truck.of(self.settings)
        self.slope_at: Slope = profile(self.settings) if self.course is None else self.course.slope
        self._body.mass = self.truck.mass
        if self.tick == 0:
            self.state.v = self.state.top_speed = self.settings.number("speed")

    def apply(self, command: Command) -> None:
        before = self.truck
        super().apply(command)
        self.state.rebuilt |= self.tick > 0 and self.truck != before

    def control(self, command: Command) -> None:
        if self.finished:
            return
        self.state.pedals.take(command, self.balance().drive / self.truck.weight)
        if command.value:
            self.waiting = False

    def balance(self) -> Balance:
        state, truck, pedals = self.state, self.truck, self.state.pedals
        slope = self.slope_at(state.x)
        if pedals.cruising:
            demand, braking = physics.cruise_demand(truck, slope, state.v, self.settings.number("speed")), 0.0
        else:
            demand, braking = pedals.throttle * truck.weight, pedals.brake * truck.weight
        # Momentum can carry it over ground steeper than its tipping angle, but it cannot start or stop there.
        toppling = not (state.x and state.v) and min(physics.axle_loads(truck, slope)) <= 0
        return physics.balance(truck, slope, state.v, demand, braking, toppling=toppling)

    def advance(self) -> None:
        if self.waiting or self.finished:
            return
        state, forces = self.state, self.balance()
        state.load_moved = state.load_moved or self._moves_load(forces)
        if min(forces.loads) <= 0:
            self._finish(TIPPED, self.time)
            return
        if forces.slipping != state.slipping:
            self.emit("slip" if forces.slipping else "grip", self.time, x=round(state.x, 9))
        state.slipping = forces.slipping
        state.slip_ticks += forces.slipping
        used = self.move(forces)
        if not state.v:
            self._judge_stop(self.time + used)
            if not self.finished and used < TICK:
                self.move(self.balance(), TICK - used)
        elif state.v < 0 and forces.spinning and forces.drive + forces.gravity < 0:
            self._finish(STUCK, self.time + TICK)
        if self.course is not None and state.x > self.course.summit[1]:
            self._finish(OVERSHOT, self.time + TICK)
        state.top_speed = max(state.top_speed, state.v)
        state.pedals.advance()

    def move(self, forces: Balance, seconds: float = TICK) -> float:
        """Step under steady forces, but only as far as a stop, where the resistances turn. Returns the time used."""
        state, body = self.state, self._body
        to_rest = -state.v * self.truck.mass / forces.net if state.v * forces.net < 0 else float("inf")
        used = min(seconds, to_rest)
        body.position, body.velocity = (0.0, 0.0), (state.v, 0.0)
        self._world.advance([Load(body, forces.net)], used)
        stride = body.position.x
        midway = self.slope_at(state.x + stride / 2)
        state.x += stride
        state.across += stride * cos(midway)
        state.height += stride * sin(midway)
        state.v = 0.0 if to_rest <= seconds else body.velocity.x
        return used

    def _judge_stop(self, time: float) -> None:
        at_rest = self.balance()
        if min(at_rest.loads) <= 0:
            self._finish(TIPPED, time)
        elif self.course is not None and self.course.summit[0] <= self.state.x <= self.course.summit[1]:
            self._finish(SUMMIT, time)
        elif at_rest.spinning and at_rest.net <= 0:
            self._finish(STUCK, time)

    def _finish(self, outcome: str, time: float) -> None:
        if not self.finished:
            self.outcome = outcome
            self.emit(outcome, time, x=round(self.state.x, 9))

    def values(self) -> Mapping[str, float]:
        state, forces = self.state, self.balance()
        return {
            "x": state.x,
            "v": state.v,
            "net_force": forces.net,
            "a": forces.net / self.truck.mass,
            "slope": degrees(forces.slope),
            "normal_front": forces.loads.front,
            "normal_rear": forces.loads.rear,
            "drive_force": forces.drive,
            "traction_use": forces.traction_use,
            "power": forces.drive * state.v,
            "slope_force": forces.gravity,
            "rolling_force": forces.rolling,
            "drag_force": forces.drag,
            "brake_force": forces.brake,
            "height": state.height,
        }

    def free_bodies(self) -> Sequence[FreeBody]:
        truck, now = self.truck, self.balance()
        front, rear = (truck.cg_to_front, -truck.cg_height), (-truck.cg_to_rear, -truck.cg_height)
        under = (0.0, -truck.cg_height)
        driven = {"fwd": front, "rwd": rear, "4wd": under}[truck.drive]
        slip = tr_later("Slipping") if now.slipping else ""
        forces = [
            Force(tr_later("Weight"), "weight", now.gravity, -truck.weight * cos(now.slope)),
            Force(tr_later("Front normal"), "normal", y=now.loads.front, at=front),
            Force(tr_later("Rear normal"), "normal", y=now.loads.rear, at=rear),
            Force(tr_later_in("force", "Drive"), "drive", now.drive, at=driven, note=slip if now.drive else ""),
            Force(tr_later("Rolling resistance"), "friction", now.rolling, at=under),
            Force(tr_later("Air drag"), "resistance", now.drag, at=under),
        ]
        if now.brake:
            forces.append(Force(tr_later("Brakes"), "friction", now.brake, at=under, note=slip))
        size, velocity = truck.wheelbase, (self.state.v, 0.0)
        return [
            FreeBody(
                tr_later("Truck"),
                truck.mass,
                tuple(forces),
                now.slope,
                convention=tr_later("Forward is +"),
                size=size,
                velocity=velocity,
            )
        ]

    def metrics(self) -> Mapping[str, float | None]:
        found: dict[str, float | None] = {
            "max_climb_deg": physics.climb_limit(self.truck),
            "spinning_climb_deg": physics.climb_limit(self.truck, physics.SPINNING_SHARE),
            "tip_back_deg": physics.tip_back_limit(self.truck),
            "tip_side_deg": physics.tip_side_limit(self.truck),
            "top_speed": self.state.top_speed,
            "slip_time": self.state.slip_ticks * TICK,
        }
        if self.course is not None:
            earned = 1 + sum(round(self.state.top_speed, 1) <= limit for limit in self.course.stars)
            found["stars"] = earned if self.outcome == SUMMIT and not self.state.rebuilt else 0
        return found

    def warnings(self) -> Sequence[str]:
        if physics.tip_back_limit(self.truck) < physics.climb_limit(self.truck):
            return (tr_later("This truck tips backward before it reaches its traction limit, max_climb_deg."),)
        return ()

    def corrections(self, events: Sequence[Event]) -> Sequence[str]:
        if not self.state.load_moved and not self._moves_load(self.balance()):
            return ()
        return (
            tr_later(
                "Speeding up and slowing down now move load between the axles (m·a·h/L), so the axle loads differ "
                "from the recorded ones, and traction and tipping may too."
            ),
        )

    def _moves_load(self, forces: Balance) -> bool:
        return abs(forces.loads.front - physics.axle_loads(self.truck, forces.slope).front) >= ZERO_FORCE

    def worked_plan(self) -> Plan:
        """In a challenge: the level's choices, cruise control up the hill, and the brake on the summit."""
        if self.course is None:
            return ()
        if self.course.worked is None:
            return super().worked_plan()
        choices = [set_command(key, value) for key, value in asdict(self.course.worked).items()]
        trial = Offroad(self.level, self.settings)
        for command in (*choices, START):
            trial.apply(command)
        while not trial.finished and trial.state.x < self.course.summit[0] and trial.time < self.default_seconds:
            trial.step()
        brake = Command(1, "brake", physics.firmest_safe_brake(trial.truck))
        return [*(Cue(0, command) for command in choices), Cue(trial.tick, brake)]
