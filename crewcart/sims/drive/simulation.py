"""The proving ground: one to four cars, each with its driver, on one course."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from crewcart.core.channels import CONTACT, IMPACT
from crewcart.core.commands import KEYS, Command
from crewcart.core.errors import InputError
from crewcart.core.forces import FreeBody
from crewcart.core.level import Level
from crewcart.core.settings import Setting, Settings, Value
from crewcart.core.simulation import Simulation
from crewcart.core.translation import tr, tr_later
from crewcart.core.world import TICK, TICK_RATE, ticks_in
from crewcart.sims.drive import aids, pedals, readings
from crewcart.sims.drive.arena import Arena
from crewcart.sims.drive.car import follow, new_car, place, push
from crewcart.sims.drive.courses import course_of
from crewcart.sims.drive.driver import Habits, drive, start_rolling
from crewcart.sims.drive.layout import Layout
from crewcart.sims.drive.notes import NOTES
from crewcart.sims.drive.rules import DRIFT_SECONDS, GRACE_SECONDS, Rules
from crewcart.sims.drive.settings import SETTINGS
from crewcart.sims.drive.spec import Spec
from crewcart.sims.drive.standard_tests import TESTS
from crewcart.sims.drive.state import Cone, Driver, Entrant, Progress, State, Trial
from crewcart.sims.drive.suspension import settled_sag

FINISHED = "finished"
COUNTDOWN_TICKS = ticks_in(2.4)
_HIT = 0.8  # m/s that a contact takes off in one tick; less is a nudge
_HIT_GAP = ticks_in(0.25)
_CAR_METRIC_UNITS = {"top_speed": "m/s", "best_lap": "s", "finish_time": "s"}
_METRIC_UNITS: Mapping[str, str] = {
    "sag": "m",
    **{test.metric.key: test.metric.unit for test in TESTS.values()},
    **{key + seat: unit for key, unit in _CAR_METRIC_UNITS.items() for seat in ("", "_p2", "_p3", "_p4")},
}
_GO_WHEN_ALONE = ("up", "down")


class Drive(Simulation[State]):
    notes = NOTES
    metric_units = _METRIC_UNITS
    graphed: tuple[str, ...] = ("speed", "a_side", "yaw_rate", "rpm")
    predicted = ("speed", "yaw_rate", "roll")
    analog = True
    has_contacts = True

    def __init__(self, level: Level, settings: Settings) -> None:
        super().__init__(level, settings)
        self.waiting = True
        self._built_for: Settings | None = None
        self.players = settings.whole("crew")
        self.readouts = ("speed", "a_side") if self.players == 1 else ("leader",) * (settings.text("course") != "pad")
        self.channels = readings.channels_of(self.players)
        self._keys = [channel.key for channel in self.channels]
        self.course = course_of(settings.text("course"), self.players)
        self._mean_keys = [channel.key for channel in self.channels if channel.mean]
        self.layout = level.read_layout(Layout)
        self.controls = pedals.controls_of(len(self.layout.gears))
        self.test = TESTS.get(self.layout.test)
        if self.test:
            self.graphed, self.readouts = self.test.graphed, self.test.graphed[:2]
        spec = Spec(settings, self.layout)
        entrants = [
            Entrant(seat, new_car(spec, x, y, speed=settings.number("v0")), Driver(), Progress())
            for seat, (x, y) in enumerate(self.course.starts, 1)
        ]
        self.state = State(entrants, [Cone(x, y) for x, y in self.course.cones])
        self.state.deadline = DRIFT_SECONDS if self.course.name == "drift" else None
        self.state.trial = Trial(speed=abs(settings.number("v0"))) if self.test else None
        self.rebuild()
        for entrant in entrants:
            start_rolling(entrant.driver, entrant.car, spec)
            self.rules.survey(entrant)

    @classmethod
    def declare(cls, level: Level) -> Sequence[Setting]:
        layout = level.read_layout(Layout)
        layout.check()
        declared = {setting.key: setting for setting in SETTINGS}
        if layout.torque_curve:
            declared["torque"] = replace(declared["torque"], default=max(torque for _, torque in layout.torque_curve))
        if layout.test in TESTS:
            declared["course"] = replace(declared["course"], default="pad", choices=(tr_later("pad"),))
            declared["crew"] = replace(declared["crew"], high=1)
        return tuple(declared.values())

    @classmethod
    def upgrade_settings(cls, stored: Mapping[str, Value]) -> Mapping[str, Value]:
        """Those cars had their weight and their brakes shared evenly. Nothing else about them has changed."""
        wheelbase = Settings(SETTINGS, {key: stored[key] for key in stored.keys() & {"wheelbase"}}).number("wheelbase")
        return {"cg_to_front": wheelbase / 2, "brake_bias": 0.5, **stored}

    @classmethod
    def validate(cls, level: Level, settings: Settings) -> None:
        Spec(settings, level.read_layout(Layout))  # it refuses parts that do not fit together
        if settings.number("idle_rpm") > (most := settings.number("max_rpm") / 2):
            raise InputError(
                tr(
                    "idle_rpm cannot be {idle:g} with max_rpm {redline:g}: it takes a number from 0 to {most:g} rpm, "
                    "half of max_rpm",
                    idle=settings.number("idle_rpm"),
                    redline=2 * most,
                    most=most,
                )
            )

    def rebuild(self) -> None:
        if self._built_for is not self.settings:  # the bench restores a state in every frame of a drag
            self.spec, self.habits = Spec(self.settings, self.layout), Habits(self.settings)
            self._aids, self._built_for = aids.fitted(self.spec), self.settings
        self.rules = Rules(self.course, self.spec, self.settings, self.emit)
        self._arena: Arena | None = None  # built at the next step: the bench restores many states only to read them

    def control(self, command: Command) -> None:
        player, control, value = command
        pedals.take(self.state.entrants[player - 1].driver, self.habits, self.spec, control, float(value))
        if self.waiting and value and self.state.countdown is None:
            if self.players > 1 and self.course.name != "pad" and control in KEYS:
                self.state.countdown = COUNTDOWN_TICKS
            elif self.test or control in _GO_WHEN_ALONE or control not in KEYS:
                self.state.countdown = 1

    def advance(self) -> None:
        state, spec, habits, rules = self.state, self.spec, self.habits, self.rules
        if self.waiting:
            if state.countdown is not None:
                state.countdown -= 1
                self.waiting = state.countdown > 0
            return
        end = (self.tick + 1) / TICK_RATE
        if self._arena is None:
            self._arena = Arena(self.course, spec, [entrant.car for entrant in state.entrants], state.cones)
        for aid in self._aids:
            self._note_aid(aid)
        moving = []
        for entrant, body in zip(state.entrants, self._arena.bodies, strict=True):
            driver = entrant.driver
            if driver.keyed:
                pedals.read_keys(driver, habits, entrant.car)
                if self.test and state.trial:
                    self.test.assist(state.trial, entrant, habits, spec)
            if driver.reset:
                self._reset(entrant)
                place(entrant.car, body)
            car = entrant.car
            drive(driver, habits, car, spec)
            car.boost_force = rules.spend_boost(entrant.progress)
            if car.boost_force:
                self._note_aid("boost")
            self._deliver_impulse(entrant)
            before = (car.stalled, car.overturned, car.righting)
            moving.append((entrant, body, push(car, spec, body)))
            if before != (after := (car.stalled, car.overturned, car.righting)):
                for kind, was, now in zip(("stall", "rollover", "tilt_limit"), before, after, strict=True):
                    if now and not was:
                        self.emit(kind, end, player=entrant.seat)
        knocked = self._arena.advance([entrant.car for entrant in state.entrants])
        for entrant, body, load in moving:
            follow(entrant.car, spec, body, load)
            self._note_contact(entrant, end)
            rules.judge(entrant, end)
        for cone in knocked:
            nearest = min(state.entrants, key=lambda one: math.hypot(one.car.x - cone.x, one.car.y - cone.y))
            nearest.progress.cones += 1
            self.emit("cone", end, player=nearest.seat)
        if self.test and state.trial and self.test.measure(state.trial, state.entrants[0].car, spec, self.tick + 1):
            self.outcome = FINISHED
        self._end_if_over(end)

    def _note_aid(self, aid: str) -> None:
        if aid not in self.state.aids:
            self.state.aids.append(aid)

    def _deliver_impulse(self, entrant: Entrant) -> None:
        car, driver = entrant.car, entrant.driver
        car.impulse_force, car.impulse_at = (driver.impulse / TICK, driver.impulse_side / TICK), driver.impulse_at
        if driver.impulse or driver.impulse_side:
            self.flag = IMPACT
            self.emit("impulse", self.time, player=entrant.seat, forward=driver.impulse, right=driver.impulse_side)
            driver.impulse = driver.impulse_side = 0.0

    def _reset(self, entrant: Entrant) -> None:
        car, driver = entrant.car, entrant.driver
        spot = (car.x, car.y, car.heading)
        if driver.reset == pedals.RESPAWN:
            x, y, heading = self.rules.respawn_place(entrant, self.state.entrants)
            spot = (x, y, car.heading + math.remainder(heading - car.heading, math.tau))
        entrant.car = new_car(self.spec, *spot)
        driver.reset, driver.gear, driver.steering, driver.penalty_ticks = 0, 1, 0.0, 0
        entrant.progress.boost_ticks = entrant.progress.still_ticks = 0
        self.rules.bank(entrant, self.time, kept=False)
        self.rules.survey(entrant)
        if self.test:
            self.state.trial = Trial()
        self.flag = IMPACT
        self.emit("reset", self.time, player=entrant.seat)

    def _note_contact(self, entrant: Entrant, time: float) -> None:
        car, progress = entrant.car, entrant.progress
        progress.since_hit += 1
        progress.still_ticks = progress.still_ticks + 1 if abs(car.speed) < 0.5 else 0
        if jolt := car.jolt(self.spec.mass):
            self.flag = IMPACT if jolt > _HIT else self.flag or CONTACT
            if jolt > _HIT:
                if progress.since_hit > _HIT_GAP:
                    self.emit("impact", time, player=entrant.seat, speed_change=round(jolt, 6))
                progress.since_hit = 0

    def _end_if_over(self, time: float) -> None:
        state = self.state
        done = self.players - [entrant.progress.finish for entrant in state.entrants].count(None)
        if done and state.deadline is None:
            state.deadline = time + GRACE_SECONDS
        if done == self.players or (state.deadline is not None and time >= state.deadline):
            for entrant in state.entrants:
                self.rules.bank(entrant, time)
            self.outcome = FINISHED

    @property
    def leader(self) -> int:
        return self.rules.standings(self.state.entrants)[0].seat

    def values(self) -> Mapping[str, float]:
        values: list[float] = []
        for entrant in self.state.entrants:
            values += readings.read(entrant, self.spec)
        if self.players > 1:
            values.append(self.leader)
        return dict(zip(self._keys, values, strict=True))

    def tick_means(self) -> Mapping[str, float]:
        means: list[float] = []
        for entrant in self.state.entrants:
            means += readings.read_means(entrant.car, self.spec)
        return dict(zip(self._mean_keys, means, strict=True))

    def free_bodies(self) -> Sequence[FreeBody]:
        return [body for entrant in self.state.entrants for body in readings.free_bodies(entrant, self.spec)]

    def metrics(self) -> Mapping[str, float | None]:
        found: dict[str, float | None] = {"sag": settled_sag(self.spec)}
        if self.test and self.state.trial:
            found = {self.test.metric.key: self.test.result(self.state.trial)} | found
        for entrant in self.state.entrants:
            progress, suffix = entrant.progress, f"_p{entrant.seat}" * (entrant.seat > 1)
            own: dict[str, float | None] = {"top_speed": progress.top_speed}
            if self.course.track is not None:
                own |= {"laps": len(progress.laps), "best_lap": min(progress.laps, default=None)}
            if self.course.name == "drift":
                own["score"] = progress.score
            elif self.course.name != "pad":
                own |= {"finish_time": progress.finish, "cones": progress.cones}
            found |= {key + suffix: value for key, value in own.items()}
        if self.players > 1 and self.course.name != "pad":
            order = self.rules.standings(self.state.entrants)
            found["winner"] = order[0].seat if self.finished and self.rules.place(order[1], order) else None
        return found

    def warnings(self) -> Sequence[str]:
        spec, trial = self.spec, self.state.trial
        found = [warning for aid, warning in aids.WARNINGS.items() if aid in self.state.aids or aid in self._aids]
        if any(strut.rest_compression > spec.travel for strut in spec.struts):
            found.append(tr_later("The springs are too soft for their travel: the car rests on its bump stops."))
        if spec.root_tire and self.layout.has_tire_curves:
            found.append(tr_later("This level's tire curves are not in use: they shape only the street tire."))
        if spec.root_tire and self.test and self.test.needs_stiffness:
            found.append(
                tr_later("These tires grip as the square root of their slip: only street tires give a real result.")
            )
        if self.test and trial and self.finished and self.test.result(trial) is None:
            found.append(self.test.no_result)
        return found
