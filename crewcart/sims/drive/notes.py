"""The Model tab's text."""

from crewcart.core.simulation import Note
from crewcart.core.translation import tr_later, tr_later_in

NOTES = (
    Note(
        tr_later_in("car", "Body"),
        (
            tr_later(
                "One rigid body moves on the map: ΣF = m·a and Στ = I·α. It heaves, pitches and rolls on four springs."
            ),
            tr_later(
                "A spring that carries the mass m has k = m·(2πf)², so the sag is g/(2πf)². A bump stop ends the "
                "travel."
            ),
            tr_later(
                "Tires push at the ground, h below the center of mass. A steady turn moves m·a·h / track of load "
                "outward."
            ),
            tr_later("Anti-roll bars do not change that total. The axle that is stiffer in roll takes more of it."),
            tr_later("Drag and downforce are fractions of the weight at 30 m/s, and grow with v²."),
        ),
    ),
    Note(
        tr_later("Tires"),
        (
            tr_later(
                "A street tire gives force = √(grip × ground) × curve × load. Its curves start straight, and peak at 1."
            ),
            tr_later(
                "The forward curve is read at the slip ratio, (ω·r − v) / |v|, and the side curve at the slip angle."
            ),
            tr_later("The two slips share one friction circle, so driving or braking takes side grip away."),
            tr_later(
                "At w times a quarter of the weight, friction is × 1.1 / (1 + 0.1·w) and stiffness × 1.5·w / (0.5 + w)."
            ),
            tr_later("So the understeer gradient is K = Wf/Cf − Wr/Cr: each axle's load over its cornering stiffness."),
            tr_later("The other tires are for play. Their force grows as √slip, so they give no understeer."),
            tr_later("Below g·Δt = 0.08 m/s a tire sticks."),
        ),
    ),
    Note(
        tr_later("Engine and driveline"),
        (
            tr_later("Engine torque = throttle × peak torque × curve − engine braking × inertia × ω."),
            tr_later(
                "The clutch passes strength × slip. So engine rpm = wheel rpm × ratio × final drive, plus that slip."
            ),
            tr_later(
                "An open differential shares torque equally. A limited one holds its wheels' speeds within its ratio, "
                "by moving at most the torque that it is fed. So it is open while coasting in neutral."
            ),
        ),
    ),
    Note(
        tr_later("Game aids"),
        (
            tr_later("The standard car has none. A run that uses one lists it under Warnings."),
            tr_later(
                "Traction above 1 multiplies a tire's driving limit. Circle below 1 lets a sliding tire keep side grip."
            ),
            tr_later("The tilt limit turns a tipping car upright; 180° is off. Boost pads push at the center of mass."),
            tr_later("On the circuit, hitting a barrier above 6 m/s shuts the throttle for 1.2 s. It adds no force."),
            tr_later(
                "The driver's steering taper, countersteer, ABS and traction control only work the car's own inputs."
            ),
        ),
    ),
    Note(
        tr_later("Left out"),
        (
            tr_later(
                "The ground is flat. Wheels have no mass of their own on the springs, no camber and no gyroscopic "
                "effect."
            ),
            tr_later(
                "Friction does not change with heat or wear, and builds up with no lag. Only grass has rolling "
                "resistance."
            ),
            tr_later("Collisions act at the height of the center of mass, and do no damage."),
        ),
    ),
)
