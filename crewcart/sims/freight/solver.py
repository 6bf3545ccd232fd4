"""The rigid bodies: the cart, every loose item and every rider. pymunk moves them, and its impulses are the contacts.

The space is derived from the state, and follows it: a body is there only while its place calls for one.
Weight is the space's gravity. A rider or an animal walks by moving its soles, so that friction does the rest.
"""

import math
from itertools import pairwise
from typing import Literal

import pymunk
from pymunk import batch

from crewcart.core.world import GRAVITY, TICK, TICK_RATE
from crewcart.sims.freight.cargo import CREW_MASS, DECK, HOOK_HEIGHT, ROPE, SHOE_MU, WHEEL_RADIUS, Cargo
from crewcart.sims.freight.course import BEAM_HALF_WIDTH, BEAM_HEIGHT, GATE_HEIGHT, UPSTAIRS, Course
from crewcart.sims.freight.machines import is_shut
from crewcart.sims.freight.state import BARRIER, BEAM, BUMPER, CART, GROUND, SHELF, Contact, Pull, Rigid, State

ITERATIONS = 30
SLOP = 0.002
BUMPER_BOUNCE = 0.1  # so that a cart which rams the dock stays there, beside what it has spilled
_CART_MOMENT = 400.0  # kg·m²
_FOOT = 0.25  # the radius of the disc that a rider stands on
_CRUST = 0.25  # the ground is thick, so that nothing falls through it
_BUMPER_HEIGHT = 3.0  # only the bed meets it, and must never hop over
_REHEARSALS = 4
_RAILS, _EARTH, _WHEEL, _BED, _LOAD, _FALLEN, _RIDER, _BUMPER, _WALL, _BEAM, _SHELF, _CHUTED, _PILED = (
    1 << bit for bit in range(13)
)
_MEETS = {
    _RAILS: _WHEEL,
    _WHEEL: _RAILS,
    _EARTH: _LOAD | _FALLEN,
    _BED: _LOAD | _RIDER | _BUMPER | _WALL,
    _LOAD: _EARTH | _BED | _WALL | _BEAM,
    _PILED: _PILED,
    _FALLEN: _EARTH | _WALL,  # beside the rails, out of the cart's way
    _RIDER: _BED | _WALL,
    _BUMPER: _BED,
    _WALL: _BED | _LOAD | _FALLEN | _RIDER,
    _BEAM: _LOAD,
    _SHELF: _CHUTED,
    _CHUTED: _SHELF,
}
_BODY, _ARBITER = batch.BodyFields, batch.ArbiterFields
_BODY_FIELDS = _BODY.BODY_ID | _BODY.POSITION | _BODY.ANGLE | _BODY.VELOCITY | _BODY.ANGULAR_VELOCITY
_ARBITER_FIELDS = _ARBITER.BODY_A_ID | _ARBITER.BODY_B_ID | _ARBITER.CONTACT_COUNT | _ARBITER.TOTAL_IMPULSE
_ARBITER_FIELDS |= _ARBITER.NORMAL | _ARBITER.POINT_A_1 | _ARBITER.POINT_A_2
Mode = Literal["loose", "hung", "fallen", "chuted"]


def _dressed(shape: pymunk.Shape, category: int, friction: float = 0.0, bounce: float = 0.0) -> pymunk.Shape:
    """pymunk multiplies two shapes' friction, so the bed and the ground have 1."""
    shape.filter = pymunk.ShapeFilter(categories=category, mask=_MEETS[category])
    shape.friction, shape.elasticity = friction, bounce
    return shape


def _box(body: pymunk.Body, left: float, bottom: float, right: float, top: float) -> pymunk.Poly:
    return pymunk.Poly(body, [(left, bottom), (right, bottom), (right, top), (left, top)])


def _outline(body: pymunk.Body, cargo: Cargo) -> pymunk.Shape:
    if cargo.round:
        return pymunk.Circle(body, cargo.width / 2)
    return pymunk.Poly.create_box(body, (cargo.width, cargo.height))


class Solver:
    def __init__(self, course: Course, state: State, *, iterations: int = ITERATIONS, level: bool = False) -> None:
        """A `level` cart cannot pitch, whatever it carries."""
        self.course, self.state = course, state
        self.space = space = pymunk.Space()
        space.gravity, space.iterations, space.collision_slop = (0, -GRAVITY), iterations, SLOP
        # A contact that is remembered over a gap reports its old impulse too, although that is not applied.
        space.collision_persistence = 1
        self._numbers: dict[int, int] = {}  # by pymunk's id, which is an address: nothing may depend on its order
        self._bodies: dict[int, pymunk.Body] = {}
        self._shapes: dict[int, pymunk.Shape] = {}
        self._twins: dict[int, pymunk.Shape] = {}  # with which items meet each other
        self._ropes: dict[int, pymunk.SlideJoint] = {}
        self._modes: list[Mode | None] = [None] * len(state.items)
        self._burdens: list[float | None] = [None] * len(state.players)
        self._shut: dict[int, pymunk.Shape] = {}
        self._buffer = batch.Buffer()
        self._walkers = [index for index, cargo in enumerate(course.cargo) if cargo.walks]
        self._add_scenery()
        self._add_cart(math.inf if level else _CART_MOMENT)
        self._fresh = True

    def _fixed(self, number: int) -> pymunk.Body:
        body = pymunk.Body(body_type=pymunk.Body.STATIC)
        self.space.add(body)
        self._numbers[body.id] = number
        return body

    def _add_scenery(self) -> None:
        course, space, height = self.course, self.space, self.course.track.height
        ground, bumpers, beams, shelves = map(self._fixed, (GROUND, BUMPER, BEAM, SHELF))
        self._barriers = self._fixed(BARRIER)
        left, right = course.extent
        inner = [edge for edge in course.track.edges if left < edge < right]
        corners = [(x, height(x) - _CRUST) for x in (left - 2, left - 1, *inner, right + 1, right + 2)]
        for number, (start, end) in enumerate(pairwise(corners[1:-1])):
            for category, friction in ((_RAILS, 0.0), (_EARTH, 1.0)):
                segment = pymunk.Segment(ground, start, end, _CRUST)
                segment.set_neighbors(corners[number], corners[number + 3])
                space.add(_dressed(segment, category, friction))
        for face, limit, out in zip(course.bumpers, course.extent, (-1, 1), strict=True):
            y = height(face)
            space.add(_dressed(_box(bumpers, face, y, face + out, y + _BUMPER_HEIGHT), _BUMPER, bounce=BUMPER_BOUNCE))
            space.add(_dressed(_box(ground, limit, y - 1, limit + out, y + 50), _WALL))
        for x, y in course.beams:
            space.add(_dressed(_box(beams, x - BEAM_HALF_WIDTH, y, x + BEAM_HALF_WIDTH, y + BEAM_HEIGHT), _BEAM, 0.5))
        for machine in course.machines:
            if machine.kind == "chutes":
                top = machine.y + UPSTAIRS
                space.add(_dressed(_box(shelves, machine.x - 6, top - 0.5, machine.x + 6, top), _SHELF, 1.0))

    def _add_body(self, number: int, mass: float, moment: float, pose: Rigid) -> pymunk.Body:
        body = self._bodies[number] = pymunk.Body(mass, moment)
        body.position, body.angle = (pose.x, pose.y), pose.angle
        body.velocity, body.angular_velocity = (pose.vx, pose.vy), pose.spin
        self._numbers[body.id] = number
        self.space.add(body)
        return body

    def _add_cart(self, moment: float) -> None:
        half = self.course.half_length
        body = self._add_body(CART, self.course.cart_mass, moment, self.state.cart)
        self.space.add(_dressed(_box(body, -half, 0.0, half, DECK), _BED, 1.0, 1.0))
        for axle in (0.4 - half, half - 0.4):  # wheels without mass are skids without friction
            self.space.add(_dressed(pymunk.Circle(body, WHEEL_RADIUS, (axle, 0)), _WHEEL))

    def _remove(self, number: int) -> None:
        if number in self._ropes:
            self.space.remove(self._ropes.pop(number))
        for shapes in (self._shapes, self._twins):
            if number in shapes:
                self.space.remove(shapes.pop(number))
        if number in self._bodies:
            body = self._bodies.pop(number)
            self.space.remove(body)
            del self._numbers[body.id]

    def _add_item(self, index: int, mode: Mode) -> None:
        item, cargo, number = self.state.items[index], self.course.cargo[index], index + 1
        if cargo.round:
            moment = pymunk.moment_for_circle(cargo.mass, 0, cargo.width / 2)
        else:
            moment = pymunk.moment_for_box(cargo.mass, (cargo.width, cargo.height))
        body = self._add_body(number, cargo.mass, moment, item)
        if mode == "hung":
            hook = (item.hook or 0.0, DECK + HOOK_HEIGHT)
            self._ropes[number] = pymunk.SlideJoint(self._bodies[CART], body, hook, (0, 0), 0, ROPE)
            self.space.add(self._ropes[number])
            return
        category = {"loose": _LOAD, "fallen": _FALLEN, "chuted": _CHUTED}[mode]
        self._shapes[number] = _dressed(_outline(body, cargo), category, cargo.mu)
        self.space.add(self._shapes[number])
        if mode == "loose":  # with one shape, a crate on a crate would have μ²
            self._twins[number] = _dressed(_outline(body, cargo), _PILED, math.sqrt(cargo.mu))
            self.space.add(self._twins[number])

    def _follow_state(self) -> None:
        state, course = self.state, self.course
        for index, item in enumerate(state.items):
            place = item.place
            mode: Mode | None = None
            if place == "aboard":
                mode = "loose" if item.hook is None else "hung"
            elif place == "flying":
                mode = "fallen" if course.cargo[index].hangs else "loose" if item.holder else "chuted"
            elif place == "down":
                mode = "fallen"
            if mode != self._modes[index]:
                self._modes[index] = mode
                self._remove(index + 1)
                if mode:
                    self._add_item(index, mode)
        for index in self._walkers:
            if index + 1 in self._shapes:
                self._shapes[index + 1].surface_velocity = (-state.items[index].pace, 0)
        for index, player in enumerate(state.players):
            burden, number = None, state.body_of(player)
            if player.footing == "cart":
                burden = 0.0 if player.item is None else course.cargo[player.item].mass
            if burden != self._burdens[index]:
                self._burdens[index] = burden
                self._remove(number)
                if burden is not None:
                    pose = Rigid(player.x, player.y + _FOOT, 0.0, *player.velocity)
                    body = self._add_body(number, CREW_MASS + burden, math.inf, pose)
                    self._shapes[number] = _dressed(pymunk.Circle(body, _FOOT), _RIDER, SHOE_MU)
                    self.space.add(self._shapes[number])
            if burden is not None:
                self._shapes[number].surface_velocity = (-player.pace, 0)
        for index, machine in enumerate(course.machines):
            if is_shut(machine, state.machines[index]) != (index in self._shut):
                if index in self._shut:
                    self.space.remove(self._shut.pop(index))
                else:
                    wall = _box(self._barriers, machine.x, machine.y - 1, machine.x + 0.5, machine.y + GATE_HEIGHT)
                    self._shut[index] = _dressed(wall, _WALL, bounce=BUMPER_BOUNCE)
                    self.space.add(wall)

    def _pull(self) -> None:
        totals: dict[int, tuple[float, float]] = {}
        for number, _, x, y, _ in self.state.pulls:
            before = totals.get(number, (0.0, 0.0))
            totals[number] = before[0] + x, before[1] + y
        for number, force in totals.items():
            if number in self._bodies:
                self._bodies[number].force = force

    def _rehearse(self) -> None:
        """A new space has no impulses to start from, so its first answers are poor. Solve this tick a few times."""
        poses = [(b, b.position, b.angle, b.velocity, b.angular_velocity) for b in self._bodies.values()]
        for _ in range(_REHEARSALS):
            self._pull()
            self.space.step(TICK)
            for body, position, angle, velocity, spin in poses:
                pymunk.Body.update_position(body, 0.0)  # drops the push that parts overlapping shapes
                body.position, body.angle, body.velocity, body.angular_velocity = position, angle, velocity, spin

    def step(self) -> None:
        """One tick under `state.pulls`, with the result written into the state."""
        self._follow_state()
        if self._fresh:
            self._fresh = False
            self._rehearse()
        self._pull()
        self.space.step(TICK)
        self._read_bodies()
        self._read_contacts()
        for number in sorted(self._ropes):
            self._read_rope(number)

    def _read_bodies(self) -> None:
        state, buffer = self.state, self._buffer
        buffer.clear()
        batch.get_space_bodies(self.space, _BODY_FIELDS, buffer)
        values, items = memoryview(buffer.float_buf()).cast("d").tolist(), state.items
        state.solved = sorted(self._bodies)
        for row, identity in enumerate(memoryview(buffer.int_buf()).cast("P")):
            if (number := self._numbers[identity]) < 0:
                continue
            if number <= len(items):
                body = items[number - 1] if number else state.cart
                body.angle, body.x, body.y, body.vx, body.vy, body.spin = values[6 * row : 6 * row + 6]
            else:
                player = state.players[number - len(items) - 1]
                _, player.x, y, player.carried, player.vy, _ = values[6 * row : 6 * row + 6]
                player.y, player.vx = y - _FOOT, 0.0

    def _read_contacts(self) -> None:
        buffer, numbers = self._buffer, self._numbers
        buffer.clear()
        batch.get_space_arbiters(self.space, _ARBITER_FIELDS, buffer)
        whole = memoryview(buffer.int_buf()).cast("P").tolist()
        values = memoryview(buffer.float_buf()).cast("d").tolist()
        contacts: list[Contact] = []
        for a, b, points, jx, jy, nx, ny, x, y, x2, y2 in zip(*[iter(whole)] * 3, *[iter(values)] * 8, strict=True):
            if points and (jx or jy):
                if points == 2:
                    x, y = (x + x2) / 2, (y + y2) / 2
                contacts.append((numbers[a], numbers[b], jx * TICK_RATE, jy * TICK_RATE, nx, ny, x, y))
        contacts.sort()
        self.state.contacts = contacts

    def _read_rope(self, number: int) -> None:
        """A rope only pulls, so the size of its impulse says it all."""
        state, item = self.state, self.state.items[number - 1]
        x, y = state.cart.to_world(item.hook or 0.0, HOOK_HEIGHT)
        scale = self._ropes[number].impulse * TICK_RATE / (math.hypot(x - item.x, y - item.y) or ROPE)
        fx, fy = (x - item.x) * scale, (y - item.y) * scale
        state.pulls += [Pull(number, "rope", fx, fy), Pull(CART, "rope", -fx, -fy)]
