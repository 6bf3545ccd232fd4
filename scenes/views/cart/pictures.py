"""The cart, the crew and the things along the track, as SVG in centimeters."""

from functools import cache, lru_cache

from scenes.views.art import Art, art
from scenes.views.cart.palette import CLOSED_GLOW
from ui import theme

_INK = theme.hex_code(theme.INK)
_EDGE = f'stroke="{_INK}" stroke-width="4"'
_THIN = f'stroke="{_INK}" stroke-width="3"'
WHEEL_RADIUS = 0.25
CRATE_SIZE = 0.7
_HAIR_COLORS = {1: "#9A4E1E", 2: "#2B1D1A", 3: "#E9E9E4", 4: "#221820"}
_SKINS = {1: "#F6CDA6", 2: "#B97A4E", 3: "#E5B07C", 4: "#8D5A3B"}
_HAIR = {
    1: '<path d="M-25 -88q-7 16 1 25l9 -8v-17z" fill="#9A4E1E"/>',
    2: f'<circle cx="-30" cy="-72" r="11" fill="#2B1D1A" {_THIN}/>'
    '<path d="M-25 -88q-5 14 1 22l9 -6v-16z" fill="#2B1D1A"/>',
    3: '<path d="M-25 -88q-5 14 0 20l10 -2v-18z" fill="#E9E9E4"/>',
    4: f'<path d="M-22 -86q-20 4 -17 34q15 -3 19 -20z" fill="#221820" {_THIN}/>',
}
_MARKS = {
    1: '<circle cx="1" cy="-24" r="10.5"/>',
    2: '<path d="M1 -36L13 -14H-11z"/>',
    3: '<rect x="-8.5" y="-33.5" width="19" height="19"/>',
    4: '<path d="M1 -37L13 -24L1 -11L-11 -24z"/>',
}
_EYES = f'<g fill="{_INK}"><ellipse cx="5" cy="-75" rx="3" ry="4.4"/><ellipse cx="18" cy="-75" rx="3" ry="4.4"/></g>'
_FACES = {
    "calm": f'{_EYES}<path d="M7 -63q5 4 10 0" fill="none" {_THIN}/>',
    "blink": f'<path d="M2 -74h6M15 -74h6M7 -63q5 4 10 0" fill="none" {_THIN}/>',
    "strain": f'<path d="M1 -79l7 4l-7 3M22 -79l-7 4l7 3" fill="none" {_THIN}/>'
    f'<rect x="3" y="-66" width="15" height="7" rx="3" fill="#FFFFFF" stroke="{_INK}" stroke-width="2"/>',
    "gasp": f'{_EYES}<ellipse cx="11" cy="-62" rx="4" ry="5" fill="#5B1F24"/>',
    "dizzy": f'<path d="M1 -79l7 7m0 -7l-7 7M14 -79l7 7m0 -7l-7 7M4 -62q3 -4 7 0t7 0" fill="none" {_THIN}/>',
    "joy": f'<path d="M1 -74q4 -7 8 0M14 -74q4 -7 8 0" fill="none" {_THIN}/>'
    '<path d="M2 -67h18q-1 11 -9 11t-9 -11z" fill="#5B1F24"/>',
}
_FIGURE = (-46, -120, 46, 10)


@cache
def figure(seat: int, face: str) -> Art:
    """Torso, head and hard hat, facing right, anchored at the hip. The face "back" is seen on a ladder."""
    return _faceless(seat, True) if face == "back" else art(*_FIGURE, _FACES[face], _faceless(seat, False))


@cache
def _faceless(seat: int, back: bool) -> Art:
    color = theme.SEAT_COLORS[seat]
    suit, dark = theme.hex_code(color), theme.hex_code(theme.mix(color, theme.INK, 0.3))
    shine = theme.hex_code(theme.mix(color, theme.WHITE, 0.5))
    head = _HAIR_COLORS[seat] if back else _SKINS[seat]
    brim = 'x="-31" width="62"' if back else 'x="-29" width="68"'
    body = (
        f'<path d="M-22 -4V-36q0 -18 22 -18t22 18V-4q0 9 -9 9H-13q-9 0 -9 -9z" fill="{suit}" {_EDGE}/>'
        f'<path d="M-20 -6H20V-3q0 6 -7 6H-13q-7 0 -7 -6z" fill="{dark}"/><g fill="#FFFFFF">{_MARKS[seat]}</g>'
        f'<rect x="-25" y="-100" width="52" height="50" rx="22" fill="{head}" {_EDGE}/>'
        f"{'' if back else _HAIR[seat]}"
        f'<path d="M-26 -88q0 -27 27 -27t27 27z" fill="{suit}" {_EDGE}/>'
        f'<path d="M-15 -98q3 -8 11 -10" fill="none" stroke="{shine}" stroke-width="4"/>'
        f'<rect {brim} y="-92" height="8" rx="4" fill="{dark}" {_THIN}/>'
    )
    return art(*_FIGURE, body)


GLOVE = art(-11, -11, 11, 11, f'<circle r="8.5" fill="#FFFDF8" {_THIN}/>')
BOOT = art(-14, -18, 22, 4, f'<path d="M-9 0V-13H7q11 3 11 13z" fill="#F0B429" {_EDGE}/>')


def _chassis(color: str) -> str:
    return (
        f'<path d="M-78 -40l16 17l16 -17M46 -40l16 17l16 -17" fill="#51657B" {_EDGE}/>'
        f'<rect x="-100" y="-57" width="200" height="20" rx="7" fill="{color}" {_EDGE}/>'
        '<path d="M-90 -51H90" stroke="#FFFFFF" stroke-width="3" opacity="0.4"/>'
    )


CART = art(
    -104, -144, 104, -18,
    f'<rect x="-82" y="-139" width="164" height="82" rx="5" fill="#EDB466" {_EDGE}/>'
    '<path d="M-62 -112H62M-62 -85H62" stroke="#CE8E3E" stroke-width="3"/>'
    '<path d="M-78 -133H78" stroke="#F9D79C" stroke-width="5"/>'
    f'<path d="M-82 -139h20v82h-20zM62 -139h20v82h-20z" fill="#C98235" {_EDGE}/>'
    + "".join(f'<circle cx="{x}" cy="{y}" r="2.6" fill="{_INK}"/>' for x in (-72, 72) for y in (-127, -98, -69))
    + _chassis("#D9432F"),
)  # fmt: skip
SECOND_CART = art(
    -104, -144, 104, -18,
    f'<rect x="-86" y="-139" width="172" height="82" rx="10" fill="#8E9BD0" {_EDGE}/>'
    + "".join(f'<path d="M{x} -127v58" stroke="#6572AE" stroke-width="5"/>' for x in range(-70, 71, 20))
    + _chassis("#3F4A86"),
)  # fmt: skip
# On the cart's right, as it is while nobody holds it.
HANDLE = art(
    86, -91, 139, -42,
    f'<path d="M94 -50L108 -82H130" fill="none" stroke="{_INK}" stroke-width="12"/>'
    f'<path d="M94 -50L108 -82H130" fill="none" stroke="#DCE3EA" stroke-width="5.5"/>'
    f'<circle cx="130" cy="-82" r="7" fill="{_INK}"/>',
)  # fmt: skip
WHEEL = art(
    -28, -28, 28, 28,
    f'<circle r="25" fill="{_INK}"/><circle r="17.5" fill="#EEF2F6"/>'
    f'<path d="M-17 0H17M0 -17V17" stroke="#51657B" stroke-width="5"/><circle r="6.5" fill="#F0B429" {_THIN}/>',
)  # fmt: skip
CRATE = art(
    -38, -73, 38, 3,
    f'<rect x="-35" y="-70" width="70" height="70" rx="4" fill="#C98235" {_EDGE}/>'
    f'<rect x="-24" y="-59" width="48" height="48" fill="#EDB466" {_THIN}/>'
    '<path d="M-21 -14L21 -56M-21 -56L21 -14" stroke="#C98235" stroke-width="7"/>',
)  # fmt: skip
SHADOW = art(-40, -8, 40, 8, f'<ellipse rx="38" ry="6" fill="{_INK}" opacity="0.25"/>')
# Its pad is at the anchor, facing left.
BUMPER = art(
    -4, -100, 100, 4,
    f'<path d="M34 0V-92H54L96 0z" fill="#F0B429" {_EDGE}/>'
    f'<path d="M35 -62L58 -82L65 -67L35 -40zM35 -20L71 -53L78 -38L38 -1H35z" fill="{_INK}"/>'
    f'<rect x="10" y="-55" width="24" height="16" fill="#B9C4CF" {_EDGE}/>'
    f'<rect x="0" y="-70" width="13" height="46" rx="5" fill="#D9432F" {_EDGE}/>',
)  # fmt: skip
SIGN = art(
    -46, -140, 46, 2,
    f'<rect x="-5" y="-80" width="10" height="80" fill="#8A5A2B" {_THIN}/>'
    f'<rect x="-42" y="-136" width="84" height="60" rx="9" fill="#FFF6DC" {_EDGE}/>'
    '<circle cx="-20" cy="-106" r="14" fill="#2F4A63"/>'
    '<path d="M-20 -106v8M-20 -114v0.1" stroke="#FFFFFF" stroke-width="5"/>'
    '<path d="M3 -117h28M3 -106h28M3 -95h17" stroke="#6C7A89" stroke-width="4.5"/>',
)  # fmt: skip
NO_CREW = art(
    -36, -36, 36, 36,
    f'<circle r="33" fill="#FFFFFF" {_THIN}/><circle cy="-14" r="6" fill="{_INK}"/>'
    f'<path d="M0 -6V6L-8 19M0 6L8 19M-10 2L0 -5L10 2" fill="none" stroke="{_INK}" stroke-width="5"/>'
    '<circle r="28" fill="none" stroke="#C4281C" stroke-width="7"/>'
    '<path d="M-19 -19L19 19" stroke="#C4281C" stroke-width="6"/>',
)  # fmt: skip
LAMP = art(
    -70, -4, 70, 130,
    '<linearGradient id="g" x1="0" y1="20" x2="0" y2="130" gradientUnits="userSpaceOnUse">'
    '<stop offset="0" stop-color="#FFE9A8" stop-opacity="0.6"/><stop offset="1" stop-color="#FFE9A8" stop-opacity="0"/>'
    '</linearGradient><path d="M-12 20H12L68 130H-68z" fill="url(#g)"/><circle cy="21" r="8" fill="#FFF6D0"/>'
    f'<path d="M-17 20q2 -13 15 -14V0h4V6q13 1 15 14z" fill="{_INK}"/>',
)  # fmt: skip
LEVER_ARM = art(
    -18, -102, 18, 8,
    f'<rect x="-4.5" y="-80" width="9" height="84" rx="4" fill="#DCE3EA" {_THIN}/>'
    f'<circle cy="-84" r="14" fill="#D9432F" {_EDGE}/><circle cx="-4" cy="-88" r="4" fill="#F6B1A6"/>',
)  # fmt: skip
LEVER_BASE = art(
    -42, -42, 42, 3,
    f'<path d="M-32 -6q0 -32 32 -32t32 32z" fill="#51657B" {_EDGE}/>'
    f'<rect x="-38" y="-9" width="76" height="9" rx="3" fill="#F0B429" {_THIN}/>',
)  # fmt: skip
WINCH = art(
    -40, -108, 40, 3,
    f'<path d="M-30 0L-10 -72H10L30 0z" fill="#51657B" {_EDGE}/><circle cy="-75" r="28" fill="#B9C4CF" {_EDGE}/>'
    f'<circle cy="-75" r="17" fill="#C98235" {_THIN}/><circle cy="-75" r="5" fill="{_INK}"/>',
)  # fmt: skip
WAREHOUSE = art(
    -215, -312, 215, 2,
    '<path d="M-190 0V-232L0 -292L190 -232V0z" fill="#F4E6C8" stroke="#B59F7A" stroke-width="4"/>'
    + "".join(f'<path d="M-187 {y}H187" stroke="#E5D3AE" stroke-width="3"/>' for y in range(-210, 0, 30))
    + '<path d="M-206 -228L0 -296L206 -228" fill="none" stroke="#C8674E" stroke-width="17"/>'
    '<rect x="-128" y="-186" width="256" height="186" fill="#D8C4A0" stroke="#B59F7A" stroke-width="5"/>'
    '<circle cy="-244" r="17" fill="#BFE3F0" stroke="#B59F7A" stroke-width="5"/>'
    + "".join(
        f'<path d="M{x} -208h35v30a17.5 15 0 0 1 -35 0z" fill="{"#FFFDF8" if n % 2 else "#F0B429"}"/>'
        for n, x in enumerate(range(-157, 140, 35))
    ),
)  # fmt: skip


@lru_cache(maxsize=128)
def spring(length: int, latched: bool) -> Art:
    """Its left end is the anchor."""
    coils = "M0 0" + "".join(f"L{length * n / 10} {-20 * (-1) ** n}" for n in range(1, 10)) + f"L{length} 0"
    strokes = [(coils, theme.INK, 7.5), (coils, theme.GOLD, 3.5)]
    if latched:
        strokes += [(f"M-20 -50H{length + 20}", *coat) for coat in ((theme.INK, 13), (CLOSED_GLOW, 7))]
    body = "".join(
        f'<path d="{path}" fill="none" stroke="{theme.hex_code(color)}" stroke-width="{width}"/>'
        for path, color, width in strokes
    )
    return art(-28, -58, length + 28, 26, body)


@cache
def flag(color: theme.Color, wave: int) -> Art:
    """A pennant on a 2.6 m pole, in one of three moments of its flutter."""
    bend = (-7, 0, 7)[wave % 3]
    return art(
        -10, -274, 84, 2,
        f'<path d="M0 -256q36 {4 + bend} 78 {24 - bend}q-42 {12 + bend} -78 {26 + bend}z"'
        f' fill="{theme.hex_code(color)}" {_EDGE}/>'
        f'<rect x="-4" y="-262" width="8" height="262" fill="#EEF2F6" {_THIN}/>'
        f'<circle cy="-264" r="7" fill="#F0B429" {_THIN}/>',
    )  # fmt: skip


@cache
def gate_lamp(color: theme.Color) -> Art:
    """The one on the ground."""
    housing = f'<path d="M-28 0H28L16 -24H-16z" fill="{_INK}"/>'
    return art(-29, -25, 29, 1, f'{housing}<circle cy="-12" r="6.5" fill="{theme.hex_code(color)}"/>')


CROSS = art(
    -26, -26, 26, 26,
    '<circle r="22" fill="#A3160F" stroke="#FFFFFF" stroke-width="4"/>'
    '<path d="M-9 -9L9 9M9 -9L-9 9" stroke="#FFFFFF" stroke-width="6"/>',
)  # fmt: skip
