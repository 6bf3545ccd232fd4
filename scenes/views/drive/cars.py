"""The car from above, in layers: shadow, wheels, body and roof. Higher layers slide further as the body leans."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from crewcart.sims.drive.spec import Spec
from crewcart.sims.drive.state import Car
from crewcart.sims.drive.track import Point
from ui import shapes, theme
from ui.draw import sprites
from ui.theme import hex_code, mix

_LEAN_SHOWN = 1.6  # each layer is drawn as if this much higher, so that a few degrees can be seen
_TIPPING = math.radians(22)
_ART_STEP = 1.4
_TREAD_PHASES = 4
_TREAD_ANGLE = 2.4  # radians that a wheel rolls for its pattern to repeat
_OUTLINE = (
    "M6 12 Q2 14 2 30 Q2 46 6 48 L40 47 Q46 58 56 58 L80 58 Q88 58 92 46 L120 45 Q124 54 130 50 "
    "Q138 42 138 30 Q138 18 130 10 Q124 6 120 15 L92 14 Q88 2 80 2 L56 2 Q46 2 40 13 Z"
)
_EMBLEMS = {
    1: '<circle cx="66" cy="30" r="8" fill="{0}"/>',
    2: '<path d="M76 30 L58 20 L58 40 Z" fill="{0}"/>',
    3: '<rect x="58.5" y="22.5" width="15" height="15" fill="{0}"/>',
    4: '<path d="M77 30 L66 19 L55 30 L66 41 Z" fill="{0}"/>',
}
_Part = tuple[Surface, Point]  # a picture, and where its middle goes


class Pose(NamedTuple):
    x: float
    y: float
    heading: float
    roll: float = 0.0
    pitch: float = 0.0

    @staticmethod
    def of(car: Car) -> "Pose":
        return Pose(car.x, car.y, car.heading, car.roll, car.pitch)

    def toward(self, later: "Pose", share: float) -> "Pose":
        if abs(later.x - self.x) + abs(later.y - self.y) > 3 or abs(later.roll - self.roll) > 1:
            return later
        (x, y, heading, roll, pitch), (x1, y1, heading1, roll1, pitch1) = self, later
        return Pose(
            x + (x1 - x) * share,
            y + (y1 - y) * share,
            heading + (heading1 - heading) * share,
            roll + (roll1 - roll) * share,
            pitch + (pitch1 - pitch) * share,
        )

    def at(self, forward: float, right: float) -> Point:
        cos, sin = math.cos(self.heading), math.sin(self.heading)
        return self.x + forward * cos + right * sin, self.y + forward * sin - right * cos


@cache
def _art(layer: str, seat: int) -> str:
    """On a box of 140 by 60, nose to the right."""
    color = theme.SEAT_COLORS[seat]
    vivid = pygame.Color(color)
    hue, saturation, value, _ = vivid.hsva
    vivid.hsva = hue, min(100, saturation) * 0.92, min(100, value + 24), 100  # to stand out on tarmac
    paint, dark = hex_code((vivid.r, vivid.g, vivid.b)), hex_code(mix(color, theme.INK, 0.45))
    light = hex_code(mix(color, theme.WHITE, 0.55))
    if layer == "shadow":
        return '<rect x="2" y="2" width="136" height="56" rx="16" fill="#1B2A3A" opacity="0.28"/>'
    if layer == "ghost":
        return (
            f'<path d="{_OUTLINE}" fill="#FFFFFF" fill-opacity="0.35" stroke="#FFFFFF" stroke-width="3"/>'
            '<rect x="46" y="13" width="46" height="34" rx="10" fill="#FFFFFF" opacity="0.45"/>'
        )
    if layer == "under":
        return (
            f'<path d="{_OUTLINE}" fill="#39434F" stroke="{paint}" stroke-width="4"/>'
            '<path d="M23 6 V54 M117 6 V54 M23 30 H105" stroke="#9AA5B1" stroke-width="5"/>'
            '<rect x="92" y="20" width="22" height="20" rx="4" fill="#6B7785"/>'
            '<circle cx="23" cy="30" r="8" fill="#6B7785"/>'
        )
    if layer == "roof":
        return (
            f'<rect x="50" y="14" width="32" height="32" rx="8" fill="{paint}"/>{_EMBLEMS[seat].format("#FFFDF8")}'
            f'<rect x="3" y="5" width="12" height="50" rx="3" fill="{dark}"/>'
            f'<rect x="5" y="8" width="7" height="44" rx="2" fill="{light}"/>'
        )
    lamps = "#FF3B30" if layer == "braking" else "#7A1F1A"
    glow = '<path d="M0 8 H9 V24 H0 Z M0 36 H9 V52 H0 Z" fill="#FF3B30"/>' if layer == "braking" else ""
    return (
        '<path d="M23 4 V56 M117 4 V56" stroke="#1B2A3A" stroke-width="4"/>'
        f'<path d="{_OUTLINE}" fill="{paint}" stroke="{dark}" stroke-width="3" stroke-linejoin="round"/>'
        '<path d="M100 30 H136" stroke="#FFFDF8" stroke-width="7"/>'
        f'<path d="M54 7 H82 M54 53 H82" stroke="{light}" stroke-width="3" stroke-linecap="round"/>'
        '<path d="M45 17 Q41 30 45 43 L54 48 L86 47 Q98 43 98 30 Q98 17 86 13 L54 12 Z" fill="#1B2A3A"/>'
        '<path d="M87 16 Q95 20 95 30 Q95 40 87 44 Z" fill="#8FD3F0"/>'
        '<ellipse cx="130" cy="17" rx="3.5" ry="5" fill="#FFF3B8"/>'
        '<ellipse cx="130" cy="43" rx="3.5" ry="5" fill="#FFF3B8"/>'
        f'<path d="M3 14 V23 M3 37 V46" stroke="{lamps}" stroke-width="4"/>{glow}'
    )


def _turned(body: str, box: tuple[int, int], length: int, width: int, degrees: int) -> Surface:
    """The SVG is drawn at one of a few larger sizes and shrunk as it is turned, so that a zoom draws few of them."""
    long = math.ceil(_ART_STEP ** math.ceil(math.log(length, _ART_STEP)))
    wide = max(2, round(long * round(width / length * 20) / 20))
    scaled = f'<g transform="translate(1 1) scale({long / box[0]} {wide / box[1]})">{body}</g>'
    image = sprites.sprite(sprites.svg(long + 2, wide + 2, scaled), long + 2, wide + 2)
    return pygame.transform.rotozoom(image, degrees, length / long)


@lru_cache(maxsize=1200)
def _layer(name: str, seat: int, length: int, width: int, degrees: int) -> Surface:
    return _turned(_art(name, seat), (140, 60), length, width, degrees)


@lru_cache(maxsize=2000)
def _wheel(length: int, width: int, phase: int, degrees: int) -> Surface:
    bars = "".join(
        f'<rect x="{x}" y="2.5" width="4" height="7" rx="1" fill="#97A2AE"/>'
        for start in (0, 12)
        if (x := start + 3 * phase) <= 20
    )
    return _turned(f'<rect width="24" height="12" rx="3.5" fill="#141B24"/>{bars}', (24, 12), length, width, degrees)


def _degrees(angle: float, step: int) -> int:
    return round(math.degrees(angle) / step) * step % 360


def _put(surface: Surface, parts: list[_Part]) -> Rect:
    """Returns where they lie."""
    places = [(image, (round(x - image.width / 2), round(y - image.height / 2))) for image, (x, y) in parts]
    first, *others = surface.blits(places) or [Rect()]
    return first.unionall(others)


def _middle(spec: Spec, pose: Pose, at: Point, scale: float) -> Point:
    """The pixel of the body's middle, given that of its center of mass."""
    return at[0] + spec.middle * math.cos(pose.heading) * scale, at[1] - spec.middle * math.sin(pose.heading) * scale


def draw_ghost(surface: Surface, spec: Spec, pose: Pose, at: Point, scale: float) -> None:
    length, width = round(spec.length * scale), round(spec.width * scale)
    _put(surface, [(_layer("ghost", 1, length, width, _degrees(pose.heading, 2)), _middle(spec, pose, at, scale))])


def draw_car(surface: Surface, spec: Spec, car: Car, seat: int, pose: Pose, at: Point, scale: float) -> Rect:
    """`at` is the center of mass in pixels. Returns where it painted."""
    length, width = max(2, round(spec.length * scale)), round(spec.width * scale)
    cos, sin = math.cos(pose.heading) * scale, math.sin(pose.heading) * scale
    degrees, at = _degrees(pose.heading, 2), _middle(spec, pose, at, scale)
    lean_x, lean_y = math.sin(pose.pitch) * spec.cg_height, math.sin(pose.roll) * spec.cg_height

    def pixel(forward: float, right: float) -> Point:
        return at[0] + forward * cos + right * sin, at[1] - forward * sin + right * cos

    drop = (0.28 + max(0.0, car.heave)) * scale
    shadow = _layer("shadow", 1, length, width, _degrees(pose.heading, 4)), (at[0] + drop, at[1] + drop)
    tires = _tires(spec, car, pose.heading, scale)
    if max(abs(pose.roll), abs(pose.pitch)) <= _TIPPING:
        parts = [shadow, *((image, pixel(x, y)) for image, (x, y) in tires)]
        for name, height in (("braking" if car.inputs.brakes[2] else "body", _LEAN_SHOWN), ("roof", 2 * _LEAN_SHOWN)):
            parts.append((_layer(name, seat, length, width, degrees), pixel(lean_x * height, lean_y * height)))
        return _put(surface, parts)

    # It is going over. Its flank is a plain slab, under whichever of the top and the underside faces the sky.
    flat_x, flat_y = math.cos(pose.pitch), math.cos(pose.roll)
    wheels = [(image, pixel(x * flat_x - 0.6 * lean_x, y * flat_y - 0.6 * lean_y)) for image, (x, y) in tires]
    size = max(2, round(length * abs(flat_x) / 3) * 3), max(2, round(width * abs(flat_y) / 2) * 2)

    def face(name: str, side: float) -> _Part:
        return _layer(name, seat, *size, (degrees + 180 * (flat_x < 0)) % 360), pixel(lean_x * side, lean_y * side)

    if flat_x * flat_y > 0:
        below, above = [shadow, *wheels], [face("body", 0.7), face("roof", 0.7)]
    else:
        below, above = [shadow], [face("under", -0.7), *wheels]
    reach_x = spec.length / 2.15 * abs(flat_x) + 0.7 * abs(lean_x)
    reach_y = spec.width / 2.4 * abs(flat_y) + 0.7 * abs(lean_y)
    slab = [pixel(x * reach_x, y * reach_y) for x, y in ((1, 1), (1, -1), (-1, -1), (-1, 1))]
    painted = _put(surface, below).unionall([Rect(corner, (1, 1)) for corner in slab])
    shapes.polygon(surface, mix(theme.SEAT_COLORS[seat], theme.INK, 0.35), slab)
    return painted.union(_put(surface, above))


def _tires(spec: Spec, car: Car, heading: float, scale: float) -> list[_Part]:
    """Each one's picture, and its meters forward and to the right of the body's middle."""
    length, width = max(3, round(2.7 * spec.wheel_radius * scale)), max(2, round(0.46 * scale))
    tires = []
    for wheel, (x, y) in zip(car.wheels, spec.corners, strict=True):
        phase = int(wheel.turned / _TREAD_ANGLE * _TREAD_PHASES % _TREAD_PHASES)
        image = _wheel(length, width, phase, _degrees(heading - wheel.angle, 4))
        tires.append((image, (x - spec.middle, y + math.copysign(0.06, y))))
    return tires


@lru_cache(maxsize=128)
def cone_image(size: int, tumble: int | None) -> Surface:
    """Standing, or lying at that many degrees."""
    if tumble is None:
        body = (
            '<rect x="3" y="3" width="16" height="16" rx="3" fill="#1B2A3A" opacity="0.3"/>'
            '<rect x="1" y="1" width="16" height="16" rx="3" fill="#FF9F1C"/>'
            '<circle cx="9" cy="9" r="5.6" fill="#FFFDF8"/>'
            '<circle cx="9" cy="9" r="3" fill="#FF7A29"/>'
        )
        return _turned(body, (20, 20), size, size, 0)
    body = (
        '<path d="M3 3 L20 9 V11 L3 17 Z" fill="#FF7A29"/><path d="M9 5 L13 6.5 V13.5 L9 15 Z" fill="#FFFDF8"/>'
        '<rect y="1" width="3.5" height="18" rx="1" fill="#C2410C"/>'
    )
    return _turned(body, (20, 20), size, size, tumble)
