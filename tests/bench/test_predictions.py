import pytest
from pytest import approx

from crewcart import catalog
from crewcart.bench.predictions import Prediction, judge
from crewcart.core.commands import Command, Cue
from crewcart.core.errors import InputError
from crewcart.core.numbers import fixed
from crewcart.core.run import play


def pushed(force=5, seconds=1, **settings):
    """5 N on 5 kg from rest at 4 m."""
    return play(catalog.setup("delivery", settings), [Cue(0, Command(1, "force", force))], seconds)


def verdict(run, typed, changes=None):
    made = Prediction.made_now(run, typed)
    while run.sim.tick < made.end_tick and not run.finished:
        if run.sim.tick in (changes or {}):
            run.give(Command(1, "force", changes[run.sim.tick]))
        run.step()
    return judge(run, made)


def test_a_right_prediction_agrees():
    result = verdict(pushed(), {"a": "+1", "v": "3,0", "x": "8.5"})
    assert [each.measured for each in result.comparisons] == approx([1, 3, 8.5])
    assert all(each.agrees for each in result.comparisons) and not result.disturbances


@pytest.mark.parametrize("ticks", range(181, 193))
@pytest.mark.parametrize(("force", "crew"), [(5, 1), (1, 3), (2, 3)])
def test_correct_work_from_the_numbers_on_screen_agrees_and_a_slip_does_not(ticks, force, crew):
    run = pushed(force, ticks / 120, crew=crew)
    a, v, x = (float(fixed(run.sim.values()[key])) for key in "avx")
    worked = {"a": a, "v": v + 2 * a, "x": x + 2 * v + 2 * a}
    for slip in (0, 0.05):
        result = verdict(run.fork(), {key: f"{value + slip:.2f}" for key, value in worked.items()})
        assert [each.agrees for each in result.comparisons] == [not slip] * 3


def test_from_exact_numbers_the_last_digit_counts():
    assert not any(each.agrees for each in verdict(pushed(), {"a": "1.01", "v": "3.01", "x": "8.51"}).comparisons)


def test_a_guess_may_carry_its_unit():
    assert Prediction.made_now(pushed(), {"a": "1m/s²", "v": "3 m/s", "x": "8,5m"}).guesses == {
        "a": 1,
        "v": 3,
        "x": 8.5,
    }


def test_the_miss_is_the_difference_of_the_shown_digits():
    a, v, _ = verdict(pushed(seconds=1 / 120), {"v": "2.004"}).comparisons
    assert v.shown == ("+2.00 m/s", "+2.01 m/s", "−0.01 m/s")
    assert a.shown == ("–", "+1.00 m/s²", "–") and not a.agrees


def test_a_changed_force_is_reported_and_acceleration_is_still_measured():
    result = verdict(pushed(), {"a": "1"}, {240: 0})
    assert result.disturbances == ("A force changed at 2.00 s (Player 1 force).",)
    assert result.comparisons[0].measured == approx(0.5)


def test_a_force_set_after_predicting_but_before_running_counts():
    assert "changed at 1.00 s" in verdict(pushed(), {"a": "1"}, {120: 10}).disturbances[0]


def test_changes_before_and_after_the_interval_do_not_count():
    run = pushed(seconds=1.025)
    run.give(Command(1, "force", 2))
    made = verdict(run, {"a": "0.4"}).prediction
    run.give(Command(1, "force", 0))
    run.step()
    assert not judge(run, made).disturbances


def test_an_impact_is_reported():
    assert any("impact" in line for line in verdict(pushed(-5), {"v": "-3"}).disturbances)


def test_a_run_that_ends_early_is_measured_at_its_end():
    setup = catalog.setup("delivery")
    result = verdict(play(setup, setup.build().worked_plan(), 15.5), {"x": "30"})
    assert result.end_tick == 16 * 120 and "ended after 0.50 s" in result.disturbances[-1]


@pytest.mark.parametrize("text", ["fast", "2 km/h", "m/s", "nan", "1e999", "1e300"])
def test_a_bad_number_names_its_field(text):
    with pytest.raises(InputError, match="Velocity cannot be"):
        Prediction.made_now(pushed(), {"v": text})


def test_an_empty_prediction_is_refused():
    with pytest.raises(InputError, match="at least one"):
        Prediction.made_now(pushed(), {"v": " "})


@pytest.mark.parametrize(("terrain", "changed"), [("ramp", False), ("hills", True)])
def test_forces_that_are_not_logged_are_watched_in_the_diagram(terrain, changed):
    run = play(catalog.setup("offroad", {"terrain": terrain}), seconds=4)
    assert bool(verdict(run, {"v": "3"}).disturbances) == changed
