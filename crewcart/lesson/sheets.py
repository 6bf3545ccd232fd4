"""What the teacher prints: a worksheet for each group, and each group's answer key."""

from typing import NamedTuple

from crewcart.bench.fits import fit_line, measured
from crewcart.core.jobs import Job, finish, part_of
from crewcart.core.numbers import fixed, titled, trimmed
from crewcart.lesson import figures
from crewcart.lesson.codes import ClassCode
from crewcart.lesson.investigation import Investigation
from crewcart.lesson.pages import beside, block, lines_to_write_on, page, table, text
from crewcart.lesson.trials import readings
from crewcart.sims.cart.lab_settings import true_mass

VARIABLES = ("force", "mass")
_EXACT_HEADERS = ("Force (N)", "Mass (kg)", "Δv (m/s)", "Δx (m)", "a (m/s²)")
_NOISY_HEADERS = ("F (N)", "m (kg)", "Δv (m/s)", "Δx (m)", "a read (m/s²)", "a without noise (m/s²)")
# The sheet must not give the prediction away by naming 1/m.
_PLOTTED = {"force": "Applied force (N)", "mass": "The quantity that gives a straight line: " + "_" * 12}


class Answer(NamedTuple):
    force: float
    mass: float
    velocity_change: float  # as the group reads it, with any noise
    displacement: float
    read_acceleration: float  # on the group's screen; with answers hidden, Δv/Δt of the Δv that it shows
    acceleration: float  # the true one


class Key(NamedTuple):
    variable: str
    seconds: float
    answers: list[Answer]
    noisy: bool

    @property
    def headers(self) -> tuple[str, ...]:
        return _NOISY_HEADERS if self.noisy else _EXACT_HEADERS

    @property
    def rows(self) -> list[list[str]]:
        rows = []
        for force, mass, change, moved, read, true in self.answers:
            results = (change, moved, read, true) if self.noisy else (change, moved, true)
            rows.append([trimmed(force), trimmed(mass), *(fixed(value, 3) for value in results)])
        return rows

    @property
    def slopes(self) -> list[str]:
        by_force, first = self.variable == "force", self.answers[0]
        if by_force:
            graph, exact = "a against F", f"{fixed(1 / first.mass, 4)} 1/kg, so m = {trimmed(first.mass)} kg"
        else:
            graph, exact = "a against 1/m", f"{trimmed(first.force)} N, the force"
        xs = [answer.force if by_force else 1 / answer.mass for answer in self.answers]
        line = fit_line(xs, [answer.read_acceleration for answer in self.answers]) if self.noisy else None
        if line is None:
            return [f"{graph}: slope {exact}"]
        read = measured(line.slope, line.slope_uncertainty, "1/kg" if by_force else "N")
        mass = f", so m = {fixed(1 / line.slope, 1)} kg" if by_force else ""
        return [f"{graph}, as read: slope {read}{mass}", f"Without noise: slope {exact}"]


def answer_key(code: ClassCode, group: int) -> list[Key]:
    return finish(_working_out(code, group))


def _working_out(code: ClassCode, group: int) -> Job[list[Key]]:
    """From running the group's own trials, so it shows the very readings that they will get."""
    keys = []
    for variable in VARIABLES:
        investigation = Investigation.planned(variable, code, group)
        yield from investigation.running_all()
        answers = []
        for trial in investigation.trials:
            sim, read = trial.run.sim, readings(trial.run)
            change = read.velocity_change or 0.0
            worked_out = float(round(change, 3)) / sim.time
            seen = change, read.displacement or 0.0, worked_out if code.hide_answers else read.acceleration or 0.0
            true = (sim.metrics()["velocity_change"] or 0.0) / sim.time
            answers.append(Answer(sim.settings.number("force"), true_mass(sim.settings), *seen, true))
        keys.append(Key(variable, investigation.seconds, answers, code.noise))
    return keys


def noise_note(code: ClassCode) -> str:
    """Explains a key's columns when the noise is on."""
    method = "Δv/Δt, which they work out" if code.hide_answers else "the slope of all the velocity readings"
    return f"Δv, Δx and “a read” are what the group should get, with sensor noise. Their a is {method}."


def key_page(code: ClassCode, groups: int) -> bytes:
    return finish(writing_keys(code, groups))


def writing_keys(code: ClassCode, groups: int) -> Job[bytes]:
    title = f"Answer keys for class {code}"
    parts = [text("h1", title), text("p", f"Switches: {', '.join(code.switches) or 'none'}.", "note")]
    if code.noise:
        parts.append(text("p", noise_note(code), "note"))
    for group in range(1, groups + 1):
        keys = yield from part_of(_working_out(code, group), (group - 1) / groups, group / groups)
        halves = [
            text("h3", f"Varying the {key.variable}")
            + table(key.headers, key.rows)
            + "".join(text("p", slope, "fit") for slope in key.slopes)
            for key in keys
        ]
        heading = text("h2", f"Group {group}: trials of {trimmed(keys[0].seconds)} s")
        parts.append(block("together", heading, beside(*halves)))
    return page(title, parts)


def worksheet_page(code: ClassCode, groups: int) -> bytes:
    return finish(writing_worksheets(code, groups))


def writing_worksheets(code: ClassCode, groups: int) -> Job[bytes]:
    sheets = []
    for group in range(1, groups + 1):
        sheets.append(_worksheet(code, group))
        yield group / groups
    return page(f"Worksheets for class {code}", sheets)


def _worksheet(code: ClassCode, group: int) -> str:
    parts = [
        text("h1", f"Force, mass and acceleration: group {group}"),
        text("p", f"In Crewcart, open Classroom. Type the class code {code} and the group number {group}.", "fit"),
        text("p", "Names: " + "_" * 70),
    ]
    for number, variable in enumerate(VARIABLES, 1):
        parts.append(_task(number, Investigation.planned(variable, code, group)))
    closing = "3. Write one rule that links net force, mass and acceleration. Which of your results support it?"
    return block("sheet", *parts, text("h2", closing), lines_to_write_on(2), text("p", "Export your results (F2)."))


def _task(number: int, plan: Investigation) -> str:
    held = "; ".join(f"{label} {value}" for label, value in (plan.held[0], plan.held[-1]))
    varied = plan.varied
    extra = ["_" * 10] if plan.variable == "mass" else []
    headers = [titled(varied.label, varied.unit), *extra, "Δv (m/s)", "a (m/s²)"]
    rows = [[trimmed(float(value)), *[""] * (len(headers) - 1)] for value in plan.values]
    ask = "What is the mystery mass?" if plan.mystery else "What does the slope stand for?"
    start = "Choose New investigation (F4). " if number > 1 else ""
    left = (
        text("h3", "Predict the graph before you run")
        + beside(figures.sketch([], varied.label), text("p", "Because:") + lines_to_write_on(3))
        + table(headers, rows)
    )
    right = figures.grid(_PLOTTED[plan.variable], "Acceleration (m/s²)")
    return block(
        "together",
        text("h2", f"{number}. {plan.question}"),
        text("p", f"{start}Held constant: {held}. Level, no friction. a = Δv/Δt.", "note"),
        beside(left, right),
        text("p", f"Slope, with its unit: {'_' * 18}   {ask} {'_' * 28}"),
    )
