from pathlib import Path

from scenes.shell.rescue import offer_rescued, rescue, rescue_after_error


def test_a_crash_saves_the_run_and_the_next_start_offers_it_once(new_game):
    crashed = new_game().play("delivery").press("e", "d").wait(1)
    message = rescue_after_error(crashed.app, RuntimeError("boom"))
    assert "boom" in message

    game = new_game().open()
    offer_rescued(game.app)
    (recording,) = game.exports("rescued-*.json")
    game.click("Show the files").click(f"open {recording}")
    assert list(game.session.run.log) == list(crashed.session.run.log)
    offer_rescued(game.open().app)
    assert len(game.app.scenes) == 1


def test_with_no_exports_folder_the_run_is_rescued_elsewhere(game, private_home):
    (private_home / "exports").write_text("")
    rescue(game.play("delivery").press("e", "d").wait(1).app)
    assert list(private_home.glob("rescued-delivery-*.csv"))


def test_a_note_of_format_1_is_offered(game, private_home, monkeypatch):
    monkeypatch.chdir(private_home)
    (private_home / "rescued-run.csv").write_text("")
    (private_home / "rescued.json").write_bytes((Path(__file__).parent / "rescue-note-1.json").read_bytes())
    offer_rescued(game.open().app)
    assert "Your work was saved" in game.text
