"""What a screen reader gets from a frame, and what its actions do."""

import pygame
import pytest

from crewcart.core.settings import Setting
from scenes.kit import routes
from scenes.kit.dialog import Dialog
from scenes.kit.scene import Scene
from ui.painter import Control, Rows
from ui.widgets.cache import Cached
from ui.widgets.controls import Button, Text, heading
from ui.widgets.fields import TextField
from ui.widgets.forms import setting_control
from ui.widgets.layout import Canvas, Column, Sized
from ui.widgets.reading import MOST_ROWS, Action
from ui.widgets.scroll import Scroll
from ui.widgets.spoken import Described, Unread

LONG = "A paragraph that is much too long for one line of its narrow column."
MASS = Setting("mass", "Mass", 5.0, "", "kg", 1, 101, step=1)


class Showing(Scene):
    moving = False

    def __init__(self, context, build):
        super().__init__(context)
        self.build = lambda ui: build()

    @property
    def animating(self):
        return self.moving


def show(game, build):
    return game.open().show(Showing(game.app, build))


def outline(game):
    return [(node.role, node.name) for node in game.nodes]


def test_passages_are_whole_and_in_order_also_when_cached_before_the_reader_came_or_scrolled_away(game):
    def content():
        return Column(heading("Title"), Sized(Text(LONG), 90), Button("Dead", None, id="dead"), align="start")

    def build():
        gap, below = Canvas(lambda ui, rect: None, height=5000), Button("Far below", print, id="far")
        return Scroll("all", Column(Cached("kept", 1, content), Unread(Text("12 m")), gap, below))

    show(game, build).listen()
    assert outline(game) == [
        ("scroll area", "Scroll area: Title"),
        ("heading", "Title"),
        ("text", LONG),
        ("button", "Dead"),
        ("button", "Far below"),
    ]
    assert [(node.disabled, node.verbs) for node in game.nodes[-2:]] == [(True, ()), (False, ("focus", "press"))]
    assert game.act("focus", "far").nodes[-1].box[1] < game.app.surface.height
    assert game.app.narration.page.focus == "far"


def test_nothing_is_described_or_announced_until_a_reader_listens(game):
    asked = []
    show(game, lambda: Described(Text("axis"), "Map", lambda: asked.append(1) or "A hill."))
    game.app.announce("Unheard")
    game.app.frame(1)
    assert not asked and not game.app.last_painter.reading
    assert [(node.role, node.name, node.description) for node in game.listen().nodes] == [("picture", "Map", "A hill.")]
    assert "Unheard" not in game.heard()


def test_a_long_table_gives_its_headers_and_the_rows_around_the_current_one(game):
    rows = Rows(["n", "square"], 100_000, lambda n: [str(n), str(n * n)], current=5000)
    show(game, lambda: Canvas(lambda ui, rect: ui.add(Control("t", rect, "table", "Squares", rows=lambda: rows))))
    header, *body = game.listen().nodes[0].children
    assert [cell.name for cell in header.children] == ["n", "square"] and len(body) == MOST_ROWS
    (current,) = (row for row in body if row.on)
    assert (current.index, current.children[1].name) == (5002, "25000000")


def test_actions_move_a_slider_and_fill_a_field_as_keys_do(game):
    values = [5.0]
    show(game, lambda: setting_control(MASS, values[-1], values.append, id="m")).listen()
    game.act("increment", "m").act("decrement", "m").act("set", "m", 40.2).act("set", "m", 1e9)
    game.act("set", "m:typed", "7,5")
    assert values == [5, 6, 5, 40, 101, 7.5]
    slider = game.nodes[-1]
    assert (slider.name, slider.value, slider.span) == ("Mass (kg)", "7.5 kg", (1, 101, 7.5))
    game.heard()
    game.act("edit", "m:typed", "heavy")
    assert values[-1] == 7.5 and not game.heard()
    game.act("focus", "m")
    assert values[-1] == 7.5 and "cannot be 'heavy'" in game.heard()[0]


def test_a_field_can_be_emptied_and_a_secret_is_never_published(game):
    texts = ["old"]
    show(game, lambda: TextField("f", texts[-1], texts.append, name="Code", masked=True)).listen()
    assert game.act("set", "f", "SECRET").nodes[0].value == "••••••"
    assert "SECRET" not in repr(game.app.platform.reader.pages)
    game.act("set", "f", "")
    assert texts == ["old", "SECRET", ""]


def test_a_press_meets_what_leaving_a_field_has_changed(game):
    texts, sent = [""], []

    def build():
        text = texts[-1]
        return Column(TextField("f", text, texts.append, name="Name"), Button("Go", lambda: sent.append(text), id="go"))

    show(game, build).listen().type("Ada").act("press", "go")
    assert sent == ["Ada"]


def test_an_action_for_a_screen_that_has_gone_does_nothing(game):
    game.open(routes.Preferences()).listen().heard()
    game.app.push(routes.Help())
    game.app.narration.act(Action("press", "back"))
    assert game.scene.route == routes.Help()


def test_a_pad_is_held_for_a_moment_and_let_go(game):
    game.play("delivery").listen().act("press", "pad:1:left")
    assert game.scene.players.held(1)
    assert not game.wait(0.4).scene.players.held(1)


def test_screens_dialogs_and_messages_are_announced(game):
    assert game.open(routes.Preferences()).listen().heard() == ["Preferences"]
    game.show(Dialog(game.app, "Not saved yet", "The disk is full.", {"Try again": print}))
    game.app.toast("Saved.")
    assert game.heard() == ["Not saved yet. The disk is full.", "Saved."]
    assert game.app.narration.page.dialog


def test_ctrl_r_reads_the_text_that_tab_passes_by(game):
    show(game, lambda: Column(heading("Title"), Button("Go", print, id="go"), Text(LONG))).listen().heard()
    assert game.key("r", mod=pygame.KMOD_CTRL).heard() == [f"Title. {LONG}"]


def test_a_moving_screen_is_sent_four_times_a_second_and_its_last_state_always(game):
    frames = []
    show(game, lambda: Text(f"Frame {len(frames)}")).listen().scene.moving = True
    for _ in range(120):
        frames.append(game.app.frame(1 / 60))
    game.scene.moving, game.app.needs_redraw = False, True
    for _ in range(20):
        game.app.frame(1 / 60)
    pages = game.app.platform.reader.pages
    assert len(pages) == pytest.approx(9, abs=1) and pages[-1].nodes[0].name == "Frame 120"
