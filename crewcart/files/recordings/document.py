"""What a recording's file holds, and the checks that need no simulation."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from crewcart.core.commands import Command
from crewcart.core.errors import InputError
from crewcart.core.jobs import Job, finish
from crewcart.core.level import LEVEL_FORMAT, Level
from crewcart.core.run import MAX_STEPS
from crewcart.core.settings import Value
from crewcart.core.simulation import Simulation
from crewcart.core.tape import Entry
from crewcart.core.translation import sentences, tr, tr_later
from crewcart.files.documents import check_plain, decode_json, decoding_json
from crewcart.files.levels import check_level_size
from crewcart.files.reading import errors_prefixed, read_text, refuse_other_kinds

RECORDING_FORMAT = 2
RECORDING_SUFFIX = ".json"
_REMEDY = tr_later("copy it again from where it was saved, or undo any edit made by hand")
_ZERO_FRACTION = re.compile(rb"\.0+(?=[\s,\]}])")
_TAPE_CHUNK = 1_000  # part of the format, since each chunk is hashed as a list
_Step = Annotated[int, msgspec.Meta(ge=0, le=2**53)]


class Mark(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Check values: what the run showed after `step` steps, with that instant's commands given."""

    step: _Step
    time: float
    outcome: str
    values: dict[str, float]

    @staticmethod
    def of(step: int, sim: Simulation[Any]) -> "Mark":
        values = sim.values()
        return Mark(step, sim.time, sim.outcome, {channel.key: float(values[channel.key]) for channel in sim.channels})


class StoredKeyframe(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The simulation after `step` steps, before that instant's commands, and the events since the keyframe before."""

    step: _Step
    tick: _Step
    waiting: bool
    outcome: str
    flag: str
    events: list[tuple[float, str, dict[str, Value]]]
    state: msgspec.Raw  # only the simulation knows its type


class Document(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    kind: Literal["crewcart recording"]
    format: int
    product: Annotated[str, msgspec.Meta(max_length=40)]
    level: msgspec.Raw  # free-form in part, so its size is checked before it is decoded
    settings: dict[str, Value]
    steps: _Step
    checksums: dict[str, str] | None = None  # format 1 has neither these nor keyframes
    checks: Annotated[list[Mark], msgspec.Meta(min_length=1)]
    tape: list[tuple[_Step, int, str, Value]]
    keyframes: list[StoredKeyframe] | None = None


@dataclass(frozen=True)
class Recording:
    path: Path
    format: int
    product: str
    level: Level
    settings: dict[str, Value]
    steps: int
    tape: list[Entry]
    marks: list[Mark]
    keyframes: list[StoredKeyframe]
    changed_parts: list[str]  # those that no longer match their checksums


def read_recording(path: Path) -> Recording:
    return finish(decoding(read_text(path), path))


def decoding(text: str, path: Path) -> Job[Recording]:
    """`path` only names the recording in messages."""
    with errors_prefixed(path):
        refuse_other_kinds(text, "recording")
        stored = yield from decoding_json(text, Document, RECORDING_FORMAT, _REMEDY)
        for name, value in (("checksums", stored.checksums), ("keyframes", stored.keyframes)):
            if stored.format == 1 and value is not None:
                raise InputError(tr("format 1 has no field `{name}`: {remedy}", name=name, remedy=_REMEDY))
            if stored.format > 1 and value is None:
                raise InputError(tr("it lacks the field `{name}`: {remedy}", name=name, remedy=_REMEDY))
        if stored.steps > MAX_STEPS:
            raise InputError(
                tr(
                    "the run is too long: the limit is 2 hours ({most_steps} steps), not {steps} steps",
                    most_steps=MAX_STEPS,
                    steps=stored.steps,
                )
            )
        _check_order("tape", [entry[0] for entry in stored.tape], stored.steps)
        _check_order("checks", [mark.step for mark in stored.checks], stored.steps)
        check_level_size(len(stored.level))
        with errors_prefixed("level"):
            level = decode_json(bytes(stored.level).decode(), Level, LEVEL_FORMAT)
            check_plain({"layout": level.layout, "settings": level.settings}, depth=2)
    changed_parts, tape = [], []
    if (saved := stored.checksums) is not None:
        changed_parts = [part for part, now in (yield from checksumming(stored)).items() if saved.get(part) != now]
    for first in range(0, len(stored.tape), _TAPE_CHUNK):
        tape += [Entry(entry[0], Command(*entry[1:])) for entry in stored.tape[first : first + _TAPE_CHUNK]]
        yield None
    return Recording(
        path=path,
        format=stored.format,
        product=stored.product,
        level=level,
        settings=stored.settings,
        steps=stored.steps,
        tape=tape,
        marks=stored.checks,
        keyframes=stored.keyframes or [],
        changed_parts=changed_parts,
    )


def checksums(document: Document) -> dict[str, str]:
    return finish(checksumming(document))


def checksumming(document: Document) -> Job[dict[str, str]]:
    """They show any edit exactly, where a replay could not tell a small one from another computer's rounding."""
    tape = document.tape
    parts: Mapping[str, Iterable[object]] = {
        "level": [document.level],
        "settings": [document.settings],
        "steps": [[document.steps]],
        "checks": document.checks,
        "tape": (tape[first : first + _TAPE_CHUNK] for first in range(0, len(tape), _TAPE_CHUNK)),
        "keyframes": document.keyframes or [],
    }
    found = {}
    for part, pieces in parts.items():
        found[part] = yield from _checksum(pieces)
    return found


def _checksum(pieces: Iterable[object]) -> Job[str]:
    """Of the values, not the text: a tool may change the spacing, the order of keys, or 1.0 to 1."""
    digest = hashlib.sha256()
    for piece in pieces:
        try:
            values = msgspec.json.decode(_ZERO_FRACTION.sub(b"", msgspec.json.encode(piece)))
            digest.update(msgspec.msgpack.encode(values, order="sorted"))
        except (msgspec.DecodeError, OverflowError):  # a number too large to hold, which nothing saves
            return "unreadable"
        yield None
    return digest.hexdigest()[:16]


def _check_order(name: str, steps: list[int], last: int) -> None:
    for index, step in enumerate(steps):
        if not 0 <= step <= last:
            opening = (
                tr("one of its commands lies outside the run.")
                if name == "tape"
                else tr("one of its checks lies outside the run.")
            )
            detail = tr(
                "{entry} is at step {step}, but the run goes from step 0 to {last}: {remedy}",
                entry=f"{name}[{index}]",
                step=step,
                last=last,
                remedy=_REMEDY,
            )
            raise InputError(sentences(opening, detail))
        if index and step < steps[index - 1]:  # either of the two may be the wrong one
            opening = tr("its commands are out of order.") if name == "tape" else tr("its checks are out of order.")
            detail = tr(
                "{entry} is at step {step}, but follows {previous} at the later step {later}: {remedy}",
                entry=f"{name}[{index}]",
                step=step,
                previous=f"{name}[{index - 1}]",
                later=steps[index - 1],
                remedy=_REMEDY,
            )
            raise InputError(sentences(opening, detail))
