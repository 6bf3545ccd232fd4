"""The stretcher vehicle's run: free roaming, an evacuation route, or leveling by hand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import cos, degrees, dist, expm1, hypot, sin, sqrt

from crewcart.core.commands import KEYS, SET_PREFIX, Command, Control, set_command
from crewcart.core.forces import FreeBody
from crewcart.core.level import Level
from crewcart.core.settings import Setting, Settings, Value
from crewcart.core.simulation import Event, Simulation
from crewcart.core.translation import tr_later
from crewcart.core.world import TICK, Load, World
from crewcart.sims.ugv import forces, hands, struts
from crewcart.sims.ugv.ground import Ground, Layout
from crewcart.sims.ugv.notes import NOTES
from crewcart.sims.ugv.settings import CHANNELS, METRIC_UNITS, declared, is_altered
from crewcart.sims.ugv.stability import Stability, Vector
from crewcart.sims.ugv.struts import CORNERS, RIDE_HEIGHT, Stance

TIPPED, ARRIVED, WON, LOST = "tipped", "arrived", "won", "lost"
TURN_RATE = 1.1  # rad/s at full steering
ACCELERATION = 2.0  # m/s²
COSTLY_TILT = 4.0  # degrees: on a route, a second at this tilt adds a second to the score
HAND_MEDALS = (1.0, 1.5, 2.2)  # your tilt over the controller's, for gold, silver and bronze
_TRAIL_TICKS, _TRAIL_POINTS = 40, 90
_ROUNDING = 1e-12
_STEADY = Vector(0.0, 0.0)
_CONTROLS = (
    Control("steer", tr_later("Left is positive; 1 turns at 63°/s."), -1, 1),
    Control("pace", tr_later("−1 stops, 0 holds the set speed and 1 doubles it."), -1, 1),
)


@dataclass
class State:
    v: float
    x: float = 0.0
    z: float = 0.0
    heading: float = 0.0  # radians from +x toward +z
    distance: float = 0.0
    acceleration: Vector = _STEADY  # as the last tick ended, so that pausing in a turn does not hide its force
    lengths: list[float] = field(default_factory=lambda: [RIDE_HEIGHT] * 4)
    rival_lengths: list[float] = field(default_factory=lambda: [RIDE_HEIGHT] * 4)  # the controller's, in a contest
    squared_tilt: float = 0.0  # deg²·s
    rival_squared_tilt: float = 0.0
    worst_tilt: float = 0.0
    least_margin: float = 100.0
    beyond_steady_roll: bool = False  # something other than a steady lean to one side has set the margin
    held: dict[tuple[int, str], float] = field(default_factory=dict)
    trail: list[tuple[float, float]] = field(default_factory=list)


class Ugv(Simulation[State]):
    channels = CHANNELS
    metric_units = METRIC_UNITS
    readouts = ("platform_tilt", "chassis_tilt", "stability_margin")
    graphed = ("platform_roll", "chassis_roll", "stability_margin", "corner_spread")
    predicted = ("platform_roll", "stability_margin", "corner_spread")
    notes = NOTES
    analog = True

    def __init__(self, level: Level, settings: Settings) -> None:
        super().__init__(level, settings)
        self.layout = layout = level.read_layout(Layout)
        self.players = settings.whole("crew")
        self.controls = () if layout.by_hand else _CONTROLS
        self.is_challenge = self.waiting = bool(layout.route or layout.by_hand)
        self.is_practice = self.is_challenge and is_altered(level, settings)  # it earns no medal
        self.state = State(v=0.0)
        self._world = World()
        self._body = self._world.add_body(1.0)
        self.rebuild()

    @classmethod
    def declare(cls, level: Level) -> Sequence[Setting]:
        return declared(level)

    @classmethod
    def upgrade_settings(cls, stored: Mapping[str, Value]) -> Mapping[str, Value]:
        return {**stored, "settled": "off"}

    def rebuild(self) -> None:
        self.ground = Ground.of(self.settings, self.layout.mounds)
        self.load = self.settings.number("load")
        self._body.mass = struts.CHASSIS_MASS + self.load
        if self.tick == 0:
            self.state.v = self.settings.number("speed")
            if self.settings.is_on("settled"):
                self.state.lengths, self.state.rival_lengths = self._settled_lengths(), self._settled_lengths()
        self.stance = Stance.of(self.contacts(), self.state.lengths)

    def apply(self, command: Command) -> None:
        """A setting that swaps the ground under the wheels is no bump, so the struts keep just the lag they had."""
        if not (command.control.startswith(SET_PREFIX) and self.tick and self.settings.is_on("settled")):
            super().apply(command)
            return
        ground, before = self.ground, self._settled_lengths()
        super().apply(command)
        if self.ground != ground:
            corners = zip(self.state.lengths, before, self._settled_lengths(), strict=True)
            self.state.lengths = struts.within_stops(length + new - old for length, old, new in corners)
            self.rebuild()

    def _targets(self, chassis: struts.Plane) -> list[float]:
        leveling = self.settings.is_on("leveling")
        return struts.targets(chassis, self.settings.text("law")) if leveling else [RIDE_HEIGHT] * 4

    def _settled_lengths(self) -> list[float]:
        return struts.within_stops(self._targets(struts.Plane.through(self.contacts())))

    def place(self, dx: float, dz: float) -> tuple[float, float]:
        """On the map, the point `dx` ahead of the vehicle's center and `dz` to its left."""
        state = self.state
        east, north = cos(state.heading), sin(state.heading)
        return state.x + dx * east - dz * north, state.z + dx * north + dz * east

    def contacts(self, ahead: float = 0.0) -> list[float]:
        return [self.ground.height(*self.place(dx + ahead, dz)) for dx, dz in CORNERS]

    @property
    def stability(self) -> Stability:
        return Stability.of(self.stance, self.load, self.settings.number("load_height"), self.state.acceleration)

    @property
    def margin(self) -> float:
        return self.stability.margin

    @property
    def rival(self) -> Stance:
        return Stance.of(self.stance.contacts, self.state.rival_lengths)

    def control(self, command: Command) -> None:
        if self.finished:
            return
        seat, name, value = command
        self.state.held[seat, name] = float(value)
        if value or name not in KEYS:
            self.waiting = False
        if name == "grip" and value and not self.is_challenge:
            self.apply(set_command("leveling", "off" if self.settings.is_on("leveling") else "on"))

    def _asked(self, control: str, more: str, less: str) -> float:
        """What the whole crew asks for, from −1 to 1. Opposite keys cancel."""
        if self.layout.by_hand:
            return 0.0
        signs = {control: 1, more: 1, less: -1}
        return min(max(sum(signs.get(name, 0) * value for (_, name), value in self.state.held.items()), -1.0), 1.0)

    def advance(self) -> None:
        if self.waiting or self.finished:
            return
        state = self.state
        state.beyond_steady_roll = self._has_gone_beyond_steady_roll()
        self._drive()
        contacts = self.contacts()
        self._level(struts.Plane.through(contacts))
        self.stance = Stance.of(contacts, state.lengths)
        tilt = degrees(self.stance.platform.tilt)
        state.squared_tilt += tilt**2 * TICK
        state.worst_tilt = max(state.worst_tilt, tilt)
        state.least_margin = min(state.least_margin, self.margin)
        if self.layout.by_hand:
            state.rival_squared_tilt += degrees(self.rival.platform.tilt) ** 2 * TICK
        if self.tick % _TRAIL_TICKS == 0 and state.v:
            state.trail = [*state.trail[-_TRAIL_POINTS:], (state.x, state.z)]
        if outcome := self._ending():
            self.outcome = outcome
            details = {"edge": self.stability.nearest_edge} if outcome == TIPPED else {}
            self.emit(outcome, self.time + TICK, **details)

    def _drive(self) -> None:
        """The wheels give whatever force takes the body to its next velocity over the map."""
        state, body = self.state, self._body
        wanted = self.settings.number("speed") * (1 + self._asked("pace", "up", "down"))
        speed, turn_rate = state.v, TURN_RATE * self._asked("steer", "left", "right")
        vx, vz = state.v * cos(state.heading), state.v * sin(state.heading)
        body.position, body.velocity = (0.0, 0.0), (vx, vz)
        state.v = min(max(wanted, speed - ACCELERATION * TICK), speed + ACCELERATION * TICK)
        state.heading += turn_rate * TICK
        state.acceleration = Vector((state.v - speed) / TICK, state.v * turn_rate)
        change_x, change_z = state.v * cos(state.heading) - vx, state.v * sin(state.heading) - vz
        scale = body.mass / TICK
        self._world.advance([Load(body, change_x * scale, change_z * scale)])
        east, north = body.position
        state.x, state.z, state.distance = state.x + east, state.z + north, state.distance + hypot(east, north)

    def _level(self, chassis: struts.Plane) -> None:
        state, wanted = self.state, self._targets(chassis)
        if self.layout.by_hand:
            state.rival_lengths = struts.followed(state.rival_lengths, wanted, self.load, TICK)
            # A held key keeps the target just far enough ahead for the strut to move at a steady speed.
            lead = TICK / -expm1(-struts.response_rate(self.load) * TICK)
            speeds = hands.strut_speeds(state.held, self.players)
            wanted = [length + speed * lead for length, speed in zip(state.lengths, speeds, strict=True)]
        before, state.lengths = state.lengths, struts.followed(state.lengths, wanted, self.load, TICK)
        for name, old, new in zip(struts.CORNER_NAMES, before, state.lengths, strict=True):
            if struts.at_limit(new) and not (self.tick and struts.at_limit(old)):
                self.emit("strut_limit", self.time + TICK, strut=name.lower())

    def _ending(self) -> str:
        state, route = self.state, self.layout.route
        if state.least_margin <= 0:
            return TIPPED
        if route and dist((state.x, state.z), route.station) <= route.radius:
            return ARRIVED
        if self.layout.by_hand and state.distance >= self.layout.by_hand:
            return WON if state.squared_tilt < state.rival_squared_tilt else LOST
        return ""

    def values(self) -> Mapping[str, float]:
        state, stance, stability = self.state, self.stance, self.stability
        return {
            "platform_pitch": degrees(stance.platform.pitch),
            "platform_roll": degrees(stance.platform.roll),
            "chassis_pitch": degrees(stance.chassis.pitch),
            "chassis_roll": degrees(stance.chassis.roll),
            "chassis_tilt": degrees(stance.chassis.tilt),
            "stability_margin": stability.margin,
            "distance": state.distance,
            "mean_extension": sum(abs(length - RIDE_HEIGHT) for length in state.lengths) / 4,
            "corner_spread": max(stance.tops) - min(stance.tops),
            "platform_tilt": degrees(stance.platform.tilt),
            "v": state.v,
            "forward_acceleration": stability.acceleration.forward,
            "leftward_acceleration": stability.acceleration.left,
        }

    def free_bodies(self) -> Sequence[FreeBody]:
        stability = self.stability
        return [forces.from_behind(stability), forces.from_the_side(stability)]

    def metrics(self) -> Mapping[str, float | None]:
        state, route, seconds = self.state, self.layout.route, max(self.time, TICK)
        tilt, rival = sqrt(state.squared_tilt / seconds), sqrt(state.rival_squared_tilt / seconds)
        found = {
            "rms_tilt_deg": tilt,
            "worst_tilt_deg": state.worst_tilt,
            "least_margin": min(state.least_margin, self.margin),
        }
        if route:
            penalty = state.squared_tilt / COSTLY_TILT**2
            earned = 1 + sum(self.time + penalty <= limit for limit in route.stars)
            found.update(tilt_penalty=penalty, score=self.time + penalty, stars=earned * (self.outcome == ARRIVED))
        if self.layout.by_hand:
            earned = sum(tilt < rival * share for share in HAND_MEDALS)
            found.update(controller_rms_tilt_deg=rival, stars=earned * (self.outcome in (WON, LOST)))
        if self.is_practice:
            found["stars"] = 0
        return found

    def warnings(self) -> Sequence[str]:
        return (
            (tr_later("The settings are not the level's own, so this run earns no stars."),) if self.is_practice else ()
        )

    def corrections(self, events: Sequence[Event]) -> Sequence[str]:
        if not self._has_gone_beyond_steady_roll():
            return ()
        return (
            tr_later(
                "The stability margin now comes from the zero-moment point in all four directions, with turning and "
                "changes of speed, so it differs from the recorded one, and the vehicle may tip where it did not."
            ),
        )

    def _has_gone_beyond_steady_roll(self) -> bool:
        if self.state.beyond_steady_roll:
            return True
        now, rolls = self.stability, (self.stance.chassis.roll, self.stance.platform.roll)
        pitching = abs(now.used.forward) > abs(now.used.left) + _ROUNDING
        opposed = min(rolls) < -_ROUNDING and max(rolls) > _ROUNDING
        return any(now.acceleration) or pitching or opposed
