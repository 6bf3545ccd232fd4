"""ISO 2631-1's weighting, and the advice that rests on it."""

import math
from functools import reduce
from operator import attrgetter

import numpy as np
import pytest
from pytest import approx
from scipy.integrate import quad
from scipy.optimize import minimize_scalar
from scipy.signal import freqresp, lsim

import crewcart
from crewcart.sims.ride.corner import Corner
from crewcart.sims.ride.roads import Road
from crewcart.sims.ride.solution import Solution
from crewcart.sims.ride.study import Conditions
from crewcart.sims.ride.sweep import best_damper, damping_sweep, tradeoff

W1, W2, W4, W5, W6 = (math.tau * hertz for hertz in (0.4, 100, 12.5, 2.37, 3.35))
WK = (
    reduce(np.polymul, [[1, 0, 0], [1 / W4, 1], [1 / W5**2, 1 / (0.91 * W5), 1], [(W5 / W6) ** 2]]),
    reduce(
        np.polymul,
        [
            [1, math.sqrt(2) * W1, W1**2],
            [1 / W2**2, math.sqrt(2) / W2, 1],
            [1 / W4**2, 1 / (0.63 * W4), 1],
            [1 / W6**2, 1 / (0.91 * W6), 1],
        ],
    ),
)


def advice(conditions):
    return best_damper(list(damping_sweep(Corner(), conditions)), attrgetter("discomfort")).damping


@pytest.mark.parametrize(("hertz", "weight"), [(1, 0.482), (2, 0.531), (4, 0.967), (8, 1.036), (16, 0.768)])
def test_a_sine_road_is_weighted_as_the_standard_tabulates(hertz, weight):
    """The start from rest rings at other frequencies, for about a thirtieth of the time."""
    metrics = crewcart.run("ride", road="sine", frequency=hertz, amplitude=0.001, start=0, duration=30).metrics
    assert metrics["weighted_rms_acceleration"] / metrics["rms_body_acceleration"] == approx(weight, rel=0.02)


@pytest.mark.parametrize("road", ["bump", "random"])
@pytest.mark.parametrize("seconds", [0.7, 5])
def test_the_metric_is_that_of_the_filter_stepped_by_scipy(road, seconds):
    """scipy joins the samples by straight lines, which is (ωh)²/12 off: 0.1% at 17 Hz."""
    result = crewcart.run("ride", road=road, seconds=seconds)
    frame = result.to_frame()
    for prefix, header in (("", "Body acceleration (m/s^2)"), ("b_", "Body acceleration of B (m/s^2)")):
        _, felt, _ = lsim(WK, frame[header].to_numpy(), frame["Time (s)"].to_numpy())
        assert result.metrics[f"{prefix}weighted_rms_acceleration"] == approx(np.sqrt(np.mean(felt**2)), rel=1e-3)


def test_a_coarse_step_still_gives_the_weighted_value():
    coarse, fine = (crewcart.run("ride", step=step).metrics["weighted_rms_acceleration"] for step in (0.0125, 0.0005))
    assert coarse == approx(fine, rel=0.02)


def test_the_advice_is_the_optimum_over_the_roads_spectrum():
    def discomfort(damping):
        def density(hertz):  # of class B at 20 m/s, after the car and the weighting
            gain = Corner(damping=damping).gains(np.array([hertz])).sprung_a[0] * freqresp(WK, [math.tau * hertz])[1][0]
            return abs(gain) ** 2 * 64e-6 * 0.1**2 * 20 / hertz**2

        return math.sqrt(quad(density, 0.011 * 20, 2.83 * 20, points=[1.24, 11.8], epsrel=1e-6)[0])

    best = minimize_scalar(discomfort, bounds=(300, 1000), options={"xatol": 1})
    conditions = Conditions(Road("random"))
    assert (advice(conditions), best.x) == approx((500, 500), rel=0.01)
    assert tradeoff(Corner(damping=best.x), conditions).discomfort == approx(best.fun, rel=1e-3)


def test_the_advice_does_not_hang_on_the_seed_or_the_duration():
    assert len({advice(Conditions(Road("random", seed=seed), seed / 2)) for seed in range(1, 6)}) == 1
    assert advice(Conditions(duration=0.75)) == approx(advice(Conditions(duration=30)), rel=0.01)


@pytest.mark.parametrize("road", [Road("sine", 0, 0.004, frequency=11), Road("sine", 0, 0.02, frequency=11)])
def test_the_sweep_knows_when_a_steady_sine_lifts_the_tire(road):
    conditions = Conditions(road, 10)
    steady = Solution(Corner(), conditions).columns["tire_force"][-1000:]
    assert tradeoff(Corner(), conditions).lifts_off == (steady.min() < -Corner().static_load) == (road.amplitude > 0.01)
