"""The Model tab's text."""

from crewcart.core.simulation import Note
from crewcart.core.translation import tr_later
from crewcart.sims.cart.parts import Layout
from crewcart.yard.parts import CART_HALF_LENGTH

_EQUATIONS = Note(
    tr_later("Equations"),
    (
        tr_later("ΣF = m·a along the track. Right is positive."),
        tr_later("While the net force is steady: v = v₀ + a·t and x = x₀ + v₀·t + ½·a·t²."),
        tr_later(
            "Across a level track the weight m·g and the normal force cancel: 98 N each at 10 kg, with g = 9.8 m/s²."
        ),
        tr_later("Braking from speed v takes m·v / F seconds and m·v² / (2·F) meters."),
        tr_later("The log measures acceleration as Δv/Δt. It never copies it from F/m."),
    ),
)
_MISREADINGS = Note(
    tr_later("Easy to get wrong"),
    (
        tr_later(
            "Balanced forces mean no acceleration, not no velocity. With everyone Off, a moving cart keeps moving."
        ),
        tr_later(
            "Weight and normal force are not a third-law pair: both act on the cart. The partner of the weight is the "
            "cart's pull on the Earth, and the partner of the normal force is the cart's push on the track."
        ),
        tr_later(
            "A heavier load brings no friction to the smooth track. It is harder to start and to stop because of its "
            "mass."
        ),
        tr_later("The crate's picture says nothing about its mass. Read the number."),
    ),
)
_LIMITS = Note(
    tr_later("Limits of the model"),
    (
        tr_later(
            "The cart is one rigid mass on a line. There is no drag, no speed limit and no automatic braking, and no "
            "friction outside a marked rough patch. Its wheels have no mass."
        ),
        tr_later(
            "The crew's own mass is never added. Walking into the cart or standing on it does nothing to it, and a "
            "gripping player gives the chosen force at any speed."
        ),
        tr_later(
            "A bumper stops the cart at once. So short an impact has no force arrow. Its sample is flagged, and "
            "includes its impulse in the mean force."
        ),
        tr_later("The gate is a signal, not a wall. The camera exerts no force."),
        tr_later("The crew's walking and jumping are a cartoon, and are not measured."),
    ),
)
_GUIDE = Note(
    tr_later("Plan, execute, reflect"),
    (
        tr_later(
            "Plan: read the mass, agree on each player's force, and work out a = ΣF / m. Choose a cruising speed, and "
            "from it the place where braking must begin."
        ),
        tr_later("Execute: pause to set the forces, then Run. Let one player call Push, Off and Brake."),
        tr_later(
            "Reflect: on the velocity graph, find where the slope changes and name the force that changed there. Where "
            "did the run leave the plan, and what one thing will you change?"
        ),
    ),
)
_ROUGH = tr_later(
    "Rough patch: sliding friction is μk·N against the motion. At rest, friction cancels the other forces up to μs·N. "
    "It acts while the cart's center is on the patch."
)
_RAMP = tr_later(
    "Ramp: m·g·sin θ of the weight acts along the track, and N = m·g·cos θ. Position is measured along the track, and "
    "the slope is the one under the cart's center."
)
_CRATES = tr_later(
    "Crates: on a level track a crate falls with no velocity along it, so m·v = (m + mc)·v′. Momentum is conserved, "
    "the cart slows, and the sample is flagged as an impact."
)
_CRATES_ON_RAMPS = tr_later(
    "On a ramp, a crate that has fallen h meters has the velocity u = −√(2·g·h)·sin θ along the track. It keeps that "
    "momentum: m·v + mc·u = (m + mc)·v′."
)
_SPRING = tr_later(
    "Spring: a gas spring pushes with one steady force through its stroke, equal and opposite on the two carts. They "
    "gain equal and opposite momentum. Carts that meet collide without bouncing."
)
_TUG = tr_later("Effort: a pull of F newtons spends F N·s each second. It is a rule of the game, not physics.")


def notes_for(layout: Layout) -> tuple[Note, ...]:
    crate_over_ramp = any(
        ramp.start - CART_HALF_LENGTH <= crate.x <= ramp.end + CART_HALF_LENGTH
        for crate in layout.crates
        for ramp in layout.ramps
    )
    parts = (
        (layout.rough, _ROUGH),
        (layout.ramps, _RAMP),
        (layout.crates, _CRATES),
        (crate_over_ramp, _CRATES_ON_RAMPS),
        (len(layout.carts) > 1, _SPRING),
        (layout.tug, _TUG),
    )
    lines = tuple(line for present, line in parts if present)
    own = (Note(tr_later("On this level"), lines),) if lines else ()
    return (_EQUATIONS, *own, _MISREADINGS, _LIMITS, _GUIDE)
