"""Energy: work becomes kinetic energy, height and heat."""

from math import hypot, radians, sin, sqrt

from crewcart.core.run import Run
from crewcart.core.translation import tr_later, tr_later_in
from crewcart.core.world import GRAVITY
from crewcart.lesson import quantities as q
from crewcart.lesson.dealing import Dealer
from crewcart.lesson.relations import Axes, Axis
from crewcart.lesson.results import BOOKKEEPING, CHOICE, Quantity, TrialRow
from crewcart.lesson.topic import Answer, Mistake, Opening, Option, Question, Task, Topic, Values
from crewcart.lesson.trials import lab_readings

HEIGHT = Quantity("height", tr_later("Height gained"), "m", "h")
WORK = Quantity("work", tr_later("Work"), "J", "W", 2)
POTENTIAL = Quantity(
    "potential_energy", tr_later("Potential energy gained"), "J", tr_later_in("symbol for potential energy", "PE"), 2
)
KINETIC = Quantity("kinetic_energy", tr_later("Kinetic energy"), "J", tr_later_in("symbol for kinetic energy", "KE"), 2)
HEAT = Quantity("heat", tr_later("Heat"), "J", "Q", 2)


def _deal(dealer: Dealer) -> Values:
    mass = dealer.number("energy cart", 3, 8)
    return {
        "mass": mass,
        "ramp": dealer.number("ramp", 18, 25, places=0),
        "speeds": dealer.spread("launches", 1.2, 6.7),
        "slope": dealer.number("hill", 6, 12, places=0),
        "mu_k": dealer.number("gravel", 0.11, 0.25, places=2),
        "forces": dealer.spread("pulls", round(5.5 * mass), round(9 * mass)),  # friction and the slope take under 4.3·m
        "seconds": 2.5,
    }


def _read(run: Run) -> dict[str, float | None]:
    """Every energy follows from what the sensors read, so that the table adds up as a pupil would work it."""
    read, settings = lab_readings(run), run.setup.settings
    moved = read["displacement"] or 0.0
    height = moved * sin(radians(settings.number("slope")))
    return {
        **{key: read[key] for key in ("friction", "interval", "velocity_change", "displacement")},
        "height": height,
        "work": settings.number("force") * moved,
        "potential_energy": settings.number("mass") * GRAVITY * height,
    }


def _speed(t: TrialRow) -> float:
    """At the launch, or at the end of a pull from rest."""
    return t["v0"] or t["velocity_change"]


def _kinetic(t: TrialRow) -> float:
    return t["mass"] * _speed(t) ** 2 / 2


def _given(t: TrialRow) -> float:
    return t["kinetic_energy"] if t["v0"] else t["work"]


def _found(t: TrialRow) -> float:
    if t["v0"]:  # from the height, since with answers hidden a coast's file leaves out its potential energy
        return t["mass"] * GRAVITY * t["height"]
    return t["potential_energy"] + t["kinetic_energy"] + t["heat"]


def _scatter(t: TrialRow) -> float:
    """That of Δx times the largest force, with that of Δv times the momentum."""
    force = max(t["force"], t["mass"] * GRAVITY * sin(radians(t["slope"])))
    return sqrt(2) * t["noise"] * hypot(force, 0.0 if t["v0"] else t["mass"] * _speed(t))


_KINETIC = Answer(
    KINETIC,
    [_kinetic],
    {
        "energy-as-v": [lambda t: t["mass"] * _speed(t) / 2, lambda t: t["mass"] * _speed(t)],
        "half-forgotten": [lambda t: 2 * _kinetic(t)],
    },
)
_HEAT = Answer(
    HEAT,
    [
        lambda t: t["work"] - t["potential_energy"] - t["kinetic_energy"],
        lambda t: abs(t["friction"]) * t["displacement"],
    ],
    {"friction-destroys-energy": [lambda t: 0.0]},
)
_BALANCE = Axes(
    Axis(tr_later_in("symbol for energy put in", "E in"), tr_later("Energy put in"), "J", _given),
    Axis(tr_later_in("symbol for energy found afterward", "E out"), tr_later("Energy found afterward"), "J", _found),
    scatter=_scatter,
)

TOPIC = Topic(
    name="energy",
    title=tr_later("Work and energy"),
    order=5,
    aim=tr_later("Work becomes kinetic energy, height and heat, and none is lost."),
    standards={
        "MS-PS3-1": tr_later("Use graphs to describe how kinetic energy depends on speed."),
        "HS-PS3-1": tr_later("Work out the change in one part of a system's energy from the changes in the others."),
    },
    opening=Opening(
        tr_later("The crew have pushed all the way, yet the cart ends at rest. Where has their work gone?"),
        "rough-patch",
        10,
        16.5,
    ),
    level="lab",
    deal=_deal,
    dealt=(
        q.MASS,
        Quantity("ramp", tr_later("Ramp"), "deg"),
        Quantity("speeds", tr_later_in("column heading", "with speeds"), "m/s"),
        q.SLOPE,
        Quantity("mu_k", "μk", ""),
        Quantity("forces", tr_later_in("column heading", "with forces"), "N"),
    ),
    conditions=(q.MASS, q.FORCE, q.SLOPE, q.MU_K, q.START_VELOCITY),
    columns=(
        *(*BOOKKEEPING, q.MASS, q.FORCE, q.SLOPE, q.MU_K, q.START_VELOCITY, q.FRICTION, q.INTERVAL),
        *(q.VELOCITY_CHANGE, q.DISPLACEMENT, HEIGHT, WORK, POTENTIAL, KINETIC, HEAT, CHOICE),
    ),
    read=_read,
    tasks=(
        Task(
            q.START_VELOCITY,
            tr_later("How high does a cart coast up a smooth ramp?"),
            tr_later("Height gained"),
            tr_later("As the start velocity rises, the height that the cart gains…"),
            lambda own: own["speeds"],
            lambda own: {"mass": own["mass"], "force": 0, "slope": own["ramp"]},
            (q.DISPLACEMENT, HEIGHT, POTENTIAL, KINETIC),
            [
                Axes(Axis.of(q.START_VELOCITY), Axis.of(HEIGHT), "s"),
                Axes(
                    Axis("v₀²", tr_later("Start velocity squared"), "m^2/s^2", lambda t: t["v0"] ** 2),
                    Axis.of(HEIGHT),
                    "s^2/m",
                    tr_later("The slope is 1 ÷ 2g, whatever the mass."),
                ),
            ],
            [_KINETIC],
            check=Question(
                tr_later("The cart is launched twice as fast. How high does it go?"),
                (
                    Option(tr_later("Twice as high."), "energy-as-v"),
                    Option(tr_later("Four times as high.")),
                    Option(tr_later("Just as high."), "other"),
                ),
            ),
            advice=tr_later("The cart rolled Δx up the ramp and rose by h. KE is its kinetic energy at the start."),
            gives_away=(POTENTIAL,),
            on_sheet=(HEIGHT, KINETIC),
            energy_bars=True,
        ),
        Task(
            q.FORCE,
            tr_later("Where does the work go on a rough slope?"),
            tr_later("Heat"),
            tr_later("As the applied force rises, the heat that friction makes in one trial…"),
            lambda own: own["forces"],
            lambda own: {"mass": own["mass"], "slope": own["slope"], "mu_s": own["mu_k"], "mu_k": own["mu_k"]},
            (q.DISPLACEMENT, q.VELOCITY_CHANGE, WORK, POTENTIAL, KINETIC, HEAT),
            [Axes(Axis.of(q.DISPLACEMENT), Axis.of(HEAT), "N", tr_later("The slope is the size of friction."))],
            [_KINETIC, _HEAT],
            check=Question(
                tr_later("What happened to the work that became neither kinetic nor potential energy?"),
                (
                    Option(tr_later("Friction used it up, so it no longer exists."), "friction-destroys-energy"),
                    Option(tr_later("The cart keeps it as a force."), "other"),
                    Option(tr_later("It warmed the cart and the track.")),
                ),
            ),
            advice=tr_later(
                "From rest, the pull did the work W. The cart gained the velocity Δv and the potential energy PE. "
                "KE is its kinetic energy at the end, and Q the heat made."
            ),
            on_sheet=(q.DISPLACEMENT, WORK, POTENTIAL, KINETIC, HEAT),
            energy_bars=True,
        ),
    ),
    class_graph=_BALANCE,
    mistakes={
        "energy-as-v": Mistake(
            tr_later("Kinetic energy was taken to rise in proportion to the speed."),
            tr_later("At twice the speed, how much higher did the cart go?"),
            tr_later_in("short name of a mistake", "v not squared"),
        ),
        "friction-destroys-energy": Mistake(
            tr_later("Friction was taken to destroy energy, so the totals do not add up."),
            tr_later("Rub your hands together. Where did your work go?"),
            tr_later_in("short name of a mistake", "heat left out"),
        ),
        "half-forgotten": Mistake(
            tr_later("Kinetic energy was taken as m·v², without the half."),
            tr_later("Could the cart have had more than was put in?"),
            tr_later_in("short name of a mistake", "half left out"),
        ),
    },
    closing=tr_later(
        "Write one rule that links work, kinetic energy, height and heat. Which of your results support it?"
    ),
    discussion=(
        tr_later("Some carts coasted and some were pulled over gravel. Why is there one line?"),
        tr_later("Heat was found by subtraction. What in your own graph shows that it is real?"),
        tr_later("Why does a car need four times the distance to stop from twice the speed?"),
    ),
)
