"""The vehicle and the aid station from above, and the casualty from the side and from behind."""

from collections.abc import Sequence
from functools import cache

from crewcart.sims.ugv.struts import CORNERS, RIDE_HEIGHT, STROKE, at_limit
from scenes.views.art import EDGE, INK, Art, art
from scenes.views.canvas import WorldCanvas
from ui import theme
from ui.theme import Color, mix, rgb

HULL, CANVAS = rgb("#4C7F8C"), rgb("#FFFDF8")
_BLANKET, _FOLD, _SKIN, _HAIR = "#E0503F", "#B23528", "#F0C39A", "#5A3A24"
_LINE, _FINE = f'stroke="{INK}" stroke-width="2"', f'stroke="{INK}" stroke-width="1.3"'
WHEEL = art(
    -22, -22, 22, 22,
    f'<circle r="18.5" fill="{INK}"/><circle r="18" fill="none" stroke="{INK}" stroke-width="4" '
    'stroke-linecap="butt" stroke-dasharray="6.3 3.125"/><circle r="12" fill="#EEF2F6"/>'
    f'<circle r="9.5" fill="#F0B429"/><path d="M-9 0H9M0 -9V9" {_LINE}/><circle r="3.5" fill="{INK}"/>',
)  # fmt: skip
TIRE = art(
    -11, -22, 11, 22,
    f'<rect x="-9" y="-20" width="18" height="40" rx="6" fill="{INK}"/>'
    + "".join(f'<path d="M-6 {y}l6 -3l6 3" fill="none" stroke="#5B6E84" stroke-width="2"/>' for y in range(-11, 16, 8)),
)  # fmt: skip
LEVEL_MARK = art(-10, -5, 10, 5, f'<path d="M-8.2 -2.8H8.2V2.8H-8.2z" fill="#F0B429" {_FINE}/>')
_SHORT, _RESTING, _LONG = rgb("#1565C0"), rgb("#EFEFEA"), rgb("#E8710A")


def strut_color(length: float) -> Color:
    """Blue when short and orange when long, which color-blind eyes can tell apart."""
    return _shade(round((length - RIDE_HEIGHT) / STROKE * 16) / 16)


@cache
def _shade(share: float) -> Color:
    return mix(_RESTING, _LONG if share > 0 else _SHORT, abs(share) ** 0.7)


def paint_from_above(canvas: WorldCanvas, lengths: Sequence[float], hull: Color = HULL) -> None:
    canvas.stamp(_hull(hull), step=2)
    for (dx, dz), length in zip(CORNERS, lengths, strict=True):
        canvas.disc(theme.RED if at_limit(length) else theme.INK, (dx, dz), 0.24 if at_limit(length) else 0.17)
        canvas.disc(strut_color(length), (dx, dz), 0.125)


@cache
def _hull(color: Color) -> Art:
    shell = "M-100 -52H98L132 -24V24L98 52H-100q-10 0 -10 -10V-42q0 -10 10 -10z"
    wheels = "".join(
        f'<rect x="{100 * dx - 27:.0f}" y="{135 * dz - 13:.0f}" width="54" height="26" rx="8" fill="{INK}"/>'
        for dx, dz in CORNERS
    )
    body = (
        f'<rect x="-120" y="-70" width="256" height="146" rx="44" fill="{INK}" opacity="0.14"/>{wheels}'
        f'<path d="{shell}" fill="{theme.hex_code(color)}" {EDGE}/><circle cx="117" r="9" fill="#F0B429" {EDGE}/>'
        f'<rect x="-100" y="-34" width="200" height="68" rx="10" fill="#FFFDF8" {EDGE}/>'
        f'<rect x="-90" y="-26" width="138" height="52" rx="12" fill="{_BLANKET}"/>'
        f'<path d="M-56 -25V25M22 -25V25" stroke="{_FOLD}" stroke-width="7"/>'
        '<path d="M-28 0h22M-17 -11v22" stroke="#FFFDF8" stroke-width="7"/>'
        f'<circle cx="73" r="19" fill="{_HAIR}"/><circle cx="66" r="16" fill="{_SKIN}"/>'
        f'<g fill="{INK}"><circle cx="69" cy="-6" r="2.6"/><circle cx="69" cy="6" r="2.6"/></g>'
    )
    return art(-124, -80, 140, 80, body)


def paint_station(canvas: WorldCanvas, radius: float) -> None:
    canvas.disc(mix(theme.GREEN, theme.WHITE, 0.72), (0, 0), radius)
    canvas.disc(theme.GREEN, (0, 0), radius, ring=0.18)
    _cross(canvas, theme.GREEN, radius * 0.42)
    for x, y in ((radius + 2.0, 1.2), (radius + 0.6, 4.0)):
        tent = canvas.moved(x, y)
        tent.box(rgb("#7E9670"), -1.25, -1.25, 1.65, 0.85, 0.2)
        tent.box(CANVAS, -1.45, -1.05, 1.45, 1.05, 0.12)
        tent.box(rgb("#DDDCD2"), -1.45, -1.05, 1.45, 0, 0.12)
        _cross(tent, theme.GREEN, 0.55)


def _cross(canvas: WorldCanvas, color: Color, reach: float) -> None:
    canvas.box(color, -reach, -reach / 3, reach, reach / 3)
    canvas.box(color, -reach / 3, -reach, reach / 3, reach)


@cache
def hull_side(half: int) -> Art:
    """The chassis between two strut bases, which are `half` centimeters from its middle."""
    body = (
        f'<rect x="{-half - 10}" y="-9" width="{2 * half + 20}" height="18" rx="8" fill="{theme.hex_code(HULL)}" '
        f'{_LINE}/><path d="M{-half} -4.5H{half}" stroke="#FFFFFF" stroke-width="2" opacity="0.3"/>'
        '<circle r="6.5" fill="#FFFDF8"/><path d="M-3.5 0h7M0 -3.5v7" stroke="#00775A" stroke-width="2.6"/>'
        + "".join(f'<path d="M{x} -1v5" {_LINE}/>' for x in (-26, -21, -16, 16, 21, 26))
    )
    return art(-half - 12, -11, half + 12, 11, body)


def _head(x: float, y: float, lean: float, worried: bool) -> str:
    if worried:
        eyes = "".join(
            f'<circle cx="{at}" cy="0" r="3.4" fill="#FFFFFF" {_FINE}/><circle cx="{at}" r="1.3" fill="{INK}"/>'
            for at in (-5, 5)
        )
        face = f'{eyes}<ellipse cy="8" rx="2.6" ry="3" fill="#5B1F24"/>'
    else:
        face = f'<path d="M-8 0q3 3 6 0M2 0q3 3 6 0M-3.5 7q3.5 3 7 0" fill="none" {_FINE}/>'
    return (
        f'<g transform="translate({x} {y}) rotate({lean})"><circle r="13.5" fill="{_SKIN}" {_LINE}/>'
        f'<path d="M-12.5 -6A13.8 13.8 0 0 1 12.5 -6z" fill="{_HAIR}" {_FINE}/>'
        f'<rect x="-13.5" y="-8.5" width="27" height="4.5" rx="2" fill="#FFFFFF" {_FINE}/>{face}</g>'
    )


@cache
def casualty(*, from_side: bool, worried: bool) -> Art:
    """With the stretcher, anchored at its middle. From behind, the boots are nearest."""
    half = 100 if from_side else 62
    frame = f'<rect x="{-half}" y="-3.5" width="{2 * half}" height="7" rx="3.5" fill="#EEF2F6" {_LINE}/>'
    if from_side:
        body = (
            f'<path d="M50 -4q2 -12 18 -13t25 -3q4 8 0 16z" fill="#FFFDF8" {_LINE}/>'
            f'<path d="M-90 -4V-24q0 -6 6 -6t6 8l8 4V-4z" fill="#F0B429" {_LINE}/>'
            f'<path d="M-74 -4V-18q22 -2 40 -4t44 -5t44 1V-4z" fill="{_BLANKET}" {_LINE}/>'
            f'<path d="M-72 -8H44" stroke="{_FOLD}" stroke-width="4"/>'
            f'<path d="M-46 -20V-4M22 -27V-4" stroke="{INK}" stroke-width="4"/>'
            '<path d="M-17 -16h10M-12 -21v10" stroke="#FFFDF8" stroke-width="3"/>'
            f'<rect x="44" y="-29" width="12" height="25" rx="4" fill="#FFFDF8" {_LINE}/>{_head(69, -26, 55, worried)}'
        )
    else:
        boots = "".join(
            f'<g transform="translate({x} -4) rotate({x})"><rect x="-6.5" y="-21" width="13" height="21" rx="6" '
            f'fill="#F0B429" {_LINE}/><path d="M-3 -15h6M-3 -11h6M-3 -5h6" {_FINE}/></g>'
            for x in (-10, 10)
        )
        body = (
            f'<rect x="-24" y="-34" width="48" height="22" rx="9" fill="#FFFDF8" {_LINE}/>{_head(0, -33, 0, worried)}'
            f'<path d="M-37 -4q2 -18 22 -18H15q20 0 22 18z" fill="{_BLANKET}" {_LINE}/>{boots}'
        )
    return art(-half - 3, -50, half + 3, 6, body + frame)
