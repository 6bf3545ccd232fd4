"""What programs read is the same in every language, and what people read all comes from the catalog."""

import re
from functools import cache
from pathlib import Path

import pytest
from babel.messages import Catalog

from crewcart.files.places import languages_folder
from tests.languages.catalogs import compiled, extracted
from tests.languages.pseudo import PSEUDO, _Catalog, escapes

MOTION = "t,x\n0,0\n0.5,0.25\n1,1\n1.5,2.25\n2,4\n0,0\n0.5,0.5\n1,2\n1.5,4.5\n2,8\n"
LEVELS = ["delivery", "lab", "collision-lab"]
MESSAGES = {"warnings", "notices", "accepted"}


@cache
def pseudo_catalog():
    pseudo, catalog = _Catalog(), Catalog(locale="en")
    for message in list(extracted())[1:]:
        if message.pluralizable:
            text = tuple(pseudo.pgettext(message.context, form) for form in message.id)
        else:
            text = pseudo.pgettext(message.context, message.id)
        catalog.add(message.id, text, context=message.context)
    return compiled(catalog)


@pytest.fixture(autouse=True)
def installed(cli):
    languages_folder().mkdir(parents=True)
    (languages_folder() / f"{PSEUDO}.mo").write_bytes(pseudo_catalog())
    Path("motion.csv").write_text(MOTION)


def without_messages(data):
    if isinstance(data, dict):
        return {key: without_messages(value) for key, value in data.items() if key not in MESSAGES}
    return list(map(without_messages, data)) if isinstance(data, list) else data


def a_level_of_each_simulation():
    from crewcart import catalog

    return list({(level.simulation, level.mode): name for name, level in catalog.levels().items()}.values())


def for_programs(cli, language, command):
    finished = cli(*command.split(), "--json", "--lang", language)
    assert finished.status == 0, finished.err
    return without_messages(finished.json), {path.name: path.read_bytes() for path in Path().glob("out.*")}


@pytest.mark.parametrize(
    "command",
    [
        *(f"run {level} --seconds 0.25 --csv out.csv --save out.json" for level in a_level_of_each_simulation()),
        *(f"list {level}" for level in a_level_of_each_simulation()),
        "list",
        "check cart",
        "fit motion.csv --csv out.csv",
        "sweep lab --vary force=1.5,3,4.5 --set noise=0.01 --csv out.csv",
        "sweep delivery --vary cargo=standard,heavy --plan worked --seconds 0.5 --csv out.csv",
    ],
)
def test_programs_read_the_same_in_any_language(cli, command):
    assert for_programs(cli, PSEUDO, command) == for_programs(cli, "en", command)


def test_a_recording_replays_in_another_language(cli):
    cli("run", "delivery", "--plan", "worked", "--seconds", "1", "--save", "run.json", "--lang", PSEUDO)
    command = "replay run.json --csv out.csv --save out.json"
    assert for_programs(cli, PSEUDO, command) == for_programs(cli, "en", command)


@pytest.mark.parametrize("command", ["", "check", "fit", "list", "play", "replay", "run", "sweep"])
def test_help_is_translated(cli, command):
    text = cli(*command.split(), "--help", "--lang", PSEUDO).out
    text = re.sub(r"(?m)^  crewcart .*|\{.*?\}|FILE\S*|KEY=\S*|NAME|CODE|UNIT|KIND|WxH", "", text)  # what is typed
    names = "check fit lesson list mark matched merge play replay run sweep cart freight offroad ugv ride drive"
    assert "úšááğéé" in text
    assert set(escapes(text)) <= {*names.split(), "instant", "differences", "average"}


@pytest.mark.parametrize(
    "command",
    [
        *(f"run {level} --seconds 0.5" for level in LEVELS),
        *(f"list {level}" for level in LEVELS),
        "check cart",
        "fit motion.csv",
        "sweep lab --vary force=1.5,3,3",
        "run",
        "run lab --nonsense",
        "run lab --idle x",
        "run lab --dialect x",
        "run lab --seconds",
        "run lab --csv nowhere/out.csv",
        "run motion.csv",
        "fit motion.csv --column 9",
    ],
)
def test_people_read_no_english(cli, command):
    """Only the names that programs read are left: of levels, settings, channels, metrics and events."""
    finished = cli(*command.split(), "--lang", PSEUDO)
    text = re.sub(r"\w+=\S+|'[^']*'", "", finished.out + finished.err)
    level = next((word for word in command.split() if word in LEVELS), "lab")
    known = cli("list", level, "--json").json
    result = cli("run", level, "--seconds", "0.5", "--json").json
    names = [*command.split(), "cart left right down grip", *result["metrics"], *(e["kind"] for e in result["events"])]
    for part in (*known["settings"], *known["controls"], *known["channels"]):
        names += [part["key"], part["unit"], *part.get("choices", ())]
        names += [str(part.get(limit)) for limit in ("default", "low", "high")]
    names += ["0.6 2.5"]  # in the names of checks, where translators write their own mark
    names += ["plain european"]  # choices, which some Pythons do not quote
    assert text.strip()
    assert set(escapes(text)) <= set(escapes(" ".join(names)))
