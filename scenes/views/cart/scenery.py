"""The distant layers of each backdrop, as SVG. A layer repeats every TILE units, and stands on y = 0.

Each backdrop lists its layers from the farthest, which stands still, to the nearest.
"""

import math
from random import Random
from typing import NamedTuple

TILE = 1600


class Layer(NamedTuple):
    body: str
    top: int  # how far it reaches above the ground
    drift: float = 0.0  # units it moves for each meter of the camera's travel
    wind: float = 0.0  # and for each second
    bottom: int = 0  # nothing lies lower, so less has to be rasterized


def _rect(x: float, bottom: float, width: float, height: float, color: str, radius: float = 0) -> str:
    return f'<rect x="{x}" y="{-bottom - height}" width="{width}" height="{height}" rx="{radius}" fill="{color}"/>'


def _disc(x: float, height: float, radius: float, color: str, opacity: float = 1) -> str:
    return f'<circle cx="{x}" cy="{-height}" r="{radius}" fill="{color}" opacity="{opacity}"/>'


def _shape(path: str, color: str) -> str:
    return f'<path d="{path}" fill="{color}"/>'


def _stroke(path: str, color: str, width: float) -> str:
    ends = 'stroke-linecap="round" stroke-linejoin="round"'
    return f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{width}" {ends}/>'


def _placed(body: str, x: float, height: float = 0, size: float = 1, facing: int = 1) -> str:
    return f'<g transform="translate({x} {-height}) scale({size * facing} {size})">{body}</g>'


def _ridge(height: float, waves: dict[int, float], phase: float, color: str, step: int = 16) -> str:
    """Hills made of whole waves across the tile, so that its two ends meet."""

    def level(x: int) -> float:
        return height + sum(size * math.sin(n * (math.tau * x / TILE + phase)) for n, size in waves.items())

    return _shape(f"M0 0 {' '.join(f'L{x} {-level(x):.1f}' for x in range(0, TILE + 1, step))} V0z", color)


def _clouds(color: str, shade: str, seed: int) -> Layer:
    cloud = _rect(-80, 0, 170, 26, shade, 13) + _rect(-80, 6, 164, 24, color, 12)
    cloud += _disc(-34, 30, 22, color) + _disc(4, 38, 31, color) + _disc(42, 27, 19, color)
    dice = Random(seed)
    places = [
        (x + dice.uniform(-40, 40), dice.uniform(270, 365), dice.uniform(0.55, 1.1)) for x in range(160, 1500, 320)
    ]
    return Layer("".join(_placed(cloud, *place, dice.choice((-1, 1))) for place in places), 445, 3, 4, 265)


def _crane(color: str, load: str) -> str:
    frame = "M-34 0L-24 -150H24L34 0M-29 -70H29L-24 -150M-80 -150H170M0 -150V-205"
    stays = "M-78 -150L0 -205L160 -150M0 -205L80 -150M112 -150V-112M128 -150V-112"
    boxes = _rect(-84, 128, 34, 20, color, 2) + _rect(22, 128, 26, 20, color, 4) + _rect(96, 92, 48, 21, load, 2)
    return _stroke(frame, color, 8) + _stroke(stays, color, 2.5) + boxes


def _containers(dice: Random, x: int, columns: int, colors: tuple[str, ...], rib: str) -> str:
    body = ""
    for column in range(columns):
        for row in range(dice.choice((1, 1, 2))):
            left = x + 82 * column + 9 * row
            body += _rect(left, 33 * row, 80, 32, dice.choice(colors), 2)
            body += _stroke("".join(f"M{left + n} {-33 * row - 6}v-20" for n in range(10, 80, 10)), rib, 1.2)
    return body


def harbor() -> list[Layer]:
    dice = Random(3)
    far = _ridge(168, {1: 34, 3: 20, 7: 5}, 0.4, "#BBDCE6") + _ridge(122, {2: 26, 5: 10}, 2.0, "#A9D5D2")
    for x in range(180, 560, 24):
        base, wall = 92 + dice.uniform(0, 14), dice.uniform(12, 24)
        far += _rect(x, 90, 19, base - 90 + wall, dice.choice(("#F6F3E6", "#F3E6D2", "#E4EEF0")))
        far += _shape(f"M{x - 2} {-base - wall}l11.5 -9l11.5 9z", "#E4B6A4") + _rect(x + 7, base + 4, 5, 6, "#B5CFD9")
    tower = _shape("M-13 0L-8 -84H8L13 0z", "#FBF8EF") + _shape(
        "M-12 -18l1 -16h22l1 16zM-10 -52l1 -16h18l1 16z", "#E8A79B"
    )
    tower += (
        _rect(-12, 84, 24, 4, "#8FB0C4")
        + _rect(-6, 88, 12, 11, "#FFF0B3")
        + _shape("M-10 -99l10 -10l10 10z", "#E8A79B")
    )
    far += _placed(_shape("M-70 6Q-30 -22 0 -18T80 6z", "#9CC5C8") + _placed(tower, 0, 14), 1130, 96)
    far += _rect(0, 0, TILE, 92, "#94CFE0") + _rect(0, 0, TILE, 60, "#88C7DC") + _rect(0, 90, TILE, 2, "#DDF2F5")
    for _ in range(60):
        far += _rect(dice.uniform(0, TILE - 50), dice.uniform(6, 84), dice.uniform(12, 46), 2, "#C9EAF1", 1)

    ship = _shape("M-170 -36H150L190 -48L160 0H-155z", "#A3BDD3") + _rect(-155, 0, 315, 6, "#D7A9A4")
    ship += (
        _rect(-150, 36, 46, 46, "#F4F6F4", 3) + _rect(-138, 82, 16, 16, "#E3AE9F") + _rect(-145, 66, 36, 6, "#9DBBD0")
    )
    for x in range(-92, 130, 38):
        for row in range(dice.choice((1, 2, 2))):
            ship += _rect(x, 37 + 16 * row, 36, 15, dice.choice(("#E9C2A8", "#B7D6C1", "#C6C3E0", "#F0DFAE")), 1)
    boat = _shape("M-22 -9H24L15 0H-16z", "#7FA3BE") + _shape("M0 -12V-58L24 -12zM-4 -12V-46L-20 -12z", "#FDFBF4")
    middle = _placed(ship, 760, 56) + _placed(boat, 1240, 62, 0.8) + _placed(boat, 420, 70, 0.55, -1)
    for x, facing in ((130, 1), (1470, -1)):
        middle += _placed(_crane("#9FBDD1", "#E5C0AC") + _rect(-70, -8, 140, 10, "#8FB2C8", 2), x, 44, 1.1, facing)

    near = _rect(0, 0, TILE, 12, "#B4CAD6")
    for x, columns in ((60, 3), (640, 2), (1130, 3)):
        near += _containers(dice, x, columns, ("#E3C3B1", "#B6D2C4", "#C3C5DF", "#E6DBB4", "#AFCBE0"), "#F1F4F2")
    for x in (400, 470, 540, 900, 970, 1040, 1460, 1530):
        near += _rect(x - 5, 10, 10, 16, "#86A5BC", 2) + _rect(x - 8, 24, 16, 6, "#86A5BC", 3)
    near += _stroke("M400 -22q35 16 70 0q35 16 70 0M900 -22q35 16 70 0q35 16 70 0M1460 -22q35 16 70 0", "#86A5BC", 2)
    gull = _stroke("M-11 -2q6 -7 11 2q5 -9 11 -2", "#6F93AE", 2)
    gulls = "".join(
        _placed(gull, *place) for place in ((300, 280, 1), (334, 300, 0.8), (366, 274, 0.7), (1150, 320, 0.9))
    )
    return [
        Layer(far, 230),
        _clouds("#FFFFFF", "#DDEEF7", 1),
        Layer(middle, 280, 10),
        Layer(gulls, 335, 8, -14, 265),
        Layer(near, 70, 24),
    ]


def _butte(width: int, height: int, color: str, shade: str, band: str) -> str:
    half, foot = width / 2, height * 0.42
    outline = f"M{-half - 90} 0L{-half - 10} {-foot}L{-half} {14 - height}l12 -14H{half - 22}"
    outline += f"l8 12h12L{half + 10} {-foot}L{half + 95} 0z"
    side = f"M{half - 30} {-height}h8l8 12h12L{half + 10} {-foot}L{half + 95} 0H{half + 10}L{half - 26} {-foot}z"
    strata = "".join(
        f"M{6 - half} {-height * share}h{width * length}" for share, length in ((0.84, 0.6), (0.7, 0.4), (0.55, 0.66))
    )
    return _shape(outline, color) + _shape(side, shade) + _stroke(strata, band, 4)


def canyon() -> list[Layer]:
    dice = Random(5)
    far = "".join(
        _placed(_butte(width, height, "#EFC3AE", "#E6B5A6", "#F4D0BA"), x, 60)
        for x, width, height in ((230, 230, 170), (610, 70, 205), (960, 300, 140), (1380, 130, 190))
    )
    far += _ridge(84, {2: 10, 5: 6}, 1.0, "#EFC3AE")
    middle = _stroke("M420 -128H900", "#D49A7E", 7) + _stroke("M470 -20Q660 -215 850 -20", "#D49A7E", 6)
    middle += _stroke(
        "".join(f"M{660 + n} -128V{-117 + 97 * (n / 190) ** 2:.0f}" for n in range(-160, 161, 32)), "#D49A7E", 3
    )
    for x, width, height in ((330, 210, 150), (990, 190, 165), (1400, 60, 235)):
        middle += _placed(_butte(width, height, "#E8AC88", "#D9977C", "#F1C29E"), x)
    middle += _ridge(46, {3: 8, 4: 6}, 0.3, "#F0C79A")
    cactus = _stroke("M0 0V-72M0 -28H-14q-6 0 -6 -8V-52M0 -38H14q6 0 6 -8V-62", "#A9B583", 11)
    near = _ridge(18, {4: 6, 9: 3}, 2.2, "#E8B884")
    for x in (140, 470, 520, 1010, 1480):
        near += _placed(cactus, x, 10, dice.uniform(0.6, 1.15), dice.choice((-1, 1)))
    for x in (260, 330, 720, 1120, 1330):
        near += _placed(_shape("M-26 0l8 -18l18 -7l17 9l10 16z", "#D5A07C"), x, 6, dice.uniform(0.6, 1.3))
    tank = _stroke("M-26 0L-18 -80M26 0L18 -80M-24 -14L20 -56M24 -14L-20 -56", "#C4957A", 4) + _rect(
        -30, 80, 60, 46, "#D3A585", 4
    )
    near += _placed(
        tank + _shape("M-36 -126L0 -146L36 -126z", "#BE8A72") + _stroke("M-29 -94h58M-29 -112h58", "#BE8A72", 2), 850, 8
    )
    return [Layer(far, 270), _clouds("#FFF6E6", "#FBDDC2", 8), Layer(middle, 240, 10), Layer(near, 160, 24)]


def _skyline(dice: Random, low: int, high: int, color: str, lit: str) -> str:
    body, x = "", 0
    while x < TILE:
        width, height = min(dice.randrange(44, 92), TILE - x), dice.randrange(low, high)
        body += _rect(x, 0, width - 3, height, color)
        if dice.random() < 0.35:
            body += _rect(x + width / 4, height - 1, width / 2.5, 11, color) + _rect(
                x + width / 2.4, height, 2, 30, color
            )
        for across in range(9, width - 14, 13):
            body += "".join(
                _rect(x + across, up, 6, 8, lit) for up in range(60, height - 14, 17) if dice.random() < 0.3
            )
        x += width
    return body


def night() -> list[Layer]:
    dice = Random(7)
    stars = "".join(
        _disc(
            dice.uniform(4, TILE - 4), dice.uniform(220, 600), dice.uniform(0.7, 1.9), "#FFFFFF", dice.uniform(0.4, 1)
        )
        for _ in range(130)
    )
    far = _ridge(215, {2: 36, 5: 24, 13: 12}, 0.7, "#4F5597", 50) + _skyline(dice, 110, 210, "#5B62A5", "#8F93C9")
    far += _skyline(dice, 70, 150, "#6B73B5", "#F3DDA0")
    middle = "".join(_placed(_crane("#7F87C5", "#9496D0"), x, 20, 1.15, way) for x, way in ((380, 1), (1200, -1)))
    near = _rect(0, 0, TILE, 30, "#868ECA")
    for x in (80, 620, 1180):
        roof = f"M{x} 0V-56" + "l60 -24v24" * 4 + "V0z"
        near += _shape(roof, "#9198D2") + "".join(_rect(x + 16 + 60 * n, 24, 30, 18, "#CFCBD9", 2) for n in range(4))
    for x in (400, 520, 950, 1080, 1500):
        near += _disc(x, 92, 22, "#FFE9A8", 0.2) + _rect(x - 1.5, 0, 3, 90, "#9FA6DA") + _disc(x, 92, 6, "#FFF1C2")
    return [Layer(stars + far, 605), Layer(middle, 265, 10), Layer(near, 116, 24)]


def sun(color: str) -> str:
    return _disc(100, -100, 98, color, 0.16) + _disc(100, -100, 72, color, 0.28) + _disc(100, -100, 48, color)


def moon() -> str:
    craters = _disc(88, -88, 8, "#DDDDD0") + _disc(114, -108, 6, "#DDDDD0") + _disc(94, -118, 4, "#DDDDD0")
    return (
        _disc(100, -100, 80, "#C9D2FF", 0.07)
        + _disc(100, -100, 56, "#C9D2FF", 0.12)
        + _disc(100, -100, 36, "#F7F4E0")
        + craters
    )
