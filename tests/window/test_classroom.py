import re

import pytest
from pytest import approx

from crewcart.lesson.codes import ClassCode, TeacherCode
from crewcart.lesson.merge import Merger
from crewcart.lesson.sheets import answer_key
from scenes.kit import routes

TEACHER = TeacherCode.of(77, hide_answers=True, mystery_mass=True)
CODE = TEACHER.class_code
HEADER = "Group,Mass (kg),Net force (N),Acceleration (m/s^2)\n"


@pytest.fixture
def classroom(game):
    return game.open(routes.Classroom())


def enter(game, *texts):
    for text in texts:
        game.type(text).press("return")
    return game


def run_every_trial(game):
    """From the plan: pick the first relation, commit it, run all, and skip the watching."""
    return game.draw().press("space", "return", "space", "f5", "space")


def test_a_group_does_the_whole_lesson_by_keyboard_with_answers_hidden(classroom):
    force_key, _ = answer_key(TEACHER, 7)
    enter(classroom, str(CODE).lower(), "7", "Ada")
    run_every_trial(classroom).press("space")
    answers = [f"{answer.acceleration:.3f}" for answer in force_key.read]
    assert not any(answer in classroom.text for answer in answers)
    enter(classroom, *(answer.replace(".", ",") for answer in answers), str(force_key.read[0].mass))
    classroom.press("space").type("It is proportional.").press("f2", "f3")
    results = Merger().add(classroom.exports("*.csv"))
    assert (results.groups, results.problems, results.relation.line.slope) == (["7 Ada"], [], approx(1, abs=0.002))
    assert "It is proportional." in classroom.exports("*.html")[0].read_text(encoding="utf-8")
    assert classroom.app.in_class


def test_nothing_runs_before_a_prediction_and_a_sketch_is_one(classroom):
    assert "Predict first" in classroom.press("space", "space").text
    classroom.click("sketch").press("up", "space")
    investigation = classroom.scene.state.investigation
    assert (investigation.committed, investigation.prediction) == (True, "As sketched")


def test_spaces_neither_turn_the_page_in_a_number_nor_open_the_conclusion(classroom):
    enter(classroom, str(CODE), "7", "")
    run_every_trial(classroom).press("space").type("0.4").press("space").type(" m/s2").press("return")
    classroom.press("space").type(" We")
    investigation = classroom.scene.state.investigation
    assert (investigation.trials[0].typed["acceleration"], investigation.conclusion) == (0.4, "We")


def test_a_trial_runs_in_real_time_and_leaving_loses_nothing(classroom):
    classroom.press("space", "return", "space", "space").wait(1)
    assert "Time 1.0" in classroom.text
    classroom.press("escape")
    (results,) = classroom.open(routes.Classroom()).press("f2").exports("*.csv")
    assert results.read_text().splitlines()[1].startswith("Group 1,8,3,0.375,")


def test_more_trials_and_investigations_erase_none(classroom):
    run_every_trial(classroom).click("add a trial")
    enter(classroom, "-4,5").click("trial:5").wait(2.1).click("step:plan").press("f4")
    run_every_trial(classroom).press("space").click("axes:1")
    assert "Slope 12 ± 0 N" in classroom.text
    assert [row.force for row in classroom.scene.state.notebook.rows()] == [3, 7, 12, 18, 26, -4.5, *[12] * 5]


@pytest.mark.parametrize(
    ("typed", "values"),
    [("1,2,3", [1, 2, 3]), ("1,5, 2,5", [1.5, 2.5]), ("1,5;", [1.5]), ("1 lots", [3, 7, 12, 18, 26])],
)
def test_values_may_have_decimal_commas(classroom, typed, values):
    enter(classroom.click("values").press(*["backspace"] * 20), typed)
    assert classroom.scene.state.investigation.values == values


def test_the_bench_keeps_the_teachers_secrets_and_the_trial(classroom):
    enter(classroom, str(CODE), "7", "")
    trial = run_every_trial(classroom).scene.state.investigation.trials[-1]
    *_, answer = answer_key(TEACHER, 7)[0].read
    bench = classroom.press("f6").scene
    for tab in bench.tabs:
        bench.show_tab(tab)
        for secret in (f"{answer.mass}", f"{answer.mass * 9.8:.0f} N", f"{answer.acceleration:.2f} m/s²"):
            assert f"{secret} " not in classroom.text.replace(f"{answer.force} N", ""), tab
    bench.session.resume()
    bench.session.advance(0.1)
    assert trial.run.sim.time == CODE.values(7)["seconds"]


def test_dropped_results_join_the_class_graph_from_any_screen(game, tmp_path):
    (good := tmp_path / "a.csv").write_text(HEADER + "A,2,4,2\nA,4,4,1\nB,1,3,3\nB,1,4,4\nC,1,5,1\n")
    (bad := tmp_path / "b.csv").write_bytes(b"PK\x03\x04")
    text = game.open().drop(good, bad).text
    assert "Trials: 5. Groups: 3." in text and "C: 5 N on 1 kg" in text and "b.csv" in text


def test_a_motion_table_opens_by_its_path_and_the_model_can_be_made_to_agree(classroom, tmp_path):
    rows = "".join(f"{n / 10},{n % 2 / 100},{0.5 + n % 2 / 1000}\n" for n in range(20))
    (path := tmp_path / "phone.csv").write_text("Time (s),Acceleration x (m/s^2),Acceleration y (m/s^2)\n" + rows)
    enter(classroom.click("tab:measured").press("f5"), str(path))
    classroom.finish_jobs()
    assert "Which column" in classroom.text
    assert "more net force to the right" in classroom.click("Acceleration y").text
    enter(classroom.click("setting:mu_k:typed"), "0.01")
    assert "agrees" in enter(classroom.click("setting:force:typed"), "0,6").text


def test_the_teacher_saves_sheets_for_the_switches_that_are_set(classroom):
    enter(classroom.click("tab:teacher").click("Hide answers").click("field:groups"), "2").press("f2")
    code = classroom.scene.state.teacher.class_code
    assert code.hide_answers and all(str(code) in path.read_text(encoding="utf-8") for path in classroom.exports())
    assert len(classroom.exports()) == 2


def test_the_lab_waits_for_run_and_pauses_when_the_trial_is_up(game):
    session = game.play("lab").wait(0.5).session
    assert session.sim.time == 0
    game.press("space").wait(2.5).press("f4", "space").wait(1)
    assert session.sim.state.cart.v == approx(3) and session.sim.time == approx(3, abs=0.05)


@pytest.mark.parametrize(
    ("answer", "groups"), [("We are a new group", ["Group 1", "Group 4"]), ("It is ours", ["Group 4"])]
)
def test_a_second_group_at_the_computer_does_not_take_over_the_firsts_trials(classroom, answer, groups):
    run_every_trial(classroom).press("f2").click("step:plan").click("field:group")
    enter(classroom, "4").click(answer)
    investigation = classroom.scene.state.investigation
    investigation.run_all()
    classroom.press("f2")
    results = Merger().add(classroom.exports("*.csv"))
    assert (results.groups, len(results.rows)) == (groups, 5 * len(groups))


def test_a_group_that_comes_back_to_the_computer_finds_its_trials(classroom):
    rows = run_every_trial(classroom).scene.state.notebook.rows()
    enter(classroom.click("step:plan").click("field:group"), "4").click("We are a new group")
    assert not classroom.scene.state.notebook.rows()
    assert enter(classroom.click("field:group"), "1").scene.state.notebook.rows() == rows


@pytest.mark.parametrize("hidden", [True, False])
def test_a_range_on_a_velocity_graph_gives_no_hidden_acceleration(classroom, hidden):
    def slope_shown(graph):
        classroom.click(graph).press("home", "return", "end")
        assert "area" in classroom.text and "mean +" in classroom.text
        return bool(re.search(r"\d m/s²", classroom.text))

    enter(classroom, str(ClassCode(77, hide_answers=hidden)), "7", "")
    run_every_trial(classroom)
    assert slope_shown("graph:motion:m/s") != hidden
    classroom.press("f6").click("tab:graphs").draw()
    (graph,) = (id for id in classroom.scene.focus.controls if id.startswith("graph:") and id.endswith(":v"))
    assert slope_shown(graph) != hidden


def test_a_complaint_stays_behind_on_another_tab_step_or_screen(classroom):
    classroom.draw().press("space")
    for leave in (lambda: classroom.click("1 Plan").press("space"), lambda: classroom.press("f1")):
        assert "Predict first" in classroom.press("space").wait(1).text
        assert "Predict first" not in leave().text
    assert "Predict first" in classroom.press("escape", "space").text
    assert "Predict first" not in classroom.click("Class results").text


@pytest.mark.parametrize("size", [(1024, 600), (1280, 720), (1920, 1080)])
def test_export_messages_cover_no_tab_text_or_button_and_outlast_the_screen(classroom, size):
    classroom.app.window.size = size
    enter(classroom, str(CODE), "7", "Ada")
    run_every_trial(classroom).press("space").click("5 Conclude").press("f2").exports()
    app = classroom.draw().app
    texts = [drawn.rect.clip(drawn.clip) for drawn in app.last_painter.texts]
    covered = app.messages.draw(app.last_painter, app.scene.message_area, at_top=app.scene.messages_at_top)
    assert len(covered) == 2 and [rect.collidelist(texts) for rect in covered] == [-1, -1]
    classroom.click("Class results").press("f5")
    assert all(words in classroom.text for words in ("Saved ", "Type those"))


@pytest.mark.parametrize("size", [(1024, 600), (1280, 720)])
def test_the_teacher_sees_the_read_and_the_exact_acceleration_without_scrolling(classroom, size):
    classroom.app.window.size = size
    classroom.scene.state.teacher = teacher = TeacherCode.of(5, noise=True, mystery_mass=True)
    classroom.click("Teacher").click("Show an answer key").draw()
    *_, header = [drawn for drawn in classroom.app.last_painter.texts if drawn.text.endswith("noise")]
    assert header.clip.contains(header.rect) and " ".join(answer_key(teacher, 1)[0].rows[-1][-2:]) in classroom.text
