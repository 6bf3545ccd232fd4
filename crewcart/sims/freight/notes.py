"""The Model tab."""

from crewcart.core.simulation import Note

LAWS = Note(
    "The load",
    (
        "Every item is a rigid body that rests on the bed by friction alone.",
        "A box slides when the bed accelerates at more than μ·g, and tips at more than g·width/height.",
        "A barrel rolls at once: it gets a third of the bed's acceleration.",
        "A lantern is a pendulum, with the period 2π·√(L/g).",
        "On a ramp the load feels the push and the brake, but not the slope: cart and load fall alike.",
    ),
)
SOLVER = Note(
    "The solver",
    (
        "pymunk steps the cart, the load and the riders at 120 Hz, with g = 9.8 m/s².",
        "A contact force is the solver's impulse divided by the tick, so the forces on a body add up to m·a.",
        "An impact lasts one tick. Its impulse is right, but its force depends on that tick's length.",
    ),
)
CREW = Note(
    "The crew",
    (
        "A rider has mass and stands on the bed by friction, so boarding, walking and jumping off move the cart.",
        "Throwing and catching conserve momentum.",
        "Off the bed, walking and steering in the air are a cartoon. Stacking puts an item straight on its place.",
        "A push ends at 7 m/s. On ice, shoes hold only 49 N, and a harder push sends the pusher backward.",
    ),
)
