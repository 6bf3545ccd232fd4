"""How the crew and the cargo act: poses, faces, squash and spin. It is all show, and the run never reads it."""

import math
from dataclasses import dataclass

from crewcart.core.world import GRAVITY
from crewcart.sims.freight.cargo import Cargo
from crewcart.sims.freight.course import Course
from crewcart.sims.freight.load import swing_of
from crewcart.sims.freight.state import Item, Player, State
from crewcart.yard.parts import CREW_HEIGHT
from scenes.views.art import Point
from scenes.views.canvas import WorldCanvas
from scenes.views.cart.crew import Actor, Pose
from scenes.views.freight.cargo_art import Mood, cargo_picture, remains
from scenes.views.freight.poses import Spot

WORRIED_ABOVE = 0.65  # of the acceleration at which it slides or tips
_STRAIN_RATE = 10.0
_SWING = 0.17  # seconds from the hands to the bed
_THROW = 0.3
_SPIN = 620.0  # degrees a second
_WIDE_SWING = 30.0  # degrees from the vertical


def felt_acceleration(state: State) -> float:
    """What friction must give each kilogram on the bed, along it."""
    (ax, ay), angle = state.cart.acceleration, state.cart.angle
    return abs(ax * math.cos(angle) + (ay + GRAVITY) * math.sin(angle))


def mood_of(item: Item, cargo: Cargo, felt: float, state: State) -> Mood:
    if item.place != "aboard":
        moods: dict[str, Mood] = {"carried": "joy", "flying": "panic", "down": "dizzy", "broken": "dizzy"}
        return moods.get(item.place, "asleep")
    if item.slipping:
        return "panic"
    if item.hook is not None:
        return "worried" if abs(swing_of(item, state)) > _WIDE_SWING else "calm"
    rolling = cargo.round and abs(item.vx - state.cart.vx) > 0.2
    return "worried" if rolling or felt > WORRIED_ABOVE * cargo.stays_below else "calm"


def pose_of(player: Player, state: State) -> Pose:
    if player.job == "tumble":
        return "fly" if player.footing == "air" else "sprawl"
    if player.job == "handle":
        if player.force:
            return "push" if player.force * player.facing > 0 else "pull"
        if state.cart.brake and abs(state.cart.v) > 0.1:
            return "pull" if state.cart.v * player.facing > 0 else "push"
        return "hold"
    if player.job != "free":
        return "haul" if player.job == "post" else "brace"
    if player.footing == "ladder":
        return "climb" if player.vy else "hang"
    if player.item is not None:
        return "carry"
    if any(_may_catch(player, item) for item in state.items):
        return "catch"
    if player.footing == "air":
        return "jump" if player.vy > 0 else "fall"
    if player.riding:
        return "walk" if player.pace else "ride" if abs(state.cart.v) > 0.5 else "stand"
    return "walk" if abs(player.vx) > 0.3 else "stand"


def _may_catch(player: Player, item: Item) -> bool:
    if item.place == "stowed":
        return abs(item.x - player.x) < 0.85 and 0 < item.y - player.y < 4
    return item.place == "flying" and item.aim is None and item.holder != player.seat and abs(item.x - player.x) < 4


def speed_of(player: Player) -> float:
    """Forward, for their legs."""
    if player.footing == "ladder":
        return player.vy * 0.6
    return (player.pace if player.riding else player.vx) * player.facing


@dataclass(slots=True)
class _ItemAct:
    squash: float = 0.0
    since_squash: float = 0.0
    swung_from: Point | None = None  # the hands that have just put it on the bed
    since_swing: float = 0.0


class Cast:
    """Made from any state, it shows everyone in the middle of what they are doing."""

    def __init__(self, course: Course, state: State) -> None:
        self.course = course
        self.actors = [Actor(p.seat, pose_of(p, state), p.x * p.facing, speed_of(p)) for p in state.players]
        self.clock = 0.0  # for idle movement; it stands still with reduced motion
        self.cheering = False
        self._felt = felt_acceleration(state)
        self._items = [_ItemAct() for _ in state.items]
        self._spins = [0.0] * len(state.players)
        self._throwing = [0.0] * len(state.players)

    def squash(self, item: int, amount: float) -> None:
        self._items[item].squash, self._items[item].since_squash = min(3.4, amount), 0.0

    def throw(self, seat: int) -> None:
        self._throwing[seat - 1] = _THROW

    def swing_in(self, item: int, player: Player) -> None:
        hands = player.x, player.y + CREW_HEIGHT + self.course.cargo[item].height / 2
        self._items[item].swung_from, self._items[item].since_swing = hands, 0.0

    def advance(self, state: State, seconds: float, *, frozen: bool, calm: bool) -> list[Player]:
        """Returns the players whose foot came down."""
        self.clock += 0.0 if calm or (frozen and not self.cheering) else seconds
        if not frozen:
            self._felt += (felt_acceleration(state) - self._felt) * (1 - math.exp(-_STRAIN_RATE * seconds))
        for index, act in enumerate(self._items):
            act.since_squash, act.since_swing = act.since_squash + seconds, act.since_swing + seconds
            if act.swung_from and (calm or act.since_swing >= _SWING):
                act.swung_from = None
                self.squash(index, 2.5)
            act.squash *= not calm
        stepped = []
        for index, (player, actor) in enumerate(zip(state.players, self.actors, strict=True)):
            self._throwing[index] -= seconds
            pose = "throw" if self._throwing[index] > 0 and player.job == "free" else pose_of(player, state)
            if self.cheering and player.footing not in ("air", "ladder") and player.item is None:
                pose = "cheer"
            if pose != "fly" or calm:
                self._spins[index] = 0.0
            elif not frozen:
                self._spins[index] -= math.copysign(_SPIN * seconds, player.velocity[0])
            still = frozen and not self.cheering
            if actor.animate(pose, speed_of(player), seconds, frozen=still, calm=calm) and player.footing != "air":
                stepped.append(player)
        return stepped

    def draw_item(self, canvas: WorldCanvas, state: State, index: int, spot: Spot, mood: Mood | None = None) -> None:
        item, cargo, act, (x, y, degrees) = state.items[index], self.course.cargo[index], self._items[index], spot
        if not canvas.sees(x):
            return
        if item.place == "broken":
            canvas.stamp(remains(cargo), (x, y - min(cargo.width, cargo.height) / 2))
            return
        mood = mood or mood_of(item, cargo, self._felt, state)
        if self.cheering and item.place == "aboard":
            mood = "joy"
        elif mood == "calm" and (self.clock + 0.83 * index) % 4.3 > 4.17:
            mood = "blink"
        if act.swung_from:
            share = act.since_swing / _SWING
            x, y = x + (act.swung_from[0] - x) * (1 - share), y + (act.swung_from[1] - y) * (1 - share**2)
        if item.hook is not None:
            degrees = swing_of(item, state)
        squash = round(act.squash * math.exp(-7 * act.since_squash) * math.cos(24 * act.since_squash))
        trotting = cargo.walks and (item.pace or mood == "panic")
        stride = round(1.4 * math.sin(self.clock * 11)) if trotting else 0
        picture = cargo_picture(cargo, mood, max(-1, squash), stride)
        canvas.stamp(
            picture, (x, y), degrees % 360, facing=item.heading if cargo.walks else 1, step=4 if cargo.round else 1.5
        )

    def draw_player(self, canvas: WorldCanvas, state: State, player: Player, spot: Spot) -> None:
        if not canvas.sees(spot.x):
            return
        actor, face = self.actors[player.seat - 1], ""
        if actor.pose == "carry" and player.item is not None and self.course.cargo[player.item].mass >= 20:
            face = "strain"
        elif actor.pose in ("stand", "walk", "hold", "push", "pull", "ride") and any(i.slipping for i in state.items):
            face = "gasp"
        facing = 1 if player.job == "post" else player.facing
        if player.job == "brace":
            facing = 1 if state.items[player.target].x > spot.x else -1
        actor.draw(canvas, spot.x, spot.y, facing, face=face, spin=round(self._spins[player.seat - 1] / 18) % 20 * 18)
