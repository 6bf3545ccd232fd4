import codecs
import math
import re
import sys

import pytest

from crewcart import catalog
from crewcart.core.channels import Sample
from crewcart.core.errors import InputError
from crewcart.core.jobs import finish
from crewcart.core.run import play
from crewcart.files.export import encoding_samples, run_csv, table_csv


@pytest.fixture(scope="module")
def worked():
    setup = catalog.setup("delivery", {"crew": 2})
    return play(setup, setup.build().worked_plan())


def test_the_log_has_one_ascii_header_and_plain_numbers(worked):
    header, *rows = run_csv(worked).decode("ascii").splitlines()
    assert header.startswith("Time (s),Position (m),Velocity (m/s),Net force (N),Acceleration (m/s^2),")
    assert header.endswith(",Flag")
    assert len(rows) == 16 * 20 + 1
    assert rows[0].startswith("0,4,0,,,")
    assert rows[40].startswith("2,6,2,10,1,")
    cells = {cell for row in rows for cell in row.split(",")[:-1]}
    assert all(re.fullmatch(r"(-?\d+(\.\d{1,9})?)?", cell) for cell in cells)
    assert "-0" not in cells


def test_european_is_the_same_log_with_other_marks(worked):
    expected = run_csv(worked).replace(b",", b";").replace(b".", b",")
    assert run_csv(worked, "european") == codecs.BOM_UTF8 + expected


def test_a_rate_gives_the_whole_run_and_the_log_only_its_end():
    run = play(catalog.setup("delivery"), seconds=101)
    log, whole = run_csv(run).splitlines(), run_csv(run, rate=20).splitlines()
    assert (len(log), len(whole)) == (1 + 2000, 1 + 2021)
    assert whole[-2000:] == log[1:]


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1", " =1"])
def test_typed_text_is_never_a_formula(text):
    assert table_csv(["Group", "n"], [(text, -1)]) == f"Group,n\n'{text},-1\n".encode()


@pytest.mark.parametrize("dialect", ["plain", "european"])
@pytest.mark.parametrize("row", [0, 1, 1200])
def test_one_letter_beyond_ascii_anywhere_gives_excel_one_byte_order_mark(dialect, row):
    lines = ["Team"] * 1201
    lines[row] = "Équipe"
    written = table_csv(lines[:1], [[line] for line in lines[1:]], dialect)
    assert written == codecs.BOM_UTF8 + "\n".join([*lines, ""]).encode()


def test_an_unknown_dialect_is_refused():
    with pytest.raises(InputError, match="plain or european"):
        table_csv(["a"], [], "excel")


@pytest.mark.parametrize("dialect", ["plain", "european"])
def test_awkward_numbers_in_samples_are_written_as_in_any_table(worked, dialect):
    values = [None, math.nan, math.inf, -math.inf, -0.0, -4e-10, 5e-10, 1e-9, 100, True, 1e22, -1234567.123456789]
    channel = worked.channels[0]
    samples = [Sample(index / 20, (value,), "impact" * (index % 2)) for index, value in enumerate(values * 200)]
    written = finish(encoding_samples([channel], samples, samples[-1].time, dialect))
    rows = [(sample.time, *sample.values, sample.flag) for sample in samples]
    assert written == table_csv(["Time (s)", channel.header, "Flag"], rows, dialect)
    cells = [
        line.split(";")[1] for line in written.decode().replace(",", ";" if dialect == "plain" else ".").split()[3:15]
    ]
    assert cells == [*[""] * 4, "0", "0", *["0.000000001"] * 2, "100", "1", "1" + "0" * 22, "-1234567.123456789"]


@pytest.mark.parametrize("dialect", ["plain", "european"])
def test_the_browser_writes_the_same_bytes_without_pandas(worked, monkeypatch, dialect):
    numbers = (math.nan, math.inf, None, -1e-12, 1e15, 3, True, -2.5)
    awkward = [Sample(0.1 * index, numbers, flag) for index, flag in enumerate(("", "a, b; c", 'say "é"'))]
    rows = [["=1+1", None, 2.5], ["two\r\nlines", " é;, ", '"'], ["", 7, math.nan]]

    def exports():
        return [
            run_csv(worked, dialect),
            run_csv(worked, dialect, 120),
            finish(encoding_samples(worked.channels[: len(numbers)], awkward, 1.0, dialect)),
            finish(encoding_samples(worked.channels, [], 0.0, dialect)),
            table_csv(["a", "b;", "c,"], rows, dialect),
            table_csv(["alone"], [[None], ["x"]], dialect),
        ]

    with_pandas = exports()
    monkeypatch.setitem(sys.modules, "pandas", None)
    assert exports() == with_pandas
