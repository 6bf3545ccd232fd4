"""Things that stand beside the track or lie buried under it, as SVG in centimeters."""

from functools import cache
from math import cos, sin

from scenes.views.art import EDGE, INK, THIN, Art, art
from scenes.views.landscape import Country
from ui import theme
from ui.theme import hex_code, mix

POST = art(
    -12, -86, 12, 34,
    f'<rect x="-7" y="-80" width="14" height="110" rx="4" fill="#FFFDF8" {THIN}/>'
    '<path d="M-5.5 -68h11v18h-11z" fill="#D9432F"/>',
)  # fmt: skip
GOAT = art(
    -52, -112, 66, 24,
    f'<path d="M-28 -34V20M-16 -34V20M14 -34V20M25 -34V20" stroke="{INK}" stroke-width="6"/>'
    f'<path d="M-36 -56l-10 -12M34 -88q-2 -20 -20 -16" fill="none" stroke="{INK}" stroke-width="6"/>'
    f'<path d="M-22 -62H18L26 -84q4 -9 14 -6l19 12q4 8 -4 12l-3 12l-6 -11l-10 2V-44q0 18 -18 18H-22q-18 0 -18 -18'
    f't18 -18z" fill="#FFFDF8" {THIN}/><circle cx="42" cy="-79" r="2.6" fill="{INK}"/>',
)  # fmt: skip
SIGN = art(
    -52, -190, 52, 40,
    f'<rect x="-5" y="-110" width="10" height="146" fill="#8E9BA9" {THIN}/>'
    '<path d="M0 -180L44 -104H-44z" fill="#FFFDF8" stroke="#D9432F" stroke-width="9"/>'
    f'<path d="M-24 -114H24L15 -134z" fill="{INK}"/>',
)  # fmt: skip


@cache
def flag(color: theme.Color) -> Art:
    cloth = f'<path d="M4 -332q34 -12 62 6t66 14q-30 34 -64 44t-64 18z" fill="{hex_code(color)}" {EDGE}/>'
    pole = f'<rect x="-5" y="-340" width="10" height="370" fill="#FFFDF8" {THIN}/>'
    return art(-18, -362, 140, 34, f'{cloth}{pole}<circle cy="-346" r="11" fill="#F0B429" {THIN}/>')


@cache
def tuft(country: Country) -> Art:
    blades = "M-20 14Q-20 -12 -30 -24Q-12 -18 -8 -2Q-8 -26 2 -38Q8 -20 7 -3Q14 -20 29 -24Q19 -8 20 14z"
    bloom = '<circle cx="2" cy="-38" r="6" fill="#FFFDF8"/><circle cx="2" cy="-38" r="2.6" fill="#F0B429"/>'
    return art(-32, -46, 32, 16, f'<path d="{blades}" fill="{hex_code(country.leaves)}"/>{bloom}')


@cache
def buried(country: Country) -> tuple[Art, ...]:
    """Mostly stones, and now and then a fossil."""
    dark, stone, light, bone = (
        hex_code(mix(country.soil, other, share))
        for other, share in ((theme.INK, 0.4), (country.haze, 0.14), (country.haze, 0.32), (country.haze, 0.5))
    )
    rock = (
        f'<path d="M-24 6L-17 -11L4 -16L22 -6L25 9L8 16L-14 15z" fill="{stone}" stroke="{dark}" stroke-width="3"/>'
        f'<path d="M-14 -7L3 -11L14 -5" fill="none" stroke="{light}" stroke-width="4"/>'
    )
    grit = (
        f'<ellipse cx="-14" cy="4" rx="8" ry="5" fill="{light}"/><ellipse cx="8" cy="-8" rx="5" ry="4" fill="{dark}"/>'
        f'<ellipse cx="17" cy="11" rx="6" ry="4" fill="{stone}"/>'
    )
    seam = f'<path d="M-30 -4H6M-8 7H30" stroke="{dark}" stroke-width="4" opacity="0.5"/>'
    coil = "L".join(f"{0.62 * step * cos(step / 2.6):.1f} {0.62 * step * sin(step / 2.6):.1f}" for step in range(42))
    shell = f'<path d="M{coil}" fill="none" stroke="{bone}" stroke-width="5"/>'
    fish = (
        f'<path d="M-22 0H16M-12 -8V8M-3 -11V11M6 -11V11M-31 -9L-22 0L-31 9" fill="none" stroke="{bone}" '
        f'stroke-width="4"/><path d="M15 -12Q28 -9 33 0Q28 9 15 12z" fill="{bone}"/>'
    )
    small = f'<g transform="scale(-0.6 0.6)">{rock}</g>'
    return tuple(art(-35, -35, 35, 35, body) for body in (*(rock, small, grit, grit, seam, seam) * 9, shell, fish))
