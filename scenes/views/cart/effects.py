"""Dust, sparks and confetti. They are decoration: nothing in a run depends on them."""

import math
from dataclasses import dataclass
from random import Random
from typing import Literal

from scenes.views.canvas import WorldCanvas
from ui import theme
from ui.theme import Color

Kind = Literal["dust", "spark", "confetti"]
_MOST = 220
_GRAVITY = {"dust": -0.6, "spark": 14.0, "confetti": 6.0}
_DRAG = {"dust": 4.0, "spark": 1.0, "confetti": 2.2}
_DUST = theme.rgb("#F7F0E1")
_SPARKS = (theme.GOLD, theme.rgb("#FF7A1A"), theme.rgb("#FFF3B0"))
_CONFETTI = (*theme.SEAT_COLORS.values(), theme.GOLD, theme.WHITE, theme.rgb("#FF5D5D"))


@dataclass(slots=True)
class Particle:
    kind: Kind
    color: Color
    x: float
    y: float
    vx: float
    vy: float
    life: float
    age: float = 0.0


class Effects:
    def __init__(self) -> None:
        self.particles: list[Particle] = []
        self._dice = Random(0)

    def dust(self, x: float, y: float, count: int = 1, drift: float = 0.0) -> None:
        roll = self._dice.uniform
        for _ in range(count):
            sideways = drift + roll(-0.4, 0.4) * min(count, 6)
            self.particles.append(Particle("dust", _DUST, x, y + 0.08, sideways, roll(0.2, 1.0), roll(0.3, 0.55)))

    def sparks(self, x: float, y: float, speed: float) -> None:
        """More and faster for a harder hit."""
        self._burst("spark", _SPARKS, x, y, min(36, 8 + round(7 * speed)), min(9.0, 4 + speed), 1.6, 0.55)

    def confetti(self, x: float, y: float, count: int = 90) -> None:
        self._burst("confetti", _CONFETTI, x, y, count, 15.0, 0.75, 2.6)

    def shards(self, x: float, y: float, colors: tuple[Color, ...]) -> None:
        self._burst("confetti", colors, x, y, 36, 10.0, 1.4, 0.9)

    def _burst(
        self,
        kind: Kind,
        colors: tuple[Color, ...],
        x: float,
        y: float,
        count: int,
        speed: float,
        fan: float,
        life: float,
    ) -> None:
        roll = self._dice.uniform
        for _ in range(count):
            angle, pace = roll(-fan, fan), speed * roll(0.35, 1)
            vx, vy = pace * math.sin(angle), pace * math.cos(angle)
            self.particles.append(Particle(kind, self._dice.choice(colors), x, y, vx, vy, life * roll(0.6, 1)))

    def advance(self, seconds: float) -> None:
        self.particles = [particle for particle in self.particles[-_MOST:] if particle.age + seconds < particle.life]
        for particle in self.particles:
            kept = math.exp(-_DRAG[particle.kind] * seconds)
            particle.age += seconds
            particle.vx *= kept
            particle.vy = particle.vy * kept - _GRAVITY[particle.kind] * seconds
            particle.x += particle.vx * seconds
            particle.y += particle.vy * seconds

    def draw(self, canvas: WorldCanvas) -> None:
        for particle in self.particles:
            x, y, spent = particle.x, particle.y, particle.age / particle.life
            if particle.kind == "dust":
                canvas.disc(particle.color, (x, y), 0.16 * math.sin(math.pi * (0.25 + 0.75 * spent)), 190)
            elif particle.kind == "spark":
                canvas.line(
                    particle.color, (x, y), (x - particle.vx * 0.04, y - particle.vy * 0.04), 0.06 * (1.2 - spent)
                )
            else:
                size = 0.15 * min(1.0, 5 * (1 - spent))
                flutter = abs(math.sin(particle.age * 9 + particle.life * 40))
                canvas.post(particle.color, x, y, y + size * (0.25 + flutter), size)
