import gc
import weakref

import pygame
import pytest

from crewcart import catalog
from crewcart.bench.history import History
from crewcart.core.checks import Check
from crewcart.core.commands import Command, Cue
from crewcart.core.run import play
from scenes.bench.pictures import diagram_surface
from scenes.bench.scene import BenchScene
from scenes.kit import routes
from scenes.kit.reviewing import watch
from scenes.play.scene import PlayScene
from tests import screens
from ui.charts.graph_data import Breaks

KINDS = list({level.mode or level.simulation: level.name for level in reversed(catalog.levels().values())}.values())


def review(game, level="delivery", seconds=None, tab="forces", **settings):
    setup = catalog.setup(level, settings)
    run = play(setup, setup.build().worked_plan() if level == "delivery" else None, seconds)
    game.open(routes.Bench(game.app.workspace.session_of(run), tab))
    return run


def pushing(game, seconds=1):
    """One player gives 5 N to 5 kg, and the bench is opened."""
    game.play("delivery").press("e").key("d").key("d", down=False).wait(seconds)
    return game.key("return").key("return", down=False)


def drag_timeline(game, share):
    box = game.draw().scene.focus.controls["timeline"].rect
    at = box.x + 10 + round((box.width - 20) * share), box.centery
    game.send(pygame.MOUSEBUTTONDOWN, pos=box.midleft, button=1).send(pygame.MOUSEMOTION, pos=at)
    return game.send(pygame.MOUSEBUTTONUP, pos=at, button=1).wait(2)


def test_inspect_shows_the_forces_and_closing_leaves_play_paused(game):
    text = pushing(game).text
    assert "Push +5 N" in text and "+5 N = 5 kg × +1.00 m/s²" in text and "Weight 49 N" in text
    game.press("escape").wait(1)
    assert isinstance(game.scene, PlayScene) and game.session.sim.time == 1


def test_diagram_graphs_and_table_follow_the_timeline_and_the_run_is_untouched(game):
    run = review(game, crew=2)
    before = list(run.tape), list(run.log), run.sim.tick
    assert "−10 N = 10 kg × −1.00 m/s²" in drag_timeline(game, 14 / 16).text
    assert "29.50 m" in game.click("Graphs").text
    assert "14.00 29.50 +1.00 −10.00 −1.00" in game.click("Log").text
    assert (run.tape, list(run.log), run.sim.tick) == before


def test_the_keyboard_steps_by_sample_and_stops_at_events(game):
    review(game)
    assert "Reviewing at 0.10 s" in game.press("home", "right", "right").text
    assert "Gate at 7.50 s" in game.press(*["page down"] * 8).text


@pytest.mark.parametrize("control", ["timeline", "graph:graphs:v"])
def test_page_down_goes_forward_in_time(game, control):
    review(game, tab="graphs")
    assert game.click(control).press("home", "page down").scene.review.wanted > 0


def test_retry_from_here_can_be_undone(game):
    pushing(game, 2).press(*["left"] * 10, "f9")
    assert isinstance(game.scene, PlayScene) and game.session.paused and game.session.sim.time == 1.5
    assert "Paused at 2.00 s" in game.press("return", "f8").text


def test_a_checkpoint_is_saved_where_the_timeline_is(game):
    pushing(game).press("left", "f5")
    assert "Checkpoint at 0.95 s" in game.text
    assert game.press("backspace").session.sim.time == 0.95


def test_a_prediction_by_keyboard_is_shown_beside_the_measurement(game):
    pushing(game).press("2", "tab")
    game.type("1").press("tab").type("2,5").press("tab").type("8.5").press("space")
    assert isinstance(game.scene, PlayScene)
    text = game.wait(3).text
    assert "Paused at 3.00 s" in text and "Velocity +2.50 m/s +3.00 m/s −0.50 m/s" in text
    assert "Position ✓" in text and "No force changed" in text


def test_the_controls_stay_unlocked_during_a_prediction(game):
    pushing(game).click("Predict").click("guess:a").type("1").click("Predict and run").wait(1).press("s").wait(2)
    assert "A force changed at 2.0" in game.text


def test_picking_predict_is_enough_to_start_typing_and_number_keys_still_pass_it(game):
    assert pushing(game).press("2", "3").scene.tab.key == "graphs"
    assert "Acceleration ✓" in game.click("Predict").type("1").press("space").wait(2.1).text


def test_numbers_typed_about_one_moment_are_not_offered_for_another(game):
    pushing(game).click("Predict").type("7").press("escape", "space").wait(1).press("return", "2", "space").wait(3)
    assert isinstance(game.scene, PlayScene)


def test_the_law_and_the_measurement_beside_it_have_the_same_digits(game):
    text = game.play("delivery", crew=4, cargo="heavy").press("e", "d").wait(1).press("return").text
    assert "40 kg × +0.125 m/s²" in text and "s: +0.125 m/s²" in text


def test_a_measurement_from_before_the_force_changed_says_so(game):
    text = pushing(game).press("escape", "a", "return").text
    assert "× −1.00 m/s²" in text and "+1.00 m/s² (under an earlier force)" in text


def test_an_impact_is_marked_and_does_not_flatten_the_graph(game):
    text = game.play("delivery").press("e", "a").wait(3).press("tab").text
    assert "impact, off the scale" in text and "−0.5" in text and "+40" not in text and " 40 " not in text


@pytest.mark.parametrize(
    ("start", "end", "crossed"),
    [
        (0, 1, ""),
        (0.5, 1.5, "This range crosses a change of force."),
        (1, 2, ""),
        (1.9, 2.05, "This range crosses a change of force."),
        (0, 9, "This range crosses an impact."),
    ],
)
def test_a_range_knows_what_it_crosses(start, end, crossed):
    plan = [Cue(tick, Command(1, "force", force)) for tick, force in ((0, 1), (120, 0), (243, -10))]
    assert Breaks(*History(play(catalog.setup("delivery"), plan, 9)).breaks(0)).inside(start, end) == crossed


def test_a_slope_across_a_change_of_force_says_so(game):
    review(game, tab="graphs")
    assert "This range crosses a change of force." in game.click("graph:graphs:v").press("home", "return", "end").text


def test_a_bad_prediction_is_refused_and_kept(game):
    text = pushing(game).click("Predict").click("guess:v").type("3 km/h").press("space").text
    assert isinstance(game.scene, BenchScene) and "Velocity cannot be '3km/h'" in text


def test_a_prediction_spans_the_end_of_a_watched_recording(game):
    setup = catalog.setup("delivery")
    watch(game.app, play(setup, setup.build().worked_plan(), 1.5))
    game.wait(1)
    game.press("return", "2").click("guess:a").type("1").press("space").wait(1)
    assert "The recording ends here" in game.text
    assert "Acceleration ✓" in game.press("space").wait(2).text


def test_any_channel_can_be_graphed(game):
    review(game, seconds=1, tab="graphs")
    text = game.click("Pick channels").click("channel:x").click("channel:force_1").text
    assert "Player 1 force (N)" in text and "Position (m)" not in text


def test_the_log_says_when_samples_have_dropped_and_still_reaches_them(game):
    review(game, "lab", 101, "log", force=0.1)
    assert "2,000 of 2,000 samples, 21 older dropped" in game.text
    assert "0.10 4.00 0.00 +0.10" in game.press("home").wait(1).text


@pytest.mark.parametrize(
    ("label", "pattern"),
    [
        ("Whole run CSV, 120 Hz", "*-run-*.csv"),
        ("Recording", "*-recording-*"),
        ("Diagram PNG", "*-diagram-*.png"),
        ("Graphs PNG", "*-graphs-*.png"),
    ],
)
def test_each_export_writes_its_file(game, label, pattern):
    pushing(game).press("f3").click(label)
    (path,) = game.exports(pattern)
    assert path.stat().st_size > 200


def test_the_abandoned_attempt_can_be_reviewed_and_exported(game):
    pushing(game).press("backspace", "return", "f3").click("Review the abandoned attempt").press("f2")
    assert game.exports("*.csv")[0].read_text().splitlines()[-1].startswith("1,4.5,1,5,1,")


def test_matched_force_asks_for_a_prediction_first_and_keeps_it(game):
    game.open(routes.Matched())
    assert "Predict first" in game.press("space").text
    game.press("return", "space").wait(1)
    assert "A prediction stands" in game.click("It halves").text
    text = game.wait(1.1).press("space").wait(2.1).text
    assert "+1.00 m/s² +0.50 m/s²" in text and "6.00 m 5.00 m" in text and "So, no: It halves." in text
    assert game.press("f4", "f2").exports("*.csv")[0].read_text().count("It doubles") == 2


def test_matched_force_on_the_bench_leaves_the_run_intact(game):
    run = pushing(game).session.run
    game.click("Matched force").click("It halves").press("space").wait(2.1).press("space").wait(2.1)
    assert game.session.run is run and run.sim.time == 1
    assert "That agrees." in game.open(routes.Matched()).text


@pytest.mark.parametrize("level", KINDS)
def test_matched_force_is_a_tab_only_beside_the_simulation_that_it_runs(game, level):
    run = review(game, level, 0)
    assert ("matched" in game.scene.tabs) == (run.setup.level.simulation == "cart")


def test_self_checks_use_the_present_slider_values_and_explain_a_failure(game, monkeypatch):
    def checks(setup):
        yield Check("Force", setup.settings["force"], 12, 0, "N", "Trust nothing.")

    monkeypatch.setattr(catalog, "check_steps", checks)
    game.play("lab").session.change("force", 7)
    game.press("return").click("Model").draw().wait(0.1).app.jobs.finish()
    assert "FAIL: 1 of 1 check " in game.text and "Measured 7 N" in game.text and "Trust nothing." in game.text


@pytest.mark.parametrize("switch", [{"hide_answers": "on"}, {"mass": "mystery"}])
def test_what_the_teacher_withholds_is_on_no_tab(game, switch):
    review(game, "lab", 1, **switch)
    assert "matched" not in game.scene.tabs
    for key in ("forces", "predict", "graphs", "log"):
        text = game.click(f"tab:{key}").text
        assert "ΣF = m · a" not in text and ("m/s²" if "hide_answers" in switch else "kg") not in text


def test_hidden_answers_withhold_the_slope_of_velocity(game):
    review(game, "lab", 1, "graphs", hide_answers="on")
    text = game.click("graph:graphs:v").press("home", "return", "end").text
    assert "0 to 1 s: change +" in text and "m/s²" not in text


@pytest.mark.parametrize("level", KINDS)
@pytest.mark.parametrize("seconds", [0, 0.73])
def test_every_tab_of_every_simulation_opens_at_both_ends_of_the_run(game, monkeypatch, level, seconds):
    monkeypatch.setattr(catalog, "check_steps", lambda setup: [])
    run = review(game, level, seconds)
    for key, tab in game.scene.tabs.items():
        game.scene.show_tab(key)
        for tick in (0, run.sim.tick):
            game.scene.review.seek(tick)
            assert tab.title in game.text
    if run.sim.free_bodies():
        assert diagram_surface(run, run.sim.tick).width >= 1200


def test_a_channel_is_found_among_many_by_its_name(game):
    review(game, "drive", 0.1, "graphs")
    text = game.click("Pick channels").click("search").type("left load").text
    assert "Load rear left" in text and "Load rear right" not in text


def test_no_trial_outlives_the_window():
    """pymunk prints an error if one of its spaces is freed while Python shuts down."""
    with screens.opened("matched-done", (1024, 600)) as game:
        run = weakref.ref(game.draw().app.workspace.matched.pair.trials[0].run)
    del game
    gc.collect()
    assert run() is None
