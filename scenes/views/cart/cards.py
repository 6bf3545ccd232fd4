"""Where each cart's force card stands: over the crew's heads, or aside where someone is in the way."""

import math
from dataclasses import replace

from pygame import Rect, Surface, Vector2

from crewcart.sims.cart.mission import MAX_FORCE, Mission
from scenes.views.canvas import WorldCanvas
from scenes.views.cart.arrows import Line, card_of, force_lines
from scenes.views.cart.badges import Labels, name_tag, spread, text_sizes
from scenes.views.cart.crew import CHEER_ROOM, HEIGHT
from scenes.views.cart.framing import Places

_LONGEST_ARROW = 190  # design pixels, for the largest force that the level can give
_GLIDE_RATE = 12.0


class ForceCards:
    """They are drawn behind the crew, so that even a gliding card hides nobody."""

    def __init__(self, sim: Mission) -> None:
        self._asides: dict[int, Vector2] = {}
        self._acting: object = None
        self._lines: list[tuple[tuple[Line, ...], tuple[Line, ...]]] = []  # as asked for, and with the crew summed
        largest = max(MAX_FORCE * sim.players, sim.layout.spring.force if sim.layout.spring else 0)
        self._scale = min(9.0, _LONGEST_ARROW / largest)  # one for the whole level, so that arrows can be compared

    def list_forces(self, sim: Mission, players: bool) -> None:
        """A cart lists only the players on its own handles."""
        # Listing the forces costs more than noticing that they are the same as in the last frame.
        acting = sim.balances(), sim.state.spring, players, [(p.cart, p.side, p.force) for p in sim.state.pullers]
        if acting == self._acting:
            return
        self._acting, self._lines = acting, []
        for index, body in enumerate(sim.free_bodies()):
            away = {player.seat for player in sim.state.players if player.cart != index}
            body = replace(body, forces=tuple(force for force in body.forces if force.seat not in away))
            self._lines.append((force_lines(body, players), force_lines(body, False)))

    def place(
        self, canvas: WorldCanvas, labels: Labels, sim: Mission, places: Places, avoid: list[Rect], seconds: float
    ) -> None:
        cards = [self._over_cart(canvas, labels.room, sim, index, x) for index, x in enumerate(places.carts)]
        wanted = [rect for _, rect in cards]
        spread(wanted, canvas.ui.px(6), labels.room)
        for index, (image, rect) in enumerate(cards):
            others = wanted[:index] + wanted[index + 1 :]
            wanted[index] = labels.nearest_clear(rect, avoid + others) or rect
            aside = Vector2(wanted[index].topleft) - rect.topleft
            aside = self._asides[index] = aside.lerp(self._asides.get(index, aside), math.exp(-_GLIDE_RATE * seconds))
            labels.put(image, rect.move(round(aside.x), round(aside.y)).clamp(labels.room), behind=True)

    def _over_cart(self, canvas: WorldCanvas, room: Rect, sim: Mission, index: int, x: float) -> tuple[Surface, Rect]:
        """Enlarged text shrinks back to fit over the heads. A list too long for the whole stage is summed."""
        ui, (asked, summed) = canvas.ui, self._lines[index]
        center, heads = canvas.pixel(x, sim.track.height(x) + HEIGHT + 0.1 + CHEER_ROOM * sim.finished)
        foot = heads - name_tag(ui.style, 1, False).height - ui.px(4)
        for sized in text_sizes(ui):
            image, axis = card_of(sized.style, asked, self._scale * ui.style.scale)
            if image.height <= foot - room.top:
                break
        if image.height > room.height:
            image, axis = card_of(sized.style, summed, self._scale * ui.style.scale)
        return image, image.get_rect(left=center - axis, bottom=foot).clamp(room)
