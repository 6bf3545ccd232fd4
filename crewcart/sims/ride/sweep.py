"""The damping sweep: comfort against road holding, on enough of the study's road to give a stable answer.

A few seconds of a random road favor whichever damper suits those few bumps. The model is linear, so on a road that
goes on waving each wave's steady response is known, and their mean squares add up to that of an endless drive.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from crewcart.sims.ride.corner import Array, Corner
from crewcart.sims.ride.solution import Solution, rms
from crewcart.sims.ride.solver import largest_stable_step
from crewcart.sims.ride.study import Conditions
from crewcart.sims.ride.weighting import wk

DAMPING_RATIOS = tuple(np.geomspace(0.05, 1.6, 21).tolist())
SECONDS_AFTER_EVENT = 4.0  # five bounces of a car's body
_PEAK_OVER_RMS = {"sine": math.sqrt(2), "random": 3.0}  # a random force is beyond three RMS 0.1% of the time, each way


class Tradeoff(NamedTuple):
    """Less discomfort and less load variation are both better."""

    damping: float
    discomfort: float  # RMS body acceleration weighted by Wk, m/s²
    load_variation: float  # RMS tire force, in percent of the static load
    lifts_off: bool
    unweighted: float  # RMS body acceleration, m/s²


def tradeoff(corner: Corner, conditions: Conditions) -> Tradeoff:
    road = conditions.road
    if road.keeps_waving:
        hertz, amplitudes = road.waves()
        gains = corner.gains(hertz)

        def steady_rms(gain: Array) -> float:
            return math.sqrt(np.square(gain * amplitudes).sum() / 2)

        force, plain, felt = map(steady_rms, (gains.tire_force, gains.sprung_a, gains.sprung_a * abs(wk(hertz))))
        lifts_off = _PEAK_OVER_RMS[road.kind] * force > corner.static_load
    else:
        duration = max(conditions.duration, road.last_change + SECONDS_AFTER_EVENT)
        solution = Solution(corner, replace(conditions, duration=duration))
        force, plain = rms(solution.columns["tire_force"]), rms(solution.columns["sprung_a"])
        felt, lifts_off = rms(solution.weighted_acceleration), solution.lift_off_time is not None
    return Tradeoff(corner.damping, felt, 100 * force / corner.static_load, lifts_off, plain)


def damping_sweep(corner: Corner, conditions: Conditions) -> Iterator[Tradeoff]:
    """One damper at a time, softest first, with all else held. Any that the step cannot solve are left out."""
    for ratio in DAMPING_RATIOS:
        trial = replace(corner, damping=ratio * corner.critical_damping)
        if conditions.road.keeps_waving or conditions.step <= largest_stable_step(trial.system()[0]):
            yield tradeoff(trial, conditions)


def best_damper(points: Sequence[Tradeoff], cost: Callable[[Tradeoff], float]) -> Tradeoff:
    """The sweep's best point. Unless that is an end, its damping is refined by a parabola through its neighbors."""
    index = min(range(len(points)), key=lambda index: cost(points[index]))
    if index in (0, len(points) - 1):
        return points[index]
    softer, best, firmer = points[index - 1 : index + 2]
    shift = (cost(softer) - cost(firmer)) / (2 * (cost(softer) - 2 * cost(best) + cost(firmer)))
    return best._replace(damping=best.damping * (firmer.damping / best.damping) ** shift)
