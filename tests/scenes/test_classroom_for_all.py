"""The classroom with a decimal comma, and through a screen reader."""

from collections import Counter

import pytest

from crewcart.lesson import topics
from crewcart.lesson.codes import TeacherCode
from crewcart.lesson.sheets import answer_key
from scenes.kit import routes
from tests.languages.pseudo import speak
from tests.lesson.marking_accuracy import class_of
from tests.lesson.pupils import answered, trials_run


@pytest.mark.parametrize(
    ("language", "typed", "values"),
    [
        ("pseudo", "2,5", [2.5]),
        ("pseudo", "2,5; 4.5; 9", [2.5, 4.5, 9]),
        ("pseudo", "2,5,9", [2, 5, 9]),
        ("en", "2,5", [2, 5]),
        ("en", "2,5 4,5", [2.5, 4.5]),
        ("en", "2，4。5、9", [2, 4.5, 9]),
    ],
)
def test_planned_values_take_either_decimal_mark_and_read_back_as_shown(game, language, typed, values):
    speak(language)
    game.open(routes.Classroom())
    game.listen()
    game.act("set", "values", typed)
    game.press("return")
    plan = game.app.workspace.classroom.investigation
    assert plan.values == values
    shown = next(node.value for node in game.nodes if node.id == "values")
    assert ("." in shown) == (language == "en" and any(value % 1 for value in values))
    plan.values = [1]
    game.act("set", "values", shown)
    game.press("return")
    assert plan.values == values


@pytest.mark.parametrize("topic", topics.NAMES)
def test_a_reader_gets_each_reading_with_its_trial_and_no_two_controls_sound_alike(game, topic):
    state = game.app.workspace.classroom
    state.hand_over(trials_run(class_of(topic, 0), 1))
    game.open(routes.Classroom())
    game.listen()
    for step in ("plan", "predict", "run", "conclude", "analyze"):
        game.act("press", f"step:{step}")
        assert any(step in words.lower() for words in game.heard())
        names = Counter((node.role, node.name) for node in game.nodes if node.verbs)
        assert max(names.values()) == 1, names.most_common(1)
        assert all(node.description for node in game.nodes if node.role == "picture")
    plan = state.investigation
    rows = [node for node in game.nodes if node.role == "list" and node.name.startswith("Trial ")]
    reading = plan.task.table[0]
    for row, trial in zip(rows, plan.trials, strict=True):
        assert trial.label in row.name
        assert row.children[0].name.startswith(reading.title)
        assert row.children[0].name.endswith(reading.shown(trial.row))
    answer = plan.task.answers[0].quantity
    game.act("set", f"{answer.key}:1", "1,25")
    game.press("return")
    assert plan.trials[1].typed[answer.key] == 1.25
    assert f"{answer.title}, trial 2" in {node.name for node in game.nodes}


def test_the_energy_table_has_no_column_that_equals_the_hidden_answer(game):
    state = game.app.workspace.classroom
    state.hand_over(trials_run(class_of("energy", 0), 1))
    state.current, state.step = 0, "analyze"
    row = state.investigation.trials[-1].row
    game.open(routes.Classroom())
    assert f"{row['height']:.3f}" in game.text and f"{row.mass * row.v0**2 / 2:.2f}" not in game.text


def test_the_bench_does_not_show_the_forces_before_the_group_has_drawn_them(game):
    state = game.app.workspace.classroom
    state.hand_over(trials_run(class_of("balanced-forces", 0), 1))
    state.step = "run"
    game.open(routes.Classroom()).press("f6")
    assert game.scene.route == routes.Classroom() and "Draw them first" in game.text
    answered(state.notebook)
    assert game.press("f6").scene.route != routes.Classroom()


def test_a_coasts_potential_energy_is_in_no_log_or_file_of_the_pupils_but_is_in_the_key():
    teacher = TeacherCode.of(7, topic_name="energy", hide_answers=True)
    coast, pull = trials_run(teacher.class_code, 1).investigations
    assert all("potential_energy" not in trial.run.final() for trial in coast.trials)
    assert all(row.get("potential_energy") is None for row in coast.rows())
    assert all(row["potential_energy"] > 0 for row in pull.rows())
    for row in answer_key(teacher, 1)[0].exact:
        assert row["potential_energy"] == pytest.approx(row["kinetic_energy"], abs=0.005)


def test_a_pull_that_rises_is_not_said_to_be_held_constant():
    rising, steady = trials_run(class_of("friction", 0), 1).investigations
    assert "Force at the start 0 N" in rising.held_text and "Applied force" not in rising.held_text
    assert "Applied force" in steady.held_text
