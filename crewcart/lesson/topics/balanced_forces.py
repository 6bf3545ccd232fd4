"""Balanced forces: steady motion needs no net force, and a cart at rest for an instant can have one."""

from crewcart.core.world import GRAVITY
from crewcart.lesson import quantities as q
from crewcart.lesson.dealing import Dealer
from crewcart.lesson.relations import Axes, Axis
from crewcart.lesson.results import BOOKKEEPING, CHOICE, DRAWING, Quantity
from crewcart.lesson.topic import Answer, Diagram, Mistake, Opening, Option, Question, Task, Topic, Values
from crewcart.lesson.trials import lab_readings

_MOVING, _STILL = "motion-implies-force", "zero-velocity-zero-force"
_METHODS = (q.from_velocity, q.from_displacement)
_FINAL_VELOCITY = Axis("v", "Final velocity, v₀ + a·Δt", "m/s", lambda t: t["v0"] + t["acceleration"] * t["interval"])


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
    title="Balanced forces",
    order=1,
    aim="Steady motion needs no net force. A net force changes the velocity, even through zero.",
    standards={"MS-PS2-2": "Plan an investigation of how a change in motion depends on the sum of the forces."},
    opening=Opening(
        "In the tunnel nobody touches the cart, yet it does not slow. What keeps it going?", "tunnel", 1, 9
    ),
    level="lab",
    deal=_deal,
    dealt=(
        q.MASS,
        q.FORCE,
        Quantity("speeds", "with speeds", "m/s"),
        q.START_VELOCITY,
        Quantity("slopes", "with slopes", "deg"),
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
            "What net force keeps a cart at a steady velocity?",
            "Net force needed",
            "The cart is pulled over a rough floor. As its steady velocity rises, the net force that it needs…",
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
                    meaning="A slope of 1 says that the velocity never changed.",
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
                "A truck drives along a level road at a steady 25 m/s. How do the forces on it compare?",
                (
                    Option("The forward force is larger, or it would not move.", _MOVING),
                    Option("The forward and backward forces are equal."),
                    Option("There is only a forward force.", _MOVING),
                ),
            ),
            advice="f is friction, and ΣF the net force. In the time Δt, the velocity changed by Δv. a is the "
            "acceleration.",
            on_sheet=(q.NET_FORCE, q.VELOCITY_CHANGE, q.ACCELERATION),
            diagram=Diagram(
                "The cart is being pulled across the rough floor. Draw the forces on it.",
                {"force_of_motion": _MOVING, "net_as_force": _MOVING, "sizes": _MOVING},
            ),
        ),
        Task(
            q.SLOPE,
            "A cart coasts up a ramp and turns back. What is the net force at the top?",
            "Size of the net force at the top",
            "As the ramp gets steeper, the size of the net force at the very top…",
            lambda own: own["slopes"],
            lambda own: {"mass": own["mass"], "force": 0, "v0": own["v0"]},
            (q.NET_FORCE, q.INTERVAL, q.VELOCITY_CHANGE, q.ACCELERATION),
            [Axes(Axis.of(q.NET_FORCE), Axis.of(q.ACCELERATION), "1/kg", "The slope is 1 ÷ the mass.")],
            [Answer(q.ACCELERATION, _METHODS, {_STILL: [lambda t: 0.0]}, q.velocity_scatter)],
            check=Question(
                "A ball is thrown straight up. What is the net force on it at the very top?",
                (
                    Option("Zero, since the ball has stopped.", _STILL),
                    Option("Upward, from the throw.", _MOVING),
                    Option("Downward, as on the way up."),
                ),
            ),
            advice="On the way to the top the velocity changed by Δv in the time Δt. a is the acceleration at the very "
            "top: look at the velocity graph as it crosses zero. Uphill is positive.",
            diagram=Diagram(
                "The cart is at the very top of its run up the smooth ramp. Draw the forces on it.",
                {"force_of_motion": _MOVING, "not_there": _STILL, "sizes": _STILL, "vertical_normal": _STILL},
                {"v0": 0},
            ),
        ),
    ),
    class_graph=Axes(
        Axis("F/m", "Net force / mass", "N/kg", lambda t: t["net_force"] / t["mass"]),
        Axis.of(q.ACCELERATION),
        scatter=q.acceleration_error,
    ),
    mistakes={
        _MOVING: Mistake(
            "Moving was taken to need a net force in the direction of the motion.",
            "Did the velocity change? What exerts that extra force?",
        ),
        _STILL: Mistake(
            "The forces were taken to balance because the velocity was zero.",
            "If they balanced at the top, why would the cart not stay there?",
        ),
        "diagram": Mistake(
            "The force diagram has an arrow that is missing, extra or wrongly named.",
            "What touches the cart? What else pulls on it?",
        ),
    },
    closing="Write one rule that says when the forces on something balance. Which of your results support it?",
    discussion=(
        "Half of all the trials lie at one spot. How fast were those carts going?",
        "The other carts were at rest for an instant. Why are they not at that spot?",
        "What is the net force on you in an elevator that rises steadily?",
    ),
)
