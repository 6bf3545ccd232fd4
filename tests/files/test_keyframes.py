"""Format 2: one run on every platform, with every edit caught."""

import json
import pickle
from functools import cache

import msgspec
import pytest
from pytest import approx

from crewcart import catalog
from crewcart.bench.history import History
from crewcart.bench.result import Result
from crewcart.cli.main import main
from crewcart.core.commands import START, Command
from crewcart.core.errors import MAX_FILE_BYTES, InputError
from crewcart.core.run import MAX_STEPS, Run, play
from crewcart.core.tape import KEYFRAME_STEPS, Entry
from crewcart.files.recordings import encode_recording, read_recording, replay, saving
from crewcart.files.recordings.document import Document, checksums
from crewcart.files.recordings.rounding import TOLERANCE
from scenes.kit.reviewing import watch
from tests.other_platform import other_math_library, played_by_keys


@cache
def pileup(seed):
    return played_by_keys(catalog.setup("drive-drift", {"crew": 4}), seed, 1_300)


@cache
def magnifying():
    """The first pileup whose tape alone leads elsewhere with math library 1."""
    for seed in range(40):
        run = pileup(seed)
        with other_math_library(1):
            if repeat(run, Run(run.setup), run.steps).sim.values() != approx(run.sim.values(), rel=1e-7, abs=1e-7):
                return run
    raise AssertionError("no run magnifies rounding")


@cache
def short_drive():
    return encode_recording(played_by_keys(catalog.setup("drive"), 0, 500))


@pytest.fixture
def opened(file):
    def open_it(data):
        recording = read_recording(file(json.dumps(data) if isinstance(data, dict) else data, "run.json"))
        return replay(recording, catalog.setup_of(recording.level, recording.settings))

    return open_it


def with_right_checksums(data):
    """As another program, or another version, would have saved it."""
    return data | {"checksums": checksums(msgspec.json.decode(json.dumps(data), type=Document))}


def ending(run):
    return run.steps, run.sim.state, run.sim.outcome, run.events, run.sim.metrics()


def repeat(original, run, until):
    for step in range(run.steps, until):
        for entry in original.tape:
            if entry.step == step:
                run.give(entry.command)
        run.step()
    return run


@pytest.mark.parametrize("seed", range(5))
def test_colliding_cars_end_alike_with_another_math_library(opened, seed):
    run = pileup(seed)
    data = encode_recording(run)
    with other_math_library(seed):
        again, divergence = opened(data)
    assert divergence is None and again.anchors
    assert ending(again) == ending(run)
    assert any(event.kind == "impact" for event in run.events)


def test_every_way_of_reading_shows_the_recorded_run(opened):
    run = magnifying()
    data = encode_recording(run)
    places = [index for index, channel in enumerate(run.channels) if channel.key.startswith(("x", "y"))][:2]
    ticks = range(KEYFRAME_STEPS, run.steps, KEYFRAME_STEPS)
    states = [run.sim_at(tick).state for tick in ticks]
    with other_math_library(1):
        again, divergence = opened(data)
        assert divergence is None and ending(again) == ending(run)
        assert [again.sim_at(tick).state for tick in ticks] == states
        assert [History(again).sim_at(tick).state for tick in ticks] == states
        assert list(again.all_samples()) == list(again.log) == list(again.fork().log)
        for ours, theirs in list(zip(again.log, run.log, strict=True))[::40]:
            assert [ours.values[index] for index in places] == [theirs.values[index] for index in places]
        assert ending(again.fork()) == ending(run)
        assert again.fork(ticks[-2]).events == [event for event in run.events if event.time <= ticks[-2] / 120]
        assert Result.of(again).metrics == Result.of(run).metrics
        watched = repeat(run, again.rewound(), run.steps)
        assert (ending(watched), watched.log) == (ending(run), again.log)
        assert json.loads(encode_recording(again))["keyframes"] == json.loads(data)["keyframes"]


def test_the_window_watches_the_recorded_run(opened, game):
    run = pileup(2)
    data = encode_recording(run)
    with other_math_library(2):
        watch(game.app, opened(data).run)
        game.wait(run.sim.time + 0.5)
    assert game.session.paused and "The recording ends here" in game.text
    assert (game.session.run.events, game.session.sim.metrics()) == (run.events, approx(run.sim.metrics(), abs=1e-12))
    assert game.session.run.sim_at(1_200).state == run.sim_at(1_200).state


def test_playing_on_leaves_the_recording_behind_and_saves_whole(opened):
    run = pileup(2)
    data = encode_recording(run)
    with other_math_library(2):
        again, _ = opened(data)
        taken_over, forked = repeat(run, again.rewound(), 300), again.fork(299)
        for own in (taken_over, repeat(run, forked, 300), again):
            own.give(Command(1, "grip", 1.0))
            for _ in range(300):
                own.step()
        assert taken_over.sim.state == forked.sim.state != run.sim_at(600).state
        data = encode_recording(again)
    back, divergence = opened(data)
    assert divergence is None and ending(back) == ending(again)


def test_a_jump_to_a_keyframe_is_not_measured_as_acceleration():
    run = play(catalog.setup("lab", {"force": 5, "mass": 5}), seconds=1.025)
    other = play(catalog.setup("lab", {"force": 5, "mass": 5, "v0": 1}), seconds=1.025)
    run.go_on_from(other.keyframes()[-1][0].moment(), 0, [])
    for _ in range(12):
        run.step()
    rate = next(index for index, channel in enumerate(run.channels) if channel.rate_of)
    assert [sample.values[rate] for sample in run.all_samples()][1:] == approx([1] * 22)
    assert run.sim.values()["v"] == approx(2.125)


@pytest.mark.parametrize("hidden", [{"mass": "mystery"}, {"hide_answers": "on"}])
def test_no_keyframe_gives_away_what_pupils_are_to_work_out(opened, hidden):
    run = play(catalog.setup("lab", {"slope": 10, **hidden}), seconds=5)
    data = json.loads(encode_recording(run))
    assert data["keyframes"] == []
    with other_math_library(1):
        assert opened(data).divergence is None
        data["settings"]["force"] += 1e-12
        assert "`settings`" in opened(data).divergence


def car_in(data, index=0):
    return data["keyframes"][index]["state"]["entrants"][0]["car"]


EDITS = {
    "tape": lambda data: data["tape"][-1].__setitem__(0, data["tape"][-1][0] + 1),
    "settings": lambda data: data["settings"].update(mass=data["settings"]["mass"] + 1e-10),
    "level": lambda data: data["level"].update(title="Mine"),
    "steps": lambda data: data.update(steps=501),
    "checks": lambda data: data["checks"][0]["values"].update(x=1.0),
    "keyframes": lambda data: car_in(data).update(x=car_in(data)["x"] * (1 + 1e-15)),
}
DAMAGE = {
    "text": lambda data: car_in(data).update(x="far"),
    "huge": lambda data: car_in(data).update(vx=1e300),
    "no wheels": lambda data: car_in(data).update(wheels=[]),
    "no cars": lambda data: data["keyframes"][-1]["state"].update(entrants=[]),
    "no state": lambda data: data["keyframes"][0].update(state=None),
    "moved": lambda data: car_in(data, 1).update(x=car_in(data, 1)["x"] + 1e-4),
    "clock": lambda data: data["keyframes"][0].update(tick=2**50),
    "order": lambda data: data["keyframes"].reverse(),
    "cut": lambda data: data["keyframes"].pop(),
}


@pytest.mark.parametrize("part", EDITS)
def test_the_smallest_edit_is_caught_and_named(part, file, capsys):
    data = json.loads(short_drive())
    EDITS[part](data)
    path = file(json.dumps(data), "run.json")
    with other_math_library(0):
        assert main(["replay", str(path)], None) == 1
    assert f"edited or damaged after it was saved (in `{part}`)" in capsys.readouterr().err


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_keyframe_is_never_gone_on_from(opened, damage):
    data = json.loads(short_drive())
    whole = ending(opened(data).run)
    DAMAGE[damage](data)
    run, divergence = opened(data)
    assert "`keyframes`" in divergence and ending(run) == whole
    run, divergence = opened(with_right_checksums(data))
    assert "more than rounding can explain" in divergence and ending(run) == whole


def test_a_number_too_large_to_read_is_damage(opened):
    assert "`keyframes`" in opened(short_drive().replace(b'"heave_rate":', b'"heave_rate":1e999,"was":')).divergence


def test_a_tape_that_does_not_lead_to_its_keyframes_is_caught_without_the_checksums(opened):
    setup = catalog.setup("delivery")
    data = json.loads(encode_recording(play(setup, setup.build().worked_plan(), 3)))
    push = next(entry for entry in data["tape"] if entry[2] == "force")
    push[3] -= 1e-6
    assert "by 2.000 s state." in opened(with_right_checksums(data)).divergence


def test_a_tool_that_rewrites_the_text_makes_no_edit(opened):
    data = json.loads(short_drive(), parse_float=lambda text: int(float(text)) if text.endswith(".0") else float(text))
    assert (
        opened(json.dumps(data, indent="\t", sort_keys=True).replace("\n", "\r\n").encode("utf-16")).divergence is None
    )


def test_keyframes_of_an_older_shape_still_hold_the_run(opened):
    run = pileup(2)
    data = json.loads(encode_recording(run)) | {"product": "0.0.9"}
    for keyframe in data["keyframes"]:
        for entrant in keyframe["state"]["entrants"]:
            entrant["car"]["retired"] = 3.5
            del entrant["progress"]["top_speed"]
    with other_math_library(2):
        again, divergence = opened(with_right_checksums(data))
    assert (divergence, again.corrections) == (None, ())
    assert (again.sim.values(), again.events) == (approx(run.sim.values(), abs=TOLERANCE), run.events)
    assert again.sim.metrics()["top_speed"] == approx(run.sim.metrics()["top_speed"])


def test_a_recording_from_an_older_model_runs_on_this_one_and_says_so(opened, game):
    data = json.loads(short_drive()) | {"product": "0.0.9"}
    data["settings"]["mass"] += 100
    run, divergence = opened(with_right_checksums(data))
    assert divergence is None and run.steps == 500
    assert "version '0.0.9', whose model was different" in Result.of(run).warnings[0]
    watch(game.app, run)
    assert "The model has changed" in game.text
    assert "whose model was different" in game.press("tab").click("Model").text


def test_format_1_blames_rounding_and_is_cured_by_saving_again(opened, file, tmp_path, monkeypatch):
    run = magnifying()
    monkeypatch.setattr(type(run.sim), "upgrade_settings", lambda stored: stored)
    monkeypatch.setattr(type(run.sim), "corrections", lambda sim, events: ())
    data = json.loads(encode_recording(run)) | {"format": 1}
    del data["keyframes"], data["checksums"]
    assert main(["replay", str(file(json.dumps(data), "old.json")), "--save", str(tmp_path / "new.json")], None) == 0
    with other_math_library(1):
        divergence = opened(data).divergence
        assert "The cause is rounding" in divergence and "edited" not in divergence
        again, divergence = opened((tmp_path / "new.json").read_bytes())
    assert divergence is None and ending(again) == ending(run)


def test_two_hours_of_four_cars_fit():
    """The first 10 s are repeated, since stepping all of it takes minutes."""
    start = pileup(2)
    run = start.fork(1_200)
    last, data = run._keyframes[-1], list(pickle.loads(run._keyframes[-1].data))
    run.tape += [Entry(step, Command(1 + step % 4, "right", 1.0)) for step in range(1_201, MAX_STEPS, 6)]
    for step in range(1_440, MAX_STEPS + 1, KEYFRAME_STEPS):
        data[2] = step
        run._keyframes.append(last._replace(step=step, given=len(run.tape), data=pickle.dumps(data)))
        run._events_before.append(len(run.events))
    run._head = run.playhead_at(MAX_STEPS)
    saved = encode_recording(run)
    assert 0.7 * MAX_FILE_BYTES < len(saved) <= MAX_FILE_BYTES


def test_a_full_file_keeps_fewer_keyframes(opened, monkeypatch):
    run = magnifying()
    whole = encode_recording(run)
    monkeypatch.setattr(saving, "MAX_FILE_BYTES", len(whole) - 1)
    data = encode_recording(run)
    assert 1 < len(json.loads(data)["keyframes"]) < len(json.loads(whole)["keyframes"])
    with other_math_library(1):
        again, divergence = opened(data)
        assert divergence is None and ending(again) == ending(run)
        assert ending(repeat(run, again.rewound(), run.steps)) == ending(again.fork()) == ending(run)


def test_a_run_that_fitted_in_format_1_still_fits(opened, monkeypatch):
    run = Run(catalog.setup("delivery"))
    for command in [START, *[Command(1, "left", 0.0)] * 5_000]:
        run.give(command)
    run.step()
    text = encode_recording(run)
    format_1_size = len(
        b"\n".join(line for line in text.split(b'"keyframes": ')[0].split(b"\n") if b"sums" not in line)
    )
    monkeypatch.setattr(saving, "MAX_FILE_BYTES", format_1_size)
    assert opened(encode_recording(run)).divergence is None
    monkeypatch.setattr(saving, "MAX_FILE_BYTES", 50_000)
    with pytest.raises(InputError, match="export it as CSV"):
        encode_recording(run)
