import pytest
from pytest import approx

from crewcart import catalog
from crewcart.core.commands import Command
from crewcart.core.errors import InputError
from scenes.state.attempts import Attempts
from scenes.state.session import Alarm, Session


def session_of(level="delivery", **settings):
    return Session(catalog.setup(level, settings), Attempts())


def tap(session, *keys):
    for key in keys:
        session.give(Command(1, key, 1.0))
        session.give(Command(1, key, 0.0))


def run_until(session, tick, frame=1 / 120):
    while session.sim.tick < tick:
        session.advance(frame)


def pushing():
    session = session_of()
    tap(session, "grip", "right")
    return session


def test_a_press_acts_on_the_next_tick():
    session = session_of()
    tap(session, "grip")
    run_steps = session.run.steps
    session.advance(2.5 / 120)
    session.give(Command(1, "right", 1.0))
    session.advance(1 / 120)
    assert (session.run.steps - run_steps, session.sim.tick) == (3, 1)
    assert session.sim.values()["v"] == approx(1 / 120)


def test_taps_that_pile_up_in_a_stall_all_count_and_each_lasts_a_tick():
    session = session_of()
    tap(session, "grip", "up", "up", "up", "right")
    session.advance(5.0)
    assert session.sim.values()["net_force"] == 2
    ups = [entry.step for entry in session.run.tape if entry.command.control == "up"]
    assert all(release > press for press, release in zip(ups[::2], ups[1::2], strict=True))
    assert session.run.steps <= 12


@pytest.mark.parametrize(("speed", "frame"), [(0.5, 1 / 60), (0.25, 1 / 144), (1, 0.7)])
def test_speed_and_frame_rate_never_change_a_result(speed, frame):
    steady, other = pushing(), pushing()
    other.speed = speed
    run_until(steady, 300)
    run_until(other, 240, frame)
    assert list(other.run.log)[:41] == list(steady.run.log)[:41]


def test_forces_can_be_set_in_a_pause_but_nobody_moves():
    session = session_of()
    session.pause()
    tap(session, "grip", "right")
    session.advance(0.1)
    assert (session.run.steps, session.sim.values()["net_force"]) == (0, 5)
    session.resume()
    run_until(session, 240)
    assert session.sim.values()["x"] == approx(6, abs=1e-9)


def test_a_jump_tapped_in_a_pause_does_not_fire_later():
    session = session_of()
    session.pause()
    tap(session, "up")
    session.resume()
    session.advance(0.1)
    assert all(entry.command.control != "up" for entry in session.run.tape)


def test_retry_returns_to_the_checkpoint_and_can_be_undone():
    session = pushing()
    run_until(session, 120)
    session.save_checkpoint()
    saved = (session.sim.values(), list(session.run.log))
    run_until(session, 240)
    abandoned = session.run
    session.retry()
    assert session.paused
    assert (session.sim.values(), list(session.run.log)) == saved
    session.undo_retry()
    assert session.run is abandoned
    assert len(session.attempts.all) == 2


def test_a_key_held_at_a_checkpoint_is_not_stuck_after_the_retry():
    session = session_of()
    session.give(Command(1, "left", 1.0))
    session.advance(0.05)
    session.save_checkpoint()
    session.retry()
    assert session.run.held_keys == []


def test_an_alarm_stops_on_its_very_tick():
    session, rung = pushing(), []
    session.alarms["test"] = Alarm(7, lambda: rung.append(session.sim.tick))
    for _ in range(5):
        session.advance(0.1)
    assert (rung, session.sim.tick, session.paused) == ([7], 7, True)


def test_a_live_slider_goes_on_the_tape_and_a_refused_one_changes_nothing():
    session = session_of("offroad")
    run = session.run
    session.change("speed", 4)
    with pytest.raises(InputError, match="cg_to_front"):
        session.change("cg_to_front", 2.9)
    assert session.run is run
    assert [entry.command for entry in run.tape] == [Command(0, "set:speed", 4)]
