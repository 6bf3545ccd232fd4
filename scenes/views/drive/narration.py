"""The proving ground for a player who cannot see it."""

import math
from collections.abc import Iterator, Sequence

from crewcart.core.simulation import Event
from crewcart.core.translation import sentences, tr, tr_later, tr_plural
from crewcart.sims.drive.courses import STOP_BOX, STOP_HALF_WIDTH
from crewcart.sims.drive.simulation import COUNTDOWN_TICKS, Drive
from crewcart.sims.drive.state import Entrant
from scenes.state.clock import clock_text
from scenes.views.drive.words import kilometers_an_hour, whole
from scenes.views.view import Motion, News

_FAST = 45.0  # m/s
_AHEAD = 8  # stations of the track
_SPEED_STEP = 10.0  # m/s
_BOX_STEP = 20.0  # meters
_SECONDS_STEP = 10
_TOLD = {
    "impact": tr_later("A crash."),
    "cone": tr_later("A cone is hit."),
    "stall": tr_later("The engine has stalled."),
    "penalty": tr_later("Penalty: the throttle is cut."),
    "reset": tr_later("The car is reset."),
}


def describe(sim: Drive, entrant: Entrant) -> str:
    car, progress = entrant.car, entrant.progress
    speed, along, off = kilometers_an_hour(car.ground_speed), whole(progress.distance), whole(abs(progress.offset))
    state = tr("Car {seat}: {speed} km/h, {distance} m along.", seat=entrant.seat, speed=speed, distance=along)
    if sim.course.name == "pad":
        side = ""
    elif progress.offset > 0:
        side = tr("It is {distance} m left of center.", distance=off)
    else:
        side = tr("It is {distance} m right of center.", distance=off)
    way = _way_ahead(sim, entrant)
    return sentences(state, side, way.text if way else "", tr("It has overturned.") if car.overturned else "")


def goes_wrong_way(sim: Drive, entrant: Entrant) -> bool:
    track, progress = sim.course.track, entrant.progress
    if track is None or progress.furthest - progress.distance <= 12:
        return False
    return math.cos(entrant.car.heading - track.station(progress.station).heading) < 0


def news(sim: Drive, entrants: Sequence[Entrant]) -> Iterator[News]:
    countdown, deadline = sim.state.countdown, sim.state.deadline
    if sim.waiting:
        if countdown is not None and sim.players > 1:
            count = math.ceil(3 * countdown / COUNTDOWN_TICKS)
            yield News("lights", count, str(count), urgent=True)
        return
    for entrant in entrants:
        if entrant.progress.finish is None:
            for each in _news_of(sim, entrant):
                yield each._replace(topic=f"{each.topic} {entrant.seat}", text=_of_car(sim, entrant, each.text))
    if deadline is not None:
        left = math.ceil(deadline - sim.time)
        yield News("deadline", (left - 1) // _SECONDS_STEP, tr("{seconds} s left", seconds=left))


def _news_of(sim: Drive, entrant: Entrant) -> Iterator[News]:
    car, offset, track = entrant.car, entrant.progress.offset, sim.course.track
    if car.overturned:
        yield News("overturned", None, tr("It has overturned."), urgent=True)
    elif goes_wrong_way(sim, entrant):
        yield News("wrong way", None, tr("Wrong way"), urgent=True)
    elif track is not None and abs(offset) > track.half_width:
        words = tr("Off the track, to the left.") if offset > 0 else tr("Off the track, to the right.")
        yield News("off track", offset > 0, words, urgent=True)
    if way := _way_ahead(sim, entrant):
        yield way
    if track is None:  # on a track, the bends are enough to listen to
        yield News("speed", car.ground_speed // _SPEED_STEP, f"{kilometers_an_hour(car.ground_speed)} km/h")


def _way_ahead(sim: Drive, entrant: Entrant) -> News | None:
    if (track := sim.course.track) is not None:
        if bend := track.station(entrant.progress.station + _AHEAD).curvature:
            return News("way", bend > 0, tr("Left bend ahead.") if bend > 0 else tr("Right bend ahead."))
        return News("way", None, tr("Straight ahead."))
    if sim.course.name != "split":
        return None
    short, past = STOP_BOX[0] - entrant.car.x, entrant.car.x - STOP_BOX[1]
    if short > 0:
        return News("way", short // _BOX_STEP, tr("The box is {distance} m ahead.", distance=whole(short)))
    if past > 0:
        return News("way", "past", tr("The box is {distance} m behind.", distance=whole(past)))
    return News("way", "inside", tr("Stop!"), urgent=True)


def tell(sim: Drive, entrant: Entrant, event: Event) -> str:
    details = event.details
    if event.kind == "lap" and sim.course.name == "circuit":
        words = tr("Lap {lap} took {time}.", lap=details["lap"], time=clock_text(float(details["seconds"])))
    elif event.kind == "drift":
        words = tr_plural("{count} point from sliding.", "{count} points from sliding.", int(details["points"]))
    elif event.kind == "drift_lost":
        words = tr_plural("Lost {count} point.", "Lost {count} points.", int(details["points"]))
    else:
        words = tr(_TOLD.get(event.kind, ""))
    return words and _of_car(sim, entrant, words)


def motion(sim: Drive, entrant: Entrant) -> Motion:
    in_box = STOP_BOX[0] <= entrant.car.x <= STOP_BOX[1] and abs(entrant.progress.offset) <= STOP_HALF_WIDTH
    return Motion(entrant.car.speed, _FAST, on_dock=sim.course.name == "split" and in_box)


def _of_car(sim: Drive, entrant: Entrant, words: str) -> str:
    return tr("Car {seat}: {news}", seat=entrant.seat, news=words) if sim.players > 1 else words
