"""Recordings: a run's whole setup and tape as JSON, with check values that reveal a diverging replay."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import msgspec

from crewcart.core.commands import SET_PREFIX, Command
from crewcart.core.errors import MAX_FILE_BYTES, InputError, quoted
from crewcart.core.level import LEVEL_FORMAT, Level
from crewcart.core.numbers import plain
from crewcart.core.run import MAX_STEPS, Run
from crewcart.core.settings import Value
from crewcart.core.simulation import Setup, Simulation
from crewcart.core.tape import KEYFRAME_STEPS, Entry
from crewcart.core.version import VERSION
from crewcart.files.documents import check_plain, decode_json
from crewcart.files.levels import check_level_size
from crewcart.files.reading import naming, read_text, refuse_other_kinds

RECORDING_FORMAT = 1
RECORDING_SUFFIX = ".json"
_REMEDY = "copy it again from where it was saved, or undo any edit made by hand"
_MAX_MARKS = 20
_TOLERANCE = 1e-9  # of max(1, |value|): another machine's math library may differ in the last bits
_Step = Annotated[int, msgspec.Meta(ge=0, le=2**53)]


class Mark(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Check values: what the run showed after `step` steps, with that instant's commands given."""

    step: _Step
    time: float
    outcome: str
    values: dict[str, float]


class _Stored(msgspec.Struct, forbid_unknown_fields=True):
    kind: Literal["crewcart recording"]
    format: int
    product: Annotated[str, msgspec.Meta(max_length=40)]
    level: msgspec.Raw  # free-form in part, so its size is checked before it is decoded
    settings: dict[str, Value]
    steps: _Step
    checks: Annotated[list[Mark], msgspec.Meta(min_length=1)]
    tape: list[tuple[_Step, int, str, Value]]


@dataclass(frozen=True)
class Recording:
    path: Path
    product: str
    level: Level
    settings: dict[str, Value]
    steps: int
    tape: list[Entry]
    marks: list[Mark]


class Replay(NamedTuple):
    run: Run
    divergence: str | None  # where the replay first left the recording, in a sentence


def encode_recording(run: Run) -> bytes:
    stored = _Stored(
        kind="crewcart recording",
        format=RECORDING_FORMAT,
        product=VERSION,
        level=msgspec.Raw(msgspec.json.encode(run.setup.level)),
        settings=dict(run.setup.settings),
        steps=run.steps,
        checks=_marks(run),
        tape=[(step, *command) for step, command in run.tape],
    )
    lines = [b'"%s": %s' % (key.encode(), _lines(value)) for key, value in msgspec.structs.asdict(stored).items()]
    data = b"{\n" + b",\n".join(lines) + b"\n}\n"
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"this run's recording would pass the limit of {MAX_FILE_BYTES // 10**6} MB: export it as CSV")
    return data


def read_recording(path: Path) -> Recording:
    text = read_text(path)
    with naming(path):
        refuse_other_kinds(text, "recording")
        stored = decode_json(text, _Stored, RECORDING_FORMAT, _REMEDY)
        if stored.steps > MAX_STEPS:
            raise InputError(f"the run is too long: the limit is 2 hours ({MAX_STEPS} steps), not {stored.steps} steps")
        _check_order("tape", "commands", [entry[0] for entry in stored.tape], stored.steps)
        _check_order("checks", "checks", [mark.step for mark in stored.checks], stored.steps)
        check_level_size(len(stored.level))
        with naming("level"):
            level = decode_json(bytes(stored.level).decode(), Level, LEVEL_FORMAT)
            check_plain({"layout": level.layout, "settings": level.settings}, depth=2)
    tape = [Entry(step, Command(player, control, value)) for step, player, control, value in stored.tape]
    return Recording(path, stored.product, level, stored.settings, stored.steps, tape, stored.checks)


def replay(recording: Recording, setup: Setup) -> Replay:
    """Run the tape again. A replay that diverges still goes on to the tape's end, or to an outcome."""
    with naming(recording.path):
        run = Run(Setup.of(setup.kind, setup.level, setup.kind.upgrade_settings(recording.settings)))
        _check_commands(recording.tape, run.sim)
        marks = {mark.step: mark for mark in recording.marks}
        divergence = None
        while True:
            while len(run.tape) < len(recording.tape) and recording.tape[len(run.tape)].step == run.steps:
                run.give(recording.tape[len(run.tape)].command)
            if divergence is None and run.steps in marks:
                divergence = _difference(marks[run.steps], _mark(run.steps, run.sim))
            if run.steps == recording.steps or run.finished:
                break
            run.step()
    run.corrections = tuple(run.sim.corrections(run.events))
    if run.corrections:  # the check values are those of a model that is gone
        return Replay(run, None)
    if divergence is None and run.steps != recording.marks[-1].step:
        last = recording.marks[-1]
        divergence = f"it ends at {run.sim.time:.3f} s ({run.sim.outcome}), but the recording at {last.time:.3f} s"
    if divergence is None:
        return Replay(run, None)
    cause = "The file may have been edited"
    if recording.product != VERSION:
        cause = f"It was recorded by version {quoted(recording.product)}, and this is {VERSION}"
    return Replay(run, f"The replay diverged from the recording: {divergence}. {cause}.")


def _lines(value: object) -> bytes:
    """A list gets a line for each item, so that a recording can be read and compared as text."""
    if isinstance(value, list) and value:
        return b"[\n" + b",\n".join(map(msgspec.json.encode, value)) + b"\n]"
    return msgspec.json.encode(value)


def _mark(step: int, sim: Simulation[object]) -> Mark:
    values = sim.values()
    return Mark(step, sim.time, sim.outcome, {channel.key: float(values[channel.key]) for channel in sim.channels})


def _marks(run: Run) -> list[Mark]:
    """Marks sit on keyframes, where looking back costs no stepping, and the last at the very end."""
    waited = run.steps - run.sim.tick
    spacing = KEYFRAME_STEPS * max(1, math.ceil(run.steps / KEYFRAME_STEPS / _MAX_MARKS))
    steps = [step for step in range(spacing, run.steps, spacing) if step > waited]
    return [*(_mark(step, run.sim_at(step - waited)) for step in steps), _mark(run.steps, run.sim)]


def _difference(recorded: Mark, replayed: Mark) -> str | None:
    when = f"by {replayed.time:.3f} s"
    pairs = {"the time": (recorded.time, replayed.time)}
    for key, value in recorded.values.items():
        if key not in replayed.values:
            return f"it has no channel {quoted(key)}"
        pairs[key] = (value, replayed.values[key])
    for name, (was, now) in pairs.items():
        if not abs(now - was) <= _TOLERANCE * max(1.0, abs(was)):
            return f"{when} {name} is {plain(round(now, 9))}, not {plain(round(was, 9))[:40]}"
    if recorded.outcome != replayed.outcome:
        return f"{when} the outcome is {replayed.outcome}, not {quoted(recorded.outcome)}"
    return None


def _check_order(name: str, entries: str, steps: list[int], last: int) -> None:
    for index, step in enumerate(steps):
        entry = f"{name}[{index}] is at step {step}"
        if not 0 <= step <= last:
            raise InputError(
                f"one of its {entries} lies outside the run. {entry}, but the run goes from step 0 to {last}: {_REMEDY}"
            )
        if index and step < steps[index - 1]:  # either of the two may be the wrong one
            raise InputError(
                f"its {entries} are out of order. {entry}, but follows {name}[{index - 1}] at the later step "
                f"{steps[index - 1]}: {_REMEDY}"
            )


def _check_commands(tape: list[Entry], sim: Simulation[object]) -> None:
    checked = set()
    for index, (_, command) in enumerate(tape):
        if command not in checked:
            with naming(f"tape[{index}]"):
                if isinstance(command.value, str) and not command.control.startswith(SET_PREFIX):
                    raise InputError(f"the value cannot be {quoted(command.value)}: it takes a number without quotes")
                sim.check_command(command)
            checked.add(command)
