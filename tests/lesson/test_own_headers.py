import pytest
from pytest import approx

from crewcart.lesson.merge import Merger


@pytest.fixture
def merge(tmp_path):
    def merge(header, row):
        """Two trials of 2 kg, with the force as {f} and the acceleration as {a}."""
        lines = [header, *(row.format(f=2 * a, a=a) for a in (1, 3))]
        (path := tmp_path / "a.csv").write_text("\n".join(lines) + "\n", encoding="utf-8")
        return Merger().add([path])

    return merge


@pytest.mark.parametrize(
    ("header", "row", "told"),
    [
        ("Gruppe,Masse (g),Kraft (N),Beschleunigung (m/s²)", "A,2000,{f},{a}", "'Kraft (N)' is read as Net force"),
        ("Équipe,Masse (kg),Force (N),Accélération (m/s²)", "A,2,{f},{a}", "'Équipe' is read as Group"),
        ("Grupo,Masa (kg),Fuerza (N),Aceleración (m/s²)", "A,2,{f},{a}", "'Masa (kg)' is read as Mass"),
        ("小组,质量 (kg),合力 (N),加速度 (m/s²)", "甲,2,{f},{a}", "'合力 (N)' is read as Net force"),
        ("Группа,Масса (кг),Сила (Н),Ускорение", "A,2,{f},{a}", "'Ускорение' is read as Acceleration"),
        ("Group,Mass,Net force,Acceleration 1,Mean acceleration", "A,2,{f},9,{a}", "left out 'Acceleration 1'"),
        ("Group,Mass,Net force,Predicted acceleration,Measured acceleration", "A,2,{f},9,{a}", "left out 'Predicted"),
        ("Timestamp,Your group?,Mass,Net force,a", "10:00:00,A,2,{f},{a}", "'Your group?' is read as Group"),
        ("Group,Mass,Net force,a,,Group,Mass (g),Net force,a", "A,2,{f},{a},,B,2000,{f},{a}", "2 tables side by side"),
        ("Group,Mass,Net force,a", "A,2,{f},{a}", "'Mass' has no unit, so it is read in kg"),
    ],
)
def test_a_plain_table_in_a_classs_own_words_is_read_and_told(merge, header, row, told):
    results = merge(header, row)
    assert not results.problems and len(results.rows) == 2 * row.count("{a}")
    assert results.relation.line.slope == approx(1)
    assert told in " ".join(results.notices) and "times F/m" not in " ".join(results.notices)


@pytest.mark.parametrize(
    ("header", "named"),
    [
        ("Group,Cart mass,Hanging mass,Net force,a", ["'Cart mass'", "'Hanging mass'", "Total mass"]),
        ("Group,Mass,Net force,Acceleration 1,Acceleration 2", ["'Acceleration 1'", "'Acceleration 2'"]),
        ("Gruppe,Masse,Kraft (N),Reibung (N),a", ["'Kraft (N)'", "'Reibung (N)'"]),
        ("Group,Mass,Net force,Predicted acceleration,Note", ["needs a column headed Acceleration"]),
        ("Group,Hanging mass,Net force,a,Note", ["needs a column headed Mass"]),
    ],
)
def test_a_doubtful_column_is_refused_with_the_choices(merge, header, named):
    results = merge(header, "A,2,{f},{a},{a}")
    assert not results.rows and all(name in results.problems[0].reason for name in named)


@pytest.mark.parametrize(("unit", "mass", "doubt"), [("", 2000, "1,000 times F/m"), (" (g)", 2, "a thousandth")])
def test_a_slope_that_a_wrong_unit_gives_is_questioned(merge, unit, mass, doubt):
    assert doubt in " ".join(merge(f"Group,Mass{unit},Net force,a", f"A,{mass},{{f}},{{a}}").notices)
