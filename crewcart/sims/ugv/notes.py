"""The Model tab's text."""

from crewcart.core.simulation import Note
from crewcart.core.translation import tr_later

NOTES = (
    Note(
        tr_later("Equations"),
        (
            tr_later(
                "The wheelbase is 1.6 m and the track 0.9 m. A strut rests at h₀ = 0.5 m, with a stroke of ±0.35 m."
            ),
            tr_later(
                "The chassis is the plane fitted through the four contacts: pitch = atan2(front − rear, wheelbase) "
                "and roll = atan2(left − right, track). Nose up and left side up are positive."
            ),
            tr_later(
                "A strut dx ahead and dz left of center aims for h₀ − dx·tan(pitch) − dz·tan(roll). The sine law uses "
                "sin for tan, and falls short on steep ground."
            ),
            tr_later(
                "Each tick, length += (target − length)·(1 − e^(−k·dt)), with k = 12 / (1 + load / 80 kg) per second."
            ),
            tr_later(
                "The struts start at their targets. With Start settled off they start at h₀, which shows a step "
                "response."
            ),
            tr_later(
                "A strut's top is the chassis under it plus its length. Platform pitch and roll come from the four "
                "tops, and the picture is drawn from the same points."
            ),
        ),
    ),
    Note(
        tr_later("Stability"),
        (
            tr_later(
                "With s = load / (120 kg + load), the center of gravity is h = 0.3 m + s × load height up. In pitch "
                "and in roll, it leans downhill by 0.3 m × tan(chassis angle) + s × load height × tan(platform angle)."
            ),
            tr_later(
                "The zero-moment point is where the ground must push. It lies under the center of gravity, moved "
                "against the acceleration a by H·a / g. H is the height above the ground under it: h, on the flat."
            ),
            tr_later("Turning gives a = speed × turn rate, up to 1.1 rad/s. A change of speed gives 2 m/s²."),
            tr_later(
                "The margin is how much of the way to the nearest edge that point has left: 0.45 m to either side, "
                "0.8 m to the front or rear. At zero the wheels lift, and the run ends as tipped."
            ),
            tr_later(
                "At 15° of roll, leveling raises the margin from 63.1% to 82.1%. On the flat, a turn tips it at 0.73 g."
            ),
        ),
    ),
    Note(
        tr_later("Simplifications"),
        (
            tr_later("Struts stay vertical, and the contacts keep their spacing on the map however steep the ground."),
            tr_later("The fitted plane ignores twist, so on uneven ground a wheel may sit a little above or below it."),
            tr_later("A strut is a first-order lag with end stops. It has no spring, overshoot or force limit."),
            tr_later(
                "The mass is a point that moves along the chassis plane. The curve of a crest or dip, the struts' own "
                "motion and rotational inertia add no force, so the vehicle never takes off."
            ),
            tr_later("The wheels never slip. Speed and distance are measured on the map."),
        ),
    ),
)
