from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from scipy import integrate, linalg, signal

from crewcart.sims.ride.corner import PRESETS, Corner
from crewcart.sims.ride.exact import exact_heights, mass_damping_stiffness
from crewcart.sims.ride.roads import ROAD_SETTINGS, Road
from crewcart.sims.ride.solution import Solution, SolverSamples
from crewcart.sims.ride.solver import largest_stable_step
from crewcart.sims.ride.study import Conditions
from crewcart.sims.ride.sweep import DAMPING_RATIOS, damping_sweep
from tests.sims.ride.references import plain_rk4, slopes

corners = st.builds(
    Corner, st.floats(5, 2e3), st.floats(1, 500), st.floats(100, 5e5), st.floats(1, 5e4), st.floats(1e3, 2e6)
)


def state_space(corner):
    matrix, gain = corner.system()
    return matrix, gain[:, None], np.eye(4), np.zeros((4, 1))


def test_the_defaults_give_the_published_metrics():
    metrics = Solution(Corner(), Conditions()).metrics()
    published = {
        "samples": (5001, 0),
        "peak_body_displacement": (0.04823, 5),
        "peak_body_acceleration": (5.596, 3),
        "rms_body_acceleration": (0.8685, 4),
        "peak_travel": (0.04734, 5),
        "body_hz": (1.238, 3),
        "wheel_hz": (11.810, 3),
    }
    assert {key: (round(metrics[key], places), places) for key, (_, places) in published.items()} == published


@given(corners, st.sampled_from(list(ROAD_SETTINGS)), st.floats(0.01, 0.4))
def test_the_solver_is_a_plain_rk4_loop(corner, kind, duration):
    assume(largest_stable_step(corner.system()[0]) > 0.0011)
    conditions = Conditions(Road(kind, 0.0021, bump_duration=0.05), duration, 0.001, (0.01, -0.1, 0.02, 0.3))
    solution = Solution(corner, conditions)
    assert solution.times[-1] == duration
    assert solution.states == approx(plain_rk4(corner, conditions), abs=1e-12)


def test_the_longest_study_is_still_a_plain_rk4_loop():
    conditions = Conditions(Road("random"), 30.0, 0.0003)
    states = Solution(Corner(), conditions).states
    assert states.shape == (4, 100_001)
    assert abs(states - plain_rk4(Corner(), conditions)).max() < 1e-12


@pytest.mark.parametrize("corner", PRESETS.values(), ids=PRESETS)
def test_the_bump_agrees_with_scipy_and_the_exact_solution(corner):
    road, times = Road(start=0.0), np.linspace(0, 1, 101)
    reference = integrate.solve_ivp(
        lambda t, x: slopes(corner, x, road.heights(np.array([t]))[0]),
        (0, 1),
        [0] * 4,
        "DOP853",
        times,
        rtol=1e-11,
        atol=1e-13,
    ).y
    assert Solution(corner, Conditions(road, 1.0)).states[:, ::10] == approx(reference, abs=5e-6)
    assert exact_heights(corner, road, times) == approx(reference[::2], abs=1e-10)


def test_a_bump_that_starts_between_samples_converges_at_second_order():
    def error(step):
        road = Road(start=0.1 + step / 4)
        solution = Solution(Corner(), Conditions(road, 0.5, step))
        return abs(solution.states[::2] - exact_heights(Corner(), road, solution.times)).max()

    assert error(0.001) / error(0.0005) == approx(4, rel=0.1)


def test_a_random_road_agrees_with_lsim():
    solution = Solution(Corner(), Conditions(Road("random"), 1.0, 0.0001))
    _, states, _ = signal.lsim(state_space(Corner()), solution.columns["road_z"], solution.times)
    assert abs(solution.states - states.T).max() < 1e-5


@given(corners)
def test_frequencies_and_response_agree_with_scipy(corner):
    mass, _, stiffness = mass_damping_stiffness(corner)
    assert corner.natural_hz == approx(np.sqrt(linalg.eigh(stiffness, mass)[0]) / (2 * np.pi), rel=1e-7)
    matrix, gain = corner.system()
    s = 2j * np.pi * 3.3
    body, body_v, wheel, _ = linalg.solve(s * np.eye(4) - matrix, gain)
    expected = np.abs([body, s * body_v, body - wheel, corner.tire_stiffness * (1 - wheel)])
    assert np.ravel(corner.gains(np.array([3.3]))) == approx(expected, rel=1e-6)


@given(corners)
def test_the_largest_stable_step_is_where_rk4_starts_to_grow(corner):
    matrix = corner.system()[0]

    def growth(step):
        return abs(np.polyval([1 / 24, 1 / 6, 1 / 2, 1, 1], step * linalg.eigvals(matrix))).max()

    limit = largest_stable_step(matrix)
    assert max(growth(share * limit) for share in (0.3, 0.9, 0.999)) <= 1 + 1e-12 < growth(1.001 * limit)


@pytest.mark.parametrize(("road_class", "density"), [("A", 16e-6), ("C", 256e-6), ("H", 0.262144)])
def test_a_random_road_has_its_class_spectrum(road_class, density):
    heights = Road("random", road_class=road_class, speed=1.0).heights(np.arange(0, 2000, 0.05))
    waves, spectrum = signal.welch(heights, 20, nperseg=4096)
    for low, high in ((0.05, 0.5), (0.5, 2.5)):
        band = (waves > low) & (waves < high)
        assert np.mean(spectrum[band] * (waves[band] / 0.1) ** 2) == approx(density, rel=0.1)


def test_a_seed_names_one_road_at_any_speed():
    times = np.linspace(0, 5, 50)
    road = Road("random", seed=7)
    assert road.heights(times)[0] == 0
    assert road.heights(times) == approx(replace(road, speed=10.0).heights(2 * times), abs=1e-15)
    assert abs(road.heights(times) - replace(road, seed=8).heights(times)).max() > 1e-3


def test_settling_is_reported_only_once_it_is_seen():
    solution = Solution(Corner(), Conditions())
    body, settled = abs(solution.columns["sprung_z"]), solution.count_until(solution.metrics()["settling_time"]) - 1
    assert body[settled - 1] > 0.02 * body.max() >= body[settled:].max()
    crossing = solution.times[800 + body[800:1100].argmin()]
    assert solution.metrics(until=crossing)["settling_time"] is None
    assert Solution(Corner(), Conditions(Road("sine"))).metrics()["settling_time"] is None
    assert Solution(Corner(), Conditions(Road("flat"))).metrics()["settling_time"] == 0
    assert 1 < Solution(Corner(), Conditions(Road("step"))).metrics()["settling_time"] < 3


def test_solver_samples_read_like_a_list():
    solution = Solution(Corner(), Conditions())
    samples = SolverSamples(solution, solution, 2500)
    listed = list(samples)
    assert (len(listed), listed[-1], listed[600:603]) == (2500, samples[-1], samples[600:603])
    now = tuple(solution.at(0.6).values())
    assert listed[600].values == now + now[1:]


def test_on_a_random_road_comfort_wants_a_softer_damper_than_road_holding():
    conditions = Conditions(Road("random"))
    points = list(damping_sweep(Corner(), conditions))
    assert min(points, key=lambda p: p.discomfort).damping < min(points, key=lambda p: p.load_variation).damping


def test_the_sweep_leaves_out_unstable_dampers():
    points = list(damping_sweep(Corner(), Conditions(step=0.02)))
    assert 0 < len(points) < len(DAMPING_RATIOS)
    assert max(point.discomfort for point in points) < 10
