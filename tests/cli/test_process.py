"""What only a real process shows: limits under a memory cap, closed pipes, imports and two instances."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GAME = [sys.executable, str(ROOT / "game.py")]
FIXTURES = ROOT / "tests/files/fixtures"
LEVEL = (FIXTURES / "level-1.toml").read_text()
RECORDING = (FIXTURES / "recording-1.json").read_text()
HEADER = "time,player,control,value\n"
MEMORY_CAP = 400_000_000
CPU_CAP = 20  # seconds; not a timing, only a stop for work that should never have begun
UNIX_DEVICES = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's endless and always-full devices")


def capped(*argv, cwd):
    """The caps hold on Linux. Elsewhere only the messages are tested."""

    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_CAP, CPU_CAP))

    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    options = {"preexec_fn": cap} if sys.platform == "linux" else {}
    return subprocess.run([*GAME, *argv], cwd=cwd, env=environment, capture_output=True, encoding="utf-8", **options)


def refusal(*argv, cwd):
    finished = capped(*argv, cwd=cwd)
    assert (finished.returncode, finished.stdout, finished.stderr.count("\n")) == (2, "", 1), finished.stderr
    return finished.stderr


@pytest.mark.parametrize("line", ["run {}", "run delivery --plan {}", "replay {}", "fit {}", "merge {}"])
def test_a_file_over_20_mb_is_not_read(tmp_path, line):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(4 * MEMORY_CAP)
    assert "big.csv: the file is too large: the limit is 20 MB" in refusal(
        *line.format("big.csv").split(), cwd=tmp_path
    )


OVER_A_LIMIT = {
    "rows": ("run delivery --plan", lambda: HEADER + "0,1,force,5\n" * 200_001, "200,000 rows"),
    "columns": ("run delivery --plan", lambda: HEADER + "0,1,force,5\n" + "," * 19_000_000, "1,000 columns"),
    "one cell": ("run delivery --plan", lambda: HEADER + '0,1,force,"' + "5" * 19_000_000, "too long"),
    "JSON nesting": ("replay", lambda: '{"a":' * 3_000_000, "limit is 32"),
    "TOML nesting": ("run", lambda: LEVEL + "deep = " + "[" * 900_000, "limit is 32"),
    "dotted nesting": ("run", lambda: LEVEL + "a." * 400_000 + "a = 1", "limit is 32"),
    "level size": ("run", lambda: LEVEL + "deep = [" + "[]," * 6_000_000 + "]", "limit is 1 MB"),
    "recorded hours": ("replay", lambda: RECORDING.replace('"steps": 600', '"steps": 9000000000'), "2 hours"),
    "recorded infinity": ("replay", lambda: RECORDING.replace('"force",5.0', '"force",1e999'), "out of range"),
}


@pytest.mark.parametrize(("line", "content", "message"), OVER_A_LIMIT.values(), ids=OVER_A_LIMIT)
def test_a_file_over_a_limit_is_refused_within_the_caps(tmp_path, line, content, message):
    (tmp_path / "given.txt").write_text(content())
    assert message in refusal(*line.split(), "given.txt", cwd=tmp_path)


@pytest.mark.parametrize(
    ("argv", "message"),
    [
        (["run", "delivery", "--seconds", "7201"], "2 hours"),
        pytest.param(["run", "delivery", "--plan", "/dev/zero"], "20 MB", marks=UNIX_DEVICES),
        (["sweep", "delivery", "--vary", "crew=" + ",".join("1" * 1001), "--seconds", "7200"], "1,000"),
    ],
)
def test_too_much_work_is_refused_before_it_starts(tmp_path, argv, message):
    assert message in refusal(*argv, cwd=tmp_path)


def test_a_table_at_the_limit_is_read_within_the_caps(tmp_path):
    (tmp_path / "plan.csv").write_text(HEADER + "".join(f"{n / 100},1,force,5\n" for n in range(200_000)))
    finished = capped("run", "delivery", "--plan", "plan.csv", "--seconds", "2", "--json", cwd=tmp_path)
    assert json.loads(finished.stdout)["final"]["x"] == pytest.approx(6)


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize("line", ["list", "run --help"])
def test_a_closed_pipe_is_silent(closed_pipe, line, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    finished = subprocess.run([*GAME, *line.split()], stdout=closed_pipe, stderr=subprocess.PIPE)
    assert (finished.returncode, finished.stderr) == (141, b"")


def test_a_closed_pipe_that_also_took_the_notices_costs_no_file(closed_pipe, tmp_path):
    command = [*GAME, "run", "delivery", "--seconds", "1", "--save", "run.json", "--csv", "log.csv"]
    assert subprocess.run(command, cwd=tmp_path, stdout=closed_pipe, stderr=closed_pipe).returncode == 141
    assert sorted(path.name for path in tmp_path.iterdir()) == ["log.csv", "run.json"]


def test_piped_output_is_utf_8_whatever_the_system_prefers(tmp_path, monkeypatch):
    (tmp_path / "level.toml").write_text(re.sub(r"(?m)^title = .*", 'title = "Łucja Ж"', LEVEL), encoding="utf-8")
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    finished = subprocess.run([*GAME, "list", "level.toml"], cwd=tmp_path, env=ascii_only, capture_output=True)
    assert "Łucja Ж".encode() in finished.stdout


def test_two_new_files_whose_names_differ_only_in_case_are_one(cli):
    finished = cli("run", "delivery", "--seconds", "1", "--save", "Run.out", "--csv", "run.out")
    assert finished.status == 2 and "also reads or writes that file" in finished.err


@UNIX_DEVICES
@pytest.mark.parametrize("options", [[], ["--csv", "/dev/full"]])
def test_a_full_disk_is_a_message(options):
    with Path("/dev/full").open("w") as full:
        command = [*GAME, "run", "delivery", "--seconds", "1", *options]
        finished = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert finished.returncode == 2 and finished.stderr.count("\n") == 1 and "the disk is full" in finished.stderr


def test_a_run_loads_neither_the_window_nor_pandas():
    command = [sys.executable, "-X", "importtime", *GAME[1:], "run", "delivery", "--plan", "worked"]
    imported = {
        line.split()[-1] for line in subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    }
    assert "pymunk" in imported and not imported & {"pygame", "pandas"}


def test_two_instances_saving_one_file_leave_a_whole_one(tmp_path, cli):
    command = [*GAME, "run", "delivery", "--seconds", "2", "--save", "run.json", "--set"]
    both = [subprocess.Popen([*command, f"crew={crew}"], cwd=tmp_path, stdout=subprocess.DEVNULL) for crew in (1, 4)]
    assert [process.wait() for process in both] == [0, 0]
    assert [path.name for path in tmp_path.iterdir()] == ["run.json"]
    assert cli("replay", "run.json").status == 0
