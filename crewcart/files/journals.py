"""The journal of a run under way: its setup on the first line, then a line for what each few seconds have added.

A recording costs more to write the longer the run is, and a journal's next line does not. A line that a kill or a full
disk has cut short is skipped, and the lines before it still hold.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Generic, TypeVar

import msgspec

from crewcart.core.jobs import Job
from crewcart.core.level import Level
from crewcart.core.run import MAX_STEPS, Run
from crewcart.core.settings import Value
from crewcart.core.simulation import Setup
from crewcart.core.tape import Entry
from crewcart.files.store import DamagedError, decode_stored, encode_stored

JOURNAL_FORMAT = 1
Summary = TypeVar("Summary")
_LINE_COMMANDS = 2_000
_STEPS_AT_ONCE = 4


class Heading(msgspec.Struct, frozen=True):
    level: Level
    settings: dict[str, Value]


class Line(msgspec.Struct, Generic[Summary], frozen=True):
    first: Annotated[int, msgspec.Meta(ge=0)]  # how many commands came before these
    tape: list[Entry]
    steps: Annotated[int, msgspec.Meta(ge=0, le=MAX_STEPS)]  # the tape is complete up to here
    summary: Summary | None = None  # only where the journal has caught up with the run


def encode_heading(setup: Setup) -> bytes:
    return encode_stored("journal", JOURNAL_FORMAT, Heading(setup.level, dict(setup.settings)))


def encode_lines(tape: list[Entry], first: int, steps: int, summary: object) -> Iterator[bytes]:
    """`tape` is the run's, from the command numbered `first`. Each line starts afresh, in case the last was cut."""
    for start in range(0, max(1, len(tape)), _LINE_COMMANDS):
        end = start + _LINE_COMMANDS
        reach = (steps, summary) if end >= len(tape) else (tape[end].step, None)
        yield b"\n" + msgspec.json.encode(Line(first + start, tape[start:end], *reach))


def decode_heading(data: bytes) -> Heading:
    return decode_stored(data.partition(b"\n")[0], Heading, JOURNAL_FORMAT).content


def last_summary(data: bytes, shape: type[Summary]) -> Summary | None:
    decode_heading(data)
    return next((line.summary for line in _lines(data.split(b"\n")[:0:-1], shape) if line.summary), None)


def replay_journal(data: bytes, shape: type[Summary], setup: Setup) -> Job[Run]:
    run, texts = Run(setup), data.split(b"\n")[1:]
    for count, line in enumerate(_lines(texts, shape)):
        if line.first > len(run.tape):  # a line is missing
            break
        for step, command in line.tape[len(run.tape) - line.first :]:
            if not run.steps <= step <= line.steps:
                raise DamagedError
            yield from _step_to(run, step, count / len(texts))
            run.give(command)
        yield from _step_to(run, line.steps, count / len(texts))
    return run


def _step_to(run: Run, step: int, progress: float) -> Job[None]:
    while run.steps < step:
        run.step()
        if run.steps % _STEPS_AT_ONCE == 0:
            yield progress


def _lines(texts: list[bytes], shape: type[Summary]) -> Iterator[Line[Summary]]:
    for text in texts:
        with suppress(msgspec.DecodeError, RecursionError, UnicodeError):
            yield msgspec.json.decode(text, type=Line[shape])  # type: ignore[valid-type]
