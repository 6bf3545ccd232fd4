"""The result card's words for each course."""

from dataclasses import replace

from crewcart.core.numbers import trimmed
from crewcart.core.translation import tr, tr_in, tr_plural
from crewcart.sims.drive.rules import CONE_PENALTY
from crewcart.sims.drive.simulation import Drive
from crewcart.sims.drive.state import Entrant
from scenes.state.clock import clock_text
from scenes.views.drive.medals import medal
from scenes.views.drive.words import PLACES, kilometers_an_hour
from scenes.views.view import Result, Share

# Gold, silver and bronze, for the car that each level starts with.
_LAP_SECONDS = (34.0, 38.0, 46.0)
_SPLIT_SECONDS = (16.0, 19.0, 25.0)
_DRIFT_POINTS = (8_000, 4_000, 1_500)


def result_of(sim: Drive) -> Result:
    return replace(_result(sim), shares_title=tr("Standings"))


def _result(sim: Drive) -> Result:
    order = sim.rules.standings(sim.state.entrants)
    winner, best = order[0], order[0].progress
    places = [sim.rules.place(entrant, order) for entrant in order]
    title = (
        tr("Finished") if sim.players == 1 else tr("Player {seat} wins", seat=winner.seat) if places[1] else tr("A tie")
    )
    shares = [_share(sim, entrant, tr(PLACES[place]), winner) for place, entrant in zip(places, order, strict=True)]
    suffix = f"_p{winner.seat}" * (winner.seat > 1)
    shares = shares if sim.players > 1 else []
    if sim.course.name == "drift":
        earned = medal(tr_in("noun", "Score"), best.score, _DRIFT_POINTS, _points, more_is_better=True)
        if not best.score:
            return Result(
                tr("No drift"), False, tr("Turn in at speed, tap the handbrake, and hold the throttle."), [earned]
            )
        sentence = tr_plural("{count} point from sliding.", "{count} points from sliding.", round(best.score))
        return Result(title, True, sentence, [earned], shares, f"drift_angle{suffix}", score=-best.score)
    time = best.finish or sim.time
    if sim.course.name == "split":
        earned = medal(tr_in("race", "Time"), time, _SPLIT_SECONDS, clock_text)
        if best.cones:
            sentence = tr(
                "Stopped in the box in {time}, with {penalty} s for cones.",
                time=clock_text(time),
                penalty=trimmed(best.cones * CONE_PENALTY),
            )
        else:
            sentence = tr("Stopped in the box in {time}.", time=clock_text(time))
        return Result(title, True, sentence, [earned], shares, f"speed{suffix}", score=time)
    fastest = min(lap for entrant in order for lap in entrant.progress.laps)
    sentence = tr_plural(
        "{count} lap in {time}, at up to {speed} km/h.",
        "{count} laps in {time}, at up to {speed} km/h.",
        len(best.laps),
        time=clock_text(time),
        speed=kilometers_an_hour(best.top_speed),
    )
    earned = medal(tr("Best lap"), fastest, _LAP_SECONDS, clock_text)
    return Result(title, True, sentence, [earned], shares, f"speed{suffix}", score=time)


def _points(score: float) -> str:
    return tr_plural("{count} point", "{count} points", round(score))


def _share(sim: Drive, entrant: Entrant, place: str, winner: Entrant) -> Share:
    own, best = entrant.progress, winner.progress
    if sim.course.name == "drift":
        return Share(entrant.seat, own.score / (best.score or 1), f"{place} · {_points(own.score)}")
    if own.finish is None or best.finish is None:
        return Share(entrant.seat, 0.0, tr("{place} · did not finish", place=place))
    return Share(entrant.seat, best.finish / own.finish, f"{place} · {clock_text(own.finish)}")
