"""The Model tab's text."""

from crewcart.core.simulation import Note

NOTES = (
    Note(
        "Equations",
        (
            "The wheelbase is 1.6 m and the track 0.9 m. A strut rests at h₀ = 0.5 m, with a stroke of ±0.35 m.",
            "The chassis is the plane fitted through the four contacts: pitch = atan2(front − rear, wheelbase) and "
            "roll = atan2(left − right, track). Nose up and left side up are positive.",
            "A strut dx ahead and dz left of center aims for h₀ − dx·tan(pitch) − dz·tan(roll). The sine law uses "
            "sin for tan, and falls short on steep ground.",
            "Each tick, length += (target − length)·(1 − e^(−k·dt)), with k = 12 / (1 + load / 80 kg) per second.",
            "A strut's top is the chassis under it plus its length. Platform pitch and roll come from the four tops, "
            "and the picture is drawn from the same points.",
        ),
    ),
    Note(
        "Stability",
        (
            "Margin = 100% × (1 − offset / (track / 2)). At zero the vehicle tips.",
            "Offset = 0.3 m × |tan chassis roll| + load / (120 kg + load) × load height × |tan platform roll|.",
            "The two terms are added even when the rolls are opposite. The force diagram keeps their signs.",
            "Leveling removes only the second term: at 15° of roll the margin rises from 63.1% to 82.1%.",
        ),
    ),
    Note(
        "Simplifications",
        (
            "Struts stay vertical, and the contacts keep their spacing on the map however steep the ground.",
            "The fitted plane ignores twist, so on uneven ground a wheel may sit a little above or below it.",
            "A strut is a first-order lag with end stops. It has no spring, overshoot or force limit.",
            "The margin is quasi-static and sideways only: turning, bumps and pitch do not count against it.",
            "The wheels never slip. Speed and distance are measured on the map, and speed changes at 2 m/s².",
        ),
    ),
)
