"""The Model tab."""

from crewcart.core.simulation import Note
from crewcart.core.translation import tr_later

LAWS = Note(
    tr_later("The load"),
    (
        tr_later("Every item is a rigid body that rests on the bed by friction alone."),
        tr_later("A box slides when the bed accelerates at more than μ·g, and tips at more than g·width/height."),
        tr_later("A barrel rolls at once: it gets a third of the bed's acceleration."),
        tr_later("A lantern is a pendulum, with the period 2π·√(L/g)."),
        tr_later("On a ramp the load feels the push and the brake, but not the slope: cart and load fall alike."),
    ),
)
SOLVER = Note(
    tr_later("The solver"),
    (
        tr_later("pymunk steps the cart, the load and the riders at 120 Hz, with g = 9.8 m/s²."),
        tr_later("A contact force is the solver's impulse divided by the tick, so the forces on a body add up to m·a."),
        tr_later("The solver cannot tell a force of less than 0.05 N from none, so the diagram leaves it out."),
        tr_later("An impact lasts one tick. Its impulse is right, but its force depends on that tick's length."),
    ),
)
CREW = Note(
    tr_later("The crew"),
    (
        tr_later(
            "A rider has mass and stands on the bed by friction, so boarding, walking and jumping off move the cart."
        ),
        tr_later("Throwing and catching conserve momentum."),
        tr_later(
            "Off the bed, walking and steering in the air are a cartoon. Stacking puts an item straight on its place."
        ),
        tr_later("A push ends at 7 m/s. On ice, shoes hold only 49 N, and a harder push sends the pusher backward."),
    ),
)
