"""What the Model tab says, and where the results come from."""

from crewcart.core.simulation import Note
from crewcart.core.translation import tr_later, tr_later_in
from crewcart.core.version import VERSION

_MODEL, _SOLVER = tr_later("linear passive quarter car"), tr_later("fixed-step classical RK4")
# Raise a version whenever the same study would give other numbers.
PROVENANCE = {
    "model": str(_MODEL),
    "model_version": "1",
    "solver": str(_SOLVER),
    "solver_version": "1",
    "precision": "float64",
    "product_version": VERSION,
}
PROVENANCE_LINE = tr_later(
    "Model: {model} v{model_version} · {solver} v{solver_version} · {precision} · Crewcart {product_version}.",
    **PROVENANCE | {"model": _MODEL, "solver": _SOLVER},
)
BOUNDARY = tr_later("For exploration, not certification.")

MODEL_NOTES = (
    Note(
        tr_later("Equations"),
        (
            "mₛ zₛ″ = −kₛ (zₛ − zᵤ) − cₛ (zₛ′ − zᵤ′)",
            "mᵤ zᵤ″ = kₛ (zₛ − zᵤ) + cₛ (zₛ′ − zᵤ′) − kₜ (zᵤ − zᵣ)",
            tr_later("m is a mass, z a height, k a stiffness and c the damping. A prime is a rate of change."),
            tr_later("s is the body (sprung), u the wheel (unsprung), t the tire and r the road."),
        ),
    ),
    Note(
        tr_later("Convention"),
        (
            tr_later("Upward is positive, in SI units."),
            tr_later("Displacements are measured from static equilibrium, so gravity does not appear."),
            tr_later("Travel is zₛ − zᵤ: positive when the spring extends."),
            tr_later("Tire force is kₜ (zᵣ − zᵤ), without the static load."),
            tr_later("A channel or a metric is A’s unless it names B."),
        ),
    ),
    Note(
        tr_later("Assumptions"),
        (
            tr_later("Vertical motion only: no pitch, roll, steering or braking."),
            tr_later("Constant, linear, passive parts: no bump stops, friction or tire damping."),
            tr_later("The tire always touches the road, at one point. A warning says when a real one would leave it."),
        ),
    ),
)
NOTES = (
    *MODEL_NOTES,
    Note(
        tr_later("Comfort"),
        (
            tr_later("People feel vertical vibration most from 4 to 10 Hz, and half as much at 1 Hz."),
            tr_later("Weighted RMS acceleration is the body’s, after ISO 2631-1’s filter Wk. No seat is modeled."),
            tr_later(
                "The damping sweep judges comfort by it. On a sine or a random road it takes an endless drive, so the "
                "seed and the duration do not move its advice."
            ),
        ),
    ),
    Note(
        tr_later_in("limits of the model", "Boundary"),
        (
            tr_later(
                "{first} {second}",
                first=BOUNDARY,
                second=tr_later("The model has not been compared with a real vehicle."),
            ),
        ),
    ),
)
