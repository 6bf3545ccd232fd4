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
    assert ("left out a spike" if len(lost) == 1 else f"left out {len(lost)} spikes") in run.notices[0]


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
    assert run.acceleration is None and not run.stretches and "does not have one steady acceleration" in run.notices[0]


@pytest.mark.parametrize("quantity", ["position", "velocity"])
@pytest.mark.parametrize(("count", "wait"), [(8, 0), (10, 0), (15, 0), (14, 0.4)])
def test_a_short_run_that_ends_in_a_stop_gives_its_moving_stretch(quantity, count, wait):
    times = np.linspace(0, 2, count)
    moved = np.clip(times, wait, 1.5) - wait
    values = moved**2 / 2 if quantity == "position" else moved * (times < 1.5)
    run = measured(quantity, times, values + 0.004 * noise(count, 6))
    assert run.acceleration is None and "spike" not in " ".join(run.notices)
    assert max(stretch.acceleration for stretch in run.stretches) == approx(1, abs=0.08)


@quantities
@pytest.mark.parametrize("shape", ["spring", "drag"])
def test_smoothly_changing_motion_has_no_stretches_and_no_number(quantity, shape):
    t, degree = np.arange(200) / 20, list(NOISE).index(quantity)
    drag = (2 - t / 5, 2 * t - t**2 / 10, t**2 - t**3 / 30)[degree]
    values = drag if shape == "drag" else np.exp(-t / 20) * np.sin(4 * t) * 2 / 4**degree
    run = measured(quantity, t, values + NOISE[quantity] / 2 * noise(200, 7))
    assert run.acceleration is None and not run.stretches and "--from" in run.notices[0]


def test_a_run_that_is_only_slightly_unsteady_keeps_its_number():
    t = np.linspace(0, 2, 100)
    assert measured("velocity", t, 2 * t - t**2 / 10 + 0.005 * noise(100, 8)).acceleration == approx(1.8, abs=0.01)


@pytest.mark.parametrize("lost", [slice(20, 28), slice(0, 5), slice(54, 60)])
@pytest.mark.parametrize("reading", [0, 3.5])
def test_many_lost_echoes_in_a_row_cost_no_good_sample(lost, reading):
    t = np.arange(60) / 30
    values = 0.2 + t**2 / 4 + 0.002 * noise(60, 9)
    values[lost] = reading
    run = measured("position", t, values)
    assert run.acceleration == approx(0.5, abs=0.01) and len(run.motion.times) == 60 - len(t[lost])


def test_the_first_sample_of_a_falling_coffee_filter_is_no_spike():
    t = np.arange(40) / 20
    run = measured("position", t, np.log(np.cosh(8 * t)) / 6.5 + 0.002 * noise(40, 10))
    assert run.acceleration is None and len(run.motion.times) == 40


@pytest.mark.parametrize("count", [6, 7, 8])
def test_one_mistyped_position_in_a_short_table_is_left_out(count):
    t = np.arange(count) / 2
    values = t**2 / 4 + 0.01 * noise(count, 11)
    values[4] *= 10
    run = measured("position", t, values)
    assert run.acceleration == approx(0.5, abs=0.04) and "a spike at 2 s" in run.notices[0]


def test_from_rest_steadies_stopwatch_timings_and_tells_when_it_is_untrue():
    distances = np.arange(1, 9) / 5
    motion = Motion("Run 1", "position", "x", np.sqrt(4 * distances) + 0.04 * noise(8, 12), distances)
    run = measure(motion, from_rest=True)
    assert run.acceleration == approx(np.polyfit(motion.times**2 / 2, distances, 1)[0])
    assert run.uncertainty < measure(motion).uncertainty / 3 and "did not" not in run.notices[-1]
    t = np.arange(1.0, 9)
    assert measure(Motion("Run 1", "velocity", "v", t, 2 * t), from_rest=True).acceleration == approx(2)
    assert "did not" in measure(Motion("Run 1", "velocity", "v", t, 1 + t), from_rest=True).notices[-1]
