"""Sound, particles and body language, in answer to what the run does."""

import math

from crewcart.core.simulation import Event
from crewcart.sims.cart import facts
from crewcart.sims.cart.goals import DELIVERED
from crewcart.sims.cart.mission import Mission
from crewcart.sims.cart.separation import separation
from crewcart.sims.cart.state import Player
from crewcart.yard.parts import CART_HALF_LENGTH, CART_HEIGHT
from scenes.views.cart.captions import LAST_SECONDS, shown_signal
from scenes.views.cart.crew import Actor
from scenes.views.cart.effects import Effects
from scenes.views.cart.world import posed_crew
from ui.audio.sound import Sound

_EVENT_SOUNDS = {
    "gate": "gate",
    "dock": "checkpoint",
    "turn": "checkpoint",
    "switch": "lever",
    "spring": "spring",
    "crate_dropped": "release",
    "crate_loaded": "land",
    "crate_missed": "land",
    "blocked": "release",
    "winded": "off",
}
_SHAKE_DECAY = 9.0


def _situation(player: Player) -> tuple[bool, bool, float, float]:
    return player.footing == "air", player.gripping, player.force, player.strength


def _countdown(sim: Mission) -> int:
    """3, 2, 1 to the end of a tug of war, or to the closing of a gate that a cart is about to reach; else 0."""
    if tug := sim.layout.tug:
        lefts = [tug.seconds - sim.time]
    else:
        cart = sim.state.carts[0]
        ahead = [gate for gate in sim.layout.gates if cart.v and 0 < (gate.x - cart.x) / cart.v < 2 * LAST_SECONDS]
        lefts = [signal.seconds for gate in ahead if (signal := shown_signal(sim, gate)).open and signal.seconds]
    return min((math.ceil(left) for left in lefts if left <= LAST_SECONDS), default=0)


class Reactions:
    """One for each run. With `calm` (reduced motion) there are no particles, no shake and no idle movement."""

    def __init__(self, sim: Mission, sound: Sound) -> None:
        self.sim = sim
        self.sound = sound
        self.actors = posed_crew(sim)
        self.effects = Effects()
        self.calm = False
        self.clock = 0.0
        self._shake = 0.0
        self._situations = [_situation(player) for player in sim.state.players]
        self._falling = [0.0] * sim.players
        self._warned = bool(separation(sim.state))
        self._count = _countdown(sim)

    @property
    def jolt(self) -> float:
        """Meters by which a collision still shakes the picture."""
        return self._shake * math.sin(self.clock * 70)

    def on_event(self, event: Event) -> None:
        sim, effects = self.sim, self.effects
        x = float(event.details.get("x", sim.state.carts[0].x))
        ground = sim.track.height(x)
        if event.kind == "impact":
            velocity = float(event.details.get("velocity", 1.0))
            self.sound.play("impact", 0.3 + abs(velocity) / 3)
            effects.sparks(x + math.copysign(CART_HALF_LENGTH, velocity), ground + 0.5, abs(velocity))
            self._shake = min(0.12, 0.04 * abs(velocity))
        elif event.kind in _EVENT_SOUNDS:
            self.sound.play(_EVENT_SOUNDS[event.kind])
        if event.kind in ("crate_loaded", "crate_missed"):
            effects.dust(x, ground + CART_HEIGHT * (event.kind == "crate_loaded"), 10)
        elif event.kind == "spring":
            effects.dust(sum(cart.x for cart in sim.state.carts) / 2, ground + 0.4, 10)
        elif event.kind in ("dock", "turn"):
            effects.confetti(x, ground + CART_HEIGHT, 20)
        elif event.kind == DELIVERED:
            for cart in sim.state.carts:
                for side in (-1, 1):
                    effects.confetti(cart.x + side * 1.5, sim.track.height(cart.x) + 1.0, 90 // len(sim.state.carts))
        elif event.kind == "missed_gate":
            effects.sparks(x, ground + 1.0, 4.0)

    def advance(self, real: float, played: float, frozen: bool) -> None:
        """A pause stops everything, but a finished run celebrates in real time."""
        sim = self.sim
        seconds = real if sim.finished else played
        self.clock += 0.0 if self.calm else seconds
        self._shake = 0.0 if self.calm or self._shake < 0.005 else self._shake * math.exp(-_SHAKE_DECAY * real)
        for index, (player, actor) in enumerate(zip(sim.state.players, self.actors, strict=True)):
            self._notice(index, player, actor)
            self._animate(player, actor, real if frozen else played, frozen and not sim.finished)
        if self.calm:
            self.effects.particles.clear()
        self.effects.advance(seconds)
        apart = bool(separation(sim.state))
        if apart and not self._warned:
            self.sound.play("warning")
        self._warned = apart
        count = _countdown(sim)
        if count and count != self._count:
            self.sound.play("tick")
        self._count = count
        for index, cart in enumerate(() if frozen else sim.state.carts):
            speed, rough = abs(cart.v), sim.track.surface(cart.x).mu_k > 0
            self.sound.hum(("cart", index), "skid" if rough else "rolling", 38 + 22 * speed, min(0.7, speed / 4))

    def _notice(self, index: int, player: Player, actor: Actor) -> None:
        was_airborne, was_gripping, old_force, old_strength = self._situations[index]
        self._situations[index] = airborne, gripping, force, strength = _situation(player)
        if gripping != was_gripping:
            self.sound.play("grip" if gripping else "release")
        elif force != old_force:
            self.sound.play("push" if force else "off")
            self.effects.dust(player.x, player.y, 3 * bool(force), -math.copysign(1.5, force))
        elif strength != old_strength:
            self.sound.play("click")
        elif airborne and not was_airborne and player.vy > 0:
            self.sound.play("jump")
            self.effects.dust(player.x, player.y, 3)
        elif was_airborne and not airborne and self._falling[index] > 3 and player.footing != "ladder":
            self.sound.play("land", self._falling[index] / 14)
            self.effects.dust(player.x, player.y, 6)
            actor.land()
        self._falling[index] = -player.vy

    def _animate(self, player: Player, actor: Actor, seconds: float, frozen: bool) -> None:
        sim, pose = self.sim, facts.pose(self.sim, player)
        if sim.finished:
            speed = 0.0
        elif player.cart is not None:
            speed = sim.state.carts[player.cart].v * player.facing
        else:
            speed = player.vy * 0.6 if player.footing == "ladder" else player.vx * player.facing
        if actor.animate(pose, speed, seconds, frozen=frozen, calm=self.calm) and player.footing != "air":
            self.sound.play("step", 0.5 if player.gripping else 1.0)
            if pose in ("walk", "push", "pull"):
                self.effects.dust(player.x - 0.25 * player.facing, player.y, 1, -0.2 * speed * player.facing)
