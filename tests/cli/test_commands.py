"""What the commands print and return, as lesson sheets and scripts rely on it."""

import os
import shlex
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest

import crewcart
from crewcart import catalog
from crewcart.cli.main import command_names

PLAN = Path(__file__).parents[1] / "files/fixtures/plan.csv"


def test_no_command_opens_the_title(cli, window):
    assert cli().status == 0
    assert window.calls == [("open_title", None)]


def test_version(cli):
    assert cli("--version")[:2] == (0, f"crewcart {crewcart.__version__}\n")


@pytest.mark.parametrize("name", command_names())
def test_every_command_has_help_with_an_example(cli, name):
    example = import_module(f"crewcart.cli.commands.{name}").EXAMPLE
    assert shlex.split(example)[0] == name
    assert example in cli(name, "--help").out == cli("help", name).out
    assert f"\n  {name} " in cli("--help").out


def test_play_opens_the_level_as_set(cli, window):
    assert cli("play", "delivery", "--set", "crew=3", "--set", "gate=off", "--size", "1024x600").status == 0
    ((name, setup, size),) = window.calls
    assert (name, setup.settings["crew"], setup.settings["gate"], size) == ("open_play", 3, "off", (1024, 600))


def test_list_names_the_levels(cli):
    levels = cli("list", "--json").json["levels"]
    assert [level["name"] for level in levels] == list(catalog.levels())
    assert all(list(level) == ["name", "simulation", "title", "campaign", "section"] for level in levels)
    assert all(level["title"] in cli("list").out for level in levels)


@pytest.mark.parametrize("name", catalog.levels())
def test_list_describes_a_level(cli, name):
    described, table = cli("list", name, "--json").json, cli("list", name).out
    result = cli("run", name, "--seconds", "0.1", "--json").json
    assert [setting["key"] for setting in described["settings"]] == list(result["settings"])
    assert [channel["key"] for channel in described["channels"]] == list(result["final"])
    assert all(item["key"] in table for part in ("settings", "controls", "channels") for item in described[part])


@pytest.mark.parametrize("plan", ["worked", PLAN])
def test_run_delivers(cli, plan):
    result = cli("run", "delivery", "--set", "crew=2", "--plan", plan, "--json").json
    assert (result["level"], result["outcome"], result["time"]) == ("delivery", "delivered", 16.0)
    assert result["settings"] == {"crew": 2, "cargo": "standard", "direction": "right", "gate": "on"}
    assert (result["final"]["x"], result["final"]["v"]) == pytest.approx((30, 0), abs=1e-9)
    assert (result["events"][0]["time"], result["events"][0]["kind"]) == (7.5, "gate")


@pytest.mark.parametrize(("options", "time"), [((), 120), (("--seconds", "1,5"), 1.5), (("--seconds", "0"), 0)])
def test_the_clock_runs_without_a_plan(cli, options, time):
    result = cli("run", "delivery", "--json", *options).json
    assert (result["outcome"], result["time"]) == ("running", time)


def test_a_lost_run_still_exits_with_0(cli):
    Path("late.csv").write_text("time,player,control,value\n10,1,force,5\n")
    status, out, _ = cli("run", "delivery", "--plan", "late.csv")
    assert status == 0 and out.startswith("delivery: missed_gate at 15.1")


def test_a_replay_repeats_the_result_and_the_csv(cli):
    options = ("--json", "--rate", "120", "--dialect", "european")
    first = cli("run", "delivery", "--plan", "worked", "--save", "run.json", "--csv", "a.csv", *options)
    again = cli("replay", "run.json", "--csv", "b.csv", *options)
    assert (again.status, again.json) == (0, first.json)
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes()
    assert len(Path("a.csv").read_bytes().splitlines()) == 2 + 16 * 120


def test_a_diverging_replay_exits_with_1(cli):
    cli("run", "delivery", "--plan", "worked", "--seconds", "3", "--save", "run.json")
    Path("run.json").write_text(Path("run.json").read_text().replace('"force",5.0', '"force",4.0'))
    finished = cli("replay", "run.json", "--json")
    assert finished.status == 1 and "diverged" in finished.err
    assert finished.json["final"]["v"] == pytest.approx(1.6)


def test_a_replay_reaches_the_window(cli, window):
    cli("run", "delivery", "--seconds", "3", "--save", "run.json")
    assert cli("replay", "run.json", "--at", "1.5", "--png", "d.png", "--watch").status == 0
    assert [(name, last) for name, _, last in window.calls] == [("diagram_png", 1.5), ("open_replay", None)]
    assert Path("d.png").read_bytes() == b"picture"
    assert "runs from 0 to 3 s" in cli("replay", "run.json", "--at", "4", "--png", "d.png").err


def test_check_passes_and_a_failure_exits_with_1(cli, monkeypatch):
    finished = cli("check", "cart", "--json")
    fields = {"simulation", "name", "measured", "reference", "tolerance", "passed"}
    assert finished.status == 0 and finished.json["checks"]
    assert all(check["passed"] and fields <= set(check) for check in finished.json["checks"])
    broken = replace(next(catalog.checks(catalog.setup("delivery"))), measured=float("nan"))
    monkeypatch.setattr(catalog, "checks", lambda _: [broken])
    assert cli("check", "cart", "--json").json["checks"][0]["measured"] is None
    status, out, _ = cli("check", "cart")
    assert status == 1 and "FAIL" in out and broken.failure_means in out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("rnu delivery", "did you mean run?"),
        ("--sise 1x1", "--sise"),
        ("run", "LEVEL"),
        ("run nowhere", "one of delivery"),
        ("run missing.toml", "missing.toml: there is no such file"),
        ("run delivery --plan .", "that is a folder"),
        (f"run delivery --plan {'n' * 300}", "no such file" if os.name == "nt" else "too long"),
        ("run delivery --set crew", "KEY=VALUE"),
        ("run delivery --set crwe=2", "did you mean crew?"),
        ("run delivery --set crew=5", "crew cannot be '5': it takes a whole number from 1 to 4"),
        ("run delivery --set crew=nan", "crew cannot be 'nan'"),
        ("run delivery --seconds -1", "0 to 7200"),
        ("run delivery --seconds 1,200", "could mean 1.2 or 1200"),
        ("run delivery --seconds inf", "0 to 7200"),
        ("run delivery --csv a.csv --rate 7", "a divisor of 120"),
        ("run delivery --rate 20", "add --csv"),
        ("run delivery --csv a.csv --dialect excel", "european"),
        ("run delivery --save a.json --csv missing/a.csv", "folder does not exist"),
        ("run delivery --save a --csv a", "use another name"),
        ("play delivery --size big", "1280x720"),
        ("play delivery --set cargo=gold", "standard or heavy"),
        ("replay run.json --at 1", "add --png"),
        ("check boat", "the simulations are cart"),
        ("list --set crew=2", "needs a level"),
    ],
    ids=lambda text: text[:50],
)
def test_bad_input_gets_one_message_and_does_nothing(cli, window, line, message):
    status, out, err = cli(*line.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert not window.calls and not list(Path().iterdir())


def test_an_output_never_replaces_an_input(cli):
    Path("plan.csv").write_bytes(PLAN.read_bytes())
    assert cli("run", "delivery", "--plan", "plan.csv", "--csv", "./plan.csv").status == 2
    Path("other-name.csv").hardlink_to("plan.csv")
    assert cli("run", "delivery", "--plan", "plan.csv", "--csv", "other-name.csv").status == 2
    assert Path("plan.csv").read_bytes() == PLAN.read_bytes()


def test_a_bug_is_one_line_and_not_a_traceback(cli, monkeypatch):
    monkeypatch.setattr(catalog, "levels", lambda: 1 / 0)
    status, _, err = cli("list")
    assert (status, err.count("\n")) == (70, 1) and "test_commands.py" in err and "ZeroDivisionError" in err


def test_idle_leaves_a_seat_of_the_worked_plan_empty(cli):
    line = ("run", "first-load", "--set", "crew=2", "--seconds", "2", "--json", "--idle")
    events = cli(*line, "1", "--plan", "worked").json["events"]
    assert {event["player"] for event in events if "player" in event} == {2}
    assert "no seat 3" in cli(*line, "3", "--plan", "worked").err
    assert "add --plan worked" in cli(*line, "1").err
    assert "has no bots" in cli("run", "load-lab", "--plan", "worked", "--idle", "1").err


def test_a_run_of_many_bodies_prints_its_metrics_first_and_only_the_carts_values(cli):
    command = ["run", "low-beam", "--set", "crew=4", "--plan", "worked", "--idle", "3", "--seconds", "0.1"]
    printed = cli(*command).out
    assert "with crew=4 --idle 3" in printed and printed.index("Metrics") < printed.index("Final values: Cart")
    assert "Crate" not in printed and len(cli(*command, "--json").json["final"]) > 100
