from itertools import islice

import pygame
import pytest

from crewcart import catalog
from crewcart.core.errors import InputError
from crewcart.core.run import play
from crewcart.core.simulation import Simulation
from crewcart.core.world import ticks_in
from crewcart.files.export import run_csv
from crewcart.files.recordings import encode_recording
from scenes.state.exports import Export
from tests.screens import one_level_of_each_kind


def until(done, made=b"whole"):
    while not done:
        yield 0.4
    return made


def test_a_slow_export_shows_its_progress_until_the_file_is_whole(game, private_home):
    done = []
    game.open().app.export(Export("slow", ".txt", lambda: until(done)))
    assert "Saving…" not in game.wait(0.1).text
    game.app.advance(0.5)
    game.app.advance(60)
    assert [(message.text, message.progress) for message in game.app.messages.shown] == [("Saving…", 0.4)]
    assert not list(private_home.glob("exports/*"))
    done.append(True)
    assert "Saving…" not in game.wait(0.1).text
    assert [path.read_bytes() for path in game.exports()] == [b"whole"]


def test_a_long_job_holds_up_no_other_and_a_refusal_is_shown(game):
    def refused():
        yield None
        raise InputError("It is too long.")

    endless = until([])
    game.open().app.start_job(endless)
    game.app.start_job(refused())
    assert "It is too long." in game.wait(0.1).text
    endless.close()
    assert not game.wait(0.1).app.jobs.busy


def test_a_drag_follows_only_the_last_of_a_frames_mouse_moves(game, monkeypatch):
    game.play("ride")
    rect, changes = game.scene.focus.controls["setting:stiffness"].rect, []
    game.send(pygame.MOUSEBUTTONDOWN, pos=rect.midleft, button=1)
    monkeypatch.setattr(game.session, "restart", lambda setup, **_: changes.append(setup.settings["stiffness"]))
    for x in range(rect.left, rect.right, 10):
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=(x + 10, rect.centery)))
    game.app.frame(0)
    assert changes == [game.session.setup.settings.declaration("stiffness").slider[1]]


@pytest.mark.parametrize("level", one_level_of_each_kind())
def test_self_checks_pause_within_a_tenth_of_a_second_of_play(level, monkeypatch):
    steps, step = [], Simulation.step
    monkeypatch.setattr(Simulation, "step", lambda sim: steps.append(sim) or step(sim))
    for _ in islice(catalog.check_steps(catalog.setup(level)), 600):
        assert len(steps) <= ticks_in(0.1)
        steps.clear()


def test_a_dropped_recording_opens_between_frames_with_a_progress_bar(game, tmp_path):
    (path := tmp_path / "long.crewcart").write_bytes(encode_recording(play(catalog.setup("delivery"), seconds=60)))
    game.open().app.open_files([path])
    game.app.jobs.work(0)
    game.app.jobs.age(0.5)
    (message,) = game.app.messages.shown
    assert message.text == "Opening…" and message.progress < 1 and game.app.session is None
    assert game.finish_jobs().session.run.sim.time == 60 and "Opening…" not in game.text


def test_the_log_is_exported_as_it_was_at_the_key_press_while_play_goes_on(game):
    game.play("delivery").press("space").wait(30)
    expected = run_csv(game.session.run)
    game.key("f2").wait(1)
    assert game.session.sim.time > 30.5
    assert [path.read_bytes() for path in game.exports()] == [expected]
