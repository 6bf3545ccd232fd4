from pathlib import Path
from types import SimpleNamespace

import pytest

from crewcart.core.errors import InputError
from crewcart.files.export import table_csv
from crewcart.files.sheets import open_tables
from tests.files.workbooks import ods, xlsx, zipped

CLEAN = "Time (s),Position (m)\n0,-0.5\n0.5,1.25\n1,2\n"
ROWS = [["Time (s)", "Position (m)"], [0, -0.5], [0.5, 1.25], [1, 2]]
SAME_TABLE = {
    "clean": CLEAN,
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs and decimal commas": CLEAN.replace(",", "\t").replace(".", ","),
    "quoted decimal commas": 'Time (s),Position (m)\n0,"-0,5"\n"0,5","1,25"\n1,2\n',
    "exponents and the Unicode minus": "t\tx\n0,0E+00\t−5,0E−01\n5e-1\t1,25E+00\n1\t2\n",
    "UTF-8 with a BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 without a BOM": CLEAN.encode("utf-16-be"),
    "Windows-1252": f"Équipe µ\n{CLEAN}".encode("cp1252"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "titles and blank rows": f"Lab 3, table 2\nRate,20\n,\n\n{CLEAN}\n,\n".replace("\n0.5", "\n\n0.5"),
    "stray spaces": " Time (s) , Position (m) \n 0 , -0.5\n0.5 ,\u00a01.25 \n1, 2\n",
    "case and column order": "POSITION (M),notes,time (S)\n-0.5,start,0\n1.25,,0.5\n2,end,1\n",
    "other units": "time_ms,x [cm]\n0,-50\n500,125\n1000,200\n",
    "a row of units": "Time,Position\nms,cm\n0,-50\n500,125\n1000,200\n",
    "names, symbols and units": "Time\tPosition\nt\tx\ns\tcm\n0\t-50\n0.5\t125\n1\t200\n",
    "units in cells": "Time,Position\n0 s,-50 cm\n0.5,1.25\n1,2 m\n",
    "a repeated header": CLEAN.replace("1,2", "Time (s),Position (m)\n1,2"),
    "spaces": "Time (s)   Position (m)\n0   -0.5\n0.5   1.25\n1   2\n",
    "single spaces and decimal commas": "Time (s) Position (m)\n0 -0,5\n0,5 1,25\n1 2\n",
    "units without brackets": "Time ms,Position cm\n0,-50\n500,125\n1000,200\n",
    "symbols after the names": "Time t (s),Position s in m\n0,-0.5\n0.5,1.25\n1,2\n",
    "Markdown": "| Time (s) | Position (m) |\n|---|---|\n| 0 | -0.5 |\n| 0.5 | 1.25 |\n| 1 | 2 |\n",
    "from left to right": "Time (s),0,0.5,1\nPosition (m),-0.5,1.25,2\n",
    "labels on every line": "".join(f"Time: {1000 * t} ms Position: {100 * x} cm\n" for t, x in ROWS[1:]),
    "a workbook": xlsx({"Sheet1": ROWS}),
    "a workbook with a title, and numbers as text": xlsx(
        {"Lab": [["My cart"], [], *([None, *map(str, r)] for r in ROWS)]}
    ),
    "a workbook with unsplit text": xlsx({"Sheet1": [[line] for line in CLEAN.splitlines()]}),
    "an archive from an old Windows": zipped({"lab\\cart.csv": CLEAN, "lab\\meta\\device.csv": "a,b"}),
    "an OpenDocument workbook": ods({"Sheet1": ROWS}),
    "an old Excel workbook": (Path(__file__).parent / "fixtures/motion.xls").read_bytes(),
    "comments": f"# made by a sensor\n{CLEAN}# end\n",
    "a separator hint": "sep=;\nTime (s);Position (m)\n0;-0,5\n0,5;1,25\n1;2\n",
    "wide digits": CLEAN.replace("1", "１"),
}


def read_table(path, expected=()):
    (sheet,) = open_tables(path, expected).sheets
    (table,) = sheet.tables
    return table


def numbers(table, column, unit=""):
    return [table.number(row, column, unit) for row in table.rows]


@pytest.mark.parametrize("content", SAME_TABLE.values(), ids=SAME_TABLE)
def test_every_spelling_gives_the_same_numbers(file, content):
    table = read_table(file(content), ("time", "position"))
    assert numbers(table, table.require("time", "t"), "s") == pytest.approx([0, 0.5, 1])
    assert numbers(table, table.require("position", "x"), "m") == pytest.approx([-0.5, 1.25, 2])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("t,x\n0,1\n1,lots\n", r"row 3: x cannot be 'lots': it takes a number"),
        ("title\n\nt,x\n0,1\n1,-inf\n", r"row 5: .*must be finite"),
        ("t,x\n0,1\n1,1e999\n", r"row 3: .*must be finite"),
        ("t\tx\n0\t1,250\n1\t2\n", r"row 2: .*could mean 1.25 or 1250"),
        ("t;x\n0,5;1.250\n1;2\n", r"row 2: .*could mean 1.25 or 1250"),
        ("t (s),x\n0,5,1,5\n1,0,2,5\n", r"row 2 has 4 cells under a header of 2: .*decimal commas"),
        ("t,x (px)\n0,1\n1,2\n", r"cannot be in 'px': it takes m, cm"),
        ("t,x,X\n0,1,2\n1,2,3\n", r"both 'x' and 'X'"),
        ("t,y\n0,1\n1,2\n", r"needs a column headed x; its columns are 't', 'y'"),
        ('t,x\n0,1\n1,2\n2,"3\n', r"row 4 opens a quote"),
        ("0,1\n1,2\n", "no header row"),
        ("Dear class,\nhello\n", "no table was found"),
        ("<Document><DataSet><DataColumn>", "Logger Pro, choose File > Export As"),
        (" \n", "the file is empty"),
        (b"PK\x03\x04...", "damaged, cut short"),
        (b"\x89PNG\r\n\x1a\n", "image/png"),
        (CLEAN.encode("utf-16")[:-1], "cut short"),
        ('format = 1\nsimulation = "cart"\n', "this is a level file"),
    ],
)
def test_a_fault_is_named_with_its_file(file, content, message):
    with pytest.raises(InputError, match=rf"given\.csv.*{message}"):
        table = read_table(file(content))
        numbers(table, table.require("x"), "m")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("t\tx\n0\t1,250\n1\t0,5\n", [1.25, 0.5]),
        ("t\tx\n0,5\t1,250\n1\t2\n", [1.25, 2]),
        ("t;x\n0;1.234,5\n1;1 000\n", [1234.5, 1000]),
        ("t,x\n0,\n1,2\n2,NaN\n3,-\n4,#N/A\n", [None, 2, None, None, None]),
        (xlsx({"Sheet1": [["t", "x"], [0, 1.225], ["0,5", 900]]}), [1.225, 900]),
    ],
)
def test_the_rest_of_the_table_settles_a_doubtful_number(file, content, expected):
    table = read_table(file(content))
    assert numbers(table, table.require("x")) == expected


@pytest.mark.parametrize("dialect", ["plain", "european"])
def test_an_export_reads_back(file, dialect):
    rows = [("=SUM(A1)", 1.25), ('Équipe "B"; a, b', -1234.567), ("two\nlines", 1e-9)]
    table = read_table(file(table_csv(["Group", "Mass (kg)"], rows, dialect)))
    group, mass = table.columns
    assert [(table.text(row, group), table.number(row, mass)) for row in table.rows] == rows


@pytest.mark.parametrize(("page", "name"), [("cp1251", "Красные"), ("cp1250", "Łucja"), ("cp1252", "Niño")])
def test_windows_reads_its_own_code_page_and_still_reads_utf_8(file, monkeypatch, page, name):
    monkeypatch.setattr("crewcart.files.reading.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("locale.getencoding", lambda: page)
    for encoding in (page, "utf-8"):
        table = read_table(file(f"Group;Mass (kg)\n{name};8\n{name};4\n".encode(encoding)))
        assert table.rows[0].cells == (name, "8")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (xlsx({"Sheet1": ROWS}, '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'), "too wide"),
        (xlsx({"Sheet1": ROWS}, '<row r="1048576"><c><v>1</v></c></row>'), "too long"),
        (xlsx({"Sheet1": ROWS}, '<row r="150000"><c r="ALL150000"><v>1</v></c></row>'), "4,000,000 cells"),
        (xlsx({str(n): ROWS for n in range(9)}, '<row r="50000"><c r="Z50000"><v>1</v></c></row>'), "4,000,000 cells"),
        (xlsx({"Sheet1": ROWS}, " " * 20_000_000), "20 MB, unpacked"),
        (xlsx({"Sheet1": [["long " * 6000]] * 1000}), "20 MB, unpacked"),
        (ods({"Sheet1": ROWS}, repeated=(1_000_000, 900)), "too long"),
        (ods({"Sheet1": ROWS}, repeated=(100_000, 900)), "4,000,000 cells"),
        (xlsx({"Sheet1": ROWS}, "<row>"), "damaged"),
        (SAME_TABLE["an old Excel workbook"][:1500], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_workbook_past_the_limits_is_refused_before_it_is_opened(file, monkeypatch, content, message):
    monkeypatch.setattr("python_calamine.CalamineWorkbook", None)  # opening it would fail in other words
    with pytest.raises(InputError, match=message):
        open_tables(file(content, "given.xlsx"))


def test_formatted_empty_cells_far_away_do_no_harm(file):
    table = read_table(file(xlsx({"Sheet1": ROWS}, '<row r="1048576"><c r="XFD1048576" s="0"/></row>')))
    assert len(table.rows) == 3


def test_units_in_capitals_are_read_unless_case_could_confuse_them(tmp_path):
    (path := tmp_path / "a.csv").write_text("SLOPE (DEG),WORK (J),RATE (N/S),P (KG*M/S),FORCE (MN)\n12,3,4,5,6\n")
    table = read_table(path)
    (row,), (*read, force) = table.rows, table.columns
    units = ("deg", "J", "N/s", "kg*m/s")
    assert [table.number(row, column, unit) for column, unit in zip(read, units, strict=True)] == [12, 3, 4, 5]
    with pytest.raises(InputError, match="cannot be in 'MN'"):
        table.number(row, force, "N")
