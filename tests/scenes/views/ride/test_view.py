import csv
import json
import math

import pygame
import pytest

import crewcart
from crewcart import catalog
from crewcart.sims.ride.corner import PRESETS, Corner
from crewcart.sims.ride.roads import Road
from crewcart.sims.ride.solution import Solution
from crewcart.sims.ride.study import Conditions
from scenes.views.ride.view import PAGES


def enter(game, field, text):
    game.click(field).type(text).press("return")


def test_editing_b_changes_only_its_results(game):
    game.play("ride").click("Edit B").click("Truck")
    assert game.session.sim.study.corners == {"A": PRESETS["Passenger car"], "B": PRESETS["Truck"]}
    assert "0.04823" in game.text and f"{PRESETS['Truck'].natural_hz[0]:.3f}" in game.text
    game.click("Swap A and B")
    assert game.session.sim.study.corners == {"B": PRESETS["Passenger car"], "A": PRESETS["Truck"]}


def test_a_difference_is_that_of_the_values_shown(game):
    assert "5.596" in game.play("ride", b_damping=500).text
    assert "4.368" in game.text and "−1.228" in game.text


def test_a_refused_value_leaves_the_study_intact(game):
    before = game.play("ride").session.setup
    enter(game, "setting:sprung_mass:typed", "2001")
    assert "sprung_mass cannot be" in game.text
    enter(game, "setting:unsprung_mass:typed", "0.3")
    assert "largest safe step" in game.text
    assert game.session.setup is before


def test_a_dragged_slider_solves_once_a_frame(game, monkeypatch):
    game.play("ride", duration=10, step=0.0001)
    solved, solve = [], Solution.__init__
    monkeypatch.setattr(Solution, "__init__", lambda self, *given: (solve(self, *given), solved.append(self))[0])
    track = game.scene.focus.controls["setting:damping"].rect
    game.send(pygame.MOUSEBUTTONDOWN, pos=track.center, button=1)
    for x in range(0, 60, 6):
        game.send(pygame.MOUSEMOTION, pos=(track.centerx + x, track.centery))
    game.app.draw()
    assert [s.corner for s in solved if len(s.times) > 2] == [game.session.sim.study.corners["A"]]


def test_the_keyboard_alone_edits_and_seeks(game):
    game.play("ride").press("f3").draw()
    for wanted in ("setting:damping", "graph:ride:sprung_z"):
        for _ in range(40):
            if game.scene.focus.id != wanted:
                game.press("tab").draw()
        game.press("right" if wanted.startswith("setting") else "end")
    assert game.session.setup.settings["damping"] > 1500
    assert game.session.sim.time == 5


def test_a_study_is_saved_and_opens_again(game):
    game.play("ride").click("Sports car").click("Study file")
    enter(game, "ride:name", 'Track "day" / 1')
    enter(game, "ride:objective", "Less travel")
    enter(game, "ride:note:0", "First")
    game.type("Second ü").press("return")
    saved, about = game.session.setup, game.scene.view.editor.about
    assert about.notes == "First\nSecond ü"
    (path,) = game.press("f7").exports("*.toml")
    assert dict(catalog.setup(path).settings) == dict(saved.settings)
    game.play("ride").click("Study file").click("Open study").click(path.name)
    assert (dict(game.session.setup.settings), game.scene.view.editor.about) == (dict(saved.settings), about)


@pytest.mark.parametrize("paused", [False, True])
@pytest.mark.parametrize("mistake", [("Truck",), ("Copy B",), ("Solver", "Restore all defaults")])
def test_a_mistaken_button_is_undone_and_the_undone_study_is_the_one_kept(game, mistake, paused):
    game.play("ride").press(*["space"] * paused)
    enter(game, "setting:damping:typed", "1234")
    for button in mistake:
        game.click(button)
    assert game.press("f8").session.setup.settings["damping"] == 1234
    (kept,) = game.app.workspace.studies.saved()
    assert kept.document.level.settings["damping"] == 1234


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"road": "sine", "frequency": 5, "amplitude": 0.001}, "most comfortable at 240 N·s/m or less"),
        ({"amplitude": 0.3}, "There the tire would lift off."),
    ],
)
def test_the_sweep_claims_no_optimum_that_it_has_not_found(game, changes, words):
    game.play("ride", **changes).click("Damping sweep")
    assert words in game.draw().finish_jobs().text


def test_the_drawing_names_the_whole_force_path(game):
    named = {drawn.text for drawn in game.play("ride").draw().app.last_painter.texts}
    assert {"Body", "Spring", "Damper", "Wheel", "Tire", "Road", "↑ Up is +"} <= named


def test_the_title_opens_the_study_and_so_does_a_dropped_file(game):
    assert "Configuration A" in game.open().click("Ride study").text
    assert "Country road" in game.drop("tests/sims/ride/fixtures/study-1.toml").text
    assert game.session.sim.study.corners["B"] == PRESETS["Sports car"]


def test_a_file_that_is_no_study_is_refused(game):
    before = game.play("ride").session.setup
    game.click("Study file").click("Open study")
    game.click("path").type("assets/levels/delivery.toml").click("Open")
    assert "not a ride study" in game.text
    assert game.session.setup is before


def test_results_export_whole_with_their_provenance(game):
    game.play("ride", duration=1).click("Study file").click("Export results")
    a, b, metrics, response, summary, sweep = (path.read_text() for path in game.exports())
    assert len(a.splitlines()) == len(b.splitlines()) == 1002 and a != b
    assert "Peak travel (m),0.0473" in metrics and "RK4,1,float64" in metrics
    assert json.loads(summary)["provenance"]["solver_version"] == "1"
    at_1_hz = next(row for row in csv.DictReader(response.splitlines()) if row["Frequency (Hz)"] == "1")
    gain = float(at_1_hz["Body motion of B (m/m)"])
    swing = Solution(Corner(damping=2500), Conditions(Road("sine"), 10)).columns["sprung_z"][-1000:]
    assert gain == pytest.approx(swing.max() / 0.05, rel=1e-4)
    assert float(at_1_hz["Body acceleration of B (m/s^2 per cm)"]) == pytest.approx(gain * math.tau**2 / 100)
    name, damping, plain, *_, weighted = sweep.splitlines()[-1].split(",")
    firmest = crewcart.run("ride", duration=4.75, b_damping=float(damping)).metrics  # 4 s past the bump
    assert (name, float(plain)) == ("B", pytest.approx(firmest["b_rms_body_acceleration"]))
    assert float(weighted) == pytest.approx(firmest["b_weighted_rms_acceleration"])


def test_the_bench_shows_either_configuration(game):
    game.play("ride").wait(0.6).press("return")
    assert "Body acceleration of B" not in game.text
    assert "Body acceleration of B" in game.click("Body of B").text
    assert "Tire force of B" in game.click("Wheel of B").text
    assert game.click("Graphs").text.count("Body displacement") == 2


def test_the_sweep_finishes_and_then_rests(game):
    game.play("ride").click("Damping sweep").click("Try a random road")
    assert "Solving the sweep…" in game.text and "most comfortable" not in game.text
    assert "most comfortable near 500 N·s/m" in game.finish_jobs().text and not game.app.jobs.busy


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "changes",
    [
        {"road": "flat", "duration": 0.01, "step": 0.02},
        {"road": "step", "amplitude": -0.5, "sprung_v0": 10, "duration": 1},
        {"stiffness": 1e-300, "damping": 1e-300, "tire_stiffness": 1e-300, "bump_duration": 1e-300, "duration": 1},
        {"road": "random", "road_class": "H", "speed": 60, "duration": 1},
    ],
)
def test_every_page_draws_an_extreme_study(game, changes):
    game.play("ride", **changes).wait(0.6)
    for page in PAGES:
        assert game.scene.view.page == page and "not certification" in game.text
        game.draw().press("f4")
