"""Every body as the bench sees it: its channels and its free body, on the world's axes.

A body in the solver lists the solver's own impulses. Off the bed a player is a cartoon, so the force of their legs,
and of their hands on what they carry, is worked out from the motion. The diagram's remark says so.
"""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from crewcart.core import forces as sources
from crewcart.core.channels import Channel
from crewcart.core.forces import Force, ForceKind, FreeBody, Source
from crewcart.core.translation import tr_later, tr_later_in
from crewcart.core.world import GRAVITY
from crewcart.sims.freight.cargo import CREW_MASS
from crewcart.sims.freight.course import Course
from crewcart.sims.freight.state import BARRIER, BEAM, BUMPER, CART, GROUND, SHELF, Player, PullKind, Rigid, State
from crewcart.yard.parts import CREW_HEIGHT

_FIXED = {
    GROUND: tr_later("Ground"),
    BUMPER: tr_later("Bumper"),
    BARRIER: tr_later("Barrier"),
    BEAM: tr_later("Beam"),
    SHELF: tr_later("Gallery"),
}
_PULLS: dict[PullKind, tuple[str, ForceKind]] = {
    "push": (tr_later("Player {seat}"), "player"),
    "applied": (tr_later("Applied force"), "applied"),
    "brake": (tr_later_in("force", "Brake"), "friction"),
    "rolling": (tr_later("Rolling resistance"), "resistance"),
    "rope": (tr_later("Rope"), "spring"),
    # Translators: the name of a force. To brace an item is to hold it steady on the cart.
    "brace": (tr_later("Player {seat} bracing"), "player"),
    # Translators: the name of a force, that of the player's hands.
    "hands": (tr_later("Player {seat} hands"), "player"),
    # Translators: the name of a force.
    "legs": (tr_later("Player {seat} jumping"), "player"),
}
# For the cart, and for any other body.
_QUANTITIES = {
    # Translators: {body} is a label such as Crate 2 or Player 1. Here and in its like, "{body}: position" will do.
    "x": (tr_later("Position"), tr_later("{body} position")),
    "v": (tr_later("Velocity"), tr_later("{body} velocity")),
    "a": (tr_later("Acceleration"), tr_later("{body} acceleration")),
    "net": (tr_later("Net force"), tr_later("{body} net force")),
    "y": (tr_later("Height"), tr_later("{body} height")),
    "vy": (tr_later("Upward velocity"), tr_later("{body} upward velocity")),
    "ay": (tr_later("Upward acceleration"), tr_later("{body} upward acceleration")),
    "net_y": (tr_later("Upward net force"), tr_later("{body} upward net force")),
    "angle": (tr_later("Angle"), tr_later("{body} angle")),
}
# Translators: the name of the force with which {body}, a label such as Cart or Crate 2, pushes. "Push: {body}" will do.
_PUSH = tr_later("{body} push")
# Translators: the name of the friction from {body}, a label such as Cart or Crate 2. "Friction: {body}" will do.
_FRICTION = tr_later("{body} friction")
_LOAD = Source("load", tr_later("The load"))
_CARTOON = tr_later("Walking is a cartoon, so this force is worked out from the motion.")
_SMALLEST = 1e-9  # N
NOISE = 0.05  # N: the solver is no surer of a force than this
_NOISE_PER_KG = 0.005  # for the lightest bodies


class Body(NamedTuple):
    """`key` is its free body's, and with an underscore it starts the keys of its channels (the cart's have none)."""

    key: str
    name: str
    mass: float
    size: float
    channels: tuple[str, ...]  # x, y, v, vy, a, ay, net_force, net_force_y, and for the rigid ones angle


@cache
def _filled(label: str, **values: object) -> str:
    """A marked label with its values, still in English."""
    return tr_later(label, **values) if "{" in label else label


def bodies_of(course: Course) -> list[Body]:
    """In the order of their numbers."""
    kinds = [cargo.name for cargo in course.cargo]
    found: list[tuple[str, str, float, float]] = [("cart", tr_later("Cart"), course.cart_mass, 2 * course.half_length)]
    for index, cargo in enumerate(course.cargo):
        name = cargo.label
        if kinds.count(cargo.name) > 1:
            # Translators: one of several of a kind, such as Crate 2.
            name = tr_later("{item} {number}", item=name, number=kinds[: index + 1].count(cargo.name))
        found.append((f"item_{index + 1}", name, cargo.mass, max(cargo.width, cargo.height)))
    found += [
        (f"player_{seat}", tr_later("Player {seat}", seat=seat), CREW_MASS, CREW_HEIGHT)
        for seat in range(1, course.crew + 1)
    ]
    ends = ("x", "y", "v", "vy", "a", "ay", "net_force", "net_force_y", "angle")
    return [
        Body(
            key,
            name,
            mass,
            size,
            tuple(f"{key}_{end}" if number else end for end in ends[: 8 + (number <= len(kinds))]),
        )
        for number, (key, name, mass, size) in enumerate(found)
    ]


def name_of(number: int, bodies: Sequence[Body]) -> str:
    return _FIXED[number] if number < 0 else bodies[number].name


def channels_of(body: Body) -> list[Channel]:
    x, y, v, vy, a, ay, net, net_y, *angle = body.channels

    def label(quantity: str) -> str:
        plain, named = _QUANTITIES[quantity]
        return plain if body.key == "cart" else _filled(named, body=body.name)

    return [
        Channel(x, label("x"), "m", signed=False),
        Channel(v, label("v"), "m/s"),
        Channel(a, label("a"), "m/s^2", rate_of=v, continuous=True),
        Channel(net, label("net"), "N", 1, mean=True, continuous=True),
        Channel(y, label("y"), "m", signed=False),
        Channel(vy, label("vy"), "m/s"),
        Channel(ay, label("ay"), "m/s^2", rate_of=vy, continuous=True),
        Channel(net_y, label("net_y"), "N", 1, mean=True, continuous=True),
        *(Channel(key, label("angle"), "deg", 1) for key in angle),
    ]


def net_forces(bodies: Sequence[Body], state: State) -> tuple[list[float], list[float]]:
    """The sums of the forces that `free_body` lists, for every body."""
    xs, ys = [0.0] * len(bodies), [-body.mass * GRAVITY for body in bodies]
    for a, b, x, y, _, _, _, _ in state.contacts:
        if a >= 0:
            xs[a] += x
            ys[a] += y
        if b >= 0:
            xs[b] -= x
            ys[b] -= y
    for number, _, x, y, _ in state.pulls:
        xs[number] += x
        ys[number] += y
    solved = state.solved
    movers: list[Rigid | Player] = [state.cart, *state.items, *state.players]
    for number, mover in enumerate(movers):
        if number not in solved:
            ax, ay = mover.acceleration
            xs[number], ys[number] = bodies[number].mass * ax, bodies[number].mass * ay
    for player in state.players:
        if player.item is not None and player.item + 1 not in solved and (number := state.body_of(player)) in solved:
            xs[number] -= xs[player.item + 1]
            ys[number] -= ys[player.item + 1] + bodies[player.item + 1].mass * GRAVITY
    return xs, ys


def force_values(bodies: Sequence[Body], state: State) -> dict[str, float]:
    values = {}
    for body, x, y in zip(bodies, *net_forces(bodies, state), strict=True):
        values[body.channels[6]], values[body.channels[7]] = x, y
    return values


def motion_values(bodies: Sequence[Body], state: State) -> dict[str, float]:
    values: dict[str, float] = {}
    xs, ys = net_forces(bodies, state)
    for number, each in enumerate((state.cart, *state.items)):
        row = (each.x, each.y, each.vx, each.vy, *each.acceleration, xs[number], ys[number], math.degrees(each.angle))
        values.update(zip(bodies[number].channels, row, strict=True))
    for number, player in enumerate(state.players, len(state.items) + 1):
        motion = (player.x, player.y + CREW_HEIGHT / 2, *player.velocity, *player.acceleration, xs[number], ys[number])
        values.update(zip(bodies[number].channels, motion, strict=True))
    return values


def free_body(number: int, bodies: Sequence[Body], state: State) -> FreeBody:
    body, items = bodies[number], len(state.items)
    player = state.players[number - items - 1] if number > items else None
    mover = player or (state.cart, *state.items)[number]
    center = (mover.x, mover.y + (CREW_HEIGHT / 2 if player else 0.0))
    forces = [Force(tr_later("Weight"), "weight", y=-body.mass * GRAVITY), *_contacts(number, center, bodies, state)]
    given = forces[:1]
    for pulled, kind, x, y, seat in state.pulls:
        if pulled == number:
            label, style = _PULLS[kind]
            label = tr_later("Load in hand") if player else _filled(label, seat=seat)
            source = _LOAD if player else _puller(number, kind, bodies)
            forces.append(Force(label, style, x, y, seat=seat, source=source))
            given += forces[-1:] if kind in ("push", "applied") else []
    if player and player.item is not None and player.item + 1 not in state.solved:
        (ax, ay), load = state.items[player.item].acceleration, bodies[player.item + 1]
        x, y, source = -load.mass * ax, -load.mass * (ay + GRAVITY), _source(player.item + 1, bodies, state)
        forces.append(Force(load.name, "contact", x, y, (0, CREW_HEIGHT / 2), source=source))
    remark = ""
    if number not in state.solved:
        ax, ay = mover.acceleration
        x, y = body.mass * ax - sum(f.x for f in forces), body.mass * ay - sum(f.y for f in forces)
        item = state.items[number - 1] if 0 < number <= items else None
        if player:
            rest, remark = (
                Force(tr_later("Legs and ground"), "contact", x, y, (0, -CREW_HEIGHT / 2), source=sources.GROUND),
                _CARTOON,
            )
        elif item and item.place == "carried":
            rest, remark = (
                Force(_filled(_PULLS["hands"][0], seat=item.holder), "player", x, y, seat=item.holder),
                _CARTOON,
            )
        else:
            rest = Force(tr_later_in("force", "Support"), "normal", x, y)
        forces += [rest] if math.hypot(x, y) > _SMALLEST else []
    graphed = body.channels[2], body.channels[6]
    return FreeBody(
        body.name,
        body.mass,
        _without_noise(forces, given, min(NOISE, _NOISE_PER_KG * body.mass)),
        size=body.size,
        remark=remark,
        key=body.key,
        graphed=graphed,
        channels=body.channels,
        velocity=player.velocity if player else (mover.vx, mover.vy),
    )


def _without_noise(forces: list[Force], given: list[Force], noise: float) -> tuple[Force, ...]:
    """On each axis, what the solver cannot tell from zero joins the largest force that it has worked out.

    So the sum stays as it is, unless that too is noise: then it is made zero. What is `given` keeps its size.
    """
    solved = [index for index, force in enumerate(forces) if force not in given]
    axes = [force.x for force in forces], [force.y for force in forces]
    for parts in axes if solved else ():
        total, largest = math.fsum(parts), max((abs(parts[index]), index) for index in solved)[1]
        for index, force in enumerate(forces):
            is_askew = abs(parts[index]) < max(abs(force.x), abs(force.y))
            if abs(parts[index]) < noise and (index in solved or is_askew):
                parts[index] = 0.0
        if parts[largest] or abs(total - math.fsum(parts)) >= noise:
            parts[largest] += (total if abs(total) >= noise else 0.0) - math.fsum(parts)
    cleaned = (force._replace(x=x, y=y) for force, x, y in zip(forces, *axes, strict=True))
    return tuple(force for force in cleaned if force.x or force.y or force in given)


def _puller(pulled: int, kind: str, bodies: Sequence[Body]) -> Source | None:
    if kind == "rope":
        return Source("rope", tr_later("The rope"), _LOAD.id if pulled == CART else bodies[CART].key)
    return sources.GROUND if kind == "rolling" else None


def _source(number: int, bodies: Sequence[Body], state: State) -> Source:
    if number < 0:
        fixed = {BUMPER: "bumper", BARRIER: "barrier", BEAM: "beam"}
        return Source(fixed[number], _FIXED[number]) if number in fixed else sources.GROUND
    if number > len(state.items):
        return sources.player_source(number - len(state.items))
    return Source(bodies[number].key, bodies[number].name, "" if number == CART else _LOAD.id)


def _contacts(number: int, center: tuple[float, float], bodies: Sequence[Body], state: State) -> list[Force]:
    """Each contact is a push along its normal and friction across it. On the cart, the whole load's are added up."""
    sums: dict[tuple[str, ForceKind, Source], list[float]] = {}
    for a, b, fx, fy, nx, ny, x, y in state.contacts:
        if number not in (a, b):
            continue
        other, sign = (b, 1) if a == number else (a, -1)
        name = name_of(other, bodies)
        source = _source(other, bodies, state)
        if number == CART:
            source = _LOAD if source.part_of == _LOAD.id else source
            if other == GROUND:
                name = tr_later("Track")
            elif 0 < other <= len(state.items):
                name = tr_later_in("cargo", "Load")
        normal, sideways = sign * (fx * nx + fy * ny), sign * (fx * ny - fy * nx)
        parts: tuple[tuple[str, ForceKind, float, float], ...] = (
            (_filled(_PUSH, body=name), "normal" if abs(ny) > abs(nx) else "contact", normal * nx, normal * ny),
            (_filled(_FRICTION, body=name), "friction", sideways * ny, -sideways * nx),
        )
        for label, kind, part_x, part_y in parts:
            if (size := math.hypot(part_x, part_y)) > _SMALLEST:
                row = (part_x, part_y, size * (x - center[0]), size * (y - center[1]), size)
                key = label, kind, source
                sums[key] = [sum(pair) for pair in zip(sums.get(key, [0.0] * 5), row, strict=True)]
    return [
        Force(label, kind, x, y, (mx / size, my / size), source=source)
        for (label, kind, source), (x, y, mx, my, size) in sums.items()
    ]
