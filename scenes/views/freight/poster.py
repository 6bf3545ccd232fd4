"""Still pictures, for the menus and the bench."""

from pygame import Rect

from crewcart.core.commands import MAX_PLAYERS
from crewcart.sims.freight.cargo import BED_HEIGHT, WHEEL_RADIUS
from crewcart.sims.freight.course import Course
from crewcart.sims.freight.grip import hold
from crewcart.sims.freight.handles import NOTCHES, handle_x
from crewcart.sims.freight.simulation import Freight
from crewcart.sims.freight.state import State, opening_state
from crewcart.yard.parts import CREW_HEIGHT
from scenes.views.canvas import WorldCanvas
from scenes.views.freight.cast import Cast
from scenes.views.freight.poses import Poses
from scenes.views.freight.world import draw_flatbed, draw_still
from ui import shapes, theme
from ui.painter import Painter

_METERS_HIGH, _METERS_WIDE = 5.2, 9.4


def _subject(course: Course) -> float:
    """Where the cart poses: on level ground, before the first thing that is in its way."""
    places = [beam.x - 4.2 for beam in course.beams] + [strip.start + 2 for strip in course.strips]
    places += [machine.x - (0 if machine.kind == "chutes" else 4.4) for machine in course.machines]
    return min(places, default=course.dock - 3)


def _posed(course: Course) -> State:
    """A full crew at work: one pushes, one rides, one carries an item, and one runs after them."""
    state = opening_state(course)
    cart, x = state.cart, _subject(course)
    ground = course.track.height(x)
    across, up = x - cart.x, ground + WHEEL_RADIUS - cart.y
    for body in (cart, *(item for item in state.items if item.place == "aboard")):
        body.x, body.y, body.vx, body.vx_before = body.x + across, body.y + up, 1.0, 1.0
    cart.brake = 0
    pusher, rider, carrier, runner = state.players
    for player, place in zip(state.players, (handle_x(-1, course, state), x + 0.8, x + 3.4, x - 4.0), strict=True):
        player.x, player.y, player.facing, player.vx = place, ground, 1, 1.0
    pusher.job, pusher.side, pusher.force = "handle", -1, NOTCHES[2]
    rider.footing, rider.y = "cart", ground + BED_HEIGHT
    runner.vx = 4.0
    spare = [index for index, item in enumerate(state.items) if item.place != "aboard"]
    if spare:
        carrier.item, state.items[spare[0]].place = spare[0], "carried"
        hold(carrier, spare[0], course, state)
    return state


def draw_poster(ui: Painter, rect: Rect, sim: Freight) -> None:
    course = type(sim).course_of(sim.level, sim.settings.changed({"crew": MAX_PLAYERS}))
    draw_close_up(ui, rect, course, _posed(course))


def draw_close_up(ui: Painter, rect: Rect, course: Course, state: State, cast: Cast | None = None) -> WorldCanvas:
    """The cart and whoever is near it."""
    scale = min(rect.height / _METERS_HIGH, rect.width / _METERS_WIDE)
    horizon = rect.bottom - round(max(rect.height * 0.1, (rect.height - _METERS_HIGH * scale) * 0.35))
    x = state.cart.x
    with ui.clipped(rect):
        canvas = WorldCanvas(ui, (rect.centerx - x * scale, horizon + course.track.height(x) * scale), scale)
        draw_still(canvas, course, state, cast)
    return canvas


def center_of(state: State, body: int) -> tuple[float, float]:
    """Of the body with that number."""
    if body > len(state.items):
        player = state.players[body - len(state.items) - 1]
        return player.x, player.y + CREW_HEIGHT / 2
    rigid = (state.cart, *state.items)[body]
    return rigid.x, rigid.y


def draw_body(
    ui: Painter, course: Course, state: State, body: int, center: tuple[float, float], scale: float, pale: float = 0.6
) -> None:
    """The body with that number, under its force diagram."""
    (x, y), poses, cast = center_of(state, body), Poses.of(state), Cast(course, state)
    canvas = WorldCanvas(ui, (center[0] - x * scale, center[1] + y * scale), scale)
    if not body:
        draw_flatbed(canvas, course, state, poses)
    elif body <= len(state.items):
        cast.draw_item(canvas, state, body - 1, poses.items[body - 1])
    else:
        seat = body - len(state.items)
        cast.draw_player(canvas, state, state.players[seat - 1], poses.players[seat - 1])
    if pale:
        shapes.rounded(ui.surface, ui.color(theme.PANEL), canvas.area, 0, alpha=round(255 * pale))
