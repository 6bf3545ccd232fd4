"""Collisions: forces come in equal pairs, and momentum is conserved."""

from math import hypot, sqrt

from crewcart.core.run import Run
from crewcart.core.translation import tr_later, tr_later_in
from crewcart.lesson import quantities as q
from crewcart.lesson.dealing import Dealer
from crewcart.lesson.relations import Axes, Axis
from crewcart.lesson.results import BOOKKEEPING, CHOICE, Formula, Quantity, TrialRow
from crewcart.lesson.topic import Answer, Mistake, Opening, Option, Question, Task, Topic, Values

MASS_1 = Quantity("mass", tr_later("Cart 1 mass"), "kg", "m₁", 2)
MASS_2 = Quantity("mass_2", tr_later("Cart 2 mass"), "kg", "m₂", 2)
START_1 = Quantity("v0", tr_later("Cart 1 start velocity"), "m/s", "u₁", 2)
START_2 = Quantity("v0_2", tr_later("Cart 2 start velocity"), "m/s", "u₂", 2)
ELASTICITY = Quantity("elasticity", tr_later("Elasticity"), "", "e", 2)
CHANGE_1 = Quantity("velocity_change", tr_later("Cart 1 velocity change"), "m/s", "Δv₁")
CHANGE_2 = Quantity("velocity_change_2", tr_later("Cart 2 velocity change"), "m/s", "Δv₂")
AFTER_1 = Quantity("v_after", tr_later("Cart 1 velocity after"), "m/s", "v₁")
AFTER_2 = Quantity("v_2_after", tr_later("Cart 2 velocity after"), "m/s", "v₂")
FORCE_1 = Quantity("force_1", tr_later("Mean force on cart 1"), "N", "F₁", 1)
FORCE_2 = Quantity("force_2", tr_later("Mean force on cart 2"), "N", "F₂", 1)
MOMENTUM = Quantity("momentum", tr_later("Total momentum after"), "kg*m/s", "p", 2)
KINETIC = Quantity(
    "kinetic_energy", tr_later("Total kinetic energy after"), "J", tr_later_in("symbol for kinetic energy", "KE"), 2
)


def _deal(dealer: Dealer) -> Values:
    return {
        "mass": dealer.number("left cart", 3, 5),
        "v0": dealer.number("approach", 2, 3.5),
        "masses": tuple(dealer.number("right carts", low, 1.3 * low) for low in (1.2, 2.2, 6, 10, 16)),
        "elasticity": dealer.number("elasticity", 0.6, 0.9, places=2),
        "mass_2": dealer.number("right cart", 11, 17),  # heavy enough for cart 1 to bounce back
        "elasticities": dealer.spread("elasticities", 0.05, 1, places=2),
        "seconds": 2.0,
    }


def _read(run: Run) -> dict[str, float | None]:
    metrics = run.sim.metrics()
    names = ("v_before", "v_2_before", "v_after", "v_2_after")
    before, before_2, after, after_2 = (metrics.get(f"{name}_noisy", metrics[name]) for name in names)
    if before is None or before_2 is None or after is None or after_2 is None:
        return {}
    changes = {"velocity_change": after - before, "velocity_change_2": after_2 - before_2}
    return {"interval": metrics["contact_time"], **changes, "v_after": after, "v_2_after": after_2}


def _mean_force(quantity: Quantity, own: Quantity, other: Quantity, change: Quantity) -> Answer:
    def with_mass(mass: Quantity) -> list[Formula]:
        """With its sign, or as a size."""
        return [
            lambda t: t[mass.key] * t[change.key] / t["interval"],
            lambda t: t[mass.key] * abs(t[change.key]) / t["interval"],
        ]

    return Answer(
        quantity,
        with_mass(own),
        {"heavier-pushes-harder": with_mass(other)},
        lambda t: t[own.key] * q.velocity_scatter(t),
    )


def _momentum_scatter(t: TrialRow) -> float:
    return t["noise"] * hypot(t["mass"], t["mass_2"])


def _lost_by_cart_1(t: TrialRow) -> float:
    return abs(t["force_1"]) * t["interval"] if t.varied == "mass_2" else t["mass"] * (t["v0"] - t["v_after"])


def _gained_by_cart_2(t: TrialRow) -> float:
    return abs(t["force_2"]) * t["interval"] if t.varied == "mass_2" else t["momentum"] - t["mass"] * t["v_after"]


_MOMENTUM = Answer(
    MOMENTUM,
    [lambda t: t["mass"] * t["v_after"] + t["mass_2"] * t["v_2_after"]],
    {"momentum-unsigned": [lambda t: t["mass"] * abs(t["v_after"]) + t["mass_2"] * abs(t["v_2_after"])]},
    _momentum_scatter,
)
_KINETIC = Answer(
    KINETIC,
    [lambda t: (t["mass"] * t["v_after"] ** 2 + t["mass_2"] * t["v_2_after"] ** 2) / 2],
    {"ke-always-conserved": [lambda t: t["mass"] * t["v0"] ** 2 / 2]},
    lambda t: t["noise"] * hypot(t["mass"] * t["v_after"], t["mass_2"] * t["v_2_after"]),
)

TOPIC = Topic(
    name="collisions",
    title=tr_later("Collisions"),
    order=4,
    aim=tr_later("Forces come in equal pairs, so momentum is conserved. Kinetic energy need not be."),
    standards={
        "MS-PS2-1": tr_later("Apply Newton's third law to two colliding objects."),
        "HS-PS2-2": tr_later(
            "Use mathematics to support the claim that total momentum is conserved with no net force."
        ),
    },
    opening=Opening(
        tr_later("One spring throws two carts apart, and the light one leaves much faster. Can the forces be equal?"),
        "two-carts",
        0,
        4,
    ),
    level="collision-lab",
    deal=_deal,
    dealt=(
        MASS_1,
        START_1,
        Quantity("elasticity", tr_later("Elasticity"), ""),
        Quantity("masses", tr_later_in("column heading", "with masses"), "kg"),
        MASS_2,
        Quantity("elasticities", tr_later_in("column heading", "with elasticities"), ""),
    ),
    conditions=(MASS_1, MASS_2, START_1, START_2, ELASTICITY),
    columns=(
        *(*BOOKKEEPING, MASS_1, MASS_2, START_1, START_2, ELASTICITY, q.INTERVAL, CHANGE_1, CHANGE_2),
        *(AFTER_1, AFTER_2, FORCE_1, FORCE_2, MOMENTUM, KINETIC, CHOICE),
    ),
    read=_read,
    tasks=(
        Task(
            MASS_2,
            tr_later("Does the heavier cart push harder?"),
            tr_later("Force on 1 ÷ force on 2"),
            tr_later("As cart 2 gets heavier, the force on cart 1 divided by the force on cart 2…"),
            lambda own: own["masses"],
            lambda own: {"mass": own["mass"], "v0": own["v0"], "elasticity": own["elasticity"]},
            (q.INTERVAL, CHANGE_1, CHANGE_2, FORCE_1, FORCE_2),
            [
                Axes(
                    Axis("|F₁|", tr_later("Size of the force on cart 1"), "N", lambda t: abs(t["force_1"])),
                    Axis("|F₂|", tr_later("Size of the force on cart 2"), "N", lambda t: abs(t["force_2"])),
                    meaning=tr_later("A slope of 1 says that the forces are equal."),
                )
            ],
            [_mean_force(FORCE_1, MASS_1, MASS_2, CHANGE_1), _mean_force(FORCE_2, MASS_2, MASS_1, CHANGE_2)],
            check=Question(
                tr_later("A truck hits a parked bicycle. Which feels the larger force?"),
                (
                    Option(tr_later("The bicycle, since the truck is heavier."), "heavier-pushes-harder"),
                    Option(tr_later("The truck, since it is the one that moves."), "other"),
                    Option(tr_later("Neither: the two forces are the same size.")),
                ),
            ),
            advice=tr_later(
                "The carts touched for Δt, and their velocities changed by Δv₁ and Δv₂. F₁ and F₂ are the mean "
                "forces on them. Right is positive."
            ),
            watched=(("v", "v_2"), ("link_force", "link_force_2")),
            on_sheet=(CHANGE_1, CHANGE_2, FORCE_1, FORCE_2),
        ),
        Task(
            ELASTICITY,
            tr_later("What does a collision conserve?"),
            tr_later("Kinetic energy after"),
            tr_later("As the collision gets bouncier, the total kinetic energy after it…"),
            lambda own: own["elasticities"],
            lambda own: {"mass": own["mass"], "mass_2": own["mass_2"], "v0": own["v0"]},
            (AFTER_1, AFTER_2, MOMENTUM, KINETIC),
            [
                Axes(Axis.of(ELASTICITY), Axis.of(KINETIC), "J"),
                Axes(
                    Axis.of(ELASTICITY),
                    Axis.of(MOMENTUM),
                    "kg*m/s",
                    tr_later("A level line says that momentum is conserved."),
                ),
            ],
            [_MOMENTUM, _KINETIC],
            check=Question(
                tr_later("Two carts collide and go on together. What is the same as before?"),
                (
                    Option(tr_later("Their total momentum, but not their kinetic energy.")),
                    Option(tr_later("Their total momentum and their kinetic energy."), "ke-always-conserved"),
                    Option(tr_later("Their kinetic energy, but not their momentum."), "ke-always-conserved"),
                ),
            ),
            advice=tr_later(
                "v₁ and v₂ are the velocities after the collision, and right is positive. p and KE are the two "
                "carts' total momentum and kinetic energy then. Compare each with its value before."
            ),
            watched=(("v", "v_2"), ("link_force", "link_force_2")),
        ),
    ),
    class_graph=Axes(
        Axis("−Δp₁", tr_later("Momentum lost by cart 1"), "kg*m/s", _lost_by_cart_1),
        Axis("Δp₂", tr_later("Momentum gained by cart 2"), "kg*m/s", _gained_by_cart_2),
        scatter=lambda t: sqrt(2) * _momentum_scatter(t),
    ),
    mistakes={
        "heavier-pushes-harder": Mistake(
            tr_later("The heavier cart was taken to push harder."),
            tr_later("Whose mass belongs in the force on cart 2? What did the two force curves look like?"),
            tr_later_in("short name of a mistake", "heavier pushes harder"),
        ),
        "ke-always-conserved": Mistake(
            tr_later("Kinetic energy was taken to be the same after every collision."),
            tr_later("Two equal carts meet head on, and both stop. What kinetic energy is left?"),
            tr_later_in("short name of a mistake", "kinetic energy kept"),
        ),
        "momentum-unsigned": Mistake(
            tr_later("A cart that bounced back was given a positive momentum."),
            tr_later("Which way was cart 1 moving afterward?"),
            tr_later_in("short name of a mistake", "sign left out"),
        ),
    },
    closing=tr_later(
        "Write one rule for the forces in a collision, and one for what is conserved. Which results support them?"
    ),
    discussion=(
        tr_later("Every group had other carts. Why is the slope 1?"),
        tr_later("If the forces are equal, why does the light cart's velocity change more?"),
        tr_later("Where does the missing kinetic energy go? Why do cars have crumple zones?"),
    ),
)
