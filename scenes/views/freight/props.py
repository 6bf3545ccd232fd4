"""The flatbed and the machines of a route, as SVG in centimeters."""

import math
from functools import cache

from pygame import Rect

from scenes.views.art import EDGE, INK, THIN, Art, art
from scenes.views.canvas import WorldCanvas
from ui.painter import Painter


def _stripes(left: int, top: int, width: int, height: int) -> str:
    """Upright, in the colors of a hazard."""
    bands = "".join(
        f'<path d="M{left} {y + 16}l{width} -16v17l{-width} 16z" fill="{INK}"/>'
        for y in range(top + 4, top + height - 32, 36)
    )
    return f'<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="4" fill="#F0B429" {EDGE}/>{bands}'


@cache
def flatbed(half_length: float) -> Art:
    """Anchored between its axles. The top of the planks is the bed that the solver uses."""
    half = round(100 * half_length)
    joints = "".join(f"M{x} -38v9" for x in range(40 - half, half, 40))
    mounts = "".join(f"M{x - 22} -12l22 16l22 -16z" for x in (40 - half, half - 40))
    rivets = "".join(f'<circle cx="{x}" cy="-18" r="2.2"/>' for x in range(80 - half, half - 70, 40))
    return art(
        -half - 4, -44, half + 4, 8,
        f'<path d="{mounts}" fill="#51657B" {EDGE}/>'
        f'<rect x="{-half}" y="-30" width="{2 * half}" height="21" rx="6" fill="#D9432F" {EDGE}/>'
        f'<g fill="#F6B1A6">{rivets}</g>'
        f'<rect x="{-half}" y="-39" width="{2 * half}" height="11" rx="2" fill="#EDB466" {THIN}/>'
        f'<path d="{joints}" stroke="#9C6224" stroke-width="2"/>',
    )  # fmt: skip


BRAKE_SHOE = art(
    -40, -30, -20, 30, f'<path d="M-26 -22q-12 22 0 44" fill="none" stroke="{INK}" stroke-width="12"/>'
    '<path d="M-26 -22q-12 22 0 44" fill="none" stroke="#FF7A1A" stroke-width="6"/>',
)  # fmt: skip
# Anchored at the middle of its underside.
BEAM = art(
    -46, -190, 46, 4,
    _stripes(-25, -120, 50, 120)
    + f'<path d="M0 -184L38 -122H-38z" fill="#FFFDF8" stroke="#C4281C" stroke-width="8"/>'
    f'<path d="M0 -162v18M0 -134v0.1" stroke="{INK}" stroke-width="7"/>',
)  # fmt: skip
# A gate's leaf is this, several times over.
SHUTTER = art(-4, -112, 54, 4, _stripes(0, -108, 50, 108))
GATE_HEAD = art(
    -44, -56, 94, 4,
    f'<rect x="-40" y="-52" width="130" height="52" rx="12" fill="#51657B" {EDGE}/>'
    f'<circle cx="25" cy="-26" r="17" fill="{INK}"/>',
)  # fmt: skip


@cache
def bridge(span: float) -> Art:
    """Lowered, and anchored at its hinge."""
    length = round(100 * span)
    truss = "M0 4" + "".join(f"L{length * n / 10} {4 + 26 * (n % 2)}" for n in range(1, 11))
    return art(
        -18, -18, length + 4, 40,
        f'<rect width="{length}" height="34" rx="5" fill="#C98235" {EDGE}/>'
        f'<path d="{truss}" fill="none" stroke="#7A4A1C" stroke-width="5"/>'
        f'<rect width="{length}" height="8" fill="#EEF2F6" {THIN}/><circle cy="4" r="15" fill="#51657B" {EDGE}/>',
    )  # fmt: skip


PULLEY = art(
    -24, -24, 24, 24,
    f'<circle r="20" fill="#B9C4CF" {EDGE}/><path d="M-18 0H18M0 -18V18" {THIN}/><circle r="6" fill="#F0B429" {THIN}/>',
)  # fmt: skip
RING = art(
    -18, -18, 18, 18,
    f'<circle r="11" fill="none" stroke="{INK}" stroke-width="11"/>'
    '<circle r="11" fill="none" stroke="#F0B429" stroke-width="5"/>',
)  # fmt: skip
# It hides the upper part of what it holds, whose underside is at the anchor.
CHUTE = art(
    -66, -134, 66, -28,
    f'<path d="M-62 -130H62L40 -74V-44H-40V-74z" fill="#8E9BD0" {EDGE}/>'
    '<path d="M-46 -118H46" stroke="#C5CDF0" stroke-width="5"/>'
    f'<rect x="-46" y="-50" width="92" height="13" rx="4" fill="#3F4A86" {EDGE}/>'
    '<path d="M-13 -98l13 14l13 -14" fill="none" stroke="#FFFFFF" stroke-width="7"/>',
)  # fmt: skip
ARROW = art(-26, -52, 26, 4, f'<path d="M0 0L-22 -25H-9V-48H9V-25H22z" fill="#FFD23F" {EDGE}/>')
STOP = art(
    -38, -38, 38, 38,
    f'<path d="M-14 -34H14L34 -14V14L14 34H-14L-34 14V-14z" fill="#C4281C" {EDGE}/>'
    '<rect x="-21" y="-6" width="42" height="12" rx="3" fill="#FFFFFF"/>',
)  # fmt: skip
SHARK = art(-30, -44, 34, 4, f'<path d="M-26 0Q-14 -34 22 -40Q10 -18 30 0z" fill="#7C8FA3" {EDGE}/>')
COIN = art(
    -50, -50, 50, 50,
    f'<circle r="44" fill="#F0B429" stroke="{INK}" stroke-width="8"/>'
    '<circle r="27" fill="#FFDE75" stroke="#B9800C" stroke-width="6"/>',
)  # fmt: skip
CLOCK = art(
    -50, -50, 50, 50,
    f'<g stroke="{INK}" stroke-width="9"><circle r="43" fill="#FFFFFF"/><path d="M0 -25V0L17 12" fill="none"/></g>',
)  # fmt: skip


@cache
def star(earned: bool) -> Art:
    """A meter across. One that is not earned is hollow, so that they differ without color."""
    corners = [((21, 45)[n % 2 == 0], math.radians(36 * n)) for n in range(10)]
    path = "M" + "L".join(f"{r * math.sin(a):.1f} {4 - r * math.cos(a):.1f}" for r, a in corners) + "z"
    look = (
        f'fill="#FFC82E" stroke="{INK}" stroke-width="7"'
        if earned
        else 'fill="#FFFDF8" stroke="#8A96A3" stroke-width="4"'
    )
    return art(-50, -50, 50, 50, f'<path d="{path}" {look}/>')


def paint_icon(picture: Art, ui: Painter, rect: Rect) -> None:
    """As large as fits, for a Canvas widget."""
    scale = min(rect.width / picture.width, rect.height / picture.height)
    WorldCanvas(ui, rect.center, scale).stamp(picture, (-picture.center[0], -picture.center[1]))
