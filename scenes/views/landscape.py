"""The country that each kind of ground lies in: its colors, sky, far hills and plants."""

from functools import lru_cache
from math import sin, tau
from typing import NamedTuple

from pygame import Rect, Surface

from ui import shapes, theme
from ui.draw import sprites
from ui.theme import Color, hex_code, mix, rgb

_PINE = (
    '<rect x="27" y="76" width="6" height="24" fill="#6B4A32"/>'
    '<path d="M30 0L45 30H39L52 55H45L59 80H1L15 55H8L21 30H15Z" fill="{0}"/>'
    '<path d="M30 0L45 30H39L52 55H45L59 80H30Z" fill="{1}"/>'
)
_SNOWY_PINE = _PINE + '<path d="M30 0L42 24L35 21L30 27L25 21L18 24ZM14 45L30 52L46 45L51 55H9Z" fill="#FFFFFF"/>'
_OAK = (
    '<path d="M26 100L28 50H33L35 100Z" fill="#6B4A32"/><circle cx="30" cy="36" r="21" fill="{0}"/>'
    '<circle cx="16" cy="54" r="15" fill="{0}"/><circle cx="43" cy="53" r="16" fill="{1}"/>'
    '<circle cx="30" cy="57" r="14" fill="{1}"/>'
)
_CACTUS = (
    '<g fill="none" stroke-linecap="round" stroke-linejoin="round">'
    '<path d="M12 50V64Q12 72 22 72H28M48 40V54Q48 62 38 62H32" stroke="{1}" stroke-width="9"/>'
    '<path d="M30 30V100" stroke="{0}" stroke-width="13"/><path d="M33 32V100" stroke="{1}" stroke-width="2"/></g>'
    '<circle cx="30" cy="23" r="3.5" fill="#E8738F"/>'
)
_BOULDER = (
    '<path d="M2 100L8 80L24 70L44 74L58 92L56 100Z" fill="{0}"/><path d="M24 70L44 74L58 92L56 100H34Z" fill="{1}"/>'
)


class Country(NamedTuple):
    sky: Color
    haze: Color
    hills: Color
    road: Color
    soil: Color
    leaves: Color
    plant: str
    boulder: str
    snowcaps: bool


def _country(colors: str, plant: str, snowcaps: bool = False) -> Country:
    sky, haze, hills, road, soil, leaves = map(rgb, colors.split())
    stone = mix(soil, haze, 0.55)
    pictures = (
        sprites.svg(60, 100, shape.format(hex_code(color), hex_code(mix(color, theme.INK, 0.16))))
        for shape, color in ((plant, leaves), (_BOULDER, stone))
    )
    return Country(sky, haze, hills, road, soil, leaves, next(pictures), next(pictures), snowcaps)


COUNTRIES = {
    "gravel": _country("#6DBFEE #F5F1D8 #5E9FA6 #D9CDB4 #B07F52 #4F9470", _PINE, snowcaps=True),
    "tarmac": _country("#72C2F0 #EAF3DC #6FAF7C #5B6878 #A37F5A #69A85C", _OAK),
    "sand": _country("#9AD3E6 #FFE3B8 #DB9A6B #F2D492 #CC9558 #62A06E", _CACTUS),
    "mud": _country("#A9C2D1 #E6E8D2 #7C9A7C #5E4330 #7D6247 #7C9A4A", _OAK),
    "ice": _country("#A5CDF0 #F3F1F8 #93ACD0 #EDFAFF #6FA6C9 #4B8585", _SNOWY_PINE, snowcaps=True),
}
_PEAKS = ((60, 250), (250, 150), (420, 270), (610, 120), (800, 230), (980, 170), (1160, 280))
_CLOUDS = ((150, 130, 1.0), (520, 190, 0.7), (860, 120, 1.15), (1130, 215, 0.8))
_BIRDS = ((590, 128), (622, 146), (1010, 150), (1044, 136), (70, 190))
_BALLOON = (
    '<g transform="translate(380 160)"><path d="M-6 27Q-42 -26 0 -30Q42 -26 6 27Z" fill="#EE9C88"/>'
    '<path d="M-2 27Q-17 -24 0 -30Q17 -24 2 27Z" fill="#FFF6E0"/><path d="M-5 32H5L4 40H-4Z" fill="#B08F70"/>'
    '<path d="M-5 27V32M5 27V32" stroke="#B08F70"/></g>'
)


def _ridge(base: float, height: float, waves: int, phase: float, fill: str, country: Country) -> str:
    """A skyline that meets itself after 1280 units, with woods and a few huts along it."""
    turns = [(x, tau * x / 1280) for x in range(0, 1281, 10)]
    tops = [(x, base + height * (sin(waves * u + phase) + 0.45 * sin((2 * waves + 1) * u))) for x, u in turns]
    parts = [f'<path d="M0 730{"".join(f"L{x} {y:.1f}" for x, y in tops)}L1280 730Z" fill="{fill}"/>']
    wood = hex_code(mix(rgb(fill), country.leaves, 0.3))
    for x, y in tops[2:-2]:
        size = base / 480 * (1 + 0.3 * sin(x * 1.7))
        if sin(x / 47 + phase) > 0.25:
            tree = "M0 -22L7 -8H4L10 5H-10L-4 -8H-7Z" if country.snowcaps else "M-10 6Q-12 -12 0 -13Q12 -12 10 6Z"
            parts.append(f'<path transform="translate({x} {y:.1f}) scale({size:.2f})" d="{tree}" fill="{wood}"/>')
        elif x % 170 in (0, 20) and base < 480:
            hut = '<path d="M-8 -7H8V6H-8Z" fill="#FBF3E2"/><path d="M-11 -7L0 -17L11 -7Z" fill="#DE9A84"/>'
            parts.append(f'<g transform="translate({x} {y:.1f})">{hut}<path d="M-2 -3H2V2H-2Z" fill="{wood}"/></g>')
    return "".join(parts)


@lru_cache(maxsize=4)
def _panorama(country: Country, height: int) -> Surface:
    far, shade, middle, near = (hex_code(mix(country.haze, country.hills, share)) for share in (0.36, 0.5, 0.64, 0.85))
    parts = ['<circle cx="730" cy="165" r="70" fill="#FFF8DC" opacity=".35"/>']
    parts.append('<circle cx="730" cy="165" r="44" fill="#FFF8DC"/>')
    for shift in (-1280, 0, 1280):
        for x, drop in _PEAKS:
            parts.append(f'<g transform="translate({x + shift} {drop * 0.7 + 95})">')
            if country.snowcaps:
                parts.append(f'<path d="M0 0L330 330H-330Z" fill="{far}"/>')
                parts.append(f'<path d="M0 0L330 330H60L10 150L30 90Z" fill="{shade}"/>')
                parts.append('<path d="M0 0L48 48L26 42L12 62L-8 44L-26 56L-44 44Z" fill="#FFFFFF" opacity=".85"/>')
            else:
                parts.append(f'<path d="M-330 330L-95 110L-60 46Q0 30 56 46L90 110L330 330Z" fill="{far}"/>')
                parts.append(f'<path d="M24 40L56 46L90 110L330 330H90L40 120Z" fill="{shade}"/>')
            parts.append("</g>")
    for x, y, size in _CLOUDS:
        parts.append(
            f'<path transform="translate({x} {y}) scale({size})" fill="#FFFFFF" opacity=".8" '
            'd="M-55 12A12 12 0 0 1-55-12H-32A22 22 0 0 1 8-24A17 17 0 0 1 34-12H55A12 12 0 0 1 55 12Z"/>'
        )
    for x, y in _BIRDS:
        parts.append(f'<path d="M{x} {y}q6 -7 11 0q5 -7 11 0" fill="none" stroke="#5B7C9C" stroke-width="2"/>')
    parts += [_BALLOON, _ridge(410, 24, 2, 1, middle, country), _ridge(510, 22, 3, 4, near, country)]
    width = height * 16 // 9
    image = shapes.gradient((width, height), country.sky, country.haze, country.haze).copy()
    art = sprites.sprite(sprites.svg(1280, 720, "".join(parts)), width + 6, height + 4)
    image.blit(art, (-1, 0))
    return image


def paint_sky(surface: Surface, rect: Rect, country: Country, across: float) -> None:
    """`across` is how far the viewer has come, in meters."""
    image = _panorama(country, rect.height)
    for x in range(rect.x - round(across * rect.height / 240) % image.width, rect.right, image.width):
        piece = rect.clip(x, rect.y, image.width, image.height)
        surface.blit(image, piece, piece.move(-x, -rect.y))
