"""The Model tab's text."""

from crewcart.core.simulation import Note
from crewcart.core.translation import tr_later

NOTES = (
    Note(
        tr_later("Equations"),
        (
            tr_later(
                "θ is the slope, L the wheelbase and h the height of the center of gravity. It lies a behind the "
                "front axle and b = L − a ahead of the rear. g = 9.8 m/s²."
            ),
            tr_later(
                "At a steady speed, front load = m·g·(b·cos θ − h·sin θ) / L and rear load = m·g·(a·cos θ + h·sin θ) "
                "/ L."
            ),
            tr_later(
                "Speeding up moves m·(dv/dt)·h / L from the front to the rear. Slowing down moves it to the front."
            ),
            tr_later(
                "Along the ground: m·dv/dt = drive − m·g·sin θ − c·m·g·cos θ − ½·ρ·A·v², with c = 0.03 and ρ = 1.225 "
                "kg/m³. Both resistances act against the motion."
            ),
            tr_later("The drive asks for what those three need, plus m·(target − v) / 1 s, up to power / v."),
            tr_later(
                "Traction use = |demand| / (μ × the load that it would leave on the driven axles). Above 1 the wheels "
                "slip, and give 90% of μ × their load. μ is the surface's, unless Friction μ has a number."
            ),
        ),
    ),
    Note(
        tr_later("Limits at a steady speed"),
        (
            tr_later("Four-wheel drive: tan θ = μ − c."),
            tr_later("Rear-wheel drive: tan θ = (μ·a/L − c) / (1 − μ·h/L)."),
            tr_later("Front-wheel drive: tan θ = (μ·b/L − c) / (1 + μ·h/L)."),
            tr_later("Once the wheels spin, 0.9·μ replaces μ, and the limit is lower."),
            tr_later(
                "It tips backward at tan θ = b / h, forward on a descent at a / h, and sideways at (track / 2) / h."
            ),
            tr_later("On level ground, slowing at g·a / h lifts the rear, and speeding up at g·b / h lifts the front."),
            tr_later("These leave out air and power. Above about 10 m/s those set the limit instead."),
        ),
    ),
    Note(
        tr_later("Simplifications"),
        (
            tr_later(
                "Wheels touch at points, and a surface has one μ. The slope is the one under the center of gravity."
            ),
            tr_later(
                "Load moves at once, and the run ends as soon as an axle has none. The curve of a crest shifts no "
                "load, and the truck never leaves the ground."
            ),
            tr_later(
                "A truck that starts or stops on ground steeper than its tipping angle counts as tipped, with the "
                "loads of one that stands there, although on a slippery surface it might slide first."
            ),
            tr_later("There is no suspension, sinkage, differential or torque curve. Wheels have no mass."),
            tr_later("Rolling resistance and air drag act at ground level, and use no traction of their own."),
            tr_later("Downhill, cruise control holds back through the driven wheels. The brake pedal uses all four."),
            tr_later(
                "A sample's forces are those at its instant, and its acceleration is Δv/Δt since the sample before. "
                "They agree with ΣF = m·a while the forces are steady."
            ),
            tr_later("The run ends when the truck is stuck or tips. The slide or fall that follows is not measured."),
        ),
    ),
)
