"""Damaged copies of good files: each is either used or refused with one message.

For a longer hunt: CREWCART_FUZZ=5000 pytest tests/cli/test_fuzz.py
"""

import os
import random
import re
from pathlib import Path

import pytest

from crewcart import catalog
from crewcart.files.levels import encode_level
from crewcart.files.preferences import load_preferences

ROUNDS = int(os.environ.get("CREWCART_FUZZ", "120"))
FIXTURES = Path(__file__).parents[1] / "files/fixtures"
NUMBERS = b'0 -0.0 -1 0.5 3 1e-320 1e-9 1e9 1e308 -1e308 1e999 nan inf 99999999999999999999 true "1" [] {}'.split()
PIECES = [*NUMBERS, *(bytes([byte]) for byte in b"\0\t\n\r \"#',.;=[\\]{}\xff"), "−²\ufeff\u2028".encode(), b"\\ud800"]


def damaged(data, chance):
    for _ in range(chance.choice([1, 1, 2, 4])):
        at, lines = chance.randint(0, len(data)), data.splitlines(keepends=True) or [b""]
        numbers = list(re.finditer(rb"(?<![\w.])-?\d+(\.\d+)?", data))
        match chance.randrange(9):
            case 0:
                data = data[:at] + chance.choice(PIECES) + data[at + chance.randrange(3) :]
            case 1:
                data = data[:at] + data[at + chance.choice([1, 10, len(data)]) :]
            case 2:
                del lines[chance.randrange(len(lines))]
                data = b"".join(lines)
            case 3:
                lines.insert(chance.randrange(len(lines)), chance.choice(lines))
                data = b"".join(lines)
            case _ if numbers:
                number = chance.choice(numbers)
                data = data[: number.start()] + chance.choice(NUMBERS) + data[number.end() :]
    return data


def fuzz(cli, line, good, rounds):
    statuses = set()
    for seed in range(rounds + 1):
        data = damaged(good, random.Random(f"{line} {len(good)} {seed}")) if seed else good
        Path("given.txt").write_bytes(data)
        status, _, err = cli(*line.format("given.txt").split(), *["--json"][: seed % 2])
        context = f"{err}changed lines: {set(data.splitlines()) - set(good.splitlines())}"
        assert status in ((0, 1, 2) if seed else (0,)), context
        assert status != 2 or err.count("\n") == 1, context
        statuses.add(status)
    return statuses


@pytest.mark.parametrize(
    ("line", "good"),
    [
        ("run delivery --seconds 0.1 --plan {}", (FIXTURES / "plan.csv").read_bytes()),
        ("replay {}", (FIXTURES / "recording-1.json").read_bytes()),
        ("fit {}", (FIXTURES / "motion.csv").read_bytes()),
        ("merge {} --report report.html", (FIXTURES / "groups.csv").read_bytes()),
    ],
    ids=["plan", "recording", "motion", "groups"],
)
def test_damaged_files(cli, line, good):
    assert {0, 2} <= fuzz(cli, line, good, ROUNDS)


@pytest.mark.parametrize("name", catalog.levels())
def test_damaged_levels(cli, name):
    level = catalog.levels()[name]
    # Only a plan that the file itself states: the others are worked out by driving the whole course.
    plan = " --plan worked" if "worked" in level.layout and level.simulation == "cart" else ""
    fuzz(cli, "run {} --seconds 0.1" + plan, encode_level(level), ROUNDS // 10)


def test_damaged_preferences(tmp_path, monkeypatch):
    monkeypatch.setenv("CREWCART_HOME", str(tmp_path))
    for seed in range(ROUNDS):
        data = damaged((FIXTURES / "preferences-1.json").read_bytes(), random.Random(seed))
        (tmp_path / "preferences.json").write_bytes(data)
        preferences, notice = load_preferences()
        (kept,) = tmp_path.iterdir()
        assert 100 <= preferences.text_size <= 200
        if notice and kept.name == "preferences.json":  # only the bad fields were reset, and that is said once
            assert load_preferences() == (preferences, None)
        else:
            assert kept.read_bytes() == data and (notice is None) == (kept.name == "preferences.json")
        kept.unlink()
