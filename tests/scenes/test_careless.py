"""What a hurried class does: double presses, pulled cables, a folder that takes nothing."""

import pygame
import pytest

from crewcart.core.resources import ASSETS
from scenes.kit.reviewing import watch
from scenes.launch import fitting_size
from scenes.play.scene import PlayScene
from tests.scenes.test_play import net, pad_button
from ui.input.keys import Keyboard


@pytest.fixture
def blocked(game, private_home):
    """A picture has just failed to save."""
    (private_home / "exports").write_text("a file where the folder should be")
    game.open().press("f12")
    return game


def pushed(game, **settings):
    return game.play("delivery", **settings).press("e", "d").wait(1.5)


def test_an_export_that_fails_while_quitting_is_offered_another_place(game, private_home):
    (private_home / "exports").write_text("a file where the folder should be")
    assert game.open().key("f12").send(pygame.QUIT).app.running
    assert "Not saved yet" in game.text


def test_a_file_that_was_given_up_does_not_hold_up_quitting(blocked):
    blocked.exports()
    assert not blocked.press("escape").send(pygame.QUIT).app.running


def test_a_folder_that_fails_too_is_not_kept(blocked, private_home):
    blocked.exports()
    blocked.click("folder").type(str(private_home / "exports" / "below")).click("Save there").exports()
    assert "Not saved yet" in blocked.text
    assert blocked.app.saver.folder == private_home / "exports"


@pytest.mark.parametrize("how", ["dropped", "pasted in quotes"])
def test_another_folder_needs_no_typing(blocked, tmp_path, monkeypatch, how):
    blocked.exports()
    if how == "dropped":
        blocked.drop(tmp_path)
    else:
        monkeypatch.setattr(pygame.scrap, "get_text", lambda: f'"{tmp_path}"\r\n')
        blocked.click("folder").key("v", mod=pygame.KMOD_LCTRL).click("Save there")
    blocked.exports()
    assert len(list(tmp_path.glob("*.png"))) == 1
    assert blocked.app.saver.folder == tmp_path


def test_a_preference_that_cannot_be_stored_still_applies(game, private_home, monkeypatch):
    (private_home / "file").write_text("")
    monkeypatch.setenv("CREWCART_HOME", str(private_home / "file"))
    assert "lasts only until you quit" in game.open().click("Preferences").click("High contrast").text
    assert game.app.preferences.high_contrast


@pytest.mark.parametrize("checkpoint", [[], ["f5"]])
def test_undo_returns_to_the_real_attempt_however_often_retry_is_pressed(game, checkpoint):
    played = pushed(game).press(*checkpoint).wait(1).session.run
    game.press("backspace", "backspace", "backspace")
    assert len(game.app.workspace.attempts.all) == 2
    assert game.press("f8").session.run is played


def test_undoing_a_change_of_settings_brings_back_its_checkpoints(game):
    session = pushed(game).press("f5").session
    session.change("cargo", "heavy")
    game.press("e", "d").wait(0.2).press("f5", "f8", "backspace")
    assert session.sim.settings["cargo"] == "standard" and session.sim.time > 1


def test_watching_a_run_adds_none_to_the_list(game):
    played = pushed(game).session.run
    watch(game.app, played)
    game.wait(0.5).press("space", "space").wait(2)
    assert game.session.sim.values() == played.sim.values()
    assert len(game.app.workspace.attempts.all) == 1
    assert len(game.press("space").wait(0.1).app.workspace.attempts.all) == 2


def test_runs_tells_attempts_apart_by_their_settings(game):
    assert "Crew 2, Cargo heavy" in pushed(game, crew=2, cargo="heavy").open().click("Runs").text


@pytest.mark.parametrize("keys", [["f10"], ["return", "escape"], []])
def test_a_pause_before_the_start_can_end_without_starting_the_clock(game, keys):
    game.play("delivery").press(*keys) if keys else game.play("delivery").send(pygame.WINDOWFOCUSLOST)
    assert game.session.paused
    game.press("f10").wait(0.2)
    assert game.session.sim.waiting and not game.session.paused


def test_with_large_text_the_mouse_still_reaches_everything(new_game):
    game = new_game((1024, 600), text_size=200).play("delivery")
    assert game.click("tool:Esc").click("tool:F10").session.paused
    assert game.click("tool:Esc").click("tool:F3").scene.view.panel_open
    assert not game.click("close panel").scene.view.panel_open


def test_switching_windows_does_not_open_the_bench(game):
    assert isinstance(game.play("delivery").key("tab", mod=pygame.KMOD_LALT).scene, PlayScene)


def with_a_gamepad(game):
    game.open().click("delivery")
    pad_button(game, pygame.CONTROLLER_BUTTON_A)
    return game.press("space")


@pytest.mark.parametrize("cover", ["escape", "tab", "f1"])
def test_a_gamepad_unplugged_under_another_screen_frees_its_seat(game, cover):
    with_a_gamepad(game).press(cover).send(pygame.CONTROLLERDEVICEREMOVED, instance_id=7).press("escape")
    pad_button(game, pygame.CONTROLLER_BUTTON_A, pad=8)
    assert net(game.press("d")) == 5


def test_the_lobby_forgets_a_gamepad_unplugged_between_levels(game):
    with_a_gamepad(game).open().send(pygame.CONTROLLERDEVICEREMOVED, instance_id=7).click("delivery").press("space")
    assert net(game.press("e", "d")) == 5


def test_taking_a_spare_key_leaves_the_fourth_player_five(game):
    keyboard = Keyboard({"1.grip": pygame.KSCAN_F, "3.up": pygame.KSCAN_T})
    assert keyboard.spare_labels() == ["E", "H", "I", "G", "Y"]
    assert keyboard.lookup(pygame.KSCAN_E) == (4, "left")
    assert keyboard.lookup(pygame.KSCAN_F) == (1, "grip")


@pytest.mark.parametrize(("letter", "label"), [("у", "У"), ("ε", "Ε"), ("ק", "E"), ("ث", "E"), ("ำ", "E")])
def test_a_key_is_never_labeled_in_a_script_that_the_font_lacks(game, letter, label):
    game.open().send(pygame.KEYDOWN, key=ord(letter), scancode=pygame.KSCAN_E, mod=0)
    assert game.app.keyboard.labels(1)["grip"] == label


@pytest.mark.parametrize("desktop", [(1024, 768), (1280, 720), (1280, 800), (1366, 768), (1920, 1080), (3840, 2160)])
def test_the_first_window_clears_the_taskbar(desktop):
    width, height = fitting_size(desktop)
    assert 1024 <= width <= desktop[0] and 600 <= height <= desktop[1] - 80


@pytest.mark.parametrize("name", ["run.txt", "run.csv", "run.toml", "run"])
def test_a_recording_opens_under_any_name_and_beside_its_log(game, name):
    played = pushed(game).press("space").session
    game.app.saver.save(*played.attempt.everything("plain"))
    log, recording = game.exports()
    renamed = recording.rename(recording.with_name(name))
    for paths in ([renamed], [log, renamed]):
        assert list(game.open().drop(*paths).session.run.log) == list(played.run.log)


def test_a_level_that_notepad_renamed_opens(game, tmp_path):
    (path := tmp_path / "mine.toml.txt").write_bytes((ASSETS / "levels" / "delivery.toml").read_bytes())
    assert game.open().drop(path).press("space").session.setup.level.title == "First delivery"


@pytest.mark.parametrize("layout", ["same-side", "around"])
def test_every_aid_at_once_leaves_a_stage(new_game, layout):
    game = new_game((1024, 600), text_size=200, describe_state=True, pad_layout=layout).play("delivery", crew=4)
    assert game.scene.message_area.height > 600 / 4


def test_enter_in_the_folder_field_saves_there(blocked, tmp_path):
    blocked.exports()
    blocked.click("folder").type("nonsense").key("a", mod=pygame.KMOD_LCTRL).type(str(tmp_path / "stick"))
    assert blocked.press("return").exports("*.png")[0].parent == tmp_path / "stick"


def test_enter_in_the_path_field_opens_it_and_a_wrong_path_stays_to_be_mended(game):
    game.open().click("Runs").click("path").type("nowhere.toml").press("return")
    assert game.app.messages.shown[0].problem and game.scene.focus.id == "path"
    game.key("a", mod=pygame.KMOD_LCTRL).type(str(ASSETS / "levels" / "lab.toml")).press("return")
    assert isinstance(game.scene, PlayScene) and not game.app.messages.shown


@pytest.mark.parametrize(
    ("keys", "left"), [([], "X"), (["backspace"], "X"), (["delete"], "X"), (["left"], "Xhello"), (["right"], "helloX")]
)
def test_select_all_works_as_in_other_programs(game, keys, left):
    game.open().click("Runs").click("path").type("hello").key("a", mod=pygame.KMOD_LCTRL).press(*keys).type("X")
    assert left in game.text.split()


def test_where_a_file_went_outlasts_complaints_and_opened_files(game, tmp_path):
    game.open().press("f12").exports()
    game.drop(tmp_path / "one.toml").drop(tmp_path / "two.toml").app.toast("And more")
    assert "Saved " in game.text and "one.toml" not in game.text


def test_a_message_about_the_screen_being_opened_arrives_with_it(game):
    lab = ASSETS / "levels" / "lab.toml"
    assert "open one at a time" in game.open().drop(lab, lab).wait(1).text
    assert "open one at a time" not in game.press("f1").text


def test_the_readmes_first_keys_move_the_cart(game):
    game.open().press("return", "space", "e", "d").wait(1)
    assert game.session.run.sim.values()["v"] > 0
