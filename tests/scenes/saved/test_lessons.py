"""Notebooks, matched-force rounds and ride studies outlast the window."""

import re

import pygame
import pytest

from crewcart.lesson.codes import ClassCode, TeacherCode
from crewcart.lesson.merge import Merger
from crewcart.lesson.sheets import answer_key
from scenes.kit import routes
from scenes.shell.ending import save_everything
from tests.window.test_classroom import enter, run_every_trial

TEACHER = TeacherCode.of(77, hide_answers=True, mystery_mass=True, noise=True)
CODE = TEACHER.class_code


def joined(game, *typed):
    enter(game.open(routes.Classroom()), *map(str, typed)).app.jobs.finish()
    return game


def worked(game, code=CODE, number=7):
    run_every_trial(joined(game, code, number, "Ada")).press("space")
    if code:
        enter(game, "0.5", "0,75")
    game.press("space").type("It is proportional.").wait(2)
    return game


def notebook(game):
    return game.app.workspace.classroom.notebook


def chosen(game, place=0):
    game.click("step:plan").click("earlier work").click(f"answer:{place}").app.jobs.finish()
    return game


@pytest.mark.parametrize("number", [1, 7])
def test_the_code_and_number_bring_back_plan_prediction_trials_and_answers(new_game, number):
    before = notebook(worked(new_game(), number=number))
    after = notebook(joined(new_game(), CODE, number))
    assert after.rows() == before.rows() and [row.acceleration for row in after.rows()[:3]] == [0.5, 0.75, None]
    assert after.document() == before.document() and after.investigations[0].conclusion == "It is proportional."


def test_the_number_may_be_typed_before_the_code(new_game):
    worked(new_game())
    game = enter(joined(new_game()).click("field:group"), "7")
    enter(game.click("class code"), str(CODE)).app.jobs.finish()
    assert notebook(game).name == "Ada"


@pytest.mark.parametrize("typed", [(), (CODE,), (CODE, 2), (ClassCode(78), 1), ("", 1)])
def test_no_group_is_shown_work_that_it_did_not_ask_for(new_game, typed):
    worked(new_game(), number=1)
    worked(new_game(), code="", number=1)
    game = joined(new_game(), *typed)
    assert notebook(game).blank and "Ada" not in game.text


def test_work_without_a_code_is_listed_on_request(new_game):
    before = notebook(worked(new_game(), code=""))
    worked(new_game(), number=3)
    game = joined(new_game())
    assert "Group 7 (Ada) · Trials: 5" in game.click("earlier work").text and "Group 3" not in game.text
    assert notebook(chosen(game.press("escape"))).rows() == before.rows()


def test_the_next_group_does_not_take_over_a_restored_plan(new_game):
    enter(joined(new_game(), CODE, 7).click("values").key("a", mod=pygame.KMOD_LCTRL), "1 2 3").wait(2)
    enter(joined(new_game(), CODE, 7).click("field:group"), "8").wait(2)
    assert notebook(joined(new_game(), CODE, 7)).investigations[0].values == [1, 2, 3]


def test_an_export_after_a_restart_replaces_the_one_before(new_game):
    worked(new_game(), ClassCode(77)).press("f2").wait(2)
    game = joined(new_game(), ClassCode(77), 7).click("step:conclude").click("conclusion").type("!").press("f2")
    rows = Merger().add(game.exports("*.csv")).rows
    assert len(rows) == 5 and all("!" in row.conclusion for row in rows)


def test_quitting_keeps_a_number_that_is_still_being_typed(new_game):
    game = run_every_trial(joined(new_game(), CODE, 7, "")).press("space").type("0.5").send(pygame.QUIT)
    save_everything(game.app)
    assert notebook(joined(new_game(), CODE, 7)).rows()[0].acceleration == 0.5


def test_two_windows_on_one_notebook_both_keep_their_changes(new_game):
    worked(new_game())
    for game, word in zip([joined(new_game(), CODE, 7) for _ in range(2)], ("left", "right"), strict=True):
        game.click("step:conclude").click("conclusion").type(word).wait(2)
    game = joined(new_game(), CODE, 7)
    assert "right" in notebook(game).investigations[0].conclusion
    assert "left" in notebook(chosen(game)).investigations[0].conclusion


def test_the_workspace_states_no_code_and_no_hidden_answer(new_game, private_home):
    game = worked(new_game()).click("step:plan").press("f7", "space").wait(3)
    save_everything(game.open(routes.Classroom()).click("tab:teacher").press("f4").app)
    files = list((private_home / "work").iterdir())
    assert {path.name.partition("-")[0] for path in files} == {"attempt", "notebook"}
    text = " ".join(path.read_text() for path in files)
    assert str(CODE) not in text and str(CODE.seed) not in text
    teacher = game.scene.state.teacher
    assert not any(secret in text for secret in (str(teacher), str(teacher.secret), str(teacher.class_code)))
    answers = answer_key(TEACHER, 7)[0].exact
    mass = answers[0].mass
    hidden = [mass, mass * 9.8, CODE.values(7)["force"] / mass, *(answer.acceleration for answer in answers)]
    numbers = [float(number) for number in re.findall(r"\d+\.\d+", text)]
    assert [number for number in numbers for secret in hidden if abs(number - secret) < 1e-6] == []


def test_a_teacher_who_tries_the_lesson_leaves_the_open_groups_work_its_own(new_game):
    worked(new_game()).click("tab:teacher").press("f4").wait(2)
    assert len(notebook(joined(new_game(), CODE, 7)).rows()) == 5


def test_matched_force_goes_on_with_an_unfinished_round_and_keeps_finished_ones(new_game):
    new_game().open(routes.Matched()).press("return", "space").wait(4)
    game = new_game().open(routes.Matched())
    assert "You predicted: It doubles." in game.text and "+1.00 m/s²" in game.text
    game.press("space").wait(4)
    game = new_game().open(routes.Matched())
    assert "First choose your prediction" in game.text and "1: It doubles" in game.text
    assert game.press("f2").exports("*.csv")[0].read_text().count("It doubles") == 2


def test_an_edited_study_reopens_and_stays_one_study(new_game):
    edited = new_game().play("ride").click("Truck").wait(2).session.setup
    game = new_game().open(routes.Runs()).click("study 1")
    assert dict(game.session.setup.settings) == dict(edited.settings)
    game.scene.view.editor.change({"damping": 1234})
    game.wait(2)
    (study,) = new_game().app.workspace.studies.saved()
    assert study.document.level.settings == {**edited.settings, "damping": 1234}


def test_a_group_removes_its_own_work_and_no_other(new_game, private_home):
    worked(new_game())
    worked(new_game(), number=8)
    game = joined(new_game(), CODE, 7).click("step:plan").click("remove work").click("answer:0").wait(2)
    assert notebook(game).blank and len(list((private_home / "work").glob("notebook-*"))) == 1
    assert notebook(joined(game, CODE, 7)).blank and notebook(joined(new_game(), CODE, 7)).blank
    assert notebook(joined(new_game(), CODE, 8)).rows()


def test_a_results_file_dropped_on_investigate_can_be_worked_on_and_is_then_kept(new_game):
    game = worked(new_game()).press("f2")
    (path,), rows = game.exports("*.csv"), notebook(game).rows()
    game.click("step:plan").click("remove work").click("answer:0").wait(2)
    game = joined(new_game()).drop(path).click("Go on working").finish_jobs().wait(2)
    assert notebook(game).rows() == notebook(joined(new_game(), CODE, 7)).rows() == rows


def test_two_groups_unnamed_matched_rounds_are_both_tallied_and_a_name_is_kept(new_game):
    game = new_game().open(routes.Matched()).press("return", "space").wait(4).press("space").wait(4)
    game.press("f4").click("answer:It doubles").press("space").wait(4).press("f2")
    enter(game.click("matched:group"), "Ada").wait(2)
    results = Merger().add(new_game().open(routes.Matched()).press("f2").exports("*.csv"))
    assert (results.groups, *results.predictions.values()) == (["Ada", "Matched force"], {"It doubles": 2})


def test_an_answer_that_is_still_in_its_box_outlasts_a_kill(new_game):
    game = run_every_trial(joined(new_game(), CODE, 7, "")).press("space").type("71.54").wait(2)
    assert notebook(joined(new_game(), CODE, 7)).rows()[0].acceleration == 71.54
    game.click("found:mass").type("0.25").wait(2)
    assert notebook(joined(new_game(), CODE, 7)).investigations[0].found == {"mass": 0.25}


@pytest.mark.parametrize("half_typed", ["-", "1,", "2 m/", "3x"])
def test_a_half_typed_answer_shows_no_error_and_esc_brings_back_the_one_before(new_game, half_typed):
    game = enter(run_every_trial(joined(new_game(), CODE, 7, "")).press("space"), "0.5").click("acceleration:0")
    assert not game.type(half_typed).draw().app.messages.shown
    assert notebook(game.press("escape")).rows()[0].acceleration == 0.5 and game.scene.state.step == "analyze"


def test_a_refused_answer_leaves_the_one_before(new_game):
    game = enter(run_every_trial(joined(new_game(), CODE, 7, "")).press("space"), "0.5").click("acceleration:0")
    assert "cannot be used" in enter(game, "3x").text and notebook(game).rows()[0].acceleration == 0.5


def test_work_is_resumed_on_the_first_step_with_something_to_do(new_game):
    def resumed_on():
        game.wait(2)
        again = joined(new_game(), CODE, 7)
        assert "Group 7 (Ada, Bo): your work is back." in again.text
        return again.scene.state.step, again.scene.focus.id

    game = joined(new_game(), CODE, 7, "Ada, Bo").draw().press("space", "return", "space")
    assert resumed_on() == ("run", "tool:Space")
    enter(game.press("f5", "space", "space"), *"12345")
    assert resumed_on()[0] == "analyze"  # the mystery mass is still blank
    enter(game, "6")
    assert resumed_on() == ("conclude", "conclusion")


def test_resumed_work_has_the_focus_on_the_first_blank_answer(new_game):
    worked(new_game())
    game = joined(new_game(), CODE, 7).draw()
    assert game.scene.focus.id == "acceleration:2"
