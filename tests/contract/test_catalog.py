"""What the bench, the play scene and the commands rely on, for every level in the catalog."""

import math
import random
import re
from pathlib import Path

import msgspec
import pytest

from crewcart import catalog
from crewcart.core.commands import KEYS, START, Command, set_command
from crewcart.core.errors import InputError
from crewcart.core.run import Run
from crewcart.core.tape import KEYFRAME_STEPS
from crewcart.files.recordings import encode_recording, read_recording, replay
from crewcart.files.recordings.states import decode_state, encode_state
from tests.other_platform import other_math_library

ROOT = Path(__file__).parents[2]
STEPS = KEYFRAME_STEPS + 130
each_level = pytest.mark.parametrize("name", list(catalog.levels()))


def crowded(name):
    setup = catalog.setup(name)
    return setup.changed({"crew": setup.settings.declaration("crew").high}) if "crew" in setup.settings else setup


def random_commands(sim, seed):
    """For each step, some key presses and now and then a moved slider."""
    dice = random.Random(seed)
    sliders = [s for s in sim.settings.declared.values() if s.live and s.low is not None and not s.whole]
    commands = {20: [START]}
    for step in range(STEPS):
        if sim.players and dice.random() < 0.2:
            key = Command(dice.randint(1, sim.players), dice.choice(KEYS), float(dice.random() < 0.6))
            commands.setdefault(step, []).append(key)
        if sliders and dice.random() < 0.02:
            slider = dice.choice(sliders)
            if not isinstance(value := sim.settings[slider.key], str):
                commands.setdefault(step, []).append(set_command(slider.key, value + (slider.high - value) / 100))
    return commands


def play_on(run, commands, until):
    while run.steps < until and not run.finished:
        run.step()
        for command in () if run.finished else commands.get(run.steps, ()):
            try:
                run.give(command)
            except InputError:  # two sliders that contradict each other
                continue
    return run


def everything(run):
    return run.sim.values(), list(run.log), run.events, run.tape, run.sim.outcome, run.sim.metrics()


@each_level
def test_declarations_agree_with_what_is_reported(name):
    sim = crowded(name).build()
    keys = [channel.key for channel in sim.channels]
    headers = [channel.header for channel in sim.channels]
    assert len(set(keys)) == len(keys) == len(set(headers))
    assert all(header.isascii() for header in headers)
    assert {*sim.readouts, *sim.graphed, *sim.predicted} <= set(keys) <= set(sim.values())
    assert (ROOT / "assets" / "levels" / f"{name}.toml").is_file()
    assert sim.readouts and sim.graphed and sim.notes and sim.level.goal
    assert all(setting.label and setting.help for setting in sim.settings.declared.values())


@each_level
def test_restoring_and_replaying_are_bit_identical(name, tmp_path):
    setup = crowded(name)
    commands = random_commands(setup.build(), name)
    run = play_on(Run(setup), commands, KEYFRAME_STEPS + 7)
    checkpoint = run.fork()
    play_on(run, commands, STEPS)
    assert all(math.isfinite(value) for value in run.final().values())
    assert everything(play_on(checkpoint, commands, STEPS)) == everything(run)
    assert everything(play_on(run.fork(min(50, run.sim.tick)), commands, STEPS)) == everything(run)

    path = tmp_path / "run.json"
    path.write_bytes(encode_recording(run))
    recording = read_recording(path)
    again, divergence = replay(recording, catalog.setup_of(recording.level, recording.settings))
    assert divergence is None
    assert everything(again) == everything(run)

    with other_math_library(seed=1):
        again, divergence = replay(recording, setup)
    assert divergence is None and recording.keyframes
    assert (again.sim.state, again.events, again.sim.outcome) == (run.sim.state, run.events, run.sim.outcome)


@each_level
def test_the_state_survives_json(name):
    """Each state is read back over a new one's, which is as unlike it as a replay's can be."""
    setup = crowded(name)
    run = play_on(Run(setup), random_commands(setup.build(), name), STEPS)
    for keyframe, _ in run.keyframes():
        state = keyframe.moment().state
        assert decode_state(msgspec.Raw(encode_state(state)), setup.build().state) == state


@each_level
def test_looking_changes_nothing(name):
    setup = crowded(name)
    commands = random_commands(setup.build(), name)
    watched = Run(setup)
    for until in range(10, 101, 10):
        sim = play_on(watched, commands, until).sim
        sim.values(), sim.free_bodies(), sim.metrics(), sim.warnings(), watched.sim_at(sim.tick // 2)
    assert everything(watched) == everything(play_on(Run(setup), commands, 100))


def test_the_bench_and_the_play_scene_name_no_simulation():
    names = "|".join(catalog.SIMULATIONS)
    naming = re.compile(rf"""(sims|views)\.({names})|["']({names}|{"|".join(catalog.levels())})["']""")
    shared = [
        path for folder in ("scenes/bench", "scenes/play", "crewcart/bench") for path in (ROOT / folder).glob("*.py")
    ]
    assert len(shared) > 10
    assert [path.name for path in shared if naming.search(path.read_text(encoding="utf-8"))] == []
