"""A bot that drives every course through the plan controls. It keeps no memory, so it can take over at any time."""

import math
from collections.abc import Sequence
from functools import partial

from crewcart.core.commands import START, Command, Cue, Plan
from crewcart.core.run import Run
from crewcart.core.simulation import Pilot, Setup, Strategy
from crewcart.core.world import GRAVITY, ticks_in
from crewcart.sims.drive.courses import STOP_BOX
from crewcart.sims.drive.driver import steering_range
from crewcart.sims.drive.pedals import RESPAWN
from crewcart.sims.drive.simulation import Drive
from crewcart.sims.drive.state import Entrant, clamp
from crewcart.sims.drive.track import Point, Track

_EVERY = 6  # ticks between decisions
_STUCK_TICKS = ticks_in(2.0)
_LANE_SPREAD = 0.95  # of the starting grid's
_TOP_SPEED = 60.0
_ASSISTED_DARING = 0.84  # of the tires' friction
_PAD_RADIUS = 40.0
_DRIFT_PACE = 0.8  # a sliding tire has less to corner with
_DRIFT_SLOWEST = 13.0  # m/s
_DRIFT_STARTED, _DRIFT_WANTED = 0.1, 0.5  # radians


class DriveStrategy(Strategy[Drive]):
    def bots(self, sim: Drive, seats: Sequence[int]) -> Pilot | None:
        return None if sim.test else partial(commands, seats=seats)

    def worked_pilot(self, sim: Drive) -> Pilot:
        """The worked plan, decided as it goes: working it all out first takes seconds."""
        if sim.test:
            return super().worked_pilot(sim)
        return lambda now: [START] if now.waiting else commands(now, range(1, now.players + 1))

    def worked_plan(self, sim: Drive) -> Plan:
        """A standard test's keys, or else the bot's commands from a private run of this setup."""
        if sim.test:
            return sim.test.worked_plan
        run = Run(Setup(Drive, sim.level, sim.settings), watched=False)
        seconds = {"pad": 20.0, "split": 60.0}.get(sim.course.name, 30.0 + 60.0 * sim.rules.laps)
        pilot, plan = self.worked_pilot(sim), []
        while not run.sim.finished and run.sim.time < seconds:
            for command in pilot(run.sim):
                if command != START:
                    plan.append(Cue(run.sim.tick, command))
                run.give(command)
            run.step()
        return plan


def commands(sim: Drive, seats: Sequence[int]) -> list[Command]:
    """What those seats do now."""
    given: list[Command] = []
    for seat in seats:
        if sim.waiting or (sim.tick + seat) % _EVERY:
            continue
        entrant = sim.state.entrants[seat - 1]
        driver = entrant.driver
        for control, wanted in _decide(sim, entrant).items():
            value = round(wanted, 2) + 0.0
            if driver.keyed or value != getattr(driver, control):
                given.append(Command(seat, control, value))
    return given


def _decide(sim: Drive, entrant: Entrant) -> dict[str, float]:
    car, spec, track = entrant.car, sim.spec, sim.course.track
    tipping = spec.track / 2 / spec.cg_height
    assisted = bool(spec.street_tires) and sim.habits.abs and sim.habits.traction_control
    daring = _ASSISTED_DARING if assisted else 0.92 - 0.15 * spec.circle
    cornering = GRAVITY * min(daring * spec.cornering_friction, 0.7 * tipping)
    if drifting := sim.course.name == "drift" and 0 < spec.circle < 1:
        cornering *= _DRIFT_PACE
    braking = min(0.6 * cornering, 0.75 * sum(spec.brakes) / spec.wheel_radius / spec.mass)
    ahead = 5 + 0.4 * car.ground_speed
    home = sim.course.starts[entrant.seat - 1]
    if track is not None:
        target, speed = _follow_track(sim, entrant, track, ahead, cornering, braking)
    elif sim.course.name == "split":
        left = sum(STOP_BOX) / 2 - car.x
        if (left < -2 and entrant.driver.direction < 0) or (car.x > STOP_BOX[1] and car.ground_speed < 0.3):
            return _back_up(sim, entrant, home[1])
        target, speed = (car.x + ahead, home[1]), min(16.0, math.sqrt(0.8 * braking * max(0.0, left - 2)))
    else:
        radius = _PAD_RADIUS - home[1]
        around = math.atan2(car.y - _PAD_RADIUS, car.x) + ahead / radius
        target = (radius * math.cos(around), _PAD_RADIUS + radius * math.sin(around))
        speed = math.sqrt(cornering * radius)

    # Pure pursuit: the arc that leads to the target, measured from the way that the car is really going.
    slide = car.drift_angle(spec.to_rear)
    bearing = math.remainder(car.heading + 0.7 * slide - math.atan2(target[1] - car.y, target[0] - car.x), math.tau)
    curvature = 2 * math.sin(clamp(bearing, -1.5, 1.5)) / max(1.0, math.dist(target, (car.x, car.y)))
    lagging = (curvature * car.speed + car.turning) / max(5.0, car.speed)  # curvature that the car has yet to take up
    angle = math.atan(spec.steering_base * (curvature + 0.6 * lagging))
    short = speed - car.ground_speed
    sliding = clamp(abs(slide) / 0.15 - 0.4, 0.0, 1.0) * spec.circle
    throttle = clamp(0.3 + 0.5 * short, 0.0, 1.0) * (1 - sliding) if speed else 0.0
    handbrake = 0.0
    if drifting and track is not None and car.speed > _DRIFT_SLOWEST:
        bend = track.station(entrant.progress.station + 1).curvature
        if bend and short > -3 and bend * car.turning > 0.008:
            throttle = clamp(0.6 + 3 * (_DRIFT_WANTED - abs(slide)) + 0.15 * short, 0.1, 1.0)
            handbrake = float(abs(slide) < _DRIFT_STARTED)
    most_brake = 1.3 * braking * spec.mass * spec.wheel_radius / (sum(spec.brakes) or 1.0)
    stuck = entrant.progress.still_ticks > _STUCK_TICKS and speed > 0
    return {
        "direction": 1,
        "steer": clamp(angle / steering_range(sim.habits, car, spec), -1.0, 1.0),
        "throttle": throttle,
        "brake": clamp(-0.7 * short - 0.3 if speed else 1.0, 0.0, 1.0) * min(1.0, most_brake) * (1 - sliding),
        "handbrake": handbrake,
        "gear": _gear(sim, entrant),
        "reset": RESPAWN if stuck or (track is not None and abs(bearing) > 2 and car.ground_speed < 4) else 0,
    }


def _back_up(sim: Drive, entrant: Entrant, lane: float) -> dict[str, float]:
    """Having overshot the box, reverse along the lane at walking pace."""
    car, behind = entrant.car, 4.0
    right = -behind * math.sin(car.heading) - (lane - car.y) * math.cos(car.heading)
    angle = math.atan(2 * sim.spec.steering_base * right / (behind**2 + (lane - car.y) ** 2))
    return {
        "direction": -1,
        "steer": clamp(angle / steering_range(sim.habits, car, sim.spec), -1.0, 1.0),
        "throttle": clamp(0.2 * (2 + car.speed), 0.0, 1.0),
        "brake": 0.0,
    }


def _follow_track(
    sim: Drive, entrant: Entrant, track: Track, ahead: float, cornering: float, braking: float
) -> tuple[Point, float]:
    """The point to aim at, and the speed from which every coming bend can still be made."""
    progress, car = entrant.progress, entrant.car
    lane, speed = _in_traffic(sim, entrant, track, braking)
    target = None
    horizon = max(ahead + 6, car.speed**2 / (2 * braking or 1.0))
    for index in range(progress.station + 1, progress.station + 60):
        station = track.station(index)
        gap = (station.distance - progress.distance) % track.length
        if target is None and gap >= ahead:
            target = station.beside(lane, ahead - gap)
        if station.curvature:
            radius = abs(1 / station.curvature - lane)
            speed = min(speed, math.sqrt(cornering * radius + 2 * braking * max(0.0, gap - 4)))
        if gap > horizon:
            break
    return target or station.beside(lane), speed


def _in_traffic(sim: Drive, entrant: Entrant, track: Track, braking: float) -> tuple[float, float]:
    """The lane to take and the speed to stay under: pull out to pass, leave room alongside, and never ram."""
    own, spec, edge = entrant.progress, sim.spec, track.half_width - 1.5
    lane = sim.course.starts[entrant.seat - 1][1] * _LANE_SPREAD
    clear, leftmost, rightmost, speed = spec.width + 0.9, edge, -edge, _TOP_SPEED
    for other in sim.state.entrants:
        gap = math.remainder(other.progress.distance - own.distance, track.length)
        if other is entrant or not -1.5 * spec.length < gap < 8 + entrant.car.speed:
            continue
        theirs = other.progress.offset
        if gap < 1.5 * spec.length:
            if theirs > own.offset:
                leftmost = min(leftmost, theirs - clear)
            else:
                rightmost = max(rightmost, theirs + clear)
        elif abs(theirs - lane) < clear and other.car.speed < entrant.car.speed - 1:
            lane = theirs - math.copysign(clear, theirs)
        if gap > spec.length / 2 and abs(theirs - own.offset) < spec.width + 0.2:
            room = 2 * braking * (gap - spec.length - 1)
            speed = min(speed, math.sqrt(max(9.0, other.car.speed**2 + room)))
    lane = clamp(lane, rightmost, leftmost) if rightmost < leftmost else (leftmost + rightmost) / 2
    return clamp(lane, -edge, edge), speed


def _gear(sim: Drive, entrant: Entrant) -> int:
    driver, revs = entrant.driver, entrant.car.engine / sim.spec.redline
    if sim.habits.automatic or driver.since_shift < ticks_in(0.6):
        return driver.gear
    return min(max(driver.gear + (revs > 0.9) - (revs < 0.45), 1), len(sim.spec.gears))
