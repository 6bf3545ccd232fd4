"""What the load lab's item is doing, in words."""

import math

from crewcart.core.translation import tr
from crewcart.sims.freight.lab import LoadLab
from scenes.views.view import News

_MOVING = 0.02  # m/s against the bed
_TILTED = math.radians(1)


def item_news(sim: LoadLab) -> News:
    cargo, cart, (item,) = sim.cargo, sim.state.cart, sim.state.items
    if item.place != "aboard":
        return News("item", "off", tr("The item has fallen off."))
    if cargo.hangs:
        return News("item", "hangs", tr("The lantern hangs from its hook."))
    turning = abs(item.spin) * cargo.width / 2 > _MOVING / 2
    if not cargo.round and abs(item.angle) > _TILTED and turning:
        return News("item", "tips", tr("The box tips."))
    if abs(item.vx - cart.vx) < _MOVING:
        return News("item", "stays", tr("The item stays in its place on the bed."))
    if cargo.round and turning:
        return News("item", "rolls", tr("The barrel rolls."))
    if turning:  # it has not yet leaned far enough to be seen
        return News("item", "stays", "")
    return News("item", "slides", tr("The item slides."))
