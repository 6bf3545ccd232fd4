import pygame
import pytest

from crewcart.core.errors import InputError
from scenes.kit.scene import Scene
from ui import theme
from ui.audio import synth
from ui.audio.sound import Mixer, Sound
from ui.draw import fonts
from ui.input.keys import Keyboard
from ui.painter import Painter, Style
from ui.widgets.cache import Cached
from ui.widgets.controls import Button, Text, choice, switch
from ui.widgets.fields import TextField
from ui.widgets.layout import Column, Panel
from ui.widgets.scroll import Scroll


class Form(Scene):
    def __init__(self, app):
        super().__init__(app)
        self.name, self.pressed = "cart", []

    def build(self, ui):
        field = TextField("name", self.name, lambda text: setattr(self, "name", text), name="Name")
        buttons = [Button(f"Button {n}", lambda n=n: self.pressed.append(n), id=f"button:{n}") for n in range(40)]
        return Scroll("form", Column(field, *buttons))


def contrast(first, second):
    def luminance(color):
        linear = [c / 12.92 if c <= 0.03928 else ((c + 0.055) / 1.055) ** 2.4 for c in (v / 255 for v in color)]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    dark, light = sorted((luminance(first), luminance(second)))
    return light / dark


def test_text_can_be_edited_and_escape_keeps_the_old_value(game):
    game.show(Form(game.app)).press("home").type("crew").press("end", "backspace", "return")
    assert game.scene.name == "crewcar"
    game.press("up").type("!").press("escape", "tab")
    assert game.scene.name == "crewcar"


def test_a_field_never_cuts_its_text_without_a_sign(game):
    form = Form(game.app)
    number, words = (
        TextField("n", "1200000", print, width=40, numeric=True, name="N"),
        TextField("w", "cart " * 20, print, name="W"),
    )
    form.build = lambda ui: Column(number, words, align="start")
    shown_number, shown_words = game.show(form).text.split(" ", 1)
    assert shown_number == "1200000"
    assert shown_words.endswith("…")


def test_the_focus_scrolls_its_control_into_view(game):
    game.show(Form(game.app)).press(*["tab"] * 35, "return").draw()
    assert game.scene.pressed == [34]
    assert game.app.surface.get_rect().contains(game.scene.focus.control.rect)


def test_a_screen_lists_its_controls_in_reading_order_with_roles_names_and_values(game):
    form = Form(game.app)
    form.build = lambda ui: Column(
        TextField("mass", "5", print, name="Mass"),
        switch("Gate", True, print, id="gate"),
        choice("cargo", {"light": "Light", "heavy": "Heavy"}, "heavy", print),
        Button("Go", print, id="start"),
    )
    assert [(each.id, each.role, each.name, each.value) for each in game.show(form).scene.controls] == [
        ("mass", "text field", "Mass", "5"),
        ("gate", "switch", "Gate", True),
        ("cargo:light", "option", "Light", False),
        ("cargo:heavy", "option", "Heavy", True),
        ("start", "button", "Go", ""),
    ]


def test_a_line_never_breaks_between_a_number_and_its_unit():
    text = "stay Off for 1 s at 2 m/s with 3 more"
    for width in range(60, 300, 5):
        lines = fonts.wrapped(text, 16, False, width)
        assert " ".join(lines) == text
        assert not any(line.endswith(("1", "2")) for line in lines)


def test_a_key_in_use_swaps_and_a_modifier_is_refused():
    keyboard = Keyboard({"1.grip": pygame.KSCAN_O})
    assert (keyboard.lookup(pygame.KSCAN_O), keyboard.lookup(pygame.KSCAN_E)) == ((1, "grip"), (3, "grip"))
    with pytest.raises(InputError, match="modifier"):
        keyboard.rebind(1, "up", pygame.KSCAN_LSHIFT)


@pytest.mark.parametrize("ink", [theme.INK, theme.MUTED, theme.GREEN, theme.RED, theme.PURPLE])
@pytest.mark.parametrize("paper", [theme.PAPER, theme.PANEL])
def test_text_colors_have_enough_contrast(ink, paper):
    assert contrast(ink, paper) >= 4.5


def test_every_effect_makes_a_sound():
    assert all(any(synth.effect_bytes(name)) for name in synth.EFFECTS)


def test_without_an_audio_device_the_game_plays_on(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "no such driver")
    sound = Sound(Mixer())
    sound.volume = 1.0
    sound.play("win")
    sound.hum("cart", "rolling", 80, 1.0)
    sound.end_frame()
    assert pygame.mixer.get_init() is None


@pytest.mark.parametrize("paper", [None, theme.NIGHT])
def test_a_kept_picture_is_what_drawing_afresh_gives(paper):
    memory = {}

    def card(word):
        return Panel(Text(word), theme.PAPER)

    def pixels(widget):
        surface = pygame.Surface((200, 100))
        surface.fill(theme.NIGHT)
        widget.draw(Painter(surface, Style(), memory), pygame.Rect(8, 8, 160, 80))
        return pygame.surfarray.array3d(surface).astype(int)

    for word in ("one", "two", "one", "three", "four", "one"):
        kept = pixels(Cached("card", word, lambda word=word: card(word), paper=paper))
        assert abs(kept - pixels(Panel(Text(word), theme.PAPER))).max() <= 3
