"""A force diagram's arrows in words: no more than the picture shows."""

import math

from crewcart.core.forces import Force, FreeBody
from crewcart.core.numbers import fixed
from crewcart.core.translation import localized, tr, tr_later
from ui.charts.force_style import Newtons, acts

_SQUARE = (
    tr_later("{force} to the right."),
    tr_later("{force} upward."),
    tr_later("{force} to the left."),
    tr_later("{force} downward."),
)
_ON_A_SLOPE = (
    tr_later("{force} along the slope, to the right."),
    tr_later("{force} out of the slope."),
    tr_later("{force} along the slope, to the left."),
    tr_later("{force} into the slope."),
)
_ASKEW = 0.05  # degrees


def arrow_words(body: FreeBody, force: Force, newtons: Newtons) -> str:
    """Its size and direction, as in "Weight: 49 N downward." """
    length = math.hypot(force.x, force.y)
    name = f"{localized(force.label)} ({localized(force.note)})" if force.note else force.label
    words = size = newtons.text(length, signed=False)
    if not acts(length):
        words += "."
    else:
        own = math.degrees(math.atan2(force.y, force.x))
        seen = (own + math.degrees(body.angle)) % 360
        words = tr("{force} at {angle}° counterclockwise from the right.", force=size, angle=fixed(seen, 0))
        for degrees, ways in ((own, _ON_A_SLOPE), (seen, _SQUARE)):
            if abs(degrees - 90 * (quarter := round(degrees / 90))) < _ASKEW:
                words = tr(ways[quarter % 4], force=size)
    return tr("{name}: {value}", name=name, value=words)
