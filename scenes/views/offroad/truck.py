"""The truck's picture, in centimeters for a 2.7 m wheelbase, from the ground midway between the axles."""

from functools import cache
from math import cos, sin, tau

from crewcart.sims.offroad.truck import Truck
from scenes.views.art import EDGE, INK, THIN, Art, art
from scenes.views.canvas import WorldCanvas
from ui import theme

DRAWN_WHEELBASE = 2.7
WHEEL_RADIUS = 0.46
_BOLTS = 5  # a wheel looks the same after a fifth of a turn
_AXLE = DRAWN_WHEELBASE / 2
_RACK_HEIGHT = 2.14
_CRATES = ("#D9622B", "#3F8F9C", "#EDB466")
_CAB = "M-44 -128V-170q0 -7 7 -7H44q6 0 9 5L80 -128z"
_SHELL = (
    f'<rect x="-234" y="-168" width="34" height="84" rx="12" fill="#344558" {EDGE}/>'
    '<path d="M-231 -150h13M-231 -134h13M-231 -118h13M-231 -102h13" stroke="#6B7C90" stroke-width="4"/>'
    f'<path d="M-204 -58V-176q0 -14 14 -14H52q10 0 15 9L100 -128L196 -121q15 2 15 17V-58z" fill="#F6BB2E" {EDGE}/>'
    '<path d="M-202 -60V-84H209V-60z" fill="#DB9718"/><path d="M-202 -113H190" stroke="#FFF3CF" stroke-width="7"/>'
    f'<rect x="-209" y="-200" width="281" height="15" rx="7" fill="#FFFDF8" {EDGE}/>'
    f'<rect x="-186" y="-177" width="120" height="49" rx="8" fill="#BFE6F7" {THIN}/>'
    '<path d="M-166 -131l26 -43h18l-26 43zM-138 -131l26 -43h7l-26 43z" fill="#FFFFFF" opacity="0.6"/>'
    f'<path d="{_CAB}" fill="#BFE6F7"/><path d="M-55 -184V-70M70 -122V-100" stroke="#A96F0E" stroke-width="3"/>'
    f'<rect x="-42" y="-104" width="24" height="7" rx="3" fill="{INK}"/>'
    f'<rect x="197" y="-117" width="17" height="22" rx="6" fill="#FFFBE0" {THIN}/>'
    + "".join(
        f'<path transform="translate({x} 0)" d="M-70 -52L-50 -96q5 -11 17 -11H33q12 0 17 11L70 -52z" '
        f'fill="#51657B" {EDGE}/>'
        for x in (-135, 135)
    )
    + "".join(
        f'<rect x="{left}" y="-65" width="{width}" height="18" rx="7" fill="#C5CDD6" {EDGE}/>'
        for left, width in ((-222, 32), (-70, 140), (192, 38))
    )
    + f'<path d="M-180 -200v-9M-70 -200v-9M40 -200v-9M-192 -210H54" stroke="{INK}" stroke-width="7"/>'
)
_SMILE = f'<path d="M11 -139q5 4 10 0" fill="none" stroke="{INK}" stroke-width="2.5"/>'
_GASP = '<ellipse cx="16" cy="-138" rx="3.5" ry="4.5" fill="#5B1F24"/>'


def size_of(truck: Truck) -> float:
    return truck.wheelbase / DRAWN_WHEELBASE


def cg_place(truck: Truck) -> tuple[float, float]:
    """In meters from the ground midway between the axles."""
    return truck.wheelbase / 2 - truck.cg_to_front, truck.cg_height


def paint_truck(
    ground: WorldCanvas,
    truck: Truck,
    turns: tuple[float, float] = (0, 0),
    *,
    braking: bool = False,
    alarmed: bool = False,
    seat: int = 1,
) -> None:
    """`turns` are the front and rear wheels' angles. Driven wheels have green hubs."""
    size = size_of(truck)
    canvas = ground.moved(0, 0, zoom=size)
    # The roof load shows where the weight is: it slides with the center of gravity, and piles up as that rises.
    layers = min(max(round((truck.cg_height / size - 0.45) / 0.33), 0), 7)
    canvas.stamp(_body(seat))
    if layers:
        canvas.moved(min(max(cg_place(truck)[0] / size - 0.6, -1.4), 0.1), _RACK_HEIGHT).stamp(_cargo(layers), step=1)
    if alarmed:
        canvas.stamp(_MOUTH, step=5)
    if braking:
        canvas.stamp(_BRAKE_LIGHT)
    for x, turn, undriven in ((_AXLE, turns[0], "rwd"), (-_AXLE, turns[1], "fwd")):
        hub = canvas.moved(x, WHEEL_RADIUS, (canvas.angle - turn) % (tau / _BOLTS) - canvas.angle)
        hub.stamp(_WHEELS[truck.drive != undriven], step=3)


def _around(share: float, radius: float) -> tuple[float, float]:
    return radius * cos(tau * share), radius * sin(tau * share)


def _wheel(hub: str, bolts: str) -> Art:
    lugs = ((0, 42), (0.1, 47), (0.62, 47), (0.72, 42))
    tread = "L".join("{:.1f} {:.1f}".format(*_around((lug + part) / 15, r)) for lug in range(15) for part, r in lugs)
    holes = "".join('<circle cx="{:.1f}" cy="{:.1f}" r="3.6"/>'.format(*_around(i / _BOLTS, 13)) for i in range(_BOLTS))
    tire = f'<path d="M{tread}z" fill="{INK}"/><circle r="35" fill="none" stroke="#41536A" stroke-width="3"/>'
    rim = f'<circle r="27" fill="#EEF2F6"/><circle r="21" fill="{hub}"/><circle r="5" fill="{INK}"/>'
    well = '<circle r="51" fill="#26364A"/>'
    return art(-53, -53, 53, 53, f'{well}{tire}{rim}<g fill="{bolts}">{holes}</g>')


_WHEELS = {True: _wheel(theme.hex_code(theme.GREEN), "#FFFDF8"), False: _wheel("#C5CDD6", "#51657B")}
_MOUTH = art(6, -146, 26, -130, f'<rect x="9" y="-142" width="14" height="7" fill="#F6CDA6"/>{_GASP}')
_BRAKE_LIGHT = art(
    -232, -136, -180, -84,
    '<circle cx="-206" cy="-110" r="24" fill="#FF4A3D" opacity="0.4"/>'
    f'<rect x="-210" y="-124" width="15" height="28" rx="4" fill="#FF5A4A" {THIN}/>',
)  # fmt: skip


@cache
def _body(seat: int) -> Art:
    suit = theme.hex_code(theme.SEAT_COLORS[seat])
    driver = (
        f'<path d="M62 -129L52 -146" stroke="{INK}" stroke-width="5"/>'
        f'<rect x="-9" y="-165" width="38" height="35" rx="15" fill="#F6CDA6" {THIN}/>'
        f'<path d="M-8 -157q-4 11 1 17l6 -6v-11z" fill="#9A4E1E"/>{_SMILE}'
        f'<g fill="{INK}"><ellipse cx="11" cy="-148" rx="2.2" ry="3.2"/><ellipse cx="21" cy="-148" rx="2.2" ry="3.2"/>'
        f'</g><path d="M-11 -156q0 -18 20 -18t20 14l10 4z" fill="{suit}" {THIN}/><path d="{_CAB}" fill="none" {THIN}/>'
        f'<path d="M-22 -132q14 16 36 8" fill="none" stroke="{INK}" stroke-width="15"/>'
        f'<path d="M-22 -132q14 16 36 8" fill="none" stroke="{suit}" stroke-width="9"/>'
        f'<circle cx="19" cy="-124" r="6.5" fill="#FFFDF8" {THIN}/>'
    )
    lamp = f'<rect x="-210" y="-124" width="13" height="28" rx="4" fill="#B3261E" {THIN}/>'
    return art(-238, -216, 234, -43, _SHELL + lamp + driver)


@cache
def _cargo(layers: int) -> Art:
    """A picture of its own, since turning one takes time by its area, and the air beside the pile would count."""
    crates = "".join(
        f'<g transform="translate(0 {-36 * layer})">'
        f'<rect x="{-half}" y="-36" width="{2 * half}" height="36" rx="7" fill="{_CRATES[layer % 3]}" {EDGE}/>'
        f'<path d="M{9 - half} -28H{half - 9}" stroke="#FFFFFF" stroke-width="4" opacity="0.35"/>'
        f'<path d="M-26 -35V-1M26 -35V-1" stroke="{INK}" stroke-width="5"/></g>'
        for layer in range(layers)
        for half in [52 - 4 * (layer % 3)]
    )
    return art(-57, -5 - 36 * layers, 57, 5, crates)


def paint_cg(ground: WorldCanvas, truck: Truck, radius: float) -> None:
    """The usual quartered disc, `radius` pixels large."""
    WorldCanvas(ground.ui, ground.at(*cg_place(truck)), radius * 10, ground.angle).stamp(_CG, step=5)


_CG = art(
    -13, -13, 13, 13, f'<circle r="12" fill="{INK}"/><path d="M0 -9A9 9 0 0 1 9 0H-9A9 9 0 0 0 0 9z" fill="#FFFFFF"/>'
)
