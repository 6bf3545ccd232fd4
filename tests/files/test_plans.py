import pytest

import crewcart
from crewcart import catalog
from crewcart.core.commands import Command, Cue
from crewcart.core.errors import InputError
from crewcart.files.plans import read_plan
from tests.files.workbooks import xlsx

HEADER = "time,player,control,value\n"


@pytest.fixture
def plan(file):
    return lambda content: read_plan(file(content), catalog.setup("delivery", {"crew": 2}))


def test_all_means_every_player(plan):
    assert plan(HEADER + "2,all,force,5") == [Cue(240, Command(seat, "force", 5)) for seat in (1, 2)]


def test_times_round_to_the_nearest_tick_and_rows_are_sorted(plan):
    cues = plan(HEADER + "1.005,1,force,3\n0.004,1,force,1\n1.004,1,force,2\n")
    assert [(cue.tick, cue.command.value) for cue in cues] == [(0, 1), (120, 2), (121, 3)]


def test_a_spreadsheets_plan_is_the_clean_one(plan):
    typed = "\ufeffMy plan, table 3;;;\r\n;;;\r\nValue (N);Time (s);Player;Control\r\n+2,5;0,0;All;Force\r\n"
    typed += "−5 ; 1,5;P2; FORCE\r\n;;;\r\nOff;3;Player 1;force\r\n"
    assert plan(typed) == plan(HEADER + "0,all,force,2.5\n1.5,2,force,-5\n3,1,force,0\n")


def test_a_row_of_units_is_not_a_command(plan):
    assert plan(HEADER + "ms,-,-,N\n500,1,force,5\n") == [Cue(60, Command(1, "force", 5))]


def test_a_workbooks_plan_is_the_clean_one(plan):
    rows = [
        HEADER.strip().split(","),
        [0, "all", "force", 2.5],
        ["0:01.5", 2, "force", -5],
        ["Total", None, None, -2.5],
    ]
    read = plan(xlsx({"Notes": [["Ours"]], "Plan": rows}))
    assert read == plan(HEADER + "0,all,force,2.5\n1.5,2,force,-5\n")
    assert all(part in " ".join(read.notices) for part in ("left out 'Notes'", "Left out row 4", "m:ss"))
    with pytest.raises(InputError, match="'A', 'B' could be the plan"):
        plan(xlsx({"A": rows, "B": rows}))


def test_an_empty_plan_is_refused(plan):
    with pytest.raises(InputError, match="the plan is empty"):
        plan(HEADER)


@pytest.mark.parametrize(
    ("rows", "warnings"),
    [
        ("0;1;force;5\n1,5;1;force;0\n", []),
        ("0;1;force;5\n1,225;1;force;0\n", ["given.csv: In row 3, time '1,225' is read as 1.225, not 1225."]),
        ("0;1;force;5\n9;1;force;0\n", ["The run ended at 2 s, so the plan's row 3 did not act."]),
    ],
)
def test_a_run_warns_of_a_doubtful_number_and_of_rows_after_its_end(file, rows, warnings):
    path = file(HEADER.replace(",", ";") + rows)
    assert crewcart.run("delivery", plan=path, seconds=2).warnings == warnings


def test_settings_that_clash_later_are_refused_before_the_run(file):
    rows = ["9,all,set:cg_to_front,3\n", "5,all,set:wheelbase,4\n"]
    assert len(read_plan(file(HEADER + "".join(rows)), catalog.setup("offroad"))) == 2
    with pytest.raises(InputError, match=r"given\.csv, row 2: cg_to_front"):
        read_plan(file(HEADER + rows[0]), catalog.setup("offroad"))


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("2,all,force,lots", "force cannot be 'lots': it takes a number from -10 to 10 N"),
        ("2,all,force,10.5", "from -10 to 10 N"),
        ("2,all,force,nan", "force cannot be 'nan'"),
        ("2,3,force,1", "there is no player 3: this run has 2"),
        ("2,0,force,1", "there is no player 0"),
        ("2,me,force,1", "1 to 4, or all"),
        ("2,1,thrust,1", "there is no control 'thrust': the controls are force"),
        ("-1,1,force,1", "0 to 7200 s"),
        ("7201,1,force,1", "0 to 7200 s"),
        ("inf,1,force,1", "must be finite"),
        ("NaN,1,force,1", "time cannot be 'NaN'"),
        ("2,1,force", "value is blank"),
        ("2,all,set:crew,3", "crew cannot change during a run"),
    ],
)
def test_a_bad_row_is_named(plan, row, message):
    with pytest.raises(InputError, match=rf"given\.csv, row 3: .*{message}"):
        plan(f"{HEADER}0,all,force,5\n{row}\n")
