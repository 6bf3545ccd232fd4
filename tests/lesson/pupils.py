"""Seeded groups of pupils, who work from what their screen shows. Their arithmetic shares no code with the marking."""

import random
from functools import cache
from math import cos, radians
from statistics import linear_regression, mean

from crewcart.lesson import results
from crewcart.lesson.codes import topic_of
from crewcart.lesson.diagrams import drawing_text, moment_to_draw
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


def wrong_factor(mistake, chance):
    return {"units": chance.choice([100, 1000, 0.01]), "other": chance.uniform(1.1, 1.4)}.get(mistake, 1)


def second_law(plan, seen, mistake, chance):
    def right(t):
        return t["velocity_change"] / t["interval"]

    method = {
        "dv-as-a": lambda t: t["velocity_change"],
        "dx-over-t2": lambda t: t["displacement"] / t["interval"] ** 2,
        "applied-as-net": lambda t: right(t) if t["mass"] is None else t["force"] / t["mass"],
    }.get(mistake) or chance.choice([right, lambda t: 2 * t["displacement"] / t["interval"] ** 2])
    factor = wrong_factor(mistake, chance)
    typed = [three_figures(method(t) * factor) for t in seen]
    forces = [t["net_force"] for t in seen]
    if not plan.findings:
        return [{"acceleration": a} for a in typed], {}
    slope = three_figures(linear_regression(forces, typed).slope)
    masses = [1 / slope, forces[-1] / typed[-1], mean(f / a for f, a in zip(forces, typed, strict=True) if a)]
    return [{"acceleration": a} for a in typed], {
        "mass": slope if mistake == "slope-as-mass" else chance.choice(masses)
    }


def balanced_forces(plan, seen, mistake, chance):
    def acceleration(t):
        if mistake == "motion-implies-force" and plan.variable == "v0":
            return t["v0"] / t["interval"]
        if mistake == "zero-velocity-zero-force" and plan.variable == "slope":
            return 0
        return t["velocity_change"] / t["interval"]

    return [{"acceleration": acceleration(t)} for t in seen], {}


def friction(plan, seen, mistake, chance):
    g, typed = chance.choice([9.8, 9.81, 10]), []
    for t in seen:
        typed.append({"normal_force": t["mass"] * g * (1 if mistake == "normal-is-mg" else cos(radians(t["slope"])))})
        if plan.variable == "slope":
            taken = 0 if mistake == "friction-equals-pull" else t["mass"] * t["velocity_change"] / t["interval"]
            typed[-1]["sliding_friction"] = t["force"] + t["slope_force"] - taken
    normals = [three_figures(each["normal_force"]) for each in typed]
    frictions = [
        three_figures(each.get("sliding_friction", t.get("slip_force"))) for each, t in zip(typed, seen, strict=True)
    ]
    by_line = len(set(normals)) > 1 and chance.random() < 0.5
    mu = linear_regression(normals, frictions).slope if by_line else frictions[0] / normals[0]
    return typed, {"mu_k" if plan.variable == "slope" else "mu_s": 1 / mu if mistake == "mu-upside-down" else mu}


def collisions(plan, seen, mistake, chance):
    def forces(t):
        one, two = (t["mass_2"], t["mass"]) if mistake == "heavier-pushes-harder" else (t["mass"], t["mass_2"])
        return {
            "force_1": one * t["velocity_change"] / t["interval"],
            "force_2": two * t["velocity_change_2"] / t["interval"],
        }

    def totals(t):
        v, v_2 = abs(t["v_after"]) if mistake == "momentum-unsigned" else t["v_after"], t["v_2_after"]
        twice = (
            t["mass"] * t["v0"] ** 2 if mistake == "ke-always-conserved" else t["mass"] * v**2 + t["mass_2"] * v_2**2
        )
        return {"momentum": t["mass"] * v + t["mass_2"] * v_2, "kinetic_energy": twice / 2}

    return [*map(forces if plan.variable == "mass_2" else totals, seen)], {}


def energy(plan, seen, mistake, chance):
    typed = []
    for t in seen:
        v = t["v0"] or t["velocity_change"]
        kinetic = three_figures(t["mass"] * {"energy-as-v": v / 2, "half-forgotten": v * v}.get(mistake, v * v / 2))
        typed.append({"kinetic_energy": kinetic})
        if plan.variable == "force":
            left = t["work"] - t["potential_energy"] - kinetic
            typed[-1]["heat"] = 0 if mistake == "friction-destroys-energy" else left
    return typed, {}


WORKING = {
    "second-law": second_law,
    "balanced-forces": balanced_forces,
    "friction": friction,
    "collisions": collisions,
    "energy": energy,
}
# The right letter for each task's question, and the mistakes that show only in a wrong one.
LETTERS = {"balanced-forces": "BC", "friction": "B", "collisions": "CA", "energy": "BC"}
WRONG_LETTERS = {"friction-always-mu-n": "A"}
NEEDS = {"applied-as-net": {"mu_k": 0.02}}  # the conditions under which a mistake can be made


def answered(notebook, mistake="", seed=0):
    """Fills in every answer, with that mistake wherever it can be made. Returns the rows to hand in."""
    chance = random.Random(f"{notebook.code} {notebook.number} {mistake} {seed}")
    for index, plan in enumerate(notebook.investigations):
        name = plan.topic.name
        seen = [on_screen(plan, trial.row) for trial in plan.trials]
        typed, found = WORKING[name](plan, seen, mistake, chance)
        if name != "second-law":  # there it is carried into the mass; here the last step goes wrong
            factor, last = wrong_factor(mistake, chance), [found] if found else typed
            for answers in last:
                answers[[*answers][-1]] *= factor
        if plan.task.check:
            plan.choice = WRONG_LETTERS.get(mistake) or LETTERS[name][index]
        if plan.task.diagram:
            arrows = moment_to_draw(plan.topic, plan.task, notebook.code.values(notebook.number)).answer()
            plan.drawing = drawing_text([a for a in arrows if mistake != "diagram" or a.kind != "normal"])
        for trial, answers in zip(plan.trials, typed, strict=True):
            trial.typed = {key: three_figures(value) for key, value in answers.items()}
        plan.found = {key: three_figures(value) for key, value in found.items()}
    return notebook.stamped_rows()


def handed_in(code, number, mistake="", seed=0):
    return answered(kept_trials(code, number, **NEEDS.get(mistake, {})), mistake, seed)
