"""The stretcher vehicle for a player who cannot see it."""

from collections.abc import Iterator
from math import atan2, degrees, dist, remainder, tau

from crewcart.core.numbers import fixed
from crewcart.core.translation import sentences, tr, tr_later
from crewcart.sims.ugv.ground import Route
from crewcart.sims.ugv.simulation import Ugv
from crewcart.sims.ugv.struts import at_limit
from scenes.views.ugv.instruments import channel_readings, spoken
from scenes.views.ugv.results import tipping
from scenes.views.view import News

STRUTS = {  # that one player works, by their corners
    (0,): tr_later("Front left strut"),
    (1,): tr_later("Front right strut"),
    (2,): tr_later("Rear left strut"),
    (3,): tr_later("Rear right strut"),
    (0, 1): tr_later("Front struts"),
    (2, 3): tr_later("Rear struts"),
    (0, 1, 2, 3): tr_later("All four struts"),
}
ANGLES = ("platform_pitch", "chassis_pitch", "platform_roll", "chassis_roll")
CLOSE_TO_TIPPING = 25  # percent of margin
_LEVEL = 2.0  # degrees of tilt that are not worth telling
_BEARING_STEP = 30  # degrees
_DISTANCE_STEP = 20  # meters


def describe(sim: Ugv) -> str:
    margin = tr("Stability margin {percent}%.", percent=fixed(sim.margin, 0))
    return sentences(way_ahead(sim), *spoken(channel_readings(sim, *ANGLES)), margin)


def way_ahead(sim: Ugv) -> str:
    goal = _goal(sim)
    return goal.text if goal else ""


def news(sim: Ugv) -> Iterator[News]:
    if sim.finished:
        if not sim.is_challenge:  # it has no result card
            yield News("ending", sim.outcome, tipping(sim).sentence)
        return
    if sim.waiting:
        yield News("start", None, tr("Any of your keys starts."))
    if sim.margin < CLOSE_TO_TIPPING:
        yield News("margin", None, tr("Close to tipping."), urgent=True)
    if sim.layout.by_hand:
        yield high_side(sim)
    elif any(map(at_limit, sim.state.lengths)):
        yield News("struts", None, tr("The ground is too steep to level."))
    if goal := _goal(sim):
        yield goal


def high_side(sim: Ugv) -> News:
    """Where the bubble floats."""
    pitch, roll = degrees(sim.stance.platform.pitch), degrees(sim.stance.platform.roll)
    if max(abs(pitch), abs(roll)) < _LEVEL:
        return News("bubble", None, tr("The stretcher is level."))
    if abs(pitch) > abs(roll):
        return News("bubble", ("pitch", pitch > 0), tr("The front is high.") if pitch > 0 else tr("The rear is high."))
    return News("bubble", ("roll", roll > 0), tr("The left is high.") if roll > 0 else tr("The right is high."))


def _goal(sim: Ugv) -> News | None:
    if sim.layout.route:
        return _station(sim, sim.layout.route)
    if sim.layout.by_hand:
        to_go = max(0.0, sim.layout.by_hand - sim.state.distance)
        return News(
            "finish", to_go // _DISTANCE_STEP, tr("The finish is {distance} m ahead.", distance=fixed(to_go, 0))
        )
    return None


def _station(sim: Ugv, route: Route) -> News:
    state, (x, z) = sim.state, route.station
    gap, left = (
        dist((state.x, state.z), (x, z)),
        degrees(remainder(atan2(z - state.z, x - state.x) - state.heading, tau)),
    )
    side, distance, angle = round(left / _BEARING_STEP), fixed(gap, 0), fixed(abs(left), 0)
    if side > 0:
        text = tr("The aid station is {distance} m away, {angle}° to the left.", distance=distance, angle=angle)
    elif side < 0:
        text = tr("The aid station is {distance} m away, {angle}° to the right.", distance=distance, angle=angle)
    else:
        text = tr("The aid station is {distance} m ahead.", distance=distance)
    return News("station", (side, gap // _DISTANCE_STEP), text)
