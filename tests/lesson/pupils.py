"""Seeded groups of pupils, who work from what their screen shows. Their arithmetic shares no code with the marking."""

import random
from functools import cache
from statistics import linear_regression, mean

from crewcart.lesson import results
from crewcart.lesson.codes import topic_of
from crewcart.lesson.notebook import Notebook


def results_csv(rows, dialect="plain"):
    return results.results_csv(rows, topic_of(rows[0].class_code).columns, dialect)


def three_figures(value):
    return float(f"{value:.3g}")


def on_screen(plan, row):
    """A trial's readings, rounded as the table shows them, with the conditions that stand beside it."""
    shown = {each.key: row.get(each.key) for each in plan.topic.conditions}
    return shown | {q.key: round(value, q.decimals) for q in plan.task.table if (value := row.get(q.key)) is not None}


def trials_run(code, number, **held):
    """A notebook with every set task predicted and run, and nothing typed yet."""
    notebook = Notebook()
    notebook.join(code, number)
    notebook.investigations = [notebook.plan(task.variable.key) for task in code.topic.set_tasks]
    for plan in notebook.investigations:
        for key, value in {} if plan.is_mystery("mass") else held.items():
            plan.hold(key, value)
        plan.prediction, plan.conclusion = "Stays the same", f"What group {number} found about {plan.variable}."
        plan.commit()
        plan.run_all()
    return notebook


kept_trials = cache(trials_run)


def second_law(plan, seen, mistake, chance):
    def right(t):
        return t["velocity_change"] / t["interval"]

    factor = chance.choice([100, 1000, 0.01]) if mistake == "units" else chance.uniform(1.1, 1.4)
    method = {
        "dv-as-a": lambda t: t["velocity_change"],
        "dx-over-t2": lambda t: t["displacement"] / t["interval"] ** 2,
        "applied-as-net": lambda t: right(t) if t["mass"] is None else t["force"] / t["mass"],
        "units": lambda t: right(t) * factor,
        "other": lambda t: right(t) * factor,
    }.get(mistake) or chance.choice([right, lambda t: 2 * t["displacement"] / t["interval"] ** 2])
    typed = [three_figures(method(t)) for t in seen]
    forces = [t["net_force"] for t in seen]
    if not plan.findings:
        return [{"acceleration": a} for a in typed], {}
    slope = three_figures(linear_regression(forces, typed).slope)
    masses = [1 / slope, forces[-1] / typed[-1], mean(f / a for f, a in zip(forces, typed, strict=True) if a)]
    return [{"acceleration": a} for a in typed], {
        "mass": slope if mistake == "slope-as-mass" else chance.choice(masses)
    }


WORKING = {"second-law": second_law}
NEEDS = {"applied-as-net": {"mu_k": 0.02}}  # the conditions under which a mistake can be made


def answered(notebook, mistake="", seed=0):
    """Fills in every answer, with that mistake wherever it can be made. Returns the rows to hand in."""
    chance = random.Random(f"{notebook.code} {notebook.number} {mistake} {seed}")
    for plan in notebook.investigations:
        seen = [on_screen(plan, trial.row) for trial in plan.trials]
        typed, found = WORKING[plan.topic.name](plan, seen, mistake, chance)
        for trial, answers in zip(plan.trials, typed, strict=True):
            trial.typed = {key: three_figures(value) for key, value in answers.items()}
        plan.found = {key: three_figures(value) for key, value in found.items()}
    return notebook.stamped_rows()


def handed_in(code, number, mistake="", seed=0):
    return answered(kept_trials(code, number, **NEEDS.get(mistake, {})), mistake, seed)
