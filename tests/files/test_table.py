import pytest

from crewcart.core.errors import InputError
from crewcart.files.export import table_csv
from crewcart.files.table import read_table

CLEAN = "Time (s),Position (m)\n0,-0.5\n0.5,1.25\n1,2\n"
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
    "a closing total": f"{CLEAN}Total,2.75\n",
    "comments": f"# made by a sensor\n{CLEAN}# end\n",
    "a separator hint": "sep=;\nTime (s);Position (m)\n0;-0,5\n0,5;1,25\n1;2\n",
    "wide digits": CLEAN.replace("1", "１"),
}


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
        ("title\n\nt,x\n0,1\n1,NaN\n", r"row 5: .*NaN and infinity are refused"),
        ("t,x\n0,1\n1,-inf\n", r"row 3: .*NaN and infinity are refused"),
        ("t,x\n0,1\n1,1e999\n", r"row 3: .*NaN and infinity are refused"),
        ("t\tx\n0\t1,250\n1\t2\n", r"row 2: .*could mean 1.25 or 1250"),
        ("t;x\n0,5;1.250\n1;2\n", r"row 2: .*could mean 1.25 or 1250"),
        ("t,x\n0,5,1,5\n1,0,2,5\n", r"row 2 has 4 cells under a header of 2: .*decimal commas"),
        ("t,x (px)\n0,1\n1,2\n", r"cannot be in 'px': it takes m, cm"),
        ("t,x,X\n0,1,2\n1,2,3\n", r"both 'x' and 'X'"),
        ("t,y\n0,1\n1,2\n", r"needs a column headed x; its columns are 't', 'y'"),
        ('t,x\n0,1\n1,2\n2,"3\n', r"row 4 opens a quote"),
        ("0,1\n1,2\n", "no table was found"),
        (" \n", "the file is empty"),
        (b"PK\x03\x04...", "workbook.*save the table in it as CSV"),
        (b"\x89PNG\r\n", "a picture"),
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
        ("t,x\n0,\n1,2\n2,3\n", [None, 2, 3]),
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
