"""Runs a recording again: from keyframe to keyframe where they can be trusted, and from the tape alone otherwise."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from crewcart.core.commands import SET_PREFIX
from crewcart.core.errors import InputError, quoted
from crewcart.core.jobs import Job, finish
from crewcart.core.numbers import plain
from crewcart.core.run import Run
from crewcart.core.simulation import Event, Setup, Simulation
from crewcart.core.tape import KEYFRAME_STEPS, Entry, Moment
from crewcart.core.translation import in_a_row, sentences, tr, tr_later
from crewcart.core.version import VERSION
from crewcart.files.reading import errors_prefixed
from crewcart.files.recordings.document import Mark, Recording, StoredKeyframe
from crewcart.files.recordings.rounding import DISTURBANCE, TOLERANCE, rounding_explains
from crewcart.files.recordings.states import decode_state, encode_state, gap_between, largest_number

_STEPS_BETWEEN_PAUSES = 4
_LARGEST_JUMP = 1e6  # of max(1, |value|): no flipped contact moves a number further, and physics may not survive it
_EDITED = tr_later(
    "The file was edited or damaged after it was saved (in {parts}), so the run shown is from its tape alone."
)
_TOO_FAR = tr_later("That is more than rounding can explain, so the file may have been edited.")
_ROUNDING = tr_later(
    "The cause is rounding: the math library here differs in the last bit from the one that made the recording, and "
    "this run magnifies that. The file has no keyframes to correct it. To add them, use replay --save on the computer "
    "that made it."
)
_ROUNDING_OR_CHANGE = tr_later(
    "This run magnifies rounding, so the math library of another kind of computer is enough to cause that. The file "
    "has no keyframes to correct it. If it was made on this computer, it has been changed since."
)
_OTHER_MODEL = tr_later(
    "The file is as it was saved, but that is more than rounding can explain: the program that saved it had another "
    "model. The run shown is from its tape alone."
)
_OTHER_VERSION = tr_later("It was recorded by version {product}, and this is {version}.")
_RERUN = tr_later(
    "This run was recorded by version {product}, whose model was different. Its commands were run on today's model, so "
    "it may end differently."
)


class Replay(NamedTuple):
    run: Run
    divergence: str | None  # where the replay first left the recording and why, in sentences


class _Departure(NamedTuple):
    """Where a run from the tape alone first misses its check values."""

    what: str
    cause: str


class _KeyframeError(Exception):
    """A stored keyframe cannot be gone on from. The message says where."""


def replay(recording: Recording, setup: Setup) -> Replay:
    return finish(replaying(recording, setup))


def replaying(recording: Recording, setup: Setup) -> Job[Replay]:
    """Run the tape again. A replay that diverges still goes on to the tape's end, or to an outcome."""
    with errors_prefixed(recording.path):
        if recording.format == 1:
            setup = Setup.of(setup.kind, setup.level, setup.kind.upgrade_settings(recording.settings))
        _check_commands(recording.tape, setup.build())
        if recording.changed_parts:  # its keyframes could hold anything, so none is ever stepped
            run, departure = yield from _along_tape(recording, setup)
            cause = tr(_EDITED, parts=in_a_row(f"`{part}`" for part in recording.changed_parts))
            return Replay(run, _diverged(departure.what, cause) if departure else cause)
        if not recording.keyframes:
            return (yield from _without_keyframes(recording, setup))
        try:
            return Replay((yield from _along_keyframes(recording, setup)), None)
        except _KeyframeError as error:
            run, departure = yield from _along_tape(recording, setup)
            if recording.product == VERSION:
                return Replay(run, _diverged(str(error), _OTHER_MODEL))
            run.corrections = (tr(_RERUN, product=quoted(recording.product)),) if departure else ()
            return Replay(run, None)


def _diverged(what: str, cause: str) -> str:
    return sentences(tr("The replay diverged from the recording: {what}.", what=what), cause)


def _without_keyframes(recording: Recording, setup: Setup) -> Job[Replay]:
    run, departure = yield from _along_tape(recording, setup)
    if recording.format == 1:
        run.corrections = tuple(run.sim.corrections(run.events))
    if departure is None or run.corrections:  # a corrected run's check values are those of a model that is gone
        return Replay(run, None)
    return Replay(run, _diverged(departure.what, departure.cause))


def _give_due(run: Run, tape: list[Entry]) -> None:
    while len(run.tape) < len(tape) and tape[len(run.tape)].step == run.steps:
        run.give(tape[len(run.tape)].command)


def _along_tape(recording: Recording, setup: Setup) -> Job[tuple[Run, _Departure | None]]:
    run = Run(setup)
    marks = {mark.step: mark for mark in recording.marks}
    departure, since, rounding = None, 0, 0.0
    while True:
        _give_due(run, recording.tape)
        if departure is None and run.steps in marks:
            recorded, replayed = marks[run.steps], Mark.of(run.steps, run.sim)
            if what := next(_differences(recorded, replayed), None):
                departure = _Departure(what, (yield from _cause(recording, run, recorded, since, rounding)))
            since, rounding = run.steps, max(rounding, _gap(recorded, replayed))
        if run.steps == recording.steps or run.finished:
            break
        run.step()
        if run.steps % _STEPS_BETWEEN_PAUSES == 0:
            yield run.steps / recording.steps
    last = recording.marks[-1]
    if departure is None and run.steps != last.step:
        what = tr(
            "it ends at {time:.3f} s ({outcome}), but the recording at {recorded:.3f} s",
            time=run.sim.time,
            outcome=run.sim.outcome,
            recorded=last.time,
        )
        departure = _Departure(what, (yield from _cause(recording, run, last, since, rounding)))
    return run, departure


def _cause(recording: Recording, run: Run, recorded: Mark, since: int, rounding: float) -> Job[str]:
    """`rounding` is the largest gap at the marks that passed. One math library would have left none at all."""
    replayed = Mark.of(run.steps, run.sim)

    def gap_to(sim: Simulation[Any]) -> float:
        return _gap(replayed, Mark.of(run.steps, sim))

    gap = _gap(recorded, replayed)
    if gap > TOLERANCE and (yield from rounding_explains(gap, run, since, gap_to, max(DISTURBANCE, rounding))):
        return _ROUNDING if rounding else _ROUNDING_OR_CHANGE
    if recording.product != VERSION:
        return sentences(_TOO_FAR, tr(_OTHER_VERSION, product=quoted(recording.product), version=VERSION))
    return _TOO_FAR


def _gap(recorded: Mark, replayed: Mark) -> float:
    return gap_between(recorded.values, {key: replayed.values.get(key) for key in recorded.values}).size


def _differences(recorded: Mark, replayed: Mark) -> Iterator[str]:
    pairs = {tr("the time"): (recorded.time, replayed.time)}
    for key, value in recorded.values.items():
        if key in replayed.values:
            pairs[key] = (value, replayed.values[key])
        else:
            yield tr("it has no channel {key}", key=quoted(key))
    for name, (was, now) in pairs.items():
        if not abs(now - was) <= TOLERANCE * max(1.0, abs(was)):
            yield tr(
                "by {seconds:.3f} s {name} is {now}, not {was}",
                seconds=replayed.time,
                name=name,
                now=plain(round(now, 9)),
                was=plain(round(was, 9))[:40],
            )
    if recorded.outcome != replayed.outcome:
        yield tr(
            "by {seconds:.3f} s the outcome is {outcome}, not {recorded}",
            seconds=replayed.time,
            outcome=replayed.outcome,
            recorded=quoted(recorded.outcome),
        )


def _along_keyframes(recording: Recording, setup: Setup) -> Job[Run]:
    """Steps each stretch from its own keyframe, checks where it arrives, and goes on from the stored one."""
    run = Run(setup)
    marks = {mark.step: mark for mark in recording.marks}
    try:
        for index, keyframe in enumerate(recording.keyframes):
            if not run.steps < keyframe.step <= recording.steps:
                raise _KeyframeError(tr("keyframes[{index}] is out of order", index=index))
            since, earlier_events = run.steps, len(run.events)
            _give_due(run, recording.tape)
            _check_mark(run, marks)
            while run.steps < keyframe.step:  # even past an outcome, which rounding may have brought a tick sooner
                _give_due(run, recording.tape)
                run.step()
                if run.steps % _STEPS_BETWEEN_PAUSES == 0:
                    yield run.steps / recording.steps
            yield from _arrive(run, keyframe, since, earlier_events, is_last=keyframe.step == recording.steps)
        if run.steps != recording.steps:
            raise _KeyframeError(tr("its keyframes end at {seconds:.3f} s, before its tape does", seconds=run.sim.time))
        _give_due(run, recording.tape)
        _check_mark(run, marks)
    except (ValueError, ArithmeticError, LookupError, TypeError, AttributeError, AssertionError) as error:
        # Anyone can write a file with right checksums, and a state of the right type can still be impossible.
        raise _KeyframeError(
            tr("by {seconds:.3f} s a keyframe holds a state that this model cannot have", seconds=run.sim.time)
        ) from error
    return run


def _check_mark(run: Run, marks: dict[int, Mark]) -> None:
    if run.steps in marks and (what := next(_differences(marks[run.steps], Mark.of(run.steps, run.sim)), None)):
        raise _KeyframeError(what)


def _arrive(run: Run, keyframe: StoredKeyframe, since: int, earlier_events: int, *, is_last: bool) -> Job[None]:
    stepped = Moment.of(run.sim)
    events = [Event(*event) for event in keyframe.events]
    stored = Moment(stepped.state, keyframe.tick, keyframe.waiting, keyframe.outcome, keyframe.flag)
    # At a keyframe between the usual steps, the recorded run was rebuilt. This one must be too.
    was_rebuilt = keyframe.step % KEYFRAME_STEPS != 0 and not is_last
    same = encode_state(stepped.state) == bytes(keyframe.state) and stored == stepped
    if same and run.events[earlier_events:] == events and not was_rebuilt:
        return
    stored = stored._replace(state=decode_state(keyframe.state, stepped.state))
    gap = gap_between(stepped._asdict(), stored._asdict())
    if gap.size == 0 and run.events[earlier_events:] == events and not was_rebuilt:
        return
    if (
        (stored.tick, stored.waiting) != (stepped.tick, stepped.waiting)
        or largest_number(stored.state) > _LARGEST_JUMP * max(1.0, largest_number(stepped.state))
        or not (
            yield from rounding_explains(gap.size, run, since, lambda sim: gap_between(stepped, Moment.of(sim)).size)
        )
    ):
        raise _KeyframeError(
            tr(
                "by {seconds:.3f} s {value} differs from its keyframe",
                seconds=run.sim.time,
                value=gap.place.lstrip(".")[:80],
            )
        )
    run.go_on_from(stored, since, events)
    run.sim.free_bodies(), run.sim.metrics()  # an impossible state must fail here, not on the bench


def _check_commands(tape: list[Entry], sim: Simulation[object]) -> None:
    checked = set()
    for index, (_, command) in enumerate(tape):
        if command not in checked:
            with errors_prefixed(f"tape[{index}]"):
                if isinstance(command.value, str) and not command.control.startswith(SET_PREFIX):
                    raise InputError(
                        tr("the value cannot be {given}: it takes a number without quotes", given=quoted(command.value))
                    )
                sim.check_command(command)
            checked.add(command)
