"""The directions that have names, to which a dragged arrow snaps."""

from crewcart.bench.drawing.arrows import angle_between
from crewcart.bench.drawing.matching import AIM, LEAST_SLOPE
from crewcart.core.translation import tr, tr_in

TURN_STEP = 5  # degrees


def named_directions(slope: float) -> dict[str, tuple[str, float]]:
    """By id: the name, and the degrees."""
    if abs(slope) < LEAST_SLOPE:
        return {
            "up": (tr_in("direction", "Up"), slope + 90),
            "down": (tr_in("direction", "Down"), 270),
            "left": (tr_in("direction", "Left"), slope + 180),
            "right": (tr_in("direction", "Right"), slope % 360),
        }
    uphill = slope + 180 * (slope < 0)
    return {
        "up": (tr_in("direction", "Up"), 90),
        "down": (tr_in("direction", "Down"), 270),
        "left": (tr_in("direction", "Left"), 180),
        "right": (tr_in("direction", "Right"), 0),
        "uphill": (tr("Uphill"), uphill),
        "downhill": (tr("Downhill"), uphill + 180),
        "out": (tr("Out of the slope"), slope + 90),
        "in": (tr("Into the slope"), slope + 270),
    }


def direction_id(direction: float, slope: float) -> str | None:
    named = named_directions(slope)
    return next((id for id, (_, degrees) in named.items() if angle_between(degrees, direction) < 0.25), None)


def direction_name(direction: float, slope: float) -> str:
    id = direction_id(direction, slope)
    return named_directions(slope)[id][0] if id else f"{round(direction) % 360}°"


def snapped(direction: float, slope: float) -> float:
    nearest = min(
        (degrees for _, degrees in named_directions(slope).values()), key=lambda d: angle_between(d, direction)
    )
    return nearest if angle_between(nearest, direction) <= AIM else round(direction / TURN_STEP) * TURN_STEP % 360
