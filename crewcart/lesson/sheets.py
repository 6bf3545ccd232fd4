"""What the teacher prints: a worksheet for each group, and each group's answer key."""

from typing import NamedTuple

from crewcart.core.numbers import fixed, titled, trimmed
from crewcart.lesson import figures
from crewcart.lesson.codes import ClassCode
from crewcart.lesson.investigation import Investigation, readings
from crewcart.lesson.pages import beside, block, lines_to_write_on, page, table, text
from crewcart.sims.cart.lab_settings import true_mass

VARIABLES = ("force", "mass")
KEY_HEADERS = ("Force (N)", "Mass (kg)", "Δv (m/s)", "Δx (m)", "a (m/s²)")
# The sheet must not give the prediction away by naming 1/m.
_PLOTTED = {"force": "Applied force (N)", "mass": "The quantity that gives a straight line: " + "_" * 12}


class Answer(NamedTuple):
    force: float
    mass: float
    velocity_change: float  # as the group reads it, with any noise
    displacement: float
    acceleration: float  # the true one

    def cells(self) -> list[str]:
        return [trimmed(self.force), trimmed(self.mass), *(fixed(value, 3) for value in self[2:])]


class Key(NamedTuple):
    variable: str
    seconds: float
    answers: list[Answer]

    @property
    def slope(self) -> str:
        first = self.answers[0]
        if self.variable == "force":
            return f"a against F: slope {fixed(1 / first.mass, 4)} 1/kg, so m = {trimmed(first.mass)} kg"
        return f"a against 1/m: slope {trimmed(first.force)} N, the force"


def answer_key(code: ClassCode, group: int) -> list[Key]:
    """From running the group's own trials, so it shows the very readings that they will get."""
    keys = []
    for variable in VARIABLES:
        investigation = Investigation.planned(variable, code, group)
        investigation.run_all()
        answers = []
        for trial in investigation.trials:
            sim, read = trial.run.sim, readings(trial.run)
            seen = read.velocity_change or 0.0, read.displacement or 0.0
            true = (sim.metrics()["velocity_change"] or 0.0) / sim.time
            answers.append(Answer(sim.settings.number("force"), true_mass(sim.settings), *seen, true))
        keys.append(Key(variable, investigation.seconds, answers))
    return keys


def key_page(code: ClassCode, groups: int) -> bytes:
    title = f"Answer keys for class {code}"
    parts = [text("h1", title), text("p", f"Switches: {', '.join(code.switches) or 'none'}.", "note")]
    if code.noise:
        parts.append(text("p", "Δv and Δx are the readings with sensor noise. a is the true acceleration.", "note"))
    for group in range(1, groups + 1):
        keys = answer_key(code, group)
        halves = [
            text("h3", f"Varying the {key.variable}")
            + table(KEY_HEADERS, [answer.cells() for answer in key.answers])
            + text("p", key.slope, "fit")
            for key in keys
        ]
        heading = text("h2", f"Group {group}: trials of {trimmed(keys[0].seconds)} s")
        parts.append(block("together", heading, beside(*halves)))
    return page(title, parts)


def worksheet_page(code: ClassCode, groups: int) -> bytes:
    return page(f"Worksheets for class {code}", [_worksheet(code, group) for group in range(1, groups + 1)])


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
