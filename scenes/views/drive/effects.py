"""What sliding leaves behind: tire marks, smoke, sparks, and the news of each car. All of it is only for show."""

import math
import random
from collections import deque
from dataclasses import dataclass
from functools import lru_cache

from pygame import BLEND_RGBA_MULT, SRCALPHA, Surface

from crewcart.sims.drive.spec import Spec
from crewcart.sims.drive.state import Entrant, Wheel
from crewcart.sims.drive.track import Point
from scenes.views.drive.cars import Pose
from scenes.views.drive.ground import Ground, Mark
from scenes.views.drive.scenery import GRASS, ICE, TARMAC
from ui import shapes, theme
from ui.painter import Painter
from ui.theme import Color, mix, rgb

_MARK_STEP = 0.6  # meters
_RUBBER = tuple(mix(TARMAC, theme.INK, share) for share in (0.3, 0.48, 0.66))
_RUT, _SCRATCH = mix(GRASS, rgb("#6B5B2E"), 0.4), mix(ICE, TARMAC, 0.25)
_SMOKE, _DUST = rgb("#F4F4EE"), rgb("#C9B987")
_PUFF_GAP = 0.045  # seconds
_WORD_SECONDS = 1.8


def sliding(wheel: Wheel, spec: Spec) -> float:
    """From 0 while the tire grips to 1 in a full slide."""
    if not wheel.load or (abs(wheel.slip) < 0.12 and abs(wheel.slip_angle) < 0.075):
        return 0.0
    return min(1.0, math.hypot(wheel.spin * spec.wheel_radius - wheel.along, wheel.across) / 7)


@lru_cache(maxsize=512)
def _disc(color: Color, radius: int, alpha: int) -> Surface:
    """Faded from the solid one, since smoothing a new edge takes far longer."""
    image = Surface((2 * radius, 2 * radius), SRCALPHA)
    shapes.circle(image, color, (radius, radius), radius)
    image.fill((255, 255, 255, alpha), special_flags=BLEND_RGBA_MULT)
    return image


@dataclass(slots=True)
class _Puff:
    x: float
    y: float
    vx: float
    vy: float
    color: Color
    radius: float
    life: float
    age: float = 0.0


@dataclass(slots=True)
class _Word:
    seat: int
    text: str
    color: Color
    age: float = 0.0


class Effects:
    def __init__(self, ground: Ground, calm: bool) -> None:
        self._ground = ground
        self._puffs: deque[_Puff] = deque(maxlen=24 if calm else 44)
        self._words: dict[int, _Word] = {}
        self._last_marks: dict[tuple[int, int], Point] = {}
        self._since_puff = 0.0
        self._chance = random.Random(0)

    def say(self, seat: int, text: str, color: Color = theme.INK) -> None:
        self._words[seat] = _Word(seat, text, color)

    def burst(self, x: float, y: float, color: Color, count: int) -> None:
        for _ in range(count):
            angle, speed = self._chance.uniform(0, math.tau), self._chance.uniform(5, 14)
            self._puffs.append(_Puff(x, y, speed * math.cos(angle), speed * math.sin(angle), color, 0.16, 0.35))

    def advance(self, seconds: float, spec: Spec, cars: list[tuple[Entrant, Pose]]) -> None:
        self._since_puff += seconds
        puffing = self._since_puff >= _PUFF_GAP
        self._since_puff %= _PUFF_GAP
        for puff in self._puffs:
            puff.age += seconds
            puff.x += puff.vx * seconds
            puff.y += puff.vy * seconds
        while self._puffs and self._puffs[0].age >= self._puffs[0].life:
            self._puffs.popleft()
        for word in self._words.values():
            word.age += seconds
        for entrant, pose in cars:
            car = entrant.car
            if car.boost_force:
                self._puff(pose.at(-spec.length / 2, 0), theme.GOLD, 0.45, 0.4)
            for index, wheel in enumerate(car.wheels):
                slide = sliding(wheel, spec)
                if wheel.rolling and wheel.load and abs(wheel.along) > 3:
                    slide = max(slide, 0.2)
                if slide < 0.1:
                    self._last_marks.pop((entrant.seat, index), None)
                    continue
                spot = pose.at(*spec.corners[index])
                self._mark((entrant.seat, index), spot, wheel, slide)
                if puffing and self._chance.random() < slide - 0.1:
                    self._puff(spot, _DUST if wheel.rolling else _SMOKE, 0.3 + 0.25 * slide, 0.8)

    def _puff(self, at: Point, color: Color, radius: float, life: float) -> None:
        self._puffs.append(_Puff(*at, self._chance.uniform(-1, 1), self._chance.uniform(-1, 1), color, radius, life))

    def _mark(self, key: tuple[int, int], spot: Point, wheel: Wheel, slide: float) -> None:
        last = self._last_marks.setdefault(key, spot)
        if (gap := math.dist(last, spot)) >= _MARK_STEP:
            color = _RUT if wheel.rolling else _SCRATCH if wheel.ground < 1 else _RUBBER[min(2, int(slide * 3))]
            if gap < 2.5:
                self._ground.add_mark(Mark(last, spot, color))
            self._last_marks[key] = spot

    def draw_smoke(self, ui: Painter, origin: Point, scale: float) -> None:
        (left, top), discs = origin, []
        for puff in self._puffs:
            if (age := puff.age / puff.life) < 1:
                spark = puff.radius < 0.2
                radius = puff.radius * scale * (1 if spark else 1 + 1.8 * age)
                radius -= radius % 3 * (radius > 12)  # fewer sizes to cache
                reach = round(radius) or 1
                image = _disc(puff.color, reach, 255 if spark else 150 - 25 * int(age * 6))
                discs.append((image, (round(left + puff.x * scale) - reach, round(top - puff.y * scale) - reach)))
        ui.surface.fblits(discs)

    def word(self, seat: int) -> tuple[str, Color] | None:
        word = self._words.get(seat)
        return (word.text, word.color) if word is not None and word.age < _WORD_SECONDS else None
