"""Balanced forces: steady motion needs no net force, and a cart at rest for an instant can have one."""

from crewcart.core.translation import tr_later, tr_later_in
from crewcart.core.world import GRAVITY
from crewcart.lesson import quantities as q
from crewcart.lesson.dealing import Dealer
from crewcart.lesson.relations import Axes, Axis
from crewcart.lesson.results import BOOKKEEPING, CHOICE, DRAWING, Quantity
from crewcart.lesson.topic import Answer, Diagram, Mistake, Opening, Option, Question, Task, Topic, Values
from crewcart.lesson.trials import lab_readings

_MOVING = "motion-implies-force"
_STILL = "zero-velocity-zero-force"
_METHODS = (q.from_velocity, q.from_displacement)
_FINAL_VELOCITY = Axis(
    "v", tr_later("Final velocity, v₀ + a·Δt"), "m/s", lambda t: t["v0"] + t["acceleration"] * t["interval"]
)


def _deal(dealer: Dealer) -> Values:
    mass = dealer.number("steady cart", 4, 12)
    force = dealer.number("steady pull", round(2 * mass), round(4 * mass))
    return {
        "mass": mass,
        "force": force,
        "mu_k": force / (mass * GRAVITY),  # so that friction is exactly the pull
        "speeds": dealer.spread("cruises", 1, 6),
        "v0": dealer.number("toss", 2.6, 3.5),
        "slopes": dealer.spread("ramps", 9, 29, places=0),
        "seconds": 2.5,
    }


TOPIC = Topic(
    name="balanced-forces",
    title=tr_later("Balanced forces"),
    order=1,
    aim=tr_later("Steady motion needs no net force. A net force changes the velocity, even through zero."),
    standards={
        "MS-PS2-2": tr_later("Plan an investigation of how a change in motion depends on the sum of the forces.")
    },
    opening=Opening(
        tr_later("In the tunnel nobody touches the cart, yet it does not slow. What keeps it going?"), "tunnel", 1, 9
    ),
    level="lab",
    deal=_deal,
    dealt=(
        q.MASS,
        q.FORCE,
        Quantity("speeds", tr_later_in("column heading", "with speeds"), "m/s"),
        q.START_VELOCITY,
        Quantity("slopes", tr_later_in("column heading", "with slopes"), "deg"),
    ),
    conditions=(q.MASS, q.FORCE, q.SLOPE, q.START_VELOCITY),
    columns=(
        *(*BOOKKEEPING, q.MASS, q.FORCE, q.SLOPE, q.START_VELOCITY, q.FRICTION, q.SLOPE_FORCE, q.NET_FORCE),
        *(q.INTERVAL, q.VELOCITY_CHANGE, q.DISPLACEMENT, q.ACCELERATION, DRAWING, CHOICE),
    ),
    read=lab_readings,
    tasks=(
        Task(
            q.START_VELOCITY,
            tr_later("What net force keeps a cart at a steady velocity?"),
            tr_later("Net force needed"),
            tr_later(
                "The cart is pulled over a rough floor. As its steady velocity rises, the net force that it needs…"
            ),
            lambda own: own["speeds"],
            lambda own: {
                "mass": own["mass"],
                "force": own["force"],
                "mu_s": own["mu_k"],
                "mu_k": own["mu_k"],
            },
            (q.FRICTION, q.NET_FORCE, q.INTERVAL, q.VELOCITY_CHANGE, q.ACCELERATION),
            [
                Axes(
                    Axis.of(q.START_VELOCITY),
                    _FINAL_VELOCITY,
                    meaning=tr_later("A slope of 1 says that the velocity never changed."),
                )
            ],
            [
                Answer(
                    q.ACCELERATION,
                    _METHODS,
                    {_MOVING: [lambda t: t["v0"] / t["interval"], lambda t: t["force"] / t["mass"], lambda t: t["v0"]]},
                    q.velocity_scatter,
                )
            ],
            check=Question(
                tr_later("A truck drives along a level road at a steady 25 m/s. How do the forces on it compare?"),
                (
                    Option(tr_later("The forward force is larger, or it would not move."), _MOVING),
                    Option(tr_later("The forward and backward forces are equal.")),
                    Option(tr_later("There is only a forward force."), _MOVING),
                ),
            ),
            advice=tr_later(
                "f is friction, and ΣF the net force. In the time Δt, the velocity changed by Δv. a is the "
                "acceleration."
            ),
            on_sheet=(q.NET_FORCE, q.VELOCITY_CHANGE, q.ACCELERATION),
            diagram=Diagram(
                tr_later("The cart is being pulled across the rough floor. Draw the forces on it."),
                {"force_of_motion": _MOVING, "net_as_force": _MOVING, "sizes": _MOVING},
            ),
        ),
        Task(
            q.SLOPE,
            tr_later("A cart coasts up a ramp and turns back. What is the net force at the top?"),
            tr_later("Size of the net force at the top"),
            tr_later("As the ramp gets steeper, the size of the net force at the very top…"),
            lambda own: own["slopes"],
            lambda own: {"mass": own["mass"], "force": 0, "v0": own["v0"]},
            (q.NET_FORCE, q.INTERVAL, q.VELOCITY_CHANGE, q.ACCELERATION),
            [Axes(Axis.of(q.NET_FORCE), Axis.of(q.ACCELERATION), "1/kg", tr_later("The slope is 1 ÷ the mass."))],
            [Answer(q.ACCELERATION, _METHODS, {_STILL: [lambda t: 0.0]}, q.velocity_scatter)],
            check=Question(
                tr_later("A ball is thrown straight up. What is the net force on it at the very top?"),
                (
                    Option(tr_later("Zero, since the ball has stopped."), _STILL),
                    Option(tr_later("Upward, from the throw."), _MOVING),
                    Option(tr_later("Downward, as on the way up.")),
                ),
            ),
            advice=tr_later(
                "On the way to the top the velocity changed by Δv in the time Δt. a is the acceleration at the very "
                "top: look at the velocity graph as it crosses zero. Uphill is positive."
            ),
            diagram=Diagram(
                tr_later("The cart is at the very top of its run up the smooth ramp. Draw the forces on it."),
                {"force_of_motion": _MOVING, "not_there": _STILL, "sizes": _STILL, "vertical_normal": _STILL},
                {"v0": 0},
            ),
        ),
    ),
    class_graph=Axes(
        Axis("F/m", tr_later("Net force / mass"), "N/kg", lambda t: t["net_force"] / t["mass"]),
        Axis.of(q.ACCELERATION),
        scatter=q.acceleration_error,
    ),
    mistakes={
        _MOVING: Mistake(
            tr_later("Moving was taken to need a net force in the direction of the motion."),
            tr_later("Did the velocity change? What exerts that extra force?"),
            tr_later_in("short name of a mistake", "motion needs a force"),
        ),
        _STILL: Mistake(
            tr_later("The forces were taken to balance because the velocity was zero."),
            tr_later("If they balanced at the top, why would the cart not stay there?"),
            tr_later_in("short name of a mistake", "at rest, so no force"),
        ),
        "diagram": Mistake(
            tr_later("The force diagram has an arrow that is missing, extra or wrongly named."),
            tr_later("What touches the cart? What else pulls on it?"),
            tr_later_in("short name of a mistake", "diagram"),
        ),
    },
    closing=tr_later(
        "Write one rule that says when the forces on something balance. Which of your results support it?"
    ),
    discussion=(
        tr_later("Half of all the trials lie at one spot. How fast were those carts going?"),
        tr_later("The other carts were at rest for an instant. Why are they not at that spot?"),
        tr_later("What is the net force on you in an elevator that rises steadily?"),
    ),
)
