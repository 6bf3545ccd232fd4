"""Turns a group's exported results back into a notebook to work on."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from crewcart.core.errors import InputError
from crewcart.core.jobs import Job, part_of
from crewcart.core.numbers import parse_number
from crewcart.core.settings import Value
from crewcart.core.translation import tr
from crewcart.lesson.codes import MAX_GROUPS, ClassCode
from crewcart.lesson.evidence import investigations_in
from crewcart.lesson.investigation import MOST_TRIALS, SKETCH_POINTS, Investigation, Trial
from crewcart.lesson.notebook import LONGEST_TRIAL, Notebook, group_name
from crewcart.lesson.relations import group_number, slopes
from crewcart.lesson.report import SKETCH
from crewcart.lesson.results import NOT_RUN, TYPED, TrialRow
from crewcart.lesson.results_reader import reading_results
from crewcart.sims.cart.lab_settings import MYSTERY, box_mass

_MOST_INVESTIGATIONS = 50
_BOXES_TRIED = 2000  # enough to hold every mystery mass


def reopening(path: Path, typed_code: ClassCode | None = None) -> Job[Notebook]:
    """Its trials are run again. A format 1 file names no class, so `typed_code` is used if the readings bear it out."""
    file = yield from part_of(reading_results(path), 0, 0.1)
    if file.faults:
        raise InputError(file.faults[0])
    rows, first = file.trials, file.trials[0]
    if len({(row.group, row.class_code) for row in rows}) > 1:
        raise InputError(tr("{file} holds several groups' results. Add it under Class results.", file=path.name))
    if not all(row.varied for row in rows):
        raise InputError(tr("{file} holds no investigation to go on with. Add it under Class results.", file=path.name))
    try:
        if first.class_code:
            return (yield from part_of(_notebook(rows, ClassCode.parse(first.class_code)), 0.1, 1))
        if typed_code is not None and typed_code.short:
            with suppress(InputError):
                notebook = yield from part_of(_notebook(rows, typed_code), 0.1, 0.5)
                if not any(trial.copied for each in notebook.investigations for trial in each.trials):
                    return notebook
        return (yield from part_of(_notebook(rows, None), 0.5, 1))
    except InputError as error:
        raise InputError(tr("{file} cannot be worked on: {reason}", file=path.name, reason=error)) from None


def _notebook(rows: Sequence[TrialRow], code: ClassCode | None) -> Job[Notebook]:
    first, notebook = rows[0], Notebook()
    number = first.number or group_number(first.group) or 1
    notebook.join(code, int(number) if number <= MAX_GROUPS else 1)
    if first.group != group_name(notebook.number, ""):
        notebook.name = first.group.removeprefix(f"{notebook.number} ")
    if first.notebook:
        notebook.id, notebook.revision = first.notebook, int(first.revision or 0)
    parts = sorted(investigations_in(rows), key=lambda own: own[0].investigation or 0)
    if len(parts) > _MOST_INVESTIGATIONS:
        raise InputError(tr("it holds more than {most} investigations", most=_MOST_INVESTIGATIONS))
    notebook.investigations = []
    for index, own in enumerate(parts):
        plan = _planned(notebook, own)
        for row in (row for row in own if row.source != NOT_RUN):
            yield from part_of(plan.run_next(), index / len(parts), (index + 1) / len(parts))
            _fill(plan, plan.trials[-1], row)
        notebook.investigations.append(plan)
    return notebook


def _planned(notebook: Notebook, rows: Sequence[TrialRow]) -> Investigation:
    first = rows[0]
    if notebook.topic.task(first.varied) not in notebook.topic.tasks:
        raise InputError(tr("the classroom has no investigation that varies {setting}", setting=first.varied))
    plan = notebook.plan(first.varied)
    held: dict[str, Value] = {
        each.key: value
        for each in plan.held_settings
        if (value := first.get(each.key)) is not None and not plan.is_mystery(each.key)
    }
    if notebook.code is None:
        held |= _switches_shown_by(rows)
    plan.setup = plan.setup.changed(held)
    values = [row.get(first.varied) for row in rows if row.source != NOT_RUN]
    values += map(parse_number, first.waiting.split())
    plan.seconds = first.seconds or max(row.interval or 0.0 for row in rows)
    if not 1 <= len(values) <= MOST_TRIALS or not 0 < plan.seconds <= LONGEST_TRIAL:
        raise InputError(
            tr(
                "an investigation holds 1 to {most} trials of up to {seconds} s",
                most=MOST_TRIALS,
                seconds=LONGEST_TRIAL,
            )
        )
    plan.values = plan.checked(values)
    heights = [float(height) for height in first.sketch.split()] if SKETCH.fullmatch(first.sketch) else []
    return replace(
        plan,
        prediction=first.prediction,
        sketch=heights if len(heights) == SKETCH_POINTS else plan.sketch,
        committed=True,
        found={
            each.quantity.key: value for each in plan.findings if (value := first.get(each.quantity.key)) is not None
        },
        choice=first.choice,
        drawing=first.drawing,
        conclusion=first.conclusion,
    )


def _switches_shown_by(rows: Sequence[TrialRow]) -> dict[str, Value]:
    """Without the code, a mystery cart is replaced by the one that best matches the readings."""
    first = rows[0]
    settings: dict[str, Value] = {"hide_answers": "on" if first.source == TYPED else "off", "noise": first.noise or 0.0}
    if first.mass_source == TYPED:
        impulses = [replace(row, net_force=(row.net_force or 0.0) * (row.interval or 0.0)) for row in rows]
        per_kilogram = [*slopes("net_force", "velocity_change", impulses), 0.0][0]
        box = min(range(1, _BOXES_TRIED), key=lambda box: abs(1 / box_mass(box) - per_kilogram))
        settings |= {"mass": MYSTERY, "box": box}
    return settings


def _fill(plan: Investigation, trial: Trial, row: TrialRow) -> None:
    """Pupils' answers come from the file. So do any readings that the run did not repeat."""
    asked = [answer.quantity.key for answer in plan.task.answers] if plan.hides_answers else []
    trial.typed = {key: value for key in asked if (value := row.get(key)) is not None}
    skipped = {*asked, *(each.quantity.key for each in plan.findings), "investigation"}
    stated = {c.key: row.get(c.key) for c in plan.topic.columns if c.unit is not None and c.key not in skipped}
    trial.copied = {
        key: value
        for key, value in stated.items()
        if value is not None and not math.isclose(value, trial.row.get(key) or 0.0, abs_tol=1e-8)
    }
    trial.row = trial.row.changed(**trial.copied)
