"""Every file that version 0.1.0 wrote still opens whole."""

import csv
import json
import shutil
import tomllib
from pathlib import Path

import msgspec
import pytest
from pytest import approx

import crewcart
from crewcart import catalog
from crewcart.cli.main import main
from crewcart.core.level import Level
from crewcart.files.places import preferences_path
from crewcart.files.preferences import load_preferences
from crewcart.lesson.codes import ClassCode
from crewcart.lesson.merge import Merger

FROZEN = Path(__file__).parent / "format-1"
REPLAYS = json.loads((FROZEN / "replays.json").read_text())
CODES = json.loads((FROZEN / "class-codes.json").read_text())


def each_file_in(folder):
    return pytest.mark.parametrize("path", sorted((FROZEN / folder).iterdir()), ids=lambda path: path.stem)


def rows_of(path):
    text = path.read_text(encoding="utf-8-sig")
    return list(csv.DictReader(text.splitlines(), delimiter=";" if text.startswith("Group;") else ","))


def test_no_frozen_file_is_left_out():
    tested = {"recordings", "replays.json", "levels", "preferences.json", "results", "class-codes.json", "ride-exports"}
    assert {path.name for path in FROZEN.iterdir()} == tested
    assert {path.stem for path in (FROZEN / "recordings").iterdir()} == set(REPLAYS)


@each_file_in("recordings")
def test_a_recording_replays_as_before_or_says_what_was_corrected(path, capsys, monkeypatch):
    stored, before = json.loads(path.read_text(encoding="utf-8")), REPLAYS[path.stem]
    kind = catalog.setup_of(msgspec.convert(stored["level"], Level)).kind
    corrections, ask = [], kind.corrections

    def noted(sim, events):
        corrections[:] = ask(sim, events)
        return corrections

    monkeypatch.setattr(kind, "corrections", noted)
    status = main(["replay", str(path), "--json"], None)
    out, err = capsys.readouterr()
    assert status == 0, err
    now = json.loads(out)
    assert set(stored["settings"]) <= set(now["settings"])
    assert set(stored["checks"][-1]["values"]) <= set(now["final"])
    assert set(before["metrics"]) <= set(now["metrics"])
    assert all(sentence in now["warnings"] and sentence in err for sentence in corrections)
    if not corrections:
        assert (now["outcome"], now["time"]) == (before["outcome"], before["time"])
        assert [event["kind"] for event in now["events"]] == before["events"]
        assert {key: now["metrics"][key] for key in before["metrics"]} == approx(before["metrics"], abs=1e-8)


@each_file_in("levels")
def test_a_level_or_study_keeps_all_it_says_and_runs(path):
    written = tomllib.loads(path.read_text(encoding="utf-8"))
    setup = catalog.setup(path)
    level = json.loads(msgspec.json.encode(setup.level))
    assert {key: level[key] for key in written} == written
    for key, value in written.get("settings", {}).items():
        assert setup.settings[key] == setup.settings.declaration(key).parse(value)
    assert crewcart.run(path, seconds=0.5).time == 0.5


def test_preferences_keep_every_choice():
    preferences_path().parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(FROZEN / "preferences.json", preferences_path())
    preferences, notice = load_preferences()
    written = json.loads((FROZEN / "preferences.json").read_text())
    del written["format"]
    assert notice is None
    assert {key: getattr(preferences, key) for key in written} == written


@each_file_in("results")
def test_a_results_file_keeps_every_trial(path):
    results, written = Merger().add([path]), rows_of(path)
    assert (results.problems, len(results.rows)) == ([], len(written))
    for row, cells in zip(results.rows, written, strict=True):
        numbers = [cells[header] for header in ("Mass (kg)", "Net force (N)", "Acceleration (m/s^2)")]
        assert [row.mass, row.net_force, row.acceleration] == [float(cell.replace(",", ".")) for cell in numbers]
        assert (row.group, row.prediction) == (cells["Group"], cells["Prediction"])
        assert (row.conclusion, row.sketch) == (cells.get("Conclusion", ""), cells.get("Sketch", ""))


@pytest.mark.parametrize("text", CODES)
def test_a_class_code_deals_the_same_values(text):
    code = ClassCode.parse(text)
    group = CODES[text]["group"]
    dealt = json.loads(json.dumps({"group": group, "switches": code.switches, **code.values(group)}))
    assert {key: dealt[key] for key in CODES[text]} == CODES[text]


def test_the_settings_in_exported_ride_results_give_the_exported_metrics():
    exported = json.loads((FROZEN / "ride-exports/ride-results.json").read_text())
    metrics = crewcart.run(exported["level"], **exported["settings"]).metrics
    assert {key: metrics[key] for key in exported["metrics"]} == approx(exported["metrics"], abs=1e-8)
    tabled = {row["Metric"]: row for row in rows_of(FROZEN / "ride-exports/ride-metrics.csv")}
    row = tabled["RMS body acceleration (m/s^2)"]
    assert float(row["A"]) == approx(metrics["rms_body_acceleration"], abs=1e-9)
    assert float(row["B"]) == approx(metrics["b_rms_body_acceleration"], abs=1e-9)
