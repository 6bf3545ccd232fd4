import pytest
from pytest import approx

from crewcart import catalog
from crewcart.core.channels import MIXED, column
from crewcart.core.commands import Command, Cue
from crewcart.core.errors import InputError
from crewcart.core.run import LOG_SIZE, play
from crewcart.core.world import ticks_in
from crewcart.files.recordings import encode_recording


def pushed(forces, seconds):
    plan = [Cue(ticks_in(time), Command(1, "force", force)) for time, force in forces.items()]
    return play(catalog.setup("delivery", {"gate": "off"}), plan, seconds)


def values(run, key):
    return column(run.channels, run.log, key)


def test_the_log_starts_at_zero_with_the_interval_channels_blank():
    run = pushed({0: 5}, 1)
    assert [sample.time for sample in run.log] == approx([n / 20 for n in range(21)])
    assert (values(run, "x")[0], values(run, "a")[0], values(run, "net_force")[0]) == (4, None, None)


def test_a_force_that_changes_inside_a_sample_gives_its_mean_and_a_flag():
    run = pushed({0: 5, 0.075: 0}, 0.15)
    assert values(run, "net_force")[1:] == approx([5, 2.5, 0])
    assert values(run, "a")[1:] == approx([1, 0.5, 0])
    assert [sample.flag for sample in run.log] == ["", "", MIXED, ""]


def test_an_impact_shows_in_the_measured_acceleration_and_in_the_mean_force():
    run = pushed({0: -5, 1: 0}, 4)
    (index,) = [n for n, sample in enumerate(run.log) if sample.flag == "impact"]
    assert values(run, "a")[index] == approx(20)
    assert values(run, "net_force")[index] == approx(100)


def test_final_is_measured_over_the_last_tick():
    assert pushed({0: 5, 119 / 120: 10}, 1).final()["a"] == approx(2)


def test_the_log_drops_old_samples_and_the_tape_brings_them_back():
    run = pushed({0: 1, 0.5: 0}, 110)
    assert (len(run.log), run.dropped_samples) == (LOG_SIZE, 201)
    whole = list(run.all_samples())
    assert whole[201:] == list(run.log)
    assert run.samples_between(0, ticks_in(110)) == whole
    assert list(run.fork(ticks_in(30)).log) == whole[:601]


def test_a_fork_leaves_its_parent_alone():
    run = pushed({0: 5}, 3)
    before = (run.final(), list(run.log), list(run.tape))
    fork = run.fork(ticks_in(1))
    fork.give(Command(1, "force", -5))
    for _ in range(240):
        fork.step()
    assert fork.final()["v"] == approx(-1)
    assert (run.final(), list(run.log), list(run.tape)) == before


@pytest.mark.parametrize("rate", [0, 7, 240])
def test_a_rate_must_divide_the_tick_rate(rate):
    with pytest.raises(InputError, match="divisor of 120"):
        list(pushed({}, 0.1).all_samples(rate))


@pytest.mark.parametrize("level", ["delivery", "drive", "offroad", "ride"])
def test_a_frozen_run_reads_and_forks_like_a_fork_while_its_parent_goes_on(level):
    setup = catalog.setup(level)
    run = play(setup, setup.build().worked_plan() if level == "delivery" else None, seconds=2.6)
    frozen, fork = run.frozen(), run.fork()
    for _ in range(300):
        run.step()
    assert encode_recording(frozen) == encode_recording(fork)
    assert (list(frozen.log), frozen.events) == (list(fork.log), fork.events)
    again = frozen.fork()
    for _ in range(300):
        again.step()
    assert again.sim.values() == run.sim.values()
