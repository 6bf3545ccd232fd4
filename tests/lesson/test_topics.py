"""The contract that every topic keeps, from a new class to a gradebook."""

import csv
import json
import os
import random
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from pytest import approx

from crewcart import catalog
from crewcart.bench.drawing.arrows import Arrow
from crewcart.core.errors import InputError
from crewcart.core.jobs import finish
from crewcart.core.run import play
from crewcart.lesson import topics
from crewcart.lesson.codes import ClassCode, TeacherCode
from crewcart.lesson.diagrams import drawing_from, drawing_text
from crewcart.lesson.marking import marking
from crewcart.lesson.marks_report import writing_marks
from crewcart.lesson.merge import Merger
from crewcart.lesson.relations import Relation
from crewcart.lesson.reopening import reopening
from crewcart.lesson.report import class_report
from crewcart.lesson.sheets import answer_key, worksheet_page
from tests.cli.conftest import cli, window  # noqa: F401
from tests.lesson.marking_accuracy import class_of, marked, mistakes_of
from tests.lesson.pupils import answered, handed_in, kept_trials, results_csv, trials_run

# ruff: noqa: F811 (the fixture is imported)
every_topic = pytest.mark.parametrize("topic", topics.NAMES)


@every_topic
@pytest.mark.parametrize("noise", ["off", "on"])
def test_a_new_class_gets_a_gradebook_that_names_each_planted_mistake(cli, monkeypatch, topic, noise):
    monkeypatch.setattr(TeacherCode, "new", lambda: TeacherCode.of(0))
    switches = ("--hide-answers", "on", "--mystery-mass", "on", "--noise", noise)
    made = cli(
        "lesson", "--topic", topic, *switches, "--groups", 1, "--json", "--key", "k.html", "--worksheet", "w.html"
    )
    code, teacher = ClassCode.parse(made.json["code"]), made.json["teacher_code"]
    assert code.topic_name == topic and all(name in Path("k.html").read_text("utf-8") for name in code.topic.standards)
    planted = dict(enumerate(["", "", "", *(mistakes_of(topic) if noise == "off" else [])], 1))
    for number, mistake in planted.items():
        Path(f"group {number}.csv").write_bytes(results_csv(handed_in(code, number, mistake)))
    marks = cli("mark", "group*.csv", "--teacher", teacher, "--json", "--csv", "book.csv", "--report", "m.html").json
    assert (marks["missing"], marks["problems"]) == ([], [])
    assert [group["mistakes"] for group in marks["groups"]] == [[name] if name else [] for name in planted.values()]
    book = csv.DictReader(Path("book.csv").read_text("utf-8-sig").splitlines())
    assert [row["Score"] == row["Out of"] for row in book] == [not name for name in planted.values()]
    merged = cli("merge", *(f"group {number}.csv" for number in (1, 2, 3)), "--json", "--report", "class.html").json
    assert (merged["trials"], merged["outliers"], merged["notices"]) == (30, [], [])
    assert merged["fit"]["slope"] == approx(1, abs=0.01 if noise == "off" else 0.1)


@every_topic
def test_work_survives_the_workspace_and_the_results_file(topic, tmp_path):
    notebook = kept_trials(class_of(topic, 0, noise=True), 1)
    (path := tmp_path / "ours.csv").write_bytes(results_csv(answered(notebook), "european"))
    reopened = finish(reopening(path))
    assert reopened.document() == notebook.document()
    assert finish(type(notebook).restored(reopened.document(), reopened.code)).rows() == notebook.rows()


@every_topic
def test_sweep_runs_a_groups_trials_and_leaves_hidden_answers_blank(cli, topic):
    code = class_of(topic, 0)
    for plan in kept_trials(code, 1).investigations:
        asked = ("sweep", code.topic.level, "--vary", plan.variable, "--code", code, "--group", 1)
        assert cli(*asked, "--csv", "a.csv", "--report", "a.html").status == 0
        rows = Merger().add([Path("a.csv")]).handed_in
        hidden = [each.quantity.key for each in (*plan.task.answers, *plan.findings)]
        assert {row.get(key) for row in rows for key in hidden} == {None}
        assert [row.velocity_change for row in rows] == approx([t.row.velocity_change for t in plan.trials], abs=1e-8)
        assert not set(hidden) & {channel.key for channel in plan.trials[0].run.channels}


@pytest.mark.parametrize(
    ("topic", "task", "slope"),
    [
        ("balanced-forces", 0, lambda own: 1),
        ("balanced-forces", 1, lambda own: 1 / own["mass"]),
        ("friction", 0, lambda own: own["mu_s"]),
        ("friction", 1, lambda own: own["mu_k"]),
        ("collisions", 0, lambda own: 1),
        ("collisions", 1, lambda own: 0),
        ("energy", 0, lambda own: 1 / (2 * 9.8)),
    ],
)
def test_the_keys_line_has_the_slope_that_the_physics_gives(topic, task, slope):
    key = answer_key(TeacherCode.of(5, topic_name=topic), 9)[task]
    coarse = (topic, task) == ("friction", 0)  # the pull rises in steps of 0.25 N, over 70 N of normal force
    line = Relation.of(key.read, key.plan.task.graphs[-1]).line
    assert line.slope == approx(slope(key.own), abs=0.25 / 70 if coarse else 1e-6)


@pytest.mark.parametrize(("topic", "axis"), [("second-law", "1 / mass"), ("energy", "squared")])
def test_a_worksheet_does_not_name_the_axis_that_straightens_the_graph(topic, axis):
    assert axis.encode() not in worksheet_page(class_of(topic, 0), 1)


def test_the_energy_keys_heat_is_the_simulations_own():
    key = answer_key(TeacherCode.of(5, topic_name="energy"), 9)[1]
    assert [row.get("heat") for row in key.read] == approx([trial.run.final()["heat"] for trial in key.plan.trials])


@pytest.mark.parametrize(
    ("task", "extra", "named"),
    [
        (0, Arrow("motion", "itself", 0, 3), "motion-implies-force"),
        (1, Arrow("friction", "ground", 18, 3), "zero-velocity-zero-force"),
    ],
)
def test_a_belief_is_named_from_the_drawing_alone(task, extra, named):
    code = class_of("balanced-forces", 0)
    rows = [
        replace(row, drawing=drawing_text((*drawing_from(row.drawing), extra)))
        if row.investigation == task + 1
        else row
        for row in handed_in(code, 1)
    ]
    assert marked(code, rows).mistakes == [named]


@pytest.mark.parametrize("topic", ["second-law", "collisions"])
def test_repeated_trials_all_count_and_give_means_with_error_bars(topic, tmp_path):
    notebook = trials_run(replace(class_of(topic, 0, noise=True), hide_answers=False, mystery_mass=False), 1)
    plan = notebook.investigations[0]
    plan.repeat_all()
    plan.run_all()
    relation = Relation.of(list(plan.rows()), plan.task.graphs[-1])
    first, again = relation.points[0].y, relation.points[5].y
    assert len(relation.means.points) == 5 and relation.means in relation.plot().series
    assert (relation.means.points[0][1], relation.means.errors[0]) == approx(
        ((first + again) / 2, abs(first - again) / 2)
    )
    (path := tmp_path / "ours.csv").write_bytes(results_csv(notebook.stamped_rows()))
    assert len(Merger().add([path]).rows) == 15


@every_topic
def test_the_opening_is_over_before_its_level_is(topic):
    opening = topics.named(topic).opening
    setup = catalog.setup(opening.level, opening.settings)
    assert not play(setup, setup.build().worked_plan(), opening.end).finished


ODD_CELLS = ["", "0", "-1", "1e12", "1e-300", "x", "mystery", "mass", "[]", "[{}]", "99 nan", "not run yet", "ZWVFR"]


@every_topic
@pytest.mark.filterwarnings("error")
def test_a_file_with_damaged_cells_is_marked_and_reopened_or_refused(topic, tmp_path):
    code, chance, path = class_of(topic, 0), random.Random(topic), tmp_path / "a.csv"
    lines = list(csv.reader(results_csv(handed_in(code, 1)).decode("utf-8-sig").splitlines()))
    for attempt in range(int(os.environ.get("CREWCART_FUZZ", 12))):
        damaged = [list(line) for line in lines]
        for column in chance.sample(range(len(lines[0])), 2):
            cell = chance.choice(ODD_CELLS)
            for line in chance.sample(damaged[1:], chance.choice([1, 10])):
                line[column] = cell
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(damaged)
        results = Merger(code).add([path])
        marks = finish(marking(results, code))
        assert marks.groups or marks.problems
        json.dumps([marks.to_dict(), results.to_dict()], allow_nan=False)
        assert finish(writing_marks(marks)) and (not results.rows or class_report(results))
        with suppress(InputError):
            assert attempt % 4 or finish(reopening(path)).rows(plans=True)


@every_topic
def test_a_worksheet_has_a_column_for_each_reading_that_its_graph_needs(topic):
    described = topics.named(topic)
    readings = {each.name for each in described.columns}
    for task in (each for each in described.tasks if not each.extra):
        on_sheet = {each.name for each in (task.variable, *(task.on_sheet or task.table))}
        assert {task.graphs[-1].x.name, task.graphs[-1].y.name} & readings <= on_sheet
