"""Where everything is drawn: between two ticks, and with nobody hidden behind another."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from crewcart.sims.freight.cargo import DECK
from crewcart.sims.freight.course import Course
from crewcart.sims.freight.grip import barrier_between
from crewcart.sims.freight.state import Player, State
from scenes.views.art import Point
from scenes.views.canvas import turned
from scenes.views.cart.standing import EASING, GAPS, Figure, free_spot

_ARM = 0.36  # meters from a bracing rider to the item
_LEAP = 1.0  # meters in a tick: whatever moves further was put there, and is not drawn on the way


class Spot(NamedTuple):
    x: float
    y: float
    degrees: float = 0.0


class Poses(NamedTuple):
    cart: Spot
    items: list[Spot]
    players: list[Spot]  # their feet

    @staticmethod
    def of(state: State) -> "Poses":
        cart, *items = (Spot(body.x, body.y, math.degrees(body.angle)) for body in (state.cart, *state.items))
        return Poses(cart, items, [Spot(player.x, player.y) for player in state.players])

    def toward(self, later: "Poses", share: float) -> "Poses":
        def between(old: Spot, new: Spot) -> Spot:
            if abs(new.x - old.x) + abs(new.y - old.y) > _LEAP or abs(new.degrees - old.degrees) > 45:
                return new
            return Spot(*(one + (other - one) * share for one, other in zip(old, new, strict=True)))

        items, players = map(between, self.items, later.items), map(between, self.players, later.players)
        return Poses(between(self.cart, later.cart), list(items), list(players))

    def on_bed(self, along: float, above: float) -> Point:
        return turned((along, above + DECK), self.cart.degrees, self.cart[:2])


class Elbows:
    """Draws players who would hide each other side by side, with whatever they carry."""

    def __init__(self) -> None:
        self._shifts: dict[int, float] = {}  # by seat, as drawn
        self._asides: dict[int, float] = {}  # how far each is meant to make way

    def arranged(self, course: Course, state: State, poses: Poses, seconds: float) -> Poses:
        figures: list[Figure] = []
        items, players = list(poses.items), list(poses.players)
        # Whoever holds on, or was there first, keeps their place.
        for player in sorted(
            state.players,
            key=lambda p: (p.job not in ("handle", "post"), p.job != "brace", bool(self._asides.get(p.seat))),
        ):
            x, y, _ = players[player.seat - 1]
            own, spot = Figure(x, y, player.velocity[0]), x
            if player.job == "brace":  # at arm's length, so that the item's face shows
                beside = items[player.target].x - player.facing * (course.cargo[player.target].width / 2 + _ARM)
                own = own._replace(x=beside) if _can_stand(course, state, player, beside) else own
            if player.job not in ("handle", "post"):
                gaps: Sequence[float] = GAPS[1:] if player.footing == "ladder" else GAPS
                can_stand = partial(_can_stand, course, state, player)
                others = figures + (_rare_faces(course, state, items, own) if player.job == "brace" else [])
                spot = free_spot(own, self._asides.get(player.seat, 0.0), others, gaps, can_stand)
            figures.append(own._replace(x=spot))
            self._asides[player.seat], shift = spot - own.x, spot - x
            shift += (self._shifts.get(player.seat, shift) - shift) * math.exp(-EASING * seconds)
            self._shifts[player.seat] = shift
            players[player.seat - 1] = Spot(x + shift, y)
            if player.item is not None:
                items[player.item] = items[player.item]._replace(x=items[player.item].x + shift)
        return Poses(poses.cart, items, players)


def _rare_faces(course: Course, state: State, items: list[Spot], rider: Figure) -> list[Figure]:
    """The items that a rider should not stand in front of. There are always more crates."""
    load = zip(course.cargo, state.items, items, strict=True)
    rare = (spot for cargo, item, spot in load if item.place == "aboard" and not cargo.stackable and not cargo.hangs)
    return [rider._replace(x=spot.x) for spot in rare]


def _can_stand(course: Course, state: State, player: Player, x: float) -> bool:
    if player.riding:
        return abs(x - state.cart.x) < course.half_length
    if player.footing in ("gallery", "walkway") and not any(each.start <= x <= each.end for each in course.galleries):
        return False
    return not barrier_between(player.x, x, course, state)
