"""What the Model tab says, and where the results come from."""

from crewcart.core.simulation import Note
from crewcart.core.version import VERSION

# Raise a version whenever the same study would give other numbers.
PROVENANCE = {
    "model": "linear passive quarter car",
    "model_version": "1",
    "solver": "fixed-step classical RK4",
    "solver_version": "1",
    "precision": "float64",
    "product_version": VERSION,
}
PROVENANCE_LINE = (
    "Model: {model} v{model_version} · {solver} v{solver_version} · {precision} · Crewcart {product_version}."
).format_map(PROVENANCE)
BOUNDARY = "For exploration, not certification."

MODEL_NOTES = (
    Note(
        "Equations",
        (
            "mₛ zₛ″ = −kₛ (zₛ − zᵤ) − cₛ (zₛ′ − zᵤ′)",
            "mᵤ zᵤ″ = kₛ (zₛ − zᵤ) + cₛ (zₛ′ − zᵤ′) − kₜ (zᵤ − zᵣ)",
            "m is a mass, z a height, k a stiffness and c the damping. A prime is a rate of change.",
            "s is the body (sprung), u the wheel (unsprung), t the tire and r the road.",
        ),
    ),
    Note(
        "Convention",
        (
            "Upward is positive, in SI units.",
            "Displacements are measured from static equilibrium, so gravity does not appear.",
            "Travel is zₛ − zᵤ: positive when the spring extends.",
            "Tire force is kₜ (zᵣ − zᵤ), without the static load.",
            "A channel or a metric is A’s unless it names B.",
        ),
    ),
    Note(
        "Assumptions",
        (
            "Vertical motion only: no pitch, roll, steering or braking.",
            "Constant, linear, passive parts: no bump stops, friction or tire damping.",
            "The tire always touches the road, at one point. A warning says when a real one would leave it.",
        ),
    ),
)
NOTES = (
    *MODEL_NOTES,
    Note(
        "Comfort",
        (
            "People feel vertical vibration most from 4 to 10 Hz, and half as much at 1 Hz.",
            "Weighted RMS acceleration is the body’s, after ISO 2631-1’s filter Wk. No seat is modeled.",
            "The damping sweep judges comfort by it. On a sine or a random road it takes an endless drive, so the "
            "seed and the duration do not move its advice.",
        ),
    ),
    Note("Boundary", (f"{BOUNDARY} The model has not been compared with a real vehicle.",)),
    Note("Provenance", (PROVENANCE_LINE,)),
)
