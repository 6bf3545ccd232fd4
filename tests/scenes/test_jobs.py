from crewcart.core.errors import InputError
from scenes.state.exports import Export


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
