"""Prove that an installed Crewcart works outside the checkout: give its program, or --wheel and a wheel."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from contextlib import chdir
from pathlib import Path

from crewcart import catalog
from crewcart.cli.main import command_names
from tests.screens import one_level_of_each_kind
from tests.window.display import RealWindow, wait_for

ROOT = Path(__file__).resolve().parent.parent
LINES = (
    "run delivery --set crew=2 --plan plan.csv --save run.json --csv log.csv",
    "replay run.json --at 1.5 --png diagram.png",
    "replay recording-1.json",
    "list level-1.toml",
    "check",
    "matched",
    "sweep delivery --vary crew=1,2 --seconds 1",
    "merge groups.csv --report report.html",
    "mark groups.csv --teacher R292-FMMC-NYB3 --csv gradebook.csv --report marks.html",
    "fit motion.csv",
    "lesson --topic collisions --groups 1 --worksheet sheets.html --key key.html",
    "play --help",
)


def prove_wheel(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    top = {name.split("/")[0] for name in names if ".dist-info/" not in name}
    assert top == {"crewcart"}, f"the wheel installs {sorted(top)}"
    assets = [path.relative_to(ROOT).as_posix() for path in (ROOT / "assets").rglob("*") if path.is_file()]
    missing = [name for name in assets if f"crewcart/_app/{name}" not in names]
    assert not missing, f"the wheel lacks {missing}"


def prove_commands(program):
    untried = set(command_names()) - {line.split()[0] for line in LINES}
    assert not untried, f"add a line for {sorted(untried)}"
    for line in LINES:
        finished = subprocess.run([program, *line.split()], capture_output=True, text=True)
        assert finished.returncode == 0 and finished.stdout, f"{line}: {finished.stdout}{finished.stderr}"
    assert Path("log.csv").read_text().splitlines()[-1].startswith("16,30,0,")
    assert Path("diagram.png").read_bytes().startswith(b"\x89PNG")
    listed = json.loads(subprocess.check_output([program, "list", "--json"]))["levels"]
    assert [level["name"] for level in listed] == list(catalog.levels())


def prove_window(program, *arguments, keys=(), exports=()):
    with tempfile.TemporaryDirectory() as home, RealWindow(home, *arguments, command=[program]) as window:
        for key, pattern in (*((key, None) for key in keys), *exports, ("F12", "*.png")):
            window.press(key)
            if pattern:
                wait_for(lambda name=pattern: window.exports(name) or window.game.poll() is not None, pattern)
            assert window.game.poll() is None, f"{arguments}: {window.game.stderr.read()}"


def prove_program(program):
    for name in ("PYTHONPATH", "VIRTUAL_ENV"):
        os.environ.pop(name, None)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(ROOT / "tests/files/fixtures", folder, dirs_exist_ok=True)
        os.environ["CREWCART_HOME"] = folder
        prove_commands(program)
        prove_window(program)
        prove_window(program, "play", "delivery", keys=["e", "d", "Return"], exports=[("F2", "*.csv")])
        for level in one_level_of_each_kind():
            prove_window(program, "play", level, keys=["space"])


if __name__ == "__main__":
    target = Path(sys.argv[-1]).absolute()
    if "--wheel" in sys.argv:
        prove_wheel(target)
    else:
        prove_program(str(target))
    print(f"{target.name} works")
