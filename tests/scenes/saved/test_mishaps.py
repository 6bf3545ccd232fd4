"""Damaged files, files of other versions, a disk that takes nothing, and forgetting."""

import shutil
from pathlib import Path

import pytest

from crewcart import catalog
from crewcart.core.jobs import finish
from crewcart.files.preferences import Preferences
from scenes.kit import routes
from scenes.shell.ending import save_everything
from tests.memory_storage import MemoryStorage
from tests.scenes.saved.test_attempts import pushed, settled
from tests.scenes.saved.test_lessons import CODE, joined, notebook, worked

KINDS = ["*.summary", "*.journal", "attempt-*.json", "notebook-*", "round-*", "study-*"]


@pytest.fixture
def work(private_home):
    """A file of each kind, as the first version that saved a workspace wrote them."""
    return shutil.copytree(Path(__file__).parent / "format-1", private_home / "work")


def look_at_everything(game):
    """Returns every message that this brings up."""
    workspace, said = game.app.workspace, []
    game.app.toast = lambda text, **_: said.append(text)
    joined(game, CODE, 7).open(routes.Matched()).open(routes.Runs())
    settled(game.play("delivery", crew=3).wait(0.1)).wait(0.1)
    save_everything(game.app)
    return " ".join(said + workspace.store.notices)


def test_format_1_opens_whole(work, game):
    workspace = game.app.workspace
    runs = [finish(workspace.saved_attempts.open(each.id)).run for each in workspace.attempts.summaries()]
    assert [(run.sim.outcome, round(run.sim.time)) for run in runs] == [("running", 3), ("delivered", 16)]
    assert workspace.attempts.record(catalog.setup("delivery").level).seconds == 16
    assert [row.acceleration for row in notebook(joined(game, CODE, 7)).rows()] == [0.5, 0.75, None, None, None]
    assert [pair.prediction for pair in workspace.matched.pairs] == ["It doubles"]
    assert workspace.studies.reopen(*workspace.studies.saved()).settings["damping"] == 1234
    assert workspace.store.notices == []


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("damage", [lambda data: data[:90], lambda data: bytes(len(data))], ids=["cut", "zeroed"])
def test_a_damaged_file_is_set_aside_with_a_message_and_the_rest_stays(work, new_game, kind, damage):
    (path,) = work.glob(kind)
    others = set(work.iterdir()) - {path}
    path.write_bytes(damaged := damage(path.read_bytes()))
    assert f"set aside as {work / 'damaged-'}" in look_at_everything(new_game())
    assert path.with_name(f"damaged-{path.name}").read_bytes() == damaged
    assert others <= set(work.iterdir())
    assert "set aside" not in look_at_everything(new_game())


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_of_a_newer_version_is_left_alone_with_a_message(work, new_game, kind):
    (path,) = work.glob(kind)
    path.write_bytes(newer := b'{"kind": "crewcart recording", "format": 99, "anything": []}\n')
    assert "newer version" in look_at_everything(new_game())
    assert path.read_bytes() == newer


def test_an_attempt_that_this_version_cannot_replay_is_not_pruned_for_that(new_game, private_home):
    save_everything(pushed(new_game()).app)
    (path,) = private_home.glob("work/*.json")
    path.write_text('{"kind": "crewcart recording", "format": 99}')
    game = settled(new_game().open(routes.Runs()).click("review 1"))
    assert "newer version" in game.text
    save_everything(game.app)
    assert path.exists()


def test_a_recording_whose_summary_is_lost_is_listed_again(work, new_game):
    next(work.glob("*.summary")).unlink()
    game = new_game().open().wait(2)
    finish(game.app.workspace.saved_attempts.tidy())
    assert "Delivered at 16.00 s" in game.click("Runs").text


def test_a_full_disk_is_reported_once_and_saving_goes_on_when_there_is_room(new_game):
    storage, said = MemoryStorage(), []
    game = pushed(new_game(storage=storage))
    game.app.toast = lambda text, **_: said.append(text)
    storage.full = True
    game.press("d").wait(3).press("s").wait(5)
    assert len(said) == 1 and "the disk is full" in said[0] and game.session.sim.time > 9
    storage.full = False
    assert game.app.autosave.flush() is None
    workspace = new_game(storage=storage).app.workspace
    back = finish(workspace.saved_attempts.open(*workspace.attempts.earlier)).run
    assert (back.tape, back.steps) == (game.session.run.tape, game.session.run.steps)


def test_without_a_folder_to_save_in_work_lasts_until_quitting(new_game, private_home):
    (private_home / "work").write_text("a file where the folder should be")
    game = pushed(new_game(), 3.5)
    assert "Your work cannot be saved" in game.text
    assert game.open(routes.Runs()).click("export 1").exports("*.json")
    assert "cannot be saved" in save_everything(game.app)


def forget(game):
    return game.open(routes.Preferences()).click("forget").click("Forget everything")


def test_forgetting_needs_a_deliberate_answer(work, game):
    before = set(work.iterdir())
    game.open(routes.Preferences()).click("forget").draw().press("return")
    assert set(work.iterdir()) == before and "Saved work" in game.text


def test_forgetting_leaves_only_the_users_own_files_and_nothing_is_written_back(work, new_game, private_home):
    (own := work / "delivery-recording-2026-01-01-090000.json").write_text("an export that was sent here")
    other = worked(new_game(), number=3)
    game = pushed(worked(new_game(), number=4).press("f2"))
    game.app.change_preferences(volume=10)
    assert "Everything is forgotten" in forget(game).wait(2).text
    assert "Another window has forgotten" in other.type("More.").wait(2).text
    for window in (game, other):
        save_everything(window.app)
        assert notebook(window).blank and not window.app.workspace.attempts.any_played
    left = {path for path in private_home.rglob("*") if path.is_file() and path.stat().st_size}
    assert left == {own, *game.exports("*.csv")} and len(left) == 2
    assert game.app.preferences == Preferences()


def test_work_done_after_forgetting_is_saved(work, new_game):
    pushed(forget(new_game()))
    assert len(new_game().app.workspace.attempts.summaries()) == 1
