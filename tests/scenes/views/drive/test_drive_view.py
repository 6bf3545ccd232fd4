"""The proving ground in the window, played with its keys."""

import pygame
import pytest
from pytest import approx

from crewcart import catalog
from crewcart.core.commands import START, Command, Cue
from crewcart.core.run import Run, play
from crewcart.core.world import ticks_in
from crewcart.sims.drive.courses import course_of
from crewcart.sims.drive.presets import PRESETS
from crewcart.sims.drive.settings import GROUPS
from scenes.views.drive.cars import Pose
from scenes.views.drive.chase import LEVELS, Chase, followed
from scenes.views.drive.garage import preset_of
from scenes.views.drive.ghosts import Ghosts
from scenes.views.drive.ground import Ground, Mark
from scenes.views.drive.results import result_of
from scenes.views.drive.scenery import scenery_of
from ui import theme


def test_the_dashboard_shows_the_models_numbers(game):
    game.play("drive", traction_control="off").hold("w", 3).press("space")
    values = game.session.sim.values()
    assert values["speed"] > 10
    assert f"{values['gear']:.0f} {values['speed'] * 3.6:.0f} km/h {round(values['rpm'], -2):.0f} rpm" in game.text


def test_the_g_meter_counts_every_force(game):
    game.play("drive", course="pad", v0=30, drag=1, drive_axle="none").hold("w", 0.2).press("space")
    assert f" {-game.session.sim.values()['a_forward'] / 9.8:.1f} g " in game.text


def test_the_garage_retunes_live_and_says_what_rebuilds(game):
    game.play("drive", course="pad").hold("w", 1).press("f3").click("group:tires")
    assert "Game aid:" not in game.text
    run = game.click("setting:tire:road").session.run
    assert run.sim.time > 1 and run.sim.spec.traction == 10
    assert "Game aid:" in game.text
    assert "rebuild the car" in game.click("group:body").text
    game.click("group:cars").click("preset:rally")
    assert game.session.run is not run
    assert (preset_of(game.session.sim.settings), game.session.sim.course.name) == ("rally", "pad")


def test_the_garage_has_a_control_for_every_setting(game):
    game.play("drive").press("f3")
    for key, group in GROUPS.items():
        text = game.click(f"group:{key}").text
        assert [setting.key for setting in group.settings if setting.label not in text] == []


def test_next_car_visits_every_preset(game):
    game.play("drive")
    assert {preset_of(game.press("f4").draw().session.sim.settings) for _ in PRESETS} == set(PRESETS)


def test_a_race_ends_on_a_result_and_returns_as_a_ghost(game):
    session = game.play("drive", laps=1).session
    session.bots = session.sim.bots([1])
    session.run.give(START)
    game.wait(43)
    assert f"1 lap in {session.sim.metrics()['best_lap']:.2f} s" in game.text
    assert session.attempts.best(session.setup) is session.run


@pytest.mark.parametrize("poses_kept", [True, False])
def test_the_ghost_retraces_the_winner_whoever_leads(poses_kept):
    setup, ghosts, path = catalog.setup("drive-split", {"crew": 2, "differential": "lsd"}), Ghosts(), []
    best = Run(setup)
    ghosts.begin(best, None)
    best.give(Command(1, "throttle", 0.2))
    while best.sim.tick < 360:
        if best.sim.tick == 60:
            best.give(Command(2, "throttle", 1))
        poses = [Pose.of(entrant.car) for entrant in best.sim.state.entrants]
        if poses_kept:
            ghosts.note(best.sim, poses)
        path[best.sim.tick :] = [poses[1]]
        best.step()
    assert best.sim.values()["leader"] == 2
    again = Run(setup)
    ghosts.begin(again, best)
    again.give(START)
    while again.sim.tick < 359:
        again.step()
        assert ghosts.pose(again.sim, 1.0) == approx(path[again.sim.tick], abs=0.01)


@pytest.mark.parametrize(
    ("settings", "keys", "lamp"),
    [
        ({"course": "pad", "v0": 20, "tire": "drift"}, "de", "Steer aid"),
        ({"course": "pad", "v0": 20, "abs": "on"}, "s", "ABS"),
        ({"course": "pad", "tire": "physical", "traction_control": "on"}, "w", "Traction"),
        ({"v0": 25}, "wd", "Penalty"),
    ],
)
def test_an_aid_or_a_penalty_lights_a_lamp(game, settings, keys, lamp):
    game.play("drive", **settings)
    assert lamp not in game.text
    game.session.run.give(START)
    for key in keys:
        game.key(key)
    assert any(lamp in game.wait(0.2).text for _ in range(12))


@pytest.mark.parametrize(("late", "title", "winner"), [(0, "A tie", None), (0.1, "Player 2 wins", 2)])
def test_level_cars_share_a_place(late, title, winner):
    plan = [Cue(ticks_in(3 + late * (seat == 1)), Command(seat, "brake", 1)) for seat in (1, 2)]
    sim = play(catalog.setup("drive", {"course": "split", "ice": 1, "crew": 2, "v0": 24}), plan, 8).sim
    result = result_of(sim)
    assert sim.finished and (result.title, sim.metrics()["winner"]) == (title, winner)
    assert [share.text[:3] for share in result.shares] == ["1st", "2nd" if late else "1st"]


def test_the_tires_tab_shows_each_load(game):
    game.play("drive", course="pad", v0=15).key("d").hold("w", 1).press("tab").click("Tires")
    values = game.session.sim.values()
    assert all(f"{values[f'load_{corner}']:.0f} N" in game.text for corner in ("fl", "fr", "rl", "rr"))


def test_an_overturned_car_says_how_to_reset(game):
    game.play("drive", course="pad", v0=20, cg_height=1.2).key("d").hold("w", 0.1)
    for _ in range(40):
        game.wait(0.1).draw()
    assert "E Hold only this to reset" in game.text
    assert game.hold("e", 1).session.sim.values()["wheels_on_ground"] == 4


def test_one_idle_player_does_not_shrink_the_other_cars(game):
    def red_pixels():
        screen = game.app.surface
        middle = screen.subsurface(screen.get_rect().scale_by(0.7, 0.4).move(0, -40))
        return pygame.mask.from_threshold(middle, theme.SEAT_COLORS[1], (12, 12, 12)).count()

    game.play("drive", crew=2).key("w").wait(2.6).draw()
    at_the_start = red_pixels()
    for _ in range(55):
        game.wait(0.1).draw()
    assert game.session.sim.values()["distance"] > 60
    assert red_pixels() > 0.6 * at_the_start > 100


def test_the_camera_follows_whoever_is_driving_and_never_leaves_a_lone_person():
    def seats(driving, bots):
        run = play(catalog.setup("drive", {"crew": 3}), [Cue(0, Command(seat, "throttle", 1)) for seat in driving], 2)
        return {entrant.seat for entrant in followed(run.sim.state.entrants, bots)}

    assert seats([1, 2], bots=[]) == seats([1, 2], bots=[2]) == {1, 2}
    assert seats([2, 3], bots=[2, 3]) == {1}


@pytest.mark.parametrize(
    ("test", "key", "prompt", "seconds"),
    [
        ("skidpad", "w", "Hold W to gain speed", 35),
        ("step-steer", "a", "Tap A or D", 4),
        ("braking", "s", "Hold S to brake", 4),
        ("launch", "w", "Hold W to launch", 7),
    ],
)
def test_one_key_runs_a_standard_test_and_the_bench_plots_it(game, test, key, prompt, seconds):
    assert prompt in game.play(f"drive-{test}").text
    sim = game.session.sim
    game.hold(key, 0.1 if test == "step-steer" else seconds).wait(5 if test == "step-steer" else 2)
    shown = sim.test.metric.show(sim.metrics()[sim.test.metric.key])
    assert sim.finished and shown in game.text
    text = game.click("moment").text
    assert shown in text and sim.test.plot_y.label in text


@pytest.mark.parametrize("apart", [0, 30, 90, 300])
def test_the_camera_settles_on_a_level_that_holds_both_cars(apart):
    chase, cars = Chase(), [(0, 0), (apart, apart / 4)]
    for _ in range(300):
        chase.follow((1200, 400), cars, cars, 0, 1 / 60)
    assert chase.zoom in LEVELS
    assert (chase.x, chase.y) == approx((apart / 2, apart / 8))
    assert apart * chase.zoom < 1200


def test_marks_show_on_tiles_painted_before_and_after_them():
    ground, surface = Ground(scenery_of(course_of("pad", 1))), pygame.Surface((200, 200))
    ground.draw(surface, (100, 100), 10, 10)
    ground.add_mark(Mark((-0.5, -3), (0.5, -3), (255, 0, 0)))
    for scale in (10, 20):
        ground.draw(surface, (100, 100), scale, scale)
        assert [surface.get_at((x, 100 + 3 * scale))[:3] for x in (97, 103)] == [(255, 0, 0)] * 2


def test_zooming_out_paints_the_coarser_tiles_a_few_at_a_time(monkeypatch):
    scenery, surface, painted = scenery_of(course_of("pad", 1)), pygame.Surface((1600, 800)), []
    ground, paint = Ground(scenery), scenery.paint
    ground.draw(surface, (800, 400), 20, 20)
    monkeypatch.setattr(scenery, "paint", lambda *tile: (painted.append(tile[-1]), paint(*tile)))
    ground.draw(surface, (800, 400), 19.8, 15)
    assert painted == [15]
    for _ in range(30):
        ground.draw(surface, (800, 400), 19.8, 15)
    fresh = surface.copy()
    Ground(scenery).draw(fresh, (800, 400), 19.8, 15)
    assert pygame.image.tobytes(surface, "RGB") == pygame.image.tobytes(fresh, "RGB")


def test_a_time_is_rounded_as_the_clock_rounds_it():
    sim = catalog.setup("drive-split").build()
    sim.state.entrants[0].progress.finish = 12.125
    assert result_of(sim).sentence == "Stopped in the box in 12.13 s."
