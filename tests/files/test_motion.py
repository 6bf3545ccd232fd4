import math
import random
import zipfile
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pytest import approx

from crewcart.bench.measurements import measure_all
from crewcart.core.errors import InputError
from crewcart.files.motion import SeveralColumnsError, read_motion

TIMES = [step / 20 for step in range(21)]


def x(t, a=0.5):
    return 0.2 + 0.1 * t + a * t * t / 2


def table(header, cells, separator=","):
    return header + "\n" + "".join(separator.join(map(str, cells(t))) + "\n" for t in TIMES)


@pytest.fixture
def fit(tmp_path):
    def fit(text, column=None):
        (path := tmp_path / "motion.csv").write_text(text, encoding="utf-8")
        found, fit.notices = measure_all(read_motion(path, column), None, None)
        return {each.motion.name: each.acceleration for each in found}

    return fit


LAYOUTS = {
    "Vernier": (
        table("Data Set 1:Time(s),Data Set 1:Velocity(m/s),Data Set 1:Position(m)", lambda t: (t, 9 * t, x(t))),
        {"Data Set 1": 0.5},
    ),
    "Vernier video": (
        table("Video: Time (s),Video: X (m),Video: Y (m),Video: X Velocity (m/s)", lambda t: (t, x(t), 1, t)),
        {"Video": 0.5},
    ),
    "Vernier text": (
        table("Vernier Format 2\nLatest\nTime\tPosition\nt\tx\ns\tcm\n", lambda t: (t, 100 * x(t)), "\t"),
        {"Latest": 0.5},
    ),
    "PASCO names above": (
        table(
            "Light,Light,Heavy,Heavy\nTime (s),Position (m),Time (s),Position (m)", lambda t: (t, x(t), t, x(t, 0.2))
        ),
        {"Light": 0.5, "Heavy": 0.2},
    ),
    "PASCO with a wall clock": (
        table(
            "Date and Time Run 1,Time (s) Run 1,Position (mm) Run 1,Force (N) Run 1,Angle (rad) Run 1",
            lambda t: ("3/4/2024 10:00", t, 1000 * x(t), t, t),
        ),
        {"Run 1": 0.5},
    ),
    "PASCO named runs": (
        table("Time (s) Up,Velocity (m/s) Up,Time (s) Down,Velocity (m/s) Down", lambda t: (t, t, t, -2 * t)),
        {"Up": 1, "Down": -2},
    ),
    "Tracker two masses": (
        table(",mass A,,mass B,\nt,x,y,x,y", lambda t: (t, x(t), 0, x(t, -1), 0)),
        {"mass A": 0.5, "mass B": -1},
    ),
    "Tracker velocity": (table("cart\nt\tv_{x}", lambda t: (t, t / 2 if t else ""), "\t"), {"cart": 0.5}),
    "phyphox in g": (table("Time (ms),Acceleration x (g)", lambda t: (1000 * t, 0.1)), {"Run 1": 0.980665}),
    "German": (
        table("Zeit (s);Weg (cm);Masse (g)", lambda t: (f"{n:.5f}".replace(".", ",") for n in (t, 100 * x(t), t)), ";"),
        {"Run 1": 0.5},
    ),
    "units alone": (table("Aika (s),Paikka (m)", lambda t: (t, x(t))), {"Run 1": 0.5}),
    "a dead position sensor": (table("t (s),x (m),v (m/s)", lambda t: (t, 0, t)), {"Run 1": 1}),
    "a comment is no title": (table("# Source: a sensor\nt (s),x (m)", lambda t: (t, x(t))), {"Run 1": 0.5}),
    "nor is a separator hint": (table("sep=,\nt (s),x (m)", lambda t: (t, x(t))), {"Run 1": 0.5}),
    "timed by Nan": (table("t (s),x (m),By", lambda t: (t, x(t), "Ada" if t else "Nan")), {"Run 1": 0.5}),
    "newest first": (table("t (s),x (m)", lambda t: (1 - t, x(1 - t))), {"Run 1": 0.5}),
    "stacked runs": (
        table("t (s),x (m)", lambda t: (t, x(t))) + table("Second try", lambda t: (t, x(t, 2))),
        {"Run 1, part 1": 0.5, "Run 1, part 2": 2},
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_its_accelerations(fit, layout):
    text, expected = LAYOUTS[layout]
    assert fit(text) == approx(expected, abs=1e-6)


def test_missing_units_mean_si_with_a_notice(fit):
    assert fit(table("t,x", lambda t: (t, x(t)))) == approx({"Run 1": 0.5})
    assert "read as SI (m)" in " ".join(fit.notices)


@pytest.mark.parametrize(("third", "noticed"), [("900", True), ("900,5", False), ("1", False)])
def test_a_mark_that_may_stand_for_thousands_gets_a_notice(fit, third, noticed):
    fit(f"t (s);x (cm)\n0;0\n0,5;{third}\n1;1,225\n")
    assert ("In row 4, x '1,225' is read as 1.225, not 1225." in fit.notices) == noticed


def test_several_columns_are_listed_and_one_can_be_named(fit):
    text = table("Time (s),Linear Acceleration x (m/s^2),Linear Acceleration y (m/s^2)", lambda t: (t, t, 2 * t))
    with pytest.raises(SeveralColumnsError) as question:
        fit(text)
    assert question.value.choices == ["Linear Acceleration x", "Linear Acceleration y"]
    assert fit(text, "linear acceleration Y") == approx({"Run 1": 1})


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (table("t (s),x (px)", lambda t: (t, x(t))), "cannot be in 'px'"),
        (table("Frame,x (m)", lambda t: (t, x(t))), "needs a column such as Time"),
        (table("t (s),Force (N)", lambda t: (t, t)), "needs a position, velocity or acceleration"),
        (table("t (s),x (m)", lambda t: (t, 3)), "never change"),
        (table("t (s),x (m)", lambda t: (t, "lots" if t == 0.1 else t)), "row 4: x cannot be 'lots'"),
        (table("t (s),x (m)", lambda t: (t, "NaN" if t == 0.1 else t)), "NaN and infinity are refused"),
        (table("t (s),x (m),Force (N)", lambda t: (t, t, t or "inf")), "row 2: Force cannot be 'inf'"),
        (table("t (s),x (m),v (m/s)", lambda t: (t, t, "nan")), "row 2: v cannot be 'nan'"),
        (table("t (s),x (m)", lambda t: (t, t * 1e200)), "too large"),
        (table("t (s),x (m),x (m)", lambda t: (t, t, t)), "both headed"),
        ("t (s),x (m)\n0,1\n1,2\n", "needs 3 different times"),
    ],
)
def test_a_table_that_cannot_be_fitted_says_why(fit, text, reason):
    with pytest.raises(InputError, match=reason):
        fit(text)


HEADERS = ["t", "Time (ms)", "x", "y (cm)", "Run 2:Time(s)", "Run 2:v(m/s)", "a (g)", "x (m) Run #3", "", ":", "(s)"]
CELLS = st.sampled_from(["0", "1", "2", "-3.5", "1e-300", "9e14", "1e-20", "", "", "0,5", "x", "7"])


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.sampled_from(HEADERS) | st.text(max_size=5), min_size=1, max_size=4),
    st.lists(st.lists(CELLS, min_size=5, max_size=5), max_size=7),
    st.sampled_from([None, None, "x", "a"]),
)
@pytest.mark.filterwarnings("error")
def test_any_table_gives_finite_results_or_a_refusal(fit, headers, rows, column):
    lines = [["t", *headers], *(row[: len(headers) + 1] for row in rows)]
    try:
        found = fit("\n".join(";".join(line) for line in lines), column)
    except InputError as refusal:
        assert "motion.csv" in str(refusal)
    else:
        assert found and all(map(math.isfinite, found.values()))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Time,Position\nt,s\ns,m", "Time,Position\nt,s\ns,cm"),
        ("Time (s),Position (m)", "Time (ms),Position (m)"),
        ("Time (s),Position (m)", "Time (s),Velocity (m/s)"),
    ],
)
def test_a_run_below_another_is_never_read_in_the_first_ones_units(fit, first, second):
    above = table(first, lambda t: (t, x(t)))
    assert list(fit(above + above).values()) == approx([0.5, 0.5])
    with pytest.raises(InputError, match="changes from"):
        fit(above + table(second, lambda t: (t, x(t))))


def test_a_phyphox_archive_gives_its_table_or_a_clear_refusal(tmp_path):
    path = tmp_path / "Acceleration without g.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("Raw Data.csv", table('"Time (s)","Linear Acceleration y (m/s^2)"', lambda t: (t, t)))
        archive.writestr("meta/device.csv", '"property","value"')
    whole = path.read_bytes()
    assert read_motion(path).runs[0].values.mean() == approx(0.5)
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("Gyroscope.csv", "")
    with pytest.raises(InputError, match="several tables"):
        read_motion(path)
    for index in range(len(whole)):
        path.write_bytes(whole[:index] + bytes([whole[index] ^ 0x8D]) + whole[index + 1 :])
        with suppress(InputError):
            assert read_motion(path).runs[0].values.mean() == approx(0.5)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_zipped_table_may_have_any_encoding(tmp_path, encoding):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.csv", table("t (s),a (cm/s²)", lambda t: (t, 50)).encode(encoding))
    assert read_motion(path).runs[0].values.mean() == approx(0.5)


@pytest.mark.parametrize(("push", "warned"), [(lambda t: 0.5 if t < 2 else -0.5, True), (lambda t: 0.5, False)])
def test_the_mean_of_a_push_and_a_stop_comes_with_a_notice(fit, push, warned):
    noise = random.Random(1)
    fit(
        "Time (s),Acceleration (m/s^2)\n"
        + "".join(f"{n / 50},{push(n / 50) + noise.gauss(0, 0.1)}\n" for n in range(200))
    )
    assert any("steady" in notice for notice in fit.notices) == warned
