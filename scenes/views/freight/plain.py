"""A route in boxes and discs."""

from pygame import Rect, Surface

from crewcart.sims.freight.cargo import DECK, HOOK_HEIGHT, WHEEL_RADIUS
from crewcart.sims.freight.course import BEAM_HALF_WIDTH, DOCK_HALF_WIDTH, GATE_HEIGHT, Course
from crewcart.sims.freight.state import State
from crewcart.yard.parts import CREW_HALF_WIDTH, CREW_HEIGHT
from scenes.views.canvas import WorldCanvas
from ui import theme

_SPAN = 36.0  # meters across the stage
_WOOD, _STEEL, _SOIL, _ICE = map(theme.rgb, ("#C8955A", "#8894A3", "#B9A98C", "#BFE6F7"))


def draw_route(surface: Surface, stage: Rect, course: Course, state: State) -> None:
    cart, height, scale = state.cart, course.track.height, stage.width / _SPAN
    canvas = WorldCanvas.on(
        surface, (stage.centerx - cart.x * scale, stage.bottom + (height(cart.x) - 2) * scale), scale
    )
    surface.fill(theme.PAPER)
    left, right = cart.x - _SPAN, cart.x + _SPAN
    xs = [left, *(edge for edge in course.track.edges if left < edge < right), right]
    canvas.shape(_SOIL, [*((x, height(x)) for x in xs), (right, -20), (left, -20)])
    for kind, start, end in course.strips:
        canvas.box(_ICE if kind == "ice" else theme.INK, start, height(start) - 0.3, end, height(start))
    for gallery in course.galleries:
        canvas.box(_STEEL, gallery.start, gallery.y - 0.15, gallery.end, gallery.y)
    for ladder in course.ladders:
        canvas.box(_STEEL, ladder.x - 0.1, ladder.bottom, ladder.x + 0.1, ladder.top)
    for x, y in course.beams:
        canvas.box(theme.RED, x - BEAM_HALF_WIDTH, y, x + BEAM_HALF_WIDTH, y + 1.2)
    for post in course.posts:
        canvas.disc(theme.ORANGE, (post.x, post.y + 1.2), 0.2)
    for machine, now in zip(course.machines, state.machines, strict=True):
        if machine.is_barrier:
            bottom = machine.y + now.progress * (GATE_HEIGHT - 1)
            canvas.box(theme.RED, machine.x, bottom, machine.x + 0.5, machine.y + GATE_HEIGHT)
    if abs(course.dock - cart.x) < _SPAN:
        reach, y = DOCK_HALF_WIDTH + course.half_length, height(course.dock)
        canvas.box(theme.GREEN, course.dock - reach, y - 0.3, course.dock + reach, y)
        canvas.box(theme.RED, course.bumpers[1], y, course.bumpers[1] + 1, y + 0.6)
    bed = canvas.moved(cart.x, cart.y, cart.angle)
    bed.box(theme.INK, -course.half_length, 0.1, course.half_length, DECK)
    for way in (-1, 1):
        bed.disc(_STEEL, (way * (course.half_length - 0.4), 0), WHEEL_RADIUS)
    for item, cargo in zip(state.items, course.cargo, strict=True):
        if item.hook is not None:
            canvas.line(theme.INK, cart.to_world(item.hook, HOOK_HEIGHT), (item.x, item.y), 0.04)
        own = canvas.moved(item.x, item.y, item.angle)
        color = theme.MUTED if item.place == "broken" else _WOOD if cargo.name == "crate" else theme.ORANGE
        if cargo.round:
            own.disc(color, (0, 0), cargo.width / 2)
        else:
            own.box(color, -cargo.width / 2, -cargo.height / 2, cargo.width / 2, cargo.height / 2, 0.08)
    for player in state.players:
        figure = canvas.moved(player.x, player.y)
        figure.box(theme.SEAT_COLORS[player.seat], -CREW_HALF_WIDTH, 0, CREW_HALF_WIDTH, CREW_HEIGHT, 0.25)
