"""What a sweep measures and shows."""

import csv
import statistics
from pathlib import Path

import pytest
from pytest import approx

from crewcart.lesson.codes import ClassCode
from crewcart.lesson.investigation import Investigation

NOISY = ("--set", "noise=0.05", "--csv", "a.csv")


def saved(header):
    with Path("a.csv").open(encoding="utf-8-sig") as file:
        return [float(row[header]) for row in csv.DictReader(file)]


def plan(*changes):
    Path("plan.csv").write_text("time,player,control,value\n" + "".join(f"{t},1,set:force,{f}\n" for t, f in changes))
    return "--plan", "plan.csv"


def test_repeated_trials_scatter_and_the_fit_says_how_much(cli):
    arguments = ("sweep", "lab", "--vary", "force=10,10,10,20", *NOISY)
    fit = cli(*arguments, "--json").json["fit"]
    assert len(set(saved("Acceleration (m/s^2)"))) == 4 and fit["slope_uncertainty"] > 1e-4
    assert len(set(cli(*arguments).out.splitlines()[1:4])) == 3
    assert cli(*arguments, "--json").json["fit"] == fit


@pytest.mark.parametrize("varied", ["x0=0,1,2", "mu_s=0,0.01,0.02", "box=1,2,3", "seed=1,2,3"])
def test_trials_with_the_same_motion_have_their_own_noise(cli, varied):
    cli("sweep", "lab", "--vary", varied, *NOISY)
    assert len({round(value, 6) for value in saved("Acceleration (m/s^2)")}) == 3


def test_a_trial_can_be_run_again_from_its_settings(cli):
    trial = cli("sweep", "lab", "--vary", "force=10,10", *NOISY, "--json").json["trials"][1]
    changes = [part for key in ("force", "noise", "seed") for part in ("--set", f"{key}={trial['settings'][key]}")]
    assert cli("run", "lab", *changes, "--json").json["final"] == trial["final"]


def test_a_locked_seed_does_not_repeat_the_noise(cli):
    level = (
        'format = 1\nname = "a"\ntitle = "A"\nsimulation = "cart"\nmode = "lab"\nseconds = 1\nlayout.locked = ["seed"]'
    )
    Path("a.toml").write_text(level)
    assert cli("sweep", "a.toml", "--vary", "force=10,10", *NOISY).status == 0
    assert len(set(saved("Acceleration (m/s^2)"))) == 2


def test_an_old_code_reads_its_key_as_printed_by_the_release_and_a_repeat_is_fresh(cli):
    code = ClassCode(1234, noise=True, short=True)
    key = approx([0.565026, 0.968839, 1.788468, 2.624172, 3.094856], abs=1e-6)
    investigation = Investigation.planned("force", code, 4)
    investigation.values.append(investigation.values[0])
    watched = Investigation(investigation.setup, "force", investigation.values, investigation.seconds)
    investigation.run_all()
    *read, repeat = (trial.row.acceleration for trial in investigation.trials)
    assert read == key and repeat != read[0]
    watched.trials = investigation.trials[:-1]
    assert dict(watched.next_setup().settings) == dict(investigation.trials[-1].run.setup.settings)
    cli("sweep", "lab", "--vary", "force", "--code", code, "--group", 4, "--csv", "a.csv")
    assert saved("Acceleration (m/s^2)") == key


@pytest.mark.parametrize(
    ("changes", "forces", "interval"),
    [
        ([(1, 0)], [8, 16, 24], 1),
        ([(0, 4), (0.5, 4), (1.5, -4)], [4, 4, 4], 1.5),
        ([(2, 0)], [8, 16, 24], 2),
    ],
)
def test_under_a_plan_each_row_states_a_force_that_acted_through_its_interval(cli, changes, forces, interval):
    cli("sweep", "lab", "--vary", "force=8,16,24", *plan(*changes), "--seconds", 2, "--csv", "a.csv")
    assert saved("Net force (N)") == saved("Applied force (N)") == forces
    assert saved("Acceleration (m/s^2)") == approx([force / 8 for force in forces])
    assert saved("Interval (s)") == approx([interval] * 3)


def test_results_under_a_plan_merge_into_the_second_law(cli):
    finished = cli("sweep", "lab", "--vary", "force=8,16,24", *plan((1, 0)), "--csv", "a.csv")
    assert "measured up to that change" in finished.err
    assert finished.out.splitlines()[1].split()[2:5] == ["8", "1", "1"]
    assert cli("merge", "a.csv", "--json").json["fit"]["slope"] == approx(1)


def test_a_plan_that_overrides_the_varied_setting_is_pointed_out(cli):
    assert "in place of the values" in cli("sweep", "lab", "--vary", "force=8,16", *plan((0, 4))).err


@pytest.mark.parametrize(
    ("level", "varied"),
    [("ride", "b_damping=500,1000,3000"), ("offroad", "speed=2,4"), ("ugv", "load=0,200"), ("lab", "mass=1,2")],
)
def test_the_table_shows_every_metric_that_the_trials_change(cli, level, varied):
    arguments = ("sweep", level, "--vary", varied, "--seconds", 1)
    first, *_, last = (trial["metrics"] for trial in cli(*arguments, "--json").json["trials"])
    changed = {name for name in first if first[name] != approx(last[name], abs=1e-9)}
    printed = cli(*arguments).out
    assert changed and changed <= set(printed.split())
    assert max(map(len, printed.splitlines())) <= 120


def test_run_shows_no_acceleration_as_zero_beside_a_force(cli):
    printed = cli("run", "lab", "--set", "force=-0.004", "--set", "mass=20").out.splitlines()
    assert [line.split()[-2] for line in printed if line.startswith(("  Net force", "  Acceleration"))] == [
        "-0.004",
        "-0.00020",
    ]


def test_repeated_values_give_a_mean_and_its_standard_error(cli):
    arguments = ("sweep", "lab", "--vary", "force=10,20,10,10", *NOISY)
    ten, twenty = cli(*arguments, "--json").json["means"]
    first, lone, *others = saved("Acceleration (m/s^2)")
    wanted = {"mean": statistics.mean([first, *others]), "standard_error": statistics.stdev([first, *others]) / 3**0.5}
    assert (ten["value"], ten["metrics"]["acceleration"]) == (10, approx({**wanted, "trials": 3}, abs=1e-6))
    assert twenty["metrics"]["acceleration"] == {"mean": approx(lone), "standard_error": None, "trials": 1}
    assert "± one standard error" in cli(*arguments).out
    assert "means" not in cli("sweep", "lab", "--vary", "force=10,20", "--json").json


def test_repeated_collisions_have_their_own_noise(cli):
    (means,) = cli("sweep", "collision-lab", "--vary", "mass=4,4,4", "--set", "noise=0.05", "--json").json["means"]
    assert means["metrics"]["v_after"] == {"mean": approx(-1), "standard_error": 0, "trials": 3}
    assert means["metrics"]["v_after_noisy"]["standard_error"] > 1e-3


def test_a_sweep_measures_a_mystery_friction_without_stating_it(cli):
    hidden = ("--set", "mu_s=mystery", "--set", "mu_k=mystery", "--set", "force=0", "--set", "force_rate=40")
    assert "slip_force" in cli("sweep", "lab", "--vary", "mass=3,5", *hidden, *NOISY, "--report", "a.html").out
    with Path("a.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    blank = ("Net force (N)", "Friction (N)", "Static friction coefficient", "Sliding friction coefficient")
    assert len(rows) == 2 and not any(row[header] for row in rows for header in blank)


def test_the_report_of_repeated_trials_has_error_bars(cli):
    cli("sweep", "lab", "--vary", "force=10,10,20,20,30", *NOISY, "--report", "a.html")
    assert Path("a.html").read_text(encoding="utf-8").count('class="error"') == 2
