import json
import random
from pathlib import Path

import pytest

from crewcart import catalog
from crewcart.core.commands import KEYS, START, Command
from crewcart.core.errors import InputError
from crewcart.core.run import Run
from crewcart.core.tape import KEYFRAME_STEPS
from crewcart.files.recordings import encode_recording, read_recording, replay
from tests.files.samples import sample_path

FIXTURE = Path(__file__).parent / "fixtures/recording-1.json"


def replayed(path):
    recording = read_recording(path)
    return replay(recording, catalog.setup_of(recording.level, recording.settings))


@pytest.fixture
def edited(file):
    return lambda **changes: file(json.dumps(json.loads(FIXTURE.read_text()) | changes), "run.json")


def test_format_1_still_replays():
    run, divergence = replayed(FIXTURE)
    assert (divergence, run.sim.outcome, run.sim.time) == (None, "delivered", 5)


@pytest.mark.parametrize("simulation", catalog.SIMULATIONS)
def test_a_stored_format_2_sample_replays(simulation):
    run, divergence = replayed(sample_path(simulation))
    assert (divergence, run.corrections) == (None, ()), "if the model has changed, run python -m tests.files.samples"
    assert run.steps == read_recording(sample_path(simulation)).keyframes[-1].step > KEYFRAME_STEPS


@pytest.mark.parametrize("waiting", [0, 300, 10_000])
def test_random_play_replays_bit_for_bit(file, waiting):
    chance = random.Random(waiting)
    run = Run(catalog.setup("delivery", {"crew": 3}))
    for step in range(900):
        if step == waiting:
            run.give(START)
        if chance.random() < 0.1:
            keys = KEYS if step >= waiting else KEYS[:4]
            run.give(Command(chance.randint(1, 3), chance.choice(keys), float(chance.random() < 0.6)))
        if not run.finished:
            run.step()
    run.give(Command(1, "left", 1.0))
    again, divergence = replayed(file(encode_recording(run)))
    assert divergence is None
    assert (again.tape, again.log, again.sim.state) == (run.tape, run.log, run.sim.state)


def test_an_edited_command_diverges(file):
    text = FIXTURE.read_text().replace('[240,2,"force",-5.0]', '[241,2,"force",-5.0]')
    divergence = replayed(file(text)).divergence
    assert "diverged from the recording: by 2.000 s" in divergence and "may have been edited" in divergence


def test_a_divergence_names_another_version(edited):
    divergence = replayed(edited(product="0.0.1", settings={"crew": 2, "cargo": "heavy"})).divergence
    assert "x is 5, not 6" in divergence and "'0.0.1'" in divergence


def test_a_shortened_run_diverges(edited):
    checks = json.loads(FIXTURE.read_text())["checks"]
    assert "the recording at 2.000 s" in replayed(edited(checks=checks[:1])).divergence


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 3, "tape": "of another shape"}, "newer version of Crewcart"),
        ({"format": 2}, "it lacks the field `checksums`"),
        ({"keyframes": []}, "format 1 has no field `keyframes`"),
        ({"steps": 864_001}, "the limit is 2 hours"),
        ({"steps": -1}, "steps: it takes a whole number of at least 0"),
        ({"checks": []}, "checks: it takes a list with a length of at least 1"),
        (
            {"tape": [[5, 1, "force", 1], [4, 1, "force", 1]]},
            r"order.*\[1\] is at step 4.*\[0\] at the later step 5: copy",
        ),
        ({"tape": [[9999, 1, "force", 1]]}, r"commands lies outside the run. tape\[0\] is at step 9999.*undo any edit"),
        ({"tape": [[0, 1, "force", 99]]}, r"tape\[0\]: force cannot be '99'"),
        ({"tape": [[0, 1, "force", "5"]]}, "without quotes"),
        ({"tape": [[0, 3, "force", 1]]}, "there is no player 3"),
        ({"tape": [[0, 1, "force", float("nan")]]}, "NaN or infinity"),
        ({"level": {"format": 1}}, "level: it lacks the field"),
    ],
)
def test_a_hand_edit_is_named_with_its_file(edited, changes, message):
    with pytest.raises(InputError, match=rf"run\.json: .*{message}"):
        replayed(edited(**changes))


def test_a_file_cut_anywhere_says_so(file):
    text = FIXTURE.read_text().rstrip()
    for length in range(1, len(text), 23):
        with pytest.raises(InputError, match="cut short: copy it again"):
            read_recording(file(text[:length]))


@pytest.mark.parametrize(("name", "kind"), [("level-1.toml", "level"), ("preferences-1.json", "preferences")])
def test_another_kind_of_file_is_recognized(name, kind):
    with pytest.raises(InputError, match=f"this is a {kind} file.*not a recording"):
        read_recording(FIXTURE.with_name(name))
