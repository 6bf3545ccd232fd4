"""Newton's second law: acceleration against force, then against mass."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from crewcart.core.numbers import trimmed
from crewcart.lesson import quantities as q
from crewcart.lesson.dealing import Dealer
from crewcart.lesson.relations import Axes, Axis, slopes
from crewcart.lesson.results import INVESTIGATION, SENSOR_NOISE, TYPED, VARIED, Quantity, TrialRow
from crewcart.lesson.topic import Answer, Finding, Mistake, Opening, Task, Topic, Values
from crewcart.lesson.trials import lab_readings
from crewcart.sims.cart.lab_settings import box_mass

USUAL = {"mass": 8, "known_mass": 8, "force": 12, "forces": (3, 7, 12, 18, 26), "masses": (3, 5, 8, 13, 21)}
_RATIOS = (
    (-1.0, "the sign is reversed"),
    (0.5, "half: Δx/t² without the 2?"),
    (2.0, "double"),
    (9.8, "9.8 times: weight used as mass?"),
    (10.0, "ten times: a slipped decimal point?"),
    (0.1, "a tenth: a slipped decimal point?"),
    (100.0, "100 times: centimeters?"),
    (1000.0, "1000 times: grams typed as kilograms?"),
)


def _deal(dealer: Dealer) -> Values:
    mass = dealer.mass()
    masses = tuple(dealer.number("masses", low / 10, low * 5 // 4 / 10) for low in (31, 48, 75, 120, 200))
    return {
        "mass": mass,
        "forces": tuple(dealer.number("forces", 3 + 6 * step, 7 + 6 * step) for step in range(5)),
        "force": dealer.number("force", 11, 26),
        "masses": masses,
        "seconds": dealer.choice("seconds", (1.5, 2.5, 3.0, 3.5)),  # at 1 or 2, a, v and Δx are easy to confuse
        "box": dealer.box(lambda box: box_mass(box) == mass),
        "known_mass": mass if dealer.short else masses[2],  # for a slope or friction, which would weigh the mystery
    }


def _describe_outlier(row: TrialRow, expected: float) -> str:
    found, force, mass = row["acceleration"], row["net_force"], row["mass"]
    ratio = found / expected if expected else 0.0
    slips = [slip for factor, slip in _RATIOS if abs(ratio / factor - 1) < (0.01 if factor == 9.8 else 0.05)]
    if row.interval and abs(ratio / row.interval - 1) < 0.03:
        slips.insert(0, "Δv not divided by the time?")
    if row.mass_source == TYPED:
        if force and abs(found / force / mass - 1) < 0.05:
            slips.insert(0, "the slope taken as the mass?")
        slips.append("is the mystery mass right?")
    return (
        f"{row.group}: {trimmed(force, 2)} N on {trimmed(mass, 3)} kg gave {trimmed(found, 2)} m/s², "
        f"where the rest suggest {trimmed(expected, 2)}" + (f" ({slips[0]})" if slips else "")
    )


def _masses(force: str, trials: Sequence[TrialRow]) -> list[float]:
    return [1 / slope for slope in slopes(force, "acceleration", trials) if slope]


def _stated_mass(trial: TrialRow) -> float:
    return trial["net_force"] / q.from_velocity(trial) if trial.mass_source != TYPED else trial["mass"]


def _push_over_mass(trial: TrialRow) -> float:
    """A mystery mass comes from the accelerations, so it cannot explain them."""
    return trial["force"] / trial["mass"] if trial.mass_source != TYPED else q.from_velocity(trial)


_A = Axis.of(q.ACCELERATION)
_ACCELERATION = Answer(
    q.ACCELERATION,
    (q.from_velocity, q.from_displacement),
    {
        "dv-as-a": [lambda t: t["velocity_change"]],
        "dx-over-t2": [lambda t: t["displacement"] / t["interval"] ** 2, lambda t: q.from_velocity(t) / 2],
        "applied-as-net": [_push_over_mass],
    },
    q.velocity_scatter,
)
_MYSTERY_MASS = Finding(
    q.MASS,
    "The mass is a mystery. Use the slope of your line to find it.",
    partial(_masses, "net_force"),
    {"slope-as-mass": partial(slopes, "net_force", "acceleration"), "applied-as-net": partial(_masses, "force")},
    mystery=True,
)


def _against(x: Axis, slope_unit: str, meaning: str = "") -> Axes:
    """A cart that static friction holds follows another law, and would bend the line."""
    return Axes(x, _A, slope_unit, meaning, leave_out=lambda trial: trial.held_by_friction)


def _task(variable: Quantity, question: str, prompt: str, values: Callable[[Values], Any], *graphs: Axes) -> Task:
    return Task(
        variable,
        question,
        "Acceleration",
        prompt,
        values,
        lambda own: {"mass": own["mass"], "force": own["force"]},
        (q.NET_FORCE, q.INTERVAL, q.VELOCITY_CHANGE, q.DISPLACEMENT, q.ACCELERATION),
        graphs,
        [_ACCELERATION],
        [_MYSTERY_MASS],
        advice="ΣF is the net force. In the time Δt, the velocity changed by Δv and the cart moved by Δx.",
        on_sheet=(q.VELOCITY_CHANGE, q.ACCELERATION),
    )


_BY_FORCE = _task(
    q.FORCE,
    "How does acceleration depend on applied force?",
    "As applied force rises, the acceleration…",
    lambda own: own["forces"],
    _against(Axis.of(q.FORCE), "1/kg", "The slope is 1 ÷ the mass."),
)
_BY_MASS = _task(
    q.MASS,
    "How does acceleration depend on mass?",
    "As mass rises, the acceleration…",
    lambda own: own["masses"],
    _against(Axis.of(q.MASS), "m/(s^2*kg)"),
    _against(Axis("1/m", "1 / mass", "1/kg", lambda t: 1 / t["mass"]), "N", "The slope is the force."),
)
_BY_SLOPE = _task(
    q.SLOPE,
    "How does acceleration depend on slope?",
    "As slope rises, the acceleration…",
    lambda own: (-10, -5, 0, 5, 15),
    _against(Axis.of(q.SLOPE), "m/s^2 per degree"),
)
_BY_FRICTION = _task(
    q.MU_K._replace(name="Sliding friction μk"),
    "How does acceleration depend on sliding friction μk?",
    "As sliding friction μk rises, the acceleration…",
    lambda own: (0, 0.02, 0.04, 0.07, 0.1),
    _against(Axis("μk", "Sliding friction μk", "", lambda t: t["mu_k"]), "m/s^2"),
)
_BY_VELOCITY = _task(
    q.START_VELOCITY,
    "How does acceleration depend on start velocity?",
    "As start velocity rises, the acceleration…",
    lambda own: (0, 0.5, 1, 2, 3),
    _against(Axis.of(q.START_VELOCITY), "1/s"),
)

TOPIC = Topic(
    name="second-law",
    title="Force, mass and acceleration",
    order=2,
    aim="Acceleration is net force divided by mass.",
    standards={
        "MS-PS2-2": "Plan an investigation of how a change in motion depends on the net force and the mass.",
        "HS-PS2-1": "Analyze data in support of Newton's second law.",
    },
    opening=Opening("The crew push, and the cart gathers speed. What decides how quickly?", "delivery", 0, 5),
    level="lab",
    deal=_deal,
    dealt=(
        q.SECONDS,
        q.MASS,
        Quantity("forces", "with forces", "N"),
        Quantity("force", "Force", "N"),
        Quantity("masses", "with masses", "kg"),
    ),
    conditions=(q.MASS, q.FORCE, q.SLOPE, q.MU_S, q.MU_K, q.START_VELOCITY),
    columns=(
        *(q.MASS, q.NET_FORCE, q.ACCELERATION, Quantity("source", "Acceleration from"), INVESTIGATION, VARIED),
        *(q.FORCE, q.FRICTION, q.SLOPE_FORCE, q.SLOPE, q.MU_S, q.MU_K, q.START_VELOCITY),
        *(q.INTERVAL, q.VELOCITY_CHANGE, q.DISPLACEMENT, SENSOR_NOISE, Quantity("mass_source", "Mass from")),
    ),
    read=lab_readings,
    tasks=(
        replace(_BY_FORCE, mystery_mass=True),
        _BY_MASS,
        replace(_BY_SLOPE, extra=True, held=lambda own: {"mass": own["known_mass"], "force": own["force"]}),
        replace(  # static friction may not be the lower, and the cart must be sliding to feel μk
            _BY_FRICTION,
            extra=True,
            held=lambda own: {"mass": own["known_mass"], "force": own["force"], "mu_s": 0.1, "v0": 1.5},
        ),
        replace(_BY_VELOCITY, extra=True, mystery_mass=True),
    ),
    class_graph=Axes(
        Axis("F/m", "Net force / mass", "N/kg", lambda t: t["net_force"] / t["mass"]),
        _A,
        scatter=q.acceleration_error,
    ),
    mistakes={
        "dv-as-a": Mistake(
            "The group's accelerations are its Δv. Each must still be divided by the time it took.",
            "How much velocity was gained each second?",
        ),
        "dx-over-t2": Mistake(
            "The group's accelerations are half of its Δv/Δt, as Δx/t² without the 2 would give.",
            "What was the cart's mean velocity, and what was its final one?",
        ),
        "slope-as-mass": Mistake(
            "The slope of a against F was taken as the mass.",
            "What is the slope's unit? Would a heavier cart give a steeper line?",
        ),
        "applied-as-net": Mistake(
            "The applied force was used in place of the net force.", "What else is in the force diagram?"
        ),
    },
    closing="Write one rule that links net force, mass and acceleration. Which of your results support it?",
    discussion=(
        "Every group had other values. Why is there one line?",
        "Why is its slope 1, and why does it pass through zero?",
        "What net force gives a 900 kg car 2 m/s²?",
    ),
    switches=("hide_answers", "mystery_mass", "noise"),
    free=("mass", "force", "slope", "mu_s", "mu_k", "v0"),
    required=(q.MASS, q.NET_FORCE, q.ACCELERATION),
    given=(
        Answer(
            q.NET_FORCE,
            [lambda t: t["force"] + t["friction"] + t["slope_force"]],
            {"applied-as-net": [lambda t: t["force"]]},
        ),
        Answer(q.MASS, [_stated_mass], {}, lambda t: 2 * t["mass"] * q.velocity_scatter(t) / abs(q.from_velocity(t))),
    ),
    describe_outlier=_describe_outlier,
)
