import csv
from dataclasses import replace
from pathlib import Path

import pytest

from crewcart.core.jobs import finish
from crewcart.lesson.codes import ClassCode, TeacherCode
from crewcart.lesson.marking import marking
from crewcart.lesson.marks_report import writing_marks
from crewcart.lesson.merge import Merger
from crewcart.lesson.reopening import reopening
from tests.cli.conftest import cli, window  # noqa: F401
from tests.lesson.marking_accuracy import class_of, faulted, marked, misnamed
from tests.lesson.pupils import answered, handed_in, results_csv, trials_run

TEACHER = TeacherCode.of(0, hide_answers=True, mystery_mass=True)
CODE = TEACHER.class_code
RELEASED = Path(__file__).parents[1] / "released" / "format-1" / "results"


def saved(folder, name, rows, dialect="plain"):
    (folder / name).write_bytes(results_csv(rows, dialect))
    return folder / name


def test_planted_mistakes_are_named_and_correct_groups_are_not_faulted():
    assert misnamed(CODE, 4) == faulted(CODE, 4) == faulted(class_of("second-law", 0, noise=True), 8) == []


def test_a_right_step_from_an_earlier_slip_loses_no_second_mark():
    rows = handed_in(CODE, 1, "dv-as-a")
    carried = marked(CODE, rows)
    guessed = marked(CODE, [replace(row, mass=77.7) if row.varied == "force" else row for row in rows])
    assert (carried.score, carried.out_of, carried.mistakes) == (6, 10, ["dv-as-a"])
    assert (guessed.score, guessed.mistakes) == (4, ["dv-as-a", "other"])


@pytest.mark.parametrize(
    ("change", "lost", "mistakes"),
    [
        (lambda row: {"prediction": "Falls steadily"}, 0, []),
        (lambda row: {"prediction": ""}, 2, []),
        (lambda row: {"conclusion": ""}, 0, []),
        (lambda row: {"acceleration": round(row.velocity_change / row.interval, 2)}, 0, []),
        (lambda row: {"acceleration": None}, 4, []),
        (lambda row: {"mass": row.mass * 1000} if row.varied == "force" else {}, 2, ["units"]),
        (lambda row: {"mass": row.mass * 1000} if row.varied == "mass" else {}, 1, ["units"]),
    ],
)
def test_what_costs_marks_and_what_does_not(change, lost, mistakes):
    group = marked(CODE, [replace(row, **change(row)) for row in handed_in(CODE, 2)])
    assert (group.out_of - group.score, group.mistakes) == (lost, mistakes)


def test_an_applied_force_typed_over_the_net_force_is_named():
    rows = answered(trials_run(CODE, 3, mu_k=0.02))
    assert marked(CODE, [replace(row, net_force=row.force) for row in rows]).mistakes == ["applied-as-net"]


def test_the_command_gives_json_a_gradebook_and_pages_without_the_teacher_code(cli, tmp_path):  # noqa: F811
    files = [saved(tmp_path, f"{n}.csv", handed_in(CODE, n, name)) for n, name in ((1, ""), (3, "dv-as-a"))]
    unfinished = [replace(row, group="=4 <b>", acceleration=None, mass=None) for row in handed_in(CODE, 4)]
    files += [saved(tmp_path, "4.csv", unfinished), saved(tmp_path, "x.csv", handed_in(class_of("second-law", 1), 2))]
    outputs = ("--csv", "book.csv", "--report", "marks.html")
    printed = cli("mark", *files, "gone.csv", "--teacher", TEACHER, "--groups", 5, "--json", *outputs).json
    assert list(printed) == ["groups", "missing", "problems"] and printed["missing"] == [2, 5]
    assert printed["groups"][:2] == [
        {"group": "Group 1", "number": 1, "score": 10, "out_of": 10, "mistakes": []},
        {"group": "Group 3", "number": 3, "score": 6, "out_of": 10, "mistakes": ["dv-as-a"]},
    ]
    assert [Path(problem["file"]).name for problem in printed["problems"]] == ["gone.csv", "x.csv"]
    book = list(csv.DictReader(Path("book.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["Group"], row["Mistakes"]) for row in book] == [
        ("Group 1", ""),
        ("Group 3", "dv-as-a"),
        ("'=4 <b>", ""),
    ]
    report = Path("marks.html").read_text(encoding="utf-8")
    assert report.count('class="sheet"') == 4 and "<b>" not in report and str(TEACHER) not in report
    assert "How much velocity was gained each second?" in report and "What group 3 found about mass." in report


def test_a_spreadsheets_total_row_and_fixed_spaces_change_no_mark(tmp_path):
    data = results_csv(handed_in(CODE, 1)).decode().replace("typed by", "Typed\u00a0by")
    (path := tmp_path / "a.csv").write_text(
        data + "Total" + "," * (data.partition("\n")[0].count(",")) + "20\n", "utf-8"
    )
    results = Merger().add([path])
    assert (results.problems, len(results.rows), marked(CODE, results.handed_in).score) == ([], 10, 10)


def test_a_copied_file_with_another_number_is_reported(cli, tmp_path):  # noqa: F811
    rows = handed_in(CODE, 1)
    copy = [replace(row, group="Group 2", number=2) for row in rows]
    printed = cli(
        "mark", saved(tmp_path, "1.csv", rows), saved(tmp_path, "2.csv", copy), "--teacher", TEACHER, "--json"
    )
    assert all(words in printed.err for words in ("a copy of Group 1", "not those that its number deals"))


@pytest.mark.parametrize("order", [1, -1])
def test_two_spellings_and_a_redone_trial_count_once_in_their_newest_form(tmp_path, order):
    first, again = trials_run(CODE, 3), trials_run(CODE, 3)
    first.name, again.name, again.revision = "Ada", "ada & Bo", 2 * 10**10
    paths = [saved(tmp_path, "a.csv", answered(first, "dv-as-a")), saved(tmp_path, "b.csv", answered(again))]
    results = Merger().add(paths[::order])
    assert (results.groups, len(results.rows), len(results.relation.points)) == (["3 ada & Bo"], 10, 10)
    assert len(results.notices) == 2 and all("once" in notice for notice in results.notices)


def test_another_class_is_named_and_not_pooled_but_other_switches_are(tmp_path):
    other, shown = class_of("second-law", 1), TEACHER.changed(mystery_mass=False).class_code
    groups = {"a.csv": (other, 1), "b.csv": (CODE, 1), "c.csv": (shown, 2)}
    results = Merger().add([saved(tmp_path, name, handed_in(*group)) for name, group in groups.items()])
    ((file, reason),) = results.problems
    assert (Path(file).name, str(other) in reason, len(results.rows)) == ("a.csv", True, 20)


@pytest.mark.parametrize("dialect", ["plain", "european"])
def test_an_export_reopens_as_the_notebook_that_it_came_from(tmp_path, dialect):
    notebook = trials_run(replace(CODE, noise=True), 7, slope=3)
    answered(notebook)
    notebook.name, waiting = "Équipe 1", notebook.plan("v0")
    notebook.investigations[0].trials[1].typed = {}
    notebook.investigations[1].add_values([2.5, 40])
    waiting.prediction, waiting.seconds = "Stays the same", 4.25
    waiting.commit()
    notebook.investigations.append(waiting)
    path = saved(tmp_path, "ours.csv", notebook.stamped_rows(), dialect)
    assert finish(reopening(path)).document() == notebook.document()
    assert len(Merger().add([path]).rows) == 9


@pytest.mark.parametrize("typed", [None, "YCJTQ", "ZWVFR"])
@pytest.mark.parametrize("name", ["notebook", "notebook-all-switches", "sweep"])
def test_a_format_1_file_brings_back_all_that_it_holds(name, typed):
    path = RELEASED / f"{name}.csv"
    notebook = finish(reopening(path, typed and ClassCode.parse(typed)))
    restored = finish(type(notebook).restored(notebook.document(), notebook.code))
    assert (notebook.code is not None) == ((name, typed) == ("notebook-all-switches", "YCJTQ"))
    for now, before in zip(restored.rows(), Merger().add([path]).rows, strict=True):
        assert now.group.endswith(before.group)
        for key in ("prediction", "sketch", "conclusion", "source", "mass_source", "varied"):
            assert now.get(key) == before.get(key)
        for key in ("mass", "net_force", "acceleration", "friction", "interval", "velocity_change", "displacement"):
            assert now.get(key) == pytest.approx(before.get(key), abs=1e-8)


def test_merge_tallies_matched_force_predictions_whether_or_not_groups_have_names(cli):  # noqa: F811
    groups = {"a": ("Ada", "halves"), "b": ("Bo", "halves"), "c": ("", "doubles"), "d": ("", "halves")}
    for name, (group, prediction) in groups.items():
        cli("matched", "--group", group, "--prediction", prediction, "--csv", f"{name}.csv")
    Path("copy.csv").write_bytes(Path("a.csv").read_bytes())
    printed = cli("merge", "*.csv", "--json").json
    assert (printed["trials"], *printed["predictions"].values()) == (8, {"It halves": 3, "It doubles": 1})


@pytest.mark.parametrize(("typed", "refused"), [("Force.", False), ("forse", True)])
def test_a_retyped_varied_cell_is_read_or_named_and_splits_no_investigation(tmp_path, typed, refused):
    code = class_of("second-law", 0)
    first, *rest = handed_in(code, 1)
    (path := tmp_path / "a.csv").write_bytes(results_csv([replace(first, varied=typed), *rest]))
    marks = finish(marking(Merger(code).add([path]), code))
    assert [typed in problem.reason for problem in marks.problems] == [True] * refused
    assert (marks.groups[0].score, marks.groups[0].extra) == (10, [])


@pytest.mark.parametrize("topic", ["second-law", "balanced-forces", "friction", "collisions", "energy"])
def test_a_file_given_another_classs_code_gets_no_answers_worked_out(tmp_path, topic):
    real, made_up = class_of(topic, 0), class_of(topic, 1)
    rows = handed_in(real, 1)
    for code in (real, made_up):
        path = saved(tmp_path, "a.csv", [replace(row, class_code=str(code)) for row in rows])
        marks = finish(marking(Merger(code).add([path]), code))
        assert (b"From your readings" in finish(writing_marks(marks))) == (code is real) == (not marks.problems)
