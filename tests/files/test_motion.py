import math
import zipfile
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pytest import approx

from crewcart.bench.measurements import measure_all
from crewcart.core.errors import InputError
from crewcart.files.motion import read_motion
from crewcart.files.motion_choices import Choices, QuestionError
from tests.files.workbooks import xlsx, zipped

TIMES = [step / 20 for step in range(21)]


def x(t, a=0.5):
    return 0.2 + 0.1 * t + a * t * t / 2


def table(header, cells, separator=","):
    return header + "\n" + "".join(separator.join(map(str, cells(t))) + "\n" for t in TIMES)


@pytest.fixture
def fit(tmp_path):
    def fit(text, column=None, **choices):
        (path := tmp_path / "motion.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        found, fit.notices = measure_all(read_motion(path, Choices(column=column, **choices)), None, None)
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
    "accuracy is no acceleration": (
        table(
            "Time (s),Height (m),Velocity (m/s),Horizontal Accuracy (m),Acceleration error",
            lambda t: (t, t, t, t * t, t),
        ),
        {"Run 1": 1},
    ),
    **{
        header: (table(f"Time,{header},Distance", lambda t: (t, t * t, x(t))), {"Run 1": 0.5})
        for header in ("Time squared", "t^2", "t²", "Time (s²)", "Time (s) squared", "t2 (s2)")
    },
    "a time step is no time": (table("Time (s),Time interval (s),x (m)", lambda t: (t, 0.05, x(t))), {"Run 1": 0.5}),
    "one time in two units": (table("Time (s),Time (ms),x (m)", lambda t: (t, 1000 * t, x(t))), {"Run 1": 0.5}),
    "each time after its distance": (
        table("Distance (m),Time (s),Distance (m),Time (s)", lambda t: (x(t), t, x(2 * t, 3), 2 * t)),
        {"Run 1": 0.5, "Run 2": 3},
    ),
    "an Arduino's names": (table("millis,distanceCm", lambda t: (1000 * t, 100 * x(t))), {"Run 1": 0.5}),
    "the serial monitor's stamps": (
        table("10:00:00.000 -> time_ms,dist_mm", lambda t: (f"10:00:09.123 -> {1000 * t}", 1000 * x(t))),
        {"Run 1": 0.5},
    ),
    "a stopwatch": (
        table("Time,x (m)", lambda t: (f"0:{59.5 + t}" if t < 0.5 else f"1:{t - 0.5:05.2f}", x(t))),
        {"Run 1": 0.5},
    ),
    "Physics Toolbox's clock": (
        table("time,Speed (m/s)", lambda t: (f"14:03:{7 + int(t):02}:{round(t % 1 * 1000):03}", 2 * t)),
        {"Run 1": 2},
    ),
    "a date and a time": (table("Timestamp,v (m/s)", lambda t: (f"2024-03-01T10:00:{t:06.3f}Z", t)), {"Run 1": 1}),
    "elapsed time beside a clock": (
        table("Time,Elapsed,v (m/s)", lambda t: (f"10:00:0{int(t)}", t, 3 * t)),
        {"Run 1": 3},
    ),
    "milliseconds since 1970": (table("timestamp,v (m/s)", lambda t: (1_700_000_000_000 + 1000 * t, t)), {"Run 1": 1}),
    "trials by turns": (
        "Trial,t (s),x (m)\n" + "".join(f"{n},{t},{x(t, n)}\n" for t in TIMES for n in (1, 2)),
        {"Trial 1": 1, "Trial 2": 2},
    ),
    "trials in merged cells": (
        "Cart,t (s),x (m)\n"
        + "".join(f"{'' if t else n},{t},{x(t, len(n))}\n" for n in ("Red", "Blue") for t in TIMES),
        {"Red": 3, "Blue": 4},
    ),
    "precision in the headers": (table("Time (s) ±0.01,Position (±0.1 cm)", lambda t: (t, 100 * x(t))), {"Run 1": 0.5}),
    "a stamp beside one labeled value": (
        table("", lambda t: [f"10:15:{3 + t:06.3f} -> Distance: {100 * x(t):.4f} cm"]),
        {"Run 1": 0.5},
    ),
    "a summary with no label": (
        table("t (s),x (m)", lambda t: (t, x(t))) + f"0.5,{sum(map(x, TIMES)) / 21:.3f}\nSlope,0.35\n",
        {"Run 1": 0.5},
    ),
    "a unit in the title": (
        table("All distances in cm\nt (s),Distance", lambda t: (t, 100 * x(t))),
        {"All distances in cm": 0.5},
    ),
    "plural symbols": (table("Time secs,Distance cms", lambda t: (t, 100 * x(t))), {"Run 1": 0.5}),
    "tenths of a second": (table("Time (1/10 s),x (m)", lambda t: (10 * t, x(t))), {"Run 1": 0.5}),
    "even time steps": (table("Time interval (s),x (m)", lambda t: (0.05, x(t))), {"Run 1": 0.5}),
    "a total beside its steps": (
        table("t (s),Distance between dots (m),Distance (m)", lambda t: (t, t, x(t))),
        {"Run 1": 0.5},
    ),
    "whole numbers past 999": (
        table(
            "t (ms);v (mm/s)", lambda t: (f"{round(n):,}".replace(",", ".") for n in (2000 * t, 500 + 1000 * t)), ";"
        ),
        {"Run 1": 0.5},
    ),
    "Max's readings": (table("Name,t (s),x (m)", lambda t: ("Max", t, x(t))), {"Run 1": 0.5}),
    "a trial for each reading": (table("Trial,t (s),x (m)", lambda t: (round(20 * t), t, x(t))), {"Run 1": 0.5}),
    "a workbook with notes": (
        xlsx({"Notes": [["We pushed it"]], "Data": [["t (s)", "x (m)"], *([t, x(t)] for t in TIMES)]}),
        {"Run 1": 0.5},
    ),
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
    text = table(
        "Time (s),Linear Acceleration x (m/s^2),Linear Acceleration y (m/s^2)", lambda t: (t, t, 0.99 + t / 50)
    )
    with pytest.raises(QuestionError) as question:
        fit(text)
    assert question.value.answers == ["Linear Acceleration x", "Linear Acceleration y"]
    assert fit(text, "linear acceleration Y") == approx({"Run 1": 1})


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (table("t (s),x (px)", lambda t: (t, x(t))), "cannot be in 'px'"),
        (table("Frame,x (m)", lambda t: (t, x(t))), "counts frames.*--time-unit"),
        (table("Count,x (m)", lambda t: (t, x(t))), "headed as a time.*--time-column"),
        (table("t (s),Speed (cms)", lambda t: (t, t)), "cannot be in 'cm'"),
        (table("Lap time (s),x (m)", lambda t: (0.05, "" if t == 0.1 else t)), "row 4.*cannot be added up"),
        (table("t (s),Force (N)", lambda t: (t, t)), "headed as a position.*--column"),
        (table("t (s),x (m)", lambda t: (t, 3)), "never change"),
        (table("t (s),x (m)", lambda t: (t, "lots" if t == 0.1 else t)), "row 4: x cannot be 'lots'"),
        (table("t (s),x (m)", lambda t: (t, "inf" if t == 0.1 else t)), "must be finite"),
        (table("t (s),x (m)", lambda t: (t, t * 1e200)), "too large"),
        (table("t (s),x (m),x (m)", lambda t: (t, t, t)), "same header.*number"),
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
        assert found and all(each is None or math.isfinite(each) for each in found.values())


@pytest.mark.parametrize(
    ("first", "second", "cells"),
    [
        ("Time,Position\nt,s\ns,m", "Time,Position\nt,s\ns,cm", lambda t: (t, 100 * x(t, 2))),
        ("Time (s),Position (m)", "Position (m),Time (ms)", lambda t: (x(t, 2), 1000 * t)),
        ("Time (s),Position (m)", "Time (s),Velocity (m/s)", lambda t: (t, 2 * t)),
    ],
)
def test_a_run_below_another_is_read_by_its_own_header(fit, first, second, cells):
    above = table(first, lambda t: (t, x(t)))
    assert list(fit(above + above).values()) == approx([0.5, 0.5])
    assert list(fit(above + table(second, cells)).values()) == approx([0.5, 2])


def test_a_phyphox_archive_gives_its_table_or_a_clear_refusal(tmp_path):
    path = tmp_path / "Acceleration without g.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("Raw Data.csv", table('"Time (s)","Linear Acceleration y (m/s^2)"', lambda t: (t, t)))
        archive.writestr("meta/device.csv", '"property","value"')
    whole = path.read_bytes()
    assert read_motion(path).runs[0].values.mean() == approx(0.5)
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("Gyroscope.csv", "Time (s),Gyroscope x (rad/s)")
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


SENSORS = {
    "Location.csv": table("Time (s),Velocity (m/s)", lambda t: (t, 2 * t)),
    "Pressure.csv": table("Time (s),Pressure (hPa)", lambda t: (t, t)),
}
QUESTIONS = {
    "repeated timings": (
        table("x (m),Time 1 (s),Time 2 (s),Mean time (s)", lambda t: (x(t), 1.1 * t, 0.9 * t, t)),
        ("time_column", "Time 1", "Mean time"),
        {"time_column": "mean time"},
    ),
    "repeats beside a plain time": (
        table("x (m),Time (s),Repeat 1 (s),Mean (s)", lambda t: (x(t), 1.1 * t, 0.9 * t, t)),
        ("time_column", "Time", "Repeat 1", "Mean"),
        {"time_column": "Mean"},
    ),
    "numbered tries under one merged header": (
        table(",Time (s),,\nx (m),1,2,Mean", lambda t: (x(t), 1.1 * t, 0.9 * t, t)),
        ("time_column", "Time (s) 1", "Time (s) Mean"),
        {"time_column": "Time (s) Mean"},
    ),
    "average speeds": (
        table("t (s),Average speed (m/s)", lambda t: (t + 1, (t + 1) / 4)),
        ("values", "average-from-start", "instant"),
        {"values": "average-from-start"},
    ),
    "average speeds between gates": (
        "t (s),Mean velocity (m/s)\n2,0.5\n3,1.25\n3.5,1.625\n3.8,1.825\n",
        ("values", "average-per-row", "instant"),
        {"values": "average-per-row"},
    ),
    "a ticker tape": (
        table("t (s),Distance between dots (m)", lambda t: (t, x(t) - x(t - 0.05))),
        ("values", "differences", "instant"),
        {"values": "differences"},
    ),
    "lap times": (
        table("x (m),Time interval (s)", lambda t: (t + 0.05, 2 * ((t + 0.05) ** 0.5 - t**0.5))),
        ("times", "differences", "elapsed"),
        {"times": "differences"},
    ),
    "a title that may be about something else": (
        table("Ramp marked in cm\nt (s),Distance", lambda t: (t, x(t))),
        ("unit", "cm", "m"),
        {"unit": "m"},
    ),
    "half a second in milliseconds": (
        table("time,x (m)", lambda t: (round(400 * t), x(0.4 * t))),
        ("time_unit", "s", "ms"),
        {"time_unit": "ms"},
    ),
    "frames": (table("Frame,x (m)", lambda t: (round(60 * t), x(t))), ("time_unit", "60 fps"), {"time_unit": "60 fps"}),
    "seconds and frames": (
        table("Time (s:frames),x (m)", lambda t: ("{}:{:02}".format(*divmod(round(120 * t), 60)), x(2 * t))),
        ("time_unit", "30 fps", "60 fps"),
        {"time_unit": "60fps"},
    ),
    "a unit or a precision": (
        table("Time (0.01 s),x (m)", lambda t: (100 * t, x(t))),
        ("time_unit", "1/100 s", "s"),
        {"time_unit": "1/100 s"},
    ),
    "bare axes": (
        table("t,x,y,z", lambda t: (t, 0.5 + t / 1000, 0, 0)),
        ("unit", "m", "m/s^2"),
        {"unit": "m/s^2"},
    ),
    "a micro:bit": (
        table("sep=\t\ntime (source1)\tx", lambda t: (t, 500 / 9.80665 + 1e-3 * t), "\t"),
        ("unit", "m", "mg"),
        {"unit": "mg"},
    ),
    "tries under one merged header": (
        table("x (m),Time (s),,\n,Try 1,Try 2,Mean", lambda t: (x(t), 1.1 * t, 0.9 * t, t)),
        ("time_column", "Time (s) Try 1", "Time (s) Try 2"),
        {"time_column": "4"},
    ),
    "whole thousandths of g": (table("t (s),accel.x", lambda t: (t, 51)), ("unit", "m/s^2", "mg"), {"unit": "mg"}),
    "a level sensor that reads 1": (
        table("t (s),ax,ay,az", lambda t: (t, 0.051 + t / 1e5, 0, 1)),
        ("unit", "m/s^2", "g"),
        {"unit": "g"},
    ),
    "a greeting for a header": (
        table("Sensor ready, starting", lambda t: (t, x(t), 1)),
        ("time_column", "Column 1", "Column 3"),
        {"time_column": "1", "column": "2", "unit": "m"},
    ),
    "large whole times": (
        table("time,x (m)", lambda t: (round(5000 + 1000 * t), x(t))),
        ("time_unit", "s", "ms"),
        {"time_unit": "ms"},
    ),
    **{
        f"no header, with {separator!r}": (
            table("starting", lambda t: (round(1000 * t), f"{100 * x(t):.4f}"), separator),
            ("time_column", "Column 1", "Column 2"),
            {"time_column": "1", "time_unit": "ms", "column": "2", "unit": "cm"},
        )
        for separator in (",", ", ", " ", "\t", ";")
    },
    "unknown names": (
        table("Frame,Aika,Paikka", lambda t: (1, t, x(t))),
        ("time_column", "Aika", "Paikka"),
        {"time_column": "Aika", "column": "Paikka", "unit": "m"},
    ),
    "two sheets": (
        xlsx({name: [["t (s)", "x (m)"], *([t, x(t, a)] for t in TIMES)] for name, a in (("Up", 2), ("Down", 0.5))}),
        ("table", "Up", "Down"),
        {"table": "down"},
    ),
}


@pytest.mark.parametrize("case", QUESTIONS)
def test_two_readings_are_both_named_and_the_user_can_settle_it(fit, case):
    text, (topic, *answers), choices = QUESTIONS[case]
    with pytest.raises(QuestionError) as asked:
        fit(text)
    assert asked.value.topic == topic and set(answers) <= set(asked.value.answers)
    assert f"--{topic.replace('_', '-')}" in str(asked.value)
    assert list(fit(text, **choices).values()) == approx([0.5], abs=2e-3)


@pytest.mark.parametrize("choices", [{"table": "location"}, {"table": "1"}, {"column": "Velocity"}])
def test_an_archive_offers_its_tables_and_says_which_it_left_out(fit, choices):
    with pytest.raises(QuestionError, match=r"Location\.csv.*Pressure\.csv"):
        fit(zipped(SENSORS))
    assert fit(zipped(SENSORS), **choices) == approx({"Run 1": 2})
    assert fit.notices == ["Read 'Location.csv', and left out 'Pressure.csv'."]


STEADY = table("Time (s),Velocity (m/s),Note", lambda t: (t, 2 * t, ""))


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        (STEADY + "1.1,NaN\n1.2,-\n1.3,\nNaN,NaN\n", "left out 4 missing readings: rows 23, 24, 25, 26"),
        (STEADY + "Average,1\nMax,2\nAverage speed,1\n", "Left out rows 23, 24, 25"),
        (STEADY + "then it hit the wall\n", "row 23, which is text"),
        (STEADY + "0,9\n", "starts over at row 23"),
        (STEADY + "0.525,1.05\n", "rows were sorted"),
        (STEADY.replace("0.7,1.4", "0.007,1.4"), "left out row 16, whose time"),
        ("0,7\n1,9\n" + STEADY, "numbers above the header, in rows 1, 2"),
        (STEADY + "10.5,21\n", "row 23: it is the sum"),
    ],
    ids=["gaps", "summaries", "a note", "a restart", "a late addition", "a garbled time", "numbers above", "a sum"],
)
def test_whatever_is_left_out_or_moved_is_told_and_spoils_nothing(fit, text, notice):
    assert list(fit(text).values()) == approx([2])
    assert notice in " ".join(fit.notices)


@pytest.mark.parametrize(
    ("header", "up", "told"),
    [
        ("t (s),Acceleration x (m/s^2),Acceleration y (m/s^2),Acceleration z (m/s^2)", 9.8, True),
        ("t (s),gFx,gFy,gFz", 1, True),
        ("t (s),ax (m/s^2),ay (m/s^2),az (m/s^2)", 0.1, False),
    ],
)
def test_an_accelerometer_that_feels_gravity_is_pointed_out(fit, header, up, told):
    text = table(header, lambda t: (t, 0.001, up / 10, up))
    for column, words in (("4", "includes gravity"), ("3", "tilted")):
        fit(text, column)
        assert any(words in notice for notice in fit.notices) == told
    fit(text, "2")
    assert not fit.notices


def test_an_average_of_repeated_timings_is_taken_and_told(fit):
    assert fit(table("x (m),Trial 1 (s),Trial 2 (s),Average (s)", lambda t: (x(t), 1.1 * t, 0.9 * t, t))) == approx(
        {"Run 1": 0.5}
    )
    assert fit.notices == ["Took the times from 'Average (s)', and left out 'Trial 1 (s)', 'Trial 2 (s)'."]
