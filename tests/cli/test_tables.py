import json
import subprocess
import sys
from pathlib import Path

from pytest import approx

from tests.files.workbooks import ods, xlsx


def test_fit_takes_columns_by_number_and_prints_stretches(cli):
    Path("log.txt").write_text("".join(f"{100 * n} {min(n, 20) * 10}\n" for n in range(40)))
    status, _, err = cli("fit", "log.txt")
    assert status == 2 and "--time-column" in err
    line = ["fit", "log.txt", "--time-column", "1", "--time-unit", "ms", "--column", "2", "--unit", "cm/s"]
    (run,) = json.loads(cli(*line, "--json", "--csv", "out.csv")[1])["runs"]
    assert (run["acceleration"], run["uncertainty"]) == (None, None)
    push, coast = run["stretches"]
    assert (push["from"], push["acceleration"], push["uncertainty"]) == approx((0, 1, 0), abs=1e-9)
    assert (coast["to"], coast["acceleration"]) == approx((3.9, 0), abs=1e-9)
    assert len(Path("out.csv").read_text().splitlines()) == len(cli(*line)[1].splitlines()) == 3
    assert json.loads(cli(*line, "--to", "1.5", "--json")[1])["runs"][0]["acceleration"] == approx(1)


def test_merge_expands_a_pattern_that_the_shell_left(cli):
    Path("7 [b]").mkdir()
    for name in "AB":
        Path(f"7 [b]/{name}.csv").write_text(f"Group,Mass (kg),Net force (N),Acceleration (m/s^2)\n{name},2,4,2\n")
    assert json.loads(cli("merge", "7 [b]/*.csv", "--json")[1])["groups"] == ["A", "B"]
    status, _, err = cli("merge", "*.tsv")
    assert status == 2 and "no such file" in err


def test_run_and_sweep_tell_of_a_plans_late_rows(cli):
    rows = [["time", "player", "control", "value"], [50, 1, "set:force", 0]]
    Path("plan.xlsx").write_bytes(xlsx({"Plan": rows}))
    Path("plan.ods").write_bytes(ods({"Plan": rows}))
    for line in ("run lab --plan plan.xlsx", "sweep lab --vary mass=1,2 --plan plan.ods"):
        assert cli(*line.split())[2].count("row 2 did not act") == 1


def test_start_up_loads_none_of_the_table_libraries():
    code = (
        "import sys, crewcart, scenes.launch; from crewcart.files.preferences import load_preferences;"
        "load_preferences(); crewcart.run('lab'); print({'chardet', 'python_calamine', 'olefile'} & set(sys.modules))"
    )
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).endswith("set()\n")
