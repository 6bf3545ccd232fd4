import csv
from pathlib import Path

import pytest

STUDY = Path(__file__).parents[1] / "sims" / "ride" / "fixtures" / "study-1.toml"


def rows(name):
    return list(csv.reader(Path(name).read_text().splitlines()))


@pytest.mark.parametrize(("duration", "samples"), [(5, 5001), (1.0005, 1002), (0.01, 11), (2.003, 2004)])
def test_a_run_ends_on_its_duration_and_replays(cli, duration, samples):
    settings = ("--set", f"duration={duration}", "--set", "road=random")
    result = cli("run", "ride", *settings, "--json", "--csv", "run.csv", "--save", "run.json").json
    assert (result["outcome"], result["time"], result["metrics"]["samples"]) == ("complete", duration, samples)
    written = rows("run.csv")
    assert len(written) == samples + 1
    assert list(map(float, written[-1][:-1])) == pytest.approx([duration, *result["final"].values()], abs=1e-9)
    replayed = cli("replay", "run.json", "--json", "--csv", "again.csv")
    assert (replayed.status, replayed.json, rows("again.csv")) == (0, result, written)


def test_the_csv_has_the_columns_of_b_after_those_of_a(cli):
    cli("run", "ride", "--csv", "both.csv")
    cli("run", "ride", "--set", "damping=2500", "--csv", "as-b.csv")
    both, as_b = rows("both.csv"), rows("as-b.csv")
    assert both[0][:3] == ["Time (s)", "Road height (m)", "Body displacement (m)"]
    assert both[0][9:] == [header.replace(" (", " of B (") for header in both[0][2:9]] + ["Flag"]
    assert [row[9:16] for row in both[1:]] == [row[2:9] for row in as_b[1:]] != [row[2:9] for row in both[1:]]


def test_seconds_cuts_the_samples_and_the_metrics(cli):
    result = cli("run", "ride", "--seconds", 0.5, "--json", "--csv", "run.csv").json
    assert (result["outcome"], result["metrics"]["samples"], result["metrics"]["peak_travel"]) == ("running", 501, 0)
    assert len(rows("run.csv")) == 502


def test_results_carry_provenance_and_warnings(cli):
    finished = cli("run", "ride", "--set", "amplitude=0.1", "--json")
    assert finished.json["provenance"]["precision"] == "float64"
    assert "leave the road" in finished.err


def test_the_table_gives_metrics_their_units(cli):
    lines = [line.split() for line in cli("run", "ride").out.splitlines()]
    assert ["b_peak_body_acceleration", "6.5202", "m/s^2"] in lines and ["samples", "5001"] in lines


def test_a_study_file_opens_through_run(cli):
    metrics = cli("run", STUDY, "--json").json["metrics"]
    # Pinned, since a saved study must go on meaning the same road.
    assert (metrics["rms_body_acceleration"], metrics["b_rms_body_acceleration"]) == pytest.approx(
        (1.500829151, 2.578959531), rel=1e-9
    )
    edited = cli("run", STUDY, "--set", "damping=900", "--json").json["metrics"]
    assert edited["peak_travel"] != metrics["peak_travel"] and edited["b_peak_travel"] == metrics["b_peak_travel"]


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("b_damping = 3000.0", "b_damping = -1", "b_damping"),
        ("objective =", "goal =", "goal"),
        ('notes = "', 'notes = "\\u0000', "printable"),
        ("format = 1", "format = 2", "newer"),
    ],
)
def test_a_damaged_study_is_refused_by_name(cli, old, new, named):
    Path("study.toml").write_text(STUDY.read_text().replace(old, new))
    finished = cli("run", "study.toml")
    assert finished.status == 2 and named in finished.err and "study.toml" in finished.err


def test_a_sweep_solves_each_damper(cli):
    trials = cli("sweep", "ride", "--vary", "damping=500,1500", "--json").json["trials"]
    assert trials[1]["metrics"] == cli("run", "ride", "--json").json["metrics"] != trials[0]["metrics"]
