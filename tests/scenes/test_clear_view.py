"""How much of the window is left to the world, measured on the pixels that are drawn."""

import gc
import re
from functools import cache

import pygame
import pytest

from crewcart import catalog
from crewcart.core.commands import KEYS
from scenes.play.scene import PlayScene
from scenes.state.roster import Roster, Seat
from tests.screens import full_setup, one_level_of_each_kind, opened, starts
from ui import shapes
from ui.input.keys import key_name
from ui.widgets.controls import KeyCap

PLATE, CAP = (255, 0, 255), (0, 255, 255)
PLAYED = [name for name in catalog.levels() if catalog.setup(name).build().players]
OF_EACH_KIND = [name for name in (*one_level_of_each_kind(), "hand-leveling") if name in PLAYED]
KEY_NAMES = {
    seat: dict(zip(KEYS, names.split(), strict=True))
    for seat, names in enumerate(("a d w s e", "left right up down /", "j l i k o", "[4] [6] [8] [5] [0]"), 1)
}


def forget_pictures():
    for each in gc.get_objects():
        if isinstance(each, type(cache(print))) and each.__module__.startswith(("scenes.", "ui.widgets.")):
            each.cache_clear()


@pytest.fixture(scope="class")
def marked():
    """Every panel, card, strip, tag and label is a rounded plate. Those, and key caps, get colors of their own."""
    rounded = shapes.rounded
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shapes, "rounded", lambda surface, _, rect, *radius, **how: rounded(surface, PLATE, rect, 0))
        patch.setattr(KeyCap, "draw", lambda cap, ui, rect: shapes.fill(ui.surface, CAP, rect))
        forget_pictures()
        yield
    forget_pictures()


def measured(game):
    """The share of the window under plates, with all that is drawn on them, and the number of key caps."""
    surface = game.app.surface
    plates, caps = (pygame.mask.from_threshold(surface, color, (1, 1, 1)) for color in (PLATE, CAP))
    plates.draw(caps, (0, 0))
    world = plates.copy()
    world.invert()
    return 1 - world.connected_component((0, 0)).count() / (surface.width * surface.height), len(
        caps.get_bounding_rects()
    )


def with_full_crew(game, level):
    return (
        game.play(level, crew=full_setup(level).build().players)
        if "crew" in catalog.setup(level).settings
        else game.play(level)
    )


def play_by_keyboard(game, level):
    """Yields once a second. A crew's bots press the keys; the vehicles' keys are simply held."""
    session = with_full_crew(game, level).session
    seats = range(1, session.sim.players + 1)
    simulation = session.setup.level.simulation
    pilot = session.sim.bots(seats) if simulation in ("cart", "freight") else None
    if pilot is None:
        for seat in seats:
            game.key(KEY_NAMES[seat]["up"]).press(KEY_NAMES[seat]["grip"])
    elif simulation == "freight" or session.sim.layout.tug:  # its bots wait for the clock
        game.press("space")
    # Freight's routes are long, and share their parts. The low beam has the most hints and labels at once.
    for _ in range(25 if level == "low-beam" else 60 if simulation == "cart" else 7):
        for _ in range(120):
            for seat, key, value in pilot(session.sim) if pilot else ():
                game.key(KEY_NAMES[seat][key] if key in KEYS else "space", down=bool(value) or key not in KEYS)
            game.app.advance(1 / 120 + 1e-12)
            if session.run.finished:
                return
        if not session.sim.waiting:
            yield session.sim.time


@pytest.mark.usefixtures("marked")
class TestLimits:
    @pytest.mark.parametrize("level", PLAYED)
    def test_under_way_panels_cover_at_most_15_percent_and_eight_key_caps_show(self, game, level):
        seen = []
        for time in play_by_keyboard(game, level):
            game.app.draw()
            seen.append((*measured(game), time))
        assert len(seen) >= 2
        assert max(seen)[0] <= 0.15
        assert 1 <= max(caps for _, caps, _ in seen) <= 8

    @pytest.mark.parametrize("level", [name for name in PLAYED if catalog.levels()[name].simulation == "cart"])
    def test_a_crew_that_starts_the_clock_and_waits_for_its_hints_is_within_the_limits(self, game, level):
        share, caps = measured(with_full_crew(game, level).press("e", "/", "o", "[0]", "space").draw())
        assert share <= 0.15 and caps <= 8

    def test_four_players_with_two_hints_each_stay_within_eight_key_caps(self, game):
        game.play("delivery", crew=4).press("e", "/", "o", "[0]", "space").draw()
        assert measured(game)[1] == 8

    def test_the_measure_sees_the_full_pads(self, game):
        share, caps = measured(game.play("delivery", crew=4).press("e", "/", "o", "[0]").draw())
        assert share > 0.2 and caps == 26


def has_pads(game):
    return "pad:1:left" in game.draw().scene.focus.controls


def touch(game, at):
    """As SDL sends it: a finger, and a mouse event that says it is one."""
    x, y = at[0] / game.app.surface.width, at[1] / game.app.surface.height
    for finger, mouse in ((pygame.FINGERDOWN, pygame.MOUSEBUTTONDOWN), (pygame.FINGERUP, pygame.MOUSEBUTTONUP)):
        game.send(finger, touch_id=1, finger_id=1, x=x, y=y).send(mouse, pos=at, button=1, touch=True)
    return game.wait(0.05)


def test_pads_show_before_the_start_and_in_a_pause(game):
    assert has_pads(game.play("delivery").press("e"))
    assert not has_pads(game.press("d"))
    assert has_pads(game.press("space"))
    assert not has_pads(game.press("space"))


def test_the_buttons_return_once_the_result_has_been_shown(game):
    game.play("delivery").scene.show_me()
    assert not has_pads(game.wait(16.5)) and game.session.run.finished
    assert "Space Result" in game.wait(2).press("escape").text


def test_a_preference_keeps_the_pads(new_game):
    assert has_pads(new_game(full_pads=True).play("delivery").press("e", "d"))


def test_a_gamepad_clears_the_view_too(game):
    game.play("delivery", Roster([Seat(pad=7)]))
    for button in (pygame.CONTROLLER_BUTTON_A, pygame.CONTROLLER_BUTTON_DPAD_RIGHT):
        game.send(pygame.CONTROLLERBUTTONDOWN, instance_id=7, button=button).wait(0.05)
    assert not has_pads(game) and "+5 N" in game.text


def test_a_touch_brings_the_pads_and_they_stay_while_anyone_plays_on_one(game):
    assert has_pads(touch(game.play("delivery", crew=2).press("e", "d").draw(), (900, 200)))
    assert not has_pads(game.press("s"))
    touch(game, (900, 200)).draw()
    touch(game, game.scene.focus.controls["pad:2:up"].rect.center)
    assert has_pads(game.press("d"))
    assert not has_pads(game.press("up"))


def test_pads_stay_for_the_mouse(game):
    game.play("delivery").click("pad:1:grip").click("pad:1:right").wait(1)
    assert has_pads(game) and game.session.sim.values()["net_force"] == 5


@pytest.mark.parametrize("level", ["offroad", "ugv"])
def test_the_panel_steps_aside_once_a_player_drives_unless_it_was_asked_for(game, level):
    assert "Defaults" in game.play(level).wait(0.2).text
    assert "Defaults" not in game.press("w").text
    assert "Defaults" in game.press("space").text
    assert "Defaults" in game.press("space", "f3", "escape", "w").text


@pytest.mark.parametrize("level", OF_EACH_KIND)
@pytest.mark.parametrize(("size", "text_size"), [((1280, 720), 100), ((1024, 600), 150)])
def test_the_world_stays_put_when_the_pads_come_and_go(new_game, level, size, text_size):
    game = with_full_crew(new_game(size, text_size=text_size), level).press(
        "space" * (level not in ("offroad", "ugv")) or "w", "w"
    )
    game.wait(4).draw().wait(0.1).draw()
    assert not has_pads(game)
    before = game.app.surface.copy()
    game.app.preferences.full_pads = True
    assert has_pads(game)
    stage = game.scene.message_area
    same = pygame.mask.from_threshold(
        before.subsurface(stage), (0, 0, 0), (1, 1, 1), game.app.surface.subsurface(stage)
    )
    assert same.count() > 0.6 * stage.width * stage.height


def function_keys(scene):
    return {key_name(key) for key in scene.shortcuts() if re.fullmatch(r"F\d+", key_name(key))}


@pytest.mark.parametrize(
    "start", [name for name in starts() if name.split(":")[0] in one_level_of_each_kind() or ":" not in name]
)
def test_every_function_key_has_a_button_that_any_device_can_press(start):
    """A control that takes the focus is reached by arrows and a gamepad's cross, and any control by a pointer."""
    with opened(start, (1280, 720)) as game:
        wanted = function_keys(game.draw().scene)
        if isinstance(game.scene, PlayScene):
            game.click("tool:Esc").draw()
        offered = {control.shortcut for control in game.scene.controls if control.press and control.focusable}
        shown = {drawn.text for drawn in game.app.last_painter.texts}
        disabled = shown - {control.shortcut for control in game.scene.controls}
        assert wanted <= offered | disabled


def test_a_gamepad_alone_changes_a_setting_and_plays_on(game):
    def press(*buttons):
        for name in buttons:
            button = getattr(pygame, f"CONTROLLER_BUTTON_{name}")
            for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
                game.send(kind, instance_id=7, button=button).draw()

    def go_to(id):
        for _ in game.scene.controls:
            if game.scene.focus.id != id:
                press("RIGHTSHOULDER")

    game.play("offroad")
    press("START")
    go_to("tool:F3")
    press("A")
    go_to("setting:drive:rwd")
    press("A", "B")
    assert game.session.sim.settings["drive"] == "rwd"
    assert not game.session.paused and not game.scene.navigable


def test_large_text_keeps_both_of_the_classrooms_graphs_in_view():
    with opened("lesson-run", (1024, 768), text_size=175) as game:
        graphs = [control for control in game.draw().scene.controls if control.role == "graph"]
        assert len(graphs) == 2
        assert all(graph.clip.contains(graph.rect) and graph.rect.height >= 160 for graph in graphs)
