"""Newton's second law: acceleration against force, then against mass."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from crewcart.core.numbers import trimmed
from crewcart.core.translation import localized, tr, tr_later, tr_later_in
from crewcart.lesson import quantities as q
from crewcart.lesson.dealing import Dealer
from crewcart.lesson.relations import Axes, Axis, slopes
from crewcart.lesson.results import INVESTIGATION, SENSOR_NOISE, TYPED, VARIED, Quantity, TrialRow
from crewcart.lesson.topic import Answer, Finding, Mistake, Opening, Task, Topic, Values
from crewcart.lesson.trials import lab_readings
from crewcart.lesson.wording import group_label
from crewcart.sims.cart.lab_settings import box_mass

USUAL = {"mass": 8, "known_mass": 8, "force": 12, "forces": (3, 7, 12, 18, 26), "masses": (3, 5, 8, 13, 21)}
_RATIOS = (
    (-1.0, tr_later("the sign is reversed")),
    (0.5, tr_later("half: Δx/t² without the 2?")),
    (2.0, tr_later("double")),
    (9.8, tr_later("9.8 times: weight used as mass?")),
    (10.0, tr_later("ten times: a slipped decimal point?")),
    (0.1, tr_later("a tenth: a slipped decimal point?")),
    (100.0, tr_later("100 times: centimeters?")),
    (1000.0, tr_later("1000 times: grams typed as kilograms?")),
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
        slips.insert(0, tr_later("Δv not divided by the time?"))
    if row.mass_source == TYPED:
        if force and abs(found / force / mass - 1) < 0.05:
            slips.insert(0, tr_later("the slope taken as the mass?"))
        slips.append(tr_later("is the mystery mass right?"))
    told = tr(
        "{group}: {force} N on {mass} kg gave {found} m/s², where the rest suggest {expected}",
        group=group_label(row.group),
        force=trimmed(force, 2),
        mass=trimmed(mass, 3),
        found=trimmed(found, 2),
        expected=trimmed(expected, 2),
    )
    return f"{told} ({localized(slips[0])})" if slips else told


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
    tr_later("The mass is a mystery. Use the slope of your line to find it."),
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
        tr_later("Acceleration"),
        prompt,
        values,
        lambda own: {"mass": own["mass"], "force": own["force"]},
        (q.NET_FORCE, q.INTERVAL, q.VELOCITY_CHANGE, q.DISPLACEMENT, q.ACCELERATION),
        graphs,
        [_ACCELERATION],
        [_MYSTERY_MASS],
        advice=tr_later("ΣF is the net force. In the time Δt, the velocity changed by Δv and the cart moved by Δx."),
        on_sheet=(q.VELOCITY_CHANGE, q.ACCELERATION),
    )


_BY_FORCE = _task(
    q.FORCE,
    tr_later("How does acceleration depend on applied force?"),
    tr_later("As applied force rises, the acceleration…"),
    lambda own: own["forces"],
    _against(Axis.of(q.FORCE), "1/kg", tr_later("The slope is 1 ÷ the mass.")),
)
_BY_MASS = _task(
    q.MASS,
    tr_later("How does acceleration depend on mass?"),
    tr_later("As mass rises, the acceleration…"),
    lambda own: own["masses"],
    _against(Axis.of(q.MASS), "m/(s^2*kg)"),
    _against(
        Axis("1/m", tr_later("1 / mass"), "1/kg", lambda t: 1 / t["mass"]), "N", tr_later("The slope is the force.")
    ),
)
_BY_SLOPE = _task(
    q.SLOPE,
    tr_later("How does acceleration depend on slope?"),
    tr_later("As slope rises, the acceleration…"),
    lambda own: (-10, -5, 0, 5, 15),
    _against(Axis.of(q.SLOPE), "m/s^2 per degree"),
)
_BY_FRICTION = _task(
    q.MU_K._replace(name=tr_later("Sliding friction μk")),
    tr_later("How does acceleration depend on sliding friction μk?"),
    tr_later("As sliding friction μk rises, the acceleration…"),
    lambda own: (0, 0.02, 0.04, 0.07, 0.1),
    _against(Axis("μk", tr_later("Sliding friction μk"), "", lambda t: t["mu_k"]), "m/s^2"),
)
_BY_VELOCITY = _task(
    q.START_VELOCITY,
    tr_later("How does acceleration depend on start velocity?"),
    tr_later("As start velocity rises, the acceleration…"),
    lambda own: (0, 0.5, 1, 2, 3),
    _against(Axis.of(q.START_VELOCITY), "1/s"),
)

TOPIC = Topic(
    name="second-law",
    title=tr_later("Force, mass and acceleration"),
    order=2,
    aim=tr_later("Acceleration is net force divided by mass."),
    standards={
        "MS-PS2-2": tr_later("Plan an investigation of how a change in motion depends on the net force and the mass."),
        "HS-PS2-1": tr_later("Analyze data in support of Newton's second law."),
    },
    opening=Opening(tr_later("The crew push, and the cart gathers speed. What decides how quickly?"), "delivery", 0, 5),
    level="lab",
    deal=_deal,
    dealt=(
        q.SECONDS,
        q.MASS,
        Quantity("forces", tr_later_in("column heading", "with forces"), "N"),
        Quantity("force", tr_later("Force"), "N"),
        Quantity("masses", tr_later_in("column heading", "with masses"), "kg"),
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
        Axis("F/m", tr_later("Net force / mass"), "N/kg", lambda t: t["net_force"] / t["mass"]),
        _A,
        scatter=q.acceleration_error,
    ),
    mistakes={
        "dv-as-a": Mistake(
            tr_later("The group's accelerations are its Δv. Each must still be divided by the time it took."),
            tr_later("How much velocity was gained each second?"),
            tr_later_in("short name of a mistake", "Δv taken as a"),
        ),
        "dx-over-t2": Mistake(
            tr_later("The group's accelerations are half of its Δv/Δt, as Δx/t² without the 2 would give."),
            tr_later("What was the cart's mean velocity, and what was its final one?"),
            tr_later_in("short name of a mistake", "Δx/t² taken as a"),
        ),
        "slope-as-mass": Mistake(
            tr_later("The slope of a against F was taken as the mass."),
            tr_later("What is the slope's unit? Would a heavier cart give a steeper line?"),
            tr_later_in("short name of a mistake", "slope taken as mass"),
        ),
        "applied-as-net": Mistake(
            tr_later("The applied force was used in place of the net force."),
            tr_later("What else is in the force diagram?"),
            tr_later_in("short name of a mistake", "applied force taken as net"),
        ),
    },
    closing=tr_later("Write one rule that links net force, mass and acceleration. Which of your results support it?"),
    discussion=(
        tr_later("Every group had other values. Why is there one line?"),
        tr_later("Why is its slope 1, and why does it pass through zero?"),
        tr_later("What net force gives a 900 kg car 2 m/s²?"),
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
