"""The pymunk side: car bodies, cones and barriers in one world, built from plain data.

The world is built afresh at every keyframe, so a barrier or a cone joins it only once a car comes near.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import pymunk

from crewcart.core.world import GRAVITY, TICK, Load, World
from crewcart.sims.drive.car import place
from crewcart.sims.drive.courses import BARRIER_RADIUS, CONE_RADIUS, Course
from crewcart.sims.drive.spec import Spec
from crewcart.sims.drive.state import Car, Cone

_CELL = 6.0
_REACH = 6.5  # the largest car's half diagonal, a barrier's radius, and a tick's travel
_CONE_MASS = 4.0
_CONE_FRICTION = 0.8
_SCENERY_FRICTION = 0.6
_CORNER_RADIUS = 0.35
_SCENERY = pymunk.ShapeFilter(group=1)  # cones and barriers meet only cars
Cell = tuple[int, int]


@cache
def _nearby(course: Course) -> dict[Cell, list[int]]:
    """For each cell of the map, the things that a car in it could touch: barriers by index, then cones."""
    cells: dict[Cell, list[int]] = defaultdict(list)
    for index, (start, end) in enumerate([*course.barriers, *((cone, cone) for cone in course.cones)]):
        spans = [sorted(pair) for pair in zip(start, end, strict=True)]
        columns, rows = (range(int((low - _REACH) // _CELL), int((high + _REACH) // _CELL) + 1) for low, high in spans)
        for column in columns:
            for row in rows:
                cells[column, row].append(index)
    return dict(cells)


class Arena:
    def __init__(self, course: Course, spec: Spec, cars: Sequence[Car], cones: Sequence[Cone]) -> None:
        self._course, self._cones = course, cones
        self._nearby = _nearby(course)
        self._world = World()
        self._visited: set[Cell] = set()
        self._present: set[int] = set()
        self._cone_bodies: list[tuple[Cone, pymunk.Body]] = []
        self.bodies = [self._add_car(car, spec) for car in cars]
        for index, cone in enumerate(cones):
            if cone.hit:
                self._add(len(course.barriers) + index)

    def advance(self, cars: Sequence[Car]) -> list[Cone]:
        """Step the world, once the cars have been pushed. Returns the cones that have just been knocked over."""
        for car in cars:
            cell = (int(car.x // _CELL), int(car.y // _CELL))
            if cell in self._nearby and cell not in self._visited:
                self._visited.add(cell)
                for index in self._nearby[cell]:
                    self._add(index)
        sliding = [_ground_friction(cone, body) for cone, body in self._cone_bodies if cone.vx or cone.vy]
        self._world.advance(sliding)
        knocked = []
        for cone, body in self._cone_bodies:
            vx, vy = body.velocity
            if vx or vy or cone.vx or cone.vy:
                if math.hypot(vx, vy) < 1e-9:  # friction has stopped it, to within rounding
                    body.velocity = vx, vy = 0.0, 0.0
                cone.vx, cone.vy = vx, vy
                cone.x, cone.y = body.position
                if not cone.hit:
                    cone.hit = True
                    knocked.append(cone)
        return knocked

    def _add_car(self, car: Car, spec: Spec) -> pymunk.Body:
        body = self._world.add_body(spec.mass, spec.yaw_inertia)
        place(car, body)
        long, wide = spec.length / 2 - _CORNER_RADIUS, spec.width / 2 - _CORNER_RADIUS
        box = pymunk.BB(spec.middle - long, -wide, spec.middle + long, wide)
        self._add_shape(pymunk.Poly.create_box_bb(body, box, _CORNER_RADIUS), friction=0.4)
        return body

    def _add(self, index: int) -> None:
        if index in self._present:
            return
        self._present.add(index)
        barriers = self._course.barriers
        shape: pymunk.Shape
        if index < len(barriers):
            shape = pymunk.Segment(self._world.space.static_body, *barriers[index], BARRIER_RADIUS)
        else:
            cone = self._cones[index - len(barriers)]
            body = self._world.add_body(_CONE_MASS)
            body.position, body.velocity = (cone.x, cone.y), (cone.vx, cone.vy)
            self._cone_bodies.append((cone, body))
            shape = pymunk.Circle(body, CONE_RADIUS)
        shape.filter = _SCENERY
        self._add_shape(shape, friction=_SCENERY_FRICTION)

    def _add_shape(self, shape: pymunk.Shape, friction: float) -> None:
        shape.friction, shape.elasticity = friction, 0.5  # pymunk multiplies those of the two shapes
        self._world.space.add(shape)


def _ground_friction(cone: Cone, body: pymunk.Body) -> Load:
    drag = _CONE_MASS * min(1 / TICK, _CONE_FRICTION * GRAVITY / math.hypot(cone.vx, cone.vy))
    return Load(body, -drag * cone.vx, -drag * cone.vy)
