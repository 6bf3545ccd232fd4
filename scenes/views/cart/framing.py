"""Where things are between two ticks, and the one camera that keeps them all in view."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from pygame import Rect

from crewcart.sims.cart.parts import Crate, Switch
from crewcart.yard.track import Track
from crewcart.yard.walking import JUMP_HEIGHT
from scenes.views.art import Point
from scenes.views.canvas import WorldCanvas
from scenes.views.cart.crew import HEIGHT
from ui.draw.camera import Camera
from ui.painter import Painter

if TYPE_CHECKING:  # Freight shares this, and starts sooner without the cart's model
    from crewcart.sims.cart.mission import Mission

# Design pixels a meter. At the farthest a player is still 50 px tall.
CLOSEST = 74.0
FARTHEST = 30.0
_MARGIN = 2.6  # meters beside the outermost player or cart
_PAST_BUMPER = 3.0
_LOOKAHEAD = 1.1  # seconds of the cart's travel
_JUMP_ROOM = JUMP_HEIGHT - 0.5  # kept over a head, since the zoom cannot catch a jump; a tag's room gives the rest
_LONGEST_LOOK = 5.0
_CART_ROOM = 3.3  # kept over a cart, for its force card and so that a hop does not pump the zoom
_SIGN_HEIGHT = 1.8


class Places(NamedTuple):
    carts: list[float]
    players: list[Point]

    @staticmethod
    def of(sim: "Mission") -> "Places":
        return Places([cart.x for cart in sim.state.carts], [(player.x, player.y) for player in sim.state.players])

    def toward(self, later: "Places", share: float) -> "Places":
        return Places(
            [old + (new - old) * share for old, new in zip(self.carts, later.carts, strict=True)],
            [
                (x + (new_x - x) * share, y + (new_y - y) * share)
                for (x, y), (new_x, new_y) in zip(self.players, later.players, strict=True)
            ],
        )


class Subject(NamedTuple):
    """What the camera must show, in meters."""

    left: float
    right: float
    top: float
    velocity: float = 0.0  # spare width goes ahead of it
    work: Sequence[Point] = ()  # the tops of things that must fit when they are near


class YardCamera:
    """The ground stays at the foot of the picture; the camera pans along it and zooms."""

    def __init__(self, closest: float = CLOSEST) -> None:
        self.camera = Camera(1.0, 1.0)
        self._closest = closest

    def show(
        self, ui: Painter, room: Rect, track: Track, subject: Subject, seconds: float, jolt: float = 0.0
    ) -> WorldCanvas:
        """`room` runs from the top of what may be covered by a head down to the rail. `jolt` shakes it, in meters."""
        camera = self.camera
        camera.narrowest = room.width / (self._closest * ui.style.scale)
        # A narrow stage must still hold the widest spread that the rules allow.
        camera.widest = max(room.width / (FARTHEST * ui.style.scale), 24.0)
        left, right = subject.left - _MARGIN, subject.right + _MARGIN
        spare = max(0.0, camera.narrowest - (right - left))
        ahead = subject.velocity * _LOOKAHEAD
        ahead = math.copysign(min(abs(ahead) * 2, 2 * _LONGEST_LOOK, spare), ahead)
        left, right = min(left, left + ahead), max(right, right + ahead)

        # Spare width goes to the course, not to the emptiness past a bumper.
        first, last = min(left, track.bumpers[0] - _PAST_BUMPER), max(right, track.bumpers[1] + _PAST_BUMPER)
        half = min(max(camera.span, camera.narrowest, right - left), last - first) / 2
        shift = min(max((left + right) / 2, first + half), last - half) - (left + right) / 2
        left, right = left + shift, right + shift

        floor = _lowest(track, min(left, right - camera.narrowest), max(right, left + camera.narrowest))
        top = max([subject.top, *(y for x, y in subject.work if left - 4 < x < right + 4)])
        camera.follow(room, (left, floor, right, top), seconds)
        scale, floor = camera.scale, _lowest(track, camera.x - camera.span / 2, camera.x + camera.span / 2)
        return WorldCanvas(
            ui, (room.centerx + (jolt - camera.x) * scale, room.bottom + floor * scale), scale, zooming=True
        )


class Framing(YardCamera):
    def __init__(self) -> None:
        super().__init__()
        self._stood: dict[int, float] = {}  # the height that each seat last jumped from

    def follow(
        self, ui: Painter, room: Rect, sim: "Mission", places: Places, seconds: float, jolt: float = 0.0
    ) -> WorldCanvas:
        track, xs = sim.track, [*places.carts, *(x for x, _ in places.players)]
        if tug := sim.layout.tug:
            xs += [tug.left, tug.right]
        heads = []
        for player, (_, y) in zip(sim.state.players, places.players, strict=True):
            stood = min(y, self._stood.get(player.seat, y)) if player.footing in ("air", "cart") else y
            self._stood[player.seat] = stood
            heads.append(max(y, stood + _JUMP_ROOM) + HEIGHT)
        heads += [track.height(x) + _CART_ROOM for x in places.carts]
        parts: tuple[Switch | Crate, ...] = (*sim.layout.switches, *sim.layout.crates)
        if sim.layout.graph:  # its card is too large to lie over the course
            heads += [gallery.y + _SIGN_HEIGHT for gallery in sim.layout.galleries]
        velocity = sim.state.carts[0].v if len(places.carts) == 1 and not tug else 0.0
        subject = Subject(min(xs), max(xs), max(heads), velocity, [(part.x, part.y + 1.2) for part in parts])
        return self.show(ui, room, track, subject, seconds, jolt)


def _lowest(track: Track, left: float, right: float) -> float:
    return min(map(track.height, (left, right, *(edge for edge in track.edges if left < edge < right))))
