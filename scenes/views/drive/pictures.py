"""The still pictures: the menus' poster and portrait, and the pale car in the force diagram."""

import math
from functools import cache
from itertools import pairwise

from pygame import Rect, Surface

from crewcart.core.forces import FreeBody
from crewcart.core.settings import Settings
from crewcart.sims.drive.car import new_car
from crewcart.sims.drive.courses import STOP_BOX
from crewcart.sims.drive.readings import BODIES
from crewcart.sims.drive.settings import SETTINGS
from crewcart.sims.drive.simulation import Drive
from crewcart.sims.drive.spec import Spec
from crewcart.sims.drive.standard_tests import Skidpad
from crewcart.sims.drive.track import Point, Station
from scenes.views.drive.cars import Pose, cone_image, draw_car
from scenes.views.drive.ground import Mark, paint_marks
from scenes.views.drive.scenery import TARMAC, scenery_of
from ui import shapes, theme
from ui.painter import Painter

_POSTER_METERS, _TEST_POSTER_METERS = 46, 24
_PALE, _PALER = theme.mix(theme.EDGE, theme.WHITE, 0.45), theme.mix(theme.EDGE, theme.WHITE, 0.72)


def poster(ui: Painter, rect: Rect, sim: Drive) -> None:
    spec, track = sim.spec, sim.course.track
    if sim.layout.test == "skidpad":
        radius = Skidpad.RADIUS
        angles = [0.9 - back / radius for back in range(20)]
        trails = [[Pose(radius * math.sin(angle), radius * (1 - math.cos(angle)), angle) for angle in angles]]
    elif sim.layout.test == "step-steer":
        trails = [[Pose(120 - back, -0.02 * max(0, 14 - back) ** 2, -0.04 * max(0, 14 - back)) for back in range(24)]]
    elif sim.test:
        trails = [[Pose((42 if sim.layout.test == "braking" else 14) - back, 0, 0) for back in range(14)]]
    elif track is None:
        trails = [[Pose(STOP_BOX[0] - 6 - back, 0, -0.3 + 0.025 * back) for back in range(12)]]
    else:
        bend = next(index for index, station in enumerate(track.stations) if station.curvature) + 8
        slide = 0.6 if sim.course.name == "drift" else 0.22
        trails = [
            [_sliding(track.station(bend + ahead - back), left, slide) for back in range(8)]
            for ahead, left in ((2, 1.5), (0, -2.2), (-2, 2.6), (-4, -1.2))
        ]
    scale = rect.width / (_TEST_POSTER_METERS if sim.test else _POSTER_METERS)
    left = round(sum(trail[0].x for trail in trails) / len(trails) * scale - rect.width / 2)
    top = round(-sum(trail[0].y for trail in trails) / len(trails) * scale - rect.height * 0.42)
    image = Surface(rect.size)
    scenery_of(sim.course).paint(image, left, top, scale)

    def pixel(point: Point) -> Point:
        return point[0] * scale - left, -point[1] * scale - top

    for cone in sim.course.cones:
        picture = cone_image(max(3, round(0.9 * scale)), None)
        image.blit(picture, picture.get_rect(center=pixel(cone)))
    rubber = theme.mix(TARMAC, theme.INK, 0.35)
    for trail in trails:
        for corner in spec.corners[2:]:
            spots = [pose.at(*corner) for pose in trail]
            paint_marks(image, [Mark(*pair, rubber) for pair in pairwise(spots)], left, top, scale)
            for age, spot in enumerate(spots[:3]):
                shapes.circle(image, theme.PAPER, pixel(spot), (0.6 + 0.3 * age) * scale, alpha=120 - 35 * age)
    car = new_car(spec)
    car.wheels[0].angle = car.wheels[1].angle = 0.3
    for seat, trail in enumerate(trails, 1):
        draw_car(image, spec, car, seat, trail[0], pixel(trail[0][:2]), scale)
    ui.surface.blit(image, rect)


def _sliding(station: Station, left: float, slide: float) -> Pose:
    return Pose(*station.beside(left), station.heading + slide, roll=0.07)


@cache
def _standard_spec() -> Spec:
    """Kept, since fitting its tires for each of the lobby's seats would take a tenth of a frame."""
    return Spec(Settings(SETTINGS))


def portrait(ui: Painter, rect: Rect, seat: int) -> None:
    spec = _standard_spec()
    car = new_car(spec)
    car.wheels[0].angle = car.wheels[1].angle = -0.35
    draw_car(ui.surface, spec, car, seat, Pose(0, 0, 0.35), rect.center, min(rect.width / 5.4, rect.height / 3.9))


def pale_car(ui: Painter, sim: Drive, body: FreeBody, center: Point, scale: float) -> None:
    spec, surface = sim.spec, ui.surface
    seat, from_behind = BODIES[body.key]
    car = sim.state.entrants[seat - 1].car
    angle, height, radius = car.roll if from_behind else car.pitch, spec.cg_height, spec.wheel_radius
    cos, sin = math.cos(angle) * scale, math.sin(angle) * scale

    middle = 0.0 if from_behind else spec.middle

    def outline(color: theme.Color, points: list[Point]) -> None:
        points = [(x + middle, y) for x, y in points]
        shapes.polygon(
            surface, color, [(center[0] + x * cos + y * sin, center[1] + x * sin - y * cos) for x, y in points]
        )

    half, sill, roof = body.size / 2, min(-0.05, 0.22 - height), height + 0.3
    waist = (sill + roof) / 2
    ground = center[1] + (height + car.heave) * scale
    shapes.fill(surface, _PALE, Rect(center[0] - 1.2 * half * scale, ground, 2.4 * half * scale, 2))
    cabin = (-0.85, -0.65, 0.65, 0.85) if from_behind else (-0.7, -0.5, 0.15, 0.45)
    outline(_PALER, [(x * half, y) for x, y in zip(cabin, (waist, roof, roof, waist), strict=True)])
    outline(_PALER, [(-half, sill), (-half, waist), (half * 0.9, waist), (half, waist - 0.15), (half, sill)])
    for side in (-1, 1):
        x, y = middle + side * (spec.track if from_behind else spec.wheelbase) / 2, radius - height
        hub = (
            center[0] + x * cos + y * sin,
            min(ground - radius * scale, center[1] + x * sin - y * cos + 0.13 * scale),
        )
        if from_behind:
            tire = Rect(0, 0, 0.3 * scale, 2 * radius * scale)
            tire.center = round(hub[0]), round(hub[1])
            shapes.rounded(surface, _PALE, tire, round(0.08 * scale))
        else:
            shapes.circle(surface, _PALE, hub, radius * scale)
