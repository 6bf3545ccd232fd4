import numpy as np
import pytest
from pytest import approx

from crewcart.bench.measurements import measure
from crewcart.files.motion import Motion

NOISE = {"acceleration": 0.1, "velocity": 0.02, "position": 0.002}
PUSH_COAST_STOP = [(0, 0), (1, 1.5), (2, -0.1), (4, -2), (4.65, 0)]  # each acceleration, and when it begins
quantities = pytest.mark.parametrize("quantity", NOISE)


def exact(quantity, times, steps):
    values, before = np.zeros_like(times), 0
    for start, acceleration in steps:
        since = np.maximum(times - start, 0)
        shape = {"acceleration": times >= start, "velocity": since, "position": since**2 / 2}[quantity]
        values, before = values + (acceleration - before) * shape, acceleration
    return values


def noise(count, seed, smoothed=1):
    white = np.random.default_rng(seed).normal(size=count + smoothed - 1)
    return np.convolve(white, np.ones(smoothed) / np.sqrt(smoothed), "valid")


def measured(quantity, times, values):
    return measure(Motion("Run 1", quantity, quantity, times, values))


@quantities
@pytest.mark.parametrize(("count", "smoothed"), [(6, 1), (12, 1), (40, 1), (200, 1), (300, 5)])
def test_one_noisy_acceleration_stays_one_least_squares_number(quantity, count, smoothed):
    times, degree = np.linspace(0, 2, count), list(NOISE).index(quantity)
    for seed in range(6):
        values = exact(quantity, times, [(0, 1.2)]) + NOISE[quantity] * noise(count, seed, smoothed)
        run = measured(quantity, times, values)
        assert run.acceleration == approx(np.polyfit(times, values, degree)[0] * max(degree, 1))


def test_a_coarse_sensors_steps_are_no_stretches():
    times = np.linspace(0, 2, 600)
    assert measured("position", times, np.round(times**2 / 2, 1)).acceleration == approx(1, abs=0.02)


@quantities
@pytest.mark.parametrize(("count", "scatter"), [(120, 0), (120, 1), (3000, 1)])
def test_a_push_a_coast_and_a_stop_are_found(quantity, count, scatter):
    times = np.arange(count) * 6 / count
    values = exact(quantity, times, PUSH_COAST_STOP) + scatter * NOISE[quantity] * noise(count, 0)
    run = measured(quantity, times, values)
    assert run.acceleration is None and run.uncertainty is None
    for stretch, (start, acceleration) in zip(run.stretches, PUSH_COAST_STOP, strict=True):
        assert stretch.span[0] == approx(start, abs=0.15)
        assert stretch.acceleration == approx(acceleration, abs=4 * stretch.uncertainty + 0.01 * scatter + 1e-9)


def test_a_textbooks_table_gives_its_three_parts():
    run = measured("velocity", np.arange(10.0), np.array([0, 1, 2, 3, 3, 3, 3, 2, 1, 0.0]))
    assert [stretch.acceleration for stretch in run.stretches] == approx([1, 0, -1])


@quantities
@pytest.mark.parametrize(("count", "lost"), [(10, [4]), (50, [0, 20]), (200, [60, 61, 199])])
def test_lone_spikes_are_left_out_and_told(quantity, count, lost):
    times = np.linspace(0, 2, count)
    values = exact(quantity, times, [(0, 1.2)]) + NOISE[quantity] * noise(count, 1)
    clean = measured(quantity, np.delete(times, lost), np.delete(values, lost))
    values[lost] = 8
    run = measured(quantity, times, values)
    assert run.acceleration == approx(clean.acceleration)
    assert f"left out {len(lost)} lone spike(s)" in run.notices[0]


def test_each_flight_of_a_bouncing_ball_falls():
    times = np.arange(135) / 50
    heights = 4.41 * (times % 0.9) - 4.9 * (times % 0.9) ** 2 + 0.002 * noise(135, 2)
    assert [each.acceleration for each in measured("position", times, heights).stretches] == approx([-9.8] * 3, abs=0.1)


def test_a_phone_that_rattles_only_while_it_rolls_keeps_its_coast():
    times = np.arange(2000) / 100
    rattle = np.where((times > 10) & (times < 14), 0.3, 0.01) * noise(2000, 3)
    run = measured("acceleration", times, exact("acceleration", times, [(10, 2), (10.6, -0.3), (14, 0)]) + rattle)
    assert [stretch.acceleration for stretch in run.stretches] == approx([0, 2, -0.3, 0], abs=0.12)


def test_a_gentle_lift_shows_beside_gravity():
    times = np.arange(1000) / 50
    felt = 9.81 + np.interp(times, [2, 2.3, 4, 4.3, 12, 12.3, 14, 14.3], [0, 0.4, 0.4, 0, 0, -0.4, -0.4, 0])
    run = measured("acceleration", times, felt + 0.03 * noise(1000, 4))
    assert [each.acceleration for each in run.stretches] == approx([9.81, 10.21, 9.81, 9.41, 9.81], abs=0.03)


def test_motion_that_is_never_steady_says_so():
    times = np.arange(200) / 50
    run = measured("acceleration", times, np.sin(4 * times) + 0.005 * noise(200, 5))
    assert not run.whole.steady and "does not have one steady acceleration" in run.notices[0]
