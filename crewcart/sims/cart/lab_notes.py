"""The Model tab's text for the two labs."""

from crewcart.core.simulation import Note
from crewcart.core.translation import tr_later

_NOISE = tr_later("Sensor noise is added to the readings labeled “with noise”. It never touches the motion.")

LAB_NOTES = (
    Note(
        tr_later("Equations"),
        (
            tr_later("ΣF = m·a along the track. Right is positive, and g = 9.8 m/s²."),
            tr_later("ΣF = F − m·g·sin θ + f, where F is the applied force, θ the slope and f friction."),
            tr_later(
                "A sliding cart feels f = μk·N against its motion, with N = m·g·cos θ. At rest, friction cancels the "
                "other forces up to μs·N."
            ),
            tr_later("While the net force is steady: v = v₀ + a·t and x = x₀ + v₀·t + ½·a·t²."),
            tr_later(
                "Acceleration is measured as Δv/Δt, up to the first stop if there is one. It is never copied from F/m."
            ),
        ),
    ),
    Note(
        tr_later("Energy"),
        (
            tr_later("The applied force does the work F·Δx. It is negative while that force opposes the motion."),
            tr_later("Kinetic energy is ½·m·v². Potential energy is m·g·h, with h measured from the start."),
            tr_later(
                "Sliding friction turns μk·N joules into heat for each meter slid, either way. Static friction makes "
                "none."
            ),
            tr_later("Work = change of kinetic energy + potential energy + heat."),
        ),
    ),
    Note(
        tr_later("Limits of the model"),
        (
            tr_later(
                "The cart is one rigid mass on an endless straight track. There is no drag, and its wheels have no "
                "mass."
            ),
            tr_later("Friction does not depend on speed. The applied force is the same at any speed."),
            _NOISE,
        ),
    ),
)

COLLISION_NOTES = (
    Note(
        tr_later("Equations"),
        (
            tr_later("The buffer pushes both carts with the same force, in opposite directions. Right is positive."),
            tr_later("The area under a force's graph is its impulse. It equals that cart's change of momentum, m·Δv."),
            tr_later("No other force acts along the track, so the total momentum m₁·v₁ + m₂·v₂ never changes."),
            tr_later("The elasticity e is the speed at which the carts part, divided by the speed at which they met."),
            tr_later(
                "Kinetic energy goes into the buffer, and the share e² of that comes back. The rest becomes heat."
            ),
        ),
    ),
    Note(
        tr_later("Limits of the model"),
        (
            tr_later(
                "The buffer is a massless spring. Unless e is 1, it springs back only part of the way and stays dented."
            ),
            tr_later(
                "Each run gets a buffer to suit its carts: stiff enough to be squeezed for 0.39 s, and long enough "
                "never to close up. Real carts collide far more quickly, with larger forces and the same impulse."
            ),
            tr_later("The track is level and endless. There is no friction or drag, and the wheels have no mass."),
            _NOISE,
        ),
    ),
)
