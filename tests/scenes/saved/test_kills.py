"""Real processes, ended at seeded random moments. CREWCART_KILLS sets how many rounds of two there are."""

import os
import random
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

from crewcart.core.jobs import finish
from crewcart.core.resources import APP_ROOT
from crewcart.files.storage import FolderStorage
from scenes.state.workspace import Workspace
from tests.scenes.saved.player import CODE

ROUNDS = int(os.environ.get("CREWCART_KILLS", "2"))
MOST_BEHIND = 10  # frames of the hurried player, which stand for 5 s


@contextmanager
def player(*arguments):
    command = [sys.executable, "-m", "tests.scenes.saved.player", *map(str, arguments)]
    with subprocess.Popen(command, cwd=APP_ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def conclusion(workspace, group):
    (closed,) = workspace.classroom.notebooks.closed(CODE, group)
    return int(closed.document.investigations[0].conclusion)


def test_kills_of_two_windows_on_one_folder_lose_only_the_last_moments(private_home):
    for round in range(ROUNDS):
        dice, groups, printed = random.Random(round), (2 * round + 1, 2 * round + 2), {}
        with ExitStack() as stack:
            for group, process in [(group, stack.enter_context(player(group))) for group in groups]:
                lines = [process.stdout.readline() for _ in range(dice.randint(15, 50))]
                time.sleep(dice.uniform(0, 0.05))
                assert process.poll() is None, process.stderr.read()
                process.kill()
                printed[group] = [line.split() for line in lines + process.stdout.readlines() if line.endswith("\n")]
        workspace = Workspace(FolderStorage(private_home / "work"))
        for group, lines in printed.items():
            assert conclusion(workspace, group) >= len(lines) - MOST_BEHIND
            for id, seconds in {id: float(seconds) for _, id, seconds in lines[:-MOST_BEHIND]}.items():
                if seconds:
                    run, divergence = finish(workspace.saved_attempts.open(id))
                    assert run.sim.time >= seconds and divergence is None
        assert workspace.store.notices == []
        assert {path.stat().st_size for path in private_home.glob("exports/*.csv")} == {4000}


def test_an_unexpected_error_saves_what_is_pending_and_exits_with_70(private_home):
    with player(1, "crash") as process:
        output, errors = process.communicate(timeout=120)
    assert process.returncode == 70
    assert "unexpected error" in errors and "boom" in errors and "Your work is saved." in errors
    assert "Traceback" not in errors and "Traceback" in next(private_home.glob("exports/error-*")).read_text()
    workspace = Workspace(FolderStorage(private_home / "work"))
    assert conclusion(workspace, 1) == len(list(private_home.glob("exports/*.csv"))) == 10
    assert [each.seconds for each in workspace.attempts.summaries()] == [float(output.split()[-1])]
