from pathlib import Path

from pytest import approx


def test_the_same_force_gives_twice_the_mass_half_the_acceleration(cli):
    found = cli("matched", "--json").json
    light, heavy = found["trials"]
    for trial, expected in ((light, (10, 10, 1.0, 6, 2)), (heavy, (20, 10, 0.5, 5, 1))):
        final = trial["final"]
        measured = final["mass"], final["net_force"], trial["metrics"]["acceleration"], final["x"], final["v"]
        assert measured == approx(expected, abs=1e-9) and trial["time"] == 2
    assert found["ratio"] == approx(0.5)
    assert {key for key, value in light["settings"].items() if heavy["settings"][key] != value} == {"cargo"}


def test_the_table_says_what_was_held_constant(cli):
    assert "+5 N each, for 2 s, from rest at 4 m" in cli("matched").out


def test_the_csv_has_a_row_for_each_trial(cli):
    assert cli("matched", "--csv", "pair.csv", "--dialect", "european").status == 0
    rows = Path("pair.csv").read_text("utf-8-sig").splitlines()
    assert rows[1:] == ["Matched force;1;10;10;1;2;4;6;2;;;", "Matched force;1;20;10;0,5;2;4;5;1;;;"]


def test_with_a_rate_the_csv_has_both_logs(cli):
    cli("matched", "--csv", "pair.csv", "--rate", "10")
    assert len(Path("pair.csv").read_text().splitlines()) == 1 + 2 * 21
    assert cli("matched", "--rate", "10").status == 2
