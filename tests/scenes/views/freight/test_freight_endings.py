"""What follows a route: the replay, the score, the next route, and a night shift's total."""

import re
from functools import cache

import pytest

from crewcart import catalog
from crewcart.core.commands import START, Command
from crewcart.core.run import Run
from crewcart.sims.freight.shift import ROUTES, code_of
from scenes.bench.scene import BenchScene
from scenes.kit import routes
from scenes.menus.night_shift import NightShiftScene
from scenes.state.shifts import RouteScore
from scenes.views.freight.finale import Finale
from tests.scenes.views.freight.test_freight_play import wait_until


def finish(run):
    pilot = run.sim.worked_pilot()
    while not run.finished:
        assert run.sim.time < 300
        for command in pilot(run.sim):
            run.give(command)
        run.step()
    return run


@cache
def flawless():
    return finish(Run(catalog.setup("first-load", {"crew": 4}), watched=False))


@cache
def cake_lost():
    run = Run(catalog.setup("wedding-cake"), watched=False)
    run.give(START)
    run.give(Command(1, "force", 600.0))
    for _ in range(180):
        run.step()
    assert any(event.kind == "smash" for event in run.events)
    run.give(Command(1, "force", 0.0))
    return finish(run)


def ended(game, run):
    session = game.app.workspace.session_of(run.fork())
    session.attempts.add(session.attempt)
    game.open(routes.Yards()).app.push(routes.Play(session))
    assert isinstance(game.wait(2).scene, Finale)
    return game


def test_the_mishap_plays_in_slow_motion_and_freezes_on_a_diagram_that_agrees_with_its_sentence(new_game):
    game = ended(new_game(reduced_motion=False), cake_lost())
    film, start = game.scene.film, game.scene.film.sim.tick
    assert "Replay" in game.text and 40 < game.wait(1).scene.film.sim.tick - start < 60
    game.wait(8)
    assert film.sim.state.items[cake_lost().sim.state.mishap.body - 1].place == "broken"
    had = re.search(r"The cake needed \d+ N of friction\. It had (\d+)\.", game.text)[1]
    assert f"friction {had} N" in game.text and "Weight 49 N" in game.text
    assert game.wait(30).scene.act == "diagram"


def test_the_score_has_a_title_for_each_player_and_the_graphs_are_one_key_further(game):
    sim = cake_lost().sim
    text = ended(game, cake_lost()).press("space").text
    assert str(sim.score.points) in text and all(title.title in text for title in sim.titles)
    assert isinstance(game.press("f4").scene, BenchScene)
    assert (
        f"{sim.bodies[sim.state.mishap.body].name} velocity" in game.text
        and game.scene.review.tick == sim.state.mishap.tick
    )


def test_the_replay_can_be_skipped_and_reduced_motion_waits_to_be_asked(new_game):
    assert ended(new_game(reduced_motion=False), cake_lost()).press("escape").scene.act == "score"
    game = ended(new_game(), cake_lost())
    assert game.scene.act == "diagram" and game.click("watch again").scene.act == "replay"


def test_a_flawless_run_takes_a_bow(new_game):
    game = ended(new_game(reduced_motion=False), flawless()).wait(0.5)
    assert "Not a scratch!" in game.text and game.scene.film.reactions.effects.particles
    assert "none of it fell" in game.wait(4).text


def test_stars_and_the_best_last_between_starts_and_the_focus_moves_on(new_game):
    game = ended(new_game(), flawless()).click("leave")
    assert "3 of 36" in game.text and game.scene.focus.id == "wedding-cake"
    for _ in game.app.workspace.save():
        pass
    later = new_game().open(routes.Yards())
    assert "3 of 36" in later.text and str(flawless().sim.score.points) in later.text


def hand_over(game):
    """Put the cart on the dock, as if it had been driven there."""
    sim = game.session.sim
    shift, rise = sim.course.dock - sim.state.cart.x, sim.course.track.height(sim.course.dock) - sim.state.players[0].y
    for body in (sim.state.cart, *sim.state.players, *(item for item in sim.state.items if item.place == "aboard")):
        body.x, body.y = body.x + shift, body.y + rise
    sim.state.next_checkpoint = len(sim.course.checkpoints)
    game.press("space")
    wait_until(game, lambda: isinstance(game.scene, Finale), 20)
    game.scene.begin("score")
    return sim.score.points


def test_four_players_go_from_the_title_through_a_yard_and_a_night_shift_with_the_crew_kept(game):
    game.open().press("return", "e", "/", "o", "[0]", "space")
    played = []
    for _ in range(4):
        played.append((game.session.setup.level.order, len(game.session.roster.people)))
        hand_over(game)
        game.press("space") if len(played) < 4 else game.click("leave")
    assert played == [(order, 4) for order in (1, 2, 3, 4)]
    game.click("night shift").click("code").type(code_of(2024).lower()).press("return", "space")
    total = 0
    for route in range(1, ROUTES + 1):
        assert f"Route {route} of {ROUTES} · Total {total}" in game.text
        assert (game.session.sim.code, len(game.session.roster.people)) == (code_of(2024), 4)
        total += hand_over(game)
        assert f": {total}" in game.text
        game.press("space")
    assert isinstance(game.scene, NightShiftScene)
    assert f"{total} " in game.text and code_of(2024) in game.text and "Crew of 4" in game.text


def test_a_shift_is_taken_up_again_and_its_best_is_kept_after_a_restart(new_game):
    def note(game, *numbers):
        for route in numbers:
            game.app.workspace.shifts.note(7, 2, route, RouteScore(100 * route, 2))
        game.app.workspace.shifts.save()

    note(new_game(), 1, 2)
    game = new_game().open(routes.NightShift())
    assert f"Go on with {code_of(7)}: route 3 of 5" in game.text
    assert game.press("return", "space").session.sim.settings["route"] == 3
    note(game, 3, 4, 5)
    later = new_game().open(routes.NightShift())
    assert "1500" in later.text and "Go on with" not in later.text


def test_a_route_played_again_keeps_its_better_score_and_one_out_of_turn_does_not_count(game):
    shifts = game.app.workspace.shifts
    assert shifts.note(7, 1, 3, RouteScore(900, 3)) is None
    assert [shifts.note(7, 1, 1, RouteScore(points, 1)).total for points in (200, 100, 300)] == [200, 200, 300]
    assert shifts.note(7, 1, 3, RouteScore(900, 3)) is None


@pytest.mark.parametrize("typed", ["23ZA9", "hello there!"])
def test_a_mistyped_code_is_refused_with_a_reason(game, typed):
    game.open(routes.NightShift()).click("code").type(typed).press("return")
    assert isinstance(game.scene, NightShiftScene) and "is not a shift's code" in game.text


def test_with_no_code_the_button_leads_to_the_field(game):
    assert game.open(routes.NightShift()).click("play code").scene.focus.id == "code"
