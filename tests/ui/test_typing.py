"""Typing in other languages: decimal marks, and an input method."""

import gettext

import pygame
import pytest

from crewcart.core.errors import InputError
from crewcart.core.settings import Setting
from crewcart.core.translation import language, tr_later, use_language
from scenes.kit import routes
from scenes.kit.scene import Scene
from ui.input.typed_numbers import field_number, read_setting
from ui.widgets.controls import Button
from ui.widgets.fields import TextField
from ui.widgets.forms import setting_control
from ui.widgets.layout import Column
from ui.widgets.text_area import TextArea

MASS = Setting("mass", "Mass", 5.0, "", "kg", -5000, 5000)
SMALL = Setting("mass", "Mass", 5.0, "", "kg", 0, 100)


class Spanish(gettext.NullTranslations):
    def pgettext(self, context, message):
        return "," if context == "decimal mark" else message

    def gettext(self, message):
        return {"heavy": "pesada", "Mass": "Masa"}.get(message, message)


def spanish():
    use_language("es", Spanish())


def show(game, build):
    scene = Scene(game.app)
    scene.build = lambda ui: build()
    return game.open().show(scene)


@pytest.mark.parametrize(("speak", "grouped", "decimal"), [(str, "1,200", "1.200"), (spanish, "1.200", "1,200")])
def test_either_mark_is_taken_and_only_the_languages_own_grouping_asks(speak, grouped, decimal):
    speak()
    typed = ("1.5", "1,5", "１。５", decimal, "0.125", "0,125", "1200")
    assert [read_setting(MASS, text) for text in typed] == [1.5, 1.5, 1.5, 1.2, 0.125, 0.125, 1200]
    for text in (grouped, f"−{grouped}", grouped.replace("1", "１")):
        with pytest.raises(InputError, match=r"could mean -?1[.,]2 or -?1200"):
            read_setting(MASS, text)
    assert read_setting(SMALL, grouped) == 1.2
    assert [read_setting(MASS, field_number(value)) for value in (1.234, -1.234, 1234.5)] == [1.234, -1.234, 1234.5]


def test_a_command_reads_the_same_in_every_language():
    spanish()
    assert MASS.parse("1.200") == 1.2
    with pytest.raises(InputError, match="could mean"):
        MASS.parse("1,200")


def test_a_setting_is_shown_in_the_language_and_changed_in_english(game):
    spanish()
    values = [1.234]
    setting = Setting("mass", "Mass", 5.0, "", "kg", 0, 5000, choices=(tr_later("heavy"),))
    show(game, lambda: setting_control(setting, values[-1], values.append, id="m"))
    assert "1,234" in game.text and "Pesada" in game.text
    game.click("m:typed").press("end", "return").click("m:heavy")
    assert values == [1.234, "heavy"] and not game.app.messages.shown


def test_an_earlier_attempts_settings_are_listed_in_todays_language(new_game):
    game = new_game().play("lab", mass=7.5).press("space").wait(1.2)
    spanish()
    assert game.app.autosave.flush() is None
    later = new_game().open(routes.Runs())
    assert "Masa 7,5 kg" in later.text
    assert later.app.workspace.attempts.summaries()[0].changes == "Mass 7.5 kg"


def test_forgetting_everything_returns_to_the_systems_language(game):
    spanish()
    game.open().app.forget_everything()
    assert language().code == "en"


def compose(game, text):
    return game.send(pygame.TEXTEDITING, text=text, start=len(text), length=0)


@pytest.mark.parametrize("kind", [TextField, TextArea])
def test_an_input_method_shows_its_text_and_keeps_the_keys_until_it_is_done(game, kind):
    texts = ["A"]
    show(game, lambda: Column(kind("f", texts[-1], texts.append, name="Name"), Button("Go", print, id="go")))
    scene = game.scene
    compose(game, "li").press("return", "down", "escape", "backspace", "tab")
    assert "Ali" in game.text and texts == ["A"] and game.scene is scene and scene.focus.id == "f"
    game.send(pygame.TEXTINPUT, text="李\u3000华").press("return")
    assert texts[-1] == "A李 华" and scene.focus.id == "go"


def test_a_cancelled_composition_leaves_a_number_as_it_was(game):
    values = [5.0]
    show(game, lambda: setting_control(MASS, values[-1], values.append, id="m"))
    compose(compose(game, "q"), "").press("return")
    assert values == [5.0] and game.scene.focus.id == "m" and not game.app.messages.shown


def test_the_input_method_is_placed_at_the_field_and_leaves_the_letters_alone_elsewhere(game, monkeypatch):
    placed, accepted = [], []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", placed.append)
    monkeypatch.setattr(game.app.platform, "accept_text", accepted.append)
    show(game, lambda: Column(Button("Go", print, id="go"), TextField("f", "", print, name="Name")))
    assert not compose(game, "e").wait(0.1).scene.focus.composing and accepted[-1] is False
    game.press("tab").draw().app.platform.place_candidates(game.app)
    assert accepted[-1] is True and placed == [list(game.scene.focus.controls["f"].rect)]
