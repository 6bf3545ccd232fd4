"""Writes a run as a recording, with as many keyframes as the limit on a file's size has room for."""

import math
from collections.abc import Sequence

import msgspec

from crewcart.core.errors import MAX_FILE_BYTES, InputError
from crewcart.core.jobs import Job, finish
from crewcart.core.run import Run
from crewcart.core.tape import KEYFRAME_STEPS, Keyframe
from crewcart.core.translation import tr
from crewcart.core.version import VERSION
from crewcart.files.recordings.document import RECORDING_FORMAT, Document, Mark, StoredKeyframe, checksumming
from crewcart.files.recordings.states import encode_state

_MAX_MARKS = 20
_LONGEST_NUMBER = 24  # characters
_CHECKSUMS_SIZE = 300
_COMMANDS_BETWEEN_PAUSES = 1_000
_Counted = tuple[Keyframe, int]  # with the number of events before it


def encode_recording(run: Run) -> bytes:
    return finish(encoding(run))


def encoding(run: Run) -> Job[bytes]:
    """The run must stand still until this is done: of one that is being played, give a frozen copy."""
    last_mark = Mark.of(run.steps, run.sim)
    document = Document(
        kind="crewcart recording",
        format=RECORDING_FORMAT,
        product=VERSION,
        level=msgspec.Raw(msgspec.json.encode(run.setup.level)),
        settings=dict(run.setup.settings),
        steps=run.steps,
        checks=[last_mark],
        tape=[],
        keyframes=[],
    )
    keyframes = run.keyframes()
    marks_size = min(_MAX_MARKS, len(keyframes)) * (_size(last_mark) + _LONGEST_NUMBER * len(last_mark.values))
    room = MAX_FILE_BYTES - _size(document) - marks_size - _CHECKSUMS_SIZE
    tape_lines = []
    for first in range(0, len(run.tape), _COMMANDS_BETWEEN_PAUSES):
        entries = [(step, *command) for step, command in run.tape[first : first + _COMMANDS_BETWEEN_PAUSES]]
        document.tape += entries
        tape_lines.append(b",\n".join(map(msgspec.json.encode, entries)))
        room -= len(tape_lines[-1]) + 2
        yield None
    # A state holds everything, even a mass or an acceleration that pupils are to work out.
    withheld = any(body.mass is None for body in run.sim.free_bodies())
    document.keyframes = stored = [] if withheld else (yield from _fitted(run, keyframes, room))
    marked = [keyframe.step for keyframe in stored] or [keyframe.step for keyframe, _ in keyframes]
    document.checks = [*(yield from _marks(run, marked[:-1])), last_mark]
    document.checksums = yield from checksumming(document)
    data = _text(document, tape_lines)
    if len(data) > MAX_FILE_BYTES:  # the tape alone nearly fills the file
        document.checks = [last_mark]
        document.checksums = yield from checksumming(document)
        data = msgspec.json.encode(document)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(
            tr(
                "this run's recording would pass the limit of {megabytes} MB: export it as CSV",
                megabytes=MAX_FILE_BYTES // 10**6,
            )
        )
    return data


def _fitted(run: Run, keyframes: Sequence[_Counted], room: int) -> Job[list[StoredKeyframe]]:
    """Every keyframe, or every second or third and so on: the most that fit in `room` bytes."""
    if not keyframes or room <= 0:
        return []
    # A first guess, so that few are encoded in vain.
    size, stride = len(keyframes) * len(encode_state(keyframes[-1][0].moment().state)), 1
    while True:
        stride = max(stride, math.ceil(size / room))
        chosen = [counted for counted in keyframes[:-1] if _is_kept(counted[0].step, stride)]
        stored = yield from _stored(run, [*chosen, keyframes[-1]])
        if (taken := sum(_size(keyframe) + 2 for keyframe in stored)) <= room:
            return stored
        if stride * KEYFRAME_STEPS >= run.steps:
            return []
        size, stride = taken * stride, stride + 1


def _is_kept(step: int, stride: int) -> bool:
    """One between the usual steps is where another recording ended, and the run cannot be repeated without it."""
    return step % (stride * KEYFRAME_STEPS) == 0 or step % KEYFRAME_STEPS != 0


def _stored(run: Run, keyframes: Sequence[_Counted]) -> Job[list[StoredKeyframe]]:
    stored, earlier = [], 0
    for keyframe, count in keyframes:
        state, tick, waiting, outcome, flag = keyframe.moment()
        events = [(event.time, event.kind, dict(event.details)) for event in run.events[earlier:count]]
        text = msgspec.Raw(encode_state(state))
        stored.append(StoredKeyframe(keyframe.step, tick, waiting, outcome, flag, events, text))
        earlier = count
        yield None
    return stored


def _marks(run: Run, steps: Sequence[int]) -> Job[list[Mark]]:
    """Marks sit on keyframes, where looking back costs no stepping and every computer has the same state."""
    waited = run.steps - run.sim.tick
    every = math.ceil((len(steps) + 1) / _MAX_MARKS)
    marks = []
    for step in steps[every - 1 :: every]:
        if step > waited:
            marks.append(Mark.of(step, run.sim_at(step - waited)))
            yield None
    return marks


def _size(value: object) -> int:
    return len(msgspec.json.encode(value))


def _text(document: Document, tape_lines: Sequence[bytes]) -> bytes:
    """A list gets a line for each item, so that a recording can be read and compared as text."""
    parts: list[bytes] = []
    for key, value in msgspec.structs.asdict(document).items():
        parts.append(b'%s\n"%s": ' % (b"," if parts else b"{", key.encode()))
        if isinstance(value, list) and value:
            parts += [b"[\n", b",\n".join(tape_lines if key == "tape" else map(msgspec.json.encode, value)), b"\n]"]
        else:
            parts.append(msgspec.json.encode(value))
    return b"".join([*parts, b"\n}\n"])
