"""Recordings made on Linux show the same run on Windows.

`write FOLDER`, on Linux, records every level and notes what each recording reports.
`check FOLDER`, on Windows, replays them and compares.
"""

import io
import json
import random
import shutil
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from pytest import approx

from crewcart import catalog
from crewcart.cli.main import main
from crewcart.core.commands import KEYS, START, Command, Cue
from crewcart.core.run import play
from crewcart.core.world import TICK_RATE
from crewcart.files.recordings import encode_recording

RELEASED = Path(__file__).resolve().parent.parent / "tests/released"
SEATS = (1, 2, 3, 4)


def random_keys(players, seed, seconds, first_tick=0):
    dice = random.Random(seed)
    return [
        Cue(tick, Command(seat, dice.choice(KEYS), float(dice.random() < 0.6)))
        for tick in range(first_tick, seconds * TICK_RATE)
        for seat in range(1, players + 1)
        if dice.random() < 0.03
    ]


def runs():
    for name in catalog.levels():
        setup = catalog.setup(name)
        # A sliding car magnifies a difference in the last bit, given time.
        seconds = 40 if setup.level.simulation == "drive" else 6
        yield f"{name}-keys", play(setup, [Cue(0, START), *random_keys(setup.build().players, name, seconds)], seconds)
    toward_each_other = [Cue(0, Command(seat, "up", 1.0)) for seat in SEATS]
    toward_each_other += [Cue(30 * seat, Command(seat, "right" if seat % 2 else "left", 1.0)) for seat in SEATS]
    keys = [Cue(0, START), *toward_each_other, *random_keys(4, "crash", 20, first_tick=3 * TICK_RATE)]
    crash = play(catalog.setup("drive", {"crew": 4, "v0": 10}), keys, 20)
    hit = {event.details["player"] for event in crash.events if event.kind == "impact"}
    assert hit == set(SEATS), f"all four cars must collide, but only {hit} did"
    yield "four-cars-colliding", crash


def replayed(path, statuses=(0,)):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        status = main(["replay", str(path), "--json"], None)
    assert status in statuses, err.getvalue()
    return json.loads(out.getvalue())


def write(folder):
    for name, run in runs():
        (folder / f"{name}.json").write_bytes(encode_recording(run))
    for path in RELEASED.glob("*/recordings/*.json"):
        shutil.copy(path, folder / f"{path.parents[1].name}-{path.name}")
    for path in list(folder.glob("*.json")):
        path.with_suffix(".linux").write_text(json.dumps(replayed(path)))


def compare(path):
    if path.match("format-1-drive*-keys.json"):
        replayed(path, statuses=(0, 1))  # format 1 has no keyframes, so a sliding car may drift away from its recording
        return
    here, linux = replayed(path), json.loads(path.with_suffix(".linux").read_text())
    for key in ("outcome", "time"):
        assert here[key] == linux[key], f"the {key} is {here[key]}, not {linux[key]}"
    assert [e["kind"] for e in here["events"]] == [e["kind"] for e in linux["events"]], "the events differ"
    for name, value in linux["final"].items():
        # A millionth is far below what any screen shows, and far above rounding.
        assert here["final"][name] == approx(value, rel=1e-6, abs=1e-6), f"{name} is {here['final'][name]}, not {value}"


def check(folder):
    assert sys.platform == "win32"
    paths, failures = sorted(folder.glob("*.json")), 0
    for path in paths:
        try:
            compare(path)
        except AssertionError as error:
            failures += 1
            print(f"{path.name}: {error}")
    print(f"{len(paths) - failures} of {len(paths)} recordings replay as they should")
    sys.exit(bool(failures or not paths))


if __name__ == "__main__":
    {"write": write, "check": check}[sys.argv[1]](Path(sys.argv[2]))
