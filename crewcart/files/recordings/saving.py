"""Writes a run as a recording, with as many keyframes as the limit on a file's size has room for."""

import math
from collections.abc import Sequence

import msgspec

from crewcart.core.errors import MAX_FILE_BYTES, InputError
from crewcart.core.run import Run
from crewcart.core.tape import KEYFRAME_STEPS, Keyframe
from crewcart.core.version import VERSION
from crewcart.files.recordings.document import RECORDING_FORMAT, Document, Mark, StoredKeyframe, checksums
from crewcart.files.recordings.states import encode_state

_MAX_MARKS = 20
_LONGEST_NUMBER = 24  # characters
_CHECKSUMS_SIZE = 300
_Counted = tuple[Keyframe, int]  # with the number of events before it


def encode_recording(run: Run) -> bytes:
    last_mark = Mark.of(run.steps, run.sim)
    document = Document(
        kind="crewcart recording",
        format=RECORDING_FORMAT,
        product=VERSION,
        level=msgspec.Raw(msgspec.json.encode(run.setup.level)),
        settings=dict(run.setup.settings),
        steps=run.steps,
        checks=[last_mark],
        tape=[(step, *command) for step, command in run.tape],
        keyframes=[],
    )
    keyframes = run.keyframes()
    marks_size = min(_MAX_MARKS, len(keyframes)) * (_size(last_mark) + _LONGEST_NUMBER * len(last_mark.values))
    others = _size(document) + len(run.tape) + marks_size + _CHECKSUMS_SIZE  # each command gets a line
    document.keyframes = _fitted(run, keyframes, MAX_FILE_BYTES - others)
    marked = [keyframe.step for keyframe in document.keyframes] or [keyframe.step for keyframe, _ in keyframes]
    document.checks = [*_marks(run, marked[:-1]), last_mark]
    document.checksums = checksums(document)
    data = _text(document)
    if len(data) > MAX_FILE_BYTES:  # the tape alone nearly fills the file
        document.checks = [last_mark]
        document.checksums = checksums(document)
        data = msgspec.json.encode(document)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"this run's recording would pass the limit of {MAX_FILE_BYTES // 10**6} MB: export it as CSV")
    return data


def _fitted(run: Run, keyframes: Sequence[_Counted], room: float) -> list[StoredKeyframe]:
    """Every keyframe, or every second or third and so on: the most that fit in `room` bytes."""
    if not keyframes or room <= 0:
        return []
    (last,) = _stored(run, keyframes[-1:])
    size, stride = len(keyframes) * len(last.state), 1  # a first guess, so that few are encoded in vain
    while True:
        stride = max(stride, math.ceil(size / room))
        chosen = [counted for counted in keyframes[:-1] if _is_kept(counted[0].step, stride)]
        stored = _stored(run, [*chosen, keyframes[-1]])
        if (taken := sum(_size(keyframe) + 2 for keyframe in stored)) <= room:
            return stored
        if stride * KEYFRAME_STEPS >= run.steps:
            return []
        size, stride = taken * stride, stride + 1


def _is_kept(step: int, stride: int) -> bool:
    """One between the usual steps is where another recording ended, and the run cannot be repeated without it."""
    return step % (stride * KEYFRAME_STEPS) == 0 or step % KEYFRAME_STEPS != 0


def _stored(run: Run, keyframes: Sequence[_Counted]) -> list[StoredKeyframe]:
    stored, earlier = [], 0
    for keyframe, count in keyframes:
        state, tick, waiting, outcome, flag = keyframe.moment()
        events = [(event.time, event.kind, dict(event.details)) for event in run.events[earlier:count]]
        text = msgspec.Raw(encode_state(state))
        stored.append(StoredKeyframe(keyframe.step, tick, waiting, outcome, flag, events, text))
        earlier = count
    return stored


def _marks(run: Run, steps: Sequence[int]) -> list[Mark]:
    """Marks sit on keyframes, where looking back costs no stepping and every computer has the same state."""
    waited = run.steps - run.sim.tick
    every = math.ceil((len(steps) + 1) / _MAX_MARKS)
    return [Mark.of(step, run.sim_at(step - waited)) for step in steps[every - 1 :: every] if step > waited]


def _size(value: object) -> int:
    return len(msgspec.json.encode(value))


def _text(document: Document) -> bytes:
    lines = [b'"%s": %s' % (key.encode(), _lines(value)) for key, value in msgspec.structs.asdict(document).items()]
    return b"{\n%s\n}\n" % b",\n".join(lines)


def _lines(value: object) -> bytes:
    """A list gets a line for each item, so that a recording can be read and compared as text."""
    if isinstance(value, list) and value:
        return b"[\n%s\n]" % b",\n".join(map(msgspec.json.encode, value))
    return msgspec.json.encode(value)
