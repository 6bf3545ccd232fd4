"""The off-road run for a player who cannot see it."""

from collections.abc import Iterator, Mapping
from math import degrees

from crewcart.core.numbers import fixed
from crewcart.core.translation import tr
from crewcart.sims.offroad.simulation import Offroad
from crewcart.sims.offroad.truck import balance, firmest_safe_brake
from scenes.views.view import Motion, News

_FAST = 20.0  # m/s, the fastest run-up
_SLOPE_STEP = 10  # degrees
_SUMMIT_STEP = 25  # meters


def way_ahead(sim: Offroad) -> str:
    if sim.course is None or sim.finished:
        return ""
    to_go, left = (end - sim.state.x for end in sim.course.summit)
    if to_go > 0:
        return tr("The summit is {distance} m ahead.", distance=fixed(to_go, 0))
    return tr("On the summit: stop within {distance} m.", distance=fixed(left, 0))


def news(sim: Offroad, keys: Mapping[str, str], ending: str) -> Iterator[News]:
    if sim.finished:
        yield News("ending", sim.outcome, ending)
        return
    if sim.waiting:
        yield News(
            "start",
            None,
            tr("Choose in Settings, then press {go} to go. {brake} is the brake.", go=keys["grip"], brake=keys["left"]),
        )
        return
    forces = sim.balance()
    if _brake_in(sim) == 0:
        yield News("brake", None, tr("Brake now."), urgent=True)
    if forces.slipping:
        words = tr("The wheels are spinning.") if forces.spinning else tr("The wheels are skidding.")
        yield News("traction", forces.spinning, words)
    if sim.course is not None:
        yield News("summit", max(-1, (sim.course.summit[0] - sim.state.x) // _SUMMIT_STEP), way_ahead(sim))
    slope = degrees(forces.slope)
    yield News("slope", round(slope / _SLOPE_STEP), tr("The slope is {slope}°.", slope=fixed(slope, 0)))


def motion(sim: Offroad) -> Motion:
    on_summit = sim.course is not None and sim.course.summit[0] <= sim.state.x <= sim.course.summit[1]
    return Motion(sim.state.v, _FAST, _brake_in(sim), on_summit)


def _brake_in(sim: Offroad) -> float | None:
    """Seconds until a firm brake would stop it in the middle of the summit. Never before the top of the climb."""
    course, state, truck = sim.course, sim.state, sim.truck
    if course is None or sim.waiting or sim.finished or state.pedals.brake or state.v <= 0:
        return None
    slowing = -balance(truck, 0.0, state.v, 0.0, firmest_safe_brake(truck) * truck.weight).net / truck.mass
    point = max(course.summit[0], sum(course.summit) / 2 - state.v**2 / (2 * slowing))
    return max(0.0, (point - state.x) / state.v)
