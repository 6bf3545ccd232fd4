from pathlib import Path

import pytest
from pytest import approx

HEADER = "Group,Mass (kg),Net force (N),Acceleration (m/s^2)\n"


def test_a_force_sweep_shows_friction_as_an_intercept(cli):
    friction = ("--set", "mu_k=0.1", "--set", "mu_s=0.2")
    printed = cli("sweep", "lab", "--vary", "force=10,20,30,45", *friction, "--json").json
    fit = printed["fit"]
    assert [trial["settings"]["force"] for trial in printed["trials"]] == [10, 20, 30, 45]
    assert (fit["slope"], fit["intercept"], fit["r2"], fit["left_out"]) == approx((1 / 8, -0.98, 1, 1))


def test_a_mass_sweep_fits_against_the_inverse(cli):
    fit = cli("sweep", "lab", "--vary", "mass=2,5; 4; 9", "--json").json["fit"]
    assert (fit["slope"], fit["intercept"], fit["points"]) == approx((12, 0, 3), abs=1e-9)


def test_any_level_and_setting_can_be_swept(cli):
    printed = cli("sweep", "delivery", "--vary", "crew=1,3", "--plan", "worked", "--csv", "a.csv", "--json").json
    assert [trial["outcome"] for trial in printed["trials"]] == ["delivered"] * 2 and "fit" not in printed
    assert Path("a.csv").read_text().splitlines()[2].startswith("3,delivered,16,30,")


def test_held_settings_are_checked_together_with_the_varied_one(cli):
    assert cli("sweep", "lab", "--vary", "mu_s=0.3,0.4", "--set", "mu_k=0.2").status == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--vary", "forse=1,2"], "did you mean force"),
        (["--vary", "mass=1,0"], "mass cannot be '0'"),
        (["--vary", "force"], "needs the values"),
        (["--vary", "force=" + ",".join(["1"] * 1001)], "1,000 trials"),
        (["--vary", "force=1", "--vary", "mass=2"], "one setting"),
        (["--vary", "force=1", "--set", "force=2"], "both"),
        (["--vary", "force", "--code", "ZWVFR"], "group number"),
    ],
)
def test_a_bad_sweep_is_refused(cli, arguments, message):
    finished = cli("sweep", "lab", *arguments)
    assert finished.status == 2 and message in finished.err


def test_hidden_answers_stay_out_of_a_sweep(cli):
    code = cli("lesson", "--hide-answers", "on", "--json").json["code"]
    files = ("--csv", "a.csv", "--report", "a.html")
    finished = cli("sweep", "lab", "--vary", "force", "--code", code, "--group", 4, *files, "--json")
    assert finished.json["fit"] is None and "acceleration" not in finished.out
    assert {line.split(",")[3] for line in Path("a.csv").read_text().splitlines()[1:]} == {""}
    assert "Fitted" not in (report := Path("a.html").read_text()) and "r² =" not in report


def test_sweeps_merge_into_the_second_law_and_a_bad_file_stops_nothing(cli):
    cli("sweep", "lab", "--vary", "force=30,40", "--set", "slope=9", "--group", "Ada", "--csv", "a.csv")
    cli("sweep", "lab", "--vary", "mass=3,7", "--group", "Bo", "--csv", "b.csv", "--dialect", "european")
    Path("bad.csv").write_text(HEADER + "C,0,1,1\n")
    finished = cli("merge", "a.csv", "bad.csv", "b.csv", "./a.csv", "gone.csv", "--json", "--report", "class.html")
    printed = finished.json
    assert (finished.status, printed["trials"], printed["groups"]) == (0, 4, ["Ada", "Bo"])
    assert (printed["fit"]["slope"], printed["fit"]["intercept"]) == approx((1, 0), abs=1e-8)
    assert [problem["file"] for problem in printed["problems"]] == ["bad.csv", "gone.csv"]
    assert "row 2: Mass cannot be '0'" in printed["problems"][0]["reason"]
    assert cli("merge", "bad.csv", "gone.csv").status == 2
    assert cli("merge", "a.csv", "--csv", "a.csv").status == 2


def test_fit_reads_the_games_own_log_between_two_times(cli):
    cli("run", "delivery", "--plan", "worked", "--csv", "log.csv", "--dialect", "european")
    (run,) = cli("fit", "log.csv", "--from", 13, "--to", 15, "--json").json["runs"]
    assert (run["samples"], run["acceleration"]) == (41, approx(-1, abs=1e-6))
    assert "not have one steady acceleration" in cli("fit", "log.csv", "--to", 15).err
    assert cli("fit", "log.csv", "--from", 99).status == cli("fit", "log.csv", "--column", "Speed").status == 2


def test_a_switch_changes_the_code_and_keeps_the_values(cli):
    first = cli("lesson", "--groups", 2, "--json", "--worksheet", "w.html", "--key", "k.html").json
    second = cli("lesson", first["teacher_code"], "--groups", 2, "--noise", "on", "--mystery-mass", "on", "--json").json
    assert first["code"] != second["code"] and first["groups"] == second["groups"]
    assert first["code"] in Path("w.html").read_text() and "Group 2" in Path("k.html").read_text()


def test_a_plan_that_changes_the_labs_force_gets_a_notice(cli):
    Path("off.csv").write_text("time,player,control,value\n1,all,set:force,0\n")
    assert "plan changes the force" in cli("sweep", "lab", "--vary", "mass=2,4", "--plan", "off.csv").err
    assert not cli("sweep", "lab", "--vary", "mass=2,4").err
