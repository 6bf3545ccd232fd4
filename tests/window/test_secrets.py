"""Every route that a pupil has, with the class code alone. None may state a hidden answer or the teacher code."""

import re
from pathlib import Path

import pytest

from crewcart.lesson.codes import TeacherCode
from crewcart.lesson.sheets import answer_key
from scenes.kit import routes
from scenes.shell.ending import save_everything
from tests.cli.conftest import cli, window  # noqa: F401
from tests.window.test_classroom import enter, run_every_trial

TEACHER = TeacherCode.of(98765432101, hide_answers=True, mystery_mass=True)
CODE, GROUP = TEACHER.class_code, 7
MASS = CODE.values(GROUP)["mass"]
SWEEP = ("sweep", "lab", "--code", CODE, "--group", GROUP)
# ruff: noqa: F811 (the fixture is imported)


def leaks(text):
    """The mass, its weight, that weight on a 30° slope or against μ = 0.1, an acceleration, or a private code."""
    accelerations = [force / MASS for force in CODE.values(GROUP)["forces"]]
    hidden = [MASS, MASS * 9.8, MASS * 4.9, MASS * 0.98, *accelerations]
    text = re.sub(r"(?m)^1,.*", "", text)  # a log's row for 1 s, whose velocity is a measurement
    stated = re.findall(r"\d+\.\d+", re.sub(r"<svg.*?</svg>|<style.*?</style>", "", text, flags=re.DOTALL))
    found = [number for number in stated for secret in hidden if abs(float(number) / secret - 1) < 2e-4]
    return found + [each for each in (str(TEACHER), str(TEACHER.secret), str(CODE.seed)) if each in text]


def texts(paths):
    return " ".join(path.read_text(encoding="utf-8") for path in paths if path.suffix != ".png")


@pytest.fixture
def joined(game):
    return enter(game.open(routes.Classroom()), str(CODE), str(GROUP), "")


def test_the_teacher_gets_what_this_file_looks_for(cli):
    printed = cli("lesson", TEACHER, "--groups", GROUP, "--json", "--key", "key.html")
    assert {str(MASS), str(TEACHER)} <= set(leaks(printed.out)) & set(leaks(texts([Path("key.html")])))


def test_lesson_gives_a_class_code_its_worksheets_and_no_more(cli):
    printed = cli("lesson", CODE, "--groups", GROUP, "--json", "--worksheet", "sheets.html").json
    assert (printed["teacher_code"], printed["groups"][-1]["mass"]) == (None, "mystery")
    assert "mystery" in (line := cli("lesson", CODE, "--groups", GROUP).out.splitlines()[-1]) and not leaks(line)
    cli("lesson", TEACHER, "--groups", GROUP, "--worksheet", "theirs.html")
    assert texts([Path("theirs.html")]) == (sheets := texts([Path("sheets.html")]))
    assert not leaks(sheets.rpartition('class="sheet"')[2])


@pytest.mark.parametrize("code", [CODE, "YCJTQ"])
@pytest.mark.parametrize("asked", [("--key", "key.html"), ("--hide-answers", "off"), ("--mystery-mass", "off")])
def test_keys_and_switches_need_the_teacher_code(cli, code, asked):
    finished = cli("lesson", code, *asked)
    assert (finished.status, finished.out, Path("key.html").exists()) == (2, "", False)
    assert "teacher code" in finished.err and "teacher code" in cli("mark", "a.csv", "--teacher", code).err


@pytest.mark.parametrize("change", ["hide_answers=off", "mass=8", "noise=0.1", "box=1", "slope=30", "mu_s=0.1"])
def test_sweep_cannot_undo_a_switch_or_weigh_the_cart(cli, change):
    assert cli(*SWEEP, "--vary", "force", "--set", change).status == 2


@pytest.mark.parametrize(
    "asked",
    [
        ("--vary", "force"),
        ("--vary", "slope=30"),
        ("--vary", "mu_k=0.1"),
        ("--vary", "mu_s=0,0.1"),
        ("--vary", "hide_answers=on,off"),
        ("--vary", "mass=mystery", "--set", "slope=30"),
        ("--vary", "slope=30", "--set", "mass=mystery"),
    ],
)
def test_no_sweep_states_a_hidden_answer(cli, asked):
    finished = cli(*SWEEP, *asked, "--json", "--csv", "a.csv", "--report", "a.html")
    assert finished.status in (0, 2) and not leaks(finished.out + finished.err + texts(Path().glob("a.*")))


@pytest.mark.parametrize("changes", [["slope=30"], ["mu_s=0.1", "mu_k=0.1", "v0=5"]])
def test_the_box_number_in_a_recording_does_not_weigh_the_cart_elsewhere(cli, changes):
    settings = ["mass=mystery", f"box={CODE.values(GROUP)['box']}", *changes]
    finished = cli("run", "lab", *(word for each in settings for word in ("--set", each)), "--json", "--csv", "a.csv")
    assert finished.status == 0 and not leaks(finished.out + texts([Path("a.csv")]))


def test_the_friction_lessons_class_code_states_neither_coefficient(cli):
    code = TEACHER.changed(topic_name="friction").class_code
    own = code.values(1)
    stated = (
        cli("lesson", code, "--groups", 1, "--json", "--worksheet", "a.html").out
        + cli("lesson", code, "--groups", 1).out
    )
    for variable in ("mass", "slope"):
        stated += cli("sweep", "lab", "--code", code, "--group", 1, "--vary", variable, "--csv", f"{variable}.csv").out
    numbers = set(re.findall(r"\d+\.\d+", stated + texts(Path().glob("*.csv")) + texts([Path("a.html")])))
    assert stated.count(" mystery") + stated.count('"mystery"') == 4 and not numbers & {
        str(own["mu_s"]),
        str(own["mu_k"]),
    }
    assert cli("sweep", "lab", "--code", code, "--group", 1, "--vary", "mu_k=0.2").status == 2


@pytest.mark.parametrize("code", [CODE, "YCJTQ"])
def test_the_teacher_page_takes_no_class_code(game, code):
    enter(game.open(routes.Classroom()).click("tab:teacher").click("teacher code"), str(code))
    assert "teacher code" in game.app.messages.shown[-1].text
    assert game.scene.state.teacher.class_code.seed != CODE.seed


def test_the_teacher_code_is_on_screen_only_while_it_is_asked_for(game):
    game.open(routes.Classroom()).click("tab:teacher").click("teacher code").type(str(TEACHER))
    assert not leaks(game.text) and str(CODE) in game.press("return").text and not leaks(game.text)
    assert str(TEACHER) in game.click("show the teacher code").text
    first = answer_key(TEACHER, 1)[0].rows[0][-1]
    assert first in game.click("show an answer key").text
    text = game.click("tab:class").click("tab:teacher").text
    assert str(TEACHER) not in text and first not in text


def test_a_group_cannot_join_with_the_teacher_code(game):
    enter(game.open(routes.Classroom()), str(TEACHER))
    assert game.scene.state.notebook.code is None and not leaks(game.text)


def test_plan_takes_no_slope_or_friction_for_the_mystery_cart(joined):
    fields = set(joined.draw().scene.focus.controls)
    assert "field:v0" in fields and not fields & {"field:slope", "field:mu_s", "field:mu_k", "field:mass"}
    for variable in ("slope", "mu_k"):
        assert not leaks(joined.click(f"variable:{variable}").text)
        assert joined.scene.state.investigation.setup.settings["mass"] not in (MASS, "mystery")


def test_the_steps_diagram_exports_recordings_and_workspace_state_no_hidden_answer(joined, private_home):
    seen = [joined.text, run_every_trial(joined).text, joined.press("space").text]
    seen.append(joined.click("step:conclude").press("f2", "f3").text)
    bench = joined.click("step:run").press("f6").scene
    for tab in bench.tabs:
        bench.show_tab(tab)
        seen.append(joined.text)
    bench.show_tab("forces")
    joined.press("f2", "f3").click("Recording")
    assert {path.suffix for path in joined.exports()} >= {".csv", ".html", ".json"}
    joined.open(routes.Classroom()).click("step:plan").press("f7", "space").wait(3)
    save_everything(joined.app)
    assert not leaks(" ".join([*seen, joined.text, texts(joined.exports()), texts((private_home / "work").iterdir())]))


def test_marks_need_the_teacher_code(joined):
    (path,) = run_every_trial(joined).press("f2").exports("*.csv")
    joined.click("tab:class").drop(path).press("f6")
    enter(joined.click("teacher code"), str(CODE))
    enter(joined.click("teacher code"), str(TeacherCode.of(4)))
    assert "none of these files" in joined.text and joined.press("f2", "f3").exports() == [path]
    enter(joined.click("teacher code"), str(TEACHER)).draw().finish_jobs()
    assert "Group 7: 2 of 10" in joined.text and not leaks(joined.text)
