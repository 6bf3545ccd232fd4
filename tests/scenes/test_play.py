import pandas as pd
import pygame
import pytest
from pytest import approx

from crewcart import catalog
from crewcart.files.preferences import load_preferences
from scenes.play.result import ResultScene
from scenes.play.scene import PlayScene
from scenes.state.roster import Roster, Seat
from tests.languages.pseudo import speak
from ui.painter import Painter


def net(game):
    return game.session.sim.values()["net_force"]


def pad_button(game, button, pad=7):
    for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
        game.send(kind, instance_id=pad, button=button)
    game.wait(0.05)


def finger(game, kind, number, control):
    x, y = game.scene.focus.controls[control].rect.center
    width, height = game.app.surface.size
    game.send(kind, touch_id=1, finger_id=number, x=x / width, y=y / height)


def test_four_players_each_push_with_their_own_keys(game):
    game.play("delivery", crew=4).press("e", "/", "o", "[0]", "d", "right", "l", "[6]")
    assert net(game) == 20
    game.press("[2]")
    assert net(game) == 15
    game.press("f")
    assert net(game) == 10


def test_a_lone_player_has_the_arrows_too(game):
    assert net(game.play("delivery").press("e", "right")) == 5


def test_the_lobby_seats_whoever_presses_a_grip_key(game):
    game.open().click("delivery").press("o", "y").click("Heavy").press("space")
    assert game.session.sim.values()["mass"] == 20
    assert net(game.press("e", "d", "o", "l", "y", "h")) == 10


def test_a_first_time_player_starts_with_the_tutorial(game):
    assert "Learn to play" in game.open().text
    assert game.press("return", "space", "e", "d").wait(0.2).session.setup.level.name == "first-load"
    game.press("escape").click("Leave level").press("escape")
    assert "Learn to play" not in game.text
    assert "The canyon" in game.press("return").text


def test_losing_the_focus_pauses_and_clears_held_keys(game):
    game.play("delivery").key("a").wait(0.1).send(pygame.WINDOWFOCUSLOST)
    assert game.session.paused
    assert game.session.run.held_keys == []


def test_closing_the_bench_leaves_play_paused(game):
    game.play("delivery").press("e", "d").wait(1).press("return", "escape")
    tick = game.session.sim.tick
    assert game.wait(1).session.sim.tick == tick
    assert game.press("space").wait(0.1).session.sim.tick > tick


@pytest.mark.parametrize("by_menu", [False, True])
@pytest.mark.parametrize(("level", "brake"), [("offroad", "a"), ("drive", "s")])
def test_inspecting_while_braking_shows_the_brakes_force(game, level, brake, by_menu):
    game.play(level).hold("w", 2).key(brake).wait(0.1)
    (braking, *_) = game.session.sim.free_bodies()
    game.press("escape").click("tool:Enter") if by_menu else game.press("return")
    (shown, *_) = game.wait(0.5).scene.review.free_bodies()
    assert [force.x for force in shown.forces] == approx([force.x for force in braking.forces], rel=0.1, abs=20)


def test_show_me_delivers_but_is_nobodys_win(game):
    game.play("delivery", crew=3).press("f1").click("Show me").wait(20)
    assert (game.session.sim.outcome, game.session.sim.time) == ("delivered", 16)
    assert isinstance(game.scene, ResultScene)
    assert game.app.workspace.attempts.best(game.session.setup) is None


def test_a_missed_gate_offers_the_checkpoint(game):
    game.play("delivery").press("e", "d").wait(1).press("s", "f5").wait(16)
    assert game.session.sim.outcome == "missed_gate"
    assert "Retry from 1." in game.text
    game.press("backspace")
    assert isinstance(game.scene, PlayScene)
    assert game.session.sim.time == approx(1, abs=0.1)


def test_export_says_where_it_saved_and_never_overwrites(game):
    first, second = game.play("delivery").press("e", "d").wait(1).press("space", "f2", "f2").exports("*.csv")
    assert str(first) in game.text and str(second) in game.text
    assert pd.read_csv(first)["Acceleration (m/s^2)"].iloc[-1] == 1


def test_quitting_asks_nothing_and_finishes_an_export_under_way(game):
    game.play("delivery").press("e", "d").wait(0.5).key("f2").send(pygame.QUIT)
    assert not game.app.running
    assert len(list(game.app.exports_folder.glob("*.csv"))) == 1


def test_a_restart_asks_nothing_and_keeps_the_attempt(game):
    game.play("delivery").press("e", "d").wait(0.5).press("escape").click("Restart level")
    assert game.session.sim.tick == 0
    assert "Stopped at 0.5" in game.open().click("Runs").text


def test_a_failed_save_offers_another_place(game, private_home, tmp_path):
    (private_home / "exports").write_text("a file where the folder should be")
    game.play("delivery").press("e", "d").wait(0.5).press("space", "f2").app.jobs.finish()
    assert "Not saved yet" in game.text
    game.click("folder").type(str(tmp_path / "stick")).click("Save there").exports()
    assert len(list((tmp_path / "stick").glob("*.csv"))) == 1


def test_a_recording_opens_by_dropping_and_can_be_watched(game):
    game.play("delivery").hold("a", 0.1).press("e", "d").wait(1).press("space")
    played = game.session.run
    game.app.export(game.session.attempt.recording())
    (path,) = game.exports("*.json")
    assert list(game.open().drop(path).session.run.log) == list(played.log)
    game.open().click("Runs").click(f"watch {path}").wait(3)
    assert game.session.sim.values() == played.sim.values()


def test_a_wrong_file_leaves_play_as_it_was(game, tmp_path):
    (path := tmp_path / "level.toml").write_text("format = 1\nname = 3\n")
    scene = game.play("delivery").scene
    assert "name" in game.drop(path).app.messages.shown[-1].text
    assert game.scene is scene


def test_a_gamepad_plays_beside_the_keyboard_and_unplugging_pauses(game):
    game.open().click("delivery").press("e")
    pad_button(game, pygame.CONTROLLER_BUTTON_A)  # joins
    pad_button(game, pygame.CONTROLLER_BUTTON_A)  # starts
    pad_button(game, pygame.CONTROLLER_BUTTON_A)  # grips
    pad_button(game, pygame.CONTROLLER_BUTTON_DPAD_RIGHT)
    assert net(game.press("e", "d")) == 10
    game.send(pygame.CONTROLLERDEVICEREMOVED, instance_id=7)
    assert game.session.paused
    assert net(game.press("down")) == 5


@pytest.mark.parametrize("layout", ["same-side", "around"])
def test_pads_take_several_fingers_at_once(new_game, layout):
    game = new_game(pad_layout=layout).play("delivery", crew=4)
    for seat in range(1, 5):
        finger(game, pygame.FINGERDOWN, seat, f"pad:{seat}:left")
    assert game.wait(0.05).session.run.held_keys == [(seat, "left") for seat in range(1, 5)]
    finger(game, pygame.FINGERUP, 3, "pad:1:up")
    assert game.wait(0.05).session.run.held_keys == [(1, "left"), (2, "left"), (4, "left")]


def test_the_settings_panel_works_by_keyboard_and_refuses_with_the_range(game):
    game.play("offroad").press("f3").draw()
    game.scene.focus.move_to("setting:speed:typed")
    assert game.draw().type("4,5").press("return").session.sim.settings["speed"] == 4.5
    game.scene.focus.move_to("setting:speed:typed")
    assert "speed cannot be '-9'" in game.draw().type("-9").press("return").text
    assert not game.press("escape").scene.navigable


@pytest.mark.parametrize("key", ["backspace", "delete"])
def test_a_number_that_looks_selected_is_deleted_whole(game, key):
    game.play("offroad", angle=15).click("setting:angle:typed").draw().press(key).draw()
    assert game.scene.focus.control.value == ""
    assert game.type("7").press("return").session.sim.settings["angle"] == 7


def test_a_long_path_in_a_message_keeps_its_file_name_on_one_line(game):
    game.play("delivery").app.toast(f"Saved {'/a-folder-with-a-long-name' * 9}/delivery-log.csv")
    ui = Painter(game.app.surface, game.app.style)
    (rect,) = game.app.messages.draw(ui, game.scene.message_area, at_top=game.scene.messages_at_top)
    (line,) = (drawn.text for drawn in ui.texts)
    assert line.startswith("Saved …/") and line.endswith("/delivery-log.csv")
    assert rect.width <= 760 and rect.bottom < 200


def test_a_rebound_key_plays_and_is_stored(game):
    game.open().click("Preferences").click("1.grip").press("space")
    assert "cannot be a player's" in game.text
    game.press("q")
    assert load_preferences()[0].keys == {"1.grip": pygame.KSCAN_Q}
    assert game.draw().scene.focus.controls["1.grip"].shortcut == "Q"
    assert net(game.play("delivery").press("q", "d")) == 5


def test_the_key_test_names_the_key_that_never_came(game):
    game.open().click("Preferences").click("Key test").key("d").key("w").key("right").wait(3.1)
    assert "D W → ↑: drops ↑" in game.text


def test_a_still_screen_is_not_drawn_again(game):
    game.play("delivery").press("e", "d").wait(0.5).press("space").wait(5).draw()
    assert not game.wait(1).app.needs_redraw


def test_classroom_screens_start_silent(new_game):
    game = new_game(muted=False)
    assert game.open().click("Classroom").app.sound.volume == 0
    assert game.press("escape").app.sound.volume > 0


@pytest.mark.parametrize("name", list(catalog.levels()))
def test_every_level_plays_describes_itself_and_opens_the_bench(new_game, name):
    game = new_game((1024, 600)).play(name).press("space", "f5").wait(0.2)
    assert game.scene.view.describe()
    assert "Bench" in game.press("return").text
    assert isinstance(game.press("escape", "backspace").scene, PlayScene)


def test_only_a_bots_badge_says_bot(game):
    for seats, bots in (([Seat(keys=1), Seat(bot=True), Seat(bot=True)], 2), ([Seat(keys=1), Seat(keys=2)], 0)):
        game.play("delivery", Roster(seats), crew=len(seats)).press("e", "d").wait(0.5).draw()
        assert game.scene.clear_view and game.text.split().count("Bot") == bots


def test_the_pause_menu_changes_the_crew_in_the_lobby(game):
    game.play("delivery", Roster([Seat(keys=1), Seat(bot=True)]), crew=2).press("e", "d").wait(0.5)
    game.press("escape").click("change crew").press("o", "space")
    assert game.session.roster.seats == [Seat(keys=1), Seat(keys=3), Seat(bot=True)] and game.session.sim.players == 3
    assert len(game.app.scenes) == 1 and "Change crew" not in game.play("lab").press("escape").text


@pytest.mark.parametrize("language", ["es", "fr", "zh"])
def test_gripping_leaves_the_pads_as_tall_as_they_were_in_a_small_window(new_game, language):
    speak(language)
    game = new_game((1024, 600)).play("delivery", crew=4)
    before = game.scene.focus.controls["pad:1:down"].rect.height
    assert game.press("e").draw().session.sim.state.players[0].gripping
    assert game.scene.focus.controls["pad:1:down"].rect.height == before
