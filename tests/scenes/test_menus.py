"""The lobby's seats, and the title screen's choice of language."""

import pygame
import pytest

from crewcart import catalog
from crewcart.core.translation import language
from scenes.kit import routes
from scenes.menus import title
from scenes.menus.posters import draw_poster
from scenes.views.freight.hud import result_in_words
from ui.painter import Painter, Style


def lobby(game):
    return game.open(routes.StartLevel(catalog.setup("delivery")))


def test_someone_still_seated_does_not_leave_by_pressing_to_join(game):
    lobby(game).press("e", "space")
    assert [seat.keys for seat in lobby(game).press("e", "o").scene.seats] == [1, 3]
    assert [seat.keys for seat in game.press("e").scene.seats] == [3]


def test_only_a_players_key_tells_that_there_is_no_numpad(game):
    assert game.open(routes.Runs()).press("g").app.keyboard.labels(4)["grip"] == "0"
    assert lobby(game).press("y").app.keyboard.labels(4)["grip"] == "Y"


@pytest.mark.parametrize("text_size", [100, 200])
def test_a_gamepad_and_a_screen_reader_reach_every_language(new_game, monkeypatch, text_size):
    names = {"en": "English", "es": "Español", "fr": "Français", "zh": "简体中文"}
    monkeypatch.setattr(title, "language_names", lambda: names)
    game = new_game((1024, 600), text_size=text_size).open()
    reached = set()
    for way in ("RIGHT",) * 5 + ("DOWN", "LEFT", "UP", "RIGHT"):
        button = {"instance_id": 0, "button": getattr(pygame, f"CONTROLLER_BUTTON_DPAD_{way}")}
        game.send(pygame.CONTROLLERBUTTONDOWN, **button).send(pygame.CONTROLLERBUTTONUP, **button).draw()
        reached.add(game.scene.focus.id)
    assert reached >= {f"language:{code}" for code in names}
    (group,) = (node for node in game.listen().nodes if node.name == "Language")
    assert [(node.language, node.name) for node in group.children] == list(names.items())
    assert [node.language for node in group.children if node.on] == [language().code]


def test_runs_lists_a_freight_routes_stars_and_score(game):
    game.play("first-load").press("space").wait(0.5)
    game.session.attempts.note_win(game.session.run, -230, [2])
    assert result_in_words(2, 230) in game.open(routes.Runs()).text


def test_playing_a_friends_shift_without_a_code_asks_for_one(game):
    game.open(routes.NightShift()).click("play code")
    assert game.scene.focus.id == "code" and "not a shift's code" not in game.text
    assert "not a shift's code" in game.type("abc").press("return").text


def test_a_poster_is_lettered_again_in_a_new_language(game):
    def poster(code):
        game.open().click(f"language:{code}")
        picture = pygame.Surface((400, 300))
        draw_poster(Painter(picture, Style.for_size((1280, 720))), picture.get_rect(), catalog.levels()["drive-split"])
        return pygame.image.tobytes(picture, "RGB")

    assert poster("es") != poster("en")
