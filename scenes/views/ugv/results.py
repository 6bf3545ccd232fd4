"""The result card's words."""

from crewcart.core.numbers import fixed, trimmed
from crewcart.core.translation import sentences, tr, tr_in, tr_later
from crewcart.core.world import GRAVITY
from crewcart.sims.ugv.simulation import ARRIVED, HAND_MEDALS, TIPPED, WON, Ugv
from scenes.state.clock import clock_text
from scenes.views.view import Medal, Result

PRACTICE = tr_later("Practice: medals take the level's own settings. Defaults brings them back.")


def tipping(sim: Ugv) -> Result:
    values, sideways = sim.values(), sim.stability.nearest_edge in ("left", "right")
    angle = fixed(abs(values["chassis_roll" if sideways else "chassis_pitch"]), 1)
    acceleration = values["leftward_acceleration" if sideways else "forward_acceleration"]
    size = fixed(abs(acceleration) / GRAVITY)
    if sideways and acceleration:
        sentence = tr(
            "The stability margin reached zero in a turn of {size} g, at {angle}° of chassis roll.",
            size=size,
            angle=angle,
        )
    elif sideways:
        sentence = tr("The stability margin reached zero at {angle}° of chassis roll.", angle=angle)
    elif acceleration > 0:
        sentence = tr(
            "The stability margin reached zero while speeding up at {size} g, at {angle}° of chassis pitch.",
            size=size,
            angle=angle,
        )
    elif acceleration < 0:
        sentence = tr(
            "The stability margin reached zero while braking at {size} g, at {angle}° of chassis pitch.",
            size=size,
            angle=angle,
        )
    else:
        sentence = tr("The stability margin reached zero at {angle}° of chassis pitch.", angle=angle)
    if sim.layout.route:
        sentence = sentences(sentence, tr("Go around steep ground, and slow down to turn."))
    return Result(tr("Tipped over"), False, sentence, graphed="stability_margin", decisive_tick=sim.tick)


def result_of(sim: Ugv) -> Result | None:
    """Only a challenge gets a card. In the open scene it would take the sliders away."""
    route = sim.layout.route
    metrics = {key: value or 0.0 for key, value in sim.metrics().items()}
    rank = int(metrics.get("stars", 0))
    if sim.outcome == TIPPED:
        return tipping(sim) if sim.is_challenge else None
    if sim.outcome == ARRIVED and route:
        score = metrics["score"]
        sentence = tr(
            "{time} on the way, plus {penalty} for tilt. The worst tilt was {tilt}°.",
            time=clock_text(sim.time, 1),
            penalty=clock_text(metrics["tilt_penalty"], 1),
            tilt=fixed(metrics["worst_tilt_deg"], 1),
        )
        better = tr("{seconds} s or less for the next", seconds=trimmed(route.stars[2 - rank])) if 0 < rank < 3 else ""
        medal = Medal(tr_in("noun", "Score"), rank, clock_text(score, 1), PRACTICE if sim.is_practice else better)
        return Result(tr("Safe at the aid station"), True, sentence, [medal], graphed="platform_tilt", score=score)
    own, rival = metrics["rms_tilt_deg"], metrics["controller_rms_tilt_deg"]
    better = tr("Under {tilt}° for the next", tilt=fixed(rival * HAND_MEDALS[2 - rank])) if rank < 3 else ""
    return Result(
        tr("You beat the controller") if sim.outcome == WON else tr("The controller was steadier"),
        sim.outcome == WON,
        tr("Root-mean-square tilt: yours {own}°, the controller's {rival}°.", own=fixed(own), rival=fixed(rival)),
        [Medal(tr("Steadiness"), rank, f"{fixed(own)}°", PRACTICE if sim.is_practice else better)],
        graphed="platform_tilt",
        score=own,
    )
