"""Each topic in the window: as a group, from the opening to handing in, and then as the teacher."""

import csv

import pytest

from crewcart.lesson import topics
from crewcart.lesson.codes import TeacherCode
from crewcart.lesson.diagrams import drawing_from
from scenes.kit import routes
from tests.lesson.pupils import answered, kept_trials
from tests.window.test_classroom import enter


def teacher_of(topic):
    return TeacherCode.of(0, topic_name=topic, hide_answers=True, mystery_mass=True, noise=True)


def do_the_lesson(game, teacher, number=1, look=lambda name: None):
    """Types what a correct group would, and returns the file that it hands in."""
    model = kept_trials(teacher.class_code, number)
    answered(model)
    enter(game.open(routes.Classroom()), str(teacher.class_code), str(number), "Ada")
    for place, plan in enumerate(model.investigations):
        look(f"{place}-plan")
        game.draw().press("space", "return")
        look(f"{place}-predict")
        game.draw().press("space", "f5", "space")
        look(f"{place}-run")
        game.draw().press("space")
        if plan.task.diagram:
            sketch = game.draw().press("a").scene.investigate.drawing.editor().sketch
            assert len(drawing_from(game.scene.state.investigation.drawing)) == 1
            sketch.drawing = drawing_from(plan.drawing)
            game.draw().press("c")
            look(f"{place}-draw")
            game.click("tool:Space")
        typed = [trial.typed[each.key] for trial in plan.trials for each in plan.task.table if each.key in trial.typed]
        enter(game.draw(), *map(str, [*typed, *plan.found.values()]))
        look(f"{place}-analyze")
        game.click("tool:Space")
        if plan.choice:
            game.click(f"choice:{plan.choice}")
        game.click("conclusion").type("We found a rule.")
        look(f"{place}-conclude")
        game.press("f2" if place else "f4")
    return game.exports("results*.csv")[-1]


@pytest.mark.parametrize("topic", topics.NAMES)
def test_a_correct_group_gets_full_marks(game, topic):
    game.app.window.size = 1024, 768
    teacher = teacher_of(topic)
    path = do_the_lesson(game, teacher)
    assert "Trials: 10. Groups: 1." in game.click("tab:class").drop(path).text
    enter(game.press("f6").draw(), str(teacher)).draw().finish_jobs()
    (gradebook,) = game.press("f2").exports("gradebook*.csv")
    (row,) = csv.DictReader(gradebook.read_text(encoding="utf-8-sig").splitlines())
    assert (row["Score"], row["Mistakes"], row["Conclusions"]) == (row["Out of"], "", "We found a rule.")


def test_the_teacher_chooses_a_topic_and_its_opening_plays_up_to_its_question(game):
    game.open(routes.Classroom()).click("tab:teacher").click("mystery_mass").click("topic:collisions")
    code = game.scene.state.teacher.class_code
    assert (code.topic_name, code.switches) == ("collisions", []) and "Mystery mass" not in game.text
    game.click("opening").finish_jobs().wait(code.topic.opening.end + 0.5)
    assert "Think about it" in game.text and game.session.sim.time == code.topic.opening.end
    assert str(code) in game.press("return").text and not game.app.workspace.attempts.all


def test_another_topics_code_leaves_finished_work_under_its_own(game):
    first, second = (teacher_of(topic).class_code for topic in ("second-law", "energy"))
    enter(game.open(routes.Classroom()), str(first), "1", "").draw().press("space", "return", "space", "f5", "space")
    enter(game.click("step:plan").click("class code"), str(second))
    assert game.scene.state.notebook.blank and "smooth ramp" in game.text
    enter(game.click("class code"), str(first), "1").finish_jobs()
    assert len(game.scene.state.notebook.rows()) == 5
