"""The cart: for play, the lab and the force diagram."""

import math

from pygame import Rect

from crewcart.core.forces import FreeBody
from crewcart.yard.parts import CART_HALF_LENGTH, CART_HEIGHT
from crewcart.yard.track import Track
from scenes.views.art import Point
from scenes.views.canvas import WorldCanvas, turned
from scenes.views.cart import pictures
from scenes.views.cart.badges import badge, text_sizes
from scenes.views.cart.pictures import CRATE_SIZE, WHEEL_RADIUS
from ui import shapes, theme
from ui.painter import Painter

HANDLE_HEIGHT = 0.82
_SHORTEST_HANDLE = 1.3
_AXLE = 0.62
_CENTER_OF_MASS = 0.8
_HANDLE = theme.rgb("#DCE3EA")


def _standing(track: Track, x: float) -> tuple[Point, float]:
    """With both wheels on the rail: the place between them, and the tilt in degrees."""
    left, right = track.height(x - _AXLE), track.height(x + _AXLE)
    return (x, (left + right) / 2), math.degrees(math.atan2(right - left, 2 * _AXLE))


def draw_handle(canvas: WorldCanvas, track: Track, x: float, side: int, reach: float = 0.0) -> None:
    """It slides out to `reach` meters from the center, so that everyone on that side has a hold."""
    foot, degrees = _standing(track, x)
    if reach <= _SHORTEST_HANDLE:
        canvas.stamp(pictures.HANDLE, foot, degrees, facing=side)
        return
    end = x + side * reach
    points = [turned((side * 0.94, 0.5), degrees, foot), turned((side * 1.08, HANDLE_HEIGHT), degrees, foot)]
    points.append((end, track.height(end) + HANDLE_HEIGHT))
    canvas.limb(points[0], points[1], points[2], (theme.INK, 0.12), (_HANDLE, 0.055))
    canvas.disc(theme.INK, points[2], 0.07)


def draw_cart(
    canvas: WorldCanvas,
    track: Track,
    x: float,
    label: str = "",
    *,
    second: bool = False,
    crates: int = 0,
    alpha: int = 255,
) -> Rect:
    """Returns the cargo's place on screen. The pointer under it marks the center, where position is measured."""
    foot, degrees = _standing(track, x)
    canvas.stamp(pictures.SECOND_CART if second else pictures.CART, foot, degrees, alpha=alpha)
    spin = -math.degrees(x / WHEEL_RADIUS) % 90 // 5 * 5
    for side in (-1, 1):
        canvas.stamp(pictures.WHEEL, turned((side * _AXLE, WHEEL_RADIUS), degrees, foot), spin, alpha=alpha)
    for index in range(crates):
        row, column = divmod(index, 3)
        across = (column - (min(3, crates - 3 * row) - 1) / 2) * (CRATE_SIZE - 0.08)
        canvas.stamp(
            pictures.CRATE, turned((across, CART_HEIGHT + row * CRATE_SIZE), degrees, foot), degrees, alpha=alpha
        )
    if alpha == 255:
        pointer = [turned(corner, degrees, foot) for corner in ((-0.12, 0.36), (0.12, 0.36), (0, 0.03))]
        shapes.polygon(canvas.surface, theme.INK, [canvas.pixel(*corner) for corner in pointer])
    if label:
        for ui in text_sizes(canvas.ui):
            if (image := badge(ui, label)).width <= canvas.px(2 * CART_HALF_LENGTH):
                break
        canvas.surface.blit(image, image.get_rect(center=canvas.pixel(*turned((0, 0.98), degrees, foot))))
    return canvas.rect(x - CART_HALF_LENGTH, foot[1], x + CART_HALF_LENGTH, foot[1] + CART_HEIGHT)


def draw_pale_cart(
    ui: Painter, body: FreeBody, center: tuple[float, float], scale: float, second: bool = False
) -> None:
    """The picture under a force diagram, with its center of mass at `center`."""
    canvas, degrees = WorldCanvas(ui, center, scale), math.degrees(body.angle)
    canvas.stamp(
        pictures.SECOND_CART if second else pictures.CART, turned((0, -_CENTER_OF_MASS), degrees), degrees, alpha=90
    )
    for side in (-1, 1):
        canvas.stamp(pictures.WHEEL, turned((side * _AXLE, WHEEL_RADIUS - _CENTER_OF_MASS), degrees), alpha=90)
    ends = [turned((side * 1.5, -_CENTER_OF_MASS), degrees) for side in (-1, 1)]
    canvas.line(ui.color(theme.LINE), ends[0], ends[1], 0.04)
