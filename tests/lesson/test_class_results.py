import json
import math
from collections import Counter
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path
from statistics import stdev

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pytest import approx

from crewcart import catalog
from crewcart.lesson.codes import ClassCode
from crewcart.lesson.evidence import ClassResults
from crewcart.lesson.investigation import Investigation
from crewcart.lesson.merge import Merger
from crewcart.lesson.notebook import Notebook
from crewcart.lesson.quantities import acceleration_error
from crewcart.lesson.report import class_report
from crewcart.lesson.results import TYPED
from tests.files.workbooks import ods, xlsx
from tests.lesson.pupils import results_csv

HEADER = "Group,Mass (kg),Net force (N),Acceleration (m/s^2)\n"


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


def finished(code=None, number=1):
    notebook = Notebook()
    notebook.join(code, number)
    (investigation,) = notebook.investigations
    investigation.prediction = "Rises in proportion"
    investigation.commit()
    investigation.run_all()
    return notebook, investigation


def test_the_first_format_still_reads():
    results = Merger().add([Path(__file__).parent / "fixtures" / "results-1.csv"])
    assert (len(results.rows), results.groups, results.problems) == (3, ["Ada"], [])
    assert (results.relation.line.slope, results.rows[0].friction) == approx((1, -3.92))


@pytest.mark.parametrize("dialect", ["plain", "european"])
def test_typed_words_stay_text_from_the_file_to_the_report(write, dialect):
    notebook, investigation = finished()
    notebook.name, investigation.conclusion = "<b>É</b>", '=1+1; "a" <script>alert(1)</script>, 1,5'
    data = results_csv(notebook.stamped_rows(), dialect)
    assert b"'=1+1" in data
    results = Merger().add([write("a.csv", data)])
    tags, words = set(), []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.update([tag, *dict(attributes)])
    parser.handle_data = words.append
    parser.feed(class_report(results).decode())
    assert {"svg", "table"} <= tags and not tags & {"script", "b", "link", "img", "src", "href"}
    assert {investigation.conclusion, "Rises in proportion"} <= set(words)


def test_a_later_export_replaces_an_earlier_one_in_either_order(write):
    notebook, investigation = finished(ClassCode(5, hide_answers=True))
    investigation.trials[0].typed["acceleration"] = 99
    early = write("early.csv", results_csv(notebook.stamped_rows()))
    for trial in investigation.trials:
        trial.typed["acceleration"] = trial.row.velocity_change / trial.row.interval
    late = write("late.csv", results_csv(notebook.stamped_rows()))
    assert "Acceleration is blank" in Merger().add([early]).problems[0].reason
    for paths in ([early, late], [late, early]):
        results = Merger().add(paths)
        assert (len(results.rows), results.relation.line.slope, results.problems) == (5, approx(1), [])


def test_a_copy_counts_once_but_a_repeated_trial_counts_twice(write):
    text = HEADER + "A,2,4,2\nA,2,4,2\n"
    first = write("a.csv", text)
    assert len(Merger().add([first, first, write("a (1).csv", text.replace("\n", "\r\n"))]).rows) == 2


def test_a_joined_export_left_in_the_folder_adds_nothing(write, tmp_path):
    write("a.csv", HEADER + "A,2,4,2\n")
    write("b.csv", HEADER + "B,3,6,2\n")
    write("class.csv", results_csv(Merger().add([tmp_path]).rows))
    assert len(Merger().add([tmp_path]).rows) == 2


def test_one_stick_after_another_keeps_every_group_and_a_correction_replaces(write):
    merger = Merger()
    for rows in ("A,2,4,2\n", "B,2,4,7\n", "B,2,4,2\n"):
        results = merger.add([write("results.csv", HEADER + rows)])
    assert [(row.group, row.acceleration) for row in results.rows] == [("A", 2), ("B", 2)]


def test_outliers_are_named_with_the_likely_slip(write):
    good = "".join(f"Group {n},{n + 2},{3 * n},{3 * n / (n + 2):.2f}\n" for n in range(1, 12))
    results = Merger().add([write("a.csv", HEADER + good + "Bo,4,10,1.25\nCy,4000,10,2.5\n")])
    assert [outlier.row.group for outlier in results.outliers] == ["Cy", "Bo"]
    assert "half" in str(results.outliers[1])
    assert results.without_outliers.line.slope == approx(1, abs=0.01)
    assert results.groups[2:4] + results.groups[-1:] == ["Group 1", "Group 2", "Group 11"]


def test_sensor_noise_alone_makes_no_outlier(write):
    code = ClassCode(9, noise=True)
    paths = [write(f"{n}.csv", results_csv(finished(code, n)[0].stamped_rows())) for n in range(1, 9)]
    results = Merger().add(paths)
    assert (len(results.rows), results.outliers) == (40, [])
    assert results.relation.line.slope == approx(1, abs=0.01)


CELLS = st.sampled_from(["1", "2", "0", "-1", "1e-9", "1e12", "1e-300", "1e308", "", "²", "9" * 70, "0,5", "force"])


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.lists(CELLS, min_size=8, max_size=8), min_size=1, max_size=9))
@pytest.mark.filterwarnings("error")
def test_any_results_file_gives_a_report_or_a_problem(write, rows):
    header = HEADER.strip().replace(",", ";") + ";Varied;Applied force (N);Sketch;Interval (s)\n"
    results = Merger().add([write("a.csv", header + "\n".join(";".join(row) for row in rows))])
    assert results.rows or results.problems
    json.dumps(results.to_dict(), allow_nan=False)
    if results.rows:
        assert b"nan" not in class_report(results)


def test_a_group_that_gives_two_different_files_loses_no_trial(write, tmp_path):
    forces, masses = HEADER + "A,8,4,0.5\nA,8,12,1.5\n", HEADER + "A,8,12,1.4\nA,4,12,3\nA,2,12,6\n"
    results = Merger().add([write("forces.csv", forces), write("masses.csv", masses)])
    assert len(results.rows) == 5 and "forces.csv and masses.csv" in results.notices[0]
    write("class.csv", results_csv(results.rows))
    assert len(Merger().add([tmp_path]).rows) == 5
    merger = Merger()
    for text in (forces, masses, masses):  # one name, on one stick after another
        results = merger.add([write("results.csv", text)])
    assert len(results.rows) == 5


def test_a_correction_is_announced_and_a_second_reading_is_not(write):
    merger, good = Merger(), HEADER + "A,2,4,2\nA,2,6,3\n"
    for _ in range(2):
        assert not merger.add([write("a.csv", good + "A,2000,8,4\n")]).notices
    results = merger.add([write("a.csv", good + "A,2,8,4\n")])
    assert [row.mass for row in results.rows] == [2, 2, 2] and "has changed" in results.notices[0]


@pytest.mark.parametrize("order", [1, -1])
def test_an_export_split_or_reused_in_a_spreadsheet_loses_no_trial(write, order):
    rows = finished()[0].stamped_rows()
    halves = [write("one.csv", results_csv(rows[:2])), write("two.csv", results_csv(rows[2:]))]
    assert len(Merger().add(halves[::order]).rows) == 5
    borrowed = write("bo.csv", results_csv([replace(row, group="Bo") for row in rows]))
    assert Counter(row.group for row in Merger().add([*halves, borrowed][::order]).rows) == {"Group 1": 5, "Bo": 5}


def test_names_typed_later_rename_the_group(write):
    notebook, _ = finished()
    early = write("early.csv", results_csv(notebook.stamped_rows()))
    notebook.name = "Ada"
    results = Merger().add([early, write("late.csv", results_csv(notebook.stamped_rows()))])
    assert (results.groups, len(results.rows), results.missing(3)) == (["1 Ada"], 5, [2, 3])


def test_a_slope_taken_as_the_mass_is_named_and_can_be_left_off_the_graph(write):
    notebooks = [finished(ClassCode(5, mystery_mass=True), number) for number in range(1, 5)]
    for number, (_, investigation) in enumerate(notebooks):
        row = investigation.trials[0].row
        investigation.found["mass"] = (row.net_force / row.acceleration) ** (1 if number else -1)
    results = Merger().add([write(f"{n.number}.csv", results_csv(n.stamped_rows())) for n, _ in notebooks])
    (named,) = results.outliers_by_group
    assert named.startswith("Group 1") and "slope taken as the mass" in named
    assert (results.relation.line.slope, len(results.relation.left_out)) == (approx(1), 5)
    looks = {series.label: series.look for series in results.plot().series}
    del looks["Group 1"]
    assert {series.label: series.look for series in results.plot(outliers=False).series} == looks


def test_nan_costs_its_row_only_where_a_number_is_needed_and_a_group_may_be_called_nan(write):
    results = Merger().add([write("a.csv", f"{HEADER.strip()},Friction (N)\nNan,2,4,2,NaN\nNan,2,6,NaN,0\n")])
    assert (results.groups, len(results.rows)) == (["Nan"], 1)
    assert "row 3: Acceleration is missing" in results.problems[0].reason


def test_an_optional_number_that_cannot_be_read_is_noticed_until_it_is_mended(write):
    merger = Merger()
    for friction, noticed in (("(3.9)", True), ("none", False), ("-3.9", False)):
        results = merger.add([write("a.csv", f"{HEADER.strip()},Friction (N)\nA,2,4,2,{friction}\n")])
        assert len(results.rows) == 1
        assert any("row 2, '(3.9)' under 'Friction (N)'" in notice for notice in results.notices) == noticed


def test_a_correct_noisy_group_is_not_named_beside_more_precise_ones(write):
    code = ClassCode.parse("ZWVFR")
    notebook, investigation = finished(code, 3)
    others = [write(f"{n}.csv", results_csv(swept(code, n))) for n in (1, 2)]
    for mass, named in ((14.3, []), (17, ["Group 3"]), (14300, ["Group 3"])):
        investigation.found["mass"] = mass
        results = Merger().add([*others, write("3.csv", results_csv(notebook.stamped_rows()))])
        assert list(results.furthest_by_group) == named


def swept(code, number):
    investigation = Investigation.planned("mass", code, number)
    investigation.run_all()
    return [replace(row, group=f"Group {number}") for row in investigation.rows()]


def test_the_stated_errors_are_the_scatter_of_real_trials():
    investigation = Investigation(catalog.setup("lab", {"noise": 0.05}), "force", [12] * 300, 0.5)
    investigation.run_all()
    rows = list(investigation.rows())
    sampling = 3 / math.sqrt(2 * len(rows))  # three standard errors of a standard deviation
    assert stdev(row.acceleration for row in rows) == approx(acceleration_error(rows[0]), rel=sampling)
    by_hand = acceleration_error(replace(rows[0], source=TYPED))
    assert stdev(2 * row.displacement / row.interval**2 for row in rows) == approx(by_hand, rel=sampling)


def test_noise_in_accelerations_worked_out_by_hand_makes_no_outlier():
    rows = [row for n in range(1, 5) for row in swept(ClassCode(20, hide_answers=True, noise=True), n)]
    rows = [replace(row, acceleration=row.velocity_change / row.interval) for row in rows]
    assert not ClassResults(rows).outliers
    slip = replace(rows[0], acceleration=rows[0].acceleration / 2)
    assert [outlier.row for outlier in ClassResults([slip, *rows[1:]]).outliers] == [slip]


@pytest.mark.parametrize("order", [1, -1])
def test_a_copy_cut_anywhere_adds_no_trial(write, order):
    rows = swept(ClassCode.parse("ZWVFR"), 2)
    data = results_csv(rows)
    whole = write("whole.csv", data)
    expected = Counter(row.acceleration for row in Merger().add([whole]).rows)
    for length in range(data.index(b"\n"), len(data), 5):
        results = Merger().add([whole, write("cut.csv", data[:length])][::order])
        assert Counter(row.acceleration for row in results.rows) == expected
        assert not any("different work" in notice for notice in results.notices)
    (problem,) = Merger().add([write("cut.csv", data[: data.rindex(b",readings") - 9])]).problems
    assert "row 6" in problem.reason and "cut short" in problem.reason


def test_a_copy_sorted_or_extended_adds_only_its_new_trials(write):
    first = write("a.csv", HEADER + "A,2,4,2\nA,2,6,3\nB,2,4,2\n")
    results = Merger().add([first, write("b.csv", HEADER + "a,2,8,4\na,2,6,3.0\na,2,4,2\na,2,4,2")])
    assert sorted(row.net_force for row in results.rows) == [4, 4, 4, 6, 8]
    assert results.notices == ["a.csv repeats work in b.csv, which counts once."]


RED = "Red,8,12,1.5\nRed,8,16,2\nRed,8,24,3\n"


@pytest.mark.parametrize(
    ("rows", "trials", "left_out"),
    [
        (RED + "Mean,4,8,2\nMean,4,4,1\n", {"Red": 3, "Mean": 2}, ""),
        (RED + "Total,4,8,2\n", {"Red": 3, "Total": 1}, ""),
        ("Max,4,8,2\n" + RED + "Mean machines,5,5,1\n", {"Red": 3, "Max": 1, "Mean machines": 1}, ""),
        (RED + "Mean,8,17.3,2.2\nBlue,4,4,1\n", {"Red": 3, "Blue": 1}, "5"),
        (RED + "Total,24,52,6.5\nAverage,,,2.17\nRed average,8,17.33,2.17\n", {"Red": 3}, "5, 6, 7"),
        (RED + "Bo,4,4,1\nBo,4,8,2\nMean,8,17.3,2.17\nMean,4,6,1.5\n", {"Red": 3, "Bo": 2}, "7, 8"),
        (RED + "Red avg,8,20,9\n", {"Red": 3}, "5"),
        (RED + "Average,8,20,9\n", {"Red": 3}, "5"),
        (RED + ",8,17.3,2.17\n", {"Red": 3}, "5"),
        ("Red,4,4,1\n,4,12,3\n,4,8,2\n", {"Red": 3}, ""),
    ],
)
def test_a_summary_row_is_left_out_and_a_group_of_that_name_is_not(write, rows, trials, left_out):
    results = Merger().add([write("a.csv", HEADER + rows)])
    assert (Counter(row.group for row in results.rows), results.problems) == (trials, [])
    told = [notice for notice in results.notices if "Left out" in notice]
    rows = "rows" if "," in left_out else "row"
    assert told == [f"a.csv: Left out {rows} {left_out}: an average or a total is no trial."] * bool(left_out)


def test_a_table_pasted_under_another_keeps_its_own_units_and_order(write):
    second = "Blue's\nGroup,Net force (N),Mass (g),a (cm/s²)\nBlue,1,500,200\n"
    results = Merger().add([write("a.csv", HEADER + RED + second)])
    assert (len(results.rows), results.relation.line.slope, results.rows[-1].mass) == (4, approx(1), 0.5)


def test_a_folder_gives_its_workbooks_every_sheet_and_names_what_it_skips(write, tmp_path):
    def sheet(name):
        return [HEADER.strip().split(","), [name, 4, 8, 2]]

    write("a.xlsx", xlsx({"One": sheet(1), "Two": sheet(2), "Notes": [["fun"]]}))
    write("b.ods", ods({"Sheet1": sheet("Blue")}))
    write("c.docx", "words")
    results = Merger().add([tmp_path])
    assert (sorted(results.groups), results.problems) == (["1", "2", "Blue"], [])
    assert all(name in " ".join(results.notices) for name in ("'c.docx'", "left out 'Notes'"))


def test_force_is_the_net_force_unless_friction_stands_beside_it(write):
    header = HEADER.strip().replace("Net force", "Force")
    results = Merger().add([write("a.csv", f"{header}\n{RED}")])
    assert len(results.rows) == 3 and "read as the net force" in results.notices[0]
    (problem,) = Merger().add([write("a.csv", f"{header},Friction (N)\nRed,8,12,1,4\n")]).problems
    assert "applied force or the net force" in problem.reason


@pytest.mark.parametrize(
    ("worked_out", "told"),
    [
        (lambda row: row.velocity_change, "accelerations are its Δv"),
        (lambda row: row.displacement / row.interval**2, "half of its Δv/Δt"),
        (lambda row: row.velocity_change / row.interval, None),
    ],
)
def test_a_slip_that_a_mystery_mass_hides_is_named(write, worked_out, told):
    rows = [replace(row, acceleration=worked_out(row), source=TYPED) for row in finished()[0].stamped_rows()]
    rows = [replace(row, mass=row.net_force / row.acceleration, mass_source=TYPED) for row in rows]
    results = Merger().add([write("a.csv", results_csv(rows))])
    assert [notice.startswith("Group 1") and told in notice for notice in results.notices[:1]] == [True] * bool(told)
    assert (len(results.relation.points), len(results.relation.left_out)) == ((0, 5) if told else (5, 0))
