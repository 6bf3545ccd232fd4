"""Attempts and medals outlast the window. A new game that follows one never closed is a start after a kill."""

import time

import pytest

from crewcart import catalog
from crewcart.core.commands import START, Command
from crewcart.core.jobs import finish
from crewcart.core.run import Run, play
from crewcart.files.recordings import read_recording
from scenes.kit import routes
from scenes.shell.ending import save_everything
from scenes.state.attempts import KEPT_ATTEMPTS, Attempt
from scenes.state.workspace import Workspace
from tests.memory_storage import MemoryStorage


def pushed(game, seconds=2, **settings):
    return game.play("delivery", **settings).press("e", "d").wait(seconds)


def won(game):
    """The worked plan's commands, given as a player's."""
    session = game.play("delivery", crew=3).session
    session.bots = session.sim.worked_pilot()
    game.wait(17)
    assert session.sim.outcome == "delivered"
    return session.run


def settled(game):
    game.app.jobs.finish()
    return game.wait(1 / 60)


def add(workspace, score=None, ranks=(), **settings):
    attempt = Attempt(play(catalog.setup("lab", settings), seconds=0.05))
    workspace.attempts.add(attempt)
    if score is not None:
        workspace.attempts.note_win(attempt.run, score, ranks)
    return attempt.id


def stored(workspace):
    finish(workspace.save())
    finish(workspace.saved_attempts.tidy())
    return workspace


def ids(storage):
    return {summary.id for summary in Workspace(storage).attempts.summaries()}


def test_the_attempt_being_played_comes_back_and_the_level_starts_fresh(new_game):
    played = pushed(new_game(), 4).press("d").wait(3.5).session.run
    game = new_game().open(routes.Runs())
    assert time.strftime("%Y-%m-%d") in game.text
    back = settled(game.click("review 1")).session.run
    assert 0 <= played.sim.time - back.sim.time < 2
    assert back.tape == played.tape and back.sim.values() == played.sim_at(back.sim.tick).values()
    assert game.play("delivery").session.sim.tick == 0


@pytest.mark.parametrize("simulation", catalog.SIMULATIONS)
def test_every_simulations_attempt_comes_back_from_its_journal_and_from_its_recording(simulation):
    workspace, run = Workspace(storage := MemoryStorage()), play(catalog.default_setup(simulation), seconds=0.3)
    workspace.attempts.add(attempt := Attempt(run))
    for step in (workspace.save(), workspace.saved_attempts.tidy()):
        finish(step)
        back, divergence = finish(Workspace(storage).saved_attempts.open(attempt.id))
        assert (back.setup, list(back.log), divergence) == (run.setup, list(run.log), None)


def test_a_still_screen_turns_the_journal_into_an_ordinary_recording(game, private_home):
    run = pushed(game).session.run
    game.open().wait(2)
    (path,) = private_home.glob("work/*.json")
    assert (read_recording(path).steps, list(private_home.glob("work/*.journal"))) == (run.steps, [])


def test_the_journal_that_a_kill_left_becomes_a_recording_too(new_game, private_home, monkeypatch):
    pushed(new_game())
    later = time.time() + 60
    monkeypatch.setattr(time, "time", lambda: later)
    new_game().open().wait(4)
    assert sorted(path.suffix for path in (private_home / "work").iterdir()) == [".json", ".summary"]


def test_play_adds_only_what_is_new(new_game):
    storage = MemoryStorage()
    game = pushed(new_game(storage=storage))
    (before,) = storage.pieces.values()
    game.wait(3)
    (after,) = storage.pieces.values()
    assert after.startswith(before) and len(after) > len(before)


def test_medals_and_the_ghost_come_back_and_only_the_ghost_is_replayed(new_game):
    first = new_game()
    best = won(first)
    record = first.app.workspace.attempts.record(best.setup.level)
    save_everything(first.app)
    game = new_game().open()
    attempts = game.app.workspace.attempts
    assert attempts.record(best.setup.level) == record and record.ranks and not attempts.replayed
    settled(game.play("delivery", crew=3).wait(1 / 60))
    assert list(attempts.best(best.setup).log) == list(best.log)
    ghosts = []
    game.scene.view.draw = lambda ui, frame: ghosts.append(frame.ghost)
    game.draw()
    assert ghosts[-1] is not None


def test_the_newest_fifty_stay_with_every_best_score_and_medal():
    storage = MemoryStorage()
    workspace = Workspace(storage)
    bests = {add(workspace, 10, (1, 1)), add(workspace, 30, (1, 3)), add(workspace, 99, mass=3)}
    add(workspace, 20, (1, 2))
    add(workspace)
    stored(workspace)
    later = Workspace(storage)
    newest = {add(later) for _ in range(KEPT_ATTEMPTS)}
    stored(later)
    assert ids(storage) == bests | newest and len(storage.pieces) == 2 * len(bests | newest)
    assert Workspace(storage).attempts.record(catalog.setup("lab").level).ranks == (1, 3)


def test_a_clock_set_back_does_not_prune_the_newest(monkeypatch):
    workspace = Workspace(storage := MemoryStorage())
    for _ in range(KEPT_ATTEMPTS):
        add(workspace)
    stored(workspace)
    monkeypatch.setattr(time, "time", lambda: 1000.0)
    newest = add(later := Workspace(storage))
    stored(later)
    assert newest in ids(storage)


def test_a_window_never_prunes_a_best_that_another_has_won_since_it_started():
    storage = MemoryStorage()
    first = Workspace(storage)
    id = add(first)
    stored(first)
    second = Workspace(storage)
    first.attempts.note_win(first.attempts.run_of(id), 5)
    stored(first)
    for _ in range(KEPT_ATTEMPTS):
        add(second)
    stored(second)
    assert id in ids(storage)


def test_two_windows_that_play_on_from_one_attempt_keep_all_three(new_game):
    save_everything(pushed(new_game(), 1).app)
    for game, seconds in zip([new_game().open(routes.Runs()) for _ in range(2)], (1, 2), strict=True):
        settled(game.click("review 1")).press("escape", "space").wait(seconds)
        save_everything(game.app)
    assert [round(each.seconds) for each in new_game().app.workspace.attempts.summaries()] == [3, 2, 1]


def test_looking_through_a_ride_attempt_does_not_discard_it(game):
    game.play("ride").wait(2).open(routes.Runs()).click("review 1").press("escape")
    (attempt,) = game.app.workspace.attempts.all
    game.scene.view.editor.seek(0.5)
    assert attempt in game.app.workspace.attempts.all


@pytest.mark.parametrize("share", [0.2, 0.5, 0.8, 0.999])
def test_a_long_journal_cut_anywhere_gives_the_run_up_to_some_moment(share):
    storage, run = MemoryStorage(), Run(catalog.setup("lab"))
    workspace = Workspace(storage)
    workspace.attempts.add(Attempt(run))
    run.give(START)
    for step in range(1, 1000):
        for force in range(7):
            run.give(Command(0, "set:force", float(force + step % 5)))
        run.step()
        if step in (20, 400, 999):
            finish(workspace.save())
    ((name, data),) = storage.pieces.items()
    storage.pieces[name] = data[: int(len(data) * share)]
    later = Workspace(storage)
    back = finish(later.saved_attempts.open(*later.attempts.earlier)).run
    assert back.steps >= 20 and back.tape == run.tape[: len(back.tape)]
    assert back.sim.values()["x"] == run.sim_at(back.sim.tick).values()["x"]
