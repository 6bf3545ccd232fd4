"""The cargo as characters, in SVG centimeters from each one's center. A face shows how near it is to going over."""

from functools import lru_cache
from typing import Literal

from crewcart.sims.freight.cargo import Cargo
from scenes.views.art import EDGE, INK, THIN, Art, art
from ui import theme

Mood = Literal["calm", "blink", "asleep", "worried", "panic", "dizzy", "joy"]
_SQUASH_STEP = 0.08
_MARGIN = 34
_LINE = f'fill="none" {THIN}'
_DROP = f'<path d="M29 -24q-8 12 0 13q8 -1 0 -13z" fill="#8FD8FF" stroke="{INK}" stroke-width="2"/>'


def _eyes(size: float, pupil: float, look: float = 1.5) -> str:
    return "".join(
        f'<ellipse cx="{x}" cy="-5" rx="{size}" ry="{size * 1.15}" fill="#FFFFFF" stroke="{INK}" stroke-width="2.4"/>'
        f'<circle cx="{x + look}" cy="-4.5" r="{pupil}" fill="{INK}"/>'
        for x in (-11, 11)
    )


_SMILE = f'<path d="M-7 10q7 7 14 0" {_LINE}/>'
_FACES: dict[Mood, str] = {
    "calm": _eyes(7.5, 3.8) + _SMILE,
    "blink": f'<path d="M-17 -4h12M5 -4h12" {_LINE}/>{_SMILE}',
    "asleep": f'<path d="M-17 -5q6 6 12 0M5 -5q6 6 12 0" {_LINE}/><circle cy="12" r="3.2" fill="{INK}"/>',
    "worried": f'{_eyes(8.5, 2.8, -2)}<path d="M-19 -16l12 -5M19 -16l-12 -5M-10 13q3 -5 7 0t7 0t6 0" {_LINE}/>{_DROP}',
    "panic": f'{_eyes(10.5, 2.2, 0)}<ellipse cy="16" rx="9" ry="9" fill="#5B1F24" {THIN}/>'
    f'<ellipse cy="20" rx="5" ry="3" fill="#F0808A"/>{_DROP}',
    "dizzy": f'<path d="M-17 -10l11 11m0 -11l-11 11M6 -10l11 11m0 -11l-11 11M-9 12h18" {_LINE}/>'
    '<path d="M0 13h8v4a4 4 0 0 1 -8 0z" fill="#F0606E"/>',
    "joy": f'<path d="M-18 -2q7 -11 13 0M5 -2q7 -11 13 0" {_LINE}/>'
    '<path d="M-11 7h22q-1 13 -11 13t-11 -13z" fill="#5B1F24"/>',
}
_CHEEKS = '<g fill="#F58FA6" opacity="0.8"><circle cx="-22" cy="7" r="4.5"/><circle cx="22" cy="7" r="4.5"/></g>'
_MUSTACHE = f'<path d="M0 5q-9 -4 -13 3q-5 3 -9 -2q1 13 22 4q21 9 22 -4q-4 5 -9 2q-4 -7 -13 -3z" fill="{INK}"/>'
SHARDS = {
    "cake": tuple(map(theme.rgb, ("#FFF7F0", "#F58FA6", "#FFD9E2", "#D9432F"))),
    "china": tuple(map(theme.rgb, ("#FFFFFF", "#2F6FC4", "#CFE3FA"))),
}


def _face(mood: Mood, x: float = 0, y: float = 0, size: float = 1, extra: str = "") -> str:
    return f'<g transform="translate({x} {y}) scale({size})">{_FACES[mood]}{extra}</g>'


def _box(width: float, height: float, fill: str, radius: float = 4, inset: float = 1.5, edge: str = EDGE) -> str:
    half, high = width / 2 - inset, height / 2 - inset
    return f'<rect x="{-half}" y="{-high}" width="{2 * half}" height="{2 * high}" rx="{radius}" fill="{fill}" {edge}/>'


def _crate(mood: Mood, width: float, height: float) -> str:
    size = min(width / 70, height / 60, 1.8)
    nails = "".join(
        f'<circle cx="{x * (width / 2 - 6 * size)}" cy="{y * (height / 2 - 6 * size)}" r="{1.8 * size}" fill="{INK}"/>'
        for x in (-1, 1)
        for y in (-1, 1)
    )
    panel = _box(width, height, "#F3C27A", 2, 9 * size, 'stroke="#9C6224" stroke-width="2"')
    return _box(width, height, "#CE8A3A") + panel + nails + _face(mood, 0, -min(height / 2 - 30 * size, 30), 0.9 * size)


def _cake(mood: Mood) -> str:
    couple = (
        f'<path d="M-11 -35l4 -13l4 13z" fill="{INK}"/><path d="M1 -35l6 -13l6 13z" fill="#FFFFFF" stroke="{INK}"'
        f' stroke-width="1.6"/><g fill="#E5B07C" stroke="{INK}" stroke-width="1.6"><circle cx="-7" cy="-50" r="4"/>'
        '<circle cx="7" cy="-50" r="4"/></g>'
    )
    icing = "".join(
        f'<path d="M{-half} {top}v4{"a4.5 5 0 0 0 9 0" * round(half / 4.5)}v-4z" fill="#F58FA6"/>'
        for half, top in ((13.5, -33), (22.5, -19))
    )
    tiers = "".join(
        f'<rect x="{-half}" y="{top}" width="{2 * half}" height="{height}" rx="5" fill="#FFF7F0" {THIN}/>'
        for half, top, height in ((15, -35, 16), (24, -21, 18), (31, -5, 37))
    )
    plate = f'<rect x="-34" y="30" width="68" height="5" rx="2.5" fill="#B9C4CF" {THIN}/>'
    return couple + tiers + icing + plate + _face(mood, 0, 11, 0.8, _CHEEKS)


def _wardrobe(mood: Mood) -> str:
    doors = "".join(
        f'<rect x="{x}" y="{y}" width="18" height="{height}" rx="3" fill="#B9744A" stroke="#5E3320" stroke-width="2"/>'
        for x in (-20, 2)
        for y, height in ((-26, 52), (34, 48))
    )
    knobs = '<circle cx="-5" cy="4" r="2.8" fill="#F0B429"/><circle cx="5" cy="4" r="2.8" fill="#F0B429"/>'
    crown = f'<path d="M-31 -86v-9H-14q14 -16 28 0H31v9z" fill="#7A4229" {THIN}/>'
    monocle = '<circle cx="11" cy="-5" r="11.5" fill="none" stroke="#F0B429" stroke-width="2.6"/>'
    face = _face(mood, 0, -58, 0.95, _MUSTACHE + monocle * (mood != "panic"))
    return _box(56, 190, "#C98455") + doors + knobs + crown + face


def _barrel(mood: Mood, width: float) -> str:
    staves = "".join(
        f'<path d="M{x} {-y}V{y}" stroke="#B5733A" stroke-width="1.6"/>' for x, y in ((-15, 21), (0, 26), (15, 21))
    )
    body = (
        f'<circle r="31.5" fill="#51657B" {EDGE}/><circle r="26" fill="#E0A260" stroke="{INK}" stroke-width="2"/>'
        f"{staves}{_face(mood, 0, -1, 0.85, _CHEEKS)}"
    )
    return f'<g transform="scale({width / 66})">{body}</g>'


def _lantern(mood: Mood, width: float, height: float) -> str:
    glow = '<circle r="50" fill="#FFE27A" opacity="0.2"/><circle r="36" fill="#FFE27A" opacity="0.3"/>'
    body = (
        f'<path d="M-7 -22q7 -13 14 0" {_LINE}/>'
        f'<rect x="-18" y="-17" width="36" height="34" rx="10" fill="#FFDE59" {THIN}/>'
        f'<path d="M-15 -17l5 -6h20l5 6zM-14 17h28v5h-28z" fill="#C4281C" {THIN}/>{_face(mood, 0, -1, 0.62)}'
    )
    return f'<g transform="scale({min(width / 36, height / 44)})">{glow * (mood != "dizzy")}{body}</g>'


def _china(mood: Mood) -> str:
    """A teapot with a flat lid, since others stand on it."""
    blue = 'fill="none" stroke="#2F6FC4"'
    return (
        f'<path d="M-25 -12q-15 -2 -13 10t15 10" fill="none" stroke="{INK}" stroke-width="8"/>'
        '<path d="M-25 -12q-15 -2 -13 10t15 10" fill="none" stroke="#FFFFFF" stroke-width="3"/>'
        f'<path d="M24 10q12 -4 15 -26h-8q-2 9 -8 11z" fill="#FFFFFF" {THIN}/>'
        f'<path d="M-22 -17q-12 20 2 35H20q14 -15 2 -35z" fill="#FFFFFF" {THIN}/>'
        f'<path d="M-19 14q4 -4 8 0t8 0t8 0t8 0t6 0" {blue} stroke-width="2.4"/>'
        f'<g fill="#2F6FC4" {THIN}><rect x="-25" y="-22" width="50" height="6" rx="3"/>'
        f'<rect x="-32" y="17" width="64" height="5" rx="2.5"/></g>{_face(mood, 0, -2, 0.7, _CHEEKS)}'
    )


def _goat(mood: Mood, stride: int) -> str:
    legs = "".join(
        f'<path d="M{x} 8L{x + way * stride * 6} 32" stroke="{color}" stroke-width="{width}"/>'
        for x, way in ((-24, 1), (-14, -1), (6, -1), (16, 1))
        for color, width in ((INK, 9), ("#E4DCCB", 4))
    )
    return (
        f'{legs}<path d="M-30 -8l-8 -12l12 4z" fill="#FBF6EA" {THIN}/>'
        f'<rect x="-33" y="-15" width="58" height="32" rx="15" fill="#FBF6EA" {THIN}/>'
        '<path d="M-22 -13q14 -2 16 0q2 14 -9 14t-7 -14z" fill="#A9794E"/>'
        f'<path d="M8 -34q-2 -18 -16 -16q7 5 7 18zM22 -36q0 -18 -13 -19q6 7 4 19z" fill="#D8B36A" {THIN}/>'
        f'<path d="M12 2l6 16l6 -16z" fill="#E4DCCB" {THIN}/>'
        f'<ellipse cx="-6" cy="-24" rx="10" ry="5" fill="#A9794E" {THIN}/>'
        f'<path d="M-2 -24q0 -14 19 -14t19 14q0 30 -19 30t-19 -30z" fill="#FBF6EA" {THIN}/>{_face(mood, 17, -18, 0.72)}'
    )


def _safe(mood: Mood) -> str:
    frown = f'<path d="M-20 -17l15 4M20 -17l-15 4" stroke="{INK}" stroke-width="4.5"/>' * (mood in ("calm", "blink"))
    dial = f'<circle cx="17" cy="18" r="7.5" fill="#F0B429" {THIN}/><path d="M17 18l3 -4" {_LINE}/>'
    hinges = f'<path d="M-28 -20v9M-28 11v9" stroke="{INK}" stroke-width="5"/>'
    door = _box(72, 70, "#8FB5A8", 5, 8, THIN)
    return _box(72, 70, "#4E7569", 8) + door + hinges + dial + _face(mood, -1, -6, 0.9, frown)


def _body(cargo: Cargo, mood: Mood, stride: int) -> str:
    width, height = 100 * cargo.width, 100 * cargo.height
    match cargo.name:
        case "cake":
            return _cake(mood)
        case "wardrobe":
            return _wardrobe(mood)
        case "barrel":
            return _barrel(mood, width)
        case "lantern":
            return _lantern(mood, width, height)
        case "china":
            return _china(mood)
        case "goat":
            return _goat(mood, stride)
        case "safe":
            return _safe(mood)
    return _crate(mood, width, height)


@lru_cache(maxsize=512)
def cargo_picture(cargo: Cargo, mood: Mood = "calm", squash: int = 0, stride: int = 0) -> Art:
    """Each step of `squash` makes it lower and wider about its underside. `stride` is −1, 0 or 1, for legs."""
    low, wide, floor = 1 - squash * _SQUASH_STEP, 1 + squash * _SQUASH_STEP, 50 * cargo.height
    margin = _MARGIN * max(1.0, cargo.width / 0.36 if cargo.hangs else cargo.width / 0.9)
    across, up = round(50 * cargo.width + margin), round(floor + margin)
    squashed = f"translate(0 {floor}) scale({wide} {low}) translate(0 {-floor})"
    return art(-across, -up, across, up, f'<g transform="{squashed}">{_body(cargo, mood, stride)}</g>')


_SPLAT = art(
    -64, -52, 64, 6,
    f'<path d="M-58 0q-2 -12 14 -12q2 -18 22 -16q14 -16 32 -4q22 -4 26 16q22 0 22 16z" fill="#FFF7F0" {THIN}/>'
    '<path d="M-40 -13q6 8 11 -2q-2 -10 -9 -6zM26 -22q-2 12 8 10zM40 -6h12q-4 -8 -12 -5z" fill="#F58FA6"/>'
    f'<path d="M30 -20l10 -16l5 4z" fill="{INK}"/><circle cx="45" cy="-38" r="4" fill="#E5B07C"/>'
    + _face("dizzy", -3, -15, 0.65),
)  # fmt: skip
_PIECES = art(
    -60, -42, 60, 6,
    f'<g fill="#FFFFFF" {THIN}><path d="M-54 0l6 -16l12 16zM32 0l16 -18l6 18z"/>'
    '<path d="M-22 0q-8 -14 -4 -30l10 7l8 -10l9 9l10 -8l9 7q6 12 -2 25z"/></g>'
    '<path d="M-48 -5h6M42 -5h7" stroke="#2F6FC4" stroke-width="3"/>' + _face("dizzy", -1, -13, 0.55),
)  # fmt: skip


def remains(cargo: Cargo) -> Art:
    """Anchored at its underside."""
    return _SPLAT if cargo.name == "cake" else _PIECES
