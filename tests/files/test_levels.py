import re
from pathlib import Path

import msgspec
import pytest

import crewcart
from crewcart import catalog
from crewcart.core.errors import InputError
from crewcart.files.levels import encode_level, read_level

FIXTURE = Path(__file__).parent / "fixtures/level-1.toml"
TEXT = FIXTURE.read_text()


def test_format_1_still_plays():
    result = crewcart.run(FIXTURE, plan="worked")
    assert (result.level, result.outcome, result.time, result.settings["crew"]) == ("short-haul", "delivered", 5, 2)


@pytest.mark.parametrize("name", catalog.levels())
def test_a_written_level_reads_back(file, name):
    level = msgspec.structs.replace(catalog.levels()[name], title='"Équipe" \\ \x7f\n# 🚚')
    assert read_level(file(encode_level(level), "level.toml")) == level


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TEXT[: TEXT.index("x = 8") + 3], "cut short"),
        (TEXT.replace("format = 1", "format = 2"), "newer version of Crewcart"),
        (TEXT.replace("format = 1", ""), "no `format` field"),
        (TEXT.replace('"Short haul"', "“Short haul”"), "line 3, .*straight quotes"),
        (TEXT.replace("title", "titel"), "there is no field `titel`"),
        (
            f'section = "bonus"\n{TEXT}',
            "section: it cannot be 'bonus': it takes one of mission, freight, shift, campaign",
        ),
        (TEXT.replace("crew = 2", "crew =\u00a02"), "line 7 holds a no-break space"),
        (TEXT.replace("Short haul", ""), "title: it takes text with a length of at least 1"),
        (TEXT.replace("x = 8", "x = nan"), r"layout.docks\[0\].x cannot be nan"),
        (TEXT.replace("x = 8", "x = -inf"), "must be finite"),
        (TEXT.replace("x = 8", f"x = {'9' * 5000}"), "too many digits"),
        (TEXT.replace("x = 8", "x = 2020-01-01"), "write a number"),
        (TEXT.replace("crew = 2", "crew = 5"), "crew cannot be '5'"),
        (TEXT.replace('"cart"', '"os.system"'), "there is no simulation"),
        (f"seconds = 7201\n{TEXT}", "seconds: .*7200"),
        ("time,player,control,value\n0,all,force,5\n", "this is a table, not a level file"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_fault_is_named_with_its_file(file, content, message):
    with pytest.raises(InputError, match=rf"mine\.toml: .*{message}"):
        catalog.setup(file(content, "mine.toml"))


def test_nesting_stops_at_32(file):
    def nested(depth):  # the file and its layout are the first two levels
        return file(f"{TEXT}deep = {'[' * (depth - 2)}{']' * (depth - 2)}\n", "level.toml")

    assert "deep" in read_level(nested(32)).layout
    with pytest.raises(InputError, match="limit is 32"):
        read_level(nested(33))


@pytest.mark.parametrize("name", catalog.levels())
def test_names_take_any_letter_case(file, name):
    level = catalog.levels()[name]
    text = encode_level(level).decode()
    loud = re.sub(r"\b[a-z_0-9]+ = |^\[[a-z_.]+\]$", lambda match: match[0].upper(), text, flags=re.MULTILINE)
    names = "SIMULATION|MODE|SECTION|BACKDROP|KIND|UNTIL|SURFACE|DRIVES?|COURSE|OPTIONS"
    loud = re.sub(rf'\b({names}) = ("\w+"|\["[\w", ]+\])', lambda match: match[0].upper(), loud)
    ours, theirs = catalog.setup(file(loud, "loud.toml")), catalog.setup(name)
    assert (dict(ours.settings), ours.build().state) == (dict(theirs.settings), theirs.build().state)


def test_one_name_in_two_letter_cases_is_refused(file):
    with pytest.raises(InputError, match="'crew' is given twice"):
        read_level(file(TEXT.replace("crew = 2", "crew = 2\nCrew = 3"), "level.toml"))
