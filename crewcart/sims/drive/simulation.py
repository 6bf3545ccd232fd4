"""The proving ground: one to four cars, each with its driver, on one course."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from crewcart.core.channels import CONTACT, IMPACT
from crewcart.core.commands import KEYS, START, Command, Cue, Plan
from crewcart.core.errors import InputError
from crewcart.core.forces import FreeBody
from crewcart.core.level import Level
from crewcart.core.run import Run
from crewcart.core.settings import Setting, Settings
from crewcart.core.simulation import Setup, Simulation
from crewcart.core.world import TICK_RATE, ticks_in
from crewcart.sims.drive import bot, pedals, readings
from crewcart.sims.drive.arena import Arena
from crewcart.sims.drive.car import follow, new_car, place, push
from crewcart.sims.drive.courses import course_of
from crewcart.sims.drive.driver import Habits, drive, start_rolling
from crewcart.sims.drive.notes import NOTES
from crewcart.sims.drive.rules import DRIFT_SECONDS, GRACE_SECONDS, Rules
from crewcart.sims.drive.settings import SETTINGS
from crewcart.sims.drive.spec import Spec
from crewcart.sims.drive.state import Cone, Driver, Entrant, Progress, State
from crewcart.sims.drive.suspension import settled_sag

FINISHED = "finished"
COUNTDOWN_TICKS = ticks_in(2.4)
_HIT = 0.8  # m/s that a contact takes off in one tick; less is a nudge
_HIT_GAP = ticks_in(0.25)
_METRIC_UNITS: Mapping[str, str] = {"sag": "m"} | {
    key + seat: unit
    for key, unit in (("top_speed", "m/s"), ("best_lap", "s"), ("finish_time", "s"))
    for seat in ("", "_p2", "_p3", "_p4")
}
_GO_WHEN_ALONE = ("up", "down")


class Drive(Simulation[State]):
    controls = pedals.CONTROLS
    notes = NOTES
    metric_units = _METRIC_UNITS
    graphed = ("speed", "a_side", "yaw_rate", "rpm")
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
        spec = Spec(settings)
        entrants = [
            Entrant(seat, new_car(spec, x, y, speed=settings.number("v0")), Driver(), Progress())
            for seat, (x, y) in enumerate(self.course.starts, 1)
        ]
        self.state = State(entrants, [Cone(x, y) for x, y in self.course.cones])
        self.state.deadline = DRIFT_SECONDS if self.course.name == "drift" else None
        self.rebuild()
        for entrant in entrants:
            start_rolling(entrant.driver, entrant.car, spec)
            self.rules.survey(entrant)

    @classmethod
    def declare(cls, level: Level) -> Sequence[Setting]:
        return SETTINGS

    @classmethod
    def validate(cls, level: Level, settings: Settings) -> None:
        if level.layout:
            raise InputError("a drive level has no layout table: pick its course with the setting course")
        if settings.number("idle_rpm") > (most := settings.number("max_rpm") / 2):
            raise InputError(
                f"idle_rpm cannot be {settings.number('idle_rpm'):g} with max_rpm {2 * most:g}: "
                f"it takes a number from 0 to {most:g} rpm, half of max_rpm"
            )

    def rebuild(self) -> None:
        if self._built_for is not self.settings:  # the bench restores a state in every frame of a drag
            self.spec, self.habits, self._built_for = Spec(self.settings), Habits(self.settings), self.settings
        self.rules = Rules(self.course, self.spec, self.settings, self.emit)
        self._arena: Arena | None = None  # built at the next step: the bench restores many states only to read them

    def control(self, command: Command) -> None:
        player, control, value = command
        pedals.take(self.state.entrants[player - 1].driver, self.habits, control, float(value))
        if self.waiting and value and self.state.countdown is None:
            if self.players > 1 and self.course.name != "pad" and control in KEYS:
                self.state.countdown = COUNTDOWN_TICKS
            elif control in _GO_WHEN_ALONE or control not in KEYS:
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
        moving = []
        for entrant, body in zip(state.entrants, self._arena.bodies, strict=True):
            driver = entrant.driver
            if driver.keyed:
                pedals.read_keys(driver, habits, entrant.car)
            if driver.reset:
                self._reset(entrant)
                place(entrant.car, body)
            car = entrant.car
            drive(driver, habits, car, spec)
            car.boost_force = rules.spend_boost(entrant.progress)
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
        self._end_if_over(end)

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

    def free_bodies(self) -> Sequence[FreeBody]:
        return [body for entrant in self.state.entrants for body in readings.free_bodies(entrant, self.spec)]

    def metrics(self) -> Mapping[str, float | None]:
        found: dict[str, float | None] = {"sag": settled_sag(self.spec)}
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
        if self.spec.rest_compression > self.spec.travel:
            return ("The springs are too soft for their travel: the car rests on its bump stops.",)
        return ()

    def worked_pilot(self) -> Callable[[Simulation[Any]], Sequence[Command]]:
        """The worked plan, decided as it goes: working it all out first takes seconds."""
        drive_all = self.bots(range(1, self.players + 1))
        return lambda sim: [START] if sim.waiting else drive_all(sim)

    @staticmethod
    def bots(seats: Sequence[int]) -> Callable[[Simulation[Any]], Sequence[Command]]:
        return lambda sim: bot.commands(sim, seats) if isinstance(sim, Drive) else ()

    def worked_plan(self) -> Plan:
        """The bot's commands, from a private run of this setup."""
        run = Run(Setup(type(self), self.level, self.settings), watched=False)
        sim = run.sim
        seconds = {"pad": 20.0, "split": 60.0}.get(self.course.name, 30.0 + 60.0 * self.rules.laps)
        pilot, plan = self.worked_pilot(), []
        while not sim.finished and sim.time < seconds:
            for command in pilot(sim):
                if command != START:
                    plan.append(Cue(sim.tick, command))
                run.give(command)
            run.step()
        return plan
