"""The ride study's self-checks.

RK4's error is of the order of (ωh)⁴ of the motion, where ω is the fastest rate and h the step. The fixed cases take
their tolerances from that.
"""

import math
from dataclasses import replace

import numpy as np

from crewcart.core.checks import Check, CheckSteps
from crewcart.core.run import playing
from crewcart.core.simulation import Setup
from crewcart.core.translation import tr_later
from crewcart.sims.ride.corner import Array, Corner
from crewcart.sims.ride.exact import exact_heights, mass_damping_stiffness
from crewcart.sims.ride.roads import ROAD_LENGTH, Road
from crewcart.sims.ride.solution import Solution, rms
from crewcart.sims.ride.solver import largest_stable_step
from crewcart.sims.ride.study import SETTINGS, Conditions, Study
from crewcart.sims.ride.sweep import tradeoff

_CAR = Corner()
_BUMP = Conditions(duration=1.5)
_RELATIVE_ERROR = (math.tau * _CAR.natural_hz[1] * _BUMP.step) ** 4
_AMPLITUDE = _BUMP.road.amplitude
_MOTION = tr_later("The time series and every metric are wrong.")
_ROUNDING = 1e-12
_COMFORT = tr_later("The weighted acceleration and the comfort advice are wrong.")
_WK_TABLE = {1: 0.482, 2: 0.531, 4: 0.967, 8: 1.036, 16: 0.768}  # ISO 2631-1's weights, by hertz
_WK_LAST_DIGIT = 0.001


def checks(setup: Setup) -> CheckSteps:
    yield from _played_back(setup)
    tolerance = _RELATIVE_ERROR * _AMPLITUDE
    yield Check(
        tr_later("Bump: largest error from the exact solution"), _error(_CAR, _BUMP), 0, tolerance, "m", _MOTION
    )
    yield _order_on_the_bump()
    yield _order_on_a_step()
    yield _energy()
    yield _steady_sine()
    yield from _weighting()
    yield from _endless_road()
    yield _stability_limit()
    study = Study.of(setup.settings)
    for name, corner in study.corners.items():
        yield from _own_values(name, corner, study.conditions.step)


def _played_back(setup: Setup) -> CheckSteps:
    defaults = {setting.key: setting.default for setting in SETTINGS}
    run = yield from playing(setup.changed(defaults), seconds=2 / 3)  # on the bump, between two solver samples
    final = yield from run.reading_final()
    exact = exact_heights(_CAR, _BUMP.road, np.array([2 / 3]))[0, 0]
    means = tr_later("The animation and the bench do not show the solved motion.")
    yield Check(
        tr_later("Playback: body height at 0.667 s"), final["sprung_z"], exact, _RELATIVE_ERROR * exact, "m", means
    )


def _error(corner: Corner, conditions: Conditions, every: int = 10) -> float:
    solution = Solution(corner, conditions)
    exact = exact_heights(corner, conditions.road, solution.times[::every])
    return float(abs(solution.states[::2, ::every] - exact).max())


def _order_on_the_bump() -> Check:
    """The steps divide the bump's ends, where its slope jumps. The error's next term is ωh of the first."""
    coarse, fine = _error(_CAR, _BUMP), _error(_CAR, replace(_BUMP, step=_BUMP.step / 2), 20)
    means = tr_later("The solver is not fourth order: a smaller step helps less than it should.")
    return Check(tr_later("Bump: order of convergence"), math.log2(coarse / fine), 4, _order_tolerance(), "", means)


def _order_on_a_step() -> Check:
    """The last stage of the step before the edge already feels it, which costs three orders."""
    runs = [Solution(_CAR, Conditions(Road("step"), 1.5, _BUMP.step / n)).states[0, ::n] for n in (1, 2, 4)]
    order = math.log2(abs(runs[0] - runs[1]).max() / abs(runs[1] - runs[2]).max())
    means = tr_later("Results on a step road do not converge as documented.")
    return Check(tr_later("Step road: order of convergence"), order, 1, _order_tolerance(), "", means)


def _order_tolerance() -> float:
    return math.log2(1 + math.tau * _CAR.natural_hz[1] * _BUMP.step)


def _energy() -> Check:
    """From the bump's start to 0.25 s after it, while the body still swings."""
    road = replace(_BUMP.road, start=0.0)
    solution = Solution(_CAR, Conditions(road, 2 * road.bump_duration, _BUMP.step))
    columns, on_bump = solution.columns, solution.count_until(road.bump_duration)
    rate = math.pi / road.bump_duration
    road_v = road.amplitude * rate * np.cos(rate * solution.times[:on_bump])
    work = _simpson(columns["tire_force"][:on_bump] * road_v, _BUMP.step)
    heat = _simpson(_CAR.damping * (columns["sprung_v"] - columns["unsprung_v"]) ** 2, _BUMP.step)
    mass, _, stiffness = mass_damping_stiffness(_CAR)
    z, v = solution.states[::2, -1], solution.states[1::2, -1]
    stored = float(v @ mass @ v + z @ stiffness @ z) / 2
    means = tr_later("The solver makes or loses energy: do not trust damping or settling times.")
    return Check(
        tr_later("Energy: stored + damper heat = road's work"), stored + heat, work, _RELATIVE_ERROR * work, "J", means
    )


def _simpson(values: Array, step: float) -> float:
    return float(step / 3 * (values[:-2:2] + 4 * values[1::2] + values[2::2]).sum())


def _steady_sine() -> Check:
    """After 19 s the start has died away, and the last second holds whole cycles."""
    road = Road("sine", start=0.0, frequency=2.0)
    last_second = Solution(_CAR, Conditions(road, 20.0, _BUMP.step)).columns["sprung_z"][-round(1 / _BUMP.step) :]
    gain = math.sqrt(2 * np.mean(last_second**2)) / road.amplitude
    plotted = float(_CAR.gains(np.array([road.frequency])).sprung_z[0])
    means = tr_later("The frequency response disagrees with the time series.")
    return Check(tr_later("Sine road: body gain at 2 Hz"), gain, plotted, _RELATIVE_ERROR * plotted, "", means)


def _weighting() -> CheckSteps:
    """The tenth second of a sine road holds whole cycles, long after the start has died away."""
    for hertz, weight in _WK_TABLE.items():
        solution = Solution(_CAR, Conditions(Road("sine", start=0.0, frequency=hertz), 11.0, _BUMP.step))
        steady = slice(solution.count_until(9), solution.count_until(10))
        measured = rms(solution.weighted_acceleration[steady]) / rms(solution.columns["sprung_a"][steady])
        yield Check(
            tr_later("Sine road: comfort weighting at {hertz} Hz", hertz=hertz),
            measured,
            weight,
            _WK_LAST_DIGIT,
            "",
            _COMFORT,
        )


def _endless_road() -> CheckSteps:
    """The sweep's sum over the road's waves, against a stepped drive over its whole length, after which it repeats."""
    road = Road("random", speed=ROAD_LENGTH / 64)
    solution = Solution(_CAR, Conditions(road, 75.0, _BUMP.step))
    yield None
    lap = rms(solution.weighted_acceleration[solution.count_until(10) : solution.count_until(74)])
    yield None
    summed = tradeoff(_CAR, solution.conditions).discomfort
    yield Check(
        tr_later("Random road: weighted RMS over its whole length"),
        lap,
        summed,
        _RELATIVE_ERROR * summed,
        "m/s^2",
        _COMFORT,
    )


def _stability_limit() -> Check:
    """At the largest safe step the fastest motion neither grows nor dies. That step is found to 1e-10."""
    stiff = replace(_CAR, damping=50_000.0)
    step = largest_stable_step(stiff.system()[0])
    swing = Solution(stiff, Conditions(Road("flat"), 10_000 * step, step, (0, 0, 0, 1))).columns["unsprung_v"]
    growth = float(swing[-2] / swing[-3])
    means = tr_later("An unstable step may be accepted, or a safe one refused.")
    return Check(tr_later("Stability: growth per step at the limit"), growth, 1, 1e-8, "", means)


def _own_values(name: str, corner: Corner, step: float) -> CheckSteps:
    """If a sixteenth of the step at least halves the error, the error is at most twice the change that it makes."""
    conditions = Conditions(Road(start=0.0, bump_duration=250 * step), 1_000 * step, step)
    whole, finer = Solution(corner, conditions), Solution(corner, replace(conditions, step=step / 16))
    tolerance = 2 * float(abs(whole.states[::2] - finer.states[::2, ::16]).max()) + _ROUNDING
    title = tr_later("{name} at its step: largest error over a bump", name=name)
    yield Check(title, _error(corner, conditions), 0, tolerance, "m", _MOTION)
    mass, _, stiffness = mass_damping_stiffness(corner)
    root = np.sqrt(mass.diagonal())
    squares = np.linalg.eigvalsh(stiffness / root / root[:, None])
    lower, upper = (math.sqrt(max(square, 0)) / math.tau for square in squares)
    means = tr_later("The natural frequencies are wrong.")
    # An eigenvalue is good to a rounding of the largest, so its root is good to the root of that.
    modes = tr_later("{name}: body frequency", name=name), tr_later("{name}: wheel hop frequency", name=name)
    for mode, ours, reference in zip(modes, corner.natural_hz, (lower, upper), strict=True):
        yield Check(mode, ours, reference, 1e-7 * upper + _ROUNDING, "Hz", means)
