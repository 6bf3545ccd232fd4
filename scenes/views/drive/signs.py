"""What is drawn over the course: the map, the start lights, name tags and tire force arrows."""

import math
from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from crewcart.core.translation import tr_in
from crewcart.sims.drive.spec import Spec
from crewcart.sims.drive.state import Car
from crewcart.sims.drive.track import Point, Track
from scenes.views.drive.cars import Pose
from ui import shapes, theme
from ui.draw import fonts
from ui.painter import Painter
from ui.theme import Color
from ui.widgets.controls import Text
from ui.widgets.layout import Panel

_MAP_WIDTH = 150
_ARROW_METERS = 3.2  # for a force of a quarter of the weight


@lru_cache(maxsize=4)
def _map(track: Track, width: int) -> tuple[Surface, Point, float]:
    xs, ys = [station.x for station in track.stations], [station.y for station in track.stations]
    pad = width // 12
    scale = (width - 2 * pad) / (max(xs) - min(xs))
    image = Surface((width, round((max(ys) - min(ys)) * scale) + 2 * pad), pygame.SRCALPHA)
    shapes.rounded(image, theme.PAPER, image.get_rect(), pad)
    origin = (pad - min(xs) * scale, pad + max(ys) * scale)
    points = [(origin[0] + x * scale, origin[1] - y * scale) for x, y in zip(xs, ys, strict=True)]
    for index, point in enumerate(points):
        shapes.line(image, theme.EDGE, points[index - 1], point, width / 36, caps=True)
    shapes.line(image, theme.INK, (origin[0], origin[1] - pad / 2), (origin[0], origin[1] + pad / 2), width / 70)
    return image, origin, scale


def draw_map(ui: Painter, stage: Rect, track: Track, poses: Sequence[Pose], ghost: Pose | None) -> None:
    image, origin, scale = _map(track, ui.px(_MAP_WIDTH))
    if stage.height < 2.5 * image.height:
        return
    rect = ui.surface.blit(image, image.get_rect(topright=stage.topright))

    def pixel(pose: Pose) -> Point:
        return rect.x + origin[0] + pose.x * scale, rect.y + origin[1] - pose.y * scale

    if ghost is not None:
        shapes.circle(ui.surface, theme.MUTED, pixel(ghost), ui.px(5))
        shapes.circle(ui.surface, theme.WHITE, pixel(ghost), ui.px(3))
    for seat, pose in enumerate(poses, 1):
        shapes.seat_shape(ui.surface, theme.SEAT_COLORS[seat], seat, pixel(pose), ui.px(5))


def fitting_size(ui: Painter, text: str, size: float, room: float) -> float:
    """The largest size, up to `size`, at which the text in bold is no wider than `room`."""
    return size * min(1.0, max(1.0, room) / (ui.text_size(text, size, bold=True)[0] or 1))


def banner(ui: Painter, stage: Rect, text: str, size: float = theme.BODY) -> Rect:
    plate = Panel(Text(text, size, theme.WHITE, bold=True, align="center", fit=True), theme.INK, pad=(14, 6))
    box = Rect((0, 0), plate.size(ui, stage.width))
    box.midtop = stage.midtop
    plate.draw(ui, box)
    return box


def start_lights(ui: Painter, stage: Rect, count: int) -> Rect:
    """`count` is 3, 2, 1, and 0 for go."""
    box = Rect(0, 0, ui.px(200), ui.px(72))
    box.midtop = stage.midtop
    ui.panel(box, theme.INK, 36)
    for index in range(3):
        center = (box.centerx + (index - 1) * ui.px(62), box.centery)
        color = theme.rgb("#1FA971") if not count else theme.rgb("#D92D20") if index <= 3 - count else theme.NIGHT
        shapes.circle(ui.surface, color, center, ui.px(26))
        if index == (3 - count if count else 1):
            # Translators: on the green light that starts a race. Room is tight.
            word = str(count) if count else tr_in("start light", "Go")
            ui.text(
                word,
                center,
                fitting_size(ui, word, 24 / ui.style.text_scale, ui.px(48)),
                theme.WHITE,
                bold=True,
                anchor="center",
            )
    return box


@lru_cache(maxsize=16)
def tag(seat: int, height: int) -> Surface:
    image = Surface((round(height * 1.9), height), pygame.SRCALPHA)
    shapes.rounded(image, theme.WHITE, image.get_rect(), height)
    shapes.rounded(image, theme.SEAT_COLORS[seat], image.get_rect().inflate(-height // 8, -height // 8), height)
    shapes.seat_shape(image, theme.WHITE, seat, (height * 0.58, height / 2), height / 5)
    number = fonts.rendered(str(seat), round(height * 0.72), True, theme.WHITE, None)
    image.blit(number, number.get_rect(center=(height * 1.25, height / 2)))
    return image


def tire_arrows(ui: Painter, spec: Spec, car: Car, pose: Pose, origin: Point, scale: float) -> None:
    per_newton = _ARROW_METERS * scale / (spec.weight / 4)
    for wheel, corner in zip(car.wheels, spec.corners, strict=True):
        x, y = pose.at(*corner)
        start = (origin[0] + x * scale, origin[1] - y * scale)
        cos, sin = math.cos(pose.heading - wheel.angle) * per_newton, math.sin(pose.heading - wheel.angle) * per_newton
        end = (start[0] + wheel.fx * cos + wheel.fy * sin, start[1] - wheel.fx * sin + wheel.fy * cos)
        shapes.arrow(ui.surface, theme.GOLD, start, end, max(2, ui.px(3)))


def float_words(ui: Painter, stage: Rect, words: Sequence[tuple[str, Color, Point]], taken: list[Rect]) -> None:
    """Each above its point, or in the nearest line that is free of the others and of `taken`."""
    for text, color, (x, y) in words:
        box = Rect((0, 0), ui.text_size(text, theme.BODY, bold=True))
        box.midbottom = round(x), round(y)
        lines = (box.move(0, step * box.height).clamp(stage) for step in (0, -1, -2, -3, 1, 2, 3))
        if free := next((line for line in lines if line.collidelist(taken) < 0), None):
            taken.append(ui.text(text, free.topleft, theme.BODY, color, bold=True, halo=theme.PAPER))
