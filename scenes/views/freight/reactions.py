"""Sound, particles and exclamations, in answer to what happens on a route."""

import math
from dataclasses import dataclass

from crewcart.core.simulation import Event
from crewcart.core.translation import tr_later
from crewcart.sims.freight.course import Course
from crewcart.sims.freight.state import State
from scenes.views.canvas import WorldCanvas
from scenes.views.cart.effects import Effects
from scenes.views.freight.cargo_art import SHARDS
from scenes.views.freight.cast import Cast
from ui import theme
from ui.audio.sound import Sound
from ui.theme import Color

_SOUNDS = {
    "handle": "grip",
    "post": "lever",
    "brace": "grip",
    "let_go": "release",
    "pick_up": "lift",
    "lift": "lift",
    "set_down": "thud",
    "stack": "coin",
    "drop": "throw",
    "throw": "throw",
    "catch": "catch",
    "no_room": "off",
    "boarded": "land",
    "slipped": "slip",
    "blocked": "thud",
    "tumble": "whee",
    "straying": "warning",
    "returned": "spring",
    "unhooked": "slip",
    "spill": "spill",
    "bump": "thud",
    "crash": "impact",
    "opened": "gate",
    "shut": "lever",
    "yardman": "whistle",
    "hoisted": "gate",
    "bell": "bell",
    "chutes": "throw",
    "checkpoint": "checkpoint",
}
_CRIES = {"goat": "bleat", "wardrobe": "creak", "safe": "creak"}
_WORDS = {
    "catch": tr_later("Caught!"),
    "no_room": tr_later("No room!"),
    "slipped": tr_later("Whoa!"),
    "spill": tr_later("Oof!"),
    "crash": tr_later("CRASH!"),
    "returned": tr_later("Back to work!"),
    # Translators: the yardman works in the freight yard, and opens a gate or bridge for a crew that is stuck.
    "yardman": tr_later("The yardman opened it"),
    "checkpoint": tr_later("Checkpoint ✓"),
}
_SHOUT_SECONDS = 1.3
_SHAKE_DECAY = 9.0


@dataclass(slots=True)
class Shout:
    text: str
    x: float
    y: float
    color: Color
    age: float = 0.0


class Reactions:
    """One for each run. With `calm` (reduced motion) there are no particles, no shake, no squash and no spin."""

    def __init__(self, course: Course, state: State, sound: Sound) -> None:
        self.course, self.sound = course, sound
        self.cast = Cast(course, state)
        self.effects = Effects()
        self.shouts: list[Shout] = []
        self.calm = False
        self._shake = 0.0
        self._falling = [0.0] * len(state.players)
        self._places = [item.place for item in state.items]

    @property
    def jolt(self) -> float:
        """Meters by which a collision still shakes the picture."""
        return self._shake * math.sin(self.cast.clock * 70)

    def shout(self, text: str, x: float, y: float, color: Color = theme.INK) -> None:
        while any(abs(other.x - x) < 1.6 and abs(other.y + other.age / 2 - y) < 0.45 for other in self.shouts):
            y += 0.5
        self.shouts.append(Shout(text, x, y, color))

    def on_event(self, event: Event, state: State) -> None:
        kind, details, cast, effects = event.kind, event.details, self.cast, self.effects
        x = float(details.get("x", state.cart.x))
        ground = self.course.track.height(x)
        y, seat = float(details.get("y", ground + 1)), int(details.get("player", 0))
        item, speed = int(details.get("item", details.get("target", 0))), float(details.get("speed", 0))
        if kind in _SOUNDS:
            self.sound.play(_SOUNDS[kind])
        if kind in _WORDS and all(shout.text != _WORDS[kind] or shout.age > 0.5 for shout in self.shouts):
            above = 3.5 if kind == "crash" else 2.6  # a crash throws the crew up, with their tags
            color = theme.RED if kind in ("spill", "crash") else theme.INK
            self.shout(_WORDS[kind], x, max(y + 0.9, ground + above), color)
        match kind:
            case "notch":
                force = float(details["force"])
                self.sound.play("push" if force else "brake" if details["brake"] else "off")
            case "stack":
                cast.swing_in(item, state.players[seat - 1])
            case "throw" | "drop":
                cast.throw(seat)
            case "pick_up" | "lift" | "catch" | "set_down":
                cast.squash(item, 2.5)
                cast.actors[seat - 1].land()
            case "slipping":
                self.sound.play(_CRIES.get(self.course.cargo[item].name, "eek"))
            case "thud" | "spill":
                self.sound.play("thud", speed / 4)
                cast.squash(item, 1 + speed)
                effects.dust(x, y - self.course.cargo[item].height / 2, 8 if kind == "spill" else 3)
            case "smash":
                cargo = self.course.cargo[item]
                self.sound.play("splat" if cargo.name == "cake" else "shatter")
                effects.shards(x, y, SHARDS.get(cargo.name, SHARDS["china"]))
                self.shout(f"−{cargo.value}", x, y + 1.6, theme.RED)
                self._shake = 0.06
            case "crash" | "bump":
                velocity = float(details["velocity"])
                effects.sparks(x + math.copysign(self.course.half_length, velocity), ground + 0.5, abs(velocity))
                self._shake = min(0.16, 0.04 * abs(velocity))
            case "returned":
                effects.dust(x, ground + 0.6, 12)
            case "delivered":
                self.celebrate(state)

    def celebrate(self, state: State) -> None:
        """Unless the bed is bare."""
        self.cast.cheering = any(item.place == "aboard" for item in state.items)
        for side in (-1, 1) if self.cast.cheering else ():
            self.effects.confetti(*state.cart.to_world(side * 2.4, 0.3))

    def advance(self, state: State, seconds: float, *, frozen: bool) -> None:
        """While `frozen`, a chosen pose is still taken up, and a finished run celebrates."""
        for player in self.cast.advance(state, seconds, frozen=frozen, calm=self.calm):
            self.sound.play("step", 0.6)
            if not player.riding and player.footing != "ladder":
                self.effects.dust(player.x - 0.25 * player.facing, player.y, 1, -0.2 * player.vx)
        if frozen and not self.cast.cheering:
            return
        self._notice(state)
        self._shake = 0.0 if self.calm or self._shake < 0.005 else self._shake * math.exp(-_SHAKE_DECAY * seconds)
        if self.calm:
            self.effects.particles.clear()
        self.effects.advance(seconds)
        for shout in self.shouts:
            shout.age += seconds
        self.shouts = [shout for shout in self.shouts if shout.age < _SHOUT_SECONDS]
        if not frozen:
            self._roll(state, seconds)

    def _notice(self, state: State) -> None:
        for index, player in enumerate(state.players):
            if player.footing != "air" and self._falling[index] > 3:
                self.sound.play("thud" if player.job == "tumble" else "land", self._falling[index] / 8)
                self.effects.dust(player.x, player.y, 10 if player.job == "tumble" else 5)
                self.cast.actors[index].land()
            elif player.footing == "air" and player.vy > 3 and not self._falling[index] and player.job == "free":
                self.sound.play("jump")
            self._falling[index] = -player.vy if player.footing == "air" else 0.0
        for index, item in enumerate(state.items):
            if item.place == "aboard" and self._places[index] != "aboard":
                self.shout(f"+{self.course.cargo[index].value}", item.x, item.y + 0.9, theme.GREEN)
            self._places[index] = item.place

    def _roll(self, state: State, seconds: float) -> None:
        cart, speed = state.cart, abs(state.cart.v)
        self.sound.hum("flatbed", "rolling", 34 + 16 * speed, min(0.7, speed / 4))
        if cart.brake and speed > 0.5:
            self.sound.hum("brake", "skid", 300 + 90 * speed, 0.12 * cart.brake)
        scraping = (cart.brake > 1 or self.course.strip_at(cart.x) == "mud") and speed > 0.5
        if scraping and self.cast.clock % 0.08 < seconds:
            for side in (-1, 1):
                x = cart.x + side * (self.course.half_length - 0.4)
                self.effects.dust(x, self.course.track.height(x), 1, -0.3 * cart.v)

    def draw(self, canvas: WorldCanvas) -> None:
        self.effects.draw(canvas)
        for shout in self.shouts:
            rise = 0.0 if self.calm else 0.6 * (1 - math.exp(-5 * shout.age))
            x, y = canvas.pixel(shout.x, shout.y + rise)
            half = canvas.ui.text_size(shout.text, 22, True)[0] // 2 + 4
            if canvas.area.left < x < canvas.area.right:
                x = max(canvas.area.left + half, min(canvas.area.right - half, x))
                canvas.ui.text(shout.text, (x, y), 22, shout.color, bold=True, anchor="midbottom", halo=theme.WHITE)
